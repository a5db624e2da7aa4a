// The allocators that courses teach: what sets each apart, and that all of them compile correctly.
#include <map>

#include "core/regalloc/rivals/events.h"
#include "tests/rivals/random_problem.h"
#include "tests/support/book_cases.h"
#include "tests/support/files.h"
#include "tests/support/random_chooser.h"
#include "tests/support/random_program.h"
#include "tests/target/compiled.h"

namespace rivals_test {

using namespace spillway;
using namespace spillway::regalloc;
using namespace spillway::test;
using pipeline::TargetName;

namespace {

constexpr std::array kRivals = {"appel",   "briggs",   "chaitin",   "linear-scan",
                                "optimal", "top-down", "bottom-up", "chordal"};

using Names = std::vector<std::string>;
using Homes = std::map<std::string, std::string>;

/// Nodes are letters, and machine registers digits: "ab bc" is a path, and so is "a1 ab".
front::GraphFile graphOf(int k, std::string_view edges, std::string_view moves = {},
                         const std::map<char, Cost>& costs = {}) {
  front::GraphFile graph{.name = "graph"};
  graph.k = k;
  std::string known;
  const auto nodeOf = [&](char name) {
    if (known.find(name) == std::string::npos) {
      known += name;
      const bool isMachine = name <= '9';
      front::GraphFile::Node& node = graph.nodes.emplace_back();
      node.name = (isMachine ? "r" : "") + std::string(1, name);
      if (isMachine) node.precolour = node.name;
      if (costs.contains(name)) node.cost = costs.at(name);
    }
    return static_cast<int>(known.find(name));
  };
  for (std::size_t i = 0; i < edges.size(); i += 3)
    graph.edges.push_back({nodeOf(edges[i]), nodeOf(edges[i + 1])});
  for (std::size_t i = 0; i < moves.size(); i += 3)
    graph.moves.push_back({nodeOf(moves[i]), nodeOf(moves[i + 1])});
  return graph;
}

pipeline::Unit allocated(pipeline::Input input, SettingValues settings, Names choices = {},
                         std::optional<int> k = {}) {
  return pipeline::compile(std::move(input), {.k = k,
                                              .allocation = std::move(settings),
                                              .choices = std::move(choices),
                                              .record = true})
      .units.front();
}
pipeline::Unit allocated(const front::GraphFile& graph, SettingValues settings,
                         Names choices = {}) {
  return allocated(pipeline::Graphs{graph}, std::move(settings), std::move(choices));
}
SettingValues by(const char* allocator) { return {{"allocator", allocator}}; }

Homes homesOf(const pipeline::Unit& unit) {
  return {unit.assignment.begin(), unit.assignment.end()};
}

template <class What>
std::int64_t countOf(const pipeline::Unit& unit, int round = 0) {
  return std::ranges::count_if(
      unit.history.rounds.at(round).colouring.events,
      [](const Event& event) { return std::holds_alternative<What>(event.what); });
}

std::string complaintOf(const SettingValues& settings) {
  try {
    resolve(settings, true);
  } catch (const UsageError& error) {
    return error.what();
  }
  return {};
}

void addAllocatorsAndTargets() {
  QTest::addColumn<QString>("allocator");
  QTest::addColumn<TargetName>("target");
  for (const char* allocator : kRivals)
    for (const pipeline::TargetInfo& target : pipeline::targets())
      QTest::addRow("%s on %s", allocator, std::string(target.name).c_str())
          << allocator << target.id;
}

pipeline::Options optionsOf(const QString& allocator, TargetName target, int k) {
  pipeline::Options options{
      .target = target, .k = k, .allocation = {{"allocator", allocator.toStdString()}}};
  if (allocator == "optimal") options.allocation.emplace("solver-time", "1");
  return options;
}

}  // namespace

class RivalsTest : public QObject {
  Q_OBJECT

