// Drives the real window with keys and the mouse.
#include <QClipboard>
#include <QDialogButtonBox>
#include <QDockWidget>
#include <QFileDialog>
#include <QTest>

#include "app/gui/export_dialog.h"
#include "app/workbench/files.h"
#include "tests/app/window_driver.h"
#include "tests/support/book_cases.h"
#include "tests/support/files.h"
#include "tests/support/samples.h"

namespace window_test {

using namespace spillway;
using namespace spillway::test;
using scenes::Stage;

class WindowTest : public WindowDriver {
  Q_OBJECT

  QList<QImage> panes() const {
    QList<QImage> images;
    for (gui::ScenePane* pane : window_->findChildren<gui::ScenePane*>())
      images.push_back(pane->viewport()->grab().toImage());
    images.push_back(child<gui::StepBar>().grab().toImage());
    return images;
  }

 private slots:
  void init() {
    folder_.emplace();
    start();
  }

  void cleanup() { window_.reset(); }

  void steppingBackGivesThePictureThatSteppingForwardGave() {
    open(kAppelLoop);
    for (const Stage stage : {&scenes::kAllocateStage, &scenes::kInterferenceStage}) {
      QCOMPARE(session().stage(), stage);
      std::vector<QList<QImage>> seen = {panes()};
      while (session().step() + 1 < session().stepCount()) {
        press(Qt::Key_Right);
        seen.push_back(panes());
        QVERIFY(seen.back() != seen[seen.size() - 2]);
      }
      for (; !seen.empty(); seen.pop_back(), press(Qt::Key_PageUp)) QVERIFY(panes() == seen.back());
      press(Qt::Key_Left, Qt::ShiftModifier);
    }
  }

  void theLegendFollowsTheView() {
    const auto explains = [&](const std::string& meaning) {
      const auto* legend = child<QDockWidget>("legendDock").findChild<widgets::Canvas*>();
      return std::ranges::count(legend->figure().texts, meaning, &figure::Text::text) == 1;
    };
    open(kAppelLoop, {.allocation = {{"allocator", "linear-scan"}}});
    QCOMPARE(picture().view(), "intervals");
    QVERIFY(explains("how far the scan has come") && !explains("interference"));
    press(Qt::Key_V);
    QVERIFY(!explains("how far the scan has come") && explains("interference"));
  }

  void theCachedEdgesOfALargeGraphAreExactToo() {
    std::string text = "p edge 120 0\n";
    for (int a = 1; a <= 120; ++a)
      for (int b = a + 1; b <= std::min(120, a + 9); ++b)
        text += "e " + std::to_string(a) + " " + std::to_string(b) + "\n";
    open(text, {.k = 8});
    press(Qt::Key_V);
    QCOMPARE(picture().view(), "whole");
    picture().setWhole(true);  // So that it never scrolls.
    session().goTo(20);
    QVERIFY(!picture().figure().strands.empty());
    const QList<QImage> forwards = panes();
    for (const int step : {21, 60, 200, 3}) {
      session().goTo(step);
      QVERIFY(panes() != forwards);
    }
    session().goTo(20);
    QVERIFY(panes() == forwards);
  }

