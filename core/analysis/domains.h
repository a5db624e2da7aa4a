// What a value problem knows of one variable: a constant, a set of signs, or an interval.
#pragma once

#include <memory>
#include <variant>

#include "core/analysis/conventions.h"
#include "core/opt/passes/constant.h"
#include "core/opt/passes/interval.h"

namespace spillway::analysis {

struct Signs {
  enum : unsigned { Minus = 1, Zero = 2, Plus = 4, Any = 7 };
  unsigned bits = 0;

  bool operator==(const Signs&) const = default;
};

using opt::Constant;
using opt::Interval;
using Value = std::variant<Constant, Signs, Interval>;

class Domain {
 public:
  virtual ~Domain() = default;

  virtual bool tracks(const ir::Variable& variable) const { return variable.type == ir::Type::Int; }
  virtual Value unknown(const ir::Variable& variable) const = 0;
  /// What no path has given a value.
  virtual Value undefined() const = 0;
  virtual Value literal(Word value) const = 0;
  virtual Value meet(const Value& a, const Value& b) const = 0;
  /// Of an evaluable operation. One that takes a single value ignores `b`.
  virtual Value resultOf(const ir::Function& function, const ir::Instruction& in, const Value& a,
                         const Value& b) const = 0;
  /// As the variable holds it.
  virtual Value heldBy(const ir::Variable&, const Value& value) const { return value; }

  /// `3` or `varies`; `0+`; `[0, +∞]`.
  virtual std::string spell(const Value& value, const ir::Variable& variable) const = 0;
  /// The other way, from text that has no spaces.
  virtual std::optional<Value> read(std::string_view text, const ir::Variable& variable) const = 0;
};

std::shared_ptr<const Domain> domainOf(Family family, const Conventions& conventions,
                                       ir::WordSize word);

/// The values that fit the variable. Its limits stand for −∞ and +∞, unless one of them is 0.
Interval limitsOf(const ir::Variable& variable, ir::WordSize word);

}  // namespace spillway::analysis
