#include "core/opt/reduce/counter.h"

#include "core/ir/operations.h"
#include "core/opt/algebra.h"
#include "core/opt/reduce/classify.h"

namespace spillway::opt {
namespace {

using namespace ir;

/// What the phi has on every edge into the loop, if it has `step` on every back edge.
std::optional<Operand> startOf(const ValueGraph& graph, VarId phi, VarId step) {
  const Instruction& definition = graph[phi].definition;
  std::optional<Operand> start;
  for (std::size_t i = 0; i < definition.args.size(); ++i) {
    const Operand& arg = definition.args[i];
    if (graph.dominators.dominates(graph[phi].block, definition.blocks[i])) {
      if (arg.var != step) return std::nullopt;
    } else {
      if (keyOf(start.value_or(arg)) != keyOf(arg)) return std::nullopt;
      start = arg;
    }
  }
  return start;
}

bool isNarrow(const ValueGraph& graph, const Operand& value) {
  if (!value.isVar()) return kWord32.fits(value.value);
  return graph.ssa.function.variables[value.var].size != Size::Word ||
         graph[value.var].definition.size != Size::Word;
}

std::optional<Word> strideOf(const Instruction& step, WordSize word) {
  const Op op = wrapping(step.op);
  if (op != Op::Add && op != Op::Sub) return std::nullopt;
  const Operand& amount = step.args[step.args[0].isVar() ? 1 : 0];
  if (amount.isVar() || amount.value == word.min()) return std::nullopt;
  return op == Op::Add ? amount.value : -amount.value;
}

/// The relation that keeps the loop going, if this test runs on every trip and can end it.
std::optional<Op> stayingRelation(const ValueGraph& graph, BlockId header, const Test& test) {
  const Loops& loops = graph.loops;
  if (!loops.contains(header, test.block) || !loops.runsEveryTrip(header, test.block))
    return std::nullopt;
  const std::vector<BlockId>& targets = graph.ssa.function.blocks[test.block].code.back().blocks;
  const bool staysIfTrue = loops.contains(header, targets[0]);
  if (staysIfTrue == loops.contains(header, targets[1])) return std::nullopt;
  return staysIfTrue ? test.relation : negated(test.relation);
}

}  // namespace

IdVector<FamilyId, std::vector<Test>> testsOf(const ValueGraph& graph) {
  IdVector<FamilyId, std::vector<Test>> tests(graph.families.size());
  for (const BlockId block : graph.dominators.reversePostorder()) {
    const Instruction& branch = graph.ssa.function.blocks[block].code.back();
    if (branch.op != Op::Branch) continue;
    const auto note = [&](const Operand& iv, Op relation, const Operand& limit) {
      const BlockId header = graph.headerOf(iv);
      if (!header.valid() || !graph.isRegionConstant(limit, header)) return;
      const FamilyId family = graph[iv.var].family;
      if (!graph.families[family].source.valid() && graph.ssa.typeOf(iv) == Type::Int &&
          graph.ssa.typeOf(limit) == Type::Int)
        tests[family].push_back({block, iv.var, relation, limit});
    };
    if (branch.args.size() == 1) {
      note(branch.args[0], Op::Ne, Operand::literal(0));
    } else {
      note(branch.args[0], branch.test, branch.args[1]);
      note(branch.args[1], mirrored(branch.test), branch.args[0]);
    }
  }
  return tests;
}

std::optional<Counter> counterOf(const ValueGraph& graph, FamilyId family,
                                 std::span<const Test> tests) {
  const ValueGraph::Family& iv = graph.families[family];
  if (iv.members.size() != 2 || !graph.loops.isHeader(iv.header)) return std::nullopt;
  const VarId phi = iv.members[0];
  const VarId step = iv.members[1];
  const WordSize word{8 * bytesOf(graph[step].definition.size, graph.ssa.function.word)};
  const std::optional<Operand> start = startOf(graph, phi, step);
  const std::optional<Word> stride = strideOf(graph[step].definition, word);
  if (!start || start->isVar() || !stride) return std::nullopt;

  for (const Test& test : tests) {
    const std::optional<Op> stays = stayingRelation(graph, iv.header, test);
    if (!stays || test.limit.isVar()) continue;
    const bool onPhi = test.value == phi;
    const Word first = onPhi ? start->value : *evaluate(Op::Add, start->value, *stride, word);
    const std::optional<Sweep> sweep = sweepOf(first, *stride, *stays, test.limit.value, word);
    if (!sweep) continue;
    Counter counter{phi, test.block, onPhi ? sweep : shifted(*sweep, -*stride, word),
                    onPhi ? shifted(*sweep, *stride, word) : sweep};
    counter.stepNeverOverflows = counter.ofPhi && counter.ofStep;
    return counter;
  }
  return std::nullopt;
}

std::optional<NarrowCounter> narrowCounterOf(const ValueGraph& graph, const Test& test) {
  const ValueGraph::Family& iv = graph.families[graph[test.value].family];
  if (graph.ssa.function.word != kWord64 || iv.members.size() != 2 || iv.members[0] != test.value ||
      !graph.loops.isHeader(iv.header))
    return std::nullopt;
  const Instruction& step = graph[iv.members[1]].definition;
  const std::optional<Operand> start = startOf(graph, test.value, iv.members[1]);
  const Word stride = strideOf(step, kWord64).value_or(0);
  const std::optional<Op> stays = stayingRelation(graph, iv.header, test);
  if (!start || !stays || step.size != Size::Word || !isNarrow(graph, *start) ||
      !isNarrow(graph, test.limit))
    return std::nullopt;
  const Op upwards = stride < 0 ? mirrored(*stays) : *stays;
  if ((stride != 1 && stride != -1) || (upwards != Op::Lt && upwards != Op::Le))
    return std::nullopt;
  return NarrowCounter{*start, stride, upwards == Op::Le};
}

}  // namespace spillway::opt
