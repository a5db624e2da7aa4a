#include "views/scenes/allocate_words.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/base/text.h"
#include "views/scenes/words.h"

namespace spillway::scenes {
namespace {

using namespace regalloc;
using fmt::format;
using Test = Verdict::Test;

class Narrator {
 public:
  Narrator(const GraphState& state, const Event& event, Step& step)
      : state_(state), event_(event), step_(step), k_(state.problem().k) {}

  std::string operator()(const Built&) const {
    const Problem& problem = state_.problem();
    const auto constrained = std::ranges::count_if(
        event_.moves, [](const auto& move) { return move.second.state == MoveState::Constrained; });
    const bool isFloat = state_.round->cls == machine::RegClass::Float;
    std::string text = format(
        "{}{} has {} to colour with K = {}, {} and {}.",
        state_.round->number > 1 ? format("Round {}: the rebuilt ", state_.round->number) : "The ",
        isFloat ? "graph of the floats" : "graph", counted(problem.nodes.size() - k_, "node"), k_,
        counted(std::ssize(problem.edges), "edge"), counted(problem.moves.size(), "move"));
    if (constrained > 0)
      text += format(" {} CONSTRAINED from the start, as {} ends can never share a register.",
                     constrained == 1 ? "One move is" : format("{} moves are", constrained),
                     constrained == 1 ? "its" : "their");
    return text + format(" A node is high if its degree is {} or more, else low.", k_);
  }

  std::string operator()(const Simplified& e) const {
    about(e.node);
    return format(
        "Simplify {}: its degree is {} < K = {} and it has no pending move, so a register is sure "
        "to be left for it. It goes on the stack.{}",
        name(e.node), state_.nodes[e.node].degree, k_, turnedLow());
  }

  std::string operator()(const Coalesced& e) const {
    about(e.move, e.verdict);
    const std::string u = name(e.verdict.survivor);
    const std::string v = name(e.verdict.absorbed);
    step_.lists["survivor"] = {state_.ownName(e.verdict.survivor)};
    if (e.verdict.test == Test::SameNode)
      return format("Both ends of {} are the node {} already, so the move is COALESCED for free.",
                    state_.name(e.move), u);
    const std::string reason =
        e.verdict.test == Test::George
            ? format(
                  "George accepts {}: every neighbour of {} is low or interferes with {} already",
                  state_.name(e.move), v, u)
            : format("Briggs accepts {}: {}; {} < K", state_.name(e.move), briggsCount(e.verdict),
                     e.verdict.obstacles.size());
    return format(
        "{}, so merge {} into {}.{}{}", reason, v, u, turnedLow(),
        e.trailed ? " The merge follows a potential spill, so it goes on the trail." : "");
  }

  std::string operator()(const Parked& e) const {
    about(e.move, e.verdict);
    const Verdict& verdict = e.verdict;
    step_.hicount = verdict.hicount;
    if (verdict.test == Test::Briggs)
      return format(
          "Briggs refuses {}: {}; {} ≥ K. It is parked as BRIGGS_MOVE, hicount {} − {} + 1 = {}.",
          state_.name(e.move), briggsCount(verdict), verdict.obstacles.size(),
          verdict.obstacles.size(), k_, verdict.hicount);
    const bool one = verdict.obstacles.size() == 1;
    return format(
        "George refuses {}: {}'s {} {} {} high (degree ≥ {}) and {} not interfere with {}. It is "
        "parked as GEORGE_MOVE, hicount {}.",
        state_.name(e.move), name(verdict.absorbed), one ? "neighbour" : "neighbours",
        listed(names(verdict.obstacles)), one ? "is" : "are", k_, one ? "does" : "do",
        name(verdict.survivor), verdict.hicount);
  }

  std::string operator()(const Constrained& e) const {
    about(e.move, e.verdict);
    return format(
        "{} is CONSTRAINED: {} and {} {}, so they can never share a register.", state_.name(e.move),
        name(state_.dst(e.move)), name(state_.src(e.move)),
        e.verdict.test == Test::Interfere ? "interfere" : "are different machine registers");
  }

