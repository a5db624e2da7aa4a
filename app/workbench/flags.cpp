#include "app/workbench/flags.h"

#include <CLI/CLI.hpp>

#include "app/workbench/files.h"

namespace spillway::workbench {

void Flags::declareCompiling(CLI::App& app) {
  app.add_option("--target", target, "The machine; by default textbook, but rv64 for Bril and C")
      ->transform(CLI::IsMember({"textbook", "rv64"}, CLI::ignore_case));
  app.add_option("-k", k, "Allocatable registers in each class");
  app.add_option("--choose", choices, "Override a choice, as in \"spill b\"; repeatable")
      ->allow_extra_args(false);
  app.add_option("--function", function, "Only this function or graph");
  app.add_option("--format", format,
                 "tac, bril, json, c, dot, dimacs or appel-george; by default from the name")
      ->check([](const std::string& name) {
        return front::formatNamed(name) ? "" : "unknown format " + name;
      });
  app.add_option("--allocator", "The register allocator")->check(CLI::IsMember({"mlrisc"}));
  app.add_option("-O", level, "-O1 optimises in SSA form; by default -O0 on textbook, else -O1")
      ->check(CLI::IsMember({0, 1}));
  app.add_flag("--no-reduce", noReduce, "Leave strength reduction out of -O1");
  app.add_flag("--check", check, "Have the independent checker prove each allocation");
  declareLogging(app);
}

void Flags::declareStage(CLI::App& app) {
  std::vector<std::string> names;
  names.reserve(scenes::kStages.size());
  for (const scenes::Stage each : scenes::kStages) names.emplace_back(scenes::nameOf(each));
  app.add_option("--stage", stage, "The stage")->transform(CLI::IsMember(names, CLI::ignore_case));
}

void Flags::declareLogging(CLI::App& app) {
  app.add_flag("--verbose", verbose, "Log the passes and their timings to standard error");
  app.add_option("--log", log, "Log them to this file");
}

pipeline::Options Flags::options() const {
  const std::optional<scenes::Stage> wanted = scenes::stageNamed(stage);
  const bool impliesLevel = !level && wanted && scenes::isOptimising(*wanted);
  return {.target = pipeline::targetNamed(target),
          .k = k,
          .level = impliesLevel ? 1 : level,
          .reduce = !noReduce,
          .choices = choices,
          .function = function.substr(function.starts_with('@') ? 1 : 0),
          .check = check};
}

Source Flags::source() const { return {file, readText(file), front::formatNamed(format)}; }

}  // namespace spillway::workbench
