// The corners of the RV64 target, each as a small program that must mean the same to the
// interpreter, to both simulators and, where the toolchain is installed, to qemu.
#include "core/target/riscv/rv64.h"

#include <fmt/format.h>

#include "core/base/random.h"
#include "tests/target/compiled.h"

using namespace spillway;
using namespace spillway::test;

namespace {

/// The pattern for each i below `count`, with {0} as i and {1} as i + 1, wrapping to 0.
std::string repeated(int count, std::string_view pattern, std::string_view separator = "\n") {
  std::string text;
  for (int i = 0; i < count; ++i) {
    text += i == 0 ? "" : separator;
    text += fmt::format(fmt::runtime(pattern), i, (i + 1) % count);
  }
  return text;
}

/// The engines word a fault's cause differently, but must agree on its line.
QString essence(Outcome outcome) {
  outcome.fault = outcome.fault.substr(0, outcome.fault.find(':'));
  return outcome.text();
}

void checkAgreement(const ir::Program& program, const Arguments& arguments = {}, int status = 0,
                    const std::vector<std::optional<int>>& ks = {2, std::nullopt}) {
  for (const std::optional<int> k : ks) {
    const pipeline::Compilation rv64 = compile(program, k);
    const Outcome expected = interpret(rv64, arguments);
    QVERIFY2(expected.status == status, expected.fault.c_str());
    const Outcome simulated = simulate(rv64, arguments);
    QCOMPARE(essence(simulated), essence(expected));
    if (hasRiscvToolchain())
      QCOMPARE(runUnderQemu(rv64.assembly, arguments).text(), simulated.text());
    QCOMPARE(essence(simulate(compile(program, k, pipeline::TargetName::Textbook), arguments)),
             essence(expected));
  }
}

std::string allocatable(std::optional<int> k, machine::RegClass cls) {
  const ir::Program program = bril("@main {}");
  const machine::Function function = target::rv64().select(program, program.functions[0], k);
  std::vector<std::string> names;
  for (const machine::Reg reg : function.allocatable[cls]) names.push_back(function.regs[reg].name);
  return fmt::to_string(fmt::join(names, " "));
}

}  // namespace

class Rv64Test : public QObject {
  Q_OBJECT

 private slots:
  void kPicksTheRegisters() {
    QCOMPARE(allocatable(2, machine::RegClass::Int), "a0 s1");
    QCOMPARE(allocatable(5, machine::RegClass::Int), "a0 a1 a2 s1 s2");
    QCOMPARE(allocatable(3, machine::RegClass::Float), "fa0 fa1 fs0");
    QCOMPARE(allocatable(31, machine::RegClass::Int), allocatable({}, machine::RegClass::Int));
    QVERIFY_THROWS_EXCEPTION(UsageError, allocatable(32, machine::RegClass::Int));
    QVERIFY_THROWS_EXCEPTION(UsageError, allocatable(0, machine::RegClass::Int));
  }

  void aLeafFunctionNeedsNoFrame() {
    const auto compiled = compile(bril("@twice(n: int): int { m: int = add n n; ret m; }"));
    QCOMPARE(compiled.units[0].listing,
             std::vector<std::string>({"user.twice:", "    add a0, a0, a0", "    ret"}));
  }

  void everyConstant() {
    std::vector<Word> values = {0x800, 0x12345800, 0x7FFFF800, 0x7FFFFFFF, INT64_MAX, INT64_MIN};
    Random random(1);
    for (int bit = 0; bit < 63; ++bit) {
      const Word power = Word{1} << bit;
      values.insert(values.end(),
                    {power, -power, power - 1, static_cast<Word>(random.next()) >> bit});
    }
    std::string code;
    for (const Word value : values) code += fmt::format("x: int = const {}; print x;\n", value);
    checkAgreement(bril("@main {" + code + "}"));
  }

