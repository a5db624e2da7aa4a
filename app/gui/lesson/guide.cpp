#include "app/gui/lesson/guide.h"

#include "app/workbench/lesson/lesson_file.h"
#include "app/workbench/lesson/replay.h"

namespace spillway::gui {

using workbench::Bookmark;

Guide::Guide(Stepper& stepper, std::function<workbench::Lesson()> lesson, QObject* parent)
    : QObject(parent), stepper_(stepper), lesson_(std::move(lesson)) {
  pause_.setSingleShot(true);
  connect(&pause_, &QTimer::timeout, this, &Guide::startReview);
  connect(&stepper, &Stepper::stepped, this, &Guide::follow);
  connect(&stepper, &Stepper::pinsChanged, this, &Guide::review);
}

void Guide::load(const workbench::Lesson& lesson) {
  title_ = lesson.title;
  bookmarks_ = lesson.bookmarks;
  opening_ = lesson.here.trail.empty() ? std::nullopt : std::optional(lesson.here);

  current_ = -1;
  journey_ = Journey::None;
  review();
  emit changed();
}

bool Guide::isAsking() const {
  return current_ >= 0 && !stepper_.question().isEmpty() &&
         stepper_.question().toStdString() == bookmarks_[current_].question;
}

bool Guide::isInShownStage(const workbench::Place& place) const {
  return stepper_.showing() && place.stage == stepper_.stage() && place.stepName.empty() &&
         place.function == stepper_.showing()->unit.name && place.recipe == recipe_;
}

int Guide::bookmarkAt(int step) const {
  const auto isThere = [&](int i) {
    return bookmarks_[i].place.step == step && bookmarks_[i].divergence.empty() &&
           isInShownStage(bookmarks_[i].place);
  };
  if (current_ >= 0 && isThere(current_)) return current_;
  for (int i = 0; i < count(); ++i)
    if (isThere(i)) return i;
  return -1;
}

std::vector<int> Guide::bookmarkedSteps() const {
  std::vector<int> steps;
  for (const Bookmark& bookmark : bookmarks_)
    if (bookmark.divergence.empty() && isInShownStage(bookmark.place))
      steps.push_back(bookmark.place.step);
  return steps;
}

// Stepping on to a bookmark is coming to it.
void Guide::follow() {
  if (journey_ != Journey::None) return;
  stayed_ = false;
  const int reached = bookmarkAt(stepper_.step());
  if (reached >= 0 && stepper_.question().isEmpty() && !stepper_.still()) current_ = reached;
  emit changed();
}

void Guide::goTo(int index, bool ask) {
  if (index < 0 || index >= count()) return;
  current_ = index;
  journey_ = ask ? Journey::ToAsk : Journey::ToShow;
  emit changed();
  emit wanted(bookmarks_[index].place);
}

void Guide::arrive() {
  if (journey_ == Journey::None) return;
  const Bookmark& bookmark = bookmarks_[current_];
  if (!bookmark.divergence.empty() && bookmark.picture)
    stepper_.showStill(*bookmark.picture, bookmark.sentence);
  else if (journey_ == Journey::ToAsk && !bookmark.question.empty())
    stepper_.ask(QString::fromStdString(bookmark.question), stepper_.step());
  journey_ = Journey::None;
  stayed_ = true;
  emit changed();
}

void Guide::next() {
  if (isAsking())
    stepper_.next();
  else if (current_ + 1 < count())
    goTo(current_ + 1);
  else
    emit finished();
}

// From further on, going back is first going back to the bookmark itself.
void Guide::back() {
  const bool isThere =
      stayed_ || journey_ != Journey::None || bookmarkAt(stepper_.step()) == current_;
  goTo(isThere ? current_ - 1 : current_, false);
}

Bookmark Guide::here() const {
  Bookmark bookmark{.place = stepper_.place(), .sentence = stepper_.description().text};
  bookmark.place.recipe = recipe_;
  return bookmark;
}

void Guide::add() {
  if (stepper_.scene() == nullptr || stepper_.still() || count() >= workbench::kMostBookmarks)
    return;
  const int there = bookmarkAt(stepper_.step());
  if (there >= 0 && bookmarks_[there].place == here().place) return;
  bookmarks_.insert(bookmarks_.begin() + ++current_, here());
  noteEdit();
}

void Guide::remove() {
  if (current_ < 0) return;
  bookmarks_.erase(bookmarks_.begin() + current_);
  current_ = std::min(std::max(current_ - 1, 0), count() - 1);
  noteEdit();
}

void Guide::moveHere() {
  if (current_ < 0 || stepper_.scene() == nullptr || stepper_.still()) return;
  const Bookmark words = std::exchange(bookmarks_[current_], here());
  describe(title_, words);
}

void Guide::reorder(int direction) {
  const int other = current_ + direction;
  if (current_ < 0 || other < 0 || other >= count()) return;
  std::swap(bookmarks_[current_], bookmarks_[other]);
  current_ = other;
  noteEdit();
}

void Guide::describe(const std::string& lessonTitle, const Bookmark& words) {
  if (current_ < 0) return;
  title_ = lessonTitle;
  bookmarks_[current_].title = words.title;
  bookmarks_[current_].question = words.question;
  bookmarks_[current_].note = words.note;
  noteEdit();
}

void Guide::noteEdit() {
  journey_ = Journey::None;
  review();
  emit edited();
  emit changed();
}

void Guide::review() {
  constexpr int kPause = 150;  // Milliseconds.
  reviewer_.cancel();
  if (!bookmarks_.empty() || opening_) pause_.start(kPause);
}

void Guide::startReview() {
  workbench::Lesson lesson = lesson_();
  if (opening_) lesson.here = *opening_;
  reviewer_.start([this, lesson = std::move(lesson)](
                      const std::stop_token& stop) mutable -> std::function<void()> {
    try {
      workbench::replay(lesson, stop);
    } catch (const std::exception&) {
      return [] {};  // The bookmarks stay as they are.
    }
    return [this, lesson] { takeReview(lesson); };
  });
}

void Guide::takeReview(workbench::Lesson reviewed) {
  if (std::exchange(opening_, {}) && !reviewed.here.divergence.empty())
    emit diverged(QString::fromStdString(reviewed.here.divergence));
  bookmarks_ = std::move(reviewed.bookmarks);
  if (stayed_ && journey_ == Journey::None && current_ >= 0 &&
      !bookmarks_[current_].divergence.empty()) {
    journey_ = Journey::ToShow;
    arrive();
  }
  emit changed();
}

}  // namespace spillway::gui
