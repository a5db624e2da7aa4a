// What is exported: a sequence of frames. They may be the steps of one scene, or a lesson's
// bookmarks, which span stages and functions and may be stored pictures.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "views/figure/dot.h"
#include "views/figure/figure.h"

namespace spillway::formats {

/// One view of a step.
struct Pane {
  std::string id;     // Such as "graph".
  std::string title;  // Such as "Graph".
  figure::Figure figure;
};

struct Frame {
  std::vector<Pane> panes;  // At least one, unless only the diagram is needed. Left to right.
  std::optional<figure::Diagram> diagram;
  std::string sentence;
  std::string kind;   // Of the step.
  std::string title;  // Stands above the picture.
  std::string note;   // The lecturer's. It stands below the sentence, and may have several lines.
  /// Such as "main: allocate". Frames in a row that have one section and the same views share a
  /// bounding box, and one moves into the next.
  std::string section;
};

/// The part of a frame that a format uses. A source may leave out the others.
enum class Need {
  Pictures,
  Slides,  // The panes, drawn for the room that a slide has.
  Tables,  // The panes, drawn unabridged.
  Diagram,
};

struct Frames {
  std::string title;  // Of the whole.
  int count = 0;
  /// Is asked for the frames in order, in one pass or two, and by one thread at a time, which need
  /// not be the one that made it. So it owns what it refers to.
  std::function<Frame(int index, Need need)> at;

  // In the names of files, the first frame has this number, with as many digits as the largest.
  int firstNumber = 1;
  int largestNumber = count;
};

/// Is told how much of the work is done, from 0 to 1. It stops the work by throwing `Cancelled`.
using Progress = std::function<void(double done)>;

}  // namespace spillway::formats
