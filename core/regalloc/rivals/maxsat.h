// Finds the cheapest way to satisfy a formula, and proves that none is cheaper (weighted MaxSAT).
//
// The search is core-guided: OLL (Morgado, Dodaro and Marques-Silva, 2014) over the SAT solver
// CaDiCaL. It assumes that no penalty is paid. If that is impossible the solver names a "core", a
// set of penalties of which one at least must be paid. The lower bound rises by the least weight in
// the core; from then on one of them is free, and a second costs that weight again. Heavy penalties
// are assumed first, so that solutions turn up along the way. The search ends when the bound meets
// the best solution known. The first time that a question proves hard, it stops to improve that
// solution one penalty at a time, so as to have something to show if it must give up.
//
// Invariant: any solution costs the bound plus what it pays of the remaining penalties.
//
// Nothing here reads a clock, so a search that ends by itself takes the same path on every run.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

namespace spillway::regalloc::rivals {

/// A variable's number, or its negative for "not".
using Literal = int;

class MaxSat {
 public:
  using Weight = std::int64_t;

  /// Paid if its literal is true.
  struct Penalty {
    Literal literal;
    Weight weight;
  };

  struct Core {
    std::vector<int> penalties;  // Indices into those given to `minimise`.
    bool overlaps = false;       // It is one more, beyond what earlier cores have charged for.
    Weight rise = 0;
    Weight bound = 0;
  };

  struct Observer {
    std::function<Weight()> best;   // The cost of the best solution known, from any source.
    std::function<bool(int)> pays;  // Whether that solution pays this penalty.
    std::function<void()> solved;   // There is a new solution, which `holds` can read.
    std::function<void(const Core&)> bounded;
  };

  static constexpr std::int64_t kMostClauses = 5'000'000;

  /// The search gives up once `mustStop` holds, or the formula is full. Both are for good.
  explicit MaxSat(std::function<bool()> mustStop);
  ~MaxSat();

  bool isFull() const { return clauses_ > kMostClauses; }
  bool hasGivenUp() const { return isFull() || mustStop_(); }

  Literal fresh() { return ++variables_; }
  /// One at least must hold.
  void require(std::span<const Literal> clause);
  void require(std::initializer_list<Literal> clause) { require({clause.begin(), clause.end()}); }
  void requireAtMost(int most, std::span<const Literal> literals);
  /// Where the solver looks first.
  void suggest(Literal literal);

  /// Returns a lower bound, which equals `observer.best()` unless it gave up. If it did not, the
  /// formula now has only the cheapest solutions, so that a second call can choose among those by
  /// another measure.
  Weight minimise(std::span<const Penalty> penalties, const Observer& observer);
  bool holds(Literal literal) const;

 private:
  class Engine;
  class Search;

  /// Entry i of the result is true if more than i of the literals are. It has at most `cap`.
  std::vector<Literal> count(std::span<const Literal> literals, std::size_t cap);

  std::function<bool()> mustStop_;
  std::unique_ptr<Engine> engine_;
  std::int64_t clauses_ = 0;
  int variables_ = 0;
};

}  // namespace spillway::regalloc::rivals
