// The forms on the dataflow problems. A learner's facts go through the problem's own meet and
// transfer, so that one slip costs one mark.
#include <fmt/ranges.h>

#include "core/teach/analysis/forms.h"

namespace spillway::teach {

using namespace analysis;

namespace {

const std::vector<std::string_view> kIn = {"live in", "live-in", "livein",
                                           "live_in", "entry",   "before"};
const std::vector<std::string_view> kOut = {"live out", "live-out", "liveout",
                                            "live_out", "exit",     "after"};

Phrases factNames(const Code& code, const GenKill& problem) {
  Phrases names(mapped(problem.facts, &GenKill::Fact::name));
  for (const auto& [name, var, line] : problem.facts) {
    const std::string number = name.substr(0, name.find('.'));
    if (problem.rules.facts == FactKind::Definitions)
      for (const char* pattern : {"d{2}", "{1}{0}", "{1}@{0}", "{1}.{0}", "({1},{0})", "({0},{1})"})
        names.add(fmt::format(fmt::runtime(pattern), number, code.nameOf(var), name), name);
    const std::vector<std::string_view> words = splitWords(name);
    if (words.size() == 3 && isAmong(words[1], {"+", "*"}))
      names.add(fmt::format("{} {} {}", words[2], words[1], words[0]), name);
  }
  return names;
}

Bits bitsOf(const GenKill& problem, const Strings& items) {
  Bits set(problem.facts.size());
  for (std::size_t i = 0; i < set.size(); ++i)
    set[i] = std::ranges::count(items, problem.facts[i].name) > 0;
  return set;
}

/// Any block that waits may be taken next, so long as none is left waiting.
bool isLegalOrder(const Code& code, const SetProblem& problem, const Strings& visits) {
  const auto& targets = problem.isForward() ? code.graph.successors : code.graph.predecessors;
  IdVector<BlockId, Bits> leaving(code.graph.size(), problem.top());
  Names waiting(code.names.begin(), code.names.end());
  for (const std::string& name : visits) {
    if (waiting.erase(name) == 0) return false;
    const BlockId block(static_cast<int>(std::ranges::find(code.names, name) - code.names.begin()));
    const Bits after = problem.transfer(
        block, problem.entering(code.graph, block, [&](BlockId from) { return leaving[from]; }));
    if (std::exchange(leaving[block], after) != after)
      for (const BlockId next : targets[block]) waiting.insert(code.names[next]);
  }
  return waiting.empty();
}

State stateOf(const Code& code, const ValueFlow& values, const Strings& items, const State& truth) {
  if (items == Strings{"unreached"}) return {};
  std::vector<Value> state;
  for (const VarId var : values.tracked) {
    const ir::Variable& variable = code.function.variables[var];
    Value value =
        variable.temporary && truth ? (*truth)[state.size()] : values.domain->unknown(variable);
    for (const std::string& item : items)
      if (const std::string prefix = variable.name + " = "; item.starts_with(prefix)) {
        std::string text = item.substr(prefix.size());
        std::erase(text, ' ');
        value = text == "undefined" && values.family != Family::Intervals
                    ? values.domain->undefined()
                    : values.domain->read(text, variable).value_or(value);
      }
    state.push_back(value);
  }
  return state;
}

}  // namespace

Strings itemsOf(const GenKill& problem, const Bits& set) {
  return mapped(membersOf(set), [&](int fact) { return problem.facts[fact].name; });
}

Strings itemsOf(const Code& code, const ValueFlow& values, const State& state) {
  if (!state) return {"unreached"};
  Strings items;
  for (std::size_t i = 0; i < state->size(); ++i)
    if (const ir::Variable& variable = code.function.variables[values.tracked[i]];
        !variable.temporary && (*state)[i] != values.domain->unknown(variable))
      items.push_back(
          fmt::format("{} = {}", variable.name, values.domain->spell((*state)[i], variable)));
  return items;
}

bool meansUnknown(const std::string& text, const Conventions& conventions) {
  return isAmong(lowerCase(text), {"varies", "unknown", "any", "nac", "?", "*", "overdefined"}) ||
         (conventions.joins ? isAmong(lowerCase(text), {"⊤", "top", "t"})
                            : isAmong(lowerCase(text), {"⊥", "bottom", "bot"}));
}

bool meansUndefined(const std::string& text, const Conventions& conventions) {
  return isAmong(lowerCase(text), {"undefined", "undef"}) ||
         (!meansUnknown(text, conventions) && meansUnknown(text, {.joins = !conventions.joins}));
}

Form formOn(const Report& report, const GenKill& found) {
  const Code& code = report.code;
  const SetProblem& problem = found.solved.problem;
  const ItemReader facts = listOf(factNames(code, found));
  Form form{.parts = {{"gen", {"use", "uses", "e_gen"}, facts},
                      {"kill", {"def", "defs", "e_kill"}, facts},
                      {"in", kIn, facts},
                      {"out", kOut, facts},
                      {"visits", {"worklist"}, listOf(blockNames(code)), false},
                      {"sweeps", {"iterations", "passes"}, listOf({}), false}},
            .subjects = Phrases({code.names.begin(), code.names.end()})};
  const char* const entering = problem.isForward() ? "in" : "out";
  const char* const leaving = problem.isForward() ? "out" : "in";
  for (const BlockId block : code.names.ids()) {
    const std::string& name = code.names[block];
    const int line = code[{block, 0}].span.line;
    const Effect& effect = problem.effects[block];
    form.blanks.push_back({{"gen", name}, itemsOf(found, effect.gen), line});
    form.blanks.push_back({{"kill", name},
                           itemsOf(found, effect.kill),
                           line,
                           itemsOf(found, effect.kill & effect.gen)});
    const auto met = [&, block, leaving](const Form::Own& own) {
      return itemsOf(found, problem.entering(code.graph, block, [&](BlockId from) {
        return bitsOf(found, own({leaving, code.names[from]}));
      }));
    };
    const auto carried = [&, entering](const Form::Own& own) {
      const auto set = [&](const char* part) { return bitsOf(found, own({part, name})); };
      return itemsOf(found, set("gen") | (set(entering) - set("kill")));
    };
    using Implied = std::function<Strings(const Form::Own&)>;
    form.blanks.push_back({{"in", name},
                           itemsOf(found, found.solved.facts.in[block]),
                           line,
                           {},
                           problem.isForward() ? Implied(met) : Implied(carried)});
    form.blanks.push_back({{"out", name},
                           itemsOf(found, found.solved.facts.out[block]),
                           line,
                           {},
                           problem.isForward() ? Implied(carried) : Implied(met)});
  }

  const int sweeps = found.solved.facts.sweeps;
  Strings visits;
  for (const auto& event : found.solved.recording.events)
    if (const auto* visit = std::get_if<flow::Visited<Bits>>(&event))
      visits.push_back(code.names[visit->block]);
  const auto inOne = [](const Strings& names) {
    return Strings{fmt::to_string(fmt::join(names, " "))};
  };
  form.blanks.push_back(report.conventions.worklist
                            ? Form::Blank{{"visits", ""}, inOne(visits)}
                            : Form::Blank{{"sweeps", ""}, {std::to_string(sweeps)}});
  form.settle = [&, sweeps, inOne, own = inOne(visits)](Form::Answer& answer) {
    std::ranges::replace(answer[{"sweeps", ""}].items, std::to_string(sweeps - 1),
                         std::to_string(sweeps));
    if (Strings& order = answer[{"visits", ""}].items; !order.empty())
      order = isLegalOrder(code, problem, order) ? own : inOne(order);
  };
  return form;
}

Form formOn(const Report& report, const ValueFlow& found) {
  const Code& code = report.code;
  const auto meaning = [&](const std::string& name,
                           std::string text) -> std::optional<std::string> {
    const auto var =
        std::ranges::find(found.tracked, name, [&](VarId each) { return code.nameOf(each); });
    if (meansUnknown(text, report.conventions)) return std::nullopt;
    if (meansUndefined(text, report.conventions)) return "undefined";
    if (var == found.tracked.end()) return text;
    for (const auto& [word, sign] : {std::pair("pos", "+"), {"neg", "-"}, {"zero", "0"}})
      if (lowerCase(text).starts_with(word)) text = sign;
    const ir::Variable& variable = code.function.variables[*var];
    const std::optional<Value> value = found.domain->read(lowerCase(text), variable);
    if (value == found.domain->unknown(variable)) return std::nullopt;
    return value ? found.domain->spell(*value, variable) : text;
  };
  const ItemReader states =
      pairsOf(Phrases(mapped(found.tracked, [&](VarId var) { return code.nameOf(var); })), meaning);
  Form form{.parts = {{"in", kIn, states}, {"out", kOut, states}},
            .subjects = Phrases({code.names.begin(), code.names.end()})};
  const auto problem = std::make_shared<ValueProblem>(code, found.family, report.conventions);
  for (const BlockId block : code.names.ids()) {
    const int line = code[{block, 0}].span.line;
    form.blanks.push_back(
        {{"in", code.names[block]},
         itemsOf(code, found, found.facts.in[block]),
         line,
         {},
         [&, problem, block](const Form::Own& own) {
           return itemsOf(code, found, flow::metAt(code.graph, *problem, block, [&](BlockId from) {
                            return stateOf(code, found, own({"out", code.names[from]}),
                                           found.facts.out[from]);
                          }));
         }});
    form.blanks.push_back({{"out", code.names[block]},
                           itemsOf(code, found, found.facts.out[block]),
                           line,
                           {},
                           [&, problem, block](const Form::Own& own) {
                             const State in = stateOf(code, found, own({"in", code.names[block]}),
                                                      found.facts.in[block]);
                             return itemsOf(code, found, problem->transfer(block, in));
                           }});
  }
  return form;
}

}  // namespace spillway::teach
