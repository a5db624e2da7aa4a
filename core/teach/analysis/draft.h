// Draws code to order, for the topics of the analyses.
#pragma once

#include "core/teach/drafts.h"

namespace spillway::teach {

/// Blocks that jump about, with statements that suit the topic.
Problem draftJumps(const Request& request, Dice& dice);
/// One block, with some repeats.
Problem draftRepeats(const Request& request, Dice& dice);
Problem draftPointers(const Request& request, Dice& dice);

}  // namespace spillway::teach
