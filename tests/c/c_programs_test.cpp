// Whole C programs, on every engine and against gcc's builds.
#include "core/pipeline/run.h"
#include "tests/c/random_c.h"
#include "tests/c/sources.h"
#include "tests/front/checks.h"

namespace c_programs_test {

using namespace spillway;
using namespace spillway::test;

namespace {

constexpr int kSeeds = 40;
constexpr int kSeedsUnderQemu = 3;

/// SPILLWAY_C_SEEDS asks for a longer run.
void addPrograms(int seeds) {
  QTest::addColumn<QString>("source");
  for (const std::filesystem::path& file : programFiles(".c"))
    QTest::addRow("%s", file.stem().c_str()) << QString::fromStdString(contentsOf(file));
  for (int seed = 1; seed <= std::max(seeds, qEnvironmentVariableIntValue("SPILLWAY_C_SEEDS"));
       ++seed)
    QTest::addRow("seed %d", seed) << QString::fromStdString(randomCProgram(seed));
}

std::string inMain(const std::string& code) { return "int main(void) {\n" + code + "\n}"; }

}  // namespace

class CProgramsTest : public QObject {
  Q_OBJECT

 private slots:
  void printWhatGccsBuildsPrint_data() { addPrograms(kSeeds); }

  void printWhatGccsBuildsPrint() {
    QFETCH(QString, source);
    const Outcome outcome = runEverywhere(readC(source.toStdString()));
    QCOMPARE(outcome.fault, "");
    if (!hasHostGcc()) QSKIP("gcc is absent");
    QCOMPARE(outcome.text(), runWithHostGcc(source.toStdString()).text());
  }

  void runUnderQemu_data() {
    SKIP_WITHOUT_TOOLCHAIN();
    addPrograms(kSeedsUnderQemu);
  }

  void runUnderQemu() {
    QFETCH(QString, source);
    const pipeline::Compilation compiled = compile(readC(source.toStdString()), 5);
    QCOMPARE(test::runUnderQemu(compiled.assembly).text(), interpret(compiled).text());
  }

  void anIntHas32Bits() {
    const std::string code = R"(int n = 2147483647; printf("%d %zu", n + 1, sizeof(int));)";
    QCOMPARE(runEverywhere(readC(inMain(code))).output, "-2147483648 4");
  }

  void anIntCounterIsReducedJustWhereItCannotWrap_data() {
    QTest::addColumn<QString>("loop");
    QTest::addColumn<bool>("multiplies");
    const auto row = [](const char* loop, bool multiplies) {
      QTest::newRow(loop) << loop << multiplies;
    };
    row("for (int i = 0; i < n; i++) s += a[i];", false);
    row("for (int i = 50; i > 0 && i > n; i--) s += a[i - 1];", false);
    row("for (int i = 1; i < n; i++) s += a[i - 1] + a[i + 1];", false);
    row("for (int i = 0; i < n && s < 9; i++) s += a[i];", false);
    row("for (int i = 0; i <= 90; i += 3) s += a[2 * i];", false);
    row("for (unsigned i = 0; i < n; i++) s += a[i];", false);
    row("int i = 0; do s += a[i]; while (++i < n);", false);
    row("for (int i = 0; i < n; i++) s += i * n;", false);
    row("for (int i = 0; i <= n; i++) s += a[i];", true);
    row("for (int i = 0; i < n; i += 2) s += a[i];", true);
    row("for (int i = 0; i < n || s < 9; i++) s += a[i];", true);
  }

  void anIntCounterIsReducedJustWhereItCannotWrap() {
    QFETCH(QString, loop);
    const pipeline::Compilation compiled = pipeline::compile(
        readC("int f(int *a, int n) { int s = 0;" + loop.toStdString() + "return s; }"), {});
    const auto isProduct = [](const ir::Instruction& in) { return in.op == ir::Op::Mul; };
    QTEST(std::ranges::any_of(
              compiled.units[0].lowered.blocks.begin() + 1, compiled.units[0].lowered.blocks.end(),
              [&](const ir::Block& block) { return std::ranges::any_of(block.code, isProduct); }),
          "multiplies");
  }

  void anIntCounterGoesWithItsMultiply() {
    const ir::Program program = readC(R"(
        int sum(int *a, int n) { int s = 0; for (int i = 0; i < n; i++) s += a[i]; return s; }
        int main(void) {
          int a[] = {1, 2, 4};
          printf("%d %d %d %d", sum(a, 3), sum(a, 0), sum(a, -1), sum(a, -2147483647 - 1));
        })");
    QCOMPARE(runEverywhere(program).output, "7 0 0 0");
    const std::string listing = fmt::to_string(fmt::join(compile(program).units[0].listing, "\n"));
    // A load, the pointer's step, the sum and the test.
    QCOMPARE(qt(listing).section("loop.body:\n", 1).section("\n.L", 0, 0).count('\n') + 1, 4);
  }

