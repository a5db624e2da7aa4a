// How a stage's topic is put to a learner: on a sheet, in feedback, and in practice.
#pragma once

#include <array>
#include <memory>

#include "core/teach/generator.h"
#include "core/teach/marks.h"
#include "views/scenes/teach/choice_point.h"
#include "views/scenes/teach/quiz.h"

namespace spillway::scenes {

using Sentences = std::vector<std::string>;

struct Exercise {
  std::string_view name;  // In a menu.

  // The sheet. Its task settles each convention on which the books differ, or else the marker takes
  // them all. `{0}` there is K.
  std::string_view title;
  std::string_view task;
  std::string_view form;   // How to write the answer.
  std::string_view item;   // What earns a mark.
  bool hasBlanks = false;  // The template begins each line as the key does, up to the colon.
  /// What the rubric means for this topic in particular.
  std::function<std::string(const teach::Rubric&)> rules;
  /// A paragraph on those that the solution depends on.
  std::function<std::string(const analysis::Conventions&)> conventions;
  /// By default the problem's code.
  std::vector<Figure> (*figures)(const pipeline::Unit&, bool forKey) = nullptr;
  /// How the key comes about, in the words of the textbooks. The window's own terms, such as parked
  /// moves, have no place on a sheet.
  Sentences (*working)(const Showing&);
  bool printsWorking = true;  // Else it is only in the worked answer, as it would fill pages.

  // Feedback on the findings that are the topic's own.
  std::string (*explain)(const teach::Finding&) = nullptr;
  /// Such as "left out a live variable". It has none of the problem's names.
  const char* (*mistake)(teach::Finding::Kind) = nullptr;
  /// How good a right answer is.
  std::string (*distance)(const teach::Distance&) = nullptr;

  // Practice is a quiz, or else the learner makes the pass's choices.
  Quiz (*quiz)(const Showing&) = nullptr;
  bool endsWithQuiz = false;  // Else the rest of the stage follows the last answer.
  std::vector<ChoiceKind> choices;
  std::shared_ptr<const ChoicePoint> (*choicePoint)(play::SharedRun, Turn) = nullptr;
  std::string (*outcome)(const play::Bill& yours, const play::Bill& own) = nullptr;
  /// The main view, if not the usual one, and the one beside it. Neither may tell the answer.
  std::array<std::string_view, 2> views = {"", kCodeView};
};

inline const Exercise& exerciseOn(teach::Topic topic) { return *stageOf(topic)->exercise; }

/// The sentences of the stage's own steps, from that one on.
Sentences stepsOf(const Showing& showing, Stage stage, int first = 0);
Figure listOf(const std::string& title, const Sentences& lines);

}  // namespace spillway::scenes