  void anAnimationMovesAndEndsOnTheSamePicture() {
    open(kAppelGraph);
    press(Qt::Key_Right);
    const QList<QImage> still = panes();
    press(Qt::Key_Home);
    session().setAnimated(true);
    press(Qt::Key_Right);
    QVERIFY(picture().isAnimating());
    QVERIFY(panes() != still);
    QTRY_VERIFY_WITH_TIMEOUT(panes() == still, 60'000);
  }

  void playingToTheEndLeavesTheControlsAlive() {
    open(kAppelGraph);
    for (int i = 0; i < 5; ++i) press(Qt::Key_Plus);
    press(Qt::Key_Space);
    QVERIFY(session().isPlaying());
    QTRY_VERIFY_WITH_TIMEOUT(!session().isPlaying(), 60'000);
    QCOMPARE(session().step(), 19);
    press(Qt::Key_Left);
    QCOMPARE(session().step(), 18);
  }

  void theTimelineAndTheSearchJump() {
    open(kAppelLoop);
    auto& timeline = child<widgets::Timeline>();
    QTest::mouseClick(&timeline, Qt::LeftButton, {}, {timeline.width() - 2, timeline.height() - 4});
    QCOMPARE(session().description().kind, "done");
    press(Qt::Key_Slash);
    QTest::keyClicks(QApplication::focusWidget(), "actual spill c");
    press(Qt::Key_Return);
    QCOMPARE(session().step(), 20);
    press(Qt::Key_Escape);
    press(Qt::Key_Left);
    QCOMPARE(session().step(), 19);
  }

  void aSelectionIsSharedAndKept() {
    open(kAppelGraph);
    QTest::mouseClick(picture().viewport(), Qt::LeftButton, {}, placeOf("m"));
    press(Qt::Key_Right);
    QVERIFY(node("m").picked);
    QCOMPARE(
        std::ranges::count_if(editor().extraSelections(),
                              [](const auto& mark) { return mark.cursor.selectedText() == "m"; }),
        2);
    QTest::mouseClick(picture().viewport(), Qt::LeftButton, {}, placeOf("m"));
    QVERIFY(!node("m").picked);
  }

  void aDraggedNodeStaysWhereItIsPut() {
    open(kAppelGraph);
    const QPoint target = (placeOf("j") + placeOf("m")) / 2;
    QTest::mousePress(picture().viewport(), Qt::LeftButton, {}, placeOf("j"));
    QTest::mouseMove(picture().viewport(), target);
    QTest::mouseRelease(picture().viewport(), Qt::LeftButton, {}, target);
    press(Qt::Key_Right);
    QVERIFY((placeOf("j") - target).manhattanLength() <= 3);
  }

  void pastingReplacesTheSourceAndKRecompiles() {
    open("a := 1\nprint a\n");
    QApplication::clipboard()->setText(kAppelGraph);
    press(Qt::Key_V, Qt::ControlModifier);
    settle();
    QCOMPARE(session().stepCount(), 20);
    QTest::keyClick(&child<QSpinBox>("k"), Qt::Key_Down);
    settle();
    QCOMPARE(session().showing()->unit.k, 3);
    QVERIFY(!session().showing()->unit.spilled.empty());
  }

  void aStageThatIsOffIsSwitchedOnByAClick() {
    open("a := M[p]\nb := a + 1\nc := M[q]\nprint b, c\n");
    child<QAction>("schedule").trigger();
    settle();
    QCOMPARE(session().stage(), &scenes::kScheduleStage);
    press(Qt::Key_End);
    QCOMPARE(session().description().numbers.at("cycles_after"), 5);

    whenAsked<QDialog>([](QDialog& dialog) {
      QAbstractButton* ok = dialog.findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Ok);
      dialog.findChild<widgets::Editor*>()->setPlainText("load none");
      ok->click();
      QVERIFY(dialog.findChild<QLabel*>()->text().startsWith("Line 1, column 6"));
      dialog.findChild<widgets::Editor*>()->setPlainText("load 10");
      ok->click();
    });
    child<QAction>("editMachine").trigger();
    settle();
    session().goTo(session().stepCount());
    QCOMPARE(session().description().numbers.at("cycles_after"), 12);
  }

  void twoClicksRelateTwoInstructionsAndASwitchHidesEdges() {
    window_->open(
        workbench::Opening::of({"test", "a := M[p]\nb := a + 1\n"}, {}, &scenes::kDependStage));
    settle();
    press(Qt::Key_End);
    for (const char* label : {"1: a := M[p]", "2: b := a + 1"})
      QTest::mouseClick(picture().viewport(), Qt::LeftButton, {}, placeOf(label));
    QVERIFY(node("1: a := M[p]").picked && node("2: b := a + 1").picked);
    QCOMPARE(picture().figure().links.size(), 1);
    child<QAction>("anchors").trigger();
    QCOMPARE(picture().figure().links.size(), 5);
  }

  void aChoiceSteersTheRun() {
    open(kAppelGraph);
    child<QAction>("choose").trigger();
    QTest::keyClicks(QApplication::focusWidget(), "simplify h");
    QTest::keyClick(&child<QLineEdit>("choices"), Qt::Key_Return);
    settle();
    press(Qt::Key_Right);
    QCOMPARE(session().description().nodes, std::vector<std::string>{"h"});
  }

  void anErrorIsUnderlinedWhileTheLastRunStays() {
    open(kAppelGraph);
    press(Qt::Key_F2);
    press(Qt::Key_End, Qt::ControlModifier);
    QTest::keyClicks(&editor(), "goto nowhere");
    settle();
    QVERIFY2(message().startsWith("Line 13, column 6: "), qPrintable(message()));
    QCOMPARE(editor().extraSelections().last().cursor.selectedText(), "nowhere");
    QCOMPARE(session().stepCount(), 20);
    press(Qt::Key_Z, Qt::ControlModifier);
    settle();
    QCOMPARE(message(), "");
  }

  void typeErrorsAndTooSmallAKAreLocated() {
    open("@main {\n  a: bool = const true;\n  b: int = add a a;\n}\n");
    QVERIFY2(message().startsWith("Line 3, column 16: "), qPrintable(message()));
    open(kAppelGraph, {.k = 1});
    QVERIFY2(message().contains(QRegularExpression("^Line \\d+, .*K = 1 is too small")),
             qPrintable(message()));
  }

  void aProgramRunsAndAnEndlessOneCanBeStopped() {
    open(contentsOf(sourcePath("samples/collatz.bril")), {.k = 4});
    auto& run = child<gui::RunPane>();
    auto& output = child<QPlainTextEdit>("output");
    press(Qt::Key_R, Qt::ControlModifier);
    QTRY_VERIFY_WITH_TIMEOUT(!run.isRunning(), 60'000);
    QVERIFY(output.toPlainText().endsWith("27 111\n"));

    open("L: i := i + 1\nprint i\ngoto L\n");
    QTest::mouseClick(&child<QPushButton>("run"), Qt::LeftButton);
    QTRY_VERIFY_WITH_TIMEOUT(!output.toPlainText().isEmpty(), 60'000);
    QVERIFY(run.isRunning());
    QTest::mouseClick(&child<QPushButton>("run"), Qt::LeftButton);
    QVERIFY(!run.isRunning());
    QCOMPARE(child<QLabel>("runStatus").text(), "Stopped.");
  }

  void noEditIsLost() {
    const std::string path = folder_->filePath("mine.tac").toStdString();
    workbench::writeFile(path, "a := 1\r\n");
    window_->openFile(QString::fromStdString(path));
    editor().moveCursor(QTextCursor::End);
    QTest::keyClicks(&editor(), "print a");
    whenAskedToSave(QMessageBox::Cancel);
    QVERIFY(!window_->close());
    whenAskedToSave(QMessageBox::Cancel);
    child<QAction>("swap.tac").trigger();
    QCOMPARE(editor().text(), "a := 1\nprint a");
    whenAskedToSave(QMessageBox::Save);
    QVERIFY(window_->close());
    QCOMPARE(contentsOf(path), "a := 1\r\nprint a");
  }

  void theFileMenuExportsTheStepInView() {
    open(kAppelGraph);
    press(Qt::Key_Right);
    const QString path = folder_->filePath("step.svg");
    whenAsked<gui::ExportDialog>([path](gui::ExportDialog& dialog) { dialog.exportTo(path); });
    press(Qt::Key_E, Qt::ControlModifier);
    QVERIFY(contentsOf(path.toStdString()).find("Simplify f") != std::string::npos);
  }

  void everySampleOpensFromTheGallery() {
    for (const workbench::Sample& sample : workbench::samples()) {
      child<QAction>(std::string(sample.file).c_str()).trigger();
      settle();
      QCOMPARE(message(), "");
      QCOMPARE(session().stage(), stageOfSample(sample));
      QVERIFY(session().stepCount() > 1);
    }
  }

  void settingsOfVersion1StillLoad() {
    const QString copy = folder_->filePath("old.ini");
    QVERIFY(QFile::copy(sourcePath("tests/app/window-1.ini").c_str(), copy));
    const gui::Preferences preferences = gui::Preferences::load(copy);
    QCOMPARE(preferences.theme, paint::Theme::Dark);
    QCOMPARE(preferences.zoom, 1.25);
    QVERIFY(!preferences.animated);
    QCOMPARE(preferences.recentFiles, QStringList({"/course/week3.tac", "/course/week2.tac"}));
  }
};

QTEST_MAIN(WindowTest)

}  // namespace window_test

#include "window_test.moc"
