// The Compare view, opened from the real window and driven with keys and the mouse.
#include "app/gui/compare_dialog.h"

#include "tests/app/window_driver.h"
#include "tests/support/book_cases.h"
#include "tests/support/files.h"

namespace compare_dialog_test {

using namespace spillway;
using namespace spillway::test;

class CompareDialogTest : public WindowDriver {
  Q_OBJECT

  gui::CompareDialog& dialog() const { return child<gui::CompareDialog>(); }
  void settleBoth() const {
    settle();
    test::waitWhile([&] { return dialog().isBusy(); });
  }
  void compare(const std::string& text) const {
    open(text);
    showDialog();
  }
  void showDialog() const {
    refocus();
    press(Qt::Key_K, Qt::ControlModifier);
    QVERIFY(dialog().isVisible());
    settleBoth();
  }
  void click(const char* button) const {
    QTest::mouseClick(&child<QPushButton>(button), Qt::LeftButton);
  }
  void enter(const char* field, const QString& text) const {
    QTest::keyClicks(&child<QLineEdit>(field), text);
    QTest::keyClick(&child<QLineEdit>(field), Qt::Key_Return);
    settleBoth();
  }
  void pick(const char* box, const QString& item) const {
    auto& combo = child<QComboBox>(box);
    QTest::keyClick(&combo, Qt::Key_Home);
    for (int i = 0; i < combo.findText(item); ++i) QTest::keyClick(&combo, Qt::Key_Down);
    QCOMPARE(combo.currentText(), item);
  }
  QString label(const char* name) const { return child<QLabel>(name).text(); }

  /// One column of the table that a canvas draws.
  QString column(const char* canvas, std::size_t index) const {
    QStringList cells;
    for (const figure::Grid& table : child<widgets::Canvas>(canvas).figure().tables)
      for (const std::vector<std::string>& row : table.rows)
        cells.push_back(QString::fromStdString(row.at(index)));
    return cells.join(" | ");
  }

 private slots:
  void init() {
    folder_.emplace();
    start();
  }
  void cleanup() { window_.reset(); }

  void showsEveryAllocatorAndOpensTheStepAtWhichTwoPart() {
    compare(contentsOf(sourcePath("samples/chaitin-pessimist.dot")));
    QCOMPARE(column("standings", 0),
             "mlrisc | appel | briggs | chaitin | linear-scan | optimal | top-down | bottom-up | "
             "chordal");
    QVERIFY(column("standings", 2).startsWith("0 | 0 | 0 | 1 |"));
    QCOMPARE(child<QComboBox>("run1").currentText(), "chaitin");  // The first to differ.
    pick("run0", "briggs");
    pick("run1", "chaitin");
    QVERIFY(label("parting").contains("part at step 2"));
    QVERIFY(label("sentence0").startsWith("Potential spill w"));
    QVERIFY(label("sentence1").startsWith("Spill w"));

    for (const auto& [button, sentence] :
         {std::pair("open1", "sentence1"), {"open0", "sentence0"}}) {
      click(button);
      settleBoth();
      QCOMPARE(session().step(), 1);
      QCOMPARE(QString::fromStdString(session().description().text), label(sentence));
      showDialog();
    }
  }

  void runsCanBeAddedAndLeftOut() {
    compare(kAppelLoop);
    enter("newRun", "linear-scan, spans");
    QVERIFY(label("compareStatus").contains("switch of mlrisc"));
    child<QLineEdit>("newRun").clear();
    enter("newRun", "appel spill b");
    auto& runs = child<QListWidget>("runs");
    runs.setCurrentRow(4);
    QTest::keyClick(&runs, Qt::Key_Space);
    settleBoth();
    QCOMPARE(column("standings", 0),
             "mlrisc | appel | briggs | chaitin | optimal | top-down | bottom-up | chordal | "
             "appel, spill b");

    pick("run0", "appel");
    pick("run1", "appel, spill b");
    click("open1");
    settleBoth();
    QVERIFY(session().description().chosen);
    QCOMPARE(session().description().nodes.at(0), "b");
    QCOMPARE(runs.count(), 10);
  }

  void countsWaitForInputs() {
    compare(kAppelLoop);
    const auto counts = [&] {
      return std::ranges::count(child<widgets::Canvas>("standings").figure().tables.at(0).columns,
                                "executed: cycles");
    };
    QCOMPARE(counts(), 0);
    QVERIFY(label("compareStatus").endsWith("r1=… r2=…"));
    enter("compareArguments", "r2=2 r1=5");
    QCOMPARE(counts(), 1);
    const QString cycles = column("standings", 7);
    enter("compareArguments", "0");
    QVERIFY(column("standings", 7) != cycles);
    QCOMPARE(child<QLineEdit>("arguments").text(), "r2=2 r1=50");
  }

  void followsTheDocument() {
    compare("graph { k=2; a -- b }");
    QCOMPARE(column("standings", 2), "0 | 0 | 0 | 0 | 0 | 0 | 0 | 0 | 0");
    open("graph { k=1; a -- b }");
    settleBoth();
    QCOMPARE(column("standings", 2), "1 | 1 | 1 | 1 | 1 | 1 | 1 | 1 | 1");
  }

  void plotsCostAgainstK() {
    compare(contentsOf(sourcePath("samples/linear-scan.tac")));
    QTabBar* tabs = child<QTabWidget>("pages").tabBar();
    QTest::mouseClick(tabs, Qt::LeftButton, {}, tabs->tabRect(1).center());
    settleBoth();
    QCOMPARE(column("plot", 0), "2 | 3 | 4 | 5 | 6 | 7");
    QTest::keyClick(&child<QSpinBox>("lastK"), Qt::Key_Down);
    settleBoth();
    pick("cost", "values spilled");
    settleBoth();
    QVERIFY2(column("plot", 1).endsWith("| 1 | 0 | 0 | 0"), qPrintable(column("plot", 1)));
    QVERIFY(child<QPushButton>("export").isEnabled());
  }

  void aLongComparisonLeavesTheWindowFreeAndCanBeStopped() {
    open("x := 0\nagain: x := x + 1\ngoto again\n");
    press(Qt::Key_K, Qt::ControlModifier);
    QVERIFY(dialog().isBusy());
    click("cancel");
    QVERIFY(!dialog().isBusy());
    QCOMPARE(label("compareStatus"), "Stopped.");
    QVERIFY(!child<QPushButton>("export").isEnabled());
  }
};

QTEST_MAIN(CompareDialogTest)

}  // namespace compare_dialog_test

#include "compare_dialog_test.moc"
