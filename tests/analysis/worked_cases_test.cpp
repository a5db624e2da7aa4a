// Small cases that were worked on paper, through the commands.
#include <QJsonArray>

#include "tests/app/command_driver.h"

namespace worked_cases_test {

using namespace spillway::test;

namespace {

constexpr const char* kLoop = R"(B0: k := 3
    x := a + b
    i := 0
B1: if i >= 10 goto B3
B2: x := a * k
    i := i + 3
    goto B1
B3: y := a * k
    return x
)";

constexpr const char* kTangle = R"(A: x := 1
B: if x < 1 goto D
C: if x < 2 goto E else F
D: x := 2
E: if x < 3 goto B
F: return x
)";

QString compact(const QJsonValue& value) {
  return QString(QJsonDocument(QJsonArray{value}).toJson(QJsonDocument::Compact))
      .remove('"')
      .mid(1)
      .chopped(1);
}

}  // namespace

class WorkedCasesTest : public CommandDriver {
  Q_OBJECT

  QJsonValue analyse(const QByteArray& code, const QString& arguments,
                     const QString& file = "f.tac") {
    write(file, code);
    const Result result = spillway("analyse " + file + " --json --analysis " + arguments);
    if (result.status != 0) qWarning() << result.err;
    return result.json().value("functions")[0];
  }
  /// One field of every block.
  QString column(const QByteArray& code, const QString& arguments, const QString& key,
                 const QString& file = "f.tac") {
    QStringList values;
    for (const QJsonValue block : analyse(code, arguments, file)["blocks"].toArray())
      values << compact(block[key]);
    return values.join(' ');
  }
  QString optimised(const QByteArray& code, const QString& passes) {
    write("f.tac", code);
    return spillway("optimise f.tac --passes " + passes).out.replace('\n', "; ").simplified();
  }

 private slots:
  void leadersBeginBlocks() {
    const QByteArray code =
        "s := 0\ntop: if n <= 0 goto done\nt := n & 1\nif t == 0 goto even\ns := s + n\n"
        "even: n := n - 1\ngoto top\ndone: return s\n";
    QCOMPARE(column(code, "blocks", "line"), "1 2 3 5 6 8");
    QCOMPARE(column(code, "blocks", "successors"), "[top] [done,B2] [even,B3] [even] [top] []");
    QCOMPARE(column("x := 1\nL: f(x)\nprint x\n", "blocks", "line"), "1 2");
    QCOMPARE(column("x := 1\nL: f(x)\nprint x\n", "blocks --conventions labels=targets,calls=end",
                    "line"),
             "1 3");
    QCOMPARE(column("if x goto L else L\nprint 1\nL: if x goto L\n", "blocks", "successors"),
             "[L] [L]");
  }

  void dominanceBothWays() {
    QCOMPARE(column(kTangle, "dominators", "idom"), "null A B B B B");
    QCOMPARE(column(kTangle, "dominators", "frontier"), "[] [B] [E,F] [E] [B,F] []");
    QCOMPARE(column(kTangle, "dominators", "ipdom"), "B F F E F null");
    QCOMPARE(column(kTangle, "dominators", "depends_on"),
             "[] [[E,B]] [[B,C]] [[B,D]] [[B,D],[C,E]] []");
    const QString steps = spillway("steps f.tac --stage dominators").out;
    QVERIFY(steps.contains("Sweep 2 has changed nothing") &&
            steps.contains("Sweep 2 changes nothing"));
    QCOMPARE(column("L: x := x - 1\nif x goto L\nprint x\n", "dominators", "frontier"), "[L] []");
    QCOMPARE(column("A: if x goto C\nB: goto B\nC: print x\n", "dominators", "ipdom"),
             "null null null");
  }

  void loopsAndReducibility() {
    QJsonValue found = analyse(kTangle, "loops");
    QCOMPARE(compact(found["loops"]) + compact(found["reducible"]),
             "[{blocks:[B,C,D,E],header:B}]true");
    found = analyse(QByteArray(kTangle).replace("x := 1", "if x goto E"), "loops");
    QCOMPARE(compact(found["loops"]) + compact(found["reducible"]), "[]false");
    const QByteArray twice = "H: if x goto H\nT: if y goto H\nprint x\n";
    QCOMPARE(compact(analyse(twice, "loops")["loops"]), "[{blocks:[H,T],header:H}]");
    QCOMPARE(compact(analyse(twice, "loops --conventions loops=separate")["loops"]),
             "[{blocks:[H],header:H},{blocks:[H,T],header:H}]");
  }

