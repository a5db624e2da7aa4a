// A run of a compiled program that can be moved about in, and the moments that it gives to draw.
#pragma once

#include <memory>
#include <span>

#include "core/sim/reversible_run.h"
#include "views/scenes/common/scene.h"
#include "views/scenes/machine/state.h"

namespace spillway::scenes::running {

/// The timing of a step. Of a line that is several instructions, it is the last one's.
struct Issue {
  const Program::Line* line = nullptr;
  Cycle cycle = 0;
  Cycle latency = 0;
  Cycle stalls = 0;  // Since the step before.
};

/// The machine just after a step. It never changes, so threads can share it.
struct Moment {
  static constexpr int kMostWordsOfM = 400;

  std::shared_ptr<const Program> program;
  std::shared_ptr<const sim::Machine> machine;
  State state;

  const Program::Line* ran = nullptr;  // These two are absent before the first step.
  std::optional<State> before;
  std::string printed;                 // By the step.
  std::optional<sim::Address> access;  // Where it loaded or stored, unless that was spill code.

  std::vector<std::int64_t> executions;
  std::vector<std::pair<Word, Word>> wordsOfM;
  std::int64_t furthest = 0;
  bool seenEnd = false;
  std::vector<Issue> issues;  // Of the last few steps.

  std::int64_t step() const { return machine->steps(); }
};

/// One thread at a time may use it, but any may ask for its `progress`.
class Debugger {
 public:
  /// Throws `InputError` if the program cannot be run, and `UsageError` if the arguments do not
  /// fit. Once `abandon` is requested, anything may throw `Cancelled`.
  Debugger(const std::shared_ptr<const pipeline::Compilation>& compilation,
           std::span<const std::string> arguments, const std::stop_token& abandon = {},
           const StandardInput& input = {});

  const std::shared_ptr<const Program>& program() const { return program_; }
  sim::ReversibleRun& reversible() { return run_; }
  std::int64_t progress() const { return run_.progress(); }

  /// Where the run is. None if `stop` is requested first.
  std::shared_ptr<const Moment> look(const std::stop_token& stop = {});
  /// The same as going to the step and then looking, but it need not go there twice.
  std::shared_ptr<const Moment> lookAt(std::int64_t step, const std::stop_token& stop = {});

 private:
  /// Takes one step, and notes its timing.
  void advance();

  sim::ReversibleRun run_;
  std::shared_ptr<const Program> program_;
  std::map<std::int64_t, Issue> issues_;  // By the steps that were lately looked at.
};

}  // namespace spillway::scenes::running
