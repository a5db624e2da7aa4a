// Structured SSA: what is built for each kind of statement, and the invariants on any program.
#include "core/front/structured/printer.h"
#include "core/ir/printer.h"
#include "tests/c/random_c.h"
#include "tests/c/sources.h"
#include "tests/c/verifier.h"
#include "tests/front/checks.h"

namespace structured_test {

using namespace spillway;
using namespace spillway::test;
using namespace spillway::structured;

namespace {

/// The finished body on one line, without its name.
QString treeOf(const std::string& text, const std::string& function = "f") {
  const auto record = recordOf(text, function);
  verify(record->built);
  verify(record->finished);
  return qt(print(record->finished)).section('\n', 1).simplified();
}

QString orderOf(const std::string& text) {
  const auto record = recordOf(text);
  QStringList order;
  for (const NodeId id : nodeOrder(record->finished))
    order << QString("%1%2")
                 .arg(qt(std::string(nameOf(record->finished.nodes[id].kind))))
                 .arg(id.index);
  return order.join(' ');
}

QString complaintAbout(const Body& body) {
  try {
    verify(body);
  } catch (const InternalError& error) {
    return QString(error.what()).section('\n', 0, 0).section(": ", 1);
  }
  return "none";
}

}  // namespace

class StructuredTest : public QObject {
  Q_OBJECT

 private slots:
  void armsThatDisagreeGetPhisInOrderOfDeclaration() {
    QCOMPARE(
        treeOf(
            "int f(int c, int x, int y, int z) { if (c) { y = x; x = 1; } else x = z; return x; }"),
        "ENTRY c, x, y, z IF COND c then: BLOCK y.1 = x x.1 = 1 else: BLOCK x.2 = z "
        "JOIN x.3 = phi(x.1, x.2) y.2 = phi(y.1, y) RETURN x.3");
  }

  void anArmThatLeavesTakesNoPartInTheJoin() {
    QCOMPARE(treeOf("int f(int x) { if (x) { x = 1; return x; } return x; }"),
             "ENTRY x IF COND x then: BLOCK x.1 = 1 RETURN x.1 else: BLOCK JOIN RETURN x");
    QCOMPARE(treeOf("int f(int x) { if (x) return x; else return x; }"),
             "ENTRY x IF COND x then: RETURN x else: RETURN x");
  }

  void aLoopHasPhisForWhatItsTestOrBodyAssigns() {
    QCOMPARE(treeOf("void f(long n, long s, long k) { while (n = -n) { long t = k; s += t; } }"),
             "ENTRY n, s, k LOOP header: JOIN n.1 = phi(n, n.2) s.1 = phi(s, s.2) BLOCK n.2 = -n.1 "
             "cond: COND n.2 body: BLOCK t = k s.2 = s.1 + t EXIT");
  }

  void breaksAndContinuesMeetInJoins() {
    QCOMPARE(treeOf("long f(long x) { for (; x; x = -x) { if (x) continue; x = 1; if (x) break; } "
                    "return x; }"),
             "ENTRY x LOOP header: JOIN x.1 = phi(x, x.4) cond: COND x.1 "
             "body: IF COND x.1 then: CONTINUE else: BLOCK JOIN BLOCK x.2 = 1 "
             "IF COND x.2 then: BREAK else: BLOCK JOIN "
             "JOIN x.3 = phi(x.2, x.1) BLOCK x.4 = -x.3 "
             "BLOCK JOIN x.5 = phi(x.1, x.2) RETURN x.5");
  }

  void theBodyOfADoIsInTheHeader() {
    QCOMPARE(treeOf("void f(long x) { do x = -x; while (x); }"),
             "ENTRY x LOOP header: JOIN x.1 = phi(x, x.2) BLOCK x.2 = -x.1 cond: COND x.2 body: "
             "BLOCK EXIT");
    QCOMPARE(treeOf("long f(long x) { do { x = -x; break; } while (x); return x; }"),
             "ENTRY x LOOP header: JOIN BLOCK x.2 = -x BREAK JOIN RETURN x.2");
  }

  void shortCircuitsAreIfs() {
    QCOMPARE(treeOf("void f(int a, int b) { a = a || a < b; }"),
             "ENTRY a, b IF COND a then: BLOCK _1 = 1 else: BLOCK _2 = a < b JOIN a.1 = phi(_1, "
             "_2) EXIT");
  }

  void removingOnePhiCanMakeAnotherRedundant() {
    QCOMPARE(treeOf("int f(int c, int x) { while (c) while (c) if (c) return x = 1; return x; }"),
             "ENTRY c, x LOOP header: JOIN cond: COND c body: BLOCK LOOP header: JOIN cond: COND c "
             "body: IF COND c then: BLOCK x.3 = 1 RETURN x.3 else: BLOCK JOIN BLOCK RETURN x");
  }

  void whatIsAddressedLivesInMemory() {
    QCOMPARE(treeOf("int g; void f(long x) { while (g) x = (long)&x; }"),
             "ENTRY x BLOCK @x = &x word[@x] = x LOOP header: JOIN BLOCK @g = &g g = i32[@g] "
             "cond: COND g body: BLOCK @x.1 = &x @x.2 = &x word[@x.1] = @x.2 EXIT");
  }

  void aConstantGlobalIsALiteral() {
    QCOMPARE(treeOf("const int n = 6 * 7; vec2 v; vec2 f() { return v = v * n; }"),
             "ENTRY BLOCK @v = &v @v.1 = &v v = vec2[@v.1] _1 = 42 _2 = int2float _1 "
             "_3 = fmul v, _2 vec2[@v] = _3 RETURN _3");
  }

