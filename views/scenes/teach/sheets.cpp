#include "views/scenes/teach/sheets.h"

#include <fmt/ranges.h>

#include "views/scenes/common/table.h"
#include "views/scenes/teach/exercise.h"

namespace spillway::scenes {
namespace {

using namespace figure;
using teach::Topic;

Figure listingOf(const teach::Problem& problem) {
  std::vector<Sentences> rows;
  for (const std::string_view line : splitWords(problem.text, "\n"))
    if (!line.starts_with("//"))
      rows.push_back(
          {line.starts_with("live-") ? "" : std::to_string(rows.size() + 1), std::string(line)});
  return tableOf({{.title = "Line", .right = true}, {.title = "Code", .leastWidth = 30}}, rows);
}

std::string rubricInWords(Topic topic, const teach::Rubric& rubric) {
  using teach::Rule;
  const Exercise& exercise = exerciseOn(topic);
  Sentences weights;
  bool even = true;
  for (const std::string_view part : topic->parts) {
    weights.push_back(fmt::format("{} {}", part, rubric.weightOf(part)));
    even = even && rubric.weightOf(part) == 1;
  }
  const std::string_view item = exercise.item;
  std::string text = even ? fmt::format("Marks: one for each {}.", item)
                          : fmt::format("Marks for each {}: {}.", item, fmt::join(weights, ", "));
  if (exercise.rules != nullptr) text += exercise.rules(rubric);
  if (rubric.holds(Rule::Guessing))
    text +=
        " Each mistake after the first also takes its marks away; a blank takes none. An answer of "
        "which a third is wrong, or that is no better than a guess, earns at most a quarter.";
  if (rubric.holds(Rule::Spelling)) text += " A misspelt word costs one mark.";
  if (exercise.conventions != nullptr) text += exercise.conventions(rubric.conventions);
  return text;
}

Sentences blanksOf(Topic topic, const Sentences& key) {
  Sentences blanks;
  for (const std::string& line : key)
    if (exerciseOn(topic).hasBlanks) blanks.push_back(line.substr(0, line.find(':') + 1) + " ");
  return blanks;
}

std::string asLines(const Sentences& lines, std::string_view prefix = "") {
  std::string text;
  for (const std::string& line : lines) text += fmt::format("{}{}\n", prefix, line);
  return text;
}

}  // namespace

Figure listOf(const std::string& title, const Sentences& lines) {
  std::vector<Sentences> rows;
  rows.reserve(lines.size());
  for (const std::string& line : lines) rows.push_back({line});
  return tableOf({{.title = title, .leastWidth = 22}}, rows);
}

Sentences stepsOf(const Showing& showing, Stage stage, int first) {
  const std::unique_ptr<Scene> scene = showing.scene(stage);
  Sentences sentences;
  for (int step = first; step < scene->stepCount(); ++step)
    sentences.push_back(scene->seek(step).text);
  return sentences;
}

Handout handoutOf(const teach::Problem& problem, const std::string& student) {
  const Topic topic = problem.topic;
  const teach::Rubric terms = teach::rubricOf(problem.text).value_or(teach::Rubric());
  const Showing showing(
      std::make_shared<const pipeline::Compilation>(pipeline::compile(
          problem.input, teach::optionsFor(topic, {.conventions = terms.conventions}))),
      "");
  const pipeline::Unit& unit = showing.unit;
  const Exercise& exercise = exerciseOn(topic);
  const Sentences key = topic->key(unit);
  Sentences working = exercise.working(showing);
  for (int number = 1; std::string & sentence : working)
    sentence.insert(0, fmt::format("{}. ", number++));
  const std::string title = fmt::format("{}: {}", exercise.title, student);

  const std::string rubric = rubricInWords(topic, terms);

  Handout handout{{title,
                   {},
                   fmt::format(fmt::runtime(exercise.task), unit.k),
                   fmt::format("{}\n\n{}", exercise.form, rubric)},
                  {"Key. " + title}};
  for (Sheet* sheet : {&handout.sheet, &handout.key})
    sheet->figures = exercise.figures != nullptr ? exercise.figures(unit, sheet == &handout.key)
                                                 : std::vector{listingOf(problem)};
  handout.key.figures.push_back(listOf("One right answer", key));
  if (exercise.printsWorking) handout.key.text = asLines(working);

  Sentences directions;
  for (std::string_view rest = exercise.form; !rest.empty();) {
    const std::size_t end = std::min(rest.find(". "), rest.size() - 1) + 1;
    directions.emplace_back(rest.substr(0, end));
    rest.remove_prefix(std::min(rest.size(), end + 1));
  }
  handout.blank =
      fmt::format("# {}\n{}\n{}", title, asLines(directions, "# "), asLines(blanksOf(topic, key)));
  handout.worked =
      fmt::format("# Key. {}\n{}\n# The working\n{}", title, asLines(key), asLines(working, "# "));
  return handout;
}

}  // namespace spillway::scenes
