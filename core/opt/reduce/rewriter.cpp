#include "core/opt/reduce/rewriter.h"

#include "core/ir/operations.h"
#include "core/opt/reduce/classify.h"

namespace spillway::opt {
namespace {

using namespace ir;

// Past this depth of calls, `apply` leaves outer loops alone.
constexpr int kDeepestCall = 200;

std::optional<Operand> folded(const Operation& operation, WordSize word) {
  const auto& [op, a, b] = operation;
  if (op == Op::PtrAdd) return byIdentity(op, b, a);
  if (!a.isVar() && !b.isVar()) return Operand::literal(*evaluate(op, a.value, b.value, word));
  return byIdentity(op, a, b);
}

}  // namespace

Rewriter::Rewriter(ValueGraph& graph, const CostOf& costOf, Trace<ReduceEvent>& trace)
    : graph_(graph), profit_(graph, costOf), trace_(trace) {
  for (const Variable& variable : graph.ssa.function.variables)
    stemsInUse_.insert(variable.name.substr(0, variable.name.find('.')));
}

bool Rewriter::replace(VarId value, const Operation& candidate) {
  const Worth worth =
      cloneInTable(candidate).valid() ? Worth::AlreadyMade : profit_.ofCandidate(value, candidate);
  trace_.record(Weighed{value, candidate, graph_.headerOf(candidate.a), worth});
  if (!pays(worth)) return false;

  const SourceSpan span = graph_[value].definition.span;
  const VarId reduced = reduce(candidate, {}, span, 1);
  const Size size = graph_[value].definition.size;
  const bool isExact = size == Size::Word;
  graph_[value].definition = {.op = isExact ? Op::Copy : Op::Wrap,
                              .dests = {value},
                              .args = {Operand::of(reduced)},
                              .span = span,
                              .size = size};
  if (isExact) graph_[value].family = graph_[reduced].family;
  trace_.record(ReplaceEnded{value, reduced, graph_[value].family});
  return true;
}

VarId Rewriter::reduce(const Operation& operation, FamilyId family, SourceSpan span, int depth) {
  using enum ReduceCalled::Outcome;
  const VarId iv = operation.a.var;
  Instruction definition = graph_[iv].definition;
  if (definition.op == Op::Copy) {
    trace_.record(ReduceCalled{operation, depth, ThroughCopy, definition.args[0].var});
    return reduce({operation.op, definition.args[0], operation.b}, family, span, depth + 1);
  }
  if (const VarId known = cloneInTable(operation); known.valid()) {
    trace_.record(ReduceCalled{operation, depth, Hit, known});
    return known;
  }

  definition.op = wrapping(definition.op);
  definition.size = Size::Word;
  definition.span = span;
  if (!family.valid()) family = newFamily(graph_[iv].family);
  const VarId clone = graph_.addClone(iv, operation, std::move(definition), family);
  table_[keyFor(operation)] = clone;  // This is what ends the recursion round the cycle.
  trace_.record(ReduceCalled{operation, depth, Cloned, clone, family,
                             graph_.families[family].header, graph_[clone].definition});
  rewriteOperands(clone, operation, depth + 1);
  return clone;
}

// A product scales both the start and the step. A sum shifts only the start.
void Rewriter::rewriteOperands(VarId clone, const Operation& operation, int depth) {
  const Instruction old = graph_[clone].definition;
  const FamilyId source = graph_[operation.a.var].family;
  const Purpose purpose{old.op == Op::Phi ? "start" : "step", graph_.families[source].header,
                        old.span};
  for (int i = 0; i < std::ssize(old.args); ++i) {
    const Operation onOperand{operation.op, old.args[i], operation.b};
    Operand now;
    if (old.args[i].isVar() && graph_[old.args[i].var].family == source)
      now = Operand::of(reduce(onOperand, graph_[clone].family, old.span, depth));
    else if (operation.op == Op::Mul || old.op == Op::Phi)
      now = apply(onOperand, purpose, depth);
    else
      continue;
    graph_[clone].definition.args[i] = now;
    trace_.record(OperandChanged{clone, graph_[clone].definition});
  }
  if (operation.op == Op::PtrAdd && old.op != Op::Phi) stepByCells(clone, purpose, depth);
}

// A pointer has no sum or difference: it can only be moved on, by a number of cells.
void Rewriter::stepByCells(VarId clone, const Purpose& purpose, int depth) {
  Instruction step = graph_[clone].definition;
  if (graph_.ssa.typeOf(step.args[1]) == Type::Pointer) std::swap(step.args[0], step.args[1]);
  if (std::exchange(step.op, Op::PtrAdd) == Op::Sub)
    step.args[1] = apply({Op::Sub, Operand::literal(0), step.args[1]}, purpose, depth);
  graph_[clone].definition = step;
  trace_.record(OperandChanged{clone, step});
}

Operand Rewriter::apply(const Operation& operation, const Purpose& purpose, int depth) {
  using enum ApplyCalled::Outcome;
  if (const std::optional<Operand> result = folded(operation, graph_.ssa.function.word)) {
    trace_.record(ApplyCalled{operation, depth, Folded, *result});
    return *result;
  }
  if (const auto entry = table_.find(keyFor(operation));
      entry != table_.end() &&
      graph_.isRegionConstant(Operand::of(entry->second), purpose.header)) {
    trace_.record(ApplyCalled{operation, depth, Hit, Operand::of(entry->second)});
    return Operand::of(entry->second);
  }
  const BlockId block = placeFor(operation, purpose.header);
  if (const auto reduction = asReduction(operation, block); reduction && depth < kDeepestCall) {
    trace_.record(ApplyCalled{operation, depth, Reduces, reduction->a});
    return Operand::of(reduce(*reduction, {}, purpose.span, depth + 1));
  }

  Instruction emitted{.op = operation.op, .args = {operation.a, operation.b}, .span = purpose.span};
  if (operation.op == Op::PtrAdd) std::swap(emitted.args[0], emitted.args[1]);
  const VarId result = graph_.addAtEnd(block, std::move(emitted), purpose.name);
  table_[keyFor(operation)] = result;
  trace_.record(ApplyCalled{operation, depth, Emitted, Operand::of(result),
                            graph_[result].definition, block});
  return Operand::of(result);
}

Rewriter::Key Rewriter::keyFor(const Operation& operation) {
  return {operation.op, keyOf(operation.a), keyOf(operation.b)};
}

VarId Rewriter::cloneInTable(const Operation& operation) const {
  const auto entry = table_.find(keyFor(operation));
  return entry != table_.end() && graph_[entry->second].family.valid() ? entry->second : VarId();
}

// The new variables are p, q and so on, as far as the user has left those letters free.
FamilyId Rewriter::newFamily(FamilyId source) {
  constexpr std::string_view kLetters = "pquvwxyz";
  std::string stem;
  do {
    const std::size_t round = stemsTried_ / kLetters.size();
    stem = kLetters[stemsTried_++ % kLetters.size()] + (round > 0 ? std::to_string(round + 1) : "");
  } while (stemsInUse_.contains(stem));
  const BlockId header = graph_.families[source].header;
  profit_.noteNewFamily(header);
  return graph_.families.add({.header = header, .source = source, .stem = stem});
}

/// An inner loop's start or step may be a candidate in an outer loop.
std::optional<Operation> Rewriter::asReduction(const Operation& operation, BlockId neededIn) const {
  const auto qualifies = [&](const Operation& candidate) {
    const BlockId header = graph_.headerOf(candidate.a);
    return header.valid() && graph_.isRegionConstant(candidate.b, header) &&
           profit_.paysInOuterLoop(candidate, neededIn);
  };
  if (operation.op == Op::Gt || operation.op == Op::And) return std::nullopt;
  if (qualifies(operation)) return operation;
  const Operation swapped{operation.op, operation.b, operation.a};
  return commutes(operation.op) && qualifies(swapped) ? std::optional(swapped) : std::nullopt;
}

// The paper puts a new value just after the later of its operands. That may be far from the loop,
// on paths that never enter it. Here it goes just before the outermost loop that it can leave.
BlockId Rewriter::placeFor(const Operation& operation, BlockId header) const {
  while (true) {
    const BlockId block = graph_.dominators.parent(header);
    header = graph_.loops.around(block);
    if (!header.valid() || !graph_.isRegionConstant(operation.a, header) ||
        !graph_.isRegionConstant(operation.b, header))
      return block;
  }
}

}  // namespace spillway::opt
