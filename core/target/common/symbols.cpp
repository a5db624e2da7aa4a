// Escapes names so that the assembler reads each as one symbol.
#include "core/target/common/symbols.h"

#include <fmt/ranges.h>

#include <set>

#include "core/ir/arguments.h"

namespace spillway::target {
namespace {

constexpr std::string_view kAlias = ".alias";
constexpr std::string_view kOwn = ".own";

/// The run-time library relies on the C library's, so a program's own of these names stays apart.
bool isReserved(std::string_view name) {
  constexpr auto kReserved =
      std::to_array<std::string_view>({"malloc", "calloc", "realloc", "free", "printf", "fprintf",
                                       "fflush", "stderr", "exit", "_start"});
  return std::ranges::count(kReserved, name) > 0 || name.starts_with("spillway.");
}

bool isPlain(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
         c == '.';
}

std::string escaped(std::string_view name) {
  std::string text;
  for (const char c : name)
    text += isPlain(c) ? std::string(1, c) : fmt::format("${:02x}", static_cast<unsigned char>(c));
  return text;
}

}  // namespace

std::string Symbols::defined(std::string_view prefix, std::string_view name) const {
  if (!arePlain) return std::string(prefix) + escaped(name);
  return isReserved(name) ? escaped(name).append(kOwn) : external(name);
}

std::string Symbols::external(std::string_view name) const {
  const std::string symbol = escaped(name);
  return isAmbiguous != nullptr && isAmbiguous(symbol) ? fmt::format("_{}{}", symbol, kAlias)
                                                       : symbol;
}

std::string Symbols::of(const ir::Global& global) const {
  if (global.importedAt) return external(global.externalName());
  return global.function.empty() ? data(global.name) : function(global.function);
}

std::string Symbols::of(const ir::Instruction& address) const {
  const std::string& name = address.args[0].symbol;
  if (address.op == ir::Op::ExternalAddress) return external(name);
  return address.op == ir::Op::FunctionAddress ? function(name) : data(name);
}

std::string Symbols::exported(const std::string& symbol) {
  if (symbol.ends_with(kOwn))
    return "# This is not global, since it must not take the place of the C library's.\n";
  return symbol.ends_with(kAlias) ? "" : fmt::format("    .globl {}\n", symbol);
}

std::string Symbols::aliasesIn(const ir::Program& program) const {
  std::set<std::string> lines;
  const auto offer = [&](const std::string& symbol, std::string_view name) {
    if (symbol.ends_with(kAlias))
      lines.insert(fmt::format("    .globl {0}\n    .set {0}, {1}\n", name, symbol));
  };
  for (const ir::Function& each : program.functions)
    if (!each.isLocal) offer(function(each.name), each.name);
  for (const ir::Global& global : program.globals)
    if (global.exportedAt) offer(data(global.name), global.name);
  for (const ir::Import& import : ir::importsOf(program))
    if (const std::string symbol = external(import.name); symbol.ends_with(kAlias))
      lines.insert(fmt::format("    .set {}, ({})\n", symbol, escaped(import.name)));
  return fmt::to_string(fmt::join(lines, ""));
}

std::string labelSymbol(int function, std::string_view label) {
  return fmt::format(".L{}.{}", function, escaped(label));
}

}  // namespace spillway::target
