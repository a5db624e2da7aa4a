// What only the x86-64 target does. corners_test.cpp has what all targets must.
#include "core/target/x86/x86.h"

#include <QRegularExpression>
#include <set>

#include "core/machine/spelling.h"
#include "tests/c/sources.h"

namespace x86_test {

using namespace spillway;
using namespace spillway::test;
using machine::RegClass;
using pipeline::Compilation;
using Syntax = pipeline::Dialect::Syntax;

namespace {

Compilation build(const ir::Program& program, pipeline::Options options = {},
                  Syntax syntax = Syntax::Att) {
  options.target = pipeline::TargetName::X86;
  options.dialect.syntax = syntax;
  options.scheduling = options.scheduling.value_or(pipeline::Scheduling::None);
  return pipeline::compile(program, options);
}

/// The first function as the allocator got it, but for the copies at its start and its end.
QString selected(const ir::Program& program, pipeline::Options options = {.level = 0},
                 Syntax syntax = Syntax::Att) {
  const machine::Function function = build(program, std::move(options), syntax).units[0].selected;
  QStringList lines;
  for (const machine::Block& block : function.blocks)
    for (const machine::Instruction& in : block.code)
      lines << QString::fromStdString(machine::spell(function, in));
  return lines.mid(1, lines.size() - 3).join("; ");
}

ir::Program function(const std::string& parameters, const std::string& body) {
  return bril(fmt::format("@f({}): int {{ {} ret r; }}", parameters, body));
}

QString listingOf(const Compilation& compilation) {
  QStringList lines;
  for (const std::string& line : compilation.units[0].listing)
    lines << QString::fromStdString(line).trimmed();
  return lines.mid(1).join("; ");
}

std::string registerOf(const Compilation& compilation, const std::string& variable) {
  const auto& assignment = compilation.units[0].assignment;
  return std::ranges::find(assignment, variable, &std::pair<std::string, std::string>::first)
      ->second;
}

void checkRuns(const Compilation& compilation, const Arguments& arguments = {}) {
  const Outcome expected = interpret(compilation, arguments);
  QCOMPARE(expected.fault, "");
  QCOMPARE(simulate(compilation, arguments).text(), expected.text());
  if (hasX86Toolchain())
    QCOMPARE(runNatively(compilation.assembly, arguments).text(), expected.text());
}

}  // namespace

class X86Test : public QObject {
  Q_OBJECT

 private slots:
  void kPicksTheRegisters() {
    const machine::Target& x64 = target::x64();
    QCOMPARE(allocatable(x64, 2, RegClass::Int), "rax rbx");
    QCOMPARE(allocatable(x64, 5, RegClass::Int), "rax rcx rdx rbx r12");
    QCOMPARE(allocatable(x64, 3, RegClass::Float), "xmm0 xmm1 xmm2");
    QCOMPARE(allocatable(x64, 15, RegClass::Int),
             "rax rcx rdx rsi rdi r8 r9 r10 rbx r12 r13 r14 r15 rbp");
    QVERIFY_THROWS_EXCEPTION(UsageError, allocatable(x64, 16, RegClass::Int));
  }

  void twoAddressInstructionsWorkOnACopy() {
    const auto of = [](const char* body) { return selected(function("a: int, r: int", body)); };
    QCOMPARE(of("r: int = sub r a;"), "subq a, r");
    QCOMPARE(of("r: int = add a r;"), "addq a, r");
    QCOMPARE(of("r: int = sub a a;"), "r := a; subq a, r");
    QCOMPARE(of("r: int = sub a r;"), "result := a; subq r, result; r := result");
  }

  void theCopyIsCoalescedUnlessItsSourceLivesOn() {
    QCOMPARE(listingOf(build(function("a: int, b: int", "c: int = sub a b; r: int = mul c b;"))),
             "subq %rsi, %rdi; imulq %rsi, %rdi; movq %rdi, %rax; ret");
    const Compilation kept = build(textbook("c := a - b\nd := c - a\nreturn d"), {.level = 0});
    QVERIFY(registerOf(kept, "c") != registerOf(kept, "a"));
    QCOMPARE(registerOf(kept, "d"), registerOf(kept, "c"));
  }

  void valuesKeepOutOfFixedRegisters() {
    const Compilation divides = build(textbook("q := n / d\nreturn q, n, d"), {.k = 4, .level = 0});
    QCOMPARE(registerOf(divides, "q"), "rax");
    QCOMPARE(std::set({registerOf(divides, "n"), registerOf(divides, "d")}),
             std::set<std::string>({"rbx", "rcx"}));
    const Compilation shifts = build(textbook("y := x << n\nreturn y, x"), {.k = 3, .level = 0});
    QCOMPARE(registerOf(shifts, "n"), "rcx");
  }

