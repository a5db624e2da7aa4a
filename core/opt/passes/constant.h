// The flat lattice of constants (Kildall, 1973): a value falls from undefined, to one literal, to
// varies.
#pragma once

#include <cmath>

#include "core/ir/operations.h"
#include "core/ir/values.h"

namespace spillway::opt {

struct Constant {
  enum class Level { Undefined, Literal, Varies };
  Level level = Level::Undefined;
  Word literal = 0;

  static Constant of(Word literal) { return {Level::Literal, literal}; }
  static Constant varies() { return {Level::Varies}; }
  bool isLiteral() const { return level == Level::Literal; }
  bool isUndefined() const { return level == Level::Undefined; }
  bool operator==(const Constant&) const = default;
};

inline Constant meet(Constant a, Constant b) {
  return a.isUndefined() ? b : b.isUndefined() || a == b ? a : Constant::varies();
}

/// The result of an evaluable operation. One that faults has no value to fold, and machines differ
/// in the bits of what is no finite number.
inline Constant fold(const ir::Function& function, const ir::Instruction& in, Constant a,
                     Constant b) {
  if (a.isUndefined() || b.isUndefined()) return {};
  if (!a.isLiteral() || !b.isLiteral()) return Constant::varies();
  const std::optional<Word> value =
      ir::evaluate(in.op, a.literal, b.literal, function.word, in.size);
  const bool isFloat = ir::isFloat(function.variables[in.dests[0]].type);
  return value && (!isFloat || std::isfinite(ir::floatOf(*value))) ? Constant::of(*value)
                                                                   : Constant::varies();
}

inline std::string spell(Constant value, ir::Type type) {
  return value.isLiteral()     ? ir::formatValue(value.literal, type)
         : value.isUndefined() ? "undefined"
                               : "varies";
}

}  // namespace spillway::opt
