// Rewrites a function so that the spilled values are out of the registers.
//
// An instruction that cannot work on a slot gets a fresh temporary, loaded just before it and
// stored just after it (Chaitin, 1982). There are four ways to do with less:
//
//   - a copy is itself the load or the store, and vanishes if both its ends have one slot;
//   - where the target allows it, one slot is folded into the instruction as a memory operand;
//   - a constant is never stored, but made again before each use (Briggs, Cooper and Torczon,
//     1992);
//   - a temporary that has the value already can be kept for later uses, up to the next call or
//     join, if a register is to spare all the way.
//
// A temporary that is kept may be spilled in its turn, but is then not kept again. All others serve
// one instruction and are never spilled, which is what makes the rounds end.
#pragma once

#include "core/flow/liveness.h"
#include "core/regalloc/rewrite.h"

namespace spillway::regalloc {

struct Spills {
  Placement places;     // Each a slot, or a register that stands for one.
  Constants constants;  // Those to be made again.
  // To reuse loads: the liveness of the function as it is.
  const flow::Liveness* liveness = nullptr;
};

struct SpillCode {
  int loads = 0;
  int stores = 0;
  int folded = 0;
  int recomputed = 0;
  int reused = 0;
};

SpillCode spillRegisters(machine::Function& function, const Spills& spills, NamePool& names);

}  // namespace spillway::regalloc
