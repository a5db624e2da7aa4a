// The code of a tree that a lecturer's table has covered: a tile's holes from the left, and then
// its own instruction.
#pragma once

#include "core/select/tiling.h"

namespace spillway::select {

struct Emitted {
  NodeId node;
  std::string text;
};

/// What a tile of another kind than a register has for its instruction is part of its reader's.
std::vector<Emitted> emitCode(const ir::Function& function, const Forest& forest,
                              const Table& table, const Tiling& tiling);

}  // namespace spillway::select