 private slots:
  void chaitinSpillsOnTheDiamondWhereBriggsDoesNot() {
    const front::GraphFile diamond = graphOf(2, "wx wy xz yz");
    const pipeline::Unit chaitin = allocated(diamond, by("chaitin"));
    QCOMPARE(chaitin.spilled, Names{"w"});
    QCOMPARE(chaitin.assignment.size(), 3U);
    for (const char* optimist : {"briggs", "appel", "optimal"})
      QCOMPARE(allocated(diamond, by(optimist)).spilled, Names{});
  }

  void chaitinMergesWhatBriggsRefuses() {
    const front::GraphFile path = graphOf(2, "ab bc cd", "da");
    QCOMPARE(allocated(path, by("chaitin")).movesRemaining, 0);
    QVERIFY(!allocated(path, by("chaitin")).spilled.empty());
    QCOMPARE(allocated(path, by("briggs")).movesRemaining, 1);
    QCOMPARE(allocated(path, by("briggs")).spilled, Names{});
  }

  void chaitinSelectsOnlyOnceNothingIsSpilled() {
    const pipeline::Unit unit = allocated(textbook(kAppelGraph), by("chaitin"), {}, 3);
    QVERIFY(unit.rounds > 1);
    QCOMPARE(countOf<Selected>(unit), 0);
    QVERIFY(countOf<Selected>(unit, unit.rounds - 1) > 0);
  }

  void briggsCoalescesOnlyBeforeSimplifying() {
    const front::GraphFile graph = graphOf(2, "ab bp br cd cq", "da");
    QCOMPARE(countOf<Coalesced>(allocated(graph, by("briggs"))), 0);
    QCOMPARE(countOf<Coalesced>(allocated(graph, by("appel"))), 1);
  }

  void appelColoursGraph11_1AsTheBookDoes() {
    const pipeline::Unit unit = allocated(textbook(kAppelGraph), by("appel"), {}, 4);
    QCOMPARE(unit.spilled, Names{});
    QCOMPARE(countOf<Coalesced>(unit), 2);
    QCOMPARE(countOf<Frozen>(unit) + countOf<PotentialSpill>(unit), 0);

    const Names book = {"simplify g", "simplify h", "simplify k", "coalesce c d", "coalesce b j"};
    QCOMPARE(allocated(textbook(kAppelGraph), by("appel"), book, 4).movesRemaining, 0);
  }

  void appelAllocatesProgram11_8AsTheBookDoes() {
    const pipeline::Unit unit = allocated(textbook(kAppelLoop), by("appel"));
    QCOMPARE(unit.rounds, 2);
    QCOMPARE(unit.spilled, Names{"c"});
    QCOMPARE(homesOf(unit), (Homes{{"a", "r1"}, {"b", "r2"}, {"d", "r3"}, {"e", "r1"}}));
    QCOMPARE(unit.movesRemaining, 1);
    QCOMPARE(countOf<Undone>(unit), countOf<Coalesced>(unit));
  }

  // c and d are neighbours of both ends, and of degree K until the merge.
  void appelsBriggsTestReadsTheDegreesFromBeforeTheMerge() {
    const front::GraphFile graph = graphOf(2, "ac bc ad bd", "ab");
    const auto firstStep = [&](const char* allocator) {
      return allocated(graph, by(allocator)).history.rounds[0].colouring.events[1].what;
    };
    QVERIFY(std::holds_alternative<Coalesced>(firstStep("mlrisc")));
    QVERIFY(std::holds_alternative<Parked>(firstStep("appel")));
  }

  void linearScanSpillsWhatEndsLast() {
    const ir::Program program = textbook(contentsOf(sourcePath("samples/linear-scan.tac")));
    QCOMPARE(allocated(program, by("linear-scan")).spilled.back(), "sum");
    QCOMPARE(allocated(program, by("appel")).spilled, Names{"base"});
  }

