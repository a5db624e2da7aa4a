// `spillway compare`, as a script sees it.
#include <QJsonArray>

#include "tests/app/command_driver.h"
#include "tests/support/book_cases.h"
#include "tests/support/random_program.h"

namespace compare_test {

using namespace spillway::test;

namespace {

constexpr const char* kDiamond = "graph { k=2; w -- x -- z -- y -- w }";

QJsonObject runNamed(const QJsonObject& json, const QString& name) {
  for (const auto& run : json["runs"].toArray())
    if (run.toObject()["name"] == name) return run.toObject();
  return {};
}

QString namesIn(const Result& result) {
  QStringList names;
  for (const auto& run : result.json()["runs"].toArray())
    names.push_back(run.toObject()["name"].toString());
  return names.join(" | ");
}

}  // namespace

class CompareTest : public CommandDriver {
  Q_OBJECT

 private slots:
  void initTestCase() {
    write("diamond.dot", kDiamond);
    write("loop.tac", kAppelLoop);
    write("gcd.tac", contentsOf(sourcePath("tests/support/gcd.tac")).c_str());
    write("scan.tac", contentsOf(sourcePath("samples/linear-scan.tac")).c_str());
  }

  void comparesEveryAllocatorWithTheOptimum() {
    const Result result = spillway("compare diamond.dot --json");
    QCOMPARE(result.status, 0);
    QCOMPARE(namesIn(result),
             "mlrisc | appel | briggs | chaitin | linear-scan | optimal | top-down | bottom-up | "
             "chordal");
    const QJsonObject json = result.json();
    QCOMPARE(json["optimum"].toObject(),
             (QJsonObject{{"spill_cost", 0}, {"move_cost", 0}, {"proven", true}}));
    const QJsonObject chaitin = runNamed(json, "chaitin");
    QCOMPARE(chaitin["spills"], 1);
    QCOMPARE(chaitin["distance"]["spill_cost"], 1);
    QVERIFY(chaitin["executed"].isNull());
    QCOMPARE(chaitin["parts_at"]["step"], 2);
    QCOMPARE(chaitin["parts_at"]["steps"][0]["kind"], "potential-spill");
    QCOMPARE(chaitin["parts_at"]["steps"][1]["kind"], "spill");
    QVERIFY(runNamed(json, "briggs")["parts_at"].isNull());
  }

  void itsFiguresAreThoseOfTheOtherCommands() {
    const QJsonObject json = spillway("compare loop.tac --json -- r1=7 r2=3").json();
    for (const QString name : {"appel", "chaitin", "linear-scan", "optimal"}) {
      const QJsonObject run = runNamed(json, name);
      const QString options = " loop.tac --allocator " + name;
      QCOMPARE(spillway("run" + options + " --stats stats.json -- r1=7 r2=3").status, 0);
      QCOMPARE(run["executed"].toObject(),
               QJsonDocument::fromJson(read("stats.json").toUtf8()).object());
      const QJsonObject alone = spillway("alloc --json" + options).json();
      QCOMPARE(run["moves"], alone["functions"][0]["moves"]);
      QCOMPARE(run["rounds"], alone["functions"][0]["rounds"]);
      QCOMPARE(run["proven"], alone["functions"][0]["proven"]);
      QCOMPARE(run["spills"].toInt(), alone["functions"][0]["spilled"].toArray().size());

      const QStringList steps = spillway("steps --stage allocate --json" + options).out.split('\n');
      QCOMPARE(
          run["parts_at"]["steps"][1].toObject(),
          QJsonDocument::fromJson(steps[run["parts_at"]["step"].toInt() - 1].toUtf8()).object());
    }
  }

