#include "core/ir/byte_memory.h"

#include <fmt/format.h>

#include <cstring>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/libc/fault.h"

namespace spillway::ir {
namespace {

using Misuse = sim::Fault;

constexpr Word kAlignment = 16;
constexpr Word kObjectBytes = 64;  // What an object costs besides its bytes.

Word aligned(Word bytes) { return (bytes + kAlignment - 1) / kAlignment * kAlignment; }

}  // namespace

// All addresses are positive, and the heap has the upper half of them.
ByteMemory::ByteMemory(WordSize word) : word_(word) {
  const Word quarter = word.max() / 4 + 1;
  const std::array bounds = {Word{1} << (word.bits / 2), quarter, 2 * quarter, word.max()};
  for (std::size_t i = 0; i < parts_.size(); ++i)
    parts_[i] = {bounds[i], bounds[i + 1], bounds[i], bounds[i]};
}

sim::Address ByteMemory::create(Kind kind, std::string_view name, Word size) {
  if (size < 0 || size > limits::kRunMemoryBytes - liveBytes_ - kObjectBytes) return 0;
  Part& part = partFor(kind);
  const Word extent = aligned(size) + 2 * marginFor(size);
  std::optional<Word> begin = findRoom(part, part.next, extent);
  if (!begin) begin = findRoom(part, part.begin, extent);
  if (!begin) return 0;

  // calloc leaves the pages of a large object untouched until the program uses them.
  const Word address = *begin + marginFor(size);
  Object object{
      {static_cast<char*>(std::calloc(size + 1, 2)), &std::free}, kind, address, size, name};
  if (!object.bytes) return 0;
  liveBytes_ += size + kObjectBytes;
  part.next = *begin + extent;
  part.used = std::max(part.used, part.next);
  objects_.emplace(part.next, std::move(object));
  return address;
}

void ByteMemory::destroy(Kind kind, Address address) {
  const auto entry = objectAt(static_cast<Word>(address));
  if (entry->second.kind != kind || entry->second.address != static_cast<Word>(address))
    throw Misuse("the freed pointer is not one that malloc gave");
  liveBytes_ -= entry->second.size + kObjectBytes;
  objects_.erase(entry);
}

void ByteMemory::initialize(Address address, std::string_view bytes) {
  std::ranges::copy(bytes, stretchAt(address, bytes.size(), false).bytes);
}

std::optional<Word> ByteMemory::load(Address address, int width) {
  const Stretch from = stretchAt(address, width, false);
  if (!from.isAlwaysSet && std::memchr(from.areSet, 1, width) == nullptr) return std::nullopt;
  Word word = 0;
  std::memcpy(&word, from.bytes, width);
  return word;
}

void ByteMemory::store(Address address, int width, std::optional<Word> value) {
  const Stretch to = stretchAt(address, width, true);
  const Word word = value.value_or(0);
  std::memcpy(to.bytes, &word, width);
  std::memset(to.areSet, value ? 1 : 0, width);
}

// For the library.

sim::Address ByteMemory::map(std::uint64_t size) {
  const Address address = create(Kind::Global, "an object of the library", static_cast<Word>(size));
  if (address == 0) throw Misuse("out of memory");
  return address;
}

sim::Address ByteMemory::allocate(std::uint64_t size) {
  const Address address = create(Kind::Heap, kBlock, static_cast<Word>(size));
  if (address != 0) std::memset(stretchAt(address, size, true).areSet, 1, size);
  return address;
}

std::uint64_t ByteMemory::sizeOfBlock(Address address) {
  const Object& object = objectAt(static_cast<Word>(address))->second;
  return object.address == static_cast<Word>(address) ? object.size : 0;
}

void ByteMemory::read(Address address, void* into, std::uint64_t size) {
  std::memcpy(into, stretchAt(address, size, false).bytes, size);
}

void ByteMemory::write(Address address, std::string_view bytes) {
  if (bytes.empty()) return;
  const Stretch to = stretchAt(address, bytes.size(), true);
  std::ranges::copy(bytes, to.bytes);
  std::memset(to.areSet, 1, bytes.size());
}

void ByteMemory::fill(Address address, char byte, std::uint64_t size) {
  if (size == 0) return;
  const Stretch to = stretchAt(address, size, true);
  std::memset(to.bytes, byte, size);
  std::memset(to.areSet, 1, size);
}

void ByteMemory::move(Address to, Address from, std::uint64_t size) {
  if (size == 0) return;
  const Stretch source = stretchAt(from, size, false);
  const Stretch target = stretchAt(to, size, true);
  std::memmove(target.bytes, source.bytes, size);
  source.isAlwaysSet ? std::memset(target.areSet, 1, size)
                     : std::memmove(target.areSet, source.areSet, size);
}

// Finding.

Word ByteMemory::marginFor(Word size) const {
  return word_ == kWord64 ? Word{1} << 31 : std::clamp<Word>(aligned(size), 64, 4096);
}

ByteMemory::Part& ByteMemory::partFor(Kind kind) {
  return parts_[kind == Kind::Heap ? 2 : kind == Kind::Frame ? 1 : 0];
}

std::optional<Word> ByteMemory::findRoom(const Part& part, Word from, Word extent) const {
  for (auto next = objects_.upper_bound(from); extent <= part.end - from; from = next++->first)
    if (next == objects_.end() || beginOf(next->second) - from >= extent) return from;
  return std::nullopt;
}

std::map<Word, ByteMemory::Object>::iterator ByteMemory::objectAt(Word address) {
  const auto found = objects_.upper_bound(address);
  if (found != objects_.end() && address >= beginOf(found->second)) return found;
  const auto wasIn = [&](const Part& part) { return address >= part.begin && address < part.used; };
  if (address >= 0 && address < parts_[0].begin)
    throw Misuse("the pointer is null, or was never set");
  if (wasIn(partFor(Kind::Heap))) throw Misuse("the memory has already been freed");
  if (wasIn(partFor(Kind::Frame)))
    throw Misuse("the pointer is to a variable of a function that has returned");
  throw Misuse("the pointer points to no object");
}

ByteMemory::Stretch ByteMemory::stretchAt(Address address, std::uint64_t count, bool isWritten) {
  const Object& object = objectAt(static_cast<Word>(address))->second;
  const Word offset = static_cast<Word>(address) - object.address;
  if (offset < 0 || offset > object.size ||
      count > static_cast<std::uint64_t>(object.size - offset))
    throw Misuse(fmt::format("the access at byte {} is outside {}, which has {}", offset,
                             object.name, counted(object.size, "byte")));
  if (isWritten && object.kind == Kind::Literal) throw Misuse("a string literal cannot be changed");
  char* const bytes = object.bytes.get() + offset;
  return {bytes, bytes + object.size, object.kind == Kind::Literal || object.kind == Kind::Global};
}

}  // namespace spillway::ir