  void volatileAccessesAllHappenInOrder() {
    const auto accessesOf = [](const std::string& qualifier) {
      const std::string source = fmt::format(
          "int f({0} int *p) {{ p[0] = 1; int a = p[1]; p[1]; {0} int v = a; return a * a + v; }}",
          qualifier);
      std::string accesses;
      const pipeline::Compilation compiled = pipeline::compile(readC(source), {});
      for (const std::string& line : compiled.units[0].listing)
        if (const std::string_view name = splitWords(line)[0]; name == "lw" || name == "sw")
          accesses += name[0];
      return qt(accesses);
    };
    QCOMPARE(accessesOf("volatile"), "sllsl");
    QCOMPARE(accessesOf(""), "lsl");  // The load that is needed goes first.
  }

  // On x86-64 the upper bits of a narrow value are anything. On RISC-V an unsigned has its sign
  // extended, and gcc's code relies on that.
  void narrowValuesCrossCallsToAndFromGccsCode() {
    const ir::Program program = readC(R"(
        unsigned half(unsigned n); short shorten(long n);
        unsigned mix(char a, unsigned short b, int c, unsigned d, long *sum) {
          *sum = (long)a + b + c + d + half(d) + shorten(-70000L + c);
          return d;
        })");
    const std::string c = R"(#include <stdio.h>
        #pragma GCC optimize "O2"
        unsigned mix(char, unsigned short, int, unsigned, long *);
        unsigned half(unsigned n) { return n == 4000000000u ? n : 0; }
        short shorten(long n) { return n; }
        volatile long bits = -3;
        int main(void) {
          long sum;
          int same = mix(bits + 5, bits, bits, 4000000000u, &sum) == 4000000000u;
          printf("%d %ld", same, sum);
        })";
    const QString expected = "1 8000061065";
    SKIP_WITHOUT_X86_TOOLCHAIN();
    QCOMPARE(
        qt(runNatively(compile(program, {}, pipeline::TargetName::X86).assembly, {}, c).output),
        expected);
    SKIP_WITHOUT_TOOLCHAIN();
    QCOMPARE(qt(test::runUnderQemu(compile(program).assembly, {}, c).output), expected);
  }

