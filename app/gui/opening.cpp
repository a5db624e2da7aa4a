#include "app/gui/opening.h"

namespace spillway::gui {

Opening Opening::of(workbench::Lesson lesson, const QString& path) {
  pipeline::Options options = lesson.here.place.recipe.optionsFor(lesson.source);
  options.function = lesson.here.place.function;
  return {std::move(lesson), path, std::move(options)};
}

Opening Opening::of(workbench::Source source, pipeline::Options options, scenes::Stage stage) {
  scenes::askFor(stage, options);
  workbench::makeChoicesIn(options.function, options.choices);
  workbench::Place place{.function = options.function, .stage = stage};
  return {{.source = std::move(source), .here = {std::move(place)}}, {}, std::move(options)};
}

Opening Opening::of(const workbench::Sample& sample) {
  return of(workbench::Source{std::string(sample.file), sample.text()}, sample.options,
            sample.stage);
}

Opening Opening::of(const workbench::Flags& flags, std::optional<int> step) {
  const std::optional<scenes::Stage> stage = scenes::stageNamed(flags.stage);
  const workbench::Source source =
      flags.file.empty() ? of(workbench::samples()[0]).lesson.source : flags.source();
  Opening opening = of(source, flags.options(), stage.value_or(flags.lesson.here.place.stage));
  workbench::Place& place = opening.lesson.here.place;
  if (flags.isLesson && !stage && !step && flags.function.empty() && !flags.changesLesson()) {
    opening = of(flags.lesson);
  } else {
    if (place.function.empty())
      opening.options.function = place.function = flags.lesson.here.place.function;
    place.step = step.value_or(0);
    opening.lesson = {
        flags.lesson.title, source, flags.lesson.pins, {place}, flags.lesson.bookmarks};
  }
  if (flags.file != "-") opening.path = QString::fromStdString(flags.file);
  return opening;
}

}  // namespace spillway::gui
