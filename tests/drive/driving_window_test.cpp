// What-if, practice and drawing, through the real widgets.
#include <QPushButton>
#include <QToolButton>

#include "app/gui/teach/check_dialog.h"
#include "app/gui/teach/draw_window.h"
#include "app/gui/teach/exercise_dialog.h"
#include "app/gui/teach/practice_window.h"
#include "app/gui/teach/what_if_window.h"
#include "tests/app/window_driver.h"
#include "tests/drive/runs.h"
#include "tests/support/files.h"

namespace driving_window_test {

using namespace spillway;
using namespace spillway::test;
using figure::Ink;

class DrivingWindowTest : public WindowDriver {
  Q_OBJECT

  QPointer<gui::TeachWindow> opened_;

  template <class Widget>
  Widget& part(const QString& name) const {
    const QList<Widget*> all = opened_->findChildren<Widget*>(name);
    if (all.empty()) qFatal("there is no %s", qPrintable(name));
    return *all.back();
  }
  void wait() const {
    test::waitWhile([&] { return opened_->isBusy(); });
  }
  void enter() {
    opened_ = window_->findChild<gui::TeachWindow*>();
    if (opened_.isNull()) qFatal("no window has opened");
    opened_->activateWindow();
    QTRY_VERIFY(QApplication::activeWindow() == opened_);
    wait();
  }
  void left() {
    QTRY_VERIFY(opened_.isNull());
    refocus();
    settle();
  }
  void type(const QString& text) const {
    QTest::keyClicks(QApplication::focusWidget(),
                     QString(text).replace("∞", "inf").replace("→", "->"));
    press(Qt::Key_Return);
    wait();
  }
  void pressAndWait(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) const {
    press(key, modifiers);
    wait();
  }
  void clickAt(widgets::Canvas& canvas, figure::Point point) const {
    QTest::mouseClick(canvas.viewport(), Qt::LeftButton, {}, canvas.toPane(point).toPoint());
    wait();
  }
  static const figure::Shape& shapeIn(const widgets::Canvas& canvas, const std::string& label) {
    return *std::ranges::find(canvas.figure().shapes, label, &figure::Shape::label);
  }
  void clickNode(widgets::Canvas& canvas, const std::string& label) const {
    clickAt(canvas, shapeIn(canvas, label).box.centre());
  }
  void clickChip(const QString& label) const {
    QTest::mouseClick(&part<QToolButton>(label), Qt::LeftButton);
    wait();
  }
  QString remark() const { return part<widgets::Sentence>("remark").accessibleName(); }
  const scenes::Practice& game() const {
    return *static_cast<gui::PracticeWindow&>(*opened_).game();
  }
  void openSample(const char* file) const {
    window_->open(workbench::Opening::of(sampleNamed(file)));
    settle();
  }
  void practise(const QString& topic) {
    child<QAction>(qPrintable("practise-" + topic)).trigger();
    enter();
    part<QSpinBox>("number").setValue(5);
    wait();
  }

  /// Says the names of an answer by clicking whatever stands for them.
  void clickAnswer(bool mayType = false) const {
    const scenes::Question& question = *game().question();
    const scenes::Prompt prompt = question.prompt();
    const std::string solution = question.solution();
    if (const auto whole = std::ranges::find(prompt.verbs, solution, &scenes::Prompt::Verb::words);
        whole != prompt.verbs.end())
      return clickChip(qt(whole->label));
    // An analysis may ask for a value, which can only be typed.
    if (mayType && std::ranges::any_of(splitWords(solution, " ,"), [&](auto word) {
          return std::ranges::count(prompt.names, word) == 0;
        }))
      return type(qt(solution));
    auto& board = part<gui::Board>("board");
    for (const QString& word : qt(solution).remove(',').split(' ')) {
      const auto verb =
          std::ranges::find(prompt.verbs, word.toStdString(), &scenes::Prompt::Verb::words);
      const auto shape = std::ranges::find(
          board.figure().shapes, word.toStdString(),
          [&](const figure::Shape& each) { return question.wordsFor(each.subject); });
      if (verb != prompt.verbs.end())
        clickChip(qt(verb->label));
      else if (shape != board.figure().shapes.end())
        clickAt(board, shape->box.centre());
      else
        clickChip(word);
    }
    if (prompt.wantsSet) part<QAction>("submit").trigger();
    wait();
  }

