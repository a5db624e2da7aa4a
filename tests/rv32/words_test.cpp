// Integers of 32 bits: in the interpreter, the optimiser and the readers.
#include <fmt/format.h>

#include "core/base/random.h"
#include "core/front/c.h"
#include "core/ir/narrow.h"
#include "core/ir/operations.h"
#include "core/ir/values.h"
#include "tests/c/random_c.h"
#include "tests/opt/optimised.h"
#include "tests/opt/random_loops.h"
#include "tests/rv32/engines.h"

namespace words_test {

using namespace spillway;
using namespace spillway::test;
using ir::Op;

namespace {

ir::Program narrowed(ir::Program program) {
  Notes notes;
  ir::narrow(program, ir::kWord32, notes);
  return program;
}

QStringList inWords(const Notes& notes) {
  QStringList lines;
  for (const Diagnostic& note : notes)
    lines
        << QString("%1:%2: %3").arg(note.span.line).arg(note.span.column).arg(note.message.c_str());
  return lines;
}

template <class Work>
QString refusalOf(Work work) {
  try {
    work();
  } catch (const InputError& error) {
    return inWords({error.diagnostic()}).front();
  }
  return {};
}

QString printedBy(const std::string& code) { return behaviourOf(c32(inMain(code))); }

}  // namespace

class WordsTest : public QObject {
  Q_OBJECT

 private slots:
  void operationsAreThoseOfTheHostsIntegers() {
    Random random(1);
    const auto any = [&] {
      const auto bits = static_cast<std::int32_t>(random.next()) >> random.below(32);
      return random.percent(20) ? random.pick(std::array{INT32_MIN, INT32_MAX, -1, 1}) : bits;
    };
    for (int trial = 0; trial < 5'000; ++trial) {
      const std::int32_t a = any();
      const std::int32_t b = any();
      const auto x = static_cast<std::uint32_t>(a);
      const auto y = static_cast<std::uint32_t>(b);
      const auto is = [&](Op op, std::uint32_t bits) {
        return ir::evaluate(op, a, b, ir::kWord32) == static_cast<std::int32_t>(bits);
      };
      QVERIFY(is(Op::Add, x + y) && is(Op::Sub, x - y) && is(Op::Mul, x * y) && is(Op::Neg, -x));
      QVERIFY(is(Op::Shl, x << (y % 32)) && is(Op::ShrUnsigned, x >> (y % 32)));
      QVERIFY(is(Op::Shr, a >> (y % 32)) && is(Op::LtUnsigned, x < y));
      QVERIFY(b == 0 || (is(Op::DivUnsigned, x / y) && is(Op::RemUnsigned, x % y)));
      QVERIFY(b == 0 || (is(Op::Div, Word{a} / b) && is(Op::Rem, Word{a} % b)));
      std::int32_t exact = 0;
      const auto traps = [&](Op op) { return !ir::evaluate(op, a, b, ir::kWord32); };
      QCOMPARE(traps(Op::AddTrap), __builtin_add_overflow(a, b, &exact));
      QCOMPARE(traps(Op::SubTrap), __builtin_sub_overflow(a, b, &exact));
      QCOMPARE(traps(Op::MulTrap), __builtin_mul_overflow(a, b, &exact));
    }
  }

  void aDoubleGoesToTheNearestInteger() {
    const auto of = [](double x) {
      return ir::evaluate(Op::FloatToInt, ir::bitsOf(x), 0, ir::kWord32);
    };
    QCOMPARE(of(2147483647.9), INT32_MAX);
    QCOMPARE(of(3e9), INT32_MAX);
    QCOMPARE(of(-2147483647.9), -INT32_MAX);
    QCOMPARE(of(-3e9), INT32_MIN);
    QCOMPARE(of(std::nan("")), INT32_MAX);
  }

