#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <set>

#include "app/workbench/lesson/lesson_file.h"
#include "app/workbench/lesson/stored_figure.h"
#include "core/base/pattern.h"
#include "core/base/text.h"

namespace spillway::workbench {
namespace {

using namespace stored;

constexpr int kAny = std::numeric_limits<int>::max();
constexpr int kMostValues = limits::kFileBytes / 4;  // More than any lesson that can be saved has.
constexpr std::int64_t kMostCopiedBytes = 4 * limits::kFileBytes;

void readLines(const Json& object, std::string_view key, std::string& text) {
  if (const Json* value = object.find(key)) text = linesOf(*value);
}

int checkedVersion(const Json& root) {
  const Json* version = root.kind == Json::Kind::Object ? root.find("spillway-lesson") : nullptr;
  if (version == nullptr)
    throw InputError(
        root.span,
        fmt::format("this is not a lesson: it lacks \"spillway-lesson\": {}", kLessonVersion));
  const int number = integerOf(*version, 1, kAny);
  if (number <= kLessonVersion) return number;
  const Json* writer = root.find("saved-by");
  throw InputError(
      version->span,
      fmt::format("this lesson was saved by {} in format {}, and Spillway " SPILLWAY_VERSION
                  " reads formats up to {}: open it with that release or a later one",
                  writer != nullptr && !writer->text.empty() ? writer->text : "a later release",
                  number, kLessonVersion));
}

Source sourceOf(const Json& json) {
  allowOnly(json,
            {"name", "format", "lines", "other-files", "include-folders", "definitions", "files"});
  Source source;
  readLines(json, "name", source.name);
  if (json.find("lines") == nullptr) throw InputError(json.span, "the source has no \"lines\"");
  readLines(json, "lines", source.text);
  if (const Json* format = json.find("format")) {
    source.format = front::formatNamed(textOf(*format));
    if (!source.format) throw InputError(format->span, "there is no format called " + format->text);
  }
  if (const Json* others = json.find("other-files")) source.files.others = textsOf(*others);
  if (const Json* folders = json.find("include-folders")) source.files.folders = textsOf(*folders);
  if (const Json* definitions = json.find("definitions"))
    source.files.definitions = textsOf(*definitions);
  if (const Json* files = json.find("files"))
    for (const auto& [path, lines] : membersOf(*files))
      source.carried[path->text] = linesOf(*lines);
  return source;
}

pipeline::Options optionsIn(const Json& json) {
  pipeline::Options options;
  for (const auto& [key, value] : membersOf(json)) {
    const std::string text = value->kind == Json::Kind::Bool     ? (truthOf(*value) ? "on" : "off")
                             : value->kind == Json::Kind::Number ? value->text
                                                                 : linesOf(*value);
    try {
      setOption(options, key->text, text);
    } catch (const std::runtime_error& error) {
      throw InputError(key->span, error.what());
    }
  }
  return options;
}

class Reader {
 public:
  explicit Reader(const Json& root) : root_(root) {}

  Lesson read() && {
    const int version = checkedVersion(root_);
    allowOnly(root_, {"spillway-lesson", "saved-by", "title", "source", "options", "choices",
                      "dragged", "opens-at", "bookmarks", "trails", "pictures"});
    if (root_.find("source") == nullptr)
      throw InputError(root_.span, "the lesson has no \"source\"");
    lesson_.source = sourceOf(*root_.find("source"));
    formatAlone_.format = lesson_.source.formatToRead();
    readLines(root_, "title", lesson_.title);
    if (const Json* dragged = root_.find("dragged")) readPins(*dragged);

    if (const Json* bookmarks = root_.find("bookmarks")) {
      if (std::ssize(listOf(*bookmarks)) > kMostBookmarks)
        throw InputError(
            bookmarks->span,
            fmt::format("the lesson has more than the limit of {} bookmarks", kMostBookmarks));
      for (const Json& bookmark : bookmarks->children) countOptions(bookmark);
      for (const Json& bookmark : bookmarks->children)
        lesson_.bookmarks.push_back(bookmarkOf(bookmark));
    }
    const Json* opening = root_.find("opens-at");
    const Json atTheStart{Json::Kind::Object};
    countOptions(opening != nullptr ? *opening : atTheStart);
    lesson_.here = bookmarkOf(opening != nullptr ? *opening : atTheStart, true);
    if (opening == nullptr && !lesson_.bookmarks.empty())
      lesson_.here.place = lesson_.bookmarks[0].place;
    if (version == 1) upgradeFromVersion1(lesson_);
    return std::move(lesson_);
  }

 private:
  void readPins(const Json& json) {
    for (const auto& [function, nodes] : membersOf(json)) {
      for (const auto& [node, at] : membersOf(*nodes)) {
        const std::vector<double> xy = numbersOf(*at, 2);
        lesson_.pins[function->text][node->text] = {xy[0], xy[1]};
      }
    }
  }

