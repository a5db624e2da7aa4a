// The flow graph, with each block's cells above and below its code. A block has room from the first
// step for all that it will ever show, so nothing moves.
#include <fmt/format.h>

#include "views/scenes/analysis/figures.h"
#include "views/scenes/ssa/drawing.h"

namespace spillway::scenes::worked {
namespace {

using figure::shortened;
using figure::Text;
using Spot = Column::Spot;

constexpr double kFont = 14;
constexpr double kRow = 18;
constexpr double kPadding = 6;
constexpr int kWidest = 40;    // In characters.
constexpr int kMostLines = 3;  // Of one cell.

/// Where a cell's items go: their lines and columns. Those past the last line are left out.
std::vector<std::pair<int, int>> flowed(const Strings& items, int indent, int width, int lines,
                                        int forCount = 0) {
  std::vector<std::pair<int, int>> places;
  for (std::pair at(0, indent); const std::string& item : items) {
    const int length = codePointCount(item) + (&item == &items.back() ? 0 : 1);
    const int room = at.first + 1 == lines ? width - forCount : width;
    if (at.second + length > room && at.second > indent) at = {at.first + 1, indent};
    if (at.first == lines) break;
    places.push_back(at);
    at.second += length + 1;
  }
  return places.size() < items.size() && forCount == 0 ? flowed(items, indent, width, lines, 4)
                                                       : places;
}

/// What each block needs, in characters and lines.
struct Measures {
  explicit Measures(const Worksheet& sheet);

  struct Block {
    int width = 0;
    int above = 0;
    int below = 0;
    int lines = 0;  // Of code.
  };
  IdVector<BlockId, Block> blocks;
  int indent = 0;
  int numbers = 0;  // The width of the statements' numbers.
  std::map<Place, int> rowAt;
};

Measures::Measures(const Worksheet& sheet) : blocks(sheet.code.graph.size()) {
  const Code& code = sheet.code;
  for (const Column& column : sheet.columns)
    if (column.spot == Spot::Above || column.spot == Spot::Below)
      indent = std::max(indent, codePointCount(column.title) + 1);
  for (int row = 0; row < std::ssize(sheet.rows); ++row)
    if (const std::optional<Place>& at = sheet.rows[row].at) rowAt[*at] = row;
  std::map<Place, int> beside;
  const auto eachEntry = [&](auto take) {
    for (const Beat& beat : sheet.beats)
      for (const Entry& entry : beat.entries)
        take(entry, sheet.rows[entry.row], sheet.columns[entry.column]);
  };
  eachEntry([&](const Entry& entry, const Row& row, const Column& column) {
    int length = entry.items.empty() ? codePointCount(column.none) : -2;
    for (const std::string& item : entry.items) length += codePointCount(item) + 2;
    if (column.spot == Spot::Beside && row.at)
      beside[*row.at] = std::max(beside[*row.at], std::min(length, 12) + 2);
    if (column.spot == Spot::Nowhere || !row.block.valid()) return;
    const int wanted = column.spot == Spot::Heading
                           ? codePointCount(code.names[row.block] + column.title) + length + 3
                           : std::min(indent + length, kWidest - 6);
    blocks[row.block].width = std::max(blocks[row.block].width, wanted);
  });
  for (const BlockId block : code.names.ids())
    for (const Place at : code.placesIn(block))
      numbers =
          sheet.isCompact
              ? 0
              : std::max(numbers, codePointCount(std::to_string(code.numberOf(code[at]))) + 1);
  for (const BlockId block : code.names.ids()) {
    Block& own = blocks[block];
    const int name = codePointCount(code.names[block]);
    const int indented = sheet.isCompact ? name + 1 : numbers;
    own.width = std::max(own.width, name);
    for (const Place at : code.placesIn(block))
      own.width = std::max(
          own.width, indented + std::min(codePointCount(code.spell(code[at], block)), kWidest - 6) +
                         beside[at]);
    own.lines = static_cast<int>(code.placesIn(block).size());
    for (const Rewrite& rewrite : sheet.rewrites)
      if (rewrite.at.block == block && rewrite.isInserted) {
        own.width =
            std::max(own.width, indented + std::min(codePointCount(rewrite.text), kWidest - 6));
        ++own.lines;
      }
    own.lines = std::max(own.lines, sheet.isCompact ? 1 : 0);
  }
  eachEntry([&](const Entry& entry, const Row& row, const Column& column) {
    if (!row.block.valid() || (column.spot != Spot::Above && column.spot != Spot::Below)) return;
    Block& own = blocks[row.block];
    const auto places = flowed(entry.items, indent, own.width, kMostLines);
    int& lines = column.spot == Spot::Above ? own.above : own.below;
    lines = std::max(lines, places.empty() ? 1 : places.back().first + 1);
  });
}

class FlowPainter {
 public:
  FlowPainter(const Moment& moment, const DrawOptions& options)
      : moment_(moment),
        sheet_(moment.sheet),
        code_(sheet_.code),
        layers_(moment.laidOut.flow),
        options_(options),
        measures_(sheet_) {
    for (const Style& style : sheet_.styles)
      if (style.step <= moment.step) styles_[style.part] = style;
  }

