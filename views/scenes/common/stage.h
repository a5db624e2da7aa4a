// What a stage is. Each has a folder, which defines its row of the table in ../stages.h.
#pragma once

#include <memory>
#include <optional>

#include "views/figure/step_mark.h"
#include "views/scenes/common/legend.h"
#include "views/scenes/common/showing.h"

namespace spillway::scenes {

struct Exercise;

/// Why a stage has no step to show, if it has none.
using Idle = std::optional<std::string>;

/// The one thing to say of what a stage did, and the step that shows it.
struct Headline {
  std::string text;
  int step = 0;
};

/// How a stage is told in brief.
struct Outline {
  std::string_view purpose;
  std::string_view beside;                // The view without which its picture means little.
  std::vector<std::string_view> routine;  // Kinds of step that a summary leaves out.
  /// The name of the phase that a step belongs to, or nothing if `present` goes on.
  std::string (*phaseOf)(const Step&, const std::string& present) = nullptr;
  Headline (*headline)(const pipeline::Unit&, std::span<const Step>) = nullptr;
};

/// "3 phis placed", for those of these kinds that there are; or else `none`.
struct Tally {
  std::vector<std::string_view> kinds;
  std::string_view noun;
  std::string_view verb;
};
Headline tallied(std::span<const Step> steps, std::initializer_list<Tally> tallies,
                 std::string none);

struct StageInfo {
  enum class Group { Overview, Analysing, Optimising, Scheduling, Allocating, Running };

  std::string_view name;  // As `--stage` and a lesson have it.
  std::string_view title;
  Group group;
  bool takesGraphs = false;             // Which have no code.
  std::vector<figure::StepMark> marks;  // Any other kind of step is a dot.

  /// Whether its record has outgrown the limit.
  bool (*isTooLarge)(const pipeline::Unit&) = nullptr;
  Idle (*whyIdle)(const pipeline::Unit&) = nullptr;
  /// Slow work, such as layout, that is done once and off the GUI thread.
  void (*prepare)(Showing&, const std::stop_token&) = nullptr;
  std::unique_ptr<Scene> (*makeScene)(const Showing&);
  void (*legend)(Legend&, std::string_view view) = nullptr;
  const Exercise* exercise = nullptr;
  Outline outline;

  /// Whether it is a part of compiling, and so is listed with the others unasked.
  bool compiles() const { return group > Group::Analysing && group != Group::Running; }
};

/// Switches on the pass that the stage shows, unless the options say otherwise.
void askFor(Stage stage, pipeline::Options& options);
/// Whether it has no steps only because its pass is off. An analysis is, until it is asked for.
bool isSwitchedOff(const Showing& showing, Stage stage);
bool isTooLarge(const pipeline::Unit& unit, Stage stage);
Idle whyIdle(const pipeline::Unit& unit, Stage stage);
figure::StepMark markOf(Stage stage, std::string_view kind);
Figure drawLegend(Stage stage, std::string_view view);

}  // namespace spillway::scenes
