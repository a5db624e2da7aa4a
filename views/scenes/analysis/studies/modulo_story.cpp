// Modulo scheduling, in words, with its reservation table and its overlapping iterations.
#include <fmt/ranges.h>

#include "core/ir/printer.h"
#include "views/scenes/analysis/studies/studies.h"
#include "views/scenes/common/table.h"
#include "views/scenes/common/words.h"

namespace spillway::scenes::worked {
namespace {

using schedule::PipelinedLoop;
using Part = PipelinedLoop::Issue::Part;

constexpr std::array kPartNames = {"prologue", "kernel", "epilogue"};

struct ModuloMoment {
  const PipelinedLoop* loop = nullptr;
  int ii = 0;
  std::vector<int> heights;
  std::vector<std::optional<int>> times;
  int lit = -1;
  int parts = 0;  // Of the code, that have been written.
};

/// A to Z, then A2: capitals, since variables are often called a, b and c.
std::string letterOf(int operation) {
  return static_cast<char>('A' + operation % 26) +
         (operation < 26 ? "" : std::to_string(operation / 26 + 1));
}

std::string unitOf(const MachineModel& model, int unit) {
  return unit >= 0 && unit < std::ssize(model.units) ? model.units[unit].name : "issue";
}

class ModuloTeller {
 public:
  ModuloTeller(Worksheet& sheet, const pipeline::ModuloStudy& study)
      : sheet_(sheet), study_(study) {}

  Beat& add(const char* kind, std::string text, int line, std::string phase = {}) {
    Beat& beat = sheet_.add(kind, std::move(text), std::move(phase));
    beat.line = line;
    if (now.loop != nullptr)
      beat.step.line =
          now.lit >= 0 ? now.loop->graph.operations[now.lit].span.line : now.loop->span.line;
    if (now.lit >= 0) beat.step.nodes = {letterOf(now.lit)};
    moments.push_back(now);
    now.lit = -1;
    return beat;
  }

  void tellLoop(const PipelinedLoop& loop) {
    const schedule::LoopGraph& graph = loop.graph;
    now = {&loop, 0, {}, std::vector<std::optional<int>>(graph.size())};
    Drawing& drawing =
        sheet_.drawings.emplace_back(Drawing{.view = "dependences", .first = sheet_.latest() + 1});
    for (int i = 0; i < graph.size(); ++i)
      drawing.nodes.push_back(
          {letterOf(i),
           fmt::format("{}: {}", letterOf(i), figure::shortened(textOf(graph.operations[i]), 22)),
           0,
           {},
           true});
    for (const schedule::LoopEdge& edge : graph.edges)
      if (edge.from != edge.to)
        drawing.arrows.push_back({edge.from, edge.to, 0, kNever,
                                  edge.distance > 0 ? Ink::Warn : Ink::Muted,
                                  edge.to <= edge.from});
    add("tree",
        fmt::format("The loop on line {} has {}, and one iteration on its own takes {}. An edge "
                    "has a delay, and a distance: by how many iterations its head is later.",
                    loop.span.line, counted(graph.size(), "operation"),
                    counted(loop.schedule.length, "cycle")),
        -1, study_.pipelining.loops.size() > 1 ? fmt::format("Line {}", loop.span.line) : "Bounds");
    tellBounds(loop);
    for (const schedule::ModuloEvent& event : loop.recording.events)
      std::visit([&](const auto& each) { tell(each); }, event);
    if (!loop.schedule.ii)
      return void(add("stray", fmt::format("The loop stays as it is: {}.", loop.whyNot), -1));
    now.times.assign(loop.schedule.times.begin(), loop.schedule.times.end());
    Beat& done =
        add("change",
            fmt::format("All are placed. An iteration starts every {}, and runs in {}, so that "
                        "many are under way at once.",
                        counted(now.ii, "cycle"), counted(loop.schedule.stages(), "stage")),
            -1);
    done.step.numbers = {{"ii", now.ii}, {"stages", loop.schedule.stages()}};
    if (loop.code.empty())
      return void(add("stray", fmt::format("But the loop stays as it is: {}.", loop.whyNot), -1));
    tellCode(loop);
  }

  ModuloMoment now;
  std::vector<ModuloMoment> moments;

