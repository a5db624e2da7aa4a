#include "core/opt/passes/sccp.h"

#include <deque>
#include <map>

#include "core/base/sets.h"
#include "core/ir/cfg.h"
#include "core/opt/passes/passes.h"

namespace spillway::opt {
namespace {

using namespace ir;

class Propagator {
 public:
  using Event = Sccp::Event;
  using Edge = Sccp::Edge;

  Propagator(Sccp& result, const Editor& editor, Sccp::Variations variations, Trace<Event>& trace)
      : result_(result), editor_(editor), zeroAbsorbs_(variations.zeroAbsorbs), trace_(trace) {
    if (variations.testsInform) dominators_.emplace(editor.function());
    for (const BlockId block : editor.function().blocks.ids())
      for (Place at{block, 0}; const Instruction& phi : phisOf(editor.function().blocks[block])) {
        for (int i = 0; i < std::ssize(phi.args); ++i)
          brought_[{phi.blocks[i], block}].push_back({at, i});
        ++at.index;
      }
  }

  void run() {
    for (edges_ = {{BlockId(), BlockId(0)}}; !edges_.empty() || !names_.empty();) {
      trace_.pollStop();
      edges_.empty() ? takeName() : takeEdge();
    }
  }

 private:
  void takeEdge() {
    const Edge edge = edges_.front();
    edges_.pop_front();
    result_.marked.insert(edge);
    for (const Use& use : brought_[edge]) meetInPhi(use);
    const bool isFirst = !result_.isVisited[edge.second];
    result_.isVisited[edge.second] = true;
    record({.kind = Event::Kind::Edge, .edge = edge, .isFirst = isFirst});
    const Block& block = editor_.function().blocks[edge.second];
    for (int i = 0; i < (isFirst ? std::ssize(block.code) : std::ssize(phisOf(block))); ++i)
      evaluate({edge.second, i});
  }

  void takeName() {
    const VarId name = names_.front();
    names_.pop_front();
    queuedNames_.erase(name);
    record({.kind = Event::Kind::Name, .name = name});
    std::vector<Place> uses = mapped(editor_.usesOf(name), &Use::at);
    makeSet(uses);
    for (const Place at : uses)
      if (result_.isVisited[at.block]) evaluate(at);
  }

  void evaluate(Place at) {
    const Instruction& in = editor_[at];
    if (isTerminator(in.op)) return evaluateEnd(at);
    if (!editor_.ssa().definesValue(in)) return;
    const VarId name = in.dests[0];
    const Constant before = result_.values[name];
    const Constant after = meet(before, resultOf(at));
    std::vector<Constant> operands;
    trace_.watch([&] {
      for (int i = 0; i < std::ssize(in.args); ++i) operands.push_back(operandOf({at, i}));
    });
    if (after != before) {
      result_.values[name] = after;
      for (const Use& use : editor_.usesOf(name))
        if (editor_[use.at].op == Op::Phi) meetInPhi(use);
      if (queuedNames_.insert(name).second) names_.push_back(name);
    }
    record({.kind = Event::Kind::Value,
            .at = at,
            .operands = std::move(operands),
            .before = before,
            .after = after});
  }

  /// Operands only go down. So a phi's meet is kept up to date, and is not worked out afresh for
  /// each of what may be thousands of edges.
  void meetInPhi(const Use& use) {
    Constant& all = meets_[editor_[use.at].dests[0]];
    all = meet(all, operandOf(use));
  }

  Constant operandOf(const Use& use) const {
    const Instruction& in = editor_[use.at];
    if (in.op != Op::Phi) return valueOf(in.args[use.argument], use.at.block);
    const Edge edge{in.blocks[use.argument], use.at.block};
    return result_.marked.contains(edge) ? valueOn(edge, in.args[use.argument]) : Constant();
  }

  Constant resultOf(Place at) {
    const Instruction& in = editor_[at];
    if (in.op == Op::Phi) return meets_[in.dests[0]];
    if (in.op == Op::Const || in.op == Op::Copy) return operandOf({at, 0});
    if (!isEvaluable(in.op)) return Constant::varies();
    const Constant a = operandOf({at, 0});
    const Constant b = operandOf({at, static_cast<int>(in.args.size()) - 1});
    if (zeroAbsorbs_ && in.op == Op::Mul && (a == Constant::of(0) || b == Constant::of(0)))
      return Constant::of(0);
    return fold(editor_.function(), in, a, b);
  }

