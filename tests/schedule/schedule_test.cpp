// The dependence graph and the list scheduler, on the book's example and on random code.
#include <fmt/format.h>

#include <QTest>
#include <set>

#include "core/front/readers.h"
#include "core/pipeline/run.h"
#include "core/target/textbook/textbook.h"
#include "tests/support/random_chooser.h"
#include "tests/support/random_program.h"

namespace schedule_test {

using namespace spillway;
using namespace spillway::schedule;
using pipeline::Compilation;
using pipeline::Scheduling;

namespace {

// w ← w × 2 × x × y × z, from Cooper and Torczon's "Engineering a Compiler". {0} is the register
// that y is loaded into.
std::string bookExample(const char* reg) {
  return fmt::format(
      "r1 ← load w\nr1 ← r1 + r1\nr2 ← load x\nr1 ← r1 × r2\n{0} ← load y\nr1 ← r1 × {0}\n"
      "r2 ← load z\nr1 ← r1 × r2\nstore w ← r1\n",
      reg);
}
std::string bookExampleInIloc(const char* reg) {
  return fmt::format(
      "loadAI rarp, @w => r1\nadd r1, r1 => r1\nloadAI rarp, @x => r2\nmult r1, r2 => r1\n"
      "loadAI rarp, @y => {0}\nmult r1, {0} => r1\nloadAI rarp, @z => r2\nmult r1, r2 => r1\n"
      "storeAI r1 => rarp, @w\n",
      reg);
}

MachineModel preset(std::string_view name) {
  return readMachineModel(std::ranges::find(machinePresets(), name, &MachinePreset::name)->text);
}

Compilation compile(const std::string& text, pipeline::Options options = {}) {
  Notes notes;
  options.record = true;
  options.scheduling = options.scheduling.value_or(Scheduling::Before);
  return pipeline::compile(front::readTextbook(text, notes), options);
}

Record scheduleOf(const std::string& text, pipeline::Options options = {}) {
  return compile(text, std::move(options)).units[0].schedules.at(0);
}

/// "line@cycle ...", with "|" between blocks.
QString issuesOf(const Record& record,
                 std::vector<Timetable> RegionRecord::* tables = &RegionRecord::scheduled) {
  QStringList words;
  for (const Timetable& table : record.regions[0].*tables) {
    if (!words.empty()) words.push_back("|");
    for (const auto [node, cycle] : table.entries)
      words.push_back(
          QString("%1@%2").arg(record.instruction(record.regions[0], node).span.line).arg(cycle));
  }
  return words.join(' ');
}

/// "from>to:delay ...", by line, for the edges of one kind between instructions.
QString edgesOf(const Record& record, Edge::Kind kind) {
  const RegionRecord& region = record.regions[0];
  QStringList words;
  for (const Edge& edge : region.ddg.edges)
    if (edge.kind == kind && !region.ddg.nodes[edge.from].isAnchor() &&
        !region.ddg.nodes[edge.to].isAnchor())
      words.push_back(QString("%1>%2:%3")
                          .arg(record.instruction(region, edge.from).span.line)
                          .arg(record.instruction(region, edge.to).span.line)
                          .arg(edge.delay));
  words.sort();
  return words.join(' ');
}

RunResult run(const Compilation& compiled, pipeline::Engine engine, std::string& output) {
  const auto append = [&](std::string_view text) { output += text; };
  Notes notes;
  return pipeline::run(compiled, engine, {}, {append, append}, notes);
}

std::string outputOf(const Compilation& compiled, pipeline::Engine engine) {
  std::string output;
  return run(compiled, engine, output).fault ? output + "fault" : output;
}

/// Straight-line code over few registers and few addresses, so that every kind of edge is common.
std::string randomBlock(std::uint64_t seed) {
  Random random(seed);
  const auto reg = [&] { return random.pick(std::array{"a", "b", "c", "d", "e"}); };
  const auto address = [&] {
    return fmt::format("M[{} + {}]", random.pick(std::array{"p", "p", "q", "4"}), random.below(3));
  };
  std::string text = "a := 1; b := 2; c := 3; d := 5; e := 7; p := 4; q := 5\n";
  for (int i = random.between(5, 40); i > 0; --i) {
    const std::string x = reg();
    const std::string y = reg();
    const std::string z = reg();
    const std::string cell = address();
    const std::array lines = {fmt::format("{} := {} + {}", x, y, z),
                              fmt::format("{} := {} * {}", x, y, z),
                              fmt::format("{} := {}", x, cell),
                              fmt::format("{} := {}", cell, x),
                              fmt::format("{} := {}", x, y),
                              fmt::format("{} := {}", cell, y),
                              fmt::format("p := {} & 7", x),
                              std::string("a, b := b, a"),
                              fmt::format("print {}", x),
                              fmt::format("{} := 100 / {}", x, y)};
    text += random.pick(lines) + "\n";
  }
  return text + "print a, b, c, d, e, M[4], M[5], M[6], M[7]\n";
}

std::vector<NodeId> randomOrder(const Ddg& ddg, int block, Random& random) {
  std::vector<NodeId> left = instructionsOf(ddg, block);
  std::vector<NodeId> order;
  while (!left.empty()) {
    const NodeId node = random.pick(left);
    const auto waits = [&](EdgeId edge) {
      return std::ranges::count(left, ddg.edges[edge].from) > 0;
    };
    if (std::ranges::any_of(ddg.in[node], waits)) continue;
    order.push_back(node);
    std::erase(left, node);
  }
  return order;
}

/// The first rule that a region's schedule breaks, or nothing.
std::string brokenRule(const RegionRecord& region, const MachineModel& model) {
  const Ddg& ddg = region.ddg;
  struct Place {
    int block = -1;
    int position = 0;
    int cycle = 0;
  };
  IdVector<NodeId, Place> places(ddg.nodes.size());
  for (int block = 0; block < std::ssize(region.scheduled); ++block) {
    std::map<std::pair<int, int>, int> used;  // By cycle and unit; the issue slots are unit -1.
    int position = 0;
    for (const auto [id, cycle] : region.scheduled[block].entries) {
      const Node& node = ddg.nodes[id];
      if (std::exchange(places[id], {block, ++position, cycle}).block >= 0) return "placed twice";
      if (block > node.block || (block < node.block && !node.canMoveUp())) return "left its block";
      if (node.isJump && id != region.scheduled[block].entries.back().node)
        return "a jump is not last";
      if (++used[{cycle, -1}] > model.width) return "too wide";
      if (const int unit = model[node.work].unit;
          unit >= 0 && ++used[{cycle, unit}] > model.units[unit].count)
        return "too few units";
    }
  }
  for (const NodeId id : ddg.nodes.ids())
    if (!ddg.nodes[id].isAnchor() && places[id].block < 0) return "never placed";
  for (const Edge& edge : ddg.edges) {
    const Place from = places[edge.from];
    const Place to = places[edge.to];
    if (edge.from >= edge.to) return "an edge goes backwards";
    if (from.block < 0 || to.block < 0) continue;
    if (std::pair(from.block, from.position) > std::pair(to.block, to.position))
      return "out of order";
    if (from.block == to.block && to.cycle < from.cycle + edge.delay) return "a delay is not met";
  }
  return "";
}

QString errorIn(const char* model) {
  try {
    readMachineModel(model);
  } catch (const InputError& error) {
    return QString::fromStdString(describe("m", error.diagnostic()));
  }
  return "no error";
}

}  // namespace

class ScheduleTest : public QObject {
  Q_OBJECT

