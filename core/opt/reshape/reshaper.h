// Changes a function's flow graph. That is done outside SSA form, where a block can simply be
// copied. Each change is recorded with the function as it then is.
#pragma once

#include "core/opt/optimise.h"

namespace spillway::opt {

struct Reshaped {
  enum class Kind {
    TailCall,
    TailSum,  // `count` is 1 for a product.
    HasStorage,
    Inlined,  // `count` statements, where `limit` are allowed.
    TooLarge,
    CallerFull,
    Recursive,
    Unfit,
    Split,
    Threaded,
    Rotated,
    Promoted,
    Converted,  // `count` variables.
    Unrolled,   // `count` times.
    Flattened,  // All its `count` trips.
  };
  Kind kind;
  std::string subject;  // A callee, a label or a variable.
  int line = 0;
  int count = 0;
  int limit = 0;
  Snapshot after;

  bool changes() const {
    return kind != Kind::HasStorage && (kind <= Kind::Inlined || kind > Kind::Unfit);
  }
};

struct Reshaping {
  Recording<Reshaped> recording;
};

class Reshaper {
 public:
  /// The function has no phis, and `shapeBlocks` holds of it before and afterwards.
  Reshaper(Ssa& given, const Settings& chosen, Reshaping* record);

  std::vector<ir::Instruction>& codeOf(BlockId block) { return function.blocks[block].code; }
  const std::string& labelOf(BlockId block) const { return function.blocks[block].label; }
  /// It is laid out just after that block, and before any that was put there earlier.
  BlockId addBlockAfter(BlockId block, const std::string& label);
  /// The block in which code for this edge can go, at the end. It is new unless the edge is a jump.
  BlockId blockOnEdge(BlockId from, BlockId to);
  /// Puts these in place of the block's terminator.
  void endWith(BlockId block, const std::vector<ir::Instruction>& code);
  void note(Reshaped change);
  /// Lays the blocks out, and so gives them new numbers.
  void finish();
  /// Somebody else has done so.
  void renumbered();

  Ssa& ssa;
  ir::Function& function;
  const Settings& settings;

 private:
  void layOut(ir::Function& copy) const;

  Trace<Reshaped> trace_;
  NamePool labels_;
  IdVector<BlockId, BlockId> next_;
  Snapshot latest_;
};

/// `to := from`, as a copy or a constant.
ir::Instruction assignment(VarId to, const ir::Operand& from, SourceSpan span);
inline ir::Instruction jumpTo(BlockId block, SourceSpan span) {
  return {.op = ir::Op::Jump, .blocks = {block}, .span = span};
}
/// The instructions that will take any time: no copy, constant or jump.
int weightOf(std::span<const ir::Instruction> code);

}  // namespace spillway::opt