  std::string operator()(const Woken& e) const {
    about(e.move);
    const std::string by = e.by.valid() ? name(e.by) : "";
    const auto counted = [](const std::string& cause) {
      return cause + ", which took its hicount to 0";
    };
    std::string reason;
    switch (e.cause) {
      case Woken::Cause::NeighbourTurnedLow:
        reason = counted(format("the neighbour {} fell below degree {}", by, k_));
        break;
      case Woken::Cause::NeighbourSpilled:
        reason = counted(format("the neighbour {} left as a potential spill", by));
        break;
      case Woken::Cause::HighNeighboursMerged:
        reason = counted(format("two high nodes beside it became one, {}", by));
        break;
      case Woken::Cause::EndsJoined: reason = format("its ends are now one node, {}", by); break;
      case Woken::Cause::EndPrecoloured:
        reason = format("one of its ends is now part of the machine register {}", by);
        break;
      case Woken::Cause::Chosen: reason = "you chose it, and its test would now pass"; break;
    }
    return format("Wake {}: {}. It goes back on the worklist to be tested again.",
                  state_.name(e.move), reason);
  }

  std::string operator()(const Frozen& e) const {
    about(e.node);
    return format("Freeze {}: {}{} is low (degree {}){}. {} It goes on the stack.{}", name(e.node),
                  event_.overridden ? "" : "nothing can be simplified or coalesced, and ",
                  event_.overridden ? "it" : name(e.node), state_.nodes[e.node].degree,
                  event_.overridden ? ""
                                    : format(" with the least to lose (move cost {})",
                                             state_.nodes[e.node].movecost),
                  lose(e.lost), turnedLow());
  }

  std::string operator()(const PotentialSpill& e) const {
    const Rank& rank = e.rank;
    about(rank.node);
    std::string why;
    if (event_.overridden)
      why = format("its cost / degree is {}; the allocator's own pick would be {}", quotient(rank),
                   rival(e.lowest[0]));
    else if (rank.excluded)
      why =
          "every node is high, and none is worth spilling, being too short-lived; this ranks "
          "lowest";
    else if (rank.unused)
      why = format("every node is high, and {}, so it ranks below all others",
                   isCopyTemp(rank.node) ? "it only stands by to break a parallel copy's cycles"
                                         : "nothing reads it");
    else
      why = format("every node is high, and its cost / degree, {}, is the lowest{}", quotient(rank),
                   e.lowest.size() > 1 && !e.lowest[1].excluded
                       ? format(" (next is {})", rival(e.lowest[1]))
                       : " of the candidates");
    return format("Potential spill {}: {}. {}{}", name(rank.node), why,
                  rank.unused && !rank.excluded
                      ? "It is marked SPILLED at once."
                      : "It goes on the stack, and may yet find a register.",
                  e.lost.empty() ? "" : " " + lose(e.lost));
  }

  std::string operator()(const Selected& e) const {
    about(e.node);
    step_.reg = state_.ownName(after(e.node).colour);
    std::vector<std::string> held = step_.lists["prohibited"] = ownNames(e.prohibited);
    std::string why = held.empty() ? "no neighbour has a register yet"
                                   : format("its neighbours hold {}", listed(held));
    if (e.biasedBy.valid())
      why += format("; {} is free, and it makes the LOST move {} vanish after all", step_.reg,
                    state_.name(e.biasedBy));
    else if (!event_.overridden)
      why += format(", so {} is the first that is free", step_.reg);
    return format("Select {} for {}: {}.{}", step_.reg, name(e.node), why,
                  state_.potentialSpill[e.node]
                      ? " Optimism has paid: this potential spill needs no memory."
                      : "");
  }

