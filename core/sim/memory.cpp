// Hands out regions, and says what was wrong with an access that missed them.
#include "core/sim/memory.h"

#include <algorithm>

#include "core/base/limits.h"
#include "core/sim/fault.h"

namespace spillway::sim {
namespace {

/// A freed region's number is used again only after this many others have been freed, so that a
/// dangling pointer is almost always caught and yet the table stays small.
constexpr std::size_t kQuarantine = 1 << 18;

/// What the simulator itself spends on an allocation, which counts towards the limit.
constexpr std::uint64_t kOverheadBytes = 64;

}  // namespace

Memory::Region Memory::zeroed(Address base, std::uint64_t size, Region::State state) {
  // calloc leaves the pages of a large region untouched until the program uses them.
  Region region{.base = base, .size = static_cast<std::uint32_t>(size), .state = state};
  region.bytes.reset(static_cast<char*>(std::calloc(std::max<std::uint64_t>(size, 1), 1)));
  if (!region.bytes) throw Fault("out of memory");
  return region;
}

void Memory::mapStatic(Address base, std::uint64_t size) {
  regions_[0] = zeroed(base, size, Region::State::Permanent);
}

Address Memory::map(std::uint64_t size) {
  regions_.push_back(zeroed(regions_.size() << kRegionShift, size, Region::State::Permanent));
  return regions_.back().base;
}

Address Memory::allocate(std::uint64_t size) {
  const std::uint64_t limit = limits::kRunMemoryBytes;
  if (size > limit || heapBytes_ + size > limit) return 0;
  heapBytes_ += size + kOverheadBytes;

  std::uint64_t index = regions_.size();
  if (freed_.size() > kQuarantine) {
    index = freed_.front();
    freed_.pop_front();
  } else {
    regions_.emplace_back();
  }
  regions_[index] = zeroed(index << kRegionShift, size, Region::State::Allocated);
  return regions_[index].base;
}

void Memory::free(Address address) {
  const std::uint64_t index = address >> kRegionShift;
  if (index >= regions_.size() || regions_[index].base != address ||
      regions_[index].state == Region::State::Permanent)
    throw Fault("free of a pointer that is not the start of an allocation");
  Region& region = regions_[index];
  if (region.state == Region::State::Freed) throw Fault("free of memory that is already freed");

  heapBytes_ -= region.size + kOverheadBytes;
  region = {.base = address, .state = Region::State::Freed};
  freed_.push_back(index);
}

void Memory::badAccess(Address address) const {
  const std::uint64_t index = address >> kRegionShift;
  if (index < regions_.size() && regions_[index].state == Region::State::Freed &&
      static_cast<std::int32_t>(address) >= 0)
    throw Fault("access to memory that has been freed");
  throw Fault("memory access out of bounds");
}

}  // namespace spillway::sim
