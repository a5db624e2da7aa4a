#include "views/formats/slides.h"

#include "views/figure/legibility.h"
#include "views/figure/placing.h"

namespace spillway::formats {
namespace {

using namespace figure;

constexpr double kSlideMargin = 16;
constexpr double kSlideTop = 42;
constexpr double kWordsHeight = 84;
constexpr double kSideWidth = 340;

bool isSidePane(const Pane& pane) { return pane.id == "code" || pane.id == "state"; }

Slide::Window windowOn(Figure picture, const Box& place) {
  makeLegible(picture, kLeastText, 1);
  const Box all = picture.bounds;
  const double fit = std::min(place.width() / std::max(all.width(), 1.0),
                              place.height() / std::max(all.height(), 1.0));
  const double scale =
      std::clamp(fit, picture.minScale, std::max(picture.maxScale, picture.minScale));
  const Point centre =
      picture.focus.value_or(picture.centred ? all : Box{all.left, all.top, all.left, all.top})
          .centre();
  // Where the figure begins, along one side of the window.
  const auto offset = [&](double start, double extent, double room, double wanted) {
    const double slack = room - scale * extent;
    return slack >= 0 ? (picture.centred ? slack / 2 : 0)
                      : std::clamp(room / 2 - scale * (wanted - start), slack, 0.0);
  };
  const Point corner{place.left + offset(all.left, all.width(), place.width(), centre.x),
                     place.top + offset(all.top, all.height(), place.height(), centre.y)};
  Slide::Window window{place, {.bounds = place}};
  figure::place(window.figure, std::move(picture),
                corner - Point{scale * all.left, scale * all.top}, scale);

  // Half a row is worse than none. A long line keeps what fits.
  const auto isCut = [&](const Box& box) {
    return box.top < place.top - 1 || box.bottom > place.bottom + 1;
  };
  std::erase_if(window.figure.texts, [&](const Text& text) { return isCut(text.box()); });
  std::erase_if(window.figure.shapes,
                [&](const Shape& shape) { return shape.square && isCut(shape.box); });
  return window;
}

}  // namespace

Size roomOnSlide(bool isSidePane, int sidePanes) {
  return {isSidePane ? kSideWidth
                     : kSlide.width - 2 * kSlideMargin - sidePanes * (kSideWidth + kSlideMargin),
          kSlide.height - kSlideTop - kWordsHeight};
}

Slide slideOf(Frame frame) {
  using Role = Paragraph::Role;
  constexpr double kWidth = kSlide.width - 2 * kSlideMargin;
  Slide slide;
  slide.paragraphs.push_back({frame.title.empty() ? Role::Note : Role::Title,
                              shortened(frame.title.empty() ? frame.section : frame.title, 80),
                              {kSlideMargin, 10},
                              kWidth,
                              frame.title.empty() ? 14.0 : 18.0});

  // Long words take their room from the picture, and then shrink.
  double bottom = kSlide.height - 8;
  for (const auto& [role, text] :
       {std::pair(Role::Note, frame.note), {Role::Sentence, frame.sentence}}) {
    if (text.empty()) continue;
    Paragraph paragraph{role, text, {kSlideMargin, 0}, kWidth, role == Role::Note ? 15.0 : 18.0};
    const auto height = [&] {
      return static_cast<double>(paragraph.lines().size()) * Paragraph::kLeading * paragraph.size;
    };
    while (paragraph.size > 4 &&
           height() > (paragraph.size > kLeastText ? 1 : 2.5) * (kWordsHeight - 10))
      --paragraph.size;
    paragraph.corner.y = bottom -=
        role == Role::Note ? height()
                           : std::max(height(), frame.note.empty() ? kWordsHeight - 10 : 0);
    slide.paragraphs.push_back(std::move(paragraph));
  }

  const int sides =
      frame.panes.size() > 1 ? static_cast<int>(std::ranges::count_if(frame.panes, isSidePane)) : 0;
  const int mains = static_cast<int>(frame.panes.size()) - sides;
  double left = kSlideMargin;
  for (Pane& pane : frame.panes) {
    const double width =
        mains == 0 ? kWidth / sides - kSlideMargin
        : sides > 0 && isSidePane(pane)
            ? kSideWidth
            : (roomOnSlide(false, sides).width + kSlideMargin) / mains - kSlideMargin;
    slide.windows.push_back(
        windowOn(std::move(pane.figure), {left, kSlideTop, left + width, bottom - 2}));
    left += width + kSlideMargin;
  }
  return slide;
}

}  // namespace spillway::formats
