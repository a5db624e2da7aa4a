// The assembly, with how often each line has run; and the IR that it was selected from.
#include <fmt/format.h>

#include <algorithm>

#include "core/ir/printer.h"
#include "views/scenes/common/table.h"
#include "views/scenes/machine/figures.h"
#include "views/scenes/machine/sheet.h"

namespace spillway::scenes::running {
namespace {

using namespace figure;
using Line = Program::Line;

constexpr int kLongestLine = 46;
constexpr int kLongestName = 12;

/// At most four characters: 9999, 12k, 3.4M.
std::string brief(std::int64_t count) {
  if (count < 10'000) return std::to_string(count);
  double value = static_cast<double>(count) / 1000;
  const char* unit = "kMGTPE";
  for (; value >= 999.5; ++unit) value /= 1000;
  return fmt::format("{:.{}f}{}", value, value < 9.95 ? 1 : 0, *unit);
}

const pipeline::Locations::Effect* effectOf(const Program& program, const Line& line) {
  return line.kind == Line::Kind::Instruction && line.origin.valid()
             ? &program.functions()[line.function].locations->effectOf(line.origin)
             : nullptr;
}

const machine::Function& codeOf(const Program& program, const Line& line) {
  return program.functions()[line.function].unit->allocated;
}

bool isPicked(const Program& program, const Line& line, const Selection& selection) {
  if (selection.line > 0 && line.sourceLine == selection.line) return true;
  const auto* effect = effectOf(program, line);
  const auto isSelected = [&](const pipeline::Location& held) {
    return isVersionOf(codeOf(program, line).regs[held.variable].name, selection.name);
  };
  return effect != nullptr && (std::ranges::any_of(effect->reads, isSelected) ||
                               std::ranges::any_of(effect->writes, isSelected));
}

/// The variable that the line leaves in a register or a slot.
const pipeline::Location* resultOf(const Program& program, const Line& line) {
  const auto* effect = effectOf(program, line);
  if (effect == nullptr || !line.ends) return nullptr;
  for (const pipeline::Location& held : effect->writes)
    if (held.place != machine::Operand::of(held.variable)) return &held;
  return nullptr;
}

void drawResult(Sheet& sheet, const Program& program, const Line& line, int from, int to) {
  const pipeline::Location* held = resultOf(program, line);
  if (held == nullptr || to - from < 4) return;
  const machine::Function& code = codeOf(program, line);
  const std::string name = shortened(nameInView(code, held->variable), to - from - 1);
  const int colour =
      held->place.isReg() ? colourOf(code, code.regs[held->place.reg()].name) : kNoRegister;
  Box box = sheet.box(to - codePointCount(name) - 0.6, to);
  box.top += 1.5;
  box.bottom -= 0.5;
  sheet.figure().tiles.push_back({box, Ink::Panel, colour});
  sheet.right(to - 0.3, name, colour == kNoRegister ? Ink::Muted : Ink::OnRegister);
}

void drawMargin(Sheet& sheet, const Line& line, bool isBreakpoint, bool isNext, bool faulted) {
  Box margin = sheet.box(-1, 6);
  margin.left = 0;
  sheet.figure().tiles.push_back(
      {margin, Ink::None, kNoRegister, subjectOf(Part::Margin, line.number)});
  if (isBreakpoint) sheet.left(0, "●", Ink::Warn);
  if (isNext) sheet.left(5.4, faulted ? "✗" : "▶", faulted ? Ink::Warn : Ink::Accent);
}

bool mentions(const ir::Function& function, const ir::Instruction& instruction,
              const std::string& name) {
  const auto isIt = [&](ir::VarId var) {
    return var.valid() && isVersionOf(function.variables[var].name, name);
  };
  return std::ranges::any_of(instruction.dests, isIt) ||
         std::ranges::any_of(instruction.args, isIt, &ir::Operand::var);
}

}  // namespace

Figure drawAssembly(const Moment& moment, const DrawOptions& options,
                    const ListingOptions& listing) {
  const Program& program = *moment.program;
  const std::vector<Line>& lines = program.lines();
  const Line* focus = moment.state.next != nullptr ? moment.state.next : moment.ran;
  if (listing.toSelection) {
    const auto picked = [&](const Line& line) {
      return isPicked(program, line, options.selection);
    };
    // The function that is running has the first claim.
    const auto start = std::ranges::find(lines, moment.state.function, &Line::function);
    auto found = std::find_if(start, lines.end(), picked);
    if (found == lines.end()) found = std::ranges::find_if(lines, picked);
    if (found != lines.end() && (focus == nullptr || !picked(*focus))) focus = &*found;
  }
  const int total = static_cast<int>(lines.size());
  const Excerpt excerpt(focus != nullptr ? static_cast<int>(focus - lines.data()) : 0, total,
                        options.unabridged ? total : listing.mostLines);

  // The whole program decides the widths, so that they are the same at every step.
  int longest = 0;
  int lastSourceLine = 0;
  for (const Line& line : lines) {
    longest = std::max(longest, std::min(codePointCount(line.text), kLongestLine));
    lastSourceLine = std::max(lastSourceLine, line.sourceLine);
  }
  constexpr int kText = 7;
  const int numberWidth = static_cast<int>(std::to_string(lastSourceLine).size()) + 1;
  Sheet sheet(options, kText + std::min(longest, 24) + numberWidth,
              kText + longest + kLongestName + numberWidth);
  const int end = sheet.columns() - numberWidth;

  Grid data{{"count", "instruction", "source line"}};
  for (int i = excerpt.first; i < excerpt.end; ++i) {
    const Line& line = lines[i];
    if (line.kind == Line::Kind::Label) {
      sheet.row();
      const bool heads = i == 0 || lines[i - 1].function != line.function;
      sheet.left(heads ? 0 : 2, shortened(line.text, end), heads ? Ink::Text : Ink::Muted).bold =
          heads;
      data.rows.push_back({"", line.text, ""});
      continue;
    }
    const bool isNext = &line == moment.state.next;
    sheet.row(isNext                                       ? Ink::Highlight
              : isPicked(program, line, options.selection) ? Ink::Picked
                                                           : Ink::None,
              subjectOf(Part::Line, line.number));
    if (&line == focus) sheet.focus();
    drawMargin(sheet, line, listing.breakpoints.contains(line.number), isNext,
               moment.state.result.fault.has_value());

    const std::int64_t count =
        line.number < std::ssize(moment.executions) ? moment.executions[line.number] : 0;
    if (count > 0) sheet.right(5.1, brief(count), Ink::Muted);
    const std::string text = shortened(line.text, end - kText);
    const bool ran = &line == moment.ran;
    sheet
        .left(kText, text,
              ran                                    ? Ink::Accent
              : line.kind == Line::Kind::Instruction ? Ink::Text
                                                     : Ink::Muted)
        .bold = ran;
    drawResult(sheet, program, line, std::max(kText + codePointCount(text) + 1, end - kLongestName),
               end);
    const std::string source = line.sourceLine > 0 ? std::to_string(line.sourceLine) : "";
    sheet.right(sheet.columns(), source, Ink::Muted);
    data.rows.push_back({std::to_string(count), line.text, source});
  }
  if (options.room && !excerpt.note.empty()) sheet.note(excerpt.note);
  return std::move(sheet).finish(std::move(data));
}

Figure drawIr(const Moment& moment, const DrawOptions& options, const ListingOptions& listing) {
  const Program& program = *moment.program;
  Sheet sheet(options, 26, 50);
  if (program.compilation().isAssembly()) {
    sheet.note("Assembly was not compiled from any IR.");
    return std::move(sheet).finish();
  }
  const ir::Function& function = program.functions()[moment.state.function].unit->lowered;

  struct Row {
    BlockId block;
    const ir::Instruction* instruction = nullptr;  // None for the block's label.
    bool current = false;
  };
  const Line* next = moment.state.next;
  const ir::Instruction* current = next != nullptr ? originInIr(program, *next) : nullptr;
  std::vector<Row> rows;
  for (const BlockId block : function.blocks.ids()) {
    if (!function.blocks[block].label.empty()) rows.push_back({block});
    for (const ir::Instruction& instruction : function.blocks[block].code)
      rows.push_back({block, &instruction, &instruction == current});
  }
  const auto picked = [&](const Row& row) {
    return row.instruction != nullptr &&
           ((options.selection.line > 0 && row.instruction->span.line == options.selection.line) ||
            mentions(function, *row.instruction, options.selection.name));
  };
  auto focus = listing.toSelection ? std::ranges::find_if(rows, picked) : rows.end();
  if (focus == rows.end()) focus = std::ranges::find_if(rows, &Row::current);

  const int total = static_cast<int>(rows.size());
  const Excerpt excerpt(focus == rows.end() ? 0 : static_cast<int>(focus - rows.begin()), total,
                        options.unabridged ? total : listing.mostLines);
  sheet.heading(function.name, "line");
  Grid data{{"instruction", "source line"}};
  for (int i = excerpt.first; i < excerpt.end; ++i) {
    const Row& row = rows[i];
    if (row.instruction == nullptr) {
      sheet.row();
      sheet.left(0, shortened(function.blocks[row.block].label + ":", sheet.columns()), Ink::Muted);
      data.rows.push_back({function.blocks[row.block].label + ":", ""});
      continue;
    }
    const int line = row.instruction->span.line;
    sheet.row(row.current   ? Ink::Highlight
              : picked(row) ? Ink::Picked
                            : Ink::None,
              subjectOf(Part::SourceLine, line));
    if (rows.begin() + i == focus) sheet.focus();
    const std::string number = line > 0 ? std::to_string(line) : "";
    const std::string text = ir::print(function, *row.instruction);
    sheet.left(1, shortened(text, sheet.columns() - 2 - static_cast<int>(number.size())),
               row.instruction->implicit ? Ink::Muted : Ink::Text);
    sheet.right(sheet.columns(), number, Ink::Muted);
    data.rows.push_back({text, number});
  }
  if (!excerpt.note.empty()) sheet.note(excerpt.note);
  return std::move(sheet).finish(std::move(data));
}

}  // namespace spillway::scenes::running
