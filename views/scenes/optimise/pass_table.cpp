#include "views/scenes/optimise/pass_table.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/diagnostic.h"

namespace spillway::scenes::ssa {

const PassWords& wordsOn(std::string_view pass) {
  static const std::vector<PassWords> table = {
      {"propagate copies",
       "Copy propagation. In SSA form neither side of a copy can change, so whatever reads the "
       "copy "
       "can read its source.",
       {{"", "for each x := y, and each x := φ(y, y):"},
        {"propagate", "  make the uses of x read y"}}},
      {"fold constants",
       "Constant folding. What has constant operands is computed now, once, and the result is "
       "written "
       "into its uses.",
       {{"", "in reverse postorder:"},
        {"unreachable", "  drop a block that is cut off"},
        {"fold", "  compute what is known"},
        {"keep", "  but not what would fault"},
        {"dead", "  drop what a remainder replaces"},
        {"fuse", "  give a branch its comparison"},
        {"constant", "  write a constant into its uses"}}},
      {"propagate constants",
       "Conditional constant propagation finds constants and the edges that can be taken together. "
       "The stage “sccp” takes that step by step.",
       {{"fold", "decide branches, and make constants"},
        {"unreachable", "drop the blocks that were not visited"},
        {"constant", "write each constant into its uses"}}},
      {"number values",
       "Value numbering. The same operator on the same values gives the same result, so a "
       "dominating "
       "result can be reused.",
       {{"", "down the dominator tree:"},
        {"", "  look up (operator, operands)"},
        {"reuse", "  if found above: reuse that value"}}},
      {"widen arithmetic",
       "Widening. An int wraps at 32 bits and an address does not, so a counter can stand for an "
       "address only if it is proved never to wrap.",
       {{"", "in reverse postorder:"},
        {"", "  bound each operand by its size"},
        {"", "    and by the tests on the way here"},
        {"widen", "  if the result must fit: never wrap it"}}},
      {"hoist invariants",
       "Loop-invariant motion. What is the same on every trip can be computed once, before the "
       "loop.",
       {{"", "if all operands come from outside:"},
        {"keep", "  if it loads, may fault or may be"},
        {"keep", "    passed by: leave it"},
        {"hoist", "  else move it to the preheader"}}},
      {"remove dead code",
       "Dead-code removal. Start from what can be observed, and mark all that it depends on. The "
       "rest "
       "can go.",
       {{"", "mark output, stores, calls, branches,"},
        {"keep", "  and whatever may fault"},
        {"", "mark the operands of what is marked"},
        {"dead", "remove the rest"}}},
      {"hoist literals",
       "Literals. This machine has to load some literals into a register before it can use them. A "
       "loop need not do that on every trip.",
       {{"", "for each literal in a loop:"},
        {"", "  if the machine has to load it:"},
        {"literal", "    load it in the preheader"}}},
      {"hoist invariants and loads",
       "Loop-invariant motion again. Now that the loops test at the bottom, a preheader runs only "
       "if the body does, so even a load can go there.",
       {{"", "if all operands come from outside:"},
        {"keep", "  if a store or call may change it,"},
        {"keep", "    or it may be passed by: leave it"},
        {"hoist", "  else move it to the preheader"}}},
      {"reuse loads",
       "Redundant loads. A cell that has been loaded or stored still holds that value, until a "
       "store or a call may have changed it.",
       {{"", "down each path with no join:"},
        {"", "  forget what a store may change"},
        {"reuse", "  if the cell is known: reuse that"}}},
      {"decide branches",
       "Needless tests. The tests on the way to a branch, and the ranges of its operands, may have "
       "settled it already.",
       {{"", "bound each value by the tests above"},
        {"fold", "if a branch can go one way only: jump"}}},
      {"drop checks",
       "Needless checks. A division must first see that its divisor is not 0, unless that can be "
       "proved.",
       {{"", "bound each value by the tests above"},
        {"fold", "a divisor that is not 0 needs no check"},
        {"fold", "x / 2ⁿ is a shift if x ≥ 0"}}},
      {"regroup literals",
       "Regrouping. Two literals that are added one after the other can be added as one, so the "
       "second sum need not wait for the first.",
       {{"fold", "(a + c) + d is a + (c + d)"}, {"fold", "(a + c) * d is a * d + c * d"}}},
      {"cheapen arithmetic",
       "Cheaper operations. A shift is quicker than a multiplication, and needs no register for "
       "its literal.",
       {{"fold", "x * 2ⁿ is x << n"}}},
      {"drop wraps",
       "Needless wraps. The low bits of a sum or a product depend only on the low bits of its "
       "operands, so a chain of them need wrap only at its end.",
       {{"", "find the bytes that each reader heeds"},
        {"fold", "if none heeds the rest: do not wrap"}}},
      {"remove tail calls",
       "Tail calls. Where a function calls itself and then only returns, its frame is of no more "
       "use, so the call can be a jump.",
       {{"", "for each call of itself, then a return:"},
        {"keep", "  not if an address may point in here"},
        {"reshape", "  copy the arguments to the parameters"},
        {"reshape", "  jump to just after the entry"}}},
      {"inline calls",
       "Inlining. A copy of a small function takes the place of its call, and can then be "
       "optimised with what surrounds it.",
       {{"", "callees first; for each call:"},
        {"keep", "  not if recursive, or too large"},
        {"reshape", "  clone the callee, with new names"},
        {"reshape", "  copy the arguments in"},
        {"reshape", "  make each return a jump"}}},
      {"split conditions",
       "Two tests for one. A branch on “a and b” need not compute that: it can test a, and then b.",
       {{"reshape", "if a and b: test a, and then b"}}},
      {"thread jumps",
       "Jump threading. A block that has just set a flag knows how the test of that flag will go.",
       {{"", "for each jump to a short test:"},
        {"reshape", "  if it has set what is tested: copy it"}}},
      {"rotate loops",
       "Loop rotation. A loop that tests at its top takes a jump and a branch on each trip. With "
       "the test at the bottom it takes one.",
       {{"", "for each loop that tests at its top:"},
        {"reshape", "  copy the test to each way back"}}},
      {"promote memory",
       "Register promotion. A loop that stores a value and loads it on the next trip can keep it "
       "in a variable too.",
       {{"", "for each address that a loop leaves alone:"},
        {"reshape", "  if no other store can reach the cell:"},
        {"reshape", "    load it once, and follow the stores"}}},
      {"unroll loops",
       "Unrolling. A short loop spends much of its time on counting and testing, so let each trip "
       "do the work of several.",
       {{"", "for each loop of one block that counts:"},
        {"reshape", "  if its few trips are known: write all"},
        {"reshape", "  else do several while they last"}}},
      {"convert branches",
       "If-conversion. A branch that the machine guesses wrongly costs more than a few "
       "instructions that turn out needless.",
       {{"", "for each branch with two short arms:"},
        {"reshape", "  run both, and move conditionally"}}},
      {"merge versions",
       "Leaving SSA form. A phi needs no copy for an argument that has the same variable, so merge "
       "the values that are never live at once.",
       {{"", "for each argument of each phi:"},
        {"overlap", "  if the live ranges overlap: part them"},
        {"", "  else put both in one group"},
        {"merge", "give each group one variable"}}},
  };
  const auto words = std::ranges::find(table, pass, &PassWords::name);
  if (words == table.end()) throw InternalError(fmt::format("the pass “{}” has no words", pass));
  return *words;
}

}  // namespace spillway::scenes::ssa
