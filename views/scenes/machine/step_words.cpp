#include "views/scenes/machine/step_words.h"

#include <fmt/format.h>

#include "core/base/c_text.h"
#include "core/target/common/opcodes.h"
#include "views/scenes/common/words.h"

namespace spillway::scenes::running {
namespace {

using Line = Program::Line;
using machine::Operand;
using pipeline::Location;

struct Deed {
  std::string kind;
  std::string text;
};

std::string namesOf(const Cell& cell) {
  const std::vector<std::string> names = mapped(cell.labels, &Label::name);
  return listed(names, 2);
}

/// "a = 1 in r1, b = 2 in r2".
std::string variablesIn(const State& state) {
  std::vector<std::string> parts;
  for (const Cell& cell : state.registers)
    if (!cell.labels.empty() && cell.half != machine::Half::Odd) {
      const std::string& name = cell.labels[0].name;
      parts.push_back(
          !cell.whole.empty() ? fmt::format("{} = {}", name.substr(0, name.rfind('.')), cell.whole)
          : name == cell.name ? fmt::format("{} = {}", name, cell.value)
                              : fmt::format("{} = {} in {}", name, cell.value, cell.name));
    }
  return listed(parts, 3);
}

class Teller {
 public:
  explicit Teller(const Moment& moment)
      : moment_(moment),
        program_(*moment.program),
        line_(*moment.ran),
        before_(*moment.before),
        after_(moment.state),
        code_(program_.functions()[line_.function].unit->allocated),
        instruction_(program_.instructionOf(line_)) {
    if (instruction_ != nullptr)
      effect_ = program_.functions()[line_.function].locations->effectOf(line_.origin);
  }

  Deed deed() const {
    if (const auto& fault = after_.result.fault)
      return {"fault", fmt::format("stops the program: {}", fault->message)};
    if (after_.next == nullptr) return exit();
    if (!moment_.printed.empty()) return {"print", "prints " + printed()};
    if (after_.depth > before_.depth) return call();
    if (after_.depth < before_.depth) return leave();
    if (line_.kind == Line::Kind::Prologue || line_.kind == Line::Kind::Epilogue) return frame();
    if (instruction_ != nullptr && line_.ends && instruction_->isCopy()) return copy();
    if (moment_.access) return access();
    if (isJumpByTable() && !line_.ends) return compute();
    if (jumped() || isControl()) return branch();
    if (instruction_ != nullptr && line_.ends && instruction_->isCall()) return library();
    return compute();
  }

  std::vector<std::string> variables() const {
    std::vector<std::string> names;
    for (const std::vector<Location>* list : {&effect_.writes, &effect_.reads})
      for (const Location& held : *list)
        if (isVariable(held) && std::ranges::count(names, nameOf(held)) == 0)
          names.push_back(nameOf(held));
    return names;
  }

 private:
  std::int64_t added(std::int64_t RunStats::* count) const {
    return after_.result.stats.*count - before_.result.stats.*count;
  }
  bool isJumpByTable() const {
    return instruction_ != nullptr && instruction_->opcode == &target::kJumpByTable;
  }

  bool isControl() const {
    return instruction_ != nullptr && instruction_->opcode->kind == machine::Opcode::Kind::Control;
  }
  bool jumped() const {
    const Line* following = &line_ + 1;
    while (following < after_.next && following->kind == Line::Kind::Label) ++following;
    return following != after_.next;
  }

  std::string nameOf(const Location& held) const { return nameInView(code_, held.variable); }
  bool isVariable(const Location& held) const { return held.place != Operand::of(held.variable); }
  const std::string& functionOf(const State& state) const {
    return program_.functions()[state.function].unit->name;
  }

  std::string printed() const {
    std::string text = moment_.printed;
    while (text.ends_with('\n')) text.pop_back();
    if (text.empty()) return "a new line";
    if (text.find('\n') != std::string::npos)
      return counted(std::ranges::count(text, '\n') + 1, "line");
    return fmt::format("“{}”", figure::shortened(text, 40));
  }

