// What the simple passes do to a function. Each change is both the edit and its record: the
// `Editor` carries it out, for the pass and again for whoever replays the pass.
#pragma once

#include <variant>
#include <vector>

#include "core/opt/passes/interval.h"
#include "core/opt/ssa/ssa.h"

namespace spillway::opt {

/// The instruction goes, and whatever read its result reads `by`.
struct Replaced {
  enum class Reason {
    Copy,
    PhiOfOneValue,
    Identity,
    ComputedBefore,
    LoadedBefore,
    StoredBefore,
    HighBitsIgnored
  };
  Reason reason;
  Place at;
  VarId by;
};

struct Rewritten {
  enum class Reason {
    Evaluated,
    Identity,
    PhiOfOneValue,
    Undefined,
    BranchKnown,
    Remainder,
    Stored,
    BranchImplied,
    DivisorKnown,
    NotNegative,
    Cheaper,
    Regrouped,
    Sibling,
    Divides,
    Unwrapped
  };
  Reason reason;
  Place at;
  ir::Instruction now;
};

/// A branch makes for itself the test that only it was reading.
struct TestFused {
  Place at;
  Place test;
  ir::Instruction now;
};

/// Every use of this constant that can take a literal does. With no use left, it goes.
struct Propagated {
  Place at;
};

struct Removed {
  Place at;
};
struct BlockRemoved {
  BlockId block;
};

/// The instruction moves to the end of a loop's preheader.
struct Hoisted {
  Place at;
  BlockId preheader;
  BlockId header;
};

/// An argument is read from a variable that is given the literal in a loop's preheader.
struct LiteralHoisted {
  Place at;
  int argument;
  BlockId preheader;
  BlockId header;
  VarId holder;  // None: it is a new one.
};

/// These values become one variable.
struct Merged {
  std::vector<VarId> values;
  VarId into;
};

/// The exact result always fits the instruction's size, so it need not be wrapped to that.
struct Widened {
  Place at;
  std::vector<Interval> operands;
  Interval result;
};

// The rest change nothing. They say why.

struct Kept {
  enum class Reason { FaultsAlways, DeadButMayFault, MayFault, ReadsMemory, NotEveryTrip };
  Reason reason;
  Place at;
  BlockId header;  // Of the loop that it stays in.
};

/// A phi cannot share a variable with this argument, as `first` and `second` are live at once.
struct Overlap {
  Place phi;
  VarId argument;
  VarId first;
  VarId second;
};

using Change = std::variant<Replaced, Rewritten, TestFused, Propagated, Removed, BlockRemoved,
                            Hoisted, LiteralHoisted, Merged, Widened, Kept, Overlap>;

}  // namespace spillway::opt
