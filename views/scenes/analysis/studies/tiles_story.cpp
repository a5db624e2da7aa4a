// Instruction selection, in words: each tree by munch, and then by dynamic programming.
#include <fmt/ranges.h>

#include "views/scenes/analysis/studies/studies.h"
#include "views/scenes/common/words.h"

namespace spillway::scenes::worked {
namespace {

using select::Candidate;
using select::Covered;
using select::kRegister;
using select::Labelled;
using select::NodeId;

constexpr int kColours = 8;
constexpr std::size_t kMostChoices = 6;

/// From which step on each thing is in the picture. Munch's side is the first.
struct TilesScript {
  struct Cover {
    int step = kNever;
    int colour = figure::kNoRegister;
    bool joinsParent = false;
  };
  struct Instant {
    int tree = 0;
    int side = 0;  // 2 for both.
    NodeId lit;
    int tile = -1;
  };
  std::array<IdVector<NodeId, Cover>, 2> covers;
  IdVector<NodeId, int> labelled;
  std::array<std::vector<int>, 2> written;  // The code of each tree.
  std::vector<Instant> instants;
};

Strings codeOf(const select::Selection& selection, const select::Tree& tree) {
  Strings code;
  for (const auto& [node, text] : selection.code)
    if (node >= tree.first && node <= tree.root) code.push_back(text);
  return code;
}

class TilesTeller {
 public:
  TilesTeller(Worksheet& sheet, const ir::Function& function, const pipeline::TileStudy& study)
      : sheet_(sheet),
        function_(function),
        study_(study),
        sides_{study.munch.get(), study.optimum.get()},
        forest_(study.optimum->forest),
        table_(*study.optimum->table) {
    script.covers.fill(IdVector<NodeId, TilesScript::Cover>(forest_.nodes.size()));
    script.labelled = IdVector<NodeId, int>(forest_.nodes.size(), kNever);
    script.written.fill(std::vector<int>(forest_.trees.size()));
    for (const int side : {0, 1}) rest_.at(side) = sides_.at(side)->recording.events;
  }

  Beat& add(const char* kind, std::string text, int line, std::string phase = {}) {
    Beat& beat = sheet_.add(kind, std::move(text), std::move(phase));
    beat.line = line;
    if (now_.lit.valid())
      beat.step.line = forest_[now_.lit].line,
      beat.step.nodes = {std::to_string(forest_[now_.lit].number)};
    script.instants.push_back(std::exchange(now_, {now_.tree, now_.side, now_.lit}));
    return beat;
  }

  void tellTree(int index) {
    const select::Tree& tree = forest_.trees[index];
    const std::array costs = {sides_[0]->tiling.costOf(tree), sides_[1]->tiling.costOf(tree)};
    const bool isAlone = forest_.trees.size() == 1;
    const std::string place = fmt::format("Line {}", forest_[tree.root].line);
    // One operator leaves little to choose.
    const bool isBrief =
        !isAlone && std::ranges::all_of(forest_[tree.root].children(),
                                        [&](NodeId child) { return forest_[child].isLeaf(); });
    for (const int side : {0, 1}) {
      now_ = {index, side, tree.root};
      colours_ = 0;
      if (!isBrief)
        add("tree",
            side == 0 ? fmt::format(
                            "Munch {}: go down from the root, and take the largest tile that fits.",
                            quoted(tree.root))
                      : "Now the optimum. Go up from the leaves, and find the least that each node "
                        "can cost.",
            -1, isAlone ? side == 0 ? "Munch" : "Optimum" : place);
      for (auto& events = rest_.at(side);
           !events.empty() &&
           std::visit([](const auto& event) { return event.node; }, events[0]) <= tree.root;
           events = events.subspan(1))
        std::visit([&](const auto& event) { tell(event, isBrief); }, events[0]);
      script.written.at(side)[index] = sheet_.latest() + (side == 0 && !isBrief ? 0 : 1);
    }
    totals[0] += costs[0];
    totals[1] += costs[1];
    now_ = {index, isBrief ? 1 - isMunching() : 2, tree.root};
    const int own =
        sides_.at(1 - isMunching())->tiling.at(tree.root, select::Tiling::goalOf(tree)).tile;
    if (isBrief) now_.tile = own;
    Beat& beat = add(isBrief               ? "same"
                     : costs[0] > costs[1] ? "gap"
                                           : "compare",
                     isBrief ? fmt::format("{} is {}, at a cost of {}.", quoted(tree.root),
                                           named(own), costs.at(1 - isMunching()))
                             : compared(costs),
                     -1, isAlone ? "" : place);
    if (isBrief) offerChoices(beat, tree.root, lastCandidates_, own);
    beat.step.numbers = {{"munch", costs[0]}, {"optimum", costs[1]}};
  }

