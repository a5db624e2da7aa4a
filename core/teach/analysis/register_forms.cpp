// The forms on webs, local allocation, chordal allocation and frames.
#include <fmt/ranges.h>

#include "core/base/sets.h"
#include "core/regalloc/rivals/events.h"
#include "core/teach/analysis/study_forms.h"

namespace spillway::teach {

using analysis::Code;
using analysis::Webs;
using pipeline::Frame;
using regalloc::LocalStep;

namespace {

/// Of all that is done for an instruction, or at a block's end.
int lineServed(const machine::Function& function, regalloc::ProgramPoint at) {
  const std::vector<machine::Instruction>& code = function.blocks[at.block].code;
  return code.empty() ? 0 : code[std::min<std::size_t>(at.index, code.size() - 1)].span.line;
}

void addTotals(const pipeline::LocalStudy::Run& run, const char* method,
               std::vector<Form::Blank>& blanks) {
  blanks.push_back({{"loads", method}, asItems(countOf(run, LocalStep::Kind::Load))});
  blanks.push_back({{"stores", method}, asItems(countOf(run, LocalStep::Kind::Store))});
}

/// Bottom-up goes on with the answer's victims, right or wrong.
void addBottomUp(const pipeline::LocalStudy& study, const Form::Answer& answer,
                 std::vector<Form::Blank>& blanks) {
  const machine::Function& function = study.given;
  const auto nameOf = [&](machine::Reg reg) { return function.regs[reg].name; };
  const pipeline::LocalStudy::Run run =
      study.runWith(regalloc::Settings::Allocator::BottomUp, [&](const LocalStep& step) {
        const Strings given =
            givenIn(answer, {"evict", std::to_string(lineServed(function, step.at))});
        for (const machine::Reg best : step.best)
          if (std::ranges::count(given, nameOf(best)) > 0) return best;
        for (const regalloc::Resident& rival : step.rivals)
          if (given == Strings{nameOf(rival.variable)}) return rival.variable;
        return machine::Reg();
      });
  std::map<int, std::array<Strings, 2>> lines;
  for (const regalloc::LocalEvent& event : run.recording.events) {
    const auto& step = std::get<LocalStep>(event);
    auto& [loaded, evicted] = lines[lineServed(function, step.at)];
    const bool isAllowed = step.best.empty() || std::ranges::count(step.best, step.variable) > 0;
    if (step.kind == LocalStep::Kind::Load) loaded.push_back(nameOf(step.variable));
    if (step.kind == LocalStep::Kind::Evict)
      evicted.push_back(nameOf(isAllowed ? step.variable : step.best[0]));
  }
  for (const auto& [line, lists] : lines) {
    blanks.push_back({{"load", std::to_string(line)}, lists[0], line});
    blanks.push_back({{"evict", std::to_string(line)}, lists[1], line});
  }
  addTotals(run, "bottom-up", blanks);
}

/// The weights and the colours that an order gives, and whether a search could have picked it.
struct Greedy {
  Greedy(const regalloc::Problem& problem, const std::vector<regalloc::NodeId>& order)
      : weights(problem.nodes.size()), colours(problem.nodes.size(), -1) {
    IdVector<regalloc::NodeId, std::vector<regalloc::NodeId>> neighbours(weights.size());
    for (const auto& [a, b, at] : problem.edges)
      neighbours[a].push_back(b), neighbours[b].push_back(a);
    for (regalloc::NodeId reg(0); reg.index < problem.k; ++reg.index) {
      colours[reg] = reg.index;
      for (const regalloc::NodeId other : neighbours[reg]) ++weights[other];
    }
    for (auto next = order.begin(); next != order.end(); ++next) {
      isLegal = isLegal && std::none_of(next, order.end(), [&](regalloc::NodeId later) {
                  return weights[later] > weights[*next];
                });
      int colour = 0;
      while (std::ranges::any_of(neighbours[*next],
                                 [&](regalloc::NodeId other) { return colours[other] == colour; }))
        ++colour;
      colours[*next] = colour;
      for (const regalloc::NodeId other : neighbours[*next])
        weights[other] += colours[other] < 0 ? 1 : 0;
    }
  }

