// What the window and the page say of a failure, a run and an answer.
#pragma once

#include <exception>

#include "app/workbench/execute.h"
#include "core/teach/marks.h"

namespace spillway::workbench {

/// What has gone wrong, whoever is at fault.
Diagnostic diagnosticOf(const std::exception_ptr& failure);
/// "Line 3, column 7: ...".
std::string inWords(const Diagnostic& diagnostic);

/// How it ended, and then its counts, a line each.
std::string reportOn(const RunResult& result, const Notes& notes, Venue venue);

std::string verdictOn(const teach::Marks& marks);
/// With its line of the answer.
std::string inWords(const teach::Finding& finding);
/// Why no marks could be given: for a fault of the answer's, or of the problem's.
std::string whyUnmarked(const Diagnostic& failure, bool isInAnswer);

}  // namespace spillway::workbench
