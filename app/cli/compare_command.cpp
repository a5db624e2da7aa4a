#include "app/cli/commands.h"

#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include "app/cli/report.h"
#include "core/base/text.h"
#include "views/scenes/compare/plot.h"

namespace spillway::cli {
namespace {

using pipeline::Configuration;

struct CompareFlags {
  std::vector<std::string> allocators;
  std::vector<std::string> runs;
  bool plot = false;
  std::string range;
  std::string cost;
  std::string view;

  bool plots() const { return plot || !range.empty() || !cost.empty() || view == "plot"; }
};

/// A run that is named alone is held against the default, and choices against the run without them.
std::vector<Configuration> configurationsOf(const CompareFlags& flags,
                                            const std::vector<std::string>& choices) {
  std::vector<Configuration> configurations;
  configurations.reserve(flags.allocators.size() + flags.runs.size());
  for (const std::string& name : flags.allocators)
    configurations.push_back(pipeline::readConfiguration(name));
  const Configuration usual =
      configurations.empty() ? Configuration::of({}) : configurations.front();
  for (const std::string& text : flags.runs)
    configurations.push_back(pipeline::readConfiguration(text, usual.allocation.at("allocator")));

  if (!choices.empty()) {
    if (configurations.empty()) configurations.push_back(usual);
    Configuration chosen = configurations.front();
    chosen.choices.insert(chosen.choices.end(), choices.begin(), choices.end());
    configurations.push_back(Configuration::of(chosen.allocation, chosen.choices));
  }
  if (configurations.size() == 1 && configurations[0].name != Configuration::of({}).name)
    configurations.insert(configurations.begin(), Configuration::of({}));
  return configurations.empty() ? pipeline::everyAllocator() : configurations;
}

/// A lesson spells out every setting, so they make one run and are not given to all.
void addLessonsRun(pipeline::Contest& contest, const std::vector<std::string>& choices) {
  const bool onTextbook =
      pipeline::targetFor(contest.input, contest.options) == pipeline::TargetName::Textbook;
  const Configuration own = Configuration::of(
      pipeline::departuresOf(std::exchange(contest.options.allocation, {}), onTextbook), choices);
  if (std::ranges::count(contest.configurations, own.name, &Configuration::name) == 0)
    contest.configurations.push_back(own);
}

pipeline::SweepRequest sweepOf(const CompareFlags& flags) {
  pipeline::SweepRequest request;
  if (!flags.cost.empty())
    request.measure =
        std::ranges::find(scenes::kMeasures, flags.cost, &scenes::MeasureName::name)->measure;
  if (flags.range.empty()) return request;
  const std::size_t dots = std::min(flags.range.find(".."), flags.range.size());
  const auto kOf = [&](std::size_t from, std::size_t length) {
    const auto k = parseInteger(flags.range.substr(std::min(from, flags.range.size()), length));
    if (!k || *k < 1 || *k > limits::kRegisters)
      throw UsageError(fmt::format("--range takes two values of K from 1 to {}, such as 3..12",
                                   limits::kRegisters));
    return static_cast<int>(*k);
  };
  request.range = {kOf(0, dots), kOf(dots + 2, std::string::npos)};
  return request;
}

ExitStatus compare(const Request& request, const CompareFlags& flags) {
  pipeline::Contest contest{.options = request.options(), .arguments = request.arguments};
  contest.instructionLimit = request.limit.value_or(contest.instructionLimit);
  const pipeline::SweepRequest sweep = sweepOf(flags);
  Notes notes;
  contest.input = workbench::read(request.source(), contest.options, notes);
  printNotes(request, notes);
  const std::vector<std::string> choices = std::exchange(contest.options.choices, {});
  contest.configurations =
      configurationsOf(flags, request.isLesson ? std::vector<std::string>() : choices);
  if (request.isLesson) addLessonsRun(contest, choices);

  scenes::CompareReport report = scenes::reportOn(contest);
  if (flags.plots()) report.sweep = pipeline::sweep(contest, report.comparison, sweep);
  if (request.json)
    print(comparisonJson(report));
  else if (request.output.empty())
    print(comparisonText(report));
  if (!request.output.empty())
    exportOneStep(request, scenes::compareScene(report),
                  !flags.view.empty() ? flags.view
                  : flags.plots()     ? "plot"
                                      : "table",
                  "compare");

  ExitStatus status = kDone;
  for (const pipeline::Standing& run : report.comparison.standings) {
    if (!run.failure) continue;
    const std::string message =
        fmt::format("{} ({})", run.failure->message, run.configuration.name);
    printError(describe(request.file, {run.failure->span, message}) + "\n");
    status = kBadInput;
  }
  return status;
}

}  // namespace

Command declareCompare(CLI::App& app, Request& request) {
  const auto flags = std::make_shared<CompareFlags>();
  std::vector<std::string> costs;
  costs.reserve(scenes::kMeasures.size());
  for (const scenes::MeasureName& measure : scenes::kMeasures) costs.emplace_back(measure.name);
  std::vector<std::string> allocators;
  for (const Configuration& configuration : pipeline::everyAllocator())
    allocators.push_back(configuration.name);

  app.remove_option(app.get_option("--allocator"));
  app.add_option("--allocator,--allocators", flags->allocators,
                 "Those to compare, with commas between; by default all")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->transform(CLI::IsMember(allocators, CLI::ignore_case));
  app.add_option("--with", flags->runs,
                 "Another run, such as \"appel, george=never\", \"no-biased\" or \"spill b\"; "
                 "repeatable")
      ->allow_extra_args(false);
  app.add_flag("--plot", flags->plot, "Also give each run's cost against K");
  app.add_option("--range", flags->range, "The plot's values of K, such as 3..12");
  app.add_option("--cost", flags->cost, "What to plot; by default overhead, or else estimate")
      ->transform(CLI::IsMember(costs, CLI::ignore_case));
  app.add_option("--limit", request.limit, "Give up running after this many instructions")
      ->check(CLI::Range(std::int64_t{1}, INT64_MAX));
  app.add_flag("--json", request.json, "As JSON");
  CLI::Option* output = app.add_option("-o,--output", request.output,
                                       "Write a picture or a table, in any format of `export`");
  app.add_option("--view", flags->view, "What to write; by default the plot if there is one")
      ->check(CLI::IsMember({"table", "parting", "plot"}))
      ->needs(output);
  return [flags](const Request& given) { return compare(given, *flags); };
}

}  // namespace spillway::cli
