// Webs, in words: to be split, or only to be renamed for the scheduler.
#include <fmt/format.h>

#include "core/base/partition.h"
#include "views/scenes/analysis/studies/studies.h"
#include "views/scenes/common/words.h"

namespace spillway::scenes::worked {
namespace {

using analysis::Webs;

/// "lines 3 and 5", or "the input, line 3 and the end".
std::string placesInWords(Strings places) {
  const auto isLine = [](const std::string& place) { return parseInteger(place).has_value(); };
  const auto lines = std::ranges::count_if(places, isLine);
  if (lines > 0) std::ranges::find_if(places, isLine)->insert(0, lines == 1 ? "line " : "lines ");
  return listed(places);
}

void tellUses(Worksheet& sheet, const Webs& webs, const std::map<Place, int>& rows) {
  const Code& code = sheet.code;
  const auto nameOf = [&](Webs::DefId id) { return teach::nameOf(code, webs.definitions[id]); };
  Partition<Webs::DefId> sofar(webs.definitions.size());
  std::map<Place, Strings> reached;
  for (const Webs::Use& use : webs.uses) {
    const bool isWorthTelling =
        std::ranges::count(webs.definitions, use.var, &Webs::Definition::var) > 1;
    if (!isWorthTelling || use.reaching.empty() ||
        (&use != webs.uses.data() && (&use)[-1].at == use.at && (&use)[-1].var == use.var))
      continue;
    const Strings names = mapped(use.reaching, nameOf);
    bool unites = false;
    for (const Webs::DefId id : use.reaching) {
      unites |= sofar.leaderOf(id) != sofar.leaderOf(use.reaching[0]);
      sofar.join(id, use.reaching[0]);
    }
    const std::string& variable = code.nameOf(use.var);
    const std::string where = code[use.at].implicit ? "the end" : sheet.quote(use.at);
    const Strings inWords = mapped(use.reaching, [&](Webs::DefId id) {
      return webs.definitions[id].at ? nameOf(id) : "the input";
    });
    Beat& beat = sheet.add(
        unites ? "join" : "visit", use.at.block,
        fmt::format("The {} of {} comes from {}{}", variable, where, placesInWords(inWords),
                    names.size() == 1 ? " alone."
                    : unites          ? ". They must have one name, so they are one web."
                                      : ", which are one web already."),
        "Uses");
    beat.at = use.at;
    beat.line = unites ? 2 : 1;
    beat.step.nodes = {variable};
    for (const Webs::DefId id : use.reaching)
      if (const std::optional<Place>& at = webs.definitions[id].at)
        beat.related.push_back(at->block);
    std::ranges::copy(names, std::back_inserter(reached[use.at]));
    if (rows.contains(use.at)) beat.entries = {{rows.at(use.at), 0, reached[use.at]}};
    beat.ask =
        Ask{fmt::format(
                "Which definitions reach the {} of {}? Give their lines; the input is called {}.",
                variable, where, variable),
            names, "Go backwards along every path, as far as the first definition.",
            "A loop's path counts too."};
    for (const Webs::DefId id : webs.definitions.ids())
      if (webs.definitions[id].var == use.var) beat.ask->offers.push_back(nameOf(id));
  }
}

void tellNames(Worksheet& sheet, const Webs& webs, const std::map<Place, int>& rows) {
  const Code& code = sheet.code;
  Code renamed = code;
  for (const Webs::Web& web : webs.webs) {
    if (std::ranges::count(webs.definitions, web.original, &Webs::Definition::var) < 2) continue;
    const std::string& name = webs.renamed.variables[web.var].name;
    std::vector<Place> places;
    Strings definitions;
    for (const Webs::DefId id : web.definitions) {
      const std::optional<Place>& at = webs.definitions[id].at;
      definitions.push_back(at ? teach::nameOf(code, webs.definitions[id]) : "the input");
      if (at) places.push_back(*at);
    }
    Strings uses = mapped(web.uses, [&](int use) {
      return code[webs.uses[use].at].implicit
                 ? "the end"
                 : std::to_string(code.numberOf(code[webs.uses[use].at]));
    });
    uses.erase(std::unique(uses.begin(), uses.end()), uses.end());
    Beat& beat =
        sheet.add("rewrite",
                  fmt::format("One web of {} is defined by {}, and {}. {}",
                              code.nameOf(web.original), placesInWords(definitions),
                              uses.empty() ? "never used" : "used by " + placesInWords(uses),
                              web.var == web.original ? "It keeps that name."
                                                      : fmt::format("Call it {}.", name)),
                  "Names");
    beat.line = 3;
    beat.step.nodes = {name};
    beat.shows = web.var == web.original ? "" : "rewrites";
    renamed.function.variables = webs.renamed.variables;
    for (const Place at : places) {
      beat.entries.push_back({rows.at(at), 1, {name}});
      std::ranges::replace(renamed.function.blocks[at.block].code[at.index].dests, web.original,
                           web.var);
    }
    if (!places.empty()) beat.at = places[0];
    for (const int use : web.uses) {
      const Place at = places.emplace_back(webs.uses[use].at);
      for (ir::Operand& arg : renamed.function.blocks[at.block].code[at.index].args)
        arg.var = arg.var == web.original ? web.var : arg.var;
    }
    for (const Place at : web.var == web.original ? std::vector<Place>() : places)
      sheet.rewrites.push_back({sheet.latest(), at, renamed.spell(renamed[at], at.block)});
  }
}

int tellSplits(Worksheet& sheet, const pipeline::WebStudy& study) {
  using Offer = analysis::Splitting::Offer;
  const Code& code = sheet.code;
  const auto namesOf = [&](const std::vector<Edge>& edges) {
    return edges.empty() ? "no edge"
                         : listed(mapped(edges,
                                         [&](const Edge& edge) {
                                           return teach::edgeName(code.names[edge.first],
                                                                  code.names[edge.second]);
                                         }),
                                  3);
  };
  for (const Offer& offer : study.splitting.offers) {
    const std::string& name = study.webs.renamed.variables[offer.var].name;
    const std::string verdict =
        offer.verdict == Offer::Verdict::Dearer ? "So it is not split."
        : offer.verdict == Offer::Verdict::Needless
            ? fmt::format(
                  "But the loop has only {} live at once, and K is {}, so there is no need.",
                  offer.pressure, offer.k)
            : fmt::format("The loop has {} live at once, and K is {}, so it is split.",
                          offer.pressure, offer.k);
    Beat& beat =
        sheet.add(offer.verdict == Offer::Verdict::Taken ? "insert" : "offer", offer.header,
                  fmt::format("{} lives through the loop at {}, unused. To store it on {} and load "
                              "it on {} costs {}, where a spill costs {}. {}",
                              name, code.names[offer.header], namesOf(offer.stores),
                              namesOf(offer.loads), offer.cost, offer.spillCost, verdict),
                  "Splitting");
    beat.line = 5;
    beat.step.nodes = {name};
    beat.step.numbers = {{"split_cost", offer.cost}, {"spill_cost", offer.spillCost}};
    beat.edges = offer.stores;
    beat.edges.insert(beat.edges.end(), offer.loads.begin(), offer.loads.end());
    beat.ask = Ask{fmt::format("What does it cost to split {} round the loop at {}?", name,
                               code.names[offer.header]),
                   teach::asItems(offer.cost),
                   "A store on each edge in, and a load on each edge out on which it is live. An "
                   "edge in no loop weighs 1.",
                   fmt::format("The edges in are {}.", namesOf(offer.stores)), "split"};
  }
  return static_cast<int>(
      std::ranges::count(study.splitting.offers, Offer::Verdict::Taken, &Offer::verdict));
}

}  // namespace

void tell(Worksheet& sheet, const pipeline::WebStudy& study) {
  const Code& code = sheet.code;
  const bool onlyRenames = sheet.report.info->family == analysis::Family::Renaming;
  sheet.views = {{"graph", "Flow graph"}, {"table", "Table"}, {"rewrites", "Before and after"}};
  sheet.rowTitle = "";
  sheet.columns = {{.title = "reached by", .none = ""}, {"web", Column::Spot::Beside}};
  sheet.outlines = {{"for each use:", "  find the definitions that reach it", "  unite them",
                     "give each web a name of its own"}};
  if (!onlyRenames)
    sheet.outlines[0].insert(sheet.outlines[0].end(), {"where a loop is short of registers:",
                                                       "  split what only passes through"});
  std::map<Place, int> rows;
  for (const BlockId block : code.names.ids())
    for (const Place at : code.placesIn(block)) {
      rows[at] = static_cast<int>(sheet.rows.size());
      sheet.rows.push_back({std::to_string(code.numberOf(code[at])), {}, at});
    }
  sheet.add(
      "start",
      onlyRenames
          ? "To reuse a name ties a scheduler's hands: the new value must wait for the readers of "
            "the old. So give each value a name of its own, as far as the uses allow."
          : "One variable may hold values that have nothing to do with each other. Each such web "
            "can have a register of its own.",
      "Start");
  tellUses(sheet, study.webs, rows);
  tellNames(sheet, study.webs, rows);
  const auto renamed = std::ranges::count_if(
      study.webs.webs, [](const Webs::Web& web) { return web.var != web.original; });
  const auto [written, before, after] = study.cycles;
  if (onlyRenames) {
    Beat& beat = sheet.add("done",
                           fmt::format("As written, the code takes {}. Scheduled with its old "
                                       "names it takes {}, and with the new ones {}.",
                                       counted(written, "cycle"), before, after),
                           "Result");
    beat.step.numbers = {{"written", written}, {"scheduled", before}, {"renamed", after}};
    beat.shows = "rewrites";
    return;
  }
  const int splits = tellSplits(sheet, study);
  sheet
      .add("done",
           fmt::format("There {} {}, with {} and {}.", study.webs.webs.size() == 1 ? "is" : "are",
                       counted(std::ssize(study.webs.webs), "web"), counted(renamed, "new name"),
                       counted(splits, "split")),
           "Result")
      .shows = "rewrites";
}

}  // namespace spillway::scenes::worked
