// A whole example at a step, as the fragment of the page's address:
//
//   source=a%20%3A%3D%201&k=3&stage=allocate&step=7
//
// Its keys are `source`, `name`, `format`, `function`, `stage`, `step`, `view`, `choose` and the
// compiler's options. A program of several files travels as a `lesson`.
#pragma once

#include "app/workbench/session/session.h"

namespace spillway::workbench {

std::string addressOf(const Session& session);
/// Throws `InputError` or `UsageError`.
Opening openingAt(std::string_view fragment);

}  // namespace spillway::workbench
