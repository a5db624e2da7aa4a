#include "app/workbench/samples.h"

#include <vector>

#include "app/workbench/files.h"

namespace spillway::workbench {

using scenes::Stage;

std::string Sample::text() const { return readText(":/samples/" + std::string(file)); }

std::span<const Sample> samples() {
  constexpr std::string_view kAllocation = "Register Allocation";
  constexpr std::string_view kCopies = "Parallel Copies";
  constexpr std::string_view kSsa = "SSA";
  constexpr std::string_view kReduction = "Strength Reduction";
  constexpr std::string_view kScheduling = "Scheduling";
  constexpr std::string_view kPrograms = "C and Actors";
  static const std::vector<Sample> kSamples = {
      {kAllocation, "tour.tac", "A tour: simplify, coalesce, spill and select"},
      {kAllocation, "liveness.tac", "Liveness takes more than one sweep", Stage::Liveness},
      {kAllocation, "briggs-refuses.dot", "Briggs refuses a merge, and later allows it"},
      {kAllocation, "george-accepts.tac", "George accepts a merge with a machine register"},
      {kAllocation, "freeze.dot", "A freeze gives a move up"},
      {kAllocation, "optimism.dot", "Optimism finds a colour for a potential spill"},
      {kAllocation, "spill-and-undo.tac", "An actual spill undoes the merges on the trail"},
      {kAllocation,
       "collatz.bril",
       "RISC-V: values that live across calls",
       Stage::Allocate,
       {.k = 4, .level = 0}},
      {kAllocation,
       "orbit.bril",
       "RISC-V: integers and floats, each on their own",
       Stage::Allocate,
       {.k = 4, .level = 0}},
      {kAllocation,
       "rv32-pairs.c",
       "RV32: doubles in register pairs",
       Stage::Allocate,
       {.target = pipeline::TargetName::Rv32, .k = 10, .level = 0}},
      {kCopies, "swap.tac", "A swap needs a temporary", Stage::Shuffle},
      {kCopies, "rotate.tac", "Leaves peel off before a cycle opens", Stage::Shuffle},
      {kCopies, "lost-copy.tac", "A phi's copy that cannot be coalesced"},
      {kSsa, "ssa-phis.tac", "Dominators, frontiers, phis and new names", Stage::Ssa},
      {kSsa, "five-passes.tac", "Five passes, each before and after", Stage::Optimise},
      {kSsa, "ssa-lost-copy.tac", "Leaving SSA: the lost-copy problem", Stage::Optimise},
      {kSsa, "ssa-swap.tac", "Leaving SSA: the swap problem", Stage::Optimise},
      {kReduction, "array-sum.tac", "A multiply leaves the loop", Stage::Reduce},
      {kReduction, "nested-index.tac", "An index of two nested loops", Stage::Reduce},
      {kReduction, "matrix-multiply.tac", "The addresses of a matrix product", Stage::Reduce},
      {kReduction, "unsafe-test.tac", "A test that must not be replaced", Stage::Reduce},
      {kScheduling, "false-dependence.tac", "Each edge, with its cause", Stage::Depend},
      {kScheduling, "fill-the-stalls.tac", "List scheduling fills the stalls", Stage::Schedule},
      {kScheduling, "hoist.tac", "An instruction is hoisted above a branch", Stage::Schedule},
      {kScheduling,
       "dot-product.s",
       "RISC-V assembly on two issue slots",
       Stage::Schedule,
       {.machine = readMachineModel(machinePresets()[2].text)}},
      {kPrograms, "array-sum.c", "A C loop becomes structured SSA", Stage::Ssa},
      {kPrograms, "matrix-multiply.c", "Strength reduction in a matrix product", Stage::Reduce},
      {kPrograms, "sieve.c", "A sieve, from C to registers", Stage::Ssa},
      {kPrograms, "roots.sw", "Actors that converge and stabilize", Stage::Ssa},
      {kPrograms, "fireworks.sw", "Actors with tensors, new and die", Stage::Ssa},
  };
  return kSamples;
}

}  // namespace spillway::workbench
