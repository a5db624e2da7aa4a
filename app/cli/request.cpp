#include "app/cli/request.h"

#include <fmt/ranges.h>
#include <CLI/CLI.hpp>

#include "app/workbench/files.h"
#include "core/analysis/report.h"

namespace spillway::cli {

void Request::declareCompiling(CLI::App& app) {
  for (const pipeline::Option& option : pipeline::optionTable()) {
    const std::string name(option.name);
    const std::string help(option.help);
    const std::string flag = option.flag.empty() ? "--" + name : std::string(option.flag);
    const auto turn = [this, name](std::int64_t count) { given[name] = count > 0 ? "on" : "off"; };
    const auto take = [this, name](const std::string& value) { given[name] = value; };
    CLI::Option* added = option.isSwitch() ? app.add_flag_function(
                                                 fmt::format("{},!--no-{}", flag, name), turn, help)
                                           : app.add_option_function<std::string>(flag, take, help);
    if (const std::vector<std::string> values(option.values.begin(), option.values.end());
        !values.empty() && !option.isSwitch())
      added->transform(CLI::IsMember(values, CLI::ignore_case));
    if (option.menu == pipeline::Option::Menu::Allocator) added->group("The allocator");
  }
  app.get_option("-k")->type_name("INT");
  app.add_option("--latency", latencies, "Changes to the model, as in load=2,mul=4");
  app.add_option("--choose", choices, "Override a choice, as in \"spill b\"; repeatable")
      ->allow_extra_args(false);
  app.add_option("--function", function, "Only this function or graph");
  app.add_option("--format", format,
                 "tac, bril, json, c, sw, riscv, dot, edges, dimacs or appel-george; by default "
                 "from the name")
      ->check([](const std::string& name) {
        return front::formatNamed(name) ? "" : "unknown format " + name;
      });
  app.add_option("-I", files.folders, "For C: a folder where #include looks; repeatable")
      ->type_name("FOLDER")
      ->allow_extra_args(false);
  app.add_option("-D", files.definitions, "For C: define a macro; repeatable")
      ->type_name("NAME[=VALUE]")
      ->allow_extra_args(false);
  app.add_flag("--check", check, "Have the independent checker prove each allocation");
  declareLogging(app);
}

void Request::declareStage(CLI::App& app) {
  std::vector<std::string> names;
  names.reserve(scenes::kStages.size());
  for (const scenes::Stage each : scenes::kStages) names.emplace_back(each->name);
  app.add_option("--stage", stage, "The stage")->transform(CLI::IsMember(names, CLI::ignore_case));
  declareAnalysis(app)->excludes("--stage");
}

CLI::Option* Request::declareAnalysis(CLI::App& app) {
  const auto take = [this](const std::string& name) {
    const bool isStage = scenes::stageNamed(lowerCase(name)).has_value();
    if (!isStage && !workbench::exists(name))
      throw CLI::ValidationError(
          "--analysis",
          fmt::format("{} is no file, nor one of liveness, {}", name,
                      fmt::join(mapped(analysis::analyses(), &analysis::Info::name), ", ")));
    stage = isStage ? lowerCase(name) : "dataflow";
    if (!isStage) given["problem"] = name;
  };
  return app.add_option_function<std::string>("--analysis", take,
                                              "An analysis, or a file with a gen/kill problem");
}

void Request::declareLogging(CLI::App& app) {
  app.add_flag("--verbose", verbose, "Log the passes and their timings to standard error");
  app.add_option("--log", log, "Log them to this file");
}

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size())
    throw workbench::FileError("cannot write to standard output");
}

void printError(std::string_view text) {
  std::fflush(stdout);
  fmt::print(stderr, "{}", text);
}

void printNotes(const Request& request, const Notes& notes) {
  for (const Diagnostic& note : notes)
    printError(describe(request.sourceName(), {note.span, "note: " + note.message}) + "\n");
}

std::unique_ptr<workbench::Session> openSession(const Request& request,
                                                std::vector<scenes::Stage> stages, bool pictures) {
  auto session =
      std::make_unique<workbench::Session>(workbench::Needs{.stages = std::move(stages),
                                                            .pictures = pictures,
                                                            .everyFunction = false,
                                                            .opensOnBusiest = request.isLesson,
                                                            .asides = request.isLesson && pictures,
                                                            .arguments = request.arguments,
                                                            .input = standardInput()});
  workbench::Opening opening = workbench::Opening::of(request);
  opening.path.clear();  // No command saves the document, or is led by its bookmarks.
  opening.lesson.bookmarks.clear();
  session->open(opening);
  if (session->failure()) std::rethrow_exception(session->failure());
  printNotes(request, session->run().compilation->notes);
  // Before the program runs, which may take long.
  if (!request.stats.empty()) workbench::guardOutput(request.stats, {}, workbench::lossUnlessBuilt);
  return session;
}

}  // namespace spillway::cli