  IdVector<regalloc::NodeId, int> weights;
  IdVector<regalloc::NodeId, int> colours;
  bool isLegal = true;
};

}  // namespace

std::string nameOf(const Code& code, const Webs::Definition& definition) {
  return definition.at ? std::to_string(code.numberOf(code[*definition.at]))
                       : code.nameOf(definition.var);
}

Form formOn(const Code& code, const pipeline::WebStudy& study) {
  const Webs& webs = study.webs;
  Phrases definitions;
  for (const Webs::Definition& definition : webs.definitions)
    for (const char* pattern : {"{}", "d{}", "0.{}"})
      definitions.add(fmt::format(fmt::runtime(pattern), nameOf(code, definition)),
                      nameOf(code, definition));
  Form form{
      .parts = {{"reach", {"reaching", "reached"}, listOf(definitions)},
                {"web", {"name", "range"}, valueBy([](const std::string&, const std::string& text) {
                   return lowerCase(text);
                 })},
                {"spill", {}, numberIn()},
                {"split", {}, numberIn()}},
      .subjects = definitions};
  std::map<int, Strings> reaching;
  for (const Webs::Use& use : webs.uses)
    for (const Webs::DefId id : code[use.at].implicit ? std::vector<Webs::DefId>() : use.reaching)
      reaching[code.numberOf(code[use.at])].push_back(nameOf(code, webs.definitions[id]));
  for (auto& [number, items] : reaching) {
    makeSet(items);
    std::ranges::stable_sort(items, naturalLess);
    form.subjects.add(std::to_string(number), std::to_string(number));
    form.blanks.push_back({{"reach", std::to_string(number)}, items, number});
  }
  std::map<std::string, std::string> variables;
  for (const Webs::Definition& definition : webs.definitions)
    if (std::ranges::count(webs.definitions, definition.var, &Webs::Definition::var) > 1 &&
        variables.emplace(nameOf(code, definition), code.nameOf(definition.var)).second)
      form.blanks.push_back(
          {{"web", nameOf(code, definition)},
           {lowerCase(webs.renamed.variables[webs.webs[definition.web].var].name)}});
  for (Names asked; const analysis::Splitting::Offer& offer : study.splitting.offers) {
    const std::string first = nameOf(
        code,
        webs.definitions[std::ranges::find(webs.webs, offer.var, &Webs::Web::var)->definitions[0]]);
    if (!asked.insert(first).second) continue;
    form.blanks.push_back({{"spill", first}, asItems(offer.spillCost)});
    form.blanks.push_back({{"split", first}, asItems(offer.cost)});
  }
  // Names are arbitrary, so each of the answer's is taken for the key's name where it first stands.
  form.settle = [blanks = form.blanks, variables](Form::Answer& answer) {
    std::map<std::pair<std::string, std::string>, std::string> meant;
    Names used;
    for (const Form::Blank& blank : blanks) {
      if (blank.key.first != "web" || !answer.contains(blank.key)) continue;
      for (std::string& name : answer[blank.key].items) {
        const auto [entry, isNew] = meant.try_emplace({variables.at(blank.key.second), name});
        if (isNew)
          entry->second = used.insert(blank.truth[0]).second ? blank.truth[0] : "a new one";
        name = entry->second;
      }
    }
  };
  return form;
}

int countOf(const pipeline::LocalStudy::Run& run, LocalStep::Kind kind) {
  return static_cast<int>(
      std::ranges::count_if(run.recording.events, [&](const regalloc::LocalEvent& event) {
        const auto* step = std::get_if<LocalStep>(&event);
        return step != nullptr && step->kind == kind;
      }));
}

Form formOn(const pipeline::LocalStudy& study) {
  const machine::Function& function = study.given;
  const ItemReader variables = listOf(Phrases(mapped(function.regs, &machine::RegInfo::name)));
  Form form{.parts = {{"keep", {"keeps", "kept"}, variables, false},
                      {"loads", {}, numberIn()},
                      {"stores", {}, numberIn()},
                      {"load", {}, variables},
                      {"evict", {"evicts", "victim"}, variables}}};
  for (const int line : linesIn(function))
    form.subjects.add(std::to_string(line), std::to_string(line));
  for (const char* spelling :
       {"top-down", "top down", "topdown", "bottom-up", "bottom up", "bottomup"})
    form.subjects.add(spelling, spelling[0] == 't' ? "top-down" : "bottom-up");
  form.blanksFor = [&](const Form::Answer& answer) {
    std::vector<Form::Blank> blanks = {{{"keep", ""}}};
    const std::vector<regalloc::LocalEvent>& events = study.topDown.recording.events;
    if (const auto* ranked =
            events.empty() ? nullptr : std::get_if<regalloc::Ranked>(events.data()))
      for (const auto& [reg, mentions] : std::span(ranked->mentions).first(ranked->kept))
        blanks[0].truth.push_back(function.regs[reg].name);
    addTotals(study.topDown, "top-down", blanks);
    addBottomUp(study, answer, blanks);
    return blanks;
  };
  form.blanks = form.blanksFor({});
  return form;
}

Form formOn(const pipeline::ChordalStudy& study) {
  using regalloc::NodeId;
  const regalloc::Problem& problem = study.round.problem;
  std::vector<NodeId> own;
  int maxLive = 0;
  for (const regalloc::Event& event : study.round.colouring.events) {
    if (const auto* picked = regalloc::rivals::eventIn<regalloc::rivals::Picked>(event))
      own.push_back(picked->node);
    if (const auto* ordered = regalloc::rivals::eventIn<regalloc::rivals::Ordered>(event))
      maxLive = ordered->maxLive;
  }
  const auto nameOf = [&](NodeId node) { return problem.nodes[node].name; };
  const Phrases nodes(mapped(own, nameOf));
  Phrases registers;
  for (NodeId reg(0); reg.index < problem.k; ++reg.index)
    for (const std::string& spelling : {nameOf(reg), std::to_string(reg.index + 1)})
      registers.add(spelling, nameOf(reg));
  Form form{.parts = {{"maxlive", {"max live", "max-live"}, numberIn(), false},
                      {"order", {"picked", "mcs"}, listOf(nodes), false},
                      {"weight", {}, numberIn()},
                      {"colour", {"color", "register"}, listOf(registers)},
                      {"elimination", {"elimination order", "peo"}, listOf(nodes), false}},
            .subjects = nodes};
  form.settle = [](Form::Answer& answer) {
    Form::Given& order = answer[{"order", ""}];
    if (order.items.empty()) std::ranges::reverse((order = answer[{"elimination", ""}]).items);
    if (!order.items.empty()) order.items = {fmt::to_string(fmt::join(order.items, " "))};
  };
  // The weights and the colours follow the answer's order, if it has every node once.
  form.blanksFor = [&problem, own, maxLive, nameOf](const Form::Answer& answer) {
    std::vector<NodeId> order;
    for (const std::string& text : givenIn(answer, {"order", ""}))
      for (const std::string_view name : splitWords(text))
        if (const auto node = std::ranges::find(own, name, nameOf); node != own.end())
          order.push_back(*node);
    if (!std::ranges::is_permutation(order, own)) order = own;
    const Greedy greedy(problem, order);
    std::vector<Form::Blank> blanks = {
        {{"maxlive", ""}, asItems(maxLive)},
        {{"order", ""},
         {fmt::to_string(fmt::join(mapped(greedy.isLegal ? order : own, nameOf), " "))}}};
    std::ranges::sort(order);
    for (const NodeId node : order)
      blanks.push_back({{"weight", nameOf(node)}, asItems(greedy.weights[node])});
    for (const NodeId node : order)
      if (greedy.colours[node] < problem.k)
        blanks.push_back({{"colour", nameOf(node)}, {nameOf(NodeId(greedy.colours[node]))}});
    return blanks;
  };
  form.blanks = form.blanksFor({});
  return form;
}

std::string nameOf(const Frame& frame, const Frame::Part& part) {
  using enum machine::FramePart::Kind;
  if (part.kind == ReturnAddress) return "ra";
  if (part.kind != Outgoing && part.kind != Incoming)
    return part.name.empty() ? fmt::format("slot{}", part.offset) : part.name;
  const int first =
      part.kind == Outgoing ? 0 : frame.bytes + (frame.callPushes ? frame.wordBytes : 0);
  const auto isHere = [&](const Frame::Passed& each) {
    return each.reg.empty() && first + each.offset == part.offset;
  };
  if (const auto parameter = std::ranges::find_if(frame.parameters, isHere); part.kind == Incoming)
    return parameter != frame.parameters.end() ? parameter->value : "...";
  for (const Frame::Call& call : frame.calls)
    if (const auto argument = std::ranges::find_if(call.arguments, isHere);
        argument != call.arguments.end())
      return fmt::format("arg{}", argument - call.arguments.begin() + 1);
  return "struct";
}

Form formOn(const Frame& frame) {
  Names survivors;
  for (const Frame::Call& call : frame.calls)
    for (const auto& [name, reg] : call.survivors) survivors.insert(name);
  const Strings names(survivors.begin(), survivors.end());
  Form form{.parts = {{"offset", {"at"}, numberIn()},
                      {"outlive", {"outlives", "live", "across"}, listOf(Phrases(names)), false},
                      {"size", {"frame size", "frame"}, numberIn(), false}},
            .blanks = {{{"outlive", ""}, names}}};
  form.subjects.add("return address", "ra");
  const Frame::Part* below = nullptr;
  for (const Frame::Part& part : frame.parts) {
    if (part.kind == machine::FramePart::Kind::Incoming) continue;
    form.subjects.add(nameOf(frame, part), nameOf(frame, part));
    Form::Blank& blank = form.blanks.emplace_back(
        Form::Blank{{"offset", nameOf(frame, part)}, asItems(part.offset)});
    if (below != nullptr)
      blank.implied = [key = Form::Key("offset", nameOf(frame, *below)),
                       gap = part.offset - below->offset](const Form::Own& own) {
        return asItems(numberOf(own(key)).value_or(0) + gap);
      };
    below = &part;
  }
  form.blanks.push_back({{"size", ""}, asItems(frame.bytes)});
  return form;
}

}  // namespace spillway::teach
