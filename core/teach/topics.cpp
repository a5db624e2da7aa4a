#include "core/teach/topics.h"

#include "core/analysis/report.h"

namespace spillway::teach {

std::optional<Topic> topicNamed(std::string_view name) {
  for (const Topic topic : kTopics)
    if (topic->name == lowerCase(name) || topic->stage == lowerCase(name)) return topic;
  return std::nullopt;
}

pipeline::Options optionsFor(Topic topic, pipeline::Options options) {
  options.record = true;
  options.analysis = analysis::analysisNamed(topic->stage) != nullptr ? topic->stage : "";
  if (topic->askFor != nullptr) topic->askFor(options);
  return options;
}

}  // namespace spillway::teach
