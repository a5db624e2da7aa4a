// The corners of the RV32 target, each as a small program that must mean the same to the
// interpreter, to the simulator and, where the toolchain is installed, to qemu.
#include <fmt/ranges.h>

#include <set>

#include "core/base/random.h"
#include "tests/rv32/engines.h"
#include "tests/support/files.h"

namespace rv32_test {

using namespace spillway;
using namespace spillway::test;

namespace {

std::string registersAt(std::optional<int> k) {
  const machine::Function function =
      pipeline::compile(bril("@main {}"), onRv32(k)).units[0].selected;
  std::string names;
  for (const machine::Reg reg : function.allocatable[machine::RegClass::Int])
    names += function.regs[reg].name + ' ';
  return names;
}

QString listingOf(const ir::Program& program, int unit = 0) {
  return QString::fromStdString(
             fmt::to_string(
                 fmt::join(pipeline::compile(program, onRv32({}, 0)).units[unit].listing, ";")))
      .simplified();
}

/// Runs the instructions as the body of `main`, and gives what they leave in a0.
Outcome valueAfter(const std::string& instructions) {
  return simulateRv32(fmt::format(R"(main: addi sp, sp, -16
      sw ra, 0(sp)
      {}
      mv a1, a0
      la a0, format
      call printf
      lw ra, 0(sp)
      addi sp, sp, 16
      li a0, 0
      ret
      .data
      format: .string "%d")",
                                  instructions));
}

}  // namespace

class Rv32Test : public QObject {
  Q_OBJECT

 private slots:
  // Registers and pairs.

  void kPicksWholePairs() {
    QCOMPARE(registersAt(4), "a0 a1 s0 s1 ");
    QCOMPARE(registersAt(7), "a0 a1 a2 a3 s0 s1 s2 ");
    QCOMPARE(registersAt(25), registersAt({}));
    QVERIFY_THROWS_EXCEPTION(UsageError, registersAt(26));
  }

  void aKTooSmallForPairsIsRefusedAtTheDouble() {
    try {
      pipeline::compile(bril("@main {}\n@f(n: int) {\n x: float = const 2; print x; }"), onRv32(3));
      QFAIL("it was compiled");
    } catch (const InputError& error) {
      QCOMPARE(error.diagnostic().span.line, 3);
      QCOMPARE(error.what(),
               std::string("K = 3 is too small for f: on rv32 a double takes a pair of "
                           "registers, and an operation reads two pairs, so K must "
                           "be at least 4"));
    }
  }

  void doublesStayInThePairsThatTheyComeIn() {
    QCOMPARE(listingOf(bril("@f(x: float, y: float): float { z: float = fadd x y; ret z; }")),
             "user.f:; fadd.d a0, a0, a2; ret");
  }

  void allSixKindsOfMoveArise() {
    pipeline::Options options = onRv32(10, 0);
    options.record = true;
    const auto compiled =
        pipeline::compile(c32(contentsOf(sourcePath("samples/rv32-pairs.c"))), options);
    const regalloc::Problem& problem = compiled.units[0].history.rounds[0].problem;
    std::set<regalloc::MoveKind> kinds;
    for (const regalloc::MoveId move : problem.moves.ids()) kinds.insert(problem.kindOf(move));
    QCOMPARE(kinds.size(), 6);
  }

  // Arithmetic.

  void everyConstant() {
    std::string code;
    for (const Word value : {0x800, 0x12345800, 0x7FFFF800, INT32_MAX, INT32_MIN, -2049})
      code += fmt::format("print {}\n", value);
    agreed(textbook(code + repeated(31, "x := 1 << {0}; print x, -x, x - 1")));
  }

  void literalsAtTheEdgeOfAnImmediate() {
    std::string code = "a := -2049\nloop:\n";
    for (const char* op : {"+", "-", "&", "<<", ">>", "==", "<", "<=", ">", ">="})
      for (const int literal : {-2049, -2048, 31, 32, 33, 2047, 2048})
        code += fmt::format("print a {0} {1}, {1} {0} a\n", op, literal);
    agreed(textbook(code + "a := a + 2048\nif a < 2050 goto loop"));
  }

