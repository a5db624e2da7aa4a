// Locations form classes, and each class points to just one. So one pass over the statements, with
// union-find, is enough.
#include <map>

#include "core/analysis/points_to.h"
#include "core/base/partition.h"

namespace spillway::analysis {
namespace {

class Unifier {
 public:
  /// The first classes are the locations. A statement makes at most three more, which are empty.
  Unifier(const Constraints& constraints, bool waits)
      : locations_(constraints.locations.size()),
        waits_(waits),
        partition_(locations_ + 3 * static_cast<int>(constraints.all.size())) {
    for (const Location location : constraints.locations.ids()) classes_.add({{location}});
  }

  Steensgaard::Joined take(const Constraint& c, bool records) {
    records_ = records;
    const bool stores = c.kind == Constraint::Kind::Store;
    const Location into = stores ? targetOf(targetOf(c.p)) : targetOf(c.p);
    const Location from = c.kind == Constraint::Kind::Address ? c.q
                          : c.kind == Constraint::Kind::Load  ? targetOf(targetOf(c.q))
                                                              : targetOf(c.q);
    if (waits_ && classOf(from).members.empty())
      classOf(from).waiting.push_back(into);
    else
      join(into, from);
    return std::exchange(step_, {});
  }

  /// The class that it points to, which is none if it has never been asked for.
  Location existingTargetOf(Location location) {
    const Location target = classOf(location).target;
    return target.valid() ? partition_.leaderOf(target) : target;
  }
  Locations membersOf(Location leader) {
    Locations members = leader.valid() ? classOf(leader).members : Locations();
    std::ranges::sort(members);
    return members;
  }

 private:
  struct Class {
    Locations members;
    Location target;
    Locations waiting;  // To be joined with it, once it has a member.
  };

  Class& classOf(Location location) { return classes_[partition_.leaderOf(location)]; }

  Location targetOf(Location location) {
    if (!classOf(location).target.valid()) {
      const Location empty = classes_.add({});
      classOf(location).target = empty;
    }
    return classOf(location).target;
  }

  /// Unites first, and only then goes on to the targets. The other way round, a cycle never ends.
  void join(Location first, Location second) {
    for (std::vector pending = {std::pair(first, second)}; !pending.empty();) {
      Location a = partition_.leaderOf(pending.back().first);
      Location b = partition_.leaderOf(pending.back().second);
      pending.pop_back();
      if (a == b) continue;
      if (records_ && !classes_[a].members.empty() && !classes_[b].members.empty())
        step_.united.emplace_back(membersOf(a), membersOf(b));
      const auto size = [&](Location c) {
        return classes_[c].members.size() + classes_[c].waiting.size();
      };
      if (size(a) < size(b)) std::swap(a, b);
      const Class gone = std::exchange(classes_[b], {});
      partition_.join(b, a);
      Class& kept = classes_[a];
      std::ranges::copy(gone.members, std::back_inserter(kept.members));
      std::ranges::copy(gone.waiting, std::back_inserter(kept.waiting));
      if (!kept.target.valid()) kept.target = gone.target;
      if (gone.target.valid()) pending.emplace_back(kept.target, gone.target);
      if (!kept.members.empty())
        for (const Location other : std::exchange(kept.waiting, {})) pending.emplace_back(other, a);
    }
  }

  int locations_;
  bool waits_;
  bool records_ = false;
  Partition<Location> partition_;
  IdVector<Location, Class> classes_;
  Steensgaard::Joined step_;
};

}  // namespace

Steensgaard::Steensgaard(const Constraints& constraints, const Conventions& conventions,
                         const Run& run) {
  Trace trace = run.trace(recording);
  Unifier unifier(constraints, conventions.joinWaits);
  for (const Constraint& constraint : constraints.all) {
    trace.pollStop();
    Joined step = unifier.take(constraint, trace.recording());
    if (!trace.recording()) continue;
    for (const Location each : constraints.locations.ids())
      step.sets.add(unifier.membersOf(unifier.existingTargetOf(each)));
    trace.record(std::move(step), 10 * static_cast<std::size_t>(constraints.locations.size()));
  }
  std::map<Location, int> listed;
  for (const Location each : constraints.locations.ids()) {
    const auto [entry, isNew] = listed.try_emplace(unifier.existingTargetOf(each), classes.size());
    if (isNew) classes.push_back(unifier.membersOf(entry->first));
    target.add(entry->second);
  }
}

// Whatever such a constraint joins stays empty, so no set depends on it.
Constraints onlyPointers(Constraints constraints, const Steensgaard& solved) {
  std::erase_if(constraints.all, [&](const Constraint& c) {
    return solved.targetsOf(c.kind == Constraint::Kind::Store ? c.q : c.p).empty();
  });
  return constraints;
}

}  // namespace spillway::analysis
