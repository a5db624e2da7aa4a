// The command line, as a script sees it.
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QStringEncoder>
#include <QTest>

#include "tests/app/command_driver.h"
#include "tests/support/book_cases.h"
#include "tests/support/files.h"

namespace commands_test {

using namespace spillway::test;

namespace {

QString compact(const QJsonValue& value) {
  return QJsonDocument(QJsonArray{value})
      .toJson(QJsonDocument::Compact)
      .chopped(1)
      .mid(1)
      .replace('"', '\'');
}

}  // namespace

class CommandsTest : public CommandDriver {
  Q_OBJECT

 private slots:
  void initTestCase() { write("loop.tac", kAppelLoop); }

  void allocGivesItsJson() {
    const QJsonValue main = spillway("alloc loop.tac --json").json()["functions"].toArray().at(0);
    QCOMPARE(main["name"], "main");
    QCOMPARE(main["rounds"], 2);
    QCOMPARE(compact(main["assignment"]), "{'a':'r1','b':'r2','d':'r3','e':'r1'}");
    QCOMPARE(compact(main["spilled"]), "['c']");
    QCOMPARE(compact(main["moves"]), "{'remaining':1,'total':6}");
    QCOMPARE(main["code"].toArray().size(), 10);
  }

  void stepsGivesAnObjectALine() {
    const QStringList lines = spillway("steps loop.tac --stage allocate --json").out.split('\n');
    const QJsonObject step = QJsonDocument::fromJson(lines.value(4).toUtf8()).object();
    QCOMPARE(step["step"], 5);
    QCOMPARE(step["stage"], "allocate");
    QCOMPARE(step["function"], "main");
    QCOMPARE(step["kind"], "park");
    QCOMPARE(compact(step["nodes"]), "['e','a']");
    QCOMPARE(step["state"], "BRIGGS_MOVE");
    QCOMPARE(step["hicount"], 2);
    QVERIFY(spillway("steps loop.tac").out.contains(step["text"].toString()));
  }

  void shuffleOrdersOneCopy() {
    QCOMPARE(spillway("shuffle \"a, b := b, a\"").out, "tmp := a\na := b\nb := tmp\n");
    QCOMPARE(compact(spillway("shuffle \"(a) ← (b)\" --json").json()),
             "{'moves':[{'from':'b','to':'a'}]}");
    QCOMPARE(spillway("shuffle \"a, b := b, a\" --choose \"break b\"").out,
             "tmp := b\nb := a\na := tmp\n");
    QCOMPARE(spillway("shuffle \"a, a := b, c\"").status, 1);
    QCOMPARE(spillway("shuffle \"a, b := c\"").status, 1);
  }

  void scheduleGivesItsJson() {
    write("s.tac", "a := M[p]\nb := a + 1\nc := M[q]\n");
    const QJsonValue region = spillway("schedule s.tac --json").json()["regions"].toArray().at(0);
    QCOMPARE(region["function"], "main");
    QCOMPARE(region["nodes"][2]["line"], 3);
    QVERIFY(region["nodes"][3]["line"].isUndefined());
    QVERIFY(compact(region["edges"])
                .contains("{'delay':3,'from':1,'kind':'FLOW','register':'a','to':2}"));
    QCOMPARE(compact(region["order"]), "[1,3,2]");
    QCOMPARE(region["cycles_before"], 7);
    QCOMPARE(region["cycles_after"], 4);

    write("slow.machine", spillway("machines textbook").out.replace("load   3", "load 9").toUtf8());
    QCOMPARE(spillway("schedule s.tac --json --machine slow.machine")
                 .json()["regions"]
                 .toArray()
                 .at(0)["cycles_after"],
             10);
    write("bad.machine", "width 1\nlod 3\n");
    const Result bad = spillway("schedule s.tac --machine bad.machine");
    QCOMPARE(bad.status, 1);
    QVERIFY(bad.err.startsWith("bad.machine:2:1: "));
  }

  void statsGiveWhatMainReturned() {
    write("seven.c", "int main(void) { return 7; }\n");
    QCOMPARE(spillway("run seven.c --stats s.json").status, 0);
    QCOMPARE(QJsonDocument::fromJson(read("s.json").toUtf8())["returned"], 7);
  }

  void runKeepsStandardOutputForTheProgram() {
    write("square.tac", "y := n * n\nprint y\n");
    for (const char* venue : {"interpreter", "simulator"}) {
      const Result result =
          spillway(QString("run square.tac --on %1 --stats s.json -- n=-7").arg(venue));
      QCOMPARE(result.status, 0);
      QCOMPARE(result.out, "49\n");
      QCOMPARE(QJsonDocument::fromJson(read("s.json").toUtf8())["multiplies"], 1);
    }
  }

  void assemblyReadsStandardInput() {
    write("twice.s", "li a7, 5\necall\nadd a0, a0, a0\nli a7, 1\necall\n");
    QCOMPARE(spillway("run twice.s", "21\n").out, "42");
  }

