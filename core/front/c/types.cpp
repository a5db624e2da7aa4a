#include "core/front/c/types.h"

#include <fmt/ranges.h>

#include "core/base/mapped.h"

namespace spillway::front::c {
namespace {

using Kind = Type::Kind;

constexpr int kShallow = 3;  // As deep as `int (*)(char *)`.

struct BasicType {
  std::string_view name;
  int bytes;  // 0 for a word.
  bool hasSign;
};

/// By kind.
constexpr auto kBasicTypes = std::to_array<BasicType>({
    {"void", 1, false},
    {"bool", 1, false},
    {"char", 1, true},
    {"signed char", 1, true},
    {"unsigned char", 1, false},
    {"short", 2, true},
    {"unsigned short", 2, false},
    {"int", 4, true},
    {"unsigned", 4, false},
    {"long", 0, true},
    {"unsigned long", 0, false},
    {"long long", 8, true},
    {"unsigned long long", 8, false},
    {"float", 4, true},
    {"double", 8, true},
    {"", 0, true},
});

/// Requires: it is void or a scalar.
const BasicType& basicsOf(const Type& type) { return kBasicTypes.at(static_cast<int>(type.kind)); }

Type derivedFrom(const Type& element, Kind kind) {
  return {.kind = kind, .depth = element.depth + 1, .element = std::make_shared<Type>(element)};
}

bool agree(const Type& a, const Type& b, bool (*parts)(const Type&, const Type&)) {
  if (a.kind != b.kind || a.record != b.record) return false;
  if (a.length != b.length && a.length != 0 && b.length != 0) return false;
  if (a.element && a.element != b.element && !parts(*a.element, *b.element)) return false;
  return !a.signature || !b.signature || a.signature == b.signature ||
         (a.signature->isVariadic == b.signature->isVariadic &&
          std::ranges::equal(a.signature->parameters, b.signature->parameters, parts));
}

std::string parametersOf(const Type& function) {
  if (!function.signature) return "";
  std::vector<std::string> names = mapped(function.signature->parameters, [](const Type& type) {
    return type.depth > kShallow ? "..." : nameOf(type);
  });
  if (function.signature->isVariadic) names.emplace_back("...");
  return names.empty() ? "void" : fmt::to_string(fmt::join(names, ", "));
}

}  // namespace

Type pointerTo(const Type& target) { return derivedFrom(target, Kind::Pointer); }

Type arrayOf(const Type& element, Word length, Symbol* lengthVariable) {
  Type array = derivedFrom(element, Kind::Array);
  array.length = length;
  array.lengthVariable = lengthVariable;
  return array;
}

Type functionOf(const Type& result, std::shared_ptr<const Signature> signature) {
  Type function = derivedFrom(unqualified(result), Kind::Function);
  // Deep parameters add up, or a few typedefs could make a type that takes for ever to compare.
  int deepest = 0;
  for (std::size_t i = 0; signature && i < signature->parameters.size(); ++i) {
    const int depth = signature->parameters[i].depth;
    deepest = depth > kShallow ? deepest + depth : std::max(deepest, depth);
  }
  function.depth += deepest;
  function.signature = std::move(signature);
  return function;
}

Type vectorOf(Word length) { return {.kind = Kind::Vector, .length = length}; }
Type matrixOf(Word side) { return {.kind = Kind::Matrix, .length = side}; }

Type integerOf(Word bytes) {
  return {bytes == 1 ? Kind::Char : bytes == 2 ? Kind::Short : bytes == 4 ? Kind::Int : Kind::Long};
}

Type qualified(Type type, Qualifiers more) {
  if (type.is(Kind::Array) && more != Qualifiers())
    return arrayOf(qualified(*type.element, more), type.length, type.lengthVariable);
  type.qualifiers = type.qualifiers | more;
  return type;
}

Type unqualified(Type type) {
  type.qualifiers = {};
  return type;
}

Type promoted(const Type& type) {
  return type.isInteger() && type.kind < Kind::Int ? kInt : unqualified(type);
}

bool isCompatible(const Type& a, const Type& b) { return agree(a, b, isCompatible); }

bool isSame(const Type& a, const Type& b) {
  return a.qualifiers == b.qualifiers && agree(a, b, isSame);
}

bool isComplete(const Type& type) {
  if (type.is(Kind::Array)) return type.length > 0 || type.lengthVariable != nullptr;
  if (type.is(Kind::Record)) return type.record->isComplete;
  return !type.is(Kind::Void) && !type.is(Kind::Function);
}

std::optional<Word> constantSizeOf(const Type& type, ir::WordSize word) {
  if (!isComplete(type) || type.lengthVariable != nullptr) return std::nullopt;
  if (type.isScalar()) return basicsOf(type).bytes > 0 ? basicsOf(type).bytes : word.bytes();
  if (type.isTensor()) return ir::kDoubleBytes * valueTypeOf(type, word).size();
  if (type.is(Kind::Record)) return type.record->size;
  const std::optional<Word> element = constantSizeOf(*type.element, word);
  return element ? std::optional(*element * type.length) : std::nullopt;
}

int alignmentOf(const Type& type, ir::WordSize word) {
  if (type.is(Kind::Array)) return alignmentOf(*type.element, word);
  if (type.is(Kind::Record)) return type.record->alignment;
  return type.isTensor() ? ir::kDoubleBytes : static_cast<int>(*constantSizeOf(type, word));
}

bool hasSign(const Type& type) { return !type.isInteger() || basicsOf(type).hasSign; }

ir::Size irSizeOf(const Type& type, ir::WordSize word) {
  using enum ir::Size;
  if (type.is(Kind::Float)) return F32;
  const int bytes = type.isInteger() ? basicsOf(type).bytes : 0;
  if (bytes == 0 || bytes >= word.bytes()) return Word;
  return hasSign(type) ? std::array{I8, I16, I32}[bytes / 2] : std::array{U8, U16, U32}[bytes / 2];
}

bool isUnsignedWord(const Type& type, ir::WordSize word) {
  return !hasSign(type) && irSizeOf(type, word) == ir::Size::Word;
}

bool isWide(const Type& type, ir::WordSize word) {
  return type.isInteger() && basicsOf(type).bytes > word.bytes();
}

bool passesRecords(const Type& function) {
  const auto isRecord = [](const Type& type) { return type.is(Kind::Record); };
  return isRecord(*function.element) ||
         (function.signature && std::ranges::any_of(function.signature->parameters, isRecord));
}

std::string nameOf(const Type& type) {
  std::string declarator;
  const Type* base = &type;
  for (; base->element; base = base->element.get()) {
    if (base->is(Kind::Pointer)) {
      declarator.insert(0, "*");
      continue;
    }
    if (declarator.starts_with('*')) declarator = fmt::format("({})", declarator);
    declarator += base->is(Kind::Function) ? fmt::format("({})", parametersOf(*base))
                  : base->length > 0       ? fmt::format("[{}]", base->length)
                                           : "[]";
  }
  const std::string name =
      base->isTensor() ? fmt::format("{}{}", base->is(Kind::Vector) ? "vec" : "mat", base->length)
      : base->is(Kind::Record) ? base->record->name
                               : std::string(basicsOf(*base).name);
  return declarator.empty() ? name : name + " " + declarator;
}

structured::Type valueTypeOf(const Type& type, ir::WordSize word) {
  if (type.isFloating()) return {type.is(Kind::Double) ? ir::Type::Float : ir::Type::Single};
  if (!type.isTensor()) return {isWide(type, word) ? ir::Type::Wide : ir::Type::Int};
  const int rows = static_cast<int>(type.length);
  return {ir::Type::Float, rows, type.is(Kind::Matrix) ? rows : 1};
}

}  // namespace spillway::front::c
