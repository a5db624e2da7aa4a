// The page is replay.html, its script is player.js and replay.js, and the run is JSON within it.
//
// Steps differ little, so nothing is stored twice. A *mark* is the SVG of one part, drawn at the
// origin. A *part* is a mark, a place and a key. A *picture* is a list of parts, written as the
// stretches that it shares with the same view's picture a step before, and the parts between them.
#include "views/formats/documents.h"

#include <fmt/ranges.h>

#include <map>
#include <nlohmann/json.hpp>
#include <unordered_map>

#include "core/base/diagnostic.h"
#include "resources/embedded.h"
#include "views/formats/characters.h"
#include "views/formats/colours.h"
#include "views/formats/limits.h"
#include "views/formats/parts.h"

namespace spillway::formats {
namespace {

using namespace figure;

/// A JSON string that cannot end the element that it stands in.
std::string jsonOf(const std::string& text) {
  std::string out;
  for (const char c :
       nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)) {
    if (out.ends_with('<') && (c == '/' || c == '!'))
      out += c == '/' ? "\\/" : "\\u0021";
    else
      out += c;
  }
  return out;
}

/// Numbers each different item, in the order in which they come.
class Catalogue {
 public:
  template <class Encode>
  int numberOf(const std::string& item, Encode encode) {
    const auto [entry, added] = numbers_.try_emplace(item, numbers_.size());
    if (added) list_ += (list_.empty() ? "" : ",") + encode(item);
    return entry->second;
  }
  const std::string& list() const { return list_; }

 private:
  std::unordered_map<std::string, int> numbers_;
  std::string list_;
};

/// Of a figure's strands, tiles, links, shapes and texts.
using Numbers = std::array<std::vector<int>, 5>;
constexpr int kInvisible = -1;

std::vector<int> visible(const Numbers& numbers) {
  std::vector<int> parts;
  for (const std::vector<int>& kind : numbers) parts.insert(parts.end(), kind.begin(), kind.end());
  std::erase(parts, kInvisible);
  return parts;
}

/// A part's number, or [start, length] of a stretch of the picture before.
std::string differences(const std::vector<int>& before, const std::vector<int>& parts) {
  std::unordered_map<int, std::size_t> places;
  for (std::size_t i = 0; i < before.size(); ++i) places.try_emplace(before[i], i);
  std::vector<std::string> items;
  for (auto next = parts.begin(); next != parts.end();) {
    const auto place = places.find(*next);
    const std::size_t start = place == places.end() ? before.size() : place->second;
    const auto length =
        std::mismatch(next, parts.end(), before.begin() + start, before.end()).first - next;
    items.push_back(length < 2 ? std::to_string(*next) : fmt::format("[{},{}]", start, length));
    next += std::max<std::ptrdiff_t>(length, 1);
  }
  return fmt::format("[{}]", fmt::join(items, ","));
}

class Recorder {
 public:
  explicit Recorder(Theme theme) : theme_(theme) {}

  void add(Frame frame) {
    if (sections_.empty() || sections_.back().key != sectionKeyOf(frame)) {
      sections_.push_back({sectionKeyOf(frame)});
      for (const Pane& pane : frame.panes) sections_.back().views.push_back({pane.id, pane.title});
    }
    std::vector<std::string> pictures;
    std::vector<std::string> foci;
    for (std::size_t i = 0; i < frame.panes.size(); ++i) {
      View& view = sections_.back().views[i];
      Figure& figure = frame.panes[i].figure;
      foci.push_back(figure.focus ? fmt::format("[{},{}]", decimal(figure.focus->centre().x, 0),
                                                decimal(figure.focus->centre().y, 0))
                                  : "null");
      view.box.add(figure);
      if (strandOpacity(figure.strands.size()) != strandOpacity(view.figure.strands.size()))
        view.figure.strands.clear();
      Numbers numbers = numbersOf(figure, view);
      pictures.push_back(differences(visible(view.numbers), visible(numbers)));
      view.numbers = std::move(numbers);
      view.figure = std::move(figure);
    }
    steps_ += fmt::format("{}[{},{},{},{},{},[{}],[{}]]", steps_.empty() ? "" : ",\n",
                          sections_.size() - 1, jsonOf(frame.kind), jsonOf(frame.title),
                          jsonOf(frame.sentence), jsonOf(frame.note), fmt::join(pictures, ","),
                          fmt::join(foci, ","));
  }

  std::int64_t bytes() const {
    return std::ssize(marks_.list()) + std::ssize(parts_.list()) + std::ssize(steps_);
  }

