#include "core/teach/names.h"

#include <algorithm>

#include "core/base/text.h"

namespace spillway::teach {
namespace {

std::string loosely(std::string_view name) {
  std::string key = lowerCase(name);
  std::erase_if(key, [](char c) { return c == '.' || c == '_' || c == '$' || c == '%'; });
  return key;
}

}  // namespace

void NameTable::add(const std::string& name, int id) {
  const bool again = !exact_.insert_or_assign(name, id).second;
  const auto [entry, fresh] = loose_.try_emplace(loosely(name), id);
  if (!fresh && entry->second != id) entry->second = again ? std::optional(id) : std::nullopt;
  longest_ = std::max(longest_, name.size());
}

std::optional<int> NameTable::find(std::string_view word) const {
  if (const auto found = exact_.find(word); found != exact_.end()) return found->second;
  const auto found = loose_.find(loosely(word));
  return found == loose_.end() ? std::nullopt : found->second;
}

std::vector<int> NameTable::split(std::string_view word) const {
  constexpr std::size_t kLongestWord = 200;
  if (word.size() > kLongestWord) return {};
  // For each place in the word, the names that make up the rest of it.
  std::vector<std::optional<std::vector<int>>> rest(word.size() + 1);
  rest.back().emplace();
  for (std::size_t at = word.size(); at-- > 0;) {
    for (const std::string_view joint : {"·", "&", "+", "/"})
      if (word.substr(at).starts_with(joint)) rest[at] = rest[at + joint.size()];
    for (std::size_t size = std::min(longest_, word.size() - at); size > 0 && !rest[at]; --size) {
      const std::optional<int> id = find(word.substr(at, size));
      if (!id || !rest[at + size]) continue;
      rest[at] = rest[at + size];
      rest[at]->insert(rest[at]->begin(), *id);
    }
  }
  return rest[0].value_or(std::vector<int>());
}

regalloc::NodeId registerNamed(const regalloc::Problem& problem, std::string_view word) {
  for (regalloc::NodeId reg(0); reg.index < problem.k; ++reg.index)
    if (problem.nodes[reg].name == word) return reg;
  for (const std::string& wanted : {lowerCase(word), "r" + lowerCase(word)})
    for (regalloc::NodeId reg(0); reg.index < problem.k; ++reg.index)
      if (lowerCase(problem.nodes[reg].name) == wanted) return reg;
  return {};
}

}  // namespace spillway::teach
