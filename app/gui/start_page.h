// What a new user sees first: four ways in, their recent files, and the samples as pictures.
#pragma once

#include "app/gui/kit.h"
#include "app/gui/worker.h"
#include "app/workbench/samples.h"
#include "views/paint/theme.h"

namespace spillway::gui {

class StartPage : public QWidget {
  Q_OBJECT

 public:
  explicit StartPage(QWidget* parent = nullptr);

  void setRecent(const QStringList& paths);
  void setTheme(paint::Theme theme);

 signals:
  void pasteWanted();
  void openWanted();
  void courseWanted();
  void practiceWanted();
  void fileChosen(const QString& path);
  void sampleChosen(const spillway::workbench::Sample& sample);

 protected:
  bool event(QEvent* event) override;
  void showEvent(QShowEvent* event) override;

 private:
  /// Draws those from this one on, one at a time and on another thread.
  void drawThumbnails(int from);

  QListWidget* recent_;
  QLabel* recentTitle_;
  QListWidget* samples_;
  std::vector<const workbench::Sample*> listed_;
  paint::Theme theme_ = paint::Theme::Light;
  int drawn_ = 0;
  Worker artist_;
};

}  // namespace spillway::gui
