#include "core/check/contents.h"

namespace spillway::check {
namespace {

/// The second halves of the pairs that begin with `key`. A default value sorts before any other.
template <class Key, class Value>
std::vector<Value> pairedWith(const std::set<std::pair<Key, Value>>& pairs, Key key) {
  std::vector<Value> values;
  for (auto pair = pairs.lower_bound({key, {}}); pair != pairs.end() && pair->first == key; ++pair)
    values.push_back(pair->second);
  return values;
}

}  // namespace

std::vector<Contents::Variable> Contents::variablesIn(Place place) const {
  return pairedWith(byPlace_, place);
}

std::vector<Contents::Place> Contents::placesOf(Variable variable) const {
  return pairedWith(byVariable_, variable);
}

void Contents::add(Place place, Variable variable) {
  byPlace_.emplace(place, variable);
  byVariable_.emplace(variable, place);
}

void Contents::clear(Place place) {
  for (const Variable variable : variablesIn(place)) {
    byPlace_.erase({place, variable});
    byVariable_.erase({variable, place});
  }
}

void Contents::forget(Variable variable) {
  for (const Place place : placesOf(variable)) {
    byPlace_.erase({place, variable});
    byVariable_.erase({variable, place});
  }
}

}  // namespace spillway::check
