#include "app/cli/report.h"

#include <fmt/ranges.h>

#include "app/cli/json.h"
#include "core/base/text.h"
#include "core/ir/printer.h"
#include "core/pipeline/studies.h"
#include "views/scenes/common/words.h"
#include "views/scenes/depend/region_view.h"

namespace spillway::cli {
namespace {

using scenes::RegionView;
using namespace schedule;

template <class Visit>
void forEachRegion(std::span<const pipeline::Unit* const> units, Visit visit) {
  for (const pipeline::Unit* unit : units) {
    for (const Record& pass : unit->schedules) {
      if (pass.overflowed)
        throw InputError({}, fmt::format("the schedule of {} is too large to record", unit->name));
      for (const RegionRecord& region : pass.regions) visit(*unit, RegionView(pass, region, 0));
    }
  }
}

const SoftwarePipelining* pipeliningOf(const pipeline::Unit& unit) {
  const auto* study =
      unit.report ? std::get_if<std::shared_ptr<const pipeline::Study>>(&unit.report->findings)
                  : nullptr;
  const auto* modulo =
      study != nullptr ? std::get_if<pipeline::ModuloStudy>(&(*study)->found) : nullptr;
  return modulo != nullptr ? &modulo->pipelining : nullptr;
}

/// The one whose last operation is in the region, if that is in a loop.
const PipelinedLoop* loopIn(const pipeline::Unit& unit, const RegionView& view) {
  const SoftwarePipelining* pipelining = pipeliningOf(unit);
  if (pipelining == nullptr) return nullptr;
  const IdVector<BlockId, std::int64_t> weights =
      flow::blockWeights(flow::Graph(view.record.function));
  for (const PipelinedLoop& loop : pipelining->loops)
    for (const NodeId id : view.ddg.nodes.ids())
      if (const Node& node = view.ddg.nodes[id];
          !node.isAnchor() && weights[view.region.region.blocks[node.block].id] > 1 &&
          view.record.instruction(view.region, id).span == loop.graph.operations.back().span)
        return &loop;
  return nullptr;
}

Json jsonOf(const ir::Function& function, const PipelinedLoop& loop) {
  const ModuloSchedule& found = loop.schedule;
  Json json = {{"res_mii", found.resMii},
               {"rec_mii", found.recMii},
               {"ii", found.ii ? Json(*found.ii) : Json()},
               {"pipelined", !loop.code.empty()}};
  if (!found.ii) return json;
  json.update({{"stages", found.stages()}, {"unrolling", loop.unrolling}});
  for (int i = 0; i < loop.graph.size(); ++i)
    json["operations"].push_back({{"line", loop.graph.operations[i].span.line},
                                  {"text", ir::print(function, loop.graph.operations[i])},
                                  {"time", found.times[i]},
                                  {"stage", found.stageOf(i)}});
  return json;
}

std::string textOf(const ir::Function& function, const PipelinedLoop& loop) {
  const ModuloSchedule& found = loop.schedule;
  std::string text = fmt::format("  as a loop: ResMII {}, RecMII {}", found.resMii, found.recMii);
  if (found.ii) text += fmt::format(", II {}, {}", *found.ii, counted(found.stages(), "stage"));
  text += loop.code.empty() ? fmt::format("; it stays as it is, since {}\n", loop.whyNot) : "\n";
  for (const PipelinedLoop::Issue& issue : loop.code)
    text +=
        fmt::format("  {:>5}  {:<9} {}\n", issue.cycle,
                    std::array{"prologue", "kernel", "epilogue"}.at(static_cast<int>(issue.part)),
                    ir::print(function, issue.code));
  return text;
}

IdVector<NodeId, int> cyclesIn(const Ddg& ddg, const std::vector<Timetable>& tables) {
  IdVector<NodeId, int> cycles(ddg.nodes.size());
  for (const Timetable& table : tables)
    for (const auto [node, cycle] : table.entries) cycles[node] = cycle;
  return cycles;
}

/// Instructions count from 1 as they were written, and the anchors come after them.
IdVector<NodeId, int> idsOf(const Ddg& ddg) {
  IdVector<NodeId, int> ids(ddg.nodes.size());
  int count = 0;
  for (const bool anchors : {false, true})
    for (const NodeId node : ddg.nodes.ids())
      if (ddg.nodes[node].isAnchor() == anchors) ids[node] = ++count;
  return ids;
}

Json jsonOf(const std::string& function, const RegionView& view) {
  const Ddg& ddg = view.ddg;
  const IdVector<NodeId, int> ids = idsOf(ddg);
  const IdVector<NodeId, int> before = cyclesIn(ddg, view.region.written);
  const IdVector<NodeId, int> after = cyclesIn(ddg, view.region.scheduled);
  Json nodes = Json::array();
  for (const NodeId id : ddg.nodes.ids()) {
    const Node& node = ddg.nodes[id];
    Json& json = nodes[ids[id] - 1] = {
        {"id", ids[id]}, {"text", view.textOf(id)}, {"block", node.block + 1}};
    if (!node.isAnchor())
      json.update({{"line", view.lineOf(id)},
                   {"latency", node.latency},
                   {"height", view.heightOf(id)},
                   {"cycle_before", before[id]},
                   {"cycle", after[id]}});
  }
  Json edges = Json::array();
  for (const Edge& edge : ddg.edges) {
    edges.push_back({{"from", ids[edge.from]},
                     {"to", ids[edge.to]},
                     {"kind", scenes::nameOf(edge.kind)},
                     {"delay", edge.delay}});
    if (edge.reg.valid()) edges.back()["register"] = view.nameOf(edge.reg);
  }
  Json order = Json::array();
  Json blocks = Json::array();
  for (int block = 0; block < std::ssize(ddg.blocks); ++block) {
    Json own = Json::array();
    for (const Timetable::Entry& entry : view.region.scheduled[block].entries)
      own.push_back(ids[entry.node]);
    order.insert(order.end(), own.begin(), own.end());
    blocks.push_back({{"name", view.nameOfBlock(block)},
                      {"order", own},
                      {"cycles_before", view.region.written[block].length},
                      {"cycles_after", view.region.scheduled[block].length}});
  }
  return {{"function", function},
          {"pass", view.record.settings.allocated ? "after" : "before"},
          {"nodes", nodes},
          {"edges", edges},
          {"blocks", blocks},
          {"order", order},
          {"cycles_before", totalLength(view.region.written)},
          {"cycles_after", totalLength(view.region.scheduled)}};
}

std::string textOf(const std::string& function, const RegionView& view) {
  const Ddg& ddg = view.ddg;
  const IdVector<NodeId, int> before = cyclesIn(ddg, view.region.written);
  std::string text;
  for (int block = 0; block < std::ssize(ddg.blocks); ++block) {
    if (view.region.written[block].entries.empty()) continue;
    const Timetable& table = view.region.scheduled[block];
    text += fmt::format(
        "\n{}, {}, {} allocation: {} as written, {} as scheduled\n  cycle   was  height\n",
        function, view.nameOfBlock(block), view.record.settings.allocated ? "after" : "before",
        counted(view.region.written[block].length, "cycle"), table.length);
    int next = 1;
    for (const auto [node, cycle] : table.entries) {
      for (; next < cycle; ++next) text += fmt::format("  {:>5}                (stall)\n", next);
      next = cycle + ddg.nodes[node].size;
      const bool hoisted = ddg.nodes[node].block != block;
      text += fmt::format(
          "  {:>5} {:>5} {:>7}  {}{}\n", cycle, hoisted ? "" : std::to_string(before[node]),
          view.heightOf(node), view.labelOf(node, 200),
          hoisted ? "  (from " + view.nameOfBlock(ddg.nodes[node].block) + ")" : "");
    }
  }
  const char* heading = "  edges, with their delays\n";
  for (const EdgeId id : ddg.edges.ids())
    if (!view.touchesAnchor(id))
      text += fmt::format("{}  {:>5} -> {:<4} {}\n", std::exchange(heading, ""),
                          view.numberOf(ddg.edges[id].from), view.numberOf(ddg.edges[id].to),
                          view.labelOf(id));
  return text;
}

}  // namespace

std::string scheduleText(std::span<const pipeline::Unit* const> units) {
  std::string text;
  forEachRegion(units, [&, told = std::string()](const pipeline::Unit& unit,
                                                 const RegionView& view) mutable {
    if (!unit.renamed.empty() && std::exchange(told, unit.name) != unit.name)
      text += fmt::format("\n{}, renamed first: {}\n", unit.name, scenes::listed(unit.renamed, 12));
    text += textOf(unit.name, view);
    if (const PipelinedLoop* loop = loopIn(unit, view))
      text += textOf(pipeliningOf(unit)->function, *loop);
  });
  return text.empty() ? text : text.substr(1);
}

std::string scheduleJson(std::span<const pipeline::Unit* const> units) {
  Json regions = Json::array();
  forEachRegion(units, [&](const pipeline::Unit& unit, const RegionView& view) {
    regions.push_back(jsonOf(unit.name, view));
    if (const PipelinedLoop* loop = loopIn(unit, view))
      regions.back().update(jsonOf(pipeliningOf(unit)->function, *loop));
  });
  return asLine({{"regions", regions}});
}

}  // namespace spillway::cli
