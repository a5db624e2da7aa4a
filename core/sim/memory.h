// A simulated address space in which every allocation stands alone.
//
// The upper half of an address is the number of a region. So finding the bytes takes one look-up,
// and a pointer that strays from its allocation lands on nothing rather than on a neighbour.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <memory>
#include <vector>

namespace spillway::sim {

using Address = std::uint64_t;

class Memory {
 public:
  Memory() : regions_(1) {}

  /// Zeroed bytes at a low address of the caller's choice. There can be one such region.
  void mapStatic(Address base, std::uint64_t size);
  /// Zeroed bytes that the program cannot free.
  Address map(std::uint64_t size);

  /// Zeroed bytes on the heap, or 0 if that would exceed `limits::kRunMemoryBytes`.
  Address allocate(std::uint64_t size);
  void free(Address address);

  /// Faults unless all the bytes are in one live region.
  char* at(Address address, std::uint64_t size) {
    const std::uint64_t index = address >> kRegionShift;
    if (index >= regions_.size()) badAccess(address);
    const Region& region = regions_[index];
    const std::uint64_t offset = address - region.base;
    if (offset >= region.size || size > region.size - offset) badAccess(address);
    return region.bytes.get() + offset;
  }

  template <class Value>
  Value load(Address address) {
    Value value;
    std::memcpy(&value, at(address, sizeof value), sizeof value);
    return value;
  }

  template <class Value>
  void store(Address address, Value value) {
    std::memcpy(at(address, sizeof value), &value, sizeof value);
  }

 private:
  static constexpr int kRegionShift = 32;

  struct FreeBytes {
    void operator()(char* bytes) const { std::free(bytes); }
  };

  struct Region {
    enum class State { Permanent, Allocated, Freed };
    std::unique_ptr<char, FreeBytes> bytes;
    Address base = 0;
    std::uint32_t size = 0;
    State state = State::Permanent;
  };

  static Region zeroed(Address base, std::uint64_t size, Region::State state);
  [[noreturn]] void badAccess(Address address) const;

  std::vector<Region> regions_;
  std::deque<std::uint32_t> freed_;  // Oldest first.
  std::uint64_t heapBytes_ = 0;
};

}  // namespace spillway::sim
