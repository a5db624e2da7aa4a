// Draws code to order, for the topics of the analyses.
#pragma once

#include "core/teach/analysis/form.h"
#include "core/teach/drafts.h"

namespace spillway::teach {

/// Blocks that jump about, with statements that suit the topic.
Problem draftJumps(const Request& request, Dice& dice);
/// One block, with some repeats.
Problem draftRepeats(const Request& request, Dice& dice);
Problem draftPointers(const Request& request, Dice& dice);

/// A topic whose answer is a form.
TopicInfo topicOn(std::string_view name, TopicInfo::Sizes sizes,
                  std::vector<std::string_view> parts, std::vector<TopicInfo::Event> events,
                  const Strings& usual, Problem (*draft)(const Request&, Dice&) = draftJumps);
/// Counts the work, of which there must be so much, and the flaws of a form that is easy to guess.
void appraiseBlanks(Appraisal& found, const Form& form, int wanted);

}  // namespace spillway::teach
