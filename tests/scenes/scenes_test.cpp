// What is shown is what the compiler did, whichever way a step is reached.
#include <QTest>

#include "app/workbench/samples.h"
#include "core/regalloc/iterated_coalescing.h"
#include "resources/embedded.h"
#include "tests/scenes/showing.h"
#include "tests/support/book_cases.h"
#include "tests/support/random_program.h"
#include "tests/support/samples.h"
#include "views/figure/tween.h"
#include "views/scenes/interference/graph_scene.h"

namespace scenes_test {

using namespace spillway;
using namespace spillway::test;
using figure::Figure;
using scenes::Stage;

namespace {

const scenes::DrawOptions kInAPane{.room = figure::Size{575, 540}};

workbench::Showing showSample(const std::string& name) {
  const auto sample = std::ranges::find_if(workbench::samples(), [&](const auto& each) {
    return each.name() == name || each.file == name;
  });
  pipeline::Options options = optionsOfSample(*sample);
  return show(sample->text(), options);
}

QString kindsOf(const workbench::Showing& showing, Stage stage) {
  const auto scene = showing.scene(stage);
  QStringList kinds;
  for (int step = 0; step < scene->stepCount(); ++step)
    kinds.push_back(QString::fromUtf8(scene->kindOf(step)));
  return kinds.join(' ');
}

std::vector<Figure> drawAll(const scenes::Scene& scene) {
  std::vector<Figure> figures;
  for (const scenes::View& view : scene.views()) figures.push_back(scene.draw(view.id, kInAPane));
  return figures;
}

const figure::Shape* shapeLabelled(const Figure& figure, const std::string& label) {
  const auto found = std::ranges::find(figure.shapes, label, &figure::Shape::label);
  return found == figure.shapes.end() ? nullptr : &*found;
}

}  // namespace

class ScenesTest : public QObject {
  Q_OBJECT

 private slots:
  void anyWayToAStepGivesOnePicture_data() {
    QTest::addColumn<QString>("name");
    for (const workbench::Sample& sample : workbench::samples())
      QTest::newRow(std::string(sample.file).c_str()) << QString::fromUtf8(sample.file);
  }

  void anyWayToAStepGivesOnePicture() {
    QFETCH(QString, name);
    const workbench::Showing showing = showSample(name.toStdString());
    for (const Stage stage : busyStages(showing)) {
      const auto scene = showing.scene(stage);
      const int stride = 1 + scene->stepCount() / 40;
      std::map<int, std::pair<std::string, std::vector<Figure>>, std::greater<>> seen;
      for (int step = 0; step < scene->stepCount(); ++step) {
        const scenes::Step described = scene->seek(step);
        QCOMPARE(described.kind, scene->kindOf(step));
        QVERIFY(!described.text.empty());
        if (step % stride == 0) seen[step] = {described.text, drawAll(*scene)};
      }
      for (const auto& [step, forwards] : seen) {
        QCOMPARE(scene->seek(step).text, forwards.first);
        QVERIFY(drawAll(*scene) == forwards.second);
      }
    }
  }

  void eachSampleTeachesWhatItSays() {
    const auto kinds = [](const char* name) {
      return kindsOf(showSample(name), &scenes::kAllocateStage);
    };
    QVERIFY(kinds("briggs-refuses").startsWith("build park coalesce wake simplify coalesce"));
    QCOMPARE(kinds("george-accepts").count("coalesce"), 3);
    QVERIFY(kinds("freeze").startsWith("build park freeze"));
    QVERIFY(kinds("optimism").contains("potential-spill") && !kinds("optimism").contains(" spill"));
    QVERIFY(kinds("spill-and-undo").contains(QRegularExpression(" spill .* undo rewrite build")));
    QVERIFY(kinds("orbit").contains("rewrite"));
    QCOMPARE(kindsOf(showSample("hoist"), &scenes::kScheduleStage).count("hoist"), 1);
    QCOMPARE(kindsOf(showSample("swap"), &scenes::kShuffleStage), "copy break move move");
    QCOMPARE(kindsOf(showSample("rotate"), &scenes::kShuffleStage),
             "copy move move break move move move");
    QCOMPARE(kindsOf(showSample("liveness"), &scenes::kLivenessStage).count("iterate"), 2);
  }

