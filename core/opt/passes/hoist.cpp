// Loop-invariant code motion. An instruction is invariant in a loop if all its operands are defined
// before the loop. In reverse postorder its operands have moved by the time it is looked at.
//
// The preheader runs even if the loop's body does not, so only what is harmless may go there. And
// only what runs on every trip does go: anything else might never have run at all.
#include <algorithm>
#include <map>
#include <utility>

#include "core/ir/operations.h"
#include "core/opt/aliases.h"
#include "core/opt/passes/passes.h"
#include "core/opt/ssa/loops.h"

namespace spillway::opt {
namespace {

using namespace ir;

/// Whether there is anything to gain. An integer constant would leave a copy in its place.
bool computes(const Ssa& ssa, const Instruction& instruction) {
  if (!ssa.definesValue(instruction) || instruction.op == Op::Phi) return false;
  if (instruction.op == Op::Const) return isFloat(ssa.typeOf(instruction.dests[0]));
  return !infoOf(instruction.op).has(OpInfo::Writes);
}

/// The arguments of other operations are copied anyway, or have to be literals.
bool readsRegisters(Op op) {
  return isEvaluable(op) || op == Op::Branch || op == Op::PtrAdd || op == Op::Store ||
         op == Op::StoreBytes || op == Op::ReadMemory || op == Op::WriteMemory;
}

/// A divisor that is a constant needs no check for 0, even from a register. So it costs what a
/// factor does.
Instruction withoutCheck(Instruction instruction) {
  if (!isPure(instruction.op) && isHarmless(instruction)) instruction.op = Op::Mul;
  return instruction;
}

constexpr std::size_t kMostEffects = 100;  // Of one loop.

class Hoister {
 public:
  explicit Hoister(Editor& editor)
      : editor_(editor), dominators_(editor.function()), loops_(editor.function(), dominators_) {}

  void hoistInvariants(bool takesLoads) {
    if (takesLoads) noteEffects();
    for (const Place at : placesInLoops()) {
      const Instruction& instruction = editor_[at];
      const BlockId loop = loops_.around(at.block);
      if (!computes(editor_.ssa(), instruction) || !isInvariant(instruction.args, loop)) continue;
      if (takesLoads && mayGoFirst(at, loop)) {
        editor_.make(Hoisted{at, loops_.preheader(loop), loop});
      } else if (infoOf(instruction.op).has(OpInfo::Reads)) {
        editor_.make(Kept{Kept::Reason::ReadsMemory, at, loop});
      } else if (!isHarmless(instruction)) {
        editor_.make(Kept{Kept::Reason::MayFault, at, loop});
      } else if (!loops_.runsEveryTrip(loop, at.block)) {
        editor_.make(Kept{Kept::Reason::NotEveryTrip, at, loop});
      } else {
        const BlockId header = outermostToLeave(loop, instruction.args);
        editor_.make(Hoisted{at, loops_.preheader(header), header});
      }
    }
  }

  void hoistLiterals(const CostOf& costOf) {
    std::map<std::pair<BlockId, Word>, VarId> holders;
    for (const Place at : placesInLoops()) {
      if (!readsRegisters(editor_[at].op)) continue;
      for (int i = 0; i < std::ssize(editor_[at].args); ++i) {
        const Instruction present = withoutCheck(editor_[at]);
        Instruction trial = present;
        const Operand literal = std::exchange(trial.args[i], kAnyVariable);
        if (literal.isVar() || costOf(trial) >= costOf(present)) continue;
        const BlockId header = outermostToLeave(loops_.around(at.block), {});
        VarId& holder = holders[{header, literal.value}];
        editor_.make(LiteralHoisted{at, i, loops_.preheader(header), header, holder});
        holder = editor_[at].args[i].var;
      }
    }
  }

 private:
  void noteEffects() {
    aliases_.emplace(editor_.function());
    for (const BlockId block : dominators_.reversePostorder())
      for (const Place at : editor_.placesIn(block))
        if (infoOf(editor_[at].op).has(OpInfo::Writes))
          for (BlockId loop = loops_.around(block); loop.valid(); loop = loops_.outer(loop))
            if (effects_[loop].size() <= kMostEffects) effects_[loop].push_back(at);
  }

  /// What may fault can go first if the header would have run it before any output.
  bool mayGoFirst(Place at, BlockId loop) {
    const Instruction& in = editor_[at];
    const std::vector<Place>& effects = effects_[loop];
    const auto shows = [&](Place effect) {
      return effect.block == loop && effect.index < at.index && !Aliases::stores(editor_[effect]);
    };
    const auto disturbs = [&](Place effect) {
      return aliases_.value().disturbs(editor_[effect], in);
    };
    if (isHarmless(in) || in.isVolatile || effects.size() > kMostEffects) return false;
    const bool isCertain = at.block == loop && std::ranges::none_of(effects, shows);
    if (!Aliases::loads(in)) return isCertain && isEvaluable(in.op) && !mayFaultAbove(at);
    return ((isCertain && !mayFaultAbove(at)) || aliases_.value().isSafe(in)) &&
           std::ranges::none_of(effects, disturbs);
  }

  /// In another way than by an address.
  bool mayFaultAbove(Place at) const {
    for (Place above{at.block}; above.index < at.index; ++above.index)
      if (isEvaluable(editor_[above].op) && !isHarmless(editor_[above])) return true;
    return false;
  }

  std::vector<Place> placesInLoops() const {
    std::vector<Place> places;
    for (const BlockId block : dominators_.reversePostorder())
      if (hasPreheader(loops_.around(block)))
        std::ranges::copy(editor_.placesIn(block), std::back_inserter(places));
    return places;
  }

  bool hasPreheader(BlockId loop) const { return loop.valid() && loops_.preheader(loop).valid(); }

  bool isInvariant(const std::vector<Operand>& args, BlockId loop) const {
    return std::ranges::all_of(args, [&](const Operand& arg) {
      return !arg.isVar() || dominators_.strictlyDominates(editor_.blockOf(arg.var), loop);
    });
  }

  /// What has left one loop is in its preheader, and may be able to leave the next from there.
  BlockId outermostToLeave(BlockId loop, const std::vector<Operand>& args) const {
    while (true) {
      const BlockId outer = loops_.around(loops_.preheader(loop));
      if (!hasPreheader(outer) || !isInvariant(args, outer) ||
          !loops_.runsEveryTrip(outer, loops_.preheader(loop)))
        return loop;
      loop = outer;
    }
  }

  Editor& editor_;
  Dominators dominators_;
  Loops loops_;
  std::optional<Aliases> aliases_;
  std::map<BlockId, std::vector<Place>> effects_;
};

}  // namespace

void hoistInvariants(Editor& editor) { Hoister(editor).hoistInvariants(false); }

void hoistInvariantsAndLoads(Editor& editor) { Hoister(editor).hoistInvariants(true); }

void hoistLiterals(Editor& editor) { Hoister(editor).hoistLiterals(editor.costOf()); }

}  // namespace spillway::opt