  /// "a = 1", and with `placed` "a = 1 in r1". The two halves of a double are told as one.
  std::vector<std::string> valuesOf(const std::vector<Location>& list, const State& state,
                                    bool placed) const {
    std::vector<std::string> parts;
    for (const Location& held : list) {
      const Cell* cell = state.cellAt(held.place);
      if (cell == nullptr) continue;
      std::string name = isVariable(held) || !placed ? nameOf(held) + " = " : "";
      std::string value = cell->value;
      std::string place = cell->name;
      const auto mate = std::ranges::find(list, code_.mateOf(held.variable), &Location::variable);
      if (!cell->whole.empty() && mate != list.end() && state.cellAt(mate->place) != nullptr) {
        if (cell->half == machine::Half::Odd) continue;
        name = code_.regs[held.variable].wholeName() + " = ";
        value = cell->whole;
        place += " and " + state.cellAt(mate->place)->name;
      }
      const std::string part = fmt::format("{}{}{}", name, value, placed ? " in " + place : "");
      if (std::ranges::count(parts, part) == 0) parts.push_back(part);
    }
    return parts;
  }

  /// As they were read. Part of the way through an instruction, some may be gone.
  std::string operands() const {
    std::vector<Location> reads = effect_.reads;
    std::erase_if(reads, [&](const Location& held) {
      const Cell* cell = before_.cellAt(held.place);
      return !line_.begins && (cell == nullptr || !cell->inUse);
    });
    return listed(valuesOf(reads, before_, false), 3);
  }

  /// The instruction's results, or else whatever has changed.
  std::string results() const {
    std::vector<std::string> parts;
    if (line_.ends) parts = valuesOf(isRenamed() ? effect_.defines : effect_.writes, after_, true);
    if (parts.empty())
      for (const Cell* cell : changed(before_.registers, after_.registers))
        parts.push_back(fmt::format("{} in {}", cell->value, cell->name));
    return listed(parts, 2);
  }

  /// Whether a copy of the user's follows, of which the allocator has left no move.
  bool isRenamed() const {
    return effect_.defines.size() == 1 && !effect_.writes.empty() &&
           code_.regs[effect_.defines[0].variable].origin == machine::RegInfo::Origin::Variable &&
           std::ranges::count(effect_.writes, effect_.defines[0]) == 0 &&
           isVariable(effect_.writes[0]);
  }

  static std::vector<const Cell*> changed(const std::vector<Cell>& was,
                                          const std::vector<Cell>& now) {
    std::vector<const Cell*> cells;
    for (std::size_t i = 0; was.size() == now.size() && i < now.size(); ++i)
      if (was[i].bits != now[i].bits && now[i].value != kNoValue) cells.push_back(&now[i]);
    return cells;
  }

  Deed exit() const {
    const bool hasStatus = program_.compilation().isAssembly() ||
                           program_.compilation().program()->convention == ir::Convention::C;
    // An exercise may end by running off its last line, which has done its own work first.
    std::string text = "ends the program";
    if (!moment_.printed.empty())
      text = fmt::format("prints {} and {}", printed(), text);
    else if (!effect_.writes.empty() && !results().empty() && program_.isTextbook())
      text = fmt::format("leaves {} and {}", results(), text);
    if (hasStatus) text += fmt::format(" with status {}", after_.result.exitStatus.value_or(0));
    const RunStats& stats = after_.result.stats;
    return {"exit",
            fmt::format("{}, after {} in {}", text, groupedCount(stats.instructions, "instruction"),
                        groupedCount(stats.cycles, "cycle"))};
  }

  Deed call() const {
    std::string given = variablesIn(after_);
    if (given.empty()) given = operands();
    return {"call",
            fmt::format("calls {}{}", functionOf(after_), given.empty() ? "" : " with " + given)};
  }

  Deed leave() const {
    std::string value;
    if (const Cell* cell = effect_.reads.empty() ? nullptr : before_.cellAt(effect_.reads[0].place))
      value = " " + (cell->whole.empty() ? cell->value : cell->whole);
    return {"return", fmt::format("returns{} to {}", value, functionOf(after_))};
  }

  Deed library() const {
    const std::string result = effect_.writes.empty() ? "" : results();
    return {"call", "runs a routine of the library" + (result.empty() ? "" : ", giving " + result)};
  }

  Deed frame() const {
    const char* part = line_.kind == Line::Kind::Prologue ? "prologue" : "epilogue";
    const char* verb = added(&RunStats::stores) > 0 ? "saves" : "restores";
    for (const Cell& cell : after_.frames.at(0).cells) {
      if (cell.address != moment_.access) continue;
      const std::string what =
          cell.isReturnAddress ? "the return address" : cell.name.substr(cell.name.find(' ') + 1);
      return {"frame", fmt::format("{} {} in the {}", verb, what, part)};
    }
    const auto size = [](const State& state) {
      return state.frames.at(0).base - state.stackPointer;
    };
    if (size(after_) > size(before_))
      return {"frame",
              fmt::format("makes room for {}'s frame: {} bytes", functionOf(after_), size(after_))};
    if (size(after_) < size(before_))
      return {"frame", fmt::format("gives back {} bytes of {}'s frame",
                                   size(before_) - size(after_), functionOf(after_))};
    return {"frame", fmt::format("is part of the {} of {}", part, functionOf(after_))};
  }

