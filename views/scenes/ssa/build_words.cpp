#include "views/scenes/ssa/build_words.h"

#include <fmt/format.h>

#include <numeric>

#include "views/scenes/common/words.h"
#include "views/scenes/ssa/dispatch_words.h"

namespace spillway::scenes::ssa {
namespace {

using namespace opt;

class Narrator {
 public:
  explicit Narrator(const BuildState& state) : state_(state), names_(state.ssa) {}

  Step operator()(const flow::DominatorFound& e) const {
    const std::string& block = names_(e.block);
    const std::string& dominator = names_(e.dominator);
    const std::string ways = listed(names_(e.predecessors), 4);
    std::string text;
    if (e.previous.valid())
      text = fmt::format(
          "With {} all in the tree, there is a way into {} that avoids {}. Its "
          "immediate dominator moves up to {}.",
          ways, block, names_(e.previous), dominator);
    else if (e.predecessors.size() > 1)
      text = fmt::format(
          "{} is entered from {}. Their paths up the tree first meet at {}, so that "
          "is its immediate dominator.",
          block, ways, dominator);
    else
      text = fmt::format(
          "{} has one predecessor in the tree so far, {}, so that is its immediate "
          "dominator.",
          block, dominator);
    return {.text = text,
            .nodes = {block, dominator},
            .lists = {{"predecessors", names_(e.predecessors)}}};
  }

  Step operator()(const flow::IterationEnded& e) const {
    return {.text = e.changed ? fmt::format("Sweep {} changed the tree, and a back edge may bring "
                                            "news to a block that was passed already. Sweep again.",
                                            e.iteration)
                              : fmt::format("Sweep {} changed nothing, so the dominator tree is "
                                            "complete.",
                                            e.iteration),
            .iteration = e.iteration};
  }

  Step operator()(const flow::FrontierWalked& e) const {
    const std::string& join = names_(e.join);
    const std::string& from = names_(e.predecessor);
    const BlockId stop = state_.dominator[e.join];
    std::string text = fmt::format("Paths join at {}. ", join);
    if (e.predecessor == stop)
      text += fmt::format(
          "Its predecessor {} strictly dominates it, so this edge adds to no frontier.", from);
    else if (e.grown.empty())
      text += fmt::format("Its predecessor {} has it in its frontier already.", from);
    else
      text += fmt::format(
          "Walk up the tree from its predecessor {}, short of its own dominator {}: "
          "{} goes into the frontier of {}.",
          from, names_(stop), join, listed(names_(e.grown), 4));
    return {.text = text, .nodes = {join, from}, .lists = {{"frontiers", names_(e.grown)}}};
  }

  Step operator()(const VariableTaken& e) const {
    return {.text = fmt::format(
                "{} is assigned in {}. Those values can first meet another only in "
                "{}.",
                names_(e.var), listed(names_(e.writes), 4),
                e.writes.size() == 1 ? "that block's frontier" : "the frontiers of those blocks"),
            .nodes = {names_(e.var)},
            .lists = {{"blocks", names_(e.writes)}}};
  }

  Step operator()(const FrontierReached& e) const {
    const std::string reached = fmt::format("{} is in the frontier of {}, which assigns {}",
                                            names_(e.block), names_(e.writer), names_(e.var));
    return {.text = e.placed ? fmt::format("{}, and {} is live there: place a phi. That is an "
                                           "assignment too, so the frontier of {} counts as well.",
                                           reached, names_(e.var), names_(e.block))
                             : fmt::format("{}. But no path from there reads {} before assigning "
                                           "it, so it needs no new phi.",
                                           reached, names_(e.var)),
            .nodes = {names_(e.var), names_(e.block)}};
  }

  Step operator()(const Renamed& e) const {
    std::vector<std::string> read;
    for (const ir::Operand& arg : e.now.args)
      if (e.now.op != ir::Op::Phi && arg.isVar() && state_.stacks.contains(originalOf(arg.var)) &&
          std::ranges::count(read, names_(arg)) == 0)
        read.push_back(names_(arg));
    std::vector<std::string> made;
    for (const VarId dest : e.now.dests)
      if (originalOf(dest) != dest) made.push_back(names_(dest));

    std::string text = fmt::format("In {}, {}", names_(e.at.block),
                                   e.now.op == ir::Op::Phi ? "the phi" : names_.quote(e.now));
    if (!read.empty())
      text += fmt::format(" reads {}, the top of {}", listed(read, 4),
                          read.size() == 1 ? "its stack" : "their stacks");
    if (!made.empty())
      text += fmt::format("{} makes {}, {}, and pushes {}", read.empty() ? "" : ". It",
                          made.size() == 1 ? "a new version" : "new versions", listed(made, 4),
                          made.size() == 1 ? "it" : "them");
    const bool handsOver = !e.now.dests.empty() && state_.ssa.lineage[e.now.dests[0]].fixed;
    text += handsOver ? ". What is live out keeps its own name." : ".";
    return {.text = text, .nodes = made.empty() ? read : made, .line = e.now.span.line};
  }

  Step operator()(const PhisFilled& e) const {
    return {
        .text = fmt::format("A phi reads on the edge by which control arrives. From {}, the "
                            "{} of {} {} {}.",
                            names_(e.from), e.operands.size() == 1 ? "phi" : "phis", names_(e.to),
                            e.operands.size() == 1 ? "gets" : "get", listed(names_(e.operands), 5)),
        .nodes = names_(e.operands)};
  }

  Step operator()(const BlockLeft& e) const {
    return {.text = fmt::format("Everything that {} dominates has been renamed. No other block can "
                                "see its versions, so pop {}.",
                                names_(e.block), listed(names_(e.popped), 5)),
            .nodes = names_(e.popped)};
  }

 private:
  VarId originalOf(VarId var) const { return state_.ssa.lineage[var].original; }

  const BuildState& state_;
  Notation names_;
};

}  // namespace

std::string_view kindOf(const SsaEvent& event) {
  if (const auto* reached = std::get_if<FrontierReached>(&event); reached && !reached->placed)
    return "prune";
  constexpr std::array kKinds = {"dominator", "sweep",  "frontier", "variable",
                                 "phi",       "rename", "fill",     "pop"};
  static_assert(kKinds.size() == std::variant_size_v<SsaEvent>);
  return kKinds[event.index()];
}

Step describeStart(const BuildState& state) {
  const ir::Function& function = state.ssa.function;
  const std::string why =
      function.whyUnstructured.empty()
          ? ""
          : fmt::format(", and {}, so its nesting does not tell where paths join",
                        function.whyUnstructured);
  std::string switches;
  for (const ir::Dispatch& dispatch : function.switches | std::views::take(2))
    switches += fmt::format(" Line {} has a switch. {}", dispatch.line, explainDispatch(dispatch));
  return {.text = fmt::format(
              "{} has {}{}.{} In SSA form each name is assigned once, and a phi chooses "
              "where paths join. To find those places, first find which blocks "
              "dominate which.",
              function.name, counted(function.blocks.size(), "block"), why, switches)};
}

Step describe(const SsaEvent& event, const BuildState& state) {
  return std::visit(Narrator(state), event);
}

Step describeEnd(const BuildState& state) {
  const int phis = std::accumulate(state.phisPlaced.begin(), state.phisPlaced.end(), 0);
  const int versions = state.ssa.function.variables.size() - state.ssa.inputVariables;
  return {.text = fmt::format("{} is in SSA form, with {} and {}. A variable that was assigned "
                              "only once has kept its name.",
                              state.ssa.function.name, counted(phis, "new phi"),
                              counted(versions, "new version"))};
}

}  // namespace spillway::scenes::ssa
