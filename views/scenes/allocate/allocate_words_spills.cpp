#include "views/scenes/allocate/allocate_words_spills.h"

#include <fmt/format.h>

#include "views/scenes/allocate/allocate_words.h"
#include "views/scenes/common/words.h"
#include "views/scenes/interference/graph_frame.h"

namespace spillway::scenes {

using namespace regalloc;

std::string SpillNarrator::operator()(const DeadCopy& e) const {
  about(e.node);
  std::string text = fmt::format(
      "Delete {}: it is written by one copy{} and never read, so the copy goes and the node leaves "
      "the graph.",
      name(e.node), e.moves.empty() ? "" : fmt::format(", {},", state_.name(e.moves[0])));
  if (const int degree = state_.nodes[e.node].degree; degree > 0)
    text += fmt::format(" Its degree was {}.", degree);
  if (e.moves.empty()) return text;
  const NodeId source = state_.src(e.moves[0]);
  if (state_.nodes[source].state != NodeState::Pseudo) return text;
  return text + fmt::format(" The cost of {} falls from {} to {}.", name(source),
                            state_.nodes[source].pri, after(source).pri);
}

std::string SpillNarrator::operator()(const PotentialSpill& e) const {
  const Rank& rank = e.rank;
  about(rank.node);
  std::string outcome = rank.unused && !rank.excluded
                            ? " It is marked SPILLED at once."
                            : " It goes on the stack, and may yet find a register.";
  if (!e.lost.empty()) outcome += " " + lose(e.lost);
  return fmt::format(
      "Potential spill {}: {}", name(rank.node),
      whySpilled(state_, rank, e.lowest, event_.overridden, "every node is high", outcome));
}

std::string SpillNarrator::operator()(const ActualSpill& e) const {
  about(e.node);
  if (!e.tried)
    return fmt::format(
        "Actual spill {}: it was marked SPILLED when it was pushed, so no register is sought.",
        name(e.node));
  if (isPair(e.node))
    return fmt::format("Actual spill {}: {}.", name(e.node),
                       state_.problem().pairs.empty()
                           ? "no two of the K registers are an even/odd pair"
                           : "its neighbours hold at least half of every even/odd pair");
  return fmt::format("Actual spill {}: its neighbours hold {}, so none is left for it.",
                     name(e.node),
                     k_ == 1 ? "the only register" : fmt::format("all {} registers", k_));
}

std::string SpillNarrator::operator()(const Displaced& e) const {
  about(e.victim);
  return fmt::format(
      "{} was made by an earlier spill, so spilling it would achieve nothing. Its neighbour {} "
      "goes to memory in its place.",
      name(e.node), name(e.victim));
}

std::string SpillNarrator::operator()(const Uncoloured&) const {
  return fmt::format(
      "There was an actual spill, so the code will change and this colouring cannot stand: every "
      "node gives its register back. {}",
      state_.trail.empty()
          ? "The trail is empty, so there is no merge to undo."
          : fmt::format("The trail holds {} to undo.", counted(std::ssize(state_.trail), "merge")));
}

std::string SpillNarrator::operator()(const Undone& e) const {
  about(e.entry.move);
  return fmt::format(
      "Undo {}{}. It was coalesced in a graph without the potential spills, so it may not be "
      "safe in the next round's. It is marked BRIGGS_MOVE.",
      state_.name(e.entry.move),
      e.entry.absorbed.valid()
          ? fmt::format(": {} parts from {}", name(e.entry.absorbed), state_.ownName(e.survivor))
          : "");
}

std::string SpillNarrator::operator()(const SlotsMerged& e) const {
  about(e.move);
  step_.lists["survivor"] = {state_.ownName(e.survivor)};
  const Problem::Node& survivor = state_.problem().nodes[e.survivor];
  const std::string outcome =
      survivor.isInMemory()
          ? fmt::format("{} moves into {}{}", name(e.absorbed),
                        survivor.memoryRegister ? "the memory register " : "", survivor.name)
          : fmt::format("{} and {} will share a slot", name(e.absorbed), name(e.survivor));
  return fmt::format(
      "Coalesce {} in memory: both ends are there and they do not interfere, so {}. The move, of "
      "cost {}, would have been a load and a store; now it vanishes.",
      state_.name(e.move), outcome, state_.problem().moves[e.move].cost);
}

std::string SpillNarrator::operator()(const Propagated& e) const {
  step_.nodes = ownNames(e.group);
  step_.state = nameOf(e.spills() ? NodeState::Spilled : state_.nodes[e.group[0]].state);
  std::vector<std::string>& moves = step_.lists["vanishing"];
  for (const MoveId move : e.moves) moves.push_back(state_.name(move));
  const std::string group = listed(names(e.group), 3);
  const std::string sum = fmt::format(
      "in memory {} would cost {}, and {} would vanish, saving 2 × {} = {}",
      e.group.size() == 1 ? "it" : "they", e.pri, listed(moves, 3), e.savings / 2, e.savings);
  if (!e.spills())
    return fmt::format("Do not propagate the spill to {}: {}. {} > {}, so it would not pay.", group,
                       sum, e.pri, e.savings);
  return fmt::format(
      "Propagate the spill to {}: {}. {} ≤ {}, so it costs nothing, and frees a register.", group,
      sum, e.pri, e.savings);
}

std::string SpillNarrator::operator()(const SlotGiven& e) const {
  about(e.node);
  const int width = state_.problem().nodes[e.node].width();
  const std::string slot = step_.words["slot"] = slotName(after(e.node).slot, width);
  std::vector<std::string>& held = step_.lists["prohibited"];
  for (const NodeId holder : e.holders)
    held.push_back(slotName(state_.slotOf[holder], state_.problem().nodes[holder].width()));
  std::ranges::stable_sort(held, naturalLess);
  held.erase(std::unique(held.begin(), held.end()), held.end());
  const std::string taken = held.empty() ? "no neighbour has a slot yet"
                                         : fmt::format("its neighbours hold {}", listed(held, 4));
  if (e.sharers.empty())
    return fmt::format("Give {} {}: {}, so the frame grows.", name(e.node), slot,
                       held.empty() ? "this round has no slot for it yet"
                                    : taken + ", and this round has no other for it");
  return fmt::format(
      "Give {} {}: {}. It does not interfere with {}, so they share, and the frame does not grow.",
      name(e.node), slot, taken, listed(names(e.sharers), 3));
}

std::string SpillNarrator::operator()(const Rewritten& e) const {
  std::vector<std::string> stored;
  std::vector<std::string> constants;
  std::vector<std::string> dropped;
  for (const Rewritten::Spill& spill : e.spills) {
    step_.nodes.push_back(state_.ownName(spill.node));
    if (state_.resolve(spill.node) != spill.node &&
        !state_.problem().nodes[state_.resolve(spill.node)].isInMemory())
      continue;
    (spill.slot.valid()     ? stored
     : spill.rematerialised ? constants
                            : dropped)
        .push_back(name(spill.node));
  }
  for (const auto& [field, count] :
       {std::pair("folded", e.folded), {"recomputed", e.recomputed}, {"reused", e.reused}})
    if (count > 0) step_.numbers[field] = count;

  std::string text = "Rewrite the code:";
  if (!stored.empty())
    text += fmt::format(" {} now {} in memory, with {} and {}.", listed(stored, 4),
                        stored.size() == 1 ? "lives" : "live", counted(e.stores, "store"),
                        counted(e.loads, "load"));
  if (e.folded > 0)
    text += fmt::format(" {} the slot as a memory operand instead.",
                        counted(e.folded, "instruction") + (e.folded == 1 ? " takes" : " take"));
  if (e.reused > 0)
    text += fmt::format(" {} the value still in an earlier temporary.",
                        counted(e.reused, "use") + (e.reused == 1 ? " finds" : " find"));
  if (!constants.empty())
    text += fmt::format(
        " {} {} no slot, and {} made again at {}.", listed(constants, 3),
        constants.size() == 1 ? "is a constant, so it needs" : "are constants, so they need",
        constants.size() == 1 ? "is" : "are", counted(e.recomputed, "use"));
  if (!dropped.empty())
    text += fmt::format(" {} {} dropped: a slot will break any cycle instead.", listed(dropped, 3),
                        dropped.size() == 1 ? "is" : "are");
  if (!e.renamed.empty())
    text += fmt::format(" {} from before the first potential spill {} for good.",
                        counted(std::ssize(e.renamed), "merge"),
                        e.renamed.size() == 1 ? "stays" : "stay");
  return text + " Then start again.";
}

// Shared phrases.

void SpillNarrator::about(NodeId node) const {
  step_.nodes = {state_.ownName(node)};
  step_.state = nameOf(after(node).state);
}

void SpillNarrator::about(MoveId id) const {
  const Problem::Move& move = state_.problem().moves[id];
  step_.nodes = {state_.ownName(move.dst), state_.ownName(move.src)};
  step_.state = nameOf(
      std::ranges::find(event_.moves, id, &std::pair<MoveId, MoveFacts>::first)->second.state);
  if (const machine::Instruction* copy = state_.instructionAt(move.at))
    step_.line = copy->span.line;
}

const NodeFacts& SpillNarrator::after(NodeId node) const {
  return std::ranges::find(event_.nodes, node, &std::pair<NodeId, NodeFacts>::first)->second;
}

std::string SpillNarrator::lose(const std::vector<MoveId>& moves) const {
  std::vector<std::string>& lost = step_.lists["lost"];
  for (const MoveId move : moves) lost.push_back(state_.name(move));
  return fmt::format("{} {} LOST.", listed(lost, 3), lost.size() == 1 ? "is" : "are");
}

std::vector<NodeId> SpillNarrator::sorted(std::vector<NodeId> nodes) {
  std::ranges::sort(nodes);
  return nodes;
}

std::vector<std::string> SpillNarrator::names(const std::vector<NodeId>& nodes) const {
  return mapped(sorted(nodes), [&](NodeId node) { return name(node); });
}

std::vector<std::string> SpillNarrator::ownNames(const std::vector<NodeId>& nodes) const {
  return mapped(nodes, [&](NodeId node) { return state_.ownName(node); });
}

}  // namespace spillway::scenes
