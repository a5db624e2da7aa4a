// The forms on blocks, dominators, loops and SSA.
#include <fmt/format.h>

#include "core/teach/analysis/forms.h"

namespace spillway::teach {

using analysis::Code;
using analysis::Report;

namespace {

Phrases edgeNames(const Code& code) {
  Phrases edges = blockNames(code);
  for (const BlockId from : code.names.ids())
    for (const BlockId to : code.graph.successors[from])
      addEdge(edges, code.names[from], code.names[to], edgeName(code.names[from], code.names[to]));
  return edges;
}

int lineOf(const Code& code, BlockId block) { return code[{block, 0}].span.line; }

}  // namespace

Form formOn(const Report& report) {
  return std::visit([&](const auto& found) { return formOn(report, found); }, report.findings);
}

Strings namesOf(const Code& code, const flow::Blocks& blocks) {
  return mapped(blocks, [&](BlockId block) { return block.valid() ? code.names[block] : "exit"; });
}

Phrases blockNames(const Code& code) {
  Phrases names({code.names.begin(), code.names.end()});
  for (const char* added : {"entry", "exit"}) names.add(added, added);
  return names;
}

std::string edgeName(const std::string& from, const std::string& to) { return from + "→" + to; }

void addEdge(Phrases& edges, const std::string& from, const std::string& to,
             const std::string& name) {
  for (const char* pattern : {"{}→{}", "{}-{}", "{}--{}", "({},{})", "{} to {}"})
    edges.add(fmt::format(fmt::runtime(pattern), from, to), name);
}

// A block is known by its leader's number, by its label, or by a name that the answer gives it,
// as in `B1 = 1-3`.
Form formOn(const Report& report, const analysis::Leaders&) {
  const Code& code = report.code;
  Strings leaders;
  Strings edges;
  const auto aliases = std::make_shared<std::map<std::string, std::string>>();
  for (const BlockId block : code.names.ids()) {
    if (code.placesIn(block).empty()) continue;
    leaders.push_back(std::to_string(code.numberOf(block)));
    if (!code.function.blocks[block].label.empty())
      (*aliases)[lowerCase(code.names[block])] = leaders.back();
    for (const opt::Place at : code.placesIn(block))
      (*aliases)[std::to_string(code.numberOf(code[at]))] = leaders.back();
    for (BlockId to : code.graph.successors[block]) {
      while (code.placesIn(to).empty() && !code.graph.successors[to].empty())
        to = code.graph.successors[to][0];
      if (!code.placesIn(to).empty())
        edges.push_back(edgeName(leaders.back(), std::to_string(code.numberOf(to))));
    }
  }
  const auto readEdges = [](Atoms atoms) {
    Strings found;
    for (std::size_t i = 0; i + 2 < atoms.size(); ++i) {
      const bool isPair = i > 0 && atoms[i - 1].is({"("}) && atoms[i + 1].is({","});
      if (!atoms[i].isWord || !atoms[i + 2].isWord ||
          !(isPair || atoms[i + 1].is({"→", "-", "to"})))
        continue;
      if (!atoms[i].is({"entry", "start"}) && !atoms[i + 2].is({"exit", "end"}))
        found.push_back(edgeName(lowerCase(atoms[i].text), lowerCase(atoms[i + 2].text)));
    }
    return found;
  };
  const auto readBlocks = [](Atoms atoms) {
    Strings found;
    for (std::size_t i = 0; i + 2 < atoms.size(); ++i)
      if (const auto first = std::ranges::find_if(atoms.subspan(i + 2), &Atom::isWord);
          atoms[i].isWord && atoms[i + 1].is({"=", ":"}) && first != atoms.end())
        found.push_back(lowerCase(atoms[i].text) + "=" + first->text);
    return found;
  };
  return {.parts = {{"leaders", {"leader"}, listOf({}), false, true},
                    {"edges", {"edge"}, readEdges, false, true},
                    {"blocks", {"block"}, readBlocks, false, true}},
          .blanks = {{{"leaders", ""}, leaders}, {{"edges", ""}, edges}},
          .settle = [aliases](Form::Answer& answer) {
            std::map<std::string, std::string> known = *aliases;
            const bool listsLeaders = !answer[{"leaders", ""}].items.empty();
            for (const std::string& block : answer[{"blocks", ""}].items) {
              const std::string first = block.substr(block.find('=') + 1);
              known[block.substr(0, block.find('='))] =
                  aliases->contains(first) ? aliases->at(first) : first;
              if (!listsLeaders) answer[{"leaders", ""}].items.push_back(first);
            }
            Strings settled;
            for (const std::string& edge : answer[{"edges", ""}].items) {
              const auto leaderOf = [&](const std::string& end) {
                return known.contains(end) ? known[end] : end;
              };
              const std::string from = edge.substr(0, edge.find("→"));
              const std::string to = edge.substr(from.size() + std::string_view("→").size());
              // To fall into a leader that is none is the mistake of that leader.
              if (leaderOf(from) != leaderOf(to) || leaderOf(to) == to || !isDigit(to[0]))
                settled.push_back(edgeName(leaderOf(from), leaderOf(to)));
            }
            answer[{"edges", ""}].items = settled;
          }};
}

Form formOn(const Report& report, const analysis::Dominance& found) {
  const Code& code = report.code;
  const ItemReader blocks = listOf(blockNames(code));
  Phrases edges = edgeNames(code);
  addEdge(edges, "entry", code.names[BlockId(0)], "entry");
  Form form{.parts = {{"dom", {"doms", "dominators"}, blocks},
                      {"idom", {"immediate dominator"}, blocks},
                      {"frontier", {"df", "frontiers", "dominance frontier"}, blocks},
                      {"ipdom", {"immediate post-dominator"}, blocks},
                      {"depends", {"depends on", "cd", "control"}, listOf(edges)}},
            .subjects = Phrases({code.names.begin(), code.names.end()})};
  IdVector<BlockId, Strings> dependsOn(code.graph.size());
  for (const auto& [from, to, controlled] : found.dependences)
    for (const BlockId block : controlled)
      dependsOn[block].push_back(from.valid() ? edgeName(code.names[from], code.names[to])
                                              : "entry");
  const auto add = [&](const char* part, int first, auto truthOf) {
    for (BlockId block(first); block.index < code.graph.size(); ++block.index)
      form.blanks.push_back({{part, code.names[block]}, truthOf(block), lineOf(code, block)});
  };
  add("dom", 1, [&](BlockId block) {
    flow::Blocks above;
    for (; block.valid(); block = found.dominators.parent(block)) above.push_back(block);
    std::ranges::sort(above);
    return namesOf(code, above);
  });
  for (BlockId block(1); Form::Blank & blank : form.blanks) {
    blank.implied = [&code, block](const Form::Own& own) {
      const auto domOf = [&](BlockId b) {
        return b.index == 0 ? Strings{code.names[b]} : own({"dom", code.names[b]});
      };
      Strings common(code.names.begin(), code.names.end());
      for (const BlockId from : code.graph.predecessors[block])
        std::erase_if(common, [&](const std::string& name) {
          return name != code.names[block] && std::ranges::count(domOf(from), name) == 0;
        });
      return common;
    };
    ++block.index;
  }
  add("idom", 1, [&](BlockId block) { return namesOf(code, {found.dominators.parent(block)}); });
  // The nearest of the learner's own dominators is the one that has most of its own.
  for (Form::Blank& blank : std::span(form.blanks).subspan(code.graph.size() - 1))
    blank.implied = [name = blank.key.second](const Form::Own& own) {
      Strings above = own({"dom", name});
      std::erase(above, name);
      if (above.empty()) return above;
      return Strings{std::ranges::max(
          above, {}, [&](const std::string& each) { return own({"dom", each}).size(); })};
    };
  add("frontier", 0, [&](BlockId block) { return namesOf(code, found.frontiers[block]); });
  add("ipdom", 0, [&](BlockId block) { return namesOf(code, {found.postDominator[block]}); });
  for (Form::Blank& blank : form.blanks)
    if (blank.truth == Strings{"exit"}) blank.optional = blank.truth;
  add("depends", 0, [&](BlockId block) { return dependsOn[block]; });

  form.settle = [blanks = form.blanks](Form::Answer& answer) {
    const bool isStrict = std::ranges::none_of(answer, [](const auto& given) {
      return given.first.first == "dom" &&
             std::ranges::count(given.second.items, given.first.second) > 0;
    });
    for (const Form::Blank& blank : blanks) {
      if (!answer.contains(blank.key)) continue;
      Strings& items = answer[blank.key].items;
      if (blank.key.first == "dom" && isStrict && !items.empty()) items.push_back(blank.key.second);
      for (const std::string& edge : blank.truth)  // A block may stand for its edge.
        if (blank.key.first == "depends")
          std::ranges::replace(items, edge.substr(0, edge.find("→")), edge);
    }
  };
  return form;
}

Form formOn(const Report& report, const analysis::NaturalLoops& found) {
  const Code& code = report.code;
  Phrases verdicts(Strings{"yes", "no"});
  for (const auto& [word, verdict] :
       {std::pair("true", "yes"), {"false", "no"}, {"irreducible", "no"}})
    verdicts.add(word, verdict);
  Form form{.parts = {{"back",
                       {"back edges", "back edge", "back-edges"},
                       listOf(edgeNames(code)),
                       false,
                       true},
                      {"loop", {"natural loop"}, listOf(blockNames(code))},
                      {"reducible", {}, listOf(verdicts), false}},
            .blanks = {{{"back", ""}}}};
  std::set<std::string> subjects;
  for (const auto& edge : found.retreats) {
    const std::string name = edgeName(code.names[edge.tail], code.names[edge.head]);
    if (edge.isBack || report.conventions.backMeansRetreating) form.blanks[0].truth.push_back(name);
    const std::string& subject = report.conventions.loopPerEdge ? name : code.names[edge.head];
    addEdge(form.subjects, code.names[edge.tail], code.names[edge.head], subject);
    if (!edge.isBack) continue;
    form.subjects.add(code.names[edge.head], subject);
    if (subjects.insert(subject).second)
      form.blanks.push_back({{"loop", subject},
                             namesOf(code, found.loops[edge.loop].blocks),
                             lineOf(code, edge.head)});
  }
  form.blanks.push_back({{"reducible", ""}, {found.isReducible() ? "yes" : "no"}});
  for (const BlockId block : code.names.ids()) {
    form.subjects.add(code.names[block], code.names[block]);
    if (!subjects.contains(code.names[block]))
      form.blanks.push_back({{"loop", code.names[block]}, {}, lineOf(code, block)});
  }
  // Loops that the answer gives edge by edge are merged as they are read.
  if (!report.conventions.loopPerEdge) form.parts[1].addsUp = true;
  return form;
}

// A phi where the variable is dead is needless, but no mistake.
Form formOnSsa(const opt::Record<opt::SsaEvent>& construction) {
  const opt::Ssa& ssa = *construction.after;
  const ir::Function& function = ssa.function;
  const Code code(function, {}, {.countsStatements = true});
  const auto originalOf = [&](ir::VarId var) { return code.nameOf(ssa.lineage[var].original); };
  const flow::Frontiers frontiers = flow::frontiersOf(flow::Dominators(code.graph));

  std::map<ir::VarId, std::string> origins;
  std::map<std::string, flow::Blocks> writes;
  for (const ir::VarId var : function.parameters) writes[originalOf(var)].emplace_back(0);
  for (const BlockId block : code.names.ids())
    for (const ir::Instruction& in : function.blocks[block].code)
      for (const ir::VarId var : in.dests) {
        writes[originalOf(var)].push_back(block);
        origins[var] = in.op == ir::Op::Phi ? code.names[block] : std::to_string(code.numberOf(in));
      }
  IdVector<BlockId, Strings> mayHavePhi(code.graph.size());
  Phrases variables;
  for (auto [name, work] : writes) {
    variables.add(name, name);
    for (std::size_t next = 0; next < work.size(); ++next)
      for (const BlockId block : frontiers[work[next]])
        if (std::ranges::count(mayHavePhi[block], name) == 0) {
          mayHavePhi[block].push_back(name);
          work.push_back(block);
        }
  }

  const auto readOrigin = [names = blockNames(code)](const std::string&, std::string text) {
    for (const std::string_view word : {"phi", "∅", "line", "d"})
      if (lowerCase(text).starts_with(word))
        text.erase(0, text.find_first_not_of('(', word.size()));
    const std::vector<Atom> atoms = atomsOf(text);
    Atoms rest = atoms;
    return std::optional(names.take(rest).value_or(lowerCase(text)));
  };
  Form form{
      .parts = {{"phi", {"phis", "∅"}, listOf(variables), true, true},
                {"reads", {"read", "uses", "use"}, pairsOf(variables, readOrigin), true, true}}};
  std::map<int, Form::Blank> uses;
  for (const BlockId block : code.names.ids()) {
    Form::Blank phis{{"phi", code.names[block]}, {}, lineOf(code, block), mayHavePhi[block]};
    for (const ir::Instruction& in : function.blocks[block].code) {
      if (in.op == ir::Op::Phi) {
        phis.truth.push_back(originalOf(in.dests[0]));
        std::erase(phis.optional, phis.truth.back());
      }
      for (const ir::Operand& arg : in.args) {
        if (in.op == ir::Op::Phi || !arg.isVar() || function.variables[arg.var].temporary) continue;
        Form::Blank& blank = uses[code.numberOf(in)];
        blank.key = {"reads", std::to_string(code.numberOf(in))};
        blank.line = in.span.line;
        const std::string item =
            originalOf(arg.var) + " = " + (origins.contains(arg.var) ? origins[arg.var] : "input");
        Strings& items = writes[originalOf(arg.var)].size() > 1 ? blank.truth : blank.optional;
        if (std::ranges::count(items, item) == 0) items.push_back(item);
      }
    }
    form.blanks.push_back(std::move(phis));
  }
  for (auto& [number, blank] : uses)
    if (!blank.truth.empty()) form.blanks.push_back(std::move(blank));
  for (const Form::Blank& blank : form.blanks)
    form.subjects.add(blank.key.second, blank.key.second);
  return form;
}

}  // namespace spillway::teach