  std::string compared(std::array<int, 2> costs) const {
    if (costs[0] == costs[1]) return fmt::format("Both ways cost {}.", costs[0]);
    if (!study_.strategy.chosen.empty())
      return fmt::format("With your choices, munch costs {}, and dynamic programming {}.", costs[0],
                         costs[1]);
    return fmt::format(
        "Munch costs {}, and the optimum only {}. A large tile can leave dear holes.", costs[0],
        costs[1]);
  }

  TilesScript script;
  std::array<int, 2> totals{};

 private:
  int isMunching() const { return study_.strategy.method == select::Method::Munch ? 1 : 0; }
  const select::Tiling& tiling() const { return sides_.at(now_.side)->tiling; }
  std::string quoted(NodeId node) const {
    return fmt::format("“{}”", figure::shortened(spell(function_, forest_, node), 40));
  }
  std::string named(int tile) const {
    return fmt::format("tile {}, “{}”", tile + 1, table_.spell(tile));
  }

  /// Those that make this kind, the best first.
  std::vector<Candidate> rivalsIn(std::vector<Candidate> candidates, select::Kind kind) const {
    std::erase_if(candidates,
                  [&](const Candidate& each) { return table_.tiles()[each.tile].makes != kind; });
    std::ranges::stable_sort(candidates, {}, [&](const Candidate& each) {
      return now_.side == 0 ? -table_.tiles()[each.tile].pattern.size() : each.cost;
    });
    return candidates;
  }

  /// "2 + 1 = 3".
  std::string sumOf(NodeId node, Candidate candidate) const {
    std::vector<int> terms = {tiling().priceOf(candidate.tile)};
    for (const auto& [pattern, leaf] : tiling().leavesOf(candidate.tile, node))
      if (pattern->form == select::Pattern::Form::Hole && tiling().at(leaf, pattern->kind).cost > 0)
        terms.push_back(tiling().at(leaf, pattern->kind).cost);
    return terms.size() == 1 ? std::to_string(candidate.cost)
                             : fmt::format("{} = {}", fmt::join(terms, " + "), candidate.cost);
  }

  void offerChoices(Beat& beat, NodeId node, const std::vector<Candidate>& rivals,
                    int taken) const {
    std::map<int, int> chosen = study_.strategy.chosen;
    for (const Candidate& rival : rivals) {
      if (rival.tile == taken || table_.tiles()[rival.tile].pattern.size() == 0 ||
          beat.choices.size() == kMostChoices)
        continue;
      chosen[forest_[node].number] = rival.tile + 1;
      beat.choices.emplace_back(fmt::format("{}: {}, cost {}", rival.tile + 1,
                                            table_.spell(rival.tile), tiling().priceOf(rival.tile)),
                                fmt::to_string(fmt::join(mapped(chosen,
                                                                [&](const auto& each) {
                                                                  return fmt::format(
                                                                      "{}:{}={}", function_.name,
                                                                      each.first, each.second);
                                                                }),
                                                         ",")));
    }
    if (!study_.strategy.chosen.empty()) beat.choices.emplace_back("Take back all my choices", "");
  }

