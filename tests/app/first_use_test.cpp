// The window as someone meets it with no manual: starting, asking why, slides and grading.
#include "app/gui/teach/grade_window.h"
#include "tests/app/window_driver.h"

namespace first_use_test {

using namespace spillway;
using namespace spillway::test;

namespace {

constexpr const char* kExercise =
    "Question 1\nK = 2\n1. a := 1\n2. b := 2\n3. c := a + b\n4. print a, b, c\n";
constexpr const char* kProgram =
    "int f(int *p, int n, int x, int y) {\n  int s = 0;\n  for (int i = 0; i < n; i++)\n"
    "    s += p[i] * x + y;\n  return s;\n}\n";

}  // namespace

class FirstUseTest : public WindowDriver {
  Q_OBJECT

  QString write(const QString& name, const QByteArray& bytes) const {
    QFile file(folder_->filePath(name));
    if (QFileInfo(file).dir().mkpath(".") && file.open(QIODevice::WriteOnly)) file.write(bytes);
    return file.fileName();
  }
  QString shell(const QString& command) const {
    QProcess process;
    process.setWorkingDirectory(folder_->path());
    process.start("sh", {"-c", QString(command).replace("spillway ", SPILLWAY_PROGRAM " ")});
    return process.waitForFinished() ? process.readAllStandardOutput() : "";
  }
  void restart() {
    window_->close();
    start();
    window_->resume();
    settle();
  }
  void paste(const char* text) const {
    QGuiApplication::clipboard()->setText(text);
    QTest::mouseClick(&child<QToolButton>("startPaste"), Qt::LeftButton);
    settle();
  }

 private slots:
  void init() {
    folder_.emplace();
    start();
    window_->resume();
  }
  void cleanup() { window_.reset(); }

  void anExerciseIsPastedAndStepped() {
    QVERIFY(child<gui::StartPage>().isVisible() && !editor().isVisible());
    QCOMPARE(window_->menuBar()->actions().size(), 6);
    press(Qt::Key_B);
    QVERIFY(child<gui::StartPage>().isVisible() && !editor().isVisible());
    paste(kExercise);
    press(Qt::Key_Right);
    QVERIFY(session().stage() == &scenes::kAllocateStage && session().step() == 1);
    QVERIFY(editor().isVisible() && window_->isWindowModified());
    QStringList phases;
    for (const widgets::Timeline::Cell& cell : child<widgets::Timeline>().cells())
      phases << cell.phase;
    phases.removeDuplicates();
    QCOMPARE(phases.mid(0, 3), QStringList({"Simplify and coalesce", "Select", "Spill"}));
  }

  void aReturningUserGetsTheirWorkBack() {
    const QString path = write("f.c", kProgram);
    window_->openFile(path);
    settle();
    QVERIFY(session().stage() == &scenes::kOverviewStage);
    session().setOption("k", "4");
    settle();
    session().goTo({&scenes::kReduceStage, 5});
    write("f.c", QByteArray(kProgram) + "// Changed meanwhile.\n");
    restart();
    QVERIFY(session().stage() == &scenes::kReduceStage && session().step() == 5);
    QCOMPARE(session().showing()->unit.k, 4);
    QVERIFY(editor().text().contains("meanwhile") && !window_->isWindowModified());
    QFile::remove(path);
    restart();
    QVERIFY(child<gui::StartPage>().isVisible());
  }

  void aDoubleClickOnASpillLoadGoesToTheDecision() {
    window_->open(workbench::Opening::of({"f.c", kProgram}, {.k = 3}, &scenes::kOverviewStage));
    settle();
    const auto& texts = picture().figure().texts;
    const auto note = std::ranges::find_if(
        texts, [](const auto& text) { return text.text.starts_with("reload "); });
    QVERIFY(note != texts.end());
    const std::string value = note->text.substr(7);
    const QPoint onInstruction = picture().toPane({120, note->at.y}).toPoint();
    QTest::mouseDClick(picture().viewport(), Qt::LeftButton, {}, onInstruction);
    QVERIFY2(session().sentence().starts_with("Actual spill " + value),
             session().sentence().c_str());
    press(Qt::Key_Left);
    QVERIFY2(session().sentence().starts_with("Potential spill " + value),
             session().sentence().c_str());
    press(Qt::Key_Y, Qt::ShiftModifier);
    QVERIFY(!session().interest());
  }

