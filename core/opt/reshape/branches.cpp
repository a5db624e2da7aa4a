// Three ways to make fewer tests and jumps, each by copying a little code.
#include <ranges>

#include "core/flow/loops.h"
#include "core/ir/blocks.h"
#include "core/opt/reshape/passes.h"

namespace spillway::opt {
namespace {

using namespace ir;

/// The last of these instructions to write the variable.
const Instruction* lastWrite(std::span<const Instruction> code, VarId var) {
  for (const Instruction& in : std::views::reverse(code))
    if (std::ranges::count(in.dests, var) > 0) return &in;
  return nullptr;
}

/// If the branch tests `a and b` or `a or b` of two truth values that still hold.
std::optional<Instruction> junctionIn(const Ssa& ssa, std::span<const Instruction> code) {
  const Instruction& branch = code.back();
  const Instruction* junction = branch.op == Op::Branch && branch.args.size() == 1
                                    ? lastWrite(code, branch.args[0].var)
                                    : nullptr;
  if (junction == nullptr || (junction->op != Op::And && junction->op != Op::Or))
    return std::nullopt;
  const auto at = static_cast<std::size_t>(junction - code.data());
  for (const Operand& arg : junction->args) {
    const Instruction* source = lastWrite(code.first(at), arg.var);
    const bool isTruth = ssa.typeOf(arg) == Type::Bool ||
                         (source != nullptr && infoOf(source->op).has(OpInfo::Compares));
    if (!arg.isVar() || !isTruth || lastWrite(code.subspan(at), arg.var) != nullptr)
      return std::nullopt;
  }
  return *junction;
}

/// Whether the code has given a literal, or a comparison, to all that the branch reads.
bool settles(std::span<const Instruction> code, std::span<const Instruction> test) {
  const Instruction& branch = test.back();
  return std::ranges::all_of(branch.args, [&](const Operand& arg) {
    if (!arg.isVar()) return true;
    const Instruction* source =
        lastWrite(test, arg.var) == nullptr ? lastWrite(code, arg.var) : nullptr;
    return source != nullptr &&
           (source->op == Op::Const ||
            (branch.args.size() == 1 && infoOf(source->op).has(OpInfo::Compares)));
  });
}

}  // namespace

void splitConditions(Reshaper& reshaper) {
  for (const BlockId block : reshaper.function.blocks.ids())
    while (const std::optional<Instruction> junction =
               junctionIn(reshaper.ssa, reshaper.codeOf(block))) {
      const BlockId second = reshaper.addBlockAfter(block, junction->op == Op::And ? "and" : "or");
      Instruction& branch = reshaper.codeOf(block).back();
      reshaper.codeOf(second) = {branch};
      reshaper.codeOf(second)[0].args = {junction->args[1]};
      branch.args = {junction->args[0]};
      branch.blocks[junction->op == Op::And ? 0 : 1] = second;
      reshaper.note({Reshaped::Kind::Split, reshaper.function.variables[junction->dests[0]].name,
                     branch.span.line});
    }
}

// A loop's header is left alone: a way round it would be a second way into the loop.
void threadJumps(Reshaper& reshaper) {
  constexpr int kMostCopied = 4;
  const flow::Graph graph(reshaper.function);
  const flow::DepthFirstWalk walk(graph);
  const auto isHeader = [&](BlockId block) {
    return std::ranges::any_of(graph.predecessors[block],
                               [&](BlockId from) { return walk.isAncestor(block, from); });
  };
  for (const BlockId block : walk.postorder()) {
    if (reshaper.codeOf(block).back().op != Op::Jump) continue;
    const BlockId next = reshaper.codeOf(block).back().blocks[0];
    const std::vector<Instruction> test = reshaper.codeOf(next);
    if (test.back().op != Op::Branch || weightOf(test) > kMostCopied ||
        !settles(reshaper.codeOf(block), test) || isHeader(next))
      continue;
    reshaper.endWith(block, test);
    reshaper.note({Reshaped::Kind::Threaded, reshaper.labelOf(next), test.back().span.line});
  }
}

void rotateLoops(Reshaper& reshaper) {
  constexpr int kMostCopied = 12;
  constexpr std::size_t kMostLatches = 4;
  const Dominators dominators(reshaper.function);
  const flow::Loops loops(dominators);
  for (const BlockId header : std::views::reverse(dominators.preorder())) {
    if (!loops.isHeader(header)) continue;
    const auto leaves = [&](BlockId block) {
      return std::ranges::any_of(dominators.graph().successors[block],
                                 [&](BlockId to) { return !loops.contains(header, to); });
    };
    const std::vector<Instruction> test = reshaper.codeOf(header);
    const flow::Blocks& latches = loops.latches(header);
    const auto isPlain = [&](BlockId latch) {
      return !leaves(latch) && std::ranges::count(reshaper.codeOf(latch).back().blocks, header) > 0;
    };
    if (test.back().op != Op::Branch || !leaves(header) || weightOf(test) > kMostCopied ||
        latches.size() > kMostLatches || !std::ranges::all_of(latches, isPlain))
      continue;
    for (const BlockId latch : latches) reshaper.endWith(reshaper.blockOnEdge(latch, header), test);
    reshaper.note({Reshaped::Kind::Rotated, reshaper.labelOf(header), test.back().span.line});
  }
  reshaper.finish();
  mergeBlocks(reshaper.function);
  reshaper.renumbered();
}

}  // namespace spillway::opt
