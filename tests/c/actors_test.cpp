// The extension: actors in super-steps, tensors, and arithmetic that traps.
#include "tests/c/sources.h"
#include "tests/front/checks.h"

namespace actors_test {

using namespace spillway;
using namespace spillway::test;

namespace {

Outcome outcomeEverywhere(const std::string& text) { return runEverywhere(readC(text, true)); }
QString outputOf(const std::string& text) {
  const Outcome outcome = outcomeEverywhere(text);
  return qt(outcome.output + outcome.fault);
}
QString refusalOf(const std::string& text) {
  return errorOf([&] { readC(text, true); });
}

}  // namespace

class ActorsTest : public QObject {
  Q_OBJECT

 private slots:
  void childrenWaitForTheNextStepAndAreNumberedByParent() {
    QCOMPARE(outputOf(R"(
        actor Cell(int n) {
          int name = n;
          int age = 0;
          update {
            printf("%d.%d ", name, age);
            if (age++ == 1) stabilize;
            if (name < 10) { new Cell(name * 10 + 1); new Cell(name * 10 + 2); }
            if (name == 2 || name == 12) die;
          }
          stabilize { printf("[%d] ", name); age = -age; }
        }
        initially { new Cell(1); new Cell(2); })"),
             "1.0 2.0 "
             "1.1 [1] 11.0 12.0 21.0 22.0 "
             "11.1 [11] 21.1 [21] 22.1 [22] "
             "Cell 1: name = 1, age = -2\n"
             "Cell 3: name = 11, age = -2\n"
             "Cell 5: name = 21, age = -2\n"
             "Cell 6: name = 22, age = -2\n");
  }

  void resultsAreListedByNumberWhicheverEndsFirst() {
    QCOMPARE(
        outputOf(R"(
        int delay;
        actor Slow { int left = delay; update { if (--left == 0) stabilize; } stabilize { new Late; } }
        actor Fast(const char *text) {
          const char *label = text;
          bool done;
          char letter = *label;
          mat2 m = mat2(1, 2, 3, 4.5);
          update { done = true; for (;;) if (done) stabilize; }
        }
        actor Late { update { stabilize; } }
        initially { delay = 3; new Slow; new Fast("A"); })"),
        "Slow 1: left = 0\nFast 2: done = true, letter = 65, m = ((1, 2), (3, 4.5))\nLate 3\n");
  }

  void aRunawayEndsInAMessage() {
    QCOMPARE(
        outputOf(
            "actor A { update { new A; new A; die; } }\ninitially (max_actors = 500) { new A; }"),
        "line 2: the population has grown past 500 actors; max_actors sets this limit");
    QCOMPARE(outputOf("actor A { update { putchar('.'); new A; die; } }\ninitially (max_steps = 3, "
                      "max_actors = 2) { new A; }"),
             "...line 2: actors are still active after 3 super-steps; max_steps sets this limit");

    const pipeline::Compilation breeding =
        compile(readC("actor A { update { new A; } } initially { new A; }", true));
    const std::string fault =
        "line 1: the population has grown past 100000 actors; max_actors sets this limit";
    QCOMPARE(interpret(breeding).fault, fault);
    SKIP_WITHOUT_TOOLCHAIN();
    QCOMPARE(runUnderQemu(breeding.assembly).fault, fault);
  }

  void theSamplesRunEverywhere() {
    // Only the seeker that starts at 0 dies, and each of the others finds a cube root of 1.
    const QStringList roots =
        outputOf(contentsOf(sourcePath("samples/roots.sw"))).trimmed().split('\n');
    QCOMPARE(roots.size(), 8);
    QCOMPARE(roots.filter("Seeker 5").size(), 0);
    QCOMPARE(roots.filter("z = (1, 0)").size() + roots.filter("z = (-0.5, 0.866025)").size() +
                 roots.filter("z = (-0.5, -0.866025)").size(),
             8);

    // The second rocket bursts after 10 steps, at y = -2.5. Its second spark falls for 9 more, at a
    // speed of 2 in y.
    const QStringList sparks =
        outputOf(contentsOf(sourcePath("samples/fireworks.sw"))).trimmed().split('\n');
    QCOMPARE(sparks.size(), 5);
    QCOMPARE(sparks[0], "Spark 4: position = (0, -0.25, 0), velocity = (0, 0, 0), fuel = 4");

    SKIP_WITHOUT_TOOLCHAIN();
    for (const std::filesystem::path& file : programFiles(".sw")) {
      const pipeline::Compilation compiled = compile(readC(contentsOf(file), true), 4);
      QCOMPARE(runUnderQemu(compiled.assembly).text(), interpret(compiled).text());
    }
  }

  void tensors() {
    QCOMPARE(outputOf(contentsOf(sourcePath("tests/c/programs/tensors.sw"))),
             "<5 -3 9><-1 -2 -3><0 6.5 3><27 6 -13><14 32 53><0 0 0> 12 5 0.8\n"
             "<66 81 102><3 6 10><-18 -38 -21><1.5 -0.25 3><12 2 16><4 -5 6><1 2 12>");
  }

