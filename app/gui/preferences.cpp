#include "app/gui/preferences.h"

namespace spillway::gui {

using paint::Theme;

QString Preferences::defaultPath() {
  return QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation) +
         "/spillway/window.ini";
}

Preferences Preferences::load(const QString& path) {
  const QSettings file(path, QSettings::IniFormat);
  const double zoom = file.value("zoom", 1).toDouble();
  return {file.value("theme") == "dark" ? Theme::Dark : Theme::Light,
          zoom >= 0.5 && zoom <= 3 ? zoom : 1,
          file.value("animated", true).toBool(),
          file.value("recent").toStringList(),
          file.value("geometry").toByteArray(),
          file.value("docks").toByteArray(),
          file.value("last-file").toString(),
          file.value("homework").toString(),
          file.value("page").toString()};
}

void Preferences::store(const QString& path) const {
  QSettings file(path, QSettings::IniFormat);
  file.setValue("version", 1);
  file.setValue("theme", theme == Theme::Dark ? "dark" : "light");
  file.setValue("zoom", zoom);
  file.setValue("animated", animated);
  file.setValue("recent", recentFiles);
  file.setValue("geometry", geometry);
  file.setValue("docks", docks);
  file.setValue("last-file", lastFile);
  file.setValue("homework", homework);
  file.setValue("page", page);
}

void Preferences::noteRecent(const QString& file) {
  const QString path = QFileInfo(file).absoluteFilePath();
  recentFiles.removeAll(path);
  recentFiles.prepend(path);
  recentFiles = recentFiles.mid(0, 10);
}

}  // namespace spillway::gui
