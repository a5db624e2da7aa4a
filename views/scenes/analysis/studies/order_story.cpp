// Sethi-Ullman numbering, in words.
#include <fmt/format.h>

#include "views/scenes/analysis/studies/studies.h"
#include "views/scenes/common/table.h"

namespace spillway::scenes::worked {
namespace {

using select::Evaluation;
using select::NodeId;
using LineKind = Evaluation::Line::Kind;

struct OrderMoment {
  int tree = 0;
  NodeId labelled;  // Up to this one.
  NodeId lit;
  int lines = 0;
};

class OrderTeller {
 public:
  OrderTeller(Worksheet& sheet, const ir::Function& function, const pipeline::OrderStudy& study)
      : sheet_(sheet),
        function_(function),
        study_(study),
        forest_(study.forest),
        needs_(study.evaluation.needs) {}

  void tellTree(int index) {
    const select::Tree& tree = forest_.trees[index];
    now_ = {index, {}, tree.root};
    const std::string phase =
        forest_.trees.size() > 1 ? fmt::format("Line {}", forest_[tree.root].line) : "Number";
    add("tree",
        fmt::format("{}. {}", quoted(tree.root),
                    study_.machine.readsMemory ? "A leaf needs one register, but none if it is a "
                                                 "right operand, which can stay in memory."
                                               : "A leaf needs one register, to be loaded into."),
        0, phase);
    for (NodeId id = tree.first; id <= tree.root; ++id.index)
      if (!forest_[id].isLeaf()) label(id);
    const std::vector<Evaluation::Line>& code = study_.evaluation.code[index];
    for (const Evaluation::Line& line : code) {
      now_.lit = line.node;
      ++now_.lines;
      const int outline = line.kind == LineKind::Load ? 4 : line.kind == LineKind::Operate ? 7 : 6;
      add(line.kind == LineKind::Store ? "store" : "emit",
          fmt::format("“{}”. {}", line.text, whyEmitted(line, startedAt(tree, line))), outline,
          forest_.trees.size() > 1 ? "" : "Generate");
    }
  }

  Beat& add(const char* kind, std::string text, int line, std::string phase = {}) {
    Beat& beat = sheet_.add(kind, std::move(text), std::move(phase));
    beat.line = line;
    if (now_.lit.valid())
      beat.step.line = forest_[now_.lit].line,
      beat.step.nodes = {std::to_string(forest_[now_.lit].number)};
    moments.push_back(now_);
    return beat;
  }

  std::vector<OrderMoment> moments;

 private:
  std::string quoted(NodeId node) const {
    return fmt::format("“{}”", figure::shortened(spell(function_, forest_, node), 40));
  }

  void label(NodeId id) {
    const auto [left, right] = forest_[id].operands;
    now_.labelled = now_.lit = id;
    const bool isTie = right.valid() && needs_[left] == needs_[right];
    const std::string why =
        !right.valid() ? "It has one child, whose register serves it too"
        : isTie        ? fmt::format(
                      "Both its children need {}, and the first one's result must wait in one more",
                      needs_[left])
                : fmt::format(
                      "Its children need {} and {}. The greater can go first, and the other fits "
                      "beside its result",
                      needs_[left], needs_[right]);
    Beat& beat = add(
        "need",
        fmt::format("Node {}, {}, needs {}. {}.", forest_[id].number, quoted(id), needs_[id], why),
        isTie ? 1 : 2);
    beat.step.numbers["need"] = needs_[id];
    beat.ask = Ask{fmt::format("How many registers does node {} need?", forest_[id].number),
                   teach::asItems(needs_[id]),
                   "The greater of its children's needs, or one more if they are equal.",
                   right.valid() ? fmt::format("They need {} and {}.", needs_[left], needs_[right])
                                 : "It has only one child.",
                   "",
                   {},
                   {},
                   {"1", "2", "3", "4", "5"}};
  }

  /// The subtree whose first instruction this is.
  NodeId startedAt(const select::Tree& tree, const Evaluation::Line& line) const {
    NodeId top = line.node;
    for (NodeId id = top; id <= tree.root; ++id.index)
      if (firstOf(id) == top) top = id;
    return top;
  }
  NodeId firstOf(NodeId id) const {
    return forest_[id].operands.at(study_.evaluation.goesRightFirst(forest_[id]) ? 1 : 0);
  }

