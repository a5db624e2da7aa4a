// What must be settled before a program runs, whichever engine runs it.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/ir/ir.h"

namespace spillway::ir {

/// A function or a variable that the program uses, and leaves to the linker.
struct Import {
  std::string_view name;
  SourceSpan span;
  bool isFunction = true;
};

/// One for each call, and then one for each address.
std::vector<Import> importsOf(const Program& program);

/// Why a program that can be allocated cannot be run: it has no `main`, or it imports what is not
/// provided.
std::optional<Diagnostic> whyNotRunnable(const Program& program,
                                         bool (*isProvided)(const Import&) = nullptr);

/// One word for each parameter of `main`, by the program's convention. Throws UsageError.
std::vector<Word> bindArguments(const Program& program, std::span<const std::string> arguments,
                                Notes& notes);

}  // namespace spillway::ir
