// `analyse`, which reports on the code as it was read; and `optimise`, which prints it afterwards.
#include "app/cli/commands.h"

#include <fmt/ranges.h>

#include <CLI/CLI.hpp>

#include "app/cli/analysis_report.h"
#include "app/workbench/files.h"
#include "core/front/writers.h"
#include "core/ir/narrow.h"
#include "views/scenes/analysis/analysis.h"

namespace spillway::cli {
namespace {

struct Question {
  std::string method;
  std::string why;
};

std::string answerTo(const std::string& question, const analysis::Report& report) {
  const std::size_t colon = std::min(question.find(':'), question.size());
  const std::vector<std::string_view> where =
      splitWords(std::string_view(question).substr(0, colon), " []");
  const std::string fact(
      trimmed(std::string_view(question).substr(std::min(colon + 1, question.size()))));
  if (!report.isRecorded)
    throw InputError({}, report.code.function.name + " is too large for --why");
  if (where.size() != 2 || fact.empty())
    throw UsageError("--why should look like \"in B1: a + b\"");
  return scenes::worked::whyAt(report, {lowerCase(where[0]), std::string(where[1])}, fact);
}

ExitStatus analyse(const Request& request, const Question& question) {
  pipeline::Options options = workbench::withConventionsOf(request.source(), request.options());
  if (request.stage == "liveness") options.analysis = "live-variables";
  const analysis::Info* info = analysis::analysisNamed(options.analysis);
  if (info == nullptr || info->isStudy())
    throw UsageError(
        fmt::format("--analysis needs a file, or one of {}",
                    fmt::join(mapped(analysis::analyses(), &analysis::Info::name), ", ")));
  if (!question.method.empty() && info->family != analysis::Family::Pointers)
    throw UsageError("--method is for points-to");
  Notes notes;
  pipeline::Input input = workbench::read(request.source(), options, notes);
  auto* program = std::get_if<ir::Program>(&input);
  if (program == nullptr) throw InputError({}, "only textbook code, Bril and C can be analysed");
  if (const pipeline::TargetName target = pipeline::targetFor(input, options);
      target != pipeline::TargetName::Textbook)
    ir::fitToWord(*program, {pipeline::infoOf(target).wordBits}, notes);
  printNotes(request, notes);
  if (!options.function.empty() && program->find(options.function) == nullptr)
    throw UsageError("there is no function " + options.function);

  analysis::Analyser analyser(*program, *info, options.conventions, {!question.why.empty()});
  analyser.wantsAndersen = question.method != "steensgaard";
  Json functions = Json::array();
  std::string text;
  for (const ir::Function& function : program->functions) {
    if (function.isLibrary || (!options.function.empty() && function.name != options.function))
      continue;
    const analysis::Report report = analyser.analyse(function);
    if (!question.why.empty())
      for (const std::string& answer = answerTo(question.why, report);
           const std::string_view line : splitWords(answer, "\n"))
        text += fmt::format("{}: {}\n", function.name, line);
    else if (request.json)
      functions.push_back(jsonOf(report));
    else
      text += fmt::format("{}{}\n{}", text.empty() ? "" : "\n", function.name,
                          textOf(report, question.method));
  }
  if (!question.why.empty() && text.empty())
    throw UsageError("--why needs a dataflow problem, and the in or out of one of its blocks");
  print(request.json && question.why.empty() ? asLine({{"functions", functions}}) : text);
  return kDone;
}

}  // namespace

Command declareAnalyse(CLI::App& app, Request& request) {
  const auto question = std::make_shared<Question>();
  app.alias("analyze");
  request.declareAnalysis(app)->required();
  app.add_option("--method", question->method, "For points-to; as JSON, by default andersen")
      ->transform(CLI::IsMember({"andersen", "steensgaard"}, CLI::ignore_case));
  app.add_option("--why", question->why, "Explain one fact by a path, as in \"in B1: a + b\"");
  app.add_flag("--json", request.json, "As JSON");
  return [question](const Request& given) { return analyse(given, *question); };
}

ExitStatus optimise(const Request& request) {
  const front::Format format = request.source().formatToRead();
  const bool isBril = format == front::Format::Bril || format == front::Format::BrilJson;
  pipeline::Options options = request.options();
  options.level = options.level.value_or(1);
  options.keepsToBril = isBril;
  options.isToBeWritten = true;
  const auto compilation = workbench::build(request.source(), options);
  printNotes(request, compilation->notes);
  if (compilation->program() == nullptr)
    throw InputError({}, "only textbook code, Bril and C can be optimised");

  ir::Program program = *compilation->program();
  for (auto unit = compilation->units.begin(); ir::Function & function : program.functions)
    function.isLibrary ? opt::lowerPhis(function) : void(function = unit++->lowered);
  workbench::writeFile(request.output.empty() ? "-" : request.output,
                       isBril ? front::writeBril(program, format == front::Format::BrilJson)
                       : request.source().isC() ? front::writeC(program)
                                                : front::writeTextbook(program));
  return kDone;
}

}  // namespace spillway::cli
