// The conventions that bear on one analysis, to choose from.
#pragma once

#include "app/gui/kit.h"
#include "core/analysis/report.h"

namespace spillway::gui {

/// Fills the menu anew. `changed` gets the conventions after each choice.
void listConventions(QMenu& menu, const analysis::Info& info, const analysis::Conventions& present,
                     const std::function<void(analysis::Conventions)>& changed);

}  // namespace spillway::gui
