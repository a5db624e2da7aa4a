#include "app/cli/export_command.h"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <QGuiApplication>

#include "app/workbench/export.h"
#include "core/base/text.h"

namespace spillway::cli {
namespace {

using scenes::Stage;

struct ExportFlags {
  std::string steps = "1";
  std::string view;
  std::string theme = "light";
  double scale = 2;
  bool noCaption = false;
  std::vector<std::string> shown;
  std::vector<std::string> hidden;
};

void readSwitches(const ExportFlags& flags, const scenes::Scene& scene,
                  scenes::DrawOptions& options) {
  for (const bool on : {true, false}) {
    for (const std::string& id : on ? flags.shown : flags.hidden) {
      if (std::ranges::count(scene.switches(), id, &scenes::Switch::id) == 0)
        throw UsageError(fmt::format("this stage has nothing called {} to show or hide", id));
      options.switches[id] = on;
    }
  }
}

void readSteps(const std::string& text, int count, workbench::Export& request) {
  const auto stepOf = [&](const std::string& word) {
    const std::int64_t step = word == "last" ? count : parseInteger(word).value_or(0);
    if (step < 1 || step > count)
      throw UsageError(fmt::format(
          "--step takes N, A..B, last or all, and this stage has the steps 1 to {}", count));
    return static_cast<int>(step) - 1;
  };
  const std::string range = text == "all" ? "1..last" : text;
  const std::size_t dots = range.find("..");
  request.numbered = dots != std::string::npos;
  request.firstStep = stepOf(range.substr(0, dots));
  request.lastStep = request.numbered ? stepOf(range.substr(dots + 2)) : request.firstStep;
  if (request.lastStep < request.firstStep)
    throw UsageError("--step A..B needs A to be no later than B");
}

ExitStatus exportPictures(const Request& request, const ExportFlags& flags) {
  int argc = 1;
  std::string name = "spillway";
  char* argv = name.data();
  std::optional<QGuiApplication> fonts;
  if (workbench::isImage(request.output)) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qputenv("QT_LOGGING_RULES", "*.warning=false");
    fonts.emplace(argc, &argv);
  }

  const workbench::Showing showing(build(request, true), request.options().function);
  const auto scene = showing.scene(
      scenes::stageNamed(request.stage)
          .value_or(showing.compilation->isAssembly() ? Stage::Depend : Stage::Allocate));
  workbench::Export pictures{
      .path = request.output,
      .view = flags.view,
      .title = showing.unit.name,
      .caption = !flags.noCaption,
      .scale = flags.scale,
      .theme = flags.theme == "dark" ? paint::Theme::Dark : paint::Theme::Light};
  readSteps(flags.steps, scene->stepCount(), pictures);
  readSwitches(flags, *scene, pictures.options);
  workbench::exportSteps(*scene, pictures);
  return kDone;
}

}  // namespace

Command declareExport(CLI::App& app, Request& request) {
  const auto flags = std::make_shared<ExportFlags>();
  app.add_option("-o,--output", request.output, "An .svg, .png or .dot file")->required();
  request.declareStage(app);
  app.add_option("--step", flags->steps,
                 "N, last, A..B or all; a range gives a numbered file a step");
  app.add_option("--view", flags->view, "One of the stage's pictures; by default the main one");
  app.add_option("--theme", flags->theme, "The colours")->check(CLI::IsMember({"light", "dark"}));
  app.add_option("--scale", flags->scale, "Of a PNG; by default 2")->check(CLI::Range(0.1, 16.0));
  app.add_option("--show", flags->shown, "Parts of the picture, such as anchors,critical")
      ->delimiter(',')
      ->allow_extra_args(false);
  app.add_option("--hide", flags->hidden, "Such as implied,output")
      ->delimiter(',')
      ->allow_extra_args(false);
  app.add_flag("--no-caption", flags->noCaption, "Leave the step's sentence out");
  return [flags](const Request& given) { return exportPictures(given, *flags); };
}

}  // namespace spillway::cli
