// Hands out regions, finds their pages, and says what was wrong with an access that missed them.
#include "core/sim/memory.h"

#include <algorithm>
#include <bit>

#include "core/base/limits.h"
#include "core/libc/fault.h"

namespace spillway::sim {
namespace {

/// A freed region's address is used again only after this many others have been freed, so that a
/// dangling pointer is almost always caught and yet the table stays small.
constexpr std::uint32_t kQuarantine = 1 << 18;

/// What the simulator itself spends on an allocation, which counts towards the limit.
constexpr std::uint64_t kOverheadBytes = 64;

constexpr int kRegionShift = 32;

// With 32-bit pointers.
constexpr Address kLowestAddress = 0x1000'0000;
constexpr Address kHighestAddress = 0xFFFF'0000;
// No region lies across this, since C's pointers are compared with a sign.
constexpr Address kSignChange = 0x8000'0000;
constexpr std::uint64_t kGapBytes = 16;

/// What a page that does not exist reads as. It is never written.
std::array<char, Memory::kPageBytes> zeros{};

/// The thing, made or copied if that is what it takes for nobody else to have it.
template <class Thing>
Thing& own(std::shared_ptr<Thing>& thing) {
  if (thing.use_count() != 1) thing = std::make_shared<Thing>(thing ? *thing : Thing());
  return *thing;
}

template <class Item>
Item& grownTo(std::vector<Item>& items, std::size_t index) {
  if (items.size() <= index) items.resize(index + 1);
  return items[index];
}

}  // namespace

Memory::Memory(int pointerBytes) : pointerBytes_(pointerBytes), unused_(kLowestAddress) {
  ownRegion(regionCount_++);
}

// Regions.

const Memory::Region& Memory::regionAt(std::uint32_t index) const {
  return (*regions_[index / kPerGroup])[index % kPerGroup];
}

Memory::Region& Memory::ownRegion(std::uint32_t index) {
  return grownTo(own(grownTo(regions_, index / kPerGroup)), index % kPerGroup);
}

/// The only region that could hold the address.
std::uint32_t Memory::indexOf(Address address) const {
  if (pointerBytes_ == 8)
    return address >> kRegionShift < regionCount_ ? address >> kRegionShift : 0;
  std::uint32_t index = 0;
  for (std::uint32_t stride = std::bit_floor(regionCount_); stride > 0; stride /= 2)
    if (index + stride < regionCount_ && regionAt(index + stride).base <= address) index += stride;
  return index;
}

/// The live region that holds all these bytes. Faults if there is none.
std::uint32_t Memory::require(Address address, std::uint64_t size) const {
  const std::uint32_t index = indexOf(address);
  const Region& region = regionAt(index);
  const std::uint64_t offset = address - region.base;
  if (region.state == Region::State::Freed && offset <= INT32_MAX)
    throw Fault("access to memory that has been freed");
  const bool meetsCode = region.base == 0 && address < kLowestData && address + size > kCodeBase;
  if (offset >= region.size || size > region.size - offset || meetsCode)
    throw Fault("memory access out of bounds");
  return index;
}

/// A freed region can stand for any other of its class, whose room is 2 to that power.
int Memory::classOf(std::uint64_t size) const {
  return pointerBytes_ == 8 ? 0 : static_cast<int>(std::bit_width(size + kGapBytes - 1));
}

std::optional<std::uint32_t> Memory::addRegion(std::uint64_t room) {
  Address base = Address{regionCount_} << kRegionShift;
  if (pointerBytes_ == 4) {
    const std::uint64_t unit = room > kPageBytes ? kPageBytes : kGapBytes;
    base = (unused_ + unit - 1) / unit * unit;
    if (base < kSignChange && base + room > kSignChange) base = kSignChange;
    if (base + room > kHighestAddress) return std::nullopt;
    unused_ = base + room;
  }
  ownRegion(regionCount_).base = base;
  return regionCount_++;
}

void Memory::mapStatic(Address base, std::uint64_t size) {
  ownRegion(0) = {.base = base, .size = static_cast<std::uint32_t>(size)};
  unused_ = std::max(unused_, base + size + kGapBytes);
}

Address Memory::map(std::uint64_t size) {
  const std::optional<std::uint32_t> index = addRegion(size + kGapBytes);
  if (!index) throw Fault("out of memory");
  ownRegion(*index).size = size;
  return regionAt(*index).base;
}

Address Memory::allocate(std::uint64_t size) {
  const std::uint64_t limit = limits::kRunMemoryBytes;
  if (size > limit || heapBytes_ + size > limit) return 0;

  Queue& freed = freed_[classOf(size)];
  // Addresses of 32 bits are too few to keep a large region out of use.
  const bool reuse =
      freed.length > (pointerBytes_ == 8 ? kQuarantine : kQuarantine * 64 >> classOf(size));
  std::optional<std::uint32_t> index;
  if (!reuse) index = addRegion(std::uint64_t{1} << classOf(size));
  if (!index) {
    if (freed.length == 0) return 0;
    index = freed.first;
    freed.first = regionAt(*index).nextFreed;
    --freed.length;
  }
  heapBytes_ += size + kOverheadBytes;
  Region& region = ownRegion(*index);
  region.size = size;
  region.state = Region::State::Allocated;
  return region.base;
}

void Memory::free(Address address) {
  const std::uint32_t index = indexOf(address);
  if (regionAt(index).base != address || regionAt(index).state == Region::State::Permanent)
    throw Fault("free of a pointer that is not the start of an allocation");
  Region& region = ownRegion(index);
  if (region.state == Region::State::Freed) throw Fault("free of memory that is already freed");

  const std::uint64_t cached = std::min<std::uint64_t>(region.size, kCacheEntries * kPageBytes);
  for (std::uint64_t offset = 0; offset < cached + kPageBytes; offset += kPageBytes)
    caches_.readable[entryOf(address + offset)] = caches_.writable[entryOf(address + offset)] = {};

  heapBytes_ -= region.size + kOverheadBytes;
  Queue& freed = freed_[classOf(region.size)];
  region = {.base = address, .state = Region::State::Freed};
  (freed.length++ == 0 ? freed.first : ownRegion(freed.last).nextFreed) = index;
  freed.last = index;
}

// Pages. They are counted from the start of their region.

/// The page that holds the address, for reading.
Memory::Window Memory::look(std::uint32_t index, Address address) const {
  const Region& region = regionAt(index);
  const std::uint64_t number = (address - region.base) / kPageBytes;
  char* bytes = number == 0 ? region.firstPage.get() : nullptr;
  if (number > 0 && region.laterPages && number / kPerGroup < region.laterPages->size()) {
    const PageGroup* group = (*region.laterPages)[number / kPerGroup].get();
    if (group != nullptr && number % kPerGroup < group->size())
      bytes = (*group)[number % kPerGroup].get();
  }
  const std::uint64_t offset = number * kPageBytes;
  return {region.base + offset, std::min(region.size - offset, kPageBytes),
          bytes != nullptr ? bytes : zeros.data()};
}

/// Likewise for writing: the page is made if it does not exist, and copied if it is shared.
Memory::Window Memory::open(std::uint32_t index, Address address) {
  Window window = look(index, address);
  Region& region = ownRegion(index);
  const std::uint64_t number = (address - region.base) / kPageBytes;
  Page& page = number == 0 ? region.firstPage
                           : grownTo(own(grownTo(own(region.laterPages), number / kPerGroup)),
                                     number % kPerGroup);
  if (page.use_count() != 1) {
    Page fresh = std::make_shared<char[]>(window.size);
    std::memcpy(fresh.get(), window.bytes, window.size);
    page = std::move(fresh);
    // A window that is not aligned can be in two entries.
    caches_.readable[entryOf(window.base)] = {};
    caches_.readable[entryOf(window.base + window.size - 1)] = {};
  }
  window.bytes = page.get();
  return caches_.writable[entryOf(address)] = window;
}

void Memory::read(Address address, void* into, std::uint64_t size) {
  const std::uint32_t index = require(address, size);
  for (std::uint64_t done = 0, part = 0; done < size; done += part) {
    const Window window = caches_.readable[entryOf(address + done)] = look(index, address + done);
    const std::uint64_t offset = address + done - window.base;
    part = std::min(size - done, window.size - offset);
    std::memcpy(static_cast<char*>(into) + done, window.bytes + offset, part);
  }
}

void Memory::write(Address address, std::string_view bytes) {
  if (bytes.empty()) return;
  const std::uint32_t index = require(address, bytes.size());
  while (!bytes.empty()) {
    const Window window = open(index, address);
    const std::uint64_t offset = address - window.base;
    const std::size_t part = bytes.copy(window.bytes + offset, window.size - offset);
    bytes.remove_prefix(part);
    address += part;
  }
}

void Memory::fill(Address address, char byte, std::uint64_t size) {
  if (size > 0) require(address, size);
  const std::string bytes(std::min(size, kPageBytes), byte);
  for (std::uint64_t done = 0; done < size; done += kPageBytes)
    write(address + done, std::string_view(bytes).substr(0, size - done));
}

// A piece at a time, starting at the end where an overlap does no harm.
void Memory::move(Address to, Address from, std::uint64_t size) {
  if (size == 0) return;
  require(from, size);
  require(to, size);
  std::array<char, kPageBytes> piece;
  for (std::uint64_t done = 0; done < size; done += kPageBytes) {
    const auto part = static_cast<std::size_t>(std::min(size - done, kPageBytes));
    const std::uint64_t offset = to < from ? done : size - done - part;
    read(from + offset, piece.data(), part);
    write(to + offset, {piece.data(), part});
  }
}

// Inspection.

std::optional<Memory::Extent> Memory::extentAt(Address address) const {
  const Region& region = regionAt(indexOf(address));
  if (address - region.base >= region.size) return std::nullopt;
  return Extent{region.base, region.size, region.state == Region::State::Allocated};
}

std::optional<std::uint64_t> Memory::peek(Address address, int bytes) const {
  const std::optional<Extent> extent = extentAt(address);
  if (!extent || address + bytes > extent->base + extent->size) return std::nullopt;
  std::uint64_t value = 0;
  for (Address at = address + bytes; at-- > address;) {
    const Window window = look(indexOf(address), at);
    value = value << 8 | static_cast<unsigned char>(window.bytes[at - window.base]);
  }
  return value;
}

std::optional<Address> Memory::firstNonZero(Address from, Address to) const {
  const std::optional<Extent> extent = extentAt(from);
  int pagesLeft = 256;
  for (Address at = from;
       extent && pagesLeft > 0 && at < std::min(to, extent->base + extent->size);) {
    const Window window = look(indexOf(from), at);
    const Address end = std::min(to, window.base + window.size);
    pagesLeft -= window.bytes != zeros.data() ? 1 : 0;
    for (; window.bytes != zeros.data() && at < end; ++at)
      if (window.bytes[at - window.base] != 0) return at;
    at = end;
  }
  return std::nullopt;
}

void Memory::weigh(Scale& scale) const {
  const auto weighTable = [&](const PageTable& table) {
    scale.add(table);
    for (const std::shared_ptr<PageGroup>& group : table) {
      if (!scale.isNew(group)) continue;
      scale.add(*group);
      for (const Page& page : *group)
        if (scale.isNew(page)) scale.addBytes(kPageBytes);
    }
  };
  scale.addBytes(sizeof *this);
  scale.add(regions_);
  for (const std::shared_ptr<RegionGroup>& group : regions_) {
    if (!scale.isNew(group)) continue;
    scale.add(*group);
    for (const Region& region : *group) {
      if (scale.isNew(region.firstPage))
        scale.addBytes(std::min<std::uint64_t>(region.size, kPageBytes) + kOverheadBytes / 2);
      if (scale.isNew(region.laterPages)) weighTable(*region.laterPages);
    }
  }
}

}  // namespace spillway::sim
