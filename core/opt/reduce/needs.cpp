#include "core/opt/reduce/needs.h"

#include "core/opt/algebra.h"

namespace spillway::opt {

using namespace ir;

void Needs::markAllBut(const IdVector<FamilyId, std::vector<Test>>& tests) {
  const Ssa& ssa = graph_.ssa;
  IdVector<BlockId, const Test*> testIn(ssa.function.blocks.size());
  for (const std::vector<Test>& ofFamily : tests)
    for (const Test& test : ofFamily) testIn[test.block] = &test;

  for (const BlockId block : testIn.ids()) {
    for (const Instruction& instruction : ssa.function.blocks[block].code) {
      if (instruction.op == Op::Branch && testIn[block] != nullptr) {
        mark(instruction, testIn[block]->value);
      } else if (!ssa.definesValue(instruction)) {
        mark(instruction);
      } else if (!isHarmless(instruction)) {
        const FamilyId family = graph_[instruction.dests[0]].family;
        if (!family.valid() || tests[family].empty()) mark(instruction);
      }
    }
  }
}

void Needs::mark(const Instruction& root, VarId except) {
  std::vector<const Instruction*> work = {&root};
  while (!work.empty()) {
    const Instruction& user = *work.back();
    work.pop_back();
    for (const Operand& arg : user.args) {
      if (!graph_.isValue(arg) || arg.var == except || isNeeded(arg.var)) continue;
      while (needed_.size() <= arg.var.index) needed_.add(false);
      needed_[arg.var] = true;
      const ValueGraph::Value& value = graph_[arg.var];
      if (value.family.valid()) firstUses_.try_emplace(value.family, user);
      work.push_back(&value.definition);
    }
    except = {};
  }
}

const Instruction* Needs::firstUseOf(FamilyId family) const {
  const auto found = firstUses_.find(family);
  return found == firstUses_.end() ? nullptr : &found->second;
}

}  // namespace spillway::opt
