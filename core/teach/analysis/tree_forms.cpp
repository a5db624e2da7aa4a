// The forms on Sethi-Ullman numbering and on tiling. A node is known by its number.
#include <fmt/ranges.h>

#include "core/base/overloaded.h"
#include "core/teach/analysis/study_forms.h"

namespace spillway::teach {

using select::Forest;
using select::NodeId;

namespace {

std::string nodeName(const Forest& forest, NodeId node) {
  return std::to_string(forest[node].number);
}

Phrases nodeNames(const Forest& forest) {
  Phrases names;
  for (const select::Node& node : forest.nodes)
    for (const char* pattern : {"{}", "n{}"})
      if (node.number > 0)
        names.add(fmt::format(fmt::runtime(pattern), node.number), std::to_string(node.number));
  return names;
}

/// Takes a subtree's operators from the front, where either child may go first on a tie.
bool takeInOrder(const pipeline::OrderStudy& study, NodeId id,
                 std::span<const std::string>& order) {
  const select::Node& node = study.forest[id];
  if (node.isLeaf()) return true;
  const auto [left, right] = node.operands;
  const bool isTie = right.valid() &&
                     study.evaluation.needs[left] == study.evaluation.needs[right] &&
                     !study.evaluation.keepsOrder(node);
  for (const bool rightFirst : {false, true}) {
    if (rightFirst != study.evaluation.goesRightFirst(node) && !isTie) continue;
    std::span<const std::string> rest = order;
    const NodeId second = rightFirst ? left : right;
    if (!takeInOrder(study, rightFirst ? right : left, rest) ||
        (second.valid() && !takeInOrder(study, second, rest)) || rest.empty() ||
        rest[0] != nodeName(study.forest, id))
      continue;
    order = rest.subspan(1);
    return true;
  }
  return false;
}

/// The cover that a method gives if the answer's tiles are taken wherever they are as good.
void addCover(const select::Selection& own, select::Strategy strategy, const char* part,
              const Form::Answer& answer, std::vector<Form::Blank>& blanks) {
  const Forest& forest = own.forest;
  const std::vector<select::Tile>& tiles = own.table->tiles();
  strategy.chosen.clear();
  Recording<select::TilingEvent> labels;
  const select::Tiling best(
      forest, *own.table,
      {select::Method::Optimum, {}, strategy.loadsVariables, strategy.hasUnitCosts},
      Trace(&labels));
  const select::Tiling usual(forest, *own.table, strategy);
  for (const select::TilingEvent& event : labels.events)
    for (const auto* labelled = std::get_if<select::Labelled>(&event);
         const auto& [tile, cost] :
         labelled != nullptr ? labelled->candidates : std::vector<select::Candidate>()) {
      const select::Tiling::Label& label = usual.at(labelled->node, tiles[tile].makes);
      const bool isAsGood =
          label.tile >= 0 && (strategy.method == select::Method::Optimum
                                  ? cost == label.cost
                                  : tiles[tile].pattern.size() == tiles[label.tile].pattern.size());
      if (isAsGood && std::ranges::count(givenIn(answer, {part, nodeName(forest, labelled->node)}),
                                         std::to_string(tile + 1)) > 0)
        strategy.chosen[forest[labelled->node].number] = tile + 1;
    }

  const select::Tiling tiling(forest, *own.table, strategy);
  for (const NodeId id : forest.nodes.ids()) {
    if (forest[id].isVariable()) continue;
    Form::Blank& blank =
        blanks.emplace_back(Form::Blank{{part, nodeName(forest, id)}, {}, forest[id].line});
    for (select::Kind kind = 0; kind < std::ssize(own.table->kinds()); ++kind)
      if (tiling.tileAt(id, kind) != nullptr)
        blank.truth.push_back(std::to_string(tiling.at(id, kind).tile + 1));
  }
  int total = 0;
  for (const select::Tree& tree : forest.trees) total += tiling.costOf(tree);
  if (strategy.method == select::Method::Munch) blanks.push_back({{"total", ""}, asItems(total)});
}

Form::Blank blankOnLabel(const select::Selection& own, const select::Tiling& best,
                         const select::Labelled& labelled) {
  const Forest& forest = own.forest;
  struct Sum {
    int fixed;
    Strings holes;
  };
  std::vector<Sum> sums;
  for (const auto& [tile, cost] : labelled.candidates) {
    if (own.table->tiles()[tile].makes != select::kRegister) continue;
    Sum& sum = sums.emplace_back(Sum{cost});
    for (const auto& [pattern, node] : best.leavesOf(tile, labelled.node))
      if (pattern->form == select::Pattern::Form::Hole && pattern->kind == select::kRegister &&
          !forest[node].isVariable()) {
        sum.fixed -= best.at(node, select::kRegister).cost;
        sum.holes.push_back(nodeName(forest, node));
      }
  }
  return {{"cost", nodeName(forest, labelled.node)},
          asItems(best.at(labelled.node, select::kRegister).cost),
          forest[labelled.node].line,
          {},
          [sums](const Form::Own& given) {
            int least = select::Tiling::kImpossible;
            for (auto [total, holes] : sums) {
              for (const std::string& hole : holes)
                total += numberOf(given({"cost", hole})).value_or(0);
              least = std::min(least, total);
            }
            return asItems(least);
          }};
}

}  // namespace

Form formOn(const analysis::Report& report, const std::shared_ptr<const pipeline::Study>& study) {
  return std::visit(
      Overloaded{[](std::monostate) { return Form(); },
                 [&](const pipeline::WebStudy& found) { return formOn(report.code, found); },
                 [&](const pipeline::ModuloStudy& found) { return formOn(report.code, found); },
                 [](const auto& found) { return formOn(found); }},
      study->found);
}

ItemReader numberIn() {
  return [](Atoms atoms) {
    // A sum may be shown first, as in "1 + 2 = 3".
    const auto remark = std::ranges::find_if(atoms, [](const Atom& atom) {
      return atom.is({",", ";"}) || (atom.isWord && atom.text.size() > 4);
    });
    for (std::size_t i = remark - atoms.begin(); i-- > 0;)
      if (atoms[i].is({"="})) {
        atoms = atoms.subspan(i);
        break;
      }
    for (std::size_t i = 0; i < atoms.size(); ++i)
      if (const auto number = parseInteger(atoms[i].text); number && atoms[i].isWord)
        return asItems(i > 0 && atoms[i - 1].is({"-"}) &&
                               atoms[i - 1].span.column + 1 == atoms[i].span.column
                           ? -*number
                           : *number);
    return listOf({})(atoms);
  };
}

std::optional<int> numberOf(const Strings& items) {
  constexpr int kLargest = 1'000'000;
  const std::optional<std::int64_t> number =
      items.size() == 1 ? parseInteger(items[0]) : std::nullopt;
  return number && *number > -kLargest && *number < kLargest
             ? std::optional(static_cast<int>(*number))
             : std::nullopt;
}

Strings givenIn(const Form::Answer& answer, const Form::Key& key) {
  return answer.contains(key) ? answer.at(key).items : Strings();
}

std::vector<NodeId> operatorsIn(const std::vector<select::Evaluation::Line>& code) {
  std::vector<NodeId> nodes;
  for (const select::Evaluation::Line& line : code)
    if (line.kind == select::Evaluation::Line::Kind::Operate) nodes.push_back(line.node);
  return nodes;
}

Form formOn(const pipeline::OrderStudy& study) {
  const Forest& forest = study.forest;
  const IdVector<NodeId, int>& needs = study.evaluation.needs;
  Form form{.parts = {{"need", {"needs", "label", "number"}, numberIn()},
                      {"order", {}, listOf(nodeNames(forest)), false},
                      {"stores", {"spills"}, numberIn(), false}},
            .subjects = nodeNames(forest),
            .firstPartIsImplied = true};
  if (forest.trees.empty()) return form;
  for (const NodeId id : forest.nodes.ids())
    if (!forest[id].isLeaf())
      form.blanks.push_back(
          {{"need", nodeName(forest, id)},
           asItems(needs[id]),
           forest[id].line,
           {},
           [&, id](const Form::Own& own) {
             const auto needOf = [&](NodeId child) {
               return !child.valid() ? 0
                      : forest[child].isLeaf()
                          ? needs[child]
                          : numberOf(own({"need", nodeName(forest, child)})).value_or(0);
             };
             const int left = needOf(forest[id].operands[0]);
             const int right = needOf(forest[id].operands[1]);
             return asItems(left == right ? left + 1 : std::max(left, right));
           }});
  Strings order;
  std::int64_t stores = 0;
  for (const std::vector<select::Evaluation::Line>& code : study.evaluation.code) {
    for (const NodeId node : operatorsIn(code)) order.push_back(nodeName(forest, node));
    stores += std::ranges::count(code, select::Evaluation::Line::Kind::Store,
                                 &select::Evaluation::Line::kind);
  }
  const std::string own = fmt::to_string(fmt::join(order, " "));
  form.blanks.push_back({{"order", ""}, {own}});
  form.blanks.push_back({{"stores", ""}, asItems(stores)});
  form.settle = [&, own, operators = order](Form::Answer& answer) {
    Strings& given = answer[{"order", ""}].items;
    if (given.empty()) return;
    std::erase_if(
        given, [&](const std::string& item) { return std::ranges::count(operators, item) == 0; });
    std::span<const std::string> rest = given;
    const bool isLegal = std::ranges::all_of(forest.trees, [&](const select::Tree& tree) {
      return takeInOrder(study, tree.root, rest);
    });
    given = {isLegal && rest.empty() ? own : fmt::to_string(fmt::join(given, " "))};
  };
  return form;
}

Form formOn(const pipeline::TileStudy& study) {
  Phrases tiles;
  for (int tile = 1; tile <= std::ssize(study.optimum->table->tiles()); ++tile)
    for (const char* pattern : {"{}", "t{}", "tile {}"})
      tiles.add(fmt::format(fmt::runtime(pattern), tile), std::to_string(tile));
  Form form{.parts = {{"munch", {"maximal munch"}, listOf(tiles)},
                      {"total", {"munch total", "munch cost"}, numberIn(), false},
                      {"cost", {"label", "least"}, numberIn()},
                      {"optimum", {"optimal", "dp", "best"}, listOf(tiles)}},
            .subjects = nodeNames(study.optimum->forest)};
  if (study.optimum->forest.trees.empty()) return form;
  form.blanksFor = [&](const Form::Answer& answer) {
    std::vector<Form::Blank> blanks;
    select::Strategy strategy{
        select::Method::Munch, {}, study.strategy.loadsVariables, study.strategy.hasUnitCosts};
    const select::Selection& own = *study.optimum;
    addCover(own, strategy, "munch", answer, blanks);
    strategy.method = select::Method::Optimum;
    Recording<select::TilingEvent> labels;
    const select::Tiling best(own.forest, *own.table, strategy, Trace(&labels));
    for (const select::TilingEvent& event : labels.events)
      if (const auto* labelled = std::get_if<select::Labelled>(&event);
          labelled != nullptr && !own.forest[labelled->node].isVariable() &&
          best.at(labelled->node, select::kRegister).cost < select::Tiling::kImpossible)
        blanks.push_back(blankOnLabel(own, best, *labelled));
    addCover(own, strategy, "optimum", answer, blanks);
    return blanks;
  };
  form.blanks = form.blanksFor({});
  return form;
}

}  // namespace spillway::teach
