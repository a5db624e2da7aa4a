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