  void theLeastIntegerOverMinusOne() {
    QCOMPARE(
        agreed(textbook("return a / b, a mod b, a / -1, -a"), {"a=-2147483648", "b=-1"}).report,
        "returned = -2147483648\nreturned = 0\nreturned = -2147483648\nreturned = -2147483648\n");
  }

  void trapsAreAt32Bits() {
    for (const char* overflowing :
         {"big +? one", "-big -? (one + one)", "65536 *? (32767 + one)"}) {
      const std::string code =
          fmt::format("printf(\"%d\", big -? one +? 1 *? one);\nreturn {};", overflowing);
      QCOMPARE(agreed(c32("int big = INT_MAX, one = 1;" + inMain(code), true)).fault,
               "line 3: integer overflow");
    }
  }

  void everyComparisonWithNanIsFalse() {
    std::string code = "nan: float = fdiv zero zero;";
    for (const char* op : {"feq", "flt", "fle", "fgt", "fge"})
      code += fmt::format(
          "a: bool = {0} nan one; b: bool = {0} one nan; c: bool = {0} one one;"
          "d: bool = {0} zero one; print a b c d;",
          op);
    QCOMPARE(agreed(bril("@main(zero: float, one: float) {" + code + "}"), {"0", "1"}).output,
             "false false true false\nfalse false false true\nfalse false true true\n"
             "false false false false\nfalse false true false\n");
  }

