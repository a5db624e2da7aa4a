// Precedence climbing. The precedences are not C's: shifts bind as tightly as multiplication, and
// the bitwise operators more tightly than addition. A comparison that holds is -1.
#include "core/sim/expression.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/libc/numbers.h"
#include "core/sim/syntax.h"

namespace spillway::sim {
namespace {

using Value = std::int64_t;
using Bits = std::uint64_t;

struct Operator {
  std::string_view spelling;
  int precedence;
  Bits (*apply)(Value, Value);
};

constexpr Bits truth(bool holds) { return holds ? ~Bits{0} : 0; }

/// One that begins another comes after it.
constexpr auto kOperators = std::to_array<Operator>({
    {"||", 1, [](Value a, Value b) -> Bits { return a != 0 || b != 0; }},
    {"&&", 2, [](Value a, Value b) -> Bits { return a != 0 && b != 0; }},
    {"<<", 6, [](Value a, Value b) { return Bits(b) < 64 ? Bits(a) << b : 0; }},
    {">>", 6, [](Value a, Value b) { return Bits(b) < 64 ? Bits(a) >> b : 0; }},
    {"==", 3, [](Value a, Value b) { return truth(a == b); }},
    {"!=", 3, [](Value a, Value b) { return truth(a != b); }},
    {"<>", 3, [](Value a, Value b) { return truth(a != b); }},
    {"<=", 3, [](Value a, Value b) { return truth(a <= b); }},
    {">=", 3, [](Value a, Value b) { return truth(a >= b); }},
    {"<", 3, [](Value a, Value b) { return truth(a < b); }},
    {">", 3, [](Value a, Value b) { return truth(a > b); }},
    {"+", 4, [](Value a, Value b) { return Bits(a) + Bits(b); }},
    {"-", 4, [](Value a, Value b) { return Bits(a) - Bits(b); }},
    {"|", 5, [](Value a, Value b) { return Bits(a | b); }},
    {"&", 5, [](Value a, Value b) { return Bits(a & b); }},
    {"^", 5, [](Value a, Value b) { return Bits(a ^ b); }},
    {"*", 6, [](Value a, Value b) { return Bits(a) * Bits(b); }},
    {"/", 6, [](Value a, Value b) -> Bits { return quotient(a, b); }},
    {"%", 6, [](Value a, Value b) -> Bits { return remainder(a, b); }},
});

class Evaluator {
 public:
  Evaluator(std::string_view text, int line, const SymbolValues& valueOf)
      : whole_(text), rest_(text), line_(line), valueOf_(valueOf) {}

  Value run() {
    const Value value = expression(1, 0);
    if (!rest_.empty()) reject(line_, fmt::format("'{}' is not an expression", whole_));
    return value;
  }

 private:
  bool skip(std::string_view text) {
    const bool found = rest_.starts_with(text);
    if (found) rest_ = trimmed(rest_.substr(text.size()));
    return found;
  }

  Value expression(int least, int depth) {
    Value left = operand(depth);
    while (true) {
      const auto op = std::ranges::find_if(
          kOperators, [&](const Operator& each) { return rest_.starts_with(each.spelling); });
      if (op == kOperators.end() || op->precedence < least) return left;
      skip(op->spelling);
      const Value right = expression(op->precedence + 1, depth);
      if (right == 0 && (op->spelling == "/" || op->spelling == "%"))
        reject(line_, fmt::format("'{}' divides by zero", whole_));
      left = static_cast<Value>(op->apply(left, right));
    }
  }

  Value operand(int depth) {
    if (depth > limits::kNesting)
      reject(line_, fmt::format("an expression is nested over {} deep", limits::kNesting));
    rest_ = trimmed(rest_);
    if (skip("+")) return operand(depth + 1);
    if (skip("-")) return static_cast<Value>(-Bits(operand(depth + 1)));
    if (skip("~")) return ~operand(depth + 1);
    if (skip("!")) return operand(depth + 1) == 0 ? 1 : 0;
    if (skip("(")) {
      const Value value = expression(1, depth + 1);
      if (!skip(")")) reject(line_, fmt::format("'{}' lacks a ')'", whole_));
      return value;
    }
    if (rest_.size() >= 3 && rest_[0] == '\'' && rest_[2] == '\'') {
      const char character = rest_[1];
      skip(rest_.substr(0, 3));
      return character;
    }
    const bool isOperator = skip("%");
    const std::string_view word(rest_.begin(), std::ranges::find_if_not(rest_, isNameCharacter));
    if (isOperator) reject(line_, fmt::format("'%{}' is not understood here", word));
    if (word.empty()) reject(line_, "a number or a symbol is missing");
    skip(word);
    skip("@plt");
    return word[0] >= '0' && word[0] <= '9' ? numberOrLabel(word) : valueOf_(word);
  }

  Value numberOrLabel(std::string_view word) const {
    if (word.find_first_not_of("0123456789") == word.size() - 1 &&
        (word.ends_with('f') || word.ends_with('b')))
      return valueOf_(word);
    const char letter = static_cast<char>(word.size() > 2 && word[0] == '0' ? word[1] | 0x20 : 0);
    const int base = letter == 'x' ? 16 : letter == 'b' ? 2 : word[0] == '0' ? 8 : 10;
    const char* const end = word.data() + word.size();
    Bits value = 0;
    const auto [stop, error] =
        std::from_chars(word.data() + (base == 16 || base == 2 ? 2 : 0), end, value, base);
    if (error != std::errc() || stop != end)
      reject(line_, fmt::format("'{}' is not an integer{}", word,
                                base == 8 ? ", as a leading 0 means octal" : " of 64 bits"));
    return static_cast<Value>(value);
  }

  std::string_view whole_;
  std::string_view rest_;
  int line_;
  const SymbolValues& valueOf_;
};

}  // namespace

std::int64_t evaluateExpression(std::string_view text, int line, const SymbolValues& valueOf) {
  return Evaluator(text, line, valueOf).run();
}

}  // namespace spillway::sim
