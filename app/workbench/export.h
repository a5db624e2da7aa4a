// Writes a scene's pictures to files.
#pragma once

#include <string>
#include <vector>

#include "views/paint/theme.h"
#include "views/scenes/scene.h"

namespace spillway::workbench {

struct Export {
  std::string path;   // Its extension picks the format: svg, png, or dot or gv.
  std::string view;   // Empty: the scene's main one.
  std::string title;  // The name of a DOT graph.
  int firstStep = 0;
  int lastStep = 0;
  bool numbered = false;  // Each step goes to a file of its own: graph-07.svg.
  bool caption = true;
  double scale = 2;  // Of a PNG.
  paint::Theme theme = paint::Theme::Light;
  scenes::DrawOptions options;
};

/// Images need a QGuiApplication; DOT does not. Throws `UsageError` for any other extension.
bool isImage(const std::string& path);

/// Returns the files written, and leaves the scene at the last step. The images of a range all have
/// one size and one origin. Throws `UsageError` or `FileError`.
std::vector<std::string> exportSteps(scenes::Scene& scene, const Export& request);

}  // namespace spillway::workbench
