// Local allocation, in words: top-down, and then bottom-up. Each has a table of its code so far,
// with what the registers hold after each instruction.
#include <fmt/format.h>

#include "core/machine/spelling.h"
#include "views/scenes/analysis/studies/studies.h"
#include "views/scenes/common/table.h"
#include "views/scenes/common/words.h"

namespace spillway::scenes::worked {
namespace {

using machine::Reg;
using regalloc::LocalStep;
using regalloc::Resident;
using LocalRun = pipeline::LocalStudy::Run;
using StepKind = LocalStep::Kind;

/// An instruction of the result.
struct LocalLine {
  int step;
  int line;
  std::string text;
  bool isSpillCode;
  std::vector<std::pair<std::string, std::string>> registers;
};

class LocalTeller {
 public:
  LocalTeller(Worksheet& sheet, const pipeline::LocalStudy& study, bool isTopDown)
      : sheet_(sheet),
        given_(study.given),
        run_(isTopDown ? study.topDown : study.bottomUp),
        isTopDown_(isTopDown) {}

  std::vector<LocalLine> tell() && {
    add("sweep",
        isTopDown_
            ? "Top-down allocation gives registers to the variables that are mentioned most, for "
              "the whole block. The others pass through the registers that it reserves."
            : "Bottom-up allocation gives a value a register when it is needed. If none is free, "
              "it takes that of the value whose next use is farthest away. A value with * is not "
              "yet in memory.",
        -1, isTopDown_ ? "Top-down" : "Bottom-up");
    for (const regalloc::LocalEvent& event : run_.recording.events)
      std::visit([&](const auto& each) { tell(each); }, event);
    const int loads = teach::countOf(run_, StepKind::Load);
    const int stores = teach::countOf(run_, StepKind::Store);
    add("done",
        fmt::format("{} has made {} and {}.", isTopDown_ ? "Top-down" : "Bottom-up",
                    counted(loads, "load"), counted(stores, "store")),
        -1)
        .step.numbers = {{"loads", loads}, {"stores", stores}};
    return std::move(lines_);
  }

 private:
  Beat& add(const char* kind, std::string text, int line, std::string phase = {}) {
    Beat& beat = sheet_.add(kind, std::move(text), std::move(phase));
    beat.outline = isTopDown_ ? 0 : 1;
    beat.line = line;
    beat.shows = isTopDown_ ? "top-down" : "bottom-up";
    return beat;
  }

  const std::string& nameOf(Reg reg) const { return run_.code.regs[reg].name; }
  Strings namesOf(const std::vector<Reg>& regs) const {
    return mapped(regs, [&](Reg reg) { return nameOf(reg); });
  }
  const machine::Instruction* servedAt(regalloc::ProgramPoint at) const {
    const std::vector<machine::Instruction>& code = given_.blocks[at.block].code;
    return at.index < std::ssize(code) ? &code[at.index] : nullptr;
  }
  std::string nextUseOf(const Resident& resident, BlockId block) const {
    const machine::Instruction* next = servedAt({block, resident.nextUse});
    return next != nullptr ? fmt::format("on line {}", next->span.line) : "after the block";
  }

  void tell(const regalloc::Ranked& event) {
    const Strings counts = mapped(event.mentions, [&](const auto& each) {
      return fmt::format("{} {}", nameOf(each.first), each.second);
    });
    const Strings kept = mapped(std::span(event.mentions).first(event.kept),
                                [&](const auto& each) { return nameOf(each.first); });
    Beat& beat = add(
        "change",
        fmt::format("The mentions are {}. {}", listed(counts, 6),
                    kept.size() == counts.size() ? "There are registers for all."
                    : kept.empty()
                        ? "All the registers must be reserved."
                        : fmt::format("With some reserved, there is room for {}.", listed(kept))),
        0);
    beat.lists = {{"mentions", counts}};
    beat.step.nodes = kept;
    if (const machine::Instruction* first = servedAt({event.block}))
      beat.step.line = first->span.line;
    if (kept.size() < counts.size())
      beat.ask = Ask{
          "Which variables get registers for the whole block?",
          kept,
          "Count each variable's uses and definitions. On a tie, the first to be mentioned wins.",
          fmt::format("There is room for {}.", kept.size()),
          "",
          {},
          {},
          mapped(event.mentions, [&](const auto& each) { return nameOf(each.first); })};
  }

  void tellEviction(const LocalStep& step) {
    const std::string& name = nameOf(step.variable);
    if (step.cause == LocalStep::Cause::Overwritten)
      return void(add("evict",
                      fmt::format("{} must leave {}, which the next instruction overwrites.", name,
                                  nameOf(step.reg)),
                      3)
                      .step.nodes = {name});
    const Strings uses = mapped(step.rivals, [&](const Resident& rival) {
      return fmt::format("{} {}", nameOf(rival.variable), nextUseOf(rival, step.at.block));
    });
    const bool isDirty =
        std::ranges::find(step.rivals, step.variable, &Resident::variable)->isDirty;
    Beat& beat =
        add("evict",
            fmt::format("No register is free, so evict {} from {}. The next uses are {}. {}", name,
                        nameOf(step.reg), listed(uses, 4),
                        isDirty ? "Memory does not have it yet." : "Memory has it already."),
            3);
    beat.step.nodes = {name};
    beat.ask =
        Ask{fmt::format("No register is free for {}. Which value is evicted?",
                        servedAt(step.at) != nullptr ? quote(given_, *servedAt(step.at)) : "this"),
            {name},
            "The one whose next use is farthest away. A load never evicts an operand of its own "
            "statement.",
            fmt::format("The next uses are {}.", listed(uses, 4)),
            "",
            {},
            namesOf(step.best),
            mapped(step.rivals, [&](const Resident& rival) { return nameOf(rival.variable); })};
  }

