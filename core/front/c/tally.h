// A count of the instructions that the statements parsed so far are sure to become.
//
// The true count comes with translation, which has to wait for the whole file. This one lets a
// file that is far too long be refused before most of its tree is built.
#pragma once

#include "core/front/c/tree.h"
#include "core/front/refusals.h"

namespace spillway::front::c {

class Tally {
 public:
  /// Code that cannot be reached is left out, so only what surely can be is counted.
  bool reachable = false;

  void add(const Expr* expr) {
    if (expr != nullptr) add(expr->instructions, expr->span);
  }

  /// A test begins two blocks, each of which has a terminator. One may swallow the comparison.
  void addTest(const Expr* test) { add(test->instructions + 1, test->span); }

  /// For a statement with no other inside it.
  void addSimple(const Stmt& stmt) {
    using enum Stmt::Kind;
    add(stmt.value);
    for (const Expr* expr : stmt.exprs) add(expr);
    for (const Stmt::Kind leaves : {Goto, Break, BreakSwitch, Continue, Return, Die, Stabilize})
      if (stmt.kind == leaves) reachable = false;
  }

 private:
  void add(int instructions, SourceSpan span) {
    if (reachable) checkInstructionCount(count_ += instructions, span);
  }

  std::int64_t count_ = 0;
};

}  // namespace spillway::front::c
