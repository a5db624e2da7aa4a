// Any list of passes keeps what a program does, and what comes out can be read back.
#include <fmt/ranges.h>

#include <QRegularExpression>
#include <QTest>

#include "app/workbench/build.h"
#include "core/analysis/lazy_code_motion.h"
#include "core/base/random.h"
#include "core/front/writers.h"
#include "core/ir/printer.h"
#include "core/pipeline/pass_list.h"
#include "tests/analysis/random_flow.h"
#include "tests/app/command_driver.h"
#include "tests/opt/optimised.h"
#include "tests/support/random_program.h"

namespace pass_lists_test {

using namespace spillway;
using namespace spillway::test;

namespace {

int programCount() { return std::max(120, qEnvironmentVariableIntValue("SPILLWAY_PROGRAMS")); }

/// Before each computation, the program prints a number for its expression.
ir::Program counting(ir::Program program, std::map<std::string, int>& numbers) {
  ir::Function& function = program.functions[0];
  for (ir::Block& block : function.blocks)
    for (const ir::Instruction& in : std::exchange(block.code, {})) {
      if (ir::isEvaluable(in.op)) {
        const int number =
            numbers.try_emplace(ir::printOperation(function, in), numbers.size()).first->second;
        block.code.push_back({.op = ir::Op::Print,
                              .args = {ir::Operand::literal(-77), ir::Operand::literal(number)}});
      }
      block.code.push_back(in);
    }
  return program;
}

/// A fault's line is that of the text that was read.
QString withoutLines(QString behaviour) {
  static const QRegularExpression place(R"(:?\d+:\d+:|line \d+)");
  return behaviour.remove(place);
}

}  // namespace

class PassListsTest : public CommandDriver {
  Q_OBJECT

 private slots:
  void everyListKeepsTheOutputAndIsReadBack() {
    const std::vector<std::string> names = pipeline::passNames();
    for (int seed = 1; seed <= programCount(); ++seed)
      for (const int kind : {0, 1, 2, 3}) {
        Random random(4 * seed + kind);
        std::vector<std::string> passes = {random.pick(std::array{"lvn", "sccp", "lcm"})};
        for (int more = seed % 2 * random.below(6); more > 0; --more)
          passes.insert(passes.begin() + random.below(2), random.pick(names));
        const bool isBril = kind == 3;
        const workbench::Source source{isBril ? "f.bril" : "f.tac",
                                       kind == 0 ? randomFlow(seed, {.hasPointers = seed % 4 == 0})
                                       : kind == 1 ? randomFlow(seed + 100'000)
                                       : kind == 2 ? randomTextbookProgram(seed)
                                                   : randomBrilProgram(seed)};
        const auto compilation = workbench::build(
            source, {.k = isBril ? 8 : 12, .passes = passes, .keepsToBril = isBril});
        ir::Program after = *compilation->program();
        for (std::size_t i = 0; i < after.functions.size(); ++i)
          after.functions[i] = compilation->units[i].lowered;
        const Arguments arguments =
            kind < 2 ? Arguments{"a=3", fmt::format("b={}", seed % 5)} : Arguments();
        const std::string text =
            isBril ? front::writeBril(after, false) : front::writeTextbook(after);
        const std::string report =
            fmt::format("{}\n{}\n{}", fmt::join(passes, ","), source.text, text);
        const QString expected = withoutLines(behaviourOf(*compilation->program(), arguments));
        QVERIFY2(withoutLines(behaviourOf(after, arguments)) == expected, report.c_str());
        Notes notes;
        QVERIFY2(withoutLines(behaviourOf(
                     std::get<ir::Program>(workbench::read({source.name, text}, {}, notes)),
                     arguments)) == expected,
                 report.c_str());
      }
  }

  void codeMotionNeverComputesAnExpressionMoreOften() {
    int saved = 0;
    for (int seed = 1; seed <= 2 * programCount(); ++seed) {
      const ir::Program before = programOf(randomFlow(seed));
      ir::Program after = before;
      after.functions[0] =
          analysis::CodeMotion(
              analysis::nodesForMotion(before.functions[0], {.movesByBlock = seed % 3 == 0}, true),
              {})
              .after();
      for (const Arguments& arguments : {Arguments{"a=1", "b=2"}, Arguments{"a=-4", "b=5"}}) {
        QCOMPARE(behaviourOf(after, arguments), behaviourOf(before, arguments));
        std::map<std::string, int> numbers;
        const QStringList old = behaviourOf(counting(before, numbers), arguments).split('\n');
        const QStringList now = behaviourOf(counting(after, numbers), arguments).split('\n');
        if (old.filter("returned").empty()) continue;  // A fault cuts a path short.
        for (const auto& [expression, number] : numbers) {
          const QString mark = QString("-77 %1").arg(number);
          QVERIFY2(now.count(mark) <= old.count(mark),
                   (expression + "\n" + randomFlow(seed)).c_str());
          saved += static_cast<int>(old.count(mark) - now.count(mark));
        }
      }
    }
    QVERIFY(saved > programCount());
  }

  void optimisedCIsCThatDoesTheSame_data() {
    QTest::addColumn<QByteArray>("text");
    for (const std::filesystem::path& file : filesUnder(sourcePath("tests/c/programs"), ".c"))
      QTest::newRow(file.filename().c_str()) << QByteArray::fromStdString(contentsOf(file));
    for (const char* file : {"tests/c/projects/variadic.c", "tests/c/projects/library.c"})
      QTest::newRow(file) << QByteArray::fromStdString(contentsOf(sourcePath(file)));
  }
  void optimisedCIsCThatDoesTheSame() {
    QFETCH(const QByteArray, text);
    write("f.c", text);
    const QByteArray input =
        QByteArray::fromStdString(contentsOf(sourcePath("tests/c/projects/input")));
    for (const QString flags : {"--target rv64", "--target x86-64 --passes lvn,sccp,lcm,lvn",
                                "--target rv32 --passes lcm,sccp"}) {
      const Result expected = spillway("run f.c " + flags, input);
      if (expected.status != 0 && flags.contains("rv32")) continue;
      QFile::remove(folder_.filePath("out.c"));
      const Result written = spillway("optimise f.c -o out.c " + flags);
      QVERIFY2(written.status == 0, qPrintable(written.err));
      const Result again = spillway("run out.c " + flags.section(' ', 0, 1), input);
      QVERIFY2(again.status == expected.status, qPrintable(flags + again.err));
      QCOMPARE(again.out, expected.out);
    }
  }

  void arraysKeepTheirAddressesAndJsonStaysJson() {
    write("f.tac",
          "i := 0\nL: a[i] := i\nb[i] := 7\nc[0] := 1\nc := c + 1\ni := i + 1\nif i < 4 goto "
          "L\nprint a[2], b[2], c[-1]\n");
    QCOMPARE(spillway("optimise f.tac -o out.tac").status, 0);
    QCOMPARE(spillway("run out.tac").out, "2 7 1\n");
    write(
        "f.json",
        R"({"functions": [{"name": "main", "instrs": [{"op": "const", "dest": "a.b", "type": "int", "value": 4},
                        {"op": "add", "dest": "%1", "type": "int", "args": ["a.b", "a.b"]}, {"op": "print", "args": ["%1"]}]}]})");
    QCOMPARE(spillway("optimise f.json -o out.json --passes sccp").status, 0);
    QCOMPARE(spillway("run out.json").out, "8\n");
  }
};

QTEST_GUILESS_MAIN(PassListsTest)

}  // namespace pass_lists_test

#include "pass_lists_test.moc"