  void conversions() {
    QCOMPARE(agreed(c32("double x = 3e9, zero; int n = INT_MIN;" + inMain(R"(
        printf("%d %d %d %u %g %g %g", (int)x, (int)-x, (int)(zero / zero), (unsigned)x, (double)n,
               (double)(unsigned)n, -sqrt(zero));)")))
                 .output,
             "2147483647 -2147483648 2147483647 3000000000 -2.14748e+09 2.14748e+09 -0");
  }

  // Calls.

  void elevenArguments() {
    const std::string parameters = repeated(11, "n{0}: int", ", ");
    QCOMPARE(agreed(bril(fmt::format("@main({0}) {{ call @f {1}; }} @f({0}) {{ print {1}; }}",
                                     parameters, repeated(11, "n{1}", " "))),
                    {"0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10"})
                 .output,
             "2 3 4 5 6 7 8 9 10 0 1\n");
  }

  // After one integer, each double straddles two pairs, and the fourth is split.
  void aDoubleIsSplitBetweenA7AndTheStack() {
    const std::string parameters = "n: int, " + repeated(6, "x{0}: float", ", ");
    const ir::Program program =
        bril(fmt::format("@main({0}) {{ y: float = call @f n {1}; print y; }} @f({0}): float {{ "
                         "print n {1}; ret x3; }}",
                         parameters, repeated(6, "x{1}", " ")));
    agreed(program, {"7", "0.1", "1.1", "2.1", "3.1", "4.1", "5.1"});
    const QString last = listingOf(bril("@f(" + parameters + "): float { ret x3; }"));
    QVERIFY2(last.contains(", a7;") && last.contains(", 0(sp);"), qPrintable(last));
  }

  // Spillway's code calls gcc's, which calls Spillway's, with each shape of argument list.
  void callsAgreeWithGcc() {
    SKIP_WITHOUT_RV32_TOOLCHAIN();
    Random random(1);
    for (int trial = 0; trial < 6; ++trial) {
      std::string parameters = "double p";
      std::string names = "p";
      std::string format = "%g";
      std::string values = "0.1";
      for (int i = 0; i < 10; ++i) {
        const bool isDouble = i >= trial && random.percent(50);
        parameters += fmt::format(", {} p{}", isDouble ? "double" : "int", i);
        names += fmt::format(", p{}", i);
        format += isDouble ? " %g" : " %d";
        values += fmt::format(", {}{}", i + 1, isDouble ? ".1" : "");
      }
      const std::string show = fmt::format(R"(printf("{}\n", {});)", format, names);
      const ir::Program ours =
          c32(fmt::format("double theirs({0}); double ours({0}) {{ {1} return p; }}", parameters,
                          show) +
              inMain(fmt::format(R"(printf("%g", theirs({}));)", values)));
      const std::string theirs = fmt::format(
          R"(int printf(const char *, ...); double ours({0});
             double theirs({0}) {{ {1} return ours({2}); }})",
          parameters, show, names);
      const std::string line = QString::fromStdString(values).remove(',').toStdString() + '\n';
      QCOMPARE(
          runUnderQemu32(pipeline::compile(ours, onRv32(4 + trial)).assembly, {}, theirs).output,
          line + line + "0.1");
    }
  }

  void deepRecursion() {
    agreed(c32("int down(int n) { return n == 0 ? 0 : 1 + down(n - 1); }" +
               inMain(R"(printf("%d", down(20000));)")));
  }

  // Copies.

  void phisThatReadEachOtherOrAreReadAfterTheirLoop() {
    for (const char* sample : {"samples/ssa-swap.tac", "samples/ssa-lost-copy.tac"}) {
      const ir::Program program = textbook(contentsOf(sourcePath(sample)));
      agreed(program, program.suggestedArguments);
    }
    QCOMPARE(agreed(c32(inMain(R"(double a = 1.1, b = 2.1, last = 0;
        for (int i = 0; i < 3; i++) { last = a; a = b; b = last; }
        printf("%g %g %g", a, b, last);)")))
                 .output,
             "2.1 1.1 1.1");
  }

  void aDoubleThatIsSetOnOneArmOnly() {
    const ir::Program program = bril(R"(@main(c: bool) { br c .set .on; .set: x: float = const 0.1;
        .on: print c; br c .use .end; .use: print x; .end: })");
    agreed(program, {"true"});
    agreed(program, {"false"});
  }

  void spilledIntegersAndPairsRotateInOneCopy() {
    agreed(
        bril(fmt::format(
            "@main(n: int) {{ one: int = const 1; {} .loop: {} print {}; {} n: int = sub n one;"
            "more: bool = gt n one; br more .loop .end; .end: }}",
            repeated(
                5,
                "a{0}: int = const {0}; b{0}: float = const {0}.1; set i{0} a{0}; set f{0} b{0};"),
            repeated(5, "i{0}: int = get; f{0}: float = get;"), repeated(5, "i{0} f{0}", " "),
            repeated(5, "set i{0} i{1}; set f{0} f{1};"))),
        {"7"});
  }

  void moreLivePairsThanThereAreAndAChainOfCopies() {
    agreed(bril(fmt::format("@main(x0: float) {{ {} y: float = id x0; z: float = id y; w: float = "
                            "id z; {} print w; }}",
                            repeated(14, "v{0}: float = fadd x0 x0; x0: float = fmul v{0} x0;"),
                            repeated(14, "w: float = fsub w v{0};"))),
           {"0.49"});
  }

  // Loops, memory and size.

  void scaledAndWrappingCounters() {
    for (const char* factor : {"0", "-3", "1073741824"})
      agreed(textbook(fmt::format("i := 0\nL: print i * {}\ni := i + 1\nif i < 6 goto L", factor)));
    QCOMPARE(
        agreed(textbook("i := -2147483647\nL: print i * 2\ni := i - 1\nif i < 0 goto L")).output,
        "2\n0\n");
  }

  void aStoreAndALoadMeetThroughDifferentRegisters() {
    QCOMPARE(
        agreed(c32("int f(double *p, int *q) { *p = 1; int high = q[1]; *p = 2; return high; }" +
                   inMain(R"(double x; printf("%x", f(&x, (int *)&x));)")))
            .output,
        "3ff00000");
  }

  void framesPastTheReachOfAnOffset() {
    const ir::Program program =
        c32(fmt::format("void f({}) {{ {} }}", repeated(280, "double v{0}", ", "),
                        repeated(280, R"(printf("%g", v{0});)")) +
            inMain("int a[600]; a[599] = 1; f(" + repeated(280, "a[599] + {0}", ", ") + ");"));
    QVERIFY(pipeline::compile(program, onRv32()).assembly.find("add t6, t6, sp") !=
            std::string::npos);
    agreed(program);
  }

  void branchesPast4KiB() {
    QCOMPARE(
        agreed(textbook("loop: if n = 2 goto skip\nq := 10 / n\n" + repeated(400, "print q + {0}") +
                        "\nskip: n := n - 1\nif n > -1 goto loop"),
               {"n=3"})
            .fault,
        "line 2: division by zero");
  }

  void theTextbooksMemoryAndFaults() {
    agreed(textbook("M[-1048576] := a\nM[32505855] := 2\nreturn M[b - 1048576], M[32505855], M[5]"),
           {"a=-9"});
    QCOMPARE(simulate(pipeline::compile(textbook("M[a] := 1"), onRv32()), {"a=32505856"}).fault,
             "line 1: the address is outside memory");
    for (const char* n : {"0", "536870913"})
      QCOMPARE(
          agreed(bril("@main(n: int) { print n;\np: ptr<int> = alloc n; free p; }"), {n}).status,
          3);
    QCOMPARE(agreed(bril("@main(n: int) { c: char = int2char n; }"), {"-1"}).status, 3);
  }

  // The simulator.

  void theSimulatorChecksTheHeap() {
    const auto faultOf = [](const char* code) {
      return simulate(pipeline::compile(c32(inMain(code)), onRv32())).fault;
    };
    QCOMPARE(faultOf("int *p = malloc(8); p[2] = 1;"), "line 2: memory access out of bounds");
    QCOMPARE(faultOf("int *p = malloc(8); free(p);\nfree(p);"),
             "line 3: free of memory that is already freed");
  }

  void theSimulatorHas32BitRegisters() {
    QCOMPARE(valueAfter("li a0, 0x7fffffff\naddi a0, a0, 1\nsrli a0, a0, 31").output, "1");
    QCOMPARE(valueAfter("li a0, 0xfffffffe\nli a1, 33\nsll a0, a0, a1").output, "-4");
    QCOMPARE(valueAfter("li a1, -2\nmulh a0, a1, a1").output, "0");
    QCOMPARE(valueAfter("li a1, -2\nmulhsu a0, a1, a1").output, "-2");
    QCOMPARE(valueAfter("li a1, -2\nmulhu a0, a1, a1").output, "-4");
    QCOMPARE(valueAfter("li a0, 3\nfcvt.d.w a2, a0\nfadd.d a2, a2, zero\nmv a0, a3").output,
             "1074266112");
    for (const char* absent :
         {"ld a0, 0(sp)", "addw a0, a0, a0", "slli a0, a0, 32", "li a0, 0x100000000"})
      QVERIFY_THROWS_EXCEPTION(InputError, valueAfter(absent));
  }

  void anOddPairTraps() {
    QCOMPARE(valueAfter("fadd.d a0, a1, a2").fault,
             "line 3: illegal instruction: a pair starts at an odd register");
    QCOMPARE(valueAfter("li a0, 4\nj 1f\nfadd.d a1, a2, a2\n1: feq.d a1, a2, a2").output, "4");
  }

  void linuxHasNoneOfRarsCalls() {
    QCOMPARE(valueAfter("li a7, 1\necall").fault,
             "line 4: the environment call 1 is not simulated");
  }

  void steppingCountsAsRunningDoes() {
    const ir::Program program = bril(contentsOf(sourcePath("samples/orbit.bril")));
    const pipeline::Compilation compiled = pipeline::compile(program, onRv32(4));
    const Arguments arguments = {"5"};
    Notes notes;
    std::unique_ptr<sim::Machine> machine =
        pipeline::startSimulator(compiled, arguments, {}, notes);
    while (!machine->ended()) {
      machine = machine->copy();
      machine->runTo(machine->steps() + 1);
    }
    const Outcome run = simulate(compiled, arguments);
    QCOMPARE(machine->console().tail(), run.output);
    QCOMPARE(machine->result().stats.instructions, run.stats.instructions);
    QCOMPARE(machine->result().stats.cycles, run.stats.cycles);
  }
};

QTEST_GUILESS_MAIN(Rv32Test)

}  // namespace rv32_test

#include "rv32_test.moc"
