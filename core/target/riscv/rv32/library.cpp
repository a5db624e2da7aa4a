// Links the library. Its C is compiled like any program's, and then renamed so that nothing in it
// can clash with the program: `user.put` becomes `spillway.put`.
#include "core/target/riscv/rv32/library.h"

#include <fmt/ranges.h>

#include <boost/algorithm/string/replace.hpp>
#include <deque>
#include <mutex>
#include <set>

#include "core/base/limits.h"
#include "core/base/lines.h"
#include "core/base/pattern.h"
#include "core/ir/arguments.h"
#include "core/libc/libc.h"
#include "core/target/common/data.h"
#include "core/target/common/symbols.h"
#include "core/target/riscv/parts.h"
#include "core/target/riscv/rv32/rars.h"
#include "core/target/riscv/rv32/sources.h"

namespace spillway::target::riscv {
namespace {

using runtime::Routine;

/// Linux, RARS and Ripes give these calls the same numbers.
constexpr auto kSystem = std::to_array<Routine>({
    {"spillway.sys_read", R"(
# Reads at most a2 bytes from the stream a0 to a1.
spillway.sys_read:
    li a7, 63
    ecall
    ret
)"},

    {"spillway.sys_write", R"(
# Writes a2 bytes from a1 to the stream a0.
spillway.sys_write:
    li a7, 64
    ecall
    ret
)"},
    {"spillway.sys_exit", R"(
# Ends the run with the status a0.
spillway.sys_exit:
    li a7, 93
    ecall
)"},
});

constexpr auto kOnlyLinux = std::to_array<Routine>({
    {"spillway.sys_brk", R"(
# Moves the end of the heap to a0 if it can, and gives where the end is.
spillway.sys_brk:
    li a7, 214
    ecall
    ret
)"},
    {"spillway.sys_ioctl", R"(
# Makes the request a1 of the stream a0, with room for the answer at a2.
spillway.sys_ioctl:
    li a7, 29
    ecall
    ret
)"},
    {"spillway.memory", R"(
# The textbook's memory: 2^25 words, from M[-2^20] upwards.
    .pushsection .bss
    .balign 8
spillway.memory: .zero 0x8000000
    .popsection
)"},
});

constexpr auto kOnlyRars = std::to_array<Routine>({
    {"spillway.print_int", R"(
# Prints the integer a0.
spillway.print_int:
    li a7, 1
    ecall
    ret
)"},
    {"spillway.print_bool", R"(
# Prints the truth value a0.
spillway.print_bool:
    mv t0, a0
    lla a0, spillway.true
    bnez t0, .Lchosen
    lla a0, spillway.false
.Lchosen:
    li a7, 4
    ecall
    ret
    .pushsection .rodata
spillway.true: .string "true"
spillway.false: .string "false"
    .popsection
)"},
    {"spillway.print_space", R"(
spillway.print_space:
    li a0, 32
    li a7, 11
    ecall
    ret
)"},
    {"spillway.print_newline", R"(
spillway.print_newline:
    li a0, 10
    li a7, 11
    ecall
    ret
)"},
});

/// Code that Spillway prints calls these by their plain names, even if its source does not.
constexpr auto kAlwaysPlain = std::to_array<std::string_view>({"free", "exit", "printf"});

/// The C has only stand-ins for these, which the start-up defines.
const std::set<std::string> kDefinedElsewhere = {"arguments",   "given",        "results",
                                                 "input_names", "output_names", "memory"};

std::string renamed(std::string text) {
  boost::replace_all(text, Symbols().function(""), "spillway.");
  boost::replace_all(text, Symbols().data(""), "spillway.");
  boost::replace_all(text, "call sys_", "call spillway.sys_");
  boost::replace_all(text, ".L", ".Lrt");
  return text;
}

/// One build of the library.
class Linked {
 public:
  Linked(const CompiledLibrary& compiled, const Variant& variant) {
    for (const std::vector<std::string>& lines : compiled.listings) {
      std::string symbol = renamed(lines.front());
      symbol.pop_back();
      add(symbol, fmt::format("\n{}\n", fmt::join(lines, "\n")));
    }
    std::ranges::reverse(routines_);
    routines_.insert(routines_.end(), kSystem.begin(), kSystem.end());
    if (variant.forRars)
      routines_.insert(routines_.end(), kOnlyRars.begin(), kOnlyRars.end());
    else
      routines_.insert(routines_.end(), kOnlyLinux.begin(), kOnlyLinux.end());
    for (const ir::Global& global : compiled.globals)
      if (!kDefinedElsewhere.contains(global.name))
        add(renamed(Symbols().data(global.name)), printGlobals({global}, dataWordOf(variant), {}));
  }

  std::span<const Routine> routines() const { return routines_; }

