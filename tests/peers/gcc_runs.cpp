#include "tests/peers/gcc_runs.h"

#include <fmt/ranges.h>

#include <QProcess>
#include <QRegularExpression>
#include <fstream>

#include "core/ir/arguments.h"
#include "core/pipeline/pipeline.h"
#include "core/target/common/runtime.h"
#include "tests/peers/plain_c.h"
#include "tests/target/outcome.h"

namespace spillway::test {
namespace {

/// It needs PARAMETERS and ARGUMENTS, which are those of `main`.
constexpr std::string_view kStopwatch = R"(
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static unsigned long sum;
#define ROUTINE(type, name, ...) \
  type name(__VA_ARGS__) __asm__("spillway." #name); type name(__VA_ARGS__)
ROUTINE(void, print_int, long x) { sum = sum * 1000003 + x + 1; }
ROUTINE(void, print_bool, long x) { print_int(x); }
ROUTINE(void, print_char, long x) { print_int(x); }
ROUTINE(void, print_float, double x) { print_int(x != x ? 0 : (union { double f; long i; }){x}.i); }
ROUTINE(void, print_space, void) { print_int(' '); }
ROUTINE(void, print_newline, void) { print_int('\n'); }
ROUTINE(void *, alloc, long cells) { return malloc(cells * sizeof(long)); }
ROUTINE(void, division_by_zero, void) { abort(); }
ROUTINE(void, bad_character, void) { abort(); }
ROUTINE(void, empty_allocation, void) { abort(); }
ROUTINE(void, out_of_memory, void) { abort(); }
ROUTINE(void, no_result, void) { abort(); }

typedef void Main(PARAMETERS);
Main main0 __asm__("by0.main"), main1 __asm__("by1.main"), main2 __asm__("by2.main");

static double now(void) {
  struct timespec t;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &t);
  return t.tv_sec + t.tv_nsec / 1e9;
}

static double seconds(Main *run, long calls) {
  double start = now();
  for (long i = 0; i < calls; i++) run(ARGUMENTS);
  return now() - start;
}

int main(void) {
  Main *runs[] = {main0, main1, main2};
  unsigned long sums[3];
  long calls[3];
  double best[3];
  for (int i = 0; i < 3; i++) {
    sum = 0;
    runs[i](ARGUMENTS);
    sums[i] = sum;
    if (sums[i] != sums[0]) return fputs("the outputs differ", stderr), 1;
    for (calls[i] = 1; (best[i] = seconds(runs[i], calls[i])) < 0.002;) calls[i] *= 2;
  }
  for (int turn = 1; turn < 5; turn++)
    for (int i = 0; i < 3; i++) {
      double time = seconds(runs[i], calls[i]);
      if (time < best[i]) best[i] = time;
    }
  for (int i = 0; i < 3; i++) printf("%g ", best[i] / calls[i]);
}
)";

QString outputOf(const QString& program, const QStringList& arguments,
                 const std::string& input = {}) {
  QProcess process;
  process.start(program, arguments);
  process.write(QByteArray::fromStdString(input));
  process.closeWriteChannel();
  if (!process.waitForFinished() || process.exitStatus() != QProcess::NormalExit ||
      process.exitCode() != 0)
    throw std::runtime_error(fmt::format("{} failed: {}", program.toStdString(),
                                         process.readAllStandardError().toStdString()));
  return process.readAllStandardOutput();
}

QString assemblyBy(const QString& gcc, const ir::Program& program) {
  return outputOf(gcc, {"-O2", "-S", "-o-", "-xc", "-"}, plainC(program));
}

std::size_t startOfLibrary(const std::string& assembly) {
  return assembly.find(target::runtime::kSection);
}

std::string stopwatchFor(const ir::Program& program) {
  Notes notes;
  const std::vector<Word> words = ir::bindArguments(program, program.suggestedArguments, notes);
  const ir::Function& main = *program.find("main");
  std::vector<std::string_view> types;
  std::vector<std::string> arguments;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const ir::Type type = main.variables[main.parameters[i]].type;
    types.push_back(cTypeOf(type));
    arguments.push_back(cLiteralOf(words[i], type));
  }
  return fmt::format("#define PARAMETERS {}\n#define ARGUMENTS {}\n{}", fmt::join(types, ", "),
                     fmt::join(arguments, ", "), kStopwatch);
}

}  // namespace

// gcc keeps values in caller-saved registers across calls of functions that it can see, so the
// simulator must not scramble those. At -O0 Spillway drops no print, so its library has them all.
std::string rv64ByGcc(const ir::Program& program) {
  const std::string ours = pipeline::compile(program, {.level = 0}).assembly;
  return assemblyBy("riscv64-linux-gnu-gcc", program)
             .replace(QRegularExpression("(\tcall\t.*)"), "\\1 # unscrambled")
             .toStdString() +
         ours.substr(startOfLibrary(ours));
}

std::array<double, 3> nativeSeconds(const ir::Program& program) {
  const auto ours = [&](int level) {
    const std::string assembly =
        pipeline::compile(program, {.target = pipeline::TargetName::X86, .level = level}).assembly;
    return QString::fromStdString(assembly.substr(0, startOfLibrary(assembly)));
  };
  std::array assemblies = {ours(1), ours(2), assemblyBy("gcc", program)};

  const QTemporaryDir folder;
  const QString stopwatch = folder.filePath("stopwatch");
  QStringList arguments = {"-O1", "-Wl,-z,noexecstack", "-o", stopwatch};
  for (int i = 0; i < std::ssize(assemblies); ++i) {
    // Each starts a page, so that none lies better for the others' being before it.
    arguments << folder.filePath(QString("%1.s").arg(i));
    std::ofstream(arguments.back().toStdString())
        << ".text\n.balign 4096\n"
        << assemblies[i].replace("user.", QString("by%1.").arg(i)).toStdString();
  }
  outputOf("gcc", arguments << "-xc" << "-", stopwatchFor(program));
  const QStringList times = outputOf(stopwatch, {}).split(' ');
  return {times.at(0).toDouble(), times.at(1).toDouble(), times.at(2).toDouble()};
}

}  // namespace spillway::test
