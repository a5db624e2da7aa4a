// Everything here is computed in 128 bits, where it is exact.
#include "core/opt/reduce/proof.h"

#include "core/ir/operations.h"

namespace spillway::opt {
namespace {

using ir::Op;
using Wide = __int128;

bool fits(Wide value, ir::WordSize word) { return value >= word.min() && value <= word.max(); }

Wide magnitude(Wide value) { return value < 0 ? -value : value; }

/// How many steps it takes until `i test limit` fails, where it holds at first.
std::optional<Wide> stepsToFail(Wide first, Wide step, Op test, Wide limit) {
  if (test == Op::Eq) return 1;
  const Wide end = test == Op::Le ? limit + 1 : test == Op::Ge ? limit - 1 : limit;
  const Wide distance = end - first;
  if ((distance > 0) != (step > 0) || (test == Op::Ne && distance % step != 0)) return std::nullopt;
  return (magnitude(distance) + magnitude(step) - 1) / magnitude(step);
}

}  // namespace

std::optional<Sweep> sweepOf(Word first, Word step, Op test, Word limit, ir::WordSize word) {
  if (ir::evaluate(test, first, limit) == 0) return Sweep{first, first, step};
  const std::optional<Wide> steps =
      step == 0 ? std::nullopt : stepsToFail(first, step, test, limit);
  if (!steps || !fits(first + *steps * step, word)) return std::nullopt;
  return Sweep{first, static_cast<Word>(first + *steps * step), step};
}

std::optional<Sweep> shifted(const Sweep& sweep, Word offset, ir::WordSize word) {
  if (!fits(Wide{sweep.first} + offset, word) || !fits(Wide{sweep.last} + offset, word))
    return std::nullopt;
  return Sweep{sweep.first + offset, sweep.last + offset, sweep.step};
}

Proof prove(const TestFacts& facts) {
  using enum Proof::Kind;
  if (!facts.m) return {UnknownFactor, facts};
  const Wide m = *facts.m;
  if (m == 0) return {ZeroFactor, facts};

  // f is linear, so if it fits at both ends of the sweep it fits everywhere between.
  const auto staysExact = [&](Word i) { return fits(m * i + *facts.c, facts.word); };
  if (facts.c && facts.limit && facts.sweep && staysExact(*facts.limit) &&
      staysExact(facts.sweep->first) && staysExact(facts.sweep->last))
    return {NoOverflow, facts};
  if ((facts.test == Op::Eq || facts.test == Op::Ne) && m % 2 != 0) return {OddFactor, facts};

  if (!facts.sweep && facts.isNarrowCounter && magnitude(m) < Wide{1} << 30)
    return {NarrowEnd, facts};
  if (!facts.limit) return {UnknownLimit, facts};
  if (!facts.sweep) return {UnknownSweep, facts};
  if (!facts.endsSweep) return {Overflow, facts};
  const Wide travel = magnitude(m) * magnitude(Wide{facts.sweep->last} - facts.sweep->first);
  return {travel < Wide{1} << facts.word.bits ? ExactEnd : FullWrap, facts};
}

}  // namespace spillway::opt
