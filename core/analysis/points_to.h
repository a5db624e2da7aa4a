// What pointers may point to, whatever the order of the statements and whoever the caller is.
//
// A location is a variable, an array or a struct as a whole, or a place that allocates. The whole
// program is first boiled down to four kinds of statement. Andersen (1994) reads each as a subset,
// and Steensgaard (1996) as an equality, which is quicker and coarser.
#pragma once

#include "core/analysis/conventions.h"
#include "core/analysis/set_problem.h"

namespace spillway::analysis {

using Location = Id<struct LocationTag>;
using Locations = std::vector<Location>;
using PointsTo = IdVector<Location, Locations>;

struct Constraint {
  enum class Kind {
    Address,  // p := &q
    Copy,     // p := q
    Load,     // p := *q
    Store,    // *p := q
  };
  Kind kind;
  Location p;
  Location q;
  SourceSpan span;
};

struct Constraints {
  explicit Constraints(const ir::Program& program);

  struct Info {
    std::string name;
    std::string function;  // Empty for what all of them share.
    bool isTemporary = false;
  };
  /// One of another function's is `main:a`.
  std::string nameOf(Location location, const std::string& from) const;

  IdVector<Location, Info> locations;  // In natural order of their names.
  std::vector<Constraint> all;
};

/// Andersen's sets and edges can grow with the square of the program.
inline constexpr std::int64_t kMostPointsToEntries = 5'000'000;

struct Andersen {
  /// Throws `InputError` past `kMostPointsToEntries`.
  Andersen(const Constraints& constraints, const Run& run);

  /// A location is taken from the worklist.
  struct Taken {
    struct Edge {
      Location from;
      Location to;
      int constraint;
    };
    Location location;
    std::vector<Edge> edges;                            // That its set now implies.
    std::vector<std::pair<Location, Locations>> grown;  // With what is new in each.
    Locations worklist;
  };

  PointsTo sets;
  Recording<Taken> recording;
};

struct Steensgaard {
  Steensgaard(const Constraints& constraints, const Conventions& conventions, const Run& run);

  /// After each constraint.
  struct Joined {
    std::vector<std::pair<Locations, Locations>> united;  // Classes that both had locations.
    PointsTo sets;
  };

  /// All of the one class that it points to.
  const Locations& targetsOf(Location location) const { return classes[target[location]]; }

  std::vector<Locations> classes;
  IdVector<Location, int> target;
  Recording<Joined> recording;
};

/// Without the constraints that never move a pointer, as those on plain numbers do not.
Constraints onlyPointers(Constraints constraints, const Steensgaard& solved);

}  // namespace spillway::analysis