  void literalsAtTheEdgeOfAnImmediate() {
    std::string code;
    for (const Word literal :
         {-2050, -2049, -2048, -2047, -1, 0, 1, 63, 64, 2046, 2047, 2048, 2049}) {
      for (const char* op :
           {"+", "-", "*", "&", "|", "^", "<<", ">>", "==", "!=", "<", "<=", ">", ">="})
        code += fmt::format("x := a {0} {1}\ny := {1} {0} a\nprint x, y\n", op, literal);
    }
    code = "a := -2050\nloop:\n" + code + "a := a + 1\nif a != -2045 goto on\na := 2045\n";
    checkAgreement(textbook(code + "on: if a < 2050 goto loop\n"), {}, 0, {3});
  }

  void divisionCorners() {
    const ir::Program program = textbook("q := a / b\nr := a mod b\ns := a / -1\nreturn q, r, s");
    checkAgreement(program, {"a=-9223372036854775808", "b=-1"});
    checkAgreement(program, {"b=2", "a=-7"});
  }

  void floatsCompareAndPrint() {
    std::string code = "zero: float = const 0; one: float = const 1; nan: float = fdiv zero zero;";
    for (const char* op : {"feq", "flt", "fle", "fgt", "fge"})
      code += fmt::format(
          "a: bool = {0} nan one; b: bool = {0} one nan; c: bool = {0} one one;"
          "d: bool = {0} zero one; print a b c d;",
          op);
    for (const char* value : {"0", "-0.0", "0.1", "1e10", "9999999999.999998", "-1e-10", "1.1e-10",
                              "5e-324", "1.7e308", "0.000003814697265625"})
      code += fmt::format("x: float = const {}; y: float = fdiv x zero; print x y;", value);
    checkAgreement(bril("@main {" + code + "}"));
  }

  void argumentsOfEveryType() {
    const ir::Program program =
        bril("@main(i: int, b: bool, f: float, c: char) { n: int = char2int c; print i b f c n; }");
    checkAgreement(program, {"012349420", "true", "-.5e3", "a"}, 0, {2});
    checkAgreement(program, {"-9223372036854775808", "false", "+7", "é"}, 0, {2});
    checkAgreement(program, {"+1", "false", "1e-3", "€"}, 0, {2});
    checkAgreement(program, {"0", "true", "0", "😀"}, 0, {2});
  }

  void badArgumentsExitWithStatus2() {
    const auto check = [](const ir::Program& program, const std::vector<Arguments>& lists) {
      const std::string assembly = compile(program).assembly;
      for (const Arguments& arguments : lists) {
        QVERIFY_THROWS_EXCEPTION(UsageError, simulateRiscv(assembly, arguments));
        if (hasRiscvToolchain()) QCOMPARE(runUnderQemu(assembly, arguments).status, 2);
      }
    };
    check(bril("@main(i: int) {}"), {{}, {"1", "2"}, {""}, {"1x"}, {"9223372036854775808"}});
    check(bril("@main(f: float) {}"), {{"nan"}, {"1.5x"}, {"--1"}});
    check(bril("@main(b: bool, c: char) {}"), {{"1", "a"}, {"true", "ab"}, {"true", ""}});
    check(textbook("return ab"), {{"a=1"}, {"abc=1"}, {"ab"}, {"ab=x"}});
  }

  void textbookInputsMemoryAndResults() {
    checkAgreement(textbook("M[-1048576] := a\nM[16777216] := ab\nx := M[b - 1048576]\n"
                            "y := M[16777216]\nz := M[5]\nreturn y, 4\nlive-out: x z"),
                   {"ab=2", "a=1"});
    checkAgreement(textbook(repeated(300, "s := s + v{0}") + "\nreturn s"), {"v299=5", "v2=4"}, 0,
                   {4});
  }

