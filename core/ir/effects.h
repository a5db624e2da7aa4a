// What an operation does besides giving its result, which decides what a pass may do with it.
#pragma once

#include "core/ir/ir.h"

namespace spillway::ir {

struct Effects {
  bool mayFault = false;  // So it may be neither dropped nor run where it would not have been.
  bool reads = false;     // Its result depends on memory as well as on its arguments.
  bool writes = false;    // It changes memory, prints, or ends the run.
};

/// A terminator has none: it is kept for the flow of control.
Effects effectsOf(Op op);

/// It depends only on its arguments and cannot fault, so it may be moved, shared or dropped.
bool isPure(Op op);

/// Whether `evaluate` gives its result. An address is pure, but is not known until the run.
inline bool isEvaluable(Op op) { return op >= Op::Add && op <= Op::IntToChar; }

}  // namespace spillway::ir
