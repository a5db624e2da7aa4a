// The chordal allocator, and the rounds that carry out a local allocator's plan.
#include <fmt/format.h>

#include "views/scenes/allocate/rivals/narrator.h"
#include "views/scenes/allocate/rivals/rivals.h"
#include "views/scenes/common/words.h"

namespace spillway::scenes::rivals {
namespace {

using namespace regalloc;
using namespace regalloc::rivals;

class GreedyNarrator : public RivalNarrator {
 public:
  using RivalNarrator::RivalNarrator;

  std::string tell(const Built&) const {
    step_.words["allocator"] = spell(state_.round->settings).at("allocator");
    const char* const aim =
        allocator() == Allocator::Chordal
            ? state_.round->code ? "The code has the names of SSA form, so its graph needs no more "
                                   "registers than there are values live at once."
                                 : "If it is chordal, a maximum cardinality search will colour it "
                                   "with the fewest registers."
        : state_.round->code
            ? "Each block has been allocated on its own, as the stage “local” shows, and each stay "
              "of a value in a register is now a node."
            : "A bare graph has no blocks, so the costliest nodes simply go first.";
    return fmt::format("{} has {}. {}", theGraph(), contents(), aim);
  }

  std::string tell(const Relieved& e) const {
    about(e.node);
    step_.line = e.line;
    return fmt::format(
        "Spill {}: {} are live {}, and K is {}. Of those that could go, it costs least, {}.",
        name(e.node), listed(names(e.live), 6),
        e.line > 0 ? fmt::format("on line {}", e.line) : "at the entry", k_,
        state_.problem().nodes[e.node].pri);
  }

  std::string tell(const Picked& e) const {
    step_.nodes = {state_.ownName(e.node)};
    step_.numbers["weight"] = std::ssize(e.earlier);
    return fmt::format(
        "Pick {}, of weight {}: {}. {}", name(e.node), e.earlier.size(),
        e.earlier.empty() ? "no neighbour of it is picked yet"
                          : fmt::format("its picked {} {}",
                                        e.earlier.size() == 1 ? "neighbour is" : "neighbours are",
                                        listed(names(e.earlier))),
        e.tied.empty() ? "No other is as heavy."
                       : fmt::format("{} {} as heavy, but later by name.", listed(names(e.tied), 3),
                                     e.tied.size() == 1 ? "is" : "are"));
  }

  std::string tell(const Ordered& e) const {
    step_.numbers = {{"maxlive", e.maxLive}, {"heaviest", e.heaviest}};
    const std::string live = e.maxLive > 0 ? fmt::format(" MAXLIVE is {}.", e.maxLive) : "";
    if (e.chordless.valid())
      return fmt::format(
          "The graph is not chordal: the neighbours that were picked before {} do not all "
          "interfere. This order still gives a valid colouring, but perhaps not the least.{}",
          name(e.chordless), live);
    return fmt::format(
        "Each node's earlier neighbours all interfere, so the graph is chordal. The greatest "
        "weight was {}, so the largest clique has {}, and so many colours will do.{}",
        e.heaviest, counted(e.heaviest + 1, "node"), live);
  }

  std::string tell(const Given& e) const {
    about(e.node);
    if (e.why == Given::Why::NoneFree)
      return fmt::format("Spill {}: its neighbours have all the registers that it could take.",
                         name(e.node));
    step_.reg = state_.colourName(e.node, after(e.node).colour);
    const char* const why = event_.overridden              ? ""
                            : e.why == Given::Why::Planned ? ", as was planned"
                            : e.why == Given::Why::Biased  ? ", which the other end of its move has"
                                                           : ", the lowest that no neighbour has";
    return fmt::format("Select {} for {}{}.", step_.reg, name(e.node), why);
  }

  std::string tell(const Uncoloured&) const {
    return "Something was spilled, so the code will change, and each reload will get a name of its "
           "own.";
  }
};

}  // namespace

std::string describeGreedy(const GraphState& before, const regalloc::Event& event, Step& step) {
  return tell(GreedyNarrator(before, event, step), event);
}

}  // namespace spillway::scenes::rivals