  void linearScanReusesARegisterWithinOneInstruction() {
    const pipeline::Unit unit =
        allocated(textbook("a := 1\nb := a + 1\nc := b * b\nprint c\n"), by("linear-scan"), {}, 1);
    QCOMPARE(homesOf(unit), (Homes{{"a", "r1"}, {"b", "r1"}, {"c", "r1"}}));
  }

  void linearScanLaysABareGraphOutByName() {
    QCOMPARE(allocated(graphOf(2, "ab bc cd"), by("linear-scan")).spilled, Names{});
    // The interval of a now reaches over b and c, with neither of which it interferes.
    QCOMPARE(allocated(graphOf(2, "ad bc"), by("linear-scan")).spilled, Names{"a"});
  }

  void choicesSteerEachHeuristic() {
    const front::GraphFile triangle = graphOf(2, "ab bc ac");
    for (const char* allocator : {"appel", "briggs", "chaitin", "linear-scan"}) {
      QVERIFY(allocated(triangle, by(allocator)).spilled != Names{"b"});
      QCOMPARE(allocated(triangle, by(allocator), {"spill b"}).spilled, Names{"b"});
      QCOMPARE(homesOf(allocated(graphOf(3, "ab"), by(allocator), {"select a r3"})).at("a"), "r3");
    }
    const front::GraphFile fork = graphOf(2, "bc", "ab ac");
    for (const char* allocator : {"appel", "briggs", "chaitin"}) {
      const Homes homes = homesOf(allocated(fork, by(allocator), {"coalesce a c"}));
      QCOMPARE(homes.at("a"), homes.at("c"));
    }
  }

  void georgesTestAppliesWhereTheConventionSays() {
    const auto merges = [](const front::GraphFile& graph, const char* allocator,
                           const char* george) {
      const pipeline::Unit unit = allocated(graph, {{"allocator", allocator}, {"george", george}});
      return std::holds_alternative<Coalesced>(unit.history.rounds[0].colouring.events[1].what);
    };
    // Every neighbour of b is one of a's, but a has K high ones.
    const front::GraphFile pseudos = graphOf(2, "ac ad cd bc", "ab");
    // Every neighbour of a interferes with r1, but one of them is high.
    const front::GraphFile machine = graphOf(2, "ab bc cd bd b1", "a1");
    for (const char* allocator : {"mlrisc", "appel", "briggs"}) {
      QVERIFY(!merges(pseudos, allocator, "precoloured"));
      QVERIFY(merges(pseudos, allocator, "either"));
      QVERIFY(merges(machine, allocator, "precoloured"));
      QVERIFY(!merges(machine, allocator, "never"));
    }
  }

  void spillCostIsCountedAsTheConventionSays() {
    const auto costOfE = [](const char* convention) {
      const pipeline::Unit unit =
          allocated(textbook(kAppelLoop), {{"allocator", "appel"}, {"spill-cost", convention}});
      const auto& nodes = unit.history.rounds[0].problem.nodes;
      return std::ranges::find(nodes, "e", &Problem::Node::name)->pri;
    };
    QCOMPARE(costOfE("loops"), 31);
    QCOMPARE(costOfE("uses"), 4);
    QCOMPARE(costOfE("uniform"), 1);
    const front::GraphFile wheel = graphOf(2, "ab bc cd da ha hb hc hd", "", {{'h', 9}});
    QCOMPARE(allocated(wheel, {{"allocator", "briggs"}, {"spill-cost", "uniform"}}).spilled,
             Names{"h"});
    QVERIFY(allocated(wheel, by("briggs")).spilled != Names{"h"});
  }

  void contradictorySettingsAreRefused() {
    QCOMPARE(complaintOf({{"allocator", "linear-scan"}, {"spill-colouring", "on"}}),
             "--spill-colouring is a switch of mlrisc, not of linear-scan");
    QCOMPARE(complaintOf({{"allocator", "chaitin"}, {"george", "never"}}),
             "--george is a setting of mlrisc, appel, briggs, not of chaitin");
    QCOMPARE(complaintOf({{"solver-time", "1"}}),
             "--solver-time is a setting of optimal, not of mlrisc");
    QVERIFY_THROWS_EXCEPTION(UsageError, allocated(graphOf(1, "ab"), by("optimal"), {"spill a"}));
  }

