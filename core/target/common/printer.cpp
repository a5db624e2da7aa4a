#include "core/target/common/printer.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "core/machine/spelling.h"
#include "core/target/common/opcodes.h"
#include "core/target/common/runtime.h"
#include "core/target/common/symbols.h"

namespace spillway::target {

using machine::Instruction;
using machine::Operand;

namespace {

std::vector<machine::Position> originsOf(const Lines& lines, const machine::Function& function) {
  std::unordered_map<const Instruction*, machine::Position> positions;
  for (const BlockId block : function.blocks.ids()) {
    const std::vector<Instruction>& code = function.blocks[block].code;
    for (int i = 0; i < std::ssize(code); ++i) positions[&code[i]] = {block, i};
  }
  std::vector<machine::Position> origins;
  origins.reserve(lines.size());
  for (const Line& line : lines)
    origins.push_back(positions[line.isLabel() ? nullptr : line.instruction]);
  return origins;
}

}  // namespace

Lines FunctionPrinter::run() {
  Lines lines;
  append(lines, functionSymbol(function_.name) + ':');
  append(lines, prologue(), fmt::format("line {}", function_.span.line));
  for (const machine::Block& block : function_.blocks) {
    if (!block.label.empty()) append(lines, labelSymbol(job_.index, block.label) + ':');
    for (const Instruction& in : block.code) append(lines, textOf(in), commentOn(in), &in);
  }
  for (const auto& [fault, label] : stubs_) {
    const auto& [line, routine] = fault;
    append(lines, label + ":\n" + stub(line, routine), fmt::format("line {}", line));
  }
  return lines;
}

std::string FunctionPrinter::spellConstant(const Instruction& in, Operand operand) {
  std::string text = machine::spell(function_, operand);
  if (operand.kind == Operand::Kind::Block) return labelSymbol(job_.index, text);
  if (operand.kind != Operand::Kind::Symbol) return text;
  if (in.opcode == &kCall)
    return job_.defined.contains(text) ? functionSymbol(text) : externalSymbol(text);
  if (text.starts_with('"')) return job_.texts.labelFor(text);
  if (!runtime::isFault(text)) return text;
  const std::string label = fmt::format(".Lfault{}.{}", job_.index, stubs_.size() + 1);
  return stubs_.try_emplace({lineOf(in), text}, label).first->second;
}

int FunctionPrinter::lineOf(const Instruction& in) const {
  return in.span.line > 0 ? in.span.line : function_.span.line;
}

std::string FunctionPrinter::commentOn(const Instruction& in) const {
  const auto registersAmong = [&](const std::vector<Operand>& operands) {
    std::string names;
    for (const Operand operand : operands)
      if (operand.isReg()) names += ' ' + function_.regs[operand.reg()].name;
    return names.empty() ? " nothing" : names;
  };
  std::string comment = fmt::format("line {}", lineOf(in));
  if (std::ranges::any_of(in.defs, &Operand::isSlot) ||
      std::ranges::any_of(in.uses, &Operand::isSlot))
    comment += ", spill";
  if (in.isCall())
    comment += fmt::format(", takes{}, gives{}", registersAmong(in.uses), registersAmong(in.defs));
  return comment;
}

machine::Assembly printFile(const ir::Program& program,
                            std::span<const machine::Function> allocated, const FileStyle& style) {
  // Textbook code defines nothing that it could call: it is named `main` only for convenience.
  std::set<std::string> defined;
  if (program.convention != ir::Convention::Textbook)
    for (const machine::Function& function : allocated) defined.insert(function.name);

  Texts texts;
  machine::LineCounter counter;
  machine::Assembly assembly;
  assembly.text = style.heading + "    .text\n";
  for (int i = 0; i < std::ssize(allocated); ++i) {
    machine::Layout& layout = assembly.layouts.emplace_back();
    const Lines lines =
        style.printFunction({allocated[i], program.functions[i], i, defined, texts, layout.frame});
    assembly.text += fmt::format("\n    .globl {}\n", functionSymbol(allocated[i].name));
    layout.firstLine = counter.next(assembly.text);
    layout.origins = originsOf(lines, allocated[i]);
    assembly.text += layOut(lines);
    std::vector<std::string>& listing = assembly.listings.emplace_back();
    for (const Line& line : lines) listing.push_back(line.indented());
  }

  assembly.text += printGlobals(program.globals, style.word) + texts.print();

  assembly.text += "\n# The rest of the file is the run-time library.\n";
  assembly.text += runtime::kSection;
  assembly.text += style.libraryFor(assembly.text);
  assembly.text += "\n    .section .note.GNU-stack, \"\", @progbits\n";
  return assembly;
}

}  // namespace spillway::target
