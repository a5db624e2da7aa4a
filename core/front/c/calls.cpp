// Calls: of the program's own functions, and of those in the library that are single operations.
#include <fmt/format.h>

#include "core/base/c_text.h"
#include "core/base/mapped.h"
#include "core/base/text.h"
#include "core/front/c/type_checker.h"
#include "core/front/refusals.h"
#include "core/ir/values.h"

namespace spillway::front::c {
namespace {

bool isBuiltIn(const Conversion& conversion) {
  const std::string_view length = conversion.length;
  if (conversion.takesInteger())
    return std::ranges::count(splitWords("h hh l ll z j t"), length) > 0 || length.empty();
  return conversion.takesDouble() ? length.empty() || length == "l"
                                  : length.empty() && conversion.isAmong("cs%");
}

void checkConversion(const Conversion& conversion, std::string_view written, SourceSpan span) {
  if (!isBuiltIn(conversion))
    throw InputError(span,
                     fmt::format("the conversion {} is not supported in printf", quote(written)));
  for (const std::string_view amount :
       {conversion.width, conversion.precision.substr(conversion.precision.empty() ? 0 : 1)})
    if (!amount.empty() && amount != "*")
      refuseAbove(limits::kPrintfWidth, parseInteger(amount).value_or(INT32_MAX),
                  "characters in one conversion of printf", span);
}

/// The type to which a conversion takes its argument.
Type typeFor(const Conversion& conversion) {
  if (conversion.takesDouble()) return kDouble;
  if (conversion.letter == 's') return pointerTo(kChar);
  using enum Type::Kind;
  const bool hasSign = conversion.isAmong("di");
  if (conversion.length == "hh") return {hasSign ? Char : UnsignedChar};
  if (conversion.length == "h") return {hasSign ? Short : UnsignedShort};
  return conversion.length.empty()                               ? kInt
         : conversion.length == "ll" || conversion.length == "j" ? kLongLong
                                                                 : kLong;
}

}  // namespace

void checkArgumentCount(std::string_view callee, std::size_t wanted, const Exprs& arguments,
                        SourceSpan span) {
  if (arguments.size() != wanted)
    throw InputError(span, fmt::format("{} takes {}, not {}", quote(callee),
                                       counted(static_cast<std::int64_t>(wanted), "argument"),
                                       arguments.size()));
}

const Expr* TypeChecker::call(const Function& callee, const Exprs& arguments, SourceSpan span) {
  Exprs converted = argumentsFor(callee.type, callee.name, arguments, span);
  for (std::size_t i = 0; callee.isLibrary && i < converted.size(); ++i) {
    const std::vector<Type>& named = callee.type.signature->parameters;
    const bool writes = i < named.size() ? named[i].element && !named[i].element->qualifiers.isConst
                                         : callee.name.ends_with("scanf");
    if (!writes || converted[i]->known.value_or(Constant{0, 0}).isNumber()) continue;
    Expr* pointer = make(Expr::Kind::Retype, converted[i]->type, span, {converted[i]});
    pointer->isWrittenThrough = true;
    converted[i] = pointer;
  }
  return callAt(callee.type, callee.name, nullptr, converted, callee.isDefined, span);
}

const Expr* TypeChecker::call(const Expr* callee, const Exprs& arguments, SourceSpan span) {
  if (callee->kind == Expr::Kind::Variable && callee->symbol->kind == Symbol::Kind::Function)
    return call(*callee->symbol->function, arguments, span);
  const Expr* address = value(callee);
  if (!address->type.is(Type::Kind::Pointer) || !address->type.element->is(Type::Kind::Function))
    throw InputError(callee->span,
                     fmt::format("this is {}, so it cannot be called", nameOf(callee->type)));
  const Type& type = *address->type.element;
  return callAt(type, "", address, argumentsFor(type, nameOf(address->type), arguments, span),
                false, span);
}

const Expr* TypeChecker::callAt(const Type& function, std::string_view name, const Expr* address,
                                const Exprs& arguments, bool isOwn, SourceSpan span) {
  const Type& type = *function.element;
  Exprs operands;
  if (address != nullptr) operands.push_back(address);
  const Expr* room = nullptr;
  if (type.is(Type::Kind::Record)) {
    sizeOf(type, span);
    room = operands.emplace_back(locate(variable(temporary(type, span, "result"), span)));
  }
  for (const Expr* argument : arguments) {
    if (const SourceSpan at = argument->span; argument->type.is(Type::Kind::Record))
      argument = locate(
          copy(variable(temporary(unqualified(argument->type), at, "argument"), at), argument, at));
    operands.push_back(isOwn ? argument : acrossCall(argument));
  }
  Expr* call = operation(Op::Call, room != nullptr ? kVoid : type, operands, span, name);
  if (auto signature =
          signatureOf(function, mapped(arguments, [](const Expr* each) { return each->type; })))
    call->signature = &unit_.signatures.emplace_back(std::move(signature));
  return room != nullptr ? transient(comma(call, room), span) : call;
}

std::shared_ptr<const ir::Signature> TypeChecker::signatureOf(
    const Type& function, const std::vector<Type>& arguments) const {
  ir::Signature signature;
  const auto keep = [&](const Type& type) {
    return type.record != nullptr ? signature.keep(type.record->passing) : nullptr;
  };
  signature.result = keep(*function.element);
  if (signature.result != nullptr) signature.arguments.emplace_back();
  const bool isVariadic = function.signature && function.signature->isVariadic;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    signature.arguments.insert(signature.arguments.end(),
                               valueTypeOf(arguments[i], unit_.word).size(), keep(arguments[i]));
    if (isVariadic && i < function.signature->parameters.size())
      signature.named = signature.arguments.size();
  }
  return isVariadic || !signature.kept.empty()
             ? std::make_shared<const ir::Signature>(std::move(signature))
             : nullptr;
}

