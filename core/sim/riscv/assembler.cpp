// A two-pass assembler. The first pass expands pseudo-instructions and learns where each label is
// in its section. Once the sections have addresses, the second decodes instructions and data.
#include "core/sim/riscv/assembler.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <map>

#include "core/base/diagnostic.h"
#include "core/base/limits.h"
#include "core/base/lines.h"
#include "core/base/text.h"
#include "core/sim/numbers.h"
#include "core/sim/riscv/decoder.h"
#include "core/sim/riscv/libc.h"
#include "core/sim/riscv/syntax.h"

namespace spillway::sim::riscv {
namespace {

constexpr Address kDataBase = 0x1000'0000;
constexpr std::uint64_t kPageBytes = 4096;
constexpr std::string_view kLibrarySection = ".text.runtime";

const std::map<std::string_view, int> kIntegerWidths = {
    {".byte", 1}, {".half", 2},  {".short", 2}, {".2byte", 2}, {".word", 4},
    {".long", 4}, {".4byte", 4}, {".dword", 8}, {".quad", 8},  {".8byte", 8}};

/// Directives that matter to a linker or a debugger, but not to a run.
bool isIgnored(std::string_view directive) {
  constexpr auto kIgnored =
      std::to_array<std::string_view>({".globl", ".global", ".local", ".weak", ".hidden", ".type",
                                       ".size", ".file", ".ident", ".option", ".attribute"});
  return directive.starts_with(".cfi_") || std::ranges::count(kIgnored, directive) > 0;
}

std::uint64_t roundUp(std::uint64_t size, std::uint64_t unit) {
  return (size + unit - 1) / unit * unit;
}

RegisterSet registersIn(const std::vector<std::string_view>& words) {
  RegisterSet set = 0;
  for (const std::string_view word : words)
    if (const std::optional<Register> reg = registerNamed(word)) set |= RegisterSet{1} << *reg;
  return set;
}

struct Section {
  bool isCode = false;
  bool isLibrary = false;
  std::uint64_t size = 0;
  Address base = 0;
};

/// A place in a section or, without a section, a plain number.
struct Location {
  const Section* section = nullptr;
  std::uint64_t offset = 0;

  Address address() const { return (section ? section->base : 0) + offset; }
};

struct PendingInstruction {
  Location at;
  Statement statement;
  Remarks remarks;
};

struct PendingData {
  Location at;
  std::string bytes;
  std::string expression;  // If there is one, its value replaces the bytes.
  int line = 0;
};

class Assembler {
 public:
  Image run(std::string_view text, Memory& memory) {
    enterSection(".text");
    for (int line = 1; !text.empty(); ++line) {
      read(parseStatement(takeLine(text), line));
    }
    addLibc();
    placeCode();
    placeData(memory);
    for (const PendingInstruction& pending : instructions_) link(pending);
    for (const PendingData& pending : data_) link(pending, memory);

    const auto main = symbols_.find("main");
    if (main == symbols_.end() || !main->second.section || !main->second.section->isCode)
      throw InputError({}, "there is no function 'main'");
    image_.main = indexOf(main->second);
    return std::move(image_);
  }

 private:
  // The first pass.

  void read(Statement statement) {
    line_ = statement.line;
    for (const std::string& label : statement.labels) define(label, here());
    if (statement.mnemonic.starts_with('.'))
      readDirective(statement.mnemonic, statement.operands);
    else if (!statement.mnemonic.empty())
      readInstruction(std::move(statement));
  }

  void readInstruction(Statement statement) {
    if (!section_->isCode) reject(line_, "an instruction must be in a .text section");
    makeAbsolute(statement);
    const Remarks remarks = remarksOn(statement);
    const std::vector<std::string>& operands = statement.operands;
    const std::string expansion = statement.mnemonic == "li" && operands.size() == 2
                                      ? expandLoadImmediate(operands[0], constant(operands[1]))
                                      : expandPseudo(statement.mnemonic, operands);
    if (expansion.empty())
      instructions_.push_back({reserve(kInstructionBytes), std::move(statement), remarks});
    for (const std::string_view real : splitWords(expansion, "\n"))
      instructions_.push_back({reserve(kInstructionBytes), parseStatement(real, line_), remarks});
  }

