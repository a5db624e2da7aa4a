#include "app/workbench/execute.h"

#include "app/workbench/log.h"
#include "core/pipeline/run.h"

namespace spillway::workbench {

RunResult execute(const pipeline::Compilation& compilation, Venue venue,
                  const std::optional<std::vector<std::string>>& arguments,
                  const RunContext& context, Notes& notes, Seconds timeLimit) {
  const ir::Program* program = compilation.program();
  const std::vector<std::string> given = arguments.value_or(
      program != nullptr ? program->suggestedArguments : std::vector<std::string>());
  const auto start = std::chrono::steady_clock::now();
  RunResult result;
  if (venue == Venue::Machine) {
    pipeline::checkRunnable(compilation, given, notes, pipeline::Engine::Machine);
    result = runOnMachine(compilation, given, context, timeLimit);
    pipeline::placeFault(compilation, result);
  } else {
    const auto engine =
        venue == Venue::Simulator ? pipeline::Engine::Simulator : pipeline::Engine::Interpreter;
    result = pipeline::run(compilation, engine, given, context, notes);
  }
  logPass("run", "the program", std::chrono::steady_clock::now() - start);
  return result;
}

}  // namespace spillway::workbench
