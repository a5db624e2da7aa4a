// A source as a problem, against which answers are marked.
#pragma once

#include "app/workbench/build.h"
#include "core/teach/marks.h"

namespace spillway::workbench {

/// Reads the problem, and its rubric if it has one. With `changes` it has one in any case. Throws
/// `InputError`, or `UsageError` if they do not fit the topic.
teach::Marking markingOf(const Source& problem, pipeline::Options options,
                         std::optional<teach::Topic> topic = {},
                         const std::optional<teach::Rubric>& changes = {});

}  // namespace spillway::workbench