  std::string inWords(const LocalStep& step, const std::string& code) const {
    using enum LocalStep::Cause;
    if (step.kind == StepKind::Emit) {
      const Strings freed = namesOf(step.freed);
      return fmt::format(
          "{} is “{}”.{}", quote(given_, *servedAt(step.at)), figure::shortened(code, 44),
          freed.empty() || isTopDown_ ? ""
                                      : fmt::format(" That is the last use of {}.", listed(freed)));
    }
    const std::string& name = nameOf(step.variable);
    if (step.kind == StepKind::Load)
      return fmt::format("Load {} into {}{}.", name, nameOf(step.reg),
                         step.cause == BlockStarts ? ", where it will stay"
                         : isTopDown_              ? ", for this statement"
                                                   : ": it is an operand, and in no register");
    return fmt::format("Store {}: {}.", name,
                       step.cause == BlockEnds ? "the block is ending, and it is live out"
                       : isTopDown_ && step.cause == Needed
                           ? "it has no register of its own"
                           : "its register is wanted, and it will be used again");
  }

  void tell(const LocalStep& step) {
    const machine::Instruction* served = servedAt(step.at);
    if (step.code) {
      std::string text = machine::spell(*step.code, [&](machine::Operand operand) {
        const Reg planned = operand.isReg() ? run_.code.regs[operand.reg()].planned : Reg();
        return planned.valid() ? nameOf(planned) : machine::spell(run_.code, operand);
      });
      std::ranges::replace(text, '\n', ';');
      const int line = step.kind == StepKind::Load ? 1 : step.kind == StepKind::Emit ? 2 : 3;
      add(step.kind == StepKind::Emit   ? "emit"
          : step.kind == StepKind::Load ? "load"
                                        : "store",
          inWords(step, text), step.cause == LocalStep::Cause::BlockEnds ? 4 : line);
      lines_.push_back({sheet_.latest(), step.code->span.line, text, step.kind != StepKind::Emit});
      for (std::size_t i = 0; i < step.registers.size(); ++i)
        if (const Resident& held = step.registers[i]; held.variable.valid())
          lines_.back().registers.emplace_back(
              nameOf(given_.allocatable[run_.code.regs[held.variable].cls][i]),
              figure::shortened(nameOf(held.variable), 7) + (held.isDirty ? "*" : ""));
    } else {
      tellEviction(step);
    }
    sheet_.beats.back().step.line = served != nullptr ? served->span.line
                                    : step.code       ? step.code->span.line
                                                      : 0;
  }

  Worksheet& sheet_;
  const machine::Function& given_;
  const LocalRun& run_;
  bool isTopDown_;
  std::vector<LocalLine> lines_;
};

Figure drawLocal(const std::vector<LocalLine>& lines, int step, const DrawOptions& options) {
  constexpr std::size_t kMostRegisters = 5;
  const auto written =
      static_cast<int>(std::ranges::upper_bound(lines, step, {}, &LocalLine::step) - lines.begin());
  const Excerpt excerpt(written - 1, written, options);
  Strings registers;
  int widest = 0;
  for (const LocalLine& line : lines) {
    widest = std::max(widest, std::min(codePointCount(line.text), 26));
    for (const auto& [reg, value] : line.registers)
      if (registers.size() < kMostRegisters && std::ranges::count(registers, reg) == 0)
        registers.push_back(reg);
  }
  std::ranges::stable_sort(registers, naturalLess);
  Table table{{{.title = "line", .right = true}, {.title = "code", .leastWidth = widest}},
              {},
              excerpt.note};
  for (const std::string& reg : registers) table.columns.push_back({.title = reg, .leastWidth = 3});
  for (const LocalLine& line :
       std::span(lines).subspan(excerpt.first, excerpt.end - excerpt.first)) {
    Table::Row& row = table.rows.emplace_back(
        Table::Row{{{{line.isSpillCode ? "" : std::to_string(line.line), Ink::Muted}},
                    {{figure::shortened(line.text, 26), line.isSpillCode ? Ink::Warn : Ink::Text}}},
                   &line == &lines[written - 1],
                   line.line == options.selection.line,
                   {Subject::Kind::Instruction, line.line}});
    for (const std::string& reg : registers) {
      const auto held =
          std::ranges::find(line.registers, reg, &std::pair<std::string, std::string>::first);
      row.cells.push_back({{held != line.registers.end() ? held->second : "", Ink::Good}});
    }
  }
  return drawTable(table);
}

}  // namespace

void tell(Worksheet& sheet, const pipeline::LocalStudy& study) {
  sheet.views = {{"steps", "Step by step"}, {"top-down", "Top-down"}, {"bottom-up", "Bottom-up"}};
  sheet.outlines = {
      {"keep the most mentioned variables", "load any other operand", "emit the statement",
       "store any other result", "at the end, store what is live out"},
      {"for each statement:", "  load operands that are in none",
       "  free dead ones; place the result", "  if none is free, evict the farthest",
       "at the end, store what is live out"}};
  for (const bool isTopDown : {true, false})
    sheet.pictures[isTopDown ? "top-down" : "bottom-up"] =
        [lines = LocalTeller(sheet, study, isTopDown).tell()](const Moment& moment,
                                                              const DrawOptions& options) {
          return drawLocal(lines, moment.step, options);
        };
}

}  // namespace spillway::scenes::worked