  void everyFixedRegisterHasItsReason() {
    const machine::Function code =
        build(textbook("q := a / b\nr := a mod b\ns := q << r\nreturn s"), {.level = 0})
            .units[0]
            .selected;
    int fixed = 0;
    for (const machine::Instruction& in : code.blocks[BlockId(0)].code) {
      if (in.span.line > 3 || in.defs.empty() || in.id.index == 0) continue;
      QVERIFY2(!in.opcode->why.empty() || in.opcode->tied, machine::spell(code, in).c_str());
      fixed += code.regs[in.defs[0].reg()].isMachine() ? 1 : 0;
    }
    QCOMPARE(fixed, 7);
  }

  void addressesTakeInTheirArithmetic() {
    const ir::Program element =
        function("p: ptr<int>, i: int", "q: ptr<int> = ptradd p i; r: int = load q;");
    QCOMPARE(selected(element), "movq (p,i,8), r");
    QCOMPARE(selected(element, {.level = 0}, Syntax::Intel), "mov r, QWORD PTR [p+8*i]");
    QCOMPARE(selected(element, {.k = 2, .level = 0}), "leaq (p,i,8), q; movq (q), r");

    const auto of = [](const char* body) {
      return listingOf(
          build(readC(fmt::format("long g[4]; long f(long* p, long i) {{ {} }}", body))));
    };
    QCOMPARE(of("return p[-2];"), "movq -16(%rdi), %rax; ret");
    QCOMPARE(of("return g[3];"), "movq g+24(%rip), %rax; ret");
    QCONTAINS(of("p[i] = 7; return 0;"), "movq $7, (%rdi,%rsi,8)");
    QCONTAINS(of("long a[4]; a[i] = 7; return a[1];"),
              "movq $7, (%rsp,%rsi,8); movq 8(%rsp), %rax");
    QCONTAINS(of("return ((char*)p)[i];"), "movsbq (%rdi,%rsi), %rax");
  }

  void nothingIsAbsorbedPastAChangeToItsOperands() {
    checkRuns(build(bril(R"(@main(i: int) {
        one: int = const 1; three: int = const 3; p: ptr<int> = alloc three;
        q: ptr<int> = ptradd p i; i: int = add i one; store q i;
        q: ptr<int> = ptradd p i; i: int = add i one; store q i;
        s: ptr<int> = ptradd p one; p: ptr<int> = ptradd p i; x: int = load s; print x;
        less: bool = lt i three; i: int = add i one; br less .yes .no;
        .yes: print i; .no: back: int = const -2; p: ptr<int> = ptradd p back;
        x: int = load p; print x; free p; })"),
                    {.level = 0}),
              {"0"});
  }

  void aBranchTakesInItsComparison() {
    const auto of = [](const char* type, const char* test) {
      return selected(
          function(fmt::format("a: {0}, b: {0}, r: int", type),
                   fmt::format("{} br c .end .on; .on: r: int = add r r; .end:", test)));
    };
    QCOMPARE(of("int", "c: bool = lt a b;"), "cmpq b, a; jl end; addq r, r");
    QCOMPARE(of("int", "d: bool = lt a b; c: bool = not d;"), "cmpq b, a; jge end; addq r, r");
    QCOMPARE(of("float", "c: bool = flt a b;"), "ucomisd a, b; ja end; addq r, r");
    QCOMPARE(of("float", "c: bool = feq a b;"), "ucomisd b, a; jp on; je end; addq r, r");
    QCONTAINS(of("int", "c: bool = lt a b; print c;"), "cmpq $0, c; jne end");
  }

  void spillsFoldIntoOperands() {
    const ir::Program program = textbook(
        "s := 0\nloop: s := s + a\nb := b + s\nc := c - s\nn := n - 1\nif n > 0 goto loop\nreturn "
        "s, b, c");
    const Compilation tight = build(program, {.k = 2, .level = 0});
    const QString listing = listingOf(tight);
    QVERIFY2(listing.contains(QRegularExpression(R"(addq \d*\(%rsp\), %r)")), qPrintable(listing));
    QVERIFY2(listing.contains(QRegularExpression(R"((add|sub)q [%$]\w+, \d*\(%rsp\))")),
             qPrintable(listing));
    checkRuns(tight, {"a=3", "n=4"});

    // Spilling added accesses to the loop, but not one instruction.
    const Compilation roomy = build(program, {.level = 0});
    const auto perTrip = [](const Compilation& compiled, std::int64_t RunStats::* count) {
      return simulate(compiled, {"n=5"}).stats.*count - simulate(compiled, {"n=4"}).stats.*count;
    };
    QCOMPARE(perTrip(tight, &RunStats::instructions), perTrip(roomy, &RunStats::instructions));
    QVERIFY(perTrip(tight, &RunStats::spillLoads) >= 3);
  }