const Expr* TypeChecker::listIn(const Expr* list) {
  const Type* target = list->type.element.get();
  const bool isRecord = unit_.processor == Processor::X86;
  if (target == nullptr || !(isRecord ? target->record != nullptr && isComplete(*target) &&
                                            target->record->members[0].name == "gp_offset"
                                      : target->is(Type::Kind::Void)))
    throw InputError(list->span,
                     fmt::format("this is {}, but a va_list is needed here", nameOf(list->type)));
  return isRecord ? value(list) : addressOf(list, list->span);
}

const Expr* TypeChecker::nextArgument(const Expr* list, const Type& type, SourceSpan span) {
  sizeOf(type, span);
  if (type.is(Type::Kind::Float) || promoted(type).kind != type.kind)
    throw InputError(span, fmt::format("after '...' a {} is passed as {}, so ask for that",
                                       nameOf(type), type.isInteger() ? "an int" : "a double"));
  if (!type.isScalar() && !type.is(Type::Kind::Record))
    throw InputError(span, fmt::format("no argument can be {}", nameOf(type)));
  const Type taken = type.record != nullptr                         ? pointerTo(type)
                     : irSizeOf(type, unit_.word) == ir::Size::Word ? unqualified(type)
                                                                    : kLong;
  Expr* next = operation(Op::VaArg, taken, {listIn(list)}, span);
  ir::Signature one;
  one.arguments = {type.record != nullptr ? one.keep(type.record->passing) : nullptr};
  next->signature =
      &unit_.signatures.emplace_back(std::make_shared<const ir::Signature>(std::move(one)));
  return type.record != nullptr ? transient(next, span) : convertScalar(next, unqualified(type));
}

/// RISC-V passes an `unsigned` with its top bit extended. The receiver wraps it back.
const Expr* TypeChecker::acrossCall(const Expr* value) {
  return value->type.is(Type::Kind::Unsigned) ? convertScalar(value, kInt) : value;
}

const Expr* TypeChecker::result(const Function& function, const Expr* value) {
  value = convert(value, function.result());
  if (!value->type.is(Type::Kind::Record)) return acrossCall(value);
  const SourceSpan span = value->span;
  return retype(copy(dereference(variable(*function.parameters[0], span), span), value, span),
                kVoid);
}

Exprs TypeChecker::argumentsFor(const Type& function, std::string_view name, const Exprs& arguments,
                                SourceSpan span) {
  const Signature* signature = function.signature.get();
  const std::size_t named = signature != nullptr ? signature->parameters.size() : 0;
  if (signature != nullptr && (!signature->isVariadic || arguments.size() < named))
    checkArgumentCount(name, named, arguments, span);
  Exprs converted;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const Expr* argument =
        i < named ? convert(arguments[i], signature->parameters[i]) : value(arguments[i]);
    if (i >= named && argument->type.isTensor())
      throw InputError(argument->span, "a tensor can be passed only to a parameter of its type");
    if (i >= named && argument->type.is(Type::Kind::Float))
      argument = convertScalar(argument, kDouble);
    converted.push_back(argument);
  }
  return converted;
}

