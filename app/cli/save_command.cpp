#include "app/cli/commands.h"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <filesystem>

#include "app/workbench/lesson/lesson_file.h"
#include "app/workbench/lesson/replay.h"
#include "core/base/pattern.h"
#include "core/base/text.h"

namespace spillway::cli {
namespace {

using workbench::Bookmark;
using workbench::Place;

struct SaveFlags {
  std::optional<std::string> title;
  std::string step;
  std::vector<std::string> bookmarks;
  bool replace = false;
};

void setStep(Place& place, const std::string& step) {
  const std::optional<std::int64_t> number = parseInteger(step);
  if (number && (*number < 1 || *number > limits::kRecordedFacts))
    throw UsageError("there is no step " + step);
  place.step = static_cast<int>(number.value_or(1)) - 1;
  place.stepName = number ? "" : step;
}

/// The place that the flags name, in the stage that they or the lesson give unless there is
/// `stage`.
Place placeOf(Request request, const std::string& stage) {
  if (!stage.empty()) request.stage = stage;
  const bool isAssembly = request.source().formatToRead() == front::Format::Riscv;
  if (isAssembly && request.stage.empty() && !request.isLesson) request.stage = "depend";
  workbench::Opening opening = workbench::Opening::of(request);
  if (isAssembly) opening.options.wantsSchedule = true;
  Place place = opening.lesson.here.place;
  place.recipe = workbench::Recipe::of(opening.options, request.source());
  return place;
}

/// From "[STAGE:]STEP[=NOTE]".
Bookmark bookmarkOf(const Request& request, const std::string& text) {
  const std::size_t equals = text.find('=');
  const std::string where = text.substr(0, equals);
  const std::size_t colon = where.find(':');
  const std::string stage = colon == std::string::npos ? "" : lowerCase(where.substr(0, colon));
  if (where.empty() || (!stage.empty() && !scenes::stageNamed(stage)))
    throw UsageError(fmt::format(
        "--bookmark takes [STAGE:]STEP[=NOTE], as in \"allocate:5=A merge\", not \"{}\"", text));
  Bookmark bookmark{.place = placeOf(request, stage),
                    .note = equals == std::string::npos ? "" : text.substr(equals + 1)};
  setStep(bookmark.place, where.substr(colon == std::string::npos ? 0 : colon + 1));
  return bookmark;
}

ExitStatus save(const Request& request, const SaveFlags& flags) {
  openSession(request);  // For its errors and notes.

  workbench::Lesson lesson = request.lesson;
  lesson.source.format = lesson.source.formatToRead();
  lesson.source.text = Pattern(R"(\r\n?)").replace(lesson.source.text, "\n");
  if (!request.isLesson) lesson.source = lesson.source.portable();
  if (!request.isLesson && request.file == "-") lesson.source.name.clear();
  lesson.title = flags.title.value_or(lesson.title);
  lesson.here = {placeOf(request, "")};
  if (!flags.step.empty()) setStep(lesson.here.place, flags.step);
  for (const std::string& text : flags.bookmarks)
    lesson.bookmarks.push_back(bookmarkOf(request, text));
  if (std::ssize(lesson.bookmarks) > workbench::kMostBookmarks)
    throw UsageError(
        fmt::format("a lesson may have at most {} bookmarks", workbench::kMostBookmarks));

  workbench::replay(lesson);
  if (!lesson.here.divergence.empty() && (!flags.step.empty() || !request.stage.empty()))
    throw UsageError(lesson.here.divergence);
  for (std::size_t i = 0; i < lesson.bookmarks.size(); ++i) {
    const std::string& why = lesson.bookmarks[i].divergence;
    if (why.empty()) continue;
    if (i >= request.lesson.bookmarks.size()) throw UsageError(why);
    printError(fmt::format("{}: note: bookmark {} cannot be replayed, and is kept as it was: {}\n",
                           request.file, i + 1, why));
  }
  workbench::saveLesson(request.output, lesson,
                        flags.replace ? workbench::noLoss : lossTo(lesson, request.file));
  return kDone;
}

}  // namespace

Command declareSave(CLI::App& app, Request& request) {
  const auto flags = std::make_shared<SaveFlags>();
  app.add_option("-o,--output", request.output, "The .spillway file to write")->required();
  app.add_option("--title", flags->title, "Of the lesson");
  request.declareStage(app);
  app.add_option("--step", flags->step,
                 "The step at which it opens: N, last, or a name such as \"freeze a\"");
  app.add_option("--bookmark", flags->bookmarks, "[STAGE:]STEP[=NOTE]; repeatable")
      ->allow_extra_args(false);
  app.add_flag("--replace", flags->replace, "Even if the file holds notes or other work");
  return [flags](const Request& given) { return save(given, *flags); };
}

}  // namespace spillway::cli