  void nothingIsCountedForInputsThatNobodyChose() {
    for (const QString arguments : {"", " -- r1=48"}) {
      const QJsonObject json = spillway("compare gcd.tac -k 3 --json --plot" + arguments).json();
      QVERIFY(json["unchosen"].toArray().contains("r2"));
      QVERIFY(runNamed(json, "mlrisc")["executed"].isNull());
      QCOMPARE(json["plot"]["cost"], "estimate");
    }
    const QString text = spillway("compare gcd.tac -k 3").out;
    QVERIFY2(!text.contains("cycles") && text.contains("-- r1=… r2=…"), qPrintable(text));
    QCOMPARE(spillway("compare gcd.tac -k 3 --cost cycles").status, 1);
  }

  void countsSayWhichInputsTheyAreFor() {
    write("suggests.tac", (read("gcd.tac") + "# ARGS: r1 = 48, r2=18\r\n").toUtf8());
    const QString text = spillway("compare gcd.tac -k 3 -- r1=48 r2=18").out;
    QVERIFY2(text.contains("with r1=48 r2=18") && text.contains("the same for any r3"),
             qPrintable(text));
    QCOMPARE(spillway("compare suggests.tac -k 3").out, text);

    const QJsonObject json =
        spillway("compare suggests.tac -k 3 --json --choose \"spill b\"").json();
    QVERIFY(runNamed(json, "mlrisc, spill b").value("executed")["spill_loads"].toInt() >
            runNamed(json, "mlrisc").value("executed")["spill_loads"].toInt() + 3);
  }

  void onlyInputsThatCanChangeACountAreAskedFor() {
    const auto asked = [&](const char* code) {
      const Result result = spillway("compare - --json --allocator appel", code);
      return result.json().value("unchosen").toVariant().toStringList().join(' ');
    };
    QCOMPARE(asked("x := a * b\nreturn x"), "");
    QCOMPARE(asked("x := a / b\nreturn x"), "b");
    QCOMPARE(asked("t := a + 1\nif t > 0 goto L\nb := b + 1\nL: return b"), "a");
    QCOMPARE(asked("M[0] := a\nt := M[0]\nif t > 0 goto L\nb := b + 1\nL: return b"), "a");
  }

  void noRunIsShownBelowTheOptimum() {
    const QJsonObject gcd = spillway("compare gcd.tac -k 3 --json").json();
    QVERIFY(gcd["optimum"]["proven"].toBool());
    QVERIFY(runNamed(gcd, "chaitin").value("distance")["spill_cost"].toInt() > 0);

    int held = 0;
    for (int seed = 1; seed <= 6; ++seed) {
      const QJsonObject json =
          spillway(QString("compare - --json --solver-time 1 -k %1").arg(3 + seed),
                   randomTextbookProgram(seed).c_str())
              .json();
      for (const auto& run : json["runs"].toArray()) {
        const QJsonObject distance = run.toObject().value("distance").toObject();
        QVERIFY(distance["spill_cost"].toDouble() >= 0 && distance["move_cost"].toDouble() >= 0);
        held += distance.isEmpty() ? 0 : 1;
      }
    }
    QVERIFY(held > 24);
  }

  void aRunThatBreaksTheOptimumsRuleIsNotHeldAgainstIt() {
    write("brief.dot", "graph { k=2; a -- b -- c -- a; a [brief=true]; b [cost=5]; c [cost=5] }");
    const QString text = spillway("compare brief.dot --choose \"spill a\"").out;
    QVERIFY2(text.contains("has spill cost 1 and move cost 0, but is not held against it, as it "
                           "spills values that the optimum must spare"),
             qPrintable(text));
    QVERIFY(!text.contains(QRegularExpression("[-−]4")));
  }

  void runsAreAllocatorsSwitchesOrChoices() {
    const auto runs = [&](const QString& options) {
      return namesIn(spillway("compare loop.tac --json " + options));
    };
    QCOMPARE(runs("--allocator appel --allocator briggs,chaitin"), "appel | briggs | chaitin");
    QCOMPARE(runs("--allocator appel"), "mlrisc | appel");
    QCOMPARE(runs("--with no-biased"), "mlrisc | mlrisc, no-biased");
    QCOMPARE(runs("--with \"--allocator Appel --george never\" --with \"george=either; spill b\""),
             "appel, george=never | mlrisc, george=either, spill b");
    QCOMPARE(runs("--allocator appel --choose \"spill b\""), "appel | appel, spill b");

    const QJsonObject chosen = runNamed(
        spillway("compare loop.tac --json --choose \"spill b\"").json(), "mlrisc, spill b");
    QCOMPARE(chosen["parts_at"]["steps"][0]["nodes"][0], "c");
    QCOMPARE(chosen["parts_at"]["steps"][1]["nodes"][0], "b");
  }