  Deed copy() const {
    const Cell* from = before_.cellAt(instruction_->uses[0]);
    const Cell* to = after_.cellAt(instruction_->defs[0]);
    if (from == nullptr || to == nullptr) return {"move", "copies a value"};
    const std::string source = effect_.reads.empty() ? namesOf(*from) : nameOf(effect_.reads[0]);
    const std::string what = source.empty() || source == from->name
                                 ? to->value
                                 : fmt::format("{} = {}", source, to->value);
    std::string text = fmt::format("{} from {} to {}", what, from->name, to->name);
    if (const std::string name = namesOf(*to); !name.empty() && name != source && name != to->name)
      text += ", where it is " + name;
    if (to->place.isSlot()) return {"spill", "spills " + text};
    if (from->place.isSlot()) return {"reload", "reloads " + text};
    return {"move", "copies " + text};
  }

  Deed access() const {
    const std::string place = placeAt(moment_, *moment_.access);
    if (added(&RunStats::stores) == 0) {
      const std::string result = results();
      return {"load", result.empty() ? "reads " + place
                                     : fmt::format("reads {}, giving {}", place, result)};
    }
    if (const Location* stored = valueStored())
      return {"store",
              fmt::format("writes {} to {}", valuesOf({*stored}, before_, false).at(0), place)};
    const std::string given = operands();
    return {"store", fmt::format("writes to {}{}", place, given.empty() ? "" : ", with " + given)};
  }

  /// The one operand that is no part of the address, if it is what the memory now holds.
  const Location* valueStored() const {
    if (instruction_ == nullptr) return nullptr;
    const machine::Effects& effects = instruction_->opcode->effects;
    const auto word = std::ranges::find(moment_.wordsOfM, static_cast<Word>(*moment_.access),
                                        &std::pair<Word, Word>::first);
    const int bytes = std::min(effects.width, program_.wordBytes());
    const std::optional<std::uint64_t> now =
        word != moment_.wordsOfM.end() ? word->second
                                       : moment_.machine->memory().peek(*moment_.access, bytes);
    const Location* found = nullptr;
    for (const Location& held : effect_.reads) {
      const auto isAt = [&](int use) { return use >= 0 && instruction_->uses[use] == held.place; };
      const Cell* cell = before_.cellAt(held.place);
      if (isAt(effects.base) || isAt(effects.offset) || cell == nullptr || !cell->bits || !now)
        continue;
      if ((*cell->bits ^ *now) << (64 - 8 * bytes) != 0 || found != nullptr) return nullptr;
      found = &held;
    }
    return found;
  }

  Deed branch() const {
    const std::string given = operands();
    const std::string reason = given.empty() ? "" : ", as " + given;
    if (!jumped() && !isJumpByTable()) return {"branch", "falls through" + reason};
    std::string target = fmt::format("line {}", after_.next->sourceLine);
    if (after_.next != program_.lines().data() && after_.next[-1].kind == Line::Kind::Label)
      target = after_.next[-1].text.substr(0, after_.next[-1].text.size() - 1);
    return {"branch", fmt::format("jumps to {}{}", target, reason)};
  }

  Deed compute() const {
    const std::string result = results();
    const std::string given = operands();
    if (instruction_ != nullptr && !line_.ends) {
      const std::string goal = effect_.writes.empty() || !isVariable(effect_.writes[0])
                                   ? "is one line of a longer operation"
                                   : "works towards " + nameOf(effect_.writes[0]);
      return {"compute", goal + (result.empty() ? "" : ", leaving " + result)};
    }
    if (effect_.defines.size() == 1 && effect_.defines[0].variable == code_.flags && !given.empty())
      return {"compute", fmt::format("tests {}, leaving {}", given, result)};
    if (result.empty())
      return {"compute", given.empty() ? "changes no register" : "tests " + given};
    const bool early = std::ranges::any_of(effect_.writes, [&](const Location& held) {
      const Cell* cell = after_.cellAt(held.place);
      return cell != nullptr && std::ranges::any_of(cell->labels, &Label::ahead);
    });
    std::string aside = early ? "; the scheduler moved it ahead of its turn" : "";
    if (isRenamed())
      aside = fmt::format("; it becomes {} there, with no move", nameOf(effect_.writes[0]));
    return {added(&RunStats::moves) > 0 ? "move" : "compute",
            fmt::format("leaves {}{}{}", result, given.empty() ? "" : ", from " + given, aside)};
  }