  void theStartPageComesAndGoes() {
    open(kExercise);
    press(Qt::Key_Home, Qt::AltModifier);
    QCoreApplication::processEvents();
    QVERIFY(child<gui::StartPage>().isVisible() && !editor().isVisible());
    press(Qt::Key_1, Qt::ControlModifier);
    QTRY_VERIFY(picture().isVisible() && editor().isVisible() &&
                child<QToolBar>("steps").isVisible());
  }

  void aStalePictureIsDimmed() {
    open(kExercise);
    editor().appendPlainText("a := := 1");
    settle();
    QVERIFY(picture().isStale());
    editor().undo();
    settle();
    QVERIFY(!picture().isStale() && !window_->isWindowModified());
  }

  void presentingShowsWhatTheStageNeeds() {
    open(kExercise);
    window_->present();
    const auto shown = [this] {
      return QString::number(child<QWidget>("projectedCode").isVisible()) +
             QString::number(child<QWidget>("projectedState").isVisible());
    };
    QCOMPARE(shown(), "01");
    session().setStage(&scenes::kInterferenceStage);
    QCOMPARE(shown(), "10");
    QTest::keyClick(&child<gui::Presentation>(), Qt::Key_S);
    QCOMPARE(shown(), "11");
  }

  void slidesAreOfOneSize() {
    if (QStandardPaths::findExecutable("pdfinfo").isEmpty()) QSKIP("poppler-utils is absent");
    open(kExercise);
    whenAsked<QFileDialog>([this](QFileDialog& dialog) {
      dialog.findChild<QLineEdit*>()->setText(folder_->filePath("deck.pdf"));
      static_cast<QDialog&>(dialog).accept();
    });
    child<QAction>("exportSlides").trigger();
    QCOMPARE(shell("pdfinfo -l 999 deck.pdf").count("size:  960 x 540 pts"), session().stepCount());

    write("f.c", kProgram);
    shell("spillway export f.c --stage reduce --step 2..9 -o f.slides.pdf");
    QCOMPARE(shell("pdfinfo -l 999 f.slides.pdf").count("size:  960 x 540 pts"), 8);
    QVERIFY(shell("pdftotext f.slides.pdf -").contains("f: reduce"));
  }

  void aStudentsFirstWrongStepIsOnThePicture() {
    write("roster.txt", "Ada\nBen\nCy\n");
    shell("spillway exercise --topic allocation --roster roster.txt --seed 5 --as svg -o week1");
    QStringList key = shell("grep -v '^#' week1/keys/ben.txt").split('\n', Qt::SkipEmptyParts);
    QVERIFY(key.size() > 4);
    // After two right steps, Ben simplifies a node that is high.
    write("in/ben.txt",
          (key.mid(0, 2)
           << key.filter(QRegularExpression("^spill ")).at(0).mid(5).prepend("simplify"))
              .join('\n')
              .toUtf8());
    shell("cp week1/keys/ada.txt in");

    window_->openFile(folder_->filePath("in"));
    auto& grading = child<gui::GradeWindow>();
    grading.take(folder_->filePath("week1"));
    waitWhile([&] { return grading.isBusy(); });
    auto& table = child<QTreeWidget>("grades");
    QStringList rows;
    for (int row = 0; row < table.topLevelItemCount(); ++row)
      rows << table.topLevelItem(row)->text(0) + ' ' + table.topLevelItem(row)->text(1);
    QCOMPARE(rows, QStringList({"Ada right", "Ben wrong", "Cy missing"}));
    QVERIFY(QFileInfo::exists(folder_->filePath("week1-grades/grades.csv")));

    table.setCurrentItem(table.topLevelItem(1));
    waitWhile([&] { return grading.isBusy(); });
    const gui::Board& board = child<gui::Board>("mistake");
    QVERIFY(board.step() >= 2 && board.step() < board.scene()->stepCount() / 2);
    QVERIFY(std::ranges::count(board.figure().shapes, figure::Ink::Warn, &figure::Shape::ink) > 0);
    QVERIFY(!grading.findChild<widgets::Sentence*>()->text().contains("follows only"));
  }
};

QTEST_MAIN(FirstUseTest)

}  // namespace first_use_test

#include "first_use_test.moc"
