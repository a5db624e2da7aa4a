// What the window remembers from one start to the next.
#pragma once

#include "app/gui/kit.h"
#include "views/paint/theme.h"

namespace spillway::gui {

struct Preferences {
  paint::Theme theme = paint::Theme::Light;
  double zoom = 1;
  bool animated = true;
  QStringList recentFiles;  // Newest first.
  QByteArray geometry;
  QByteArray docks;
  QString lastFile;  // That of the work that was open at the end, if it had one.
  QString homework;  // The folder that was last set or graded.

  QString page;  // Where the class finds the page.

  /// The user's own settings file.
  static QString defaultPath();
  /// Whatever the file lacks keeps its default.
  static Preferences load(const QString& path);
  void store(const QString& path) const;

  void noteRecent(const QString& file);
};

}  // namespace spillway::gui
