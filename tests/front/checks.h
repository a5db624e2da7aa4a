// Text in, text out: what the tests of the readers compare.
#pragma once

#include <fmt/format.h>

#include <QString>
#include <string>
#include <vector>

#include "core/ir/arguments.h"
#include "core/ir/interpreter.h"
#include "core/ir/verifier.h"

namespace spillway::test {

inline QString qt(const std::string& text) { return QString::fromStdString(text); }

/// "line:column+length message".
inline std::string placed(const Diagnostic& diagnostic) {
  const SourceSpan& span = diagnostic.span;
  return fmt::format("{}:{}+{} {}", span.line, span.column, span.length, diagnostic.message);
}

template <class Action>
QString errorOf(Action action) {
  try {
    action();
  } catch (const InputError& error) {
    return qt(placed(error.diagnostic()));
  } catch (const UsageError& error) {
    return error.what();
  }
  return "no error";
}

/// What the program prints and reports, and then its fault if it has one.
inline QString outcomeOf(const ir::Program& program,
                         const std::vector<std::string>& arguments = {}) {
  for (const ir::Function& function : program.functions) ir::verify(function);
  std::string text;
  const auto append = [&](std::string_view piece) { text += piece; };
  Notes notes;
  const RunResult result = ir::interpret(program, ir::bindArguments(program, arguments, notes),
                                         {.output = append, .report = append});
  return qt(result.fault ? text + "fault " + placed(*result.fault) : text);
}

inline std::string repeated(std::string_view piece, int count) {
  std::string text;
  for (int i = 0; i < count; ++i) text += piece;
  return text;
}

}  // namespace spillway::test