 private:
  std::string textOf(const ir::Instruction& in) const {
    return ir::print(study_.pipelining.function, in);
  }
  static Strings smallNumbers() { return {"0", "1", "2", "3", "4", "5", "6", "7", "8", "9"}; }

  void tellBounds(const PipelinedLoop& loop) {
    const schedule::ModuloSchedule& found = loop.schedule;
    const MachineModel& model = study_.model;
    Strings loads;
    for (int unit = 0; unit < std::ssize(found.uses); ++unit)
      loads.push_back(
          fmt::format("{} {} / {}", unitOf(model, unit), found.uses[unit],
                      unit < std::ssize(model.units) ? model.units[unit].count : model.width));
    Beat& resources = add("bound",
                          fmt::format("ResMII is {}: no unit can do more than it has cycles for. "
                                      "The uses over the units are {}.",
                                      found.resMii, listed(loads, 6)),
                          0);
    resources.step.numbers["res_mii"] = found.resMii;
    resources.ask = Ask{"What is ResMII?",
                        teach::asItems(found.resMii),
                        "For each kind of unit, divide its uses by how many there are, and round "
                        "up. Take the greatest.",
                        "The issue slots count as a kind too.",
                        "",
                        {},
                        {},
                        smallNumbers()};

    int delay = 0;
    int distance = 0;
    Strings cycle;
    for (const int edge : found.recurrence) {
      delay += loop.graph.edges[edge].delay;
      distance += loop.graph.edges[edge].distance;
      cycle.push_back(letterOf(loop.graph.edges[edge].from));
    }
    Beat& recurrences = add(
        "bound",
        cycle.empty()
            ? "RecMII is 1: no cycle of edges has more delay than distance."
            : fmt::format("RecMII is {}: the cycle {}→{} has delays of {} over a distance of {}.",
                          found.recMii, fmt::join(cycle, "→"), cycle[0], delay, distance),
        0);
    recurrences.step.nodes = cycle;
    recurrences.step.numbers["rec_mii"] = found.recMii;
    recurrences.ask = Ask{"What is RecMII?",
                          teach::asItems(found.recMii),
                          "For each cycle of edges, divide its delays by its distances, and round "
                          "up. Take the greatest.",
                          "Every cycle has an edge with a distance. Start from those.",
                          "",
                          {},
                          {},
                          smallNumbers()};
  }

  void tell(const schedule::AttemptBegun& event) {
    const bool isFirst = now.ii == 0;
    now = {now.loop, event.ii, event.heights,
           std::vector<std::optional<int>>(event.heights.size())};
    add("sweep",
        fmt::format("{} II = {}. An operation's height is the longest way from it, where an edge "
                    "counts its delay less II for each iteration that it crosses.",
                    isFirst ? "Try the greater bound,"
                            : "That has taken too many tries, so start again with",
                    event.ii),
        1, study_.pipelining.loops.size() > 1 ? "" : fmt::format("II = {}", event.ii));
  }

  void tell(const schedule::OperationPlaced& event) {
    const std::string name = letterOf(event.operation);
    std::string text =
        fmt::format("Place {}, “{}”, at {}, in row {}. ", name,
                    figure::shortened(textOf(now.loop->graph.operations[event.operation]), 30),
                    event.time, event.time % now.ii);
    if (event.by >= 0) {
      const schedule::LoopEdge& edge = now.loop->graph.edges[event.by];
      text += fmt::format("It must wait for {}: {} + {}{} = {}.", letterOf(edge.from),
                          now.times[edge.from].value_or(0), edge.delay,
                          edge.distance > 0 ? fmt::format(" − {} × {}", now.ii, edge.distance) : "",
                          event.earliest);
    } else {
      text += "Nothing that is placed holds it back.";
    }
    if (event.displaced >= 0)
      text +=
          fmt::format(" No row has room, so {} must give up its place.", letterOf(event.displaced));
    else if (event.time > event.earliest)
      text += " No row has room for it sooner.";
    if (!event.overtaken.empty())
      text += fmt::format(" That is too late for {}, which must be placed again.",
                          listed(mapped(event.overtaken, letterOf)));
    if (event.displaced >= 0) now.times[event.displaced].reset();
    for (const int other : event.overtaken) now.times[other].reset();
    now.times[now.lit = event.operation] = event.time;
    const bool unplaces = event.displaced >= 0 || !event.overtaken.empty();
    Beat& beat = add(unplaces ? "stray" : "place", text, unplaces ? 5 : 4);
    beat.step.numbers["time"] = event.time;
    if (!unplaces)
      beat.ask =
          Ask{fmt::format("{} is the highest that is left. At what time does it go?", name),
              teach::asItems(event.time),
              "At the first time that its placed predecessors allow, and whose row has room.",
              fmt::format("They allow {}.", event.earliest),
              "",
              {},
              {},
              smallNumbers()};
  }

