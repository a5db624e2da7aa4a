// The numbers in the allocators' sentences are those that a reader works out from the tables beside
// them. Both are read here as text, so nothing of the allocator is taken on trust.
#include <fmt/format.h>

#include <QRegularExpression>
#include <QTest>
#include <map>
#include <set>

#include "core/base/random.h"
#include "tests/scenes/showing.h"
#include "tests/support/files.h"

namespace numbers_test {

using namespace spillway;
using namespace spillway::test;

namespace {

using Rows = std::vector<QStringList>;

Rows tableOf(const scenes::Scene& scene, std::string_view view) {
  const figure::Figure figure = scene.draw(view, {.unabridged = true});
  Rows rows;
  for (const std::vector<std::string>& row : figure.tables.at(0).rows) {
    rows.emplace_back();
    for (const std::string& cell : row) rows.back() << QString::fromStdString(cell);
  }
  return rows;
}

/// The adjacency lists. A name that has no row is a machine register.
struct Lists {
  struct Node {
    QString state;
    int degree = 0;
    double cost = 0;
    QStringList list;

    double quotient() const { return cost / degree; }
  };
  std::map<QString, Node> nodes;

  explicit Lists(const Rows& rows) {
    for (const QStringList& row : rows)
      nodes[row[0]] = {row[1], row[2].toInt(), row[3].toDouble(),
                       row[4].split(' ', Qt::SkipEmptyParts)};
  }

  /// A merged node has the row of its first name.
  const Node& operator[](const QString& name) const { return nodes.at(name.section(u'·', 0, 0)); }

  std::set<QString> neighbours(const QString& name) const {
    std::set<QString> found;
    for (const QString& other : (*this)[name].list)
      if (!nodes.contains(other) || nodes.at(other).state == "PSEUDO") found.insert(other);
    return found;
  }
};

/// Follows one run, and holds each sentence against the tables as they stood before its step.
class Reader {
 public:
  explicit Reader(std::map<QString, int>& tally) : tally_(tally) {}

  void read(const std::string& source, pipeline::Options options) {
    looksAhead_ = options.allocation["allocator"] != "appel";
    const workbench::Showing showing = show(source, options);
    k_ = showing.unit.k;
    const auto scene = showing.scene(&scenes::kAllocateStage);
    Rows before;
    for (int i = 0; i < scene->stepCount() && !QTest::currentTestFailed(); ++i) {
      step_ = scene->seek(i);
      text_ = QString::fromStdString(step_.text);
      const Rows after = tableOf(*scene, "lists");
      const Lists lists(before);
      checkDegree(lists);
      checkSpill(lists);
      checkBriggs(lists);
      checkAnswer(lists);
      if (finds("has (\\d+) nodes?")) verify(number(1) == std::ssize(after));
      if (finds(" and (\\d+) moves?\\.")) verify(number(1) == std::ssize(tableOf(*scene, "moves")));
      if (finds("refuses to merge (\\S+) and (\\S+): .* hicount (?:.* = )?(\\d+)\\)\\."))
        verify(std::ranges::any_of(tableOf(*scene, "moves"), [&](const QStringList& row) {
          const QStringList ends = row[0].split(" ← ");
          return word(1).split("·").contains(ends[0]) && word(2).split("·").contains(ends[1]) &&
                 row[4] == word(3);
        }));
      if (finds("Moves left: (\\d+) of ")) verify(number(1) == showing.unit.movesRemaining);
      before = after;
    }
  }

 private:
  bool finds(const QString& pattern) {
    static std::map<QString, QRegularExpression> compiled;
    match_ = compiled.try_emplace(pattern, pattern).first->second.match(text_);
    tally_[pattern] += match_.hasMatch() ? 1 : 0;
    return match_.hasMatch();
  }
  QString word(int group) const { return match_.captured(group); }
  double number(int group) const { return word(group).toDouble(); }
  bool isRounded(int group, double value) const {
    return std::abs(number(group) - value) < 0.00501;
  }
  void verify(bool holds) const { QVERIFY2(holds, qPrintable("“" + word(0) + "” in: " + text_)); }

  void checkDegree(const Lists& lists) {
    if (!finds("^(?:Simplify|Freeze) (\\S+): .*?degree (?:is )?(\\d+)")) return;
    verify(number(2) == lists[word(1)].degree && number(2) < k_);
    verify(number(2) == std::ssize(lists.neighbours(word(1))));
  }

  void checkSpill(const Lists& lists) {
    if (!finds("(\\S+): [^:]* cost / degree, (\\d+) / (\\d+) = ([\\d.]+), is the lowest")) return;
    const Lists::Node& spilled = lists[word(1)];
    verify(number(2) == spilled.cost && number(3) == spilled.degree);
    verify(isRounded(4, spilled.quotient()));

    double next = spilled.quotient();
    if (finds("\\(next is (\\S+), at ([\\d.]+)\\)"))
      verify(isRounded(2, next = lists[word(1)].quotient()));
    if (finds("\\((\\S+) ties, but")) verify(lists[word(1)].quotient() == next);
    if (finds(" (\\S+) \\(([\\d.]+)\\) (?:is|are) set aside"))
      verify(isRounded(2, lists[word(1)].quotient()));
    for (const auto& [name, node] : lists.nodes) {
      if (node.state != "PSEUDO" || &node == &spilled || node.quotient() >= next) continue;
      const QRegularExpression excused("( " + QRegularExpression::escape(name) +
                                       "(·\\S+)? \\(.*| more) (is|are) set aside");
      QVERIFY2(text_.contains(excused), qPrintable(name + " is passed over in: " + text_));
    }
  }

