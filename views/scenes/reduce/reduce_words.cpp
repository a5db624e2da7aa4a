#include "views/scenes/reduce/reduce_words.h"

#include <fmt/format.h>

#include "core/opt/reduce/profit.h"
#include "views/scenes/common/words.h"

namespace spillway::scenes::ssa {
namespace {

using namespace opt;

std::string reasonFor(Worth worth, const std::string& iv, const std::string& header) {
  switch (worth) {
    case Worth::AlreadyMade: return "That variable exists already, so it costs nothing.";
    case Worth::Product:
      return "A variable of its own needs only one addition for each step of " + iv + ".";
    case Worth::LeadsToProduct:
      return "It is only a sum, but once it is an induction variable, a product that reads it is a "
             "candidate too.";
    case Worth::EndsChain:
      return fmt::format(
          "It is only a sum, but {} will then have no use left, so one addition does the work of "
          "two.",
          iv);
    case Worth::StartsChain:
      return "It is only a sum, but all that reads it is a candidate too, so one addition will do "
             "the work of two.";
    case Worth::OutsideLoop:
      return fmt::format(
          "But it is not inside a loop that starts at {}: a new variable would add work to every "
          "trip, and save it once.",
          header);
    case Worth::TooSeldom:
      return fmt::format(
          "But it runs less often than {} steps, and a new variable would have to step along each "
          "time.",
          iv);
    case Worth::OnlyASum:
      return "But a new variable would only trade one addition for another, and take a register.";
    case Worth::TooLarge:
      return fmt::format(
          "But the cycle of {} has more than {} members, and each would have to be cloned.", iv,
          Profit::kMostMembers);
    case Worth::TooMany: break;
  }
  return fmt::format("But the loop at {} has {} new variables already, and each wants a register.",
                     header, Profit::kMostPerLoop);
}

class Narrator {
 public:
  explicit Narrator(const ReduceState& state) : state_(state), names_(state.names) {}

  Step operator()(const Visited& e) const {
    const std::string start =
        e.from.valid()
            ? fmt::format("{} reads {}, which has no number yet.", names_(e.from), names_(e.value))
            : fmt::format("A search starts at {}, the next value without a number.",
                          names_(e.value));
    return about(e.value, fmt::format("{0} Number it {1}, with low-link {1}, and push it.", start,
                                      e.number));
  }

  Step operator()(const LowLinked& e) const {
    const bool direct = state_.values[e.operand].number == e.low;
    return about(e.value, fmt::format("{} reads {}, which {} number {} on the stack. So the "
                                      "low-link of {} falls from {} to {}: it is part of a cycle.",
                                      names_(e.value), names_(e.operand), direct ? "is" : "reaches",
                                      e.low, names_(e.value), state_.values[e.value].low, e.low));
  }

  Step operator()(const Popped& e) const {
    const VarId root = state_.stack[state_.stack.size() - e.members.size()];
    const std::string pop =
        e.cyclic
            ? fmt::format("{} reaches nothing below itself on the stack, so the cycle {} pops.",
                          names_(root), asSet(names_(e.members)))
            : fmt::format("{} pops alone.", names_(root));
    Step step = about(root, pop + " " + describe(e.verdict, e.cyclic, state_));
    step.nodes = names_(e.members);
    return step;
  }

  Step operator()(const InductionFound& e) const {
    std::vector<std::string> constants;
    for (const std::string& name : names_(e.constants))
      if (std::ranges::count(constants, name) == 0) constants.push_back(name);
    Step step = about(
        e.members[0],
        fmt::format("{} is an induction variable. Its header is {}, its first block. Its region "
                    "constants, {}, are literals or are defined before that.",
                    asSet(names_(e.members)), names_(e.header), listed(constants)));
    step.nodes = names_(e.members);
    step.lists = {{"header", {names_(e.header)}}, {"constants", constants}};
    return step;
  }

  Step operator()(const Weighed& e) const {
    const std::string reason = reasonFor(e.worth, names_(e.candidate.a), names_(e.header));
    const std::string equation = names_(e.value) + " = " + inSymbols(names_, e.candidate);
    return about(e.value, pays(e.worth)
                              ? fmt::format("Replace {}. {}", equation, reason)
                              : fmt::format("{} could be reduced. {} It stays.", equation, reason));
  }

  Step operator()(const ReplaceEnded& e) const {
    const std::string& reduced = names_(e.reduced);
    const std::string outcome =
        e.family.valid()
            ? fmt::format("becomes a copy of {}, and is an induction variable in its turn", reduced)
            : fmt::format("has only to wrap {}. As it may wrap, it is no induction variable",
                          reduced);
    Step step = about(e.value, fmt::format("{} always equals {}, so {} {}.", reduced,
                                           inSymbols(names_, state_.calls[0].operation),
                                           names_(e.value), outcome));
    step.nodes.push_back(names_(e.reduced));
    return step;
  }

  Step operator()(const ReduceCalled& e) const {
    using enum ReduceCalled::Outcome;
    const std::string& result = names_(e.result);
    const std::string iv = names_(e.call.a);
    std::string text;
    if (e.outcome == ThroughCopy)
      text = fmt::format("{} is a copy, so reduce its source, {}.", iv, result);
    if (e.outcome == Hit)
      text = fmt::format("the table has it already, as {}.{}", result,
                         isBeingMade(e.result) ? " That closes the new cycle." : "");
    if (e.outcome == Cloned) {
      const bool isPhi = e.clone.op == ir::Op::Phi;
      text = fmt::format("clone the {} {} as {}, and enter it in the table first. {}",
                         isPhi ? "phi" : "step", iv, result,
                         e.call.op == ir::Op::Mul ? (isPhi ? "A product scales the start."
                                                           : "A product scales the step.")
                         : isPhi                  ? "A sum shifts the start."
                                                  : "A sum leaves the step as it is.");
    }
    return {.text = fmt::format("reduce({}): {}", asArguments(names_, e.call), text),
            .nodes = {iv, result},
            .line = e.clone.span.line,
            .state = std::array{"copy", "hit", "clone"}[static_cast<int>(e.outcome)]};
  }

