#include "core/teach/topics.h"

#include "core/pipeline/studies.h"

namespace spillway::teach {

std::optional<Topic> topicNamed(std::string_view name) {
  for (const Topic topic : kTopics)
    if (topic->name == lowerCase(name) || topic->stage == lowerCase(name)) return topic;
  return std::nullopt;
}

pipeline::Options optionsFor(Topic topic, pipeline::Options options) {
  options.record = true;
  pipeline::askForAnalysis(analysis::analysisNamed(topic->stage) != nullptr ? topic->stage : "",
                           options);
  if (topic->askFor != nullptr) topic->askFor(options);
  return options;
}

}  // namespace spillway::teach
