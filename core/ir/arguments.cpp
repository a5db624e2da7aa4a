// Bril's arguments go by position, and textbook code's by name.
#include "core/ir/arguments.h"

#include <fmt/ranges.h>

#include <unordered_map>
#include <unordered_set>

#include "core/base/text.h"
#include "core/ir/values.h"

namespace spillway::ir {
namespace {

constexpr std::string_view kNoMain = "the program has no function main, so it cannot be run";

std::string expectationFor(Type type, WordSize size) {
  switch (type) {
    case Type::Int: return fmt::format("a decimal integer of at most {} bits", size.bits);
    case Type::Bool: return "true or false";
    case Type::Char: return "one character";
    case Type::Float: return "a number";
    default: return "a pointer, which cannot be given as an argument";
  }
}

Word parseArgument(std::string_view text, const Variable& parameter, WordSize size) {
  const std::optional<Word> word = parseValue(text, parameter.type);
  if (word && (parameter.type != Type::Int || size.fits(*word))) return *word;
  throw UsageError(fmt::format("the argument '{}' does not suit {}, which is {}", text,
                               parameter.name, expectationFor(parameter.type, size)));
}

std::vector<Word> bindByPosition(const Function& main, std::span<const std::string> arguments) {
  if (arguments.size() != main.parameters.size()) {
    std::vector<std::string> signature;
    for (const VarId var : main.parameters) {
      const Variable& parameter = main.variables[var];
      signature.push_back(fmt::format("{}: {}", parameter.name, nameOf(parameter.type)));
    }
    throw UsageError(fmt::format("main({}) takes {}, but was given {}", fmt::join(signature, ", "),
                                 counted(std::ssize(signature), "argument"), arguments.size()));
  }
  std::vector<Word> words;
  words.reserve(arguments.size());
  for (std::size_t i = 0; i < arguments.size(); ++i)
    words.push_back(parseArgument(arguments[i], main.variables[main.parameters[i]], main.word));
  return words;
}

std::string describeInputs(const Function& main) {
  if (main.parameters.empty()) return "the code has no inputs";
  std::string text = "the inputs are:";
  for (const VarId var : main.parameters) text += " " + main.variables[var].name;
  return text;
}

std::vector<Word> bindByName(const Function& main, std::span<const std::string> arguments,
                             Notes& notes) {
  std::unordered_map<std::string_view, VarId> inputs;
  for (const VarId var : main.parameters) inputs[main.variables[var].name] = var;

  IdVector<VarId, std::optional<Word>> given(main.variables.size());
  for (const std::string_view argument : arguments) {
    const std::size_t equals = argument.find('=');
    if (equals == std::string_view::npos)
      throw UsageError(fmt::format("the argument '{}' must have the form name=value; {}", argument,
                                   describeInputs(main)));
    const std::string_view name = argument.substr(0, equals);
    const auto input = inputs.find(name);
    if (input == inputs.end())
      throw UsageError(fmt::format("'{}' is not an input; {}", name, describeInputs(main)));
    const VarId var = input->second;
    if (given[var]) throw UsageError(fmt::format("the input {} is given twice", name));
    given[var] = parseArgument(argument.substr(equals + 1), main.variables[var], main.word);
  }

  std::vector<Word> words;
  for (const VarId var : main.parameters) {
    const Variable& input = main.variables[var];
    words.push_back(given[var].value_or(input.initial.value_or(0)));
    if (!given[var])
      notes.push_back({input.span, fmt::format("the input {} was not given, so it is {}",
                                               input.name, words.back())});
  }
  return words;
}

}  // namespace

std::vector<Import> importsOf(const Program& program) {
  // Textbook code is only called `main` for convenience: it defines nothing that it could call.
  std::unordered_set<std::string_view> defined;
  if (program.convention != Convention::Textbook)
    for (const Function& function : program.functions) defined.insert(function.name);

  std::vector<Import> imports;
  for (const Function& function : program.functions)
    for (const Block& block : function.blocks)
      for (const Instruction& instruction : block.code)
        if (!instruction.callee.empty() && !defined.contains(instruction.callee))
          imports.push_back({instruction.callee, instruction.span});
  for (const Global& global : program.globals)
    if (global.importedAt)
      imports.push_back({global.externalName(), *global.importedAt, !global.function.empty()});
  return imports;
}

std::optional<Diagnostic> whyNotRunnable(const Program& program,
                                         bool (*isProvided)(const Import&)) {
  if (!program.find("main")) return Diagnostic{.message = std::string(kNoMain)};
  for (const Import& import : importsOf(program))
    if (isProvided == nullptr || !isProvided(import))
      return Diagnostic{
          import.span,
          fmt::format("the {} {} is not defined, so this code can be allocated but not run",
                      import.isFunction ? "function" : "variable", import.name)};
  return std::nullopt;
}

std::vector<Word> bindArguments(const Program& program, std::span<const std::string> arguments,
                                Notes& notes) {
  const Function* main = program.find("main");
  if (!main) throw UsageError(std::string(kNoMain));
  if (program.convention == Convention::C) return {};  // It reads them for itself.
  return program.convention == Convention::Textbook ? bindByName(*main, arguments, notes)
                                                    : bindByPosition(*main, arguments);
}

}  // namespace spillway::ir
