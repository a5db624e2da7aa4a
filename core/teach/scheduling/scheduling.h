// The topic of list scheduling: the order in which the lines of a block issue.
#pragma once

#include <memory>
#include <span>

#include "core/teach/attempt.h"
#include "core/teach/drafts.h"

namespace spillway::teach {

/// Throws `InputError` if there was nothing to schedule.
std::unique_ptr<Judge> scheduleJudge(const schedule::Record& record);

bool suggestsSchedule(const Line& line, std::span<const Word> rest);
Tally markSchedule(Attempt& attempt);
/// An answer that is the program in another order. Requires: the problem is code.
Tally markReordered(Attempt& attempt, const ir::Program& rewritten);

}  // namespace spillway::teach
