// Lessons, recovery and presentation, through the real window.
#include <QFileDialog>
#include <QPushButton>

#include "app/workbench/files.h"
#include "app/workbench/lesson/course.h"
#include "app/workbench/lesson/lesson_file.h"
#include "tests/app/window_driver.h"
#include "tests/support/book_cases.h"
#include "tests/support/files.h"
#include "views/figure/legibility.h"

namespace lesson_window_test {

using namespace spillway;
using namespace spillway::test;
using scenes::Stage;

class LessonWindowTest : public WindowDriver {
  Q_OBJECT

  workbench::Guide& guide() const { return window_->session().guide(); }
  QString note() const { return child<QTextBrowser>("note").toPlainText(); }
  void pressAndSettle(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) const {
    press(key, modifiers);
    settle();
  }
  void setK(int k) const {
    child<QSpinBox>("k").setValue(k);
    settle();
  }
  void openCourse(const char* name) const {
    child<QAction>(name).trigger();
    settle();
  }
  gui::Presentation& present(Qt::KeyboardModifiers modifiers = {}) const {
    press(Qt::Key_F5, modifiers);
    auto& presentation = child<gui::Presentation>();
    if (!QTest::qWaitFor([&] { return QApplication::focusWidget() == &presentation; }))
      qFatal("the presentation did not open");
    return presentation;
  }
  void clickWhenAsked(const QString& text) {
    whenAsked<QMessageBox>([text](QMessageBox& box) {
      for (QAbstractButton* button : box.buttons())
        if (button->text().contains(text)) button->click();
    });
  }
  QStringList copies() const {
    return QDir(folder_->filePath("unsaved")).entryList({"*.spillway"});
  }

 private slots:
  void init() {
    folder_.emplace();
    start();
  }

  void cleanup() { window_.reset(); }

  void aLessonNamedOnTheCommandLineShowsItsNote() {
    window_ = std::make_unique<gui::MainWindow>(folder_->filePath("window.ini"));
    window_->open(workbench::Opening::of(workbench::course()[0].lesson));
    window_->show();
    settle();
    QTRY_VERIFY(!child<gui::LessonPane>().visibleRegion().isEmpty());
  }

  void aLessonMadeByHandOpensAsItWasLeft() {
    open(kAppelLoop);
    session().pin("a", {300, 12.25});
    session().goTo(3);
    whenAsked<QDialog>([](QDialog& dialog) {
      dialog.findChild<QLineEdit*>()->setText("A <b>title</b>");
      dialog.findChild<QPlainTextEdit*>()->setPlainText("Look at <i>c</i>");
      dialog.accept();
    });
    pressAndSettle(Qt::Key_N);
    refocus();
    QCOMPARE(note(), "Look at <i>c</i>");
    QVERIFY(window_->isWindowModified());
    const figure::Figure first = picture().figure();
    setK(4);
    press(Qt::Key_V);
    press(Qt::Key_End);
    pressAndSettle(Qt::Key_B);
    const figure::Figure second = picture().figure();

    const QString path = folder_->filePath("week.spillway");
    whenAsked<QFileDialog>([path](QFileDialog& dialog) {
      dialog.findChild<QLineEdit*>("fileNameEdit")->setText(path.chopped(9));
      static_cast<QDialog&>(dialog).accept();
    });
    press(Qt::Key_S, Qt::ControlModifier);
    QVERIFY(!window_->isWindowModified());
    QVERIFY(window_->windowTitle().startsWith("week.spillway"));

    start();
    window_->openFile(path);
    settle();
    QCOMPARE(guide().current(), 1);
    QVERIFY(picture().figure() == second);
    pressAndSettle(Qt::Key_BracketLeft);
    QCOMPARE(session().showing()->unit.k, 3);
    QCOMPARE(child<QComboBox>("bookmarks").currentText(), "1. A <b>title</b>");
    QVERIFY(picture().figure() == first);
    QVERIFY(!window_->isWindowModified());
    setK(5);
    QVERIFY(window_->isWindowModified());
  }

