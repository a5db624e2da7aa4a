#include "app/workbench/session/address.h"

#include <fmt/ranges.h>

#include <charconv>

#include "app/workbench/files.h"
#include "app/workbench/lesson/lesson_file.h"

namespace spillway::workbench {
namespace {

std::string percentEncoded(std::string_view text) {
  std::string encoded;
  for (const char c : text)
    encoded += isDigit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '-' ||
                       c == '_' || c == '.'
                   ? std::string(1, c)
                   : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  return encoded;
}

std::string percentDecoded(std::string_view text) {
  std::string bytes;
  for (std::size_t i = 0; i < text.size(); ++i) {
    unsigned char byte = text[i];
    if (text[i] == '%') {
      const std::string digits(text.substr(i + 1, 2));
      if (std::from_chars(digits.data(), digits.data() + digits.size(), byte, 16).ptr !=
          digits.data() + 2)
        throw UsageError("the address is damaged, or was cut short: a % lacks its two digits");
      i += 2;
    }
    bytes += static_cast<char>(byte);
  }
  return textIn(bytes);
}

}  // namespace

std::string addressOf(const Session& session) {
  std::vector<std::string> parts;
  const auto add = [&](std::string_view key, std::string_view value) {
    if (!value.empty()) parts.push_back(fmt::format("{}={}", key, percentEncoded(value)));
  };
  Lesson lesson = session.lesson();
  lesson.bookmarks.clear();
  const Source& source = lesson.source;
  if (!source.carried.empty() || source.files != front::CFiles())
    return "lesson=" + percentEncoded(textOf(lesson));

  const Place& place = lesson.here.place;
  parts.push_back("source=" + percentEncoded(source.text));
  add("name", source.name);
  if (source.formatToRead() != front::formatOf(source.name, source.text))
    add("format", front::nameOf(source.formatToRead()));
  for (const pipeline::Option& option : pipeline::optionTable())
    if (const std::optional<std::string> given = option.given(session.options());
        given && given != option.given({}))
      add(option.name, *given);
  for (const std::string& choice : session.options().choices) add("choose", choice);
  add("function", place.function);
  add("stage", place.stage->name);
  add("view", place.view);
  add("step", std::to_string(place.step + 1));
  return fmt::to_string(fmt::join(parts, "&"));
}

Opening openingAt(std::string_view fragment) {
  Spelling given;
  std::vector<std::string> choices;
  for (const std::string_view part : splitWords(fragment, "&")) {
    const std::size_t equals = std::min(part.find('='), part.size());
    const std::string key = percentDecoded(part.substr(0, equals));
    std::string value = percentDecoded(part.substr(std::min(equals + 1, part.size())));
    if (key == "choose")
      choices.push_back(std::move(value));
    else if (!given.try_emplace(key, std::move(value)).second)
      throw UsageError(fmt::format("the address gives {} twice", key));
  }
  if (given.contains("lesson")) return Opening::of(readLesson(given["lesson"]));
  if (!given.contains("source")) throw UsageError("the address has no source");
  const auto take = [&](const char* key) {
    auto entry = given.extract(key);
    return entry ? std::move(entry.mapped()) : std::string();
  };
  Source source{.name = take("name"), .text = take("source")};
  if (source.name.empty()) source.name = "untitled";
  const std::string format = take("format");
  source.format = front::formatNamed(format);
  if (!format.empty() && !source.format) throw UsageError("there is no format " + format);
  const std::string stageName = take("stage");
  const std::optional<scenes::Stage> stage =
      stageName.empty() ? usualStageOf(source) : scenes::stageNamed(stageName);
  if (!stage) throw UsageError("there is no stage " + stageName);
  const std::string step = take("step");
  const std::int64_t number = step.empty() || step == "last" ? 1 : parseInteger(step).value_or(0);
  if (number < 1 || number > INT32_MAX)
    throw UsageError("the step must be a number from 1, or last");
  const std::string view = take("view");
  const std::string function = take("function");
  pipeline::Options options = asWritten(given);
  options.function = function;
  options.choices = std::move(choices);
  Opening opening = Opening::of(std::move(source), std::move(options), *stage);
  Place& place = opening.lesson.here.place;
  place.step = static_cast<int>(number - 1);
  place.stepName = step == "last" ? step : "";
  place.view = view;
  return opening;
}

}  // namespace spillway::workbench
