// A scene folds one stage's events into a state, and draws that state. It decides nothing.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/machine/code.h"
#include "views/figure/dot.h"
#include "views/figure/figure.h"

namespace spillway::scenes {

using figure::Box;
using figure::Figure;
using figure::Ink;
using figure::Point;
using figure::Size;
using figure::Subject;

struct StageInfo;
using Stage = const StageInfo*;

/// A step of any stage.
struct Stop {
  Stage stage = nullptr;
  int step = 0;

  bool operator==(const Stop&) const = default;
};

/// One step, in words and as `steps --json` gives it. Fields that do not apply are empty.
struct Step {
  std::string kind;
  std::string text;
  std::vector<std::string> nodes;
  int line = 0;  // Of the source.
  int round = 0;
  int iteration = 0;
  std::string registerClass;
  std::string state;
  std::optional<int> hicount;
  std::string reg;
  bool chosen = false;                                    // By the user.
  std::map<std::string, std::int64_t> numbers;            // Such as "cycle".
  std::map<std::string, std::string> words;               // Such as an edge's kind.
  std::map<std::string, std::vector<std::string>> lists;  // Evidence, such as "obstacles".
  std::optional<Stop> leadsTo;
};

/// One selection serves all panes, steps and stages of a function.
struct Selection {
  machine::Reg value;
  int line = 0;
  std::string name;  // The value's. It is all that a value has before instructions are selected.

  // A part that only one scene knows, and the one that was selected before it.
  figure::Key part = 0;
  figure::Key earlierPart = 0;

  bool operator==(const Selection&) const = default;
};

/// The places to which the user has dragged nodes, by name.
using Pins = std::map<std::string, Point>;

/// Something that a scene's pictures can show or leave out.
struct Switch {
  std::string id;
  std::string title;
  bool on = true;
};

struct DrawOptions {
  Selection selection;
  Pins pins;
  std::optional<Size> room;              // What the pane has. Exports have all they want.
  std::map<std::string, bool> switches;  // Those that the user has set.
  bool unabridged = false;               // Tables are wanted as data, so they leave nothing out.
};

struct View {
  std::string id;
  std::string title;
};
// Besides its main views a scene may have these, which the window puts to the left and right.
inline constexpr std::string_view kCodeView = "code";
inline constexpr std::string_view kStateView = "state";

/// What a part of a picture is, or why it is there.
struct Explanation {
  std::string text;
  Selection selection;                     // What a click on it selects.
  std::string name;                        // Of a node, for pinning.
  std::optional<Stop> leadsTo;             // Where a click on it goes.
  std::optional<std::string> chosenTiles;  // What a click on it gives the option `tile`.
};

/// The register's colour that marks a line of the source, and the code that comes from it.
inline int stripeOf(int line) { return line % 6 == 5 ? 7 : line % 6; }

class Scene {
 public:
  virtual ~Scene() = default;

  /// Steps count from 0 here, and from 1 wherever a user sees them. There is at least one.
  virtual int stepCount() const = 0;
  virtual std::string_view kindOf(int step) const = 0;
  /// Whether the pass made a choice at this step, or met one that had only one outcome.
  enum class Turn { None, Chosen, Forced };
  virtual Turn turnAt(int /*step*/) const { return Turn::None; }
  /// Goes to the state just after this step, and describes the step.
  virtual Step seek(int step) = 0;

  /// The first is the main one.
  virtual std::vector<View> views() const = 0;
  virtual std::vector<Switch> switches() const { return {}; }
  virtual Figure draw(std::string_view view, const DrawOptions& options) const = 0;
  virtual figure::Diagram diagram(const DrawOptions& options) const = 0;
  virtual Explanation explain(Subject subject) const = 0;
};

}  // namespace spillway::scenes
