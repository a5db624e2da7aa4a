// The generator's two halves: a problem drawn from a tape of numbers, and what it turns out to be.
#pragma once

#include <cstdint>
#include <vector>

#include "core/base/random.h"
#include "core/teach/generator.h"
#include "core/teach/likeness.h"

namespace spillway::teach {

using Tape = std::vector<std::uint32_t>;

/// Reads a tape, and lengthens it as needed. The order in which arguments are evaluated differs
/// between compilers, so no expression may throw the dice twice.
class Dice {
 public:
  Dice(Tape& tape, Random& random) : tape_(tape), random_(random) {}

  /// The tape's first number. All the variants of a request share it.
  int shape() const { return static_cast<int>(tape_.at(0) / 2); }
  int below(int bound) {
    if (next_ == tape_.size()) tape_.push_back(static_cast<std::uint32_t>(random_.next()));
    return static_cast<int>(tape_[next_++] % static_cast<std::uint32_t>(bound));
  }
  int between(int low, int high) { return low + below(high - low + 1); }
  template <class List>
  auto pick(const List& list) {
    return list[below(static_cast<int>(std::size(list)))];
  }

 private:
  Tape& tape_;
  Random& random_;
  std::size_t next_ = 1;
};

/// How often the request needs the event at least.
int leastOf(const Request& request, std::string_view event);

/// A problem that is not yet solved: it lacks its events, its work and its text's last line.
Problem draft(const Request& request, Dice& dice);

struct Appraisal {
  Likeness likeness;
  int flaws = 0;  // What no exercise should have, such as a node without an edge.
};
/// Solves the problem, and fills in its events and its work.
Appraisal appraise(Problem& problem, const Request& request);

}  // namespace spillway::teach
