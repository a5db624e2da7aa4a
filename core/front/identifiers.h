// Gives names that a language can spell to things whose own names it may not.
#pragma once

#include <map>
#include <set>
#include <string>

#include "core/base/text.h"

namespace spillway::front {

class Identifiers {
 public:
  /// `others` are the characters that a name may have besides letters, digits and `_`.
  explicit Identifiers(std::string_view others = "") : others_(others) {}

  void reserve(std::string_view name) { taken_.emplace(name); }

  /// The same each time, and different for each name.
  const std::string& of(const std::string& name) {
    std::string& own = given_[name];
    if (own.empty()) own = fresh(name);
    return own;
  }

  std::string fresh(std::string name) {
    for (char& c : name)
      if (std::isalnum(static_cast<unsigned char>(c)) == 0 && others_.find(c) == std::string::npos)
        c = '_';
    if (name.empty() || std::isalpha(static_cast<unsigned char>(name[0])) == 0) name.insert(0, "t");
    std::string candidate = name;
    for (int& count = counts_[name]; !taken_.insert(candidate).second;)
      candidate = name + "_" + std::to_string(++count);
    return candidate;
  }

 private:
  std::string_view others_;
  std::map<std::string, std::string> given_;
  std::map<std::string, int> counts_;
  std::set<std::string> taken_;
};

}  // namespace spillway::front
