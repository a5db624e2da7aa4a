// Leaving SSA form.
#pragma once

#include <string>
#include <vector>

#include "core/base/trace.h"
#include "core/ir/ir.h"

namespace spillway::opt {

/// The phis of `to` have become code on the edge from `from`. Blocks have their old numbers.
struct EdgeLowered {
  enum class Where { EndOfSource, TopOfTarget, NewBlock };
  BlockId from;
  BlockId to;
  std::vector<ir::Instruction> code;
  Where where = Where::EndOfSource;
  std::string label;  // Of the new block.
};

/// Replaces the phis of each block by one parallel copy on each edge into it.
/// A function with no phi is left as it is.
void lowerPhis(ir::Function& function, Trace<EdgeLowered> trace = {});

}  // namespace spillway::opt