 private:
  void add(std::string symbol, std::string text) {
    const std::string& kept = strings_.emplace_back(std::move(symbol));
    routines_.push_back({kept, strings_.emplace_back(renamed(std::move(text)))});
  }

  std::deque<std::string> strings_;
  std::vector<Routine> routines_;
};

/// Whether a part of the C has a function or a variable of this name, at the start of a line.
bool defines(std::string_view part, std::string_view name) {
  static const Pattern definition(R"((?m)^\w[\w ]*[ *](\w+)(?:\(| =))", Pattern::Of::Bytes);
  static std::mutex mutex;
  static std::map<const char*, std::set<std::string, std::less<>>> names;
  const std::scoped_lock lock(mutex);
  const auto [entry, isNew] = names.try_emplace(part.data());
  for (std::string_view rest = isNew ? part : ""; !rest.empty();)
    if (const Pattern::Match match = definition.match(takeLine(rest)))
      entry->second.insert(match[1]);
  return entry->second.contains(name);
}

/// Only the parts that this kind of program can need.
std::string sourceFor(const ir::Program& program, const Variant& variant) {
  const std::vector<ir::Import> imports = ir::importsOf(program);
  const auto isImported = [&](std::string_view part) {
    return std::ranges::any_of(
        imports, [&](const ir::Import& import) { return defines(part, import.name); });
  };
  const bool hasDoubles =
      std::ranges::any_of(program.functions,
                          [](const ir::Function& one) {
                            return firstIn(one, {ir::Type::Float, ir::Type::Single}).has_value();
                          }) ||
      (!variant.forRars && (isImported(sources::kInput) || isImported(sources::kMath) ||
                            isImported(sources::kReadDouble)));
  std::string source = fmt::format(
      "#define RARS {:d}\n#define DOUBLES {:d}\n#define SPARE_BYTES {}\n#define WIDEST {}\n",
      variant.forRars, hasDoubles, kRarsSpareBytes, limits::kPrintfWidth);
  const auto include = [&](std::string_view part, bool needed) { source += needed ? part : ""; };
  const bool isBril = program.convention == ir::Convention::Bril;
  const bool isTextbook = program.convention == ir::Convention::Textbook;
  const bool isC = program.convention == ir::Convention::C;
  include(sources::kOutput, true);
  include(sources::kHeap, !isTextbook);
  include(sources::kDecimals, hasDoubles);
  include(sources::kPrint, !isC);
  include(sources::kPrintf, isC);
  include(sources::kStrings, isImported(sources::kStrings));
  include(sources::kStreams, isImported(sources::kStreams) || isImported(sources::kInput));
  include(sources::kReadDouble, hasDoubles && (isBril || isImported(sources::kInput) ||
                                               isImported(sources::kReadDouble)));
  include(sources::kInput, isImported(sources::kInput));
  include(sources::kMath, hasDoubles && isImported(sources::kMath));
  include(sources::kArguments, !variant.forRars);
  include(sources::kBrilArguments, isBril && !variant.forRars);
  include(sources::kTextbook, isTextbook);
  return source;
}

}  // namespace

std::string rv32Routines(std::string_view code, const ir::Program& program, const Variant& variant,
                         CompileLibrary compile) {
  static std::mutex mutex;
  static std::map<std::string, Linked> builds;
  const std::string source = sourceFor(program, variant);
  const std::scoped_lock lock(mutex);
  if (!builds.contains(source)) builds.try_emplace(source, compile(source), variant);
  // A routine that the program names has that name, and any other has the prefix.
  std::set<std::string_view> plain;
  for (const std::string_view name : kAlwaysPlain)
    if (code.find(fmt::format("call {}", name)) != std::string_view::npos) plain.insert(name);
  for (const ir::Import& import : ir::importsOf(program))
    if (program.convention == ir::Convention::C && rv32Has(import.name, variant))
      plain.insert(import.name);
  const std::string wanted =
      fmt::format("{}\nspillway.{}\n", code, fmt::join(plain, "\nspillway."));
  std::string text = runtime::routinesFor(wanted, {library().fault, builds.at(source).routines()});
  if (plain.empty()) return text;
  return Pattern(fmt::format(R"(spillway\.({})(?![\w.]))", fmt::join(plain, "|")),
                 Pattern::Of::Bytes)
      .replace(text, "$1");
}

bool rv32Has(std::string_view name, const Variant& variant) {
  const auto has = [&](std::string_view part) { return defines(part, name); };
  const bool hasName = has(sources::kOutput) || has(sources::kHeap) || has(sources::kPrintf) ||
                       has(sources::kStrings) || has(sources::kStreams) || has(sources::kInput) ||
                       (!variant.forRars && (has(sources::kReadDouble) || has(sources::kMath)));
  return hasName && (sim::Libc::functionNamed(name) || sim::Libc::variableNamed(name));
}

}  // namespace spillway::target::riscv
