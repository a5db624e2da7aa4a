// The forms on value numbering, constant propagation, code motion and pointers.
#include <fmt/format.h>

#include "core/teach/analysis/forms.h"

namespace spillway::teach {

using namespace analysis;

namespace {

/// Numbers are arbitrary, so each of the answer's is taken for the key's number of the first
/// statement that has it. One that the key has used for another is none of the key's.
void renumber(const std::vector<Form::Blank>& blanks, Form::Answer& answer) {
  std::map<std::string, std::string> meant;
  Names used;
  for (const Form::Blank& blank : blanks) {
    if (blank.key.first != "number" || !answer.contains(blank.key)) continue;
    for (std::string& number : answer[blank.key].items) {
      if (!meant.contains(number))
        meant[number] = used.insert(blank.truth[0]).second ? blank.truth[0] : "a new one";
      number = meant[number];
    }
  }
}

/// Where an insertion has the same effect: along empty nodes and jumps, up to the next statement.
BlockId endOfChain(const Code& code, BlockId node) {
  for (int steps = 0; steps < code.graph.size() && code[{node, 0}].op == ir::Op::Jump; ++steps) {
    const BlockId next = code.graph.successors[node][0];
    if (code.graph.predecessors[next].size() > 1) break;
    node = next;
  }
  return node;
}

}  // namespace

// It is about the first block.
Form formOn(const Report& report, const ValueNumbering& found) {
  const Code& code = report.code;
  Phrases variables(mapped(code.variables, [&](VarId var) { return code.nameOf(var); }));
  const auto readResult = [variables](const std::string&,
                                      std::string text) -> std::optional<std::string> {
    text.erase(0, text.rfind('=') + 1);
    const std::vector<Atom> atoms = atomsOf(text);
    Atoms rest = atoms;
    std::optional<std::string> name = variables.take(rest);
    if (name && rest.empty()) return name;
    if (isAmong(lowerCase(text), {"none", "same", "unchanged", "no", "-", "∅"}))
      return std::nullopt;
    return text;
  };
  Form form{.parts = {{"number",
                       {"vn", "value", "value number", "node"},
                       valueBy([](const std::string&, const std::string& text) {
                         return lowerCase(text);
                       })},
                      {"becomes", {"rewrite", "rewritten"}, valueBy(readResult)}}};
  std::map<Form::Key, Strings> holders;
  std::map<Form::Key, std::string> unchanged;
  for (const ValueNumbering::Numbered& step : found.recording.events) {
    const ir::Instruction& in = code[step.at];
    if (step.at.block != found.recording.events[0].at.block) break;
    if (in.dests.size() != 1 || code.function.variables[in.dests[0]].temporary) continue;
    const std::string number = std::to_string(code.numberOf(in));
    if (holders.contains({"becomes", number})) continue;
    form.subjects.add(number, number);
    form.blanks.push_back({{"number", number}, {std::to_string(step.value)}, in.span.line});
    form.blanks.push_back({{"becomes", number}, {}, in.span.line});
    if (step.rewritten) form.blanks.back().truth = {code.operationOf(*step.rewritten)};
    holders[{"becomes", number}] =
        mapped(step.holders, [&](VarId var) { return code.nameOf(var); });
    std::string& operation = unchanged[{"becomes", number}] = code.operationOf(in);
    std::erase(operation, ' ');
  }
  form.settle = [blanks = form.blanks, holders, unchanged](Form::Answer& answer) {
    renumber(blanks, answer);
    for (const Form::Blank& blank : blanks) {
      if (blank.key.first != "becomes" || !answer.contains(blank.key)) continue;
      Strings& items = answer[blank.key].items;
      std::erase_if(items, [&](const std::string& item) {
        return lowerCase(item) == lowerCase(unchanged.at(blank.key));
      });
      if (items.size() == 1 && std::ranges::count(holders.at(blank.key), items[0]) > 0)
        items = blank.truth;
    }
  };
  return form;
}

Form formOn(const Report& report, const SparseConstants& sparse) {
  const Code& code = report.code;
  const opt::Sccp& found = sparse.found.value();
  const auto meaning = [&](const std::string&, const std::string& text) {
    return meansUnknown(text, report.conventions) ? "varies"
           : meansUndefined(text, report.conventions)
               ? "undefined"
               : lowerCase(text.substr(text[0] == '+' ? 1 : 0));
  };
  Form form{.parts = {{"value", {"val"}, valueBy(meaning)},
                      {"dead",
                       {"unvisited", "unreachable", "dead blocks"},
                       listOf(blockNames(code)),
                       false,
                       true}},
            .firstPartIsImplied = true};
  Strings dead;
  for (const BlockId block : code.names.ids()) {
    if (!found.isVisited[block]) dead.push_back(code.names[block]);
    for (const ir::Instruction& in : code.function.blocks[block].code) {
      // To copy a literal from the question is no work.
      if (!sparse.pass.before->definesValue(in) || in.op == ir::Op::Const) continue;
      const ir::Variable& variable = code.function.variables[in.dests[0]];
      form.subjects.add(variable.name, variable.name);
      form.blanks.push_back({{"value", variable.name},
                             {spell(found.values[in.dests[0]], variable.type)},
                             in.span.line});
    }
  }
  form.blanks.push_back({{"dead", ""}, dead});
  return form;
}

int expressionAsked(const CodeMotion& motion) {
  Bits moved(motion.expressions.size());
  for (const Bits& here : motion.insert) moved |= here;
  return moved.any() ? static_cast<int>(moved.find_first()) : 0;
}

Form formOn(const Report& report, const CodeMotion& found) {
  const Code& code = report.code;
  if (found.expressions.empty()) return {};
  const int asked = expressionAsked(found);
  Phrases nodes = blockNames(code);
  for (const BlockId node : code.names.ids())
    if (code.isAdded(node) && node.index > 0 && !code.graph.successors[node].empty())
      addEdge(nodes, code.names[code.graph.predecessors[node][0]],
              code.names[code.graph.successors[node][0]], code.names[node]);

  Form form;
  const auto add = [&](std::string_view part, std::vector<std::string_view> synonyms,
                       const CodeMotion::Sets& sets) {
    form.parts.push_back({part, std::move(synonyms), listOf(nodes), false});
    Form::Blank& blank = form.blanks.emplace_back(Form::Blank{{std::string(part), ""}});
    for (const BlockId node : code.names.ids())
      if (sets[node][asked]) blank.truth.push_back(code.names[node]);
  };
  add("anticipated", {"anticipated.in"}, found.anticipated.facts.in);
  add("available", {"available.in"}, found.available.facts.in);
  add("earliest", {}, found.earliest);
  form.blanks.back().implied = [](const Form::Own& own) {
    Strings rest = own({"anticipated", ""});
    std::erase_if(rest, [&](const std::string& node) {
      return std::ranges::count(own({"available", ""}), node) > 0;
    });
    return rest;
  };
  add("postponable", {"postponable.in"}, found.postponable.facts.in);
  add("latest", {}, found.latest);
  add("used", {"used.out"}, found.used.facts.out);
  add("insert", {"insert at"}, found.insert);
  form.blanks.back().implied = [](const Form::Own& own) {
    Strings both = own({"latest", ""});
    std::erase_if(both, [&](const std::string& node) {
      return std::ranges::count(own({"used", ""}), node) == 0;
    });
    return both;
  };
  add("replace", {"replace in"}, found.replace);
  form.settle = [&, asked](Form::Answer& answer) {
    for (const BlockId right : code.names.ids())
      for (const BlockId other : code.names.ids())
        if (found.insert[right][asked] && endOfChain(code, other) == endOfChain(code, right))
          std::ranges::replace(answer[{"insert", ""}].items, code.names[other], code.names[right]);
  };
  return form;
}

Locations pointersOf(const Pointers& pointers, const std::string& function) {
  Locations own;
  for (const Location each : pointers.constraints.locations.ids())
    if (const Constraints::Info& info = pointers.constraints.locations[each];
        !info.isTemporary && (info.function.empty() || info.function == function) &&
        !pointers.steensgaard.targetsOf(each).empty())
      own.push_back(each);
  return own;
}

Form formOn(const Report& report, const std::shared_ptr<const Pointers>& found) {
  const std::string& function = report.code.function.name;
  const auto nameOf = [&](Location each) { return found->constraints.nameOf(each, function); };
  Phrases names;
  for (const Location each : found->constraints.locations.ids())
    names.add(nameOf(each), nameOf(each));
  Form form{.parts = {{"andersen", {"andersen's", "anderson"}, listOf(names)},
                      {"steensgaard", {"steensgaard's"}, listOf(names)}},
            .subjects = names};
  for (const Location each : pointersOf(*found, function))
    form.subjects.add(fmt::format("pts({})", nameOf(each)), nameOf(each));
  for (const Location each : pointersOf(*found, function))
    form.blanks.push_back(
        {{"andersen", nameOf(each)}, mapped(found->andersen.value().sets[each], nameOf)});
  for (const Location each : pointersOf(*found, function))
    form.blanks.push_back(
        {{"steensgaard", nameOf(each)}, mapped(found->steensgaard.targetsOf(each), nameOf)});
  return form;
}

}  // namespace spillway::teach