  void theDataflowProblems_data() {
    QTest::addColumn<QString>("analysis");
    QTest::addColumn<QString>("in");
    QTest::addColumn<int>("sweeps");
    QTest::addColumn<int>("visits");
    QTest::newRow("reaching") << "reaching-definitions" << "[1,2,3,5,6]" << 3 << 7;
    QTest::newRow("live") << "liveness" << "[a,i,k,x]" << 2 << 5;
    QTest::newRow("available") << "available-expressions" << "[a + b]" << 2 << 5;
    QTest::newRow("busy") << "very-busy-expressions" << "[a * k]" << 3 << 6;
    QTest::newRow("constants") << "constants" << "{k:3}" << 3 << 8;
  }
  void theDataflowProblems() {
    QFETCH(const QString, analysis);
    const QJsonValue found = analyse(kLoop, analysis);
    QTEST(compact(found["blocks"][1]["in"]), "in");
    QTEST(found["sweeps"].toInt(), "sweeps");
    QTEST(analyse(kLoop, analysis + " --conventions solver=worklist")["visits"].toInt(), "visits");
  }

  void signsAndIntervals() {
    const auto ofI = [&](const QString& arguments, int block) {
      return compact(analyse(kLoop, arguments)["blocks"][block]["in"]["i"]);
    };
    QCOMPARE(ofI("signs", 1), "-0+");
    QCOMPARE(ofI("signs --conventions integers=unbounded", 1), "0+");
    QCOMPARE(ofI("signs --conventions integers=unbounded,signs=flat", 1), "-0+");
    QCOMPARE(ofI("intervals", 1) + ofI("intervals", 3), "[0,12][10,12]");
    QVERIFY(spillway("steps f.tac --stage intervals")
                .out.contains("i has grown to [0, 3], and is widened to [0, +∞]"));
    QCOMPARE(ofI("intervals --conventions refinement=off", 1), "[null,null]");
    QCOMPARE(ofI("intervals --conventions refinement=off,integers=unbounded", 1), "[0,null]");
    QCOMPARE(column("x := 1\nif x < 1 goto L\nreturn\nL: print x\n", "intervals", "in"),
             "{x:[null,null]} {x:[1,1]} null");
  }

  void brilAndCAreAnalysedByTheirOwnVariables() {
    const QByteArray c =
        "int f(int n) {\n int s = 0, k = 4;\n for (int i = 0; i < 100; i++)\n  s += k * n;\n "
        "return s;\n}\n";
    QVERIFY(column(c, "intervals", "in", "f.c").contains("i:[0,99],k:[4,4],n:[null,null]"));
    QVERIFY(column(c, "liveness", "in", "f.c").contains("[i,k,n,s]"));
    const QByteArray bril =
        "@main {\n i: int = const 0;\n n: int = const 5;\n.top:\n c: bool = lt i n;\n br c .body "
        ".end;\n"
        ".body:\n one: int = const 1;\n i: int = add i one;\n jmp .top;\n.end:\n print i;\n}\n";
    QVERIFY(column(bril, "intervals", "in", "f.bril").contains("{i:[5,5],n:[5,5]"));
    QCOMPARE(column(bril, "constants", "in", "f.bril"), "{} {n:5} {n:5} {n:5}");
  }

  void theTraps() {
    QCOMPARE(column("a := a + b\nL: print a\n", "available-expressions", "in"), "[] []");
    QCOMPARE(column("x := a + b\nL: goto L\n", "very-busy-expressions", "out"), "[] []");
    QCOMPARE(column("L: x := a + b\nif x goto L\nprint x\n", "available-expressions", "in"),
             "[] [a + b]");
    const QByteArray aliased = "x := 1\np := &x\ny := x + 1\nL: *p := 2\nE: z := *p\n";
    QCOMPARE(column(aliased, "constants", "in"), "{} {x:1,y:2} {y:2}");
    QCOMPARE(column(aliased, "available-expressions", "in"), "[] [x + 1] []");
    QCOMPARE(column(aliased, "reaching-definitions", "in"), "[] [1,2,3] [1,2,3,4]");
    QCOMPARE(column(aliased, "liveness", "in"), "[] [p,x] [p,x]");
    QCOMPARE(column("x := 1 / 0\nL: print x\n", "constants", "in"), "{} {}");
  }