  void aBookmarkThatAnEditLeavesBehindShowsItsStoredPicture() {
    open("graph { k=2; a -- b -- c -- d }");
    session().goTo(2);
    pressAndSettle(Qt::Key_B);
    const std::string sentence = session().description().text;
    press(Qt::Key_Home);
    editor().setPlainText("graph { k=2; y -- x -- z }");
    settle();
    guide().goTo(0);
    QVERIFY(session().still());
    QCOMPARE(node("d").label, "d");
    QCOMPARE(session().sentence(), sentence);
    QVERIFY(note().contains("step 2 of allocate was “simplify a”, and is now “simplify y”"));
    press(Qt::Key_Home);
    QVERIFY(!session().still());
    guide().moveHere();
    settle();
    QVERIFY(!note().contains("no longer"));
  }

  void workThatACrashLeftUnsavedIsRecovered() {
    const QString path = folder_->filePath("loop.tac");
    workbench::writeFile(path.toStdString(), "a := 1\r\nprint a\r\n");
    window_->openFile(path);
    settle();
    pressAndSettle(Qt::Key_B);
    editor().appendPlainText("an unfinished (");
    QTRY_VERIFY(
        copies().size() == 1 &&
        contentsOf(folder_->filePath("unsaved/" + copies()[0]).toStdString()).find("unfinished") !=
            std::string::npos);

    // While that window lives, another leaves its copy alone.
    gui::MainWindow(folder_->filePath("window.ini")).offerRecovery();
    start();  // The first is gone, and was never closed.
    clickWhenAsked("Next Time");
    window_->offerRecovery();
    QCOMPARE(copies().size(), 1);
    clickWhenAsked("Recover");
    window_->offerRecovery();
    settle();
    QVERIFY(editor().text().endsWith("an unfinished ("));
    QCOMPARE(guide().count(), 1);
    QCOMPARE(session().document().path(), path.toStdString());
    QVERIFY(window_->isWindowModified());
    QCOMPARE(copies().size(), 1);

    whenAskedToSave(QMessageBox::Discard);
    QVERIFY(window_->close());
    QCOMPARE(copies().size(), 0);
    QCOMPARE(contentsOf(path.toStdString()), "a := 1\r\nprint a\r\n");
  }

  void aSaveThatFailsLosesNothing() {
    open(kAppelLoop);
    pressAndSettle(Qt::Key_B);
    clickWhenAsked("OK");
    QVERIFY(!window_->saver().saveTo(folder_->filePath("absent/a.spillway")));
    QVERIFY(window_->isWindowModified());
    // The source alone is not the lesson.
    QVERIFY(window_->saver().saveTo(folder_->filePath("a.tac")));
    QVERIFY(window_->isWindowModified());
  }

  void aSaveLeavesOtherWorkAlone() {
    const QString path = folder_->filePath("a.tac");
    const auto writeOutside = [&](const char* text) {
      QFile file(path);
      QVERIFY(file.open(QIODevice::WriteOnly));
      file.write(text);
    };
    writeOutside("a := 1\nprint a\n");
    window_->openFile(path);
    settle();
    QVERIFY_THROWS_EXCEPTION(UsageError,
                             workbench::writeFile(path.toStdString(), "x", workbench::noLoss));
    writeOutside("b := 2\nprint b\n");
    clickWhenAsked("Cancel");
    QVERIFY(!window_->saver().save());
    QCOMPARE(contentsOf(path.toStdString()), "b := 2\nprint b\n");
    clickWhenAsked("Replace");
    QVERIFY(window_->saver().save());
    QCOMPARE(contentsOf(path.toStdString()), "a := 1\nprint a\n");
    QVERIFY(window_->saver().save());
  }

  void oneKeyTakesAStudentThroughTheWholeCourse() {
    openCourse(workbench::course()[0].name.c_str());
    for (const workbench::CourseLesson& each : workbench::course()) {
      for (const workbench::Bookmark& bookmark : each.lesson.bookmarks) {
        if (!bookmark.question.empty()) {
          QCOMPARE(session().sentence(), bookmark.question);
          QVERIFY(!note().contains(bookmark.note.c_str()));
          const int before = session().step();
          press(Qt::Key_BracketRight);
          QCOMPARE(session().step(), before + 1);
        }
        QVERIFY2(note().startsWith(bookmark.note.c_str()), qPrintable(note()));
        QCOMPARE(session().stage(), bookmark.place.stage);
        QVERIFY(!picture().figure().shapes.empty() || !picture().figure().texts.empty());
        pressAndSettle(Qt::Key_BracketRight);
      }
    }
    QVERIFY(!window_->isWindowModified());
  }

