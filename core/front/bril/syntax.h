// A Bril program as it is written, before any check. The text and the JSON reader both produce it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/front/block_builder.h"
#include "core/ir/ir.h"

namespace spillway::front::bril {

/// `ptr<ptr<int>>` is an int under two pointers.
struct Type {
  ir::Type base = ir::Type::Int;
  int pointers = 0;

  bool operator==(const Type&) const = default;
};

struct Literal {
  enum class Kind { Integer, Float, Bool, Char, Null };
  Kind kind;
  std::string text;  // A character is given without quotes or escapes.
  SourceSpan span;
};

/// A label, or else an instruction.
struct Item {
  std::optional<Name> label;
  Name op;
  std::optional<Name> dest;
  std::optional<Type> type;
  std::vector<Name> args;
  std::vector<Name> funcs;
  std::vector<Name> labels;
  std::optional<Literal> value;
  SourceSpan span;
};

struct Parameter {
  Name name;
  Type type;
};

struct Function {
  Name name;
  std::vector<Parameter> parameters;
  std::optional<Type> result;
  std::vector<Item> items;
  SourceSpan end;
};

/// Counts a file's labels and instructions as they are read, and refuses too many.
class Tally {
 public:
  void add(const Item& item);

 private:
  int labels_ = 0;
  int instructions_ = 0;
};

/// The type with this name, which is not a pointer type.
Type typeNamed(const Name& name);

[[noreturn]] void refuseExtension(std::string_view extension, SourceSpan span);

/// Checks the functions, and translates them.
ir::Program translate(const std::vector<Function>& functions);

}  // namespace spillway::front::bril
