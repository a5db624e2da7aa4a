// The analyses on random code, against solvers that are naive and share nothing with them, against
// Boost.Graph, and against what happens when the code runs. SPILLWAY_PROGRAMS sets how many.
#include <fmt/ranges.h>

#include <QRegularExpression>
#include <QTest>
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/dominator_tree.hpp>
#include <set>

#include "core/base/sets.h"
#include "core/ir/printer.h"
#include "core/teach/analysis/forms.h"
#include "tests/analysis/random_flow.h"
#include "tests/opt/optimised.h"

namespace oracles_test {

using namespace spillway;
using namespace spillway::analysis;
using namespace spillway::test;
using Set = std::set<std::string>;
using Edges = std::vector<std::set<int>>;

namespace {

int programCount() { return std::max(150, qEnvironmentVariableIntValue("SPILLWAY_PROGRAMS")); }

Report reportOn(const ir::Program& program, std::string_view name,
                std::string_view conventions = "") {
  Conventions chosen;
  readConventions(conventions, chosen);
  return Analyser(program, *analysisNamed(name), chosen, {true}).analyse(program.functions[0]);
}

Edges edgesOf(const Code& code) {
  Edges edges;
  for (const ir::Block& block : code.function.blocks) {
    edges.emplace_back();
    for (const BlockId to : block.code.back().blocks) edges.back().insert(to.index);
  }
  return edges;
}

std::set<int> reachedFrom(const Edges& edges, int start, int without = -1) {
  std::set<int> seen;
  for (std::vector open = {start}; !open.empty();) {
    const int block = open.back();
    open.pop_back();
    if (block != without && seen.insert(block).second)
      open.insert(open.end(), edges[block].begin(), edges[block].end());
  }
  return seen;
}

/// With the exit as one more node, which also follows the last block of each closed cycle.
Edges withExit(Edges edges) {
  const int exit = static_cast<int>(edges.size());
  const Edges plain = edges;
  for (int block = 0; block < exit; ++block) {
    const std::set<int> ahead = reachedFrom(plain, block);
    if (*ahead.rbegin() == block && std::ranges::all_of(ahead, [&](int other) {
          return reachedFrom(plain, other).contains(block);
        }))
      edges[block].insert(exit);
  }
  edges.emplace_back();
  return edges;
}

/// Hecht and Ullman's T1 and T2.
bool collapses(Edges edges) {
  std::set<int> left = reachedFrom(edges, 0);
  for (bool changed = true; std::exchange(changed, false);)
    for (const int block : std::set(left)) {
      edges[block].erase(block);
      std::vector<int> from;
      std::ranges::copy_if(left, std::back_inserter(from),
                           [&](int other) { return edges[other].contains(block); });
      if (block == 0 || from.size() != 1) continue;
      edges[from[0]].erase(block);
      edges[from[0]].merge(edges[block]);
      changed = left.erase(block) > 0;
    }
  return left.size() == 1;
}

/// The four problems as their definitions have them, a statement at a time.
struct Naive {
  std::string_view name;
  bool forward;
  bool must;

  static std::string expressionOf(const Code& code, const ir::Instruction& in) {
    return ir::isEvaluable(in.op) || in.op == ir::Op::ReadMemory
               ? ir::printOperation(code.function, in)
               : "";
  }

  void step(const Code& code, const ir::Instruction& in, Set& facts) const {
    const std::string computed = expressionOf(code, in);
    if (name == "available-expressions" && !computed.empty()) facts.insert(computed);
    for (const ir::VarId var : in.dests)
      std::erase_if(facts, [&](const std::string& fact) {
        return std::ranges::count(splitWords(fact, " @[]-"), code.nameOf(var)) > 0;
      });
    if (in.op == ir::Op::WriteMemory)
      std::erase_if(facts, [](const std::string& fact) { return fact[0] == 'M'; });
    if (name == "very-busy-expressions" && !computed.empty()) facts.insert(computed);
    for (const ir::VarId var : in.dests)
      if (name == "reaching-definitions")
        facts.insert(fmt::format("{}@{}", code.nameOf(var), in.span.line));
    for (const ir::Operand& arg : in.args)
      if (name == "live-variables" && arg.isVar()) facts.insert(code.nameOf(arg.var));
  }

  Set through(const Code& code, int block, Set facts) const {
    std::vector<ir::Instruction> statements = code.function.blocks[BlockId(block)].code;
    if (!forward) std::ranges::reverse(statements);
    for (const ir::Instruction& in : statements) step(code, in, facts);
    return facts;
  }

