// A variable has one type throughout its function. The types are collected from the definitions
// first, since a use may come earlier in the text, and then every instruction is checked.
#include "core/front/bril/checker.h"

#include <unordered_set>

#include "core/base/text.h"
#include "core/front/cursor.h"
#include "core/front/refusals.h"
#include "core/ir/values.h"

namespace spillway::front::bril {
namespace {

using ir::Op;

constexpr Type kInt{ir::Type::Int};
constexpr Type kBool{ir::Type::Bool};
constexpr Type kChar{ir::Type::Char};
constexpr Type kFloat{ir::Type::Float};

enum class Result { None, Required, ByCallee };

struct Operation {
  Op op;
  Result result;
  std::optional<int> args;       // Absent where their number varies.
  std::optional<Type> argType;   // Of every argument, where that is fixed.
  std::optional<Type> destType;  // Likewise.
  int labels = 0;
};

Operation fixed(Op op, int args, Type argType, Type destType) {
  return {op, Result::Required, args, argType, destType};
}

const Operation& lookUp(const Name& op) {
  static const std::unordered_map<std::string_view, Operation> operations = {
      {"add", fixed(Op::Add, 2, kInt, kInt)},
      {"sub", fixed(Op::Sub, 2, kInt, kInt)},
      {"mul", fixed(Op::Mul, 2, kInt, kInt)},
      {"div", fixed(Op::Div, 2, kInt, kInt)},
      {"eq", fixed(Op::Eq, 2, kInt, kBool)},
      {"lt", fixed(Op::Lt, 2, kInt, kBool)},
      {"le", fixed(Op::Le, 2, kInt, kBool)},
      {"gt", fixed(Op::Gt, 2, kInt, kBool)},
      {"ge", fixed(Op::Ge, 2, kInt, kBool)},
      {"not", fixed(Op::Not, 1, kBool, kBool)},
      {"and", fixed(Op::And, 2, kBool, kBool)},
      {"or", fixed(Op::Or, 2, kBool, kBool)},
      {"fadd", fixed(Op::FAdd, 2, kFloat, kFloat)},
      {"fsub", fixed(Op::FSub, 2, kFloat, kFloat)},
      {"fmul", fixed(Op::FMul, 2, kFloat, kFloat)},
      {"fdiv", fixed(Op::FDiv, 2, kFloat, kFloat)},
      {"feq", fixed(Op::FEq, 2, kFloat, kBool)},
      {"flt", fixed(Op::FLt, 2, kFloat, kBool)},
      {"fle", fixed(Op::FLe, 2, kFloat, kBool)},
      {"fgt", fixed(Op::FGt, 2, kFloat, kBool)},
      {"fge", fixed(Op::FGe, 2, kFloat, kBool)},
      {"ceq", fixed(Op::Eq, 2, kChar, kBool)},
      {"clt", fixed(Op::Lt, 2, kChar, kBool)},
      {"cle", fixed(Op::Le, 2, kChar, kBool)},
      {"cgt", fixed(Op::Gt, 2, kChar, kBool)},
      {"cge", fixed(Op::Ge, 2, kChar, kBool)},
      {"char2int", fixed(Op::CharToInt, 1, kChar, kInt)},
      {"int2char", fixed(Op::IntToChar, 1, kInt, kChar)},
      {"float2bits", fixed(Op::FloatToBits, 1, kFloat, kInt)},
      {"bits2float", fixed(Op::BitsToFloat, 1, kInt, kFloat)},
      {"const", {Op::Const, Result::Required, 0}},
      {"id", {Op::Copy, Result::Required, 1}},
      {"nop", {Op::Nop, Result::None, 0}},
      {"print", {Op::Print, Result::None}},
      {"call", {Op::Call, Result::ByCallee}},
      {"ret", {Op::Return, Result::None}},
      {"jmp", {.op = Op::Jump, .result = Result::None, .args = 0, .labels = 1}},
      {"br", {.op = Op::Branch, .result = Result::None, .args = 1, .argType = kBool, .labels = 2}},
      {"alloc", {Op::Alloc, Result::Required, 1, kInt}},
      {"free", {Op::Free, Result::None, 1}},
      {"ptradd", {Op::PtrAdd, Result::Required, 2}},
      {"load", {Op::Load, Result::Required, 1}},
      {"store", {Op::Store, Result::None, 2}},
      {"phi", {Op::Phi, Result::Required}},
      {"set", {Op::Copy, Result::None, 2}},
      {"get", {Op::Copy, Result::Required, 0}},
      {"undef", {Op::Undef, Result::Required, 0}},
  };
  if (const auto found = operations.find(op.text); found != operations.end()) return found->second;
  if (op.text == "speculate" || op.text == "commit" || op.text == "guard")
    refuseExtension("speculation", op.span);
  if (op.text == "getmbr" || op.text == "isnull") refuseExtension("struct", op.span);
  throw InputError(op.span, fmt::format("Bril has no operation {}", quote(op.text)));
}

std::string spell(Type type) {
  std::string text;
  for (int i = 0; i < type.pointers; ++i) text += "ptr<";
  return text.append(ir::nameOf(type.base)).append(type.pointers, '>');
}

std::optional<Type> typeOfLiteral(const Literal& literal) {
  switch (literal.kind) {
    case Literal::Kind::Integer: return kInt;
    case Literal::Kind::Float: return kFloat;
    case Literal::Kind::Bool: return kBool;
    case Literal::Kind::Char: return kChar;
    default: return std::nullopt;
  }
}

class Checker {
 public:
  Checker(const Function& function, const Functions& functions)
      : function_(function), functions_(functions) {}

