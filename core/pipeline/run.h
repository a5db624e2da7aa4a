// Runs a compiled program inside Spillway.
#pragma once

#include <span>
#include <string>

#include "core/base/execution.h"
#include "core/pipeline/pipeline.h"
#include "core/sim/machine.h"

namespace spillway::pipeline {

enum class Engine {
  Interpreter,  // The program as it was read: the reference for what it means.
  Simulator,    // The printed assembly.
  Machine,      // Likewise, but linked. It is only asked about here.
};

/// Requires: it is a program.
std::optional<Diagnostic> whyNotRunnable(const Compilation& compilation,
                                         Engine engine = Engine::Simulator);

/// The run-time library names any file but the main one after the cause. This puts it in the span.
void placeFault(const Compilation& compilation, RunResult& result);

/// Whether it is C that reads its standard input.
bool readsInput(const Compilation& compilation);

/// The values of `main`'s parameters. Throws `InputError` if the input cannot be run, and
/// `UsageError` for arguments that do not fit.
std::vector<Word> checkRunnable(const Compilation& compilation,
                                std::span<const std::string> arguments, Notes& notes,
                                Engine engine = Engine::Simulator);

/// The printed assembly, and a `main` that calls its entry if it needs one.
std::string runnableAssembly(const Compilation& compilation,
                             std::span<const std::string> arguments);

/// The target's simulator, about to take the program's first step.
std::unique_ptr<sim::Machine> startSimulator(const Compilation& compilation,
                                             std::span<const std::string> arguments,
                                             RunContext context, Notes& notes);

/// The simulator counts cycles by the compilation's machine model.
RunResult run(const Compilation& compilation, Engine engine, std::span<const std::string> arguments,
              RunContext context, Notes& notes);

}  // namespace spillway::pipeline
