#include "views/scenes/ssa/listing.h"

#include <fmt/format.h>

#include "core/ir/cfg.h"

namespace spillway::scenes::ssa {
namespace {

using namespace figure;

constexpr int kMostRows = 400;  // Of a longer listing, those around the step are drawn.
constexpr int kWidestInExport = 64;
constexpr double kListingPadding = 6;

/// A number for a label that is the same in every listing, and on every machine.
int digestOf(const std::string& label) {
  std::uint32_t digest = 0;
  for (const char c : label) digest = digest * 131 + static_cast<unsigned char>(c);
  return static_cast<int>(digest & 0xFFFFFFF);
}

/// Indented, and broken at spaces into at most three rows.
std::vector<std::string> wrapped(const Line& line, int width) {
  const std::string whole = (line.isLabel() ? "" : " ") + line.text;
  if (codePointCount(whole) <= width) return {whole};
  std::vector<std::string> rows = {""};
  for (const std::string_view word : splitWords(line.text, " ")) {
    const bool fits = codePointCount(rows.back()) + 1 + codePointCount(word) <= width;
    if (!fits && !rows.back().empty() && rows.size() < 3) rows.emplace_back("   ");
    rows.back().append(" ").append(word);
  }
  for (std::string& row : rows) row = shortened(row, width);
  return rows;
}

/// Either side may be absent.
struct Row {
  const Line* left = nullptr;
  const Line* right = nullptr;
};

/// A line that has moved to another block has a row on each side.
std::vector<Row> aligned(const Lines& before, const Lines& now) {
  std::unordered_map<Key, std::size_t> places;
  for (std::size_t i = 0; i < now.size(); ++i) places[now[i].key] = i;
  std::vector<Row> rows;
  std::size_t next = 0;
  for (const Line& line : before) {
    const auto place = places.find(line.key);
    if (place == places.end() || place->second < next || now[place->second].block != line.block) {
      rows.push_back({&line});
      continue;
    }
    while (next < place->second) rows.push_back({nullptr, &now[next++]});
    rows.push_back({&line, &now[next++]});
  }
  while (next < now.size()) rows.push_back({nullptr, &now[next++]});
  return rows;
}

/// With one title, the right side alone.
Grid gridOf(const std::vector<Row>& rows, std::vector<std::string> titles) {
  Grid grid{std::move(titles)};
  const auto textOf = [](const Line* line) { return line != nullptr ? line->text : ""; };
  for (const Row& row : rows) {
    std::vector<std::string>& cells = grid.rows.emplace_back();
    if (grid.columns.size() == 2) cells.push_back(textOf(row.left));
    cells.push_back(textOf(row.right));
  }
  return grid;
}

/// Writes rows of one or two columns, from the top down.
class Writer {
 public:
  Writer(int columns, double font, const Notation& names, const DrawOptions& options)
      : columns_(columns), font_(font), names_(names), options_(options) {}

  Figure write(std::span<const Row> rows, const Keys& lit, double top) {
    const auto isLit = [&](const Row& row) {
      return (row.left && lit.contains(row.left->key)) ||
             (row.right && lit.contains(row.right->key));
    };
    const auto total = std::ssize(rows);
    const auto current = (std::ranges::find_if(rows, isLit) - rows.begin()) % std::max(total, 1L);
    const auto first = std::clamp(current / 100 * 100 - 150, 0L, std::max(0L, total - kMostRows));
    rows = rows.subspan(first, std::min<long>(kMostRows, total - first));
    measure(rows);

    y_ = top;
    noteLeftOut(first, "above");
    for (const Row& row : rows) writeRow(row, isLit(row));
    noteLeftOut(total - first - std::ssize(rows), "below");
    figure_.bounds = {0, 0, columns_ * columnWidth(), y_ + kListingPadding};
    figure_.minScale = 0.88;
    return std::move(figure_);
  }

  double columnWidth() const { return characters_ * textWidth("x", font_) + 2 * kListingPadding; }

 private:
  // Text may shrink by a tenth before its lines are broken.
  void measure(std::span<const Row> rows) {
    const auto fitting = [&](double width) {
      return static_cast<int>((width / columns_ - 2 * kListingPadding) / textWidth("x", font_));
    };
    characters_ = options_.room ? std::min(fitting(options_.room->width), 36) : 30;
    for (const Row& row : rows)
      for (const Line* line : {row.left, row.right})
        if (line != nullptr) characters_ = std::max(characters_, codePointCount(line->text) + 1);
    const int most = options_.room ? fitting(options_.room->width / 0.9) : kWidestInExport;
    characters_ = std::max(20, std::min(characters_, most));
  }

  void writeRow(const Row& row, bool isLit) {
    const bool compares = columns_ == 2;
    const bool differs = compares && (!row.left || !row.right || row.left->text != row.right->text);
    std::size_t height = 1;
    if (row.left) height = writeLine(*row.left, 0, !row.right ? Ink::Warn : Ink::Muted, false);
    if (row.right)
      height = std::max(
          height, writeLine(*row.right, columns_ - 1, differs ? Ink::Good : Ink::Text, differs));

    const Line& line = row.right ? *row.right : *row.left;
    const Box band{0, y_, columns_ * columnWidth(), y_ + pitch() * static_cast<double>(height)};
    const bool picked = line.isPicked(names_, options_.selection);
    figure_.tiles.insert(figure_.tiles.begin(), {band,
                                                 picked  ? Ink::Picked
                                                 : isLit ? Ink::Highlight
                                                         : Ink::None,
                                                 kNoRegister, line.subject()});
    if (isLit && !figure_.focus) figure_.focus = band;
    y_ = band.bottom;
  }

