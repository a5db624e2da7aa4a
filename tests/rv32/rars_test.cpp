// Code for RARS and Ripes. Neither can be run here, so the text is held to what both of their
// assemblers accept, and then runs on Spillway's simulator.
#include <fmt/format.h>

#include "core/ir/arguments.h"
#include "tests/opt/random_loops.h"
#include "tests/rv32/engines.h"
#include "tests/rv32/shared_syntax.h"
#include "tests/support/random_program.h"

namespace rars_test {

using namespace spillway;
using namespace spillway::test;

namespace {

pipeline::Compilation forRars(const ir::Program& program, std::optional<int> k = {},
                              int level = 1) {
  pipeline::Options options = onRv32(k, level);
  options.dialect.environment = pipeline::Dialect::Environment::Rars;
  return pipeline::compile(program, options);
}

void check(const ir::Program& program, const Arguments& arguments = {}) {
  for (const pipeline::Compilation& compiled : {forRars(program), forRars(program, 3, 0)}) {
    QCOMPARE(complaintAbout(compiled.assembly), "");
    QCOMPARE(essence(simulate(compiled, arguments)), essence(interpret(compiled, arguments)));
  }
}

std::optional<Diagnostic> refusalOf(const ir::Program& program) {
  try {
    forRars(program, {}, 0);
  } catch (const InputError& error) {
    return error.diagnostic();
  }
  return std::nullopt;
}

}  // namespace

class RarsTest : public QObject {
  Q_OBJECT

 private slots:
  void theCheckRefusesWhatOnlyOneOfThemHas() {
    QCOMPARE(complaintAbout("main:\n  la a0, main  # fine\n  li a7, 4\n  ecall"), "");
    for (const char* text :
         {".L1:", "lla a0, main", ".zero 4", ".space 4", ".align 2", "lw a0, main+4",
          ".string \"a: b\"", ".string \"\\t\"", "li a7, 9\necall", "nop\nmain:"})
      QVERIFY2(!complaintAbout(text).isEmpty(), text);
    QVERIFY(complaintAbout("main:\n" + repeated(1024, "mv a0, a1") + "\nbeqz a0, main")
                .contains("reach"));
  }

  void samples_data() { addSampleFiles(); }

  void samples() {
    QFETCH(QString, path);
    const ir::Program program = readFor32(path);
    if (const std::optional<Diagnostic> refusal = refusalOf(program))
      QVERIFY(refusal->span.line > 0 &&
              refusal->message.find("only integers") != std::string::npos);
    else if (ir::whyNotRunnable(program))
      QCOMPARE(complaintAbout(forRars(program).assembly), "");
    else
      check(program, program.suggestedArguments);
  }

  void randomPrograms() {
    for (int seed = 1; seed <= 15; ++seed) {
      check(textbook(randomTextbookProgram(seed)));
      check(textbook(randomLoops(seed, ir::kWord32)), {"n=2"});
    }
  }

  void aDoubleIsRefusedWhereItIs() {
    const auto refusal =
        refusalOf(bril("@main {\n n: int = const 1;\n x: float = const 2; print n x; }"));
    QVERIFY(refusal.has_value());
    QCOMPARE(refusal->span.line, 3);
    QCOMPARE(refusal->message,
             "main has a double here, but code for RARS and Ripes can have only "
             "integers; the environment linux has doubles");
  }

  void globalsThatDoNotFitAreRefused() {
    const auto refusal = refusalOf(c32("int big[200000];\n" + inMain("return big[3];")));
    QVERIFY(refusal.has_value());
    QCOMPARE(refusal->span.line, 3);
  }

  void theArgumentsAreWrittenIn() {
    const ir::Program program = bril(fmt::format(
        "# ARGS: {} true é\n@main({}, b: bool, c: char) {{ print {} b c; }}",
        repeated(9, "-{0}", " "), repeated(9, "n{0}: int", ", "), repeated(9, "n{0}", " ")));
    QCOMPARE(simulateRv32(forRars(program).assembly, {}, {32, sim::riscv::Platform::System::Rars})
                 .output,
             "0 -1 -2 -3 -4 -5 -6 -7 -8 true é\n");
    check(program, {"-2147483648", "1", "2", "3", "4", "5", "6", "7", "8", "false", "😀"});
  }

  void dataOfEveryKind() {
    check(c32(R"(char odd[3] = "ab", zero; int table[40] = {1, -2}, *inside = table + 1;
                 char *names[] = {"tab\there", "a: #b \42c\42 \134", "", "(open", "shut) ", "é"};)" +
              inMain(R"(int *heap = calloc(3, sizeof(int));
                        heap[2] = *inside + table[39] + zero;
                        for (int i = 0; i < 6; i++) printf("%-12s|%s %04x\n", names[i], odd, heap[2]);
                        return 5;)")));
  }

  void theHeapEndsWhereRarsMemoryDoes() {
    const auto compiled = forRars(c32(inMain(R"(int blocks = 0;
        for (char *p; p = malloc(65536); blocks++) p[65535] = 1;
        return blocks;)")));
    QCOMPARE(simulate(compiled).status, 47);
  }

  void faultsAndTheTextbooksMemory() {
    const ir::Program program = textbook("M[a] := 5\nprint M[a] + M[0]\nx := 1 / b\nreturn x");
    check(program, {"a=-65536", "b=1"});
    check(program, {"a=720895", "b=0"});
    for (const char* outside : {"a=-65537", "a=720896"})
      QCOMPARE(simulate(forRars(program), {outside}).fault,
               "line 1: the address is outside memory");
  }

  void namesThatBecomeAlikeStayApart() {
    check(
        bril("@a.b { print; } @a_b { t: bool = const true; print t; } @a%b { jmp .x.y; .x_y: ret; "
             ".x.y: jmp .x_y; }"
             "@add {} @main { call @a.b; call @a_b; call @a%b; call @add; }"));
  }

  void farBranches() {
    check(textbook("loop: if n = 2 goto skip\nq := 10 / n\n" + repeated(400, "print q + {0}") +
                   "\nskip: n := n - 1\nif n > -1 goto loop"),
          {"n=3"});
  }

  void onlyTheProgramsOwnInstructionsAreCounted() {
    const ir::Program program = c32(inMain(R"(for (int i = 0; i < 3; i++) printf("%d\n", i);)"));
    QCOMPARE(simulate(forRars(program)).stats.instructions,
             simulate(pipeline::compile(program, onRv32())).stats.instructions);
  }

  void eachListingIsWhereItsLayoutSays() {
    const auto compiled =
        forRars(c32("int g; int f(int n) { return 9 / n + g; }" + inMain("return f(2);")));
    const QStringList lines = QString::fromStdString(compiled.assembly).split('\n');
    for (const pipeline::Unit& unit : compiled.units)
      for (int i = 0; i < std::ssize(unit.listing); ++i)
        QCOMPARE(lines[unit.layout.firstLine - 1 + i].section('#', 0, 0).trimmed(),
                 QString::fromStdString(unit.listing[i]).trimmed());
  }
};

QTEST_GUILESS_MAIN(RarsTest)

}  // namespace rars_test

#include "rars_test.moc"
