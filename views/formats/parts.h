// A figure's parts one by one, as a browser shows them: each is SVG about its own origin, so that
// it can be moved as a whole. resources/page/player.js does that.
#pragma once

#include "views/formats/svg.h"

namespace spillway::formats {

inline figure::Point originOf(const figure::Strand&) { return {}; }
inline figure::Point originOf(const figure::Tile& tile) { return {tile.box.left, tile.box.top}; }
inline figure::Point originOf(const figure::Link& link) { return link.curve.at(0.5); }
inline figure::Point originOf(const figure::Shape& shape) { return shape.box.centre(); }
inline figure::Point originOf(const figure::Text& text) { return text.at; }

/// Its colours are CSS variables. It is empty if the part cannot be seen.
template <class Part>
std::string markOf(const Part& part, figure::Theme theme, auto... more) {
  SvgSurface surface(std::nullopt);
  surface.setOrigin(originOf(part));
  figure::Drawing(surface, theme).draw(part, more...);
  std::string mark = surface.take();
  std::erase(mark, '\n');
  return mark;
}

/// Those variables, as declarations.
std::string variablesOf(figure::Theme theme);

}  // namespace spillway::formats
