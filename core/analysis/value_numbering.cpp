// A load is an operation on its address and on the epoch of memory, which every store and call
// ends. A division may be reused, since the first would have faulted.
#include "core/analysis/value_numbering.h"

#include <list>

#include "core/analysis/gen_kill.h"
#include "core/opt/algebra.h"
#include "core/opt/passes/constant.h"

namespace spillway::analysis {
namespace {

using ir::Instruction;
using ir::Op;
using ir::Operand;
using Numbered = ValueNumbering::Numbered;
using How = Numbered::How;

class BlockNumberer {
 public:
  BlockNumberer(const Code& code, const Conventions& conventions)
      : code_(code), conventions_(conventions) {}

  Numbered number(Place at) {
    const Instruction& in = code_[at];
    Numbered step{at};
    step.operands = operandsOf(in);
    if (code_.changesMemory(in)) ++epoch_;
    std::vector<int> results = step.operands;
    if (in.op == Op::Copy || in.op == Op::Const) {
      step.how = How::Copied;
    } else if (isExpression(in) || ir::isAddress(in.op)) {
      results = {lookUp(step)};
      step.rewritten = cheaperThan(in, results[0]);
    } else if (isStore(in.op)) {
      step.how = How::Stored;
      step.value = step.operands.back();
      forward(in, step.operands);
    } else if (!in.dests.empty()) {
      step.how = How::Opaque;
      results =
          mapped(in.dests, [&](VarId) { return add({.madeAt = at, .operands = step.operands}); });
    }
    step.epoch = epoch_;
    if (!in.dests.empty()) step.value = results[0];
    if (step.value > 0 && records)
      step.holders.assign(holdersOf(step.value).begin(), holdersOf(step.value).end());
    for (std::size_t i = 0; i < in.dests.size(); ++i) hold(in.dests[i], results[i]);
    for (int value = 1; records && value <= std::ssize(nodes_); ++value)
      step.nodes.emplace_back(nodes_[value - 1])
          .holders.assign(holdersOf(value).begin(), holdersOf(value).end());
    return step;
  }

  bool records = false;

 private:
  struct Key {
    Op op;
    ir::Size size;
    ir::Type type;
    std::vector<Word> operands;
    int epoch = 0;

    auto operator<=>(const Key&) const = default;
  };
  using Holders = std::list<VarId>;

  ir::Type typeOf(VarId var) const {
    return var.valid() ? code_.function.variables[var].type : ir::Type::Int;
  }
  Holders& holdersOf(int value) { return holders_[value]; }

  int add(ValueNumbering::Node node) {
    nodes_.push_back(std::move(node));
    return static_cast<int>(nodes_.size());
  }

  void hold(VarId var, int value) {
    const auto [held, isNew] = numbers_.try_emplace(var);
    if (held->second.first == value) return;
    if (!isNew) holdersOf(held->second.first).erase(held->second.second);
    held->second = {value, holdersOf(value).insert(holdersOf(value).end(), var)};
  }

  int numberOf(const Operand& operand, ir::Type type) {
    if (operand.isVar()) {
      if (!numbers_.contains(operand.var)) hold(operand.var, add({}));
      return numbers_[operand.var].first;
    }
    int& value = table_[{Op::Const, ir::Size::Word, type, {operand.value}}];
    if (value == 0) value = add({.constant = operand});
    return value;
  }

  /// `M[a]` has an offset of 0, which is no operand. A phi's are those of other blocks.
  std::vector<int> operandsOf(const Instruction& in) {
    std::vector<int> operands;
    for (std::size_t i = 0; i < in.args.size() && in.op != Op::Phi && in.op != Op::Table; ++i) {
      const bool isOffset = i == 1 && (in.op == Op::ReadMemory || in.op == Op::WriteMemory);
      if (!ir::isAddress(in.op) && (!isOffset || in.args[i].isVar() || in.args[i].value != 0))
        operands.push_back(
            numberOf(in.args[i], in.op == Op::Const ? typeOf(in.dests[0]) : ir::Type::Int));
    }
    return operands;
  }

