// The registers, the frames, the output and the totals.
#include <fmt/format.h>

#include <algorithm>

#include "core/base/lines.h"
#include "core/base/utf8.h"
#include "views/scenes/machine/figures.h"
#include "views/scenes/machine/sheet.h"

namespace spillway::scenes::running {
namespace {

using namespace figure;

/// A prime marks a value that is ahead of its turn.
std::string spelled(const Label& label) { return label.name + (label.ahead ? "′" : ""); }

std::string namesIn(const Cell& cell) {
  std::string names;
  for (const Label& label : cell.labels) names += (names.empty() ? "" : " ") + spelled(label);
  return names;
}

std::string shownValue(const Cell& cell) {
  if (cell.whole.empty()) return cell.value;
  return fmt::format("{} {}", cell.half == machine::Half::Even ? "low" : "high", cell.whole);
}

bool isPicked(const Cell& cell, const Selection& selection) {
  return std::ranges::any_of(
      cell.labels, [&](const Label& label) { return isVersionOf(label.name, selection.name); });
}

/// The variables from column `from`, and the value at the right. Where both do not fit, the
/// variables keep a few characters and the value loses its leading digits.
void drawContents(Sheet& sheet, const Cell& cell, int from, int frame, bool changed, bool plain) {
  const int room = sheet.columns() - from;
  const int forNames = cell.labels.empty() ? 0 : std::min(codePointCount(namesIn(cell)), 7) + 1;
  std::string value = shownValue(cell);
  if (const int over = codePointCount(value) + forNames - room; over > 0)
    value = value.starts_with("0x")
                ? "…" + value.substr(std::min<std::size_t>(over + 1, value.size()))
                : shortened(value, std::max(2, room - forNames));
  sheet
      .right(sheet.columns(), value,
             changed               ? Ink::Accent
             : cell.inUse || plain ? Ink::Text
                                   : Ink::Muted)
      .bold = changed;

  const int end = sheet.columns() - codePointCount(value) - 1;
  for (int column = from; const Label& label : cell.labels) {
    if (end - column < (column == from ? 1 : 2)) break;
    const std::string name = shortened(spelled(label), end - column);
    Text& text = sheet.left(column, name);
    text.bold = true;
    text.subject = subjectOf(Part::Variable, label.variable.index, frame);
    column += codePointCount(name) + 1;
  }
}

bool differs(const std::vector<Cell>& before, const Cell& cell) {
  const auto was = std::ranges::find_if(before, [&](const Cell& each) {
    return each.name == cell.name && each.address == cell.address;
  });
  return was != before.end() && was->bits != cell.bits && cell.value != kNoValue;
}

}  // namespace

Figure drawRegisters(const Moment& moment, const DrawOptions& options) {
  Sheet sheet(options, 21, 38);
  const std::vector<Cell>& cells = moment.state.registers;
  int nameWidth = 2;
  for (const Cell& cell : cells) nameWidth = std::max(nameWidth, codePointCount(cell.name));
  nameWidth = std::min(nameWidth, 8);

  Grid data{{"register", "holds", "value"}};
  for (int i = 0; i < std::ssize(cells); ++i) {
    const Cell& cell = cells[i];
    const bool changed = moment.before && differs(moment.before->registers, cell);
    sheet.row(isPicked(cell, options.selection) ? Ink::Picked
              : changed                         ? Ink::Highlight
                                                : Ink::None,
              subjectOf(Part::Register, i));
    if (changed && !sheet.hasFocus()) sheet.focus();
    Box chip = sheet.box(0, nameWidth + 0.8);
    chip.top += 1;
    chip.bottom -= 1;
    sheet.figure().tiles.push_back({chip, Ink::Panel, cell.colour});
    sheet.left(0.4, shortened(cell.name, nameWidth),
               cell.colour == kNoRegister ? Ink::Text : Ink::OnRegister);
    drawContents(sheet, cell, nameWidth + 2, 0, changed,
                 moment.program->compilation().isAssembly());
    data.rows.push_back({cell.name, namesIn(cell), shownValue(cell)});
  }
  if (cells.empty()) sheet.note("This function uses no register.");
  return std::move(sheet).finish(std::move(data));
}

Figure drawFrames(const Moment& moment, const DrawOptions& options) {
  Sheet sheet(options, 22, 38);
  const State& state = moment.state;
  Grid data{{"function", "word", "holds", "value"}};
  for (int i = 0; i < std::ssize(state.frames); ++i) {
    const Frame& frame = state.frames[i];
    const std::string& name = moment.program->functions()[frame.function].unit->name;
    sheet.heading(name, fmt::format("{} line {}", i == 0 ? "at" : "calls on", frame.sourceLine));
    if (i == 0) sheet.focus();
    if (frame.cells.empty() && i == 0) sheet.note("Nothing is spilled or saved.");

    int nameWidth = 0;
    for (const Cell& cell : frame.cells)
      if (cell.place.isSlot()) nameWidth = std::max(nameWidth, codePointCount(cell.name));
    const bool sameCall = moment.before && moment.before->depth == state.depth &&
                          i < std::ssize(moment.before->frames);
    for (const Cell& cell : frame.cells) {
      const bool changed = sameCall && differs(moment.before->frames[i].cells, cell);
      sheet.row(isPicked(cell, options.selection) ? Ink::Picked
                : changed                         ? Ink::Highlight
                                                  : Ink::None);
      if (changed) sheet.focus();
      const std::string word = shortened(cell.name, 14);
      sheet.left(1, word, cell.place.isSlot() ? Ink::Warn : Ink::Muted);
      // Below the stack pointer there is no frame yet, or no longer.
      Cell shown = cell;
      if (cell.address != 0 && cell.address < state.stackPointer && !cell.inUse) shown.value = "";
      drawContents(sheet, shown, std::max(nameWidth, codePointCount(word)) + 2, i, changed,
                   !cell.place.isSlot());
      data.rows.push_back({name, cell.name, namesIn(cell), shownValue(shown)});
    }
  }
  if (const std::int64_t more = state.depth - std::ssize(state.frames); more > 0)
    sheet.note("and " + groupedCount(more, "more call"));
  if (state.frames.empty()) sheet.note("No function is running.");
  return std::move(sheet).finish(std::move(data));
}

Figure drawOutput(const Moment& moment, const DrawOptions& options, int mostLines) {
  Sheet sheet(options, 26, 38);
  const sim::Console& console = moment.machine->console();
  std::string_view text = console.tail();
  bool cut = console.bytesWritten() > std::ssize(text);
  while (cut && !text.empty() && U8_IS_TRAIL(text[0])) text.remove_prefix(1);

  struct Row {
    std::string text;
    bool fresh;
  };
  std::vector<Row> rows;
  while (!text.empty()) {
    std::string_view line = takeLine(text);
    const bool fresh = text.size() < moment.printed.size();
    do {
      const std::size_t bytes = firstCodePoints(line, sheet.columns()).size();
      rows.push_back({std::string(line.substr(0, bytes)), fresh});
      std::ranges::replace(rows.back().text, '\t', ' ');
      line.remove_prefix(bytes);
    } while (!line.empty());
  }
  if (!options.unabridged && std::ssize(rows) > mostLines) {
    rows.erase(rows.begin(), rows.end() - mostLines);
    cut = true;
  }

  if (cut) sheet.note(fmt::format("The end of {} bytes:", grouped(console.bytesWritten())));
  Grid data{{"output"}};
  for (const Row& row : rows) {
    sheet.row(row.fresh ? Ink::Highlight : Ink::None);
    sheet.left(0, row.text);
    data.rows.push_back({row.text});
  }
  const auto& fault = moment.state.result.fault;
  if (fault)
    sheet.note(fault->span.line > 0 ? fmt::format("Line {}: {}", fault->span.line, fault->message)
                                    : fault->message,
               Ink::Warn);
  if (rows.empty() && !fault) sheet.note("Nothing has been printed.");
  sheet.focus();
  return std::move(sheet).finish(std::move(data));
}

Figure drawTotals(const Moment& moment, const DrawOptions& options) {
  const RunStats& stats = moment.state.result.stats;
  const RunStats was = moment.before ? moment.before->result.stats : stats;
  const std::array<std::pair<const char*, std::int64_t RunStats::*>, 5> totals = {
      {{"instructions", &RunStats::instructions},
       {"moves", &RunStats::moves},
       {"spill loads", &RunStats::spillLoads},
       {"spill stores", &RunStats::spillStores},
       {"cycles", &RunStats::cycles}}};
  constexpr double kTitle = 13;
  constexpr double kNumber = 16;
  constexpr double kGap = 14;

  Figure figure{.maxScale = 1, .centred = false};
  Grid data{.rows = {{}}};
  double x = 6;
  for (const auto& [title, count] : totals) {
    const std::string number = grouped(stats.*count);
    const bool lit = count != &RunStats::instructions && count != &RunStats::cycles &&
                     stats.*count != was.*count;
    figure.texts.push_back({{x, 10}, title, kTitle, Ink::Muted});
    figure.texts.push_back(
        {{x, 27}, number, kNumber, lit ? Ink::Accent : Ink::Text, Text::Align::Left, true});
    x += std::max(textWidth(title, kTitle), textWidth(number, kNumber)) + kGap;
    data.columns.emplace_back(title);
    data.rows[0].push_back(std::to_string(stats.*count));
  }
  figure.bounds = {0, 0, std::max(x - kGap + 6, options.room ? options.room->width : 0), 38};
  figure.tables.push_back(std::move(data));
  return figure;
}

}  // namespace spillway::scenes::running
