#include "tests/analysis/random_flow.h"

#include <fmt/format.h>

#include <array>

#include "core/base/random.h"

namespace spillway::test {

std::string randomFlow(std::uint64_t seed, FlowShape shape) {
  Random random(seed);
  const auto filled = [&](std::string_view pattern) {
    std::string text;
    for (const char c : pattern)
      text += c == 'V'   ? random.pick(std::array{"a", "b", "x", "y", "z"})
              : c == 'W' ? random.pick(std::array{"x", "y", "z", "x", "y", "z", "a"})
              : c == 'P' ? random.pick(std::array{"p", "q", "r"})
              : c == 'O' ? random.pick(std::array{"+", "-", "*", "+"})
              : c == 'C' ? random.pick(std::array{"<", "<=", ">", ">=", "==", "!="})
              : c == 'N' ? std::to_string(random.percent(4) ? INT64_MAX - random.below(3)
                                                            : random.between(-3, 6))
                         : std::string(1, c);
    return text + "\n";
  };
  constexpr std::array kPlain = {"W := N",     "W := V",     "W := V O N",  "W := V O V",
                                 "W := a + b", "W := a * b", "W := x + 1",  "W := b + a",
                                 "W := -V",    "W := V / 2", "W := V / V",  "print V",
                                 "W := M[b]",  "M[b] := V",  "x, y := y, x"};
  constexpr std::array kPointers = {"P := &x", "P := &y", "P := P",  "*P := V", "W := *P",
                                    "s := &p", "s := &q", "*s := P", "P := *s"};

  std::string text = filled("x := N") + filled("y := N") + filled("z := N") + "fuel := 12\n";
  if (shape.hasPointers) text += "p := &x\nq := &y\nr := &z\ns := &r\n";
  const int blocks = random.between(2, 9);
  for (int block = 0; block < blocks; ++block) {
    text += fmt::format("L{}: ", block);
    for (int count = random.between(1, 3); count > 0; --count)
      text += filled(shape.hasPointers && random.percent(50) ? random.pick(kPointers)
                                                             : random.pick(kPlain));
    const int target = random.below(blocks + 1);
    const int kind = random.below(10);
    if (kind < 2) continue;
    if (target <= block && shape.ends)
      text += fmt::format("fuel := fuel - 1\nif fuel > 0 goto L{}\n", target);
    else
      text += filled(fmt::format("{}goto L{}",
                                 kind == 2  ? ""
                                 : kind < 7 ? "if V C N "
                                            : "if V C V ",
                                 target));
  }
  return text + fmt::format("L{}: print x, y\nreturn z\nlive-in: a b\n", blocks);
}

}  // namespace spillway::test
