// The machine's sentences and pictures, without a window.
#include "views/scenes/machine/machine_scene.h"

#include <set>

#include <QRegularExpression>
#include "core/ir/printer.h"
#include "tests/machine/running.h"
#include "views/scenes/machine/debugger.h"
#include "views/scenes/machine/figures.h"

namespace machine_scene_test {

using namespace spillway;
using namespace spillway::test;
using pipeline::TargetName;

namespace {

QStringList sentencesOf(const Compiled& program, const std::vector<std::string>& arguments = {}) {
  scenes::Showing showing(program, "");
  showing.arguments = arguments;
  const auto scene = scenes::machineScene(showing);
  QStringList sentences;
  for (int step = 0; step < scene->stepCount(); ++step)
    sentences.push_back(QString::fromStdString(scene->seek(step).text));
  return sentences;
}

/// Two texts that overlap, or one that leaves the picture.
QString flawIn(const figure::Figure& picture) {
  std::multimap<double, const figure::Text*> rows;
  for (const figure::Text& text : picture.texts) {
    const figure::Box box = text.box();
    if (box.left < picture.bounds.left - 1 || box.right > picture.bounds.right + 1 ||
        box.bottom > picture.bounds.bottom + 1)
      return QString::fromStdString("clipped: " + text.text);
    for (auto other = rows.lower_bound(text.at.y - 8); other != rows.upper_bound(text.at.y + 8);
         ++other)
      if (other->second->box().overlap(box) > 1)
        return QString::fromStdString(text.text + " is over " + other->second->text);
    rows.emplace(text.at.y, &text);
  }
  return {};
}

}  // namespace

class MachineSceneTest : public QObject {
  Q_OBJECT

 private slots:
  void aFrameIsShownOnlyOnThePathThatMakesIt() {
    const char* source =
        "@main(n: int) { one: int = const 1; c: bool = lt n one; br c .end .more;"
        ".more: print one; print n; .end: ret; }";
    for (const TargetName target : {TargetName::Rv64, TargetName::X86}) {
      const Compiled program = compiled("a.bril", source, {.target = target});
      QVERIFY(!sentencesOf(program, {"0"}).join(' ').contains("logue"));
      QVERIFY(sentencesOf(program, {"1"}).join(' ').contains("in the prologue"));

      // Until the first print, the argument is labelled at every step, the prologue's too.
      scenes::running::Debugger session(program, std::vector<std::string>{"1"});
      const auto saves = [](const scenes::running::Cell& cell) {
        return cell.name.starts_with("saved");
      };
      const auto isArgument = [](const scenes::running::Cell& cell) {
        return !cell.labels.empty() && cell.labels[0].name.starts_with('n') && cell.value == "1";
      };
      QVERIFY(std::ranges::none_of(session.lookAt(0)->state.frames[0].cells, saves));
      int step = 0;
      for (; session.lookAt(step)->machine->console().tail().empty(); ++step)
        QVERIFY(std::ranges::any_of(session.lookAt(step)->state.registers, isArgument));
      QVERIFY(std::ranges::any_of(session.lookAt(step)->state.frames[0].cells, saves));
    }
  }

  void tellsOfSpillsAndReloads() {
    const char* source = "a := 1\nb := 2\nc := 3\nb := b + c\nM[b] := a\nprint b";
    QCOMPARE(sentencesOf(compiled("a.tac", source, {.k = 2})).join('\n'),
             R"(The machine is about to run main.
Line 1: “r1 := 1” leaves a = 1 in r1.
Line 1: “M[slot1] := r1” spills a = 1 from r1 to slot 1.
Line 2: “r2 := 2” leaves b = 2 in r2.
Line 3: “r1 := 3” leaves c = 3 in r1.
Line 4: “r2 := r2 + r1” leaves b = 5 in r2, from b = 2 and c = 3.
Line 5: “r1 := M[slot1]” reloads a = 1 from slot 1 to r1.
Line 5: “M[r2] := r1” writes a = 1 to M[5].
Line 6: “print r2” prints “5” and ends the program, after 8 instructions in 11 cycles.)");
  }

  void tellsOfACopyThatNeedsNoMove() {
    QCOMPARE(
        sentencesOf(compiled("a.tac", "t := s + 1\ns := t\nprint s"), {"s=4"}).at(1),
        "Line 1: “r1 := r1 + 1” leaves t = 5 in r1, from s = 4; it becomes s there, with no move.");
  }

  void aJumpByTableNeverFallsThrough_data() { addTargetRows(); }
  void aJumpByTableNeverFallsThrough() {
    QFETCH(TargetName, target);
    const std::string source =
        "int f(int n) {\n"
        "switch (n) { case 0: n = 5; case 1: n++; case 2: n++; case 3: n++; case 4: n++; }\n"
        "return n; }\nint main(void) { return f(0); }";
    const QStringList sentences = sentencesOf(compiled("a.c", source, {.target = target}));
    // Only the check of the range does, although the first case follows the jump.
    QVERIFY2(sentences.filter("falls through").size() <= 1, qPrintable(sentences.join('\n')));
    QVERIFY2(sentences.filter(QRegularExpression("jumps to .*case")).size() == 1,
             qPrintable(sentences.join('\n')));
  }

