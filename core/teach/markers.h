// The markers of each kind of answer, between which `mark` chooses.
#pragma once

#include "core/teach/answer.h"
#include "core/teach/marks.h"

namespace spillway::teach {

Marks markLiveness(const std::vector<LiveLine>& truth, const std::vector<Line>& answer);
Marks markInterference(const pipeline::Unit& unit, const std::vector<Line>& answer);
Marks markDependences(const pipeline::Unit& unit, const std::vector<Line>& answer);
Marks markInduction(const std::vector<LoopVariable>& truth, const std::vector<Line>& answer);

/// `places` are selects, or spills. Without `complete`, a variable may go without a place.
Marks markAssignment(const pipeline::Unit& unit, const std::vector<Step>& places, bool complete,
                     const std::stop_token& stop);
/// How far the first round's graph, with these places, is from its optimum.
Distance distanceOf(const pipeline::Unit& unit, const std::vector<Step>& places,
                    const std::stop_token& stop);

/// `original` has no phis. `unit` is the same on the textbook target, which tells its registers and
/// what K is.
Marks markCode(const ir::Function& original, const ir::Function& rewritten,
               const pipeline::Unit& unit);

/// Sets the verdict by the findings.
Marks concluded(Marks marks);

}  // namespace spillway::teach
