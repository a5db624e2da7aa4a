// Writes Bril. It has no literal operands, no remainder and no test in a branch, so each of those
// takes a few more instructions.
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "core/front/identifiers.h"
#include "core/front/writers.h"
#include "core/ir/blocks.h"
#include "core/ir/operations.h"
#include "core/ir/values.h"

namespace spillway::front {
namespace {

using Json = nlohmann::ordered_json;
using ir::Op;
using ir::Type;
using Names = std::vector<std::string>;

Json typeCalled(std::string_view name) {
  return name.starts_with("ptr<") ? Json{{"ptr", typeCalled(name.substr(4, name.size() - 5))}}
                                  : Json(name);
}
Json typeOf(Type type, const std::string& pointee = {}) {
  return type == Type::Pointer ? Json{{"ptr", typeCalled(pointee.empty() ? "int" : pointee)}}
                               : Json(nameOf(type));
}

class BrilWriter {
 public:
  BrilWriter(ir::Function function, Identifiers& functions)
      : function_(std::move(function)), functions_(functions) {
    ir::mendLayout(function_);
    // A pointer that a pass has made points to the same as those that it comes from.
    for (bool changed = true; std::exchange(changed, false);)
      for (const ir::Block& block : function_.blocks)
        for (const ir::Instruction& in : block.code)
          for (std::size_t i = 0; (in.op == Op::Copy || in.op == Op::PtrAdd) && i < in.dests.size();
               ++i) {
            std::string& own = function_.variables[in.dests[i]].pointee;
            std::string& other = function_.variables[in.args[i].var].pointee;
            changed = changed || own.empty() != other.empty();
            own = other = std::max(own, other);
          }
    for (const ir::Variable& variable : function_.variables) names_.of(variable.name);
  }

  Json run() {
    Json result = {{"name", functions_.of(function_.name)}, {"args", Json::array()}};
    for (const ir::VarId var : function_.parameters)
      result["args"].push_back({{"name", name(var)}, {"type", type(var)}});
    if (function_.result) result["type"] = typeOf(*function_.result, function_.resultPointee);
    for (const ir::Block& block : function_.blocks) {
      if (!block.label.empty()) code_.push_back({{"label", labels_.of(block.label)}});
      for (const ir::Instruction& in : block.code)
        if (!in.implicit) write(in);
    }
    result["instrs"] = std::move(code_);
    return result;
  }

 private:
  const std::string& name(ir::VarId var) { return names_.of(function_.variables[var].name); }
  Json type(ir::VarId var) const {
    return typeOf(function_.variables[var].type, function_.variables[var].pointee);
  }

  std::string emit(std::string_view op, const Names& args, const Json& itsType = {},
                   std::string dest = {}) {
    Json& in = code_.emplace_back(Json{{"op", op}});
    if (!itsType.is_null())
      in.update({{"dest", dest.empty() ? dest = names_.fresh("t") : dest}, {"type", itsType}});
    if (!args.empty()) in["args"] = args;
    return dest;
  }

  std::string constant(Word value, Type itsType, std::string dest = {}) {
    dest = emit("const", {}, typeOf(itsType), std::move(dest));
    code_.back()["value"] = itsType == Type::Bool    ? Json(value != 0)
                            : itsType == Type::Float ? Json(ir::floatOf(value))
                            : itsType == Type::Char  ? Json(ir::formatValue(value, itsType))
                                                     : Json(value);
    return dest;
  }

  /// A literal has the type that its operation needs, or else that of the other operand.
  Type typeOfLiterals(const ir::Instruction& in) const {
    if (in.op == Op::Not || in.op == Op::And || in.op == Op::Or ||
        (in.op == Op::Branch && in.args.size() == 1))
      return Type::Bool;
    const auto isChar = [&](const ir::Operand& arg) {
      return arg.isVar() && function_.variables[arg.var].type == Type::Char;
    };
    const bool compares = in.op == Op::Branch || ir::isComparison(in.op);
    return in.op == Op::CharToInt || (compares && std::ranges::any_of(in.args, isChar)) ? Type::Char
                                                                                        : Type::Int;
  }

  std::string compare(Op test, Type operands, const Names& args, std::string dest = {}) {
    if (test == Op::Ne)
      return emit("not", {compare(Op::Eq, operands, args)}, "bool", std::move(dest));
    const char* const op = std::array{"eq", "", "lt", "le", "gt", "ge"}.at(
        static_cast<int>(test) - static_cast<int>(Op::Eq));
    return emit(fmt::format("{}{}", operands == Type::Char ? "c" : "", op), args, "bool",
                std::move(dest));
  }

