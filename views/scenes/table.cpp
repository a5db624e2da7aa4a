#include "views/scenes/table.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/text.h"

namespace spillway::scenes {

using namespace figure;

Excerpt::Excerpt(int focus, int total, int most)
    : first(std::clamp(focus - most / 2, 0, std::max(0, total - most))),
      end(std::min(total, first + most)),
      note(total <= most ? "" : fmt::format("Rows {} to {} of {}", first + 1, end, total)) {}

Figure drawTable(const Table& table) {
  constexpr double kRow = 26;
  const double advance = textWidth("x", Table::kFont);
  std::vector<double> lefts = {advance};
  for (std::size_t i = 0; i < table.columns.size(); ++i) {
    int width = std::max(table.columns[i].leastWidth, codePointCount(table.columns[i].title));
    for (const Table::Row& row : table.rows) {
      int length = -1;
      for (const Table::Piece& piece : row.cells[i]) length += codePointCount(piece.text) + 1;
      width = std::max(width, length);
    }
    lefts.push_back(lefts.back() + (width + Table::kGutter) * advance);
  }
  const bool grouped =
      std::ranges::any_of(table.columns, [](const auto& c) { return !c.group.empty(); });
  const double top = grouped ? 2 * kRow : kRow;
  Figure figure{.bounds = {0, 0, lefts.back() - advance,
                           top + kRow * static_cast<double>(table.rows.size()) + 2},
                .minScale = 0.8,
                .maxScale = 1.4};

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
      double x = lefts[i];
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
    figure.texts.push_back(
        {{lefts[i], top - kRow / 2}, column.title, 14, Ink::Muted, Text::Align::Left, true});
    if (column.group.empty()) continue;
    figure.texts.push_back(
        {{lefts[i], kRow / 2 + 3}, column.group, 14, Ink::Text, Text::Align::Left, true});
    figure.tiles.push_back({{lefts[i] - advance - 1, 4, lefts[i] - advance, y}, Ink::Muted});
  }
  if (!table.note.empty()) {
    figure.texts.push_back({{advance, y + kRow / 2}, table.note, 14, Ink::Muted});
    figure.bounds.bottom += kRow;
  }
  return figure;
}

}  // namespace spillway::scenes
