// A file as Windows saves it, as a person types it, or under a German locale, gives the clean
// file's result.
#include <QProcess>
#include <QStringEncoder>
#include <QTemporaryDir>
#include <QTest>

#include "app/workbench/files.h"
#include "app/workbench/lesson/lesson_file.h"
#include "app/workbench/teach/homework.h"
#include "tests/front/checks.h"
#include "tests/support/files.h"
#include "views/scenes/teach/marking_feedback.h"

namespace variants_test {

using namespace spillway;
using test::qt;

namespace {

const std::vector<workbench::Source> kClean = {
    {"a.tac", "a := 1\nb := a + 2\nprint a, b\n"},
    {"a.bril", "@main {\n  a: float = const 1.5;\n  print a;\n}\n"},
    {"a.json", "{\"functions\": [{\"name\": \"main\",\n\"instrs\": [{\"op\": \"nop\"}]}]}\n"},
    {"a.c", "#define N 2.5\nint main(void) {\n  printf(\"%f\\n\", N); // é\n}\n"},
    {"a.s", ".text\nmain: li a0, 1\n  lw a1, 0(sp)\n  ret\n"},
    {"a.dot", "graph {\n k=1\n a -- b\n a -- c [style=dashed]\n a [cost=10]\n}\n"},
    {"a.col", "c a path\np edge 3 2\ne 1 2\ne 2 3\n"},
    {"a.txt", "Graph 1:\nK=2\n32 --> 0 33\n33 --> 32\n1<->32\n"},
};

/// Each as `decode` gives it back.
std::vector<std::string> savedForms(const std::string& clean) {
  const QString text = qt(clean);
  const auto withEnds = [&](const char* end) { return QString(text).replace("\n", end); };
  const auto marked = [&](QStringConverter::Encoding encoding) -> QByteArray {
    return QStringEncoder(encoding, QStringConverter::Flag::WriteBom)(withEnds("\r\n"));
  };
  QString mixed = text;
  mixed.replace(mixed.indexOf('\n'), 1, '\r');
  std::vector<std::string> forms;
  for (const QByteArray& bytes :
       {marked(QStringConverter::Utf8), marked(QStringConverter::Utf16LE),
        marked(QStringConverter::Utf16BE), withEnds("\r").toUtf8(), withEnds(" \t\n").toUtf8(),
        mixed.toUtf8(), text.chopped(1).toUtf8(), (text + "\n\n").toUtf8()})
    forms.push_back(workbench::decode(bytes.toStdString()));
  return forms;
}

QString resultOf(const workbench::Source& source) try {
  const auto compilation = workbench::build(source, {});
  std::string result = compilation->assembly;
  for (const pipeline::Unit& unit : compilation->units) {
    result += fmt::format("{} {} {}\n", unit.name, unit.k, unit.moves);
    for (const auto& [name, place] : unit.assignment) result += fmt::format("{} {}\n", name, place);
  }
  return qt(result);
} catch (const InputError& error) {
  return qt("refused: " + test::placed(error.diagnostic()));
}

}  // namespace

class VariantsTest : public QObject {
  Q_OBJECT

  QTemporaryDir folder_;

  /// What it prints, if it ends well.
  QByteArray outputOf(const QString& program, const QString& arguments, const QString& locale) {
    QProcess process;
    QProcessEnvironment environment;
    environment.insert("LOCPATH", folder_.path());
    environment.insert("LC_ALL", locale);
    environment.insert("PATH", qEnvironmentVariable("PATH"));
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory(qt(test::sourcePath("samples")));
    process.start(program, QProcess::splitCommand(arguments));
    return process.waitForFinished(-1) && process.exitCode() == 0 ? process.readAllStandardOutput()
                                                                  : QByteArray();
  }

 private slots:
  void encodingsAndLineEnds() {
    for (const workbench::Source& source : kClean) {
      const auto& [name, text] = std::tie(source.name, source.text);
      const QString clean = resultOf({name, text});
      QVERIFY2(!clean.startsWith("refused"), qPrintable(clean));
      for (const std::string& saved : savedForms(text)) {
        if (name == "a.s" && saved.ends_with("\n\n")) continue;  // Its blank lines are kept.
        QCOMPARE(resultOf({name, saved}), clean);
        QCOMPARE(resultOf({"pasted", saved}), clean);
      }
    }
  }