 private slots:
  void init() {
    folder_.emplace();
    start();
    child<QAction>("animate").trigger();
  }
  void cleanup() { window_.reset(); }

  void aWhatIfStandsBesideTheOriginalAndEscapeReturns() {
    openSample("tour.tac");
    QVERIFY(session().find("potential-spill"));
    const int step = session().step();
    const auto showing = session().showing();
    press(Qt::Key_W);
    enter();
    auto& original = part<gui::Board>("original");
    auto& fork = part<gui::Board>("fork");
    QCOMPARE(original.step(), step - 1);
    QVERIFY(!fork.isVisible() && !part<QAction>("adopt").isEnabled());

    press(Qt::Key_Down);
    const QString words = part<QListWidget>("offers").currentItem()->text().section('\n', 0, 0);
    pressAndWait(Qt::Key_Return);
    QVERIFY(fork.isVisible() && fork.description().chosen && !original.description().chosen);
    QCOMPARE("spill " + qt(fork.description().nodes.at(0)), words);
    QVERIFY2(remark().contains("they print and return the same."), qPrintable(remark()));
    const figure::Grid bills = part<widgets::Canvas>("bills").figure().tables.at(0);
    QCOMPARE(bills.rows.at(0).at(2), std::to_string(showing->unit.spills));
    QVERIFY(qt(bills.columns.back()).endsWith("cycles"));
    const auto placeIn = [&](const gui::Board& board, const std::string& label) {
      const figure::Point centre = shapeIn(board, label).box.centre();
      return figure::Point{centre.x / board.figure().squeeze.x,
                           centre.y / board.figure().squeeze.y};
    };
    for (const figure::Shape& shape : original.figure().shapes)
      if (shape.draggable && shape.opacity > 0)
        QVERIFY((placeIn(fork, shape.label) - placeIn(original, shape.label)).length() < 1e-6);

    press(Qt::Key_End);
    QCOMPARE(fork.description().kind, "done");
    press(Qt::Key_Escape);
    left();
    QVERIFY(session().showing() == showing);
    QCOMPARE(session().step(), step);
  }

  void aWhatIfCountsOnlyForInputsThatWereChosen() {
    open(contentsOf(sourcePath("tests/support/gcd.tac")));
    QVERIFY(session().find("potential-spill"));
    press(Qt::Key_W);
    enter();
    type("spill b");
    const auto bills = [&] { return part<widgets::Canvas>("bills").figure().tables.at(0); };
    QVERIFY2(remark().contains("depend on r1, r2, which nobody has chosen"), qPrintable(remark()));
    QVERIFY(!qt(bills().columns.back()).endsWith("cycles"));

    part<QLineEdit>("whatIfArguments").setFocus();
    type("r1=48 r2=18");
    QVERIFY2(remark().contains("Both were run with r1=48 r2=18"), qPrintable(remark()));
    QVERIFY(qt(bills().columns.back()).endsWith("cycles"));
    QVERIFY(qt(bills().rows.at(1).back()).section(' ', 0, 0).toInt() >
            qt(bills().rows.at(0).back()).toInt());
    press(Qt::Key_Escape);
    left();
    QCOMPARE(child<QLineEdit>("arguments").text(), "r1=48 r2=18");
  }