  /// Addresses are small here, so `lui` and %lo do what `auipc` and %pcrel_lo do on a real machine.
  void makeAbsolute(Statement& statement) {
    constexpr std::size_t kLength = std::string_view("%pcrel_hi(").size();
    if (statement.operands.empty() || !statement.operands.back().starts_with("%pcrel_")) return;
    std::string& operand = statement.operands.back();
    const std::size_t close = operand.find(')');
    if (close == std::string::npos || close < kLength)
      reject(line_, "expected %pcrel_hi(symbol) or %pcrel_lo(label)");
    const std::string name = operand.substr(kLength, close - kLength);
    if (statement.mnemonic == "auipc") {
      statement.mnemonic = "lui";
      highParts_[{section_, section_->size}] = name;
      operand = "%hi(" + name + ")";
      return;
    }
    const Location label = lookUp(name, here());
    const auto high = highParts_.find({label.section, label.offset});
    if (high == highParts_.end())
      reject(line_, fmt::format("'{}' does not label an earlier auipc", name));
    operand = "%lo(" + high->second + operand.substr(close);
  }

  Remarks remarksOn(const Statement& statement) const {
    Remarks remarks{.line = locatedLine_ > 0 ? locatedLine_ : line_,
                    .isMove = statement.mnemonic == "mv" || statement.mnemonic == "fmv.d"};
    for (const std::string_view remark : splitWords(statement.comment, ",")) {
      const std::vector<std::string_view> words = splitWords(remark);
      if (words.empty()) continue;
      if (words[0] == "line" && words.size() == 2)
        remarks.line = static_cast<int>(parseInteger(words[1]).value_or(remarks.line));
      if (words[0] == "spill") remarks.isSpill = true;
      if (words[0] == "unscrambled") remarks.takes = remarks.gives = ~RegisterSet{0};
      const RegisterSet named = registersIn(words);
      if (named == 0 && words.back() != "nothing") continue;
      if (words[0] == "takes") remarks.takes = named;
      if (words[0] == "gives") remarks.gives = named;
    }
    return remarks;
  }

  void readDirective(const std::string& name, const std::vector<std::string>& operands) {
    const auto operand = [&](std::size_t i) {
      if (i >= operands.size()) reject(line_, fmt::format("{} lacks an operand", name));
      return operands[i];
    };
    if (name == ".text" || name == ".data" || name == ".bss") {
      enterSection(name);
    } else if (name == ".section" || name == ".pushsection") {
      if (name == ".pushsection") outerSections_.push_back(section_);
      enterSection(operand(0));
    } else if (name == ".popsection") {
      if (outerSections_.empty()) reject(line_, ".popsection has no .pushsection");
      section_ = outerSections_.back();
      outerSections_.pop_back();
    } else if (name == ".align" || name == ".p2align") {
      align(std::uint64_t{1} << std::clamp<std::int64_t>(constant(operand(0)), 0, 63));
    } else if (name == ".balign") {
      align(constant(operand(0)));
    } else if (name == ".zero" || name == ".space" || name == ".skip") {
      reserveData(constant(operand(0)));
    } else if (name == ".comm") {
      Section* const outer = section_;
      enterSection(".bss");
      align(operands.size() > 2 ? constant(operand(2)) : 8);
      define(operand(0), reserveData(constant(operand(1))));
      section_ = outer;
    } else if (name == ".set" || name == ".equ") {
      define(operand(0), locationOf(operand(1)));
    } else if (name == ".loc") {
      const std::string fields = operand(0);
      const std::vector<std::string_view> words = splitWords(fields);
      locatedLine_ = words.size() < 2 ? 0 : static_cast<int>(constant(words[1]));
    } else if (!isIgnored(name)) {
      if (operands.empty()) reject(line_, fmt::format("'{}' is unknown or lacks an operand", name));
      for (const std::string& text : operands) readDatum(name, text);
    }
  }

