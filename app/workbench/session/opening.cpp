#include "app/workbench/session/opening.h"

namespace spillway::workbench {

Opening Opening::of(Lesson lesson, const std::string& path) {
  pipeline::Options options = lesson.here.place.recipe.optionsFor(lesson.source);
  return {std::move(lesson), path, std::move(options)};
}

Opening Opening::of(Source source, pipeline::Options options, scenes::Stage stage) {
  scenes::askFor(stage, options);
  Place place{.function = options.function, .stage = stage};
  return {{.source = std::move(source), .here = {std::move(place)}}, {}, std::move(options)};
}

Opening Opening::of(const Sample& sample) {
  return of({std::string(sample.file), sample.text()}, asWritten(sample.options),
            scenes::stageNamed(sample.stage).value());
}

Opening Opening::of(const Flags& flags, std::optional<int> step) {
  Opening opening{flags.lesson, flags.file == "-" ? "" : flags.file, flags.options()};
  if (flags.file.empty()) opening.lesson.source = of(samples()[0]).lesson.source;
  const bool isElsewhere = !flags.stage.empty() || !flags.function.empty();
  if (!isElsewhere && !step && !flags.changesLesson()) return opening;

  Place place = flags.lesson.here.place;
  place.recipe = {};
  if (!flags.function.empty()) place.function = opening.options.function;
  place.stage = scenes::stageNamed(flags.stage).value_or(place.stage);
  place.step = step.value_or(0);
  place.stepName.clear();
  if (isElsewhere) place.view.clear();
  opening.lesson.here = {std::move(place)};
  return opening;
}

Opening Opening::forWindow(const Flags& flags, std::optional<int> step) {
  Opening opening = of(flags, step);
  if (!flags.isLesson && flags.stage.empty() && !step)
    opening.lesson.here.place.stage = usualStageOf(opening.lesson.source);
  return opening;
}

scenes::Stage usualStageOf(const Source& source) {
  using enum front::Format;
  const bool isProgram =
      source.isC() || source.formatToRead() == Bril || source.formatToRead() == BrilJson;
  return isProgram ? &scenes::kOverviewStage : &scenes::kAllocateStage;
}

}  // namespace spillway::workbench
