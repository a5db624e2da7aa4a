#include "app/web/results.h"

#include <fmt/format.h>

#include "app/workbench/export.h"
#include "app/workbench/lesson/lesson_file.h"
#include "app/workbench/marking.h"
#include "app/workbench/reports.h"
#include "core/pipeline/run.h"

namespace spillway::web {
namespace {

const pipeline::Compilation& compilationOf(const workbench::Session& session) {
  if (!session.isUpToDate()) throw UsageError("the source has to compile first");
  return *session.run().compilation;
}

}  // namespace

// A program that prints without end must not fill the memory, so only the latest is kept.
Json runProgram(const workbench::Session& session, const Json& command) {
  constexpr std::size_t kMostBytes = 256 << 10;
  std::string output;
  const auto print = [&](std::string_view text) {
    output += text;
    if (output.size() > 2 * kMostBytes) output.replace(0, output.size() - kMostBytes, "…");
  };
  Notes notes;
  const RunResult result = pipeline::run(
      compilationOf(session), pipeline::Engine::Simulator,
      command.at("arguments").get<std::vector<std::string>>(),
      {.output = print, .report = print, .input = inputOf(command.at("input"))}, notes);
  return {{"output", output},
          {"report", workbench::reportOn(result, notes, workbench::Venue::Simulator)}};
}

// Unless the problem names its own topic, the command may.
Json checkAnswer(const workbench::Session& session, const Json& command) {
  bool isInAnswer = false;
  try {
    const teach::Marking marking =
        workbench::markingOf(session.document().source(), session.options(),
                             teach::topicNamed(command.value("topic", "")));
    isInAnswer = true;
    const teach::Marks marks = mark(marking, command.at("text").get<std::string>());
    return {{"verdict", workbench::verdictOn(marks)},
            {"findings", mapped(marks.findings, [](const teach::Finding& each) {
               return workbench::inWords(each);
             })}};
  } catch (const std::exception& error) {
    isInAnswer = isInAnswer && dynamic_cast<const teach::ProblemError*>(&error) == nullptr;
    return {{"verdict",
             workbench::whyUnmarked(workbench::diagnosticOf(std::current_exception()), isInAnswer)},
            {"findings", Json::array()}};
  }
}

Json save(const workbench::Session& session, const Json& command) {
  const std::string kind = command.at("as");
  if (kind == "lesson") return workbench::textOf(session.lessonToSave());
  if (kind == "assembly") return compilationOf(session).assembly;
  if (session.scene() == nullptr) throw UsageError("there is no step to save");
  std::string text;
  if (kind == "steps") {
    const std::unique_ptr<scenes::Scene> scene = session.showing()->scene(session.stage());
    for (int step = 0; step < scene->stepCount(); ++step)
      text += fmt::format("{:>4}  {}\n", step + 1, scene->seek(step).text);
    return text;
  }
  workbench::render(
      workbench::framesOf(session.showing(), {{session.stage(), session.step()}}, {session.view()},
                          session.drawOptions()),
      workbench::exportFormatOf("", "svg"),
      {.theme = command.value("isDark", false) ? figure::Theme::Dark : figure::Theme::Light},
      [](double) {}, [&](std::string_view bytes) { text = bytes; });
  return text;
}

}  // namespace spillway::web
