// When a test of i may be made on f(i) = m × i + c instead. Arithmetic wraps, so it often may not.
#pragma once

#include <optional>

#include "core/ir/ir.h"

namespace spillway::opt {

/// The values that an induction variable has, from the first trip to the one that leaves the loop.
/// It goes from one to the other in equal steps, and does not wrap.
struct Sweep {
  Word first = 0;
  Word last = 0;
  Word step = 0;
};

/// The values at a test that stays in the loop while `i test limit`, if i gets there without
/// wrapping.
std::optional<Sweep> sweepOf(Word first, Word step, ir::Op test, Word limit, ir::WordSize word);

/// The same trips, for a value that is always `offset` ahead; if that does not wrap either.
std::optional<Sweep> shifted(const Sweep& sweep, Word offset, ir::WordSize word);

/// What is known about `i test limit`. Whatever is not a literal is absent.
struct TestFacts {
  ir::Op test = ir::Op::Lt;
  std::optional<Word> limit;
  std::optional<Word> m;
  std::optional<Word> c;
  std::optional<Sweep> sweep;
  bool endsSweep = false;        // This is the test that leaves the loop at `sweep->last`.
  bool isNarrowCounter = false;  // See `NarrowCounter`.
  ir::WordSize word;
};

struct Proof {
  enum class Kind {
    // It may.
    NoOverflow,  // So f keeps the order of the values, or reverses it.
    OddFactor,   // So f is one to one, which is all that = and ≠ need.
    ExactEnd,    // f takes its last value only once, so the loop can run until f(i) = f(last).
    NarrowEnd,   // Likewise, where the last value is worked out before the loop.
    // It may not.
    UnknownFactor,
    ZeroFactor,
    UnknownLimit,
    UnknownSweep,
    Overflow,
    FullWrap,
  };
  Kind kind = Kind::UnknownFactor;
  TestFacts facts;

  bool holds() const { return kind < Kind::UnknownFactor; }
};

Proof prove(const TestFacts& facts);

}  // namespace spillway::opt