  void aClickerStepsAsksAndBlanks() {
    openCourse("03-colouring");
    gui::Presentation& presentation = present();
    const auto sentence = [&] {
      return presentation.findChild<widgets::Sentence*>()->accessibleName();
    };
    press(Qt::Key_PageDown);
    QCOMPARE(session().step(), 0);
    QCOMPARE(sentence().toStdString(), guide().bookmarks()[1].question);
    press(Qt::Key_PageDown);
    QVERIFY(sentence().startsWith("Simplify a"));

    press(Qt::Key_A);
    QCOMPARE(sentence(), "What happens next, and why?");
    press(Qt::Key_PageUp);
    QVERIFY(sentence().startsWith("Simplify a"));
    press(Qt::Key_Q);
    press(Qt::Key_Right);
    QCOMPARE(session().step(), 1);
    press(Qt::Key_Right);
    QCOMPARE(session().step(), 2);

    press(Qt::Key_Period);
    QVERIFY(presentation.findChild<QWidget*>("blank")->isVisible());
    press(Qt::Key_PageDown);
    QVERIFY(!presentation.findChild<QWidget*>("blank")->isVisible());
    QCOMPARE(session().step(), 2);
    press(Qt::Key_Down);
    QVERIFY(sentence().startsWith("Select r1 for e"));
    press(Qt::Key_Escape);
    QVERIFY(!presentation.isVisible());

    refocus();
    present(Qt::ControlModifier);
    press(Qt::Key_PageUp);
    QCOMPARE(session().step(), 2);
  }

  void theBackRowCanReadEveryStage() {
    open(contentsOf(sourcePath("samples/array-sum.tac")), {.level = 1});
    session().setStage(&scenes::kSsaStage);
    gui::Presentation& presentation = present();
    presentation.showNormal();
    presentation.resize(1920, 1080);
    QTRY_COMPARE(presentation.height(), 1080);
    const auto& pane = *presentation.findChild<gui::ProjectedPane*>();
    QSet<Stage> seen;
    for (int clicks = 0; clicks < 400; ++clicks) {
      seen.insert(session().stage());
      const double scale = pane.toPane({1, 0}).x() - pane.toPane({0, 0}).x();
      if (const double smallest = figure::smallestText(pane.figure()); smallest > 0)
        QVERIFY(smallest * scale >= 23.999);
      for (const figure::Link& link : pane.figure().links) QVERIFY(link.width * scale >= 1.999);
      QVERIFY(presentation.findChild<widgets::Sentence*>()->pixels() >= 24);
      press(Qt::Key_PageDown);
    }
    QVERIFY(seen.contains(&scenes::kReduceStage) && seen.contains(&scenes::kScheduleStage) &&
            seen.contains(&scenes::kAllocateStage));
  }

  void aTermOfTheSentenceOpensTheGlossary() {
    open(kAppelGraph);
    press(Qt::Key_Right);
    auto& sentence = child<widgets::Sentence>();
    const auto term = std::ranges::find(sentence.terms(), "degree", &widgets::Sentence::Term::name);
    QVERIFY(term != sentence.terms().end());
    QTest::mouseClick(&sentence, Qt::LeftButton, {}, sentence.placeOf(*term));
    QVERIFY(
        child<QDialog>("glossary").findChild<QTextBrowser*>()->toPlainText().startsWith("degree"));
  }

  void anotherAllocatorDropsTheSwitchesThatItLacks() {
    open(kAppelLoop);
    QCOMPARE(child<QAction>("--allocator").text(), "Allocator");
    child<QAction>("--spill-colouring").trigger();
    settle();
    QVERIFY(child<QAction>("--spill-colouring").isChecked());
    auto& allocators = child<QComboBox>("allocators");
    emit allocators.textActivated("linear-scan");
    settle();
    QCOMPARE(message(), "");
    QCOMPARE(allocators.currentText(), "linear-scan");
    QCOMPARE(session().run().recipe.options.at("allocator"), "linear-scan");
  }
};

QTEST_MAIN(LessonWindowTest)

}  // namespace lesson_window_test

#include "lesson_window_test.moc"
