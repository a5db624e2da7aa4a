// The worked cases of code generation, and answers to them as students write them.
#include <QRegularExpression>

#include "core/base/text.h"
#include "core/target/common/frame.h"
#include "tests/app/command_driver.h"
#include "tests/target/outcome.h"

namespace studies_test {

using namespace spillway;
using namespace spillway::test;

namespace {

constexpr const char* kBlock = R"(loadAI rarp, @a => r1
loadAI rarp, @b => r2
mult r1, r2 => r1
loadAI rarp, @c => r2
add r1, r2 => r1
storeAI r1 => rarp, @a
)";

}  // namespace

class StudiesTest : public CommandDriver {
  Q_OBJECT

  QString stepsOf(const QString& command) { return spillway("steps " + command).out; }
  Result check(const QString& problem, const QByteArray& answer) {
    write("answer.txt", answer);
    return spillway("check " + problem + " answer.txt");
  }

 private slots:
  void initTestCase() {
    // Without their remarks, so that statements count from 1.
    for (const std::filesystem::path& file : filesUnder(sourcePath("samples"), ".tac")) {
      static const QRegularExpression remarks("^(#.*\n)*");
      write(file.filename().c_str(),
            QString::fromStdString(contentsOf(file)).remove(remarks).toUtf8());
    }
    write("block.iloc", kBlock);
  }

  void sethiUllman() {
    const QString command = "select \"a - (b + c) * (d - e)\" --method sethi-ullman ";
    QCOMPARE(spillway(command + "-k 2").out.split('\n').join("; "),
             "r1 := M[b]; r2 := M[c]; r1 := r1 + r2; M[slot1] := r1; r1 := M[d]; r2 := M[e]; "
             "r1 := r1 - r2; r2 := M[slot1]; r1 := r2 * r1; r2 := M[a]; r1 := r2 - r1; need: 3; ");
    QCOMPARE(spillway(command + "-k 3").out.count(":="), 9);
    QCONTAINS(spillway(command + "--conventions operands=memory").out, "need: 2");
  }

  void tiles() {
    write("six.tiles",
          "c 1 one\nr + r 1 two\nr * r 2 three\nr + r * c 1 four\nM[r] 2 five\nM[r + r] 2 six\n");
    const QString command = "select \"M[p + i * 8]\" --tiles six.tiles ";
    QCOMPARE(spillway(command + "--method munch").out, "one\nthree\nsix\ncost: 5\n");
    QCOMPARE(spillway(command).out, "four\nfive\ncost: 3\n");
    QCOMPARE(spillway(command + "--tile 4=6").out, "one\nthree\nsix\ncost: 5\n");
    QCOMPARE(spillway("select \"a - b\" --tiles six.tiles").status, 1);
  }

  void aChosenTileChangesTheRealCodeButNotItsResult() {
    write("f.tac", "x := p + 8\nprint x * 4\n");
    for (const QString target : {"rv64", "x86-64"}) {
      QSet<QString> listings;
      for (int tile = 1; tile < 40; ++tile) {
        const QString flags = QString(" f.tac --target %1 --tile 2=%2").arg(target).arg(tile);
        const Result compiled = spillway("compile" + flags);
        if (compiled.status != 0 || listings.contains(compiled.out)) continue;
        listings << compiled.out;
        QCOMPARE(spillway("run" + flags + " -- p=5").out, "52\n");
      }
      QVERIFY2(listings.size() > 1, qPrintable(target));
    }
  }

  void frames() {
    const auto offsetsOf = [](int argumentRegisters, const target::FrameRules& rules) {
      const target::FrameLayout layout({8 * (9 - argumentRegisters),
                                        2,
                                        {{.name = "array", .size = 20}},
                                        {"s1", "s2"},
                                        true,
                                        {0}},
                                       rules);
      std::map<machine::FramePart::Kind, int, std::greater<>> lowest;
      for (const machine::FramePart& part : layout.parts()) {
        int& offset = lowest.try_emplace(part.kind, INT_MAX).first->second;
        offset = std::min(offset, part.offset + layout.bytes());
      }
      return mapped(lowest, [](const auto& entry) { return entry.second; });
    };
    QCOMPARE(offsetsOf(8, {}), (std::vector{0, 8, 24, 56, 72, 80}));
    QCOMPARE(offsetsOf(6, {.callPushes = true}), (std::vector{0, 24, 40, 72, 88, 96}));
  }

  void localAllocation() {
    const QString steps = stepsOf("local-allocation.tac --stage local -k 3");
    QCONTAINS(steps, "Top-down has made 10 loads and 5 stores.");
    QCONTAINS(steps, "evict a from r1. The next uses are a on line 5, b on line 4 and c on line 3");
    QCONTAINS(steps, "Bottom-up has made 3 loads and 0 stores.");
  }