 private slots:
  void theBooksExample_data() {
    QTest::addColumn<QString>("two");
    QTest::addColumn<QString>("three");
    QTest::newRow("as printed") << bookExample("r2").c_str() << bookExample("r3").c_str();
    QTest::newRow("ILOC") << bookExampleInIloc("r2").c_str() << bookExampleInIloc("r3").c_str();
  }

  void theBooksExample() {
    QFETCH(QString, two);
    QFETCH(QString, three);
    const Record renamed = scheduleOf(three.toStdString(), {.rename = false});
    QCOMPARE(edgesOf(renamed, Edge::Kind::Flow), "1>2:3 2>4:1 3>4:3 4>6:2 5>6:3 6>8:2 7>8:3 8>9:2");
    QCOMPARE(edgesOf(renamed, Edge::Kind::Output), "1>2:1 2>4:1 3>7:1 4>6:1 6>8:1");
    QCOMPARE(edgesOf(renamed, Edge::Kind::Anti), "4>7:0");
    QCOMPARE(edgesOf(renamed, Edge::Kind::MemAnti), "1>9:0");
    std::vector<int> heights;
    for (const ListEvent& event : renamed.regions[0].listing.events)
      if (const auto* found = std::get_if<HeightFound>(&event))
        heights.insert(heights.begin(), found->height);
    QCOMPARE(heights, (std::vector{13, 10, 12, 9, 10, 7, 8, 5, 3}));
    QCOMPARE(issuesOf(renamed), "1@1 3@2 5@3 2@4 4@5 7@6 6@7 8@9 9@11");
    QCOMPARE(totalLength(renamed.regions[0].written), 20);
    QCOMPARE(totalLength(renamed.regions[0].scheduled), 13);

    const Record tight = scheduleOf(two.toStdString(), {.rename = false});
    QCOMPARE(issuesOf(tight, &RegionRecord::written), "1@1 2@4 3@5 4@8 5@9 6@12 7@13 8@16 9@18");
    QCOMPARE(issuesOf(tight), "1@1 3@2 2@4 4@5 5@6 6@9 7@10 8@13 9@15");
    QCOMPARE(totalLength(tight.regions[0].scheduled), 17);

    const Record waiting =
        scheduleOf(two.toStdString(), {.rename = false, .machine = preset("textbook-finish")});
    QCOMPARE(issuesOf(waiting, &RegionRecord::written), "1@1 2@4 3@5 4@8 5@10 6@13 7@15 8@18 9@20");
    QCOMPARE(totalLength(waiting.regions[0].written), 22);
  }