  /// The place's own value, or else the lesson's.
  const Json* inherited(const Json& place, std::string_view key) const {
    return place.find(key) != nullptr ? place.find(key) : root_.find(key);
  }

  /// Bookmarks share options, choices and trails in the file, but each gets a copy of its own.
  void countCopy(const Json& value) {
    copiedBytes_ += static_cast<std::int64_t>(sizeof(std::string) + value.text.size());
    if (copiedBytes_ > kMostCopiedBytes)
      throw InputError(value.span,
                       fmt::format("the bookmarks' options, choices and trails add up to more than "
                                   "the limit of {} MiB",
                                   kMostCopiedBytes >> 20));
    for (const Json& part : value.children) countCopy(part);
  }

  void countOptions(const Json& place) {
    for (const Json* shared : {inherited(place, "options"), inherited(place, "choices")})
      if (shared != nullptr) countCopy(*shared);
  }

  Place placeOf(const Json& json) {
    Place place;
    readLines(json, "function", place.function);
    readLines(json, "view", place.view);
    readLines(json, "selected", place.selectedValue);
    if (const Json* line = json.find("selected-line"))
      place.selectedLine = integerOf(*line, 0, kAny);
    if (const Json* stage = json.find("stage")) {
      std::vector<std::string_view> names(scenes::kStages.size());
      std::ranges::transform(scenes::kStages, names.begin(), &scenes::StageInfo::name);
      place.stage = scenes::kStages.at(indexOf(*stage, names));
    }
    if (const Json* step = json.find("step"); step != nullptr && step->kind == Json::Kind::String)
      place.stepName = step->text;
    else if (step != nullptr)
      place.step = integerOf(*step, 1, kAny) - 1;
    if (const Json* shown = json.find("show"))
      for (const auto& [id, on] : membersOf(*shown)) place.switches[id->text] = truthOf(*on);

    const Json* given = inherited(json, "options");
    const Json* choices = inherited(json, "choices");
    pipeline::Options options = given != nullptr ? optionsIn(*given) : pipeline::Options();
    if (choices != nullptr) options.choices = textsOf(*choices);
    scenes::askFor(place.stage, options);
    place.recipe = Recipe::of(options, formatAlone_);
    return place;
  }

  /// Trails and pictures are long, so they stand at the end of the file and are named by number.
  const Json& numbered(const Json& number, std::string_view list) const {
    const Json* all = root_.find(list);
    if (all == nullptr || listOf(*all).empty())
      throw InputError(number.span, fmt::format("the lesson has no \"{}\"", list));
    return all->children[integerOf(number, 1, static_cast<int>(all->children.size())) - 1];
  }

  Bookmark bookmarkOf(const Json& json, bool isOpening = false) {
    allowOnly(json,
              {"title", "question", "note", "function", "stage", "step", "view", "selected",
               "selected-line", "show", "options", "choices", "sentence", "trail", "picture"});
    Bookmark bookmark{placeOf(json)};
    readLines(json, "title", bookmark.title);
    readLines(json, "question", bookmark.question);
    readLines(json, "note", bookmark.note);
    readLines(json, "sentence", bookmark.sentence);
    if (const Json* trail = json.find("trail")) {
      const std::vector<Json>& steps = listOf(numbered(*trail, "trails"));
      const auto length = std::min<std::int64_t>(
          {std::ssize(steps), kLongestTrail, isOpening ? kAny : bookmark.place.step + 1});
      for (int i = 0; i < length; ++i) {
        countCopy(steps[i]);
        bookmark.trail.push_back(textOf(steps[i]));
      }
    }
    if (const Json* picture = json.find("picture")) {
      if (!used_.insert(&numbered(*picture, "pictures")).second)
        throw InputError(picture->span, "another bookmark has this picture");
      bookmark.picture = figureOf(numbered(*picture, "pictures"));
    }
    return bookmark;
  }

  const Json& root_;
  Lesson lesson_;
  Source formatAlone_;  // Guessing the format from the text is slow, so it is done once.
  std::int64_t copiedBytes_ = 0;
  std::set<const Json*> used_;
};

}  // namespace

bool hasLessonExtension(std::string_view path) { return lowerCase(path).ends_with(".spillway"); }

bool isLesson(const Source& file) {
  static const Pattern marked(R"(^\s*\{\s*"spillway-lesson")");
  return hasLessonExtension(file.name) || marked.isIn(file.text.substr(0, 200));
}

Lesson readLesson(std::string_view text) {
  const Json root = front::bril::parseJson(text, kMostValues);
  return Reader(root).read();
}

}  // namespace spillway::workbench
