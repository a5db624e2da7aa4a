#include "app/workbench/marking.h"

#include "core/front/readers.h"

namespace spillway::workbench {

teach::Marking markingOf(const Source& problem, pipeline::Options options,
                         std::optional<teach::Topic> topic,
                         const std::optional<teach::Rubric>& changes) {
  options.choices.clear();
  options.record = false;
  if (!topic) topic = teach::topicOf(problem.text);
  if (topic && (*topic)->isAnalysis() && *topic != &teach::kFrames) options.byFrontiers = true;
  teach::Marking marking{build(problem, options)->input, options, topic};
  if (marking.topic == teach::topicOf(problem.text)) marking.rubric = teach::rubricOf(problem.text);
  if (changes) marking.rubric = teach::amended(marking.rubric, *changes);
  if (changes && marking.topic) teach::requireFits(*marking.rubric, *marking.topic);
  if (const front::Format format = problem.formatToRead();
      format == front::Format::Bril || format == front::Format::BrilJson)
    marking.readCode = [](std::string_view text) { return front::readBrilText(text); };
  return marking;
}

}  // namespace spillway::workbench
