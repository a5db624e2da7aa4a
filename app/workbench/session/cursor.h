// Where the user is in a run: the stage, the step, the selection and the dragged nodes. Every pane
// draws from this, and nothing here changes the run itself.
#pragma once

#include "app/workbench/lesson/lesson.h"
#include "views/scenes/overview/route.h"

namespace spillway::workbench {

/// What a session tells whoever shows it.
enum class Change {
  Scene,  // There is another, or none. `Jump` follows.
  Jump,
  Step,   // As `Jump`, but worth animating.
  Marks,  // The same step looks different.
  View,
  Route,
  Pins,
  Options,  // By the user.
  NewRun,   // There is another, or none. `Scene` follows.
  Failure,
  Bookmarks,  // What there is to show of them.
  BookmarkWanted,
  LessonEdited,  // By the user, so that there is something to save.
  ReviewIsDue,   // See `Guide::review`.
  LessonFinished,
  Divergence,  // The stage at which the lesson opened does not go as it did when it was saved.
};

class Cursor {
 public:
  virtual ~Cursor() = default;

  /// Goes to the step, in that stage or else the present one, as far as the new run has them. None
  /// clears the window.
  void show(std::shared_ptr<const Showing> showing, int step,
            std::optional<scenes::Stage> stage = {});
  /// That of the present stage.
  const std::shared_ptr<const Showing>& showing() const { return isAside() ? aside_ : showing_; }
  /// Whether the stage is switched off, and so is shown on a run of its own.
  bool isAside() const { return canShowAside(stage_); }
  /// Why an analysis that was asked for has nothing to show. Else empty.
  std::string excuse() const;
  /// None if there is nothing to show.
  const scenes::Scene* scene() const { return scene_.get(); }

  scenes::Stage stage() const { return stage_; }
  bool hasSteps(scenes::Stage stage) const;
  bool isSwitchedOff(scenes::Stage stage) const;
  void setStage(scenes::Stage stage);
  void goTo(scenes::Stop stop);
  /// To the nearest stage in that direction, +1 or -1, that has steps.
  void moveByStage(int direction);

  /// Counting from 0.
  int step() const { return step_; }
  int stepCount() const { return scene_ ? scene_->stepCount() : 0; }
  const scenes::Step& description() const { return description_; }
  void goTo(int step);
  /// While a question is open these two close it, with the answer and without. They keep to the
  /// route if there is one, from stage to stage.
  void next();
  void back();
  bool isAtEnd() const { return !stopBeyond(+1); }

  /// From now on, stepping keeps to what concerns this. None: to nothing.
  void follow(std::optional<scenes::Interest> interest);
  /// Follows the selection. For a value that was spilled, it goes to that decision.
  void askWhy();
  const std::optional<scenes::Interest>& interest() const { return interest_; }
  const std::vector<scenes::Stop>& route() const { return route_; }
  /// Those of the present stage.
  std::span<const scenes::Phase> phases() const;

  /// Shows the step before `answer`, and the question in place of its sentence.
  void ask(const std::string& question, int answer);
  /// Asks what the next step will be, if there is one.
  void askTheRoom();
  const std::string& question() const { return question_; }
  /// What stands under the picture.
  const std::string& sentence() const { return question_.empty() ? description_.text : question_; }

  /// Shows a stored picture in place of the run's, until the next move.
  void showStill(figure::Figure picture, const std::string& sentence);
  const std::optional<figure::Figure>& still() const { return still_; }

  /// All of it but the recipe.
  Place place() const;
  /// Within the function that is shown.
  void look(const Place& place);

  /// Those that can stand in the centre.
  std::vector<scenes::View> mainViews() const;
  /// The one that was last asked for, if the scene has it.
  std::string view() const;
  void setView(const std::string& view);
  void showNextView();
  /// Goes to the next step, round the end if need be, whose sentence or kind holds the text.
  bool find(const std::string& text);

  scenes::DrawOptions drawOptions() const;
  const scenes::Selection& selection() const { return selection_; }
  /// A value may be given by its register or by its name.
  void select(scenes::Selection selection);
  /// Selects it, or nothing if it is selected already. A part joins the one before it.
  void toggle(scenes::Selection selection);
  /// Selects the value of this name, or else the line.
  void selectInSource(int line, const std::string& name);
  /// Lights a line for as long as the mouse is on something that it made. 0 is none.
  void hoverLine(int line);
  void pin(const std::string& node, figure::Point place);
  const std::map<std::string, scenes::Pins>& pins() const { return pins_; }
  void setPins(std::map<std::string, scenes::Pins> pins);
  void setSwitch(const std::string& id, bool on);

 protected:
  virtual void changed(Change) {}
  /// The stage is switched off, and there is no run for it yet.
  virtual void wantAside(scenes::Stop) {}
  void setAside(std::shared_ptr<const Showing> aside);

 private:
  void openScene();
  bool canShowAside(scenes::Stage stage) const;
  std::optional<scenes::Stop> stopBeyond(int direction) const;
  scenes::Selection completed(scenes::Selection selection) const;

  std::shared_ptr<const Showing> showing_;
  std::shared_ptr<const Showing> aside_;
  std::optional<scenes::Interest> interest_;
  std::vector<scenes::Stop> route_;

  std::unique_ptr<scenes::Scene> scene_;
  scenes::Stage stage_ = &scenes::kAllocateStage;
  int step_ = 0;
  scenes::Step description_;
  std::string question_;
  int answer_ = 0;
  std::optional<figure::Figure> still_;
  std::string view_;
  scenes::Selection selection_;
  int hoveredLine_ = 0;
  std::map<std::string, scenes::Pins> pins_;  // For each function.
  std::map<std::string, bool> switches_;
};

}  // namespace spillway::workbench
