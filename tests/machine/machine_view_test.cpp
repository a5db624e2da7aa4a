// The machine view, through its real widgets, keys and clicks.
#include "app/gui/machine/machine_view.h"
#include "tests/support/waiting.h"

#include <QSignalSpy>
#include <QTabWidget>
#include <QToolButton>

#include "tests/machine/running.h"

namespace machine_view_test {

using namespace spillway;
using namespace spillway::test;
using figure::Ink;
using pipeline::TargetName;
using widgets::Canvas;

namespace {

const char* const kSum = R"(s := 0
loop: s := s + n
M[n] := s
n := n - 1
if n > 0 goto loop
print s
)";

const char* const kSquares = R"(long square(long x) {
  return x * x;
}
int main() {
  long sum = 0;
  for (long i = 1; i < 4; i++)
    sum += square(i);
  printf("%ld\n", sum);
  return 0;
})";

/// A view of the size that it has in a window of 1280 by 720.
struct Bench {
  Bench(const std::string& name, const std::string& text, const pipeline::Options& options = {}) {
    view.resize(930, 640);
    view.show();
    view.open({name, text}, options);
    settle();
  }

  void settle() {
    test::waitWhile([&] { return view.isBusy() || view.runner().isLayingOut(); });
    QCoreApplication::processEvents();
  }
  void press(Qt::Key key, int times = 1, Qt::KeyboardModifiers modifiers = {}) {
    for (int i = 0; i < times; ++i) QTest::keyClick(&view, key, modifiers);
    settle();
  }
  void give(const QString& arguments) {
    auto* field = view.findChild<QLineEdit*>("machineArguments");
    field->selectAll();
    QTest::keyClicks(field, arguments);
    QTest::keyClick(field, Qt::Key_Return);
    settle();
  }

  /// Brings its tab to the front.
  Canvas& pane(const QString& name, int side = 0) {
    Canvas* canvas =
        view.findChildren<gui::MachinePanes*>().at(side)->findChild<Canvas*>("machine" + name);
    if (auto* tabs = qobject_cast<QTabWidget*>(canvas->parent()->parent()))
      tabs->setCurrentWidget(canvas);
    settle();
    return *canvas;
  }

  /// The text of the rows that have this background; or with none, of all.
  QStringList rows(const QString& name, Ink ink = Ink::None, int side = 0) {
    const figure::Figure& shown = pane(name, side).figure();
    std::map<double, std::map<double, QString>> texts;
    for (const figure::Text& text : shown.texts)
      if (ink == Ink::None || std::ranges::any_of(shown.tiles, [&](const figure::Tile& tile) {
            return tile.ink == ink && tile.box.contains(text.at);
          }))
        texts[text.at.y][text.box().left] = QString::fromStdString(text.text);
    QStringList found;
    for (const auto& [y, row] : texts) {
      QStringList words;
      for (const auto& [x, word] : row) words.push_back(word);
      found.push_back(words.join(' '));
    }
    return found;
  }

  void click(const QString& name, const std::string& start, bool inMargin = false) {
    Canvas& canvas = pane(name);
    const auto& texts = canvas.figure().texts;
    const auto text =
        std::ranges::find_if(texts, [&](const auto& each) { return each.text.starts_with(start); });
    QVERIFY(text != texts.end());
    const figure::Point at = inMargin ? figure::Point{8, text->at.y} : text->box().centre();
    QTest::mouseClick(canvas.viewport(), Qt::LeftButton, {}, canvas.toPane(at).toPoint());
  }

  QString sentence() const { return view.findChild<widgets::Sentence*>()->accessibleName(); }
  QString position() const { return view.findChild<QLabel*>("machinePosition")->text(); }
  int sourceLine(gui::Runner& runner) const { return runner.moment()->state.next->sourceLine; }

  gui::MachineView view;
};

}  // namespace

class MachineViewTest : public QObject {
  Q_OBJECT

 private slots:
  void stepsBothWaysAcrossAJump() {
    Bench bench("sum.tac", kSum, {.k = 2});
    bench.give("n=3");
    QCOMPARE(bench.sentence(), "The machine is about to run main, with n = 3 in r2.");
    bench.press(Qt::Key_Right, 5);
    QCOMPARE(bench.sentence(), "Line 5: “if r2 > 0 goto loop” jumps to loop, as n = 2.");
    QCOMPARE(bench.rows("Assembly", Ink::Highlight), QStringList{"1 ▶ r1 := r1 + r2 s 2"});
    QCOMPARE(bench.rows("IR", Ink::Highlight), QStringList{"s := s + n 2"});
    QCOMPARE(bench.rows("Registers"), QStringList({"r1 s 3", "r2 n 2"}));
    QVERIFY(bench.rows("Memory").contains("M[3] 3"));

    bench.press(Qt::Key_Left);
    QCOMPARE(bench.rows("Assembly", Ink::Highlight), QStringList{"▶ if r2 > 0 goto loop 5"});
    bench.press(Qt::Key_Left, 2);
    QVERIFY(!bench.rows("Memory").contains("M[3] 3"));
    bench.press(Qt::Key_Left, 9);
    QCOMPARE(bench.position(), "1");
  }

