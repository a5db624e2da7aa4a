// Seeded random numbers that are the same on every machine, which the standard library's
// distributions are not. The generator is SplitMix64 (Steele, Lea and Flood, 2014).
#pragma once

#include <cstdint>
#include <iterator>

namespace spillway {

class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::uint64_t next() {
    state_ += 0x9E3779B97F4A7C15;
    std::uint64_t z = state_;
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EB;
    return z ^ (z >> 31);
  }

  int below(int bound) { return static_cast<int>(next() % static_cast<std::uint64_t>(bound)); }
  int between(int low, int high) { return low + below(high - low + 1); }
  bool percent(int chance) { return below(100) < chance; }

  template <class List>
  auto pick(const List& list) {
    return list[below(static_cast<int>(std::size(list)))];
  }

 private:
  std::uint64_t state_;
};

}  // namespace spillway
