// The commands that give something, and leave the session as it is.
#pragma once

#include "app/web/panes.h"
#include "app/workbench/session/session.h"

namespace spillway::web {

Json runProgram(const workbench::Session& session, const Json& command);
Json checkAnswer(const workbench::Session& session, const Json& command);
/// The text of a picture, a lesson, the assembly, or the stage's steps.
Json save(const workbench::Session& session, const Json& command);

}  // namespace spillway::web