  void write(const ir::Instruction& in) {
    static const std::map<Op, std::string_view> own = {
        {Op::Add, "add"},  {Op::Sub, "sub"},   {Op::Mul, "mul"},   {Op::Div, "div"},
        {Op::And, "and"},  {Op::Or, "or"},     {Op::Not, "not"},   {Op::Call, "call"},
        {Op::Jump, "jmp"}, {Op::Branch, "br"}, {Op::Return, "ret"}};
    const std::string dest = in.dests.empty() ? "" : name(in.dests[0]);
    if (in.op == Op::Const) {
      constant(in.args[0].value, function_.variables[in.dests[0]].type, dest);
      return;
    }
    Names args = mapped(in.args, [&](const ir::Operand& arg) {
      return arg.isVar() ? name(arg.var) : constant(arg.value, typeOfLiterals(in));
    });
    if (in.op == Op::Copy) {
      for (std::size_t i = 0; args.size() > 1 && i < args.size(); ++i)
        args[i] = emit("id", {args[i]}, type(in.dests[i]));
      for (std::size_t i = 0; i < args.size(); ++i)
        emit("id", {args[i]}, type(in.dests[i]), name(in.dests[i]));
    } else if (in.op == Op::Rem) {
      emit("sub", {args[0], emit("mul", {emit("div", args, "int"), args[1]}, "int")}, "int", dest);
    } else if (ir::isComparison(in.op)) {
      compare(in.op, typeOfLiterals(in), args, dest);
    } else {
      if (in.op == Op::Branch && args.size() == 2)
        args = {compare(in.test, typeOfLiterals(in), args)};
      // The IR spells the other operations as Bril does.
      emit(own.contains(in.op) ? own.at(in.op) : splitWords(infoOf(in.op).pattern)[0], args,
           dest.empty() ? Json() : type(in.dests[0]), dest);
      if (in.op == Op::Call) code_.back()["funcs"] = {functions_.of(in.callee)};
      for (const BlockId to : in.blocks) code_.back()["labels"].push_back(labels_.of(labelOf(to)));
    }
  }

  /// A branch names both its targets, so the one that it falls into needs a label after all.
  const std::string& labelOf(BlockId block) {
    std::string& label = function_.blocks[block].label;
    if (label.empty()) label = fmt::format("next {}", block.index);
    return label;
  }

  ir::Function function_;
  Identifiers& functions_;
  Identifiers names_{"."};
  Identifiers labels_{"."};
  Json code_ = Json::array();
};

std::string textOfType(const Json& type) {
  return type.is_string() ? type.get<std::string>() : "ptr<" + textOfType(type["ptr"]) + ">";
}

std::string textOf(const Json& function) {
  Names parameters;
  for (const Json& arg : function["args"])
    parameters.push_back(arg["name"].get<std::string>() + ": " + textOfType(arg["type"]));
  std::string text =
      fmt::format("@{}{}{} {{\n", function["name"].get<std::string>(),
                  parameters.empty() ? "" : fmt::format("({})", fmt::join(parameters, ", ")),
                  function.contains("type") ? ": " + textOfType(function["type"]) : "");
  for (const Json& in : function["instrs"]) {
    if (in.contains("label")) {
      text += fmt::format(".{}:\n", in["label"].get<std::string>());
      continue;
    }
    text += in.contains("dest")
                ? fmt::format("  {}: {} = ", in["dest"].get<std::string>(), textOfType(in["type"]))
                : "  ";
    text += in["op"].get<std::string>();
    for (const auto& [list, sign] : {std::pair("funcs", " @"), {"args", " "}, {"labels", " ."}})
      for (const std::string& name : in.value(list, Names())) text.append(sign) += name;
    if (in.contains("value")) {
      const std::string value = in["value"].dump();
      text += in["value"].is_string()
                  ? fmt::format(" '{}'", value == R"("\u0000")" ? "\\0"
                                         : value.size() == 4 && value[1] == '\\' &&
                                                 std::isalpha(value[2]) != 0
                                             ? value.substr(1, 2)
                                             : in["value"].get<std::string>())
                  : " " + value;
    }
    text += ";\n";
  }
  return text + "}\n";
}

}  // namespace

std::string writeBril(const ir::Program& program, bool asJson) {
  Identifiers functions(".");
  functions.of("main");
  Json all = Json::array();
  for (const ir::Function& function : program.functions)
    all.push_back(BrilWriter(function, functions).run());
  if (asJson) return Json{{"functions", all}}.dump(1) + "\n";
  std::string text = program.suggestedArguments.empty()
                         ? ""
                         : fmt::format("# ARGS: {}\n", fmt::join(program.suggestedArguments, " "));
  for (const Json& function : all) text += textOf(function);
  return text;
}

}  // namespace spillway::front
