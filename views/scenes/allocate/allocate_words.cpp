#include "views/scenes/allocate/allocate_words.h"

#include <fmt/format.h>

#include "views/scenes/common/words.h"

namespace spillway::scenes {

using namespace regalloc;
using Test = Verdict::Test;

std::string Narrator::operator()(const Built&) const {
  const Problem& problem = state_.problem();
  const auto constrained = std::ranges::count_if(
      event_.moves, [](const auto& move) { return move.second.state == MoveState::Constrained; });
  const auto inMemory = std::ranges::count_if(problem.nodes, &Problem::Node::isInMemory);
  const bool isFloat = state_.round->cls == machine::RegClass::Float;
  std::string text = fmt::format(
      "{}{} has {} to colour with K = {}, {} and {}.",
      state_.round->number > 1 ? fmt::format("Round {}: the rebuilt ", state_.round->number)
                               : "The ",
      isFloat ? "graph of the floats" : "graph",
      counted(problem.nodes.size() - k_ - inMemory, "node"), k_,
      counted(std::ssize(problem.edges), "edge"), counted(problem.moves.size(), "move"));
  if (constrained > 0)
    text += fmt::format(" {} must stay, as {} ends can never share a register (CONSTRAINED).",
                        constrained == 1 ? "One move" : fmt::format("{} moves", constrained),
                        constrained == 1 ? "its" : "their");
  if (inMemory > 0)
    text += fmt::format(" {} more {} in memory and {} to no degree.", inMemory,
                        inMemory == 1 ? "node is" : "nodes are", inMemory == 1 ? "adds" : "add");
  if (std::ranges::any_of(problem.nodes, &Problem::Node::pair))
    return text + fmt::format(
                      " An edge to a pair weighs 2. A single is high from degree {}, and a pair "
                      "from 2P = {}.",
                      k_, 2 * problem.pairs.size());
  return text + fmt::format(" A node is high if its degree is {} or more, else low.", k_);
}

std::string Narrator::operator()(const Simplified& e) const {
  about(e.node);
  return fmt::format(
      "Simplify {}: its degree is {} < {} = {} and it has no pending move, so {} is sure "
      "to be left for it. It goes on the stack.{}",
      name(e.node), state_.nodes[e.node].degree, limitName(e.node), limit(e.node),
      isPair(e.node) ? "an even/odd pair" : "a register", turnedLow());
}

std::string Narrator::operator()(const Coalesced& e) const {
  about(e.move, e.verdict);
  const std::string u = name(e.verdict.survivor);
  const std::string v = name(e.verdict.absorbed);
  step_.lists["survivor"] = {state_.ownName(e.verdict.survivor)};
  if (e.verdict.test == Test::SameNode)
    return fmt::format(
        "Both ends of {} are the node {} already, so the move vanishes for free (COALESCED).",
        state_.name(e.move), u);
  const std::string reason =
      e.verdict.test == Test::George
          ? fmt::format(
                "George's test passes: every neighbour of {} is low or interferes with {} already",
                v, u)
          : fmt::format("Briggs's test passes: {}; {} < {}", briggsCount(e.verdict),
                        e.verdict.weight, limitName(e.verdict.survivor));
  return fmt::format(
      "Merge {} into {}, so that the move {} vanishes. {}.{}{}{}", v, u, state_.name(e.move),
      reason, turnedLow(),
      e.trailed ? " It follows a potential spill, so it may be undone (it goes on the trail)." : "",
      whyMoved(e.move));
}

std::string Narrator::operator()(const Parked& e) const {
  about(e.move, e.verdict);
  const Verdict& verdict = e.verdict;
  step_.hicount = verdict.hicount;
  if (verdict.test == Test::Briggs) {
    const NodeId u = verdict.survivor;
    std::string sum = fmt::format("{} − {} + 1", verdict.weight, limit(u));
    if (isWeighted(verdict)) sum = fmt::format("⌈({}) / 2⌉", sum);
    return fmt::format(
        "Briggs refuses to merge {} and {}: {}; {} ≥ {}. The move waits (BRIGGS_MOVE, hicount {} = "
        "{}).{}",
        name(state_.dst(e.move)), name(state_.src(e.move)), briggsCount(verdict), verdict.weight,
        limitName(u), sum, verdict.hicount, whyMoved(e.move));
  }
  const bool one = verdict.obstacles.size() == 1;
  return fmt::format(
      "George refuses to merge {} and {}: {}'s {} {} {} high{} and {} not interfere with {}. The "
      "move waits (GEORGE_MOVE, hicount {}).{}",
      name(state_.dst(e.move)), name(state_.src(e.move)), name(verdict.absorbed),
      one ? "neighbour" : "neighbours", listed(names(verdict.obstacles)), one ? "is" : "are",
      hasPair(verdict.obstacles) ? "" : fmt::format(" (degree ≥ {})", k_), one ? "does" : "do",
      name(verdict.survivor), verdict.hicount, whyMoved(e.move));
}

std::string Narrator::operator()(const Constrained& e) const {
  about(e.move, e.verdict);
  return fmt::format(
      "The move {} must stay: {} and {} {}, so they can never share a register (CONSTRAINED).{}",
      state_.name(e.move), name(state_.dst(e.move)), name(state_.src(e.move)),
      e.verdict.test == Test::Interfere ? "interfere" : "are different machine registers",
      whyMoved(e.move));
}

std::string Narrator::operator()(const Woken& e) const {
  about(e.move);
  const std::string by = e.by.valid() ? name(e.by) : "";
  const auto counted = [](const std::string& cause) {
    return cause + ", which was the last obstacle (hicount 0)";
  };
  std::string reason;
  switch (e.cause) {
    case Woken::Cause::NeighbourTurnedLow:
      reason = counted(fmt::format("the neighbour {} fell below degree {}", by, limit(e.by)));
      break;
    case Woken::Cause::NeighbourSpilled:
      reason = counted(fmt::format("the neighbour {} left as a potential spill", by));
      break;
    case Woken::Cause::HighNeighboursMerged:
      reason = counted(fmt::format("two high nodes beside it became one, {}", by));
      break;
    case Woken::Cause::EndsJoined: reason = fmt::format("its ends are now one node, {}", by); break;
    case Woken::Cause::EndPrecoloured:
      reason = fmt::format("one of its ends is now part of the machine register {}", by);
      break;
    case Woken::Cause::Chosen: reason = "you chose it, and its test would now pass"; break;
  }
  return fmt::format("The move {} gets another chance: {}. It goes back on the worklist.",
                     state_.name(e.move), reason);
}

std::string Narrator::operator()(const Frozen& e) const {
  about(e.node);
  return fmt::format(
      "Freeze {}: {}{} is low (degree {}){}. {} It goes on the stack.{}", name(e.node),
      event_.overridden ? "" : "nothing can be simplified or coalesced, and ",
      event_.overridden ? "it" : name(e.node), state_.nodes[e.node].degree,
      event_.overridden
          ? ""
          : fmt::format(" with the least to lose (move cost {})", state_.nodes[e.node].movecost),
      lose(e.lost), turnedLow());
}

std::string Narrator::operator()(const Selected& e) const {
  about(e.node);
  step_.reg = state_.colourName(e.node, after(e.node).colour);
  std::vector<std::string> held = step_.lists["prohibited"] = ownNames(e.prohibited);
  std::string why = held.empty() ? "no neighbour has a register yet"
                                 : fmt::format("its neighbours hold {}", listed(held));
  const char* const what = isPair(e.node) ? " even/odd pair" : "";
  if (e.biasedBy.valid() && !state_.problem().moves[e.biasedBy].mayMerge())
    why += fmt::format("; {} is free, and it makes the {} move {} vanish", step_.reg,
                       nameOf(state_.problem().kindOf(e.biasedBy)), state_.name(e.biasedBy));
  else if (e.biasedBy.valid())
    why += fmt::format("; {} is free, and it makes the LOST move {} vanish after all", step_.reg,
                       state_.name(e.biasedBy));
  else if (!event_.overridden && e.after.valid())
    why += fmt::format(
        "; the last search ended at {}, and going round from there {} is the first{} that is "
        "free",
        state_.colourName(e.node, e.after), step_.reg, what);
  else if (!event_.overridden)
    why += fmt::format(", so {} is the first{} that is free", step_.reg, what);
  return fmt::format("Select {} for {}: {}.{}", step_.reg, name(e.node), why,
                     state_.potentialSpill[e.node]
                         ? " Optimism has paid: this potential spill needs no memory."
                         : "");
}

std::string Narrator::operator()(const Finished&) const {
  std::vector<std::string> spilled;
  std::vector<bool> used(k_);
  for (NodeId node(k_); node.index < state_.nodes.size(); ++node.index) {
    const Problem::Node& given = state_.problem().nodes[node];
    if (given.isInMemory() || state_.nodes[node].state == NodeState::Dead) continue;
    if (state_.colourOf(node) < 0) {
      spilled.push_back(given.name);
      continue;
    }
    used[state_.colourOf(node)] = true;
    if (given.pair) used[state_.registerOf(node, Half::Odd).index] = true;
  }
  int left = 0;
  int gone = 0;
  for (const MoveId id : state_.moves.ids()) {
    const Problem::Move& move = state_.problem().moves[id];
    const NodeId to = state_.registerOf(move.dst, move.dstHalf);
    const NodeId from = state_.registerOf(move.src, move.srcHalf);
    const bool isOneNode = move.mayMerge() && state_.dst(id) == state_.src(id);
    if (isOneNode || state_.moves[id].state == MoveState::Dead || (to.valid() && to == from))
      ++gone;
    else if (to.valid() && from.valid())
      ++left;
  }
  // As in the summaries, a move is left only if it is between two registers.
  std::string moves =
      state_.moves.empty()
          ? ""
          : fmt::format(" Moves left: {} of {}{}{}.", left,
                        state_.round->number > 1 ? "this round's " : "", state_.moves.size(),
                        gone > 0 ? ", as a move from a register to itself vanishes" : "");
  if (const int inMemory = state_.moves.size() - left - gone; inMemory > 0)
    moves += fmt::format(" {} more {} an end in memory.", inMemory, inMemory == 1 ? "has" : "have");
  if (!spilled.empty())
    return fmt::format(
        "Done: {} {} spilled. A bare graph has no code to rewrite, so it gets one round.{}",
        listed(spilled), spilled.size() == 1 ? "stays" : "stay", moves);
  return fmt::format(
      "Done{}: every node has a register, with {} of the {} in use.{}",
      state_.round->number > 1 ? fmt::format(" in round {}", state_.round->number) : "",
      std::ranges::count(used, true), k_, moves);
}

std::string Narrator::operator()(const RivalStep&) const { return {}; }

void Narrator::about(MoveId id, const Verdict& verdict) const {
  about(id);
  if (verdict.test == Test::Briggs || verdict.test == Test::George)
    step_.lists["obstacles"] = ownNames(sorted(verdict.obstacles));
}

std::string Narrator::briggsCount(const Verdict& verdict) const {
  const std::vector<std::string> high = names(verdict.obstacles);
  std::string list = listed(high);
  if (!verdict.relieved.empty())
    list += fmt::format("{}not {}, which would turn low", high.empty() ? "" : "; ",
                        listed(names(verdict.relieved), 3));
  if (!list.empty()) list = fmt::format(" ({})", list);
  if (isWeighted(verdict) || isPair(verdict.survivor))
    return fmt::format("merged, they would have {}{}, of weight {}",
                       counted(std::ssize(high), "high neighbour"), list, verdict.weight);
  return fmt::format("merged, they would have {} of degree ≥ {}{}",
                     counted(std::ssize(high), "neighbour"), k_, list);
}

bool Narrator::isWeighted(const Verdict& verdict) {
  return verdict.weight > std::ssize(verdict.obstacles);
}
bool Narrator::hasPair(const std::vector<NodeId>& nodes) const {
  return std::ranges::any_of(nodes, [&](NodeId node) { return isPair(node); });
}
int Narrator::limit(NodeId node) const { return state_.problem().limit(node); }
const char* Narrator::limitName(NodeId node) const { return isPair(node) ? "2P" : "K"; }

std::string Narrator::whyMoved(MoveId move) const {
  const std::string_view why = state_.whyAt(state_.problem().moves[move].at);
  return why.empty() ? "" : fmt::format(" The move is there because {}.", step_.words["why"] = why);
}

std::string Narrator::turnedLow() const {
  std::vector<NodeId> low;
  for (const auto& [node, facts] : event_.nodes)
    if (facts.state == NodeState::Pseudo && facts.degree < limit(node) && state_.isHigh(node))
      low.push_back(node);
  if (low.empty()) return "";
  return fmt::format(" Now {} {} low.", listed(names(low), 4), low.size() == 1 ? "is" : "are");
}

std::string_view kindOf(const Event& event) {
  constexpr std::array<std::string_view, std::variant_size_v<decltype(Event::what)>> kKinds = {
      "build",     "simplify",       "coalesce", "park",
      "constrain", "wake",           "freeze",   "potential-spill",
      "select",    "spill",          "spill",    "uncolour",
      "undo",      "rewrite",        "done",     "dead-copy",
      "propagate", "spill-coalesce", "slot",     "rival"};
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