  Figure draw() && {
    const Beat& beat = moment_.beat;
    const Blocks& path = moment_.why.reason.path;
    const BlockId centre = !path.empty()           ? path.back()
                           : beat.block.valid()    ? beat.block
                           : !beat.related.empty() ? beat.related[0]
                                                   : BlockId(0);
    focus_ = layers_.boxes[centre.index];
    const Box region = ssa::regionAround(layers_, focus_);
    for (int index = 0; const BlockId from : code_.names.ids())
      for (const BlockId to : code_.graph.successors[from]) {
        const Style style = styleOf({from, to});
        const bool isOnPath = std::ranges::search(path, std::array{from, to}).size() == 2;
        const bool isLit =
            path.empty() ? std::ranges::count(beat.edges, Edge(from, to)) > 0 : isOnPath;
        if (style.ink != Ink::None)
          ssa::addRoute(figure_, layers_, index,
                        {.ink = isLit ? Ink::Accent : style.ink,
                         .width = isLit ? 3.5 : 2,
                         .dashed = style.dashed && !isLit},
                        region);
        ++index;
      }
    for (const BlockId block : code_.names.ids())
      if (region.united(layers_.boxes[block.index]) == region) drawBlock(block);
    figure_.bounds = region;
    figure_.maxScale = 1.5;
    figure_.focus = focus_;
    return std::move(figure_);
  }

 private:
  Style styleOf(Edge part) const { return styles_.contains(part) ? styles_.at(part) : Style{}; }

  Box band(int line) const {
    return {box_.left + 1, box_.top + 2 + line * kRow, box_.right - 1,
            box_.top + 2 + (line + 1) * kRow};
  }
  Text& write(int line, double column, std::string text, Ink ink, bool bold = false) {
    return figure_.texts.emplace_back(
        Text{.at = {box_.left + kPadding + column * figure::textWidth("x", kFont),
                    band(line).centre().y},
             .text = std::move(text),
             .size = kFont,
             .ink = ink,
             .bold = bold});
  }
  Text& writeAtRight(int line, const std::string& text, Ink ink, bool bold) {
    return write(line, width_ - codePointCount(text), text, ink, bold);
  }

  void drawBlock(BlockId block) {
    const Beat& beat = moment_.beat;
    const Measures::Block& own = measures_.blocks[block];
    const Style style = styleOf({block, {}});
    const bool isRelated = moment_.why.text.empty() && std::ranges::count(beat.related, block) > 0;
    const bool isCurrent = block == beat.block;
    box_ = layers_.boxes[block.index];
    width_ = own.width;
    // It lets the lines show through, and leaves it to them to answer the mouse.
    figure_.shapes.push_back({.key = figure::keyOf('B', block.index),
                              .box = box_,
                              .square = true,
                              .ink = isRelated   ? Ink::Good
                                     : isCurrent ? Ink::Accent
                                                 : style.ink,
                              .fill = Ink::None,
                              .lineWidth = isRelated || isCurrent ? 3 : 1.5,
                              .dashed = style.dashed || code_.isAdded(block)});
    if (sheet_.isCompact && isRelated) figure_.tiles.push_back({box_, Ink::Highlight});
    if (!sheet_.isCompact)
      figure_.tiles.push_back(
          {band(0), options_.selection.part == partOf(subjectOf(block)) ? Ink::Picked : Ink::Panel,
           figure::kNoRegister, subjectOf(block)});
    write(0, 0, code_.names[block], sheet_.isCompact ? Ink::Muted : Ink::Text, true).subject =
        subjectOf(block);
    const int top = sheet_.isCompact ? 0 : 1;
    drawCode(block, top + own.above, style.ink == Ink::Faint ? Ink::Muted : Ink::Text);

    const bool hasRow =
        block.index < std::ssize(sheet_.rows) && sheet_.rows[block.index].block == block;
    for (int column = 0; hasRow && column < std::ssize(sheet_.columns); ++column) {
      const Column& kind = sheet_.columns[column];
      const Moment::Cell& cell = moment_.cell(block.index, column);
      if (kind.spot == Spot::Heading && !cell.history.empty())
        writeAtRight(0, kind.title + " " + cell.history.back()[0], Ink::Muted, false);
      if (kind.spot == Spot::Above) drawCell(block.index, column, top, own.above);
      if (kind.spot == Spot::Below && (!sheet_.showsLatestOnly || column == moment_.latestColumn) &&
          (kind.iterates || !cell.history.empty()))
        drawCell(block.index, column, top + own.above + own.lines, own.below);
    }
  }

