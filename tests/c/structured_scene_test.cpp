// The scene of structured SSA: it shows what was built, says why, and keeps its parts apart.
#include "views/scenes/ssa/structured/structured_scene.h"

#include <QRegularExpression>
#include <map>

#include "core/front/structured/printer.h"
#include "tests/c/random_c.h"
#include "tests/c/sources.h"
#include "tests/front/checks.h"
#include "views/scenes/ssa/structured/growth.h"

namespace structured_scene_test {

using namespace spillway;
using namespace spillway::test;
using figure::Box;
using figure::Figure;

namespace {

using Records = std::vector<std::shared_ptr<const structured::Record>>;

constexpr const char* kSearch = R"(int f(int n, int x) {
  int seen = 0;
  while (n) {
    if (x) { seen = 1; break; }
    n--;
  }
  return seen;
})";

Records recordsOf(const std::vector<std::string>& sources) {
  Records records;
  for (const std::string& source : sources)
    for (const ir::Function& function : readC(source, true, true).functions)
      if (function.construction) records.push_back(function.construction);
  return records;
}

std::vector<std::string> samples() {
  std::vector<std::string> sources = {kSearch};
  for (const char* extension : {".c", ".sw"})
    for (const std::filesystem::path& file : filesUnder(sourcePath("samples"), extension))
      sources.push_back(contentsOf(file));
  return sources;
}

bool holds(const Box& outer, const Box& inner) { return outer.united(inner) == outer; }

/// Empty if all is in bounds, no two texts or shapes overlap, and no edge runs through a node.
std::string clashIn(const Figure& figure) {
  for (const figure::Text& text : figure.texts) {
    if (!holds(figure.bounds, text.box())) return "out of bounds: " + text.text;
    for (const figure::Text& other : figure.texts)
      if (&other != &text && text.box().overlap(other.box()) > 1)
        return text.text + " overlaps " + other.text;
    for (const figure::Shape& shape : figure.shapes)
      if (shape.box.overlap(text.box()) > 1 && !(shape.square && holds(shape.box, text.box())))
        return text.text + " crosses an outline";
  }
  for (const figure::Shape& shape : figure.shapes) {
    if (!holds(figure.bounds, shape.box)) return "a shape is out of bounds";
    for (const figure::Link& link : figure.links) {
      const Box extent =
          Box::around(link.curve.from, {0.1, 0.1}).united(Box::around(link.curve.to, {0.1, 0.1}));
      if (shape.square && link.ink != figure::Ink::Warn && extent.meets(shape.box.grown(-2)))
        return "an edge runs through a node";
    }
  }
  return {};
}

}  // namespace

class StructuredSceneTest : public QObject {
  Q_OBJECT

 private slots:
  void aSwitchSaysHowItFindsItsCase_data() {
    QTest::addColumn<QString>("cases");
    QTest::addColumn<QString>("words");
    QTest::addColumn<bool>("hasTable");
    QTest::newRow("dense") << "0 1 2 3 5" << "Its 5 cases, from 0 to 5, are dense" << true;
    QTest::newRow("few") << "0 1 2 3" << "too few for a jump table" << false;
    QTest::newRow("sparse") << "1 10 100 1000 10000" << "binary search" << false;
    QTest::newRow("both") << "1 2 3 4 5 9000 9001 9002 9003 9004" << "table" << true;
  }

  void aSwitchSaysHowItFindsItsCase() {
    QFETCH(QString, cases);
    const std::string source = fmt::format(
        "int f(int n) {{ switch (n) {{ {} }} return 0; }}",
        cases.replace(QRegularExpression("(\\d+)"), "case \\1: return \\1 + 1;").toStdString());
    const auto record = recordOf(source);
    const auto scene = scenes::structuredScene(*record);
    QString text;
    for (int i = 0; i < scene->stepCount(); ++i) text += qt(scene->seek(i).text);
    QFETCH(QString, words);
    QCONTAINS(text, words);
    QTEST(qt(compile(readC(source)).assembly).contains("    jr "), "hasTable");
  }

  void eachStepSaysWhatHappenedAndWhy() {
    const auto record = recordOf(kSearch);
    const auto scene = scenes::structuredScene(*record);
    QStringList kinds;
    QStringList aboutPhis;
    for (int i = 0; i < scene->stepCount(); ++i) {
      const scenes::Step step = scene->seek(i);
      kinds << qt(fmt::format("{}@{}", step.kind, step.line));
      if (step.kind.ends_with("phi")) aboutPhis << qt(step.text);
    }
    QCOMPARE(
        kinds.join(' '),
        "entry@1 assign@2 loop@3 phi@5 phi@4 cond@3 cond@4 assign@4 break@4 else@4 join@4 assign@5 "
        "back-edge@3 after-loop@3 join@3 phi@3 return@7 remove-phi@3 order@1");
    QCOMPARE(aboutPhis[1],
             "Line 4 assigns seen in the loop, so at the top its value may come from before the "
             "loop or from the last time round. A phi names it seen.1, whichever it is.");
    QCOMPARE(aboutPhis[2],
             "Here seen is seen.1 from the failed test and seen.2 from the break on line 4, so a "
             "phi gives it one name, seen.3.");
    QCOMPARE(aboutPhis[3],
             "Apart from itself, the phi seen.1 can only be seen. It chooses nothing, so it is "
             "removed and its uses read seen.");
  }

