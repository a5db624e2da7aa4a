#include "views/scenes/machine/program.h"

#include "core/base/lines.h"
#include "views/figure/figure.h"

namespace spillway::scenes::running {
namespace {

/// With no more registers than this, those that the function leaves unused are shown too.
constexpr std::size_t kFewRegisters = 8;

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

bool isReturn(const machine::Function& function, machine::Position position) {
  const machine::Block& block = function.blocks[position.block];
  return block.successors.empty() &&
         block.code[position.index].opcode->kind == machine::Opcode::Kind::Control;
}

}  // namespace

Program::Program(std::shared_ptr<const pipeline::Compilation> compilation,
                 const sim::Machine& start, const std::stop_token& stop)
    : compilation_(std::move(compilation)),
      symbols_(start.symbols()),
      wordBytes_(start.memory().pointerBytes()) {
  const std::map<int, int> sourceLines = start.sourceLines();
  for (const pipeline::Unit& unit : compilation_->units) {
    throwIfStopped(stop);
    functions_.push_back({&unit});
    if (compilation_->isAssembly()) continue;
    functions_.back().locations.emplace(unit, compilation_->target);
    readListing(static_cast<int>(functions_.size()) - 1, sourceLines);
  }
  if (compilation_->isAssembly()) readText(sourceLines);
  chooseRegisters(start);
}

void Program::readListing(int function, const std::map<int, int>& sourceLines) {
  const pipeline::Unit& unit = *functions_[function].unit;
  const int first = unit.layout.firstLine;
  // The textbook's listing has no heading of its own, but the text has a directive before it.
  if (isTextbook()) lines_.push_back({Line::Kind::Label, first - 1, unit.name + ":", 0, function});

  std::optional<std::size_t> previous;
  bool amongStubs = false;
  for (int i = 0; i < std::ssize(unit.listing); ++i) {
    const auto source = sourceLines.find(first + i);
    const machine::Position origin = unit.layout.origins[i];
    Line line{Line::Kind::Label, first + i, std::string(trimmed(unit.listing[i])), 0, function};
    amongStubs = amongStubs || line.text.starts_with(".Lfault");
    if (source != sourceLines.end()) {
      line.sourceLine = source->second;
      line.origin = origin;
      line.kind = origin.valid() ? Line::Kind::Instruction
                  : amongStubs   ? Line::Kind::Stub
                                 : Line::Kind::Prologue;
    }
    if (line.kind == Line::Kind::Instruction) {
      line.begins =
          !previous || lines_[*previous].origin != origin || lines_[*previous].text == "ret";
      line.ends = true;
      if (!line.begins) {
        lines_[*previous].ends = false;
        if (isReturn(unit.allocated, origin)) lines_[*previous].kind = Line::Kind::Epilogue;
      }
      previous = lines_.size();
    }
    lines_.push_back(std::move(line));
  }
}

// The user's own assembly: its instructions, and the labels that stand among them.
void Program::readText(const std::map<int, int>& sourceLines) {
  std::string_view text = compilation_->assembly;
  std::map<std::string, int> byLabel;
  for (int i = 0; i < std::ssize(functions_); ++i) byLabel[functions_[i].unit->name + ":"] = i;
  std::vector<Line> labels;
  int function = 0;
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view whole = takeLine(text);
    std::string code(trimmed(whole.substr(0, whole.find('#'))));
    std::ranges::replace(code, '\t', ' ');
    if (const auto named = byLabel.find(code.substr(0, code.find(':') + 1)); named != byLabel.end())
      function = named->second;

    if (const auto source = sourceLines.find(number); source != sourceLines.end()) {
      lines_.insert(lines_.end(), labels.begin(), labels.end());
      lines_.push_back({Line::Kind::Instruction, number, code, source->second, function});
      labels.clear();
    } else if (code.ends_with(':')) {
      labels.push_back({Line::Kind::Label, number, code, 0, function});
    } else if (!code.empty() && !code.starts_with(".cfi") && !code.starts_with(".loc")) {
      labels.clear();  // They label data.
    }
  }
}

