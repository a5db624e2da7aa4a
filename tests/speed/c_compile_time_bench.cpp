// The time that `spillway compile` takes over C, beside `gcc -O1 -c` on the same file.
#include <fmt/format.h>

#include <QTemporaryDir>
#include <algorithm>
#include <filesystem>
#include <fstream>

#include "core/base/pattern.h"
#include "tests/c/random_c.h"
#include "tests/speed/child.h"

using namespace spillway;
using namespace spillway::test;

namespace {

/// Random programs, one after another, each with names of its own.
void writeProgram(int lines) {
  const Pattern names(R"(\b(f\d|g|table|grid|bytes|pair|swapped|main)\b)");
  std::string text;
  for (int seed = 1; std::ranges::count(text, '\n') < lines; ++seed)
    text += names.replace(randomCProgram(seed), fmt::format("${{1}}_{}", seed).c_str());
  std::ofstream("program.c") << text;
}

double secondsOf(const std::vector<std::string>& command) {
  return std::min({run(command).seconds, run(command).seconds, run(command).seconds});
}

}  // namespace

int main() try {
  const QTemporaryDir folder;
  std::filesystem::current_path(folder.path().toStdString());
  fmt::print("{:>8} {:>8} {:>8} {:>6}\n", "lines", "our s", "gcc s", "ratio");
  for (const int lines : {2'000, 20'000}) {
    writeProgram(lines);
    const double ours = secondsOf({SPILLWAY_PROGRAM, "compile", "--target", "x86-64", "program.c"});
    const double theirs = secondsOf({"gcc", "-O1", "-w", "-fwrapv", "-c", "program.c"});
    fmt::print("{:>8} {:>8.3f} {:>8.3f} {:>6.2f}\n", lines, ours, theirs, ours / theirs);
  }
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
