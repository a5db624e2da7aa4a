#include "views/scenes/common/code_figure.h"

#include <ranges>

#include "core/machine/spelling.h"

namespace spillway::scenes {
namespace {

using namespace figure;
using machine::Operand;
using machine::Reg;

constexpr double kFont = 13;
constexpr double kRow = 20;
constexpr int kWidestLine = 44;  // Characters.
constexpr int kNarrowestLine = 18;
constexpr std::size_t kMostNamedLanes = 16;
constexpr std::size_t kMostLanes = 120;
constexpr std::size_t kMostRows = 1500;  // A longer function is drawn only around the current row.

class CodePainter {
 public:
  CodePainter(const Listing& listing, const CodeMarks& marks)
      : listing_(listing), function_(*listing.function), marks_(marks) {
    const std::vector<Listing::Row>& rows = listing.rows;
    auto focus = std::ranges::find(rows, marks.current, &Listing::Row::at);
    if (focus == rows.end())
      focus = std::ranges::find_if(rows, [&](const Listing::Row& row) {
        return std::ranges::any_of(row.out, marks.isLit) ||
               std::ranges::any_of(listing.instruction(row).defs, [&](Operand def) {
                 return def.isReg() && marks.isLit(def.reg());
               });
      });
    if (focus != rows.end()) focus_ = &*focus;
    const std::size_t index = focus_ != nullptr ? focus - rows.begin() : 0;
    const std::size_t count = std::min(rows.size(), kMostRows);
    rows_ = std::span(rows).subspan(
        std::min(index - std::min(index, count / 2), rows.size() - count), count);
  }

  Figure draw(std::optional<Size> room) && {
    assignLanes();
    const double advance = textWidth("x", kFont);
    textLeft_ = 12 + textWidth(std::to_string(listing_.rows.size()), 13);
    pressureRight_ = textLeft_ + 24;
    if (room && laneX(laneCount_) + kNarrowestLine * advance > room->width) pitch_ = 13.5;
    const int fitting =
        room ? static_cast<int>((room->width - laneX(laneCount_)) / advance) : kWidestLine;
    for (const Listing::Row& row : rows_) {
      const std::string text = machine::spell(listing_.instruction(row), [&](Operand operand) {
        return machine::spell(function_, operand);
      });
      for (const std::string_view line : splitWords(text, "\n"))
        columns_ = std::max(columns_, codePointCount(line));
    }
    columns_ = std::min(columns_, std::clamp(fitting, kNarrowestLine, kWidestLine));
    pressureRight_ += columns_ * advance;
    width_ = laneX(laneCount_);

    figure_.tables.push_back({{"n", "instruction", "live"}});
    drawHeader();
    figure_.header = y_;
    for (const Listing::Row& row : rows_) drawRow(row);
    for (const auto& [reg, lane] : lanes_) closeBar(reg);
    figure_.tiles.insert(figure_.tiles.end(), bars_.begin(), bars_.end());
    figure_.bounds = {0, 0, width_, y_ + 4};
    if (!figure_.focus) figure_.focus = Box();
    figure_.minScale = 1;
    figure_.maxScale = 1.1;
    figure_.centred = false;
    return std::move(figure_);
  }

 private:
  struct Lane {
    int first = 0;  // Rows.
    int last = 0;
    int index = 0;
    double barTop = 0;  // The stretch of bar that is being drawn.
    double barBottom = 0;
  };

  struct Piece {
    std::string text;
    Operand operand;  // Unless it is plain text.
  };
  using Line = std::vector<Piece>;

  bool hasBar(Reg reg) const {
    const machine::RegInfo& info = function_.regs[reg];
    return info.origin != machine::RegInfo::Origin::Spill &&
           (!marks_.cls || info.cls == *marks_.cls);
  }
  double laneX(int index) const { return pressureRight_ + 13 + index * (named_ ? pitch_ : 7); }

  /// A few registers get a lane each, under their names. Many share lanes where they do not
  /// overlap.
  void assignLanes() {
    for (int i = 0; i < std::ssize(rows_); ++i)
      for (const flow::Regs* set : {&rows_[i].in, &rows_[i].out})
        for (const Reg reg : *set)
          if (hasBar(reg)) lanes_.try_emplace(reg, Lane{i}).first->second.last = i;
    if (marks_.cls == std::nullopt)  // Liveness is still being found: keep every lane in its place.
      for (int i = 0; i < std::ssize(rows_); ++i)
        for (const auto* operands :
             {&listing_.instruction(rows_[i]).defs, &listing_.instruction(rows_[i]).uses})
          for (const Operand operand : *operands)
            if (operand.isReg() && !function_.regs[operand.reg()].isMachine())
              lanes_.try_emplace(operand.reg(), Lane{i, i});

    std::vector<Reg> order;
    order.reserve(lanes_.size());
    for (const auto& [reg, lane] : lanes_) order.push_back(reg);
    named_ = order.size() <= kMostNamedLanes;
    if (named_)
      std::ranges::stable_sort(order, naturalLess,
                               [&](Reg reg) -> auto& { return function_.regs[reg].name; });
    else
      std::ranges::stable_sort(order, {}, [&](Reg reg) { return lanes_[reg].first; });
    std::vector<int> busyUntil;
    for (const Reg reg : order) {
      Lane& lane = lanes_[reg];
      auto free =
          std::ranges::find_if(busyUntil, [&](int row) { return !named_ && row < lane.first; });
      if (free == busyUntil.end() && busyUntil.size() == kMostLanes) {
        lanes_.erase(reg);
        continue;
      }
      if (free == busyUntil.end()) free = busyUntil.insert(free, 0);
      *free = lane.last;
      lane.index = static_cast<int>(free - busyUntil.begin());
    }
    laneCount_ = static_cast<int>(busyUntil.size());
  }

