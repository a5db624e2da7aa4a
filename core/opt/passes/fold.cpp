// Constant folding and propagation, in one sweep in reverse postorder: but for a loop's phis, each
// instruction comes after the definitions of its operands, so it sees them already folded.
#include <algorithm>

#include "core/flow/dominators.h"
#include "core/ir/cfg.h"
#include "core/opt/passes/constant.h"
#include "core/opt/passes/passes.h"

namespace spillway::opt {
namespace {

using namespace ir;
using Reason = Rewritten::Reason;

class Folder {
 public:
  explicit Folder(Editor& editor) : editor_(editor), dominators_(editor.function()) {}

  void run() {
    for (const BlockId block : dominators_.reversePostorder()) {
      if (isCutOff(block)) editor_.make(BlockRemoved{block});
      for (const Place at : editor_.placesIn(block)) fold(at);
    }
    removeCutOffCycles();
  }

 private:
  void fold(Place at) {
    const Op op = editor_[at].op;
    if (op == Op::Undef) becomeConstant(at, Reason::Undefined, Operand::literal(0));
    if (op == Op::Phi) foldPhi(at);
    if (op == Op::Branch) foldBranch(at);
    if (op == Op::Table) foldTable(at);
    if (op == Op::Copy)
      if (const auto source = constantOf(editor_[at].args[0]))
        becomeConstant(at, Reason::Evaluated, *source);
    if (isEvaluable(op) || op == Op::PtrAdd) foldOperation(at);
    foldRemainder(editor_, at);

    const Instruction& result = editor_[at];
    if (result.op != Op::Const || !editor_.ssa().definesValue(result)) return;
    const Type type = editor_.ssa().typeOf(result.dests[0]);
    const auto takesIt = [&](const Use& use) { return takesLiteral(editor_[use.at], type); };
    if (std::ranges::any_of(editor_.usesOf(result.dests[0]), takesIt)) editor_.make(Propagated{at});
  }

  void foldOperation(Place at) {
    const Instruction& instruction = editor_[at];
    const Type type = editor_.ssa().typeOf(instruction.dests[0]);
    const std::optional<Operand> a = constantOf(instruction.args.front());
    const std::optional<Operand> b = constantOf(instruction.args.back());
    if (a && b && isEvaluable(instruction.op)) {
      const Constant value = opt::fold(editor_.function(), instruction, Constant::of(a->value),
                                       Constant::of(b->value));
      if (value.isLiteral())
        becomeConstant(at, Reason::Evaluated, Operand::literal(value.literal));
      else if (!isFloat(type))
        editor_.make(Kept{Kept::Reason::FaultsAlways, at});
    } else if (instruction.args.size() == 2) {
      const auto same = byIdentity(instruction.op, instruction.args[0], instruction.args[1]);
      if (same && !same->isVar())
        becomeConstant(at, Reason::Identity, *same);
      else if (same && editor_.ssa().typeOf(*same) == type)
        editor_.make(Replaced{Replaced::Reason::Identity, at, same->var});
    }
  }

  void foldPhi(Place at) {
    const std::optional<Operand> only = onlyArgumentOf(editor_, at);
    if (only && only->isVar())
      editor_.make(Replaced{Replaced::Reason::PhiOfOneValue, at, only->var});
    else if (only)
      becomeConstant(at, Reason::PhiOfOneValue, *only);
  }

  void foldBranch(Place at) {
    while (fuseTest(at)) continue;
    const Instruction& branch = editor_[at];
    const bool compares = branch.args.size() == 2;
    const std::optional<Operand> a = constantOf(branch.args[0]);
    const std::optional<Operand> b = compares ? constantOf(branch.args[1]) : Operand::literal(0);
    if (!a || !b) return;
    const bool taken = evaluate(compares ? branch.test : Op::Ne, a->value, b->value) != 0;
    becomeJump(at, branch.blocks[taken ? 0 : 1]);
  }

  void foldTable(Place at) {
    const Instruction& table = editor_[at];
    const std::optional<Operand> index = constantOf(table.args[0]);
    if (index && index->value >= 0 && index->value + 1 < std::ssize(table.args))
      becomeJump(at, table.blocks[table.args[index->value + 1].value]);
  }

  void becomeJump(Place at, BlockId target) {
    editor_.make(Rewritten{
        Reason::BranchKnown, at, {.op = Op::Jump, .blocks = {target}, .span = editor_[at].span}});
  }

  /// `c := a < b; if c` is `if a < b`, and `c := !d; if c` is `if d` with its targets exchanged.
  bool fuseTest(Place at) {
    Instruction branch = editor_[at];
    if (branch.args.size() != 1 || !branch.args[0].isVar()) return false;
    const VarId condition = branch.args[0].var;
    const std::optional<Place> definition = editor_.definitionOf(condition);
    if (!definition || !editor_.hasOneUse(condition)) return false;
    const Instruction& test = editor_[*definition];
    if (test.op == Op::Not)
      std::swap(branch.blocks[0], branch.blocks[1]);
    else if (isComparison(test.op))
      branch.test = test.op;
    else
      return false;
    branch.args = test.args;
    editor_.make(TestFused{at, *definition, branch});
    return true;
  }

  std::optional<Operand> constantOf(const Operand& operand) const {
    if (!operand.isVar()) return operand;
    const std::optional<Place> definition = editor_.definitionOf(operand.var);
    if (!definition || editor_[*definition].op != Op::Const) return std::nullopt;
    return editor_[*definition].args[0];
  }

  void becomeConstant(Place at, Reason reason, const Operand& value) {
    const Instruction& old = editor_[at];
    editor_.make(Rewritten{
        reason, at, {.op = Op::Const, .dests = old.dests, .args = {value}, .span = old.span}});
  }

  /// Its own back edges cannot keep a block alive.
  bool isCutOff(BlockId block) const {
    const auto leadsHere = [&](BlockId from) {
      return editor_.hasEdge(from, block) && !dominators_.dominates(block, from);
    };
    return block != BlockId(0) && std::ranges::none_of(dominators_.predecessors(block), leadsHere);
  }

  /// The blocks of a cycle with several entries do keep each other alive, as far as the sweep sees.
  void removeCutOffCycles() {
    IdVector<BlockId, bool> reached(editor_.function().blocks.size());
    for (const BlockId block : flow::reversePostorder(editor_.function())) reached[block] = true;
    for (const BlockId block : reached.ids())
      if (!reached[block] && !editor_.isRemoved(block)) editor_.make(BlockRemoved{block});
  }

  Editor& editor_;
  Dominators dominators_;
};

}  // namespace

void foldConstants(Editor& editor) { Folder(editor).run(); }

}  // namespace spillway::opt