  void chordal() {
    const QString steps = stepsOf("chordal.tac --stage chordal");
    QString picks;
    static const QRegularExpression pick(R"(Pick (\w), of weight (\d)|Select (r\d) for (\w))");
    for (const QRegularExpressionMatch& match : pick.globalMatch(steps))
      picks += match.capturedTexts().mid(1).join("") + " ";
    QCOMPARE(picks, "a0 c1 d1 b1 e0 r1a r2c r1d r2b r1e ");
    QCONTAINS(steps, "MAXLIVE is 2");
  }

  void webs() {
    const QString steps = stepsOf("webs.tac --stage webs -k 1");
    QCONTAINS(steps, "n is defined by the input and line 6, and used by lines 1, 3, 4, 6 and 7.");
    QCONTAINS(steps, "x is defined by line 1, and used by line 2. Call it x.1.");
    QCONTAINS(steps, "x is defined by lines 3 and 5, and used by lines 5, 8 and 9. Call it x.2.");
    QCONTAINS(steps, "costs 3, where a spill costs 5");
  }

  void modulo() {
    const QString steps = stepsOf("modulo.tac --stage modulo --machine three-units");
    for (const char* part : {"ResMII is 2", "RecMII is 3", "II = 3", "+ 0]”, at 0, in row 0",
                             "1”, at 0, in row 0", "* x”, at 3, in row 0", "+ x”, at 5, in row 2",
                             "x lives 5 cycles and needs 2 names", "unrolled 2 times"})
      QCONTAINS(steps, part);
  }

  void renamingComesBeforeSchedulingInIloc() {
    QCONTAINS(spillway("schedule block.iloc").out, "12 cycles as written, 10 as scheduled");
    QCONTAINS(spillway("schedule block.iloc --no-rename").out, "12 as scheduled");
    QCOMPARE(spillway("run block.iloc --schedule before").out, spillway("run block.iloc").out);
  }

  void aStudentsSchedulerIsVerifiedAndScored() {
    const QByteArray renamed =
        "loadAI rarp, @a => r1\nloadAI rarp, @b => r2\nloadAI rarp, @c => r3\nmult r1, r2 => "
        "r4\nadd r4, r3 => r5\nstoreAI r5 => rarp, @a\n";
    const Result right = check("block.iloc", renamed);
    QVERIFY2(right.status == 0, qPrintable(right.out + right.err));
    QCONTAINS(right.out, "10 cycles");
    QCONTAINS(check("block.iloc --topic scheduling", kBlock).out, "12 cycles");
    for (const auto& [was, is] : {std::pair("r3", "r2"),
                                  {"=> rarp, @a", "=> rarp, @b"},
                                  {"add", "sub"},
                                  {"storeAI r5 => rarp, @a\n", ""}})
      QVERIFY2(
          check("block.iloc --topic scheduling", QByteArray(renamed).replace(was, is)).status != 0,
          is);
  }

  void whatABookAllowsIsRight_data() {
    QTest::addColumn<QString>("problem");
    QTest::addColumn<QByteArray>("answer");
    QTest::addColumn<bool>("isRight");
    const auto add = [](const char* problem, const QByteArray& rest, const char* right,
                        const char* wrong) {
      QTest::addRow("%s, right", problem) << problem << right + rest << true;
      QTest::addRow("%s, wrong", problem) << problem << wrong + rest << false;
    };
    add("sethi-ullman.tac --topic sethi-ullman -k 2",
        "\nneed 1: 2\nneed 2: 2\nNeed n3 = 3\nneed 4: 3\nstores: 1", "order: 2, 1, 3, 4",
        "order: 1 3 2 4");
    add("chordal.tac --topic chordal",
        "\nmaxlive: 2\nweight a: 1\nweight b: 0\nweight c: 1\nweight d: 1\nweight e: 0\ncolour e: "
        "r1\ncolour b: r1\ncolour d: r2\ncolour c: r1\ncolour a: r2",
        "elimination order: a c d b e", "order: a c d b e");
    add("modulo.tac --topic modulo --machine three-units",
        "\nResMII = 2\nRecMII = 3\nII = 3\ntime 4: 0\ntime 5: 3\ntime 6: 5\nstages: 2", "time 7: 1",
        "time 7: 2");
    add("webs.tac --topic webs",
        "\nreach 1: n\nreach 2: 1\nreach 3: n\nreach 4: n\nreach 5: 3\nreach 6: n, 6\nreach 7: "
        "6\nreach 8: 3, 5\nreach 9: 5 3\nweb n: blue\nweb 6: blue\nweb 1: red\nweb 3: green\nspill "
        "3: 5\nsplit 3: 3",
        "web 5: green", "web 5: red");
  }
  void whatABookAllowsIsRight() {
    QFETCH(const QString, problem);
    QFETCH(const QByteArray, answer);
    QFETCH(const bool, isRight);
    const Result marked = check(problem, answer);
    QVERIFY2(marked.out.startsWith(isRight ? "Right" : "Wrong"),
             qPrintable(marked.out + marked.err));
  }
};

QTEST_GUILESS_MAIN(StudiesTest)

}  // namespace studies_test

#include "studies_test.moc"
