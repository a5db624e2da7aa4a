#include "core/front/structured/printer.h"

#include <fmt/ranges.h>

#include "core/base/c_text.h"
#include "core/front/structured/outline.h"
#include "core/ir/printer.h"
#include "core/ir/values.h"

namespace spillway::structured {
namespace {

std::string spellLiteral(Word value, Type type) {
  if (type.element == ir::Type::Single) return ir::formatValue(value, type.element);
  if (type.element != ir::Type::Float) return std::to_string(value);
  const std::string text = fmt::to_string(ir::floatOf(value));
  return text.find_first_not_of("-0123456789") == std::string::npos ? text + ".0" : text;
}

std::string spellTensorOp(TensorOp op, Word element, const std::vector<std::string>& args) {
  constexpr std::array kNames = {"", "dot", "cross", "product", "transpose"};
  if (op == TensorOp::Element) return fmt::format("{}[{}]", args[0], element);
  return fmt::format("{}({})", kNames[static_cast<int>(op)], fmt::join(args, ", "));
}

std::vector<std::string> namesOf(const Body& body, const std::vector<VarId>& vars) {
  return mapped(vars, [&](VarId var) { return body.variables[var].name; });
}

std::string headingOf(const Body& body, const Node& node) {
  std::vector<std::string> names = namesOf(body, node.operands);
  if (node.kind == Node::Kind::Entry)
    names = namesOf(body, body.kind == Body::Kind::Method ? body.stateIn : body.parameters);
  if (node.kind == Node::Kind::New)
    return fmt::format("NEW {}({})", node.actor, fmt::join(names, ", "));
  return fmt::format("{}{}{}", nameOf(node.kind), names.empty() ? "" : " ", fmt::join(names, ", "));
}

std::string printNode(const Body& body, const Node& node, const std::string& indent) {
  std::string text = indent + headingOf(body, node) + '\n';
  for (const Phi& phi : node.phis)
    text += fmt::format("{}  {} = phi({})\n", indent, body.variables[phi.result].name,
                        fmt::join(namesOf(body, phi.args), ", "));
  for (const Assignment& assignment : node.assignments) {
    const VarId result = assignment.result;
    text +=
        fmt::format("{}  {}{}\n", indent, result.valid() ? body.variables[result].name + " = " : "",
                    spell(body, assignment, namesOf(body, assignment.rhs.args)));
  }
  return text;
}

}  // namespace

std::string_view nameOf(Node::Kind kind) {
  constexpr std::array kNames = {"ENTRY",    "BLOCK",  "COND", "JOIN",      "NEW",  "BREAK",
                                 "CONTINUE", "RETURN", "DIE",  "STABILIZE", "EXIT", "SWITCH"};
  return kNames[static_cast<int>(kind)];
}

std::string_view nameOf(Statement::Kind kind) {
  constexpr std::array kNames = {"SIMPLE", "IF", "LOOP", "SWITCH"};
  return kNames[static_cast<int>(kind)];
}

std::string nameOf(Type type) {
  if (type.isTensor()) return fmt::format("{}{}", type.columns == 1 ? "vec" : "mat", type.rows);
  using enum ir::Type;
  return type.element == Float    ? "double"
         : type.element == Single ? "float"
         : type.element == Wide   ? "long long"
                                  : "int";
}

std::string spell(const Body& body, const Assignment& assignment, std::vector<std::string> args) {
  const Rhs& rhs = assignment.rhs;
  const VarId value = isStore(rhs) ? rhs.args[1] : assignment.result;
  const Type type = value.valid() ? body.variables[value].type : Type();
  switch (rhs.form) {
    case Rhs::Form::Var: return args[0];
    case Rhs::Form::Lit: return spellLiteral(rhs.number, type);
    case Rhs::Form::Cons: return fmt::format("CONS({})", fmt::join(args, ", "));
    case Rhs::Form::Op: break;
  }
  if (const auto* op = std::get_if<TensorOp>(&rhs.op)) return spellTensorOp(*op, rhs.number, args);
  const ir::Op op = std::get<ir::Op>(rhs.op);
  if (op == ir::Op::Call) return ir::spellCall(rhs.text, args);
  if (isAddress(op)) args = {rhs.text};
  if (op == ir::Op::Printf || op == ir::Op::Fail)
    args.insert(args.begin(), stringLiteral(rhs.text));
  std::string text = ir::spell(op, args, rhs.size);
  if (type.isTensor() && text.starts_with("word["))
    text = nameOf(type) + text.substr(text.find('['));
  if (rhs.isVolatile) text.insert(0, "volatile ");
  return isStore(rhs) ? text.erase(text.find(":="), 1) : text;
}

std::string print(const Body& body) {
  std::string text = body.name + '\n';
  for (const OutlineRow& row : outlineOf(body)) {
    const std::string indent(2 * static_cast<std::size_t>(row.depth + 1), ' ');
    const Statement& statement = body.statements[row.statement];
    if (!row.list.empty()) text += fmt::format("{}{}:\n", indent.substr(2), row.list);
    if (row.isLoopTest || statement.kind == Statement::Kind::Simple ||
        statement.kind == Statement::Kind::Switch)
      text += printNode(body, body.nodes[row.node], indent);
    else if (statement.kind == Statement::Kind::If)
      text += fmt::format("{}IF {}\n", indent, headingOf(body, body.nodes[row.node]));
    else
      text += indent + "LOOP\n";
  }
  return text;
}

}  // namespace spillway::structured
