// Lessons as files, their replay, the course and the glossary.
#include <QRegularExpression>
#include <set>

#include "app/workbench/lesson/course.h"
#include "app/workbench/lesson/lesson_file.h"
#include "app/workbench/lesson/replay.h"
#include "app/workbench/samples.h"
#include "tests/app/command_driver.h"
#include "tests/support/book_cases.h"
#include "tests/support/samples.h"

namespace lessons_test {

using namespace spillway;
using namespace spillway::test;
using namespace spillway::workbench;
using scenes::Stage;

namespace {

Lesson lessonOn(const Source& source, pipeline::Options options = {},
                Stage stage = &scenes::kAllocateStage) {
  scenes::askFor(stage, options);
  return {.source = source, .here = {{.recipe = Recipe::of(options, source), .stage = stage}}};
}

Bookmark& mark(Lesson& lesson, const std::string& step) {
  Bookmark& bookmark = lesson.bookmarks.emplace_back(Bookmark{lesson.here.place});
  bookmark.place.stepName = step;
  return bookmark;
}

/// "line:column: cause", or nothing if the lesson can be read.
QString refusalOf(const QString& text) {
  try {
    readLesson(text.toStdString());
    return {};
  } catch (const InputError& error) {
    return QString::fromStdString(describe("", error.diagnostic())).mid(1);
  }
}

std::vector<std::string> labelsIn(const figure::Figure& picture) {
  std::vector<std::string> labels;
  labels.reserve(picture.shapes.size() + picture.texts.size());
  for (const figure::Shape& shape : picture.shapes)
    labels.push_back(shape.label + shape.sublabel + shape.badge);
  for (const figure::Text& text : picture.texts) labels.push_back(text.text);
  return labels;
}

}  // namespace

class LessonsTest : public CommandDriver {
  Q_OBJECT

 private slots:
  void initTestCase() { write("loop.tac", kAppelLoop); }

  void aSavedLessonGivesTheSameStepsAndTheSamePictures() {
    std::set<Stage> stages;
    for (const Sample& sample : samples()) {
      if (!stages.insert(stageOfSample(sample)).second && !sample.file.ends_with(".s") &&
          !sample.file.ends_with(".dot") && sample.file != "sieve.c")
        continue;
      Lesson saved = lessonOn({std::string(sample.file), sample.text()}, optionsOfSample(sample),
                              stageOfSample(sample));
      saved.source.format = saved.source.formatToRead();
      saved.pins["main"]["x"] = {1.0 / 3, -200.5};
      mark(saved, "");
      mark(saved, "last").note = "φ \"quoted\"\n\\ </script>";
      replay(saved);
      QVERIFY2(saved.bookmarks[1].picture, sample.file.data());

      const std::string text = textOf(saved);
      Lesson opened = readLesson(text);
      QCOMPARE(textOf(opened), text);
      QCOMPARE(labelsIn(*opened.bookmarks[1].picture), labelsIn(*saved.bookmarks[1].picture));
      replay(opened);
      QVERIFY2(opened == saved, sample.file.data());
    }
  }

  void everyOptionIsSpelledOutAndDefaultsStayDefaults() {
    const Spelling words = spell({.k = 5}, front::Format::Bril);
    QCOMPARE(words.at("target"), "rv64");
    QCOMPARE(words.at("level"), "1");
    QCOMPARE(words.at("schedule"), "after");
    QCOMPARE(words.at("allocator"), "mlrisc");
    QVERIFY(words.at("machine").find("fdiv") != std::string::npos);
    const pipeline::Options back = optionsOf(words, front::Format::Bril);
    QCOMPARE(back.k, 5);
    QVERIFY(!back.target && !back.level && !back.scheduling && !back.machine &&
            back.allocation.empty());

    // What differs from today's default is kept, which is how a later default leaves a lesson be.
    Spelling older = words;
    older["schedule"] = "both";
    QCOMPARE(optionsOf(older, front::Format::Bril).scheduling, pipeline::Scheduling::Both);
  }

