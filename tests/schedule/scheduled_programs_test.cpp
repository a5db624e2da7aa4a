// Whole programs for RV64, under each way of scheduling.
#include <filesystem>
#include <set>

#include "tests/support/files.h"
#include "tests/support/random_program.h"
#include "tests/target/compiled.h"

using namespace spillway;
using namespace spillway::test;
using pipeline::Scheduling;

class ScheduledProgramsTest : public QObject {
  Q_OBJECT

 private slots:
  void benchmarksMatch_data() {
    SKIP_WITHOUT_CORPUS();
    QTest::addColumn<QString>("path");
    for (const std::filesystem::path& file : filesUnder(corpusPath("bril/benchmarks"), ".bril"))
      QTest::addRow("%s", file.stem().c_str()) << QString::fromStdString(file.string());
  }

  void benchmarksMatch() {
    QFETCH(QString, path);
    const ir::Program program = bril(contentsOf(path.toStdString()));
    const std::string expected =
        contentsOf(std::filesystem::path(path.toStdString()).replace_extension(".out"));
    std::set<std::string> alreadyRun;
    for (const Scheduling when :
         {Scheduling::None, Scheduling::Before, Scheduling::After, Scheduling::Both}) {
      for (const std::optional<int> k : {std::optional<int>(), std::optional(4)}) {
        const pipeline::Compilation compiled =
            pipeline::compile(program, {.k = k, .scheduling = when});
        if (alreadyRun.insert(compiled.assembly).second)
          QCOMPARE(simulate(compiled, program.suggestedArguments).output, expected);
      }
    }
  }

  void randomProgramsMatch() {
    for (int seed = 1; seed <= 40; ++seed) {
      const ir::Program program =
          seed % 4 == 0 ? textbook(randomTextbookProgram(seed)) : bril(randomBrilProgram(seed));
      const pipeline::Compilation compiled = pipeline::compile(
          program, {.target = pipeline::TargetName::Rv64,
                    .k = std::array{2, 3, 6, 25, 4}[seed % 5],
                    .level = seed % 2,
                    .scheduling = Scheduling::Both,
                    .heedPressure = seed % 3 != 0,
                    .machine = readMachineModel(machinePresets()[seed % 4].text)});
      QCOMPARE(simulate(compiled).text(), interpret(compiled).text());
    }
  }
};

QTEST_GUILESS_MAIN(ScheduledProgramsTest)
#include "scheduled_programs_test.moc"
