// Writes frames to files, in any of the formats.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "app/workbench/export_frames.h"
#include "views/formats/pages.h"

namespace spillway::workbench {

struct ExportFormat {
  enum Id {
    Svg,
    Png,
    Pdf,
    Gif,
    Html,
    Tikz,
    TikzPicture,
    Beamer,
    Dot,
    Csv,
    Markdown,
    Latex,
    Slides
  };
  Id id;
  std::string_view name;    // For --as.
  std::string_view ending;  // Of a file's name, which picks the format.
  std::string_view title;
  formats::Need need = formats::Need::Pictures;

  /// Else a range gives a numbered file for each step.
  bool holdsManySteps() const;
  /// Whether it makes little sense for one step.
  bool isAnimation() const { return id == Gif || id == Html || id == Beamer || id == Slides; }
  /// Whether Qt paints it. It is then not text, and needs a QGuiApplication.
  bool isPainted() const { return id == Png || id == Pdf || id == Gif || id == Slides; }
};

/// In the order of their ids.
std::span<const ExportFormat> exportFormats();
/// The format of this name, or with none the one that the path's ending picks. Throws `UsageError`.
const ExportFormat& exportFormatOf(const std::string& path, std::string_view name = "");

/// Hands over the bytes of each file: one, or one for each frame. Throws `UsageError`.
void render(const formats::Frames& frames, const ExportFormat& format, const formats::Style& style,
            const formats::Progress& progress, const std::function<void(std::string_view)>& take);

struct Export {
  std::string path;
  std::string format;     // Its name. Empty: the path's ending picks it.
  bool numbered = false;  // Even one step goes to a file such as graph-07.svg.
  formats::Style style;
  bool replace = false;  // The user has agreed to lose the files that are there.
};

/// The files that the export writes. Throws `UsageError`, also if there are too many steps.
std::vector<std::string> pathsOf(const formats::Frames& frames, const Export& request);

/// Replaces every file or none, and returns their paths. Throws `UsageError` or `FileError`.
std::vector<std::string> exportFrames(
    const formats::Frames& frames, const Export& request,
    const formats::Progress& progress = [](double) {});

}  // namespace spillway::workbench
