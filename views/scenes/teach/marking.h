// The words in which a learner is told what is wrong.
#pragma once

#include <string>

#include "core/teach/judge.h"

namespace spillway::scenes {

/// A sentence or two, with the evidence: "a has degree 3 (b, c and d), which is not below K = 3."
std::string whyNot(const teach::Step& step, const teach::Refusal& refusal);

}  // namespace spillway::scenes
