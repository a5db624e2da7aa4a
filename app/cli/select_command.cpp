// `select`: the code for an expression, or for the trees of a file.
#include "app/cli/commands.h"

#include <fmt/ranges.h>

#include <CLI/CLI.hpp>

#include "app/cli/json.h"
#include "app/workbench/files.h"
#include "core/base/pattern.h"
#include "core/pipeline/studies.h"

namespace spillway::cli {
namespace {

constexpr std::string_view kBefore = "return ";

struct Selected {
  int figure = 0;  // The need, or the cost.
  std::vector<std::string> code;
};

Selected ordered(const pipeline::OrderStudy& study) {
  const select::Forest& forest = study.forest;
  const select::Evaluation& evaluation = study.evaluation;
  Selected result;
  for (std::size_t i = 0; i < forest.trees.size(); ++i) {
    result.figure = std::max(result.figure, evaluation.needs[forest.trees[i].root]);
    for (const select::Evaluation::Line& line : evaluation.code[i])
      result.code.push_back(line.text);
  }
  return result;
}

Selected tiled(const select::Selection& selection, const std::map<int, int>& chosen) {
  const select::Forest& forest = selection.forest;
  Selected result;
  for (const auto& [number, tile] : chosen) {
    const auto node = std::ranges::find(forest.nodes, number, &select::Node::number);
    bool isTaken = false;
    for (select::Kind kind = 0;
         node != forest.nodes.end() && kind < std::ssize(selection.table->kinds()); ++kind) {
      const select::NodeId id(static_cast<int>(node - forest.nodes.begin()));
      isTaken |= selection.tiling.tileAt(id, kind) != nullptr &&
                 selection.tiling.at(id, kind).tile == tile - 1;
    }
    if (!isTaken)
      throw InputError({}, fmt::format("tile {} cannot be taken at node {}: it does not fit there, "
                                       "or a tile above covers that node",
                                       tile, number));
  }
  for (const select::Tree& tree : forest.trees) result.figure += selection.tiling.costOf(tree);
  for (const auto& [node, text] : selection.code) result.code.push_back(text);
  return result;
}

ExitStatus selectFor(Request& request, const std::string& method) {
  static const Pattern assigns(R"((?<![<>!=])=(?!=)|←|\n)");
  const bool isTyped = request.text != "-" && !workbench::exists(request.text) &&
                       front::formatOf(request.text, "") == front::Format::Textbook &&
                       !request.text.ends_with(".tac");
  const bool isExpression = isTyped && !assigns.isIn(request.text);
  request.file = isTyped ? "<expression>" : request.text;
  if (isTyped)
    request.lesson.source = {request.file,
                             (isExpression ? std::string(kBefore) : "") + request.text + "\n",
                             front::Format::Textbook};
  else
    request.read();
  request.stage = method == "sethi-ullman" ? method : "select";
  pipeline::Options options = request.options();
  options.record = true;
  if (isTyped && !options.level) options.level = 0;
  if (!method.empty()) options.conventions.munches = method == "munch";
  if (request.stage != "select" && options.k.value_or(2) < 2)
    throw UsageError("an operator needs two registers, so K must be at least 2");
  std::shared_ptr<const pipeline::Compilation> compilation;
  try {
    compilation = workbench::build(request.source(), options);
  } catch (const InputError& error) {
    SourceSpan span = error.diagnostic().span;
    span.column = std::max(1, span.column - (isExpression ? static_cast<int>(kBefore.size()) : 0));
    throw InputError(span, error.what());
  }
  if (!isTyped) printNotes(request, compilation->notes);
  if (compilation->program() == nullptr)
    throw InputError({}, "only textbook code, Bril and C have trees");

  const bool isOrdered = request.stage != "select";
  Selected all;
  for (const pipeline::Unit& unit : compilation->units) {
    if (!unit.whyNotAnalysed.empty()) throw InputError(unit.whereNotAnalysed, unit.whyNotAnalysed);
    if (!unit.report) continue;
    const pipeline::Study& study =
        *std::get<std::shared_ptr<const pipeline::Study>>(unit.report->findings);
    const auto* tiles = std::get_if<pipeline::TileStudy>(&study.found);
    const Selected own =
        tiles != nullptr
            ? tiled(compilation->options.conventions.munches ? *tiles->munch : *tiles->optimum,
                    tiles->strategy.chosen)
            : ordered(std::get<pipeline::OrderStudy>(study.found));
    all.figure = isOrdered ? std::max(all.figure, own.figure) : all.figure + own.figure;
    if (compilation->units.size() > 1) all.code.push_back(unit.name + ":");
    all.code.insert(all.code.end(), own.code.begin(), own.code.end());
  }
  const char* const measure = isOrdered ? "need" : "cost";
  print(request.json ? asLine({{measure, all.figure}, {"code", all.code}})
                     : fmt::format("{}{}{}: {}\n", fmt::join(all.code, "\n"),
                                   all.code.empty() ? "" : "\n", measure, all.figure));
  return kDone;
}

}  // namespace

Command declareSelect(CLI::App& app, Request& request) {
  const auto method = std::make_shared<std::string>();
  app.add_option("INPUT", request.text, "A file, or an expression such as \"a - (b + c) * d\"")
      ->required();
  app.add_option("--method", *method, "By default optimum")
      ->transform(CLI::IsMember({"sethi-ullman", "munch", "optimum"}, CLI::ignore_case));
  app.add_flag("--json", request.json, "As JSON");
  request.declareCompiling(app);
  return [method, &request](const Request&) { return selectFor(request, *method); };
}

}  // namespace spillway::cli
