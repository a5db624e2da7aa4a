// RV32's own run-time library, against the host's C library, which is what the interpreter uses.
#include <fmt/format.h>

#include <cmath>

#include "core/base/random.h"
#include "core/ir/values.h"
#include "tests/rv32/engines.h"

namespace rv32_library_test {

using namespace spillway;
using namespace spillway::test;

namespace {

/// The edges of printing and of the format, and then doubles of every size.
std::vector<double> someDoubles(int count) {
  std::vector<double> values = {
      0,    -0.0,   0.5,    1.5,      2.5,     0.125,  9.5,       99.9999,
      1e-5, 0.0001, 100000, 999999.4, 0x1p-18, 5e-324, 0x1p-1022, 0x1.fffffffffffffp1023};
  for (const double edge : {1e10, 1e-10, 1.0})
    values.insert(values.end(), {std::nextafter(edge, 0.0), edge, -std::nextafter(edge, 2e10)});
  Random random(1);
  while (std::ssize(values) < count) {
    const double any = ir::floatOf(static_cast<Word>(random.next()));
    int ignored = 0;
    if (!std::isfinite(any)) continue;
    values.push_back(
        random.percent(30) ? any : std::ldexp(std::frexp(any, &ignored), random.between(-40, 40)));
  }
  return values;
}

std::string randomConversion(Random& random, std::string_view letters) {
  std::string conversion = "%";
  for (const char flag : std::string_view("-+ #0"))
    if (random.percent(25)) conversion += flag;
  if (random.percent(50)) conversion += std::to_string(random.between(1, 24));
  if (random.percent(50))
    conversion += fmt::format(".{}", random.below(random.percent(90) ? 20 : 400));
  return conversion + letters[random.below(static_cast<int>(letters.size()))];
}

void compareLines(const std::string& actual, const std::string& expected) {
  QCOMPARE(QString::fromStdString(actual).split('\n'),
           QString::fromStdString(expected).split('\n'));
}

/// The library is the same whatever the options are, so one compilation is enough.
void checkOnce(const ir::Program& program, const Arguments& arguments = {}) {
  const pipeline::Compilation compiled = pipeline::compile(program, onRv32({}, 0));
  const Outcome expected = interpret(compiled, arguments);
  QCOMPARE(expected.fault, "");
  compareLines(simulate(compiled, arguments).output, expected.output);
  if (hasRv32Toolchain())
    compareLines(runUnderQemu32(compiled.assembly, arguments).output, expected.output);
}

}  // namespace

class Rv32LibraryTest : public QObject {
  Q_OBJECT

 private slots:
  void brilPrintsDoublesExactly() {
    std::string code = "zero: float = const 0;";
    for (const double value : someDoubles(150))
      code += fmt::format("x: float = const {}; y: float = fdiv x zero; print x y;\n", value);
    checkOnce(bril("@main {" + code + "}"));
  }

  void printfConvertsDoubles() {
    Random random(2);
    std::string code;
    const auto print = [&](const std::string& value) {
      for (int i = 0; i < 3; ++i)
        code += fmt::format("printf(\"{0}|{0}\\n\", {1}, {1});\n",
                            randomConversion(random, "fFeEgG"), value);
      code += fmt::format("printf(\"%.0f %g %e %.0e\\n\", {0}, {0}, {0}, {0});\n", value);
    };
    for (const double value : someDoubles(60)) print(fmt::format("{:a}", value));
    for (const char* value : {"INFINITY", "-INFINITY", "INFINITY * 0", "-(INFINITY * 0)"})
      print(value);
    checkOnce(c32(inMain(code)));
  }

