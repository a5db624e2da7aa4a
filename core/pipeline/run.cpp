#include "core/pipeline/run.h"

#include "core/ir/arguments.h"
#include "core/ir/interpreter.h"
#include "core/sim/riscv/simulator.h"
#include "core/sim/textbook/simulator.h"

namespace spillway::pipeline {
namespace {

RunResult runAssembly(const Compilation& compilation, Engine engine,
                      std::span<const std::string> arguments, const RunContext& context) {
  if (engine == Engine::Interpreter)
    throw UsageError("assembly runs on the simulator or the machine");
  try {
    return sim::runRiscv(runnableAssembly(compilation, arguments), arguments, context);
  } catch (
      const InternalError& broken) {  // The calling convention, and here it is the user's code.
    return {Diagnostic{{}, broken.what()}};
  }
}

}  // namespace

std::string runnableAssembly(const Compilation& compilation,
                             std::span<const std::string> arguments) {
  return compilation.assembly +
         (compilation.entry.empty() ? "" : assembly::callerOf(compilation.entry, arguments));
}

std::vector<Word> checkRunnable(const Compilation& compilation,
                                std::span<const std::string> arguments, Notes& notes) {
  const ir::Program* program = compilation.program();
  if (compilation.isAssembly()) return {};
  if (program == nullptr) throw InputError({}, "a bare graph has no code to run");
  if (const auto reason = ir::whyNotRunnable(*program))
    throw InputError(reason->span, reason->message);
  return ir::bindArguments(*program, arguments, notes);
}

RunResult run(const Compilation& compilation, Engine engine, std::span<const std::string> arguments,
              RunContext context, Notes& notes) {
  context.machine = compilation.passes.machine;
  if (compilation.isAssembly()) return runAssembly(compilation, engine, arguments, context);
  const std::vector<Word> words = checkRunnable(compilation, arguments, notes);
  if (engine == Engine::Interpreter) return ir::interpret(*compilation.program(), words, context);
  RunResult result = compilation.target == TargetName::Textbook
                         ? sim::runTextbook(compilation.assembly, words, context)
                         : sim::runRiscv(compilation.assembly, arguments, context);
  if (compilation.program()->convention != ir::Convention::C) result.exitStatus.reset();
  return result;
}

}  // namespace spillway::pipeline
