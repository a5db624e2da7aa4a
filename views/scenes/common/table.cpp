#include "views/scenes/common/table.h"

#include <fmt/format.h>

#include "core/base/text.h"

namespace spillway::scenes {

using namespace figure;

namespace {

int lengthOf(const Table::Cell& cell) {
  int length = -1;
  for (const Table::Piece& piece : cell) length += codePointCount(piece.text) + 1;
  return length;
}

}  // namespace

Excerpt::Excerpt(int focus, int total, int most)
    : first(std::clamp(focus - most / 2, 0, std::max(0, total - most))),
      end(std::min(total, first + most)),
      note(total <= most ? "" : fmt::format("Rows {} to {} of {}", first + 1, end, total)) {}

Excerpt::Excerpt(int focus, int total, const DrawOptions& options)
    : Excerpt(options.unabridged ? Excerpt(focus, total, total) : Excerpt(focus, total)) {}

Grid gridOf(const Table& table) {
  Grid grid{.note = table.note};
  std::string group;
  for (const Table::Column& column : table.columns) {
    if (!column.group.empty()) group = column.group + ": ";
    grid.columns.push_back(group + column.title);
  }
  for (const Table::Row& row : table.rows) {
    std::vector<std::string>& cells = grid.rows.emplace_back(table.columns.size());
    for (std::size_t i = 0; i < row.cells.size(); ++i)
      for (const Table::Piece& piece : row.cells[i])
        cells[i] += (cells[i].empty() ? "" : " ") + piece.text;
  }
  return grid;
}

Figure drawTable(const Table& table) {
  constexpr double kRow = 26;
  const double advance = textWidth("x", Table::kFont);
  std::vector<double> lefts = {advance};
  for (std::size_t i = 0; i < table.columns.size(); ++i) {
    int width = std::max(table.columns[i].leastWidth, codePointCount(table.columns[i].title));
    for (const Table::Row& row : table.rows) width = std::max(width, lengthOf(row.cells[i]));
    lefts.push_back(lefts.back() + (width + Table::kGutter) * advance);
  }
  const auto startOf = [&](std::size_t column, double width) {
    return table.columns[column].right ? lefts[column + 1] - Table::kGutter * advance - width
                                       : lefts[column];
  };
  const bool grouped =
      std::ranges::any_of(table.columns, [](const auto& c) { return !c.group.empty(); });
  const double top = grouped ? 2 * kRow : kRow;
  Figure figure{.bounds = {0, 0, lefts.back() - advance,
                           top + kRow * static_cast<double>(table.rows.size()) + 2},
                .minScale = 0.8,
                .maxScale = 1.4,
                .header = top,
                .tables = {gridOf(table)}};

  double y = top;
  for (const Table::Row& row : table.rows) {
    const Box band{0, y, figure.bounds.right, y + kRow};
    const bool odd = (&row - table.rows.data()) % 2 == 1;
    figure.tiles.push_back({band,
                            row.picked    ? Ink::Picked
                            : row.current ? Ink::Highlight
                            : odd         ? Ink::Panel
                                          : Ink::None,
                            kNoRegister, row.subject});
    if (row.current && !figure.focus) figure.focus = Box{0, y - kRow, advance, y + 2 * kRow};
    for (std::size_t i = 0; i < row.cells.size(); ++i) {
      double x = startOf(i, lengthOf(row.cells[i]) * advance);
      for (const Table::Piece& piece : row.cells[i]) {
        figure.texts.push_back({{x, y + kRow / 2},
                                piece.text,
                                Table::kFont,
                                piece.ink,
                                Text::Align::Left,
                                piece.bold,
                                piece.picked ? Ink::Picked : Ink::None,
                                piece.subject});
        x += (codePointCount(piece.text) + 1) * advance;
      }
    }
    y += kRow;
  }

  figure.tiles.push_back({{0, top - 1, figure.bounds.right, top}, Ink::Muted});
  for (std::size_t i = 0; i < table.columns.size(); ++i) {
    const Table::Column& column = table.columns[i];
    figure.texts.push_back({{startOf(i, textWidth(column.title, Table::kFont)), top - kRow / 2},
                            column.title,
                            Table::kFont,
                            Ink::Muted,
                            Text::Align::Left,
                            true});
    if (column.group.empty()) continue;
    figure.texts.push_back(
        {{lefts[i], kRow / 2 + 3}, column.group, Table::kFont, Ink::Text, Text::Align::Left, true});
    figure.tiles.push_back({{lefts[i] - advance - 1, 4, lefts[i] - advance, y}, Ink::Muted});
  }
  if (!table.note.empty()) {
    figure.texts.push_back({{advance, y + kRow / 2}, table.note, Table::kFont, Ink::Muted});
    figure.bounds.right = std::max(figure.bounds.right, figure.texts.back().box().right + advance);
    figure.bounds.bottom += kRow;
  }
  return figure;
}

Figure tableOf(const std::vector<Table::Column>& columns,
               const std::vector<std::vector<std::string>>& rows) {
  Table table{columns};
  for (const std::vector<std::string>& row : rows) {
    Table::Row& added = table.rows.emplace_back();
    for (const std::string& cell : row) added.cells.push_back({{cell}});
  }
  return drawTable(table);
}

}  // namespace spillway::scenes