  void anAdoptedForkCanBeBookmarkedAndSaved() {
    open("graph { k=2; a -- b -- c }");
    press(Qt::Key_W);
    enter();
    type("spill b");
    press(Qt::Key_Return, Qt::ControlModifier);
    left();
    QCOMPARE(child<QLineEdit>("choices").text(), "spill b turn 1");
    const std::string sentence = session().description().text;
    QVERIFY(session().description().chosen);

    press(Qt::Key_B);
    settle();
    QVERIFY(window_->saver().saveTo(folder_->filePath("fork.spillway")));
    start();
    window_->openFile(folder_->filePath("fork.spillway"));
    settle();
    QCOMPARE(session().description().text, sentence);
  }

  void clickingAnIllegalNodeDrawsWhyNot() {
    openSample("freeze.dot");
    press(Qt::Key_W);
    enter();
    auto& board = part<gui::Board>("original");
    clickNode(board, "b");
    QVERIFY2(remark().startsWith("Why not “simplify b”? b has degree 2"), qPrintable(remark()));
    QVERIFY(shapeIn(board, "b").ringed && shapeIn(board, "a").ink == Ink::Warn &&
            shapeIn(board, "c").ink == Ink::Warn && shapeIn(board, "d").ink != Ink::Warn);
    QCOMPARE(std::ranges::count(board.figure().links, Ink::Warn, &figure::Link::ink), 2);

    clickChip("Coalesce");
    clickNode(board, "a");
    clickNode(board, "d");
    QVERIFY2(remark().contains("Briggs"), qPrintable(remark()));
    clickChip("Freeze");
    clickNode(board, "d");
    QCOMPARE(part<gui::Board>("fork").description().kind, "freeze");
  }

  void aWhatIfForksTheScheduleAndTheShuffle() {
    for (const auto& [file, kind] :
         {std::pair("fill-the-stalls.tac", "issue"), {"swap.tac", "break"}}) {
      openSample(file);
      QVERIFY(session().find(kind));
      press(Qt::Key_W);
      enter();
      while (part<QListWidget>("offers").count() < 2) press(Qt::Key_Right);
      press(Qt::Key_Down);
      pressAndWait(Qt::Key_Return);
      QVERIFY(part<gui::Board>("fork").description().chosen);
      QCOMPARE(part<gui::Board>("fork").description().kind, kind);
      press(Qt::Key_Escape);
      left();
    }
  }

  void aWhatIfOpensOverThePresentationAtTheStepInQuestion() {
    openSample("freeze.dot");
    press(Qt::Key_F5);
    QTRY_VERIFY(QApplication::activeWindow() == window_->findChild<gui::Presentation*>());
    session().ask("Which?", 2);
    press(Qt::Key_W);
    enter();
    QCOMPARE(part<gui::Board>("original").step(), 1);
  }

  void theMenuOpensTheDialogsForHomework() {
    openSample("tour.tac");
    child<QAction>("setHomework").trigger();
    QVERIFY(child<gui::ExerciseDialog>().isVisible());
    child<QAction>("checkAnswer").trigger();
    emit child<gui::CheckDialog>().lineChosen(9, "q");
    QVERIFY(session().selection().line == 9 && session().selection().value.valid());
  }

  void aWholeProblemIsPlayed_data() {
    QTest::addColumn<QString>("topic");
    QTest::addColumn<bool>("byMouse");
    for (const teach::Topic info : teach::kTopics)
      for (const bool byMouse : {false, true})
        QTest::addRow("%s by %s", std::string(info->name).c_str(), byMouse ? "mouse" : "keys")
            << qt(std::string(info->name)) << byMouse;
  }
  void aWholeProblemIsPlayed() {
    QFETCH(QString, topic);
    QFETCH(bool, byMouse);
    practise(topic);
    QVERIFY(opened_->minimumSizeHint().width() <= 1280 &&
            opened_->minimumSizeHint().height() <= 720);
    int asked = 0;
    while (game().question() != nullptr) {
      QCOMPARE(part<gui::Board>("board").step(), game().question()->stepBefore());
      byMouse ? clickAnswer(teach::topicNamed(topic.toStdString()).value()->isAnalysis())
              : type(qt(game().question()->solution()));
      QVERIFY2(game().answered() == ++asked && remark().startsWith("Right."), qPrintable(remark()));
    }
    QVERIFY(asked >= 3);
    QCOMPARE(part<QLabel>("score").text(), QString("Score: %1 of %1").arg(3 * asked));
    QVERIFY(part<widgets::Sentence>("question").text().startsWith("Done"));

    const auto solved = game().run();
    pressAndWait(Qt::Key_N, Qt::ControlModifier);
    QVERIFY(game().run() != solved && game().answered() == 0);
  }