void Program::chooseRegisters(const sim::Machine& start) {
  std::vector<std::set<std::string, std::less<>>> wanted(functions_.size());
  if (!isTextbook()) std::ranges::fill(wanted, std::set<std::string, std::less<>>{"sp", "rsp"});
  for (const Line& line : lines_)
    if (line.kind != Line::Kind::Stub && line.kind != Line::Kind::Label && !isTextbook())
      for (const std::string_view word : splitWords(line.text, " ,()[]%+*"))
        wanted[line.function].emplace(word);

  const std::vector<sim::RegisterValue> all = start.registers();
  for (std::size_t i = 0; i < functions_.size(); ++i) {
    const machine::Function& code = functions_[i].unit->allocated;
    const auto want = [&](machine::Operand operand) {
      if (operand.isReg()) wanted[i].insert(code.regs[operand.reg()].name);
    };
    for (const machine::Binding& input : code.inputs) want(input.at);
    for (const machine::Binding& output : code.outputs) want(output.at);
    for (const machine::Block& block : code.blocks) {
      for (const machine::Instruction& instruction : block.code) {
        std::ranges::for_each(instruction.defs, want);
        std::ranges::for_each(instruction.uses, want);
      }
    }
    if (const auto& few = code.allocatable[machine::RegClass::Int]; few.size() <= kFewRegisters)
      for (const machine::Reg reg : few) want(machine::Operand::of(reg));

    // The K come first, in the order of their colours.
    std::vector<std::string>& shown = functions_[i].registers;
    const auto show = [&](const std::string& name) {
      if (wanted[i].erase(name) > 0) shown.push_back(name);
    };
    for (const machine::RegClass cls : machine::kRegClasses)
      for (const machine::Reg reg : code.allocatable[cls]) show(code.regs[reg].name);
    if (isTextbook())
      for (const machine::RegInfo& reg : code.regs) show(reg.name);
    else
      for (const sim::RegisterValue& reg : all) show(reg.name);
  }
}

const Program::Line* Program::lineNumbered(int number) const {
  const auto line = std::ranges::lower_bound(lines_, number, {}, &Line::number);
  return line != lines_.end() && line->number == number ? &*line : nullptr;
}

const machine::Instruction* Program::instructionOf(const Line& line) const {
  if (!line.origin.valid()) return nullptr;
  const machine::Function& code = functions_[line.function].unit->allocated;
  return &code.blocks[line.origin.block].code[line.origin.index];
}

std::vector<pipeline::Location> Program::heldAt(const Line& line) const {
  const std::optional<pipeline::Locations>& locations = functions_[line.function].locations;
  if (line.kind == Line::Kind::Prologue) {
    // It changes no variable, so things are as the next instruction needs them.
    const Line* next = &line;
    while (!next->origin.valid()) ++next;
    return locations->at(next->origin);
  }
  if (!line.origin.valid()) return {};
  return locations->at(line.origin, !line.begins);
}

sim::Breakpoints Program::firstLinesOf(int sourceLine) const {
  sim::Breakpoints found;
  int function = -1;
  for (const Line& line : lines_) {
    if (line.sourceLine != sourceLine || line.function == function ||
        line.kind == Line::Kind::Label)
      continue;
    found.insert(line.number);
    function = line.function;
  }
  return found;
}

sim::Breakpoints Program::linesApartFrom(int sourceLine) const {
  sim::Breakpoints found;
  for (const Line& line : lines_)
    if (line.kind != Line::Kind::Label && line.sourceLine != sourceLine)
      found.insert(found.end(), line.number);
  return found;
}

int colourOf(const machine::Function& function, std::string_view reg) {
  for (const machine::RegClass cls : machine::kRegClasses)
    for (int colour = 0; colour < std::ssize(function.allocatable[cls]); ++colour)
      if (function.regs[function.allocatable[cls][colour]].name == reg) return colour;
  return figure::kNoRegister;
}

std::string nameInView(const machine::Function& code, machine::Reg variable) {
  const machine::RegInfo& own = code.regs[variable];
  for (auto reg = code.regs.begin(); !own.isMachine() && reg->isMachine(); ++reg)
    if (reg->name == own.name) return own.name + ".var";
  return own.name;
}

bool isVersionOf(std::string_view name, std::string_view selected) {
  return !selected.empty() && name.starts_with(selected) &&
         (name.size() == selected.size() || name[selected.size()] == '.');
}

}  // namespace spillway::scenes::running
