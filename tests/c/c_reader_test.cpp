// What the C reader accepts, what it refuses and where, and how it bears large input.
#include "core/base/random.h"
#include "core/front/format.h"
#include "core/ir/printer.h"
#include "tests/c/sources.h"
#include "tests/front/checks.h"

namespace c_reader_test {

using namespace spillway;
using namespace spillway::test;

namespace {

QString refusalOf(const std::string& text) {
  return errorOf([&] { readC(text); });
}

std::string inMain(const std::string& code) { return "int main(void) {\n" + code + "\n}"; }
QString outputOf(const std::string& text) { return outcomeOf(readC(text)); }

std::string numbered(std::string_view pattern, int count) {
  std::string text;
  for (int i = 0; i < count; ++i) text += fmt::format(fmt::runtime(pattern), i);
  return text;
}

}  // namespace

class CReaderTest : public QObject {
  Q_OBJECT

 private slots:
  void addressesAreMultipliesAndAddsAndNamesSurvive() {
    const ir::Program program =
        readC("double at(double m[][3], long i, long j) { i++; return m[i][j]; }");
    QCOMPARE(qt(ir::print(program.functions[0])),
             "at(m, i, j): float\n"
             "#0:\n"
             "  i.1 := i + 1\n"
             "  (i*24) := i.1 * 24\n"
             "  (m+(i*24)) := m + (i*24)\n"
             "  (j*8) := j * 8\n"
             "  &m[i][j] := (m+(i*24)) + (j*8)\n"
             "  m[i][j] := word[&m[i][j]]\n"
             "  return m[i][j]\n");
    QCOMPARE(qt(ir::whyNotRunnable(program)->message),
             "the program has no function main, so it cannot be run");
  }

  void everyInstructionHasItsPlaceAndHelpersComeLast() {
    for (const std::string_view extension : {".c", ".sw"}) {
      for (const std::filesystem::path& file : programFiles(extension)) {
        const ir::Program program = readC(contentsOf(file), extension == ".sw");
        QVERIFY(std::ranges::is_sorted(program.functions, {}, &ir::Function::helper));
        for (const ir::Function& function : program.functions)
          for (const ir::Block& block : function.blocks)
            for (const ir::Instruction& instruction : block.code)
              QVERIFY2(instruction.span.line > 0 && instruction.span.length > 0,
                       ir::print(function, instruction).c_str());
      }
    }
  }

  void oldAndLooseFormsAreRead() {
    QCOMPARE(outputOf(R"(main() { printf("%d", later(2)); } int later(int n) { return n * 2; })"),
             "4");
    QCOMPARE(
        outputOf(
            R"(int printf(const char *, ...); int putchar(int); void main() { printf("a"); putchar(98); return; })"),
        "ab");
    QCOMPARE(outputOf(R"(int f(); int f(int n) { puts("x"); } int main() { f(1); })"), "x\n");
    QCOMPARE(outputOf(R"(const int n = 2; int a[n + 1] = {1}; int main() { printf("%d", a[n]); })"),
             "0");
  }

  void aProgramMayHaveItsOwnLibraryNames() {
    QCOMPARE(outputOf(R"(
        typedef enum { false, true = 2 } bool;
        int new, die, vec2, length;
        int main() { printf("%d %d %d", abs(-1), true, strlen("four") + new); }
        int abs(int n) { return 7; })"),
             "7 2 4");
  }

  void lineEndsAndSpacesChangeNothing() {
    for (const std::filesystem::path& file : programFiles(".c")) {
      const QString clean = qt(contentsOf(file));
      const QString expected = outputOf(clean.toStdString());
      QCOMPARE(outputOf(QString(clean).replace("\n", "\r\n").toStdString()), expected);
      QCOMPARE(outputOf(QString(clean).replace("\n", " \r").toStdString()), expected);
      QCOMPARE(outputOf(QString(clean).replace("\n  ", "\n\t\u00A0").trimmed().toStdString()),
               expected);
    }
  }

  void whatIsLeftOutIsRefusedByNameAndPlace_data() {
    QTest::addColumn<QString>("code");
    QTest::addColumn<QString>("refusal");
    const auto row = [](const char* code, const char* refusal) {
      QTest::newRow(code) << code << refusal;
    };
    row("long double x;", "2:1+11 'long double' is not supported; use double");
    row("struct __attribute__((packed)) P { int x; };",
        "2:23+6 the attribute 'packed' is not supported");
    row("#pragma pack(1)", "2:9+4 #pragma pack is not supported");
    row("_Pragma(\"pack(1)\")", "2:1+7 #pragma pack is not supported");
    row("struct P { long x : 40; };", "2:17+1 a bit-field of more than 32 bits is not supported");
    row("int n = 1, a[n]; end: ;",
        "2:12+1 an array of variable length is not supported in a function with a label");
    row("({ return 1; });", "2:4+6 a jump into or out of a statement expression is not supported");
    row("int g() { return 1; }", "2:5+1 a function cannot be defined inside another");
    row("fopen(\"a\", \"r\");",
        "2:1+5 the function 'fopen' is neither in this file nor in Spillway's part of the C "
        "library");
    row("printf(\"%n\", NULL);", "2:8+4 the conversion '%n' is not supported in printf");
    row("printf(\"\\u00e9\");", "2:8+8 the escape '\\u' is not supported");
    row("#ifdef __DBL_MAX__\n#endif",
        "2:8+11 the compiler's own macro '__DBL_MAX__' is not supported");
    row("#include \"n.h\"",
        "2:10+5 there is no file 'n.h' beside this one; -I names other folders to look in");
  }