  void livenessEndsWithTheBooksSets() {
    const workbench::Showing showing =
        show("a := 0\nL1: b := a + 1\nc := c + b\na := b * 2\nif a < 9 goto L1\nreturn c\n");
    const auto scene = showing.scene(&scenes::kLivenessStage);
    QStringList sets;
    for (int step = scene->stepCount() - 2; sets.size() < 6; --step) {
      scenes::Step visit = scene->seek(step);
      QCOMPARE(visit.iteration, 3);
      std::string text;
      for (const std::string& name : visit.lists["in"]) text += name;
      text += '/';
      for (const std::string& name : visit.lists["out"]) text += name;
      sets.push_back(QString::fromStdString(text));
    }
    QCOMPARE(sets.join(' '), "c/ac ac/bc bc/bc bc/ac ac/ac c/");
  }

  void theBooksLiveSetsFitAProjectorWhole() {
    const workbench::Showing showing = show(kAppelLoop);
    const auto scene = showing.scene(&scenes::kLivenessStage);
    scene->seek(scene->stepCount() - 1);
    for (const figure::Text& text : scene->draw("table", kInAPane).texts)
      QVERIFY2(!text.text.starts_with('+'), text.text.c_str());
  }

  void nodesNeitherJumpNorOverlap() {
    for (const char* text : {kAppelGraph, kAppelLoop}) {
      const workbench::Showing showing = show(text, {.k = 3});
      const auto scene = showing.scene(&scenes::kAllocateStage);
      std::map<figure::Key, figure::Point> homes;
      for (int step = 0; step < scene->stepCount(); ++step) {
        scene->seek(step);
        std::vector<figure::Box> boxes;
        for (const figure::Shape& shape : scene->draw("graph", kInAPane).shapes) {
          if (!shape.draggable) continue;
          const figure::Point centre = shape.box.centre();
          QVERIFY((homes.try_emplace(shape.key, centre).first->second - centre).length() < 1e-6);
          for (const figure::Box& other : boxes) QVERIFY(!other.meets(shape.box));
          boxes.push_back(shape.box);
        }
      }
    }
  }

  void aSimplifiedNodeFliesToTheStack() {
    const workbench::Showing showing = show(kAppelGraph);
    const auto scene = showing.scene(&scenes::kAllocateStage);
    scene->seek(0);
    const Figure before = scene->draw("graph", {});
    scene->seek(1);
    const Figure after = scene->draw("graph", {});
    const figure::Key key = shapeLabelled(before, "f")->key;
    const auto xIn = [&](const Figure& figure) {
      return std::ranges::find(figure.shapes, key, &figure::Shape::key)->box.centre().x;
    };
    QVERIFY(xIn(after) > xIn(before));
    QCOMPARE(xIn(figure::tween(before, after, 0.5)), (xIn(before) + xIn(after)) / 2);
  }

  void aMoveIsLabelledOnlyWhenItsStateIsThePoint() {
    const workbench::Showing showing =
        show("graph { k=4; a -- b -- c -- a; edge [style=dashed]; a -- b; b -- c }");
    const auto scene = showing.scene(&scenes::kAllocateStage);
    scene->seek(scene->stepCount() - 1);
    const auto labelsWith = [&](const std::string& picked) {
      const Figure graph = scene->draw("graph", {.selection = showing.completed({.name = picked})});
      return std::ranges::count(graph.texts, "CONSTRAINED", &figure::Text::text);
    };
    QCOMPARE(labelsWith(""), 0);
    QCOMPARE(labelsWith("a"), 1);
  }

  void livenessTellsAMemoryRegistersLoadFromItsUse() {
    const workbench::Showing showing = show(std::string(embedded("samples/memory-registers.tac")));
    const auto scene = showing.scene(&scenes::kLivenessStage);
    std::set<std::string> visited;
    int visits = 0;
    for (; scene->kindOf(visits) == "visit"; ++visits) {
      const std::string text = scene->seek(visits).text;
      visited.insert(text.substr(0, text.find(':')));
    }
    QCOMPARE(std::ssize(visited), visits);
  }