  void eachWayOutOfAMethodHasItsOwnState() {
    const std::string actor = R"(
        actor A(double x) {
          vec2 p = vec2(x, x);
          int n = 0;
          update { if (n) { p = -p; stabilize; } new A(p.x); n = 1; }
          stabilize { while (n) {} }
        }
        actor B { int n; update { die; } })";
    QCOMPARE(treeOf(actor, "A.new"), "ENTRY x BLOCK p = CONS(x, x) n = 0 EXIT p, n");
    QCOMPARE(treeOf(actor, "A.update"),
             "ENTRY p, n IF COND n then: BLOCK p.1 = fneg p STABILIZE p.1, n else: BLOCK JOIN "
             "BLOCK _1 = p[0] NEW A(_1) BLOCK n.1 = 1 EXIT p, n.1");
    QVERIFY(treeOf(actor, "A.stabilize").endsWith("EXIT p, n"));
    QVERIFY(treeOf(actor, "B.update").endsWith("DIE"));
  }

  void flatteningSplitsTensorsAndTheirPhis() {
    const ir::Program program =
        readC("double f(vec2 v, int n) { while (n < 3) v = -v; return v.y; }", true);
    QCOMPARE(
        qt(ir::print(program.functions[0])).simplified(),
        "f(v.x, v.y, n): float #0: (goto loop) "
        "loop: v.1.x := phi(#0: v.x, loop.body: v.2.x) v.1.y := phi(#0: v.y, loop.body: v.2.y) "
        "if n < 3 goto loop.body else loop.exit "
        "loop.body: v.2.x := fneg v.1.x v.2.y := fneg v.1.y goto loop "
        "loop.exit: _3 := v.1.y return _3");
  }

  void theFalseSideComesFirstInTheOrder() {
    QCOMPARE(orderOf("void f(int x) { if (x) x = 1; else x = 2; }"),
             "ENTRY0 COND1 BLOCK3 BLOCK2 JOIN4 EXIT5");
    QCOMPARE(orderOf("void f(int x) { while (x) x = 1; }"), "ENTRY0 JOIN1 COND2 EXIT4 BLOCK3");
  }

  void usesAreCounted() {
    const auto record = recordOf("int f(int x, int unused) { if (x) x = x + x; return x; }");
    QStringList counts;
    for (const Variable& variable : record->finished.variables)
      counts << qt(fmt::format("{}:{}", variable.name, variable.uses));
    QCOMPARE(counts.join(' '), "x:4 unused:0 x.1:1 x.2:1");
  }

  void theVerifierFindsEachKindOfDamage() {
    const Body sound = recordOf("int f(int x) { if (x) x = 1; else x = 2; return x; }")->finished;
    const NodeId cond(1);
    const NodeId thenArm(2);
    const NodeId join(4);
    const auto after = [&](const std::function<void(Body&)>& damage) {
      Body body = sound;
      damage(body);
      return complaintAbout(body);
    };
    QCOMPARE(complaintAbout(sound), "none");
    QCOMPARE(after([&](Body& b) { b.nodes[thenArm].successors[0] = {}; }), "an edge is not set");
    QCOMPARE(after([&](Body& b) { b.nodes[join].phis[0].args.pop_back(); }),
             "a phi needs one argument for each predecessor");
    QCOMPARE(after([&](Body& b) { std::ranges::reverse(b.nodes[cond].successors); }),
             "the edges are not those that the tree implies");
    QCOMPARE(after([&](Body& b) { std::ranges::reverse(b.nodes[join].predecessors); }),
             "a definition does not dominate its use");
    QCOMPARE(after([&](Body& b) { b.nodes[thenArm].assignments[0].result = VarId(0); }),
             "a variable is defined twice");
    QCOMPARE(after([&](Body& b) { ++b.variables[VarId(0)].uses; }), "a use count is wrong");
  }

  void invariantsHoldAndRecordingChangesNothing() {
    std::vector<std::string> sources;
    for (const char* extension : {".c", ".sw"})
      for (const std::filesystem::path& file : programFiles(extension))
        sources.push_back(contentsOf(file));
    for (int seed = 1; seed <= std::max(100, qEnvironmentVariableIntValue("SPILLWAY_C_SEEDS"));
         ++seed)
      sources.push_back(randomCProgram(seed));

    for (const std::string& source : sources) {
      const ir::Program recorded = readC(source, true, true);
      const ir::Program plain = readC(source, true);
      for (std::size_t i = 0; i < plain.functions.size(); ++i) {
        if (plain.functions[i].isLibrary) continue;
        QCOMPARE(!recorded.functions[i].construction, !plain.functions[i].whyUnstructured.empty());
        if (!recorded.functions[i].construction) continue;
        QCOMPARE(complaintAbout(recorded.functions[i].construction->built), "none");
        QCOMPARE(complaintAbout(recorded.functions[i].construction->finished), "none");
        QCOMPARE(ir::print(recorded.functions[i]), ir::print(plain.functions[i]));
        QVERIFY(!plain.functions[i].construction);
      }
    }
  }

  void aHugeFunctionIsCompiledButNotRecorded() {
    const ir::Program program = readC(
        "int main() { int n = 0;" + repeated("n++;", 10'000) + "printf(\"%d\", n); }", false, true);
    QVERIFY(program.functions[0].construction->isTooLarge());
    QCOMPARE(outcomeOf(program), "10000");
  }
};

QTEST_GUILESS_MAIN(StructuredTest)

}  // namespace structured_test

#include "structured_test.moc"
