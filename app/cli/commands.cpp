#include "app/cli/commands.h"

#include <fmt/format.h>

#include "app/cli/report.h"
#include "app/workbench/execute.h"
#include "app/workbench/files.h"
#include "app/workbench/lesson/course.h"
#include "views/scenes/machine/machine_scene.h"

namespace spillway::cli {
namespace {

using pipeline::Compilation;
using pipeline::Unit;
using scenes::Stage;

std::vector<const Unit*> chosenUnits(const Compilation& compilation, const Request& request) {
  const std::string wanted = request.options().function;
  std::vector<const Unit*> units;
  for (const Unit& unit : compilation.units)
    if (wanted.empty() || unit.name == wanted) units.push_back(&unit);
  return units;
}

}  // namespace

ExitStatus alloc(const Request& request) {
  const auto compilation = openSession(request)->run().compilation;
  if (compilation->isAssembly()) throw InputError({}, "assembly has its registers already");
  const std::vector<const Unit*> units = chosenUnits(*compilation, request);
  print(request.json ? allocationJson(units) : allocationText(units));
  return kDone;
}

ExitStatus steps(const Request& request) {
  // A run is about the whole program, and is listed only on request.
  const auto isRun = [](Stage stage) { return stage->group == scenes::StageInfo::Group::Running; };
  std::vector<Stage> stages;
  for (const Stage stage : scenes::kStages)
    if (request.stage.empty() ? stage->compiles() : request.stage == stage->name)
      stages.push_back(stage);
  const auto session = openSession(request, stages);
  const auto compilation = session->run().compilation;

  const char* gap = "";
  const auto list = [&](scenes::Scene& scene, Stage stage, const std::string& name) {
    if (!request.json)
      print(fmt::format("{}{}: {}\n", std::exchange(gap, "\n"), name, stage->name));
    for (int i = 0; i < scene.stepCount(); ++i) {
      const scenes::Step step = scene.seek(i);
      print(request.json ? stepJson(step, i + 1, stage, name)
                         : fmt::format("{:>4}  {}\n", i + 1, step.text));
    }
  };
  if (isRun(stages[0])) {
    list(*scenes::machineScene(*session->showing()), stages[0],
         workbench::unitNamed(*compilation, "main").name);
    return kDone;
  }
  std::shared_ptr<const scenes::Showing> showing = session->showing();
  for (const Unit* unit : chosenUnits(*compilation, request)) {
    showing = workbench::prepared({*showing, *unit}, {}, stages, false);
    for (const Stage stage : stages) {
      if (!unit->whyNotAnalysed.empty())
        throw InputError(unit->whereNotAnalysed, unit->whyNotAnalysed);
      if (scenes::isTooLarge(*unit, stage))
        throw InputError({}, fmt::format("the stage {} of {} has too many steps to record",
                                         stage->name, unit->name));
      if (!scenes::whyIdle(*unit, stage)) list(*showing->scene(stage), stage, unit->name);
    }
  }
  return kDone;
}

ExitStatus schedule(const Request& request) {
  Request scheduled = request;
  const auto when = request.options().scheduling;
  if (!when || (when == pipeline::Scheduling::None && !request.given.contains("schedule")))
    scheduled.given["schedule"] = "before";
  else if (when == pipeline::Scheduling::None)
    throw UsageError("--schedule none leaves `schedule` nothing to do");
  // The regions are those of the loops as they were, each with what pipelining makes of it.
  const bool isModulo = request.options().modulo;
  if (isModulo) scheduled.given["modulo"] = "off", scheduled.stage = "modulo";
  const auto compilation = openSession(scheduled, {&scenes::kScheduleStage})->run().compilation;
  if (isModulo && compilation->isAssembly())
    throw InputError({}, "only textbook code, Bril and C can be modulo scheduled");
  if (!compilation->hasCode()) throw InputError({}, "a bare graph has no code to schedule");
  const std::vector<const Unit*> units = chosenUnits(*compilation, request);
  print(request.json ? scheduleJson(units) : scheduleText(units));
  return kDone;
}

ExitStatus compile(const Request& request) {
  const auto compilation = openSession(request)->run().compilation;
  if (!compilation->hasCode()) throw InputError({}, "a bare graph has no code to compile");
  workbench::writeFile(request.output.empty() ? "-" : request.output, compilation->assembly);
  return kDone;
}

ExitStatus run(const Request& request) {
  using workbench::Venue;
  const Venue venue = request.venue == "interpreter" ? Venue::Interpreter
                      : request.venue == "machine"   ? Venue::Machine
                                                     : Venue::Simulator;
  if (venue == Venue::Machine && (!request.stats.empty() || request.limit))
    throw UsageError("--stats and --limit need the simulator or the interpreter");
  if (venue != Venue::Machine && request.timeLimit)
    throw UsageError("--time-limit needs --on machine; elsewhere, --limit counts instructions");
  const workbench::Seconds timeLimit(
      request.timeLimit.value_or(workbench::kDefaultTimeLimit.count()));
  RunContext context{print, printError, {}, request.limit};
  if (venue != Venue::Machine) context.input = standardInput();
  Notes notes;
  const RunResult result = workbench::execute(*openSession(request)->run().compilation, venue,
                                              request.arguments, context, notes, timeLimit);
  printNotes(request, notes);
  if (result.fault) printError(describe(request.sourceName(), *result.fault) + "\n");
  if (!request.stats.empty()) workbench::writeFile(request.stats, statsJson(result));
  return result.fault ? kProgramFaulted : kDone;
}

ExitStatus course(const Request& request) {
  for (const workbench::CourseLesson& each : workbench::course()) {
    if (request.text.empty())
      print(fmt::format("{:<22} week {:<2}  {}\n", each.name, each.week, each.lesson.title));
    if (request.text != each.name) continue;
    print(each.text);
    return kDone;
  }
  if (request.text.empty()) return kDone;
  throw UsageError(
      fmt::format("there is no lesson {}; `spillway course` lists them", request.text));
}

ExitStatus glossary(const Request& request) {
  const scenes::Glossary& terms = workbench::glossary();
  if (request.text.empty()) {
    for (const scenes::Term& term : terms.all())
      print(fmt::format("{}: {}\n", term.name, term.meaning));
    return kDone;
  }
  const std::vector<scenes::Mention> mentions = terms.find(request.text);
  if (mentions.empty())
    throw UsageError(fmt::format(
        "the glossary has nothing on {}; `spillway glossary` prints it all", request.text));
  for (const scenes::Mention& mention : mentions)
    print(fmt::format("{}: {}\n", mention.term->name, mention.term->meaning));
  return kDone;
}

ExitStatus samples(const Request& request) {
  for (const workbench::Sample& sample : workbench::samples()) {
    if (request.text.empty()) print(fmt::format("{:<20} {}\n", sample.file, sample.lesson));
    if (request.text != sample.name() && request.text != sample.file) continue;
    print(sample.text());
    return kDone;
  }
  if (request.text.empty()) return kDone;
  throw UsageError(
      fmt::format("there is no sample {}; `spillway samples` lists them", request.text));
}

ExitStatus machines(const Request& request) {
  for (const auto& [name, text] : machinePresets()) {
    if (request.text.empty())
      print(fmt::format("{:<16} {}\n", name, text.substr(2, text.find('\n') - 2)));
    if (request.text != name) continue;
    print(textOf(readMachineModel(text)));
    return kDone;
  }
  if (request.text.empty()) return kDone;
  throw UsageError(
      fmt::format("there is no machine {}; `spillway machines` lists them", request.text));
}

}  // namespace spillway::cli
