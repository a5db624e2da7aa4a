// An analysis as it is worked on paper: a table that is filled in step by step, beside the code.
//
// Each analysis tells its events as a worksheet, and that is all it has to do. One scene then draws
// the flow graph, the tables and the diagrams, answers "why?", and makes the quiz.
#pragma once

#include <functional>
#include <limits>
#include <set>

#include "core/analysis/why.h"
#include "core/teach/analysis/forms.h"
#include "views/scenes/common/stage.h"

namespace spillway::scenes::worked {

using analysis::Blocks;
using analysis::Code;
using analysis::Place;
using analysis::Report;
using teach::namesOf;
using teach::Strings;
using Edge = std::pair<BlockId, BlockId>;

inline constexpr int kNever = std::numeric_limits<int>::max();

struct Column {
  /// Where the flow graph shows it.
  enum class Spot { Nowhere, Above, Below, Heading, Beside };
  std::string title;
  Spot spot = Spot::Nowhere;
  bool iterates = false;   // Its history is in the table of iterations.
  std::string none = "∅";  // Stands for no items.
};

/// It is about a block, a statement, or something else that has a name.
struct Row {
  std::string name;
  BlockId block;
  std::optional<Place> at;
};

struct Entry {
  int row;
  int column;
  Strings items;
  bool erases = false;
};

/// A question whose answer is the step.
struct Ask {
  std::string question;
  Strings required;
  std::string rule;   // The first hint.
  std::string where;  // The second.
  std::string part;   // Of the topic's form, which reads the answer. Else it is a list of names.
  Strings allowed;    // Besides.
  Strings instead;    // Any one of these is right too.
  Strings offers;     // For buttons, where they are not blocks or facts.
};

struct Beat {
  Step step;  // Its `state` is its phase.
  int outline = 0;
  int line = -1;  // Of that.
  BlockId block;
  Blocks related;
  std::vector<Edge> edges;
  std::optional<Place> at;
  std::vector<Entry> entries;
  std::vector<std::pair<std::string, Strings>> lists;  // For the panel.
  Strings descent;  // The block's values so far, between the two ends of the lattice.
  std::optional<Ask> ask;
  std::string shows;  // A view that takes the main one's place for now.
  /// What a click can choose instead, each with the value that it gives the option `tile`.
  std::vector<std::pair<std::string, std::string>> choices;
};

/// From a step on, a block or an edge is drawn in this way. No ink hides it.
struct Style {
  int step;
  Edge part;  // A block has no second.
  Ink ink = Ink::Muted;
  bool dashed = false;
};

/// A tree, a lattice or another graph beside the flow graph. It is laid out once, with all the
/// parts that it will ever have.
struct Drawing {
  struct Node {
    std::string name;  // It is lit at a step that has this among its `nodes`.
    std::string label;
    int first = 0;
    std::map<int, std::string> notes;  // By the step from which each holds.
    bool square = false;
    std::set<int> litAt;  // And at these steps.
  };
  struct Arrow {
    int from;
    int to;
    int first = 0;
    int end = kNever;
    Ink ink = Ink::Muted;
    bool climbs = false;
  };
  std::string view;
  std::string caption;
  // Of a view's drawings, those are shown that are about the selection, or else about the step.
  std::string about;
  int first = 0;
  std::vector<Node> nodes;
  std::vector<Arrow> arrows;
  bool hasHeads = true;
  int begin = 0;     // Its nodes are lit only by the steps from this one
  int end = kNever;  // up to that.
};

/// From a step on, the code has this in place of a statement, or before it.
struct Rewrite {
  int step;
  Place at;
  std::string text;  // Empty: the statement goes.
  bool isInserted = false;
};

struct Why {
  std::string text;
  analysis::Reason reason;
};

struct Moment;

struct Worksheet {
  explicit Worksheet(const Report& given) : report(given), code(given.code) {}

  /// Begins a step. The phase goes on unless one is given.
  Beat& add(std::string kind, std::string text, std::string phase = {});
  /// One that is about a block.
  Beat& add(std::string kind, BlockId block, std::string text, std::string phase = {});
  int latest() const { return static_cast<int>(beats.size()) - 1; }
  void addRowsForBlocks();
  /// "5: “x := a + b”".
  std::string quote(Place at) const;
  std::string setOf(const Blocks& blocks) const;

  const Report& report;
  const Code& code;
  std::string rowTitle = "block";
  std::vector<Column> columns;
  std::vector<Row> rows;
  std::vector<Beat> beats;
  std::vector<std::vector<std::string>> outlines;
  std::vector<Style> styles;
  std::vector<Drawing> drawings;
  std::vector<Rewrite> rewrites;
  std::vector<View> views;
  /// The views that it draws itself.
  std::map<std::string, std::function<Figure(const Moment&, const DrawOptions&)>, std::less<>>
      pictures;
  std::function<figure::Diagram(int step)> diagram;  // By default, of the first view.
  bool isCompact = false;        // Its blocks are single statements, which need no heading.
  bool showsLatestOnly = false;  // Of the columns below a block, that which was last written.

  // For the dataflow problems.
  Strings rounds;    // The titles of a cell's first value, its second, and so on.
  Strings universe;  // The facts that can be asked about.
  std::function<Why(int row, int column, const std::string& item)> why;
  std::vector<analysis::Effort> efforts;
};

/// It refers to the report. Requires: that was recorded.
Worksheet worksheetOf(const Report& report);

void tell(Worksheet& sheet, const analysis::Leaders&);
void tell(Worksheet& sheet, const analysis::Dominance& found);
void tell(Worksheet& sheet, const analysis::NaturalLoops& found);
void tell(Worksheet& sheet, const analysis::GenKill& found);
void tell(Worksheet& sheet, const analysis::ValueFlow& found);
void tell(Worksheet& sheet, const analysis::ValueNumbering& found);
void tell(Worksheet& sheet, const analysis::SparseConstants& sparse);
void tell(Worksheet& sheet, const analysis::CodeMotion& found);
void tell(Worksheet& sheet, const std::shared_ptr<const analysis::Pointers>& found);
void tell(Worksheet& sheet, const std::shared_ptr<const pipeline::Study>& study);

/// "{a, b}", or "∅".
std::string inBraces(const Strings& items);

}  // namespace spillway::scenes::worked