  void whatIsLeftOutIsRefusedByNameAndPlace() {
    QFETCH(QString, code);
    QTEST(refusalOf(inMain(code.toStdString())), "refusal");
  }

  void mistakesAreReportedWhereTheyAre_data() {
    QTest::addColumn<QString>("code");
    QTest::addColumn<QString>("refusal");
    const auto row = [](const char* code, const char* refusal) {
      QTest::newRow(code) << code << refusal;
    };
    row("int n = 1\nreturn n;", "2:9+1 expected ';' after '1'");
    row("return m;", "2:8+1 'm' is not declared");
    row("int n, n;", "2:8+1 'n' is already declared on line 2");
    row("const int n = 1; n++;", "2:18+1 this is const, so it cannot be assigned");
    row("int n; n + 1 = 2;", "2:8+5 this is not a variable, so it cannot be assigned");
    row("int a[2], b[2]; a = b;", "2:17+1 an array cannot be assigned as a whole");
    row("int a[2] = {1, 2, 3};", "2:19+1 there are too many values for int [2]");
    row("char s[2] = \"abc\";", "2:13+5 this string is too long for char [2]");
    row("int a[-1];", "2:7+2 an array's length must be positive");
    row("int n = 2, a[n] = {0};",
        "2:19+1 an array whose length is not a constant cannot have an initializer");
    row("int n = 1; static int m = n;",
        "2:27+1 a global or static variable must start as a constant");
    row("int a[2][3], **p = a;", "2:20+1 this is int (*)[3], but int ** is needed here");
    row("int *p = 5;", "2:10+1 this is int, but int * is needed here");
    row("return 1.5 % 2;", "2:8+7 '%' cannot be applied to double and int");
    row("int n; n[0];", "2:8+4 int cannot be indexed by int");
    row("int n = free(0);", "2:9+7 this expression has no value: its type is void");
    row("main(1);", "2:1+7 'main' takes 0 arguments, not 1");
    row("return;", "2:1+6 'main' returns int, so a value must follow return");
    row("break;", "2:1+5 this break is not inside a loop or a switch");
    row("printf(\"%d\", 1.5);", "2:14+3 '%d' prints int, but this is double");
    row("printf(\"%d %d\", 1);", "2:8+7 printf has no argument for '%d'");
    row("int n; scanf(\"%d\", n);",
        "2:20+1 scanf needs an address to store to, but this is int; put & before it");
    row("return 09;", "2:8+2 '09' is not a number");
    row("return 99999999999999999999;", "2:8+20 '99999999999999999999' does not fit 64 bits");
    row("return 'ab';",
        "2:8+4 a character constant must be one byte; a string needs double quotes");
    row("puts(\"open);", "2:6+7 the closing \" is missing from this line");
    row("puts(“quoted”);",
        "2:6+1 '“' has no meaning in C; type the plain ASCII character that is meant");
    row("/* open", "2:1+1 this comment is never closed");
    row("if (1) {", "1:16+1 this '{' is never closed");
    row("struct P { int x; } p, *q; p->x;",
        "2:29+2 '->' cannot follow a value of type struct P; use '.'");
    row("struct P { int x; } *q; q.x;",
        "2:26+1 '.' cannot follow a value of type struct P *; use '->'");
    row("typedef struct { int x; } P; P p; p.y;", "2:37+1 P has no member 'y'");
    row("struct P { int x; }\nint n;", "2:19+1 expected ';' after '}'");
    row("struct P { struct P next; };",
        "2:21+4 the member 'next' cannot be struct P, whose size is not known here");
    row("struct P { int x; union { int x; }; };", "2:35+1 there is already a member 'x'");
    row("struct P { int x; } p = {1, 2};", "2:29+1 there are too many values for struct P");
    row("struct P { const int x; } p; p = p;",
        "2:30+1 this has a const member, so it cannot be assigned");
    row("struct P { int x; } p; (1, p).x = 1;",
        "2:24+8 this is not a variable, so it cannot be assigned");
    row("struct P { int x : 3; } p; &p.x;", "2:28+4 a bit-field has no address");
    row("struct P *p; union P *q;", "2:20+1 'P' is the tag of another kind of type, on line 2");
    row("int a[3] = {[3] = 1};", "2:13+1 int [3] has no element 3");
    row("goto end;", "2:6+3 there is no label 'end'");
    row("a: a: ;", "2:4+1 there is already a label 'a'");
    row("case 1: ;", "2:1+4 this case is not inside a switch");
    row("switch (1) { case 1: case 1L << 32 | 1: ; }",
        "2:27+12 this switch has a case of that value already");
    row("switch (1.0) {}", "2:9+3 a switch needs an integer, but this is double");
    row("int n; n(1);", "2:8+1 this is int, so it cannot be called");
    row("int (*f)(int) = main;", "2:17+4 this is int (*)(void), but int (*)(int) is needed here");
    row("_Static_assert(0, \"no\");", "2:1+14 this static assertion is false: 'no'");
    row("#error stop here", "2:2+5 #error 'stop here'");
    row("#if 1 +\n#endif", "2:7+1 expected a number, not the end of the line");
    row("#if 1 / 0\n#endif", "2:5+1 this condition divides by zero");
    row("#define J(a, b) a##b\nJ(+, 1)", "3:1+1 the macro 'J' makes '+1', which is not one token");
    row("#ifdef A", "2:2+5 this #if has no #endif");
    row("#define F(a, b) a\nF(1);", "3:1+1 the macro 'F' takes 2 arguments, not 1");
  }

