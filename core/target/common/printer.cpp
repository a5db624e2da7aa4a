#include "core/target/common/printer.h"

#include <fmt/format.h>

#include "core/base/c_text.h"
#include "core/base/mapped.h"
#include "core/ir/arguments.h"
#include "core/machine/spelling.h"
#include "core/target/common/opcodes.h"
#include "core/target/common/runtime.h"
#include "core/target/common/symbols.h"

namespace spillway::target {

namespace {

std::vector<machine::Position> originsOf(const Lines& lines, const machine::Function& function) {
  std::map<const Instruction*, BlockId> starts;
  for (const BlockId block : function.blocks.ids())
    if (!function.blocks[block].code.empty()) starts[function.blocks[block].code.data()] = block;
  std::vector<machine::Position> origins(lines.size());
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (lines[i].isLabel() || lines[i].instruction == nullptr) continue;
    const auto& [first, block] = *std::prev(starts.upper_bound(lines[i].instruction));
    origins[i] = {block, static_cast<int>(lines[i].instruction - first)};
  }
  return origins;
}

/// The linker may have to fill in its addresses, and then makes it read-only.
std::string printTable(const std::vector<std::string>& table, const DataWord& word) {
  std::string text = fmt::format("\n    .section .data.rel.ro, \"aw\"\n    .balign {}\n{}:\n",
                                 word.bytes, table[0]);
  for (const std::string& entry : std::span(table).subspan(1))
    text += fmt::format("    {} {}\n", word.directive, entry);
  return text;
}

/// Storage may be reached through any pointer, so a function that has some always has its frame.
FramePlan framePlanOf(const PrintJob& job, bool (*isCalleeSaved)(Reg)) {
  if (!job.source.optimised || !job.function.storage.empty() ||
      !job.function.unnamedArguments.empty()) {
    FramePlan plan;
    for (const BlockId block : job.function.blocks.ids())
      plan.add(block == BlockId(0) ? Framing::Opens : Framing::Within);
    return plan;
  }
  const auto isKeptInFrame = [&](Operand operand) {
    return operand.isSlot() || (operand.isReg() && isCalleeSaved(operand.reg()));
  };
  return planFrame(job.function, [&](const Instruction& in) {
    return in.isCall() || in.opcode == &kLoadParameter || in.opcode == &kStoreArgument ||
           in.opcode == &kLocateParameter || in.opcode == &kCopyArgument ||
           std::ranges::any_of(in.defs, isKeptInFrame) ||
           std::ranges::any_of(in.uses, isKeptInFrame);
  });
}

}  // namespace

FunctionPrinter::FunctionPrinter(const PrintJob& job, bool (*isCalleeSaved)(Reg))
    : function_(job.function), job_(job), plan_(framePlanOf(job, isCalleeSaved)) {}

Lines FunctionPrinter::run() {
  Lines lines;
  append(lines, job_.symbols.function(function_.name) + ':');
  for (const BlockId block : plan_.ids()) {
    // Of a return's two copies, the first is the one that the block above may fall into.
    const bool isTwice = plan_[block] == Framing::Either;
    const bool hasFrame = isTwice ? hasFrame_ : plan_[block] != Framing::Without;
    printBlock(block, hasFrame, lines);
    if (isTwice) printBlock(block, !hasFrame, lines);
  }
  for (const auto& [fault, label] : stubs_) {
    const auto& [line, routine, file] = fault;
    const std::string cause =
        std::string(runtime::causeOf(routine)) + runtime::whereIn({.file = file});
    append(lines,
           label + ":\n" +
               (file == 0 ? stub(line, routine)
                          : failure(line, job_.texts.labelFor(stringLiteral(cause)))),
           fmt::format("line {}", line));
  }
  return lines;
}