  // A machine register has no list to read, so this is for a move between two pseudo registers.
  void checkBriggs(const Lists& lists) {
    if (!finds("(?:would have|between them .* have) (\\d+) neighbours? of")) return;
    std::vector<std::set<QString>> ends;
    for (const std::string& end : step_.nodes) {
      const auto row = lists.nodes.find(QString::fromStdString(end));
      if (row == lists.nodes.end() || row->second.state != "PSEUDO") return;
      ends.push_back(lists.neighbours(row->first));
    }
    std::set<QString> all = ends.at(0);
    all.insert(ends.at(1).begin(), ends[1].end());
    verify(number(1) == std::ranges::count_if(all, [&](const QString& name) {
             const bool losesOne = looksAhead_ && ends[0].contains(name) && ends[1].contains(name);
             return !lists.nodes.contains(name) || lists[name].degree - (losesOne ? 1 : 0) >= k_;
           }));
  }

  void checkAnswer(const Lists& lists) {
    if (finds("so spill cost (\\d+) and move cost (\\d+)")) owed_ = {number(1), number(2)};
    if (finds("answer spills (\\S+), at a cost of (\\d+)")) {
      verify(number(2) == lists[word(1)].cost);
      owed_.first -= number(2);
    }
    if (finds("left, at a cost of (\\d+)")) owed_.second -= number(1);
    if (step_.kind == "done" || step_.kind == "rewrite")
      QVERIFY2(owed_ == std::pair(0.0, 0.0), "the answer's parts do not add up to its cost");
  }

  std::map<QString, int>& tally_;
  int k_ = 0;
  bool looksAhead_ = true;
  scenes::Step step_;
  QString text_;
  QRegularExpressionMatch match_;
  std::pair<double, double> owed_;  // Of the optimum's two costs, what no step has accounted for.
};

std::string randomGraph(std::uint64_t seed) {
  Random random(seed);
  const int size = random.between(6, 10);
  std::string text = "graph {\n";
  for (int a = 0; a < size; ++a) {
    text += fmt::format("n{} [cost={}, brief={}]\n", a, random.between(1, 12), random.percent(20));
    for (int b = 0; b < a; ++b) {
      if (random.percent(45))
        text += fmt::format("n{} -- n{}\n", a, b);
      else if (random.percent(25))
        text += fmt::format("n{} -- n{} [style=dashed, cost={}]\n", a, b, random.between(1, 3));
    }
  }
  return text + "}";
}

QString firstSentence(const std::string& source, const char* allocator, std::string_view kind) {
  const workbench::Showing showing =
      show(source, {.k = 3, .allocation = {{"allocator", allocator}}});
  const auto scene = showing.scene(&scenes::kAllocateStage);
  for (int step = 0; step < scene->stepCount(); ++step)
    if (const scenes::Step told = scene->seek(step);
        told.kind == kind && told.text.find("set aside") != std::string::npos)
      return QString::fromStdString(told.text);
  return {};
}

}  // namespace

class NumbersTest : public QObject {
  Q_OBJECT

  const std::string gcd_ = contentsOf(sourcePath("tests/support/gcd.tac"));

 private slots:
  void aCheaperSpillThatIsPassedOverIsNamedWithItsRule() {
    const QString text = firstSentence(gcd_, "mlrisc", "potential-spill");
    QVERIFY2(text.contains("is the lowest of the candidates (next is n, at 7.33).") &&
                 text.endsWith(" t (6.67) is set aside: by rule a short-lived value is spilled "
                               "last, as that seldom frees a register."),
             qPrintable(text));
  }

  void codeThatIsMovedToAnEdgeIsJumpedToAndLeft() {
    const workbench::Showing showing =
        show(contentsOf(sourcePath("samples/code-motion.tac")), {.analysis = "lcm"});
    const auto scene = showing.scene(scenes::stageNamed("lcm").value());
    scene->seek(scene->stepCount() - 1);
    QStringList before;
    QStringList after;
    for (const QStringList& row : tableOf(*scene, "rewrites")) {
      before << row[1];
      after << row[2];
    }
    QCOMPARE(before.join(';'),
             "a := M[0];if a > 0 goto 5;;x := a * b;print x;y := a * b;return y;;");
    QCOMPARE(after.mid(0, 2).join(';'), "a := M[0];if a > 0 goto 2→5");
    QCOMPARE(after.mid(after.size() - 4).join(';'), "y := t;return y;t := a * b;goto 5");
  }

  void everySentenceAgreesWithItsTables() {
    std::vector<std::string> sources = {gcd_};
    for (int seed = 1; seed <= 15; ++seed) sources.push_back(randomGraph(seed));
    for (const char* name : {"tour", "spill-and-undo", "appel-worklists", "linear-scan"})
      sources.push_back(contentsOf(sourcePath(fmt::format("samples/{}.tac", name))));

    std::map<QString, int> tally;
    for (const std::string& source : sources) {
      for (const char* allocator :
           {"mlrisc", "appel", "briggs", "chaitin", "linear-scan", "optimal"}) {
        Reader(tally).read(source, {.k = 3, .allocation = {{"allocator", allocator}}});
        QVERIFY2(!QTest::currentTestFailed(), (allocator + (" on " + source)).c_str());
      }
    }
    // A sentence that is reworded must not slip out of this test.
    for (const auto& [pattern, count] : tally) QVERIFY2(count > 0, qPrintable(pattern));
  }
};

QTEST_GUILESS_MAIN(NumbersTest)

}  // namespace numbers_test

#include "numbers_test.moc"