  void theControlsOutliveTheEnd() {
    Bench bench("sum.tac", kSum);
    bench.give("n=2");
    bench.press(Qt::Key_Plus, 5);
    bench.press(Qt::Key_Space);
    auto* play = bench.view.findChild<QAction*>("machinePlay");
    QCOMPARE(play->iconText(), "Pause");
    QTRY_COMPARE_WITH_TIMEOUT(play->iconText(), "Play", 60'000);
    bench.press(Qt::Key_Right, 3);
    QCOMPARE(bench.position(), "11 / 11");
    QCOMPARE(bench.rows("Output"), QStringList{"3"});
    const QStringList played = bench.rows("Assembly") + bench.rows("Totals");

    bench.press(Qt::Key_Left);
    QCOMPARE(bench.position(), "10 / 11");
    QCOMPARE(bench.rows("Output"), QStringList{"Nothing has been printed."});
    bench.press(Qt::Key_Home);
    bench.press(Qt::Key_F6);
    QCOMPARE(bench.rows("Assembly") + bench.rows("Totals"), played);
  }

  void breakpointsStopARunEitherWayAndSurviveAnEdit() {
    Bench bench("sum.tac", kSum, {.k = 2});
    bench.give("n=3");
    bench.click("Assembly", "M[r2]", true);
    QCOMPARE(bench.rows("Assembly").filter("●").size(), 1);
    bench.press(Qt::Key_F6);
    bench.press(Qt::Key_F6);
    QCOMPARE(bench.rows("Registers"), QStringList({"r1 s 5", "r2 n 2"}));
    bench.press(Qt::Key_End);
    bench.press(Qt::Key_F6, 1, Qt::ShiftModifier);
    QCOMPARE(bench.rows("Registers"), QStringList({"r1 s 6", "r2 n 1"}));

    bench.view.open({"sum.tac", std::string(kSum) + "print n\n"}, {.target = TargetName::Rv64});
    bench.settle();
    bench.press(Qt::Key_F6);
    QCOMPARE(bench.sourceLine(bench.view.runner()), 3);
  }

  void oneSelectionServesEveryPane() {
    Bench bench("sum.tac", kSum, {.k = 2});
    QSignalSpy selected(&bench.view, &gui::MachineView::selected);
    bench.press(Qt::Key_Right);
    bench.click("Registers", "s");
    QCOMPARE(selected.size(), 1);
    QCOMPARE(bench.view.selection().name, "s");
    QCOMPARE(bench.rows("Assembly", Ink::Picked).size(), 3);  // The fourth is the next to run.
    QCOMPARE(bench.rows("IR", Ink::Picked).size(), 3);
    const auto& nodes = bench.pane("Graph").figure().shapes;
    QVERIFY(std::ranges::any_of(nodes,
                                [](const auto& node) { return node.picked && node.label == "s"; }));

    bench.view.select({.line = 4});
    QCOMPARE(selected.size(), 1);
    QCOMPARE(bench.rows("Assembly", Ink::Picked), QStringList{"r2 := r2 - 1 n 4"});
    bench.click("IR", "print");
    QCOMPARE(bench.view.selection().line, 6);
  }

  void twoTargetsKeepPace_data() { addTargetRows(); }
  void twoTargetsKeepPace() {
    QFETCH(TargetName, target);
    Bench bench("squares.c", kSquares);
    auto* beside = bench.view.findChild<QComboBox*>("machineBeside");
    beside->setCurrentIndex(beside->findData(QString::fromUtf8(pipeline::nameOf(target))));
    emit beside->activated(beside->currentIndex());
    bench.settle();
    QCOMPARE(bench.view.otherRunner().compilation()->target, target);

    bench.view.select({.line = 2});
    bench.press(Qt::Key_F9);
    for (int i = 1; i <= 3; ++i) {
      bench.press(Qt::Key_F6);
      for (const int side : {0, 1}) {
        QCOMPARE(bench.rows("Registers", Ink::None, side).filter(QString(" x %1").arg(i)).size(),
                 1);
        QVERIFY(bench.rows("Frames", Ink::None, side).contains("main calls on line 7"));
      }
    }
    bench.view.findChild<QCheckBox*>("driven")->click();
    bench.press(Qt::Key_F6);
    QCOMPARE(bench.rows("Output", Ink::None, 1), QStringList{"14"});
    QCOMPARE(bench.sourceLine(bench.view.runner()), 2);
  }

  void stepsByLinesOfTheSource() {
    Bench bench("squares.c", kSquares, {.level = 0});
    std::vector<int> lines;
    for (int i = 0; i < 6; ++i) {
      bench.press(Qt::Key_Down);
      lines.push_back(bench.sourceLine(bench.view.runner()));
    }
    QVERIFY(std::ranges::adjacent_find(lines) == lines.end());
    QCOMPARE(std::ranges::count(lines, 2), 1);
    bench.press(Qt::Key_Up);
    QCOMPARE(bench.sourceLine(bench.view.runner()), lines[4]);
  }

  void thePipelineHasTheSchedulersStalls() {
    pipeline::Options options{.scheduling = pipeline::Scheduling::Before, .record = true};
    const auto showing = workbench::prepared(
        {workbench::build({"chain.tac", "a := M[0]\nb := a * a\nc := b * a\nM[8] := c"}, options),
         ""});
    QStringList scheduled;
    const auto schedule = showing->scene(&scenes::kScheduleStage);
    for (int step = 0; step < schedule->stepCount(); ++step)
      if (schedule->kindOf(step) == "issue")
        scheduled << QString::number(schedule->seek(step).numbers.at("cycle"));

    const auto run = showing->scene(&scenes::kMachineStage);
    for (const int step : {4, 1, 4}) {
      run->seek(step);
      QStringList issued;
      QString stalls;
      const figure::Figure chart = run->draw("pipeline", {});
      for (const std::vector<std::string>& row : chart.tables.at(0).rows) {
        issued << QString::fromStdString(row[2]);
        stalls += QString::fromStdString(row[1]);
      }
      QCOMPARE(issued, scheduled.mid(0, step));
      QCOMPARE(stalls, QString("0211").left(step));
    }
  }

  void aFaultNamesItsLine_data() { addTargetRows(); }
  void aFaultNamesItsLine() {
    QFETCH(TargetName, target);
    Bench bench("zero.tac", "a := 7\nprint a\nb := a / n\nprint b", {.target = target});
    QSignalSpy stepped(&bench.view, &gui::MachineView::stepped);
    bench.press(Qt::Key_F6);
    QVERIFY2(bench.sentence().startsWith("Line 3: ") &&
                 bench.sentence().endsWith("stops the program: division by zero."),
             qPrintable(bench.sentence()));
    QCOMPARE(stepped.last().at(1).value<SourceSpan>().line, 3);
    QCOMPARE(bench.rows("Output"), QStringList({"7", "Line 3: division by zero"}));
    bench.press(Qt::Key_Left);
    QCOMPARE(bench.rows("Output"), QStringList{"7"});
  }

  void anEndlessLoopCanBeStoppedAndRewound() {
    Bench bench("loop.tac", "i := 0\nL: i := i + 1\ngoto L");
    QTest::keyClick(&bench.view, Qt::Key_F6);
    QTRY_COMPARE(bench.view.findChild<QAction*>("machineRun")->iconText(), "Stop");
    QTRY_VERIFY_WITH_TIMEOUT(bench.view.runner().progress() > 0, 60'000);
    bench.press(Qt::Key_F6);
    const std::int64_t step = bench.view.runner().step();
    QVERIFY(step > 1000);
    bench.press(Qt::Key_Left, 2);
    QCOMPARE(bench.rows("Registers").first(), QString("r1 i %1").arg((step - 2) / 2));
    QTest::keyClick(&bench.view, Qt::Key_End);  // The view must close while it runs.
  }

  void saysWhyAProgramCannotRun() {
    const auto excuse = [](Bench& bench) {
      auto* label = bench.view.findChild<QLabel*>("excuse");
      return label->isVisible() ? label->text() : QString();
    };
    Bench graph("a.dot", "graph { a -- b }");
    graph.press(Qt::Key_Right);
    graph.press(Qt::Key_F9);
    QVERIFY(excuse(graph).endsWith("a bare graph has no code to run"));

    Bench bril("a.bril", "@main(n: int) { print n; }");
    QVERIFY(!excuse(bril).isEmpty());
    bril.give("41");
    bril.press(Qt::Key_End);
    QCOMPARE(excuse(bril), "");
    QCOMPARE(bril.rows("Output"), QStringList{"41"});
  }

  void runsAssemblyThatTheUserWrote() {
    Bench bench(
        "twice.s",
        "twice:\n  addi sp, sp, -16\n  sd a0, 8(sp)\n  add a0, a0, a0\n  addi sp, sp, 16\n  ret\n");
    bench.give("21");
    bench.press(Qt::Key_Right, 3);
    QVERIFY(bench.rows("Registers").contains("a0 42"));
    QVERIFY(bench.rows("Frames").contains("8(sp) 21"));
    bench.press(Qt::Key_End);
    QCOMPARE(bench.rows("Output"), QStringList{"returned = 42"});
  }
};

QTEST_MAIN(MachineViewTest)

}  // namespace machine_view_test

#include "machine_view_test.moc"
