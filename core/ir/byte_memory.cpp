#include "core/ir/byte_memory.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "core/base/text.h"

namespace spillway::ir {
namespace {

using Kind = ByteMemory::Kind;

constexpr Word kKinds = 4;
constexpr Word kSerials = Word{1} << 28;  // Only after so many objects is a number used again.
constexpr Word kMiddle = Word{1} << 31;

Word numberOf(Word address) { return address >> 32; }
Word offsetOf(Word address) { return (address & 0xFFFF'FFFF) - kMiddle; }
Kind kindOf(Word address) { return static_cast<Kind>(numberOf(address) & (kKinds - 1)); }

}  // namespace

Word ByteMemory::create(Kind kind, std::string_view name, Word size) {
  // calloc leaves the pages of a large object untouched until the program uses them.
  Object object{{static_cast<char*>(std::calloc(size + 1, 1)), &std::free}, size, name};
  if (!object.bytes) throw Misuse("out of memory");
  Word number = 0;
  do {
    number = (objectsMade_++ % kSerials + 1) * kKinds + static_cast<Word>(kind);
  } while (objects_.contains(number));
  objects_.emplace(number, std::move(object));
  return (number << 32) + kMiddle;
}

Word ByteMemory::destroy(Kind kind, Word address) {
  const Word size = objectAt(address).size;
  if (kindOf(address) != kind || offsetOf(address) != 0)
    throw Misuse("the freed pointer is not one that malloc gave");
  objects_.erase(numberOf(address));
  return size;
}

void ByteMemory::initialize(Word address, std::string_view bytes) {
  std::ranges::copy(bytes, bytesAt(address, std::ssize(bytes)));
}

Word ByteMemory::load(Word address, int width) {
  const char* bytes = bytesAt(address, width);
  if (width == 1) return Word{static_cast<std::int8_t>(*bytes)};
  Word word = 0;
  std::memcpy(&word, bytes, width);
  return word;
}

void ByteMemory::store(Word address, int width, Word value) {
  char* bytes = bytesAt(address, width);
  if (kindOf(address) == Kind::Literal) throw Misuse("a string literal cannot be changed");
  std::memcpy(bytes, &value, width);
}

ByteMemory::Object& ByteMemory::objectAt(Word address) {
  const auto found = objects_.find(numberOf(address));
  if (found != objects_.end()) return found->second;
  if (numberOf(address) == 0) throw Misuse("the pointer is null, or was never set");
  const bool existed = numberOf(address) >= kKinds && numberOf(address) / kKinds <= objectsMade_;
  if (existed && kindOf(address) == Kind::Heap) throw Misuse("the memory has already been freed");
  if (existed && kindOf(address) == Kind::Frame)
    throw Misuse("the pointer is to a variable of a function that has returned");
  throw Misuse("the pointer points to no object");
}

char* ByteMemory::bytesAt(Word address, Word count) {
  const Object& object = objectAt(address);
  const Word offset = offsetOf(address);
  if (offset < 0 || offset + count > object.size)
    throw Misuse(fmt::format("the access at byte {} is outside {}, which has {}", offset,
                             object.name, counted(object.size, "byte")));
  return object.bytes.get() + offset;
}

}  // namespace spillway::ir