  void faultsKeepEarlierOutput() {
    const auto faulty = [](std::string_view code) {
      return bril(fmt::format("@main(n: int) {{ print n;\n{}\n}}\n@f: int {{ nop;\n}}", code));
    };
    checkAgreement(faulty("x: int = div n n;"), {"0"}, 3, {2});
    checkAgreement(faulty("x: int = call @f;"), {"0"}, 3, {2});
    for (const char* n : {"0", "-1", "2305843009213693953"})
      checkAgreement(faulty("p: ptr<int> = alloc n; free p;"), {n}, 3, {2});
    for (const char* n : {"-1", "55296", "57343", "1114112"})
      checkAgreement(faulty("c: char = int2char n;"), {n}, 3, {2});
    for (const char* n : {"0", "127", "128", "2047", "2048", "55295", "57344", "65536", "1114111"})
      checkAgreement(faulty("c: char = int2char n; print c;"), {n}, 0, {2});

    const std::string assembly = compile(textbook("print 1\nM[a] := 1")).assembly;
    const Outcome outcome = simulateRiscv(assembly, {"a=-1048577"});
    QCOMPARE(outcome.fault, "line 2: the address is outside memory");
    if (hasRiscvToolchain())
      QCOMPARE(runUnderQemu(assembly, {"a=-1048577"}).text(), outcome.text());
  }

  void namesStayText() {
    ir::Program program = bril(
        "@main { call @printf; call @f; jmp .b; .a: ret; .b: jmp .a; } @f { print; }"
        "@printf { sp: int = const 3; print sp; }");
    const std::string awkward = "a b\n\"#,é$";
    ir::Function& main = program.functions[0];
    main.blocks[BlockId(0)].code[1].callee = program.functions[1].name = awkward;
    main.blocks[BlockId(1)].label = "1:\n.err";
    main.blocks[BlockId(2)].label = "1$3a$0a.err";  // What the other is escaped to.
    checkAgreement(program);
  }

  void theEntryBlockMayBeALoop() {
    checkAgreement(bril("@main(n: int) { .top: print n; one: int = const 1; n: int = sub n one;"
                        "more: bool = gt n one; br more .top .end; .end: }"),
                   {"4"});
  }

  // Each call passes its own parameters on, shifted by one place within each class.
  void manyMixedArgumentsRotate() {
    const std::string parameters = repeated(13, "f{0}: float, i{0}: int", ", ");
    const std::string shifted = repeated(13, "f{1} i{1}", " ");
    Arguments arguments;
    for (int i = 0; i < 26; ++i) arguments.push_back(std::to_string(i));
    checkAgreement(bril(fmt::format("@main({0}) {{ call @a {1}; }} @a({0}) {{ call @b {1}; }}"
                                    "@b({0}) {{ print {1}; }}",
                                    parameters, shifted)),
                   arguments, 0, {2, 3, 8, std::nullopt});
  }

  void spilledValuesSwap() {
    const std::string all = repeated(6, "v{0}", ", ");
    checkAgreement(textbook(fmt::format("{0}\nloop: {1} := v1, v0, v3, v4, v2, v5\nn := n - 1\n"
                                        "print {1}\nif n > 0 goto loop",
                                        repeated(6, "v{0} := {0}"), all)),
                   {"n=5"});
  }

  void spilledIntegersAndFloatsSwapInOneCopy() {
    checkAgreement(
        bril(fmt::format(
            "@main(n: int) {{ one: int = const 1; {} .loop: {} print {}; {} n: int = sub n one;"
            "more: bool = gt n one; br more .loop .end; .end: }}",
            repeated(
                4,
                "a{0}: int = const {0}; b{0}: float = const {0}.5; set i{0} a{0}; set f{0} b{0};"),
            repeated(4, "i{0}: int = get; f{0}: float = get;"), repeated(4, "i{0} f{0}", " "),
            repeated(4, "set i{0} i{1}; set f{0} f{1};"))),
        {"6"});
  }