void FunctionPrinter::printBlock(BlockId block, bool hasFrame, Lines& lines) {
  hasFrame_ = hasFrame;
  const bool opens = plan_[block] == Framing::Opens;
  const bool isEntry = block == BlockId(0);  // No jump leads there, so its label can wait.
  const auto openFrame = [&] {
    append(lines, prologue(), fmt::format("line {}", function_.span.line));
  };
  if (opens && isEntry) openFrame();
  if (!function_.blocks[block].label.empty()) append(lines, labelOf(block, hasFrame) + ':');
  if (opens && !isEntry) openFrame();
  for (const Instruction& in : function_.blocks[block].code) printInstruction(in, lines);
}

void FunctionPrinter::printInstruction(const Instruction& in, Lines& lines) {
  if (in.opcode == &kFrameMark) return;
  std::vector<std::string> table;
  std::string text;
  if (in.opcode == &kReturn) {
    text = (hasFrame_ ? epilogue() : "") + "\nret";
  } else if (in.opcode == &kFail) {
    text = failure(lineOf(in), spellConstant(in, in.uses[0]));
  } else if (in.opcode == &kJumpByTable) {
    table = {fmt::format(".Ltable{}.{}", job_.index, ++tables_)};
    for (const Operand entry : std::span(in.uses).subspan(1))
      table.push_back(spellConstant(in, entry));
    text = jumpByTable(in.uses[0].reg(), table[0]);
  } else {
    text = textOf(in);
  }
  append(lines, text, commentOn(in), &in);
  lines.back().table = std::move(table);
}

std::string FunctionPrinter::labelOf(BlockId block, bool hasFrame) const {
  return plan_[block] == Framing::Either && !hasFrame
             ? fmt::format(".Learly{}.{}", job_.index, block.index)
             : labelSymbol(job_.index, function_.blocks[block].label);
}

std::string FunctionPrinter::spellConstant(const Instruction& in, Operand operand) {
  if (operand.kind == Operand::Kind::Block) return labelOf(operand.block(), hasFrame_);
  std::string text = machine::spell(function_, operand);
  if (operand.kind != Operand::Kind::Symbol) return text;
  if (in.opcode == &kCall)
    return job_.defined.contains(text) ? job_.symbols.function(text) : job_.symbols.external(text);
  if (text.starts_with('"') || text.starts_with('=')) return job_.texts.labelFor(text);
  if (!runtime::isFault(text)) return text;
  const std::string label = fmt::format(".Lfault{}.{}", job_.index, stubs_.size() + 1);
  return stubs_.try_emplace({lineOf(in), text, in.span.file}, label).first->second;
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
  std::string comment = "line " + std::to_string(lineOf(in));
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
  std::string tables;
  machine::LineCounter counter;
  machine::Assembly assembly;
  assembly.text = style.heading + "    .text\n";
  // It may call the mathematical part of the C library.
  if (const std::size_t at = assembly.text.find("FILE.s\n");
      at != std::string::npos && program.convention == ir::Convention::C &&
      !ir::importsOf(program).empty())
    assembly.text.replace(at, 6, "FILE.s -lm");
  const auto print = [&](int index, std::string& text) {
    const ir::Function& source = program.functions[index];
    machine::Layout& layout = assembly.layouts.emplace_back();
    const Lines lines = style.printFunction(
        {allocated[index], source, index, defined, style.symbols, texts, layout});
    text += '\n';
    if (!source.isLocal) text += Symbols::exported(style.symbols.function(source.name));
    layout.firstLine = counter.next(assembly.text);
    layout.origins = originsOf(lines, allocated[index]);
    text += layOut(lines);
    assembly.listings.push_back(mapped(lines, &Line::indented));
    for (const Line& line : lines)
      if (!line.table.empty()) tables += printTable(line.table, style.word);
  };
  std::string library;
  for (int i = 0; i < std::ssize(allocated); ++i)
    print(i, program.functions[i].isLibrary ? library : assembly.text);

  assembly.text +=
      printGlobals(program.globals, style.word, style.symbols) + tables + texts.print();
  assembly.text += "\n# The rest of the file is the run-time library.\n";
  assembly.text.append(runtime::kSection).append(library);
  assembly.text += style.libraryFor(assembly.text);
  assembly.text += "\n    .section .note.GNU-stack, \"\", @progbits\n";
  return assembly;
}

}  // namespace spillway::target
