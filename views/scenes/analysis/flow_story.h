// What the dataflow problems share: the solver's visits in words, and the lattice.
#pragma once

#include "views/scenes/analysis/worksheet.h"

namespace spillway::scenes::worked {

enum FlowColumn { In, Out, Gen, Kill };

/// One event of the solver, with its facts spelled.
struct Visit {
  BlockId block;  // None: a sweep has ended.
  bool changed = false;
  Strings entering;
  Strings leaving;
  Blocks worklist;
  std::string aside;  // What happened at the block's entry besides the meet.
};

struct FlowWords {
  bool isForward = true;
  std::string meet;  // "∪"
  std::string top;   // What a block has that has not been visited.
  std::string bottom;
  bool narrows = false;
  std::function<std::string(BlockId)> transfer;  // In words, for the block.
};

/// Adds the rows, the views and the outline. Its lines 2 and 3 are the two equations.
void beginFlow(Worksheet& sheet, const FlowWords& words, const std::string& transfer);
void tellVisits(Worksheet& sheet, const FlowWords& words, const std::vector<Visit>& visits);

/// A Hasse diagram of some values, the top first, in which each block is noted at the value that
/// leaves it. `moves` has the step, the block and the value's index. None if there are too many.
struct Move {
  int step;
  BlockId block;
  int value;
};
void addLattice(Worksheet& sheet, const std::string& about, const Strings& values,
                const std::function<bool(int upper, int lower)>& isAbove,
                const std::vector<Move>& moves);

/// "B0 → B1 → B3".
std::string pathInWords(const Code& code, const Blocks& path);

}  // namespace spillway::scenes::worked
