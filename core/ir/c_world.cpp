#include "core/ir/c_world.h"

#include "core/libc/fault.h"

namespace spillway::ir {
namespace {

// x86-64's `va_list` begins with two counts of saved registers. These say that all are used up.
constexpr Word kNoRegistersLeft = Word{176} << 32 | 48;
constexpr int kCountsBytes = 8;

}  // namespace

CWorld::CWorld(const Program& program, const RunContext& context)
    : program_(program),
      context_(context),
      memory_(program.word()),
      libc_({.listsAreRecords = program.listsAreRecords}),
      console_(context) {}

void CWorld::start() {
  using enum ByteMemory::Kind;
  const int wordBytes = memory_.pointerBytes();
  for (const ir::Global& global : program_.globals) {
    const bool isLibrarys = global.importedAt && global.function.empty();
    const sim::Address address =
        memory_.create(global.readOnly ? Literal : Global,
                       global.readOnly ? "a string literal" : std::string_view(global.name),
                       isLibrarys ? wordBytes : global.size);
    if (address == 0) throw sim::Fault("out of memory");
    globals_.push_back(static_cast<Word>(address));
    memory_.initialize(address, global.bytes);
    if (isLibrarys)
      memory_.storePointer(address, sim::Libc::variableNamed(global.name).value_or(0));
    if (!global.function.empty()) functions_[globals_.back()] = &global.function;
  }
  for (std::size_t i = 0; i < globals_.size(); ++i)
    for (const auto& [offset, global, addend] : program_.globals[i].pointers)
      memory_.storePointer(globals_[i] + offset,
                           static_cast<sim::Address>(globals_[global]) + addend);
}

const std::string* CWorld::functionAt(Word address) const {
  const auto found = functions_.find(address);
  return found == functions_.end() ? nullptr : found->second;
}

std::array<Word, 2> CWorld::commandLine() {
  return {std::ssize(context_.commandLine) + 1,
          static_cast<Word>(sim::Libc::mapCommandLine(context_.commandLine, memory_))};
}

Word CWorld::callLibrary(const std::string& name, std::span<const Word> arguments) {
  const auto [entry, isNew] = libraryNumbers_.try_emplace(name);
  if (isNew) entry->second = sim::Libc::functionNamed(name).value_or(-1);
  if (entry->second < 0) throw InternalError("the interpreter cannot call " + name);
  return libc_.call(entry->second, arguments, memory_, console_);
}

Word CWorld::pack(std::span<const std::pair<Word, int>> valuesAndSizes) {
  std::string bytes;
  for (const auto& [value, size] : valuesAndSizes)
    bytes.append(bytes.size() % size, '\0').append(reinterpret_cast<const char*>(&value), size);
  const sim::Address address =
      memory_.create(ByteMemory::Kind::Frame, "the list of unnamed arguments", std::ssize(bytes));
  if (address == 0) throw sim::Fault("out of memory");
  memory_.write(address, bytes);
  return static_cast<Word>(address);
}

void CWorld::startList(Word list, Word packed) {
  if (program_.listsAreRecords)
    memory_.store(std::exchange(list, list + kCountsBytes), kCountsBytes, kNoRegistersLeft);
  memory_.storePointer(list, packed);
}

Word CWorld::nextOfList(Word list, int bytes) {
  if (program_.listsAreRecords) list += kCountsBytes;
  sim::Address next = memory_.loadPointer(list);
  next += next % bytes;
  memory_.storePointer(list, next + bytes);
  return static_cast<Word>(next);
}

}  // namespace spillway::ir
