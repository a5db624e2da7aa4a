// Whole programs from end to end: the corpus's benchmarks, and random ones.
#include <filesystem>

#include "tests/support/files.h"
#include "tests/support/random_program.h"
#include "tests/target/compiled.h"

using namespace spillway;
using namespace spillway::test;

namespace {

using pipeline::TargetName;

constexpr int kSeeds = 60;
constexpr int kSeedsUnderQemu = 10;

void addBenchmarks() {
  QTest::addColumn<QString>("path");
  for (const std::filesystem::path& file : filesUnder(corpusPath("bril/benchmarks"), ".bril"))
    QTest::addRow("%s", file.stem().c_str()) << QString::fromStdString(file.string());
}

struct Benchmark {
  ir::Program program;
  QString expected;

  explicit Benchmark(const QString& path) : program(bril(contentsOf(path.toStdString()))) {
    const auto out = std::filesystem::path(path.toStdString()).replace_extension(".out");
    expected = Outcome{.output = contentsOf(out)}.text();
  }
};

void addSeeds(int count) {
  QTest::addColumn<QString>("source");
  QTest::addColumn<bool>("isBril");
  for (int seed = 1; seed <= count; ++seed) {
    QTest::addRow("textbook %d", seed)
        << QString::fromStdString(randomTextbookProgram(seed)) << false;
    QTest::addRow("bril %d", seed) << QString::fromStdString(randomBrilProgram(seed)) << true;
  }
}

ir::Program fetchRandomProgram() {
  QFETCH(QString, source);
  QFETCH(bool, isBril);
  return isBril ? bril(source.toStdString()) : textbook(source.toStdString());
}

}  // namespace

class ProgramsTest : public QObject {
  Q_OBJECT

 private slots:
  void benchmarksOnTheSimulators_data() {
    SKIP_WITHOUT_CORPUS();
    addBenchmarks();
  }

  void benchmarksOnTheSimulators() {
    QFETCH(QString, path);
    const Benchmark benchmark(path);
    const Arguments& arguments = benchmark.program.suggestedArguments;
    QCOMPARE(simulate(compile(benchmark.program), arguments).text(), benchmark.expected);
    QCOMPARE(simulate(compile(benchmark.program, 4), arguments).text(), benchmark.expected);
    QCOMPARE(simulate(compile(benchmark.program, 2), arguments).text(), benchmark.expected);
    QCOMPARE(simulate(compile(benchmark.program, 3, TargetName::Textbook), arguments).text(),
             benchmark.expected);
  }

  void benchmarksUnderQemu_data() {
    SKIP_WITHOUT_CORPUS();
    SKIP_WITHOUT_TOOLCHAIN();
    addBenchmarks();
  }

  void benchmarksUnderQemu() {
    QFETCH(QString, path);
    const Benchmark benchmark(path);
    const Arguments& arguments = benchmark.program.suggestedArguments;
    QCOMPARE(runUnderQemu(compile(benchmark.program).assembly, arguments).text(),
             benchmark.expected);
    QCOMPARE(runUnderQemu(compile(benchmark.program, 4).assembly, arguments).text(),
             benchmark.expected);
  }

  void randomProgramsOnTheSimulators_data() { addSeeds(kSeeds); }

  void randomProgramsOnTheSimulators() {
    const ir::Program program = fetchRandomProgram();
    const Outcome expected = interpret(compile(program));
    QCOMPARE(expected.fault, "");
    for (const int k : {2, 3, 6, 31})
      QCOMPARE(simulate(compile(program, k)).text(), expected.text());
    for (const int k : {3, 4, 8})
      QCOMPARE(simulate(compile(program, k, TargetName::Textbook)).text(), expected.text());
  }

  void randomProgramsUnderQemu_data() {
    SKIP_WITHOUT_TOOLCHAIN();
    addSeeds(kSeedsUnderQemu);
  }

  void randomProgramsUnderQemu() {
    const pipeline::Compilation compiled = compile(fetchRandomProgram(), 3);
    QCOMPARE(runUnderQemu(compiled.assembly).text(), interpret(compiled).text());
  }
};

QTEST_GUILESS_MAIN(ProgramsTest)
#include "programs_test.moc"
