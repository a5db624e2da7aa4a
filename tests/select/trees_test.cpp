// Sethi-Ullman numbering and tiling, against searches that try everything.
#include <QTest>
#include <deque>
#include <set>

#include "core/base/random.h"
#include "core/select/read_tiles.h"
#include "core/select/sethi_ullman.h"
#include "core/select/tiling.h"
#include "tests/target/compiled.h"

namespace trees_test {

using namespace spillway;
using namespace spillway::select;
using namespace spillway::test;

namespace {

std::string randomTree(Random& random, int leaves, bool hasMemory) {
  if (hasMemory && random.percent(20)) return "M[" + randomTree(random, leaves, true) + "]";
  if (leaves == 1)
    return hasMemory && random.percent(40) ? random.pick(std::array{"4", "8", "5000"})
                                           : random.pick(std::array{"a", "b", "c", "d"});
  const int left = random.percent(50) ? leaves / 2 : random.between(1, leaves - 1);
  const std::string first = randomTree(random, left, hasMemory);
  const char op = random.pick(std::array{'+', '-', '*'});
  return fmt::format("({} {} {})", first, op, randomTree(random, leaves - left, hasMemory));
}

/// Of all the ways to load, compute, store and reload, in any order. Each node is waiting, in a
/// register, in a slot, or done with.
int fewestStores(const Forest& forest, const Tree& tree, int k) {
  std::deque<std::pair<std::string, int>> queue = {{std::string(forest.nodes.size(), 'w'), 0}};
  for (std::set<std::string> seen; !queue.empty();) {
    const auto [state, stores] = queue.front();
    queue.pop_front();
    if (state[tree.root.index] == 'r') return stores;
    if (!seen.insert(state).second) continue;
    const bool hasRoom = std::ranges::count(state, 'r') < k;
    for (NodeId id = tree.first; id <= tree.root; ++id.index) {
      std::string next = state;
      const char now = std::exchange(next[id.index], 'r');
      bool isReady = now == 'w' && !forest[id].isLeaf();
      for (const NodeId child : isReady ? forest[id].children() : std::span<const NodeId>())
        isReady &= std::exchange(next[child.index], 'd') == 'r';
      if (isReady || (hasRoom && (now == 's' || (now == 'w' && forest[id].isLeaf()))))
        queue.emplace_front(next, stores);
      if (now == 'r') next[id.index] = 's', queue.emplace_back(next, stores + 1);
    }
  }
  return -1;
}

/// The cost of every way to cover a subtree.
class Covers {
 public:
  Covers(const Forest& forest, const Table& table) : forest_(forest), table_(table) {}

  std::set<int> of(NodeId id) const {
    if (forest_[id].isVariable()) return {0};
    std::set<int> costs;
    for (const Tile& tile : table_.tiles())
      for (const int holes : of(tile, tile.pattern, id)) costs.insert(tile.cost + holes);
    return costs;
  }

 private:
  std::set<int> of(const Tile& tile, const Pattern& pattern, NodeId id) const {
    if (pattern.form == Pattern::Form::Hole) return of(id);
    const Node& node = forest_[id];
    if (pattern.op != node.op ||
        (node.isLeaf() && tile.guard.holds && !tile.guard.holds(node.value.value)))
      return {};
    std::set<int> sums = {0};
    for (std::size_t i = 0; i < pattern.children.size(); ++i)
      for (const int sofar : std::exchange(sums, {}))
        for (const int more : of(tile, pattern.children[i], node.operands[i]))
          sums.insert(sofar + more);
    return sums;
  }

  const Forest& forest_;
  const Table& table_;
};

std::string refusalOf(std::string_view table) {
  try {
    readTiles(table);
    return {};
  } catch (const InputError& error) {
    return describe("t", error.diagnostic());
  }
}

}  // namespace

class TreesTest : public QObject {
  Q_OBJECT

 private slots:
  void noOrderNeedsFewerRegistersOrStores() {
    int stored = 0;
    for (int seed = 1; seed <= 120; ++seed) {
      Random random(seed);
      const std::string text = randomTree(random, random.between(2, 6), false);
      const ir::Function function = textbook("return " + text).functions[0];
      const Forest forest(function, plainRules());
      const Tree& tree = forest.trees.at(0);
      const Evaluation evaluation(function, forest, {2});
      const int need = evaluation.needs[tree.root];
      QVERIFY2(fewestStores(forest, tree, need) == 0, text.c_str());
      QVERIFY2(fewestStores(forest, tree, need - 1) != 0, text.c_str());
      const auto stores = std::ranges::count(evaluation.code[0], Evaluation::Line::Kind::Store,
                                             &Evaluation::Line::kind);
      QVERIFY2(stores == fewestStores(forest, tree, 2), text.c_str());
      stored += static_cast<int>(stores);
    }
    QVERIFY(stored > 30);
  }

