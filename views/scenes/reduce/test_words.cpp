// The sentences for test replacement: each gives the proof, or the reason why there is none.
#include <fmt/format.h>

#include <bit>

#include "views/scenes/reduce/reduce_words.h"

namespace spillway::scenes::ssa {
namespace {

using namespace opt;

/// A large power of two reads better as one.
std::string numberOf(Word number) {
  const auto size =
      number < 0 ? 0 - static_cast<std::uint64_t>(number) : static_cast<std::uint64_t>(number);
  if (size < (1U << 20) || !std::has_single_bit(size)) return std::to_string(number);
  return fmt::format("{}2^{}", number < 0 ? "-" : "", std::countr_zero(size));
}

/// "q = i × 4 + a".
std::string equationOf(const Notation& names, VarId value, const std::vector<Derivation>& chain) {
  std::string formula = names(value);
  bool isSum = false;
  for (const auto& [op, constant, reduced] : chain) {
    const std::string term = constant.isVar() ? names(constant) : numberOf(constant.value);
    if (isSum && op == ir::Op::Mul) formula = fmt::format("({})", formula);
    if (op == ir::Op::PtrAdd)
      formula = fmt::format("&{}[{}]", term, formula);
    else
      formula = fmt::format("{} {} {}", formula, signOf(op), term);
    isSum = op != ir::Op::Mul;
  }
  return names(chain.back().reduced) + " = " + formula;
}

std::string argumentFor(const Proof& proof, const std::string& i, const std::string& reduced) {
  using enum Proof::Kind;
  const TestFacts& facts = proof.facts;
  const std::string m = facts.m ? numberOf(*facts.m) : "";
  const std::string sweep =
      !facts.sweep ? ""
                   : fmt::format("{} goes from {} to {}", i, numberOf(facts.sweep->first),
                                 numberOf(facts.sweep->last));
  switch (proof.kind) {
    case NoOverflow:
      return fmt::format("{}, and {} cannot overflow on the way, so the order of the values is {}.",
                         sweep, reduced, *facts.m < 0 ? "just reversed" : "kept");
    case OddFactor:
      return fmt::format(
          "The factor {} is odd, so different values of {} give different values of {}, even if it "
          "wraps.",
          m, i, reduced);
    case ExactEnd:
      return fmt::format(
          "{0} may wrap, so its order proves nothing. But {1}, too few steps of {2} to come round, "
          "so test {0} for its last value.",
          reduced, sweep,
          numberOf(facts.word.wrap(static_cast<std::uint64_t>(*facts.m) * facts.sweep->step)));
    case NarrowEnd:
      return fmt::format(
          "{0} goes by 1 between narrow integers, too few trips for {1} to come round. So count "
          "the trips before the loop, "
          "as none if {0} starts past its limit, and test {1} for its last value.",
          i, reduced);
    case UnknownFactor:
      return "the factor is known only at run time. It may be 0, or negative, and the scaled test "
             "would then be wrong.";
    case ZeroFactor:
      return fmt::format(
          "the factor is 0 in a word's arithmetic, so {} never changes and cannot count the trips.",
          reduced);
    case UnknownLimit:
      return "the limit is known only at run time. Scaled, it may overflow, and the loop would "
             "then end at the wrong trip.";
    case UnknownSweep:
      return fmt::format(
          "the values that {} takes are not known, so nothing proves that {} does not wrap.", i,
          reduced);
    case Overflow:
      return fmt::format("{}, and {} may overflow on the way, which would upset the order.", sweep,
                         reduced);
    case FullWrap: break;
  }
  return fmt::format(
      "{}, and with a factor of {} that takes {} right round the word. It would reach its last "
      "value too soon.",
      sweep, m, reduced);
}

Step about(BlockId block, const ReduceState& state, std::vector<std::string> nodes,
           std::string text) {
  return {.text = std::move(text),
          .nodes = std::move(nodes),
          .line = state.terminators[block].span.line};
}

}  // namespace

Step describe(const TestFollowed& event, const ReduceState& state) {
  const Notation& names = state.names;
  const std::string& i = names(event.value);
  const std::string& reduced = names(event.chain.back().reduced);
  return about(event.block, state, {i, reduced},
               fmt::format("{} is left only to count, and its links lead to {}. {}", i,
                           equationOf(names, event.value, event.chain),
                           argumentFor(event.proof, i, reduced)));
}

Step describe(const TestReplaced& event, const ReduceState& state) {
  const Notation& names = state.names;
  std::string text =
      fmt::format("{} becomes {}, so the test no longer needs the old counter.",
                  names.quote(state.terminators[event.block]), names.quote(event.now));
  if (event.stepThatCannotTrap.valid())
    text += " Within those bounds its step cannot trap, so that can go too.";
  return about(event.block, state, names(event.now.args), text);
}

Step describe(const TestKept& event, const ReduceState& state) {
  using enum TestKept::Reason;
  const Notation& names = state.names;
  const std::string& i = names(event.value);
  const std::string equation =
      event.chain.empty() ? "" : equationOf(names, event.value, event.chain);
  std::string why;
  switch (event.reason) {
    case NothingDerived:
      why = fmt::format("No reduced variable is derived from {}, so there is nothing else to test.",
                        i);
      break;
    case UsedElsewhere:
      why = fmt::format("{} needs the counter anyway, so a test of {} would save nothing.",
                        names.quote(event.obstacle), equation);
      break;
    case StepMayTrap:
      why = fmt::format("The step {} may trap, so the counter has to stay whatever is tested.",
                        names.quote(event.obstacle));
      break;
    case Pointer:
      why = fmt::format("{} is a pointer, and the language cannot compare pointers.", equation);
      break;
    case OtherTest:
      why = fmt::format("It could be made on {}, but another test keeps {} alive.", equation, i);
      break;
    case Unproved:
      why = fmt::format("{}, but {}", equation,
                        argumentFor(event.proof, i, names(event.chain.back().reduced)));
  }
  return about(event.block, state, {i},
               fmt::format("{} stays. {}", names.quote(state.terminators[event.block]), why));
}

}  // namespace spillway::scenes::ssa
