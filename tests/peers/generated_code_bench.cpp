// Spillway's code against gcc's, over the Bril benchmarks of the corpus, or of the folder given,
// that execute 1,000 operations or more. gcc compiles a plain translation to C, with -O2.
//
// The RV64 simulator runs the assembly of both, checks the output, and counts the instructions of
// the program's own code. Those counts are the same on every run. The times on x86-64 are not.
#include <fmt/format.h>

#include "core/front/readers.h"
#include "core/pipeline/run.h"
#include "tests/peers/gcc_runs.h"
#include "tests/peers/ratios.h"
#include "tests/support/files.h"
#include "tests/target/outcome.h"

using namespace spillway;

namespace {

constexpr std::int64_t kLeastOperations = 1000;

int measure(const std::filesystem::path& folder) {
  const std::vector<std::filesystem::path> files = test::filesUnder(folder, ".bril");
  if (files.empty() || !test::hasRiscvToolchain()) {
    fmt::print("This needs riscv64-linux-gnu-gcc, and Bril programs under {}.\n", folder.string());
    return 0;
  }
  std::array<test::Ratios, 2> counts;  // At -O1 and -O2.
  std::array<test::Ratios, 2> times;
  int measured = 0;
  fmt::print("{:<26}{:>33}{:>16}{:>16}\n", "", "RV64 instructions", "ratio", "x86-64 time");
  fmt::print("{:<26}{:>11}{:>11}{:>11}{:>8}{:>8}{:>8}{:>8}\n", "", "-O1", "-O2", "gcc -O2", "-O1",
             "-O2", "-O1", "-O2");
  for (std::filesystem::path file : files) {
    const std::string name = file.stem().string();
    const ir::Program program = front::readBrilText(test::contentsOf(file));
    const pipeline::Compilation compiled = pipeline::compile(program, {});
    Notes notes;
    if (pipeline::run(compiled, pipeline::Engine::Interpreter, program.suggestedArguments,
                      {.output = [](std::string_view) {}}, notes)
            .stats.instructions < kLeastOperations)
      continue;

    const std::string expected = test::contentsOf(file.replace_extension(".out"));
    const auto count = [&](const std::string& assembly, std::string_view compiler) {
      const test::Outcome outcome = test::simulateRiscv(assembly, program.suggestedArguments);
      if (outcome.status != 0 || outcome.output != expected)
        throw InternalError(fmt::format("{}: the output of {} is wrong\n", name, compiler));
      return static_cast<double>(outcome.stats.instructions);
    };
    const double o1 = count(compiled.assembly, "-O1");
    const double o2 = count(pipeline::compile(program, {.level = 2}).assembly, "-O2");
    const double gcc = count(test::rv64ByGcc(program), "gcc");
    fmt::print("{:<26}{:>11.0f}{:>11.0f}{:>11.0f}{:>8.2f}{:>8.2f}", name, o1, o2, gcc,
               counts[0].add(name, o1, gcc), counts[1].add(name, o2, gcc));
    if (test::hasX86Toolchain()) {
      const std::array<double, 3> seconds = test::nativeSeconds(program);
      fmt::print("{:>8.2f}{:>8.2f}", times[0].add(name, seconds[0], seconds[2]),
                 times[1].add(name, seconds[1], seconds[2]));
    }
    fmt::print("\n");
    ++measured;
  }
  fmt::print("\nOver {} of {} programs:\n", measured, files.size());
  counts[0].print("RV64 instructions at -O1");
  counts[1].print("RV64 instructions at -O2");
  times[0].print("x86-64 time at -O1");
  times[1].print("x86-64 time at -O2");
  return 0;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    return measure(argc > 1 ? argv[1] : test::corpusPath("bril/benchmarks"));
  } catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
  }
}
