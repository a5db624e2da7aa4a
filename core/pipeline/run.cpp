#include "core/pipeline/run.h"

#include <fmt/format.h>

#include "core/ir/arguments.h"
#include "core/ir/interpreter.h"
#include "core/libc/libc.h"
#include "core/pipeline/overlap.h"
#include "core/sim/textbook/simulator.h"
#include "core/target/common/runtime.h"
#include "core/target/riscv/rv32/library.h"

namespace spillway::pipeline {
namespace {

bool isInLibc(const ir::Import& import) {
  return import.isFunction ? sim::Libc::functionNamed(import.name).has_value()
                           : sim::Libc::variableNamed(import.name).has_value();
}

/// Of the instruction at this line of the assembly.
int fileAt(const Compilation& compilation, int line) {
  for (const Unit& unit : compilation.units) {
    const int index = line - unit.layout.firstLine;
    if (index < 0 || index >= std::ssize(unit.layout.origins)) continue;
    const machine::Position at = unit.layout.origins[index];
    return (at.valid() ? unit.allocated.blocks[at.block].code[at.index].span : unit.allocated.span)
        .file;
  }
  return 0;
}

}  // namespace

std::optional<Diagnostic> whyNotRunnable(const Compilation& compilation, Engine engine) {
  const ir::Program& program = *compilation.program();
  const bool isC = program.convention == ir::Convention::C;
  if (auto reason = ir::whyNotRunnable(program, isC ? isInLibc : nullptr)) return reason;

  const bool forRars = compilation.passes.dialect.environment == Dialect::Environment::Rars;
  if (compilation.target != TargetName::Rv32 || engine == Engine::Interpreter ||
      (engine == Engine::Simulator && !forRars))
    return std::nullopt;
  for (const ir::Import& import : ir::importsOf(program))
    if (!target::riscv::rv32Has(import.name,
                                forRars ? target::riscv::kRv32ForRars : target::riscv::kRv32))
      return Diagnostic{import.span,
                        fmt::format("rv32's own library has no {}; {}", import.name,
                                    forRars ? "the environment linux has it, on the simulator"
                                            : "run it on the simulator")};
  return std::nullopt;
}

void placeFault(const Compilation& compilation, RunResult& result) {
  if (!result.fault || compilation.program() == nullptr) return;
  for (const ir::SourceFile& file : compilation.program()->files) {
    const SourceSpan span{.line = result.fault->span.line, .file = fileNamed(file.name)};
    const std::string where = target::runtime::whereIn(span);
    if (std::string& message = result.fault->message; message.ends_with(where))
      result.fault = {span, message.substr(0, message.size() - where.size())};
  }
}

bool readsInput(const Compilation& compilation) {
  const auto reads = [](const ir::Import& import) {
    return import.name == "scanf" || import.name == "getchar" || import.name == "stdin" ||
           import.name == "read";
  };
  const ir::Program* program = compilation.program();
  return program != nullptr && program->convention == ir::Convention::C &&
         std::ranges::any_of(ir::importsOf(*program), reads);
}

std::string runnableAssembly(const Compilation& compilation,
                             std::span<const std::string> arguments) {
  if (compilation.entry.empty()) return compilation.assembly;
  return compilation.assembly +
         assembly::callerOf(compilation.entry, arguments, infoOf(compilation.target).wordBits);
}

std::vector<Word> checkRunnable(const Compilation& compilation,
                                std::span<const std::string> arguments, Notes& notes,
                                Engine engine) {
  const ir::Program* program = compilation.program();
  if (compilation.isAssembly()) return {};
  if (program == nullptr) throw InputError({}, "a bare graph has no code to run");
  if (const auto reason = whyNotRunnable(compilation, engine))
    throw InputError(reason->span, reason->message);
  if (program->convention == ir::Convention::C && !arguments.empty() &&
      compilation.passes.dialect.environment == Dialect::Environment::Rars &&
      engine != Engine::Interpreter)
    throw UsageError("C for RARS and Ripes takes no arguments; the environment linux has them");
  return ir::bindArguments(*program, arguments, notes);
}

std::unique_ptr<sim::Machine> startSimulator(const Compilation& compilation,
                                             std::span<const std::string> arguments,
                                             RunContext context, Notes& notes) {
  context.machine = compilation.passes.machine;
  context.commandLine.assign(arguments.begin(), arguments.end());
  const std::vector<Word> words = checkRunnable(compilation, arguments, notes);
  if (const std::optional<std::string> objects = overlappingObjects(compilation, words))
    throw UsageError(
        fmt::format("with these inputs {} overlap, but this code was scheduled for "
                    "arrays that do not; change them, or schedule after allocation",
                    *objects));
  return infoOf(compilation.target).simulate({compilation, arguments, words, context});
}

RunResult run(const Compilation& compilation, Engine engine, std::span<const std::string> arguments,
              RunContext context, Notes& notes) {
  if (engine == Engine::Interpreter) {
    if (compilation.isAssembly()) throw UsageError("assembly runs on the simulator or the machine");
    const std::vector<Word> words = checkRunnable(compilation, arguments, notes, engine);
    context.commandLine.assign(arguments.begin(), arguments.end());
    return ir::interpret(*compilation.program(), words, context);
  }
  Notes onInputs;
  const std::vector<Word> inputs = checkRunnable(compilation, arguments, onInputs);
  if (const std::optional<std::string> objects = overlappingObjects(compilation, inputs)) {
    notes.insert(notes.end(), onInputs.begin(), onInputs.end());
    notes.push_back({{},
                     fmt::format("with these inputs {} overlap, so the code was scheduled again "
                                 "to allow for that",
                                 *objects)});
    const Compilation safe = compileForOverlap(compilation, context.stop);
    context.machine = safe.passes.machine;
    RunResult result = sim::runTextbook(safe.assembly, inputs, context);
    result.exitStatus.reset();
    return result;
  }
  const auto machine = startSimulator(compilation, arguments, std::move(context), notes);
  RunResult result = machine->runToEnd();
  if (result.fault) result.fault->span.file = fileAt(compilation, machine->line());
  placeFault(compilation, result);
  if (!compilation.isAssembly() && compilation.program()->convention != ir::Convention::C)
    result.exitStatus.reset();
  return result;
}

}  // namespace spillway::pipeline
