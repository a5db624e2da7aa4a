#include "app/workbench/export.h"

#include <fmt/ranges.h>

#include <ranges>

#include "app/workbench/export_files.h"
#include "views/formats/documents.h"
#include "views/formats/limits.h"
#include "views/formats/painted.h"
#include "views/formats/svg.h"
#include "views/formats/tikz.h"

namespace spillway::workbench {
namespace {

using namespace formats;
using enum ExportFormat::Id;

constexpr auto kFormats = std::to_array<ExportFormat>({
    {Svg, "svg", ".svg", "SVG picture"},
    {Png, "png", ".png", "PNG image"},
    {Pdf, "pdf", ".pdf", "PDF, a page a step"},
    {Gif, "gif", ".gif", "Animated GIF"},
    {Html, "html", ".html", "HTML replay"},
    {Tikz, "tikz", ".tex", "TikZ document"},
    {TikzPicture, "tikz-picture", ".tikz", "TikZ picture, to \\input"},
    {Beamer, "beamer", ".beamer.tex", "Beamer slides"},
    {Dot, "dot", ".dot", "Graphviz DOT", Need::Diagram},
    {Csv, "csv", ".csv", "Table as CSV", Need::Tables},
    {Markdown, "markdown", ".md", "Table as Markdown", Need::Tables},
    {Latex, "latex", ".table.tex", "Table as LaTeX", Need::Tables},
    {Slides, "slides", ".slides.pdf", "Slides as PDF, 16:9", Need::Slides},
});

void checkCount(const Frames& frames, const ExportFormat& format) {
  if (frames.count == 0) throw UsageError("there is no step to export");
  if (format.id == Svg || format.id == Png || format.id == Dot) return;
  const int most =
      format.id == Gif || format.id == Beamer ? limits::kAnimatedSteps : limits::kExportedSteps;
  if (frames.count > most)
    throw UsageError(fmt::format("that is {} steps, and the limit for {} is {}: export a range",
                                 frames.count, format.name, most));
}

}  // namespace

bool ExportFormat::holdsManySteps() const {
  return isAnimation() || id == Pdf || id == Markdown || id == Latex;
}

std::span<const ExportFormat> exportFormats() { return kFormats; }

const ExportFormat& exportFormatOf(const std::string& path, std::string_view name) {
  const std::string lower = lowerCase(path);
  // The longer endings come after the shorter ones that they end in.
  for (const ExportFormat& format : std::views::reverse(kFormats))
    if (name.empty() ? lower.ends_with(format.ending) : name == format.name) return format;
  if (name.empty() && lower.ends_with(".gv")) return kFormats[Dot];
  if (name.empty() && lower.ends_with(".htm")) return kFormats[Html];
  std::vector<std::string_view> endings;
  std::ranges::transform(kFormats, std::back_inserter(endings), &ExportFormat::ending);
  throw UsageError(fmt::format("cannot tell the format of {}: its name must end in one of {}", path,
                               fmt::join(endings, " ")));
}

void render(const Frames& frames, const ExportFormat& format, const Style& style,
            const Progress& progress, const std::function<void(std::string_view)>& take) {
  checkCount(frames, format);
  const auto forEach = [&](const Progress& part, const auto& write) {
    for (int index = 0; index < frames.count; ++index) {
      part(index / static_cast<double>(frames.count));
      write(index);
    }
  };
  switch (format.id) {
    case Html: return take(toHtml(frames, style, progress));
    case Slides: return take(paint::toSlides(frames, style, progress));
    case Markdown: return take(toMarkdown(frames, style, progress));
    case Latex: return take(toLatex(frames, style, progress));
    case Dot: return forEach(progress, [&](int i) { take(toDot(frames, i, style)); });
    case Csv: return forEach(progress, [&](int i) { take(toCsv(frames, i)); });
    default: break;
  }

  const double measuring = format.id == Gif || format.id == Png ? 0.05 : 0.2;
  const Pages pages(frames, style, partOf(progress, 0, measuring));
  const Progress rest = partOf(progress, measuring, 1);
  switch (format.id) {
    case Pdf: return take(paint::toPdf(pages, rest));
    case Gif: return take(paint::toGif(pages, rest));
    case Beamer: return take(toBeamer(pages, rest));
    case Tikz: return forEach(rest, [&](int i) { take(toTikzDocument(pages, i)); });
    case TikzPicture: return forEach(rest, [&](int i) { take(toTikzPicture(pages, i)); });
    case Png:
      return forEach(rest, [&, scale = paint::pngScaleOf(pages)](int i) {
        take(paint::toPng(pages.at(i), style.theme, scale));
      });
    default: return forEach(rest, [&](int i) { take(toSvg(pages.at(i), style.theme)); });
  }
}

std::vector<std::string> pathsOf(const Frames& frames, const Export& request) {
  const ExportFormat& format = exportFormatOf(request.path, request.format);
  checkCount(frames, format);
  if (format.holdsManySteps() || (frames.count == 1 && (!request.numbered || request.path == "-")))
    return {request.path};
  if (request.path == "-")
    throw UsageError(
        fmt::format("{} takes a file for each step, so a range needs a file's name", format.name));
  const std::size_t slash = request.path.rfind('/') + 1;
  const std::size_t lastDot = request.path.rfind('.');
  const std::size_t dot =
      lastDot == std::string::npos || lastDot < slash ? request.path.size() : lastDot;
  std::vector<std::string> paths;
  paths.reserve(frames.count);
  for (int index = 0; index < frames.count; ++index)
    paths.push_back(
        fmt::format("{}-{:0{}}{}", request.path.substr(0, dot), frames.firstNumber + index,
                    std::to_string(frames.largestNumber).size(), request.path.substr(dot)));
  return paths;
}

std::vector<std::string> exportFrames(const Frames& frames, const Export& request,
                                      const Progress& progress) {
  std::vector<std::string> paths = pathsOf(frames, request);
  FileBatch batch;
  for (const std::string& path : paths) batch.expect(path);
  auto path = paths.begin();
  render(frames, exportFormatOf(request.path, request.format), request.style, progress,
         [&](std::string_view bytes) {
           batch.add(*path++, bytes, request.replace ? noLoss : lossUnlessBuilt);
         });
  progress(1);
  batch.commit();
  return paths;
}

}  // namespace spillway::workbench