  Types run() {
    checkOperandCount(std::ssize(function_.parameters), function_.name.span);
    for (const auto& [name, type] : function_.parameters)
      if (!types_.try_emplace(name.text, type).second)
        throw InputError(name.span, fmt::format("there are two parameters named {}", name.text));
    for (const Item& item : function_.items) {
      if (item.label) continue;
      checkForm(item, lookUp(item.op));
      if (item.dest && item.type) declare(*item.dest, *item.type);
    }
    for (const Item& item : function_.items)
      if (item.dest && !types_.contains(item.dest->text)) declare(*item.dest, infer(item));
    for (const Item& item : function_.items)
      if (!item.label) checkTypes(item, lookUp(item.op));
    return std::move(types_);
  }

 private:
  const Function& calleeOf(const Item& call) const {
    const Name& name = call.funcs[0];
    const auto found = functions_.find(name.text);
    if (found == functions_.end())
      throw InputError(name.span, fmt::format("there is no function @{}", name.text));
    return *found->second;
  }

  /// Checks that the instruction has the right number of each kind of operand.
  void checkForm(const Item& item, const Operation& operation) const {
    std::string subject = item.op.text;
    const auto expect = [&](const std::vector<Name>& names, std::int64_t count, const char* noun) {
      if (std::ssize(names) != count)
        throw InputError(item.op.span, fmt::format("{} takes {}, not {}", subject,
                                                   counted(count, noun), names.size()));
    };
    expect(item.funcs, operation.op == Op::Call ? 1 : 0, "function");
    expect(item.labels, operation.op == Op::Phi ? std::ssize(item.args) : operation.labels,
           "label");
    if (operation.args) expect(item.args, *operation.args, "argument");

    bool hasResult = operation.result == Result::Required;
    if (operation.op == Op::Return) {
      subject = fmt::format("ret in @{}", function_.name.text);
      expect(item.args, function_.result ? 1 : 0, "argument");
    } else if (operation.op == Op::Call) {
      const Function& callee = calleeOf(item);
      subject = "@" + callee.name.text;
      expect(item.args, std::ssize(callee.parameters), "argument");
      hasResult = callee.result.has_value();
    }
    if (hasResult && !item.dest)
      throw InputError(item.op.span,
                       fmt::format("{} gives a value, so it needs a destination", subject));
    if (!hasResult && item.dest)
      throw InputError(item.dest->span, fmt::format("{} gives no value to assign", subject));
    if (operation.op == Op::Const && !item.value)
      throw InputError(item.op.span, "const needs a value");
  }

  void declare(const Name& name, Type type) {
    const Type first = types_.try_emplace(name.text, type).first->second;
    if (first != type)
      throw InputError(name.span, fmt::format("{} has type {} elsewhere, so it cannot have type {}",
                                              name.text, spell(first), spell(type)));
  }

  /// The type of a destination that no definition declares.
  Type infer(const Item& item) const {
    const Operation& operation = lookUp(item.op);
    std::optional<Type> type = operation.destType;
    if (operation.op == Op::Const) type = typeOfLiteral(*item.value);
    if (operation.op == Op::Call) type = calleeOf(item).result;
    if (!item.args.empty() && types_.contains(item.args[0].text)) {
      if (operation.op == Op::Copy || operation.op == Op::Phi || operation.op == Op::PtrAdd)
        type = typeOf(item.args[0]);
      if (operation.op == Op::Load) type = pointeeOf(item.args[0]);
    }
    if (!type) throw InputError(item.dest->span, fmt::format("{} needs a type", item.dest->text));
    return *type;
  }

