// Which symbol each name means.
#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/front/c/tree.h"

namespace spillway::front::c {

class Scopes {
 public:
  void enter() { declared_.emplace_back(); }
  void leave() {
    for (const Symbol* symbol : declared_.back()) meanings_[symbol->name].pop_back();
    declared_.pop_back();
  }

  /// Null if the name is not declared.
  Symbol* find(std::string_view name) const {
    const auto found = meanings_.find(std::string(name));
    return found == meanings_.end() || found->second.empty() ? nullptr
                                                             : found->second.back().symbol;
  }

  /// Null unless the innermost scope declares the name.
  Symbol* findHere(const std::string& name) const {
    Symbol* symbol = find(name);
    return symbol != nullptr && meanings_.at(name).back().depth == declared_.size() ? symbol
                                                                                    : nullptr;
  }

  void add(Symbol& symbol) {
    meanings_[symbol.name].push_back({&symbol, declared_.size()});
    declared_.back().push_back(&symbol);
  }

 private:
  struct Meaning {
    Symbol* symbol;
    std::size_t depth;
  };

  std::unordered_map<std::string, std::vector<Meaning>> meanings_;  // The innermost is the last.
  std::vector<std::vector<const Symbol*>> declared_;                // By each open scope.
};

}  // namespace spillway::front::c