  void aRunThatGoesAnotherWayNamesTheStepAndKeepsThePicture() {
    Lesson lesson = lessonOn({"g.dot", "graph { k=2; a -- b -- c -- d }"});
    mark(lesson, "build");
    mark(lesson, "select").title = "First";
    replay(lesson);
    const Bookmark before = lesson.bookmarks[1];
    lesson = readLesson(textOf(lesson));
    lesson.source.text = "graph { k=2; b -- a -- c -- d }";
    replay(lesson);
    QCOMPARE(lesson.bookmarks[0].divergence, "");
    QCOMPARE(lesson.bookmarks[1].divergence,
             "step 2 of allocate was “simplify a”, and is now “simplify b”");
    QCOMPARE(lesson.here.divergence, lesson.bookmarks[1].divergence);

    QStringList notes;
    const formats::Frames frames =
        bookmarkFrames(lesson, {}, [&](const std::string& why) { notes << why.c_str(); });
    for (int pass = 0; pass < 2; ++pass) {
      const formats::Frame frame = frames.at(1, formats::Need::Pictures);
      QCOMPARE(frame.title, "First");
      QCOMPARE(frame.sentence, before.sentence);
      QCOMPARE(labelsIn(frame.panes.at(0).figure), labelsIn(*before.picture));
    }
    QCOMPARE(notes.size(), 1);

    lesson.source.text = "graph { a -- }";
    replay(lesson);
    QVERIFY(lesson.bookmarks[0].divergence.starts_with("line 1: "));
    QVERIFY(lesson.bookmarks[0].picture);
  }

  void aFileOfVersion1OpensWhole() {
    Lesson lesson = readLesson(contentsOf(sourcePath("tests/app/lesson-1.spillway")));
    QCOMPARE(lesson.title, "Week 1");
    QCOMPARE(lesson.source.name, "tax.tac");
    QCOMPARE(lesson.pins.at("main").at("tax"), (figure::Point{-40, 25.5}));
    QCOMPARE(lesson.bookmarks.size(), 2);
    QCOMPARE(lesson.bookmarks[0].question, "Which one?");
    QCOMPARE(lesson.bookmarks[0].note, "The cheapest.\nφ stays text.");
    QCOMPARE(lesson.bookmarks[0].picture->shapes.at(0).label, "i");
    QCOMPARE(lesson.bookmarks[1].place.recipe.options.at("k"), "3");
    QCOMPARE(lesson.here.place.recipe.choices, std::vector<std::string>{"simplify s"});
    replay(lesson);
    for (const Bookmark& bookmark : {lesson.here, lesson.bookmarks[0], lesson.bookmarks[1]})
      QCOMPARE(bookmark.divergence, "");
  }

  // An int had 64 bits.
  void aLessonInCOpensWhole() {
    Lesson lesson = readLesson(contentsOf(sourcePath("tests/app/lesson-1-c.spillway")));
    const std::vector<std::string> stored = labelsIn(*lesson.bookmarks.at(0).picture);
    replay(lesson);
    QCOMPARE(lesson.bookmarks.size(), 3);
    QCOMPARE(lesson.bookmarks[0].note, "The multiply goes.");
    for (const Bookmark& bookmark : lesson.bookmarks) QVERIFY(bookmark.picture);
    // Its steps now differ, so the picture is the stored one.
    QVERIFY(!lesson.bookmarks[0].divergence.empty());
    QCOMPARE(labelsIn(*lesson.bookmarks[0].picture), stored);
  }

  void aMistakeInTheFileIsLocated() {
    const QString lesson = "{\"spillway-lesson\": 1, \"source\": {\"lines\": [\"print 1\"]},\n%1}";
    QCOMPARE(refusalOf(lesson.arg("\"title\": \"t\"")), "");
    for (const auto& [part, message] : std::initializer_list<std::pair<const char*, const char*>>{
             {R"("titel": "t")", "2:1: \"titel\" means nothing here"},
             {R"("title": 3)", "2:10: expected text"},
             {R"("title": "a", "title": "b")", "2:15: \"title\" is given twice"},
             {R"("title": "a",)", "2:14: this is not valid JSON"},
             {R"("options": {"k": 0})", "2:13: K must be"},
             {R"("options": {"target": "vax"})", "2:13: target is one of textbook"},
             {R"("options": {"machine": "width 0"})", "2:13: "},
             {R"("bookmarks": [{"stage": "link"}])", "2:25: expected one of overview, blocks"},
             {R"("bookmarks": [{"step": 0}])", "2:24: expected a whole number"},
             {R"("bookmarks": [{"picture": 1}])", "2:27: the lesson has no \"pictures\""},
             {R"("dragged": {"main": {"a": [1e99, 0]}})", "2:28: this number is out of range"},
             {R"("bookmarks": [{"picture": 1}], "pictures": [{"bounds": [9, 0, 0, 0]}])",
              "2:56: a box is"}}) {
      const QString refusal = refusalOf(lesson.arg(part));
      QVERIFY2(refusal.startsWith(message), qPrintable(refusal));
    }
    QVERIFY(refusalOf("[]").contains("not a lesson"));
  }

