// The verifier prints broken functions, so nothing here trusts an id or a count of operands.
#include "core/ir/printer.h"

#include <fmt/ranges.h>

#include "core/base/c_text.h"
#include "core/ir/operations.h"
#include "core/ir/values.h"

namespace spillway::ir {
namespace {

bool isKnown(const Function& function, VarId var) {
  return var.valid() && var.index < function.variables.size();
}

std::string nameOf(const Function& function, VarId var) {
  return isKnown(function, var) ? function.variables[var].name : fmt::format("?{}", var.index);
}

std::string nameOf(const Function& function, BlockId block) {
  const bool labelled = block.valid() && block.index < function.blocks.size() &&
                        !function.blocks[block].label.empty();
  return labelled ? function.blocks[block].label : fmt::format("#{}", block.index);
}

std::string listOf(const Function& function, const std::vector<VarId>& vars) {
  std::string list;
  for (const VarId var : vars) list += (list.empty() ? "" : ", ") + nameOf(function, var);
  return list;
}

std::string operationOf(const Function& function, const Instruction& instruction) {
  std::vector<std::string> args = argumentsOf(function, instruction);
  const auto block = [&](std::size_t i) {
    return i < instruction.blocks.size() ? nameOf(function, instruction.blocks[i]) : "?";
  };
  switch (instruction.op) {
    case Op::Phi:
      for (std::size_t i = 0; i < args.size(); ++i) args[i] = block(i) + ": " + args[i];
      return spell(Op::Phi, args);
    case Op::Call: return spellCall(instruction.callee, args);
    case Op::Printf:
    case Op::Fail:
      args.insert(args.begin(), stringLiteral(instruction.text));
      return spell(instruction.op, args);
    case Op::Jump: return "goto " + block(0);
    case Op::Table:
      for (std::size_t i = 1; i < args.size(); ++i) args[i] = block(instruction.args[i].value);
      return spellTable(args);
    case Op::Choose:
      return fmt::format("{} ? {} : {}", spell(instruction.test, {args[0], args[1]}), args[2],
                         args[3]);
    case Op::Branch:
      return fmt::format("if {} goto {} else {}",
                         args.size() == 1 ? args[0] : spell(instruction.test, args), block(0),
                         block(1));
    default:
      return (instruction.isVolatile ? "volatile " : "") +
             spell(instruction.op, args, instruction.size);
  }
}

}  // namespace

std::vector<std::string> argumentsOf(const Function& function, const Instruction& instruction) {
  const bool typed = instruction.op == Op::Const && !instruction.dests.empty() &&
                     isKnown(function, instruction.dests[0]);
  const Type type = typed ? function.variables[instruction.dests[0]].type : Type::Int;
  std::vector<std::string> args;
  for (const Operand& arg : instruction.args) {
    if (arg.isVar())
      args.push_back(nameOf(function, arg.var));
    else if (!arg.symbol.empty())
      args.push_back(arg.symbol);
    else if (type == Type::Char)
      args.push_back(fmt::format("'{}'", formatValue(arg.value, type)));
    else
      args.push_back(formatValue(arg.value, type));
  }
  return args;
}

std::string printOperation(const Function& function, const Instruction& instruction) {
  std::string text = operationOf(function, instruction);
  const bool hasOffset = instruction.op == Op::ReadMemory || instruction.op == Op::WriteMemory;
  if (const std::size_t zero = text.find(" + 0]"); hasOffset && zero != std::string::npos)
    text.erase(zero, 4);
  return text;
}

std::string spell(Op op, const std::vector<std::string>& args, Size size) {
  const auto arg = [&](std::size_t i) { return i < args.size() ? args[i] : "?"; };
  std::string text = fmt::format(fmt::runtime(infoOf(op).pattern), arg(0), arg(1), arg(2),
                                 fmt::join(args, ", "), nameOf(size));
  if (text.ends_with(' ')) text.pop_back();
  return size != Size::Word && isEvaluable(op) ? fmt::format("{}({})", nameOf(size), text) : text;
}

std::string spellTable(std::span<const std::string> args) {
  if (args.empty()) return "goto ?";
  return fmt::format("goto entry {} of [{}]", args[0], fmt::join(args.subspan(1), ", "));
}

std::string spellCall(std::string_view callee, std::span<const std::string> args) {
  if (!callee.empty() || args.empty()) return fmt::format("{}({})", callee, fmt::join(args, ", "));
  return spellCall(fmt::format("(*{})", args[0]), args.subspan(1));
}

std::string print(const Function& function, const Instruction& instruction) {
  std::string text = operationOf(function, instruction);
  if (!instruction.dests.empty()) text = listOf(function, instruction.dests) + " := " + text;
  return instruction.implicit ? "(" + text + ")" : text;
}

std::string print(const Function& function) {
  std::string text = fmt::format("{}({})", function.name, listOf(function, function.parameters));
  if (function.result) text += fmt::format(": {}", nameOf(*function.result));
  text += '\n';
  for (const BlockId block : function.blocks.ids()) {
    text += nameOf(function, block) + ":\n";
    for (const Instruction& instruction : function.blocks[block].code)
      text += "  " + print(function, instruction) + '\n';
  }
  if (!function.liveOut.empty()) text += "live-out: " + listOf(function, function.liveOut) + '\n';
  return text;
}

}  // namespace spillway::ir
