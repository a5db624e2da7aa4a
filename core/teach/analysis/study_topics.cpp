// The topics of code generation: how their problems are drawn, and what makes one worth setting.
#include <fmt/ranges.h>

#include "core/base/overloaded.h"
#include "core/regalloc/rivals/events.h"
#include "core/teach/analysis/draft.h"
#include "core/teach/analysis/study_forms.h"
#include "core/teach/topics.h"

namespace spillway::teach {
namespace {

using namespace pipeline;
using regalloc::LocalStep;

/// With `isAddress` it has loads and literals, as an address would.
std::string drawnTree(int operators, bool isAddress, int& leaves, Dice& dice) {
  if (operators == 0) return letter(leaves++);
  const int kind = dice.below(isAddress ? 10 : 3);
  if (kind >= 7) {
    const std::string inner = drawnTree(operators - 1, true, leaves, dice);
    return fmt::format("M[{}]", inner.starts_with('(') ? inner.substr(1, inner.size() - 2) : inner);
  }
  const bool takesLiteral = kind >= 5;
  const int onLeft = takesLiteral ? operators - 1 : dice.below(operators);
  const std::string left = drawnTree(onLeft, isAddress, leaves, dice);
  const std::string right = takesLiteral
                                ? std::to_string(2 << dice.below(3))
                                : drawnTree(operators - 1 - onLeft, isAddress, leaves, dice);
  return fmt::format("({} {} {})", left, "+-*++**"[kind], right);
}

Problem draftTree(const Request& request, Dice& dice) {
  int leaves = 0;
  const std::string tree = drawnTree(request.size, request.topic == &kSelect, leaves, dice);
  return problemInCode(
      request,
      fmt::format("return {}\n{}", tree.starts_with('(') ? tree.substr(1, tree.size() - 2) : tree,
                  request.topic == &kSelect ? "" : "registers: 2\n"));
}

/// Each statement makes a new value of two older ones, and the last ones are returned.
Problem draftValues(const Request& request, Dice& dice) {
  const bool isLocal = request.topic == &kLocal;
  Strings unused;
  for (int i = 0; i < request.size + 2; ++i) unused.push_back(letter(i));
  std::ranges::reverse(unused);
  const auto next = [&] {
    if (!isLocal) return takeOne(unused, dice);
    const std::string name = unused.back();
    unused.pop_back();
    return name;
  };
  Strings values = {next()};
  if (isLocal) values.push_back(next());
  std::string text = isLocal ? "" : values[0] + " := 1\n";
  Strings unread = values;
  for (int line = isLocal ? 1 : 2; line < request.size; ++line) {
    const bool isPressed = std::ssize(unread) > request.size - line || dice.below(3) > 0;
    const std::string left = isPressed ? unread[0] : dice.pick(values);
    std::string right = dice.pick(values);
    if (right == left) right = std::to_string(dice.between(2, 9));
    const char op = dice.pick(std::string_view("+-*"));
    std::erase(unread, left);
    std::erase(unread, right);
    unread.push_back(values.emplace_back(next()));
    text += fmt::format("{} := {} {} {}\n", values.back(), left, op, right);
  }
  return problemInCode(request, fmt::format("{}return {}\nregisters: {}\n", text,
                                            fmt::join(unread, ", "), isLocal ? 3 : 8));
}

Problem draftCall(const Request& request, Dice& dice) {
  std::string text;
  Strings values;
  Strings later = {"y"};
  for (int i = 0; i < request.size; ++i) {
    text += fmt::format("{} := n + {}\n", letter(i), dice.between(1, 9));
    const int kind = dice.below(10);
    values.push_back((kind < 2 ? "&" : "") + letter(i));
    if (kind < 8) later.push_back(letter(i));
  }
  for (const int count = dice.between(5, 12); std::ssize(values) < count;)
    values.push_back(std::to_string(dice.between(0, 9)));
  return problemInCode(request, fmt::format("{}y := work({})\nreturn {}\n", text,
                                            fmt::join(values, ", "), fmt::join(later, " + ")));
}

Problem draftLoop(const Request& request, Dice& dice) {
  Strings lines = {"a := M[p]"};
  Strings values = {"a"};
  for (int i = 1; i + 2 < request.size; ++i) {
    const int kind = dice.below(8);
    const std::string other = dice.below(3) == 0 ? dice.pick(Strings{"s", "k"}) : dice.pick(values);
    const bool loads = kind == 0 && i + 3 < request.size;
    lines.push_back(loads ? fmt::format("{} := M[p + {}]", letter(i), 100 * i)
                          : fmt::format("{} := {} {} {}", letter(i), values.back(),
                                        kind < 5 ? '*' : '+', other));
    values.push_back(letter(i));
  }
  lines.push_back(dice.below(4) == 0
                      ? fmt::format("M[p + {}] := {}", dice.between(0, 3), values.back())
                      : fmt::format("s := {} + {}", values.back(),
                                    dice.below(2) == 0 ? "s" : dice.pick(values)));
  lines.insert(lines.begin() + dice.between(1, static_cast<int>(lines.size())), "p := p + 1");
  return problemInCode(
      request, fmt::format("L: {}\n   if p < n goto L\n   return s\n", fmt::join(lines, "\n   ")));
}

/// Counts the events, and returns the flaws.
struct StudyAppraiser {
  EventCounts& events;
  const analysis::Code& code;

