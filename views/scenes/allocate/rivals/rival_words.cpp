#include "views/scenes/allocate/rivals/rivals.h"

#include <array>

#include "views/scenes/allocate/allocate_words.h"
#include "views/scenes/allocate/rivals/progress.h"

namespace spillway::scenes::rivals {

using namespace regalloc::rivals;

std::string_view kindOf(const regalloc::Event& event) {
  constexpr std::array<std::string_view,
                       std::variant_size_v<decltype(regalloc::rivals::Event::what)>>
      kKinds = {"give-up", "spill",   "wake",  "intervals", "expire", "select", "spill", "seed",
                "bound",   "improve", "solve", "select",    "spill",  "pick",   "order", "select"};
  const auto* step = std::get_if<regalloc::RivalStep>(&event.what);
  if (step == nullptr) return scenes::kindOf(event);
  const Placed* placed = eventIn<Placed>(event);
  const Given* given = eventIn<Given>(event);
  return (placed != nullptr && placed->spilled) ||
                 (given != nullptr && given->why == Given::Why::NoneFree)
             ? "spill"
             : kKinds[step->what->what.index()];
}

Step describe(const GraphState& before, const regalloc::Event& event) {
  Step step = scenes::describe(before, event);
  step.kind = rivals::kindOf(event);
  step.hicount.reset();
  if (const auto* own = std::get_if<regalloc::RivalStep>(&event.what))
    for (const NodeId node : own->nodes) step.nodes.push_back(before.ownName(node));

  const Allocator allocator = before.round->settings.allocator;
  const auto narrate = allocator == Allocator::LinearScan ? describeScan
                       : allocator == Allocator::Optimal  ? describeSearch
                       : allocator > Allocator::Optimal   ? describeGreedy
                                                          : describeClassic;
  if (const std::string text = narrate(before, event, step); !text.empty())
    step.text = (event.overridden ? "Your choice. " : "") + text;
  return step;
}

}  // namespace spillway::scenes::rivals
