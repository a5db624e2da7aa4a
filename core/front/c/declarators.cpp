// Types, as declarations write them: specifiers such as `const unsigned long`, and then a
// declarator such as `*rows[3]`, which is read from the name outwards.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/front/c/parser.h"
#include "core/front/refusals.h"

namespace spillway::front::c {
namespace {

using Kind = Type::Kind;

const std::set<std::string_view> kTypeWords = {"void", "_Bool", "char",   "short",  "int",
                                               "long", "float", "double", "signed", "unsigned"};
const std::set<std::string_view> kTagWords = {"struct", "union", "enum"};
const std::set<std::string_view> kStorageWords = {"static", "extern", "typedef", "auto",
                                                  "register"};
// Of these, only the first two qualify a type.
const std::set<std::string_view> kQualifierWords = {"const",      "volatile",     "inline",
                                                    "__inline",   "__inline__",   "_Noreturn",
                                                    "__restrict", "__restrict__", "restrict"};

Type typeOfWords(const std::multiset<std::string_view>& words, SourceSpan span) {
  const bool isUnsigned = words.contains("unsigned");
  const std::size_t signs = words.count("signed") + words.count("unsigned");
  const std::size_t others = words.size() - signs;
  const std::size_t longs = words.count("long");
  if (words.contains("double") && longs > 0)
    throw InputError(span, "'long double' is not supported; use double");
  if (words.size() == 1 && words.contains("void")) return kVoid;
  if (words.size() == 1 && words.contains("_Bool")) return kBool;
  if (words.size() == 1 && words.contains("float")) return kFloat;
  if (words.size() == 1 && words.contains("double")) return kDouble;
  if (signs <= 1 && others == 1 && words.contains("char"))
    return {isUnsigned ? Kind::UnsignedChar : signs == 1 ? Kind::SignedChar : Kind::Char};
  const bool isShort = words.contains("short");
  if (signs > 1 || words.count("int") > 1 || longs > 2 ||
      others != words.count("int") + (isShort ? 1 : longs))
    throw InputError(span, "these words do not make a type");
  if (isShort) return {isUnsigned ? Kind::UnsignedShort : Kind::Short};
  return {isUnsigned ? std::array{Kind::Unsigned, Kind::UnsignedLong, Kind::UnsignedLongLong}[longs]
                     : std::array{Kind::Int, Kind::Long, Kind::LongLong}[longs]};
}

}  // namespace

void Parser::refuseUnknownType(const Token& name) {
  throw InputError(name.span,
                   fmt::format("{} is not a type that Spillway knows", quote(name.text)));
}

bool Parser::atType(std::size_t ahead) const {
  const Token& token = in_.peek(ahead);
  if (token.kind != Token::Kind::Name) return false;
  if (const Symbol* symbol = scopes_.find(token.text)) {
    const bool isConstructor = symbol->type.isTensor() && in_.peek(ahead + 1).is("(");
    return symbol->kind == Symbol::Kind::TypeName && !isConstructor;
  }
  return kTypeWords.contains(token.text) || kTagWords.contains(token.text) ||
         kStorageWords.contains(token.text) || kQualifierWords.contains(token.text) ||
         token.is("_Static_assert");
}

Parser::Specifiers Parser::specifiers() {
  const std::size_t start = in_.position();
  Specifiers result;
  std::multiset<std::string_view> words;
  std::optional<Type> named;
  Qualifiers all = qualifiers(&result.isInline);
  for (; atType() && !in_.at("_Static_assert"); all = all | qualifiers(&result.isInline)) {
    const Token& word = in_.peek();
    if (kStorageWords.contains(word.text)) {
      if (!result.storage.empty())
        throw InputError(word.span, fmt::format("{} cannot go with {}", quote(word.text),
                                                quote(result.storage)));
      result.storage = in_.take().text;
    } else if (kTypeWords.contains(word.text) && !named) {
      words.insert(in_.take().text);
    } else if (named && named->record != nullptr && isKeyword(word.text)) {
      in_.expect(";");
    } else if (named || !words.empty()) {
      break;  // A type's name is being declared again.
    } else {
      named = kTagWords.contains(word.text) ? tagged() : scopes_.find(in_.take().text)->type;
    }
  }
  if (!named && words.empty()) {
    if (in_.peek().kind != Token::Kind::Name) in_.refuse("a type");
    refuseUnknownType(in_.peek());
  }
  result.type = qualified(named ? *named : typeOfWords(words, in_.spanFrom(start)), all);
  return result;
}

Type Parser::plainSpecifiers(std::string_view what) {
  const SourceSpan span = in_.peek().span;
  const auto [type, storage, isInline] = specifiers();
  if (!storage.empty() && (storage != "register" || what != "a parameter"))
    throw InputError(span, fmt::format("{} cannot be {}", what, storage));
  return type;
}

Qualifiers Parser::qualifiers(bool* isInline) {
  Qualifiers all;
  while (kQualifierWords.contains(in_.peek().text)) {
    const Token& word = in_.take();
    all = all | Qualifiers{word.is("const"), word.is("volatile")};
    if (isInline != nullptr && word.text.find("inline") != std::string_view::npos) *isInline = true;
  }
  return all;
}

Parser::Declarator Parser::declarator(const Type& base) {
  Declarator result{.span = in_.peek().span, .type = base};
  for (Derivation& derivation : derivations(result)) derive(result, std::move(derivation));
  return result;
}

/// In the order in which they apply to the base type: for `*(*p)[3]`, pointer, array, pointer.
std::vector<Parser::Derivation> Parser::derivations(Declarator& declarator) {
  const TokenStream::Level level(in_);
  std::vector<Derivation> all;
  while (in_.at("*")) all.push_back({.span = in_.take().span, .qualifiers = qualifiers()});

  std::vector<Derivation> inner;
  if (in_.at("(") && !in_.peek(1).is(")") && !atType(1)) {
    in_.take();
    inner = derivations(declarator);
    in_.expect(")");
  } else if (in_.peek().kind == Token::Kind::Name) {
    declarator.span = in_.peek().span;
    declarator.name = in_.expectName().text;
  }

  std::vector<Derivation> suffixes;
  while (in_.at("[") || in_.at("(")) {
    Derivation& suffix =
        suffixes.emplace_back(Derivation{.kind = Kind::Array, .span = in_.peek().span});
    if (in_.at("(")) {
      suffix.parameters = parameters();
      continue;
    }
    in_.take();
    do qualifiers();
    while (in_.accept("static"));
    if (in_.at("*") && in_.peek(1).is("]")) in_.take();  // A prototype need not name the length.
    if (!in_.at("]")) suffix.length = assignment();
    in_.expect("]");
  }
  all.insert(all.end(), suffixes.rbegin(), suffixes.rend());
  all.insert(all.end(), inner.begin(), inner.end());
  return all;
}

void Parser::derive(Declarator& declarator, Derivation derivation) {
  Type& type = declarator.type;
  const SourceSpan span = derivation.span;
  checkNesting(type.depth, span);
  declarator.parameters = std::move(derivation.parameters);
  if (declarator.parameters) {
    if (type.is(Kind::Array) || type.is(Kind::Function))
      throw InputError(span, fmt::format("a function cannot return {}; return a pointer to it",
                                         type.is(Kind::Array) ? "an array" : "a function"));
    type = functionOf(type, declarator.parameters->signature);
  } else if (derivation.kind == Kind::Pointer) {
    type = qualified(pointerTo(type), derivation.qualifiers);
  } else if (!isComplete(type)) {
    throw InputError(
        span, fmt::format("there can be no array of {}, whose size is not known", nameOf(type)));
  } else if (derivation.length == nullptr) {
    type = arrayOf(type, 0);
  } else if (derivation.length->known || !derivation.length->type.isInteger()) {
    const Word length = checker_.constantInteger(derivation.length, "an array's length");
    if (length <= 0)
      throw InputError(derivation.length->span, "an array's length must be positive");
    refuseAbove(
        limits::kDataBytes,
        std::min(length, limits::kDataBytes + 1) * constantSizeOf(type, unit_.word).value_or(1),
        "bytes in one array", span);
    type = arrayOf(type, length);
  } else {
    // The length is fixed when the declaration is reached, whatever becomes of its variables.
    Symbol& length = checker_.unnamed(kLong);
    declarator.lengths.push_back(checker_.let(length, checker_.convert(derivation.length, kLong)));
    type = arrayOf(type, 0, &length);
  }
}

Parser::Parameters Parser::parameters() {
  in_.expect("(");
  if (in_.accept(")")) return {};
  const auto signature = std::make_shared<Signature>();
  Parameters result{.signature = signature};
  if (in_.at("void") && in_.peek(1).is(")")) in_.take();
  if (in_.accept(")")) return result;

  scopes_.enter();
  do {
    signature->isVariadic = !result.symbols.empty() && in_.accept("...");
    if (signature->isVariadic) break;
    if (in_.peek(1).is(",") || in_.peek(1).is(")"))
      if (!atType() && in_.peek().kind == Token::Kind::Name)
        throw InputError(in_.peek().span, "each parameter needs a type before its name");
    Declarator parameter = declarator(plainSpecifiers("a parameter"));
    Type& type = parameter.type;
    if (type.is(Kind::Void)) throw InputError(parameter.span, "a parameter cannot be void");
    if (type.is(Kind::Array)) type = pointerTo(*type.element);
    if (type.is(Kind::Function)) type = pointerTo(type);
    signature->parameters.push_back(unqualified(type));
    result.symbols.push_back(&declare(Symbol::Kind::Local, parameter.name, type, parameter.span));
    result.lengths.insert(result.lengths.end(), parameter.lengths.begin(), parameter.lengths.end());
    checkOperandCount(std::ssize(result.symbols), parameter.span);
  } while (in_.accept(","));
  scopes_.leave();
  in_.expect(")");
  return result;
}

/// A prototype may leave its parameters unnamed, but a definition may not.
void Parser::requireNames(const std::vector<Symbol*>& parameters) {
  for (const Symbol* parameter : parameters)
    if (parameter->name.empty()) throw InputError(parameter->span, "this parameter needs a name");
}

Parser::Declarator Parser::typeName() {
  Declarator result = declarator(plainSpecifiers("a type's name"));
  if (!result.name.empty()) throw InputError(result.span, "expected only a type here");
  return result;
}

Parser::Declarator Parser::typeInParentheses() {
  in_.expect("(");
  Declarator result = typeName();
  in_.expect(")");
  return result;
}

}  // namespace spillway::front::c