  void aLiteralThatFitsWithoutASignIsThoseBits() {
    const auto compiled = pipeline::compile(
        bril("@main {\n a: int = const 4294967291;\n b: int = const -2147483648;\n"
             " c: float = const 1e300; print a b c; }"),
        onRv32());
    QCOMPARE(inWords(compiled.notes),
             {"2:2: 4294967291 does not fit this target's 32-bit integers, so it wraps to -5"});
    QCOMPARE(interpret(compiled).output, "-5 -2147483648 1.00000000000000005e+300\n");
    QCOMPARE(pipeline::compile(textbook("x := a & 0xFFFFFFFF"), onRv32()).notes.size(), 1);
    QCOMPARE(compile(textbook("x := a & 0xFFFFFFFF")).notes.size(), 0);
  }

  void whatWouldLoseBitsIsRefused() {
    const auto of = [](const ir::Program& program) {
      return refusalOf([&] { pipeline::compile(program, onRv32()); });
    };
    QCOMPARE(of(bril("@main {\n a: int = const 4294967296; }")),
             "2:2: 4294967296 does not fit this target's 32-bit integers");
    QVERIFY(of(textbook("print a * -2147483649")).contains("does not fit"));
    QCOMPARE(of(bril("@main(x: float) {\n n: int = float2bits x; }")),
             "2:2: a float has 64 bits, but this target's integers hold only 32");
    QVERIFY(of(bril("@main(n: int) { x: float = bits2float n; }")).contains("64 bits"));
  }

  void cHasALongLongOfTwoWords() {
    QCOMPARE(printedBy(R"(unsigned h = 7;
                          printf("%lld %zu ", h * 2654435761, sizeof 3000000000);
                          printf("%lld", llabs(-1LL << 40));)"),
             "18581050327 8 1099511627776");
  }

  void aWideLiteralThatIsConvertedAtOnceGivesWhatCGives() {
    QCOMPARE(printedBy(R"(double d = 3000000000, e = -10000000000, f = 0.5 + 4294967296;
                          unsigned u = 4294967291; long n = 0x100000001, least = -2147483648;
                          printf("%.1f %.1f %.1f %u %ld %ld %d %.1f", d, e, f, u, n, least,
                                 (int)-4294967297, floor(5000000000));)"),
             "3000000000.0 -10000000000.0 4294967296.5 4294967291 1 -2147483648 -1 5000000000.0");
  }

  void anArgumentMustFit() {
    const ir::Program program = narrowed(textbook("return a"));
    QCOMPARE(behaviourOf(program, {"a=-2147483648"}), "returned = -2147483648\n");
    QVERIFY_THROWS_EXCEPTION(UsageError, behaviourOf(program, {"a=2147483648"}));
    QVERIFY_THROWS_EXCEPTION(UsageError,
                             behaviourOf(narrowed(bril("@main(a: int) {}")), {"4294967296"}));
  }

  void cThatWasReadForAnotherWordIsNotCompiled() {
    QVERIFY_THROWS_EXCEPTION(InternalError, compile(c32(inMain(""))));
  }

