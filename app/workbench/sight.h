// What a learner is shown in practice and in what-if, by the window and the page alike.
#pragma once

#include "app/workbench/build.h"
#include "views/scenes/teach/practice.h"

namespace spillway::workbench {

using SharedShowing = std::shared_ptr<const Showing>;

/// Lays a run out, which is slow. Where a round has the same graph as in `earlier`, if that is
/// given, its nodes keep their places.
SharedShowing showingOf(const play::Run& run, const SharedShowing& earlier,
                        const std::stop_token& stop = {});

/// One step of a run, with the cues of what is being said about it.
struct Sight {
  SharedShowing showing;  // None: there is nothing to see.
  scenes::Stage stage = &scenes::kAllocateStage;
  int step = 0;                      // Past the last, the last.
  std::string view;                  // The main one, if the scene has no such view.
  std::optional<scenes::Cues> cues;  // None: the step as the main window shows it.
  scenes::Pins pins;
  bool explains = true;  // Whether hovering does.
  scenes::Selection selection;

  /// The scene is that of its stage, and at its step.
  figure::Figure draw(const scenes::Scene& scene, std::optional<figure::Size> room) const;
};

/// The topic that the stage shows, or else allocation.
teach::Topic topicOf(scenes::Stage stage);
/// The main picture of a game.
Sight sightOf(const scenes::Practice& game, SharedShowing showing);

/// The free choices of a stage, or of the next that has any.
struct Choices {
  Choices(const play::Run& run, const Sight& from);

  Sight sight;
  std::vector<scenes::Turn> turns;
  int nearest = 0;

  /// Just before one of them is made.
  Sight before(const scenes::ChoicePoint& here, const scenes::Remark& remark) const;
};
/// The run that is shown, with its choices listed.
play::SharedRun surveyOf(const Showing& showing, pipeline::Options options,
                         const std::stop_token& stop = {});
/// Such as "degree 2, as in the original".
std::string remarksOn(const scenes::ChoicePoint& here, const scenes::ChoicePoint::Offer& offer);
/// The same as `consider`, but a refusal begins by quoting the step.
scenes::Reply whyNot(const scenes::ChoicePoint& here, const std::string& step);

inline constexpr const char* kNoChoices = "From this stage on, the run has no free choice.";
inline constexpr const char* kTakeAStep =
    "Take any step of the list, or ask for another to learn why not.";

}  // namespace spillway::workbench
