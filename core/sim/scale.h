// Adds up the host memory that several machines hold, counting once whatever they share.
#pragma once

#include <cstdint>
#include <memory>
#include <unordered_set>

namespace spillway::sim {

class Scale {
 public:
  void addBytes(std::uint64_t bytes) { bytes_ += bytes; }

  template <class Container>
  void add(const Container& container) {
    addBytes(container.capacity() * sizeof(typename Container::value_type));
  }

  /// Whether there is a thing, and the scale has not met it before.
  template <class Thing>
  bool isNew(const std::shared_ptr<Thing>& thing) {
    return thing && (thing.use_count() == 1 || seen_.insert(thing.get()).second);
  }

  std::uint64_t bytes() const { return bytes_; }

 private:
  std::uint64_t bytes_ = 0;
  std::unordered_set<const void*> seen_;
};

}  // namespace spillway::sim