  void anyLegalChoicesGiveAProperColouring() {
    for (int seed = 1; seed <= 400; ++seed) {
      Random random(seed);
      const Problem problem =
          randomProblem(random, random.between(2, 6), random.between(3, 16), seed % 2 == 0);
      for (const char* allocator : {"mlrisc", "appel", "briggs", "chaitin", "linear-scan"}) {
        SettingValues values = by(allocator);
        if (spell(resolve(values, true)).contains("george"))
          values["george"] = random.pick(std::array{"precoloured", "either", "never"});
        RandomChooser chooser(seed);
        const Controls controls{seed % 3 == 0 ? nullptr : &chooser};
        QVERIFY2(isProper(problem, colourGraph(problem, controls, nullptr, resolve(values, true))),
                 qPrintable(QString("%1, seed %2").arg(allocator).arg(seed)));
      }
    }
  }

  // A conservative merge never makes a node spill that was sure of a colour.
  void underEveryConventionOnlyAPotentialSpillIsSpilled() {
    for (int seed = 1; seed <= 300; ++seed) {
      Random random(seed);
      Problem problem = randomProblem(random, random.between(3, 6), random.between(4, 12), false);
      const auto spills = [&](const Problem& graph, const char* george) {
        History history;
        colourGraph(graph, {}, &history,
                    resolve({{"allocator", "appel"}, {"george", george}}, true));
        return std::ranges::any_of(history.rounds[0].colouring.events, [](const Event& event) {
          return std::holds_alternative<PotentialSpill>(event.what);
        });
      };
      Problem bare = problem;
      bare.moves = {};
      if (spills(bare, "precoloured")) continue;
      for (const char* george : {"precoloured", "either", "never"})
        QVERIFY2(!spills(problem, george),
                 qPrintable(QString("%1, seed %2").arg(george).arg(seed)));
    }
  }

  // Compiling runs the checker.
  void randomProgramsEqualTheInterpreter_data() { addAllocatorsAndTargets(); }
  void randomProgramsEqualTheInterpreter() {
    QFETCH(QString, allocator);
    QFETCH(TargetName, target);
    const int seeds = allocator == "optimal" ? 2 : 12;
    for (int seed = 1; seed <= seeds; ++seed) {
      const ir::Program program =
          seed % 2 == 0 ? bril(randomBrilProgram(seed, pipeline::infoOf(target).wordBits))
                        : textbook(randomTextbookProgram(seed));
      pipeline::Options options =
          optionsOf(allocator, target, (target == TargetName::Rv32 ? 6 : 4) + seed % 3);
      options.level = seed / 2 % 2;
      const pipeline::Compilation compilation = pipeline::compile(program, options);
      QCOMPARE(simulate(compilation).text(), interpret(compilation).text());
    }
  }

  // Each allocator has every benchmark on RV64, where the outputs are known.
  void benchmarksPrintWhatTheyShould_data() {
    SKIP_WITHOUT_CORPUS();
    QTest::addColumn<QString>("allocator");
    for (const char* allocator : kRivals) QTest::addRow("%s", allocator) << allocator;
  }
  void benchmarksPrintWhatTheyShould() {
    QFETCH(QString, allocator);
    for (std::filesystem::path file : filesUnder(corpusPath("bril/benchmarks"), ".bril")) {
      const ir::Program program = bril(contentsOf(file));
      const pipeline::Compilation compilation =
          pipeline::compile(program, optionsOf(allocator, TargetName::Rv64, 6));
      QCOMPARE(simulate(compilation, program.suggestedArguments).text(),
               Outcome{.output = contentsOf(file.replace_extension(".out"))}.text());
    }
  }
};

QTEST_APPLESS_MAIN(RivalsTest)

}  // namespace rivals_test

#include "rivals_test.moc"
