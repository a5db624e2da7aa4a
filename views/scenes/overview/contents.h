// What happens where in a unit's stages: the phases of each, and what each step is about. It is
// made by going through the steps once, so a stage need only say how its own are told apart.
#pragma once

#include "views/scenes/common/stage.h"

namespace spillway::scenes {

/// Of the source, from the first to the last. Both are 0 if there is none.
struct Lines {
  int first = 0;
  int last = 0;

  bool operator==(const Lines&) const = default;
  bool has(int line) const { return line > 0 && line >= first && line <= last; }
  void add(int line);
  /// "line 3" or "lines 3 to 8".
  std::string inWords() const;
};

struct Phase {
  std::string name;
  int first = 0;  // Its first step.
  Lines lines;
};

struct Chapter {
  struct Entry {
    std::string kind;
    std::vector<std::string> values;
    int line = 0;
  };

  Stage stage = nullptr;
  std::vector<Entry> entries;  // One for each step.
  std::vector<Phase> phases;
  Headline headline;
};

struct Contents {
  /// A stage with more is left out, since going through it would hold the picture up.
  static constexpr int kMostSteps = 20'000;

  std::vector<Chapter> chapters;  // In the order of the stages.
  std::vector<Lines> loops;       // In the order of the source.

  /// Null if the stage is idle or left out.
  const Chapter* of(Stage stage) const;
  /// Whether any step is about a version of it.
  bool mentions(const std::string& value) const;
};

Contents readContents(const Showing& showing, const std::stop_token& stop);
/// Empty unless it was prepared for the overview.
const Contents& contentsOf(const Showing& showing);

}  // namespace spillway::scenes
