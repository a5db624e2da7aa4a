// The shared analyses, on bare graphs, against their definitions.
#include <QTest>
#include <set>

#include "core/base/random.h"
#include "core/flow/dataflow.h"

namespace flow_test {

using namespace spillway;
using namespace spillway::flow;

namespace {

Graph graphOf(const std::vector<std::vector<int>>& successors) {
  IdVector<BlockId, Blocks> edges;
  for (const std::vector<int>& targets : successors) {
    const BlockId block = edges.add({});
    for (const int target : targets) edges[block].emplace_back(target);
  }
  return Graph(edges);
}

/// Each block leads to the next, so all are reached, and some lead anywhere but to the entry.
Graph randomGraph(int seed) {
  Random random(seed);
  const int size = random.between(2, 14);
  std::vector<std::vector<int>> successors(size);
  for (int block = 0; block + 1 < size; ++block) {
    successors[block].push_back(block + 1);
    if (random.percent(60)) successors[block].push_back(random.between(1, size - 1));
  }
  return graphOf(successors);
}

/// The blocks that lie on every path from the entry, or backwards on every path to the exit.
template <Direction Way>
struct OnEveryPath {
  using Fact = std::set<BlockId>;
  static constexpr Direction direction = Way;

  Fact top() const { return all; }
  Fact boundary() const { return {}; }
  void meet(Fact& into, const Fact& other) const {
    std::erase_if(into, [&](BlockId block) { return !other.contains(block); });
  }
  Fact transfer(BlockId block, Fact fact, int) const {
    fact.insert(block);
    return fact;
  }

  Fact all;
};

template <Direction Way>
Solution<std::set<BlockId>> onEveryPath(const Graph& graph,
                                        Recording<IterationEnded>* recording = nullptr) {
  OnEveryPath<Way> analysis;
  for (const BlockId block : graph.successors.ids()) analysis.all.insert(block);
  Trace trace(recording);
  return solve(graph, analysis, trace);
}

bool reachesWithout(const Graph& graph, BlockId from, BlockId to, BlockId without) {
  std::set<BlockId> seen = {without};
  for (Blocks open = {from}; !open.empty();) {
    const BlockId block = open.back();
    open.pop_back();
    if (!seen.insert(block).second) continue;
    if (block == to) return true;
    open.insert(open.end(), graph.successors[block].begin(), graph.successors[block].end());
  }
  return false;
}

}  // namespace

class FlowTest : public QObject {
  Q_OBJECT

 private slots:
  void theSolverFindsDominatorsAndPostdominators() {
    for (int seed = 1; seed <= 200; ++seed) {
      const Graph graph = randomGraph(seed);
      const Dominators dominators(graph);
      const auto forward = onEveryPath<Direction::Forward>(graph);
      const auto backward = onEveryPath<Direction::Backward>(graph);
      for (const BlockId a : graph.successors.ids())
        for (const BlockId b : graph.successors.ids()) {
          QCOMPARE(dominators.dominates(a, b), !reachesWithout(graph, BlockId(0), b, a));
          QCOMPARE(forward.out[b].contains(a), dominators.dominates(a, b));
          QCOMPARE(backward.in[b].contains(a),
                   !reachesWithout(graph, b, BlockId(graph.size() - 1), a));
        }
    }
  }

  void theLastSweepIsTheOnlyOneToChangeNothing() {
    for (int seed = 1; seed <= 50; ++seed) {
      Recording<IterationEnded> sweeps;
      const auto watched = onEveryPath<Direction::Forward>(randomGraph(seed), &sweeps);
      QVERIFY(watched.out == onEveryPath<Direction::Forward>(randomGraph(seed)).out);
      QCOMPARE(std::ranges::count(sweeps.events, false, &IterationEnded::changed), 1);
      QVERIFY(!sweeps.events.back().changed);
    }
  }

  void theWalkRecordsItsOwnPostorder() {
    for (int seed = 1; seed <= 50; ++seed) {
      Recording<WalkEvent> recording;
      const DepthFirstWalk walk(randomGraph(seed), Trace(&recording));
      Blocks open = {BlockId()};
      Blocks finished;
      for (const WalkEvent& event : recording.events) {
        if (const auto* entered = std::get_if<BlockEntered>(&event)) {
          QVERIFY(entered->from == open.back());
          open.push_back(entered->block);
          continue;
        }
        finished.push_back(std::get<BlockFinished>(event).block);
        QVERIFY(finished.back() == open.back());
        open.pop_back();
      }
      QVERIFY(finished == walk.postorder());
    }
  }

  void loopsAreFoundFromTheInsideOut() {
    const Graph nest = graphOf({{1}, {2}, {3}, {3, 4}, {2, 5}, {1, 6}, {}});
    Recording<LoopFound> recording;
    const Loops loops(Dominators{nest}, Trace{&recording});
    std::vector<int> depths;
    for (const BlockId block : nest.successors.ids()) depths.push_back(loops.depth(block));
    QCOMPARE(depths, (std::vector{0, 1, 2, 3, 2, 1, 0}));
    QVERIFY(std::ranges::equal(recording.events, Blocks{BlockId(3), BlockId(2), BlockId(1)}, {},
                               &LoopFound::header));
    QCOMPARE(blockWeights(nest)[BlockId(3)], 1000);
  }

  void aCycleWithTwoEntriesIsNoNaturalLoop() {
    const Graph tangle = graphOf({{1, 2}, {2}, {1, 3}, {}});
    QCOMPARE(Loops(Dominators(tangle)).depth(BlockId(1)), 0);
    QCOMPARE(Loops(tangle, DepthFirstWalk(tangle)).depth(BlockId(1)), 1);
  }
};

QTEST_APPLESS_MAIN(FlowTest)

}  // namespace flow_test

#include "flow_test.moc"