  Type typeOf(const Name& name) const {
    const auto found = types_.find(name.text);
    if (found == types_.end())
      throw InputError(name.span, fmt::format("the variable {} is never defined", name.text));
    return found->second;
  }

  Type pointeeOf(const Name& name) const {
    const Type type = typeOf(name);
    if (type.pointers == 0)
      throw InputError(name.span, fmt::format("{} has type {}, but a pointer is needed here",
                                              name.text, spell(type)));
    return {type.base, type.pointers - 1};
  }

  void expect(const Name& name, Type type) const {
    if (typeOf(name) != type)
      throw InputError(name.span, fmt::format("{} has type {}, but {} is needed here", name.text,
                                              spell(typeOf(name)), spell(type)));
  }

  void checkTypes(const Item& item, const Operation& operation) {
    const std::vector<Name>& args = item.args;
    if (operation.argType)
      for (const Name& arg : args) expect(arg, *operation.argType);
    if (operation.destType) expect(*item.dest, *operation.destType);

    switch (operation.op) {
      case Op::Copy: checkCopy(item); break;
      case Op::Phi:
        for (const Name& arg : args)
          if (arg.text != kNoValue || types_.contains(kNoValue)) expect(arg, typeOf(*item.dest));
        break;
      case Op::Print:
        for (const Name& arg : args) typeOf(arg);
        break;
      case Op::Call: {
        const Function& callee = calleeOf(item);
        for (std::size_t i = 0; i < args.size(); ++i) expect(args[i], callee.parameters[i].type);
        if (item.dest) expect(*item.dest, *callee.result);
        break;
      }
      case Op::Return:
        if (!args.empty()) expect(args[0], *function_.result);
        break;
      case Op::Alloc: pointeeOf(*item.dest); break;
      case Op::Free: pointeeOf(args[0]); break;
      case Op::PtrAdd:
        pointeeOf(args[0]);
        expect(args[1], kInt);
        expect(*item.dest, typeOf(args[0]));
        break;
      case Op::Load: expect(*item.dest, pointeeOf(args[0])); break;
      case Op::Store: expect(args[1], pointeeOf(args[0])); break;
      default: break;
    }
  }

  void checkCopy(const Item& item) {
    if (item.op.text == "id") {
      expect(item.args[0], typeOf(*item.dest));
    } else if (item.op.text == "get") {
      if (!gets_.insert(item.dest->text).second)
        throw InputError(item.dest->span, fmt::format("{} already has a get", item.dest->text));
    } else {
      // A slot has the type of the variable that gets it, or else of the first value set.
      const std::string& slot = item.args[0].text;
      const Type type = typeOf(types_.contains(slot) ? item.args[0] : item.args[1]);
      expect(item.args[1], slots_.try_emplace(slot, type).first->second);
    }
  }

  const Function& function_;
  const Functions& functions_;
  Types types_;
  Types slots_;
  std::unordered_set<std::string_view> gets_;
};

}  // namespace

Types check(const Function& function, const Functions& functions) {
  return Checker(function, functions).run();
}

Op operationOf(const Item& instruction) { return lookUp(instruction.op).op; }

Word valueOf(const Literal& literal, Type type) {
  const bool isInteger = literal.kind == Literal::Kind::Integer;
  const bool isNull = literal.kind == Literal::Kind::Null || (isInteger && literal.text == "0");
  if (type.pointers > 0 && isNull) return 0;
  if (typeOfLiteral(literal) != type && !(isInteger && type == kFloat))
    throw InputError(literal.span,
                     fmt::format("{} is not a value of type {}", quote(literal.text), spell(type)));
  if (const std::optional<Word> value = ir::parseValue(literal.text, type.base)) return *value;
  throw InputError(literal.span,
                   fmt::format("{} does not fit the type {}", quote(literal.text), spell(type)));
}

Type typeNamed(const Name& name) {
  for (const Type type : {kInt, kBool, kChar, kFloat})
    if (name.text == ir::nameOf(type.base)) return type;
  if (name.text == "any") refuseExtension("dynamic typing", name.span);
  throw InputError(name.span, fmt::format("Bril has no type {}", quote(name.text)));
}

void refuseExtension(std::string_view extension, SourceSpan span) {
  throw InputError(span, fmt::format("Bril's {} extension is not supported", extension));
}

}  // namespace spillway::front::bril
