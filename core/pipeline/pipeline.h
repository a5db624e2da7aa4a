// The whole back end, from what a reader produced to printed assembly.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/assembly/riscv_file.h"
#include "core/base/script.h"
#include "core/front/graph_file.h"
#include "core/ir/ir.h"
#include "core/opt/history.h"
#include "core/pipeline/options.h"
#include "core/regalloc/allocate.h"
#include "core/schedule/schedule.h"

namespace spillway::analysis {
struct Report;
}

namespace spillway::pipeline {

using Graphs = std::vector<front::GraphFile>;
using AssemblyFile = std::shared_ptr<const assembly::RiscvFile>;
using Input = std::variant<ir::Program, Graphs, AssemblyFile>;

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
  int spills = 0;  // Values sent to memory, temporaries included.
  int moves = 0;
  int movesRemaining = 0;  // Those whose ends are in two different registers.
  std::vector<std::string> listing;
  // Under `optimal`: whether the answer of every round is proven, and not only the best found.
  std::optional<bool> proven;

  bool helper = false;  // The compiler wrote it.

  machine::Function selected;  // As the allocator got it. Both are empty for a graph.
  machine::Function allocated;
  IdVector<machine::Reg, machine::Operand> homes;  // Where each of its registers came to live.
  // For the machine view: the IR that was selected from; the allocator's result, if it was then
  // scheduled; and where the function is in the assembly.
  ir::Function lowered;
  std::optional<machine::Function> unscheduled;
  machine::Layout layout;
  regalloc::History history;
  std::vector<schedule::Record> schedules;  // One for each pass of the scheduler, when recording.
  std::shared_ptr<const structured::Record> construction;  // Of a C function, when recording.

  std::string whyNotOptimised;                     // Empty if it was.
  std::optional<opt::History> optimisation;        // When recording.
  std::shared_ptr<const analysis::Report> report;  // Of the analysis that the options name,
  std::string whyNotAnalysed;                      // unless that was refused.
  SourceSpan whereNotAnalysed;
  std::optional<ir::Function> plain;  // For a study: before renaming, splitting and pipelining.
  std::vector<std::string> renamed;   // The names that renaming has given out.
};

struct Compilation {
  Input input;  // As it was read.
  TargetName target = TargetName::Textbook;
  Passes passes;
  std::vector<Unit> units;
  std::string entry;     // For assembly with no `main`: the function that a run calls.
  std::string assembly;  // Empty for graphs.
  Notes notes;
  Options options;  // Those that it was compiled with, but for `stop` and `onPass`.

  const ir::Program* program() const { return std::get_if<ir::Program>(&input); }
  const assembly::RiscvFile* file() const {
    return isAssembly() ? std::get<AssemblyFile>(input).get() : nullptr;
  }
  bool isAssembly() const { return std::holds_alternative<AssemblyFile>(input); }
  bool hasCode() const { return !std::holds_alternative<Graphs>(input); }
};

/// The target that `compile` will take. Throws `UsageError` if the options name one that cannot be.
TargetName targetFor(const Input& input, const Options& options);

/// Throws `InputError`, `UsageError` or `Cancelled`; and `InternalError` if a check fails.
/// It fills in `log`, if given, for the function that the log names.
Compilation compile(Input input, const Options& options, DecisionLog* log = nullptr);

}  // namespace spillway::pipeline