  // The interpreter runs the same C, so here the host's library is asked directly.
  void functionsAndConversionsOfDoublesAreTheHosts() {
    std::vector<double> values = someDoubles(60);
    for (const double edge : {1.0, 0x1p31, 3e9, 0x1p32, 0x1p51, 0x1p52, 0x1p53, 0x1p63})
      for (const double near : {edge - 1, edge - 0.5, std::nextafter(edge, 0.0), edge, edge + 0.5})
        values.insert(values.end(), {near, -near});
    std::string list;
    std::string expected;
    for (const double x : values) {
      list += fmt::format("{:a}, ", x);
      const bool isUnsigned = x > -1 && x < 0x1p32;
      const std::uint32_t u = isUnsigned ? static_cast<std::uint32_t>(x) : 0;
      const std::int32_t n = x > -0x1p31 - 1 && x < 0x1p31 ? static_cast<std::int32_t>(x) : 0;
      for (const double y : {std::floor(x), std::ceil(x), std::sqrt(std::fabs(x)),
                             std::fmin(x, 3e9), std::fmax(x, -3e9), 1.0 * u, 1.0 * n})
        expected += fmt::format("{:.17g} ", y);
      expected += fmt::format("{} {} {} {:d}\n", u, u, n, x != 0);
    }
    const ir::Program program = c32("double values[] = {" + list + "};" + inMain(R"(
        for (int i = 0; i < sizeof values / sizeof values[0]; i++) {
          double x = values[i], inside = x > -1 && x < 0x1p32 ? x : 0;
          unsigned u = inside;
          int n = x > -0x1p31 - 1 && x < 0x1p31 ? x : 0;
          printf("%.17g %.17g %.17g %.17g %.17g %.17g %.17g %u %zu %d %d\n", floor(x), ceil(x),
                 sqrt(fabs(x)), fmin(x, 3e9), fmax(x, -3e9), 1.0 * u, 1.0 * n, u, (size_t)inside, n,
                 (bool)x);
        })"));
    compareLines(interpret(pipeline::compile(program, onRv32())).output, expected);
    compareLines(simulate(pipeline::compile(program, onRv32())).output, expected);
    checkOnce(program);
  }

  void functionsOfIntegersReachTheEndsOfTheWord() {
    QCOMPARE(agreed(c32(inMain(R"(
        printf("%d %d %d %ld %d %d", atoi("-2147483648"), atoi(" +2147483647x"), abs(-INT_MAX),
               labs(-LONG_MAX), !calloc(65536, 65536), !calloc(3000000000u, 2));)")))
                 .output,
             "-2147483648 2147483647 2147483647 2147483647 1 1");
  }

  void withoutZdinxAProgramWithDoublesStops() {
    SKIP_WITHOUT_RV32_TOOLCHAIN();
    const auto onPlainQemu = [](const ir::Program& program) {
      QString assembly = QString::fromStdString(pipeline::compile(program, onRv32()).assembly);
      assembly.remove(assembly.indexOf("-cpu"),
                      assembly.indexOf("./program") - assembly.indexOf("-cpu"));
      return runUnderQemu32(assembly.toStdString(), {"3"});
    };
    const Outcome stopped = onPlainQemu(bril("@main(x: float) { y: float = fmul x x; print y; }"));
    QCOMPARE(stopped.status, 2);
    QCOMPARE(stopped.output, "");
    QVERIFY(stopped.report.starts_with("this program needs Zdinx"));
    QCOMPARE(onPlainQemu(bril("@main(x: int) { y: int = mul x x; print y; }")).output, "9\n");
  }

  void printfConvertsIntegersAndText() {
    Random random(3);
    std::string code =
        R"(printf(" %d%%\n", printf("%*d|%-*.*s|%*c|%.*d|%c", -5, 1, 6, 2, "abc", 3, 'x', -1, 0, 0));)";
    for (int i = 0; i < 500; ++i) {
      const auto value = static_cast<std::int32_t>(random.next()) >> random.below(32);
      code += fmt::format("printf(\"{}|\\n\", {});\n", randomConversion(random, "diuoxX"),
                          random.pick(std::array{value, value, value, 0, INT32_MIN}));
      if (i % 10 == 0)
        code += fmt::format("printf(\"{}|\\n\", \"some text\");\n", randomConversion(random, "s"));
    }
    checkOnce(c32(inMain(code)));
  }

  void aConversionThatIsTooWideIsAFault() {
    const auto compiled = pipeline::compile(c32(inMain(R"(printf("%*d", INT_MIN, 1);)")), onRv32());
    QCOMPARE(interpret(compiled).status, 3);
    QCOMPARE(simulate(compiled).fault, "line 0: printf has a conversion that is too wide");
  }

  void argumentsAreReadExactly() {
    Arguments arguments = {"0", "-0.0", "+7", "-.5e3", "5.", "001.2500E+02", "0.00001e5", "0e999",
                           "inf", "-Infinity", "4.9e-324", "2.5e-324", "1.7976931348623158e308",
                           // Ties go to the even double, and anything past a tie does not.
                           "9007199254740993", "9007199254740995", "9007199254740993.000000000001"};
    for (const double value : someDoubles(32)) arguments.push_back(fmt::format("{}", value));
    const int count = static_cast<int>(arguments.size());
    checkOnce(bril(fmt::format("@main({}) {{ {} }}", repeated(count, "x{0}: float", ", "),
                               repeated(count, "print x{0};"))),
              arguments);
  }

  void argumentsOfEveryType() {
    const ir::Program program =
        bril("@main(i: int, b: bool, c: char) { n: int = char2int c; print i b c n; }");
    checkOnce(program, {"012349420", "true", "a"});
    checkOnce(program, {"-2147483648", "false", "é"});
    checkOnce(program, {"+2147483647", "false", "€"});
    checkOnce(program, {"0", "true", "😀"});
  }

  // Every block is checked to be clear when it comes, and untouched when it goes.
  void theHeapKeepsBlocksApart() {
    checkOnce(c32(inMain(R"(
        char *blocks[16] = {0};
        int sizes[16] = {0}, wrong = 0;
        unsigned seed = 1;
        for (int round = 0; round < 300; round++) {
          seed = seed * 1664525 + 1013904223;
          int at = seed >> 28;
          for (int i = 0; i < sizes[at]; i++) wrong += blocks[at][i] != at + 1;
          free(blocks[at]);
          blocks[at] = calloc(sizes[at] = (seed >> 8) % 200, 1);
          wrong += (int)blocks[at] & 7;
          for (int i = 0; i < sizes[at]; i++) wrong += blocks[at][i] != 0, blocks[at][i] = at + 1;
        }
        printf("%d %d %d", wrong, !malloc(-1), !malloc(1500000000));)")));
  }

  void freedMemoryIsUsedAgain() {
    SKIP_WITHOUT_RV32_TOOLCHAIN();
    const ir::Program program = c32(inMain(R"(
        for (int i = 0; i < 3000; i++) { char *p = malloc(500000); assert(p); p[i] = 1; free(p); })"));
    QCOMPARE(runUnderQemu32(pipeline::compile(program, onRv32()).assembly).text(),
             Outcome().text());
  }

  void outputLongerThanTheBufferComesOutBeforeAFaultOrAnExit() {
    const std::string print = R"(for (int i = 0; i < 900; i++) printf("%d, ", i * i);)";
    QCOMPARE(agreed(c32(inMain(print + "\nabort();"))).fault, "line 3: the program called abort");
    for (const int status : {2, 3, 259})
      QCOMPARE(agreed(c32(inMain(print + fmt::format("exit({});", status)))).status, status & 255);
  }

  void aProgramGetsOnlyWhatItUses() {
    const QString assembly = QString::fromStdString(
        pipeline::compile(bril("@main { n: int = const 1; print n; }"), onRv32()).assembly);
    QVERIFY(assembly.contains("spillway.print_int:"));
    for (const char* unused : {"calloc", "printf", "expand", "parse_"})
      QVERIFY(!assembly.contains(unused));
  }

  void theProgramsNamesDoNotClashWithTheLibrarys() {
    agreed(
        c32("int buffer = 4; int put(int n) { return n + buffer; } int flush(void) { return 1; }" +
            inMain(R"(printf("user.%s .L%d", "global.", put(flush()));)")));
  }
};

QTEST_GUILESS_MAIN(Rv32LibraryTest)

}  // namespace rv32_library_test

#include "rv32_library_test.moc"
