// Every view of every stage, in a window of 1280 by 720: no text overlaps, is clipped or is small.
#include <fmt/format.h>

#include "app/gui/machine/machine_view.h"
#include "tests/app/window_driver.h"
#include "tests/support/files.h"
#include "views/figure/drawing.h"
#include "views/figure/legibility.h"

namespace layout_test {

using namespace spillway;
using namespace spillway::test;
using figure::Box;

namespace {

/// What is written, by the boxes of its ink.
std::vector<std::pair<Box, std::string>> wordsOf(const figure::Figure& picture) {
  std::vector<std::pair<Box, std::string>> words;
  const auto add = [&](Box box, const std::string& text, double opacity) {
    if (!text.empty() && opacity > 0) words.emplace_back(box.grown(-2.5), text);
  };
  for (const figure::Text& text : picture.texts) add(text.box(), text.text, text.opacity);
  for (const figure::Shape& shape : picture.shapes) add(patchOf(shape), shape.label, shape.opacity);
  return words;
}

/// A picture may be larger than its pane, and scroll. But a side pane never scrolls sideways, and
/// what a step is about must be in sight.
std::string faultIn(const widgets::Canvas& pane, bool isSidePane) {
  const figure::Figure& picture = pane.figure();
  if (const double least = smallestText(picture) * pane.scale();
      least > 0 && least < figure::kLeastText - 0.01)
    return fmt::format("text of {:.1f} px", least);
  if (isSidePane && pane.horizontalScrollBar()->maximum() > 0) return "it is too wide";
  std::vector<std::pair<Box, std::string>> words = wordsOf(picture);
  std::ranges::sort(words, {}, [](const auto& word) { return word.first.top; });
  for (auto word = words.begin(); word != words.end(); ++word) {
    if (picture.bounds.united(word->first) != picture.bounds) return word->second + " is clipped";
    for (auto other = word + 1; other != words.end() && other->first.top < word->first.bottom;
         ++other)
      if (word->first.meets(other->first)) return word->second + " overlaps " + other->second;
  }
  const auto isInSight = [&](const figure::Shape& shape) {
    return shape.ringed &&
           pane.viewport()->rect().contains(pane.toPane(shape.box.centre()).toPoint());
  };
  const bool hasRing = std::ranges::any_of(picture.shapes, &figure::Shape::ringed);
  return !hasRing || std::ranges::any_of(picture.shapes, isInSight) ? ""
                                                                    : "its subject is out of sight";
}

}  // namespace

class LayoutTest : public WindowDriver {
  Q_OBJECT

  /// The first of each kind, and five that are evenly spread.
  std::set<int> stepsToTry() {
    std::set<int> steps;
    std::set<std::string_view> kinds;
    for (int step = 0; step < session().stepCount(); ++step)
      if (kinds.insert(session().scene()->kindOf(step)).second) steps.insert(step);
    for (int part = 0; part <= 4; ++part) steps.insert((session().stepCount() - 1) * part / 4);
    return steps;
  }

  void checkTheMachine(QStringList& faults) {
    auto* view = window_->findChild<gui::MachineView*>();
    for (const int step : {0, 9, 40}) {
      QTRY_VERIFY(!view->isBusy());
      view->runner().goTo(step);
      QTRY_VERIFY(!view->isBusy());
      for (QTabWidget* tabs : view->findChildren<QTabWidget*>())
        for (int tab = tabs->count() - 1; tab >= 0; --tab) {
          tabs->setCurrentIndex(tab);
          QCoreApplication::processEvents();
          const std::string fault =
              faultIn(*qobject_cast<widgets::Canvas*>(tabs->widget(tab)), false);
          if (!fault.empty())
            faults << QString("machine %1 %2: %3")
                          .arg(tabs->tabText(tab))
                          .arg(step + 1)
                          .arg(gui::qt(fault));
        }
    }
  }

  void checkEveryView(bool withAnalyses) {
    settle();
    QStringList faults;
    for (const scenes::Stage stage : scenes::kStages) {
      const bool analyses = stage->group == scenes::StageInfo::Group::Analysing;
      if (analyses ? !withAnalyses && stage != session().stage() : !session().hasSteps(stage))
        continue;
      session().setStage(stage);
      settle();
      QVERIFY(session().stage() == stage && session().scene() != nullptr);
      if (stage == &scenes::kMachineStage) {
        checkTheMachine(faults);
        continue;
      }
      const std::set<int> steps = stepsToTry();
      for (const scenes::View& view : session().scene()->views()) {
        const bool isSide = view.id == scenes::kCodeView || view.id == scenes::kStateView;
        auto* dock = window_->findChild<QDockWidget*>(QString::fromStdString(view.id) + "Dock");
        isSide ? dock->raise() : session().setView(view.id);
        QCoreApplication::processEvents();
        const gui::ScenePane& pane = isSide ? *dock->findChild<gui::ScenePane*>() : picture();
        std::string fault;
        for (const int step : steps) {
          session().goTo(step);
          fault = faultIn(pane, view.id == scenes::kStateView);
          if (!fault.empty()) break;
        }
        if (!fault.empty())
          faults << gui::qt(
              fmt::format("{} {} {}: {}", stage->name, view.id, session().step() + 1, fault));
      }
    }
    QVERIFY2(faults.empty(), qPrintable(faults.join(" | ")));
  }

 private slots:
  void initTestCase() {
    folder_.emplace();
    start();
  }
  void cleanupTestCase() { window_.reset(); }

  void theSamples_data() {
    QTest::addColumn<int>("index");
    for (int i = 0; const workbench::Sample& sample : workbench::samples())
      QTest::newRow(std::string(sample.file).c_str()) << i++;
  }
  void theSamples() {
    QFETCH(int, index);
    window_->open(workbench::Opening::of(workbench::samples()[index]));
    const workbench::Sample& sample = workbench::samples()[index];
    checkEveryView(sample.topic == "Analyses" || sample.file == "collatz.bril" ||
                   sample.file == "matrix-multiply.c");
  }

  void realPrograms_data() {
    QTest::addColumn<QString>("name");
    QTest::addColumn<int>("k");
    QTest::newRow("nest.c") << "nest.c" << 25;
    QTest::newRow("dijkstra.c") << "dijkstra.c" << 6;
  }
  void realPrograms() {
    QFETCH(QString, name);
    QFETCH(int, k);
    const std::filesystem::path file = corpusPath("../cases/" + name.toStdString());
    if (!exists(file)) QSKIP("the outside cases are absent");
    window_->open(workbench::Opening::of({name.toStdString(), contentsOf(file)}, {.k = k}));
    checkEveryView(true);
  }
};

QTEST_MAIN(LayoutTest)

}  // namespace layout_test

#include "layout_test.moc"