  void everyTargetTellsTheSameStory_data() { addTargetRows(); }
  void everyTargetTellsTheSameStory() {
    QFETCH(TargetName, target);
    const auto tells = [&](const char* name, const char* source, const QStringList& phrases) {
      const QString told =
          sentencesOf(compiled(name, source, {.target = target, .level = 0})).join('\n');
      for (const QString& phrase : phrases)
        QVERIFY2(told.contains(phrase), qPrintable(phrase + " in\n" + told));
    };
    tells("a.tac", "a := 12\nv := 5\nM[a] := v\nw := M[a]\nprint w",
          {"to M[12]", "reads M[12], giving w = 5"});
    tells("a.bril",
          "@half(x: float): float { two: float = const 2; y: float = fdiv x two; ret y; }\n"
          "@main { a: float = const 5; b: float = call @half a; print b; }",
          {"calls half with x = 5.0", "y = 2.5 in", "returns 2.5 to main",
           "prints “2.50000000000000000”"});
    tells("a.c", "char text[9];\nint main() { long n = 3; text[n] = 'x'; return 4; }",
          {"to text[3]", "with status 4"});
    tells("a.c",
          "struct { char c; int at[2]; } all[2];\nint main() { int two[2]; two[1] = -5; "
          "all[1].at[1] = two[1]; }",
          {"to two[1]", "to all[1].at[1]"});
  }

  // The copies that stand for the loop's phis have the call's place in the source.
  void eachLineLeadsToItsOwnInstructionOfTheIr_data() { addTargetRows(); }
  void eachLineLeadsToItsOwnInstructionOfTheIr() {
    QFETCH(TargetName, target);
    const Compiled compilation =
        compiledSample("collatz.bril", {.target = target, .k = 6, .level = 1});
    const scenes::running::Program program(compilation, *started(compilation, {"3"}));
    int ofCalls = 0;
    for (const auto& line : program.lines()) {
      const machine::Instruction* printed = program.instructionOf(line);
      const ir::Instruction* origin = scenes::running::originInIr(program, line);
      if (printed == nullptr || origin == nullptr) continue;
      const pipeline::Unit& unit = *program.functions()[line.function].unit;
      const std::string pair = line.text + " from " + ir::print(unit.lowered, *origin);
      if (printed->opcode->kind == machine::Opcode::Kind::Control)
        QVERIFY2(origin->op >= ir::Op::Jump, pair.c_str());
      const auto& reads = program.functions()[line.function].locations->effectOf(line.origin).reads;
      const bool readsN = std::ranges::any_of(reads, [&](const pipeline::Location& held) {
        return unit.allocated.regs[held.variable].name == "n";
      });
      if (line.sourceLine != 11 || !(printed->isCall() || (readsN && printed->defs.at(0).isReg())))
        continue;
      QVERIFY2(origin->op == ir::Op::Call, pair.c_str());
      ++ofCalls;
    }
    QVERIFY(ofCalls >= (target == TargetName::Textbook ? 1 : 2));
  }

  void everySampleDrawsCleanlyBothWays_data() { addTargetRows(); }
  void everySampleDrawsCleanlyBothWays() {
    QFETCH(TargetName, target);
    std::set<std::string> kinds;
    for (const char* sample :
         {"array-sum.c", "orbit.bril", "collatz.bril", "tour.tac", "roots.sw"}) {
      const Compiled program = compiledSample(
          sample, {.target = target, .k = target == TargetName::Rv32 ? 8 : 5, .record = true});
      const auto scene = scenes::machineScene(*workbench::prepared({program, ""}, {}, {}));
      std::map<int, figure::Figure> seen;
      for (int step = 0; step < std::min(scene->stepCount(), 200); ++step) {
        const scenes::Step told = scene->seek(step);
        QCOMPARE(scene->kindOf(step), told.kind);
        kinds.insert(told.kind);
        if (step % 47 != 0) continue;
        seen[step] = scene->draw("machine", {});
        for (const scenes::View& view : scene->views()) {
          if (view.id == "graph") continue;
          for (const auto room : {std::optional<figure::Size>(), {{150, 200}}, {{300, 200}}}) {
            const QString flaw = flawIn(scene->draw(view.id, {.room = room}));
            QVERIFY2(flaw.isEmpty(),
                     qPrintable(QString("%1, %2: %3").arg(sample, view.id.c_str(), flaw)));
          }
        }
      }
      QVERIFY(!scene->draw("graph", {}).shapes.empty());
      for (auto each = seen.rbegin(); each != seen.rend(); ++each) {
        scene->seek(each->first);
        QVERIFY(scene->draw("machine", {}) == each->second);
      }
    }
    for (const char* kind :
         {"compute", "move", "spill", "load", "store", "branch", "call", "return", "print"})
      QVERIFY2(kinds.contains(kind), kind);
  }

  void anEndlessRunGivesItsFirstStepsOrLaterOnes() {
    const Compiled program = compiled("loop.tac", "i := 0\nL: i := i + 1\ngoto L");
    QCOMPARE(scenes::machineScene({program, ""})->stepCount(), scenes::kMachineSteps);
    QCOMPARE(scenes::machineScene({program, ""}, 100'000)->seek(0).text,
             "Line 2: “r1 := r1 + 1” leaves i = 50000 in r1, from i = 49999.");
  }
};

QTEST_GUILESS_MAIN(MachineSceneTest)

}  // namespace machine_scene_test

#include "machine_scene_test.moc"
