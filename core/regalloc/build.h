// Builds the interference graph of one register class from code and its liveness.
//
// Whatever an instruction defines interferes with everything else that is live after it, except
// that a copy's destination gets no edge to its own source: for now they hold the same value.
// Besides that:
//
//   - a call overwrites the caller-saved registers, so they interfere with what lives across it;
//   - the entry defines all the inputs together;
//   - a parallel copy's temporary interferes with all that the copy reads, writes or leaves alone;
//   - the halves of a pair are one node, which is live while either of them is.
#pragma once

#include <vector>

#include "core/base/trace.h"
#include "core/flow/liveness.h"
#include "core/regalloc/problem.h"
#include "core/regalloc/settings.h"

namespace spillway::regalloc {

/// One instruction, or the entry, has been scanned. The scan runs from the last to the first.
struct Scanned {
  Point at;
  std::vector<NodeId> defined;
  std::vector<NodeId> clobbered;
  std::vector<NodeId> liveAfter;
  int edgesBefore = 0;  // It added the problem's edges from this one
  int edgesAfter = 0;   // up to this one.
};

Problem buildProblem(const machine::Function& function, machine::RegClass cls,
                     const flow::Liveness& liveness, const Settings& settings = {},
                     Trace<Scanned> trace = {});

}  // namespace spillway::regalloc