  void answersModelsAndLessons() {
    const teach::Marking marking = workbench::markingOf(kClean[0], {.k = 2});
    for (const std::string& saved : savedForms("Solution\nA = R1\nb = r2\n"))
      QCOMPARE(qt(scenes::headlineOf(mark(marking, saved))), "Right: 2 of 2 marks.");
    for (const std::string& saved : savedForms("WIDTH 2\nUnit ALU 2\nLoad 3 alu\n"))
      QCOMPARE(textOf(readMachineModel(saved)),
               textOf(readMachineModel("width 2\nunit alu 2\nload 3 alu")));
    const std::string lesson = test::contentsOf(test::sourcePath("tests/app/lesson-1.spillway"));
    for (const std::string& saved : savedForms(lesson))
      QVERIFY(workbench::readLesson(saved) == workbench::readLesson(lesson));
  }

  void aTitleIsSkippedWithANote() {
    for (const workbench::Source& source : kClean) {
      const auto& [name, text] = std::tie(source.name, source.text);
      const QString clean = resultOf({name, "\n" + text});
      for (const std::string title :
           {"Exercise 3\n", "Graph colouring\n", "Übung 3: Register (K = 4)\n", "Homework 2:\n"}) {
        QCOMPARE(resultOf({name, title + text}), clean);
        const bool beginsAsDot = title.starts_with("Graph") && text.starts_with('{');
        if (!beginsAsDot) QCOMPARE(resultOf({"pasted", title + text}), clean);
        QCOMPARE(workbench::build({name, title + text}, {})->notes.at(0).span.line, 1);
      }
    }
  }

  void aMistakeIsNotTakenForATitle() {
    QVERIFY(resultOf({"a.s", "Addd a0, a0, a1\nret"}).startsWith("refused: 1:1"));
    QVERIFY(resultOf({"a.c", "Int x;\nint main(void) {}"}).startsWith("refused: 1:1"));
    QVERIFY(resultOf({"a.dot", "Graph G\n[ a }"}).startsWith("refused: 2:1"));
    QVERIFY(resultOf({"a.col", "Exercise 3\np edge 2 1\ne 1 3"}).startsWith("refused: 3:5"));
  }

  void letterCaseAndNoBreakSpaces() {
    const std::pair<int, std::string> typed[] = {
        {0, "a\u00a0:= 1\nb := a + 2\nPRINT a, b\n"},
        {1, "@main {\n\u00a0 a: float\u00a0= const 1.5;\n  print a;\n}\n"},
        {4, ".TEXT\nmain: LI A0, 1\n  Lw a1, 0(SP)\n  RET\n"},
        {5, "GRAPH {\n K=1\n\u00a0a\u00a0-- b\n a -- c [Style=DASHED]\n a [COST=10]\n}\n"},
        {6, "C a path\nP EDGE 3 2\nE 1 2\nE 2 3\n"},
        {7, "GRAPH 1:\nk=2\n32 --> 0 33\n33 --> 32\n1<->32\n"}};
    for (const auto& [index, text] : typed) {
      QCOMPARE(resultOf({qt(kClean[index].name).toUpper().toStdString(), text}),
               resultOf(kClean[index]));
      QCOMPARE(resultOf({"pasted", text}), resultOf(kClean[index]));
    }
  }

  void aGermanLocaleChangesNothing() {
    const QString german = "de_DE.UTF-8";
    outputOf("localedef", "-i de_DE -f UTF-8 " + folder_.filePath(german), "C");
    if (outputOf("locale", "decimal_point", german) != ",\n")
      QSKIP("there is no German locale, which Debian has in the package locales");
    for (const char* command :
         {"run orbit.bril", "run orbit.bril --on interpreter", "run roots.sw --target x86-64",
          "steps tour.tac --json", "compare optimism.dot --with chaitin",
          "export tour.tac --step 7 --as svg -o -", "export tour.tac --step 7 --as tikz -o -",
          "export tour.tac --step 7 --as png -o -", "export tour.tac --step 7 --as dot -o -",
          "export fill-the-stalls.tac --stage depend --step 3 --as html -o -",
          "save ../tests/app/lesson-1.spillway -o -"}) {
      const QByteArray plain = outputOf(SPILLWAY_PROGRAM, command, "C");
      QVERIFY2(!plain.isEmpty(), command);
      QVERIFY2(outputOf(SPILLWAY_PROGRAM, command, german) == plain, command);
    }
  }
};

QTEST_GUILESS_MAIN(VariantsTest)

}  // namespace variants_test

#include "variants_test.moc"