  const Moment& moment_;
  const Program& program_;
  const Line& line_;
  const State& before_;
  const State& after_;
  const machine::Function& code_;
  const machine::Instruction* instruction_;
  pipeline::Locations::Effect effect_;
};

Step describeStart(const Moment& moment) {
  const State& state = moment.state;
  if (const auto& fault = state.result.fault)
    return {"fault", fmt::format("The program cannot start: {}.", fault->message)};
  if (state.next == nullptr) return {"exit", "The program has no instruction to run."};
  const std::string given = variablesIn(state);
  return {.kind = "start",
          .text = fmt::format("The machine is about to run {}{}.",
                              moment.program->functions()[state.function].unit->name,
                              given.empty() ? "" : ", with " + given),
          .line = state.next->sourceLine};
}

}  // namespace

Step describe(const Moment& moment) {
  if (moment.ran == nullptr) return describeStart(moment);
  const Teller teller(moment);
  const Deed deed = teller.deed();
  const auto& fault = moment.state.result.fault;
  const int line = fault && fault->span.line > 0 ? fault->span.line : moment.ran->sourceLine;
  Step step{.kind = deed.kind,
            .text = fmt::format("{}“{}” {}.", line > 0 ? fmt::format("Line {}: ", line) : "",
                                figure::shortened(moment.ran->text, 44), deed.text),
            .nodes = teller.variables(),
            .line = line};
  step.numbers["assembly_line"] = moment.ran->number;
  step.words["instruction"] = moment.ran->text;
  step.words["in"] = moment.program->functions()[moment.ran->function].unit->name;
  std::vector<std::string>& held = step.lists["holds"];
  for (const Cell& cell : moment.state.registers)
    for (const Label& label : cell.labels)
      held.push_back(
          fmt::format("{}: {}{} = {}", cell.name, label.name, label.ahead ? "'" : "", cell.value));
  return step;
}

std::string plainName(const std::string& symbol) {
  constexpr std::string_view kPrefix = "global.";
  return symbol.starts_with(kPrefix) ? symbol.substr(kPrefix.size()) : symbol;
}

const ir::Global* globalFor(const Moment& moment, const std::string& symbol) {
  const ir::Program* program = moment.program->compilation().program();
  if (program == nullptr) return nullptr;
  const auto global = std::ranges::find(program->globals, plainName(symbol), &ir::Global::name);
  return global != program->globals.end() ? &*global : nullptr;
}

std::string placeAt(const Moment& moment, sim::Address address) {
  const auto offsetFrom = [&](const std::string& name, sim::Address base, const ir::Shape* shape) {
    if (shape != nullptr && std::cmp_less(address - base, shape->size))
      if (const ir::Scalar part = ir::scalarAt(*shape, static_cast<Word>(address - base));
          !part.path.empty() && base + part.offset == address)
        return name + part.path;
    return address == base ? name : fmt::format("{} + {}", name, address - base);
  };
  if (moment.program->isTextbook() && moment.ran != nullptr &&
      moment.ran->text.find("M[") != std::string::npos)
    return fmt::format("M[{}]", static_cast<Word>(address));
  for (const Frame& frame : moment.state.frames)
    for (const Cell& cell : frame.cells)
      if (cell.address != 0 && address - cell.address < std::max<std::uint64_t>(cell.bytes, 1))
        return offsetFrom(cell.name, cell.address, cell.shape.get());
  const sim::Symbols& symbols = moment.program->symbols();
  if (auto symbol = symbols.upper_bound(address); symbol != symbols.begin()) {
    const auto& [base, named] = *--symbol;
    if (address - base < named.size && named.name == kSymbolOfM)
      return fmt::format("M[{}]", addressInM((address - base) / moment.program->wordBytes()));
    const ir::Global* global = globalFor(moment, named.name);
    if (address - base < named.size)
      return offsetFrom(plainName(named.name), base,
                        global != nullptr ? global->shape.get() : nullptr);
  }
  const auto extent = moment.machine->memory().extentAt(address);
  if (extent && extent->onHeap)
    return fmt::format("byte {} of the heap block at {:#x}", address - extent->base, extent->base);
  return fmt::format("{:#x}", address);
}

}  // namespace spillway::scenes::running