  void sizesAndLimitsAreThoseOfIlp32() {
    QCOMPARE(printedBy(R"(int a[3]; double d[2]; printf("%d %d %d %d %d %d", sizeof(int),
                          sizeof(long), sizeof(char *), sizeof(double), sizeof a, sizeof d);)"),
             "4 4 4 8 12 16");
    QCOMPARE(printedBy(R"(printf("%d %ld %ld %lu %zu %x", INT_MAX + 1, LONG_MIN, LONG_MAX,
                                 ULONG_MAX, SIZE_MAX, -2);)"),
             "-2147483648 -2147483648 2147483647 4294967295 4294967295 fffffffe");
    QCOMPARE(printedBy(R"(unsigned big = 4e9; long minus = -1; enum { TOP = INT_MAX, NEXT };
                          printf("%u %.1f %u %d %d %d", big, (double)big, big / 3, minus < big,
                                 big >> 31, NEXT);)"),
             "4000000000 4000000000.0 1333333333 0 1 -2147483648");
  }

  void theInterpreterStillCatchesMisuseOfMemory() {
    QCOMPARE(printedBy("int a[4], b[4]; a[4] = 1;"),
             "line 2: the access at byte 16 is outside a, which has 16 bytes");
    QCOMPARE(printedBy("int *p = malloc(8); free(p); malloc(8); return *p;"),
             "line 2: the memory has already been freed");
    QCOMPARE(printedBy("int *p = 0; return p[1];"),
             "line 2: the pointer is null, or was never set");
    QCOMPARE(behaviourOf(c32("int *f() { int x; return &x; }" + inMain("return *f();"))),
             "line 2: the pointer is to a variable of a function that has returned");
  }

  // Together these blocks would take many times the addresses that there are.
  void addressesAreUsedAgain() {
    QCOMPARE(printedBy(R"(int *kept = malloc(4), sum = 0;
                          *kept = 7;
                          for (int i = 0; i < 100; i++) {
                            char *p = calloc(200000000, 1);
                            sum += ++p[199999999];
                            free(p);
                          }
                          printf("%d %d", sum, *kept);)"),
             "100 7");
  }

  void foldingWraps() {
    const ir::Program program = narrowed(textbook("a := 2147483647 + 1\nb := 1 << 33\nprint a, b"));
    QVERIFY(oneLine(historyOf(program).result->function).contains("print -2147483648, 2"));
  }

  // 8 x 2^29 is 0 in 32 bits, but nowhere near wrapping in 64.
  void testReplacementKnowsTheWord() {
    const ir::Program wide =
        textbook("i := 0\nL: print i * 536870912\ni := i + 1\nif i < 9 goto L");
    const auto replaced = [](const ir::Program& program) {
      return eventsOf<opt::TestReplaced>(historyOf(program).reduction->recording).size();
    };
    QCOMPARE(replaced(wide), 1);
    QCOMPARE(replaced(narrowed(wide)), 0);
    QCOMPARE(firstWrongPass(narrowed(wide)), "");
  }

  void loopsMeanTheSameAfterEveryPass() {
    std::size_t testsReplaced = 0;
    for (int seed = 1; seed <= 200; ++seed) {
      const ir::Program program = narrowed(textbook(randomLoops(seed, ir::kWord32)));
      QVERIFY(!behaviourOf(program, {"n=3"}).endsWith("too long"));
      const QString wrong = firstWrongPass(program, {{"n=3"}, {"n=-1"}});
      QVERIFY2(wrong.isEmpty(), qPrintable(QString::number(seed) + ' ' + wrong));
      testsReplaced += eventsOf<opt::TestReplaced>(historyOf(program).reduction->recording).size();
    }
    QVERIFY2(testsReplaced > 30, qPrintable(QString::number(testsReplaced)));
  }

  // gcc's code is given Spillway's start-up and printf, since there is no C library for it.
  void randomCPrintsWhatGccsBuildForIlp32Prints() {
    SKIP_WITHOUT_RV32_TOOLCHAIN();
    const ir::Program shell = c32("int theirs(void), never; double d;" +
                                  inMain(R"(if (never) printf("%g", d); return theirs();)"));
    const std::string assembly = pipeline::compile(shell, onRv32()).assembly;
    for (int seed = 1; seed <= 12; ++seed) {
      QString source = QString::fromStdString(randomCProgram(seed, 32));
      const Outcome ours = interpret(pipeline::compile(c32(source.toStdString()), onRv32()));
      source.replace("#include <stdio.h>", "int printf(const char *, ...);\n#define main theirs");
      QCOMPARE(ours.text(), runUnderQemu32(assembly, {}, source.toStdString()).text());
    }
  }
};

QTEST_GUILESS_MAIN(WordsTest)

}  // namespace words_test

#include "words_test.moc"