  std::string json(int firstNumber) const {
    std::vector<std::string> sections;
    for (const Section& section : sections_) {
      std::vector<std::string> views;
      for (const View& view : section.views) {
        std::vector<std::string> boxes;
        for (const auto& [first, tight] : view.box.stretches()) {
          const Box box = tight.grown(10);
          boxes.push_back(
              fmt::format("[{},{},{},{},{}]", first, box.left, box.top, box.width(), box.height()));
        }
        views.push_back(fmt::format(R"({{"id":{},"title":{},"boxes":[{}],"least":{},"most":{}}})",
                                    jsonOf(view.id), jsonOf(view.title), fmt::join(boxes, ","),
                                    decimal(view.figure.minScale), decimal(view.figure.maxScale)));
      }
      sections.push_back(fmt::format(R"({{"title":{},"views":[{}]}})", jsonOf(section.key[0]),
                                     fmt::join(views, ",")));
    }
    return fmt::format(
        "{{\"first\":{},\n\"sections\":[{}],\n\"marks\":[{}],\n\"parts\":[{}],\n\"steps\":[{}]}}",
        firstNumber, fmt::join(sections, ",\n"), marks_.list(), parts_.list(), steps_);
  }

 private:
  struct View {
    std::string id;
    std::string title;
    SharedBox box;
    Figure figure;  // The latest, and its parts.
    Numbers numbers;
  };
  struct Section {
    std::vector<std::string> key;
    std::vector<View> views;
  };

  /// The numbers of the figure's parts, by kind. Most are as in the view's figure before.
  Numbers numbersOf(const Figure& figure, const View& view) {
    Numbers numbers;
    const auto addAll = [&](int kind, auto member, auto... more) {
      const auto& parts = figure.*member;
      const auto& before = view.figure.*member;
      for (std::size_t i = 0; i < parts.size(); ++i) {
        // Parts that come or go in the middle leave the others in place from one end or the other.
        const std::size_t old =
            i < before.size() && before[i] == parts[i] ? i : i + before.size() - parts.size();
        const bool known = old < before.size() && before[old] == parts[i];
        numbers[kind].push_back(known ? view.numbers[kind][old]
                                      : numberOf(kind, parts[i], more...));
      }
    };
    addAll(0, &Figure::strands, strandOpacity(figure.strands.size()));
    addAll(1, &Figure::tiles);
    addAll(2, &Figure::links);
    addAll(3, &Figure::shapes);
    addAll(4, &Figure::texts);
    return numbers;
  }

  template <class Part>
  int numberOf(int kind, const Part& part, auto... more) {
    const Point at = originOf(part);
    const std::string mark = markOf(part, theme_, more...);
    if (mark.empty()) return kInvisible;
    // Keys are unique only within a kind of part. Strands are too many to move.
    const int key = part.key == 0 || kind == 0
                        ? 0
                        : keys_.try_emplace({kind, part.key}, keys_.size() + 1).first->second;
    return parts_.numberOf(fmt::format("{},{},{},{}", marks_.numberOf(mark, jsonOf),
                                       decimal(at.x, 1), decimal(at.y, 1), key),
                           std::identity());
  }

  Theme theme_;
  Catalogue marks_;
  Catalogue parts_;
  std::map<std::pair<int, Key>, int> keys_;
  std::vector<Section> sections_;
  std::string steps_;
};

/// Puts values for the {{names}} of a template. The values are not searched.
std::string filledIn(std::string_view form, const std::map<std::string_view, std::string>& values) {
  std::string out;
  for (std::size_t open = 0; (open = form.find("{{")) != std::string_view::npos;) {
    const std::size_t close = form.find("}}", open);
    out.append(form.substr(0, open)).append(values.at(form.substr(open + 2, close - open - 2)));
    form.remove_prefix(close + 2);
  }
  return out.append(form);
}

}  // namespace

std::string variablesOf(Theme theme) {
  std::string css;
  for (const Fill fill : allFills(kRegisterColours))
    css += fmt::format("--{}:#{};", nameOf(fill), hexOf(fill, theme));
  return css + (theme == Theme::Dark ? "color-scheme:dark" : "color-scheme:light");
}

std::string toHtml(const Frames& frames, const Style& style, const Progress& progress) {
  Recorder recorder(style.theme);
  for (int index = 0; index < frames.count; ++index) {
    progress(index / static_cast<double>(frames.count));
    recorder.add(frameAt(frames, index, Need::Pictures, style));
    if (recorder.bytes() > limits::kHtmlBytes)
      throw UsageError(fmt::format(
          "the page would be larger than the limit of {} MiB: export fewer steps or fewer views",
          limits::kHtmlBytes >> 20));
  }
  const Theme other = style.theme == Theme::Dark ? Theme::Light : Theme::Dark;
  return filledIn(embedded("resources/page/replay.html"),
                  {{"title", escapeXml(frames.title)},
                   {"colours", variablesOf(style.theme)},
                   {"otherColours", variablesOf(other)},
                   {"mono", std::string(kMonoFamilies)},
                   {"prose", std::string(kProseFamilies)},
                   {"run", recorder.json(frames.firstNumber)},
                   {"script", std::string(embedded("resources/page/player.js"))
                                  .append(embedded("resources/page/replay.js"))}});
}

}  // namespace spillway::formats
