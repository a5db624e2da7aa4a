// The picture and the sentence, with the code or the state beside them, for a projector and a
// clicker.
#pragma once

#include <set>

#include "app/gui/kit.h"
#include "app/gui/live_session.h"
#include "app/gui/scene_pane.h"
#include "views/widgets/sentence.h"

namespace spillway::gui {

/// A pane that enlarges a picture until the back row can read it, and pans if it then does not fit.
class ProjectedPane : public ScenePane {
  Q_OBJECT

 public:
  using ScenePane::ScenePane;

  /// Of the smallest text, in pixels.
  void setLeastText(double pixels);

 protected:
  figure::Figure draw() const override;

 private:
  double leastText_ = 0;
};

class Presentation : public QWidget {
  Q_OBJECT

 public:
  Presentation(LiveSession& session, QWidget* parent);

  /// Fills another screen than its parent's if there is one, which leaves the notes in sight. With
  /// `byBookmarks` the clicker leaves out the steps between them.
  void start(paint::Theme theme, bool byBookmarks);

 protected:
  bool event(QEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;

 private:
  void turn(const ProjectedPane* side);
  void advance();
  void retreat();
  void showStep();

  LiveSession& session_;
  workbench::Guide& guide_;
  ProjectedPane* pane_;
  std::array<ProjectedPane*, 2> sides_;
  std::set<std::pair<scenes::Stage, const ProjectedPane*>> turned_;  // From their stage's default.
  widgets::Sentence* sentence_;
  QLabel* title_;
  QLabel* position_;
  QWidget* blank_;
  bool byBookmarks_ = false;
  bool askingAlways_ = false;
  bool showingKeys_ = false;
};

}  // namespace spillway::gui