  /// What enters each block. Every set of a path is met in, until none is new.
  std::vector<Set> solve(const Code& code) const {
    Edges edges = withExit(edgesOf(code));
    const int exit = static_cast<int>(edges.size()) - 1;
    std::vector<std::optional<Set>> entering(exit);
    const auto meet = [&](int block, const Set& more) {
      const std::optional<Set> old = entering[block];
      Set now = old.value_or(more);
      must ? void(std::erase_if(now, [&](const std::string& fact) { return !more.contains(fact); }))
           : now.insert(more.begin(), more.end());
      return (entering[block] = now) != old;
    };
    for (int block = 0; block < exit; ++block)
      if (forward ? block == 0 : edges[block].contains(exit)) meet(block, {});
    for (bool changed = true; std::exchange(changed, false);)
      for (int from = 0; from < exit; ++from)
        for (const int to : edges[from])
          if (const int source = forward ? from : to; to != exit && entering[source])
            changed =
                meet(forward ? to : from, through(code, source, *entering[source])) || changed;
    return mapped(entering, [](const std::optional<Set>& set) { return set.value(); });
  }
};
constexpr auto kNaive = std::to_array<Naive>({{"reaching-definitions", true, false},
                                              {"live-variables", false, false},
                                              {"available-expressions", true, true},
                                              {"very-busy-expressions", false, true}});

Set enteringOf(const Report& report, int block) {
  const auto& found = std::get<GenKill>(report.findings);
  Set facts;
  for (const int i : membersOf(found.solved.entering(BlockId(block)))) {
    const GenKill::Fact& fact = found.facts[i];
    facts.insert(fact.line > 0 ? fmt::format("{}@{}", report.code.nameOf(fact.var), fact.line)
                               : fact.name);
  }
  return facts;
}

/// A block is entered, with the values of the variables that it was asked to show.
struct Arrival {
  std::string label;
  std::map<std::string, Word> values;
};

/// Runs the text with a `print` after each label.
std::vector<Arrival> arrivalsIn(const std::string& text, const QStringList& names, int seed) {
  static const QRegularExpression label("L(\\d+): ");
  const QString told = QString::fromStdString(text).replace(
      label, "L\\1: print -77, \\1, " + names.join(", ") + "\n");
  std::vector<Arrival> arrivals;
  for (const QString& line :
       behaviourOf(programOf(told.toStdString()),
                   {fmt::format("a={}", seed % 7 - 2), fmt::format("b={}", seed % 5)})
           .split('\n')) {
    const QStringList words = line.split(' ');
    if (words[0] != "-77" || words.size() != names.size() + 2) continue;
    arrivals.push_back({"L" + words[1].toStdString()});
    for (int i = 0; i < names.size(); ++i)
      arrivals.back().values[names[i].toStdString()] = words[i + 2].toLongLong();
  }
  return arrivals;
}

BlockId blockCalled(const Code& code, const std::string& name) {
  return BlockId(static_cast<int>(std::ranges::find(code.names, name) - code.names.begin()));
}

/// Andersen's rules, applied to every statement until nothing changes.
PointsTo closureOf(const Constraints& constraints) {
  PointsTo sets(constraints.locations.size());
  for (PointsTo before; before != sets;) {
    before = sets;
    for (const auto& [kind, p, q, span] : constraints.all) {
      if (kind == Constraint::Kind::Address) unite(sets[p], {q});
      if (kind == Constraint::Kind::Copy) unite(sets[p], before[q]);
      for (const Location o : kind == Constraint::Kind::Load ? before[q] : Locations())
        unite(sets[p], before[o]);
      for (const Location o : kind == Constraint::Kind::Store ? before[p] : Locations())
        unite(sets[o], before[q]);
    }
  }
  return sets;
}

}  // namespace

class OraclesTest : public QObject {
  Q_OBJECT