  std::string operator()(const ActualSpill& e) const {
    about(e.node);
    if (!e.tried)
      return format(
          "Actual spill {}: it was marked SPILLED when it was pushed, so no register is sought.",
          name(e.node));
    return format("Actual spill {}: its neighbours hold {}, so none is left for it.", name(e.node),
                  k_ == 1 ? "the only register" : format("all {} registers", k_));
  }

  std::string operator()(const Displaced& e) const {
    about(e.victim);
    return format(
        "{} was made by an earlier spill, so spilling it would achieve nothing. Its neighbour {} "
        "goes to memory in its place.",
        name(e.node), name(e.victim));
  }

  std::string operator()(const Uncoloured&) const {
    return format(
        "There was an actual spill, so the code will change and this colouring cannot stand: every "
        "node gives its register back. {}",
        state_.trail.empty()
            ? "The trail is empty, so there is no merge to undo."
            : format("The trail holds {} to undo.", counted(std::ssize(state_.trail), "merge")));
  }

  std::string operator()(const Undone& e) const {
    about(e.entry.move);
    return format(
        "Undo {}{}. It was coalesced in a graph without the potential spills, so it may not be "
        "safe in the next round's. It is marked BRIGGS_MOVE.",
        state_.name(e.entry.move),
        e.entry.absorbed.valid()
            ? format(": {} parts from {}", name(e.entry.absorbed), state_.ownName(e.survivor))
            : "");
  }

  std::string operator()(const Rewritten& e) const {
    std::vector<std::string> stored;
    std::vector<std::string> dropped;
    for (const Rewritten::Spill& spill : e.spills) {
      step_.nodes.push_back(state_.ownName(spill.node));
      (spill.slot.valid() ? stored : dropped).push_back(name(spill.node));
    }
    std::string text = "Rewrite the code:";
    if (!stored.empty())
      text += format(" {} now {} in memory, with {} and {}.", listed(stored, 4),
                     stored.size() == 1 ? "lives" : "live", counted(e.stores, "store"),
                     counted(e.loads, "load"));
    if (!dropped.empty())
      text += format(" {} {} dropped: a slot will break any cycle instead.", listed(dropped, 3),
                     dropped.size() == 1 ? "is" : "are");
    if (!e.renamed.empty())
      text +=
          format(" {} from before the first potential spill {} for good.",
                 counted(std::ssize(e.renamed), "merge"), e.renamed.size() == 1 ? "stays" : "stay");
    return text + " Then start again.";
  }

  std::string operator()(const Finished&) const {
    std::vector<std::string> spilled;
    std::vector<bool> used(k_);
    for (NodeId node(k_); node.index < state_.nodes.size(); ++node.index) {
      if (state_.colourOf(node) < 0)
        spilled.push_back(state_.ownName(node));
      else
        used[state_.colourOf(node)] = true;
    }
    int gone = 0;
    for (const MoveId move : state_.moves.ids())
      if (const int colour = state_.colourOf(state_.dst(move));
          colour >= 0 && colour == state_.colourOf(state_.src(move)))
        ++gone;
    const std::string moves =
        state_.moves.empty()
            ? ""
            : format(" Moves left: {} of {}{}.", state_.moves.size() - gone, state_.moves.size(),
                     gone > 0 ? ", as a move from a register to itself vanishes" : "");
    if (!spilled.empty())
      return format(
          "Done: {} {} spilled. A bare graph has no code to rewrite, so it gets one round.{}",
          listed(spilled), spilled.size() == 1 ? "stays" : "stay", moves);
    return format("Done{}: every node has a register, with {} of the {} in use.{}",
                  state_.round->number > 1 ? format(" in round {}", state_.round->number) : "",
                  std::ranges::count(used, true), k_, moves);
  }

 private:
  void about(NodeId node) const {
    step_.nodes = {state_.ownName(node)};
    step_.state = nameOf(after(node).state);
  }

  void about(MoveId id) const {
    const Problem::Move& move = state_.problem().moves[id];
    step_.nodes = {state_.ownName(move.dst), state_.ownName(move.src)};
    step_.state = nameOf(
        std::ranges::find(event_.moves, id, &std::pair<MoveId, MoveFacts>::first)->second.state);
    if (const machine::Instruction* copy = state_.instructionAt(move.at))
      step_.line = copy->span.line;
  }

