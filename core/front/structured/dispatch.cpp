#include "core/front/structured/dispatch.h"

#include <algorithm>
#include <span>

namespace spillway::structured {
namespace {

using Cases = std::span<const std::pair<Word, int>>;

Probe::Target plan(Cases cases, int otherwise, std::vector<Probe>& probes) {
  if (cases.empty()) return {false, otherwise};
  const int here = static_cast<int>(probes.size());
  const Word least = cases.front().first;
  const std::uint64_t spread = static_cast<std::uint64_t>(cases.back().first) - least;
  probes.emplace_back();

  if (std::ssize(cases) >= kLeastCasesInTable &&
      spread < std::min<std::uint64_t>(kMostEntriesPerCase * cases.size(), kMostEntries)) {
    Probe table{Probe::Kind::Table};
    table.targets.assign(spread + 1, {false, otherwise});
    for (const auto& [value, successor] : cases) table.targets[value - least].index = successor;
    probes[here] = {Probe::Kind::InRange,
                    least,
                    std::ssize(table.targets),
                    {{true, here + 1}, {false, otherwise}}};
    probes.push_back(std::move(table));
  } else if (std::ssize(cases) > kMostCasesInTurn) {
    const std::size_t middle = cases.size() / 2;
    const Probe::Target below = plan(cases.first(middle), otherwise, probes);
    const Probe::Target rest = plan(cases.subspan(middle), otherwise, probes);
    probes[here] = {Probe::Kind::Less, cases[middle].first, 0, {below, rest}};
  } else {
    const Probe::Target rest = plan(cases.subspan(1), otherwise, probes);
    probes[here] = {Probe::Kind::Equal, least, 0, {{false, cases[0].second}, rest}};
  }
  return {true, here};
}

int mostTestsFrom(const std::vector<Probe>& probes, Probe::Target target) {
  if (!target.isProbe || probes[target.index].kind == Probe::Kind::Table) return 0;
  const std::vector<Probe::Target>& next = probes[target.index].targets;
  return 1 + std::max(mostTestsFrom(probes, next[0]), mostTestsFrom(probes, next[1]));
}

}  // namespace

std::vector<Probe> planDispatch(const Node& node) {
  std::vector<Probe> probes;
  const Probe::Target first = plan(node.cases, node.otherwise, probes);
  if (probes.empty()) probes.push_back({.targets = {first}});
  return probes;
}

ir::Dispatch summaryOf(const Node& node) {
  if (node.cases.empty()) return {node.span.line};
  const std::vector<Probe> probes = planDispatch(node);
  return {node.span.line,
          static_cast<int>(node.cases.size()),
          node.cases.front().first,
          node.cases.back().first,
          static_cast<int>(std::ranges::count(probes, Probe::Kind::Table, &Probe::kind)),
          mostTestsFrom(probes, {true, 0})};
}

}  // namespace spillway::structured
