#include "core/select/read_tiles.h"

#include <fmt/format.h>

#include <cctype>
#include <map>

#include "core/base/lines.h"
#include "core/base/text.h"
#include "core/ir/operations.h"

namespace spillway::select {
namespace {

using ir::Op;

constexpr int kMostTiles = 500;
constexpr int kLargestPattern = 9;  // Operators and brackets.
constexpr int kMostCost = 10'000;

struct Infix {
  std::string_view sign;
  Op op;
  int strength;
};
// The longer of two signs that begin alike is first.
constexpr auto kInfixes = std::to_array<Infix>({{"<<", Op::Shl, 5},
                                                {">>", Op::Shr, 5},
                                                {"<=", Op::Le, 1},
                                                {">=", Op::Ge, 1},
                                                {"==", Op::Eq, 1},
                                                {"!=", Op::Ne, 1},
                                                {"<", Op::Lt, 1},
                                                {">", Op::Gt, 1},
                                                {"|", Op::Or, 2},
                                                {"^", Op::Xor, 3},
                                                {"&", Op::And, 4},
                                                {"+", Op::Add, 6},
                                                {"-", Op::Sub, 6},
                                                {"−", Op::Sub, 6},
                                                {"*", Op::Mul, 7},
                                                {"×", Op::Mul, 7},
                                                {"/", Op::Div, 7},
                                                {"%", Op::Rem, 7}});

bool isLetter(char c) { return std::isalpha(static_cast<unsigned char>(c)) != 0; }

class TileReader {
 public:
  TileReader(std::string_view line, int number, std::string& kinds)
      : line_(line), rest_(line), number_(number), kinds_(kinds) {}

  /// It may be numbered, or be a row of a table with its bars.
  Tile tile() {
    skip("|");
    if (const std::size_t end = rest_.find_first_not_of("0123456789");
        end > 0 && end < rest_.size())
      rest_.remove_prefix(end), skip(".):,;|");
    Tile tile;
    skip("\"");
    if (rest_.size() > 2 && isLetter(rest_[0]) && trimmed(rest_.substr(1)).starts_with(':') &&
        !trimmed(rest_.substr(1)).starts_with(":=")) {
      tile.makes = kindOf(rest_[0]);
      rest_.remove_prefix(rest_.find(':') + 1);
    }
    tile.pattern = statement();
    skip("\",;|");
    tile.cost = static_cast<int>(number(0, kMostCost, "a cost"));
    if (rest_.starts_with('"')) rest_.remove_prefix(1);
    skip(",;|");
    const std::size_t guard = (" " + lowerCase(rest_)).rfind("if c ");
    const auto bare = [](std::string_view text) {
      if (text.starts_with('"')) text = text.substr(1, text.find('"', 1) - 1);
      return text.substr(0, text.find_last_not_of(" \t\",;|") + 1);
    };
    tile.instruction = bare(rest_.substr(0, guard - 1));
    if (guard == std::string::npos) return tile;
    rest_ = bare(rest_.substr(guard + 4));
    if (places_['c'] == 0) fail("a guard needs a c in the pattern");
    tile.guard = this->guard();
    return tile;
  }

 private:
  [[noreturn]] void fail(const std::string& message) const {
    throw InputError({number_, codePointCount(line_.substr(0, rest_.data() - line_.data())) + 1},
                     message);
  }

  void skip(std::string_view also = {}) {
    rest_.remove_prefix(
        std::min(rest_.size(), rest_.find_first_not_of(std::string(" \t").append(also))));
  }

  bool take(std::string_view text) {
    skip();
    if (lowerCase(rest_.substr(0, text.size())) != text) return false;
    rest_.remove_prefix(text.size());
    return true;
  }

  Word number(Word least, Word most, std::string_view what) {
    skip();
    const std::string_view digits = rest_.substr(0, rest_.find_first_not_of("0123456789", 1));
    const std::optional<Word> value = parseInteger(digits);
    const bool goesOn = rest_.size() > digits.size() &&
                        (rest_[digits.size()] == '.' || isLetter(rest_[digits.size()]));
    if (!value || *value < least || *value > most || goesOn)
      fail(fmt::format("expected {}: a whole number from {} to {}", what, least, most));
    rest_.remove_prefix(digits.size());
    return *value;
  }

  Guard guard() {
    Guard guard;
    if (take("fits")) {
      take("in");
      guard = fitsBits(static_cast<int>(number(1, 63, "a number of bits")));
      take("bits");
    } else if (take("is a power of 2") || take("is a power of two")) {
      guard = isPowerOfTwo();
    } else if (take("is") || take("==") || take("=")) {
      std::vector<Word> values;
      do values.push_back(number(INT32_MIN, INT32_MAX, "a value"));
      while (take(", or") || take("or") || take(","));
      guard = isOneOf(std::move(values));
    }
    if (!guard.holds || !trimmed(rest_).empty())
      fail(R"(a guard is "if c fits 12 bits", "if c is a power of 2" or "if c is 1, 2 or 4")");
    return guard;
  }

  Kind kindOf(char given) {
    const char letter = lowerCase(std::string(1, given))[0];
    if (letter == 'c' || letter == 'd' || letter == 'm')
      fail("c is a literal, d the result and M the memory, so a kind needs another letter");
    if (kinds_.find(letter) == std::string::npos) kinds_ += letter;
    return static_cast<Kind>(kinds_.find(letter));
  }