  void anEdgeNamesTheLineThatMadeIt() {
    const workbench::Showing showing = show("a := 1\nb := 2\nprint a, b\n");
    const auto scene = showing.scene(&scenes::kAllocateStage);
    scene->seek(0);
    const Figure graph = scene->draw("graph", {});
    QCOMPARE(graph.links.size(), 1);
    const scenes::Explanation why =
        scene->explain(figure::subjectAt(graph, graph.links[0].curve.at(0.5), 4));
    QCOMPARE(why.selection.line, 2);
    QVERIFY2(why.text.find("b := 2") != std::string::npos, why.text.c_str());
  }

  void twoSelectedInstructionsSayWhyTheyAreOrdered() {
    const workbench::Showing showing =
        show("a := M[p]\nb := a + 1\nM[p + 1] := b\nc := M[p + 2]\n", {.wantsSchedule = true});
    const auto scene = showing.scene(&scenes::kDependStage);
    scene->seek(scene->stepCount() - 1);
    const auto relation = [&](int a, int b) {
      const auto part = [&](int node) {
        return scene->explain({figure::Subject::Kind::Instruction, node}).selection.part;
      };
      QString text;
      for (const figure::Text& line :
           scene->draw("state", {{.part = part(a), .earlierPart = part(b)}}).texts)
        text += QString::fromStdString(line.text) + ' ';
      return text;
    };
    QVERIFY(relation(2, 1).contains("Line 2 reads a, which line 1 loads: FLOW, 3 cycles."));
    QVERIFY(relation(1, 3).contains("by 4 cycles or more, through FLOW to 2 and FLOW to 3"));
    QVERIFY(
        relation(3, 4).contains("free to issue in either order. Their addresses have one base"));
  }

  void switchesFilterTheEdges() {
    const workbench::Showing showing = show("a := M[0]\na := a + 1\n", {.wantsSchedule = true});
    const auto scene = showing.scene(&scenes::kScheduleStage);
    scene->seek(2);
    const auto edges = [&](const std::map<std::string, bool>& switches) {
      return scene->draw("graph", {.switches = switches}).links.size();
    };
    QCOMPARE(edges({}), 2);
    QCOMPARE(edges({{"implied", false}}), 1);
    QCOMPARE(edges({{"flow", false}, {"output", false}}), 0);
    QCOMPARE(edges({{"anchors", true}}), 5);
  }

  void aLineOfCodeThatIsCutSaysSo() {
    for (std::size_t length = 10; length < 50; ++length) {
      const workbench::Showing showing = show(std::string(length, 'a') + " := b + c");
      const auto scene = showing.scene(&scenes::kAllocateStage);
      scene->seek(0);
      const Figure code = scene->draw(scenes::kCodeView, {});
      QCOMPARE(std::ranges::count_if(code.texts,
                                     [](const figure::Text& text) {
                                       return text.align == figure::Text::Align::Left &&
                                              text.text.ends_with("…");
                                     }),
               length + 9 > 44 ? 1 : 0);
    }
  }

  void aHugeGraphIsDrawnOnlyInPart() {
    const workbench::Showing showing = show("p edge 20000 1\ne 1 2\n");
    const auto scene = showing.scene(&scenes::kAllocateStage);
    for (const int step : {0, 1}) {
      scene->seek(step);
      for (const Figure& figure : drawAll(*scene))
        QVERIFY(figure.shapes.size() + figure.texts.size() < 10'000);
    }
    QVERIFY(shapeLabelled(scene->draw("graph", {}), "2"));
  }

  void oddProgramsCanBeDrawn() {
    for (const char* text : {"return\n", "nop\n", "L: goto L\n", "a := a\n", "return\na := b\n",
                             "@main {}\n", "graph { }", "graph { a -- a [style=dashed] }",
                             "graph { a [register=r1]; b [register=r2]; a -- b [style=dashed] }"}) {
      const workbench::Showing showing = show(text, {.wantsSchedule = true});
      for (const Stage stage : busyStages(showing)) {
        const auto scene = showing.scene(stage);
        QVERIFY(scene->stepCount() > 0);
        for (int step = 0; step < scene->stepCount(); ++step) {
          scene->seek(step);
          for (const Figure& figure : drawAll(*scene))
            QVERIFY2(std::isfinite(figure.bounds.width() + figure.bounds.height()), text);
        }
      }
    }
  }
};

QTEST_GUILESS_MAIN(ScenesTest)

}  // namespace scenes_test

#include "scenes_test.moc"
