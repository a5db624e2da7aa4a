#include "core/analysis/domains.h"

#include <fmt/format.h>

#include <bit>

#include "core/base/text.h"

namespace spillway::analysis {
namespace {

using ir::Instruction;
using ir::Op;
using ir::Variable;

class ConstantDomain final : public Domain {
 public:
  bool tracks(const Variable& variable) const override {
    return variable.type != ir::Type::Pointer;
  }
  Value unknown(const Variable&) const override { return Constant::varies(); }
  Value undefined() const override { return Constant(); }
  Value literal(Word value) const override { return Constant::of(value); }
  Value meet(const Value& a, const Value& b) const override {
    return opt::meet(get<Constant>(a), get<Constant>(b));
  }
  Value resultOf(const ir::Function& function, const Instruction& in, const Value& a,
                 const Value& b) const override {
    return fold(function, in, get<Constant>(a), get<Constant>(b));
  }
  std::string spell(const Value& value, const Variable& variable) const override {
    return opt::spell(get<Constant>(value), variable.type);
  }
  std::optional<Value> read(std::string_view text, const Variable& variable) const override {
    const std::optional<Word> value = ir::parseValue(text, variable.type);
    return value ? std::optional(literal(*value)) : std::nullopt;
  }
};

class SignDomain final : public Domain {
 public:
  explicit SignDomain(const Conventions& conventions)
      : wraps_(!conventions.unbounded), isFlat_(conventions.flatSigns) {}

  Value unknown(const Variable&) const override { return Signs{Signs::Any}; }
  Value undefined() const override { return Signs(); }
  Value literal(Word value) const override {
    return Signs{value < 0 ? Signs::Minus : value == 0 ? Signs::Zero : Signs::Plus};
  }
  Value meet(const Value& a, const Value& b) const override {
    return setOf(get<Signs>(a).bits | get<Signs>(b).bits);
  }

  Value resultOf(const ir::Function&, const Instruction& in, const Value& a,
                 const Value& b) const override {
    const Op op = ir::wrapping(in.op);
    const bool wraps = wraps_ && op == in.op;
    const unsigned left = op == Op::Neg ? Signs::Zero : get<Signs>(a).bits;
    unsigned result = 0;
    for (const unsigned x : {Signs::Minus, Signs::Zero, Signs::Plus})
      for (const unsigned y : {Signs::Minus, Signs::Zero, Signs::Plus})
        if ((left & x) != 0 && (get<Signs>(b).bits & y) != 0)
          result |= ir::hasSign(in.size) ? signsOf(op == Op::Neg ? Op::Sub : op, x, y, wraps)
                                         : Signs::Any;
    return setOf(result);
  }

  std::string spell(const Value& value, const Variable&) const override {
    constexpr std::array kNames = {"undefined", "-", "0", "-0", "+", "-+", "0+", "-0+"};
    return kNames.at(get<Signs>(value).bits);
  }
  std::optional<Value> read(std::string_view text, const Variable&) const override {
    unsigned bits = 0;
    for (const char c : text) {
      const std::size_t sign = std::string_view("-0+{},").find(c);
      if (sign == std::string_view::npos) return std::nullopt;
      bits |= sign < 3 ? 1U << sign : 0;
    }
    return Signs{bits};
  }

 private:
  Signs setOf(unsigned bits) const {
    return {isFlat_ && std::popcount(bits) > 1 ? Signs::Any : bits};
  }

  /// Of one sign and another. Where a result can wrap, it is taken to have any sign.
  static unsigned signsOf(Op op, unsigned x, unsigned y, bool wraps) {
    const unsigned opposite = y == Signs::Zero ? y : y ^ (Signs::Minus | Signs::Plus);
    switch (op) {
      case Op::Add:
        if (x == Signs::Zero || y == Signs::Zero) return x == Signs::Zero ? y : x;
        return x == y && !wraps ? x : Signs::Any;
      case Op::Sub:  // The least integer is its own opposite.
        if (wraps && x == Signs::Zero && y == Signs::Minus) return Signs::Minus | Signs::Plus;
        return signsOf(Op::Add, x, opposite, wraps);
      case Op::Mul:
        if (x == Signs::Zero || y == Signs::Zero) return Signs::Zero;
        return wraps ? Signs::Any : x == y ? Signs::Plus : Signs::Minus;
      default: return Signs::Any;
    }
  }

  bool wraps_;
  bool isFlat_;
};

class IntervalDomain final : public Domain {
 public:
  IntervalDomain(const Conventions& conventions, ir::WordSize word)
      : wraps_(!conventions.unbounded), word_(word) {}

