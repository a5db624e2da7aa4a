#include "app/cli/exercise_command.h"

#include <fmt/ranges.h>

#include <CLI/CLI.hpp>

#include "app/workbench/export.h"
#include "app/workbench/files.h"
#include "app/workbench/teach/autograder.h"
#include "app/workbench/teach/homework.h"
#include "app/workbench/teach/roster.h"
#include "core/analysis/report.h"
#include "views/formats/painted.h"

namespace spillway::cli {
namespace {

struct Order {
  workbench::Homework homework;
  std::string topic = "allocation";
  std::vector<std::string> events;
  std::string roster;
  int count = 1;
  RubricFlags rubric;
  std::string conventions;
  std::string problem;
  std::string tiles;
  std::string autograder;
  bool list = false;
};

std::string topicList() {
  std::string text;
  for (const teach::Topic info : teach::kTopics) {
    text += fmt::format("{}: from {} to {} {}s, usually {}\n", info->name, info->sizes.least,
                        info->sizes.most, info->sizes.unit, info->sizes.usual);
    for (const auto& [name, meaning] : info->events)
      text += fmt::format("  {:<14}{}\n", name, meaning);
    text += fmt::format("  parts to weight: {}\n", fmt::join(info->parts, ", "));
    const analysis::Info* own = analysis::analysisNamed(info->stage);
    for (const analysis::Convention& each : analysis::conventionTable())
      if (own != nullptr && each.concerns(own->family))
        text +=
            fmt::format("  convention {}={}\n", each.name,
                        fmt::join(mapped(each.choices, &analysis::Convention::Choice::name), "|"));
  }
  return text;
}

ExitStatus exercise(Order order) {
  if (order.list) {
    print(topicList());
    return kDone;
  }
  workbench::Homework& homework = order.homework;
  homework.request.topic = topicCalled(order.topic).value_or(&teach::kAllocation);
  homework.request.events = teach::readWanted(fmt::to_string(fmt::join(order.events, ",")));
  homework.request.rubric = order.rubric.read().value_or(teach::Rubric());
  analysis::Conventions& conventions = homework.request.rubric.conventions;
  conventions = teach::usualConventionsOn(homework.request.topic);
  readConventions(order.conventions, conventions);
  if (!order.problem.empty()) conventions.problem = workbench::optionIn("problem", order.problem);
  if (!order.problem.empty() && homework.request.topic != &teach::kDataflow)
    throw UsageError("--problem is for the topic dataflow");
  if (!order.tiles.empty()) conventions.tiles = workbench::optionIn("tiles", order.tiles);
  if (!order.tiles.empty() && homework.request.topic != &teach::kSelect)
    throw UsageError("--tiles is for the topic select");
  homework.students =
      order.roster.empty() ? workbench::numberedStudents(order.count) : rosterIn(order.roster);

  const auto fonts = paint::startFonts();
  workbench::InUse roster;
  roster.add(order.roster, "the roster");
  print(inWords(homework, writeHomework(homework)) + "\n");
  if (!order.autograder.empty())
    print(workbench::writeAutograder(homework.folder) +
          ": upload it as the assignment's autograder" +
          (order.roster.empty() ? ". It knows students by a --roster, and there is none\n" : "\n"));
  return kDone;
}

}  // namespace

void RubricFlags::declare(CLI::App& app, bool marks) {
  app.add_option("--weights", weights_, "The marks for each part, as in coalesce=2,select=1")
      ->allow_extra_args(false);
  app.add_option("--lenient", lenient_,
                 fmt::format("Rules to waive: {}, or all", fmt::join(teach::ruleNames(), ", ")))
      ->allow_extra_args(false);
  if (marks) app.add_flag("--steps", steps_, "The question asked for the steps of the allocation");
}

std::optional<teach::Rubric> RubricFlags::read() const {
  if (weights_.empty() && lenient_.empty() && !steps_) return std::nullopt;
  teach::Rubric rubric = teach::readRubric(fmt::to_string(fmt::join(weights_, ",")),
                                           fmt::to_string(fmt::join(lenient_, ",")));
  rubric.asksForSteps = steps_;
  return rubric;
}

std::optional<teach::Topic> topicCalled(const std::string& name) {
  if (name.empty() || teach::topicNamed(name)) return teach::topicNamed(name);
  const auto names = mapped(teach::kTopics, &teach::TopicInfo::name);
  throw UsageError(
      fmt::format("there is no topic \"{}\"; there are {}", name, fmt::join(names, ", ")));
}

std::vector<workbench::Student> rosterIn(const std::string& path) {
  try {
    const workbench::Roster roster = workbench::readRoster(workbench::readText(path));
    for (const Diagnostic& note : roster.notes)
      printError(describe(path, {note.span, "note: " + note.message}) + "\n");
    return roster.students;
  } catch (const InputError& error) {
    throw workbench::FileError(describe(path, error.diagnostic()));
  }
}

Command declareExercise(CLI::App& app, Request& request) {
  const auto order = std::make_shared<Order>();
  workbench::Homework& homework = order->homework;
  homework.folder = "homework";
  app.add_option("TOPIC,--topic", order->topic, "By default allocation; --list shows them all");
  app.add_option("--size", homework.request.size, "Nodes, instructions or variables, by the topic")
      ->check(CLI::Range(1, INT32_MAX));
  app.add_option("--events", order->events,
                 "What must occur, as in george=1,freeze=1,actual-spill=1")
      ->allow_extra_args(false);
  app.add_option(
      "--seed", homework.seed,
      "It gives the problems, and so the keys; by default one is drawn, and kept with them");
  CLI::Option* roster = app.add_option("--roster", order->roster, "A list of names, or a CSV file");
  app.add_option("--count", order->count, "How many problems, if there is no roster; by default 1")
      ->check(CLI::Range(1, workbench::kMostStudents))
      ->excludes(roster);
  app.add_option("-o,--output", homework.folder, "The folder to write; by default homework");
  app.add_option("--as", homework.format, "The format of the sheets; by default pdf")
      ->transform(CLI::IsMember(workbench::kSheetFormats, CLI::ignore_case));
  app.add_flag("--replace", homework.replace,
               "Destroy the class that the folder holds, and begin anew");
  order->rubric.declare(app, false);
  app.add_option("--conventions", order->conventions,
                 "Of an analysis, as in order=layout,solver=worklist");
  app.add_option("--tiles", order->tiles, "For select: a file with your own table of tiles");
  app.add_option("--problem", order->problem,
                 "For dataflow: a file with your own gen/kill problem");
  app.add_option("--autograder", order->autograder,
                 "Also write autograder.zip, which marks each upload to this site")
      ->transform(CLI::IsMember({"gradescope"}, CLI::ignore_case));
  app.add_flag("--list", order->list, "List the topics, with their sizes, events and parts");
  request.declareLogging(app);
  return [order](const Request&) { return exercise(*order); };
}

}  // namespace spillway::cli
