#include "tests/peers/plain_c.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "core/ir/values.h"
#include "core/opt/out_of_ssa.h"
#include "core/target/common/symbols.h"

namespace spillway::test {
namespace {

using namespace ir;

constexpr std::string_view kDeclarations = R"(void *malloc(unsigned long);
void free(void *);
void print_int(long) __asm__("spillway.print_int");
void print_bool(long) __asm__("spillway.print_bool");
void print_char(long) __asm__("spillway.print_char");
void print_float(double) __asm__("spillway.print_float");
void print_space(void) __asm__("spillway.print_space");
void print_newline(void) __asm__("spillway.print_newline");
union bits { long i; double f; };
)";

/// {0} and {1} are the arguments, and {2} is the type of what is loaded or stored.
const std::map<Op, std::string_view> kExpressions = {
    {Op::Undef, "0"},
    {Op::Add, "{0} + {1}"},
    {Op::Sub, "{0} - {1}"},
    {Op::Mul, "{0} * {1}"},
    {Op::Div, "{0} / {1}"},
    {Op::And, "{0} & {1}"},
    {Op::Or, "{0} | {1}"},
    {Op::Not, "!{0}"},
    {Op::Eq, "{0} == {1}"},
    {Op::Lt, "{0} < {1}"},
    {Op::Le, "{0} <= {1}"},
    {Op::Gt, "{0} > {1}"},
    {Op::Ge, "{0} >= {1}"},
    {Op::FAdd, "{0} + {1}"},
    {Op::FSub, "{0} - {1}"},
    {Op::FMul, "{0} * {1}"},
    {Op::FDiv, "{0} / {1}"},
    {Op::FEq, "{0} == {1}"},
    {Op::FLt, "{0} < {1}"},
    {Op::FLe, "{0} <= {1}"},
    {Op::FGt, "{0} > {1}"},
    {Op::FGe, "{0} >= {1}"},
    {Op::FloatToBits, "(union bits){{.f = {0}}}.i"},
    {Op::BitsToFloat, "(union bits){{.i = {0}}}.f"},
    {Op::CharToInt, "{0}"},
    {Op::IntToChar, "{0}"},
    {Op::Alloc, "malloc({0} * sizeof(long))"},
    {Op::Free, "free({0})"},
    {Op::PtrAdd, "{0} + {1}"},
    {Op::Load, "*({2} *){0}"},
    {Op::Store, "*({2} *){0} = {1}"},
};

class Translator {
 public:
  Translator(const Program& program, const Function& function)
      : program_(program), function_(function) {}

  std::string heading() const {
    std::vector<std::string> parameters;
    parameters.reserve(function_.parameters.size());
    for (const VarId var : function_.parameters) parameters.push_back(declarationOf(var));
    if (parameters.empty()) parameters = {"void"};
    return fmt::format("{} {}({})", function_.result ? cTypeOf(*function_.result) : "void",
                       nameOf(function_), fmt::join(parameters, ", "));
  }

  std::string body() const {
    std::string text;
    for (const VarId var : function_.variables.ids())
      if (std::ranges::count(function_.parameters, var) == 0)
        text += fmt::format("  {};\n", declarationOf(var));
    for (const BlockId block : function_.blocks.ids()) {
      text += fmt::format("b{}:\n", block.index);
      for (const Instruction& in : function_.blocks[block].code)
        text += fmt::format("  {};\n", statementOf(in));
    }
    return text;
  }

 private:
  std::string statementOf(const Instruction& in) const {
    switch (in.op) {
      case Op::Nop: return {};
      case Op::Copy: return copy(in);
      case Op::Print: return print(in);
      case Op::Jump: return fmt::format("goto b{}", in.blocks[0].index);
      case Op::Branch:
        return fmt::format("if ({}) goto b{}; else goto b{}", spell(in.args[0]), in.blocks[0].index,
                           in.blocks[1].index);
      case Op::Return:
        if (!in.args.empty()) return "return " + spell(in.args[0]);
        return function_.result ? "__builtin_unreachable()" : "return";
      default: return (in.dests.empty() ? "" : spell(in.dests[0]) + " = ") + expressionOf(in);
    }
  }

  std::string expressionOf(const Instruction& in) const {
    if (in.op == Op::Const) return cLiteralOf(in.args[0].value, typeOf(in.dests[0]));
    std::vector<std::string> args;
    args.reserve(in.args.size());
    for (const Operand& arg : in.args) args.push_back(spell(arg));
    if (in.op == Op::Call)
      return fmt::format("{}({})", nameOf(*program_.find(in.callee)), fmt::join(args, ", "));
    args.resize(2);
    return fmt::format(fmt::runtime(kExpressions.at(in.op)), args[0], args[1],
                       cTypeOf(typeOf(in.dests.empty() ? in.args.back().var : in.dests[0])));
  }

  /// All at once.
  std::string copy(const Instruction& in) const {
    std::string reads;
    std::string writes;
    for (std::size_t i = 0; i < in.dests.size(); ++i) {
      reads += fmt::format("{} t{} = {}; ", cTypeOf(typeOf(in.dests[i])), i, spell(in.args[i]));
      writes += fmt::format("{} = t{}; ", spell(in.dests[i]), i);
    }
    return "{ " + reads + writes + "}";
  }

  std::string print(const Instruction& in) const {
    std::string text;
    for (const Operand& arg : in.args) {
      const Type type = typeOf(arg.var) == Type::Pointer ? Type::Int : typeOf(arg.var);
      text += fmt::format("{}print_{}({}); ", text.empty() ? "" : "print_space(); ",
                          ir::nameOf(type), spell(arg));
    }
    return text + "print_newline()";
  }

  Type typeOf(VarId var) const { return function_.variables[var].type; }
  static std::string spell(VarId var) { return fmt::format("v{}", var.index); }
  static std::string spell(const Operand& operand) {
    return operand.isVar() ? spell(operand.var) : cLiteralOf(operand.value, Type::Int);
  }
  std::string declarationOf(VarId var) const {
    return fmt::format("{} {}", cTypeOf(typeOf(var)), spell(var));
  }
  std::string nameOf(const Function& function) const {
    return fmt::format("f{}", &function - program_.functions.data());
  }

  const Program& program_;
  const Function& function_;
};

}  // namespace

std::string plainC(Program program) {
  for (Function& function : program.functions) opt::lowerPhis(function);
  std::string declarations(kDeclarations);
  std::string definitions;
  for (const Function& function : program.functions) {
    const Translator translator(program, function);
    declarations += fmt::format("{} __asm__(\"{}\");\n", translator.heading(),
                                target::Symbols().function(function.name));
    definitions += fmt::format("\n{} {{\n{}}}\n", translator.heading(), translator.body());
  }
  return declarations + definitions;
}

std::string_view cTypeOf(Type type) {
  switch (type) {
    case Type::Bool: return "_Bool";
    case Type::Float: return "double";
    case Type::Pointer: return "long *";
    default: return "long";
  }
}

std::string cLiteralOf(Word value, Type type) {
  if (type != Type::Float) return fmt::format("(long){:#x}UL", static_cast<std::uint64_t>(value));
  if (std::isinf(floatOf(value))) return value < 0 ? "-__builtin_inf()" : "__builtin_inf()";
  return fmt::format("{:a}", floatOf(value));
}

}  // namespace spillway::test
