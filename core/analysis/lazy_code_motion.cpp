#include "core/analysis/lazy_code_motion.h"

#include "core/analysis/control.h"
#include "core/opt/algebra.h"
#include "core/opt/tidy.h"

namespace spillway::analysis {
namespace {

using ir::Instruction;
using ir::Op;

/// Anticipation does not protect what can fault: that could rise above a `print`.
bool isMovable(const Instruction& in) {
  return (ir::isEvaluable(in.op) || in.op == Op::PtrAdd) && opt::isHarmless(in);
}

bool readsResultOf(const Instruction& reader, const Instruction& writer) {
  return std::ranges::find_first_of(reader.args, writer.dests, {}, &ir::Operand::var) !=
         reader.args.end();
}

/// Finds `use` and `kill`. Returns the expression of each statement that has one.
std::map<Place, int> survey(const Code& code, CodeMotion& motion) {
  const auto& variables = code.function.variables;
  std::map<std::pair<std::string, ir::Type>, int> known;
  std::map<Place, int> expressionAt;
  IdVector<VarId, std::vector<int>> readers(variables.size());
  for (const BlockId node : code.names.ids())
    for (const Place at : code.placesIn(node)) {
      if (!isMovable(code[at])) continue;
      const auto [entry, isNew] = known.try_emplace(
          {code.operationOf(code[at]), variables[code[at].dests[0]].type}, known.size());
      expressionAt[at] = entry->second;
      if (!isNew) continue;
      motion.expressions.push_back({entry->first.first, code[at]});
      for (const ir::Operand& arg : code[at].args)
        if (arg.isVar()) readers[arg.var].push_back(entry->second);
    }
  code.requireRoomFor(std::ssize(known), kMostSetEntries, "expression");

  motion.use = motion.kill = CodeMotion::Sets(code.graph.size(), Bits(known.size()));
  for (const auto& [at, expression] : expressionAt) motion.use[at.block].set(expression);
  for (const BlockId node : code.names.ids())
    for (const Instruction& in : code.function.blocks[node].code)
      for (const VarId var : in.dests)
        for (const int expression : readers[var]) motion.kill[node].set(expression);
  return expressionAt;
}

/// Each expression that is inserted anywhere gets one temporary.
void rewrite(const Code& code, const std::map<Place, int>& expressionAt, CodeMotion& motion) {
  ir::Function& function = motion.moved = code.function;
  NamePool names;
  for (const ir::Variable& variable : function.variables) names.reserve(variable.name);
  Bits inserted(motion.expressions.size());
  for (const Bits& here : motion.insert) inserted |= here;
  for (const int expression : membersOf(inserted)) {
    Instruction& in = motion.expressions[expression].computation;
    in.dests = {function.variables.add(
        {names.fresh("t"), function.variables[in.dests[0]].type, in.span, true})};
  }
  for (const auto& [at, expression] : expressionAt)
    if (Instruction& in = function.blocks[at.block].code[at.index];
        motion.replace[at.block][expression])
      in = {.op = Op::Copy,
            .dests = in.dests,
            .args = {ir::Operand::of(motion.expressions[expression].computation.dests[0])},
            .span = in.span};
  for (const BlockId node : code.names.ids()) {
    std::vector<Instruction>& statements = function.blocks[node].code;
    const SourceSpan span = statements[0].span;
    auto top = statements.begin();
    for (const int expression : membersOf(motion.insert[node])) {
      top = statements.insert(top, motion.expressions[expression].computation);
      top++->span = span;
    }
  }
}

}  // namespace

// A node may not compute an expression after it has changed one of the operands.
Code nodesForMotion(ir::Function function, const Conventions& conventions, bool countsStatements) {
  const auto cuts = [](const std::vector<Instruction>& above, const Instruction& next) {
    constexpr std::size_t kLongestNode = 200;
    return isMovable(next) &&
           (above.size() > kLongestNode ||
            std::ranges::any_of(above, std::bind_front(readsResultOf, std::cref(next))));
  };
  const auto byStatement = [&](const std::vector<Instruction>& above, const Instruction& next) {
    return isMovable(next) && (std::ranges::any_of(above, isMovable) || cuts(above, next));
  };
  return {std::move(function),
          {},
          {.countsStatements = countsStatements,
           .byStatement = !conventions.movesByBlock,
           .cuts = conventions.movesByBlock ? ir::Cuts(cuts) : ir::Cuts(byStatement),
           .hasEdgeNodes = true}};
}

CodeMotion::CodeMotion(const Code& code, const Run& run) {
  using enum flow::Direction;
  code.requireRoomFor(0, 0, "");
  const std::map<Place, int> expressionAt = survey(code, *this);
  const Blocks stranded = strandedBlocks(code.graph);
  const auto solve = [&](flow::Direction direction, bool isMust, auto effectOf) {
    SetProblem problem{direction, isMust, Bits(expressions.size()), {}, stranded};
    for (const BlockId n : code.names.ids()) problem.effects.add(effectOf(n));
    return SetFlow(code.graph, std::move(problem), {false, run.stop});
  };

  // It will be used on every path from here, with the operands that it has now.
  anticipated = solve(Backward, true, [&](BlockId n) { return Effect{use[n], kill[n]}; });
  // It would be at hand, if it were computed wherever it is anticipated.
  available = solve(Forward, true,
                    [&](BlockId n) { return Effect{anticipated.facts.in[n] - kill[n], kill[n]}; });
  for (const BlockId n : code.names.ids())
    earliest.add(anticipated.facts.in[n] - available.facts.in[n]);

  // On every path here it could have been computed, and has not been used since.
  postponable =
      solve(Forward, true, [&](BlockId n) { return Effect{earliest[n] - use[n], use[n]}; });
  const auto may = [&](BlockId n) { return earliest[n] | postponable.facts.in[n]; };
  for (const BlockId n : code.names.ids()) {
    Bits canWait = std::ranges::binary_search(stranded, n) ? Bits(expressions.size()) : ~use[n];
    for (const BlockId successor : code.graph.successors[n]) canWait &= may(successor);
    latest.add(may(n) - canWait);
  }

  // Some path from here reads the temporary.
  used = solve(Backward, false, [&](BlockId n) { return Effect{use[n] - latest[n], latest[n]}; });
  for (const BlockId n : code.names.ids()) {
    insert.add(latest[n] & used.facts.out[n]);
    replace.add(use[n] & (used.facts.out[n] | ~latest[n]));
  }
  rewrite(code, expressionAt, *this);
}

ir::Function CodeMotion::after() const {
  ir::Function function = moved;
  opt::removeEmptyBlocks(function);
  joinBlocks(function, [](const ir::Block& block) { return block.label.empty(); });
  mendLayout(function);
  return function;
}

}  // namespace spillway::analysis
