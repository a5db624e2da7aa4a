// The readers and markers of the four forms that an allocation may take: steps, an assignment, an
// allocator's JSON, and rewritten code.
#pragma once

#include <functional>
#include <optional>

#include "core/teach/allocation/allocation.h"

namespace spillway::teach {

/// None unless the answer is JSON, under a heading or not.
std::optional<Tally> markIfJson(Attempt& attempt);
/// None unless the answer is rewritten code.
std::optional<ir::Program> asCode(Attempt& attempt);
Tally markCode(Attempt& attempt, const ir::Program& rewritten);

/// The allocator's steps. A place, `a = r1`, is a select that holds in any order.
std::vector<Step> readAllocation(const std::vector<Line>& lines, const pipeline::Unit& unit,
                                 Margin& margin);
/// How many lines are statements of code. It is 0 if the answer is rather an assignment, or steps.
int statementsIn(const std::vector<Line>& lines, const ir::Program& problem);
/// Code under any heading, in which a keyword may be misspelt. Throws as `read` does.
ir::Program readRewritten(std::string_view text, Margin& margin,
                          const std::function<ir::Program(std::string_view)>& read);

/// One function's part of what `alloc --json` prints, as selects that hold in any order. Throws
/// `InputError`.
std::vector<Step> readAssignmentJson(std::string_view text, const std::string& function);
bool meansMemory(const Word& word);

/// `places` are selects, or spills. Without `asHomework` a needless spill is only noted.
Tally markAssignment(const pipeline::Unit& unit, const std::vector<Step>& places, bool asHomework,
                     const std::stop_token& stop);
/// How far the first round's graph, with these places, is from its optimum.
Distance distanceOf(const pipeline::Unit& unit, const std::vector<Step>& places,
                    const std::stop_token& stop);

/// `unit` is the program on the textbook target, which tells its registers and what K is. Moves and
/// spill code that cost more than `allowance` are needless. Unless the code can be matched with the
/// program, the one finding is `Differs` or `Reordered`.
Tally markCode(const pipeline::Unit& unit, const ir::Function& rewritten,
               std::optional<std::int64_t> allowance);

}  // namespace spillway::teach
