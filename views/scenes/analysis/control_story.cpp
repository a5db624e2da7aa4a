// Blocks, dominators and loops, in words.
#include <fmt/format.h>

#include "core/base/overloaded.h"
#include "views/scenes/analysis/worksheet.h"
#include "views/scenes/common/words.h"

namespace spillway::scenes::worked {
namespace {

using analysis::Dominance;
using ir::Op;
using teach::edgeName;
using Spot = Column::Spot;

std::string whyLeader(const Code& code, BlockId block) {
  const auto endOf = [&](BlockId each) -> auto& { return code.function.blocks[each].code.back(); };
  Strings jumps;
  for (const BlockId from : code.graph.predecessors[block])
    if (const ir::Instruction& end = endOf(from);
        !end.implicit &&
        (end.op != Op::Branch || end.blocks[0] == block || from.index + 1 != block.index))
      jumps.push_back(std::to_string(code.numberOf(end)));
  Strings reasons;
  const BlockId above(block.index - 1);
  if (!above.valid() || code.isAdded(above)) reasons.emplace_back("it is the first statement");
  if (!jumps.empty())
    reasons.push_back(
        fmt::format("{} {} to it", listed(jumps), jumps.size() == 1 ? "jumps" : "jump"));
  if (above.valid() && !endOf(above).implicit)
    reasons.push_back(fmt::format("it follows a {}", endOf(above).op == Op::Return ? "return"
                                                     : endOf(above).op == Op::Jump ? "jump"
                                                                                   : "branch"));
  if (reasons.empty())
    reasons.emplace_back(code.function.blocks[block].label.empty() ? "it follows a call"
                                                                   : "it has a label");
  return listed(reasons);
}

Drawing treeOf(const Code& code, std::string view) {
  Drawing tree{.view = std::move(view)};
  for (const std::string& name : code.names)
    tree.nodes.push_back({.name = name, .label = name, .square = true});
  return tree;
}

enum DominanceColumn { Dom, Idom, Frontier, Ipdom, Depends };

void tellSets(Worksheet& sheet, const Dominance& found) {
  const Code& code = sheet.code;
  const auto namesIn = [&](const analysis::Bits& set) {
    return mapped(analysis::membersOf(set), [&](int block) { return code.names[BlockId(block)]; });
  };
  Beat& start = sheet.add(
      "start", BlockId(0),
      "A block dominates another if every path from the entry to the other goes through it. Only "
      "the entry "
      "dominates the entry. For the rest, begin by believing that all blocks do, and strike out.",
      "Sets, sweep 1");
  start.line = 0;
  start.entries = {{0, Dom, {code.names[BlockId(0)]}}};
  IdVector<BlockId, std::string> known(code.graph.size(), "all");
  known[BlockId(0)] = sheet.setOf({BlockId(0)});
  for (int sweep = 1; const auto& event : found.sets.recording.events) {
    const auto* visit = std::get_if<flow::Visited<analysis::Bits>>(&event);
    if (visit == nullptr) {
      const bool changed = std::get<flow::IterationEnded>(event).changed;
      sheet
          .add("sweep",
               changed ? fmt::format("Sweep {} has changed some sets, so sweep again.", sweep)
                       : fmt::format("Sweep {} has changed nothing, so these are the dominators.",
                                     sweep))
          .line = 1;
      ++sweep;
    }
    if (visit == nullptr || visit->block.index == 0 || (sweep > 1 && !visit->changed)) continue;
    const BlockId block = visit->block;
    const std::string& name = code.names[block];
    const Blocks& from = code.graph.predecessors[block];
    const std::string sources = listed(
        mapped(from,
               [&](BlockId p) { return fmt::format("dom[{}] = {}", code.names[p], known[p]); }),
        3);
    const Strings items = namesIn(visit->leaving);
    Beat& beat = sheet.add(
        "set", block,
        fmt::format("{} is dominated by itself, and by whatever dominates {}: {}. So dom[{}] = {}.",
                    name, from.size() == 1 ? "its one predecessor" : "all its predecessors",
                    sources, name, inBraces(items)),
        fmt::format("Sets, sweep {}", sweep));
    known[block] = inBraces(items);
    beat.line = 3;
    beat.related = from;
    for (const BlockId p : from) beat.edges.emplace_back(p, block);
    beat.entries = {{block.index, Dom, items}};
    beat.ask =
        Ask{fmt::format("Sweep {}. What is dom[{}] now?", sweep, name), items,
            "It is the block itself, and what the sets of all its predecessors have in common.",
            "Here " + sources + ".", "dom"};
  }
}

void tellTree(Worksheet& sheet, const Dominance& found) {
  const Code& code = sheet.code;
  Drawing tree = treeOf(code, "tree");
  IdVector<BlockId, Blocks> frontiers(code.graph.size());
  Beat& start = sheet.add("start",
                          "A block's dominators form a chain, so only the nearest need be kept: "
                          "its immediate dominator. Cooper, Harvey "
                          "and Kennedy grow that tree directly, in reverse postorder.",
                          "Tree");
  start.outline = 1;
  const auto onFound = [&](const flow::DominatorFound& e) {
    const std::string& name = code.names[e.block];
    const std::string sources = listed(namesOf(code, e.predecessors));
    Beat& beat = sheet.add(
        "idom", e.block,
        (e.predecessors.size() == 1 ? fmt::format("Of the predecessors of {}, the tree has only "
                                                  "{}, so that is its immediate dominator",
                                                  name, sources)
                                    : fmt::format("Going up the tree from {}, the paths first meet "
                                                  "at {}. That is the immediate dominator of {}",
                                                  sources, code.names[e.dominator], name)) +
            (e.previous.valid()
                 ? fmt::format(", and not {} as the last sweep had it.", code.names[e.previous])
                 : "."));
    beat.line = 2;
    beat.related = {e.dominator};
    for (const BlockId p : e.predecessors) beat.edges.emplace_back(p, e.block);
    beat.entries = {{e.block.index, Idom, {code.names[e.dominator]}}};
    if (e.predecessors.size() > 1 && found.dominators.parent(e.block) == e.dominator)
      beat.ask = Ask{fmt::format("Which is the immediate dominator of {}?", name),
                     {code.names[e.dominator]},
                     "It is the nearest block that dominates all the predecessors.",
                     fmt::format("Go up from {}.", sources),
                     "idom"};
    for (Drawing::Arrow& arrow : tree.arrows)
      if (arrow.to == e.block.index) arrow.end = std::min(arrow.end, sheet.latest());
    tree.arrows.push_back({e.dominator.index, e.block.index, sheet.latest()});
  };
  const auto onSweep = [&](const flow::IterationEnded& e) {
    if (e.changed) return;
    sheet
        .add("sweep",
             fmt::format("Sweep {} changes nothing, so the tree is whole. It agrees with the sets.",
                         e.iteration))
        .shows = "tree";
    Beat& beat = sheet.add("start",
                           "A block's frontier is where its dominance ends: the blocks that it "
                           "does not strictly dominate, though it "
                           "dominates a predecessor. Only a join can be in one.",
                           "Frontiers");
    beat.outline = 2;
    for (const BlockId block : code.names.ids()) beat.entries.push_back({block.index, Frontier});
  };
  const auto onWalk = [&](const flow::FrontierWalked& e) {
    if (e.grown.empty()) return;
    const std::string& join = code.names[e.join];
    const BlockId stop = found.dominators.parent(e.join);
    Beat& beat = sheet.add(
        "frontier", e.join,
        fmt::format("{} leads to {}. Go up the tree from there{}: {} joins the frontier of {}.",
                    code.names[e.predecessor], join,
                    stop.valid() ? fmt::format(", stopping short of {}, which dominates {}",
                                               code.names[stop], join)
                                 : "",
                    join, listed(namesOf(code, e.grown))));
    beat.step.nodes.push_back(code.names[e.predecessor]);
    beat.line = 2;
    beat.related = e.grown;
    beat.edges = {{e.predecessor, e.join}};
    Blocks earlier;
    for (const BlockId block : code.names.ids())
      if (std::ranges::count(frontiers[block], e.join) > 0 &&
          found.dominators.dominates(block, e.predecessor))
        earlier.push_back(block);
    for (const BlockId block : e.grown) {
      frontiers[block].push_back(e.join);
      beat.entries.push_back({block.index, Frontier, namesOf(code, frontiers[block])});
    }
    beat.ask = Ask{fmt::format("The edge {} puts {} in whose frontiers?",
                               edgeName(code.names[e.predecessor], join), join),
                   namesOf(code, e.grown),
                   "Go up the tree from the edge's source, and stop short of the immediate "
                   "dominator of its target.",
                   fmt::format("Begin at {}, and stop short of {}.", code.names[e.predecessor],
                               stop.valid() ? code.names[stop] : "nothing"),
                   "frontier",
                   namesOf(code, earlier)};
  };
  for (const flow::DominanceEvent& event : found.recording.events)
    std::visit(Overloaded{onFound, onSweep, onWalk}, event);
  sheet.drawings.push_back(std::move(tree));
}

void tellBackwards(Worksheet& sheet, const Dominance& found) {
  const Code& code = sheet.code;
  Drawing tree = treeOf(code, "post-tree");
  tree.nodes.push_back({"exit", "exit"});
  sheet
      .add("start",
           "A block post-dominates another if every path from the other to the exit goes through "
           "it. So post-dominators are "
           "the dominators of the reversed graph." +
               (found.stranded.empty() ? ""
                                       : fmt::format(" No path leads out of the cycle of {}, so "
                                                     "that gets a virtual edge to the exit.",
                                                     listed(namesOf(code, found.stranded)))),
           "Post-dominators")
      .outline = 3;
  for (const BlockId block : found.fromTheExit) {
    const BlockId parent = found.postDominator[block];
    const std::string& name = code.names[block];
    const Blocks& next = code.graph.successors[block];
    const Strings own = namesOf(code, {parent});
    Beat& beat = sheet.add(
        "ipdom", block,
        next.empty() ? fmt::format("{} returns, so only the exit comes after it.", name)
        : next == Blocks{parent}
            ? fmt::format("{} leads only to {}, which is therefore its immediate post-dominator.",
                          name, own[0])
            : fmt::format(
                  "The ways on from {} first meet again at {}{}: its immediate post-dominator.",
                  name, parent.valid() ? "" : "the ", own[0]));
    beat.line = 1;
    if (parent.valid()) beat.related = {parent};
    for (const BlockId to : next) beat.edges.emplace_back(block, to);
    beat.entries = {{block.index, Ipdom, own}};
    if (next.size() > 1)
      beat.ask =
          Ask{fmt::format("Which is the immediate post-dominator of {}?", name), own,
              "It is the first block that every path from there to the exit must pass, or else the "
              "exit.",
              fmt::format("Follow the paths from {}.", listed(namesOf(code, next))), "ipdom"};
    tree.arrows.push_back(
        {parent.valid() ? parent.index : code.graph.size(), block.index, sheet.latest()});
  }
  sheet.drawings.push_back(std::move(tree));

  Beat& start = sheet.add(
      "start",
      "A block is control dependent on an edge if taking that edge makes sure that it runs, "
      "where the branch could have avoided it.",
      "Control dependence");
  start.outline = 4;
  for (const BlockId block : code.names.ids()) start.entries.push_back({block.index, Depends});
  IdVector<BlockId, Strings> dependsOn(code.graph.size());
  for (const auto& [from, to, controlled] : found.dependences) {
    const std::string edge = from.valid() ? edgeName(code.names[from], code.names[to]) : "entry";
    const std::string stop = from.valid() ? namesOf(code, {found.postDominator[from]})[0] : "exit";
    Beat& beat = sheet.add("depend", from.valid() ? from : to,
                           fmt::format("Once {} is taken, {} must run. Those are {} and its "
                                       "post-dominators, short of {}, which comes either way.",
                                       from.valid() ? edge : "the entry",
                                       listed(namesOf(code, controlled)), code.names[to], stop));
    beat.step.nodes.push_back(code.names[to]);
    beat.line = 2;
    beat.related = controlled;
    beat.edges = {{from, to}};
    for (const BlockId block : controlled) {
      dependsOn[block].push_back(edge);
      beat.entries.push_back({block.index, Depends, dependsOn[block]});
    }
    beat.ask = Ask{fmt::format("Which blocks depend on {}?", edge), namesOf(code, controlled),
                   "They are the edge's target and its post-dominators, short of the immediate "
                   "post-dominator of its source.",
                   fmt::format("Begin at {}, and stop short of {}.", code.names[to], stop), "dom"};
  }
}

}  // namespace

void tell(Worksheet& sheet, const analysis::Leaders&) {
  const Code& code = sheet.code;
  sheet.views = {{"graph", "Flow graph"}, {"table", "Statements"}};
  sheet.rowTitle = "";
  sheet.columns = {{"leader of"}, {.title = "goes on to", .none = "none"}};
  sheet.outlines = {{"a leader is", "  the first statement, a jump's target,",
                     "  or the one after a jump or branch", "a block runs up to the next leader",
                     "its successors are its targets, and",
                     "  the next block if control falls on"}};
  IdVector<BlockId, std::pair<int, int>> rows(code.graph.size());
  for (const BlockId block : code.names.ids()) {
    rows[block].first = static_cast<int>(sheet.rows.size());
    for (const Place at : code.placesIn(block))
      sheet.rows.push_back({std::to_string(code.numberOf(code[at])), {}, at});
    rows[block].second = static_cast<int>(sheet.rows.size()) - 1;
    for (const BlockId to : code.graph.successors[block])
      sheet.styles.push_back({0, {block, to}, Ink::None});
  }
  sheet
      .add("start",
           "A basic block is entered only at its top and left only at its bottom. So first find "
           "the leaders: the "
           "statements where a block must begin.",
           "Leaders")
      .shows = "table";
  for (int count = 0; const BlockId block : code.names.ids()) {
    if (code.placesIn(block).empty()) continue;
    const std::string number = std::to_string(code.numberOf(block));
    Beat& beat = sheet.add("leader", block,
                           fmt::format("{}, {}, is a leader: {}.", number, sheet.quote({block, 0}),
                                       whyLeader(code, block)));
    beat.shows = "table";
    beat.line = 0;
    beat.at = {block, 0};
    beat.entries = {{rows[block].first, 0, {code.names[block]}}};
    if (count++ > 0)
      beat.ask = Ask{"Which statement is the next leader?",
                     {number},
                     "A leader has a label, or follows a jump, a branch or a return.",
                     "Go down from the last leader, to the first label or past the first jump.",
                     "leaders"};
  }
  sheet
      .add("start",
           fmt::format("Each block runs up to the next leader, which gives {}. Its last statement "
                       "tells where control goes on.",
                       counted(code.graph.size(), "block")),
           "Edges")
      .line = 3;
  for (const BlockId block : code.names.ids()) {
    const ir::Instruction& end = code.function.blocks[block].code.back();
    const Strings next = namesOf(code, code.graph.successors[block]);
    const std::string& name = code.names[block];
    const Place last{block, static_cast<int>(code.function.blocks[block].code.size()) - 1};
    Beat& beat = sheet.add(
        "edges", block,
        next.empty()   ? fmt::format("{} {}, so it has no successor.", name,
                                   end.implicit ? "ends the code" : "returns")
        : end.implicit ? fmt::format("{} has no jump, so control falls into {}.", name, next[0])
        : end.op == Op::Jump
            ? fmt::format("{} ends with {}, so it leads only there, and never falls through.", name,
                          sheet.quote(last))
        : next.size() == 1
            ? fmt::format("Both ways from {} lead to {}, and that is one edge.", name, next[0])
            : fmt::format("{} ends with {}, so it leads to {}.", name, sheet.quote(last),
                          listed(next)));
    beat.line = 4;
    if (rows[block].second >= rows[block].first) beat.entries = {{rows[block].second, 1, next}};
    for (const BlockId to : code.graph.successors[block]) {
      beat.edges.emplace_back(block, to);
      sheet.styles.push_back({sheet.latest(), {block, to}});
    }
    beat.ask = Ask{fmt::format("Which are the successors of {}?", name), next,
                   "They are its targets, and the next block if control can fall through.",
                   end.implicit ? "It ends with no jump."
                                : fmt::format("It ends with {}.", sheet.quote(last))};
  }
}

void tell(Worksheet& sheet, const Dominance& found) {
  sheet.views = {{"graph", "Flow graph"},
                 {"tree", "Dominator tree"},
                 {"post-tree", "Post-dominator tree"},
                 {"table", "Table"}};
  sheet.columns = {{"dom", Spot::Below},
                   {"idom", Spot::Below},
                   {"DF", Spot::Below},
                   {"ipdom", Spot::Below},
                   {"depends", Spot::Below}};
  sheet.showsLatestOnly = true;
  sheet.outlines = {{"dom[entry] = {entry}; the others: all", "until nothing changes:",
                     "  for b in reverse postorder:", "    dom[b] = {b} ∪ ⋂ dom[pred]"},
                    {"until nothing changes:", "  for b in reverse postorder:",
                     "    idom[b] = where its preds meet"},
                    {"for each edge p → b:", "  from p up to, but without, idom[b]:",
                     "    add b to the frontier"},
                    {"reverse the edges, from the exit", "ipdom = idom in that graph"},
                    {"for each edge a → s:", "  from s up to, but without, ipdom[a]:",
                     "    it depends on the edge"}};
  sheet.addRowsForBlocks();
  tellSets(sheet, found);
  tellTree(sheet, found);
  tellBackwards(sheet, found);
  sheet
      .add("done",
           "That is all that the graph alone tells of what must run before a block, after it, and "
           "because of it.")
      .shows = "table";
}

void tell(Worksheet& sheet, const analysis::NaturalLoops& found) {
  const Code& code = sheet.code;
  sheet.views = {{"graph", "Flow graph"}, {"table", "Table"}};
  sheet.columns = {{"RPO", Spot::Heading}, {"idom"}, {"in loop", Spot::Below}};
  sheet.outlines = {
      {"for each edge t → h, h no later in RPO:", "  if h dominates t, it is a back edge:",
       "    its loop is h, and all that reach", "    t without passing h",
       "  else the graph is irreducible"}};
  sheet.addRowsForBlocks();
  Beat& start = sheet.add(
      "start",
      fmt::format(
          "In reverse postorder the blocks are {}. Every cycle has an edge that retreats in "
          "that order, so only those need a look.",
          listed(namesOf(code, found.dominators.reversePostorder()), 12)),
      "Back edges");
  for (const BlockId block : code.names.ids()) {
    start.entries.push_back({block.index, 0, {std::to_string(found.dominators.rank(block) + 1)}});
    if (block.index > 0)
      start.entries.push_back({block.index, 1, namesOf(code, {found.dominators.parent(block)})});
  }
  IdVector<BlockId, Strings> loopsOf(code.graph.size());
  Strings strays;
  for (const auto& edge : found.retreats) {
    const std::string &tail = code.names[edge.tail], &head = code.names[edge.head];
    const std::string name = edgeName(tail, head);
    Beat& test = sheet.add(
        edge.isBack ? "back" : "stray", edge.head,
        edge.isBack
            ? fmt::format(
                  "{} retreats, and every path to {} goes through {}. So it is a back edge.", name,
                  tail, head)
            : fmt::format(
                  "{} retreats, but {} can be reached without {}. So the cycle has two ways in, "
                  "and is no natural loop{}.",
                  name, tail, head,
                  sheet.report.conventions.backMeansRetreating ? "" : ": this is no back edge"));
    test.step.nodes.push_back(tail);
    test.line = edge.isBack ? 1 : 4;
    test.edges = {{edge.tail, edge.head}};
    test.ask = Ask{fmt::format("{} retreats. Does it close a natural loop: yes or no?", name),
                   {edge.isBack ? "yes" : "no"},
                   "It does if its target dominates its source.",
                   fmt::format("Look for a path from the entry to {} that avoids {}.", tail, head),
                   "reducible"};
    sheet.styles.push_back({sheet.latest(),
                            {edge.tail, edge.head},
                            edge.isBack ? Ink::Good : Ink::Warn,
                            !edge.isBack});
    if (!edge.isBack) {
      strays.push_back(name);
      continue;
    }
    const bool isFirst = std::ranges::count(edge.added, edge.head) > 0;
    Beat& grow = sheet.add(
        "loop", edge.head,
        isFirst ? fmt::format("Search backwards from {}, and never past {}. The loop is {}.", tail,
                              head, sheet.setOf(edge.added))
                : fmt::format("{} heads a loop already. Searching backwards from {} adds {} to it.",
                              head, tail, sheet.setOf(edge.added)));
    grow.line = 2;
    grow.related = edge.added;
    grow.edges = {{edge.tail, edge.head}};
    for (const BlockId block : edge.added) {
      loopsOf[block].push_back(sheet.report.conventions.loopPerEdge ? name : head);
      grow.entries.push_back({block.index, 2, loopsOf[block]});
    }
    if (isFirst)
      grow.ask = Ask{
          fmt::format("Which blocks are in the loop of {}?", name), namesOf(code, edge.added),
          "They are the header, and all that reach the edge's source without passing the header.",
          fmt::format("Follow the edges backwards from {}, and stop at {}.", tail, head), "loop"};
  }
  sheet.add("done",
            !strays.empty()
                ? fmt::format("The graph is irreducible, because of {}. It has {}.", listed(strays),
                              counted(std::ssize(found.loops), "natural loop"))
            : found.loops.empty()
                ? "No edge retreats, so there is no loop, and the graph is reducible."
                : fmt::format(
                      "Every retreating edge is a back edge, so the graph is reducible. It has {}.",
                      counted(std::ssize(found.loops), "loop")));
}

}  // namespace spillway::scenes::worked
