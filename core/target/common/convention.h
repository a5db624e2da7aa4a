// A calling convention, as one rule for where each argument goes. Both sides of a call are built
// from it: see calls.cpp.
#pragma once

#include <vector>

#include "core/ir/ir.h"
#include "core/machine/code.h"

namespace spillway::target {

struct Argument {
  ir::Type type = ir::Type::Int;
  const ir::Aggregate* record = nullptr;  // If it is a struct or a union.
  bool isNamed = true;                    // It comes before any `...`.
};

/// Where a word or less of an argument goes.
struct Piece {
  machine::Reg reg;                // Not valid if it is on the stack,
  int offset = 0;                  // this many bytes above the caller's stack pointer.
  int from = 0;                    // Of a struct: its first byte there,
  ir::Size size = ir::Size::Word;  // and how much of it.
};

struct Placement {
  enum class Way {
    InPieces,
    ByAddress,  // The one piece is the address of a copy; for a result, of room for it.
    OnStack,    // All of it, from the offset of the one piece.
  };

  Way way = Way::InPieces;
  std::vector<Piece> pieces;
};

/// What the arguments so far have used up.
struct Taken {
  machine::PerClass<int> registers;
  int stackBytes = 0;
};

struct Abi {
  Placement (*placeArgument)(const Argument& argument, Taken& taken);
  Placement (*placeResult)(const Argument& result);
  int wordBytes = 8;
  machine::Reg callee;        // Carries no argument, so it can hold an address to call.
  machine::Reg givesBack;     // If it is valid, a result by address leaves that address here.
  bool extendsSigns = false;  // A narrow value fills its register: but a u32 as an i32 would.
};

/// For a function whose parameters are all scalars: their pieces, one after another.
std::vector<Piece> placeParameters(const Abi& abi, const ir::Function& function);

constexpr int roundedUp(Word bytes, int unit) {
  return static_cast<int>((bytes + unit - 1) / unit * unit);
}

}  // namespace spillway::target