  void theSimulatorCountsTheCyclesThatTheSchedulerPlanned() {
    for (const MachinePreset& each : machinePresets()) {
      for (const char* reg : {"r2", "r3"}) {
        const std::string text = "registers: r1 r2 r3 r4\n" + bookExampleInIloc(reg);
        pipeline::Options options{.machine = readMachineModel(each.text)};
        const RegionRecord region = scheduleOf(text, options).regions[0];
        std::string output;
        QCOMPARE(run(compile(text, options), pipeline::Engine::Simulator, output).stats.cycles,
                 totalLength(region.scheduled));
        options.scheduling = Scheduling::None;
        QCOMPARE(run(compile(text, options), pipeline::Engine::Simulator, output).stats.cycles,
                 totalLength(region.written));
      }
    }
  }

  void accessesAreOrderedUnlessTheyCannotMeet() {
    const auto flow = [](const char* text) {
      return edgesOf(scheduleOf(text), Edge::Kind::MemFlow);
    };
    QCOMPARE(flow("M[p] := 1\nx := M[q]\n"), "1>2:3");
    QCOMPARE(flow("M[p + 1] := 1\nx := M[p]\n"), "");
    QCOMPARE(flow("M[p + 1] := 1\np := p + 1\nx := M[p]\n"), "1>3:3");
    QCOMPARE(flow("M[8] := 1\nx := M[9]\ny := M[8]\n"), "1>3:3");
    QCOMPARE(flow("M[p] := 1\nM[p + 1] := 2\nx := M[q]\n"), "1>3:3 2>3:3");
    QCOMPARE(flow("store w ← y\nx ← load v\n"), "");
    QCOMPARE(flow("v := w\nstore w ← y\nx ← load v\n"), "2>3:3");
    QCOMPARE(flow("const @a = 8\nconst @b = 8\nstoreAI r1 => rarp, @a\nloadAI rarp, @b => r2\n"),
             "3>4:3");
    QCOMPARE(edgesOf(scheduleOf("x := 1 / y\nM[0] := 1\n"), Edge::Kind::Ctrl), "1>2:0");
  }

  void aCopyToItselfVanishes() {
    QCOMPARE(issuesOf(scheduleOf("a := 1\na := a\nprint a\n")), "1@1 3@2");
  }

  void hoistsOnlyWhatIsSafe() {
    const auto issues = [](const char* arm, const char* other) {
      return issuesOf(scheduleOf(fmt::format("x := M[p]\nif x < 0 goto L\n{}\nreturn y\nL: {}\n",
                                             arm, other)))
          .section(" |", 0, 0);
    };
    QCOMPARE(issues("y := n * 3", "return"), "1@1 3@2 2@4");
    QCOMPARE(issues("y := n * 3", "return y"), "1@1 2@4");
    QCOMPARE(issues("y := 7 / n", "return"), "1@1 2@4");
    QCOMPARE(issues("y := M[n]", "return"), "1@1 2@4");
    QCOMPARE(issues("M[n] := y", "return"), "1@1 2@4");
    QCOMPARE(issues("y := n * 3", "y := 1; return y"), "1@1 3@2 2@4");
  }

  void pressureHoldsLoadsBack() {
    std::string text = "s := 0\n";
    for (int i = 0; i < 8; ++i) text += fmt::format("t{0} := M[{0}]\ns := s + t{0}\n", i);
    text += "print s\n";
    QVERIFY(!compile(text, {.k = 3, .heedPressure = false}).units[0].spilled.empty());
    const pipeline::Unit mindful = compile(text, {.k = 3, .heedPressure = true}).units[0];
    QVERIFY(mindful.spilled.empty());
    const RegionRecord& region = mindful.schedules[0].regions[0];
    QVERIFY(totalLength(region.scheduled) < totalLength(region.written));
  }

