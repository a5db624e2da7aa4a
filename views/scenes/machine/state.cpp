#include "views/scenes/machine/state.h"

#include <fmt/format.h>

namespace spillway::scenes::running {
namespace {

using machine::FramePart;
using machine::Operand;
using pipeline::Location;

constexpr int kMostFrames = 6;
constexpr int kMostRawWords = 32;

const sim::RegisterValue* named(const std::vector<sim::RegisterValue>& values,
                                const std::string& name) {
  const auto found = std::ranges::find(values, name, &sim::RegisterValue::name);
  return found == values.end() ? nullptr : &*found;
}

/// A spill's temporary has the type of what it carries.
ir::Type typeOf(const pipeline::Unit& unit, machine::Reg reg) {
  const IdVector<machine::Reg, machine::RegInfo>& regs = unit.allocated.regs;
  while (regs[reg].parent.valid()) reg = regs[reg].parent;
  const auto& variables = unit.lowered.variables;
  const auto found = std::ranges::find(variables, regs[reg].wholeName(), &ir::Variable::name);
  return found == variables.end() || regs[reg].isMachine() ? ir::Type::Int : found->type;
}

class Reader {
 public:
  Reader(const Program& program, const sim::Machine& machine, int function,
         std::vector<Location> held)
      : program_(program),
        machine_(machine),
        function_(program.functions()[function]),
        code_(function_.unit->allocated),
        held_(std::move(held)) {}

  std::vector<Cell> registers() const {
    const std::vector<sim::RegisterValue> values = machine_.registers();
    std::vector<Cell> cells;
    for (const std::string& name : function_.registers) {
      Cell& cell = cells.emplace_back(Cell{.name = name, .colour = colourOf(code_, name)});
      for (const machine::Reg reg : code_.regs.ids()) {
        if (!code_.regs[reg].isMachine()) break;
        if (code_.regs[reg].name == name) cell.place = Operand::of(reg);
      }
      const sim::RegisterValue* value = named(values, name);
      if (value != nullptr) cell.bits = value->bits;
      cell.isReturnAddress = name == "ra" && !program_.isTextbook();
      complete(cell, value != nullptr && value->isFloat);
    }
    return cells;
  }

  std::vector<Cell> frame(const sim::Activation& call) const {
    std::vector<FramePart> parts = function_.unit->layout.frame;
    std::ranges::stable_sort(parts, std::greater(), &FramePart::offset);
    std::vector<Cell> cells;
    for (const FramePart& part : parts) {
      Cell cell{.name = nameOf(part), .address = call.base + part.offset};
      if (part.kind == FramePart::Kind::Spill) cell.place = Operand::of(part.slot);
      const bool isStorage = part.kind == FramePart::Kind::Storage;
      if (isStorage) cell.bytes = part.bytes;
      cell.shape = part.shape;
      cell.isReturnAddress = part.kind == FramePart::Kind::ReturnAddress;
      if (program_.isTextbook()) {
        const sim::RegisterValue* word = named(call.words, (isStorage ? "&" : "") + part.name);
        if (word != nullptr && isStorage) cell.address = word->bits;
        if (word != nullptr && !isStorage) cell.bits = word->bits;
      }
      if (cell.address != 0 && !cell.hasParts())
        cell.bits = machine_.memory().peek(cell.address, part.bytes);
      complete(cell, part.kind == FramePart::Kind::Saved && part.name.starts_with('f') &&
                         part.bytes == 8);
      if (cell.hasParts())
        cell.value = groupedCount(part.bytes, "byte");
      else if (cell.shape && cell.bits)
        cell.value = spellScalar(*cell.bits, ir::scalarAt(*cell.shape, 0), machine_);
      cells.push_back(std::move(cell));
    }
    return cells;
  }

  /// Nothing is known of a frame that the user laid out, but where it starts and ends.
  std::vector<Cell> rawFrame(sim::Address top, sim::Address bottom) const {
    std::vector<Cell> cells;
    const int bytes = program_.wordBytes();
    const auto words =
        std::min<std::int64_t>(top > bottom ? (top - bottom) / bytes : 0, kMostRawWords);
    for (std::int64_t word = words; word-- > 0;) {
      Cell& cell = cells.emplace_back(Cell{.name = fmt::format("{}(sp)", word * bytes)});
      cell.address = bottom + word * bytes;
      cell.bits = machine_.memory().peek(cell.address, bytes);
      complete(cell, false);
    }
    return cells;
  }

 private:
  static std::string nameOf(const FramePart& part) {
    switch (part.kind) {
      case FramePart::Kind::Incoming: return "argument in";
      case FramePart::Kind::Outgoing: return "argument out";
      case FramePart::Kind::ReturnAddress: return "return address";
      case FramePart::Kind::Saved: return "saved " + part.name;
      case FramePart::Kind::Storage: return part.name;
      case FramePart::Kind::Spill: break;
    }
    return fmt::format("slot {}", part.slot.index + 1);
  }

