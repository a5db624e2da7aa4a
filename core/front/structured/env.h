// env: the current SSA name of each source variable.
//
// The algorithm gives each arm of an `if` a copy of env. Real copies would cost time for every
// variable at every `if`. So there is one env, with a trail of its changes by which an arm is
// undone, and an arm costs only what it assigns.
#pragma once

#include <map>
#include <vector>

#include "core/front/structured/events.h"

namespace spillway::structured {

class Env {
 public:
  /// In order of declaration.
  using Names = std::map<SourceId, VarId>;

  struct Mark {
    std::size_t trail = 0;
    int declared = 0;
  };

  /// Makes room for the next source variable, which has no name yet.
  void declare() { names_.add({}); }
  VarId operator[](SourceId source) const { return names_[source]; }
  void set(SourceId source, VarId name);

  Mark mark() const { return {trail_.size(), names_.size()}; }
  /// Goes back to the mark. Returns the names that variables declared before it have lost.
  Names undoTo(Mark mark);

  /// The entries that may have changed since this was last asked.
  std::vector<Binding> takeChanges();
  void forgetChanges() { touched_.clear(); }

 private:
  IdVector<SourceId, VarId> names_;
  std::vector<Binding> trail_;  // What each change replaced.
  std::vector<SourceId> touched_;
};

}  // namespace spillway::structured
