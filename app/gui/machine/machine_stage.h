// The centre of the window. At the last stage it is the machine view, and at any other the stage's
// picture.
//
// The session has a scene of the run's first steps, which bookmarks, presenting and exporting use
// as they do any stage's. The view can go any distance; the two are kept together as far as both
// reach.
#pragma once

#include <QStackedWidget>

#include "app/gui/live_session.h"
#include "app/gui/machine/machine_view.h"

namespace spillway::gui {

class MachineStage : public QStackedWidget {
  Q_OBJECT

 public:
  MachineStage(LiveSession& session, QWidget* picture, QWidget* parent = nullptr);

  MachineView& view() const { return *view_; }
  bool showsMachine() const { return currentWidget() == view_; }
  /// Of the source: the one that runs next.
  SourceSpan place() const { return place_; }

  /// Whether the view is at a step that the session's scene does not have.
  bool isBeyondTheScene() const;
  /// Why a bookmark would not lead back to the step that is shown. Empty if it would.
  QString whyNoBookmark() const;
  /// The export dialog, for the steps from the present one on.
  void exportFromHere(paint::Theme theme, const QString& fileStem);

 signals:
  void showsMachineChanged(bool shown);
  void lineChanged();

 private:
  void followSession();
  void followView(std::int64_t step, SourceSpan place);

  LiveSession& session_;
  QWidget* picture_;
  QWidget* pictureFocus_;
  MachineView* view_;
  Runner::Compilation opened_;
  QString input_;  // That the session's run was last given.
  SourceSpan place_;
  bool following_ = false;
};

}  // namespace spillway::gui