  void about(MoveId id, const Verdict& verdict) const {
    about(id);
    if (verdict.test == Test::Briggs || verdict.test == Test::George)
      step_.lists["obstacles"] = ownNames(sorted(verdict.obstacles));
  }

  const NodeFacts& after(NodeId node) const {
    return std::ranges::find(event_.nodes, node, &std::pair<NodeId, NodeFacts>::first)->second;
  }

  std::string briggsCount(const Verdict& verdict) const {
    const std::vector<std::string> high = names(verdict.obstacles);
    return format("merged, they would have {} of degree ≥ {}{}",
                  counted(std::ssize(high), "neighbour"), k_,
                  high.empty() ? "" : format(" ({})", listed(high)));
  }

  std::string turnedLow() const {
    std::vector<NodeId> low;
    for (const auto& [node, facts] : event_.nodes)
      if (facts.state == NodeState::Pseudo && facts.degree < k_ && state_.isHigh(node))
        low.push_back(node);
    if (low.empty()) return "";
    return format(" Now {} {} low.", listed(names(low), 4), low.size() == 1 ? "is" : "are");
  }

  std::string lose(const std::vector<MoveId>& moves) const {
    std::vector<std::string>& lost = step_.lists["lost"];
    for (const MoveId move : moves) lost.push_back(state_.name(move));
    return format("{} {} LOST.", listed(lost, 3), lost.size() == 1 ? "is" : "are");
  }

  static double valueOf(const Rank& rank) {
    return rank.unused ? -1.0 - rank.degree
                       : static_cast<double>(rank.pri) / std::max(rank.degree, 1);
  }
  static std::string quotient(const Rank& rank) {
    if (rank.unused) return "negative, as nothing reads it";
    return format("{} / {} = {:.2f}", rank.pri, rank.degree, valueOf(rank));
  }
  std::string rival(const Rank& rank) const {
    return format("{}, at {:.2f}", name(rank.node), valueOf(rank));
  }

  bool isCopyTemp(NodeId node) const {
    return state_.round->code &&
           state_.round->code->function.regs[state_.problem().nodes[node].reg].origin ==
               machine::RegInfo::Origin::CopyTemp;
  }

  static std::vector<NodeId> sorted(std::vector<NodeId> nodes) {
    std::ranges::sort(nodes);
    return nodes;
  }
  std::string name(NodeId node) const { return state_.name(node); }
  std::vector<std::string> names(const std::vector<NodeId>& nodes) const {
    std::vector<std::string> result;
    for (const NodeId node : sorted(nodes)) result.push_back(name(node));
    return result;
  }
  std::vector<std::string> ownNames(const std::vector<NodeId>& nodes) const {
    std::vector<std::string> result;
    result.reserve(nodes.size());
    for (const NodeId node : nodes) result.push_back(state_.ownName(node));
    return result;
  }

  const GraphState& state_;
  const Event& event_;
  Step& step_;
  int k_;
};

}  // namespace

std::string_view kindOf(const Event& event) {
  constexpr std::array<std::string_view, std::variant_size_v<decltype(Event::what)>> kKinds = {
      "build",  "simplify",        "coalesce", "park",  "constrain", "wake",
      "freeze", "potential-spill", "select",   "spill", "spill",     "uncolour",
      "undo",   "rewrite",         "done"};
  return kKinds[event.what.index()];
}

Step describe(const GraphState& before, const Event& event) {
  Step step{.kind = std::string(kindOf(event)),
            .round = before.round->number,
            .registerClass = std::string(nameOf(before.round->cls)),
            .chosen = event.overridden};
  step.text = (event.overridden ? "Your choice. " : "") +
              std::visit(Narrator(before, event, step), event.what);
  return step;
}

}  // namespace spillway::scenes