  void aSharedSettingGoesToThoseThatHaveIt() {
    const QJsonObject json = spillway("compare loop.tac --json --george never").json();
    QCOMPARE(runNamed(json, "appel").value("settings")["george"], "never");
    QVERIFY(runNamed(json, "chaitin").value("settings")["george"].isUndefined());
  }

  void plotsCostAgainstK() {
    const QJsonObject json =
        spillway("compare scan.tac --json --allocator appel,linear-scan --range 1..4 --cost spills")
            .json();
    const QJsonArray points = json["plot"]["series"][0]["points"].toArray();
    QCOMPARE(points.size(), 3);  // One register is too few.
    QCOMPARE(points[1].toObject(), (QJsonObject{{"k", 3}, {"cost", 1}}));
    QCOMPARE(points[2].toObject(), (QJsonObject{{"k", 4}, {"cost", 0}}));

    QCOMPARE(spillway("compare scan.tac --plot -o plot.svg").status, 0);
    QVERIFY(read("plot.svg").contains("K, the number of registers"));
    QVERIFY(read("plot.svg").contains("linear-scan"));
  }

  void writesItsTableAsTextAndAsData() {
    const QString text = spillway("compare diamond.dot --allocator briggs,chaitin").out;
    QVERIFY2(text.contains(QRegularExpression("\nchaitin +\\| +1 +1 +0 +1 \\| +\\+1 ")),
             qPrintable(text));
    QVERIFY(text.contains("part at step 2 of allocate"));
    QCOMPARE(spillway("compare diamond.dot -o table.csv").status, 0);
    QVERIFY2(read("table.csv").contains("\nchaitin,1,1,0,1,1,"), qPrintable(read("table.csv")));
  }

  void aProgramThatDoesNotEndIsStillCompared() {
    write("forever.tac", "x := 0\nagain: x := x + 1\ngoto again\n");
    const Result result = spillway("compare forever.tac --json --limit 1000");
    QCOMPARE(result.status, 0);
    QVERIFY(result.json().contains("not_run"));
  }

  void mistakesGetAMessage_data() {
    QTest::addColumn<QString>("options");
    QTest::addColumn<int>("status");
    QTest::addColumn<QString>("message");
    const auto row = [](const char* options, int status, const char* message) {
      QTest::newRow(options) << options << status << message;
    };
    row("--with greedy", 2, "greedy is not an allocator");
    row("--with \"linear-scan, spans\"", 2, "--spans is a switch of mlrisc, not of linear-scan");
    row("--with \"appel briggs\"", 2, "cannot be both appel and briggs");
    row("--with george", 2, "george needs a value");
    row("--with \"optimal, spill c\"", 2, "no free choice");
    row("--allocator chaitin,briggs --spans", 2,
        "none of the allocators compared has the setting spans");
    row("--range 9..3", 2, "rising");
    row("--range many", 2, "such as 3..12");
    row("--with \"spill nobody\"", 1, "was never legal");
    row("-k 1", 1, "K = 1 is too small");
    row("-o table.dot", 2, "not a graph");
    row("-o loop.tac", 2, "cannot tell the format of loop.tac");
  }
  void mistakesGetAMessage() {
    QFETCH(QString, options);
    QFETCH(int, status);
    QFETCH(QString, message);
    const Result result = spillway("compare loop.tac " + options);
    QVERIFY2(result.err.contains(message), qPrintable(result.err));
    QCOMPARE(result.status, status);
  }
};

QTEST_GUILESS_MAIN(CompareTest)

}  // namespace compare_test

#include "compare_test.moc"
