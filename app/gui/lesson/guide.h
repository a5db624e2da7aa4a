// The lesson's bookmarks, and which of them the user has come to.
#pragma once

#include <QObject>
#include <QTimer>
#include <functional>

#include "app/gui/stepper.h"
#include "app/gui/worker.h"

namespace spillway::gui {

class Guide : public QObject {
  Q_OBJECT

 public:
  /// `lesson` gives the whole lesson as it stands, with these bookmarks.
  Guide(Stepper& stepper, std::function<workbench::Lesson()> lesson, QObject* parent = nullptr);

  void load(const workbench::Lesson& lesson);
  const std::string& title() const { return title_; }
  const std::vector<workbench::Bookmark>& bookmarks() const { return bookmarks_; }
  int count() const { return static_cast<int>(bookmarks_.size()); }
  /// The one that was last visited, or -1.
  int current() const { return current_; }
  /// Whether its question is open.
  bool isAsking() const;

  /// How the run that is shown was compiled.
  const workbench::Recipe& recipe() const { return recipe_; }
  void setRecipe(workbench::Recipe recipe) { recipe_ = std::move(recipe); }
  /// The bookmark on this step of the stage that is shown, or -1.
  int bookmarkAt(int step) const;
  std::vector<int> bookmarkedSteps() const;

  /// Its question is asked first, if it has one and `ask` is set.
  void goTo(int index, bool ask = true);
  /// Is told when the place that was wanted is shown, or cannot be.
  void arrive();
  /// Answers an open question first. Past the last bookmark it signals `finished`.
  void next();
  void back();

  /// Marks the step that is shown, after the current bookmark, unless it is marked already.
  void add();
  /// These three change the current bookmark.
  void remove();
  void moveHere();
  void reorder(int direction);
  void describe(const std::string& lessonTitle, const workbench::Bookmark& words);

  /// Replays the bookmarks shortly, off the GUI thread, to renew their pictures and find any that
  /// no longer lead where they did.
  void review();
  bool isBusy() const { return pause_.isActive() || reviewer_.isBusy(); }
 signals:
  void wanted(const spillway::workbench::Place& place);
  /// What there is to show of the bookmarks.
  void changed();
  /// By the user, so that there is something to save.
  void edited();
  void finished();
  /// The stage at which the lesson opened does not go as it did when it was saved.
  void diverged(const QString& why);

 private:
  workbench::Bookmark here() const;
  bool isInShownStage(const workbench::Place& place) const;
  void follow();
  void noteEdit();
  void startReview();
  void takeReview(workbench::Lesson reviewed);

  Stepper& stepper_;
  std::function<workbench::Lesson()> lesson_;
  std::string title_;
  std::vector<workbench::Bookmark> bookmarks_;
  std::optional<workbench::Bookmark> opening_;  // Until it has been reviewed.

  workbench::Recipe recipe_;
  int current_ = -1;
  enum class Journey { None, ToShow, ToAsk } journey_ = Journey::None;
  bool stayed_ = false;  // No step has been taken since the current bookmark was reached.
  QTimer pause_;
  Worker reviewer_;
};

}  // namespace spillway::gui