  void readDatum(const std::string& directive, const std::string& text) {
    PendingData datum{.line = line_};
    if (kIntegerWidths.contains(directive)) {
      datum.bytes.resize(kIntegerWidths.at(directive));
      datum.expression = text;
    } else if (directive == ".double") {
      double value = 0;
      const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
      if (error != std::errc() || *end != '\0') reject(line_, "expected a floating-point number");
      datum.bytes.resize(sizeof value);
      datum.expression = std::to_string(bitsOf(value));
    } else if (directive == ".string" || directive == ".asciz" || directive == ".ascii") {
      datum.bytes = parseString(text, line_);
      if (directive != ".ascii") datum.bytes += '\0';
    } else {
      reject(line_, fmt::format("unknown directive '{}'", directive));
    }
    datum.at = reserveData(datum.bytes.size());
    if (!datum.bytes.empty()) data_.push_back(std::move(datum));
  }

  void enterSection(const std::string& name) {
    const Section fresh{.isCode = name.starts_with(".text"), .isLibrary = name == kLibrarySection};
    section_ = &sections_.try_emplace(name, fresh).first->second;
  }

  Location here() const { return {section_, section_->size}; }

  Location reserve(std::uint64_t bytes) {
    const std::uint64_t limit = limits::kRunMemoryBytes;
    if (bytes > limit || totalBytes_ + bytes > limit) reject(line_, "the program is too large");
    const Location start = here();
    section_->size += bytes;
    totalBytes_ += bytes;
    return start;
  }

  Location reserveData(std::uint64_t bytes) {
    if (section_->isCode) reject(line_, "data must be outside the .text sections");
    return reserve(bytes);
  }

  void align(std::uint64_t unit) {
    if (!std::has_single_bit(unit) || unit > kPageBytes) reject(line_, "unsupported alignment");
    if (!section_->isCode) reserve(roundUp(section_->size, unit) - section_->size);
  }

  // Symbols. A label that is a number may be defined many times: `1f` is the next, `1b` the last.

  void define(const std::string& name, Location location) {
    if (parseInteger(name))
      numberedLabels_[name][line_] = location;
    else if (!symbols_.try_emplace(name, location).second)
      reject(line_, fmt::format("'{}' is defined twice", name));
  }

  std::optional<Location> find(std::string_view name) const {
    if (name.ends_with("@plt")) name.remove_suffix(4);
    if (const auto symbol = symbols_.find(name); symbol != symbols_.end()) return symbol->second;
    const auto labels = numberedLabels_.find(name.substr(0, name.size() - 1));
    if (labels == numberedLabels_.end()) return std::nullopt;
    const auto next = labels->second.upper_bound(line_);
    if (name.ends_with('f') && next != labels->second.end()) return next->second;
    if (name.ends_with('b') && next != labels->second.begin()) return std::prev(next)->second;
    return std::nullopt;
  }

  Location lookUp(std::string_view name, Location dot) const {
    const std::optional<Location> location = name == "." ? dot : find(name);
    if (!location) reject(line_, fmt::format("'{}' is not defined", name));
    return *location;
  }

  /// The value of an expression in the first pass, when only offsets are known.
  Location locationOf(std::string_view expression) const {
    const Section* section = nullptr;
    const std::int64_t offset = evaluate(expression, line_, [&](std::string_view name) {
      const Location term = lookUp(name, here());
      // The difference of two places in one section is a plain number.
      if (term.section) section = section == term.section ? nullptr : term.section;
      return term.offset;
    });
    return {section, static_cast<std::uint64_t>(offset)};
  }

  std::int64_t constant(std::string_view expression) const {
    const Location value = locationOf(expression);
    if (value.section) reject(line_, fmt::format("'{}' is not a constant", expression));
    return static_cast<std::int64_t>(value.offset);
  }

  // Between the passes.

