#include "core/teach/play/fresh.h"

#include "core/front/readers.h"
#include "core/teach/generator.h"

namespace spillway::play {

SharedRun freshProblem(teach::Topic topic, int size, std::uint64_t seed,
                       const std::stop_token& stop) {
  const analysis::Conventions conventions = teach::usualConventionsOn(topic);
  const teach::Problem problem =
      teach::Generator({topic, size, {}, seed, {.conventions = conventions}}, stop).next();
  const pipeline::Options options = teach::optionsFor(topic, {.conventions = conventions});
  SharedRun run = survey(problem.input, options, {}, stop);
  if (topic->forPractice == nullptr) return run;

  const std::string text = topic->forPractice(run->unit());
  Notes notes;
  return survey(front::readTextbook(text, notes), options, {}, stop);
}

SharedRun ownProblem(teach::Topic topic, const pipeline::Input& input, pipeline::Options options,
                     const std::string& function, const std::stop_token& stop) {
  options.choices.clear();
  if (regalloc::resolve(options.allocation, true).allocator !=
      regalloc::Settings::Allocator::Mlrisc)
    options.allocation.clear();
  return survey(input, teach::optionsFor(topic, std::move(options)), function, stop);
}

}  // namespace spillway::play