  void aLessonFromALaterReleaseIsRefusedByNameAndLeftUntouched() {
    const QByteArray later =
        R"({"spillway-lesson": 99, "saved-by": "Spillway 7.0", "holograms": []})";
    write("later.spillway", later);
    const Result opened = spillway("alloc later.spillway");
    QCOMPARE(opened.status, 1);
    QVERIFY(opened.err.startsWith(
        "later.spillway:1:21: this lesson was saved by Spillway 7.0 in format 99"));
    QCOMPARE(spillway("save loop.tac -o later.spillway").status, 1);
    QCOMPARE(read("later.spillway"), later);
  }

  void everyCommandTakesALessonAsItTakesItsSource() {
    const QString options = " --choose \"spill b\" --latency load=5";
    QCOMPARE(spillway("save loop.tac -o loop.spillway" + options).status, 0);
    for (const char* command :
         {"alloc --json", "steps", "steps --stage depend", "schedule", "compile", "alloc -k 4"}) {
      const Result direct = spillway(command + QString(" loop.tac") + options);
      const Result saved = spillway(command + QString(" loop.spillway"));
      QCOMPARE(saved.status, direct.status);
      QCOMPARE(saved.out, direct.out);
    }
    QCOMPARE(spillway("alloc -", read("loop.spillway").toUtf8()).out,
             spillway("alloc loop.spillway").out);

    write("crash.tac", "x := 0\r\nprint 1 / x\r\n");
    QCOMPARE(spillway("save crash.tac -o crash.spillway").status, 0);
    QVERIFY(!read("crash.spillway").contains("\\r"));
    QVERIFY(spillway("run crash.spillway").err.startsWith("crash.spillway(crash.tac):2"));
  }

  void saveAddsBookmarksAndRefusesStepsThatAreNotThere() {
    QCOMPARE(spillway("save loop.tac -o a.spillway --title Week --bookmark \"spill=Out it goes\" "
                      "--bookmark liveness:2")
                 .status,
             0);
    QCOMPARE(spillway("save a.spillway -o a.spillway -k 4 --bookmark last").status, 0);
    const QString text = read("a.spillway");
    const Lesson lesson = readLesson(text.toStdString());
    QCOMPARE(lesson.title, "Week");
    QCOMPARE(lesson.bookmarks.size(), 3);
    QCOMPARE(lesson.bookmarks[0].note, "Out it goes");
    QCOMPARE(lesson.bookmarks[0].trail.back(), "spill c");
    QCOMPARE(lesson.bookmarks[0].place.recipe.options.at("k"), "default");
    QCOMPARE(lesson.bookmarks[1].place.stage, &scenes::kLivenessStage);
    QCOMPARE(lesson.bookmarks[2].place.recipe.options.at("k"), "4");
    for (const char* wrong :
         {"--bookmark 999", "--bookmark link:1", "--step wobble", "--bookmark 0"})
      QCOMPARE(spillway(QString("save a.spillway -o a.spillway ") + wrong).status, 2);
    QCOMPARE(spillway("save loop.tac -o loop.tac").status, 2);
    QCOMPARE(read("a.spillway"), text);
  }

  void everyBookmarkOfTheCourseIsReached() {
    QVERIFY(course().size() >= 10);
    for (const CourseLesson& each : course()) {
      Lesson lesson = each.lesson;
      replay(lesson);
      QVERIFY(lesson.bookmarks.size() >= 4);
      for (const Bookmark& bookmark : lesson.bookmarks) {
        QCOMPARE(each.name + bookmark.divergence, each.name);
        QVERIFY(!bookmark.title.empty() && !bookmark.note.empty());
        QVERIFY(bookmark.question.empty() || bookmark.place.step > 0);
      }
    }
    QCOMPARE(course().back().week, 12);
    QCOMPARE(std::ssize(course()), QDir(sourcePath("course")).entryList({"*.spillway"}).size());
    QCOMPARE(spillway("course 01-liveness").out.toStdString(),
             contentsOf(sourcePath("course/01-liveness.spillway")));
  }

