#include "app/web/panes.h"

#include <fmt/format.h>

#include <set>

#include "views/formats/parts.h"

namespace spillway::web {
namespace {

using namespace figure;

/// What can be clicked, with its words and its place, for those who have no pointer.
Json thingsIn(const Figure& picture) {
  constexpr std::size_t kMostThings = 400;
  std::vector<std::pair<std::string, Point>> things;
  std::map<std::tuple<Subject::Kind, int, int>, std::size_t> known;
  const auto add = [&](Subject subject, const std::string& words, Point at) {
    if (!subject || words.empty() || things.size() == kMostThings) return;
    if (known.try_emplace({subject.kind, subject.a, subject.b}, things.size()).second)
      things.emplace_back(words, at);
  };
  for (const Shape& shape : picture.shapes)
    add(shape.subject, shape.label + (shape.sublabel.empty() ? "" : ", " + shape.sublabel),
        shape.box.centre());
  for (const Text& text : picture.texts) add(text.subject, text.text, text.box().centre());
  Json list = Json::array();
  for (const auto& [words, at] : things)
    list.push_back({{"words", words}, {"x", at.x}, {"y", at.y}});
  return list;
}

Json jsonOf(const Figure& picture) {
  Json parts = Json::array();
  const auto addAll = [&](char kind, const auto& all, auto... more) {
    for (const auto& part : all) {
      const Point at = formats::originOf(part);
      // Strands are too many to move.
      const std::string key =
          part.key == 0 || kind == 'e' ? "" : fmt::format("{}{:x}", kind, part.key);
      if (std::string mark = formats::markOf(part, Theme::Light, more...); !mark.empty())
        parts.push_back({std::move(mark), at.x, at.y, key});
    }
  };
  addAll('e', picture.strands, strandOpacity(picture.strands.size()));
  addAll('b', picture.tiles);
  addAll('l', picture.links);
  addAll('s', picture.shapes);
  addAll('t', picture.texts);
  Json tables = Json::array();
  for (const Grid& grid : picture.tables)
    tables.push_back({{"columns", grid.columns}, {"rows", grid.rows}});
  const Box& box = picture.bounds;
  const Point focus = picture.focus.value_or(box).centre();
  return {{"box", {box.left, box.top, box.width(), box.height()}},
          {"least", picture.minScale},
          {"most", picture.maxScale},
          {"centred", picture.centred},
          {"focus", picture.focus ? Json{focus.x, focus.y} : Json()},
          {"parts", std::move(parts)},
          {"things", thingsIn(picture)},
          {"tables", std::move(tables)}};
}

}  // namespace

void Panes::clear(const Json& rooms) {
  rooms_ = rooms;
  figures_.clear();
}

void Panes::draw(const std::string& pane, const std::function<Figure(Size)>& picture) {
  if (rooms_.contains(pane))
    figures_[pane] = picture({rooms_[pane].at(0).get<double>(), rooms_[pane].at(1).get<double>()});
}

Json Panes::json() const {
  Json all = Json::object();
  for (const auto& [pane, picture] : figures_) all[pane] = jsonOf(picture);
  return all;
}

Subject Panes::subjectOf(const Json& command) const {
  constexpr double kReach = 8;
  const auto picture = figures_.find(command.at("pane"));
  if (picture == figures_.end()) return {};
  return subjectAt(picture->second, {command.at("x").get<double>(), command.at("y").get<double>()},
                   kReach);
}

}  // namespace spillway::web
