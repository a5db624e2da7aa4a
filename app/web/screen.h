// A session, as the page shows it.
#pragma once

#include "app/web/panes.h"
#include "app/workbench/session/session.h"

namespace spillway::web {

/// What never changes: the colours, the samples, the course and the topics.
Json catalogue();
Json screenOf(workbench::Session& session, Panes& panes);
/// The meanings of the terms that a text uses.
Json termsIn(std::string_view text);

}  // namespace spillway::web
