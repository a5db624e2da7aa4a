// A tail call is followed only by the return of its result, perhaps through copies and jumps. One
// of the function itself becomes a parallel copy to the parameters, and a jump to just after the
// entry.
//
// Sums and products that wrap can be regrouped, so `return n + f(m)` is as good as a tail call: n
// goes into an accumulator, which every return adds to its own result.
#include <set>

#include "core/ir/cfg.h"
#include "core/opt/reshape/passes.h"

namespace spillway::opt {
namespace {

using namespace ir;

struct Tail {
  std::vector<Instruction> rest;   // What follows the call, and needs no result of it.
  std::optional<Instruction> sum;  // Its second argument is the other term.
};

std::optional<Tail> tailAfter(const Function& function, Place call, bool takesSums) {
  constexpr int kLongestTail = 40;
  const Instruction& own = function.blocks[call.block].code[call.index];
  std::set<VarId> holders(own.dests.begin(), own.dests.end());
  std::set<VarId> spoilt;  // They hold the result from before the sum.
  const auto holds = [&](const Operand& arg) { return holders.contains(arg.var); };
  Tail tail;
  Place at = call;
  for (int steps = 0; steps < kLongestTail; ++steps) {
    Instruction in = function.blocks[at.block].code[++at.index];
    if (in.op == Op::Return)
      return (in.args.empty() ? !function.result && !tail.sum : holds(in.args[0]))
                 ? std::optional(tail)
                 : std::nullopt;
    if (in.op == Op::Jump) {
      at = {in.blocks[0], -1};
      continue;
    }
    if (isTerminator(in.op) || !isPure(in.op) ||
        std::ranges::any_of(in.args, [&](const Operand& arg) { return spoilt.contains(arg.var); }))
      break;
    const auto reads = std::ranges::count_if(in.args, holds);
    if (reads == 0 && !tail.sum) {
      for (const VarId dest : in.dests) holders.erase(dest);
      tail.rest.push_back(std::move(in));
    } else if (reads == 1 && in.op == Op::Copy && in.dests.size() == 1) {
      holders.insert(in.dests[0]);
    } else if (reads == 1 && takesSums && !tail.sum && (in.op == Op::Add || in.op == Op::Mul)) {
      if (holds(in.args[1])) std::swap(in.args[0], in.args[1]);
      spoilt = std::exchange(holders, {in.dests[0]});
      spoilt.erase(in.dests[0]);
      tail.sum = std::move(in);
    } else {
      break;
    }
  }
  return std::nullopt;
}

class TailRemover {
 public:
  TailRemover(Reshaper& reshaper, bool takesSums)
      : reshaper_(reshaper), function_(reshaper.function), takesSums_(takesSums) {}

  void run() {
    std::vector<std::pair<Place, Tail>> tails;
    for (const BlockId block : function_.blocks.ids())
      for (Place at{block}; at.index < std::ssize(reshaper_.codeOf(block)); ++at.index) {
        const Instruction& in = reshaper_.codeOf(block)[at.index];
        std::optional<Tail> tail =
            callsItself(in) ? tailAfter(function_, at, takesSums_) : std::nullopt;
        if (!tail ||
            (tail->sum && sum_ && (tail->sum->op != sum_->op || tail->sum->size != sum_->size)))
          continue;
        if (!function_.storage.empty())
          return reshaper_.note({Reshaped::Kind::HasStorage, function_.name, in.span.line});
        if (tail->sum) sum_ = tail->sum;
        tails.emplace_back(at, std::move(*tail));
      }
    if (tails.empty()) return;
    openLoop();
    for (auto& [at, tail] : tails) {
      if (at.block.index == 0) at = {again_, at.index + shift_};
      jumpInstead(at, tail);
    }
  }

