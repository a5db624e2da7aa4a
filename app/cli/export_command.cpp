#include "app/cli/commands.h"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <cmath>

#include "app/workbench/lesson/replay.h"
#include "core/base/text.h"
#include "views/scenes/machine/machine_scene.h"

namespace spillway::cli {
namespace {

using scenes::Stage;
using workbench::ExportFormat;

struct ExportFlags {
  std::string format;
  std::string steps;
  bool allStages = false;
  bool questions = false;
  std::vector<std::string> views;
  std::string theme = "light";
  formats::Style style;
  std::vector<std::string> shown;
  std::vector<std::string> hidden;
};

/// With no scene, as when there are several, any name will do.
void readSwitches(const ExportFlags& flags, const scenes::Scene* scene,
                  std::map<std::string, bool>& switches) {
  for (const bool on : {true, false}) {
    for (const std::string& id : on ? flags.shown : flags.hidden) {
      if (scene != nullptr && std::ranges::count(scene->switches(), id, &scenes::Switch::id) == 0)
        throw UsageError(fmt::format("this stage has nothing called {} to show or hide", id));
      switches[id] = on;
    }
  }
}

bool isRange(const std::string& steps) {
  return steps == "all" || steps == "bookmarks" || steps.find("..") != std::string::npos;
}

void readSteps(const std::string& text, int count, workbench::StepRange& steps) {
  const auto stepOf = [&](const std::string& word) {
    const std::int64_t step = word == "last" ? count : parseInteger(word).value_or(0);
    if (step < 1 || step > count)
      throw UsageError(fmt::format(
          "--step takes N, A..B, last, all or bookmarks, and this stage has the steps 1 to {}",
          count));
    return static_cast<int>(step) - 1;
  };
  const std::string range = text == "all" ? "1..last" : text;
  const std::size_t dots = range.find("..");
  steps.first = stepOf(range.substr(0, dots));
  steps.last = isRange(range) ? stepOf(range.substr(dots + 2)) : steps.first;
  if (steps.last < steps.first) throw UsageError("--step A..B needs A to be no later than B");
}

formats::Frames bookmarksOf(const Request& request, const ExportFlags& flags) {
  if (request.lesson.bookmarks.empty())
    throw UsageError(request.isLesson ? "this lesson has no bookmarks"
                                      : "--step bookmarks needs a lesson, a .spillway file");
  if (request.changesLesson() || !request.stage.empty() || !request.function.empty())
    throw UsageError(
        "each bookmark has its own options, function and stage, so --step bookmarks takes none");
  workbench::Lesson lesson = request.lesson;
  if (lesson.title.empty()) lesson.title = lesson.source.name;
  for (workbench::Bookmark& bookmark : lesson.bookmarks)
    readSwitches(flags, nullptr, bookmark.place.switches);
  if (flags.questions) workbench::askQuestionsFirst(lesson);
  return workbench::bookmarkFrames(std::move(lesson), flags.views, [&](const std::string& why) {
    printError(fmt::format("{}: note: {}\n", request.file, why));
  });
}

formats::Frames stepsOf(const Request& request, const ExportFlags& flags,
                        const ExportFormat& format) {
  const std::optional<Stage> named = scenes::stageNamed(request.stage);
  std::vector<Stage> stages = {named.value_or(request.lesson.here.place.stage)};
  if (flags.allStages) stages.assign(scenes::kStages.begin(), scenes::kStages.end());
  const auto session = openSession(request, stages, true);
  const std::shared_ptr<const workbench::Showing> showing = session->showing();
  workbench::StepRange range{
      .views = flags.views, .options = session->drawOptions(), .name = showing->unit.name};
  if (range.views.empty() && format.id == ExportFormat::Html)
    range.views = {std::string(workbench::kAllViews)};
  if (flags.allStages) {
    readSwitches(flags, nullptr, range.options.switches);
    return workbench::framesOfAllStages(showing, range.views, range.options);
  }

  // Where the window would turn to another stage, or say in a picture that the program cannot be
  // run, a command fails.
  const Stage stage = named || request.isLesson ? stages[0] : session->stage();
  range.stage = stage;
  if (named == &scenes::kMachineStage) scenes::machineScene(*showing);
  const std::shared_ptr<scenes::Scene> scene = workbench::sharedScene(showing, stage);
  if (request.isLesson && range.views.empty() && format.need <= formats::Need::Slides)
    range.views = {session->view()};
  range.first = range.last = session->step();
  if (!flags.steps.empty() || format.isAnimation())
    readSteps(flags.steps.empty() ? "all" : flags.steps, scene->stepCount(), range);
  range.section = workbench::sectionOf(*showing, stage);
  readSwitches(flags, scene.get(), range.options.switches);
  return workbench::framesOf(scene, range);
}

ExitStatus exportPictures(const Request& request, const ExportFlags& flags) {
  const ExportFormat& format = workbench::exportFormatOf(request.output, flags.format);
  if (flags.allStages && (!request.stage.empty() || !(flags.steps.empty() || flags.steps == "all")))
    throw UsageError("--all-stages takes every step of every stage: leave out --stage and --step");
  const bool unplaced = flags.steps.empty() && !flags.allStages && request.stage.empty() &&
                        request.function.empty() && !request.changesLesson();
  const bool bookmarks = flags.steps == "bookmarks" ||
                         (unplaced && format.isAnimation() && !request.lesson.bookmarks.empty());
  if (flags.questions && !bookmarks) throw UsageError("--questions needs --step bookmarks");
  workbench::Export output{request.output, flags.format, isRange(flags.steps), flags.style};
  if (std::isnan(output.style.seconds + output.style.scale.value_or(0)))
    throw UsageError("--scale and --seconds take numbers");
  output.style.theme = flags.theme == "light"  ? figure::Theme::Light
                       : flags.theme == "dark" ? figure::Theme::Dark
                                               : figure::Theme::Grey;
  runExport(bookmarks ? bookmarksOf(request, flags) : stepsOf(request, flags, format), output);
  return kDone;
}

}  // namespace

Command declareExport(CLI::App& app, Request& request) {
  const auto flags = std::make_shared<ExportFlags>();
  std::vector<std::string> names;
  std::string endings;
  for (const ExportFormat& format : workbench::exportFormats()) {
    names.emplace_back(format.name);
    endings.append(" ").append(format.ending);
  }
  const auto addList = [&](const char* name, std::vector<std::string>& list, const char* help) {
    app.add_option(name, list, help)->delimiter(',')->allow_extra_args(false);
  };
  app.add_option("-o,--output", request.output, "Its ending picks the format:" + endings)
      ->required();
  app.add_option("--as", flags->format, "The format, whatever the ending")
      ->transform(CLI::IsMember(names, CLI::ignore_case));
  request.declareStage(app);
  app.add_option("--step", flags->steps,
                 "N, last, A..B, all or bookmarks; by default 1, or all for GIF, HTML and slides");
  app.add_flag("--all-stages", flags->allStages, "Every step of every stage but the machine");
  app.add_flag("--questions", flags->questions, "Ask each bookmark's question before its step");
  addList("--view", flags->views, "The stage's pictures, side by side; by default the main one");
  app.add_option("--theme", flags->theme, "The colours; grey is for print")
      ->check(CLI::IsMember({"light", "dark", "grey", "gray"}));
  app.add_option("--scale", flags->style.scale, "Of a PNG, by default 2, or a GIF, by default 1")
      ->check(CLI::Range(0.01, 1000.0));
  app.add_option("--seconds", flags->style.seconds, "For each step of a GIF; by default 2.5")
      ->check(CLI::Range(0.05, 300.0));
  addList("--show", flags->shown, "Parts of the picture, such as anchors,critical");
  addList("--hide", flags->hidden, "Such as implied,output");
  app.add_flag("!--no-caption", flags->style.sentences, "Leave the step's sentence out");
  app.add_flag("!--no-notes", flags->style.notes, "Leave a lesson's notes out");
  return [flags](const Request& given) { return exportPictures(given, *flags); };
}

void exportOneStep(const Request& request, std::shared_ptr<scenes::Scene> scene,
                   const std::string& view, const std::string& title) {
  workbench::StepRange range{.section = title, .name = title};
  if (!view.empty()) range.views = {view};
  runExport(workbench::framesOf(std::move(scene), range), {request.output});
}

}  // namespace spillway::cli
