#include "app/workbench/flags.h"

#include "app/workbench/files.h"
#include "app/workbench/lesson/lesson_file.h"

namespace spillway::workbench {
namespace {

MachineModel machineNamed(const std::string& name) {
  const auto preset = std::ranges::find(machinePresets(), name, &MachinePreset::name);
  try {
    return readMachineModel(preset != machinePresets().end() ? std::string(preset->text)
                                                             : readText(name));
  } catch (const InputError& error) {
    throw FileError(describe(name, error.diagnostic()));
  }
}

}  // namespace

std::string optionIn(const std::string& name, const std::string& path) try {
  std::string text = readText(path);
  pipeline::Options trial;
  setOption(trial, name, text);
  return text;
} catch (const InputError& error) {
  throw FileError(describe(path, error.diagnostic()));
}

void Flags::read() {
  Source read{file, readText(file), front::formatNamed(format), files, /*readsDisk=*/true};
  const bool holdsLesson = workbench::isLesson(read);
  lesson = holdsLesson ? readLesson(read.text) : Lesson{.source = std::move(read)};
  isLesson = holdsLesson;
  if (!format.empty()) lesson.source.format = front::formatNamed(format);
  if (files == front::CFiles()) return;
  if (isLesson) throw UsageError("a lesson has its own files, folders and definitions");
  if (!source().isC())
    throw UsageError(files.others.empty()
                         ? "-I and -D are for C"
                         : "only C can be several files; a program's arguments follow --");
  for (const std::string& other : files.others) {
    if (front::formatOf(other, "") != front::Format::C)
      throw UsageError(fmt::format(
          "{} is not a .c file; headers need no naming, and a program's arguments follow --",
          other));
    readBytes(other, 1);
  }
}

std::string Flags::sourceName() const {
  return isLesson ? file + "(" + (source().name.empty() ? "source" : source().name) + ")" : file;
}

pipeline::Options Flags::options() const {
  pipeline::Options options =
      isLesson ? lesson.here.place.recipe.optionsFor(source()) : pipeline::Options();
  for (const auto& [name, value] : given)
    if (name != "machine")
      setOption(options, name, isAmong(name, {"problem", "tiles"}) ? optionIn(name, value) : value);
  if (!options.target && options.dialect.environment == pipeline::Dialect::Environment::Rars)
    options.target = pipeline::TargetName::Rv32;
  if (given.contains("machine")) options.machine = machineNamed(given.at("machine"));
  options.latencies = latencies;
  options.choices.insert(options.choices.end(), choices.begin(), choices.end());
  options.function = function.substr(function.starts_with('@') ? 1 : 0);
  options.check = check;
  if (const std::optional<scenes::Stage> wanted = scenes::stageNamed(stage))
    scenes::askFor(*wanted, options);
  return options;
}

bool Flags::changesLesson() const {
  return isLesson && (!given.empty() || !latencies.empty() || !choices.empty());
}

}  // namespace spillway::workbench
