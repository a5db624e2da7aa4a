// "Why?": the steps, of all the stages, that concern one thing.
#pragma once

#include "views/scenes/overview/contents.h"

namespace spillway::scenes {

/// What is followed. With neither a value nor lines it is the whole unit, less its routine steps.
struct Interest {
  std::string value;  // With its versions: `i` takes in `i.2`.
  Lines lines;
  bool isLoop = false;

  bool operator==(const Interest&) const = default;
  /// The value if there is one, or else the loop that begins on the line, or else the line.
  static Interest in(const Selection& selection, const Contents& contents);
  /// Such as "the loop on lines 8 to 12".
  std::string inWords() const;
};

/// In the order of the stages, and of the steps in each.
std::vector<Stop> routeOf(const Showing& showing, const Interest& interest);

/// The step that sent the value to memory, if one did.
std::optional<Stop> spillOf(const Showing& showing, const std::string& value);

}  // namespace spillway::scenes
