// Right answers, in forms that the type checker of the property tests does not know.
#include <QTest>

#include "core/front/c.h"
#include "tests/teach/marking.h"

namespace reading_test {

using namespace spillway;
using namespace spillway::teach;
using namespace spillway::test;

namespace {

void verifyRight(const pipeline::Input& input, std::optional<Topic> topic,
                 const QStringList& answers) {
  for (const QString& answer : answers)
    VERIFY_SAYS(feedback({input, {}, topic}, answer.toStdString()) + answer, "Right: ");
}

constexpr const char* kBlock = "a := M[p]\nb := a + 1\nc := M[p + 8]\na := b * c\nlive-out: a\n";

}  // namespace

class ReadingTest : public QObject {
  Q_OBJECT

 private slots:
  void noWordIsReserved() {
    const pipeline::Input id = textbook("id := 1\nx := 2\ny := id + x\nreturn y\n");
    verifyRight(id, &kInterference, {"id -- x", "ID: 123\nid -- x", "id: x", "Name: Ada\nid,x"});
    verifyRight(id, {}, {"id -- x", "id: r1\nx: r2\ny: r1", "ID: 3\nid = r1\nx = r2\ny = r1"});
    verifyRight(
        textbook("in := 1\nout := in + 2\nlive := out * in\nreturn live\n"), &kLiveness,
        {"in 1:\nout 1: in\nin 2: in\nout 2: in out\nin 3: out, in\nout 3: live\nin 4: live"});
    verifyRight(graph(2, {"spill", "select", "step"}), {},
                {"simplify spill\nsimplify select\nsimplify step\nselect step r2\nselect select "
                 "r1\nselect spill r2",
                 "spill = r1\nselect = r2\nstep = r1"});
  }

  void anElementOrAFieldIsOneName() {
    Notes notes;
    const pipeline::Input input = front::readC(
        "struct n { long v; struct n *next; };\n"
        "long f(struct n *p, long *a) { return a[0] + p->next->v; }",
        notes);
    const Marking marking{input, {.level = 0}, &kAllocation};
    const std::string key = asLines(kAllocation.key(unitOf(input, &kAllocation, marking.options)));
    QVERIFY2(key.find("p->next") != std::string::npos, key.c_str());
    VERIFY_SAYS(feedback(marking, key) + key.c_str(), "Right: ");
  }

  void sets() {
    const QString plain = "in 1: n\nout 1: n s\nin 2: n s\nout 2: s\nin 3: s\nout 3:\n";
    verifyRight(
        textbook("s := 0\nl: s := s + n\nreturn s\n"), &kLiveness,
        {QString(plain).replace('\n', ' '), QString(plain).replace("n s", "ns"),
         QString(plain).replace("out 3:\n", ""), QString(plain).replace("out 3:", "out 3: n/a"),
         "Handed in 3 March\n" + plain + "In 2 hours\n",
         "line\tin\tout\n1\tn\tn, s\n2\tn, s\ts\n3\ts\t\n",
         "line,in,out\n1,n,\"n, s\"\n2,n s,s\n3,s,\n",
         "| Line | Live out | Live in |\n|-|-|-|\n| 1 | n s | n |\n| 2 | s | n s |\n|3|Ø|s|",
         "1: {n} {n,s}\n2: {n,s} {s}\n3: {s} {}",
         "Line 1:\n in: n\n out: n s\nLine 2:\n in: n s\n out: s\nLine 3:\n in: s\n out: none",
         "in 1: n\nout 1 = in 2 = {n, s}\nout[2] = in[3] = {s}\nin[3] = use ∪ (out − def) = {s}",
         "1. s := 0  in: n  out: n s\n2. l: s := s + n in: n s out: s\n3. return s in: s out: {}"});
  }

