// The pictures of a worksheet, as it stands after a step.
#pragma once

#include "views/scenes/analysis/worksheet.h"

namespace spillway::scenes::worked {

/// A worksheet, and where its graphs' parts go.
struct LaidOut {
  LaidOut(std::shared_ptr<const Report> given, const figure::Layouter& layouter);

  std::shared_ptr<const Report> report;
  Worksheet sheet;
  Strings items;  // All that a cell ever holds or can be asked about, sorted.
  figure::Layers flow;
  std::vector<figure::Layers> drawings;
};

struct Moment {
  Moment(const LaidOut& given, int at, const Selection& selected);

  struct Cell {
    std::vector<Strings> history;  // Empty until it is written.
    bool isFresh = false;          // By this step.
  };
  const Cell& cell(int row, int column) const { return cells[row * sheet.columns.size() + column]; }
  /// Whether this step has put it there.
  bool isNew(int row, int column, const std::string& item) const;
  Subject subjectOf(int row, int column, const std::string& item) const;

  const LaidOut& laidOut;
  const Worksheet& sheet;
  int step;
  const Beat& beat;
  const Selection& selection;
  std::vector<Cell> cells;
  int latestColumn = 0;
  Subject asked;  // The fact that is selected,
  Why why;        // and why it is so.
};

/// The subjects of a worksheet's parts. A fact's is a `Move`: its cell, and its place in `items`.
inline Subject subjectOf(BlockId block) { return {Subject::Kind::Edge, block.index, block.index}; }
inline Subject subjectOfChoice(int index) { return {Subject::Kind::Value, index, 1}; }
inline figure::Key partOf(Subject subject) {
  return figure::keyOf(subject.kind == Subject::Kind::Move ? 'w' : 'b', subject.a, subject.b);
}

figure::LayeredSketch sketchOfFlow(const Worksheet& sheet);
figure::LayeredSketch sketchOf(const Drawing& drawing);
Figure drawFlow(const Moment& moment, const DrawOptions& options);
/// Those of this view, side by side.
Figure drawDrawings(const Moment& moment, std::string_view view);
/// Those that a view shows at this moment.
std::vector<int> drawingsIn(const Moment& moment, std::string_view view);

/// Puts a figure to the right of all that the first has, or below it.
void addBeside(Figure& all, Figure one, bool isBelow = false);

Figure drawCells(const Moment& moment, const DrawOptions& options);
Figure drawIterations(const Moment& moment, const DrawOptions& options);
Figure drawRewrites(const Moment& moment);
Figure drawEfforts(const Moment& moment);
Figure drawListing(const Moment& moment, const DrawOptions& options);
Figure drawPanel(const Moment& moment, const DrawOptions& options);

}  // namespace spillway::scenes::worked
