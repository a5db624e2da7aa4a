// What the window does, with no window.
#include "app/workbench/session/session.h"

#include <QTemporaryDir>
#include <QTest>

#include "app/workbench/files.h"
#include "app/workbench/lesson/lesson_file.h"
#include "app/workbench/lesson/replay.h"
#include "views/scenes/interference/graph_layout.h"
#include "views/scenes/overview/annotated.h"

namespace session_test {

using namespace spillway;
using namespace spillway::workbench;

namespace {

const Source kLoop{"loop.tac",
                   "s := 0\nL: t := i * 4\ns := s + t\ni := i + 1\nif i < n goto L\nprint s\n"};
const Source kNest{"nest.c", R"(int m[8][8];
int f(int n, int w) {
  int sum = 0;
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      sum += w * m[i][j];
      m[j][i] = sum; }
  return sum;
})"};
const Source kTwo{"two.c", "int f(int x) { return x + 1; }\nint main(void) { return f(2); }\n"};

/// Keeps its jobs, as a thread would, until it is told to finish them.
class SlowSession : public Session {
 public:
  void finish() { std::exchange(job_, {})({})(); }
  std::vector<Change> changes;

 private:
  void start(const Job& job) override { job_ = job; }
  void changed(Change change) override {
    Session::changed(change);
    changes.push_back(change);
  }

  Job job_;
};

}  // namespace

class SessionTest : public QObject {
  Q_OBJECT

 private slots:
  void nodesStayWhereTheyAreWhenKChanges() {
    for (const Source& source : {kLoop, kNest}) {
      Session session;
      session.open(Opening::of(source, {}));
      std::array<std::map<std::string, figure::Point>, 2> places;
      for (const int i : {0, 1}) {
        session.setOption("k", i == 0 ? "8" : "7");
        const auto& layout = session.showing()->layouts.get<scenes::RoundLayouts>()[0];
        const regalloc::Problem& graph = session.showing()->unit.history.rounds[0].problem;
        for (regalloc::NodeId node(graph.k); node.index < graph.nodes.size(); ++node.index)
          places.at(i)[graph.nodes[node].name] = layout.places[node];
      }
      const auto moved = std::ranges::count_if(
          places[0], [&](const auto& node) { return places[1].at(node.first) != node.second; });
      QVERIFY2(10 * moved <= std::ssize(places[0]), source.name.c_str());
    }
  }

  void theMachineNeverGivesAVariableARegistersName() {
    Session session({.pictures = false});
    session.open(Opening::of({"a.tac", "a0 := 3\nt0 := a0 + 4\nprint t0, a0\n"},
                             {.target = pipeline::TargetName::Rv64, .level = 0}));
    session.setStage(&scenes::kMachineStage);
    QVERIFY(session.find("t0.var = 7") && session.find("a0.var = 3") && !session.find(" a0 = 3"));
  }

  void everySampleOpensOnItsStage() {
    Session session({.pictures = false});
    for (const Sample& sample : samples()) {
      session.open(Opening::of(sample));
      QVERIFY(session.isUpToDate());
      QCOMPARE(session.stage()->name, sample.stage);
      QVERIFY(!session.sentence().empty());
    }
  }

  void aBadEditKeepsTheLastRunAndThePlace() {
    Session session;
    session.open(Opening::of(kLoop));
    session.goTo(3);
    const std::string sentence = session.sentence();
    session.document().setText(kLoop.text + "x := := 1\n");
    QVERIFY(!session.isUpToDate());
    session.compile();
    QVERIFY_THROWS_EXCEPTION(InputError, std::rethrow_exception(session.failure()));
    QCOMPARE(session.sentence(), sentence);

    session.document().setText(kLoop.text);
    session.compile();
    QVERIFY(session.isUpToDate() && !session.failure());
    QCOMPARE(session.step(), 3);
  }

  void anEditDuringACompilationLeavesItsRunOutOfDate() {
    SlowSession session;
    session.open(Opening::of(kLoop));
    QVERIFY(session.scene() == nullptr && session.isOnItsWay());
    session.document().setText("print 1\n");
    session.changes.clear();
    session.finish();
    QVERIFY(session.scene() != nullptr && !session.isUpToDate());
    QVERIFY(session.changes.at(0) == Change::NewRun && session.changes.at(1) == Change::Scene);
  }

  void everyValueOfEveryOptionIsSetAndStored() {
    for (const pipeline::Option& option : pipeline::optionTable())
      for (const std::string_view value : option.values) {
        Session session({.stages = {}});
        session.open(Opening::of(kLoop));
        const std::string name(option.name);
        session.setOption(name, std::string(value));
        QCOMPARE(option.given(session.options()).value(), value);
        const Lesson stored = readLesson(textOf(session.lesson()));
        QCOMPARE(stored.here.place.recipe.options.at(name), value);
      }
  }

  void anotherAllocatorDropsTheSwitchesThatItLacks() {
    Session session;
    session.open(Opening::of(kLoop));
    session.setOption("dead-copies", "on");
    session.setOption("k", "3");
    QVERIFY(session.options().allocation.contains("dead-copies"));
    session.setOption("allocator", "linear-scan");
    QVERIFY(session.isUpToDate() && !session.options().allocation.contains("dead-copies"));
    QCOMPARE(session.showing()->unit.k, 3);
  }

