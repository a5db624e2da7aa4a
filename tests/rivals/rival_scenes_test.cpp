// Each rival's steps, sentences and pictures.
#include <QTest>

#include "tests/scenes/showing.h"
#include "tests/support/book_cases.h"
#include "tests/support/files.h"
#include "tests/support/random_program.h"

namespace rival_scenes_test {

using namespace spillway;
using namespace spillway::test;
using figure::Figure;

namespace {

constexpr std::array kRivals = {"appel",   "briggs",   "chaitin",   "linear-scan",
                                "optimal", "top-down", "bottom-up", "chordal"};
const scenes::DrawOptions kInAPane{.room = figure::Size{345, 560}};

std::string sample(const std::string& name) { return contentsOf(sourcePath("samples/" + name)); }

struct Run {
  Run(const std::string& text, const char* allocator, pipeline::Options options = {})
      : showing(show(text, withAllocator(std::move(options), allocator))),
        scene(showing.scene(&scenes::kAllocateStage)) {}

  static pipeline::Options withAllocator(pipeline::Options options, const char* allocator) {
    options.allocation["allocator"] = allocator;
    if (options.allocation["allocator"] == "optimal")
      options.allocation.emplace("solver-time", "1");
    return options;
  }

  /// Goes to the first step of this kind.
  scenes::Step first(std::string_view kind) const {
    int step = 0;
    while (step + 1 < scene->stepCount() && scene->kindOf(step) != kind) ++step;
    return scene->seek(step);
  }

  /// The chips of one row of the State pane.
  std::string row(const std::string& label) const {
    const Figure figure = scene->draw(scenes::kStateView, {.unabridged = true});
    for (const std::vector<std::string>& cells : figure.tables.at(0).rows)
      if (cells[1] == label) return cells[2];
    return "no such row";
  }

  workbench::Showing showing;
  std::unique_ptr<scenes::Scene> scene;
};

bool says(const scenes::Step& step, std::string_view words) {
  return step.text.find(words) != std::string::npos;
}

}  // namespace

class RivalScenesTest : public QObject {
  Q_OBJECT

 private slots:
  void everyStepHasItsOwnWordsAndOnePicture_data() {
    QTest::addColumn<QString>("allocator");
    for (const char* allocator : kRivals) QTest::addRow("%s", allocator) << allocator;
  }
  void everyStepHasItsOwnWordsAndOnePicture() {
    QFETCH(QString, allocator);
    const std::vector<std::pair<std::string, pipeline::Options>> inputs = {
        {kAppelLoop, {}},
        {kAppelGraph, {.k = 3}},
        {sample("rotate.tac"), {.k = 3}},
        {sample("briggs-refuses.dot"), {}},
        {sample("freeze.dot"), {}},
        {sample("optimum.dot"), {}},
        {sample("orbit.bril"), {.k = 4, .level = 0}},
        {sample("pairs.tac"), {}},
        {sample("pair-spills.dot"), {}},
        {sample("memory-registers.tac"), {}},
        {"print 1\n", {}}};
    for (const auto& [text, options] : inputs) {
      const Run run(text, qPrintable(allocator), options);
      const auto drawAll = [&] {
        std::vector<Figure> figures;
        for (const scenes::View& view : run.scene->views())
          figures.push_back(run.scene->draw(view.id, kInAPane));
        return figures;
      };
      const int stride = 1 + run.scene->stepCount() / 25;
      std::map<int, std::vector<Figure>, std::greater<>> seen;
      for (int i = 0; i < run.scene->stepCount(); ++i) {
        const scenes::Step step = run.scene->seek(i);
        QCOMPARE(step.kind, run.scene->kindOf(i));
        QVERIFY(step.text.ends_with('.'));
        for (const char* mlriscs : {"hicount", "trail", "LOST", "_MOVE", "COALESCED"})
          QVERIFY2(!says(step, mlriscs), step.text.c_str());
        if (i % stride == 0) seen[i] = drawAll();
      }
      for (const auto& [step, forwards] : seen) {
        run.scene->seek(step);
        QVERIFY(drawAll() == forwards);
      }
    }
  }

  void appelHasTheBooksWorklistsAndRanks() {
    const Run run(kAppelLoop, "appel");
    run.first("build");
    QCOMPARE(run.row("simplifyWorklist"), "");
    QCOMPARE(run.row("spillWorklist"), "a, b, c, d, e");
    const scenes::Step spill = run.first("potential-spill");
    QVERIFY2(says(spill, "SelectSpill c") && says(spill, "2 / 6 = 0.33"), spill.text.c_str());
    QCOMPARE(run.row("selectStack"), "c");
    QCOMPARE(run.row("frozenMoves"), "r3←c, c←r3");
    QVERIFY(says(run.first("spill"), "okColors is empty"));
    QCOMPARE(run.row("spilledNodes"), "c");
  }

  void intervalsAreDrawnWhereTheyLiveAndNeverCollide() {
    const Run run(sample("linear-scan.tac"), "linear-scan");
    QCOMPARE(run.scene->views().front().id, "intervals");
    const scenes::Step spill = run.first("spill");
    QVERIFY2(says(spill, "Spill sum [1, 9]"), spill.text.c_str());
    const Figure picture = run.scene->draw("intervals", {});
    QVERIFY(std::ranges::find(picture.shapes, "sum", &figure::Shape::label)->hatched);

    const Run large(randomTextbookProgram(3), "linear-scan", {.k = 4});
    large.first("uncolour");
    std::vector<figure::Shape> bars = large.scene->draw("intervals", {}).shapes;
    std::erase_if(bars, [](const figure::Shape& shape) { return !shape.label.empty(); });
    QVERIFY(bars.size() > 14);
    for (const figure::Shape& a : bars) {
      for (const figure::Shape& b : bars) {
        if (&a == &b) continue;
        QCOMPARE(a.box.overlap(b.box), 0);
        const bool together = a.box.top < b.box.bottom && b.box.top < a.box.bottom;
        QVERIFY(!together || a.reg != b.reg || a.reg == figure::kNoRegister);
      }
    }
  }

  void linearScanSaysWhatItDoesWithABareGraph() {
    QVERIFY(says(Run(sample("optimism.dot"), "linear-scan").first("build"), "no code to scan"));
  }

  void theSolverSaysWhetherItsAnswerIsProven() {
    const Run run(sample("optimum.dot"), "optimal");
    QVERIFY(run.first("seed").numbers.at("spill_cost") > 8);
    const scenes::Step solved = run.first("solve");
    QCOMPARE(solved.words.at("answer"), "proven");
    QCOMPARE(solved.numbers.at("spill_cost"), 8);
    QCOMPARE(run.first("spill").nodes, std::vector<std::string>{"hub"});

    const Run hurried(sample("optimum.dot"), "optimal", {.allocation = {{"solver-time", "0"}}});
    QVERIFY(says(hurried.first("solve"), "Not proven"));
    QCOMPARE(hurried.showing.unit.proven, false);
  }
};

QTEST_APPLESS_MAIN(RivalScenesTest)

}  // namespace rival_scenes_test

#include "rival_scenes_test.moc"