  // The notes quote these, so a change to a pass that alters one must change the note too.
  void theCourseSaysWhatTheCompilerDoes() {
    const std::map<std::string, std::string> quoted = {
        {"A def ends a life", "= {n, x}."},
        {"The second sweep", "= {n, p, x}. That is more"},
        {"The first edge", "add e–c."},
        {"A copy is special", "add d–b."},
        {"Two registers are enough", "2 of the 3 in use"},
        {"It spreads", "Now c and e are low"},
        {"Your turn", "Select r1 for c"},
        {"It pays", "Select r2 for a"},
        {"Without optimism", "spill"},
        {"Briggs's test", "1 neighbour of degree ≥ 2 (d; not b"},
        {"A refusal", "(d and e)"},
        {"The result", "2 of 4"},
        {"Which one?", "spill tax"},
        {"A worse choice", "round 3"},
        {"Leaves first", "r4 ← r1"},
        {"Count the moves", "in 5 moves"},
        {"With no register to spare", "slot"},
        {"Dominators", "meet at B1"},
        {"Replace the test", "p.2 < 400"},
        {"A false one", "ANTI"},
        {"The first choice", "at 9; next is line 1, at 8"},
        {"A stall", "Cycle 3"},
        {"Nine cycles", "9 as scheduled. That equals its critical path"},
        {"The other load first", "10 as scheduled"},
        {"Equal needs", "needs 3"},
        {"The cost of a node", "costs 1"},
        {"The price of counting", "10 loads and 5 stores"},
        {"Bottom-up", "evict a"},
        {"The gain of looking ahead", "3 loads and 0 stores"},
        {"Splitting", "costs 3"},
        {"Overlapping trips", "takes 6 cycles"},
        {"The units set a bound", "ResMII is 2"},
        {"A recurrence sets another", "RecMII is 3"},
        {"Two names for x", "needs 2 names"}};
    std::size_t met = 0;
    for (const CourseLesson& each : course()) {
      Lesson lesson = each.lesson;
      replay(lesson);
      for (const Bookmark& bookmark : lesson.bookmarks) {
        if (!quoted.contains(bookmark.title)) continue;
        QVERIFY2(bookmark.sentence.find(quoted.at(bookmark.title)) != std::string::npos,
                 bookmark.sentence.c_str());
        ++met;
      }
    }
    QCOMPARE(met, quoted.size());
  }

  void theGlossaryFindsWholeWordsInAnyForm() {
    const auto namesIn = [](std::string_view text) {
      QStringList names;
      for (const scenes::Mention& mention : glossary().find(text))
        names << mention.term->name.c_str();
      return names.join(',');
    };
    QCOMPARE(namesIn("Potential spill é: it interferes, is parked, and spills; spilling"),
             "potential spill,interfere,park,spill");
    QCOMPARE(namesIn("a flow, the output, k and alive, but FLOW and K"), "FLOW,K");
    QCOMPARE(namesIn("“goto loop” leaves .L0.loop and store.1 for a header. “load"), "header");
    QVERIFY(spillway("glossary hicount").out.startsWith("hicount: How many"));
    QCOMPARE(spillway("glossary wobble").status, 2);
  }

  void theGlossaryHasEveryStateThatASentenceNames() {
    static const QRegularExpression state("\\b[A-Z][A-Z_]{2,}\\b");
    QSet<QString> missing;
    for (const Sample& sample : samples()) {
      pipeline::Options options = optionsOfSample(sample);
      options.record = true;
      const auto compilation = build({std::string(sample.file), sample.text()}, options);
      const scenes::Showing showing(compilation, busiestUnit(*compilation).name);
      const auto scene = showing.scene(stageOfSample(sample));
      for (int step = 0; step < std::min(scene->stepCount(), 300); ++step)
        for (const QRegularExpressionMatch& match :
             state.globalMatch(scene->seek(step).text.c_str()))
          if (!QString(sample.text().c_str()).contains(match.captured()) &&
              glossary().find(match.captured().toStdString()).empty())
            missing.insert(match.captured());
    }
    QCOMPARE(missing.values().join(' '), "");
  }
};

QTEST_GUILESS_MAIN(LessonsTest)

}  // namespace lessons_test

#include "lessons_test.moc"