  void tell(const Labelled& event, bool isBrief) {
    script.labelled[event.node] = sheet_.latest() + 1;
    const std::vector<Candidate> rivals = rivalsIn(event.candidates, kRegister);
    if (isBrief || rivals.empty() || forest_[event.node].isVariable()) return;
    const select::Tiling::Label& label = tiling().at(event.node, kRegister);
    Strings others;
    for (const Candidate& rival : rivals)
      if (rival.tile != label.tile)
        others.push_back(fmt::format("tile {} costs {}", rival.tile + 1, sumOf(event.node, rival)));
    now_.lit = event.node;
    now_.tile = label.tile;
    const int number = forest_[event.node].number;
    Beat& beat = add(
        "label",
        fmt::format(
            "Node {} costs {}, by {}{}. {}", number, sumOf(event.node, {label.tile, label.cost}),
            named(label.tile), tiling().isChosen(event.node, label.tile) ? ", your choice" : "",
            others.empty() ? "No other fits." : "With their holes, " + listed(others, 3) + "."),
        3);
    beat.step.numbers["cost"] = label.cost;
    if (isMunching() == 0) offerChoices(beat, event.node, rivals, label.tile);
    if (rivals.size() > 1)
      beat.ask = Ask{
          fmt::format("What is the least that node {} can cost?", number),
          teach::asItems(rivals[0].cost),
          "For each tile that fits, add its own cost to the least costs of its holes.",
          fmt::format(
              "These fit: {}.",
              listed(mapped(rivals, [&](const Candidate& each) { return named(each.tile); }), 4)),
          "",
          {},
          {},
          {"1", "2", "3", "4", "5", "6", "7", "8", "9"}};
  }

  void paint(const select::Pattern& pattern, NodeId node, TilesScript::Cover cover) {
    if (pattern.form == select::Pattern::Form::Hole) return;
    TilesScript::Cover& own = script.covers.at(now_.side)[node];
    own = cover;
    for (std::size_t i = 0; i < pattern.children.size(); ++i)
      paint(pattern.children[i], forest_[node].operands.at(i), {cover.step, cover.colour, true});
  }

  void tell(const Covered& event, bool isBrief) {
    const int tile = tiling().at(event.node, event.kind).tile;
    const select::Pattern& pattern = table_.tiles()[tile].pattern;
    // A part of an instruction has that instruction's colour.
    if (event.kind == kRegister) owners_[event.node] = colours_++ % kColours;
    for (const auto& [leaf, node] : tiling().leavesOf(tile, event.node))
      if (leaf->kind != kRegister) owners_[node] = owners_[event.node];
    paint(pattern, event.node,
          {sheet_.latest() + 1, owners_[event.node],
           event.kind != kRegister && tiling().tileAt(event.node) == nullptr});
    const std::vector<Candidate> rivals = rivalsIn(event.candidates, event.kind);
    if (event.node == forest_.trees[now_.tree].root && now_.side != isMunching())
      lastCandidates_ = rivals;
    if (isBrief || pattern.size() == 0) return;

    now_.lit = event.node;
    now_.tile = tile;
    const int number = forest_[event.node].number;
    const std::string why = tiling().isChosen(event.node, tile) ? "That is your choice."
                            : now_.side == 1                    ? "That gave it its least cost."
                            : rivals.size() == 1
                                ? "No other fits."
                                : fmt::format("Of the {} that fit, none is larger.", rivals.size());
    Beat& beat = add("cover", fmt::format("Cover node {} with {}. {}", number, named(tile), why),
                     now_.side == 0 ? 1 : 4);
    beat.step.numbers["tile"] = tile + 1;
    if (now_.side != isMunching()) offerChoices(beat, event.node, rivals, tile);
    if (now_.side == 1) return;
    beat.ask = Ask{
        fmt::format("Which tile does munch take at node {}?", number), teach::asItems(tile + 1),
        "The largest that fits, by its operators and literals.",
        fmt::format(
            "These fit: {}.",
            listed(mapped(rivals, [&](const Candidate& each) { return named(each.tile); }), 4))};
    for (const Candidate& rival : rivals) {
      beat.ask->offers.push_back(std::to_string(rival.tile + 1));
      if (table_.tiles()[rival.tile].pattern.size() == pattern.size())
        beat.ask->instead.push_back(beat.ask->offers.back());
    }
  }

