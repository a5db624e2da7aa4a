// Lazy code motion, in words: for each expression that moves, one set of nodes after another.
#include <fmt/format.h>

#include "views/scenes/analysis/worksheet.h"
#include "views/scenes/common/words.h"

namespace spillway::scenes::worked {

void tell(Worksheet& sheet, const analysis::CodeMotion& found) {
  struct Set {
    const char* name;
    const char* sign;
    const analysis::CodeMotion::Sets& sets;
    const char* where;
    const char* rule;
  };
  const std::array<Set, 6> sets = {{
      {"anticipated", "ant", found.anticipated.facts.in, "is anticipated on entry to",
       "From there, every path computes it before an operand changes, so to compute it there adds "
       "nothing."},
      {"available", "avail", found.available.facts.in, "would be available on entry to",
       "Every path there has passed a point where it is anticipated, and no operand has changed "
       "since."},
      {"earliest", "early", found.earliest, "is earliest at",
       "There it is anticipated, but would not be available yet."},
      {"postponable", "post", found.postponable.facts.in, "is postponable to the entry of",
       "Every path there has passed an earliest point, and has not used it since."},
      {"latest", "late", found.latest, "is latest at",
       "It may be computed there, and cannot wait: the node uses it, or a successor is no place "
       "for it."},
      {"used", "used", found.used.facts.out, "is still used after",
       "Some path from there needs it before it is computed again."},
  }};
  const Code& code = sheet.code;
  sheet.views = {{"graph", "Flow graph"}, {"table", "Sets"}, {"rewrites", "Before and after"}};
  sheet.rowTitle = "node";
  sheet.isCompact = true;
  for (const Set& set : sets)
    sheet.columns.push_back({set.sign, Column::Spot::Nowhere, false, "·"});
  sheet.outlines = {{"1 anticipated: backward, must", "2 available: forward, must",
                     "  earliest = anticipated − available", "3 postponable: forward, must",
                     "  latest: used here, or cannot go on", "4 used: backward, may",
                     "insert where latest and used", "replace, unless latest and not used"}};
  sheet.addRowsForBlocks();
  sheet.add("start",
            "An expression that has been computed on some of the paths to it is partly redundant. "
            "Computing it on the others "
            "makes it wholly so. For that, each edge into a join has an empty node.",
            "Start");

  const auto nodesWith = [&](const analysis::CodeMotion::Sets& each, int expression) {
    Blocks nodes;
    for (const BlockId node : code.names.ids())
      if (each[node][expression]) nodes.push_back(node);
    return nodes;
  };
  int moved = 0;
  for (int e = 0; e < std::ssize(found.expressions); ++e) {
    const std::string& text = found.expressions[e].text;
    const Blocks inserted = nodesWith(found.insert, e);
    if (inserted.empty() && e != teach::expressionAsked(found)) continue;
    const Blocks users = nodesWith(found.use, e);
    const Blocks killers = nodesWith(found.kill, e);
    const std::string survey =
        fmt::format("{} is computed at {}, and {}.", text, listed(namesOf(code, users)),
                    killers.empty() ? "its operands never change"
                                    : "an operand changes at " + listed(namesOf(code, killers)));
    Beat& start = sheet.add("expression", survey, text);
    start.step.nodes = {text};
    start.related = users;
    for (const BlockId node : code.names.ids())
      for (int column = 0; column < std::ssize(sets); ++column)
        start.entries.push_back({node.index, column, {}, true});

    for (int column = 0; const Set& set : sets) {
      const Blocks nodes = nodesWith(set.sets, e);
      Beat& beat = sheet.add(
          set.name,
          fmt::format("{} {} {}. {}", text, set.where,
                      nodes.empty() ? "no node" : listed(namesOf(code, nodes), 10), set.rule));
      beat.step.nodes = {text};
      beat.line = column;
      beat.related = nodes;
      for (const BlockId node : code.names.ids())
        beat.entries.push_back(
            {node.index, column, set.sets[node][e] ? Strings{set.sign} : Strings()});
      beat.ask = Ask{fmt::format("{} {} which nodes?", text, set.where), namesOf(code, nodes),
                     set.rule, survey, set.name};
      ++column;
    }
    if (inserted.empty()) continue;
    ++moved;
    const std::string& temporary =
        found.moved.variables[found.expressions[e].computation.dests[0]].name;
    const std::string computation = fmt::format("{} := {}", temporary, text);
    Beat& insert = sheet.add(
        "insert", fmt::format("Insert “{}” at {}: there it is latest, and is used afterwards.",
                              computation, listed(namesOf(code, inserted))));
    insert.line = 6;
    insert.related = inserted;
    insert.ask =
        Ask{fmt::format("At which nodes is {} inserted?", text), namesOf(code, inserted),
            "Where it is latest, and is used afterwards.",
            fmt::format("It is latest at {}.", listed(namesOf(code, nodesWith(found.latest, e)))),
            "insert"};
    for (const BlockId node : inserted)
      sheet.rewrites.push_back({sheet.latest(), {node, 0}, computation, true});
    const Blocks replaced = nodesWith(found.replace, e);
    Beat& replace =
        sheet.add("replace", fmt::format("{} can now read {} instead of computing {}.",
                                         listed(namesOf(code, replaced)), temporary, text));
    replace.line = 7;
    replace.related = replaced;
    for (const BlockId node : replaced)
      for (const Place at : code.placesIn(node))
        if (!code[at].dests.empty() && code.operationOf(code[at]) == text)
          sheet.rewrites.push_back(
              {sheet.latest(), at,
               fmt::format("{} := {}", code.nameOf(code[at].dests[0]), temporary)});
  }
  sheet
      .add("done",
           moved > 0 ? fmt::format("{} moved. No path computes one more often than before, and the "
                                   "nodes that stayed empty go.",
                                   moved == 1 ? "One expression has"
                                              : fmt::format("{} expressions have", moved))
                     : "Nothing moves: no expression is redundant, or could be made so without "
                       "adding it to some path.",
           "Result")
      .shows = "rewrites";
}

}  // namespace spillway::scenes::worked
