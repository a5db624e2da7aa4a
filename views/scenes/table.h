// A table of text, sized to what it holds.
#pragma once

#include <string>
#include <vector>

#include "views/figure/figure.h"

namespace spillway::scenes {

/// The part of a long list that is drawn: at most so many items, around the one that matters.
struct Excerpt {
  Excerpt(int focus, int total, int most = 400);

  int first;
  int end;
  std::string note;  // "Rows 1 to 400 of 900", or empty if that is all of them.
};

struct Table {
  struct Piece {
    std::string text;
    figure::Ink ink = figure::Ink::Text;
    bool bold = false;
    bool picked = false;
    figure::Subject subject;
  };
  /// Its pieces stand in a line with a space between them.
  using Cell = std::vector<Piece>;
  struct Column {
    std::string title;
    std::string group;   // Stands above the first column of a group, with a rule to its left.
    int leastWidth = 0;  // In characters.
  };
  struct Row {
    std::vector<Cell> cells;
    bool current = false;
    bool picked = false;
    figure::Subject subject;
  };

  std::vector<Column> columns;
  std::vector<Row> rows;
  std::string note;  // Stands below.

  static constexpr double kFont = 16;
  static constexpr int kGutter = 2;  // Characters between columns.
};

figure::Figure drawTable(const Table& table);

}  // namespace spillway::scenes