  void thePickCanBeOverridden() {
    QVERIFY(issuesOf(scheduleOf(bookExample("r3"), {.choices = {"issue 5", "issue r2"}}))
                .startsWith("5@1 3@2 1@3"));
  }

  void aLongBlockIsCutIntoWindows() {
    std::string text;
    for (int i = 0; i < 1000; ++i) text += "M[p] := M[q]\n";
    const Record record = scheduleOf(text);
    QCOMPARE(record.regions.size(), 16);
    for (const RegionRecord& region : record.regions)
      QVERIFY(region.ddg.nodes.size() <= kMostInstructions + 2);
  }

  void anyTopologicalOrderComputesTheSame() {
    for (int seed = 1; seed <= 160; ++seed) {
      const std::string text =
          seed % 8 == 0 ? test::randomTextbookProgram(seed) : randomBlock(seed);
      Compilation compiled = compile(text, {.k = 3 + seed % 4, .scheduling = Scheduling::After});
      const std::string expected = outputOf(compiled, pipeline::Engine::Interpreter);
      const Record& record = compiled.units[0].schedules[0];
      Random random(seed);
      for (int attempt = 0; attempt < 5; ++attempt) {
        machine::Function shuffled = record.function;
        for (const RegionRecord& region : record.regions)
          for (int block = 0; block < std::ssize(region.ddg.blocks); ++block)
            for (int index = region.region.blocks[block].first;
                 const NodeId node : randomOrder(region.ddg, block, random))
              shuffled.blocks[region.region.blocks[block].id].code[index++] =
                  record.instruction(region, node);
        compiled.assembly =
            target::textbook().print(*compiled.program(), std::array{shuffled}).text;
        QCOMPARE(outputOf(compiled, pipeline::Engine::Simulator), expected);
      }
    }
  }

  void everyScheduleKeepsTheRulesAndTheResult() {
    int hoists = 0;
    for (int seed = 1; seed <= 120; ++seed) {
      const MachineModel model = readMachineModel(machinePresets()[seed % 4].text);
      const std::string text =
          seed % 3 == 0 ? randomBlock(seed) : test::randomTextbookProgram(seed);
      const Compilation compiled = compile(text, {.k = 3 + seed % 7,
                                                  .scheduling = Scheduling::Both,
                                                  .heedPressure = seed % 5 < 2,
                                                  .machine = model});
      QCOMPARE(outputOf(compiled, pipeline::Engine::Simulator),
               outputOf(compiled, pipeline::Engine::Interpreter));
      for (const Record& pass : compiled.units[0].schedules) {
        Record steered;
        machine::Function again = pass.function;
        test::RandomChooser chooser(seed);
        scheduleFunction(again, pass.settings, {&chooser}, &steered);
        for (const RegionRecord& region : steered.regions)
          QCOMPARE(brokenRule(region, model).c_str(), "");
        for (const RegionRecord& region : pass.regions) {
          QCOMPARE(brokenRule(region, model).c_str(), "");
          hoists += region.scheduled[0].entries.size() > region.written[0].entries.size() ? 1 : 0;
        }
      }
    }
    QVERIFY(hoists > 10);
  }

  void aModelReadsBackAndItsMistakesAreLocated() {
    for (const MachinePreset& each : machinePresets()) {
      const std::string text = textOf(readMachineModel(each.text));
      QCOMPARE(textOf(readMachineModel(text)), text);
    }
    QCOMPARE(textOf(readMachineModel("LOAD = 3\r\nStore: 3 // slow\r\n\tmul 2\nfmul 2")),
             textOf(textbookMachine()));
    QCOMPARE(errorIn("width 1\nload 0\n"), "m:2:6: the latency must be a number from 1 to 200");
    QVERIFY(errorIn("load 2 memory\n").startsWith("m:1:8: there is no unit memory"));
    QVERIFY(errorIn("\n  lod 2\n").startsWith("m:2:3: expected width"));
    QCOMPARE(errorIn("mul 2\nmul 3\n"), "m:2:1: mul is given twice");
    QCOMPARE(errorIn("unit alu\n"), "m:1:6: the number of such units must follow this");
  }
};

QTEST_GUILESS_MAIN(ScheduleTest)

}  // namespace schedule_test

#include "schedule_test.moc"
