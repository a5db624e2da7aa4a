#include "core/pipeline/pipeline.h"

#include <fmt/ranges.h>

#include "core/ir/narrow.h"
#include "core/pipeline/passes.h"
#include "core/target/textbook/textbook.h"

namespace spillway::pipeline {
namespace {

void requireFunction(const Input& input, const std::string& wanted) {
  std::vector<std::string> names;
  if (const auto* program = std::get_if<ir::Program>(&input))
    for (const ir::Function& function : program->functions) {
      if (!function.isLibrary) names.push_back(function.name);
    }
  else if (const auto* graphs = std::get_if<Graphs>(&input))
    for (const front::GraphFile& graph : *graphs) names.push_back(graph.name);
  else
    for (const machine::Function& function : std::get<AssemblyFile>(input)->functions)
      names.push_back(function.name);
  if (!wanted.empty() && std::ranges::count(names, wanted) == 0)
    throw UsageError(
        fmt::format("there is no function {}; the file has {}", wanted, fmt::join(names, ", ")));
}

void noteRegistersOutsideK(Compilation& compilation) {
  const ir::Program* program = compilation.program();
  if (program == nullptr || compilation.target != TargetName::Textbook) return;
  const std::vector<std::string>& declared = program->machine.registers;
  if (declared.empty() || std::ssize(declared) <= compilation.units[0].k) return;
  compilation.notes.push_back(
      {{},
       fmt::format("the file names {} but K is {}: the others are never given to a variable",
                   counted(std::ssize(declared), "register"), compilation.units[0].k)});
}

/// A K that nobody declared must not stop code that the usual K would serve. Returns that K.
std::optional<int> withdrawInferredK(Input& input) {
  auto* program = std::get_if<ir::Program>(&input);
  if (program == nullptr || !std::exchange(program->machine.kIsInferred, false) ||
      program->machine.k >= target::kTextbookRegisters)
    return std::nullopt;
  return std::exchange(program->machine.k, std::nullopt);
}

}  // namespace

TargetName targetFor(const Input& input, const Options& options) {
  if (const auto* file = std::get_if<AssemblyFile>(&input)) {
    const TargetName own = (*file)->platform.bits == 32 ? TargetName::Rv32 : TargetName::Rv64;
    if (options.target.value_or(own) != own)
      throw UsageError("the targets of RISC-V assembly are rv32 and rv64");
    return own;
  }
  const auto* program = std::get_if<ir::Program>(&input);
  if (program == nullptr && options.target.value_or(TargetName::Textbook) != TargetName::Textbook)
    throw UsageError("a bare graph has no code, so its only target is textbook");
  const bool isTextbook = program == nullptr || program->convention == ir::Convention::Textbook;
  return options.target.value_or(isTextbook ? TargetName::Textbook : TargetName::Rv64);
}

Compilation compile(Input input, const Options& options, DecisionLog* log) {
  if (options.k && (*options.k < 1 || *options.k > limits::kRegisters))
    throw UsageError(fmt::format("K must be from 1 to {}", limits::kRegisters));
  requireFunction(input, options.function);
  Compilation result{.target = targetFor(input, options)};
  result.input = std::move(input);
  result.options = options;
  result.options.stop = {};
  result.options.onPass = nullptr;
  result.passes = passesFor(result.target, result.isAssembly(), options);
  Notes onLiterals;
  if (auto* program = std::get_if<ir::Program>(&result.input);
      program != nullptr && result.target != TargetName::Textbook)  // Which has any word.
    ir::fitToWord(*program, {infoOf(result.target).wordBits}, onLiterals);
  if (result.passes.allocation.allocator == regalloc::Settings::Allocator::Optimal &&
      Script(options.choices, Script::Timing::AsSoonAsLegal).steersAllocator())
    throw UsageError("the optimal allocator has no free choice to override");

  std::optional<std::string> complaint;
  for (const auto timing :
       {Script::Timing::InPlaceOfTheAllocators, Script::Timing::AsSoonAsLegal}) {
    if (log != nullptr) *log = {log->function};
    Script script(options.choices, timing, log);
    result.units.clear();
    result.notes = onLiterals;
    try {
      runPasses(result, options, options.choices.empty() && log == nullptr ? nullptr : &script);
    } catch (const InputError& error) {
      const std::optional<int> k = options.k ? std::nullopt : withdrawInferredK(result.input);
      if (!k) throw;
      Compilation again = compile(std::move(result.input), options, log);
      again.notes.push_back(
          {error.diagnostic().span,
           fmt::format("K = {} is too small for this, so the default K is {} after all", *k,
                       target::kTextbookRegisters)});
      return again;
    }
    complaint = script.complaint();
    if (!complaint) break;
  }
  if (complaint) throw InputError({}, *complaint);
  noteRegistersOutsideK(result);
  return result;
}

}  // namespace spillway::pipeline