  void edges() {
    verifyRight(textbook("a := 1\nb := a + n\nc := b * 2\nd := a + c\nprint d\n"), &kInterference,
                {"a := 1\nb := a + n\nc := b * 2\nd := a + c\nprint d\n\na: n b c",
                 "1. a ← 1 | a -- n\n2. b ← a + n | a -- b\n3. c ← b * 2 | a -- c",
                 "a -- n a -- b a -- c", "a: {b, c, n}\nd: Ø", "{(a,n),(a,b),(a,c)}", "an ab ac",
                 "Edges: a–n, a–b, a–c", "graph G {\n a -- n;\n a -- b;\n a -- c;\n}",
                 "a interferes with b, c and n.", "A King\nGroup B\na,n\na,b\na,c",
                 "a -- n (line 1)\na -- b because a is live\na -- c\nb and c do not interfere",
                 "  a b c d n\na 0 1 1 0 1\nb 1 0 0 0 0\nc 1 0 0 0 0\nd 0 0 0 0 0\nn 1 0 0 0 0"});
    verifyRight(textbook(kBlock), &kDependence,
                {"1 -> 2 flow 2 -> 4 flow 3 -> 4 flow", "flow: 1->2, 2->4, 3->4\noutput: 1->4",
                 "Flow\n1 -> 2\n2 -> 4\n3 -> 4\nAnti\n2 -> 4", "1 flow 2\n2 flow 4\n3 flow 4",
                 "1 -> 2 flow (a)\n2 -> 4 flow on b\n3 -> 4 flow via c, delay 3"});
  }

  void schedules() {
    verifyRight(
        textbook(kBlock), &kScheduling,
        {"Question 2\n1. 3. 2. 4.", "1) 1. 3\n2) 2. 4", "1) Line 1. Line 3\n2) Line 2. Line 4"});
    verifyRight(textbook(kBlock), &kScheduling,
                {"1 → 3 → 2 → 4", "[1, 3, 2, 4]", "Homework 3\n1 3 2 4\nTotal: 6 cycles",
                 "Ada King\n2\n1 3 2 4", "6.035\n12/03/2026\n1\n3\n2\n4",
                 "cycle 1: 1\ncycle 2: 3\ncycle 3: stall\ncycle 4: 2\ncycle 5: 4",
                 "1. 1\n2. 3\n3. stall\n4. 2\n5. 4", "cycle\tline\n1\t1\n2\t3\n3\t-\n4\t2\n5\t4",
                 "1: a := M[p]\n3: c := M[p + 8]\n2: b := a + 1\n4: a := b * c"});
  }

  void kindsAndMoves() {
    verifyRight(
        textbook("i := 0\ns := 0\nl: a := i * 4\ns := s + a\ni := i + 1\nif i < 9 goto l\nprint s"),
        &kInduction,
        {"i: basic a: derived s: neither", "basic: i; derived: a; neither: s",
         "i is a basic induction variable\na is a derived one\ns is not an induction variable",
         "i: basic\na: derived from i\ns: neither basic nor derived\nI have no better idea"});
    verifyRight(
        textbook("a, b, c := b, a, a"), &kShuffle,
        {"a, b, c := b, a, a\nregisters: a b c tmp\nc := a\na := b\nb := c", "c := a a := b b := c",
         "c = a, t0 = a, a = b, b = t0", "mv c, a\nmv tmp, a\nmv a, b\nmv b, tmp",
         "A King\nmove c\ntmp := a\nmove a\nmove b"});
  }

  void stepsAndPlaces() {
    const QString steps =
        "simplify a\nsimplify b\nsimplify c\nselect c r1\nselect b r2\nselect a r1\n";
    verifyRight(graph(2, {"a", "b", "c"}), {},
                {QString(steps).replace('\n', ' '), QString(steps).replace(" r", " R "),
                 QString(steps).replace("simplify b", "simplify b [a, b]"),
                 "K = 2\nB. Ray\nWe cannot simplify b yet.\n" + steps + "Result: a = r1, b = r2",
                 "simplify a, b, c\nselect c r1, b r2, a r1", "r1: a c\nr2: b", "a, c: r₁\nb → r₂",
                 "Ada\n{\"a\": \"r1\", \"b\": \"r2\", \"c\": \"r1\"}",
                 "{“a”: “r1”, “b”: “r2”, “c”: “r1”}"});
  }

 private:
  static pipeline::Input graph(int k, const std::vector<std::string>& path) {
    front::GraphFile file{.name = "g", .k = k};
    for (const std::string& name : path) file.nodes.push_back({name});
    for (int i = 1; i < std::ssize(path); ++i) file.edges.push_back({i - 1, i});
    return pipeline::Graphs{file};
  }
};

QTEST_APPLESS_MAIN(ReadingTest)

}  // namespace reading_test

#include "reading_test.moc"