 private slots:
  void dominanceAgreesWithBoostAndWithItsDefinitions() {
    int irreducible = 0;
    for (int seed = 1; seed <= programCount(); ++seed) {
      const ir::Program program = programOf(randomFlow(seed, {.ends = false}));
      const Report report = reportOn(program, "dominators");
      const auto& found = std::get<Dominance>(report.findings);
      const Edges edges = edgesOf(report.code);
      const Edges whole = withExit(edges);
      const int exit = static_cast<int>(edges.size());

      using Peer = boost::adjacency_list<boost::vecS, boost::vecS, boost::bidirectionalS>;
      Peer forwards(exit + 1), backwards(exit + 1);
      for (int from = 0; from < exit; ++from)
        for (const int to : whole[from])
          add_edge(from, to, forwards), add_edge(to, from, backwards);
      const auto parentsIn = [&](const Peer& graph, int root) {
        std::vector<std::size_t> parents(exit + 1, Peer::null_vertex());
        lengauer_tarjan_dominator_tree(
            graph, root,
            boost::make_iterator_property_map(parents.begin(), get(boost::vertex_index, graph)));
        return mapped(parents, [&](std::size_t parent) {
          return BlockId(std::cmp_less(parent, exit) ? static_cast<int>(parent) : -1);
        });
      };
      const Blocks idoms = parentsIn(forwards, 0), ipdoms = parentsIn(backwards, exit);
      const auto dominates = [&](int a, int b) { return !reachedFrom(edges, 0, a).contains(b); };
      const auto postDominates = [&](int a, int b) {
        return !reachedFrom(whole, b, a).contains(exit);
      };
      std::set<std::array<int, 3>> dependences;
      for (const auto& [from, to, controlled] : found.dependences)
        for (const BlockId block : controlled)
          dependences.insert({from.index, to.index, block.index});
      for (int a = 0; a < exit; ++a) {
        QVERIFY(found.dominators.parent(BlockId(a)) == idoms[a] &&
                found.postDominator[BlockId(a)] == ipdoms[a]);
        for (int b = 0; b < exit; ++b) {
          QCOMPARE(found.sets.facts.out[BlockId(b)][a], dominates(a, b));
          const bool isEnd =
              std::ranges::any_of(report.code.graph.predecessors[BlockId(b)],
                                  [&](BlockId p) { return dominates(a, p.index); }) &&
              (a == b || !dominates(a, b));
          QCOMPARE(std::ranges::count(found.frontiers[BlockId(a)], BlockId(b)), isEnd ? 1 : 0);
          for (const int s : edges[a])
            QCOMPARE(dependences.contains({a, s, b}),
                     postDominates(b, s) && (a == b || !postDominates(b, a)));
        }
      }

      const NaturalLoops cycles(report.code.graph, {});
      const flow::Loops nest(found.dominators);
      QCOMPARE(cycles.isReducible(), collapses(edges));
      irreducible += cycles.isReducible() ? 0 : 1;
      for (const BlockId block : report.code.names.ids()) {
        QCOMPARE(std::ranges::count(cycles.loops, block, &NaturalLoops::Loop::header),
                 nest.isHeader(block) ? 1 : 0);
        for (const auto& [header, blocks] : cycles.loops)
          QCOMPARE(std::ranges::binary_search(blocks, block), nest.contains(header, block));
      }
    }
    QVERIFY(irreducible > programCount() / 25);
  }

  void theSetsAgreeWithANaiveSolverInEveryOrder() {
    for (int seed = 1; seed <= programCount(); ++seed) {
      const ir::Program program = programOf(randomFlow(seed, {.ends = false}));
      for (const Naive& naive : kNaive)
        for (const char* conventions : {"", "order=postorder,updates=next-sweep",
                                        "order=layout,solver=worklist", "nodes=statements"}) {
          const Report report = reportOn(program, naive.name, conventions);
          const std::vector<Set> expected = naive.solve(report.code);
          for (int block = 0; block < std::ssize(expected); ++block)
            QVERIFY2(enteringOf(report, block) == expected[block],
                     fmt::format("{} {} {}", seed, naive.name, conventions).c_str());
        }
    }
  }

  void constantsAgreeWithANaiveSolver() {
    using Known = std::map<ir::VarId, Word>;
    for (int seed = 1; seed <= programCount(); ++seed) {
      const ir::Program program = programOf(randomFlow(seed, {.ends = false}));
      const Report report = reportOn(program, "constants", seed % 2 == 0 ? "" : "solver=worklist");
      std::map<BlockId, Known> entering = {{BlockId(0), {}}};
      for (std::map<BlockId, Known> before; before != entering;)
        for (auto [block, known] : before = entering) {
          for (const ir::Instruction& in : report.code.function.blocks[block].code) {
            std::vector<std::optional<Word>> values =
                mapped(in.args, [&, &all = known](const ir::Operand& arg) {
                  return !arg.isVar()            ? arg.value
                         : all.contains(arg.var) ? all[arg.var]
                                                 : std::optional<Word>();
                });
            if (ir::isEvaluable(in.op))
              values = {values.front() && values.back()
                            ? ir::evaluate(in.op, *values.front(), *values.back())
                            : std::nullopt};
            for (std::size_t i = 0; i < in.dests.size(); ++i)
              values[i] && in.op != ir::Op::ReadMemory ? void(known[in.dests[i]] = *values[i])
                                                       : void(known.erase(in.dests[i]));
          }
          for (const BlockId to : report.code.graph.successors[block])
            std::erase_if(entering.try_emplace(to, known).first->second,
                          [&, &all = known](const auto& pair) {
                            return !all.contains(pair.first) || all[pair.first] != pair.second;
                          });
        }
      const auto& found = std::get<ValueFlow>(report.findings);
      for (const auto& [block, known] : entering)
        for (std::size_t i = 0; i < found.tracked.size(); ++i)
          QVERIFY(found.facts.in[block].value()[i] ==
                  Value(known.contains(found.tracked[i]) ? Constant::of(known.at(found.tracked[i]))
                                                         : Constant::varies()));
    }
  }

