// The window's session: its changes as signals, its slow work on other threads, and its clocks.
#pragma once

#include "app/gui/kit.h"
#include "app/gui/worker.h"
#include "app/workbench/session/session.h"

namespace spillway::gui {

class LiveSession : public QObject, public workbench::Session {
  Q_OBJECT

 public:
  explicit LiveSession(QObject* parent = nullptr);

  /// Compiles when the typing pauses.
  void type(std::string text);
  void cancel();
  /// Whether an edit or an option has yet to reach the picture, or the bookmarks.
  bool isBusy() const;

  bool isPlaying() const { return player_.isActive(); }
  void setPlaying(bool playing);
  double speed() const { return speed_; }
  void setSpeed(double speed);
  void setAnimated(bool animated) { animated_ = animated; }

 signals:
  // As `workbench::Change` describes them.
  void sceneChanged();
  void stepped(int animationMilliseconds);
  void marksChanged();
  void viewChanged();
  void routeChanged();
  void pinsChanged();
  void optionsChanged();
  void runChanged();
  void failed();
  void bookmarksChanged();
  void bookmarkWanted();
  void lessonEdited();
  void lessonFinished();
  void diverged();

  void compilingChanged(bool compiling);
  void playingChanged(bool playing);

 private:
  void start(const workbench::Job& job) override;
  void changed(workbench::Change change) override;
  /// From the end it starts again.
  void playOn();

  Worker sweeper_;
  Worker compiler_;
  Worker reviewer_;
  QTimer typing_;
  QTimer reviewing_;
  QTimer player_;
  double speed_ = 1;
  bool animated_ = true;
  bool isPlayersMove_ = false;
};

}  // namespace spillway::gui
