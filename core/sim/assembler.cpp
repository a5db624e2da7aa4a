// A two-pass assembler. The first pass expands pseudo-instructions and learns where each label is
// in its section. Once the sections have addresses, the second decodes instructions and data.
#include "core/sim/assembler.h"

#include <fmt/format.h>

#include "core/base/limits.h"
#include "core/base/lines.h"
#include "core/base/text.h"
#include "core/libc/libc.h"

namespace spillway::sim {
namespace {

/// Ends the evaluation of an expression, with the name of a symbol that has no value yet.
struct Missing : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace

Image Assembler::assemble(std::string_view text, Memory& memory) {
  enterSection(".text");
  defineConstants(text);
  for (int line = 1; !text.empty(); ++line) read(parseStatement(takeLine(text), line));
  addLibc(memory.pointerBytes());
  for (const auto& [name, expression, dot, line] : pendingSymbols_) {
    line_ = line;
    std::string missing;
    const std::optional<Location> location = locationOf(expression, dot, &missing);
    if (!location) reject(line, fmt::format("'{}' is not defined", missing));
    define(name, *location);
  }
  placeCode();
  placeData(memory);
  for (const PendingInstruction& pending : instructions_) link(pending);
  for (const PendingData& pending : data_) link(pending, memory);
  if (dialect_.entry.empty()) {
    for (const auto& [name, at] : symbols_)
      if (at.section && at.section->isCode) image_.labels[name] = indexOf(at);
    return std::move(image_);
  }

  const std::optional<Location> entry = find(dialect_.entry);
  if (!entry || !entry->section || !entry->section->isCode)
    throw InputError({}, fmt::format("there is no function '{}'", dialect_.entry));
  image_.entry = indexOf(*entry);
  return std::move(image_);
}

// The first pass.

/// How many instructions `li` makes depends on its number, which may be named further down.
void Assembler::defineConstants(std::string_view text) {
  for (line_ = 1; !text.empty(); ++line_) {
    const std::string_view line = trimmed(takeLine(text));
    if (!line.starts_with(".equ ") && !line.starts_with(".set ")) continue;
    const std::vector<std::string> operands = parseStatement(line, line_).operands;
    const auto value = operands.size() == 2 ? valueOf(operands[1]) : std::nullopt;
    if (!value) continue;
    define(operands[0], {.offset = static_cast<std::uint64_t>(*value)});
    constantLines_.insert(line_);
  }
}

void Assembler::read(Statement statement) {
  line_ = statement.line;
  for (const std::string& label : statement.labels) {
    define(label, here());
    freshLabels_.push_back(parseInteger(label) ? &numberedLabels_[label][line_] : &symbols_[label]);
  }
  if (statement.mnemonic.empty() || readOwnDirective(statement) || readSection(statement)) return;
  if (!statement.mnemonic.starts_with('.'))
    readInstruction(std::move(statement));
  else if (!section_->isSkipped && !constantLines_.contains(line_))
    readDirective(statement);
}

void Assembler::readInstruction(Statement statement) {
  if (section_->code != nullptr) {
    section_ = section_->code;
    moveLabelsHere();
  }
  if (!section_->isCode) reject(line_, "an instruction must be in a .text section");
  Site site{line_, locatedLine_ > 0 ? locatedLine_ : line_, !section_->isLibrary};
  Remarks remarks{.takes = dialect_.arguments, .gives = dialect_.results};
  readComment(statement.comment, site, remarks);
  for (Statement& real : expand(std::move(statement), site))
    instructions_.push_back({reserve(kInstructionBytes), std::move(real), site, remarks});
}

void Assembler::readComment(std::string_view comment, Site& site, Remarks& remarks) const {
  for (const std::string_view remark : splitWords(comment, ",")) {
    const std::vector<std::string_view> words = splitWords(remark);
    if (words.empty()) continue;
    if (words[0] == "line" && words.size() == 2)
      site.sourceLine = static_cast<int>(parseInteger(words[1]).value_or(site.sourceLine));
    if (words[0] == "spill") remarks.isSpill = true;
    RegisterSet named = 0;
    for (const std::string_view word : words)
      if (const std::optional<int> reg = registerNumber(word)) named |= RegisterSet{1} << *reg;
    if (named == 0 && words.back() != "nothing") continue;
    if (words[0] == "takes") remarks.takes = named;
    if (words[0] == "gives") remarks.gives = named;
  }
}

Assembler::Location Assembler::reserve(std::uint64_t bytes) {
  const std::uint64_t limit = limits::kRunMemoryBytes;
  if (bytes > limit || totalBytes_ + bytes > limit) reject(line_, "the program is too large");
  const Location start = here();
  section_->size += bytes;
  totalBytes_ += bytes;
  freshLabels_.clear();
  return start;
}

// Symbols. A label that is a number may be defined many times: `1f` is the next, `1b` the last.

void Assembler::define(const std::string& name, Location location) {
  if (parseInteger(name))
    numberedLabels_[name][line_] = location;
  else if (!symbols_.try_emplace(name, location).second)
    reject(line_, fmt::format("'{}' is defined twice", name));
}

void Assembler::moveLabelsHere() {
  for (Location* label : freshLabels_) *label = here();
}

std::optional<Assembler::Location> Assembler::find(std::string_view name) const {
  if (name.ends_with("@plt")) name.remove_suffix(4);
  if (const auto symbol = symbols_.find(name); symbol != symbols_.end()) return symbol->second;
  const auto labels = numberedLabels_.find(name.substr(0, name.size() - 1));
  if (labels == numberedLabels_.end()) return std::nullopt;
  const auto next = labels->second.upper_bound(line_);
  if (name.ends_with('f') && next != labels->second.end()) return next->second;
  if (name.ends_with('b') && next != labels->second.begin()) return std::prev(next)->second;
  return std::nullopt;
}

void Assembler::noteUndefined(std::string_view name) {
  if (!dialect_.entry.empty()) reject(line_, fmt::format("'{}' is not defined", name));
  image_.undefined.push_back({line_, std::string(name)});
}

Assembler::Location Assembler::lookUp(std::string_view name, Location dot) {
  const std::optional<Location> location = name == "." ? dot : find(name);
  if (!location) noteUndefined(name);
  if (location && location->section && location->section->isCode && dialect_.entry.empty())
    image_.toCode.push_back({line_, std::string(name), indexOf(*location)});
  return location.value_or(Location{.offset = kLowestData});
}

/// The value of an expression in the first pass, when only offsets are known. It is a number if it
/// stays the same when the sections move, and a place in a section if it moves with that one.
std::optional<Assembler::Location> Assembler::locationOf(std::string_view expression, Location dot,
                                                         std::string* missing) const {
  std::map<const Section*, std::uint64_t> moves;
  const auto valueIf = [&](bool moved) -> std::uint64_t {
    return evaluateExpression(expression, line_, [&](std::string_view name) {
      const std::optional<Location> term = name == "." ? dot : find(name);
      if (!term) throw Missing(std::string(name));
      if (term->section)
        moves.try_emplace(term->section, std::uint64_t{1} << (32 + moves.size() % 24));
      return term->offset + (moved && term->section ? moves.at(term->section) : 0);
    });
  };
  try {
    const std::uint64_t offset = valueIf(false);
    const std::uint64_t move = moves.empty() ? 0 : valueIf(true) - offset;
    if (move == 0) return Location{nullptr, offset};
    for (const auto& [section, distance] : moves)
      if (distance == move) return Location{section, offset};
  } catch (const Missing& symbol) {
    if (missing != nullptr) *missing = symbol.what();
    return std::nullopt;
  }
  reject(line_, fmt::format("'{}' is neither a number nor an address", expression));
}

std::optional<std::int64_t> Assembler::valueOf(std::string_view expression) const {
  const std::optional<Location> value = locationOf(expression, here());
  if (!value || value->section) return std::nullopt;
  return static_cast<std::int64_t>(value->offset);
}

std::int64_t Assembler::constant(std::string_view expression) const {
  std::string missing;
  const std::optional<Location> value = locationOf(expression, here(), &missing);
  if (!value) reject(line_, fmt::format("'{}' is not a constant that is defined by here", missing));
  if (value->section) reject(line_, fmt::format("'{}' is an address, not a constant", expression));
  return static_cast<std::int64_t>(value->offset);
}

std::string Assembler::pointerTo(const std::string& expression, int bytes) {
  Section& table = sections_[".got"];
  const Location entry{&table, std::exchange(table.size, table.size + bytes)};
  std::string name = fmt::format(".Lgot.{}", entry.offset);
  define(name, entry);
  data_.push_back({entry, std::string(bytes, 0), expression, line_});
  return name;
}

// Between the passes.

/// Gives each C function a body of two instructions, and each C variable a word.
void Assembler::addLibc(int pointerBytes) {
  enterSection(std::string(kLibrarySection));
  reserve(kInstructionBytes);  // Left as a trap, so that no code falls into what follows.
  for (const std::string_view name : Libc::functionNames()) {
    libcEntries_.push_back(reserve(kInstructionBytes));
    symbols_.try_emplace(std::string(name), libcEntries_.back());
    read(parseStatement("ret", 0));
  }
  enterSection(std::string(kLibraryData));
  for (const auto& [name, value] : Libc::kVariables) {
    symbols_.try_emplace(std::string(name), here());
    readDatum(pointerBytes == 8 ? ".8byte" : ".4byte", std::to_string(value));
  }
}

void Assembler::placeCode() {
  std::size_t count = 0;
  for (auto& [name, section] : sections_) {
    if (!section.isCode) continue;
    section.base = addressOf(count);
    // One more, left as a trap, stops control from running off the end.
    count += section.size / kInstructionBytes + 1;
  }
  const Section& text = sections_.at(".text");
  image_.endOfText = indexOf({&text, text.size});
  image_.sites.resize(count);
  image_.remarks.resize(count);
  for (std::size_t i = 0; i < libcEntries_.size(); ++i) {
    image_.libcEntries.push_back(indexOf(libcEntries_[i]));
    if (Libc::functionNames()[i] == "exit") image_.exit = image_.libcEntries.back();
  }
  image_.remarks[image_.exit - 1].gives = dialect_.results;  // It stands for the call of `main`.
}

void Assembler::placeData(Memory& memory) {
  Address end = dialect_.dataBase;
  const auto place = [&](Section& section) {
    section.base = roundUp(end, kLargestAlignment);
    end = section.base + section.size;
  };
  place(sections_[".data"]);  // First, since programs for RARS know its address.
  for (auto& [name, section] : sections_)
    if (!section.isCode && section.base == 0) place(section);
  if (end > INT32_MAX) throw InputError({}, "the program is too large");
  image_.endOfData = end;
  memory.mapStatic(dialect_.startOfMemory,
                   std::max(end, dialect_.endOfMemory) - dialect_.startOfMemory);

  // Each symbol's bytes reach to the next symbol, or to the end of the section.
  for (const auto& [name, at] : symbols_)
    if (at.section != nullptr && !at.section->isCode && !at.section->isLibrary &&
        at.offset < at.section->size)
      image_.data[at.address()] = {name, at.section->size - at.offset};
  for (auto each = image_.data.begin(); each != image_.data.end(); ++each)
    if (const auto next = std::next(each); next != image_.data.end())
      each->second.size = std::min(each->second.size, next->first - each->first);
}

int Assembler::indexOf(Location location) {
  return static_cast<int>((location.address() - kCodeBase) / kInstructionBytes);
}

// The second pass.

SymbolValues Assembler::addressesAt(Address dot) {
  return [this, dot](std::string_view name) { return lookUp(name, {.offset = dot}).address(); };
}

void Assembler::link(const PendingInstruction& pending) {
  line_ = pending.statement.line;
  const int index = indexOf(pending.at);
  image_.sites[index] = pending.site;
  image_.remarks[index] = pending.remarks;
  decode(index, pending.statement, image_);
}

void Assembler::link(const PendingData& pending, Memory& memory) {
  line_ = pending.line;
  std::string bytes = pending.bytes;
  if (!pending.expression.empty()) {
    const std::int64_t value =
        evaluateExpression(pending.expression, line_, addressesAt(pending.at.address()));
    for (std::size_t i = 0; i < bytes.size(); ++i) bytes[i] = static_cast<char>(value >> (8 * i));
  }
  if (bytes.find_first_not_of('\0') == std::string::npos) return;
  for (std::uint64_t copy = 0; copy < pending.copies; ++copy)
    memory.write(pending.at.address() + copy * bytes.size(), bytes);
}

}  // namespace spillway::sim
