// An edge a → b says that pts(a) ⊆ pts(b). Loads and stores add edges as the sets grow.
#include <fmt/format.h>

#include <deque>
#include <set>

#include "core/analysis/points_to.h"
#include "core/base/sets.h"

namespace spillway::analysis {

Andersen::Andersen(const Constraints& constraints, const Run& run)
    : sets(constraints.locations.size()) {
  using enum Constraint::Kind;
  Trace trace = run.trace(recording);
  IdVector<Location, std::set<Location>> edges(sets.size());
  IdVector<Location, std::vector<int>> dereferences(sets.size());
  for (int i = 0; const auto& [kind, p, q, span] : constraints.all) {
    if (kind == Address) sets[p].push_back(q);
    if (kind == Copy) edges[q].insert(p);
    if (kind == Load || kind == Store) dereferences[kind == Load ? q : p].push_back(i);
    ++i;
  }

  std::deque<Location> worklist;
  IdVector<Location, bool> isQueued(sets.size());
  const auto queue = [&](Location location) {
    if (!isQueued[location]) worklist.push_back(location);
    isQueued[location] = true;
  };
  for (const Location location : sets.ids()) {
    makeSet(sets[location]);
    if (!sets[location].empty()) queue(location);
  }

  for (std::int64_t entries = 0, work = 0; !worklist.empty();) {
    trace.pollStop();
    const Location taken = worklist.front();
    worklist.pop_front();
    isQueued[taken] = false;
    Taken step{taken};
    for (const int i : dereferences[taken])
      for (const Location target : sets[taken]) {
        const Constraint& c = constraints.all[i];
        const auto [from, to] = c.kind == Load ? std::pair(target, c.p) : std::pair(c.q, target);
        if (from == to || !edges[from].insert(to).second) continue;
        step.edges.push_back({from, to, i});
        queue(from);
      }
    for (const Location to : edges[taken]) {
      Locations added;
      std::ranges::set_difference(sets[taken], sets[to], std::back_inserter(added));
      if (added.empty()) continue;
      unite(sets[to], added);
      entries += std::ssize(added);
      step.grown.emplace_back(to, std::move(added));
      queue(to);
    }
    entries += std::ssize(step.edges);
    work +=
        std::ssize(sets[taken]) * (std::ssize(edges[taken]) + 20 * std::ssize(dereferences[taken]));
    if (entries > kMostPointsToEntries || work > 200 * kMostPointsToEntries)
      throw InputError({},
                       fmt::format("the program is too large for Andersen's analysis, whose sets "
                                   "and edges may have {} entries; Steensgaard's has no limit",
                                   kMostPointsToEntries));
    trace.watch([&] { step.worklist.assign(worklist.begin(), worklist.end()); });
    trace.record(std::move(step), worklist.size());
  }
}

}  // namespace spillway::analysis
