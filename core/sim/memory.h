// A simulated address space in which every allocation stands alone, and which is cheap to copy.
//
// With 64-bit pointers the upper half of an address is the number of a region, so a pointer that
// strays from its allocation lands on nothing rather than on a neighbour. With 32-bit pointers the
// regions lie in order with gaps between them.
//
// A region's bytes are in pages, which exist only once they are written. Copies share pages, and
// the table of regions too, until one of them writes. The pages last used are kept in two small
// caches, so that most accesses cost one comparison.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/libc/address_space.h"
#include "core/sim/scale.h"

namespace spillway::sim {

// The code lies between these two. It has no encoding, so it cannot be read or written.
inline constexpr Address kCodeBase = 0x1'0000;
inline constexpr Address kLowestData = 0x1000'0000;

class Memory final : public AddressSpace {
 public:
  static constexpr int kPageShift = 12;
  static constexpr std::uint64_t kPageBytes = 1 << kPageShift;

  explicit Memory(int pointerBytes = 8);

  int pointerBytes() const override { return pointerBytes_; }

  /// Zeroed bytes at a low address of the caller's choice. There can be one such region, and it
  /// must come before any other. If it begins at 0, it leaves out the room of the code.
  void mapStatic(Address base, std::uint64_t size);
  Address map(std::uint64_t size) override;
  Address allocate(std::uint64_t size) override;
  void free(Address address) override;
  std::uint64_t sizeOfBlock(Address address) override {
    const std::optional<Extent> extent = extentAt(address);
    return extent && extent->base == address ? extent->size : 0;
  }

  // Each access faults unless all its bytes are in one live region.

  template <class Value>
  Value load(Address address) {
    Value value;
    if (const char* bytes = caches_.readable[entryOf(address)].find(address, sizeof value))
      std::memcpy(&value, bytes, sizeof value);
    else
      read(address, &value, sizeof value);
    return value;
  }

  template <class Value>
  void store(Address address, Value value) {
    if (char* bytes = caches_.writable[entryOf(address)].find(address, sizeof value))
      std::memcpy(bytes, &value, sizeof value);
    else
      write(address, {reinterpret_cast<const char*>(&value), sizeof value});
  }

  void read(Address address, void* into, std::uint64_t size) override;
  void write(Address address, std::string_view bytes) override;
  void fill(Address address, char byte, std::uint64_t size) override;
  void move(Address to, Address from, std::uint64_t size) override;

  // For inspecting a machine. These change nothing, and never fault.

  struct Extent {
    Address base = 0;
    std::uint64_t size = 0;
    bool onHeap = false;
  };
  /// The live region that holds the address.
  std::optional<Extent> extentAt(Address address) const;
  /// Up to eight bytes, if they are in one live region.
  std::optional<std::uint64_t> peek(Address address, int bytes) const;

  /// The first address from `from` on, and before `to`, whose byte is not 0. It gives up after a
  /// megabyte of zeros that the program has written.
  std::optional<Address> firstNonZero(Address from, Address to) const;

  void weigh(Scale& scale) const;

 private:
  static constexpr std::uint32_t kPerGroup = 256;  // Pages in a group, or regions.
  static constexpr std::size_t kCacheEntries = 256;

  using Page = std::shared_ptr<char[]>;
  using PageGroup = std::vector<Page>;
  using PageTable = std::vector<std::shared_ptr<PageGroup>>;

  struct Region {
    enum class State : std::uint8_t { Permanent, Allocated, Freed };
    Address base = 0;
    std::uint32_t size = 0;
    std::uint32_t nextFreed = 0;
    State state = State::Permanent;
    Page firstPage;  // Most regions have no other.
    std::shared_ptr<PageTable> laterPages;
  };
  using RegionGroup = std::vector<Region>;

  /// Freed regions of one size class, oldest first, linked by `nextFreed`.
  struct Queue {
    std::uint32_t first = 0;
    std::uint32_t last = 0;
    std::uint32_t length = 0;
  };

  /// The part of a region that is in one page.
  struct Window {
    Address base = 0;
    std::uint64_t size = 0;
    char* bytes = nullptr;

    char* find(Address address, std::uint64_t wanted) const {
      const std::uint64_t offset = address - base;
      return offset < size && offset + wanted <= size ? bytes + offset : nullptr;
    }
  };

  /// Once memory is copied its pages are shared, so neither side may write through a window.
  struct Caches {
    Caches() = default;
    // NOLINTNEXTLINE(bugprone-copy-constructor-mutates-argument): only a cache, and it must.
    Caches(const Caches& other) { other.writable = {}; }
    Caches& operator=(const Caches&) = delete;

    std::array<Window, kCacheEntries> readable;
    mutable std::array<Window, kCacheEntries> writable;
  };

  static std::size_t entryOf(Address address) {
    return ((address >> kPageShift) + (address >> 32) * 37) % kCacheEntries;
  }

  const Region& regionAt(std::uint32_t index) const;
  Region& ownRegion(std::uint32_t index);
  std::uint32_t indexOf(Address address) const;
  std::uint32_t require(Address address, std::uint64_t size) const;
  int classOf(std::uint64_t size) const;
  std::optional<std::uint32_t> addRegion(std::uint64_t room);

  Window look(std::uint32_t index, Address address) const;
  Window open(std::uint32_t index, Address address);

  int pointerBytes_;
  std::vector<std::shared_ptr<RegionGroup>> regions_;
  std::uint32_t regionCount_ = 0;
  Address unused_ = 0;  // With 32-bit pointers: the lowest address above every region.
  std::array<Queue, 33> freed_;
  std::uint64_t heapBytes_ = 0;
  Caches caches_;
};

}  // namespace spillway::sim