  void theSystemsLibraryReadsAndComputes() {
    const ir::Program program = readC(inMain(R"(
        int count;
        char name[8], line[20];
        if (scanf("%d %7s", &count, name) != 2) return 1;
        double *all = NULL, (*shape)(double) = cbrt;
        for (int i = 0; i < count; i++) {
          all = realloc(all, (i + 1) * sizeof *all);
          scanf("%lf", &all[i]);
        }
        const char *format = count > 1 ? "%s: %.1f %.1f %u|" : "";
        snprintf(line, sizeof line, format, name, pow(all[0], all[1]), shape(all[2]), 7u);
        fputs(line, stdout);
        fprintf(stderr, "line 1: not a fault\n");
        printf("%d %p %d", getchar(), NULL, fgets(line, 20, stdin) == NULL);
        return 5;)"));
    for (const auto target :
         {pipeline::TargetName::Rv64, pipeline::TargetName::X86, pipeline::TargetName::Textbook}) {
      const pipeline::Compilation compiled = compile(program, 3, target);
      QVERIFY(pipeline::readsInput(compiled));
      Notes notes;
      const Outcome outcome = capture(
          [&](const RunContext& context) {
            return pipeline::run(compiled, pipeline::Engine::Simulator, {}, context, notes);
          },
          {.input = inputOf("3 Ada 2 10\n27\n")});
      QCOMPARE(outcome.output, "Ada: 1024.0 3.0 7|10 (nil) 1");
      QCOMPARE(outcome.report, "line 1: not a fault\n");
      QCOMPARE(outcome.status, 5);
    }
    QCOMPARE(
        qt(placed(*pipeline::whyNotRunnable(compile(readC(inMain("extern int n; return n;")))))),
        "2:22+1 the variable n is not defined, so this code can be allocated but not run");
  }

  void aLargeFrameAndALargeGlobalAreReached() {
    const ir::Program program = readC("char far[3000000];" + inMain(R"(
        long before[5000], small = 4, after[3] = {1, 2, 3}, *p = &small;
        before[4999] = 5, far[2999999] = 6;
        printf("%ld %ld %ld %d", before[4999], *p, after[2], far[2999999]);)"));
    QCOMPARE(runEverywhere(program).output, "5 4 3 6");
    SKIP_WITHOUT_TOOLCHAIN();
    QCOMPARE(test::runUnderQemu(compile(program).assembly).output, "5 4 3 6");
  }

  void faultsAreTheSameOnEveryEngine() {
    const auto faultOf = [](const char* code) { return runEverywhere(readC(inMain(code))).fault; };
    QCOMPARE(faultOf("int zero = 0; puts(\"first\");\n 1 / zero;"), "line 3: division by zero");
    QCOMPARE(faultOf("size_t zero = 0; return 1 % zero;"), "line 2: division by zero");
    QCOMPARE(faultOf("assert(1 < 2);\n assert(2 < 1);"), "line 3: the assertion is false");
  }

  void theInterpreterCatchesMisuseOfMemory() {
    const auto faultOf = [](const std::string& code) {
      return interpret(compile(readC("int *dangling() { int x; return &x; }" + inMain(code))))
          .fault;
    };
    QCOMPARE(faultOf("int a[4], b[4]; a[4] = 1;"),
             "line 2: the access at byte 16 is outside a, which has 16 bytes");
    QCOMPARE(faultOf("static char s[2]; return s[-1];"),
             "line 2: the access at byte -1 is outside main.s, which has 2 bytes");
    QCOMPARE(faultOf("long *p = malloc(4); *p = 1;"),
             "line 2: the access at byte 0 is outside a block from malloc, which has 4 bytes");
    QCOMPARE(faultOf("int *p = malloc(8); free(p); return *p;"),
             "line 2: the memory has already been freed");
    QCOMPARE(faultOf("int *p = malloc(8); free(p); free(p);"),
             "line 2: the memory has already been freed");
    QCOMPARE(faultOf("int a[1]; free(a);"),
             "line 2: the freed pointer is not one that malloc gave");
    QCOMPARE(faultOf("int *p = 0; return p[1];"), "line 2: the pointer is null, or was never set");
    QCOMPARE(faultOf("return *dangling();"),
             "line 2: the pointer is to a variable of a function that has returned");
    QCOMPARE(faultOf("char *s = \"abc\"; s[0] = 1;"), "line 2: a string literal cannot be changed");
    QCOMPARE(faultOf("char s[2] = \"ab\"; puts(s);"),
             "line 2: the access at byte 2 is outside s, which has 2 bytes");
    QCOMPARE(faultOf("int (*f)(void) = 0; return f();"),
             "line 2: the pointer that is called points to no function");
    QCOMPARE(faultOf("goto on; int n = 1; on: return n;"),
             "line 2: n is read before it has a value");
    QCOMPARE(faultOf("int x; if (rand() == 3) x = 1; return x;"),
             "line 2: x is read before it has a value");
    QCOMPARE(faultOf("int a[2]; a[0] = 1; return a[1];"),
             "line 2: a[1] is read before it has a value");
    QCOMPARE(faultOf("struct s { int a, b; } *p = malloc(8); p->a = 1; return p->b;"),
             "line 2: p->b is read before it has a value");
    // To copy a struct that is only partly set is no mistake.
    QCOMPARE(faultOf("struct { char c; long n[9]; } s, t; s.c = 0; t = s; return t.c;"), "");
    // Only an access can be wrong: an address may stray as far as it likes, and come back.
    QCOMPARE(faultOf("int a[1] = {0}, *p = a + (1L << 40); return p[-(1L << 40)];"), "");
  }

  void mallocGivesNullWhenThereIsNoRoom() {
    const std::string code =
        R"(printf("%d%d%d", !malloc(1L << 50), !malloc(-1), !calloc(1L << 62, 8));)";
    QCOMPARE(runEverywhere(readC(inMain(code))).output, "111");
  }

  void arraysOfVariableLengthAreGivenBack() {
    // Each takes 80 MB, and all of them together would be past the limit.
    const std::string code = R"(
        int n = 20000000, done = 0;
        for (int i = 0; i < 45; i++) {
          while (1) { int a[n]; a[0] = 1; done += a[0]; if (i % 3 == 0) break; goOn(n); break; }
          int b[n];
          b[0] = 0;
          if (i % 2) continue;
        }
        return done;)";
    const ir::Program program =
        readC("int goOn(int n) { int c[n]; return c[0] = 1; }" + inMain(code));
    QCOMPARE(runEverywhere(program).status, 45);
  }
};

QTEST_GUILESS_MAIN(CProgramsTest)

}  // namespace c_programs_test

#include "c_programs_test.moc"
