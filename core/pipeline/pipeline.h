// The whole back end, from what a reader produced to printed assembly.
#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/front/graph_file.h"
#include "core/ir/ir.h"
#include "core/opt/history.h"
#include "core/regalloc/allocate.h"

namespace spillway::pipeline {

using Graphs = std::vector<front::GraphFile>;
using Input = std::variant<ir::Program, Graphs>;

enum class TargetName { Textbook, Rv64 };

std::optional<TargetName> targetNamed(std::string_view name);
std::string_view nameOf(TargetName target);

struct Options {
  std::optional<TargetName> target;  // By default `textbook`, but `rv64` for Bril and C.
  std::optional<int> k;
  std::optional<int> level;          // 1 optimises. By default 0 on `textbook`, else 1.
  bool reduce = true;                // At level 1: reduce the strength of operators.
  std::vector<std::string> choices;  // As `Script` reads them.
  std::string function;              // The only one to steer and record. Empty: all.
  bool record = false;               // Keep each unit's history.
  bool check = true;                 // Verify the IR, and run the allocation checker.
  std::stop_token stop;
  std::function<void(std::string_view pass, std::string_view unit, std::chrono::nanoseconds)>
      onPass;
};

/// What the whole program executes without strength reduction, and with it.
struct Savings {
  std::vector<std::string> arguments;
  RunStats before;
  RunStats after;
  std::string whyNotRun;  // If this is not empty, the counts mean nothing.
};

/// One function or graph, allocated.
struct Unit {
  std::string name;
  int k = 0;  // Of the integer class.
  int rounds = 1;
  // Every variable of the input is in one of these two, which are in natural order.
  std::vector<std::pair<std::string, std::string>> assignment;
  std::vector<std::string> spilled;
  // Those of `assignment` whose value the optimiser left nowhere, so that any register will do.
  std::vector<std::string> optimisedAway;
  int moves = 0;
  int movesRemaining = 0;  // Those whose ends are in two different registers.
  std::vector<std::string> listing;

  machine::Function selected;  // Both empty for a graph.
  machine::Function allocated;
  regalloc::History history;

  std::string whyNotOptimised;               // Empty if it was.
  std::optional<opt::History> optimisation;  // These two are kept only when recording.
  std::optional<Savings> savings;
};

struct Compilation {
  Input input;  // As it was read.
  TargetName target = TargetName::Textbook;
  std::vector<Unit> units;
  std::string assembly;  // Empty for graphs.
  Notes notes;

  const ir::Program* program() const { return std::get_if<ir::Program>(&input); }
};

/// Throws `InputError`, `UsageError` or `Cancelled`; and `InternalError` if a check fails.
Compilation compile(Input input, const Options& options);

}  // namespace spillway::pipeline
