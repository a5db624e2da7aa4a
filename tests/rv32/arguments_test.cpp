// A linked program takes the arguments that the interpreter takes, and no others, on every target.
#include "core/ir/values.h"
#include "tests/c/sources.h"
#include "tests/rv32/engines.h"

namespace arguments_test {

using namespace spillway;
using namespace spillway::test;
using pipeline::TargetName;

namespace {

/// What the run prints, or that the arguments are refused.
template <class Run>
QString answerOf(Run run) {
  try {
    const Outcome outcome = run();
    return outcome.status == 2 ? "refused" : outcome.text();
  } catch (const UsageError&) {
    return "refused";
  }
}

/// Unlike `simulate`, this leaves the arguments to the program's own start-up.
Outcome simulateOn(TargetName target, const std::string& assembly, const Arguments& arguments) {
  if (target == TargetName::X86) return simulateX86(assembly, arguments);
  return target == TargetName::Rv32 ? simulateRv32(assembly, arguments)
                                    : simulateRiscv(assembly, arguments);
}

void check(const ir::Program& program, const std::vector<Arguments>& lists) {
  QFETCH_GLOBAL(TargetName, target);
  const pipeline::Compilation compiled = compile(program, {}, target);
  const std::string& assembly = compiled.assembly;
  const bool isX86 = target == TargetName::X86;
  const bool is32 = target == TargetName::Rv32;
  const bool hasMachine = isX86  ? hasX86Toolchain()
                          : is32 ? hasRv32Toolchain()
                                 : hasRiscvToolchain();
  Batch batch(isX86 ? Batch::Isa::X86 : Batch::Isa::Rv64);
  const int linked = is32 ? 0 : batch.add(assembly);

  int refused = 0;
  for (const Arguments& arguments : lists) {
    const QString label = QString::fromStdString(fmt::format("'{}' ", fmt::join(arguments, "' '")));
    const QString expected = answerOf([&] { return interpret(compiled, arguments); });
    refused += expected == "refused" ? 1 : 0;
    QCOMPARE(label + answerOf([&] { return simulateOn(target, assembly, arguments); }),
             label + expected);
    if (hasMachine)
      QCOMPARE(label + answerOf([&] {
                 return is32 ? runUnderQemu32(assembly, arguments) : batch.run(linked, arguments);
               }),
               label + expected);
  }
  QVERIFY(refused > 0 && refused < std::ssize(lists));
}

void checkEach(const char* type, std::initializer_list<const char*> words) {
  std::vector<Arguments> lists = {{}, {*words.begin(), *words.begin()}, {""}};
  for (const char* word : words) lists.push_back({word});
  check(bril(fmt::format("@main(x: {}) {{ print x; }}", type)), lists);
}

}  // namespace

class ArgumentsTest : public QObject {
  Q_OBJECT

 private slots:
  void initTestCase_data() {
    QTest::addColumn<TargetName>("target");
    QTest::newRow("rv64") << TargetName::Rv64;
    QTest::newRow("rv32") << TargetName::Rv32;
    QTest::newRow("x86-64") << TargetName::X86;
  }

  void integers() {
    checkEach("int", {"010",
                      "+5",
                      "-0",
                      " 5",
                      "\t5",
                      "5 ",
                      "+-5",
                      "-+5",
                      "- 5",
                      "-",
                      "+",
                      "0x10",
                      "1x",
                      "1e3",
                      "1.0",
                      "2147483648",
                      "-2147483648",
                      "-2147483649",
                      "42949672970",
                      "9223372036854775807",
                      "9223372036854775808",
                      "-9223372036854775809"});
  }

  void floats() {
    checkEach("float", {"1.5",   "+.5",     "5.",     "1E3",    "-inf",     "+Infinity", "infi",
                        "nan",   "-nan(1)", " 1.5",   "1.5 ",   "0x10",     "-0X1p3",    "1.5x",
                        "1,5",   "--1",     "+-1",    ".",      "1.2.3",    "1e",        "1e+",
                        "1e309", "-1e309",  "1e-400", "2e-324", "4.9e-324", "1e-310",    "0e999"});
  }

  void truthValues() {
    checkEach("bool", {"true", "false", "True", "truth", "truee", "1", " true"});
  }

  void characters() { checkEach("char", {"a", " ", "é", "€", "😀", "ab", "éa"}); }

  // A child process would get these bytes only as text.
  void bytesThatAreNoCharacter() {
    QFETCH_GLOBAL(TargetName, target);
    const std::string assembly = compile(bril("@main(c: char) {}"), {}, target).assembly;
    for (const char* bytes :
         {"\x80", "\xc3", "\xc0\x80", "\xc1\xbf", "\xe0\x9f\xbf", "\xed\xa0\x80",
          "\xf0\x8f\xbf\xbf", "\xf4\x90\x80\x80", "\xf8\x88\x80\x80\x80", "\xff"}) {
      QVERIFY(!ir::parseValue(bytes, ir::Type::Char));
      QVERIFY_THROWS_EXCEPTION(UsageError, simulateOn(target, assembly, {bytes}));
    }
  }

  void namedInputs() {
    check(textbook("return ab - a"), {{"a=1", "ab=5"},
                                      {"ab=+2"},
                                      {},
                                      {"a=1", "a=2"},
                                      {"a=0", "ab=1", "a=0"},
                                      {"b=1"},
                                      {"abc=1"},
                                      {"ab"},
                                      {"ab="},
                                      {"=1"},
                                      {"ab=x"},
                                      {"ab= 1"},
                                      {"ab==1"},
                                      {"AB=1"},
                                      {"5"}});
    check(textbook("return 1"), {{}, {"a=1"}, {""}});
  }
};

QTEST_GUILESS_MAIN(ArgumentsTest)

}  // namespace arguments_test

#include "arguments_test.moc"