  Value unknown(const Variable& variable) const override { return limitsOf(variable, word_); }
  Value undefined() const override { return Interval{INT64_MAX, INT64_MIN}; }
  Value literal(Word value) const override { return Interval{value, value}; }
  Value meet(const Value& a, const Value& b) const override {
    return hull(get<Interval>(a), get<Interval>(b));
  }
  Value heldBy(const Variable& variable, const Value& value) const override {
    return opt::meet(limitsOf(variable, word_), get<Interval>(value));
  }

  // The extremes of a sum, a difference or a product are at the corners.
  Value resultOf(const ir::Function&, const Instruction& in, const Value& a,
                 const Value& b) const override {
    const Op op = ir::wrapping(in.op);
    const Interval limits = limitsOf({.size = in.size}, word_);
    const Interval left = op == Op::Neg ? Interval{0, 0} : get<Interval>(a);
    const Interval right = get<Interval>(b);
    if (op == Op::Wrap) return left.isWithin(limits) ? left : limits;
    if (op != Op::Add && op != Op::Sub && op != Op::Mul && op != Op::Neg) return limits;

    // Where nothing overflows, an infinite bound is further out than any literal can bring back.
    const auto exact = [&](Word bound) {
      const bool isInfinite = bound != 0 && (bound == limits.least || bound == limits.largest);
      return !wraps_ && isInfinite ? (bound < 0 ? -1 : 1) * (Exact{3} << 63) : Exact{bound};
    };
    Interval result{INT64_MAX, INT64_MIN};
    for (const Exact x : {exact(left.least), exact(left.largest)})
      for (const Exact y : {exact(right.least), exact(right.largest)}) {
        const auto factor = [](Exact each) {
          return std::clamp<Exact>(each, INT64_MIN, -Exact{INT64_MIN});
        };
        const Exact corner = op == Op::Mul ? factor(x) * factor(y) : op == Op::Add ? x + y : x - y;
        const auto bound =
            static_cast<Word>(std::clamp<Exact>(corner, limits.least, limits.largest));
        if (bound != corner && wraps_) return limits;
        result = hull(result, {bound, bound});
      }
    return result;
  }

  std::string spell(const Value& value, const Variable& variable) const override {
    const auto [least, largest] = get<Interval>(value);
    const Interval limits = limitsOf(variable, word_);
    // Twenty digits would hide that a bound is next to the limit.
    const auto inDigits = [&](Word bound) {
      constexpr Word kNear = 1000;
      if (limits.largest < INT32_MAX || bound == 0) return std::to_string(bound);
      return bound > limits.largest - kNear ? fmt::format("max-{}", limits.largest - bound)
             : bound < 0 && bound < limits.least + kNear
                 ? fmt::format("min+{}", bound - limits.least)
                 : std::to_string(bound);
    };
    return fmt::format("[{}, {}]", least == limits.least && least != 0 ? "-∞" : inDigits(least),
                       largest == limits.largest ? "+∞" : inDigits(largest));
  }
  std::optional<Value> read(std::string_view text, const Variable& variable) const override {
    const std::vector<std::string_view> bounds = splitWords(text, "[](),;.");
    const Interval limits = limitsOf(variable, word_);
    const auto boundOf = [&](std::string_view bound) -> std::optional<Word> {
      if (const bool isMax = bound.starts_with("max-"); isMax || bound.starts_with("min+")) {
        const Word gap = parseInteger(bound.substr(4)).value_or(-1);
        if (gap < 0) return std::nullopt;
        return isMax ? limits.largest - gap : limits.least + gap;
      }
      return !bound.ends_with("∞") ? parseInteger(bound)
             : bound[0] == '-'     ? limits.least
                                   : limits.largest;
    };
    if (bounds.empty() || bounds.size() > 2) return std::nullopt;
    const std::optional<Word> least = boundOf(bounds.front());
    const std::optional<Word> largest = boundOf(bounds.back());
    if (!least || !largest || least > largest) return std::nullopt;
    return Interval{*least, *largest};
  }

 private:
  using Exact = __int128;

  bool wraps_;
  ir::WordSize word_;
};

}  // namespace

Interval limitsOf(const Variable& variable, ir::WordSize word) {
  const bool isNarrow = ir::bytesOf(variable.size, word) < word.bytes();
  return isNarrow ? Interval::of(variable.size) : Interval{word.min(), word.max()};
}

std::shared_ptr<const Domain> domainOf(Family family, const Conventions& conventions,
                                       ir::WordSize word) {
  if (family == Family::Signs) return std::make_shared<SignDomain>(conventions);
  if (family == Family::Intervals) return std::make_shared<IntervalDomain>(conventions, word);
  return std::make_shared<ConstantDomain>();
}

}  // namespace spillway::analysis
