#include "core/select/sethi_ullman.h"

#include <fmt/format.h>

#include <numeric>

#include "core/select/tiles.h"

namespace spillway::select {

using ir::Op;

class Evaluation::Generator {
 public:
  Generator(const ir::Function& function, const Forest& forest, const Evaluation& evaluation)
      : function_(function), forest_(forest), evaluation_(evaluation) {}

  /// The result goes in the first of the free registers.
  void generate(NodeId id, std::span<const int> free) {
    const Node& node = forest_[id];
    const std::string result = nameOf(free[0]);
    if (node.isLeaf()) return add(Line::Kind::Load, id, free[0], result + " := " + inPlace(id));
    const bool isSwapped = evaluation_.goesRightFirst(node);
    const NodeId second = node.operands[isSwapped ? 0 : 1];
    generate(node.operands[isSwapped ? 1 : 0], free);

    std::vector<std::string> operands = {result};
    if (second.valid() && evaluation_.needs[second] == 0) {
      operands.push_back(inPlace(second));
    } else if (second.valid() && evaluation_.needs[second] < std::ssize(free)) {
      generate(second, free.subspan(1));
      operands.push_back(nameOf(free[1]));
    } else if (second.valid()) {
      const std::string slot = fmt::format("M[slot{}]", ++slots_);
      add(Line::Kind::Store, id, free[0], slot + " := " + result);
      generate(second, free);
      const bool staysThere = isSwapped && evaluation_.machine_.readsMemory;
      if (!staysThere) add(Line::Kind::Reload, id, free[1], nameOf(free[1]) + " := " + slot);
      operands = {staysThere ? slot : nameOf(free[1]), result};
    }
    if (isSwapped) std::ranges::reverse(operands);
    const bool hasResult = node.op != Op::Store && node.op != Op::Branch;
    add(Line::Kind::Operate, id, free[0],
        (hasResult ? result + " := " : "") + spell(node.op, node.size, operands));
  }

  std::vector<Line> lines;

 private:
  static std::string nameOf(int reg) { return fmt::format("r{}", reg); }
  std::string inPlace(NodeId leaf) const {
    const std::string label = labelOf(function_, forest_[leaf]);
    return forest_[leaf].isVariable() ? "M[" + label + "]" : label;
  }
  void add(Line::Kind kind, NodeId node, int reg, std::string text) {
    lines.push_back({kind, node, reg, std::move(text)});
  }

  const ir::Function& function_;
  const Forest& forest_;
  const Evaluation& evaluation_;
  int slots_ = 0;
};

Evaluation::Evaluation(const ir::Function& function, const Forest& forest, Machine machine)
    : machine_(machine) {
  for (const Node& node : forest.nodes) {
    const auto [left, right] = node.operands;
    if (right.valid() && forest[right].isLeaf() &&
        (machine.readsMemory || (machine.hasImmediates && !forest[right].isVariable())))
      needs[right] = 0;
    needs.add(node.isLeaf()                 ? 1
              : !right.valid()              ? needs[left]
              : needs[left] == needs[right] ? needs[left] + 1
                                            : std::max(needs[left], needs[right]));

    const bool divides = (node.op == Op::Div || node.op == Op::Rem) &&
                         (forest[right].op != Op::Const || forest[right].value.value == 0);
    Risk risk = divides ? Risk::Division : node.op == Op::Load ? Risk::Load : Risk::None;
    for (const NodeId child : node.children()) risk = std::max(risk, risks_[child]);
    risks_.add(risk);
  }
  std::vector<int> registers(machine.k);
  std::iota(registers.begin(), registers.end(), 1);
  for (const Tree& tree : forest.trees) {
    Generator generator(function, forest, *this);
    generator.generate(tree.root, registers);
    code.push_back(std::move(generator.lines));
  }
}

// Two loads that fault end the run in the same way.
bool Evaluation::keepsOrder(const Node& node) const {
  if (!node.operands[1].valid()) return false;
  const auto [least, most] = std::minmax(risks_[node.operands[0]], risks_[node.operands[1]]);
  return least != Risk::None && most == Risk::Division;
}

// Where one must be stored, a right child can then be read from its slot.
bool Evaluation::goesRightFirst(const Node& node) const {
  const auto [left, right] = node.operands;
  if (!right.valid() || keepsOrder(node)) return false;
  return needs[right] > needs[left] || (machine_.readsMemory && needs[right] >= machine_.k);
}

}  // namespace spillway::select