  Pattern statement() {
    if (take("if ")) return Pattern::of(Op::Branch, {expression(1)});
    Pattern left = expression(1);
    if (left.op != Op::Load || !(take(":=") || take("←") || take("="))) return left;
    return Pattern::of(Op::Store, {left.children[0], expression(1)});
  }

  Pattern expression(int weakest) {
    for (Pattern left = operand();;) {
      skip();
      const auto infix = std::ranges::find_if(
          kInfixes, [&](const Infix& each) { return rest_.starts_with(each.sign); });
      if (infix == kInfixes.end() || infix->strength < weakest) return left;
      // A bar before the cost parts two columns, and a minus belongs to it.
      const std::string_view after = trimmed(rest_.substr(infix->sign.size()));
      if (!after.empty() && isDigit(after[0]) && (infix->op == Op::Or || infix->op == Op::Sub))
        return left;
      rest_.remove_prefix(infix->sign.size());
      grow();
      left = Pattern::of(infix->op, {std::move(left), expression(infix->strength + 1)});
    }
  }

  void grow() {
    if (++size_ > kLargestPattern)
      fail(fmt::format("a pattern has at most {} operators and brackets", kLargestPattern));
  }

  Pattern enclosed(std::string_view closer) {
    grow();
    Pattern inside = expression(1);
    if (!take(closer)) fail(fmt::format("expected {}", closer));
    return inside;
  }

  Pattern operand() {
    if (take("(")) return enclosed(")");
    if (take("m[")) return Pattern::of(Op::Load, {enclosed("]")});
    for (const auto& [sign, op] : {std::pair("-", Op::Neg), {"!", Op::Not}})
      if (take(sign)) return grow(), Pattern::of(op, {operand()});
    if (rest_.empty() || !isLetter(rest_[0]) || (rest_.size() > 1 && isLetter(rest_[1])))
      fail("expected r for a register, c for a literal, M[...], or the letter of another kind");
    const char letter = lowerCase(rest_.substr(0, 1))[0];
    Pattern leaf = letter == 'c' ? Pattern::literal() : Pattern::hole(kindOf(letter));
    leaf.place = ++places_[letter];
    rest_.remove_prefix(rest_.size() > 1 && rest_[1] == '0' + leaf.place ? 2 : 1);
    return leaf;
  }

  std::string_view line_;
  std::string_view rest_;
  int number_;
  std::string& kinds_;
  std::map<char, int> places_;
  int size_ = 0;
};

}  // namespace

int strengthOf(Op op) {
  const auto infix = std::ranges::find(kInfixes, ir::wrapping(op), &Infix::op);
  return infix != kInfixes.end() ? infix->strength : 0;
}

Table readTiles(std::string_view text) {
  std::string kinds = "r";
  std::vector<Tile> tiles;
  std::map<char, int> firstLines;
  for (int number = 1; !text.empty(); ++number) {
    std::string_view line = takeLine(text);
    line = line.substr(0, std::min(line.find("//"), (" " + std::string(line) + " ").find(" # ")));
    // A title or a heading begins with a word, and no pattern has one of over two letters.
    const std::vector<std::string_view> words = splitWords(line, " \t,;|\":");
    const bool isHeading = tiles.empty() && words.size() > 1 && words[0].size() > 2 &&
                           std::ranges::all_of(words[0], isLetter);
    if (line.find_first_not_of(" \t,;|-:") == std::string::npos || trimmed(line)[0] == '#' ||
        isHeading)
      continue;
    if (std::ssize(tiles) == kMostTiles)
      throw InputError({number, 1}, fmt::format("a table has at most {} tiles", kMostTiles));
    tiles.push_back(TileReader(line, number, kinds).tile());
    for (const char letter : kinds) firstLines.try_emplace(letter, number);
  }
  if (tiles.empty())
    throw InputError({1, 1}, "there is no tile, such as \"r + r  1  add d, r1, r2\"");
  for (Kind kind = 1; kind < std::ssize(kinds); ++kind)
    if (std::ranges::count(tiles, kind, &Tile::makes) == 0)
      throw InputError(
          {firstLines[kinds[kind]], 1},
          fmt::format("no tile makes {0}: write one that begins with \"{0}:\"", kinds[kind]));
  return {std::move(kinds), std::move(tiles)};
}

std::string_view usualTiles() {
  return R"(# Pattern      Cost  Instruction
c              1     li d, c
r + r          1     add d, r1, r2
r * r          2     mul d, r1, r2
r + r * c      1     madd d, r1, r2, c
M[r]           2     load d, [r]
M[r + r]       2     load d, [r1 + r2]
r - r          1     sub d, r1, r2
r + c          1     addi d, r, c
M[r + c]       2     load d, [r + c]
M[r] := r      2     store [r1], r2
M[r + c] := r  2     store [r1 + c], r2
r / r          4     div d, r1, r2
r % r          4     rem d, r1, r2
-r             1     neg d, r
!r             1     not d, r
r & r          1     and d, r1, r2
r | r          1     or d, r1, r2
r ^ r          1     xor d, r1, r2
r << r         1     shl d, r1, r2
r >> r         1     shr d, r1, r2
r == r         1     seq d, r1, r2
r != r         1     sne d, r1, r2
r < r          1     slt d, r1, r2
r <= r         1     sle d, r1, r2
r > r          1     sgt d, r1, r2
r >= r         1     sge d, r1, r2
if r           1     bnez r
if r == r      1     beq r1, r2
if r != r      1     bne r1, r2
if r < r       1     blt r1, r2
if r <= r      1     ble r1, r2
if r > r       1     bgt r1, r2
if r >= r      1     bge r1, r2
)";
}

}  // namespace spillway::select
