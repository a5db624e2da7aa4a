// The comparison with gcc means something only if gcc's side does what the Bril program does, and
// is counted by the same rule.
#include "tests/peers/gcc_runs.h"

#include "core/front/readers.h"
#include "tests/target/outcome.h"

namespace gcc_runs_test {

using namespace spillway;
using namespace spillway::test;

namespace {

constexpr const char* kEveryType = R"(# ARGS: 4 0.5
@scale(x: float, by: float): float { y: float = fmul x by; ret y; }
@main(n: int, x: float) {
  one: int = const 1; low: int = const -9223372036854775808; letter: char = const 'é';
  cells: ptr<float> = alloc n; flags: ptr<bool> = alloc one; i: int = const 0;
.loop:
  more: bool = lt i n; store flags more; br more .body .done;
.body:
  cell: ptr<float> = ptradd cells i; x: float = call @scale x x; store cell x;
  i: int = add i one; jmp .loop;
.done:
  first: float = load cells; more: bool = load flags; half: int = div low i;
  print first more half letter; free cells; free flags;
})";

}  // namespace

class GccRunsTest : public QObject {
  Q_OBJECT

 private slots:
  void theTranslationPrintsWhatTheProgramDoes() {
    SKIP_WITHOUT_TOOLCHAIN();
    const ir::Program program = front::readBrilText(kEveryType);
    QCOMPARE(simulateRiscv(rv64ByGcc(program), program.suggestedArguments).output,
             "0.25000000000000000 false -2305843009213693952 é\n");
  }

  void theLibraryIsNotCounted() {
    SKIP_WITHOUT_TOOLCHAIN();
    // Two instructions make the frame, two undo it, and two call the library: the last is a tail
    // call.
    const ir::Program program = front::readBrilText("@main(n: int) { print n; }");
    QCOMPARE(simulateRiscv(rv64ByGcc(program), {"123456"}).stats.instructions, 6);
  }

  void allThreeRunNativelyAndAgree() {
    SKIP_WITHOUT_X86_TOOLCHAIN();
    for (const double seconds : nativeSeconds(front::readBrilText(kEveryType)))
      QVERIFY(seconds > 0);
  }
};

QTEST_GUILESS_MAIN(GccRunsTest)

}  // namespace gcc_runs_test

#include "gcc_runs_test.moc"
