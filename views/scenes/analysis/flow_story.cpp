#include "views/scenes/analysis/flow_story.h"

#include <fmt/ranges.h>

#include "views/scenes/common/words.h"

namespace spillway::scenes::worked {
namespace {

std::string orderInWords(flow::Strategy::Order order) {
  return std::array{"", "reverse postorder", "layout order", "postorder"}.at(
      static_cast<int>(order));
}

flow::Strategy::Order orderUsed(const Worksheet& sheet, bool isForward) {
  using enum flow::Strategy::Order;
  const flow::Strategy::Order chosen = sheet.report.conventions.order;
  return chosen != AlongTheFlow ? chosen : isForward ? ReversePostorder : Postorder;
}

std::string ending(const Worksheet& sheet, const FlowWords& words, bool byWorklist) {
  Strings costs;
  for (const analysis::Effort& effort : sheet.efforts) {
    const std::string cost =
        byWorklist ? counted(effort.worklistVisits, "visit") : counted(effort.sweeps, "sweep");
    const bool isOwn = effort.order == orderUsed(sheet, words.isForward);
    costs.insert(isOwn ? costs.begin() : costs.end(),
                 fmt::format("{} in {}", cost, orderInWords(effort.order)));
  }
  return fmt::format("{}, so this is the solution. It took {}; it would take {} and {}.",
                     byWorklist ? "The worklist is empty" : "A whole sweep has changed nothing",
                     costs[0], costs[1], costs[2]);
}

}  // namespace

std::string pathInWords(const Code& code, const Blocks& path) {
  Strings names = namesOf(code, path);
  if (names.size() > 8) *names.erase(names.begin() + 3, names.end() - 4) = "…";
  return fmt::to_string(fmt::join(names, " → "));
}

void beginFlow(Worksheet& sheet, const FlowWords& words, const std::string& transfer) {
  const bool byWorklist = sheet.report.conventions.worklist && !words.narrows;
  const char* const entering = words.isForward ? "in" : "out";
  const char* const leaving = words.isForward ? "out" : "in";
  sheet.views = {{"graph", "Flow graph"},
                 {"iterations", "Iterations"},
                 {"lattice", "Lattice"},
                 {"table", "Table"},
                 {"orders", "Orders"}};
  sheet.columns = {{"in", Column::Spot::Above, true}, {"out", Column::Spot::Below, true}};
  sheet.addRowsForBlocks();
  sheet.outlines = {
      {fmt::format("every in and out starts as {}", words.top),
       byWorklist ? "while the worklist has a block b:" : "until a sweep changes nothing:",
       fmt::format("  {}[b] = {} {}[{}]", entering, words.meet, leaving,
                   words.isForward ? "pred" : "succ"),
       fmt::format("  {}[b] = {}", leaving, transfer)}};
  if (byWorklist)
    sheet.outlines[0].push_back(
        fmt::format("  if it changed, queue the {}", words.isForward ? "succs" : "preds"));
  if (words.narrows) sheet.outlines[0].emplace_back("at a loop's head: widen, then narrow");
}

void tellVisits(Worksheet& sheet, const FlowWords& words, const std::vector<Visit>& visits) {
  const Code& code = sheet.code;
  const analysis::Conventions& conventions = sheet.report.conventions;
  const bool byWorklist = conventions.worklist && !words.narrows;
  const char* const entering = words.isForward ? "in" : "out";
  const char* const leaving = words.isForward ? "out" : "in";
  const flow::Strategy::Order order = orderUsed(sheet, words.isForward);
  const Strings blocks = namesOf(code, flow::visitingOrder(code.graph, {}, order));

  const auto stateInWords = [&](const Strings& items) {
    return items.empty()             ? sheet.columns[In].none
           : items[0] == "unreached" ? items[0]
                                     : inBraces(items);
  };

  int sweep = 1;
  bool narrowing = false;
  const auto phase = [&] {
    return byWorklist ? "Worklist"
                      : fmt::format("{} {}",
                                    !words.narrows ? "Sweep"
                                    : narrowing    ? "Narrow"
                                                   : "Widen",
                                    sweep);
  };
  Beat& start = sheet.add(
      "start",
      fmt::format("Every block starts at the most hopeful value: {}. The blocks are {} in {}: {}.",
                  words.top, byWorklist ? "queued" : "visited", orderInWords(order),
                  listed(blocks, 10)),
      phase());
  start.line = 0;
  if (byWorklist) start.lists = {{"worklist", blocks}};

  IdVector<BlockId, std::vector<std::string>> history(code.graph.size());
  for (const Visit& visit : visits) {
    if (!visit.block.valid()) {
      sheet.rounds.push_back(phase());
      if (&visit == &visits.back()) break;
      sheet
          .add("sweep", visit.changed
                            ? fmt::format("This sweep has changed some {} values, and others may "
                                          "depend on those. Sweep again.",
                                          leaving)
                            : "Widening has settled, but may have overshot. Now narrow: an "
                              "infinite bound may come back to what the equations give.")
          .line = 1;
      sweep = visit.changed ? sweep + 1 : 1;
      narrowing = narrowing || !visit.changed;
      continue;
    }
    const BlockId block = visit.block;
    const std::string& name = code.names[block];
    const Blocks& sources =
        (words.isForward ? code.graph.predecessors : code.graph.successors)[block];
    Strings terms = mapped(sources, [&](BlockId each) {
      const ir::Instruction& end = code.function.blocks[each].code.back();
      const bool isRefined = words.narrows && !conventions.ignoresTests &&
                             end.op == ir::Op::Branch && end.blocks[0] != end.blocks[1];
      return isRefined
                 ? fmt::format("(out[{}] where {} {})", code.names[each], code.operationOf(end),
                               end.blocks[0] == block ? "holds" : "fails")
                 : fmt::format("{}[{}]", leaving, code.names[each]);
    });
    if (words.isForward ? block.index == 0 : sources.empty())
      terms.insert(terms.begin(), "the boundary");
    if (terms.size() > 4) terms = {terms[0], "…", terms.back()};
    const std::string equation =
        fmt::format("{}[{}] = {}", entering, name, fmt::join(terms, " " + words.meet + " "));
    const std::string arrives =
        visit.aside.empty() ? fmt::format("{} = {}.", equation, stateInWords(visit.entering))
                            : fmt::format("{}. {}", equation, visit.aside);
    const bool isFirst = history[block].empty();
    Beat& beat = sheet.add(visit.changed ? "change" : "visit", block,
                           fmt::format("{} {} {}[{}] = {}{}", arrives, words.transfer(block),
                                       leaving, name, stateInWords(visit.leaving),
                                       !visit.changed ? ". No change."
                                       : isFirst      ? "."
                                                      : ", which is a change."),
                           phase());
    beat.line = 2;
    beat.related = sources;
    for (const BlockId each : sources)
      beat.edges.push_back(words.isForward ? Edge(each, block) : Edge(block, each));
    beat.entries = {{block.index, words.isForward ? In : Out, visit.entering},
                    {block.index, words.isForward ? Out : In, visit.leaving}};
    if (visit.changed || isFirst) history[block].push_back(stateInWords(visit.leaving));
    beat.descent = history[block];
    beat.descent.insert(beat.descent.begin(),
                        fmt::format("{} {}", conventions.joins ? "⊥" : "⊤", words.top));
    beat.descent.push_back(fmt::format("{} {}", conventions.joins ? "⊤" : "⊥", words.bottom));
    if (byWorklist) beat.lists = {{"worklist", namesOf(code, visit.worklist)}};
    if (visit.changed || isFirst)
      beat.ask = Ask{
          fmt::format("{}: {} is visited. What is {}[{}] now?", phase(), name, leaving, name),
          visit.leaving, fmt::format("First {}. Then{}.", equation, sheet.outlines[0][3].substr(1)),
          fmt::format("Here {}[{}] = {}.", entering, name, stateInWords(visit.entering)), leaving};
  }
  sheet.add("done", ending(sheet, words, byWorklist) + " Click a fact to ask why it holds.");
  for (int visit = 1; byWorklist && visit <= std::ssize(visits); ++visit)
    sheet.rounds.push_back(fmt::format("Visit {}", visit));
}

void addLattice(Worksheet& sheet, const std::string& about, const Strings& values,
                const std::function<bool(int upper, int lower)>& isAbove,
                const std::vector<Move>& moves) {
  constexpr int kMostValues = 24;
  const int count = static_cast<int>(values.size());
  const bool joins = sheet.report.conventions.joins;
  Drawing lattice{.view = "lattice", .about = about, .hasHeads = false};
  lattice.caption = count > kMostValues
                        ? "Too many values occur for the lattice to be drawn"
                        : fmt::format("{} {} as the solver goes on",
                                      about.empty() ? "Each block's result"
                                                    : about + ", as it leaves each block,",
                                      joins ? "rises" : "falls");
  for (int upper = 0; count <= kMostValues && upper < count; ++upper) {
    lattice.nodes.push_back({.label = figure::shortened(values[upper], 30)});
    for (int lower = 0; lower < count; ++lower) {
      bool covers = upper != lower && isAbove(upper, lower);
      for (int between = 0; covers && between < count; ++between)
        covers = between == upper || between == lower || !isAbove(upper, between) ||
                 !isAbove(between, lower);
      if (covers) lattice.arrows.push_back({.from = upper, .to = lower, .climbs = joins});
    }
  }
  std::map<BlockId, int> places;
  for (const BlockId block : sheet.code.names.ids()) places[block] = 0;
  const auto note = [&](int value, int step) {
    Blocks here;
    for (const auto& [block, place] : places)
      if (place == value) here.push_back(block);
    lattice.nodes[value].notes[step] =
        figure::shortened(fmt::to_string(fmt::join(namesOf(sheet.code, here), " ")), 20);
  };
  if (count <= kMostValues) note(0, 0);
  for (const Move& move : count <= kMostValues ? moves : std::vector<Move>()) {
    note(std::exchange(places[move.block], move.value), move.step);
    note(move.value, move.step);
    lattice.nodes[move.value].litAt.insert(move.step);
  }
  sheet.drawings.push_back(std::move(lattice));
}

}  // namespace spillway::scenes::worked
