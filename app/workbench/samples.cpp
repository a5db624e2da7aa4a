#include "app/workbench/samples.h"

#include "resources/embedded.h"

namespace spillway::workbench {

std::string Sample::text() const { return std::string(embedded("samples/" + std::string(file))); }

std::span<const Sample> samples() {
  constexpr std::string_view kSelection = "Selection and Frames";
  constexpr std::string_view kAllocation = "Register Allocation";
  constexpr std::string_view kRivals = "Other Allocators";
  constexpr std::string_view kModes = "MLRISC's Modes and Pairs";
  constexpr std::string_view kCopies = "Parallel Copies";
  constexpr std::string_view kAnalyses = "Analyses";
  constexpr std::string_view kSsa = "SSA";
  constexpr std::string_view kReduction = "Strength Reduction";
  constexpr std::string_view kScheduling = "Scheduling";
  constexpr std::string_view kX86 = "x86-64";
  constexpr std::string_view kPrograms = "C and Actors";
  // clang-format off
  static const std::vector<Sample> kSamples = {
      {kAllocation, "tour.tac", "A tour: simplify, coalesce, spill and select"},
      {kAllocation, "liveness.tac", "Liveness takes more than one sweep", "liveness"},
      {kAllocation, "briggs-refuses.dot", "Briggs refuses a merge, and later allows it"},
      {kAllocation, "george-accepts.tac", "George accepts a merge with a machine register"},
      {kAllocation, "freeze.dot", "A freeze gives a move up"},
      {kAllocation, "optimism.dot", "Optimism finds a colour for a potential spill"},
      {kAllocation, "spill-and-undo.tac", "An actual spill undoes the merges on the trail"},
      {kAllocation, "collatz.bril", "RISC-V: values that live across calls",
       "allocate", {{"k", "4"}, {"level", "0"}}},
      {kAllocation, "orbit.bril", "RISC-V: integers and floats, each on their own",
       "allocate", {{"k", "4"}, {"level", "0"}}},
      {kAllocation, "rv32-pairs.c", "RV32: doubles in register pairs",
       "allocate", {{"target", "rv32"}, {"k", "10"}, {"level", "0"}}},
      {kAllocation, "webs.tac", "One name is two webs, and one of them is split", "webs", {{"k", "1"}}},
      {kRivals, "local-allocation.tac", "One block, top-down and bottom-up", "local", {{"k", "3"}}},
      {kRivals, "chordal.tac", "SSA form is coloured without backtracking", "chordal"},
      {kRivals, "chaitin-pessimist.dot", "Chaitin spills where Briggs would not",
       "allocate", {{"allocator", "chaitin"}}},
      {kRivals, "chaitin-reckless.dot", "Chaitin's merge causes a spill",
       "allocate", {{"allocator", "chaitin"}}},
      {kRivals, "briggs-once.dot", "Briggs coalesces once, and misses a merge",
       "allocate", {{"allocator", "briggs"}}},
      {kRivals, "appel-worklists.tac", "Appel's worklists, by their names in the book",
       "allocate", {{"allocator", "appel"}}},
      {kRivals, "linear-scan.tac", "Linear scan spills what ends last",
       "allocate", {{"allocator", "linear-scan"}}},
      {kRivals, "optimum.dot", "The optimum, and its proof",
       "allocate", {{"allocator", "optimal"}}},
      {kModes, "biased.dot", "Biased selection makes a lost move vanish"},
      {kModes, "dead-copy.tac", "A dead copy is deleted", "allocate", {{"dead-copies", "on"}}},
      {kModes, "rematerialise.tac", "A spilled constant is made again",
       "allocate", {{"rematerialise", "on"}}},
      {kModes, "reuse-loads.tac", "One load serves three uses",
       "allocate", {{"reuse-loads", "on"}}},
      {kModes, "move-savings.tac", "Move savings change what is spilled",
       "allocate", {{"move-savings", "on"}}},
      {kModes, "chow-hennessy.tac", "Chow and Hennessy spill the long range",
       "allocate", {{"ranking", "chow-hennessy"}}},
      {kModes, "round-robin.tac", "Round-robin leaves the scheduler room",
       "allocate", {{"schedule", "after"}, {"getreg", "round-robin"}}},
      {kModes, "spill-coalescing.tac", "A move between two spills vanishes",
       "allocate", {{"spill-coalescing", "on"}}},
      {kModes, "spill-propagation.tac", "A further spill that costs nothing",
       "allocate", {{"spill-propagation", "on"}}},
      {kModes, "spill-colouring.tac", "Spilled values share a slot",
       "allocate", {{"spill-colouring", "on"}}},
      {kModes, "memory-registers.tac", "A value spills into a memory register",
       "allocate", {{"spill-coalescing", "on"}}},
      {kModes, "slot-nodes.tac", "A value joins an earlier round's slot",
       "allocate", {{"slot-nodes", "on"}, {"spill-coalescing", "on"}}},
      {kModes, "pairs.tac", "Even/odd pairs, and their kinds of move"},
      {kModes, "pair-spills.dot", "A pair spills though two registers are free"},
      {kCopies, "swap.tac", "A swap needs a temporary", "shuffle"},
      {kCopies, "rotate.tac", "Leaves peel off before a cycle opens", "shuffle"},
      {kCopies, "lost-copy.tac", "A phi's copy that cannot be coalesced"},
      {kSelection, "sethi-ullman.tac", "The hungrier side goes first", "sethi-ullman", {{"k", "2"}}},
      {kSelection, "tiles.tac", "Maximal munch misses the optimum", "select"},
      {kSelection, "frames.c", "A frame with nine arguments and an array", "frames"},
      {kAnalyses, "dominators.tac", "Dominators, frontiers and control dependence", "dominators"},
      {kAnalyses, "irreducible.tac", "A cycle with two ways in is no natural loop", "loops"},
      {kAnalyses, "dataflow.tac", "Definitions reach round a loop", "reaching-definitions"},
      {kAnalyses, "widening.tac", "An interval is widened, and then narrowed", "intervals"},
      {kAnalyses, "pointers.tac", "Steensgaard joins what Andersen keeps apart", "points-to"},
      {kAnalyses, "value-numbers.tac", "A block computes one sum three times", "lvn"},
      {kAnalyses, "conditional.tac", "A constant decides the branch that would spoil it", "sccp"},
      {kAnalyses, "code-motion.tac", "A partial redundancy is removed", "lcm"},
      {kSsa, "ssa-phis.tac", "Dominators, frontiers, phis and new names", "ssa"},
      {kSsa, "five-passes.tac", "Five passes, each before and after", "optimise"},
      {kSsa, "ssa-lost-copy.tac", "Leaving SSA: the lost-copy problem", "optimise"},
      {kSsa, "ssa-swap.tac", "Leaving SSA: the swap problem", "optimise"},
      {kSsa, "tail-call.c", "A tail call becomes a loop, which is inlined",
       "optimise", {{"level", "2"}}},
      {kReduction, "array-sum.tac", "A multiply leaves the loop", "reduce"},
      {kReduction, "nested-index.tac", "An index of two nested loops", "reduce"},
      {kReduction, "matrix-multiply.tac", "The addresses of a matrix product", "reduce"},
      {kReduction, "unsafe-test.tac", "A test that must not be replaced", "reduce"},
      {kScheduling, "false-dependence.tac", "Each edge, with its cause", "depend"},
      {kScheduling, "fill-the-stalls.tac", "List scheduling fills the stalls", "schedule"},
      {kScheduling, "hoist.tac", "An instruction is hoisted above a branch", "schedule"},
      {kScheduling, "rename.iloc", "New names free the loads", "rename"},
      {kScheduling, "modulo.tac", "The trips of a loop overlap",
       "modulo", {{"machine", "three-units"}}},
      {kScheduling, "dot-product.s", "RISC-V assembly on two issue slots",
       "schedule", {{"machine", "dual-issue"}}},
      {kX86, "x86-divide.tac", "A division claims rax and rdx",
       "interference", {{"target", "x86-64"}, {"k", "4"}, {"level", "0"}}},
      {kX86, "x86-shift.tac", "A shift claims rcx, and a two-address copy stays",
       "interference", {{"target", "x86-64"}, {"k", "3"}, {"level", "0"}}},
      {kX86, "x86-flags.tac", "The flags are a dependence",
       "depend", {{"target", "x86-64"}, {"level", "0"}, {"schedule", "after"}}},
      {kPrograms, "array-sum.c", "A C loop becomes structured SSA", "ssa"},
      {kPrograms, "matrix-multiply.c", "Strength reduction in a matrix product", "reduce"},
      {kPrograms, "sieve.c", "A sieve, from C to registers", "ssa"},
      {kPrograms, "linked-list.c", "Reversing a linked list", "ssa"},
      {kPrograms, "pixels.c", "A matrix of structs", "reduce"},
      {kPrograms, "interpreter.c", "An interpreter's loop, with a switch", "ssa"},
      {kPrograms, "roots.sw", "Actors that converge and stabilize", "ssa"},
      {kPrograms, "fireworks.sw", "Actors with tensors, new and die", "ssa"},
  };
  // clang-format on
  return kSamples;
}

}  // namespace spillway::workbench