  int lookUp(Numbered& step) {
    const Instruction& in = code_[step.at];
    const ir::Type type = typeOf(in.dests[0]);
    Key key{in.op,
            in.size,
            type,
            {step.operands.begin(), step.operands.end()},
            isLoad(in.op) ? epoch_ : 0};
    if (ir::isAddress(in.op)) key.operands = {in.args[0].value};
    if (const std::optional<int> simple = ir::isEvaluable(in.op) ? simplified(step) : std::nullopt)
      return *simple;
    if (ir::commutes(in.op) && !conventions_.keepsOrder) std::ranges::sort(key.operands);
    const auto [entry, isNew] = table_.try_emplace(key);
    step.how = isNew ? How::New : How::Found;
    if (isNew) entry->second = add({.madeAt = step.at, .operands = step.operands});
    return entry->second;
  }

  /// By folding, or by an identity.
  std::optional<int> simplified(Numbered& step) {
    const Instruction& in = code_[step.at];
    const ir::Type type = typeOf(in.dests[0]);
    // Here a number stands for a variable.
    const auto asOperand = [&](int value) {
      return nodes_[value - 1].constant.value_or(Operand::of(VarId(value)));
    };
    const Operand a = asOperand(step.operands.front());
    const Operand b = asOperand(step.operands.back());
    if (!a.isVar() && !b.isVar() && !conventions_.leavesConstants) {
      const opt::Constant result =
          fold(code_.function, in, opt::Constant::of(a.value), opt::Constant::of(b.value));
      step.how = How::Folded;
      if (result.isLiteral()) return numberOf(Operand::literal(result.literal), type);
    }
    if (!conventions_.usesIdentities || in.args.size() != 2) return std::nullopt;
    step.how = How::Identity;
    const std::optional<Operand> same = opt::byIdentity(in.op, a, b);
    if (!same) return std::nullopt;
    return same->isVar() ? same->var.index : numberOf(*same, type);
  }

  /// A load from there finds what was stored, unless only some of its bits were.
  void forward(const Instruction& store, const std::vector<int>& operands) {
    if (conventions_.forgetsStores || store.isVolatile || store.size != ir::Size::Word) return;
    const Op load = store.op == Op::Store        ? Op::Load
                    : store.op == Op::StoreBytes ? Op::LoadBytes
                                                 : Op::ReadMemory;
    table_[{load,
            store.size,
            typeOf(store.args.back().var),
            {operands.begin(), operands.end() - 1},
            epoch_}] = operands.back();
  }

  std::optional<Instruction> cheaperThan(const Instruction& in, int value) {
    if (const std::optional<Operand>& constant = nodes_[value - 1].constant)
      return Instruction{.op = Op::Const, .dests = in.dests, .args = {*constant}, .span = in.span};
    const Holders& holders = holdersOf(value);
    if (holders.empty() || typeOf(holders.front()) != typeOf(in.dests[0])) return std::nullopt;
    return Instruction{
        .op = Op::Copy, .dests = in.dests, .args = {Operand::of(holders.front())}, .span = in.span};
  }

  const Code& code_;
  const Conventions& conventions_;
  std::vector<ValueNumbering::Node> nodes_;
  std::map<int, Holders> holders_;
  std::map<VarId, std::pair<int, Holders::iterator>> numbers_;
  std::map<Key, int> table_;
  int epoch_ = 0;
};

}  // namespace

ValueNumbering::ValueNumbering(const Code& code, const Conventions& conventions, const Run& run)
    : after(code.function) {
  Trace trace = run.trace(recording);
  for (const BlockId block : code.names.ids()) {
    BlockNumberer numberer(code, conventions);
    for (const Place at : code.placesIn(block)) {
      trace.pollStop();
      numberer.records = trace.recording();
      Numbered step = numberer.number(at);
      if (step.rewritten) after.blocks[block].code[at.index] = *step.rewritten;
      if (!code[at].dests.empty()) results.emplace_back(at, step.value);
      const std::size_t evidence = 10 * step.nodes.size();
      trace.record(std::move(step), evidence);
    }
  }
}

}  // namespace spillway::analysis
