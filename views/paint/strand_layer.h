// The screen's cache of a large graph's edges.
//
// Each pixel counts how much the strands cover it. A step adds or removes a few strands, so only
// those are drawn, or taken away again. Counts are integers, so the picture depends on which
// strands there are and not on the order in which they came: stepping back is exact.
#pragma once

#include <QImage>
#include <QTransform>
#include <array>
#include <vector>

#include "views/figure/figure.h"
#include "views/paint/theme.h"

namespace spillway::paint {

class StrandLayer {
 public:
  /// An image of `size` device pixels with the strands on the paper.
  const QImage& update(const std::vector<figure::Strand>& strands, const QTransform& toPixels,
                       QSize size, Theme theme);

 private:
  static constexpr int kFullCover = 16;  // One strand through the middle of a pixel.

  void reset(const QTransform& toPixels, QSize size, Theme theme, double opacity);
  void cover(const figure::Strand& strand, int sign);

  std::vector<figure::Strand> strands_;
  QTransform toPixels_;
  Theme theme_ = Theme::Light;
  double opacity_ = 0;
  std::vector<int> counts_;
  std::array<QRgb, 1024> shades_{};  // For each count.
  QImage image_;
};

}  // namespace spillway::paint