  void clangsRawBytesInCommentsAreNoText() {
    const QByteArray code = "f: lbu a0, b\nret\n.data\nb:\n\t.byte\t138    # \x8a\n\t.byte\t0 # ";
    write("debug.s", code + '\0' + '\n');
    QVERIFY(spillway("run debug.s").err.contains("returned = 138"));
    write("latin.s", code + "\n.string \"\x8a\"\n");
    QVERIFY(spillway("run latin.s").err.startsWith("latin.s:7:10: this is not UTF-8"));
  }

  void compileAndExportWriteFiles() {
    QCOMPARE(spillway("compile loop.tac --target rv64 -o out.s").status, 0);
    QVERIFY(read("out.s").contains("main:"));
    QCOMPARE(spillway("export loop.tac --step 8 -o out.svg").status, 0);
    QVERIFY(read("out.svg").contains("Potential spill c"));
    QCOMPARE(spillway("export loop.tac --step 999 -o out.svg").status, 2);
    QVERIFY(read("out.svg").contains("Potential spill c"));
    QCOMPARE(spillway("compile loop.tac -o loop.tac").status, 2);
    QCOMPARE(read("loop.tac"), kAppelLoop);
  }

  void theManualAndTheManPageNameEveryCommand() {
    const auto page = [](const char* path) {
      return QString::fromStdString(contentsOf(sourcePath(path)));
    };
    const QStringList lines = spillway("--help").out.section("Subcommands:", 1).split('\n');
    int commands = 0;
    for (const QString& line : lines) {
      const QString name = line.section(' ', 2, 2).remove(',');
      if (name.isEmpty()) continue;
      ++commands;
      QVERIFY2(page("docs/reference/commands.md").contains("| `" + name + ' '), qPrintable(name));
      QVERIFY2(page("resources/desktop/spillway.1").contains(' ' + name + " \""), qPrintable(name));
    }
    QVERIFY(commands > 10);
  }

  void logsPassesOnlyWhenAsked() {
    QCOMPARE(spillway("alloc loop.tac").err, "");
    QVERIFY(spillway("alloc loop.tac --verbose").err.contains("allocate"));
    QCOMPARE(spillway("alloc loop.tac --log passes.log").err, "");
    QVERIFY(read("passes.log").contains("allocate"));
  }

  void aFileAsPeopleSaveItGivesTheSameResult() {
    const QString clean = spillway("alloc loop.tac").out;
    const QString text = kAppelLoop;
    QStringEncoder utf16(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom);
    for (const QByteArray& bytes :
         {"\xEF\xBB\xBF" + QString(text).replace('\n', "\r\n").toUtf8(), QByteArray(utf16(text)),
          ("Exercise 3: colour this\n\n" + text).toUtf8(),
          QString(text).replace("goto", "GOTO").replace(' ', '\t').toUtf8()})
      QCOMPARE(spillway("alloc -", bytes).out, clean);
  }

  void mistakesAreLocated_data() {
    QTest::addColumn<QByteArray>("text");
    QTest::addColumn<QString>("command");
    QTest::addColumn<int>("status");
    QTest::addColumn<QString>("message");
    const auto row = [](const char* name, const char* text, const char* command, int status,
                        const char* message) {
      QTest::newRow(name) << QByteArray(text) << command << status << message;
    };
    row("syntax", "a := 1\nb := a +\n", "alloc bad", 1, "bad:2:9: ");
    row("label", "a := 1\ngoto nowhere\n", "alloc bad", 1, "bad:2:6: ");
    row("type", "@main {\n  a: bool = const true;\n  b: int = add a a;\n}\n", "alloc bad", 1,
        "bad:3:16: ");
    row("small K", "a := 1\nb := a + c\nprint b\n", "alloc bad -k 1", 1,
        "bad:2:1: K = 1 is too small");
    row("Latin-1", "a := 1\nb\xE9 := 2\n", "alloc bad", 1, "bad:2:2: ");
    row("empty", "", "alloc bad", 1, "bad:1:1: ");
    row("absent", "", "alloc absent.tac", 1, "absent.tac");
    row("fault", "a := 0\nb := 1 / a\nprint b\n", "run bad", 3, "bad:2:");
    row("endless", "L: goto L\n", "run bad --limit 1000", 3, "bad:1:");
    row("option", "", "alloc bad --frobnicate", 2, "");
    row("K of 0", "a := 1\n", "alloc bad -k 0", 2, "spillway: K must be");
  }

  void mistakesAreLocated() {
    QFETCH(QByteArray, text);
    QFETCH(QString, command);
    QFETCH(QString, message);
    write("bad", text);
    const Result result = spillway(command);
    QTEST(result.status, "status");
    QVERIFY2(result.err.startsWith(message) && !result.err.isEmpty(), qPrintable(result.err));
    QCOMPARE(result.out, "");
  }
};

QTEST_GUILESS_MAIN(CommandsTest)

}  // namespace commands_test

#include "commands_test.moc"