  void evaluateEnd(Place at) {
    const Instruction& in = editor_[at];
    Constant choice = Constant::varies();  // The index of the block that it goes to.
    std::vector<Constant> operands;
    if (in.op == Op::Branch) {
      operands = mapped(in.args, [&](const Operand& arg) { return valueOf(arg, at.block); });
      const Constant a = operands[0];
      const Constant b = operands.size() == 2 ? operands[1] : Constant::of(0);
      if (a.isUndefined() || b.isUndefined()) choice = {};
      if (a.isLiteral() && b.isLiteral())
        choice = Constant::of(
            ir::evaluate(operands.size() == 2 ? in.test : Op::Ne, a.literal, b.literal) == 0);
    } else if (in.op == Op::Table) {
      operands = {valueOf(in.args[0], at.block)};
      const Word index = operands[0].literal;
      if (operands[0].isUndefined()) choice = {};
      if (operands[0].isLiteral() && index >= 0 && index + 1 < std::ssize(in.args))
        choice = Constant::of(in.args[index + 1].value);
    }
    for (int i = 0; i < std::ssize(in.blocks) && !choice.isUndefined(); ++i)
      if ((!choice.isLiteral() || choice.literal == i) &&
          queuedEdges_.emplace(at.block, in.blocks[i]).second)
        edges_.emplace_back(at.block, in.blocks[i]);
    if (in.op != Op::Return)
      record({.kind = Event::Kind::Branch, .at = at, .operands = operands, .after = choice});
  }

  /// Control has come to a block by way of the only edge into each of its dominators that has one.
  Constant valueOf(const Operand& operand, BlockId block) const {
    for (BlockId up = block; dominators_ && up.valid(); up = dominators_->parent(up))
      if (const flow::Blocks& from = dominators_->predecessors(up); from.size() == 1)
        if (const std::optional<Word> known = testedOn({from[0], up}, operand))
          return Constant::of(*known);
    return operand.isVar() ? result_.values[operand.var] : Constant::of(operand.value);
  }

  Constant valueOn(Edge edge, const Operand& operand) const {
    const std::optional<Word> known = dominators_ ? testedOn(edge, operand) : std::nullopt;
    return known ? Constant::of(*known) : valueOf(operand, edge.first);
  }

  /// The literal that the operand equals if control takes the edge.
  std::optional<Word> testedOn(Edge edge, const Operand& operand) const {
    const Instruction& in = editor_[editor_.terminatorOf(edge.first)];
    if (in.op != Op::Branch || in.args.size() != 2 || in.blocks[0] == in.blocks[1] ||
        !operand.isVar() || (edge.second == in.blocks[0] ? in.test : negated(in.test)) != Op::Eq)
      return std::nullopt;
    for (const int side : {0, 1})
      if (in.args[side].var == operand.var && !in.args[1 - side].isVar())
        return in.args[1 - side].value;
    return std::nullopt;
  }

  void record(Event event) {
    if (!trace_.recording()) return;
    event.edges.assign(edges_.begin(), edges_.end());
    event.names.assign(names_.begin(), names_.end());
    const std::size_t evidence = edges_.size() + names_.size() + event.operands.size();
    trace_.record(std::move(event), evidence);
  }

  Sccp& result_;
  const Editor& editor_;
  bool zeroAbsorbs_;
  std::optional<Dominators> dominators_;
  Trace<Event>& trace_;
  std::deque<Edge> edges_;
  std::deque<VarId> names_;
  std::set<Edge> queuedEdges_;  // Ever: an edge is marked once.
  std::set<VarId> queuedNames_;
  std::map<Edge, std::vector<Use>> brought_;  // The operands of phis that come by each edge.
  std::map<VarId, Constant> meets_;           // Of each phi's operands.
};

}  // namespace

// What has no definition is an input. To leave it undefined would delete both arms of its branch.
Sccp::Sccp(const Editor& editor, Variations variations, Trace<Event> trace)
    : isVisited(editor.function().blocks.size()) {
  for (const VarId var : editor.function().variables.ids())
    values.add(editor.definitionOf(var) ? Constant() : Constant::varies());
  Propagator(*this, editor, variations, trace).run();
}

void Sccp::apply(Editor& editor) const {
  using enum Rewritten::Reason;
  for (const BlockId block : isVisited.ids()) {
    if (!isVisited[block]) continue;
    const Place end = editor.terminatorOf(block);
    flow::Blocks taken = editor[end].blocks;
    std::erase_if(taken, [&](BlockId to) { return !marked.contains({block, to}); });
    if (taken.size() == 1 && editor[end].op != Op::Jump)
      editor.make(
          Rewritten{BranchKnown, end, {.op = Op::Jump, .blocks = taken, .span = editor[end].span}});
  }
  for (const BlockId block : isVisited.ids())
    if (!isVisited[block]) editor.make(BlockRemoved{block});

  for (const VarId var : values.ids()) {
    const std::optional<Place> at = editor.definitionOf(var);
    if (!at || !values[var].isLiteral()) continue;
    if (const Instruction& old = editor[*at]; old.op != Op::Const)
      editor.make(Rewritten{old.op == Op::Phi ? PhiOfOneValue : Evaluated,
                            *at,
                            {.op = Op::Const,
                             .dests = {var},
                             .args = {Operand::literal(values[var].literal)},
                             .span = old.span}});
  }
  for (const VarId var : values.ids()) {
    const auto takesIt = [&](const Use& use) {
      return takesLiteral(editor[use.at], editor.ssa().typeOf(var));
    };
    if (const auto at = editor.definitionOf(var);
        at && values[var].isLiteral() && std::ranges::any_of(editor.usesOf(var), takesIt))
      editor.make(Propagated{*at});
  }
}

void propagateConstants(Editor& editor) { Sccp(editor).apply(editor); }

}  // namespace spillway::opt