  Step operator()(const ApplyCalled& e) const {
    using enum ApplyCalled::Outcome;
    const std::string result = names_(e.result);
    const ReduceState::Call& caller = state_.calls[e.depth - 1];
    const std::string purpose =
        caller.test.valid()
            ? "the limit"
            : fmt::format(
                  "the {} of {}",
                  state_.values[caller.clone].definition->op == ir::Op::Phi ? "start" : "step",
                  names_(caller.clone));
    std::string text;
    if (e.outcome == Folded) text = fmt::format("it folds to {}, with no instruction.", result);
    if (e.outcome == Hit) text = fmt::format("the table has it already, as {}.", result);
    if (e.outcome == Reduces)
      text =
          fmt::format("{} is an induction variable of an outer loop, so reduce that too.", result);
    if (e.outcome == Emitted)
      text = fmt::format("compute {} before the loop, at the end of {}.", names_.quote(e.emitted),
                         names_(e.block));
    return {.text = fmt::format("apply({}) for {}: {}", asArguments(names_, e.call), purpose, text),
            .nodes = {result},
            .line = e.emitted.span.line,
            .state = std::array{"fold", "hit", "reduce", "emit"}[static_cast<int>(e.outcome)]};
  }

  Step operator()(const OperandChanged&) const { return {}; }
  Step operator()(const TestFollowed& e) const { return describe(e, state_); }
  Step operator()(const TestReplaced& e) const { return describe(e, state_); }
  Step operator()(const TestKept& e) const { return describe(e, state_); }

 private:
  Step about(VarId value, std::string text) const {
    return {.text = std::move(text),
            .nodes = {names_(value)},
            .line = state_.values[value].definition->span.line};
  }

  bool isBeingMade(VarId clone) const {
    return std::ranges::count(state_.calls, clone, &ReduceState::Call::clone) > 0;
  }

  const ReduceState& state_;
  const Notation& names_;
};

}  // namespace

std::string_view signOf(ir::Op op) {
  if (op == ir::Op::Gt || op == ir::Op::And) return op == ir::Op::Gt ? ">" : "&";
  return op == ir::Op::Mul ? "×" : op == ir::Op::Add ? "+" : op == ir::Op::Sub ? "−" : "⊕";
}

std::string inSymbols(const Notation& names, const Operation& operation) {
  const auto& [op, a, b] = operation;
  if (op == ir::Op::PtrAdd) return fmt::format("&{}[{}]", names(b), names(a));
  return fmt::format("{} {} {}", names(a), signOf(op), names(b));
}

std::string asArguments(const Notation& names, const Operation& operation) {
  return fmt::format("{}, {}, {}", signOf(operation.op), names(operation.a), names(operation.b));
}

std::string_view kindOf(const ReduceEvent& event) {
  if (const auto* weighed = std::get_if<Weighed>(&event); weighed && !pays(weighed->worth))
    return "decline";
  constexpr std::array kKinds = {"visit",   "low-link", "scc",          "induction",
                                 "replace", "replaced", "reduce",       "apply",
                                 "",        "follow",   "test-replace", "test-keep"};
  static_assert(kKinds.size() == std::variant_size_v<ReduceEvent>);
  return kKinds[event.index()];
}

Step describe(const ReduceEvent& event, const ReduceState& state) {
  return std::visit(Narrator(state), event);
}

std::string describe(const Verdict& verdict, bool cyclic, const ReduceState& state) {
  using enum Verdict::Kind;
  const Notation& names = state.names;
  if (verdict.kind == Induction)
    return "Each member is a phi, or a member plus or minus a region constant.";
  if (verdict.kind == Parameter) return "It is an input, so it is a region constant in every loop.";

  const std::string it = names.quote(*state.values[verdict.member].definition);
  const std::string varies =
      verdict.kind != Varies
          ? ""
          : fmt::format("{} is no region constant, as it is not defined before {}",
                        names(verdict.operand), names(verdict.header));
  switch (verdict.kind) {
    case Candidate:
      return fmt::format(
          "{} is a candidate: it has an induction variable, {}, and a region constant, {}.", it,
          names(verdict.candidate.a), names(verdict.candidate.b));
    case OtherOperation:
      return fmt::format(
          "It is no induction variable: {} is no phi, and no sum or difference of integers.", it);
    case TwoMembers:
      return fmt::format(
          "It is no induction variable: {} combines two members, so its step is not constant.", it);
    case Reversed:
      return fmt::format("It is no induction variable: {} turns the sign of a member.", it);
    case Varies:
      return fmt::format("It is no {}: in {}, {}.", cyclic ? "induction variable" : "candidate", it,
                         varies);
    case NoArithmetic:
      return fmt::format("{} is no product, sum or difference of integers, so it is no candidate.",
                         it);
    case Wraps:
      return fmt::format(
          "It is no {}: nothing proves that {} never wraps, and a reduced variable, "
          "which fills a word, would not wrap with it.",
          cyclic ? "induction variable" : "candidate", it);
    case Traps:
      return fmt::format(
          "{} traps on overflow and a reduced variable would not, so it is no candidate.", it);
    default:
      return fmt::format("{} has no induction variable to scale or shift, so it is no candidate.",
                         it);
  }
}

}  // namespace spillway::scenes::ssa
