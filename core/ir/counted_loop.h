// A loop of one block whose trips can be counted on the way in.
#pragma once

#include <span>

#include "core/ir/ir.h"

namespace spillway::ir {

/// What each trip adds to the variable, if that is a literal. It is 0 for one that is left alone.
std::optional<Word> stepOf(std::span<const Instruction> body, VarId var);

/// The loop goes on while `low < high`, or `low <= high`. One of them moves by `step` on each trip.
/// A counter that wraps only moves away from the other, so the trips that this promises do happen.
struct Countdown {
  Operand low;
  Operand high;
  Word step;
  bool isInclusive;
  bool rises;  // It is `low` that moves.

  /// `branch` leads back to `block`.
  static std::optional<Countdown> of(std::span<const Instruction> body, const Instruction& branch,
                                     BlockId block);
};

}  // namespace spillway::ir