  void drawHeader() {
    double longest = 0;
    for (const auto& [reg, lane] : lanes_)
      if (named_)
        longest = std::max(longest, textWidth(shortened(function_.regs[reg].name, 7), 13));
    const bool upright = longest < pitch_ - 1;
    y_ = upright ? kRow : longest + 8;
    figure_.texts.push_back(
        {{pressureRight_, y_ - 10}, "live", 13, Ink::Muted, Text::Align::Right});
    for (const auto& [reg, lane] : lanes_) {
      if (!named_) break;
      Text name = textOf(reg, {laneX(lane.index), y_ - (upright ? 10 : 4)},
                         shortened(function_.regs[reg].name, 7));
      name.size = 13;
      name.align = upright ? Text::Align::Centre : Text::Align::Upwards;
      figure_.texts.push_back(std::move(name));
    }
  }

  void drawRow(const Listing::Row& row) {
    const std::string& label = function_.blocks[row.at.block].label;
    if (row.at.index == 0) {
      // Blocks that are empty have no row, so their labels stand with the next one's.
      BlockId first = row.at.block;
      while (first.index > 0 && function_.blocks[BlockId(first.index - 1)].code.empty())
        --first.index;
      for (; first != row.at.block; ++first.index) drawLabel(function_.blocks[first].label, row);
      drawLabel(label, row);
    }

    const machine::Instruction& instruction = listing_.instruction(row);
    const double lines =
        1.0 + static_cast<double>(std::ranges::count(instruction.opcode->pattern, '\n'));
    const Box band{0, y_, width_, y_ + lines * kRow};
    const bool current = row.at == marks_.current;
    const bool picked = marks_.pickedLine > 0 && instruction.span.line == marks_.pickedLine;
    figure_.tiles.push_back({band,
                             picked    ? Ink::Picked
                             : current ? Ink::Highlight
                                       : Ink::None,
                             kNoRegister,
                             {Subject::Kind::Instruction, instruction.id.index}});
    if (&row == focus_) figure_.focus = Box{0, y_ - kRow, textLeft_, y_ + 2 * kRow};

    const double firstLine = y_ + kRow / 2;
    const double middle =
        band.bottom - kRow / 2;  // Of the last line, which is the one that writes.
    if (std::exchange(lastId_, instruction.id) != instruction.id)
      figure_.texts.push_back({{textLeft_ - 8, firstLine},
                               std::to_string(instruction.id.index + 1),
                               12,
                               Ink::Muted,
                               Text::Align::Right});
    drawInstruction(instruction, firstLine);

    const auto pressure = std::ranges::count_if(
        row.out, [&](Reg reg) { return hasBar(reg) && !function_.regs[reg].isInMemory(); });
    figure_.tables[0].rows.push_back({std::to_string(instruction.id.index + 1),
                                      machine::spell(function_, instruction),
                                      std::to_string(pressure)});
    const bool over = marks_.cls && pressure > std::ssize(function_.allocatable[*marks_.cls]);
    figure_.texts.push_back({{pressureRight_, middle},
                             std::to_string(pressure),
                             12,
                             over ? Ink::Warn : Ink::Muted,
                             Text::Align::Right,
                             over});
    // A range starts just below the middle of the line that defines it, and ends just above.
    for (const Reg reg : row.in) extendBar(reg, y_, middle - 2);
    for (const Reg reg : row.out) {
      const bool defined = std::ranges::count(instruction.defs, Operand::of(reg)) > 0;
      extendBar(reg, defined ? middle + 2 : middle - 2, band.bottom);
    }
    y_ = band.bottom;
  }

  void drawLabel(const std::string& label, const Listing::Row& below) {
    if (label.empty()) return;
    figure_.texts.push_back({{textLeft_ - 6, y_ + kRow / 2 - 2},
                             shortened(label, 22) + ":",
                             13,
                             Ink::Muted,
                             Text::Align::Left,
                             true});
    for (const Reg reg : below.in) extendBar(reg, y_, y_ + kRow - 4);
    y_ += kRow - 4;
  }

