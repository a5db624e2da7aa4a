#include <QCryptographicHash>
#include <QRegularExpression>
#include <QTest>
#include <set>

#include "core/teach/generator.h"
#include "core/teach/likeness.h"
#include "tests/teach/marking.h"
#include "views/scenes/teach/sheets.h"

namespace generator_test {

using namespace spillway;
using namespace spillway::teach;
using namespace spillway::test;

namespace {

Likeness rings(const std::vector<int>& lengths, int turn) {
  Likeness graph;
  for (const int length : lengths) {
    const int first = static_cast<int>(graph.colours.size());
    for (int i = 0; i < length; ++i)
      graph.edges.emplace_back(graph.addVertex(0), first + (i + turn) % length);
  }
  return graph;
}

QString failureOf(const Request& request, int count = 1) {
  try {
    Generator generator(request);
    for (int i = 0; i < count; ++i) generator.next();
  } catch (const UsageError& error) {
    return error.what();
  }
  return "";
}

}  // namespace

class GeneratorTest : public QObject {
  Q_OBJECT

 private slots:
  void everyKeyGetsFullMarks() {
    for (const Topic info : kTopics)
      for (const int size : {info->sizes.least, info->sizes.usual, info->sizes.most}) {
        Generator generator({info, size, {}, 5, {.conventions = usualConventionsOn(info)}});
        for (int i = 0; i < (size == info->sizes.usual ? 10 : 1); ++i) {
          const Problem problem = generator.next();
          const scenes::Handout handout = scenes::handoutOf(problem, "Ada");
          const Marking marking{problem.input, {}, topicOf(problem.text), rubricOf(problem.text)};
          QCOMPARE(marking.topic, info);
          VERIFY_SAYS(feedback(marking, handout.worked) + problem.text.c_str(), "Right: ");
          VERIFY_SAYS(feedback(marking, handout.blank), "Incomplete: 0 of");
          static const QRegularExpression jargon(
              "[A-Z]+_[A-Z]+|LOST|FLOW|hicount|park|wake|trail|phi|candidate|region|sink");
          QVERIFY2(info == &kSsa || !QString::fromStdString(handout.worked).contains(jargon),
                   handout.worked.c_str());
        }
      }
  }

  void everyEventCanBeAskedFor() {
    for (const Topic info : kTopics)
      for (const TopicInfo::Event& event : info->events)
        // Those of a lecturer's own problem depend on that.
        QVERIFY(info == &kDataflow || Generator({info, 0, {{std::string(event.name)}}})
                                              .next()
                                              .events.at(std::string(event.name)) > 0);
  }

  // Counted here from the steps that the window shows, and from the key.
  void requiredEventsOccurInEveryVariant() {
    Generator generator({&kAllocation, 0, readWanted("george=1, freeze=1, actual-spill=1"), 7});
    std::set<std::size_t> lengths;
    for (int i = 0; i < 20; ++i) {
      const pipeline::Unit unit = unitOf(generator.next().input, &kAllocation);
      const std::vector<std::string> key = kAllocation.key(unit);
      const QString text = QString::fromStdString(asLines(key));
      QCOMPARE(text.count("freeze "), 1);
      QCOMPARE(text.count(" spill\n"), 1);
      QCOMPARE(text.count(QRegularExpression(R"(coalesce .*r\d)")), 1);
      lengths.insert(key.size());
    }
    QVERIFY(*lengths.rbegin() - *lengths.begin() <= 2);
  }

  void isomorphismIsExact() {
    const auto areIsomorphic = [](const Likeness& a, const Likeness& b) {
      LikenessSet seen;
      seen.insert(a);
      return seen.contains(b);
    };
    QVERIFY(areIsomorphic(rings({7}, 1), rings({7}, 3)));
    QVERIFY(areIsomorphic(rings({3, 4}, 1), rings({4, 3}, 1)));
    QVERIFY(!areIsomorphic(rings({6}, 1), rings({3, 3}, 1)));  // No refinement tells these apart.
  }

  void anImpossibleRequestSaysSo() {
    VERIFY_SAYS(failureOf({&kAllocation, 6, readWanted("freeze=3,briggs=4")}), "takes a node out");
    VERIFY_SAYS(failureOf({&kAllocation, 6, readWanted("actual-spill=4")}), "was found");
    VERIFY_SAYS(failureOf({&kAllocation, 0, readWanted("cycle")}), "has no event");
    VERIFY_SAYS(failureOf({&kShuffle, 99}), "from 4 to 20 registers");
    // Four registers have a ring of four, and a ring of two or three with tails: a handful.
    VERIFY_SAYS(failureOf({&kShuffle, 4}, 20), "not isomorphic");
  }

  // If these change, a seed gives other problems, and the changelog must say so.
  void aSeedGivesTheSameProblemsOnEveryMachine() {
    QStringList digests;
    for (const Topic info : kTopics) {
      Generator generator({info, 0, {}, 2024});
      QCryptographicHash hash(QCryptographicHash::Sha1);
      for (int i = 0; i < 5; ++i) hash.addData(QByteArray::fromStdString(generator.next().text));
      digests << hash.result().toHex().left(8);
    }
    const QString all = digests.join(' ');
    QVERIFY2(all ==
                 "9f172b53 0df5adf6 dc984a11 f69ba9fc d74ebd13 25c98f76 0c561c31 057d1096 aa65446b "
                 "11e979d3 27e7ef8d c4d05530 7d249f01 3630daff 5288339b a69ad55d 05eccf5e 5700be67 "
                 "e03cceef 040ef61b 60a0db44 7d573255 56fc106f feadf427 f50f5463 a61dcc75 b294a9dd "
                 "932dcf00 899f405c d1b73ec5",
             qPrintable(all));
  }
};

QTEST_APPLESS_MAIN(GeneratorTest)

}  // namespace generator_test

#include "generator_test.moc"
