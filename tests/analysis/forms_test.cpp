// Answers on the analyses, as students write them.
#include <QRegularExpression>
#include <QTest>

#include "tests/teach/marking.h"

namespace forms_test {

using namespace spillway;
using namespace spillway::teach;
using namespace spillway::test;

namespace {

constexpr const char* kLoop =
    "B0: k := 3\nx := a + b\ni := 0\nB1: if i >= 10 goto B3\nB2: x := a * k\ni := i + 3\ngoto "
    "B1\nB3: y := a * k\nreturn x\n";
constexpr const char* kTangle =
    "A: x := 1\nB: if x < 1 goto D\nC: if x < 2 goto E else F\nD: x := 2\nE: if x < 3 goto B\nF: "
    "return x\n";
constexpr const char* kNumbers =
    "x := a + b\ny := b + a\nx := M[y]\nz := a + b\nM[a] := z\nu := M[z]\nw := M[a]\nv := a + b\n";
constexpr const char* kPointers = "p := &a\nq := &b\nr := &p\n*r := q\ns := *r\nt := &c\ns := t\n";
constexpr const char* kMotion =
    "read a\nif a > 0 goto L\nx := a * b\nprint x\nL: y := a * b\nreturn y\n";

QString marked(Topic topic, const char* code, const QString& answer, const char* weights = "",
               const char* conventions = "") {
  Rubric rubric = readRubric(weights, "");
  readConventions(conventions, rubric.conventions);
  return feedback({textbook(code), {}, topic, rubric}, answer.toStdString());
}

QString keyOn(Topic topic, const char* code) {
  return QString::fromStdString(asLines(topic->key(unitOf(textbook(code), topic))));
}

}  // namespace

class FormsTest : public QObject {
  Q_OBJECT

 private slots:
  void setsInAnyLayout_data() {
    QTest::addColumn<QString>("answer");
    QTest::newRow("brackets") << "OUT[B0] = {a+b}\nIN[B1] = {b + a}\nout(B1)={a+b}\nin of B2: a + "
                                 "b\nout[B2] = {a+b, a×k}\nIn B3 {a+b}\nout B3: a+b a*k";
    QTest::newRow("by block") << "B0: in = ∅, out = {a+b}\nB1: in = {a+b}; out = {a+b}\nB2\n in: "
                                 "a+b\n out: a+b, a*k\nB3:\nin = a+b\nout = a*k, a+b";
    QTest::newRow("by part") << "IN\nB0: none\nB1: a+b\nB2: a+b\nB3: a+b\n\nOut:\nB0 = a+b, B1 = "
                                "a+b\nB2: a+b, a*k\nB3: a+b, a*k";
    QTest::newRow("markdown") << "| Block | In | Out |\n|---|---|---|\n| B0 | | a+b |\n| B1 | a+b "
                                 "| a+b |\n| B2 | a+b | a+b, a*k |\n| B3 | a+b | a+b, a*k |";
    QTest::newRow("csv")
        << "block,out,in\r\nB0,a+b,\r\nB1,a+b,a+b\r\nB2,\"a+b, a*k\",a+b\r\nB3,\"a+b,a*k\",a+b\r\n";
    QTest::newRow("turned")
        << "\tB0\tB1\tB2\tB3\nin\t-\ta+b\ta+b\ta+b\nout\ta+b\ta+b\ta+b, a*k\ta+b, a*k";
    QTest::newRow("sweep by sweep") << "Sweep 1\nout B0: a+b\nin B1: a+b, a*k\nSweep 2\nin B1: a+b "
                                       "(because of the entry)\nout B1: a+b\n"
                                       "in B2: a+b\nout B2: a+b, a*k\nin B3: a+b\nout B3: a+b, a*k";
  }
  void setsInAnyLayout() {
    QFETCH(const QString, answer);
    VERIFY_SAYS(marked(&kAvailableExpressions, kLoop, answer, "gen=0,kill=0,sweeps=0"),
                "Right: 7 of 7");
  }

