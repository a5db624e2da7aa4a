// A frame as a slide of 16:9, which the back of a room can read. A picture that is too large for
// that is cropped to what the step is about, as on the screen.
#pragma once

#include "views/formats/pages.h"

namespace spillway::formats {

/// In the units of a Figure. Their least text, of 13, is then 24 pixels on a screen of 1,080.
inline constexpr figure::Size kSlide{1040, 585};

/// What a view has to fill. The code and the state are the side panes.
figure::Size roomOnSlide(bool isSidePane, int sidePanes);

struct Slide {
  struct Window {
    figure::Box place;
    figure::Figure figure;  // In the slide's coordinates. Only its lines reach out of `place`.
  };
  std::vector<Window> windows;
  std::vector<Paragraph> paragraphs;
};

Slide slideOf(Frame frame);

}  // namespace spillway::formats
