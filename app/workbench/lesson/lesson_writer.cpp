#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <ranges>

#include "app/workbench/files.h"
#include "app/workbench/lesson/lesson_file.h"
#include "app/workbench/lesson/stored_figure.h"
#include "core/base/pattern.h"
#include "core/base/text.h"

namespace spillway::workbench {
namespace {

using Out = nlohmann::ordered_json;

Out linesOf(const std::string& text) {
  Out lines = Out::array();
  for (const auto line : std::views::split(text, '\n'))
    lines.push_back(std::string(line.begin(), line.end()));
  if (lines.empty()) lines.push_back("");
  return lines;
}

std::string withoutComments(const std::string& model) {
  std::vector<std::string_view> lines = splitWords(model, "\n");
  std::erase_if(lines, [](std::string_view line) { return line.starts_with('#'); });
  return fmt::format("{}", fmt::join(lines, "\n"));
}

Out toJson(const Spelling& options) {
  Out object = Out::object();
  for (const auto& [name, value] : options) {
    const std::optional<std::int64_t> number = parseInteger(value);
    object[name] = name == "machine" ? linesOf(withoutComments(value))
                   : number          ? Out(*number)
                                     : Out(value);
  }
  return object;
}

/// What is short, or is a part of a picture, stands on one line.
void print(const Out& value, int depth, std::string& text) {
  constexpr int kDepthOfParts = 4;
  const auto flat = [](const Out& part) {
    return part.dump(-1, ' ', false, Out::error_handler_t::replace);
  };
  const bool isShort = value.size() <= 4 && std::ranges::all_of(value, &Out::is_number);
  if (!value.is_structured() || isShort || depth >= kDepthOfParts + (value.is_array() ? 1 : 0)) {
    text += flat(value);
    return;
  }
  const char* before = value.is_object() ? "{\n" : "[\n";
  for (const auto& member : value.items()) {
    text += std::exchange(before, ",\n") + std::string(2UL * (depth + 1), ' ');
    if (value.is_object()) text += flat(member.key()) + ": ";
    print(member.value(), depth + 1, text);
  }
  text += "\n" + std::string(2UL * depth, ' ') + (value.is_object() ? "}" : "]");
}

class Writer {
 public:
  explicit Writer(const Lesson& lesson) : lesson_(lesson) {}

  Out write() && {
    const Source& source = lesson_.source;
    const Recipe& recipe = lesson_.here.place.recipe;
    Out root = {{"spillway-lesson", kLessonVersion},
                {"saved-by", "Spillway " SPILLWAY_VERSION},
                {"title", lesson_.title}};
    root["source"] = {{"name", source.name},
                      {"format", front::nameOf(source.formatToRead())},
                      {"lines", linesOf(source.text)}};
    for (const auto& [key, list] : {std::pair{"other-files", &source.files.others},
                                    {"include-folders", &source.files.folders},
                                    {"definitions", &source.files.definitions}})
      if (!list->empty()) root["source"][key] = *list;
    for (const auto& [path, text] : source.carried) root["source"]["files"][path] = linesOf(text);
    root["options"] = toJson(recipe.options);
    root["choices"] = recipe.choices;
    root["dragged"] = Out::object();
    for (const auto& [function, nodes] : lesson_.pins)
      for (const auto& [node, at] : nodes) root["dragged"][function][node] = {at.x, at.y};
    root["opens-at"] = write(lesson_.here);
    root["bookmarks"] = Out::array();
    for (const Bookmark& bookmark : lesson_.bookmarks) root["bookmarks"].push_back(write(bookmark));
    root["trails"] = trails_;
    root["pictures"] = std::move(pictures_);
    return root;
  }

 private:
  Out write(const Bookmark& bookmark) {
    const Place& place = bookmark.place;
    const Recipe& usual = lesson_.here.place.recipe;
    Out object = Out::object();
    const auto put = [&](const char* key, const std::string& text) {
      if (!text.empty())
        object[key] = text.find('\n') == std::string::npos ? Out(text) : linesOf(text);
    };
    put("title", bookmark.title);
    put("question", bookmark.question);
    put("note", bookmark.note);
    put("function", place.function);
    object["stage"] = place.stage->name;
    object["step"] = place.stepName.empty() ? Out(place.step + 1) : Out(place.stepName);
    put("view", place.view);
    put("selected", place.selectedValue);
    if (place.selectedLine > 0) object["selected-line"] = place.selectedLine;
    if (!place.switches.empty()) object["show"] = place.switches;
    if (place.recipe.options != usual.options) object["options"] = toJson(place.recipe.options);
    if (place.recipe.choices != usual.choices) object["choices"] = place.recipe.choices;
    put("sentence", bookmark.sentence);
    if (!bookmark.trail.empty()) object["trail"] = numberOf(bookmark.trail);
    if (bookmark.picture) {
      pictures_.push_back(stored::toJson(*bookmark.picture));
      object["picture"] = pictures_.size();
    }
    return object;
  }

  /// Bookmarks along one run share the longest of their trails.
  std::size_t numberOf(const std::vector<std::string>& trail) {
    for (std::size_t i = 0; i < trails_.size(); ++i) {
      const auto [known, wanted] = std::ranges::mismatch(trails_[i], trail);
      if (wanted == trail.end()) return i + 1;
      // The trail at which the lesson opens is read to its end, so it cannot grow.
      if (known != trails_[i].end() || (i == 0 && !lesson_.here.trail.empty())) continue;
      trails_[i] = trail;
      return i + 1;
    }
    trails_.push_back(trail);
    return trails_.size();
  }

  const Lesson& lesson_;
  std::vector<std::vector<std::string>> trails_;
  Out pictures_ = Out::array();
};

bool isOfLaterRelease(const std::string& path) {
  static const Pattern marked(R"re("spillway-lesson"\s*:\s*(\d+))re");
  try {
    return isFile(path) &&
           parseInteger(marked.match(readText(path))[1]).value_or(0) > kLessonVersion;
  } catch (const std::runtime_error&) {
    return false;  // What cannot be read as text is no lesson.
  }
}

}  // namespace

std::string textOf(const Lesson& lesson) {
  std::string text;
  print(Writer(lesson).write(), 0, text);
  return text + "\n";
}

void saveLesson(const std::string& path, const Lesson& lesson, const Loss& loss) {
  if (isOfLaterRelease(path))
    throw FileError(path +
                    ": it is a lesson from a later release of Spillway, so it is left as it is");
  const std::string text = textOf(lesson);
  if (std::ssize(text) > limits::kFileBytes)
    throw FileError(fmt::format(
        "{}: the lesson would be larger than the limit of {} MiB: remove bookmarks of large graphs",
        path, limits::kFileBytes >> 20));
  writeFile(path, text, loss);
}

}  // namespace spillway::workbench