  /// Each register is a text of its own, so that it can be lit and clicked.
  void drawInstruction(const machine::Instruction& instruction, double y) {
    std::vector<Operand> operands;
    const std::string pattern = machine::spell(instruction, [&](Operand operand) {
      operands.push_back(operand);
      return "\t";
    });
    std::vector<Line> lines(1);
    auto operand = operands.begin();
    for (const char c : pattern) {
      Line& line = lines.back();
      if (c == '\n') {
        lines.emplace_back();
      } else if (c == '\t' && operand != operands.end()) {
        line.push_back({machine::spell(function_, *operand), *operand});
        line.emplace_back();
        ++operand;
      } else {
        if (line.empty()) line.emplace_back();
        line.back().text += c;
      }
    }
    for (const Line& line : lines) drawLine(line, std::exchange(y, y + kRow));
  }

  /// One that is too long ends in an ellipsis, even if it is cut between two pieces.
  void drawLine(const Line& line, double y) {
    int length = 0;
    for (const Piece& piece : line) length += codePointCount(piece.text);
    int column = 0;
    for (const auto& [text, operand] : line) {
      if (column >= columns_ || text.empty()) continue;
      const Point at{textLeft_ + column * textWidth("x", kFont), y};
      const int room = columns_ - column;
      column += codePointCount(text);
      const bool isCut = column >= columns_ && length > columns_;
      const std::string shown = isCut ? shortened(text + ' ', room) : text;
      figure_.texts.push_back(
          operand.isReg() ? textOf(operand.reg(), at, shown)
                          : Text{at, shown, kFont, operand.isSlot() ? Ink::Warn : Ink::Text});
    }
  }

  Text textOf(Reg reg, Point at, std::string text) const {
    const bool lit = marks_.isLit(reg);
    return {at,
            std::move(text),
            kFont,
            lit                                ? Ink::Accent
            : function_.regs[reg].isInMemory() ? Ink::Warn
                                               : Ink::Text,
            Text::Align::Left,
            lit,
            marks_.isPicked(reg) ? Ink::Picked : Ink::None,
            {Subject::Kind::Value, reg.index}};
  }

  void extendBar(Reg reg, double top, double bottom) {
    const auto found = lanes_.find(reg);
    if (found == lanes_.end()) return;
    Lane& lane = found->second;
    if (lane.barBottom != top) {
      closeBar(reg);
      lane.barTop = top;
    }
    lane.barBottom = bottom;
  }

  void closeBar(Reg reg) {
    const Lane& lane = lanes_[reg];
    if (lane.barBottom <= lane.barTop) return;
    const double half = named_ ? 3.5 : 2;
    const Box box{laneX(lane.index) - half, lane.barTop, laneX(lane.index) + half, lane.barBottom};
    const Subject subject{Subject::Kind::Value, reg.index};
    if (marks_.isPicked(reg)) bars_.push_back({box.grown(3.5), Ink::Picked});
    if (marks_.isLit(reg) || marks_.isPicked(reg))
      bars_.push_back({box.grown(1.5), marks_.isLit(reg) ? Ink::Accent : Ink::Text});
    bars_.push_back({box, Ink::Muted, marks_.colourOf(reg), subject});
  }

  const Listing& listing_;
  const machine::Function& function_;
  const CodeMarks& marks_;
  std::span<const Listing::Row> rows_;
  const Listing::Row* focus_ = nullptr;
  std::map<Reg, Lane> lanes_;
  int laneCount_ = 0;
  bool named_ = true;
  double pitch_ = 17.5;  // Of lanes with names.
  int columns_ = 10;
  double textLeft_ = 0;
  double pressureRight_ = 0;
  double width_ = 0;
  double y_ = 0;
  machine::InstrId lastId_;
  std::vector<Tile> bars_;
  Figure figure_;
};

}  // namespace

Listing::Listing(const machine::Function& function) : function(&function) {
  for (const BlockId block : function.blocks.ids())
    for (int index = 0; index < std::ssize(function.blocks[block].code); ++index)
      rows.push_back({{block, index}});
}

Listing::Listing(const regalloc::Snapshot& snapshot) : Listing(snapshot.function) {
  flow::LiveSet live(*function);
  BlockId block;
  for (auto& row : std::views::reverse(rows)) {
    if (std::exchange(block, row.at.block) != row.at.block)
      live.assign(snapshot.liveness.out[block]);
    row.out = live.sorted();
    live.stepUp(instruction(row));
    row.in = live.sorted();
  }
}

Figure drawCode(const Listing& listing, const CodeMarks& marks, std::optional<Size> room) {
  return CodePainter(listing, marks).draw(room);
}

}  // namespace spillway::scenes
