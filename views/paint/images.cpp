#include "views/paint/images.h"

#include <fmt/format.h>

#include <QtGui>

#include "core/base/diagnostic.h"
#include "views/formats/limits.h"
#include "views/paint/painter.h"

namespace spillway::paint {
namespace {

using figure::Size;
using formats::Page;

void paintPage(QPainter& painter, const Page& page, Theme theme, double scale) {
  FigurePainter surface(painter, theme, {});
  formats::drawPage(page, surface, theme, scale);
}

void paintSlide(QPainter& painter, const formats::Slide& slide, Theme theme) {
  paintPage(painter, {.size = formats::kSlide, .paragraphs = slide.paragraphs}, theme, 1);
  for (const auto& [place, picture] : slide.windows) {
    painter.save();
    painter.setClipRect(toQt(place));
    FigurePainter(painter, theme, place).paint(picture);
    painter.restore();
  }
}

/// `setUp` makes a page ready, and returns its size in points and what paints it.
template <class SetUp>
std::string pdfOf(const std::string& title, int count, const formats::Progress& progress,
                  SetUp setUp) {
  QBuffer buffer;
  buffer.open(QIODevice::WriteOnly);
  QPdfWriter pdf(&buffer);
  pdf.setCreator("Spillway");
  pdf.setTitle(printable(title));
  pdf.setResolution(72);
  QPainter painter;
  for (int index = 0; index < count; ++index) {
    progress(index / static_cast<double>(count));
    const auto [points, paint] = setUp(index);
    pdf.setPageLayout({QPageSize(points, {}, QPageSize::ExactMatch), QPageLayout::Portrait, {}});
    if (!(index == 0 ? painter.begin(&pdf) : pdf.newPage()))
      throw InternalError("Qt could not start a page of a PDF");
    painter.resetTransform();
    painter.setOpacity(1);
    paint(painter);
  }
  painter.end();
  return buffer.data().toStdString();
}

}  // namespace

QImage toImage(const formats::Slide& slide, Theme theme, double scale) {
  QImage image(pixelsOf(formats::kSlide, scale), QImage::Format_RGB32);
  image.fill(colourOf(figure::Ink::Paper, theme));
  QPainter painter(&image);
  painter.scale(scale, scale);
  paintSlide(painter, slide, theme);
  return image;
}

QSize pixelsOf(Size size, double scale) {
  const auto pixels = [&](double length) {
    return static_cast<int>(std::clamp(std::ceil(length * scale - 1e-6), 1.0, 1e9));
  };
  return {pixels(size.width), pixels(size.height)};
}

QImage toImage(const Page& page, Theme theme, double scale, QSize size) {
  QImage image(size, QImage::Format_RGB32);
  if (image.isNull())
    throw UsageError(fmt::format("there is not enough memory for an image of {} by {} pixels",
                                 size.width(), size.height()));
  image.fill(colourOf(figure::Ink::Paper, theme));
  QPainter painter(&image);
  const QSize spare = size - pixelsOf(page.size, scale);
  painter.translate(QPoint(spare.width() / 2, spare.height() / 2));
  painter.scale(scale, scale);
  paintPage(painter, page, theme, scale);
  return image;
}

double pngScaleOf(const formats::Pages& pages) {
  const Size size = pages.largestSize();
  const double side = std::max(size.width, size.height);
  const double scale = pages.style().scale.value_or(std::min(2.0, 8000 / side));
  const double most = std::min(limits::kPngSide / side,
                               std::sqrt(double{limits::kPngPixels} / (size.width * size.height)));
  if (scale > most && scale > limits::kFittedScale)
    throw UsageError(fmt::format(
        "a PNG may have {} pixels on a side and {} million in all, so this picture's scale can be "
        "{} at most",
        limits::kPngSide, limits::kPngPixels / 1'000'000, std::floor(most * 100) / 100));
  return std::min(scale, most);
}

std::string toPng(const Page& page, Theme theme, double scale) {
  QImage image = toImage(page, theme, scale, pixelsOf(page.size, scale));
  // It then has the same size in a document at any scale.
  const int dotsPerMetre = qRound(96 * scale / 0.0254);
  image.setDotsPerMeterX(dotsPerMetre);
  image.setDotsPerMeterY(dotsPerMetre);
  QBuffer buffer;
  if (!image.save(&buffer, "PNG")) throw InternalError("Qt could not encode a PNG");
  return buffer.data().toStdString();
}

std::string toPdf(const formats::Pages& pages, const formats::Progress& progress) {
  constexpr double kPoints = 0.75;           // To a unit, as in SVG.
  constexpr double kLargestSide = 14400;     // Points. Viewers cut off the rest.
  constexpr QRectF kOnA4(36, 36, 523, 720);  // Points. It fits on US Letter too.
  const bool onA4 = pages.style().forPrinter;
  const Theme theme = pages.style().theme;
  return pdfOf(pages.title(), pages.count(), progress, [&](int index) {
    Page page = pages.at(index);
    const QSizeF room = onA4 ? kOnA4.size() : QSizeF(kLargestSide, kLargestSide);
    const double scale =
        std::min({kPoints, room.width() / page.size.width, room.height() / page.size.height});
    const QSize points = onA4 ? QPageSize::sizePoints(QPageSize::A4) : pixelsOf(page.size, scale);
    return std::pair(points, [=, page = std::move(page)](QPainter& painter) {
      painter.fillRect(QRect({}, points), colourOf(figure::Ink::Paper, theme));
      if (onA4) painter.translate(kOnA4.topLeft());
      painter.scale(scale, scale);
      paintPage(painter, page, theme, 1);
    });
  });
}

std::string toSlides(const formats::Frames& frames, const formats::Style& style,
                     const formats::Progress& progress) {
  static constexpr QSize kPoints(960, 540);
  return pdfOf(frames.title, frames.count, progress, [&](int index) {
    return std::pair(kPoints, [&, index](QPainter& painter) {
      const double scale = kPoints.width() / formats::kSlide.width;
      painter.scale(scale, scale);
      paintSlide(painter, slideOf(frameAt(frames, index, formats::Need::Slides, style)),
                 style.theme);
    });
  });
}

std::shared_ptr<void> startFonts() {
  static int argc = 1;
  static std::string name = "spillway";
  static char* argv = name.data();
  qputenv("QT_QPA_PLATFORM", "offscreen");
  qputenv("QT_LOGGING_RULES", "*.warning=false");
  QHashSeed::setDeterministicGlobalSeed();  // It decides the order of a PDF's fonts.
  return std::make_shared<QGuiApplication>(argc, &argv);
}

}  // namespace spillway::paint
