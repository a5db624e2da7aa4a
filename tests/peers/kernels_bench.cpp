// The kernels of tests/peers/kernels, or of the folder given, on this x86-64 machine: the CPU time
// of Spillway's code against that of `gcc -O2 -fno-tree-vectorize`. They run in turn, and the best
// of five counts. Their outputs must agree.
#include "tests/peers/ratios.h"
#include "tests/speed/child.h"
#include "tests/support/files.h"
#include "tests/target/outcome.h"

using namespace spillway::test;

int main(int argc, char** argv) try {
  const std::vector<std::filesystem::path> files = filesUnder(
      argc > 1 ? std::filesystem::absolute(argv[1]) : sourcePath("tests/peers/kernels"), ".c");
  const QTemporaryDir folder;
  std::filesystem::current_path(folder.path().toStdString());
  std::array<Ratios, 2> times;
  Ratios compiling;
  fmt::print("{:<20}{:>10}{:>8}{:>8}{:>18}\n", "", "gcc, s", "-O1", "-O2", "compiling at -O2");
  for (const std::filesystem::path& file : files) {
    const std::string name = file.stem();
    double ours = 0;
    for (const std::string level : {"1", "2"}) {
      ours = run({SPILLWAY_PROGRAM, "compile", file, "--target", "x86-64", "-O", level, "-o",
                  "ours.s"})
                 .seconds;
      run({"gcc", "ours.s", "-lm", "-o", level});
    }
    const double theirs =
        run({"gcc", "-O2", "-fno-tree-vectorize", "-c", file, "-o", "gcc.o"}).seconds;
    run({"gcc", "gcc.o", "-lm", "-o", "0"});

    std::array<double, 3> best = {INFINITY, INFINITY, INFINITY};
    std::string expected;
    for (int turn = 0; turn < 15; ++turn) {
      best[turn % 3] = std::min(best[turn % 3], run({fmt::format("./{}", turn % 3)}).seconds);
      if (turn == 0) expected = contentsOf("out");
      if (contentsOf("out") != expected) throw std::runtime_error(name + ": the outputs differ\n");
    }
    fmt::print("{:<20}{:>10.3f}{:>8.2f}{:>8.2f}{:>18.2f}\n", name, best[0],
               times[0].add(name, best[1], best[0]), times[1].add(name, best[2], best[0]),
               compiling.add(name, ours, theirs));
  }
  times[0].print("Time at -O1");
  times[1].print("Time at -O2");
  compiling.print("Compiling at -O2");
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
