#include "core/pipeline/run.h"

#include "core/ir/arguments.h"
#include "core/ir/interpreter.h"
#include "core/sim/riscv/simulator.h"
#include "core/sim/textbook/simulator.h"

namespace spillway::pipeline {

std::vector<Word> checkRunnable(const Compilation& compilation,
                                std::span<const std::string> arguments, Notes& notes) {
  const ir::Program* program = compilation.program();
  if (program == nullptr) throw InputError({}, "a bare graph has no code to run");
  if (const auto reason = ir::whyNotRunnable(*program))
    throw InputError(reason->span, reason->message);
  return ir::bindArguments(*program, arguments, notes);
}

RunResult run(const Compilation& compilation, Engine engine, std::span<const std::string> arguments,
              const RunContext& context, Notes& notes) {
  const std::vector<Word> words = checkRunnable(compilation, arguments, notes);
  if (engine == Engine::Interpreter) return ir::interpret(*compilation.program(), words, context);
  RunResult result = compilation.target == TargetName::Textbook
                         ? sim::runTextbook(compilation.assembly, words, context)
                         : sim::runRiscv(compilation.assembly, arguments, context);
  if (compilation.program()->convention != ir::Convention::C) result.exitStatus.reset();
  return result;
}

}  // namespace spillway::pipeline
