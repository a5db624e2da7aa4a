// Writes textbook code.
#include <fmt/ranges.h>

#include <set>

#include "core/base/text.h"
#include "core/front/writers.h"
#include "core/ir/blocks.h"
#include "core/ir/printer.h"

namespace spillway::front {
namespace {

using ir::Op;

std::string declarationsOf(const ir::Program& program) {
  const ir::MachineDeclaration& machine = program.machine;
  std::string text;
  const auto declare = [&](const char* what, const std::vector<std::string>& names) {
    if (!names.empty()) text += fmt::format("{} {}\n", what, fmt::join(names, " "));
  };
  declare("# ARGS:", program.suggestedArguments);
  if (program.word() == ir::kWord32 || !program.initialMemory.empty()) {
    std::vector<std::string> words;
    const auto& memory = program.initialMemory;
    const Word step =
        std::ranges::any_of(
            memory, [&](const auto& word) { return (word.first - memory.begin()->first) % 4 != 0; })
            ? 1
            : 4;
    for (Word at = memory.empty() ? 1 : memory.begin()->first;
         !memory.empty() && at <= memory.rbegin()->first; at += step)
      words.push_back(std::to_string(memory.contains(at) ? memory.at(at) : 0));
    text += memory.empty() ? "//SIM INPUT:\n"
                           : fmt::format("//SIM INPUT: -{} {} {}\n", step == 1 ? 'c' : 'i',
                                         memory.begin()->first, fmt::join(words, " "));
  }
  // ILOC's r1 is a variable, but would now be taken for a register unless others are named.
  const auto looksLikeRegister = [](const ir::Variable& variable) {
    return variable.name.size() > 1 && variable.name[0] == 'r' &&
           std::ranges::all_of(variable.name.substr(1), isDigit);
  };
  if (machine.registers.empty() &&
      std::ranges::any_of(program.functions[0].variables, looksLikeRegister))
    text += fmt::format("registers: reg1..reg{}\n", std::max(2, machine.k.value_or(4)));
  else if (machine.registers.empty() && machine.k)
    text += fmt::format("registers: {}\n", *machine.k);
  declare("registers:", machine.registers);
  declare("caller-saved:", machine.callerSaved);
  declare("pairs:", machine.pairs);
  declare("memory-registers:", machine.memoryRegisters);
  return text;
}

/// An array is an input that is only ever named as `&a`, which gives it its address again.
std::string nameArrays(ir::Function& function) {
  NamePool names;
  for (const ir::Variable& variable : function.variables) names.reserve(variable.name);
  std::set<ir::VarId> written(function.liveOut.begin(), function.liveOut.end());
  for (const ir::Block& block : function.blocks)
    for (const ir::Instruction& in : block.code) written.insert(in.dests.begin(), in.dests.end());
  std::string prologue;
  for (const ir::VarId var : function.parameters) {
    std::string& name = function.variables[var].name;
    if (!function.variables[var].initial || std::ranges::count(function.liveOut, var) > 0) continue;
    const std::string address = "&" + name;
    name = written.contains(var) ? names.fresh(name) : address;
    if (name != address) prologue += fmt::format("     {} := {}\n", name, address);
  }
  return prologue;
}

}  // namespace

std::string writeTextbook(const ir::Program& program) {
  ir::Function function = program.functions[0];
  const auto namesOf = [&](const std::vector<ir::VarId>& vars) {
    return fmt::to_string(
        fmt::join(mapped(vars, [&](ir::VarId var) { return function.variables[var].name; }), " "));
  };
  std::string text = declarationsOf(program);
  std::string ending =
      function.parameters.empty() ? "" : "live-in: " + namesOf(function.parameters) + "\n";
  if (!function.liveOut.empty()) ending += "live-out: " + namesOf(function.liveOut) + "\n";
  text += nameArrays(function);
  ir::mendLayout(function);

  for (const BlockId block : function.blocks.ids()) {
    std::string label =
        function.blocks[block].label.empty() ? "" : function.blocks[block].label + ":";
    for (ir::Instruction in : function.blocks[block].code) {
      if (in.implicit && (in.op == Op::Jump || label.empty())) continue;
      for (ir::Operand& arg : in.args) arg.symbol.clear();
      std::string statement = in.op == Op::Undef ? "0" : ir::printOperation(function, in);
      if (in.op == Op::Branch && in.blocks[1].index == block.index + 1)
        statement.erase(statement.rfind(" else "));
      if (!in.dests.empty())
        statement = in.op == Op::Call && in.text == ir::kReadsInput
                        ? "read " + namesOf(in.dests)
                        : fmt::format("{} := {}", fmt::join(splitWords(namesOf(in.dests)), ", "),
                                      statement);
      text += fmt::format("{:<4} {}\n", std::exchange(label, {}), statement);
    }
    if (!label.empty()) text += label + "\n";
  }
  return text +
         (text.find("     ") == std::string::npos && function.blocks.size() == 1 ? "     nop\n"
                                                                                 : "") +
         ending;
}

}  // namespace spillway::front