  void mistakesAreReportedWhereTheyAre() {
    QFETCH(QString, code);
    QTEST(refusalOf(inMain(code.toStdString())), "refusal");
  }

  void mistakesOutsideFunctions() {
    QCOMPARE(refusalOf("for (;;) {}"),
             "1:1+3 a statement must be inside a function, such as int main(void) { ... }");
    QCOMPARE(refusalOf("int f(int n);\nint f(double x) {}"), "2:5+1 'f' has other types on line 1");
    QCOMPARE(refusalOf("int f() {}\nint f() {}"), "2:5+1 'f' is already defined on line 1");
    QCOMPARE(refusalOf("int f(a, b) int a, b; {}"),
             "1:7+1 each parameter needs a type before its name");
    QCOMPARE(refusalOf("int n = 3, a[n];"),
             "1:14+1 this array's length must be a constant integer");
    QCOMPARE(refusalOf("int f() { return n; }\nint n;"), "1:18+1 'n' is not declared");
    QCOMPARE(refusalOf("int n;\nstatic int n;"), "2:12+1 'n' is declared without static on line 1");
    QCOMPARE(refusalOf("int main(int n) {}"),
             "1:5+4 main must be int main(void) or int main(int argc, char *argv[])");
    QCOMPARE(refusalOf("actor A { update {} }"),
             "1:1+5 actors are not C: they need a file whose name ends in .sw");
  }

  void whatIsSkippedGetsANote() {
    Notes notes;
    front::readC("\nint f(int n) {\n  return 1;;\n  n++;\n  n++;\n}", notes);
    QCOMPARE(notes.size(), 1U);
    QCOMPARE(qt(placed(notes[0])), "4:3+3 this code can never be reached, so it is left out");
    const ir::Program program =
        front::readC(inMain("int n = n + 1, m = 1 ? m = 2 : 3; printf(\"%d%d\", n, m);"), notes);
    QCOMPARE(qt(placed(notes.at(1))),
             "2:9+1 'n' is used in its own initializer, where it has no value yet");
    QCOMPARE(outcomeOf(program), "fault 2:9+5 n is read before it has a value");
  }

  void pastedTextIsRecognised() {
    using enum front::Format;
    const std::vector<std::pair<std::string, front::Format>> cases = {
        {"#include <stdio.h>\n", C},
        {"/* sums */ static int sum(int *a) { return *a; }", C},
        {"main() { }", C},
        {"int new = 1, vec2[2]; int main() { return 1 ? new : 2; }", C},
        {"int f(int a) { return a +? 1; }", ExtendedC},
        {"actor A { update { die; } }", ExtendedC},
        {"# include a spill\nint := 3", Textbook},
        {"long division\nq := a / b\n[live-out: {q}]", Textbook},
    };
    for (const auto& [text, format] : cases) QCOMPARE(front::formatOf("", text), format);
    for (const std::filesystem::path& file : programFiles(".c"))
      QCOMPARE(front::formatOf("", contentsOf(file)), C);
    for (const std::filesystem::path& file : programFiles(".sw"))
      QCOMPARE(front::formatOf("", contentsOf(file)), ExtendedC);
  }