  void whatTheBooksDifferOnIsAccepted() {
    const QString reaching = keyOn(&kReachingDefinitions, kLoop);
    for (const auto& [ours, theirs] : {std::pair("sweeps: 3", "iterations: 2"),
                                       {"kill B2: 2, 3, 5, 6", "kill B2: d2, d3"},
                                       {"gen B2: 5, 6", "gen B2: (x, 5), i6"}}) {
      QVERIFY(reaching.contains(ours));
      VERIFY_SAYS(marked(&kReachingDefinitions, kLoop, QString(reaching).replace(ours, theirs)),
                  "Right: ");
    }
    VERIFY_SAYS(marked(&kReachingDefinitions, kLoop, reaching + "visits: B1 B0 B1 B2 B1 B2 B3", "",
                       "solver=worklist"),
                "Right: ");
    VERIFY_SAYS(marked(&kReachingDefinitions, kLoop, reaching + "visits: B0 B1 B2 B3", "",
                       "solver=worklist"),
                "Wrong: ");
    VERIFY_SAYS(marked(&kDominators, kTangle,
                       "\tA\tB\tC\tD\tE\tF\ndom\t\tA\tA B\tA B\tA B\tA "
                       "B\nidom\t\tA\tB\tB\tB\tB\nDF\t\tB\tE F\tE\tB F\t\n"
                       "ipdom\tB\tF\tF\tE\tF\texit\nDepends on\t\tE\tB->C\t(B, D)\tB, C\t"),
                "Right: ");
    VERIFY_SAYS(
        marked(&kBlocks, "s := 0\ntop: if n <= 0 goto done\nn := n - 1\ngoto top\ndone: return s\n",
               "blocks: P = 1, Q = 2, R = 3-4, S = {5}\nedges: entry -> P, P->Q, (Q,R), top - "
               "done, 4->2, S->exit"),
        "Right: 8 of 8");
    VERIFY_SAYS(
        marked(&kLoops, kTangle, "Back edges: (E, B)\nloop E->B: {B, C, D, E}\nReducible: true"),
        "Right: 3 of 3");
    VERIFY_SAYS(marked(&kLvn, kNumbers,
                       "line | number | becomes\n1 | v7 |\n2 | v7 | y := x\n3 | v1 | M[y]\n4 | v7 "
                       "| y\n6 | v2 | -\n7 | v7 | z\n8 | v7 | w"),
                "Right: ");
    VERIFY_SAYS(marked(&kLcm, kMotion, keyOn(&kLcm, kMotion).replace("2→5", "2-5")),
                "Right: 8 of 8");
    VERIFY_SAYS(marked(&kPointsTo, kPointers,
                       "Andersen\np -> a\np -> b\nq->b; r -> p\npts(s) = {a,b,c}\nt: c\n"
                       "Steensgaard's:\np: a b c\nq: a b c\nr: p\ns: a b c\nt: a b c"),
                "Right: 10 of 10");
    VERIFY_SAYS(marked(&kIntervals, kLoop,
                       keyOn(&kIntervals, kLoop)
                           .replace("k = [3, 3]", "k ↦ 3, a: [−∞, +inf]")
                           .replace("[0, 12]", "[0..12]")),
                "Right: ");
    VERIFY_SAYS(marked(&kConstants, kLoop,
                       keyOn(&kConstants, kLoop).replace("in B1: ", "in B1: i = ⊥, (x, NAC), ")),
                "Right: ");
    VERIFY_SAYS(
        marked(&kConstants, kLoop, keyOn(&kConstants, kLoop).replace("in B1: ", "in B1: i = ⊥, "),
               "", "lattice=join"),
        "Wrong: ");
  }

  void oneSlipCostsOneMarkAndIsExplained() {
    QString answer = keyOn(&kConstants, kLoop).replace("k = 3", "k = 4");
    VERIFY_SAYS(marked(&kConstants, kLoop, answer), "Wrong: 6 of 7");
    answer = keyOn(&kAvailableExpressions, kLoop).replace("in B3: a + b", "in B3: a + b, a * k");
    VERIFY_SAYS(marked(&kAvailableExpressions, kLoop, answer),
                "in B3: a * k does not belong. a * k is not available at the start of B3");
    // Sets that are too large can satisfy the equations round a loop.
    answer = keyOn(&kLiveVariables, kLoop)
                 .replace(QRegularExpression("((?:in|out) B[12]|out B0): "), "\\1: y, ")
                 .replace("in B0: ", "in B0: y, ");
    VERIFY_SAYS(marked(&kLiveVariables, kLoop, answer), "Wrong: ");
    VERIFY_SAYS(
        marked(&kLvn, kNumbers, keyOn(&kLvn, kNumbers).replace("becomes 4: y", "becomes 4: x")),
        "a variable that still holds it");
    VERIFY_SAYS(
        marked(&kLvn, kNumbers, keyOn(&kLvn, kNumbers).replace("number 6: 5", "number 6: 4")),
        "Wrong: 10 of 11");
  }

  void phisAndTheirUses() {
    const char* code =
        "B0: i := 0\nm := 0\nB1: v := M[i]\nif v <= m goto B3\nB2: m := v\nB3: i := i + 1\nif i < "
        "8 goto B1\nB4: print m\n";
    const QString uses =
        "reads 3: i = B1\nreads 4: m = φ(B1), v = 3\nreads 6: i = b1\nreads 7: i = 6\nreads 8: m = "
        "phi B3\n";
    VERIFY_SAYS(marked(&kSsa, code, "phi B1: i, m\nphi B3: m\n" + uses), "Right: 8 of 8");
    VERIFY_SAYS(marked(&kSsa, code, "φ B1: i, m, v\nφ B3: m\n" + uses), "Right: 8 of 8");
    VERIFY_SAYS(marked(&kSsa, code, "phi B1: i, m\nphi B3: m, i\n" + uses),
                "phi B3: i does not belong");
  }
};

QTEST_APPLESS_MAIN(FormsTest)

}  // namespace forms_test

#include "forms_test.moc"