  void drawCode(BlockId block, int line, Ink ink) {
    const int indent =
        sheet_.isCompact ? codePointCount(code_.names[block]) + 1 : measures_.numbers;
    std::map<Place, std::string> replaced;
    for (const Rewrite& rewrite : sheet_.rewrites) {
      if (!sheet_.isCompact || rewrite.at.block != block || rewrite.step > moment_.step) continue;
      if (rewrite.isInserted)
        write(line++, indent, shortened(rewrite.text, width_ - indent), Ink::Accent, true);
      else
        replaced[rewrite.at] = rewrite.text;
    }
    for (const Place at : code_.placesIn(block)) {
      const ir::Instruction& in = code_[at];
      const bool decides = std::ranges::count(moment_.why.reason.deciders, at) > 0;
      figure_.tiles.push_back({band(line),
                               decides || in.span.line == options_.selection.line ? Ink::Picked
                               : at == moment_.beat.at                            ? Ink::Highlight
                                                                                  : Ink::None,
                               figure::kNoRegister,
                               {Subject::Kind::Instruction, in.span.line}});
      if (at == moment_.beat.at && moment_.why.text.empty()) focus_ = band(line).grown(2 * kRow);
      if (!sheet_.isCompact) write(line, 0, std::to_string(code_.numberOf(in)), Ink::Muted);
      write(line, indent,
            shortened(replaced.contains(at) ? replaced[at] : code_.spell(in, block),
                      std::min(kWidest - 6, width_ - indent)),
            replaced.contains(at) ? Ink::Accent : ink, replaced.contains(at));
      for (int column = 0; measures_.rowAt.contains(at) && column < std::ssize(sheet_.columns);
           ++column)
        if (const Moment::Cell& cell = moment_.cell(measures_.rowAt.at(at), column);
            sheet_.columns[column].spot == Spot::Beside && !cell.history.empty())
          writeAtRight(line, shortened(cell.history.back()[0], 12),
                       cell.isFresh ? Ink::Accent : Ink::Good, true);
      ++line;
    }
  }

  void drawCell(int row, int column, int line, int lines) {
    const Column& kind = sheet_.columns[column];
    const Moment::Cell& cell = moment_.cell(row, column);
    write(line, 0, kind.title, Ink::Muted);
    if (cell.history.empty()) return;
    const Strings& items = cell.history.back();
    if (items.empty()) write(line, measures_.indent, kind.none, Ink::Muted);
    const auto places = flowed(items, measures_.indent, width_, lines);
    for (std::size_t i = 0; i < places.size(); ++i) {
      const bool isNew = moment_.isNew(row, column, items[i]);
      const bool isCut = i + 1 == places.size() && places.size() < items.size();
      Text& text = write(line + places[i].first, places[i].second,
                         shortened(items[i] + (i + 1 < items.size() ? "," : ""),
                                   width_ - places[i].second - (isCut ? 4 : 0)),
                         isNew ? Ink::Accent : Ink::Good, isNew);
      text.subject = moment_.subjectOf(row, column, items[i]);
      if (text.subject == moment_.asked) text.plate = Ink::Picked;
    }
    if (places.size() < items.size())
      writeAtRight(line + lines - 1, fmt::format("+{}", items.size() - places.size()), Ink::Muted,
                   false)
          .subject = subjectOf(BlockId(row));
  }

  const Moment& moment_;
  const Worksheet& sheet_;
  const Code& code_;
  const figure::Layers& layers_;
  const DrawOptions& options_;
  Measures measures_;
  std::map<Edge, Style> styles_;
  Figure figure_;
  Box focus_;
  // Of the block that is being drawn.
  Box box_;
  int width_ = 0;
};

}  // namespace

figure::LayeredSketch sketchOfFlow(const Worksheet& sheet) {
  const Measures measures(sheet);
  const flow::DepthFirstWalk walk(sheet.code.graph);
  figure::LayeredSketch sketch{.gap = sheet.isCompact ? 17.0 : 22.0};
  for (const BlockId block : sheet.code.names.ids()) {
    const Measures::Block& own = measures.blocks[block];
    sketch.sizes.push_back(
        {figure::textWidth("x", kFont) * own.width + 2 * kPadding,
         kRow * (own.above + own.lines + own.below + (sheet.isCompact ? 0 : 1)) + 4});
    for (const BlockId to : sheet.code.graph.successors[block])
      sketch.edges.push_back({block.index, to.index, walk.isAncestor(to, block)});
  }
  return sketch;
}

Figure drawFlow(const Moment& moment, const DrawOptions& options) {
  return FlowPainter(moment, options).draw();
}

}  // namespace spillway::scenes::worked
