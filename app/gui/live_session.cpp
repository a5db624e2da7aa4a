#include "app/gui/live_session.h"

#include <QScopedValueRollback>

namespace spillway::gui {
namespace {

// Milliseconds.
constexpr int kTypingPause = 300;
constexpr int kReviewPause = 150;
constexpr int kStepTime = 1600;
constexpr int kAnimationTime = 520;

}  // namespace

LiveSession::LiveSession(QObject* parent) : QObject(parent) {
  typing_.setSingleShot(true);
  reviewing_.setSingleShot(true);
  setSpeed(1);
  connect(&typing_, &QTimer::timeout, this, [this] {
    compile();
    changed(workbench::Change::ReviewIsDue);
  });
  connect(&reviewing_, &QTimer::timeout, this, [this] { reviewer_.start(guide().review()); });
  connect(&player_, &QTimer::timeout, this, &LiveSession::playOn);
  connect(&compiler_, &Worker::busyChanged, this, &LiveSession::compilingChanged);
}

void LiveSession::type(std::string text) {
  document().setText(std::move(text));
  typing_.start(kTypingPause);
}

void LiveSession::start(const workbench::Job& job) {
  typing_.stop();
  compiler_.start([this, job](const std::stop_token& stop) {
    return [this, finish = job(stop)] {
      std::shared_ptr<const workbench::Showing> old = showing();
      finish();
      // Freeing a large recording would hold the window up.
      sweeper_.start([old = std::move(old)](const std::stop_token&) { return [] {}; });
    };
  });
}

void LiveSession::cancel() {
  compiler_.cancel();
  fail(std::make_exception_ptr(UsageError("Cancelled")));
}

bool LiveSession::isBusy() const {
  return typing_.isActive() || compiler_.isBusy() || reviewing_.isActive() || reviewer_.isBusy();
}

void LiveSession::setPlaying(bool playing) {
  if (playing == isPlaying() || (playing && stepCount() < 2 && !interest())) return;
  playing ? player_.start() : player_.stop();
  emit playingChanged(playing);
  if (playing) playOn();
}

void LiveSession::playOn() {
  const QScopedValueRollback moving(isPlayersMove_, true);
  if (!isAtEnd())
    next();
  else
    goTo(route().empty() ? scenes::Stop{stage()} : route().front());
  if (isAtEnd()) setPlaying(false);
}

void LiveSession::setSpeed(double speed) {
  speed_ = std::clamp(speed, 0.25, 32.0);
  player_.setInterval(static_cast<int>(kStepTime / speed_));
}

void LiveSession::changed(workbench::Change change) {
  using enum workbench::Change;
  Session::changed(change);
  if ((change == Jump || change == Step) && !isPlayersMove_) setPlaying(false);
  switch (change) {
    case Scene: return emit sceneChanged();
    case Jump: return emit stepped(0);
    case Step: return emit stepped(animated_ ? static_cast<int>(kAnimationTime / speed_) : 0);
    case Marks: return emit marksChanged();
    case View: return emit viewChanged();
    case Route: return emit routeChanged();
    case Pins: return emit pinsChanged();
    case Options: return emit optionsChanged();
    case NewRun: return emit runChanged();
    case Failure: return emit failed();
    case Bookmarks: return emit bookmarksChanged();
    case BookmarkWanted: return emit bookmarkWanted();
    case LessonEdited: return emit lessonEdited();
    case LessonFinished: return emit lessonFinished();
    case Divergence: return emit diverged();
    case ReviewIsDue:
      reviewer_.cancel();
      return guide().hasAnythingToReview() ? reviewing_.start(kReviewPause) : reviewing_.stop();
  }
}

}  // namespace spillway::gui