  /// Gives each C function a body of two instructions, and each stream a variable.
  void addLibc() {
    enterSection(std::string(kLibrarySection));
    reserve(kInstructionBytes);  // Left as a trap, so that no code falls into what follows.
    for (const std::string_view name : Libc::functionNames()) {
      libcEntries_.push_back(reserve(kInstructionBytes));
      symbols_.try_emplace(std::string(name), libcEntries_.back());
      readInstruction(parseStatement("ret", 0));
    }
    enterSection(".data");
    align(8);
    for (const auto& [name, stream] : {std::pair{"stdout", kStdout}, {"stderr", kStderr}}) {
      symbols_.try_emplace(name, here());
      readDatum(".dword", std::to_string(stream));
    }
  }

  void placeCode() {
    for (auto& [name, section] : sections_) {
      if (!section.isCode) continue;
      section.base = addressOf(std::ssize(image_.code));
      // One more, left as a trap, stops control from running off the end.
      image_.code.resize(image_.code.size() + section.size / kInstructionBytes + 1);
    }
    image_.remarks.resize(image_.code.size());
    for (int i = 0; i < std::ssize(libcEntries_); ++i) {
      image_.code[indexOf(libcEntries_[i])] = {.op = Op::CallLibc, .immediate = i};
      if (Libc::functionNames()[i] == "exit") image_.exit = indexOf(libcEntries_[i]);
    }
  }

  void placeData(Memory& memory) {
    Address end = kDataBase;
    for (auto& [name, section] : sections_) {
      if (section.isCode) continue;
      section.base = roundUp(end, kPageBytes);
      end = section.base + section.size;
    }
    if (end > INT32_MAX) throw InputError({}, "the program is too large");
    memory.mapStatic(kDataBase, end - kDataBase);
  }

  static int indexOf(Location location) {
    return static_cast<int>((location.address() - kCodeBase) / kInstructionBytes);
  }

  // The second pass.

  SymbolValues addressesAt(Location dot) const {
    return [this, dot](std::string_view name) { return lookUp(name, dot).address(); };
  }

  void link(const PendingInstruction& pending) {
    const Statement& statement = pending.statement;
    line_ = statement.line;
    Instruction& instruction = image_.code[indexOf(pending.at)];
    if (statement.mnemonic == "jal.far" && statement.operands.size() == 2 &&
        !find(statement.operands[1])) {
      instruction = {.op = Op::CallUndefined,
                     .immediate = static_cast<int>(image_.undefinedFunctions.size())};
      image_.undefinedFunctions.push_back(statement.operands[1]);
    } else {
      instruction = decode(statement, pending.at.address(), addressesAt(pending.at));
    }
    const bool hasTarget = instruction.op == Op::Jal || isBranch(instruction.op);
    if (hasTarget && instruction.immediate >= std::ssize(image_.code))
      reject(line_, fmt::format("'{}' is not an instruction", statement.operands.back()));
    instruction.counted = !pending.at.section->isLibrary;
    image_.remarks[indexOf(pending.at)] = pending.remarks;
  }

  void link(const PendingData& pending, Memory& memory) {
    line_ = pending.line;
    char* bytes = memory.at(pending.at.address(), pending.bytes.size());
    std::ranges::copy(pending.bytes, bytes);
    if (pending.expression.empty()) return;
    const std::int64_t value = evaluate(pending.expression, line_, addressesAt(pending.at));
    for (std::size_t i = 0; i < pending.bytes.size(); ++i)
      bytes[i] = static_cast<char>(value >> (8 * i));
  }

  std::map<std::string, Section> sections_;
  Section* section_ = nullptr;
  std::vector<Section*> outerSections_;
  std::uint64_t totalBytes_ = 0;
  int line_ = 0;
  int locatedLine_ = 0;  // From the last `.loc`.

  std::map<std::string, Location, std::less<>> symbols_;
  std::map<std::string, std::map<int, Location>, std::less<>> numberedLabels_;  // Then by line.
  std::map<std::pair<const Section*, std::uint64_t>, std::string> highParts_;   // Of each auipc.
  std::vector<Location> libcEntries_;
  std::vector<PendingInstruction> instructions_;
  std::vector<PendingData> data_;
  Image image_;
};

}  // namespace

Image assemble(std::string_view text, Memory& memory) { return Assembler().run(text, memory); }

}  // namespace spillway::sim::riscv