  void tellCode(const PipelinedLoop& loop) {
    Strings needs;
    for (const PipelinedLoop::Value& value : loop.values)
      if (value.needed > 1)
        needs.push_back(fmt::format("{} lives {} cycles and needs {} names",
                                    study_.pipelining.function.variables[value.var].name,
                                    value.lifetime, value.needed));
    add("rewrite",
        needs.empty() ? "No value lives longer than II, so one name serves each."
                      : fmt::format("A value must not be overwritten by the next iteration's while "
                                    "it is still wanted: {}. So the kernel is unrolled {} times.",
                                    listed(needs, 3), loop.unrolling),
        6, study_.pipelining.loops.size() > 1 ? "" : "Code")
        .step.numbers["unrolling"] = loop.unrolling;
    const int filling = loop.schedule.stages() - 1;
    const std::array sentences = {
        fmt::format("The prologue fills the pipeline: it starts {}. A run too short for the kernel "
                    "takes the old loop instead.",
                    counted(filling, "iteration")),
        fmt::format("The kernel does every stage at once, each for another iteration. It finishes "
                    "one every {}, and repeats.",
                    counted(now.ii, "cycle")),
        std::string("The epilogue finishes those that are under way, and starts none. The old loop "
                    "does any trips that are left over.")};
    for (const std::string& sentence : sentences) {
      ++now.parts;
      add("insert", sentence, 7).shows = "overlap";
    }
  }