  // An exercise's r1 is a variable, but a real machine's a0 is not.
  void complete(Cell& cell, bool isFloat) const {
    if (cell.place.kind != Operand::Kind::None)
      isFloat = code_.classOf(cell.place) == machine::RegClass::Float;
    bool isSingle = false;
    for (const Location& held : held_) {
      if (held.place != cell.place) continue;
      cell.inUse = true;
      if (!held.variable.valid()) continue;
      const machine::RegInfo& variable = code_.regs[held.variable];
      isSingle = isSingle || typeOf(*function_.unit, held.variable) == ir::Type::Single;
      if (program_.isTextbook() || !variable.isMachine())
        cell.labels.push_back({held.variable, nameInView(code_, held.variable), held.ahead});
    }
    cell.value =
        !cell.bits                                            ? std::string(kNoValue)
        : cell.isReturnAddress && *cell.bits < UINT32_MAX / 4 ? fmt::format("{:#x}", *cell.bits)
        : code_.flags.valid() && cell.place == Operand::of(code_.flags) ? spellFlags(*cell.bits)
        : isSingle && !program_.isTextbook()                            ? spellSingle(*cell.bits)
        : isFloat                                                       ? spellDouble(*cell.bits)
                  : spellInteger(*cell.bits, machine_);
  }

  const Program& program_;
  const sim::Machine& machine_;
  const Program::Function& function_;
  const machine::Function& code_;
  std::vector<Location> held_;
};

/// What an exercise leaves in its registers at its end.
std::vector<Location> outputsOf(const pipeline::Unit& unit) {
  std::vector<Location> held;
  held.reserve(unit.allocated.outputs.size());
  for (std::size_t i = 0; i < unit.allocated.outputs.size(); ++i)
    held.push_back({unit.allocated.outputs[i].at, unit.selected.outputs[i].at.reg()});
  return held;
}

/// Where the word has 32 bits a double is in two places, and means nothing in either alone.
void joinHalves(const pipeline::Unit& unit, const std::vector<std::vector<Cell>*>& lists) {
  std::map<std::pair<machine::Reg, bool>, Cell*> halves;
  for (std::vector<Cell>* cells : lists)
    for (Cell& cell : *cells)
      for (const Label& label : cell.labels)
        if (cell.bits) halves[{label.variable, label.ahead}] = &cell;
  for (const auto& [key, low] : halves) {
    const machine::RegInfo& info = unit.allocated.regs[key.first];
    if (info.half != machine::Half::Even) continue;
    const auto high = halves.find({unit.allocated.mateOf(key.first), key.second});
    const ir::Type type = typeOf(unit, key.first);
    if (high == halves.end() || (type != ir::Type::Float && type != ir::Type::Wide)) continue;
    const std::uint64_t bits = *high->second->bits << 32 | (*low->bits & UINT32_MAX);
    low->whole = high->second->whole =
        type == ir::Type::Float ? spellDouble(bits) : std::to_string(static_cast<Word>(bits));
    low->half = machine::Half::Even;
    high->second->half = machine::Half::Odd;
  }
}

}  // namespace

State::State(const Program& program, const sim::Machine& machine, const Program::Line* ranLast)
    : next(program.lineNumbered(machine.line())),
      depth(machine.depth()),
      stackPointer(machine.stackPointer()),
      result(machine.result()) {
  const Program::Line* line = next != nullptr ? next : ranLast;
  function = line != nullptr ? line->function : 0;
  std::vector<Location> held;
  if (next != nullptr)
    held = program.heldAt(*next);
  else if (program.isTextbook())
    held = outputsOf(*program.functions()[function].unit);
  // A fault in the library leaves the registers as the library had them.
  if (result.fault && next != nullptr && next->origin.valid() && !program.isTextbook() &&
      program.instructionOf(*next)->isCall())
    std::erase_if(held, [](const Location& each) { return each.place.isReg(); });
  registers = Reader(program, machine, function, held).registers();

  sim::Address bottom = stackPointer;
  for (const sim::Activation& call : machine.activations(kMostFrames)) {
    const Program::Line* at = program.lineNumbered(call.line);
    if (at == nullptr) continue;
    const Reader reader(program, machine, at->function,
                        frames.empty() ? held : program.heldAt(*at));
    frames.push_back({at->function, at->sourceLine, call.base,
                      program.compilation().isAssembly() ? reader.rawFrame(call.base, bottom)
                                                         : reader.frame(call)});
    // On a path that needs no frame, there is nothing below the stack pointer.
    if (at->begins && at->kind == Program::Line::Kind::Instruction && call.base == stackPointer)
      std::erase_if(frames.back().cells,
                    [&](const Cell& cell) { return cell.address < stackPointer; });
    bottom = call.base;
  }
  for (std::size_t i = 0; program.wordBytes() == 4 && i < frames.size(); ++i) {
    std::vector lists = {&frames[i].cells};
    if (i == 0) lists.push_back(&registers);
    joinHalves(*program.functions()[frames[i].function].unit, lists);
  }
}

const Cell* State::cellAt(Operand place) const {
  if (place.isSlot() && frames.empty()) return nullptr;
  const std::vector<Cell>& cells = place.isSlot() ? frames[0].cells : registers;
  const auto cell = std::ranges::find(cells, place, &Cell::place);
  return cell == cells.end() ? nullptr : &*cell;
}

}  // namespace spillway::scenes::running
