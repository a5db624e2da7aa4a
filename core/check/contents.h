// What the checker knows at one point of the code: which variables' values are in which places.
#pragma once

#include <set>
#include <utility>
#include <vector>

#include "core/machine/code.h"

namespace spillway::check {

class Contents {
 public:
  using Place = machine::Operand;
  using Variable = machine::Reg;

  bool holds(Place place, Variable variable) const { return byPlace_.contains({place, variable}); }
  std::vector<Variable> variablesIn(Place place) const;
  std::vector<Place> placesOf(Variable variable) const;

  void add(Place place, Variable variable);
  /// The place has been overwritten.
  void clear(Place place);
  /// The variable has a new value, so every copy of the old one is stale.
  void forget(Variable variable);

  /// All the facts, sorted, in the compact form in which they are kept between blocks.
  using Facts = std::vector<std::pair<Place, Variable>>;
  Facts facts() const { return {byPlace_.begin(), byPlace_.end()}; }

 private:
  std::set<std::pair<Place, Variable>> byPlace_;
  std::set<std::pair<Variable, Place>> byVariable_;
};

}  // namespace spillway::check