  /// What is gone is struck through. Returns the number of rows that it takes.
  std::size_t writeLine(const Line& line, int column, Ink ink, bool bold) {
    const std::vector<std::string> rows = wrapped(line, characters_);
    const Key side = column + 1 < columns_ ? Key{1} << 63 : 0;
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const Text text{.at = {column * columnWidth() + kListingPadding,
                             y_ + pitch() * (static_cast<double>(i) + 0.5)},
                      .text = rows[i],
                      .size = font_,
                      .ink = ink,
                      .bold = bold || line.isLabel(),
                      .key = (line.key ^ side) + (Key{i} << 26)};
      figure_.texts.push_back(text);
      const double indent =
          textWidth("x", font_) * static_cast<double>(rows[i].find_first_not_of(' '));
      if (ink == Ink::Warn)
        figure_.tiles.push_back(
            {.box = {text.at.x + indent, text.at.y - 0.5, text.box().right, text.at.y + 1},
             .ink = Ink::Warn,
             .key = text.key});
    }
    return rows.size();
  }

  void noteLeftOut(long count, const char* where) {
    if (count == 0) return;
    figure_.texts.push_back({{kListingPadding, y_ + pitch() / 2},
                             fmt::format("… {} more {}", withCommas(count), where),
                             font_,
                             Ink::Muted});
    y_ += pitch();
  }

  double pitch() const { return std::round(font_ * 1.42); }

  int columns_;
  double font_;
  const Notation& names_;
  const DrawOptions& options_;
  int characters_ = 0;
  double y_ = 0;
  Figure figure_;
};

}  // namespace

bool Line::isPicked(const Notation& names, const Selection& selection) const {
  if (!selection.name.empty()) return names.isPicked(value, selection);
  return sourceLine > 0 && sourceLine == selection.line;
}

Line labelLine(const std::string& label, BlockId block) {
  return {figure::keyOf('b', digestOf(label)), label + ":", label, {block, -1}};
}

Line lineOf(const opt::Ssa& ssa, const ir::Instruction& instruction, opt::Place at) {
  const Notation names(ssa);
  const VarId value = instruction.dests.empty() ? VarId() : instruction.dests[0];
  return {ssa.definesValue(instruction) ? keyOf(value) : 0,
          names.spell(instruction, BlockId(at.block.index + 1)),
          names(at.block),
          at,
          value,
          instruction.span.line};
}

// Outside SSA form only the first assignment to a variable has the variable's key.
Lines linesOf(const opt::Ssa& ssa) {
  Lines lines;
  Keys taken;
  for (const BlockId block : ssa.function.blocks.ids()) {
    const auto& [label, code] = ssa.function.blocks[block];
    if (!label.empty()) lines.push_back(labelLine(label, block));
    int unnamed = 0;
    for (int i = 0; i < std::ssize(code); ++i) {
      const bool fallsThrough = code[i].op == ir::Op::Jump && code[i].implicit &&
                                code[i].blocks[0].index == block.index + 1;
      if (fallsThrough) continue;
      Line& line = lines.emplace_back(lineOf(ssa, code[i], {block, i}));
      if (line.key == 0 || !taken.insert(line.key).second)
        line.key = figure::keyOf('i', label.empty() ? block.index : digestOf(label), unnamed++);
    }
  }
  return lines;
}

Figure drawListing(const Lines& lines, const Keys& lit, const Notation& names,
                   const DrawOptions& options) {
  std::vector<Row> rows;
  rows.reserve(lines.size());
  for (const Line& line : lines) rows.push_back({nullptr, &line});
  Figure figure = Writer(1, 14, names, options).write(rows, lit, 2);
  if (options.unabridged) figure.tables.push_back(gridOf(rows, {"instruction"}));
  figure.maxScale = 1;
  figure.centred = false;
  return figure;
}

Figure drawComparison(const Comparison& comparison, const Notation& names,
                      const DrawOptions& options) {
  constexpr double kHeading = 30;
  const double top = comparison.top;
  Writer writer(2, 16, names, options);
  const std::vector<Row> rows = aligned(comparison.before, comparison.now);
  Figure figure = writer.write(rows, comparison.lit, top + kHeading + 3);
  if (options.unabridged) figure.tables.push_back(gridOf(rows, {"Before", comparison.title}));
  const double middle = writer.columnWidth();
  for (const auto& [x, title] :
       {std::pair<double, std::string>(0, "Before"), {middle, comparison.title}})
    figure.texts.push_back(
        {{x + kListingPadding, top + kHeading / 2}, title, 16, Ink::Text, Text::Align::Left, true});
  figure.tiles.push_back(
      {{0, top + kHeading - 1, figure.bounds.right, top + kHeading}, Ink::Muted});
  figure.tiles.push_back({{middle - 1, top + 4, middle, figure.bounds.bottom}, Ink::Faint});
  figure.maxScale = 1.5;
  figure.centred = false;
  if (top == 0) figure.header = kHeading;
  return figure;
}

Diagram flowDiagram(const opt::Ssa& ssa) {
  const Notation names(ssa);
  Diagram diagram{.directed = true};
  for (const BlockId block : ssa.function.blocks.ids()) {
    std::string text = names(block) + ":";
    for (const ir::Instruction& instruction : ssa.function.blocks[block].code)
      if (instruction.op != ir::Op::Jump) text += "\n" + names.spell(instruction);
    diagram.nodes.push_back({names(block), {{"shape", "box"}, {"label", text}}});
    for (const BlockId successor : ir::successorsOf(ssa.function.blocks[block]))
      diagram.edges.push_back({block.index, successor.index});
  }
  return diagram;
}

}  // namespace spillway::scenes::ssa