  void theOpenDocumentIsPractisedWithHintsAndUndo() {
    open("graph { k=2; a -- b -- c }");
    press(Qt::Key_P);
    enter();
    type("simplify b");
    QCOMPARE(shapeIn(part<gui::Board>("board"), "c").ink, Ink::Warn);
    pressAndWait(Qt::Key_F1);
    QVERIFY(remark().startsWith("Hint 1 of 3"));
    type("simplify c");
    QCOMPARE(part<QLabel>("score").text(), "Score: 1 of 3");
    pressAndWait(Qt::Key_Z, Qt::ControlModifier);
    QCOMPARE(game().answered(), 0);
    pressAndWait(Qt::Key_F2);
    QCOMPARE(part<QLabel>("score").text(), "Score: 0 of 3");

    part<QComboBox>("topic").setCurrentIndex(0);
    wait();
    QVERIFY2(remark().contains("a bare graph has no code"), qPrintable(remark()));
    type("none");
    QVERIFY(child<QLineEdit>("choices").text().isEmpty());
  }

  void aGraphIsDrawnByMouseAndKeptInStepWithItsSource() {
    open("a := 1\nprint a\n");
    press(Qt::Key_G, Qt::ControlModifier);
    enter();
    auto& sheet = part<gui::Sheet>("sheet");
    for (const figure::Point at : {figure::Point{-150, 0}, {0, -120}, {150, 0}}) clickAt(sheet, at);
    part<QLineEdit>("name").setFocus();
    part<QLineEdit>("name").selectAll();
    type("a");
    QVERIFY2(remark().contains("already"), qPrintable(remark()));
    part<QLineEdit>("name").selectAll();
    type("x");
    part<QLineEdit>("register").setFocus();
    type("r2");
    clickNode(sheet, "b");
    part<QSpinBox>("cost").setValue(7);
    press(Qt::Key_I);
    for (const char* label : {"a", "b", "b", "x"}) clickNode(sheet, label);
    press(Qt::Key_M);
    for (const char* label : {"x", "a"}) clickNode(sheet, label);
    const QString drawn =
        "graph {\n  k = 3\n  a\n  b [cost=7]\n  x [register=r2]\n  a -- b\n  b -- x\n  a -- x "
        "[style=dashed]\n}\n";
    QCOMPARE(editor().text(), drawn);
    settle();
    QCOMPARE(session().showing()->unit.assignment.at(0).second, "r2");
    QVERIFY((node("b").box.centre() - node("a").box.centre() - figure::Point{150, -120}).length() <
            9);

    press(Qt::Key_E);
    clickNode(sheet, "b");
    QCOMPARE(editor().text(),
             "graph {\n  k = 3\n  a\n  x [register=r2]\n  a -- x [style=dashed]\n}\n");
    press(Qt::Key_Z, Qt::ControlModifier);
    QCOMPARE(editor().text(), drawn);
    QCOMPARE(sheet.figure().links.size(), 3U);

    editor().setPlainText("graph { p -- ");
    QVERIFY(!sheet.isEnabled() && remark().startsWith("Line 1"));
    editor().setPlainText("graph { p -- q }");
    press(Qt::Key_Insert);
    part<QPushButton>("edge").click();
    QCOMPARE(editor().text(), "graph {\n  p\n  q\n  a\n  p -- q\n  a -- p\n}\n");
  }
};

QTEST_MAIN(DrivingWindowTest)

}  // namespace driving_window_test

#include "driving_window_test.moc"
