// Bare interference graphs, which enter the pipeline at the allocator.
#pragma once

#include <optional>

#include "core/front/graph_file.h"
#include "core/pipeline/pipeline.h"
#include "core/regalloc/problem.h"

namespace spillway::pipeline {

struct GraphProblem {
  regalloc::Problem problem;
  // For each node of the file. None if it is fixed to a register that is not one of the K. A pair
  // that is fixed is two machine registers, of which this is the even one.
  std::vector<regalloc::NodeId> nodeOf;
};

GraphProblem problemOf(const front::GraphFile& graph, std::optional<int> k);

Unit colourGraph(const front::GraphFile& graph, const Options& options, const Controls& controls,
                 const regalloc::Settings& settings = {});

}  // namespace spillway::pipeline