  int operator()(std::monostate) const { return 1; }
  int operator()(const OrderStudy& study) const {
    for (const select::Node& node : study.forest.nodes)
      events["right-first"] +=
          study.evaluation.goesRightFirst(node) && !study.forest[node.operands[0]].isLeaf();
    events["store"] = static_cast<int>(std::ranges::count(study.evaluation.code.at(0),
                                                          select::Evaluation::Line::Kind::Store,
                                                          &select::Evaluation::Line::kind));
    return 0;
  }
  int operator()(const TileStudy& study) const {
    const select::Tree& tree = study.munch->forest.trees.back();
    events["gap"] = study.munch->tiling.costOf(tree) > study.optimum->tiling.costOf(tree);
    return static_cast<int>(study.munch->forest.trees.size()) - 1;
  }
  int operator()(const WebStudy& study) const {
    int unused = 0;
    for (const analysis::Webs::Web& web : study.webs.webs) {
      events["join"] += web.definitions.size() > 1;
      events["rename"] += web.var != web.original;
      unused += web.uses.empty();
    }
    events["split"] = !study.splitting.offers.empty();
    return std::max(0, unused - 1) + code.unreachable +
           static_cast<int>(analysis::strandedBlocks(code.graph).size()) +
           !analysis::NaturalLoops(code.graph, {}).isReducible();
  }
  int operator()(const ModuloStudy& study) const {
    const schedule::PipelinedLoop& loop = study.pipelining.loops.at(0);
    events["recurrence"] = loop.schedule.recMii > loop.schedule.resMii;
    events["expansion"] = loop.unrolling > 1;
    for (const schedule::ModuloEvent& event : loop.recording.events)
      if (const auto* placed = std::get_if<schedule::OperationPlaced>(&event))
        events["wait"] += placed->time > placed->earliest;
    int flaws = loop.schedule.ii ? 0 : 3;
    for (int i = 0; i < loop.graph.size(); ++i)
      flaws += loop.graph.work[i] != Work::Store &&
               std::ranges::count(loop.graph.edges, i, &schedule::LoopEdge::from) == 0;
    return flaws + (loop.schedule.stages() < 2);
  }
  int operator()(const LocalStudy& study) const {
    events["evict"] = countOf(study.bottomUp, LocalStep::Kind::Evict);
    events["store"] = countOf(study.bottomUp, LocalStep::Kind::Store);
    return std::max(0, 2 - events["evict"]);
  }
  int operator()(const ChordalStudy& study) const {
    using namespace regalloc::rivals;
    int flaws = study.round.number - 1;
    for (regalloc::NodeId latest; const regalloc::Event& event : study.round.colouring.events) {
      if (const auto* picked = eventIn<Picked>(event))
        events["leap"] += picked->node < std::exchange(latest, picked->node);
      if (const auto* ordered = eventIn<Ordered>(event)) flaws += std::max(0, 3 - ordered->maxLive);
    }
    return flaws;
  }
  int operator()(const Frame& frame) const {
    using enum machine::FramePart::Kind;
    int bytes = 0;
    for (const Frame::Part& part : frame.parts) {
      events[part.kind == Spill      ? "slot"
             : part.kind == Outgoing ? "outgoing"
             : part.kind == Storage  ? "address"
                                     : ""] += 1;
      bytes += part.offset < frame.bytes ? part.bytes : 0;
    }
    events["padding"] = bytes < frame.bytes;
    return 0;
  }
};

// Problems are alike if their keys are, since one's answer would then do for the other.
void appraiseStudy(Appraisal& found) {
  if (!found.unit.report) throw UsageError(found.unit.whyNotAnalysed);
  const analysis::Report& report = *found.unit.report;
  EventCounts events;
  found.flaws += std::visit(StudyAppraiser{events, report.code},
                            std::get<std::shared_ptr<const Study>>(report.findings)->found);
  for (auto& [event, count] : found.problem.events) count = events[event];
  const Form form = formOn(report);
  std::uint32_t hash = 0;
  for (const std::string& line : keyTo(form))
    for (const char c : line) hash = hash * 31 + static_cast<unsigned char>(c);
  found.likeness.addVertex(static_cast<int>(hash / 2));
  appraiseBlanks(found, form, found.request.topic == &kLocal ? 10 : 7);
}

TopicInfo studyOn(std::string_view name, TopicInfo::Sizes sizes,
                  std::vector<std::string_view> parts, std::vector<TopicInfo::Event> events,
                  const Strings& usual, Problem (*draft)(const Request&, Dice&),
                  bool isAboutRegisters = false) {
  TopicInfo topic = topicOn(name, sizes, std::move(parts), {}, usual, draft);
  topic.events = std::move(events);
  topic.isAboutRegisters = isAboutRegisters;
  topic.appraise = appraiseStudy;
  if (name == "modulo")
    topic.askFor = [](Options& options) {
      if (!options.machine)
        options.machine = readMachineModel(
            std::ranges::find(machinePresets(), "three-units", &MachinePreset::name)->text);
    };
  return topic;
}

}  // namespace

const TopicInfo kSethiUllman =
    studyOn("sethi-ullman", {"operator", 7, 11, 16}, {"need", "order", "stores"},
            {{"store", "a store, for want of registers"},
             {"right-first", "a right subtree that goes before its left one"}},
            {"store", "right-first"}, draftTree, true);
const TopicInfo kSelect =
    studyOn("select", {"operator", 4, 6, 10}, {"munch", "total", "cost", "optimum"},
            {{"gap", "an optimum that munch misses"}}, {"gap"}, draftTree);
const TopicInfo kWebs = studyOn("webs", {"block", 4, 5, 9}, {"reach", "web", "spill", "split"},
                                {{"join", "a web with several definitions"},
                                 {"rename", "a web that gets a new name"},
                                 {"split", "a web that could be split round a loop"}},
                                {"join", "rename", "split"}, draftJumps);
const TopicInfo kModulo =
    studyOn("modulo", {"operation", 4, 6, 10}, {"resmii", "recmii", "ii", "time", "stages"},
            {{"recurrence", "a cycle that sets the interval"},
             {"expansion", "a value that needs several names"},
             {"wait", "an operation whose earliest row is full"}},
            {"wait"}, draftLoop);
const TopicInfo kLocal = studyOn(
    "local", {"statement", 7, 9, 14}, {"keep", "loads", "stores", "load", "evict"},
    {{"evict", "an eviction"}, {"store", "one that needs a store"}}, {"store"}, draftValues, true);
const TopicInfo kChordal = studyOn(
    "chordal", {"statement", 7, 9, 14}, {"maxlive", "order", "weight", "colour"},
    {{"leap", "a node that is picked before one of an earlier name"}}, {"leap"}, draftValues, true);
const TopicInfo kFrames = studyOn("frames", {"variable", 5, 7, 9}, {"offset", "outlive", "size"},
                                  {{"slot", "a variable in a slot"},
                                   {"outgoing", "an argument on the stack"},
                                   {"address", "a variable whose address is taken"},
                                   {"padding", "padding"}},
                                  {}, draftCall);

}  // namespace spillway::teach