  void aFactAnswersWhyWithAPath() {
    write("f.tac", kLoop);
    const auto why = [&](const QString& analysis, const QString& fact) {
      return spillway("analyse f.tac --analysis " + analysis + " --why \"" + fact + "\"").out;
    };
    QVERIFY(
        why("reaching-definitions", "in B3: 5")
            .contains("5 (“x := a * k”) makes it, and nothing overwrites it along B2 → B1 → B3"));
    QVERIFY(why("available-expressions", "in B3: a * k").contains("not available"));
    QVERIFY(why("liveness", "out B0: x")
                .contains("9 (“return x”) reads it, and nothing overwrites it along B0 → B1 → B3"));
    QVERIFY(why("constants", "in B1: i").contains("3 (“i := 0”) as 0 and 6 (“i := i + 3”)"));
  }

  void aLecturersOwnProblem() {
    const QByteArray clean =
        "facts: variables\ndirection: forward\nmeet: intersection\nboundary: inputs\ngen: "
        "written\nkill: none\n";
    const QByteArray typed =
        "\xEF\xBB\xBF"
        "Definite assignment\r\n\r\nGEN = Written  # so\r\nFacts: VARIABLES; Direction:forwards\r\n"
        "meet:\tmust\r\nboundary: (inputs + none) & all\r\n";
    for (const QByteArray& text : {clean, typed}) {
      write("own.txt", text);
      QCOMPARE(column(kLoop, "own.txt", "in"), "[a,b] [a,b,i,k,x] [a,b,i,k,x] [a,b,i,k,x]");
    }
    for (const auto& [mistake, message] :
         {std::pair("gen: computed",
                    "own.txt:7:6: computed is a set of expressions, where one of variables"),
          {"gen: read +", "own.txt:7:12: a set is needed"},
          {"meet: union", "meet is given twice"},
          {"kill at jump: read", "own.txt:7:9: a kind of statement"},
          {"kil: read", "own.txt:7:1:"}}) {
      write("own.txt", clean + mistake);
      const Result result = spillway("analyse f.tac --analysis own.txt");
      QVERIFY2(result.status == 1 && result.err.contains(message), qPrintable(result.err));
    }
  }

  void localValueNumbering() {
    const QByteArray code =
        "x := a + b\ny := b + a\nx := M[y]\nz := a + b\nM[a] := z\nu := M[z]\nw := M[a]\n";
    QStringList numbers;
    for (const QJsonValue value : analyse(code, "lvn")["blocks"][0]["values"].toArray())
      numbers << compact(value["number"]);
    QCOMPARE(numbers.join(' '), "3 3 4 3 5 3");
    QCOMPARE(optimised(code, "lvn"),
             "x := a + b; y := x; x := M[y]; z := y; M[a] := z; u := M[z]; w := y; live-in: a b;");
    QVERIFY(optimised("x := a - b\ny := b - a\nz := f(a)\nw := f(a)\n", "lvn")
                .contains("y := b - a; z := f(a); w := f(a)"));
    QVERIFY(optimised("x := a + b\nx := 1\ny := a + b\nz := x + 2\n", "lvn")
                .contains("y := a + b; z := 3"));
  }

  void conditionalConstants() {
    const QByteArray code =
        "B0: nop\nB1: f1 := phi(B0: 4, B3: f3)\ni1 := phi(B0: 0, B3: i2)\nif f1 == 4 goto B3\nB2: "
        "f2 := f1 + 1\n"
        "B3: f3 := phi(B1: f1, B2: f2)\ni2 := i1 + f3\nif i2 < n goto B1\nB4: return f3\n";
    QCOMPARE(column(code, "sccp", "visited"), "true true false true true");
    QStringList changes;
    for (const QString& line : spillway("steps f.tac --stage sccp --json").out.split('\n')) {
      const QJsonObject step = QJsonDocument::fromJson(line.toUtf8()).object();
      if (step["kind"] == "constant" || step["kind"] == "varies")
        changes << step["nodes"][0].toString() + " " + step["kind"].toString();
    }
    QCOMPARE(changes.join(", "),
             "f1 constant, i1 constant, f3 constant, i2 constant, i1 varies, i2 varies");
    QVERIFY(optimised(code, "sccp").contains("return 4") &&
            !optimised(code, "fold-constants").contains("return 4"));
    const QByteArray informed = "z := 0 * x\nif x != 3 goto L\ny := x + 1\nL: print z\n";
    QCOMPARE(compact(analyse(informed, "sccp --conventions zero=yes,tests=yes")["constants"]),
             "{y:4,z:0}");
  }