  void anOperationTrapsJustWhenItOverflows() {
    constexpr Word kMin = INT64_MIN;
    constexpr Word kMax = INT64_MAX;
    struct Case {
      Word a;
      char op;
      Word b;
      std::optional<Word> result;
    };
    const std::vector<Case> cases = {{kMax - 1, '+', 1, kMax},
                                     {kMax, '+', 1, {}},
                                     {kMin, '+', -1, {}},
                                     {kMin, '+', kMax, -1},
                                     {5, '+', 0, 5},
                                     {-1, '-', kMin, kMax},
                                     {0, '-', kMin, {}},
                                     {kMin, '-', 1, {}},
                                     {kMin + 1, '-', 1, kMin},
                                     {5, '-', 0, 5},
                                     {Word{1} << 62, '*', -2, kMin},
                                     {Word{1} << 62, '*', 2, {}},
                                     {kMin, '*', -1, {}},
                                     {Word{1} << 32, '*', Word{1} << 32, {}},
                                     {kMin, '*', 0, 0}};
    for (const auto& [a, op, b, result] : cases) {
      const std::string text = fmt::format(
          "long f(long a, long b) {{ return a {}? b; }}\nint main() {{ printf(\"%ld\", f({}UL, "
          "{}UL)); }}",
          op, static_cast<std::uint64_t>(a), static_cast<std::uint64_t>(b));
      QCOMPARE(outputOf(text), result ? QString::number(*result) : "line 1: integer overflow");
    }
    const ir::Program unused =
        readC("int main() { for (long n = 1;; n *= 1000) { n *? 1000; putchar('.'); } }", true);
    QCOMPARE(runEverywhere(unused).text(),
             "......[report] [fault] line 1: integer overflow [status] 3");
    SKIP_WITHOUT_TOOLCHAIN();
    QCOMPARE(runUnderQemu(compile(unused).assembly).text(), interpret(compile(unused)).text());
  }

  void aGlobalStartsAsAnyExpression() {
    QCOMPARE(outputOf(R"(
        const double side = sqrt(later(16));
        vec2 corner = vec2(side, 1) * 2;
        int table[2] = {1, later(side)};
        int later(int n) { printf("%d ", n); return n; }
        initially { printf("%g %g %d", side, corner.x, table[1]); })"),
             "16 4 4 8 4");
  }

  void aMethodCannotChangeAGlobalThroughAPointer() {
    const auto faultOf = [](const std::string& code) {
      return runEverywhere(readC("int g[2]; void set(int *p) { *p = 1; }\n"
                                 "actor A(int *p) { int *q = p; update { int own;\n" +
                                     code + " die; } } initially { set(g); new A(g + 1); }",
                                 true))
          .fault;
    };
    QCOMPARE(faultOf("set(&own); q = malloc(4); *q = own;"), "");
    QCONTAINS(qt(faultOf("set(q);")), "line 1: actors only read globals");
    for (const char* code : {"q[-1]++;", "memset(q, 0, 4);", "sscanf(\"1\", \"%d\", q);"})
      QCONTAINS(qt(faultOf(code)), "line 3: actors only read globals");
  }

  void mistakes() {
    QCOMPARE(refusalOf("int g; actor A { update { g++; } }"),
             "1:27+3 actors only read globals, but the actor 'A' would change 'g' here");
    QCOMPARE(refusalOf("int g[2][2]; void f() { g[1][0] = 1; } actor A { update { f(); } }"),
             "1:25+11 actors only read globals, but the actor 'A' would change 'g' here");
    QCOMPARE(refusalOf("actor A(int n) { update { n; } }"),
             "1:27+1 the parameter 'n' is known only while the state is initialized; keep it in a "
             "state variable");
    QCOMPARE(refusalOf("actor A { int n; }"), "1:7+1 the actor 'A' needs an update method");
    QCOMPARE(refusalOf("actor A { int a[2]; }"), "1:15+1 an actor's state cannot be an array");
    QCOMPARE(refusalOf("actor A { int n; update { &n; } }"),
             "1:27+2 an actor's state has no address");
    QCOMPARE(refusalOf("actor A { update {} stabilize { die; } }"),
             "1:33+3 'die' belongs in an update method");
    QCOMPARE(refusalOf("actor A { update { return; } }"),
             "1:20+6 a method cannot return: it ends at its last line, at die or at stabilize");
    QCOMPARE(refusalOf("actor A { update {} } void f() { new A; }"),
             "1:34+3 'new' belongs in a method or in 'initially'");
    QCOMPARE(refusalOf("initially { new B(1); }"), "1:17+1 there is no actor 'B'");
    QCOMPARE(refusalOf("initially {} int main() {}"),
             "1:18+4 a program of actors starts at 'initially', so it cannot have a function main");
    QCOMPARE(refusalOf("void f(vec2 a, vec3 b) { a + b; }"),
             "1:26+5 '+' cannot be applied to vec2 and vec3");
    QCOMPARE(refusalOf("void f(vec2 a) { a.z; }"),
             "1:18+3 a vec2 has no element 2: they count from 0 to 1");
    QCOMPARE(refusalOf("void f(vec2 a, int i) { a[i]; }"),
             "1:27+1 a tensor's index must be a constant integer");
    QCOMPARE(refusalOf("mat2 m = mat2(1, 2, 3);"),
             "1:10+13 a mat2 is made from 4 numbers, or from 2 rows");
    QCOMPARE(refusalOf("void f(double x) { x +? 1; }"),
             "1:20+6 '+?' cannot be applied to double and int");
  }
};

QTEST_GUILESS_MAIN(ActorsTest)

}  // namespace actors_test

#include "actors_test.moc"