  Worksheet& sheet_;
  const ir::Function& function_;
  const pipeline::TileStudy& study_;
  std::array<const select::Selection*, 2> sides_;
  std::array<std::span<const select::TilingEvent>, 2> rest_;
  const select::Forest& forest_;
  const select::Table& table_;
  TilesScript::Instant now_;
  std::map<NodeId, int> owners_;
  std::vector<Candidate> lastCandidates_;
  int colours_ = 0;
};

Figure drawSide(const ir::Function& function, const pipeline::TileStudy& study,
                const TilesScript& script, int side, int step) {
  const select::Selection& selection = side == 0 ? *study.munch : *study.optimum;
  const TilesScript::Instant& now = script.instants[step];
  const select::Tree& tree = selection.forest.trees[now.tree];
  const bool isDone = step >= script.written.at(side)[now.tree];
  const auto lookOf = [&](NodeId id) {
    const TilesScript::Cover& cover = script.covers.at(side)[id];
    const int cost = selection.tiling.at(id, kRegister).cost;
    const bool showsCost = side == 1 && script.labelled[id] <= step &&
                           cost < select::Tiling::kImpossible &&
                           (cost > 0 || !selection.forest[id].isVariable());
    return TreeLook::Node{showsCost ? std::to_string(cost) : "",
                          cover.step <= step ? cover.colour : figure::kNoRegister,
                          cover.step <= step && cover.joinsParent,
                          id == now.lit && side == now.side};
  };
  const Strings code = codeOf(selection, tree);
  const std::string caption =
      fmt::format("{}{}", side == 0 ? "Munch" : "Optimum",
                  isDone ? fmt::format(": {}", selection.tiling.costOf(tree)) : "");
  return drawTree(function, selection.forest, tree,
                  {caption, lookOf, code, isDone ? static_cast<int>(code.size()) : 0, 0,
                   side == 0 ? 't' : 'u'});
}

}  // namespace

void tell(Worksheet& sheet, const ir::Function& function, const pipeline::TileStudy& study) {
  const select::Forest& forest = study.optimum->forest;
  sheet.outlines = {{"munch, from the root down:", "  take the largest tile that fits",
                     "the optimum, from the leaves up:", "  least of a tile plus its holes",
                     "  then down, by those tiles"}};
  TilesTeller teller(sheet, function, study);
  teller.add("start",
             fmt::format("Each instruction is a tile: a piece of tree, with a cost. To select is "
                         "to cover each tree with tiles. {}",
                         study.isTargets
                             ? "These are the target's own, and the compiler goes by this cover."
                             : "A variable is a leaf that needs none."),
             -1, "Start");
  for (int tree = 0; tree < std::ssize(forest.trees); ++tree) teller.tellTree(tree);
  if (forest.trees.size() != 1)
    teller.add("done",
               forest.trees.empty() ? "There is no expression here."
                                    : fmt::format("That is all {} trees. {}", forest.trees.size(),
                                                  teller.compared(teller.totals)),
               -1, "Result");
  sheet.views = {{"graph", "Flow graph"}};
  if (forest.trees.empty()) return;

  sheet.views = {{"tree", "Trees"}, {"tiles", "Tiles"}};
  const auto script = std::make_shared<const TilesScript>(std::move(teller.script));
  sheet.diagram = [&, script](int step) {
    return diagramOf(function, forest, forest.trees[script->instants[step].tree]);
  };
  sheet.pictures["tiles"] = [&, script, tiles = tilesFor(*study.optimum)](const Moment& moment,
                                                                          const DrawOptions&) {
    return drawTiles(*study.optimum->table, study.optimum->tiling, tiles,
                     script->instants[moment.step].tile);
  };
  sheet.pictures["tree"] = [&, script](const Moment& moment, const DrawOptions& options) {
    std::array sides = {drawSide(function, study, *script, 0, moment.step),
                        drawSide(function, study, *script, 1, moment.step)};
    const int side = script->instants[moment.step].side;
    const bool bothFit =
        !options.room || sides[0].bounds.width() + sides[1].bounds.width() <= options.room->width;
    if (side < 2 && (!bothFit || moment.beat.step.kind == "same")) return sides.at(side);
    Figure both{.maxScale = 1.4};
    for (Figure& one : sides) addBeside(both, std::move(one));
    return both;
  };
}

}  // namespace spillway::scenes::worked
