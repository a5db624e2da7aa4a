// A running program's memory, as the C library sees it. The simulators have one kind, and the
// interpreter another. An access that is not wholly within one live object throws `Fault`.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace spillway::sim {

using Address = std::uint64_t;

class AddressSpace {
 public:
  virtual int pointerBytes() const = 0;

  /// Zeroed bytes that the program cannot free, at a multiple of 16.
  virtual Address map(std::uint64_t size) = 0;
  /// Zeroed bytes on the heap, or 0 if that would exceed `limits::kRunMemoryBytes`.
  virtual Address allocate(std::uint64_t size) = 0;
  virtual void free(Address address) = 0;
  /// Of what `allocate` gave. 0 for any other address.
  virtual std::uint64_t sizeOfBlock(Address address) = 0;

  virtual void read(Address address, void* into, std::uint64_t size) = 0;
  virtual void write(Address address, std::string_view bytes) = 0;
  virtual void fill(Address address, char byte, std::uint64_t size) = 0;
  virtual void move(Address to, Address from, std::uint64_t size) = 0;

  /// An integer of up to 8 bytes, without a sign.
  std::uint64_t readInteger(Address address, int bytes) {
    std::uint64_t value = 0;
    read(address, &value, bytes);
    return value;
  }
  void writeInteger(Address address, int bytes, std::uint64_t value) {
    write(address, {reinterpret_cast<const char*>(&value), static_cast<std::size_t>(bytes)});
  }
  Address loadPointer(Address address) { return readInteger(address, pointerBytes()); }
  void storePointer(Address address, Address pointer) {
    writeInteger(address, pointerBytes(), pointer);
  }
  /// Up to the first zero byte.
  std::string stringAt(Address address) {
    std::string text;
    while (const auto byte = static_cast<char>(readInteger(address++, 1))) text += byte;
    return text;
  }
  /// A copy of the text and its zero, which the program cannot free.
  Address mapString(std::string_view text) {
    const Address address = map(text.size() + 1);
    write(address, text);
    return address;
  }

 protected:
  AddressSpace() = default;
  AddressSpace(const AddressSpace&) = default;
  AddressSpace& operator=(const AddressSpace&) = default;
  ~AddressSpace() = default;
};

}  // namespace spillway::sim