  void lookingAtAStageThatIsOffChangesNothing() {
    for (const scenes::Stage stage :
         {&scenes::kSsaStage, &scenes::kReduceStage, &scenes::kScheduleStage}) {
      Session session;
      session.open(Opening::of(kLoop));
      const auto before = session.showing();
      QVERIFY(session.isSwitchedOff(stage));
      session.setStage(stage);
      QVERIFY(session.stage() == stage && session.isAside() && session.stepCount() > 1);

      session.goTo(2);
      session.guide().add();
      Lesson lesson = readLesson(textOf(session.lessonToSave()));
      replay(lesson);
      QCOMPARE(lesson.bookmarks[0].divergence, "");
      QCOMPARE(lesson.bookmarks[0].sentence, session.sentence());

      session.setStage(&scenes::kAllocateStage);
      QVERIFY(session.showing() == before && !session.isAside());
      session.setPasses(stage->group, true);
      QVERIFY(!session.isSwitchedOff(stage) && session.showing() != before);
    }
  }

  void whatAStageFoundLeadsToItsStep() {
    Session session;
    session.open(Opening::of(kNest, {.k = 3}, &scenes::kOverviewStage));
    std::map<std::string, std::string> found;
    for (int step = 1, count = session.stepCount(); step < count; ++step) {
      session.goTo({&scenes::kOverviewStage, step});
      const std::string sentence = session.sentence();
      session.goTo(*session.description().leadsTo);
      found[sentence.substr(0, sentence.find(':'))] = session.description().kind;
    }
    QCOMPARE(found["SSA"], "phi");
    QCOMPARE(found["Reduce"], "replace");
    QCOMPARE(found["Allocate"], "spill");
  }

  void everyPieceOfSpillCodeLeadsToItsDecision() {
    for (const auto target :
         {pipeline::TargetName::Rv64, pipeline::TargetName::X86, pipeline::TargetName::Textbook}) {
      Session session;
      session.open(
          Opening::of(kNest, {.target = target, .k = 3, .level = 1}, &scenes::kOverviewStage));
      int spills = 0;
      for (const scenes::AnnotatedLine& line : scenes::annotate(*session.showing())) {
        if (!line.isSpillCode()) continue;
        ++spills;
        if (line.text.starts_with("ld "))
          QVERIFY(line.role == scenes::AnnotatedLine::Role::SpillLoad);
        session.goTo({&scenes::kOverviewStage});
        session.select({.name = line.value});
        session.askWhy();
        QVERIFY2(session.stage() == &scenes::kAllocateStage, line.text.c_str());
        QVERIFY2(std::ranges::count(session.description().nodes, line.value) > 0,
                 line.text.c_str());
      }
      QVERIFY(spills > 3);
    }
  }

  void followingKeepsToOneThingThroughTheStages() {
    Session session;
    session.open(Opening::of(kNest, {}, &scenes::kOverviewStage));
    const auto walk = [&](int line, const std::string& name, auto check) {
      session.goTo({&scenes::kOverviewStage});
      session.selectInSource(line, name);
      session.askWhy();
      std::set<scenes::Stage> stages;
      for (std::size_t i = 0; i < session.route().size(); ++i, session.next()) {
        QVERIFY((session.route()[i] == scenes::Stop{session.stage(), session.step()}));
        QVERIFY2(check(session.description()), session.sentence().c_str());
        stages.insert(session.stage());
      }
      QVERIFY(session.isAtEnd() && stages.size() >= 3);
      session.back();
      QCOMPARE(session.step(), session.route().end()[-2].step);
    };
    walk(3, "sum",
         [](const scenes::Step& step) { return step.text.find("sum") != std::string::npos; });
    walk(5, "for", [](const scenes::Step& step) {
      return step.line == 0 || (step.line >= 5 && step.line <= 7);
    });
    QCOMPARE(session.interest()->inWords(), "the loop on lines 5 to 7");
    session.follow({});
    session.goTo({&scenes::kReduceStage});
    session.next();
    QCOMPARE(session.step(), 1);
  }

  void anotherFunctionIsShownWithoutCompilingAgain() {
    Session session;
    session.open(Opening::of(kTwo));
    const auto compilation = session.run().compilation;
    session.setFunction("f");
    QCOMPARE(session.showing()->unit.name, "f");
    QVERIFY(session.run().compilation == compilation);
  }

  void aBookmarkBringsItsOptionsBack() {
    Session session;
    session.open(Opening::of(kLoop, {.k = 4}));
    session.goTo(2);
    const std::string sentence = session.sentence();
    session.guide().add();
    session.setOption("k", "3");
    session.setStage(&scenes::kLivenessStage);

    Session later;
    later.open(Opening::of(readLesson(textOf(session.lessonToSave()))));
    QVERIFY(later.stage() == &scenes::kLivenessStage && later.showing()->unit.k == 3);
    later.guide().next();
    QCOMPARE(later.showing()->unit.k, 4);
    QCOMPARE(later.sentence(), sentence);
  }

  void aFileIsSavedWithTheLineEndsThatItHad() {
    const QTemporaryDir folder;
    const std::string path = folder.filePath("a.tac").toStdString();
    writeFile(path, "a := 1\r\nprint a\r\n");
    Flags flags{.file = path};
    flags.read();
    Session session;
    session.open(Opening::of(flags));
    session.document().setText("a := 2\nprint a\n");
    QVERIFY(!session.document().isChangedOnDisk());
    QVERIFY(session.document().saveTo(path, session.lessonToSave()));
    QCOMPARE(readBytes(path, 100), "a := 2\r\nprint a\r\n");
    QVERIFY(putBytes(path, "print 3\n", "wb") && session.document().isChangedOnDisk());
  }
};

QTEST_APPLESS_MAIN(SessionTest)

}  // namespace session_test

#include "session_test.moc"
