// The rows of the analyses' topics. They differ only in their code, their forms and their events.
#include "core/teach/topics.h"

#include "core/base/overloaded.h"
#include "core/teach/analysis/draft.h"
#include "core/teach/analysis/forms.h"

namespace spillway::teach {
namespace {

using namespace analysis;

Form formFor(const pipeline::Unit& unit) {
  if (unit.report && unit.report->isRecorded) return formOn(*unit.report);
  if (unit.report) throw InputError({}, "the function is too large to be a problem");
  if (!unit.whyNotAnalysed.empty()) throw InputError({}, unit.whyNotAnalysed);
  if (!unit.optimisation) throw InputError({}, "this topic needs code");
  return formOnSsa(unit.optimisation->construction);
}

void countEvents(const Report& report, EventCounts& events) {
  const auto count = [&](const char* event, auto times) {
    events[event] += static_cast<int>(times);
  };
  std::visit(
      Overloaded{[&](const Dominance& found) {
                   for (const BlockId block : found.frontiers.ids())
                     count("own-frontier", std::ranges::count(found.frontiers[block], block));
                 },
                 [&](const GenKill& found) {
                   count("late", found.solved.facts.sweeps > 2);
                   for (const Effect& effect : found.solved.problem.effects)
                     count("kill", (effect.kill - effect.gen).any());
                 },
                 [&](const ValueFlow& found) {
                   count("late", found.facts.sweeps > (found.family == Family::Intervals ? 4 : 2));
                 },
                 [&](const ValueNumbering& found) {
                   using enum ValueNumbering::Numbered::How;
                   for (const ValueNumbering::Numbered& step : found.recording.events) {
                     count("reuse", step.how == Found && step.rewritten);
                     count("lost", step.how == Found && !step.rewritten);
                     count("fold", step.how == Folded);
                     count("store", step.how == Stored);
                   }
                 },
                 [&](const SparseConstants& sparse) {
                   count("dead", std::ranges::count(sparse.found.value().isVisited, false));
                   for (const opt::Change& change : sparse.pass.recording.events)
                     if (const auto* rewritten = std::get_if<opt::Rewritten>(&change))
                       count("constant-phi",
                             rewritten->reason == opt::Rewritten::Reason::PhiOfOneValue);
                 },
                 [&](const CodeMotion& found) {
                   for (const BlockId node : found.insert.ids())
                     count("edge", report.code.isAdded(node) && found.insert[node].any());
                 },
                 [&](const std::shared_ptr<const Pointers>& found) {
                   count("load", std::ranges::count(found->constraints.all, Constraint::Kind::Load,
                                                    &Constraint::kind));
                   count("store", std::ranges::count(found->constraints.all,
                                                     Constraint::Kind::Store, &Constraint::kind));
                   for (const Location each : found->constraints.locations.ids())
                     count("coarser", found->andersen.value().sets[each] !=
                                          found->steensgaard.targetsOf(each));
                 },
                 [](const auto&) {}},
      report.findings);
}

void appraise(Appraisal& found) {
  const Code code(std::get<ir::Program>(found.problem.input).functions[0], {}, {});
  const Form form = formFor(found.unit);
  EventCounts events;
  if (found.unit.report) countEvents(*found.unit.report, events);
  const NaturalLoops cycles(code.graph, {});
  for (const NaturalLoops::Retreat& edge : cycles.retreats)
    ++events[edge.isBack ? "loop" : "irreducible"];
  for (auto& [event, count] : found.problem.events) count = events[event];
  found.flaws += code.unreachable + static_cast<int>(strandedBlocks(code.graph).size());
  if (leastOf(found.request, "irreducible") == 0) found.flaws += events["irreducible"];

  for (const BlockId block : code.names.ids()) found.likeness.addVertex(block.index + 1);
  const bool isAboutEdges = found.request.topic == &kDominators || found.request.topic == &kLoops;
  for (const BlockId block : code.names.ids()) {
    const flow::Blocks& next = code.graph.successors[block];
    for (const BlockId to : next) found.likeness.addArc(block.index, to.index, 0);
    found.flaws += next.size() == 1 && code.graph.predecessors[next[0]].size() == 1;
    for (const Place at : isAboutEdges ? std::vector<Place>() : code.placesIn(block)) {
      for (const VarId var : code[at].dests)
        found.likeness.addEdge(block.index, found.vertexOf(code.nameOf(var)), 2 * at.index + 1);
      for (const ir::Operand& arg : code[at].args)
        if (arg.isVar())
          found.likeness.addEdge(block.index, found.vertexOf(code.nameOf(arg.var)),
                                 2 * at.index + 2);
    }
  }

  appraiseBlanks(found, form,
                 found.request.topic == &kLoops ? 5
                 : found.request.topic == &kLcm ? 8
                                                : found.request.size + 2);
}

Tally markAnalysis(Attempt& attempt) {
  pipeline::Options options = attempt.asWritten();
  if (attempt.marking.rubric && options.conventions == Conventions())
    options.conventions = attempt.rubric.conventions;
  const pipeline::Unit unit = attempt.compile(options);
  const Form form = formFor(unit);
  if (form.blanks.empty()) throw InputError({}, "the code has nothing to ask about in this topic");
  Tally tally = markForm(form, attempt);
  for (Finding& finding : tally.findings)
    std::any_cast<BlankFact&>(finding.fact).report = unit.report;
  return tally;
}

constexpr TopicInfo::Event kLate = {"late", "a fact that a later sweep changes"};

TopicInfo onSets(std::string_view name) {
  return topicOn(name, {"block", 4, 5, 9}, {"gen", "kill", "in", "out", "sweeps", "visits"},
                 {kLate, {"kill", "a block that kills a fact"}},
                 name == "dataflow" ? Strings{"loop"} : Strings{"loop", "kill"});
}
TopicInfo onValues(std::string_view name) {
  return topicOn(name, {"block", 4, 5, 8}, {"in", "out"}, {kLate}, {"loop", "late"});
}

}  // namespace

void appraiseBlanks(Appraisal& found, const Form& form, int wanted) {
  // No one answer may do for most of a part's blanks, and there must be enough of those.
  std::map<Strings, int> sharers;
  int filled = 0;
  for (const Form::Blank& blank : form.blanks) {
    found.problem.work += static_cast<int>(blank.truth.size());
    filled += form.partNamed(blank.key.first).marksEachItem ? static_cast<int>(blank.truth.size())
                                                            : !blank.truth.empty();
    if (!blank.truth.empty()) ++sharers[blank.truth];
    for (const std::string& item : blank.truth)
      found.flaws += item == "unreached" || item.find("[min") != std::string::npos ||
                     item.find("max-") != std::string::npos;
  }
  found.flaws += std::max(0, wanted - filled);
  for (const auto& [truth, count] : sharers) found.flaws += std::max(0, count - (filled + 1) / 2);
}

TopicInfo topicOn(std::string_view name, TopicInfo::Sizes sizes,
                  std::vector<std::string_view> parts, std::vector<TopicInfo::Event> events,
                  const Strings& usual, Problem (*draft)(const Request&, Dice&)) {
  if (draft == draftJumps)
    events.insert(events.end(),
                  {{"loop", "a back edge"}, {"irreducible", "a cycle with two ways in"}});
  return {
      .name = name,
      .stage = name,
      .sizes = sizes,
      .parts = std::move(parts),
      .events = std::move(events),
      .usualEvents = mapped(usual, [](const std::string& event) { return Wanted{event}; }),
      .leeway = 1,
      .askFor =
          name == "ssa"
              ? +[](pipeline::Options& options) { options.level = 1, options.byFrontiers = true; }
              : nullptr,
      .draft = draft,
      .appraise = appraise,
      .key = [](const pipeline::Unit& unit) { return keyTo(formFor(unit)); },
      .mark = markAnalysis};
}

const TopicInfo kBlocks =
    topicOn("blocks", {"block", 4, 6, 12}, {"leaders", "edges"}, {}, {"loop"});
const TopicInfo kDominators =
    topicOn("dominators", {"block", 5, 7, 12}, {"dom", "idom", "frontier", "ipdom", "depends"},
            {{"own-frontier", "a block that is in its own frontier"}}, {"loop"});
const TopicInfo kLoops =
    topicOn("loops", {"block", 6, 8, 14}, {"back", "loop", "reducible"}, {}, {"loop"});
const TopicInfo kReachingDefinitions = onSets("reaching-definitions");
const TopicInfo kLiveVariables = onSets("live-variables");
const TopicInfo kAvailableExpressions = onSets("available-expressions");
const TopicInfo kVeryBusyExpressions = onSets("very-busy-expressions");
const TopicInfo kDataflow = onSets("dataflow");
const TopicInfo kConstants = onValues("constants");
const TopicInfo kSigns = onValues("signs");
const TopicInfo kIntervals = onValues("intervals");
const TopicInfo kPointsTo =
    topicOn("points-to", {"statement", 5, 7, 10}, {"andersen", "steensgaard"},
            {{"load", "a load through a pointer"},
             {"store", "a store through one"},
             {"coarser", "a pointer that Steensgaard's analysis gives more"}},
            {"store", "coarser"}, draftPointers);
const TopicInfo kSsa = topicOn("ssa", {"block", 4, 5, 10}, {"phi", "reads"}, {}, {"loop"});
const TopicInfo kLvn = topicOn("lvn", {"statement", 6, 8, 16}, {"number", "becomes"},
                               {{"reuse", "a value that is reused"},
                                {"lost", "one that no variable holds any more"},
                                {"fold", "a constant that is folded"},
                                {"store", "a store"}},
                               {"reuse"}, draftRepeats);
const TopicInfo kSccp =
    topicOn("sccp", {"block", 4, 6, 9}, {"value", "dead"},
            {{"dead", "a block that is never visited"}, {"constant-phi", "a φ that is constant"}},
            {"dead", "constant-phi"});
const TopicInfo kLcm = topicOn(
    "lcm", {"block", 4, 5, 8},
    {"anticipated", "available", "earliest", "postponable", "latest", "used", "insert", "replace"},
    {{"edge", "an insertion on an edge"}}, {"edge"});

}  // namespace spillway::teach