  std::string whyEmitted(const Evaluation::Line& line, NodeId top) const {
    const select::Node& node = forest_[line.node];
    if (line.kind == LineKind::Store)
      return fmt::format(
          "The other child of node {} needs all {} registers, so this one's result must wait in "
          "memory.",
          node.number, study_.machine.k);
    if (line.kind == LineKind::Reload) return "The result that was waiting comes back.";
    if (line.kind == LineKind::Operate)
      return fmt::format(
          "That is node {}{}.", node.number,
          study_.evaluation.goesRightFirst(node)
              ? ", with its operands on their own sides, though the right one was made first"
              : "");
    for (NodeId id = top; id != line.node; id = firstOf(id)) {
      const auto [left, right] = forest_[id].operands;
      if (study_.evaluation.goesRightFirst(forest_[id]) && needs_[right] > needs_[left])
        return fmt::format(
            "At node {} the right child goes first, since it needs {} and the left only {}.",
            forest_[id].number, needs_[right], needs_[left]);
      if (study_.evaluation.keepsOrder(forest_[id]) && needs_[right] > needs_[left])
        return fmt::format(
            "Both children of node {} may fault, so the left goes first all the same.",
            forest_[id].number);
    }
    return "A leaf is loaded into the first free register.";
  }

  Worksheet& sheet_;
  const ir::Function& function_;
  const pipeline::OrderStudy& study_;
  const select::Forest& forest_;
  const IdVector<NodeId, int>& needs_;
  OrderMoment now_;
};

}  // namespace

void tell(Worksheet& sheet, const ir::Function& function, const pipeline::OrderStudy& study) {
  const select::Forest& forest = study.forest;
  sheet.outlines = {{"from the leaves up, a node needs:", "  l + 1, if its children tie",
                     "  else the greater of l and r", "from the root down:",
                     "  load a leaf; else first the needier", "  then the other, with one fewer,",
                     "  or else store the first, and reload", "  and then the operator"}};
  OrderTeller teller(sheet, function, study);
  teller.add(
      "start",
      fmt::format("The order in which a tree is evaluated decides how many registers it takes. "
                  "First find what each subtree needs, and then make code for K = {}.",
                  study.machine.k),
      -1, "Start");
  std::int64_t instructions = 0;
  std::int64_t stores = 0;
  int most = 0;
  for (int tree = 0; tree < std::ssize(forest.trees); ++tree) {
    teller.tellTree(tree);
    instructions += std::ssize(study.evaluation.code[tree]);
    stores +=
        std::ranges::count(study.evaluation.code[tree], LineKind::Store, &Evaluation::Line::kind);
    most = std::max(most, study.evaluation.needs[forest.trees[tree].root]);
  }
  teller.add("done",
             forest.trees.empty()
                 ? "There is no expression here."
                 : fmt::format("{} needs {}. With K = {} the code has {}, and {}.",
                               forest.trees.size() == 1 ? "The tree" : "The neediest tree",
                               counted(most, "register"), study.machine.k,
                               counted(instructions, "instruction"),
                               stores == 0 ? "no store" : counted(stores, "store")),
             -1, "Result");
  sheet.views = {{"graph", "Flow graph"}};
  if (forest.trees.empty()) return;

  sheet.views = {{"tree", "Tree"}};
  const auto moments = std::make_shared<const std::vector<OrderMoment>>(std::move(teller.moments));
  sheet.diagram = [&, moments](int step) {
    return diagramOf(function, forest, forest.trees[(*moments)[step].tree]);
  };
  sheet.pictures["tree"] = [&, moments](const Moment& moment, const DrawOptions&) {
    const OrderMoment& now = (*moments)[moment.step];
    const std::vector<Evaluation::Line>& code = study.evaluation.code[now.tree];
    const bool isOver = moment.step == moment.sheet.latest();
    const auto lookOf = [&](NodeId id) {
      TreeLook::Node look{.isLit = id == now.lit && !isOver};
      if (now.lit.valid() && (forest[id].isLeaf() || id <= now.labelled))
        look.note = std::to_string(study.evaluation.needs[id]);
      for (const Evaluation::Line& line : std::span(code).first(now.lines))
        if (line.node == id && (line.kind == LineKind::Load || line.kind == LineKind::Operate))
          look.colour = line.reg - 1;
      return look;
    };
    Figure picture =
        drawTree(function, forest, forest.trees[now.tree],
                 {"", lookOf, mapped(code, &Evaluation::Line::text), now.lines, isOver ? 0 : 1});
    picture.tables = {{{"instruction"},
                       mapped(std::span(code).first(now.lines),
                              [](const Evaluation::Line& line) { return Strings{line.text}; })}};
    return picture;
  };
}

}  // namespace spillway::scenes::worked