  void deepNestingIsRefused() {
    const int deep = 50'000;
    for (const std::string& code :
         {repeated("(", deep), repeated("{", deep) + repeated("}", deep), repeated("if (1) ", deep),
          repeated("for (;;) ", deep), repeated("- ", deep), repeated("(int)", deep),
          repeated("1 ? 2 : ", deep), "int n; " + repeated("n = ", deep), repeated("main(", deep),
          "int " + repeated("*", deep) + "p;", "int " + repeated("(", deep),
          "int a" + repeated("[1]", deep) + ";", "int f" + repeated("(int g", deep),
          repeated("struct { ", deep) + repeated("} a;", deep), repeated("switch (1) ", deep),
          repeated("({", deep) + repeated("})", deep), "#if " + repeated("(", deep),
          repeated("sizeof ", deep), "#define F(x) x\n" + repeated("F(", 300) + repeated(")", 300)})
      QVERIFY2(refusalOf(inMain(code)).endsWith("there are more than 200 levels of nesting"),
               code.substr(0, 30).c_str());
    QCOMPARE(outputOf(inMain(repeated("if (1) {", 190) + "puts(\"in\");" + repeated("}", 190))),
             "in\n");
  }

  void whatIsTooLargeIsRefused() {
    std::string doubling = "#define M0 1 +\n";
    for (int i = 1; i <= 40; ++i) doubling += fmt::format("#define M{0} M{1} M{1}\n", i, i - 1);
    QCOMPARE(refusalOf(doubling + "int n = M40 1;"),
             "42:9+3 there are more than 2000000 tokens in the file, with its macros expanded");
    std::string types = "typedef int F0;";
    for (int i = 0; i < 40; ++i) types += fmt::format("typedef int (*F{0})(F{1}, F{1});", i + 1, i);
    QVERIFY(refusalOf(types).endsWith("there are more than 200 levels of nesting"));
    std::string pasting = "#define D(x) x##x\n#define E(x) D(x)\n";
    QCOMPARE(refusalOf(pasting + repeated("E(", 40) + "a" + repeated(")", 40)).section(' ', 1),
             "there are more than 1000 bytes in this name; 'E' is a macro, from line 2");
    QCOMPARE(refusalOf("int a[1L << 31][1L << 31][8];"),
             "1:16+1 there are more than 268435456 bytes in one array");
    QCOMPARE(refusalOf("int a[60000000], b[60000000];"),
             "1:18+1 there are more than 268435456 bytes of globals");
    QCOMPARE(refusalOf(inMain("int a[60000000], b[60000000];")),
             "2:18+1 there are more than 268435456 bytes in one function's frame");
  }

  void longChainsAreNotNesting() {
    const int length = 20'000;
    const auto printed = [](const std::string& setUp, const std::string& value) {
      return outputOf(inMain("int n = 1, k = 12345;" + setUp + "printf(\"%d\", " + value + ");"));
    };
    QCOMPARE(printed("", "0" + repeated(" + n", length)), "20000");
    QCOMPARE(printed("", "n" + repeated(" && k", length)), "1");
    QCOMPARE(printed("", "(" + repeated("n++, ", length) + "n)"), "20001");
    QCOMPARE(printed(numbered("if (k == {0}) n = -{0}; else ", length) + ";", "n"), "-12345");
    QCOMPARE(printed(numbered("int v{0} = {0}; if (k) v{0}++;", length), "v19999"), "20000");
    QCOMPARE(printed("switch (k) {" + numbered("case {0}: n = -{0}; break;", length) + "}", "n"),
             "-12345");
    QCOMPARE(printed("while (1) {" + numbered("if (k == {0}) break; n++;", length) + "}", "n"),
             "12346");
  }

  void damagedProgramsAreRefusedOrCompiled() {
    Random random(7);
    int refused = 0;
    int compiled = 0;
    for (const std::string_view extension : {".c", ".sw"}) {
      for (const std::filesystem::path& file : programFiles(extension)) {
        const std::string text = contentsOf(file);
        const int size = static_cast<int>(text.size());
        for (int round = 0; round < std::max(60, qEnvironmentVariableIntValue("SPILLWAY_C_SEEDS"));
             ++round) {
          const int at = random.below(size);
          const int from = random.below(size);
          const int taken = random.below(6);
          const std::string damaged =
              std::string(text).replace(at, taken, text.substr(from, random.below(6)));
          try {
            for (const ir::Function& function : readC(damaged, extension == ".sw").functions)
              ir::verify(function);
            ++compiled;
          } catch (const InputError& error) {
            QVERIFY2(error.diagnostic().span.line > 0, error.what());
            ++refused;
          }
        }
      }
    }
    QVERIFY(refused > 100 && compiled > 100);
  }
};

QTEST_GUILESS_MAIN(CReaderTest)

}  // namespace c_reader_test

#include "c_reader_test.moc"
