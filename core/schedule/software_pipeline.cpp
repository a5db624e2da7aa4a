#include "core/schedule/software_pipeline.h"

#include <fmt/format.h>

#include <numeric>

#include "core/base/text.h"
#include "core/ir/blocks.h"
#include "core/ir/cfg.h"
#include "core/ir/counted_loop.h"
#include "core/ir/operations.h"

namespace spillway::schedule {
namespace {

using ir::Countdown;
using ir::Op;
using ir::VarId;
using Part = PipelinedLoop::Issue::Part;

constexpr int kLongestPipeline = 4000;  // Instructions.

std::string whyUnfit(const std::vector<ir::Instruction>& body) {
  if (body.empty()) return "it does nothing";
  if (std::ssize(body) > LoopGraph::kMostOperations)
    return fmt::format("it has more than {} operations", LoopGraph::kMostOperations);
  for (const ir::Instruction& in : body) {
    const bool isStore = in.op == Op::Store || in.op == Op::StoreBytes || in.op == Op::WriteMemory;
    if (infoOf(in.op).has(ir::OpInfo::Writes) && !isStore) return "it calls or prints";
    if (in.isVolatile) return "it has a volatile access";
  }
  return "";
}

class Pipeliner {
 public:
  Pipeliner(SoftwarePipelining& result, const PipelineRules& rules)
      : result_(result), function_(result.function), rules_(rules) {
    for (const ir::Variable& variable : function_.variables) names_.reserve(variable.name);
    for (const ir::Block& block : function_.blocks) labels_.reserve(block.label);
  }

  void run() {
    const auto predecessors = ir::predecessorsOf(function_);
    for (const BlockId block : predecessors.ids()) {
      const ir::Instruction& last = function_.blocks[block].code.back();
      if (last.op == Op::Branch && std::ranges::count(last.blocks, block) == 1)
        pipeline(block, predecessors[block]);
      layout_.push_back(block);
    }
    ir::reorderBlocks(function_, layout_);
    if (!result_.kernels.empty()) ir::mendLayout(function_);
  }

 private:
  VarId copyOf(VarId var) {
    ir::Variable variable = function_.variables[var];
    variable.name = names_.fresh(variable.name);
    variable.initial.reset();
    return function_.variables.add(std::move(variable));
  }

  /// All but the last definition of a variable get new names.
  void defineOnce(std::vector<ir::Instruction>& body) {
    std::map<VarId, int> left;
    std::map<VarId, VarId> present;
    for (const ir::Instruction& in : body)
      for (const VarId dest : in.dests) ++left[dest];
    for (ir::Instruction& in : body) {
      for (ir::Operand& arg : in.args)
        if (present.contains(arg.var)) arg.var = present[arg.var];
      for (VarId& dest : in.dests) {
        const VarId own = dest;
        dest = present[own] = --left[own] > 0 ? copyOf(own) : own;
      }
    }
  }

  void pipeline(BlockId block, const std::vector<BlockId>& predecessors) {
    std::vector<ir::Instruction> body = function_.blocks[block].code;
    const ir::Instruction branch = body.back();
    body.pop_back();
    if (const std::string why = whyUnfit(body); !why.empty())
      return result_.refused.push_back({branch.span, why});
    defineOnce(body);
    PipelinedLoop& loop =
        result_.loops.emplace_back(LoopGraph(std::move(body), rules_.model), rules_);
    loop.span = branch.span;
    const std::optional<Countdown> countdown = Countdown::of(loop.graph.operations, branch, block);
    loop.whyNot = !loop.schedule.ii ? "no overlap is shorter than one iteration on its own"
                  : !countdown      ? "its number of trips is not known on the way in"
                  : std::int64_t{loop.schedule.stages() + loop.unrolling} * loop.graph.size() >
                          kLongestPipeline
                      ? "its code would be too long"
                      : "";
    if (!loop.whyNot.empty() || !countdown) return;
    listIssues(loop);
    const BlockId way = emit(loop, *countdown, branch, block);
    for (const BlockId from : predecessors)
      if (from != block)
        std::ranges::replace(function_.blocks[from].code.back().blocks, block, way);
  }

  static VarId nameOf(const PipelinedLoop& loop, VarId var, int iteration) {
    const auto value = std::ranges::find(loop.values, var, &PipelinedLoop::Value::var);
    if (value == loop.values.end()) return var;
    return value->names[(iteration + value->names.size()) % value->names.size()];
  }

  void listIssues(PipelinedLoop& loop) {
    for (PipelinedLoop::Value& value : loop.values)
      for (value.names = {value.var};
           std::ssize(value.names) < value.needed || loop.unrolling % value.names.size() != 0;)
        value.names.push_back(copyOf(value.var));
    const int ii = loop.schedule.ii.value();
    const int filling = loop.schedule.stages() - 1;
    const int iterations = filling + loop.unrolling;
    for (int iteration = 0; iteration < iterations; ++iteration)
      for (int i = 0; i < loop.graph.size(); ++i) {
        ir::Instruction in = loop.graph.operations[i];
        for (ir::Operand& arg : in.args)
          if (arg.isVar())
            arg.var =
                nameOf(loop, arg.var, iteration - (loop.graph.definitionOf(arg.var) >= i ? 1 : 0));
        for (VarId& dest : in.dests) dest = nameOf(loop, dest, iteration);
        const int cycle = iteration * ii + loop.schedule.times[i];
        const Part part = cycle / ii < filling      ? Part::Prologue
                          : cycle / ii < iterations ? Part::Kernel
                                                    : Part::Epilogue;
        loop.code.push_back({part, cycle, iteration, i, std::move(in)});
      }
    std::ranges::stable_sort(loop.code, {}, &PipelinedLoop::Issue::cycle);
  }

