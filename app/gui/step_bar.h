// The bottom of the window: the sentence, the stepping controls, the timeline and the search.
#pragma once

#include "app/gui/kit.h"
#include "app/gui/live_session.h"
#include "views/widgets/sentence.h"
#include "views/widgets/timeline.h"

namespace spillway::gui {

class StepBar : public QWidget {
  Q_OBJECT

 public:
  /// Adds the stepping actions, with their keys, to `menu`.
  StepBar(LiveSession& session, QMenu& menu, QWidget* parent = nullptr);

  void setTheme(paint::Theme theme);
  void setZoom(double zoom);
  void markBookmarks(std::vector<int> steps) { timeline_->setBookmarks(std::move(steps)); }

 signals:
  /// The user is stepping, so the keys should go to the picture rather than to a text field.
  void wantsKeys();

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  QList<QAction*> addActions(QMenu& menu);
  void listSteps();
  void listPhases(QMenu& menu);
  void showStep();

  LiveSession& session_;
  widgets::Sentence* sentence_;
  widgets::Timeline* timeline_;
  QLabel* position_;
  QLineEdit* search_;
};

}  // namespace spillway::gui
