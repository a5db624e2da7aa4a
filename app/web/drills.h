// Practice and what-if. While one of them is open, it has the pictures and the steps.
#pragma once

#include "app/web/panes.h"
#include "app/workbench/session/session.h"

namespace spillway::web {

class Drill {
 public:
  virtual ~Drill() = default;

  /// Returns whether the drill goes on.
  virtual bool obey(const std::string& name, const Json& command) = 0;
  /// What a click on this says: a name, a whole answer, or nothing.
  virtual std::string wordsFor(figure::Subject subject) const = 0;
  virtual Json show(Panes& panes) = 0;
};

/// On the command's `topic` and `number`, or with neither on the stage that is shown.
std::unique_ptr<Drill> practice(const workbench::Session& session, const Json& command);
std::unique_ptr<Drill> whatIf(workbench::Session& session);

}  // namespace spillway::web