  /// Returns the block by which the loop is now entered.
  BlockId emit(const PipelinedLoop& loop, const Countdown& countdown, const ir::Instruction& branch,
               BlockId original) {
    const auto add = [&](const char* label) {
      return layout_.emplace_back(function_.blocks.add({labels_.fresh(label)}));
    };
    const BlockId way = add("enter"), count = add("count"), prologue = add("prologue"),
                  kernel = add("kernel"), epilogue = add("epilogue");
    result_.kernels.insert(function_.blocks[kernel].label);
    const auto put = [&](BlockId block, ir::Instruction in) {
      if (in.span.line == 0) in.span = branch.span;
      function_.blocks[block].code.push_back(std::move(in));
    };
    const auto copy = [&](BlockId block, VarId to, VarId from) {
      if (to != from) put(block, {.op = Op::Copy, .dests = {to}, .args = {ir::Operand::of(from)}});
    };

    // `left` is what the counter has still to go after the iterations that are committed to.
    const int iterations = loop.schedule.stages() - 1 + loop.unrolling;
    const VarId left = function_.variables.add(
        {.name = names_.fresh("left"), .span = branch.span, .temporary = true});
    const auto goOnAfter = [&](BlockId block, int trips, BlockId next, BlockId otherwise) {
      if (trips > 0)
        put(block, {.op = Op::Sub,
                    .dests = {left},
                    .args = {ir::Operand::of(left), ir::Operand::literal(trips * countdown.step)}});
      put(block, {Op::Branch,
                  {},
                  {ir::Operand::of(left), ir::Operand::literal(0)},
                  {otherwise, next},
                  countdown.isInclusive ? Op::Lt : Op::Le});
    };
    put(way, {Op::Branch,
              {},
              {countdown.low, countdown.high},
              {original, count},
              countdown.isInclusive ? Op::Gt : Op::Ge});
    put(count, {.op = Op::Sub, .dests = {left}, .args = {countdown.high, countdown.low}});
    goOnAfter(count, iterations - 1, prologue, original);

    for (const PipelinedLoop::Value& value : loop.values)
      if (std::ranges::any_of(loop.graph.edges, [&](const LoopEdge& edge) {
            return edge.var == value.var && edge.distance > 0;
          }))
        copy(prologue, nameOf(loop, value.var, -1), value.var);
    for (const PipelinedLoop::Issue& issue : loop.code)
      put(std::array{prologue, kernel, epilogue}.at(static_cast<int>(issue.part)), issue.code);
    put(prologue, {.op = Op::Jump, .blocks = {kernel}});
    goOnAfter(kernel, loop.unrolling, kernel, epilogue);
    ir::Instruction& again = function_.blocks[kernel].code.back();
    std::swap(again.blocks[0], again.blocks[1]);
    again.test = countdown.isInclusive ? Op::Ge : Op::Gt;
    for (const PipelinedLoop::Value& value : loop.values)
      copy(epilogue, value.var, nameOf(loop, value.var, iterations - 1));
    put(epilogue, branch);
    return way;
  }

  SoftwarePipelining& result_;
  ir::Function& function_;
  const PipelineRules& rules_;
  NamePool names_;
  NamePool labels_;
  std::vector<BlockId> layout_;
};

}  // namespace

PipelinedLoop::PipelinedLoop(LoopGraph given, const PipelineRules& rules)
    : graph(std::move(given)),
      schedule(graph, rules.model, rules.branchTakesSlot,
               Trace(rules.records ? &recording : nullptr, {.stop = rules.stop})) {
  const int ii = schedule.ii.value_or(0);
  for (int i = 0; ii > 0 && i < graph.size(); ++i)
    for (const VarId var : graph.operations[i].dests) {
      Value& value = values.emplace_back(Value{var});
      for (const LoopEdge& edge : graph.edges)
        if (edge.var == var)
          value.lifetime =
              std::max(value.lifetime, schedule.times[edge.to] + ii * edge.distance -
                                           schedule.times[i] + (rules.countsLastCycle ? 1 : 0));
      value.needed = std::max(1, (value.lifetime + ii - 1) / ii);
      unrolling =
          std::min(kLongestPipeline, rules.unrollsByMultiple ? std::lcm(unrolling, value.needed)
                                                             : std::max(unrolling, value.needed));
    }
}

SoftwarePipelining::SoftwarePipelining(ir::Function given, const PipelineRules& rules)
    : function(std::move(given)) {
  if (!ir::predecessorsOf(function)[BlockId(0)].empty()) ir::addEntryBlock(function);
  Pipeliner(*this, rules).run();
}

}  // namespace spillway::schedule