const Expr* TypeChecker::intrinsic(std::string_view name, const Exprs& arguments, SourceSpan span) {
  const auto only = [&](const Type& type) {
    checkArgumentCount(name, 1, arguments, span);
    return convert(arguments[0], type);
  };
  if (name == "printf") return printf(arguments, span);
  if (name.ends_with("scanf"))
    for (const Expr* argument : std::span(arguments).subspan(
             std::min<std::size_t>(arguments.size(), name == "scanf" ? 1 : 2)))
      if (!argument->type.element)
        throw InputError(
            argument->span,
            fmt::format("{} needs an address to store to, but this is {}; put & before it", name,
                        nameOf(argument->type)));
  if (name == "puts") return operation(Op::Printf, kInt, {only(pointerTo(kChar))}, span, "%s\n");
  if (name == "malloc") return operation(Op::Malloc, pointerTo(kVoid), {only(kUnsignedLong)}, span);
  if (name == "free") return operation(Op::Release, kVoid, {only(pointerTo(kVoid))}, span);
  if (name == "exit") return operation(Op::Exit, kVoid, {only(kInt)}, span);
  if (name == "sqrt") return operation(Op::FSqrt, kDouble, {only(kDouble)}, span);
  if (name == "sqrtf") return operation(Op::FSqrt, kFloat, {only(kFloat)}, span);
  if (name == "isnan" || name == "isinf" || name == "isfinite") {
    Symbol& kept = unnamed(kDouble);
    const Expr* x = variable(kept, span);
    const auto is = [&](double number) {
      return compare("==", x, literal(kDouble, ir::bitsOf(number), span), span);
    };
    const double infinity = std::numeric_limits<double>::infinity();
    const Expr* nothing = arithmetic("-", x, x, span);
    return comma(let(kept, only(kDouble)),
                 name == "isnan"   ? compare("!=", x, x, span)
                 : name == "isinf" ? arithmetic("-", is(infinity), is(-infinity), span)
                                   : compare("==", nothing, literal(kInt, 0, span), span));
  }
  if (name.starts_with("va_")) {
    checkArgumentCount(name, name == "va_end" ? 1 : 2, arguments, span);
    const Expr* list = listIn(arguments[0]);
    if (name == "va_start") return operation(Op::VaStart, kVoid, {list}, span);
    if (name == "va_end") return retype(list, kVoid);
    return retype(store(dereference(list, span), dereference(listIn(arguments[1]), span), span),
                  kVoid);
  }
  if (name == "wide.high") return operation(Op::High, kUnsigned, {only(kLongLong)}, span);
  if (name == "wide.pair")
    return operation(Op::Pair, kLongLong,
                     {convert(arguments.at(0), kUnsigned), convert(arguments.at(1), kUnsigned)},
                     span);
  if (name == "run.fail") return operation(Op::Fail, kVoid, {}, span, arguments.at(0)->text);
  if (name == "abort") {
    checkArgumentCount(name, 0, arguments, span);
    return operation(Op::Fail, kVoid, {}, span, "the program called abort");
  }
  if (name == "assert") {
    checkArgumentCount(name, 1, arguments, span);
    return conditional(arguments[0], literal(kInt, 0, span),
                       operation(Op::Fail, kVoid, {}, span, "the assertion is false"), span);
  }
  if (name != "putchar") return nullptr;

  Symbol& character = unnamed(kInt);
  const Expr* print = operation(Op::Printf, kInt, {let(character, only(kInt))}, span, "%c");
  Expr* result = make(Expr::Kind::Comma, kInt, span,
                      {print, withLiteral(Op::And, kInt, variable(character, span), UINT8_MAX)});
  result->whenUnused = print;
  result->instructions = print->instructions;
  return result;
}

/// The format is rewritten so that its only length is the one for 64 bits.
const Expr* TypeChecker::printf(const Exprs& arguments, SourceSpan span) {
  if (arguments.empty() || arguments[0]->kind != Expr::Kind::String) return nullptr;
  const SourceSpan formatSpan = arguments[0]->span;
  std::string_view rest = arguments[0]->text.substr(0, arguments[0]->text.find('\0'));
  const std::string_view length = unit_.word == ir::kWord64 ? "l" : "ll";
  std::string format;
  Exprs operands;

  const auto take = [&](const Type& type, std::string_view written) {
    if (operands.size() + 1 == arguments.size())
      throw InputError(formatSpan, fmt::format("printf has no argument for {}", quote(written)));
    const Expr* argument = value(arguments[operands.size() + 1]);
    if (type.isInteger()    ? !argument->type.isInteger()
        : type.isFloating() ? !argument->type.isFloating()
                            : argument->type.kind != type.kind)
      throw InputError(argument->span, fmt::format("{} prints {}, but this is {}", quote(written),
                                                   nameOf(type), nameOf(argument->type)));
    // Of an int, printf looks only at the low bits.
    const bool isReady = type.is(Type::Kind::Int) && argument->type.kind <= Type::Kind::Unsigned;
    operands.push_back(isReady            ? argument
                       : type.isInteger() ? convertScalar(argument, type)
                                          : convert(argument, type));
  };
  for (auto percent = rest.find('%'); percent != std::string::npos; percent = rest.find('%')) {
    format += rest.substr(0, percent);
    std::string_view written = rest.substr(percent);
    rest.remove_prefix(percent + 1);
    const Conversion conversion = takeConversion(rest);
    written.remove_suffix(rest.size());
    if (conversion.letter == 'p') return nullptr;
    checkConversion(conversion, written, formatSpan);

    if (conversion.letter == '%') {
      format += "%%";
      continue;
    }
    if (conversion.width == "*") take(kInt, written);
    if (conversion.precision == ".*") take(kInt, written);
    take(typeFor(conversion), written);
    format += fmt::format(
        "%{}{}{}{}{}", conversion.flags, conversion.width, conversion.precision,
        typeFor(conversion).isInteger() && constantSizeOf(typeFor(conversion), unit_.word) == 8
            ? length
            : "",
        conversion.letter);
  }
  // Any more arguments are evaluated, and not printed.
  for (const Expr* surplus : std::span(arguments).subspan(operands.size() + 1))
    operands.push_back(comma(surplus, literal(kInt, 0, span)));
  return operation(Op::Printf, kInt, operands, span, format.append(rest));
}

}  // namespace spillway::front::c
