#include "views/paint/images.h"

#include <QBuffer>
#include <QFontMetricsF>
#include <QImage>
#include <QSvgGenerator>

#include "views/paint/painter.h"

namespace spillway::paint {
namespace {

using figure::Box;

constexpr double kMargin = 12;
constexpr double kLeastCaptionWidth = 480;
constexpr double kLargestSide = 8000;

/// The caption keeps its proportion to a large picture.
double captionSize(const Box& bounds) {
  return std::round(16 * std::max(1.0, std::min(bounds.width(), bounds.height()) / 700));
}
double captionWidth(const Box& bounds) { return std::max(bounds.width(), kLeastCaptionWidth); }

QStringList wrapped(const std::string& caption, const Box& bounds) {
  const QFontMetricsF metrics(proseFont(captionSize(bounds)));
  QStringList lines;
  for (const QString& word : printable(caption).split(' ', Qt::SkipEmptyParts)) {
    if (!lines.empty() &&
        metrics.horizontalAdvance(lines.back() + ' ' + word) <= captionWidth(bounds))
      lines.back() += ' ' + word;
    else
      lines.push_back(word);
  }
  return lines;
}

Box frameOf(const Page& page) {
  Box frame = page.bounds;
  if (page.captionLines > 0) {
    frame = Box::around(frame.centre(), {captionWidth(frame), frame.height()});
    frame.bottom += captionSize(page.bounds) * (1.35 * page.captionLines + 0.5);
  }
  return frame.grown(kMargin);
}

void paintPage(QPaintDevice& device, const figure::Figure& figure, const std::string& caption,
               const Page& page, double scale) {
  const Box frame = frameOf(page);
  QPainter painter(&device);
  painter.scale(scale, scale);
  painter.translate(-frame.left, -frame.top);
  painter.fillRect(toQt(frame.grown(2 / scale)), colourOf(figure::Ink::Paper, page.theme));
  FigurePainter(painter, page.theme, frame).paint(figure);

  const double size = captionSize(page.bounds);
  painter.setOpacity(1);
  painter.setFont(proseFont(size));
  painter.setPen(colourOf(figure::Ink::Text, page.theme));
  double y = page.bounds.bottom;
  for (const QString& line : wrapped(caption, page.bounds))
    painter.drawText(QPointF(frame.left + kMargin, y += 1.35 * size), line);
}

QSize pixelsOf(const Box& frame, double scale) {
  return {static_cast<int>(std::ceil(frame.width() * scale)),
          static_cast<int>(std::ceil(frame.height() * scale))};
}

}  // namespace

void Page::include(const figure::Figure& figure, const std::string& caption) {
  bounds = bounds == Box() ? figure.bounds : bounds.united(figure.bounds);
  captionLines = std::max(captionLines, static_cast<int>(wrapped(caption, bounds).size()));
}

QByteArray toSvg(const figure::Figure& figure, const std::string& caption, const Page& page) {
  QBuffer buffer;
  QSvgGenerator generator;
  generator.setOutputDevice(&buffer);
  generator.setResolution(96);
  generator.setSize(pixelsOf(frameOf(page), 1));
  generator.setViewBox(QRect({}, generator.size()));
  generator.setTitle("Spillway");
  generator.setDescription("A step of a compiler's back end");
  paintPage(generator, figure, caption, page, 1);
  return buffer.data();
}

QByteArray toPng(const figure::Figure& figure, const std::string& caption, const Page& page,
                 double scale) {
  const Box frame = frameOf(page);
  scale = std::min(scale, kLargestSide / std::max(frame.width(), frame.height()));
  QImage image(pixelsOf(frame, scale), QImage::Format_RGB32);
  paintPage(image, figure, caption, page, scale);
  QBuffer buffer;
  image.save(&buffer, "PNG");
  return buffer.data();
}

}  // namespace spillway::paint
