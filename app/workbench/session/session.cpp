#include "app/workbench/session/session.h"

#include <filesystem>

#include "app/workbench/lesson/replay.h"

namespace spillway::workbench {

using Group = scenes::StageInfo::Group;

void Session::open(const Opening& opening) {
  const Lesson& lesson = opening.lesson;
  const Place& place = lesson.here.place;
  document_.begin(lesson, opening.path);
  options_ = opening.options;
  if (needs_.asides) options_.analysis.clear();  // It gets a run of its own.
  if (needs_.everyFunction)
    makeChoicesIn(options_.function, options_.choices);
  else
    onlyFunction_ = options_.function;
  options_.function = place.function;
  guide_.load(lesson);
  takeRun({});
  setPins(lesson.pins);

  const auto marked = std::ranges::find(lesson.bookmarks, place, &Bookmark::place);
  if (marked != lesson.bookmarks.end())
    return guide_.goTo(static_cast<int>(marked - lesson.bookmarks.begin()));
  wantedPlace_ = place;
  compile();
}

Lesson Session::lesson() const {
  Lesson lesson{guide_.title(),
                document_.source().portable(),
                pins(),
                {wantedPlace_.value_or(place())},
                guide_.bookmarks()};
  pipeline::Options options = options_;
  options.function.clear();
  lesson.here.place.recipe = Recipe::of(options, lesson.source);
  return lesson;
}

Lesson Session::lessonToSave() const {
  Lesson whole = lesson();
  if (isUpToDate() && scene() != nullptr) whole.here.trail = trailOf(*showing()->scene(stage()));
  return whole;
}

void Session::setOptions(pipeline::Options options, std::optional<scenes::Stage> stage, int step) {
  options_ = std::move(options);
  if (stage) wantedStage_ = stage;
  wantedStep_ = step;
  changed(Change::Options);
  compile();
}

void Session::setOption(const std::string& name, const std::string& value) {
  pipeline::Options options = options_;
  options.allocation.clear();
  pipeline::setOption(options, name, value);
  const bool mayClash = !options.allocation.empty();
  const bool onTextbook =
      !run_.compilation || run_.compilation->target == pipeline::TargetName::Textbook;
  // The allocator comes first in the table, and its switches make sense only once it is known.
  for (const regalloc::Setting& setting : regalloc::settingTable()) {
    const auto before = options_.allocation.find(std::string(setting.name));
    if (before == options_.allocation.end() || !options.allocation.insert(*before).second) continue;
    try {
      if (mayClash) regalloc::resolve(options.allocation, onTextbook);
    } catch (const UsageError&) {
      options.allocation.erase(before->first);
    }
  }
  setOptions(std::move(options));
}

void Session::setChoices(std::vector<std::string> choices) {
  if (showing() && run_.compilation->units.size() > 1) makeChoicesIn(showing()->unit.name, choices);
  pipeline::Options options = options_;
  options.choices = std::move(choices);
  setOptions(std::move(options));
}

void Session::setFunction(const std::string& name) {
  options_.function = name;
  wantedStep_ = 0;
  startRun(isUpToDate());
}

void Session::setPasses(Group group, bool on) {
  pipeline::Options options = options_;
  if (group == Group::Optimising) {
    options.level = on ? 1 : 0;
  } else {
    options.scheduling = on ? std::nullopt : std::optional(pipeline::Scheduling::None);
    options.wantsSchedule = on;
  }
  setOptions(std::move(options));
}

void Session::take(const scenes::Explanation& explanation) {
  if (!explanation.chosenTiles)
    return explanation.leadsTo ? goTo(*explanation.leadsTo) : toggle(explanation.selection);
  pipeline::Options options = options_;
  options.chosenTiles = *explanation.chosenTiles;
  setOptions(std::move(options), stage(), step());
}

void Session::wantAside(scenes::Stop stop) {
  wantedStage_ = stop.stage;
  wantedStep_ = stop.step;
  startRun(isUpToDate());
}

void Session::visit(const Place& place) {
  const bool isSameRun = isUpToDate() && place.recipe == run_.recipe;
  if (isSameRun && hasSteps(place.stage) &&
      showing()->unit.name ==
          (place.function.empty() ? busiestUnit(*run_.compilation).name : place.function)) {
    look(place);
    return guide_.arrive();
  }
  options_ = place.recipe.optionsFor(document_.source());
  options_.function = place.function;
  wantedPlace_ = place;
  startRun(isSameRun);
}

void Session::startRun(bool again) {
  isCompiling_ = true;
  Run run = again ? run_ : Run{document_.source(), options_};
  run.options.function = onlyFunction_;
  run.options.record = !needs_.stages.empty();
  const scenes::Stage wanted = wantedPlace_ ? wantedPlace_->stage : wantedStage_.value_or(stage());
  start([this, run, wanted, needs = needs_, function = options_.function](
            const std::stop_token& stop) mutable -> std::function<void()> {
    try {
      if (!run.compilation) {
        run.options.stop = stop;
        run.compilation = build(run.source, run.options);
        run.recipe = Recipe::of(run.options, run.source);
      }
      if (function.empty() && needs.opensOnBusiest) function = busiestUnit(*run.compilation).name;
      if (!run.showing || run.showing->unit.name != function) {
        Showing fresh(run.compilation, function);
        fresh.arguments = needs.arguments;
        fresh.input = needs.input;
        if (run.showing) fresh.runs = run.showing->runs;
        run.showing = prepared(std::move(fresh), stop, needs.stages, needs.pictures);
      }
      run.aside = needs.asides && scenes::isSwitchedOff(*run.showing, wanted)
                      ? asideFor(wanted, run.source, *run.showing, stop)
                      : nullptr;
      return [this, run = std::move(run)] { takeRun(run); };
    } catch (...) {
      return [this, failure = std::current_exception()] { fail(failure); };
    }
  });
}

void Session::takeRun(Run run) {
  run_ = std::move(run);
  failure_ = nullptr;
  isCompiling_ = false;
  const std::optional<Place> place = run_.showing ? std::exchange(wantedPlace_, {}) : std::nullopt;
  if (place) wantedStage_ = place->stage;
  changed(Change::NewRun);
  setAside(run_.aside);
  show(run_.showing, std::exchange(wantedStep_, {}).value_or(step()),
       std::exchange(wantedStage_, {}));
  if (!place) return;
  look(*place);
  guide_.arrive();
}

void Session::fail(std::exception_ptr failure) {
  failure_ = std::move(failure);
  changed(Change::Failure);
  guide_.arrive();
}

void Session::changed(Change change) {
  if (change == Change::Jump || change == Change::Step) guide_.follow();
  if (change == Change::Pins) changed(Change::ReviewIsDue);
}

}  // namespace spillway::workbench