  void lazyCodeMotion() {
    const QByteArray code =
        "read a\nif a > 0 goto L\nx := a * b\nprint x\nL: y := a * b\nreturn y\n";
    const QJsonArray nodes = analyse(code, "lcm")["blocks"].toArray();
    const auto where = [&](const char* set) {
      QStringList names;
      for (const QJsonValue node : nodes)
        if (!node[set].toArray().empty()) names << node["name"].toString();
      names.sort();
      return names.join(' ');
    };
    QCOMPARE(where("anticipated"), "2 2→5 3 4 4→5 5");
    QCOMPARE(where("available"), "2→5 3 4 4→5 5 6");
    QCOMPARE(where("earliest"), "2");
    QCOMPARE(where("postponable") + "; " + where("latest"), "2→5 3; 2→5 3");
    QCOMPARE(where("used"), "2→5 3 4 4→5");
    QCOMPARE(where("insert") + "; " + where("replace"), "2→5 3; 3 5");
    QVERIFY(optimised(code, "lcm").contains("t := a * b; x := t; print x; L: y := t"));
    // An invariant leaves a loop that is sure to run, and stays in one that is not.
    QVERIFY(optimised("L: x := a * b\ni := i + x\nif i < n goto L\n", "lcm")
                .startsWith("t := a * b; L: x := t"));
    QVERIFY(optimised("L: if i >= n goto E\nx := a * b\ni := i + x\ngoto L\nE: print i\n", "lcm")
                .contains("x := a * b"));
    QVERIFY(
        !optimised("if a goto L\nx := a / b\nL: print a\ny := a / b\n", "lcm").contains("t :="));
  }

  void pointsTo() {
    const QByteArray code = "p := &a\nq := &b\nr := &p\n*r := q\ns := *r\nt := &c\ns := t\n";
    QCOMPARE(compact(analyse(code, "points-to --method andersen")["points_to"]),
             "{p:[a,b],q:[b],r:[p],s:[a,b,c],t:[c]}");
    QCOMPARE(compact(analyse(code, "points-to --method steensgaard")["points_to"]),
             "{p:[a,b,c],q:[a,b,c],r:[p],s:[a,b,c],t:[a,b,c]}");
    const QByteArray c =
        "#include <stdlib.h>\nint a, b, c;\nint *same(int *x) { return x; }\nint main(void) {\n "
        "int *p = &a, *q = &b, **r = &p;\n"
        " *r = q;\n int *s = *r, *t = same(&c);\n int *h = malloc(4);\n s = t;\n return *s + "
        "!h;\n}\n";
    QCOMPARE(compact(analyse(c, "points-to --function main", "f.c")["points_to"]),
             "{h:[heap8],p:[a,b],q:[b],r:[p],s:[a,b,c],t:[c]}");
    QCOMPARE(compact(analyse("p := &a\nq := f(p)\n", "points-to")["points_to"]["q"]),
             "[a,unknown]");
    const QByteArray waiting = "z := 0\np := &a\nq := &b\np := z\nq := z\n";
    QCOMPARE(compact(analyse(waiting, "points-to --method steensgaard")["points_to"]["p"]),
             "[a,b]");
    QCOMPARE(
        compact(analyse(
            waiting,
            "points-to --method steensgaard --conventions join=conditional")["points_to"]["p"]),
        "[a]");
  }

  void whatIsTooLargeOrMisspeltIsRefused() {
    write("f.tac", QByteArray("x := x + 1\n").repeated(20'001));
    QVERIFY(spillway("analyse f.tac --analysis constants")
                .err.contains("more than 20000 instructions"));
    QCOMPARE(spillway("analyze f.tac --analysis dominators").status, 0);
    QVERIFY(spillway("steps f.tac --stage dominators").err.contains("too many steps"));
    for (const char* flags :
         {"--analysis nonsense", "--analysis allocate", "--analysis loops --method andersen",
          "--analysis loops --conventions order=up", "--analysis loops --passes lvm", ""})
      QCOMPARE(spillway(QString("analyse f.tac ") + flags).status, 2);
  }
};

QTEST_GUILESS_MAIN(WorkedCasesTest)

}  // namespace worked_cases_test

#include "worked_cases_test.moc"
