// Picks the parts of the run-time library that a program needs.
#include "core/target/common/runtime.h"

#include <fmt/format.h>

#include "core/base/lines.h"

namespace spillway::target::runtime {
namespace {

struct Fault {
  std::string_view symbol;
  std::string_view cause;
};

constexpr auto kFaults = std::to_array<Fault>({
    {kDivisionByZero, "division by zero"},
    {kOverflow, "integer overflow"},
    {kBadCharacter, "the number is not a Unicode character"},
    {kEmptyAllocation, "the number of cells to allocate is not positive"},
    {kOutOfMemory, "out of memory"},
    {kBadAddress, "the address is outside memory"},
    {kNoResult, "the function ended without returning a value"},
});

/// The text from where the word first is. `find` would stop at every letter that starts it.
std::string_view from(std::string_view word, std::string_view text) {
  const std::boyer_moore_horspool_searcher searcher(word.begin(), word.end());
  return {std::search(text.begin(), text.end(), searcher), text.end()};
}

}  // namespace

bool isFault(std::string_view symbol) {
  return std::ranges::count(kFaults, symbol, &Fault::symbol) > 0;
}

std::string_view causeOf(std::string_view fault) {
  return std::ranges::find(kFaults, fault, &Fault::symbol)->cause;
}

std::string_view printerOf(ir::Type type) {
  switch (type) {
    case ir::Type::Bool: return "spillway.print_bool";
    case ir::Type::Char: return "spillway.print_char";
    case ir::Type::Float: return "spillway.print_float";
    default: return "spillway.print_int";
  }
}

std::string_view parserOf(ir::Type type) {
  switch (type) {
    case ir::Type::Bool: return "spillway.parse_bool";
    case ir::Type::Char: return "spillway.parse_char";
    case ir::Type::Float: return "spillway.parse_float";
    case ir::Type::Pointer: return "spillway.bad_argument";
    default: return "spillway.parse_int";
  }
}

std::string routinesFor(std::string_view code, const Library& library) {
  // The code may be megabytes long, so it is searched once for what most symbols begin with.
  constexpr std::string_view kPrefix = "spillway.";
  std::string mentions;
  for (std::string_view rest = from(kPrefix, code); !rest.empty(); rest = from(kPrefix, rest))
    mentions.append(takeLine(rest)) += '\n';

  std::string text;
  const auto isNamed = [&](std::string_view symbol) {
    return !from(symbol, symbol.starts_with(kPrefix) ? mentions : code).empty() ||
           text.find(symbol) != std::string::npos;
  };
  for (const auto& [symbol, cause] : kFaults)
    if (isNamed(symbol)) text += fmt::format(fmt::runtime(library.fault), symbol, cause);
  const std::size_t start = text.size();
  std::vector<bool> isTaken(library.routines.size());
  for (std::size_t known = std::string::npos; std::exchange(known, text.size()) != text.size();)
    for (std::size_t i = 0; i < isTaken.size(); ++i)
      if (!isTaken[i] && isNamed(library.routines[i].symbol)) {
        isTaken[i] = true;
        text += library.routines[i].text;
      }
  text.resize(start);  // They go in the library's own order, which has its data last.
  for (std::size_t i = 0; i < isTaken.size(); ++i)
    if (isTaken[i]) text += library.routines[i].text;
  return text;
}

}  // namespace spillway::target::runtime
