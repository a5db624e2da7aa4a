#include "app/workbench/flags.h"

#include <CLI/CLI.hpp>

#include "app/workbench/files.h"

namespace spillway::workbench {
namespace {

const std::vector<std::string> kSchedulings = {"none", "before", "after", "both"};

MachineModel machineNamed(const std::string& name) {
  const auto preset = std::ranges::find(machinePresets(), name, &MachinePreset::name);
  try {
    return readMachineModel(preset != machinePresets().end() ? std::string(preset->text)
                                                             : readText(name));
  } catch (const InputError& error) {
    throw FileError(describe(name, error.diagnostic()));
  }
}

CLI::Option* declareSetting(CLI::App& app, const regalloc::Setting& setting,
                            regalloc::SettingValues& values) {
  const std::string name(setting.name);
  const std::string help(setting.help);
  if (setting.isSwitch())
    return app.add_flag_function(
        "--" + name + ",!--no-" + name,
        [&values, name](std::int64_t count) { values[name] = count > 0 ? "on" : "off"; }, help);
  const std::vector<std::string> legal(setting.values.begin(), setting.values.end());
  return app
      .add_option_function<std::string>(
          "--" + name, [&values, name](const std::string& value) { values[name] = value; }, help)
      ->transform(CLI::IsMember(legal, CLI::ignore_case));
}

}  // namespace

void Flags::declareCompiling(CLI::App& app) {
  std::vector<std::string> targets;
  for (const pipeline::TargetInfo& each : pipeline::targets()) targets.emplace_back(each.name);
  app.add_option("--target", target, "The machine; by default textbook, but rv64 for Bril and C")
      ->transform(CLI::IsMember(targets, CLI::ignore_case));
  app.add_option("-k", k, "Allocatable registers in each class");
  app.add_option("--choose", choices, "Override a choice, as in \"spill b\"; repeatable")
      ->allow_extra_args(false);
  app.add_option("--function", function, "Only this function or graph");
  app.add_option(
         "--format", format,
         "tac, bril, json, c, sw, riscv, dot, dimacs or appel-george; by default from the name")
      ->check([](const std::string& name) {
        return front::formatNamed(name) ? "" : "unknown format " + name;
      });
  app.add_option("--syntax", syntax, "Of x86-64 assembly; by default att")
      ->transform(CLI::IsMember({"att", "intel"}, CLI::ignore_case));
  app.add_option("--environment", environment,
                 "What rv32 code runs under: linux, or rars for RARS and Ripes")
      ->transform(CLI::IsMember({"linux", "rars"}, CLI::ignore_case));
  app.add_option("-O", level, "-O1 optimises in SSA form; by default -O0 on textbook, else -O1")
      ->check(CLI::IsMember({0, 1}));
  app.add_flag("--no-reduce", noReduce, "Leave strength reduction out of -O1");
  app.add_option("--schedule", scheduling, "When to schedule; by default both at -O1, else none")
      ->transform(CLI::IsMember(kSchedulings, CLI::ignore_case));
  app.add_option("--pressure", pressure, "Whether scheduling minds the registers")
      ->check(CLI::IsMember({"heed", "ignore"}));
  app.add_option("--machine", machine,
                 "The machine model: a preset of `spillway machines`, or a file");
  app.add_option("--latency", latencies, "Changes to the model, as in load=2,mul=4");
  app.add_flag("--check", check, "Have the independent checker prove each allocation");
  for (const regalloc::Setting& setting : regalloc::settingTable())
    declareSetting(app, setting, allocation)->group("The allocator");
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
  pipeline::Options options{.target = pipeline::targetNamed(target),
                            .k = k,
                            .level = level,
                            .reduce = !noReduce,
                            .latencies = latencies,
                            .allocation = allocation,
                            .choices = choices,
                            .function = function.substr(function.starts_with('@') ? 1 : 0),
                            .check = check};
  if (!scheduling.empty())
    options.scheduling = static_cast<pipeline::Scheduling>(
        std::ranges::find(kSchedulings, scheduling) - kSchedulings.begin());
  if (syntax == "intel") options.dialect.syntax = pipeline::Dialect::Syntax::Intel;
  if (environment == "rars") options.dialect.environment = pipeline::Dialect::Environment::Rars;
  if (!pressure.empty()) options.heedPressure = pressure == "heed";
  if (!machine.empty()) options.machine = machineNamed(machine);
  if (const std::optional<scenes::Stage> wanted = scenes::stageNamed(stage))
    scenes::askFor(*wanted, options);
  return options;
}

Source Flags::source() const { return {file, readText(file), front::formatNamed(format)}; }

}  // namespace spillway::workbench
