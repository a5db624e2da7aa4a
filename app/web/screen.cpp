#include "app/web/screen.h"

#include "app/workbench/lesson/course.h"
#include "app/workbench/reports.h"
#include "core/analysis/report.h"
#include "core/base/limits.h"
#include "views/formats/colours.h"
#include "views/formats/parts.h"
#include "views/scenes/machine/machine_scene.h"
#include "views/scenes/teach/exercise.h"

namespace spillway::web {
namespace {

using workbench::Session;

Json stagesOf(const Session& session) {
  const workbench::Showing& showing = *session.run().showing;
  Json stages = Json::array();
  for (const scenes::Stage stage : scenes::kStages) {
    const bool isTopic = stage->group == scenes::StageInfo::Group::Analysing;
    stages.push_back(
        {{"name", stage->name},
         {"title", stage->title},
         {"purpose", stage->outline.purpose},
         {"isTopic", isTopic},
         {"isOff", session.isSwitchedOff(stage)},
         {"isOpen", isTopic ? showing.compilation->program() != nullptr
                            : session.hasSteps(stage) || session.isSwitchedOff(stage)}});
  }
  return stages;
}

/// Those with a list of values, and the conventions of the stage.
Json optionsOf(const Session& session) {
  const pipeline::Compilation& compilation = *session.run().compilation;
  Json options = Json::array();
  const auto add = [&](std::string_view name, std::string_view help, const auto& values,
                       std::string_view value) {
    options.push_back({{"name", name}, {"help", help}, {"values", values}, {"value", value}});
  };
  for (const pipeline::Option& option : pipeline::optionTable())
    if (const std::optional<std::string> value = option.name == "target"
                                                     ? std::string(nameOf(compilation.target))
                                                 : option.used ? option.used(compilation.passes)
                                                               : option.given(session.options());
        value && !option.values.empty())
      add(option.name, option.help, option.values, *value);
  const auto preset = std::ranges::find(
      machinePresets(), textOf(compilation.passes.machine),
      [](const MachinePreset& each) { return textOf(readMachineModel(each.text)); });
  add("machine", "The machine model", mapped(machinePresets(), &MachinePreset::name),
      preset != machinePresets().end() ? preset->name : "");
  const analysis::Info* info = analysis::analysisNamed(session.stage()->name);
  for (const analysis::Convention& each : analysis::conventionTable())
    if (const auto& choice = each.choices[each.get(session.options().conventions)];
        info != nullptr && each.concerns(info->family))
      add("convention " + std::string(each.name), choice.meaning,
          mapped(each.choices, &analysis::Convention::Choice::name), choice.name);
  return options;
}

Json lessonOf(workbench::Guide& guide) {
  if (guide.count() == 0) return {};
  const workbench::Bookmark none;
  const workbench::Bookmark& here =
      guide.current() >= 0 ? guide.bookmarks()[guide.current()] : none;
  return {{"titles", mapped(guide.bookmarks(), &workbench::Bookmark::title)},
          {"current", guide.current()},
          {"isAsking", guide.isAsking()},
          {"words", guide.isAsking() ? here.question : here.note},
          {"divergence", here.divergence}};
}

void addRun(const Session& session, Json& screen) {
  const workbench::Showing& showing = *session.run().showing;
  const pipeline::Compilation& compilation = *showing.compilation;
  screen["run"] = {{"stages", stagesOf(session)},
                   {"options", optionsOf(session)},
                   {"k", session.options().k.value_or(showing.unit.k)},
                   {"choices", session.options().choices},
                   {"functions", mapped(compilation.units, &pipeline::Unit::name)},
                   {"function", showing.unit.name},
                   {"hasCode", compilation.hasCode()},
                   {"arguments", scenes::usualArguments(compilation)},
                   {"notes", mapped(compilation.notes, [](const Diagnostic& note) {
                      return workbench::inWords(note);
                    })}};
}

void drawPanes(const Session& session, Panes& panes) {
  if (const std::optional<figure::Figure>& still = session.still())
    return panes.draw("main", [&](figure::Size) { return *still; });
  const scenes::Scene* scene = session.scene();
  if (scene == nullptr) return;
  for (const scenes::View& view : scene->views()) {
    const bool isBeside = view.id == scenes::kCodeView || view.id == scenes::kStateView;
    const auto draw = [&](figure::Size room) {
      scenes::DrawOptions options = session.drawOptions();
      options.room = room;
      return scene->draw(view.id, options);
    };
    if (view.id == session.view()) panes.draw("main", draw);
    if (isBeside) panes.draw(view.id, draw);
  }
  panes.draw("legend",
             [&](figure::Size) { return scenes::drawLegend(session.stage(), session.view()); });
}

}  // namespace

Json catalogue() {
  Json all = {{"light", formats::variablesOf(figure::Theme::Light)},
              {"dark", formats::variablesOf(figure::Theme::Dark)},
              {"mostBytes", limits::kFileBytes}};
  for (const workbench::Sample& sample : workbench::samples())
    all["samples"].push_back(
        {{"name", sample.file}, {"group", sample.topic}, {"title", sample.lesson}});
  for (const workbench::CourseLesson& each : workbench::course())
    all["course"].push_back({{"name", each.name},
                             {"group", fmt::format("Week {}: {}", each.week, each.theme)},
                             {"title", each.lesson.title}});
  for (const teach::Topic topic : teach::kTopics)
    all["topics"].push_back(
        {{"name", topic->name}, {"group", ""}, {"title", scenes::exerciseOn(topic).name}});
  return all;
}

Json termsIn(std::string_view text) {
  Json terms = Json::array();
  for (const scenes::Mention& mention : workbench::glossary().find(text))
    terms.push_back({mention.term->name, mention.term->meaning});
  return terms;
}

Json screenOf(Session& session, Panes& panes) {
  drawPanes(session, panes);
  const scenes::Selection& selection = session.selection();
  Json screen = {
      {"title", session.document().title()},
      {"stage", session.stage()->name},
      {"view", session.view()},
      {"views", Json::array()},
      {"step", session.step()},
      {"steps", session.stepCount()},
      {"isAtEnd", session.isAtEnd()},
      {"phases", Json::array()},
      {"sentence", session.excuse().empty() ? session.sentence()
                                            : "Nothing to show: " + session.excuse() + "."},
      {"line", session.description().line},
      {"selectedLine", selection.line},
      {"selectedName", selection.name},
      {"following", session.interest() ? session.interest()->inWords() : ""},
      {"isUpToDate", session.isUpToDate()},
      {"lesson", lessonOf(session.guide())}};
  for (const scenes::View& view : session.mainViews())
    screen["views"].push_back({view.id, view.title});
  for (const scenes::Phase& phase : session.phases())
    screen["phases"].push_back({phase.name, phase.first});
  if (session.run().showing) addRun(session, screen);
  if (session.failure()) {
    const Diagnostic failure = workbench::diagnosticOf(session.failure());
    screen["failure"] = {{"words", workbench::inWords(failure)},
                         {"line", failure.span.file == 0 ? failure.span.line : 0}};
  }
  return screen;
}

}  // namespace spillway::web