  void theFoldedStateIsWhatTheBuilderMade() {
    std::vector<std::string> sources = samples();
    for (int seed = 1; seed <= 20; ++seed) sources.push_back(randomCProgram(seed));
    for (const auto& record : recordsOf(sources)) {
      scenes::growing::Growth growth(*record);
      growth.seek(static_cast<int>(record->recording.events.size()) - 1);
      QStringList shown;
      for (const structured::NodeId node : record->built.nodes.ids())
        for (const scenes::growing::Line& line : growth.linesOf(node))
          if (!line.isRemoved && !line.text().ends_with(':'))
            shown << qt(line.text()).replace("φ", "phi");

      // What is left of the printed body without the names of its statements and nodes.
      static const QRegularExpression heading("^ *([a-z]+:$|[A-Z ]+( |$))?");
      QStringList printed =
          qt(structured::print(record->finished)).split('\n').mid(1).replaceInStrings(heading, "");
      printed.removeAll("");
      QCOMPARE(shown, printed);
    }
  }

  void nothingMovesAndSteppingBackGivesTheSamePicture() {
    for (const auto& record : recordsOf(samples())) {
      const auto scene = scenes::structuredScene(*record);
      std::vector<Figure> forwards;
      std::map<figure::Key, figure::Point> corners;
      for (int i = 0; i < scene->stepCount(); ++i) {
        scene->seek(i);
        const Figure& figure = forwards.emplace_back(scene->draw("both", {}));
        QVERIFY(figure.bounds == forwards[0].bounds);
        QVERIFY(figure.focus || scene->kindOf(i) == "order");
        for (const figure::Shape& shape : figure.shapes) {
          const figure::Point corner{shape.box.left, shape.box.top};
          QVERIFY(corners.try_emplace(shape.key, corner).first->second == corner);
        }
      }
      for (int i = scene->stepCount() - 1; i >= 0; --i) {
        scene->seek(i);
        QVERIFY(scene->draw("both", {}) == forwards[i]);
      }
    }
  }

  void nothingOverlaps() {
    std::vector<std::string> sources = samples();
    sources.push_back(contentsOf(sourcePath("tests/c/programs/control.c")));
    for (const auto& record : recordsOf(sources)) {
      const auto scene = scenes::structuredScene(*record);
      for (int i = 0; i < scene->stepCount(); ++i) {
        // These steps add labels of their own. The last shows all else.
        if (scene->kindOf(i) != "phi" && scene->kindOf(i) != "order") continue;
        scene->seek(i);
        for (const scenes::View& view : scene->views())
          if (scene->kindOf(i) == "order" || (view.id == "both" && scene->stepCount() < 60))
            QCOMPARE(qt(clashIn(scene->draw(view.id, {}))), "");
      }
    }
  }

  void theFirstSampleFitsThePane() {
    const auto record = recordOf(contentsOf(sourcePath("samples/array-sum.c")), "sum");
    const Figure figure = scenes::structuredScene(*record)->draw("both", {});
    QVERIFY(figure.bounds.width() <= 600 && figure.bounds.height() * figure.minScale <= 520);
  }

  void pointingAtAPartExplainsAndSelectsIt() {
    const auto record = recordOf(kSearch);
    const auto scene = scenes::structuredScene(*record);
    scene->seek(scene->stepCount() - 1);
    const Figure figure = scene->draw("both", {});
    const auto name = std::ranges::find(figure.texts, "n.1", &figure::Text::text);
    const scenes::Explanation explained =
        scene->explain(figure::subjectAt(figure, name->box().centre(), 4));
    QCOMPARE(qt(explained.text),
             "n.1 is a phi, because the loop assigns n: it is n the first time round, and after "
             "that what the back edge brings. Its type is int, and in the end it has 2 uses.");
    QCOMPARE(explained.selection.line, 3);
    QCOMPARE(std::ranges::count(scene->draw("both", {explained.selection}).texts,
                                figure::Ink::Picked, &figure::Text::plate),
             3);

    for (const figure::Link& link : figure.links)
      QCOMPARE(scene->explain(link.subject).text.empty(), !link.subject);
    for (const figure::Tile& tile : figure.tiles)
      QCOMPARE(scene->explain(tile.subject).text.empty(), !tile.subject);
  }

  void theDiagramHasTheGraphAndTheTree() {
    const auto record = recordOf("int f(int x) { if (x) x = 1; return x; }");
    const auto scene = scenes::structuredScene(*record);
    QCOMPARE(scene->diagram({}).nodes.size(), 2U);
    scene->seek(scene->stepCount() - 1);
    const figure::Diagram diagram = scene->diagram({});
    QCOMPARE(diagram.nodes.size(), 6U + 6U);
    QCOMPARE(diagram.edges.size(), 6U + 5U);
    QVERIFY(qt(figure::toDot(diagram)).contains("x.2 = φ(x.1, x)"));
  }
};

QTEST_GUILESS_MAIN(StructuredSceneTest)

}  // namespace structured_scene_test

#include "structured_scene_test.moc"
