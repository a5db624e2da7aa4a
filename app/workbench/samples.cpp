#include "app/workbench/samples.h"

#include <vector>

#include "app/workbench/files.h"

namespace spillway::workbench {

using scenes::Stage;

std::string Sample::text() const { return readText(":/samples/" + std::string(file)); }

std::span<const Sample> samples() {
  constexpr std::string_view kAllocation = "Register Allocation";
  constexpr std::string_view kRivals = "Other Allocators";
  constexpr std::string_view kModes = "MLRISC's Modes and Pairs";
  constexpr std::string_view kCopies = "Parallel Copies";
  constexpr std::string_view kSsa = "SSA";
  constexpr std::string_view kReduction = "Strength Reduction";
  constexpr std::string_view kScheduling = "Scheduling";
  constexpr std::string_view kPrograms = "C and Actors";
  const auto by = [](const char* allocator) {
    return pipeline::Options{.allocation = {{"allocator", allocator}}};
  };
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
      {kRivals, "chaitin-pessimist.dot", "Chaitin spills where Briggs would not", Stage::Allocate,
       by("chaitin")},
      {kRivals, "chaitin-reckless.dot", "Chaitin's merge causes a spill", Stage::Allocate,
       by("chaitin")},
      {kRivals, "briggs-once.dot", "Briggs coalesces once, and misses a merge", Stage::Allocate,
       by("briggs")},
      {kRivals, "appel-worklists.tac", "Appel's worklists, by their names in the book",
       Stage::Allocate, by("appel")},
      {kRivals, "linear-scan.tac", "Linear scan spills what ends last", Stage::Allocate,
       by("linear-scan")},
      {kRivals, "optimum.dot", "The optimum, and its proof", Stage::Allocate, by("optimal")},
      {kModes, "biased.dot", "Biased selection makes a lost move vanish"},
      {kModes,
       "dead-copy.tac",
       "A dead copy is deleted",
       Stage::Allocate,
       {.allocation = {{"dead-copies", "on"}}}},
      {kModes,
       "rematerialise.tac",
       "A spilled constant is made again",
       Stage::Allocate,
       {.allocation = {{"rematerialise", "on"}}}},
      {kModes,
       "reuse-loads.tac",
       "One load serves three uses",
       Stage::Allocate,
       {.allocation = {{"reuse-loads", "on"}}}},
      {kModes,
       "move-savings.tac",
       "Move savings change what is spilled",
       Stage::Allocate,
       {.allocation = {{"move-savings", "on"}}}},
      {kModes,
       "chow-hennessy.tac",
       "Chow and Hennessy spill the long range",
       Stage::Allocate,
       {.allocation = {{"ranking", "chow-hennessy"}}}},
      {kModes,
       "round-robin.tac",
       "Round-robin leaves the scheduler room",
       Stage::Allocate,
       {.scheduling = pipeline::Scheduling::After, .allocation = {{"getreg", "round-robin"}}}},
      {kModes,
       "spill-coalescing.tac",
       "A move between two spills vanishes",
       Stage::Allocate,
       {.allocation = {{"spill-coalescing", "on"}}}},
      {kModes,
       "spill-propagation.tac",
       "A further spill that costs nothing",
       Stage::Allocate,
       {.allocation = {{"spill-propagation", "on"}}}},
      {kModes,
       "spill-colouring.tac",
       "Spilled values share a slot",
       Stage::Allocate,
       {.allocation = {{"spill-colouring", "on"}}}},
      {kModes,
       "memory-registers.tac",
       "A value spills into a memory register",
       Stage::Allocate,
       {.allocation = {{"spill-coalescing", "on"}}}},
      {kModes,
       "slot-nodes.tac",
       "A value joins an earlier round's slot",
       Stage::Allocate,
       {.allocation = {{"slot-nodes", "on"}, {"spill-coalescing", "on"}}}},
      {kModes, "pairs.tac", "Even/odd pairs, and their kinds of move"},
      {kModes, "pair-spills.dot", "A pair spills though two registers are free"},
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
