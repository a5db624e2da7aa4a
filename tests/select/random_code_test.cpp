// The passes of code generation on random programs. Compiling runs the allocation checker.
#include <set>

#include "app/workbench/build.h"
#include "core/base/random.h"
#include "core/pipeline/studies.h"
#include "core/regalloc/rivals/events.h"
#include "tests/c/random_c.h"
#include "tests/c/sources.h"
#include "tests/opt/random_loops.h"
#include "tests/support/random_program.h"

namespace random_code_test {

using namespace spillway;
using namespace spillway::test;
using pipeline::TargetName;

namespace {

int programCount() { return std::max(16, qEnvironmentVariableIntValue("SPILLWAY_PROGRAMS")); }

/// It makes n trips, with recurrences through variables and through memory.
std::string randomLoop(Random& random) {
  std::vector<std::string> body = {random.percent(70) ? "i := i + 1" : "i := 1 + i"};
  const std::array names = {"u", "v", "w", "x", "y", "z"};
  const auto any = [&] { return random.percent(20) ? "i" : random.pick(names); };
  for (const char* name : names) {
    const int offset = random.between(10, 13);
    const char* const left = any();
    const char* const right = any();
    std::string statement = random.percent(35) ? fmt::format("{} := M[i + {}]", name, offset)
                            : random.percent(25)
                                ? fmt::format("M[i + {}] := {}", offset, left)
                                : fmt::format("{} := {} {} {}", name, left,
                                              random.pick(std::array{'+', '-', '*'}), right);
    body.insert(body.begin() + random.between(0, static_cast<int>(body.size())),
                std::move(statement));
  }
  return fmt::format(
      "u, v, w, x, y, z := 2, 3, 5, 7, 11, 13\nfor (j = 0; j < 40; j++) {{ M[j] := j * j; if j < 0 "
      "goto E }}\n"
      "i := 0\n{}\n{}\n{}\nE: print i, u, v, w, x, y, z\nfor (j = 9; j < 40; j++) {{ print M[j] "
      "}}\n",
      random.percent(50) ? "if n <= 0 goto E\nL:" : "L:", fmt::join(body, "\n"), "if i < n goto L");
}

workbench::Source randomProgram(int seed, TargetName target) {
  const int bits = pipeline::infoOf(target).wordBits;
  switch (seed % 4) {
    case 0: return {"f.bril", randomBrilProgram(seed, bits)};
    case 1: return {"f.tac", randomTextbookProgram(seed)};
    case 2: return {"f.tac", randomLoops(seed, {bits})};
    default: return {"f.c", randomCProgram(seed, bits)};
  }
}

/// With the interpreter, which runs the program as it was read.
void compare(const workbench::Source& source, const pipeline::Options& options) {
  std::string fault;
  try {
    const auto compilation = workbench::build(source, options);
    const Outcome expected = interpret(*compilation);
    const Outcome got = simulate(*compilation);
    if (got.output != expected.output || got.status != expected.status) fault = "the runs differ";
  } catch (const std::exception& error) {
    fault = error.what();
  }
  if (fault.empty()) return;
  fmt::print("{}\n", source.text);
  QFAIL(fmt::format("-O{} -k {}: {}", options.level.value_or(0), options.k.value_or(0), fault)
            .c_str());
}

}  // namespace

class RandomCodeTest : public QObject {
  Q_OBJECT

 private slots:
  void level2KeepsTheOutput_data() {
    QTest::addColumn<TargetName>("target");
    for (const pipeline::TargetInfo& target : pipeline::targets())
      QTest::newRow(std::string(target.name).c_str()) << target.id;
  }
  void level2KeepsTheOutput() {
    QFETCH(const TargetName, target);
    const int fewest = target == TargetName::Rv32 ? 6 : 4;
    for (int seed = 1; seed <= programCount(); ++seed)
      compare(randomProgram(seed, target),
              {.target = target, .k = seed / 4 % 2 == 0 ? fewest : 12, .level = 2});
  }

  void munchingRenamingSplittingAndOverlappingKeepTheOutput_data() { level2KeepsTheOutput_data(); }
  void munchingRenamingSplittingAndOverlappingKeepTheOutput() {
    QFETCH(const TargetName, target);
    for (int seed = 1; seed <= programCount(); ++seed) {
      pipeline::Options options{.target = target,
                                .k = 6,
                                .level = seed % 3,
                                .rename = seed % 5 < 3,
                                .split = true,
                                .modulo = true};
      options.conventions.munches = seed / 4 % 2 == 0;
      options.conventions.splitsByCopies = seed % 7 < 2;
      compare(randomProgram(seed + 1000, target), options);
    }
  }

  void theProgramsInCAgreeAtLevel2() {
    for (const std::filesystem::path& file : programFiles(".c"))
      for (const TargetName target : {TargetName::Rv64, TargetName::X86})
        compare({"f.c", contentsOf(file)}, {.target = target, .k = 7, .level = 2});
  }

  void aPipelinedLoopPrintsTheSameForEveryTripCount() {
    int overlapped = 0;
    for (int seed = 1; seed <= 6 * programCount(); ++seed) {
      Random random(seed);
      const std::string text = randomLoop(random);
      pipeline::Options options{.k = 32, .modulo = true};
      options.machine = readMachineModel(random.pick(machinePresets()).text);
      options.conventions.countsLastCycle = seed % 3 == 0;
      options.conventions.unrollsByMultiple = seed % 5 == 0;
      const pipeline::Compilation compilation = pipeline::compile(textbook(text), options);
      overlapped += compilation.assembly.find("kernel") != std::string::npos ? 1 : 0;
      for (int n = 0; n <= 14; ++n)
        QVERIFY2(simulate(compilation, {fmt::format("n={}", n)}).text() ==
                     interpret(compilation, {fmt::format("n={}", n)}).text(),
                 qPrintable(QString("n = %1\n").arg(n) + text.c_str()));
    }
    QVERIFY2(overlapped > 2 * programCount(), qPrintable(QString::number(overlapped)));
  }

  void chordalColouringUsesMaxliveRegisters() {
    for (int seed = 1; seed <= 5 * programCount(); ++seed) {
      const pipeline::Unit unit =
          pipeline::compile(textbook(randomLoops(seed)),
                            {.k = 64, .allocation = {{"allocator", "chordal"}}, .record = true})
              .units.at(0);
      const regalloc::Round& round = unit.history.rounds.at(0);
      int maxLive = -1;
      std::set<regalloc::NodeId> colours;
      for (const regalloc::Event& event : round.colouring.events) {
        if (const auto* ordered = regalloc::rivals::eventIn<regalloc::rivals::Ordered>(event)) {
          QVERIFY2(!ordered->chordless.valid(), qPrintable(QString::number(seed)));
          maxLive = ordered->maxLive;
        }
        for (const auto& [node, facts] : event.nodes)
          if (facts.colour.valid() && !round.problem.isPrecoloured(node) &&
              !round.problem.nodes[node].copyTemp)
            colours.insert(facts.colour);
      }
      QCOMPARE(std::ssize(colours), maxLive);
    }
  }
};

QTEST_APPLESS_MAIN(RandomCodeTest)

}  // namespace random_code_test

#include "random_code_test.moc"
