// Each block knows what some cells hold, from the loads and stores above it. A block with one
// predecessor goes on from there, and any other starts afresh.
#include "core/opt/aliases.h"
#include "core/opt/passes/passes.h"

namespace spillway::opt {
namespace {

using namespace ir;

constexpr std::size_t kMostKnown = 24;

/// Returns whether the load has gone.
bool reuse(Editor& editor, Place at, const Instruction& earlier) {
  const Instruction load = editor[at];
  const Operand value =
      Aliases::loads(earlier) ? Operand::of(earlier.dests[0]) : earlier.args.back();
  if (editor.ssa().typeOf(value) != editor.ssa().typeOf(load.dests[0]) ||
      (Aliases::loads(earlier) && earlier.size != load.size))
    return false;
  const bool isNarrow = load.size != Size::Word && load.size != Size::F32;
  if (Aliases::loads(earlier) || (value.isVar() && !isNarrow))
    editor.make(Replaced{
        Aliases::loads(earlier) ? Replaced::Reason::LoadedBefore : Replaced::Reason::StoredBefore,
        at, value.var});
  else
    editor.make(Rewritten{Rewritten::Reason::Stored,
                          at,
                          {.op = isNarrow ? Op::Wrap : Op::Const,
                           .dests = load.dests,
                           .args = {value},
                           .span = load.span,
                           .size = load.size}});
  return true;
}

}  // namespace

void reuseLoads(Editor& editor) {
  const Dominators dominators(editor.function());
  const Aliases aliases(editor.function());
  IdVector<BlockId, std::vector<Place>> knownAfter(editor.function().blocks.size());
  for (const BlockId block : dominators.reversePostorder()) {
    std::vector<Place>& known = knownAfter[block];
    if (dominators.predecessors(block).size() == 1)
      known = knownAfter[dominators.predecessors(block)[0]];
    for (const Place at : editor.placesIn(block)) {
      const bool isPlain = !editor[at].isVolatile &&
                           (Aliases::stores(editor[at]) ||
                            (Aliases::loads(editor[at]) && editor.ssa().definesValue(editor[at])));
      if (isPlain && Aliases::loads(editor[at])) {
        const auto same = std::ranges::find_if(known, [&](Place earlier) {
          return aliases.of(editor[earlier], editor[at]) == Aliases::Answer::Same;
        });
        if (same != known.end() && reuse(editor, at, Instruction(editor[*same]))) continue;
      }
      std::erase_if(known,
                    [&](Place earlier) { return aliases.disturbs(editor[at], editor[earlier]); });
      if (isPlain) known.push_back(at);
      if (known.size() > kMostKnown) known.erase(known.begin());
    }
  }
}

}  // namespace spillway::opt