  void framesPastTheReachOfAnOffset() {
    const ir::Program program =
        bril(fmt::format("@main {{ {} call @f {}; }} @f({}) {{ {} }}",
                         repeated(300, "v{0}: int = const {0};"), repeated(300, "v{0}", " "),
                         repeated(300, "v{0}: int", ", "), repeated(300, "print v{0};")));
    QVERIFY(compile(program).assembly.find("add t6, t6, sp") != std::string::npos);
    checkAgreement(program);
  }

  void farBranches_data() {
    QTest::addColumn<int>("lines");
    QTest::addRow("past 4 KiB") << 200;
    QTest::addRow("past 1 MiB") << 45000;
  }

  void farBranches() {
    QFETCH(int, lines);
    const ir::Program program = textbook(
        "loop: if n = 2 goto skip\nq := 10 / n\n" + repeated(lines, "x := 1311768467463790321") +
        "\nprint x, q\nskip: n := n - 1\nif n = 3 goto done\ngoto loop\ndone: return n");
    checkAgreement(program, {"n=3"}, 3, {3});
  }

  void deepRecursion() {
    const ir::Program program = bril(R"(@main(n: int) { one: int = const 1; more: bool = gt n one;
      br more .deeper .end; .end: print n; ret; .deeper: n: int = sub n one; call @main n; })");
    checkAgreement(program, {"100000"}, 0, {2});
    for (const auto target : {pipeline::TargetName::Rv64, pipeline::TargetName::Textbook}) {
      QCOMPARE(simulate(compile(program, 2, target), {"1000000"}).output, "1\n");
      QCOMPARE(simulate(compile(program, 2, target), {"1000001"}).fault, "line 2: stack overflow");
    }
  }

  // C calls `relay`, which calls C. Both sides keep values in callee-saved registers meanwhile.
  void callsToAndFromC() {
    SKIP_WITHOUT_TOOLCHAIN();
    const std::string parameters =
        repeated(11, "f{0}: float", ", ") + ", " + repeated(9, "i{0}: int", ", ");
    const std::string values = repeated(11, "f{0}", " ") + " " + repeated(9, "i{0}", " ");
    const ir::Program program =
        bril(fmt::format("@relay({0}): float {{ r: float = call @show {1}; print {1}; ret r; }}"
                         "@show({0}): float {{ ret f0; }}",
                         parameters, values));
    const std::string c = fmt::format(
        R"(#include <stdio.h>
        double relay({0}) __asm__("user.relay");
        double show({0}) {{ printf("{1}\n", {2}); return f10 + i8; }}
        int main(int argc, char** argv) {{
          double sum = 0;
          for (long i = 0; i < argc * 2; ++i) sum += relay({3});
          printf("%g\n", sum);
        }})",
        repeated(11, "double f{0}", ", ") + ", " + repeated(9, "long i{0}", ", "),
        repeated(11, "%.17f", " ") + " " + repeated(9, "%ld", " "),
        repeated(11, "f{0}", ", ") + ", " + repeated(9, "i{0}", ", "),
        repeated(11, "{0}.5", ", ") + ", " + repeated(9, "{0}", ", "));
    const std::string line =
        repeated(11, "{0}.50000000000000000", " ") + " " + repeated(9, "{0}", " ") + "\n";

    for (const std::optional<int> k : {std::optional(2), std::optional<int>()}) {
      QString assembly = QString::fromStdString(compile(program, k).assembly);
      assembly.replace("call user.show", "call show");
      QCOMPARE(runUnderQemu(assembly.toStdString(), {}, c).output, repeated(4, line, "") + "37\n");
    }
  }

  void textbookCodeCallsExternalFunctions() {
    SKIP_WITHOUT_TOOLCHAIN();
    const auto compiled = compile(textbook("x := f(a, 3)\ny := labs(x)\nreturn x, y"));
    QCOMPARE(
        runUnderQemu(compiled.assembly, {"a=1"}, "long f(long a, long b) { return a - b; }").report,
        "returned = -2\nreturned = 2\n");
  }
};

QTEST_GUILESS_MAIN(Rv64Test)
#include "rv64_test.moc"