  Worksheet& sheet_;
  const pipeline::ModuloStudy& study_;
};

Figure drawReservations(const pipeline::ModuloStudy& study, const ModuloMoment& now) {
  const schedule::LoopGraph& graph = now.loop->graph;
  const MachineModel& model = study.model;
  Table operations{{{""},
                    {"operation"},
                    {"to (delay, distance)"},
                    {.title = "height", .right = true},
                    {.title = "time", .right = true}}};
  for (int i = 0; i < graph.size(); ++i) {
    Table::Cell edges;
    for (const schedule::LoopEdge& edge : graph.edges)
      if (edge.from == i && edges.size() < 3)
        edges.push_back({edges.size() == 2 ? "…"
                                           : fmt::format("{}({},{})", letterOf(edge.to), edge.delay,
                                                         edge.distance),
                         edge.distance > 0 ? Ink::Warn : Ink::Text});
    const std::optional<int> time = now.times[i];
    operations.rows.push_back(
        {{{{letterOf(i), Ink::Muted, true}},
          {{figure::shortened(ir::print(study.pipelining.function, graph.operations[i]), 20)}},
          edges,
          {{now.heights.empty() ? "" : std::to_string(now.heights[i])}},
          {{time ? std::to_string(*time) : "", Ink::Accent, true}}},
         i == now.lit,
         false,
         {Subject::Kind::Instruction, graph.operations[i].span.line}});
  }
  Table table{{{"row"}}};
  for (int unit = 0; unit < std::max<int>(1, static_cast<int>(model.units.size())); ++unit)
    table.columns.push_back({.title = unitOf(model, unit), .leastWidth = 7});
  const bool hasLoose = !model.units.empty() && std::ranges::any_of(graph.work, [&](Work work) {
    return model[work].unit < 0;
  });
  if (hasLoose) table.columns.push_back({.title = "other", .leastWidth = 7});
  for (int row = 0; row < now.ii; ++row) {
    Table::Row& added =
        table.rows.emplace_back(Table::Row{std::vector<Table::Cell>(table.columns.size())});
    added.cells[0] = {{std::to_string(row), Ink::Muted, true}};
    const auto cellFor = [&](Work work) -> Table::Cell& {
      return model[work].unit < 0 ? added.cells.back() : added.cells[model[work].unit + 1];
    };
    for (int i = 0; i < graph.size(); ++i)
      if (const std::optional<int> time = now.times[i]; time && *time % now.ii == row)
        cellFor(graph.work[i])
            .push_back({fmt::format("{}@{}", letterOf(i), *time),
                        i == now.lit ? Ink::Accent : Ink::Text, i == now.lit});
    if (study.branchTakesSlot && row == now.ii - 1)
      cellFor(Work::Branch).push_back({"branch", Ink::Muted});
  }
  Figure both{.maxScale = 1.3};
  addBeside(both, drawTable(operations), true);
  if (now.ii > 0) addBeside(both, drawTable(table), true);
  return both;
}

/// A column for each iteration; or, with `asCode`, the instructions themselves.
Figure drawOverlap(const pipeline::ModuloStudy& study, const ModuloMoment& now, bool asCode) {
  const PipelinedLoop& loop = *now.loop;
  Table table{{{""}, {.title = "cycle", .right = true}}};
  const int iterations = loop.schedule.stages() - 1 + loop.unrolling;
  for (int i = 0; i < (asCode || now.parts == 0 ? 0 : iterations); ++i)
    table.columns.push_back({.title = fmt::format("#{}", i + 1), .leastWidth = 3});
  if (asCode) table.columns.push_back({"instruction"});
  for (const PipelinedLoop::Issue* last = nullptr; const PipelinedLoop::Issue& issue : loop.code) {
    const int part = static_cast<int>(issue.part);
    if (part >= now.parts) break;
    if (asCode || last == nullptr || last->cycle != issue.cycle) {
      table.rows.push_back({std::vector<Table::Cell>(table.columns.size()), part + 1 == now.parts});
      if (last == nullptr || last->part != issue.part)
        table.rows.back().cells[0] = {{kPartNames.at(part), Ink::Text, true}};
      table.rows.back().cells[1] = {{std::to_string(issue.cycle), Ink::Muted}};
    }
    table.rows.back().cells[asCode ? 2 : 2 + issue.iteration].push_back(
        {asCode ? ir::print(study.pipelining.function, issue.code) : letterOf(issue.operation),
         issue.part == Part::Kernel ? Ink::Accent : Ink::Text, issue.part == Part::Kernel});
    last = &issue;
  }
  if (now.parts == 0) table.note = "There is no code yet";
  return drawTable(table);
}

}  // namespace

void tell(Worksheet& sheet, const pipeline::ModuloStudy& study) {
  const std::vector<PipelinedLoop>& loops = study.pipelining.loops;
  sheet.outlines = {{"II = the greater of two bounds", "find the heights",
                     "until all are placed:", "  take the highest", "  at its first time with room",
                     "  else unplace; at last, II + 1", "give long lives more names",
                     "emit prologue, kernel, epilogue"}};
  ModuloTeller teller(sheet, study);
  if (!loops.empty())
    teller.now = {loops.data(), 0, {}, std::vector<std::optional<int>>(loops[0].graph.size())};
  std::string text =
      "An iteration need not wait for the one before it to end. Start one every II cycles, all by "
      "one schedule, and find the least II that allows.";
  if (loops.empty()) text = "There is no loop here that is one block, with no call and no output.";
  for (const Diagnostic& refusal :
       std::span(study.pipelining.refused)
           .first(std::min<std::size_t>(2, study.pipelining.refused.size())))
    text +=
        fmt::format(" The loop on line {} is left out: {}.", refusal.span.line, refusal.message);
  teller.add("start", text, -1, "Start");
  for (const PipelinedLoop& loop : loops) teller.tellLoop(loop);
  sheet.views = {{"graph", "Flow graph"}};
  if (loops.empty()) return;

  sheet.views = {{"reservations", "Schedule"},
                 {"dependences", "Dependences"},
                 {"overlap", "Iterations"},
                 {"emitted", "Pipelined code"}};
  const auto moments = std::make_shared<const std::vector<ModuloMoment>>(std::move(teller.moments));
  sheet.pictures["reservations"] = [&, moments](const Moment& moment, const DrawOptions&) {
    return drawReservations(study, (*moments)[moment.step]);
  };
  for (const bool asCode : {false, true})
    sheet.pictures[asCode ? "emitted" : "overlap"] = [&, moments, asCode](const Moment& moment,
                                                                          const DrawOptions&) {
      return drawOverlap(study, (*moments)[moment.step], asCode);
    };
}

}  // namespace spillway::scenes::worked