 private:
  bool callsItself(const Instruction& in) const {
    const auto typeOf = [&](const auto& each) { return reshaper_.ssa.typeOf(each); };
    return in.op == Op::Call && in.callee == function_.name &&
           !(function_.signature && function_.signature->named) &&
           std::ranges::equal(in.args, function_.parameters, {}, typeOf, typeOf);
  }

  Instruction accumulated(VarId dest, const Operand& term, SourceSpan span) const {
    return {.op = sum_.value().op,
            .dests = {dest},
            .args = {Operand::of(accumulator_), term},
            .span = span,
            .size = sum_.value().size};
  }

  void openLoop() {
    const BlockId entry(0);
    std::vector<Instruction> code = freshLocalsOf(function_);
    shift_ = static_cast<int>(code.size());
    again_ = reshaper_.addBlockAfter(entry, "again");
    std::ranges::move(std::exchange(reshaper_.codeOf(entry), {}), std::back_inserter(code));
    reshaper_.codeOf(again_) = std::move(code);
    if (sum_) {
      accumulator_ = reshaper_.ssa.addTemporary(sum_->op == Op::Add ? "sum" : "product", Type::Int,
                                                function_.span);
      reshaper_.codeOf(entry).push_back(
          assignment(accumulator_, Operand::literal(sum_->op == Op::Add ? 0 : 1), function_.span));
      for (const BlockId block : function_.blocks.ids()) {
        if (block == entry) continue;
        Instruction last = reshaper_.codeOf(block).back();
        if (last.op != Op::Return || last.args.empty()) continue;
        const Instruction total = accumulated(
            accumulator_, std::exchange(last.args[0], Operand::of(accumulator_)), last.span);
        reshaper_.endWith(block, {total, last});
      }
    }
    reshaper_.codeOf(entry).push_back(jumpTo(again_, function_.span));
  }

  void jumpInstead(Place at, const Tail& tail) {
    std::vector<Instruction>& code = reshaper_.codeOf(at.block);
    const Instruction call = code[at.index];
    code.resize(at.index);
    Instruction pass{.op = Op::Copy, .span = call.span};
    for (std::size_t i = 0; i < call.args.size(); ++i) {
      const VarId parameter = function_.parameters[i];
      Operand argument = call.args[i];
      if (!argument.isVar() || (tail.sum && !tail.rest.empty())) {
        const VarId next =
            reshaper_.ssa.addTemporary("next", reshaper_.ssa.typeOf(parameter), call.span);
        code.push_back(assignment(next, std::exchange(argument, Operand::of(next)), call.span));
      }
      pass.dests.push_back(parameter);
      pass.args.push_back(argument);
    }
    if (tail.sum) {
      code.insert(code.end(), tail.rest.begin(), tail.rest.end());
      code.push_back(accumulated(accumulator_, tail.sum->args[1], tail.sum->span));
    }
    if (!pass.dests.empty()) code.push_back(std::move(pass));
    code.push_back(jumpTo(again_, call.span));
    reshaper_.note({tail.sum ? Reshaped::Kind::TailSum : Reshaped::Kind::TailCall, function_.name,
                    call.span.line, tail.sum && tail.sum->op == Op::Mul ? 1 : 0});
  }

  Reshaper& reshaper_;
  Function& function_;
  bool takesSums_;
  std::optional<Instruction> sum_;  // All are of one operation and size.
  VarId accumulator_;
  BlockId again_;
  int shift_ = 0;
};

}  // namespace

std::vector<Instruction> freshLocalsOf(const Function& function) {
  std::vector<Instruction> code;
  for (const VarId var : readBeforeWritten(function))
    if (std::ranges::count(function.parameters, var) == 0)
      code.push_back({.op = Op::Undef, .dests = {var}, .span = function.span});
  return code;
}

void removeTailCalls(Reshaper& reshaper) { TailRemover(reshaper, false).run(); }
void removeTailCallsWithSums(Reshaper& reshaper) { TailRemover(reshaper, true).run(); }

}  // namespace spillway::opt
