// SVG, in which each line of text is one element.
#pragma once

#include <string>
#include <utility>

#include "views/formats/pages.h"

namespace spillway::formats {

std::string toSvg(const Page& page, figure::Theme theme);

inline constexpr std::string_view kMonoFamilies = "'DejaVu Sans Mono', Menlo, Consolas, monospace";
inline constexpr std::string_view kProseFamilies = "'DejaVu Sans', Helvetica, Arial, sans-serif";

/// Collects elements. They leave the monospaced font to the element around them.
class SvgSurface : public figure::Surface {
 public:
  /// With no theme, colours are the CSS variables of their names.
  explicit SvgSurface(std::optional<figure::Theme> theme) : theme_(theme) {}

  /// What is drawn from now on has its coordinates counted from here.
  void setOrigin(figure::Point origin) { origin_ = origin; }
  /// The elements so far, which are then forgotten.
  std::string take() { return std::exchange(elements_, {}); }

  void setOpacity(double opacity) override { opacity_ = opacity; }
  void box(const figure::Box& box, double radius, figure::Fill fill,
           const figure::Pen& pen) override;
  void curve(const figure::Curve& curve, const figure::Pen& pen) override;
  void triangle(const std::array<figure::Point, 3>& corners, figure::Ink ink) override;
  void write(const figure::Text& text, figure::Face face) override;

 private:
  std::string pair(figure::Point point) const;
  std::string colour(figure::Fill fill) const;
  std::string paint(figure::Fill fill, const figure::Pen& pen) const;

  std::optional<figure::Theme> theme_;
  figure::Point origin_;
  double opacity_ = 1;
  std::string elements_;
};

}  // namespace spillway::formats