  void everyValueHoldsInARun() {
    int checked = 0;
    for (int seed = 1; seed <= programCount(); ++seed) {
      const std::string text = randomFlow(seed, {.hasPointers = seed % 3 == 0});
      const std::vector<Arrival> arrivals =
          arrivalsIn(text, {"a", "b", "x", "y", "z", "fuel"}, seed);
      const ir::Program program = programOf(text);
      for (const auto& [name, conventions] : {std::pair("constants", ""),
                                              {"signs", ""},
                                              {"signs", "signs=flat"},
                                              {"intervals", ""},
                                              {"intervals", "widen-at=all,order=postorder"},
                                              {"intervals", "widen-to=literals,widen-after=2"}}) {
        const Report report = reportOn(program, name, conventions);
        const auto& found = std::get<ValueFlow>(report.findings);
        for (const auto& [label, values] : arrivals) {
          const State& state = found.facts.in[blockCalled(report.code, label)];
          QVERIFY2(state.has_value(), text.c_str());
          for (std::size_t i = 0; i < found.tracked.size(); ++i) {
            const auto value = values.find(report.code.nameOf(found.tracked[i]));
            if (value == values.end()) continue;
            QVERIFY2(found.domain->meet(state.value()[i], found.domain->literal(value->second)) ==
                         state.value()[i],
                     fmt::format("{} of {} at {}\n{}", name, value->first, label, text).c_str());
            checked += state.value()[i] != found.domain->unknown({}) ? 1 : 0;
          }
        }
      }
    }
    QVERIFY(checked > 20 * programCount());
  }

  // A may problem has all that the path of a run gives, and a must problem no more.
  void everySetHoldsInARun() {
    for (int seed = 1; seed <= programCount(); ++seed) {
      const std::string text = randomFlow(seed);
      const std::vector<Arrival> arrivals = arrivalsIn(text, {"x"}, seed);
      const ir::Program program = programOf(text);
      for (const Naive& naive : kNaive) {
        const Report report = reportOn(program, naive.name);
        std::vector<int> path = {0};
        for (const Arrival& arrival : arrivals) {
          const BlockId block = blockCalled(report.code, arrival.label);
          while (std::ranges::count(report.code.graph.successors[BlockId(path.back())], block) == 0)
            path.push_back(path.back() + 1);
          path.push_back(block.index);
        }
        if (!report.code.graph.successors[BlockId(path.back())].empty())
          continue;  // It has faulted.
        if (!naive.forward) std::ranges::reverse(path);
        for (Set met; const int block : path) {
          const Set found = enteringOf(report, block);
          QVERIFY(naive.must ? std::ranges::includes(met, found)
                             : std::ranges::includes(found, met));
          met = naive.through(report.code, block, met);
        }
      }
    }
  }

  void pointersAgreeWithTheirRulesAndWithARun() {
    for (int seed = 1; seed <= programCount(); ++seed) {
      const std::string text = randomFlow(seed, {.hasPointers = true});
      const ir::Program program = programOf(text);
      const auto found =
          std::get<std::shared_ptr<const Pointers>>(reportOn(program, "points-to").findings);
      const auto waiting = std::get<std::shared_ptr<const Pointers>>(
          reportOn(program, "points-to", "join=conditional").findings);
      const PointsTo& sets = found->andersen.value().sets;
      QVERIFY(sets == closureOf(Constraints(program)));
      std::map<std::string, Set> targets;
      for (const Location p : sets.ids()) {
        QVERIFY(std::ranges::includes(waiting->steensgaard.targetsOf(p), sets[p]));
        QVERIFY(std::ranges::includes(found->steensgaard.targetsOf(p),
                                      waiting->steensgaard.targetsOf(p)));
        for (const Location q : sets.ids()) {  // Its sets are classes, whose members point alike.
          const Locations &own = found->steensgaard.targetsOf(p),
                          &other = found->steensgaard.targetsOf(q);
          QVERIFY(own == other || std::ranges::find_first_of(own, other) == own.end());
          if (std::ranges::binary_search(own, q))
            QVERIFY(found->steensgaard.targetsOf(own[0]) == other);
        }
        for (const Location target : sets[p])
          targets[found->constraints.nameOf(p, "main")].insert(
              found->constraints.nameOf(target, "main"));
      }
      for (const auto& [label, values] :
           arrivalsIn(text, {"p", "q", "r", "s", "&x", "&y", "&z", "&p", "&q", "&r"}, seed))
        for (const auto& [address, number] : values)
          for (const char* pointer : {"p", "q", "r", "s"})
            if (address[0] == '&' && values.at(pointer) == number)
              QVERIFY2(targets[pointer].contains(address.substr(1)), text.c_str());
    }
  }
};

QTEST_APPLESS_MAIN(OraclesTest)

}  // namespace oracles_test

#include "oracles_test.moc"