  void theOrderedCodeComputesTheExpression() {
    for (int seed = 1; seed <= 150; ++seed) {
      Random random(seed);
      const std::string text = "return " + randomTree(random, random.between(2, 20), false);
      const ir::Function function = textbook(text).functions[0];
      const Evaluation evaluation(function, Forest(function, plainRules()),
                                  {random.between(2, 3), seed % 2 == 0});
      std::string code = "a, b, c, d := 1, 2, 3, 4\nM[a] := 7\nM[b] := -11\nM[c] := 2\nM[d] := 5\n";
      for (int slot = 1; slot < 20; ++slot) code += fmt::format("slot{} := {}\n", slot, slot + 9);
      for (const Evaluation::Line& line : evaluation.code[0]) code += line.text + "\n";
      QCOMPARE(
          interpret(pipeline::compile(textbook(code + "return r1"), {})).report,
          interpret(pipeline::compile(textbook("a, b, c, d := 7, -11, 2, 5\n" + text), {})).report);
    }
  }

  void noTilingCostsLessThanTheOptimum() {
    int gaps = 0;
    for (int seed = 1; seed <= 400; ++seed) {
      Random random(seed);
      std::string tiles;
      for (const char* pattern : {"c", "r + r", "r - r", "r * r", "M[r]"})
        tiles += fmt::format("{}  {}  op\n", pattern, random.between(1, 4));
      for (const char* pattern : {"r + c", "c + r", "r * c", "r + r * c", "r * r + r", "r - r * r",
                                  "M[r + r]", "M[r + c]", "r + M[r]", "M[M[r]]", "r + r + r"})
        if (random.percent(70))
          tiles += fmt::format(
              "{}  {}  op{}\n", pattern, random.below(6),
              seed % 2 == 0 && std::strchr(pattern, 'c') != nullptr ? "  if c fits 12 bits" : "");
      const Table table = readTiles(tiles);
      const std::string text = "return x + " + randomTree(random, random.between(2, 7), true);
      const ir::Function function = textbook(text).functions[0];
      const Forest forest(function, plainRules());
      const Tiling optimum(forest, table);
      const Tiling munch(forest, table, {Method::Munch});
      for (const Tree& tree : forest.trees) {
        const std::set<int> costs = Covers(forest, table).of(tree.root);
        QVERIFY2(optimum.costOf(tree) == *costs.begin(), (tiles + text).c_str());
        QVERIFY2(costs.contains(munch.costOf(tree)), (tiles + text).c_str());
        gaps += munch.costOf(tree) > optimum.costOf(tree) ? 1 : 0;
      }
    }
    QVERIFY(gaps > 20);
  }

  void aTableIsReadAsItIsTyped() {
    const auto spelled = [](std::string_view text) {
      const Table table = readTiles(text);
      std::string all;
      for (int i = 0; i < std::ssize(table.tiles()); ++i)
        all += fmt::format("{} {} {};", table.spell(i), table.tiles()[i].cost,
                           table.tiles()[i].instruction);
      return all;
    };
    for (const char* text :
         {"r + r  1  add d, r1, r2\nM[r]  2  ld d, r",
          "Pattern\tCost\tInstruction\r\nr+r\t1\tadd d, r1, r2\r\n\r\nM[r]\t2\tld d, r\r\n",
          "| Pattern | Cost | Code |\n|---|---|---|\n|r + r|1|add d, r1, r2|\n| M[r] | 2 | ld d, r "
          "|",
          "\"pattern\",\"cost\"\n\"r + r\",\"1\",\"add d, r1, r2\",\"x\"\n\"M[r]\",\"2\",\"ld d, "
          "r\"",
          "pattern,cost,instruction\nr + r,1,\"add d, r1, r2\"\nM[r],2,\"ld d, r\""})
      QCOMPARE(spelled(text), "r + r 1 add d, r1, r2;M[r] 2 ld d, r;");
  }

  void aMistakeInATableIsLocated() {
    for (const char* wrong : {"r +  1  add", "r + r  add", "r + r  -1  add", "r + r  1E+01  add",
                              "M[a]  1  ld", "M[r  1  ld", "r + c  1  addi  if c is odd"})
      QVERIFY2(refusalOf(std::string("c  1  li\n") + wrong).starts_with("t:2:"), wrong);
    QCOMPARE(readTiles("r<<r  1  shl\nc  1  li").tiles().size(), 2U);
    QVERIFY(refusalOf("# nothing\n").find("there is no tile") != std::string::npos);
    QVERIFY(!refusalOf(std::string(100'000, '(')).empty());
  }
};

QTEST_APPLESS_MAIN(TreesTest)

}  // namespace trees_test

#include "trees_test.moc"
