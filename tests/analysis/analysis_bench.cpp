// How the time of `spillway analyse` grows: ten times the program against the program itself.
#include <QTemporaryDir>
#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>

#include "tests/speed/child.h"

using namespace spillway::test;

namespace {

struct Shape {
  const char* name;
  const char* part;  // For each i, which is {0}, with {1} as i + 1 and {2} as i / 2.
};

constexpr auto kShapes = std::to_array<Shape>({
    {"diamonds", "A{0}: if x < {0} goto B{0}\nx := x + k\ny := x + k\nB{0}: k := k * 1\n"},
    {"loops", "A{0}: i := 0\nB{0}: x := x + i\ni := i + 1\nif i < n goto B{0}\n"},
    {"early exits", "A{0}: x := x + 1\nif x > n goto done\ny := x + 1\n"},
    {"irreducible", "A{0}: if x goto C{0}\nB{0}: x := x - 1\nC{0}: if x goto B{0}\n"},
    {"one block", "v{1} := v{0} + k\nw{0} := k + v{0}\nM[w{0}] := v{2}\n"},
    {"pointers", "p{1} := &c{0}\nq{0} := p{1}\n*q{0} := p{2}\ns{0} := *p{1}\n"},
});

double secondsOf(const Shape& shape, int size, Command analysis) {
  std::ofstream file("code.tac");
  file << "k := 1\n";
  for (int i = 0; i < size; ++i) file << fmt::format(fmt::runtime(shape.part), i, i + 1, i / 2);
  file << "done: print x\n" << std::flush;
  analysis.insert(analysis.begin(),
                  {SPILLWAY_PROGRAM, "analyse", "code.tac", "--json", "--analysis"});
  return std::min({run(analysis).seconds, run(analysis).seconds});
}

}  // namespace

int main() try {
  constexpr int kSize = 1500;
  const QTemporaryDir folder;
  std::filesystem::current_path(folder.path().toStdString());
  fmt::print("{:<12} {:<12} {:>8} {:>7}\n", "analysis", "shape", "large s", "growth");
  for (const Command& analysis :
       {Command{"dominators"}, Command{"loops"}, Command{"sccp"}, Command{"lvn"},
        Command{"points-to", "--method", "steensgaard"}, Command{"points-to"}})
    for (const Shape& shape : kShapes) {
      const double small = secondsOf(shape, kSize, analysis);
      const double large = secondsOf(shape, 10 * kSize, analysis);
      fmt::print("{:<12} {:<12} {:>8.2f} {:>7.1f}\n", analysis.back(), shape.name, large,
                 large / small);
      std::fflush(stdout);
    }
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
