#include "app/workbench/export.h"

#include <QImage>
#include <QProcess>
#include <QStandardPaths>
#include <QTemporaryDir>
#include <QTest>
#include <QXmlStreamReader>

#include "app/workbench/files.h"
#include "tests/scenes/showing.h"
#include "tests/support/book_cases.h"
#include "tests/support/files.h"
#include "tests/support/random_program.h"

using namespace spillway;
using namespace spillway::test;
using scenes::Stage;

namespace {

const std::vector<std::string> kAwkwardNames = {"a<b>&c", "x_1%$", "\\input{z}", "φ2",
                                                "</svg>", "&lt;",  "\\N"};

std::string awkwardGraph() {
  std::string text = "graph { k=3; hub";
  for (const std::string& name : kAwkwardNames) text += " -- \"" + name + "\"";
  return text + " }";
}

/// All the text that an SVG file shows, with a line for each element.
QString textOf(const std::string& svg) {
  QXmlStreamReader xml(QByteArray::fromStdString(svg));
  QString text;
  while (!xml.atEnd())
    if (xml.readNext() == QXmlStreamReader::Characters) text += xml.text().trimmed();
  return xml.hasError() ? "not XML: " + xml.errorString() : text;
}

}  // namespace

class ExportTest : public QObject {
  Q_OBJECT

  QTemporaryDir folder_;

  std::string path(const char* name) const { return folder_.filePath(name).toStdString(); }

  std::string exported(const workbench::Showing& showing, const char* name, int step = 0) {
    workbench::exportSteps(*showing.scene(Stage::Allocate),
                           {.path = path(name), .firstStep = step, .lastStep = step});
    return contentsOf(path(name));
  }

 private slots:
  void anExportedGraphReadsBackAsTheSameProblem() {
    std::vector<std::string> sources = {kAppelGraph, kAppelLoop, awkwardGraph()};
    for (int seed = 1; seed <= 4; ++seed) sources.push_back(randomTextbookProgram(seed));
    sources.push_back(contentsOf(sourcePath("samples/collatz.bril")));
    for (const std::string& source : sources) {
      const workbench::Showing original = show(source, {.k = 3});
      const workbench::Showing again = show(exported(original, "graph.dot", 3));
      const auto first = original.scene(Stage::Allocate);
      const auto second = again.scene(Stage::Allocate);
      for (int step = 0; step + 1 < second->stepCount(); ++step) {
        const scenes::Step expected = first->seek(step);
        const scenes::Step found = second->seek(step);
        QCOMPARE(found.kind, expected.kind);
        QCOMPARE(found.nodes, expected.nodes);
        QCOMPARE(found.reg, expected.reg);
      }
    }
  }

  void namesStayTextInSvg() {
    const QString text = textOf(exported(show(awkwardGraph()), "names.svg"));
    for (const std::string& name : kAwkwardNames)
      QVERIFY2(text.contains(QString::fromStdString(name)), name.c_str());
  }

  void namesStayTextThroughGraphviz() {
    if (QStandardPaths::findExecutable("dot").isEmpty()) QSKIP("dot is absent");
    exported(show(awkwardGraph()), "names.dot");
    QCOMPARE(QProcess::execute("dot", {"-Tsvg", "-O", folder_.filePath("names.dot")}), 0);
    QXmlStreamReader xml(QByteArray::fromStdString(contentsOf(path("names.dot.svg"))));
    QStringList labels;
    while (!xml.atEnd())
      if (xml.readNext() == QXmlStreamReader::StartElement && xml.name() == u"text")
        labels.push_back(xml.readElementText());
    for (const std::string& name : kAwkwardNames)
      QVERIFY2(labels.contains(QString::fromStdString(name)), name.c_str());
  }

  void theSameExportGivesTheSameBytes() {
    for (const char* name : {"same.svg", "same.png", "same.dot"})
      QCOMPARE(exported(show(kAppelLoop), name, 7), exported(show(kAppelLoop), name, 7));
  }

  void everyViewOfEveryStageIsAnImage() {
    const workbench::Showing showing = show(contentsOf(sourcePath("samples/swap.tac")));
    for (const Stage stage : busyStages(showing)) {
      const auto scene = showing.scene(stage);
      for (const scenes::View& view : scene->views()) {
        workbench::exportSteps(*scene, {.path = path("view.svg"), .view = view.id});
        QVERIFY(!textOf(contentsOf(path("view.svg"))).startsWith("not XML"));
      }
    }
  }

  void aRangeSharesOneSize() {
    const workbench::Showing showing = show(kAppelLoop);
    const std::vector<std::string> files =
        workbench::exportSteps(*showing.scene(Stage::Allocate), {.path = path("range.png"),
                                                                 .firstStep = 23,
                                                                 .lastStep = 28,
                                                                 .numbered = true,
                                                                 .scale = 0.5});
    QCOMPARE(files.size(), 6);
    QCOMPARE(files[0], path("range-24.png"));
    const QSize size = QImage(QString::fromStdString(files[0])).size();
    QVERIFY(size.width() > 100);
    for (const std::string& file : files)
      QCOMPARE(QImage(QString::fromStdString(file)).size(), size);
  }

  void aFailedExportSaysWhy() {
    const workbench::Showing showing = show(kAppelGraph);
    QVERIFY_THROWS_EXCEPTION(workbench::FileError, exported(showing, "absent/graph.svg"));
    QVERIFY_THROWS_EXCEPTION(UsageError, exported(showing, "graph.bmp"));
    QVERIFY(!QFile::exists(folder_.filePath("graph.bmp")));
  }
};

QTEST_MAIN(ExportTest)
#include "export_test.moc"
