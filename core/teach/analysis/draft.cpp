#include "core/teach/analysis/draft.h"

#include <fmt/ranges.h>

#include "core/front/writers.h"
#include "core/opt/ssa/into_ssa.h"
#include "core/teach/topics.h"

namespace spillway::teach {
namespace {

/// Fills in a pattern. Each capital letter is drawn anew:
///
///   A: a, b or c    X: x, y or z    V: x or y    P: a pointer
///   N: 1 to 9       S: -4 to 4      L: 5 to 20   O: an operator
std::string filled(std::string_view pattern, Dice& dice) {
  std::string text;
  for (const char c : pattern) {
    const std::string_view letters = c == 'A'   ? "abc"
                                     : c == 'X' ? "xyz"
                                     : c == 'V' ? "xy"
                                     : c == 'P' ? "pqrst"
                                     : c == 'O' ? "+*-"
                                                : "";
    if (!letters.empty())
      text += dice.pick(letters);
    else if (c == 'N' || c == 'S' || c == 'L')
      text += std::to_string(c == 'N'   ? dice.between(1, 9)
                             : c == 'S' ? dice.between(-4, 4)
                                        : dice.between(5, 20));
    else
      text += c;
  }
  return text;
}

/// What the blocks of a topic's problems hold.
struct Style {
  Strings opening;
  Strings statements;
  int most = 1;  // In a block.
  Strings tests = {"n > N"};
  std::string ending = "return x";
};

Style styleOf(Topic topic) {
  const Strings constants = {"x := N", "y := N", "z := N"};
  if (topic == &kBlocks)
    return {{}, {"X := X O N", "X := X O X", "print X"}, 3, {"X < N", "X == X"}};
  if (topic == &kDominators || topic == &kLoops) return {{}, {"x := x O N"}, 1, {"x < L"}};
  if (topic == &kAvailableExpressions || topic == &kVeryBusyExpressions)
    return {{"X := a + b"},
            {"X := a + b", "X := a * c", "X := b - c", "X := a + b", "X := a * c", "X := b - c",
             "A := X"},
            2};
  if (topic == &kConstants) return {constants, {"X := N", "X := X O N", "X := X + X", "X := X"}, 2};
  if (topic == &kSigns)
    return {{"x := S", "y := S", "z := S"},
            {"X := S", "X := X * X", "X := X + X", "X := X * S", "X := X - X"},
            2};
  if (topic == &kIntervals)
    return {{"x := 0", "y := N"},
            {"x := x + 1", "x := x + 2", "y := x + N", "y := x * 2", "y := N"},
            1,
            {"x < L", "x >= L", "x <= L"}};
  if (topic == &kSccp)
    return {{"x := N", "y := N"},
            {"V := V + N", "V := V * 2", "V := V - V", "V := V + n"},
            1,
            {"V < N", "V == V", "V < n"},
            "return x, y"};
  if (topic == &kLcm) return {{}, {"V := a * b", "V := a * b", "print V", "read a"}, 1, {"V > N"}};
  if (topic == &kWebs)
    return {{"x := n * N"}, {"V := n + N", "V := V + N", "print V", "x := x * y", "n := n - 1"}, 2};
  if (topic == &kSsa) return {constants, {"X := X O N", "X := X O X"}, 1, {"X < L"}, "return x, y"};
  return {{"X := N"}, {"X := X O N", "X := X O A", "A := X", "X := N"}, 2, {"X < L", "X < A"}};
}

Problem inSsaForm(const Request& request, const Problem& plain) {
  ir::Program program = std::get<ir::Program>(plain.input);
  opt::Ssa ssa = opt::prepareForSsa(std::move(program.functions[0]), {});
  opt::buildSsa(ssa);
  program.functions[0] = std::move(ssa.function);
  return problemInCode(request, front::writeTextbook(program));
}

}  // namespace

// A block that falls into the next must have a reason to end, so another is made to jump there.
Problem draftJumps(const Request& request, Dice& dice) {
  const Style style = styleOf(request.topic);
  const int last = request.size - 1;
  struct End {
    int target = 0;  // None, since nothing jumps to the entry.
    bool isBranch = false;
  };
  std::vector<End> ends(request.size);
  for (int block = 0; block < last; ++block) {
    const int kind = dice.below(10);
    const int back = dice.between(1, std::max(1, block));
    const int ahead = dice.between(std::min(block + 2, last), last);
    if (kind < 3 && block > 0) ends[block] = {back, kind > 0 || block == back};
    if (kind >= 3 && kind < 8 && block + 1 < last) ends[block] = {ahead, kind < 7};
  }
  const auto isTarget = [&](int block) {
    return std::ranges::count(ends, block, &End::target) > 0;
  };
  for (int block = 0; block < last; ++block)
    if (ends[block].target > 0 && !isTarget(block + 1)) ends[block].isBranch = true;

  const bool labelsAll = request.topic != &kBlocks && request.topic != &kLcm;
  const auto labelOf = [&](int block) { return fmt::format("{}{}", labelsAll ? 'B' : 'L', block); };
  std::string text;
  for (int block = 0; block <= last; ++block) {
    Strings lines;
    for (const std::string& pattern : block == 0 ? style.opening : Strings())
      lines.push_back(filled(pattern, dice));
    for (int count = dice.between(1, style.most); std::ssize(lines) < count;) {
      const std::string pattern = dice.pick(style.statements);
      lines.push_back(filled(pattern, dice));
    }
    const std::string pattern = dice.pick(style.tests);
    const std::string test = ends[block].isBranch ? "if " + filled(pattern, dice) + " " : "";
    if (ends[block].target > 0) lines.push_back(test + "goto " + labelOf(ends[block].target));
    if (block == last) lines.push_back(style.ending);
    const bool isLabelled = labelsAll || (block > 0 && isTarget(block));
    text += fmt::format("{:<5}{}\n", isLabelled ? labelOf(block) + ":" : "",
                        fmt::join(lines, "\n     "));
  }
  const Problem problem = problemInCode(request, text);
  return request.topic == &kSccp ? inSsaForm(request, problem) : problem;
}

Problem draftRepeats(const Request& request, Dice& dice) {
  constexpr std::array kPatterns = {"X := a + b", "X := b + a", "X := A * X", "X := a - b",
                                    "X := b - a", "X := X + c", "X := A * c", "A := X + c",
                                    "X := M[A]",  "M[A] := X",  "X := N",     "X := X * 2"};
  std::string text = "x := a + b\ny := a * c\n";
  for (int line = 2; line < request.size; ++line) {
    const char* pattern = dice.pick(kPatterns);
    text += filled(pattern, dice) + "\n";
  }
  return problemInCode(request, text + "live-out: x y z\n");
}

Problem draftPointers(const Request& request, Dice& dice) {
  constexpr std::array kPatterns = {"P := &A", "P := &A", "P := &P",
                                    "P := P",  "P := *P", "*P := P"};
  std::string text = "p := &a\nq := &b\n";
  for (int line = 2; line < request.size; ++line) {
    // Only what has been given a value is read.
    std::string statement = dice.pick(kPatterns);
    std::string known;
    for (const char pointer : std::string_view("pqrst"))
      if (("\n" + text).find(fmt::format("\n{} :=", pointer)) != std::string::npos)
        known += pointer;
    for (char& c : std::span(statement).subspan(1))
      if (c == 'P') c = dice.pick(known);
    statement = filled(statement, dice);
    // No pointer is on both sides.
    if (statement[statement[0] == '*' ? 1 : 0] == statement.back())
      --line;
    else
      text += statement + "\n";
  }
  return problemInCode(request, text);
}

}  // namespace spillway::teach