  void arithmeticKeepsClearOfLiveFlagsButNotOfOtherArithmetic() {
    using schedule::Edge;
    const Compilation compiled = build(
        textbook("a := a + 1\nb := b + 1\nc := x < y\nd := d + 1\ne := e + 1\nlive-out: a b c d e"),
        {.level = 0, .scheduling = pipeline::Scheduling::Before, .record = true});
    const schedule::Record& record = compiled.units[0].schedules.at(0);
    const schedule::RegionRecord& region = record.regions[0];
    QStringList edges;
    for (const Edge& edge : region.ddg.edges)
      if (edge.reg == record.function.flags)
        edges << QString("%1>%2")
                     .arg(record.instruction(region, edge.from).span.line)
                     .arg(record.instruction(region, edge.to).span.line);
    QCOMPARE(edges.join(' '), "1>3 2>3 3>3 3>4 3>5");
  }

  void aNanIsPrintedWithoutItsSign() {
    const Compilation compiled =
        build(readC(R"(double z; int main(void) { printf("%f %g", z / z, -(z / z)); })"));
    QCOMPARE(simulate(compiled).output, "nan nan");
    checkRuns(compiled);
  }

  void bothSyntaxesAreTheSameCode() {
    for (const std::filesystem::path& file : programFiles(".c")) {
      const ir::Program program = readC(contentsOf(file));
      const RunStats att = simulate(build(program, {.k = 4})).stats;
      const RunStats intel = simulate(build(program, {.k = 4}, Syntax::Intel)).stats;
      QCOMPARE(std::tuple(intel.instructions, intel.cycles, intel.spillLoads),
               std::tuple(att.instructions, att.cycles, att.spillLoads));
    }
  }

  void externalFunctionsMayHaveTheAssemblersOwnNames() {
    SKIP_WITHOUT_X86_TOOLCHAIN();
    const ir::Program program =
        textbook("x := rax(1)\ny := shl(x)\nz := Byte(y)\nw := α(z)\nreturn w");
    const std::string c = R"(long rax(long a) { return a + 1; } long shl(long a) { return a * 5; }
                             long Byte(long a) { return a - 3; }
                             __asm__(".globl $ce$b1; $ce$b1: movq %rdi, %rax; ret");)";
    for (const Syntax syntax : {Syntax::Att, Syntax::Intel})
      QCOMPARE(runNatively(build(program, {}, syntax).assembly, {}, c).report, "returned = 7\n");
  }

  // C holds a value in every callee-saved register, and looks at the stack of each call back.
  void gccsCodeKeepsItsRegistersAndItsAlignment() {
    SKIP_WITHOUT_X86_TOOLCHAIN();
    const std::string c = R"(#include <stdio.h>
        long walk(long* p, double* q, long n);
        long misaligned;
        long* probe(long* p) { misaligned |= (long)__builtin_frame_address(0) % 16; return p + 1; }
        int main(void) {
          long numbers[20];
          double scale = 1.5;
          for (int i = 0; i < 20; i++) numbers[i] = i;
          register long a __asm__("rbx") = 1, b __asm__("rbp") = 2, c __asm__("r12") = 3,
                        d __asm__("r13") = 4, e __asm__("r14") = 5, f __asm__("r15") = 6;
          #define KEEP __asm__ volatile("" : "+r"(a), "+r"(b), "+r"(c), "+r"(d), "+r"(e), "+r"(f))
          KEEP;
          long sum = walk(numbers, &scale, 3);
          KEEP;
          printf("%ld %g %ld%ld%ld%ld%ld%ld %ld", sum, scale, a, b, c, d, e, f, misaligned);
        })";
    for (int count = 1; count <= 8; ++count) {
      const ir::Program program = readC(
          fmt::format("long* probe(long* p); long walk(long* p, double* q, long n) {{ {} "
                      "double x = *q; *q = x * *probe(p + n); return {}; }}",
                      repeated(count, "long v{0} = p[{0}];"), repeated(count, "v{0}", " + ")));
      QCOMPARE(runNatively(build(program, {.level = 0}).assembly, {}, c).output,
               fmt::format("{} 6 123456 0", count * (count - 1) / 2));
    }
  }

  void theLayoutSaysWhereTheFrameIs() {
    const ir::Program program = readC(
        "long g(long* p) { return *p; } long f(long a, long b, long c, long d, long e, long h, "
        "long i) "
        "{ long t[3]; return g(t) + a + i; }");
    const Compilation compiled = build(program);
    const std::array functions = {compiled.units[0].allocated, compiled.units[1].allocated};
    std::vector<machine::FramePart> frame =
        target::x64().print(program, functions).layouts[1].frame;
    std::ranges::sort(frame, {}, &machine::FramePart::offset);
    QStringList parts;
    for (const machine::FramePart& part : frame)
      parts << QString("%1%2").arg(QChar("IRSTPO"[static_cast<int>(part.kind)])).arg(part.offset);
    QCOMPARE(parts.join(' '), "T-40 S-16 S-8 R0 I8");
  }
};

QTEST_GUILESS_MAIN(X86Test)

}  // namespace x86_test

#include "x86_test.moc"
