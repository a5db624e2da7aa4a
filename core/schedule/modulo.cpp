#include "core/schedule/modulo.h"

#include <climits>

namespace spillway::schedule {
namespace {

constexpr int kUnplaced = INT_MIN;
constexpr int kPlacingsForEach = 3;

int slackOf(const LoopEdge& edge, int ii) { return edge.delay - ii * edge.distance; }

/// Longest paths, by Bellman and Ford. If a cycle keeps them growing, that is found instead.
struct Heights {
  Heights(const LoopGraph& graph, int ii) : of(graph.size()) {
    std::vector<int> by(graph.size(), -1);
    int raised = -1;
    for (int sweep = 0; sweep <= graph.size() && (sweep == 0 || raised >= 0); ++sweep) {
      raised = -1;
      for (int i = static_cast<int>(graph.edges.size()) - 1; i >= 0; --i)
        if (const LoopEdge& edge = graph.edges[i];
            of[edge.to] + slackOf(edge, ii) > of[edge.from]) {
          of[edge.from] = of[edge.to] + slackOf(edge, ii);
          by[raised = edge.from] = i;
        }
    }
    for (int step = 0; raised >= 0 && step < graph.size(); ++step)
      raised = graph.edges[by[raised]].to;
    for (int at = raised; raised >= 0 && (cycle.empty() || at != raised);
         at = graph.edges[by[at]].to)
      cycle.push_back(by[at]);
    std::ranges::rotate(cycle, std::ranges::min_element(cycle));
  }

  std::vector<int> of;
  std::vector<int> cycle;
};

class Attempt {
 public:
  Attempt(const LoopGraph& graph, const MachineModel& model, bool branchTakesSlot, int ii)
      : graph_(graph),
        model_(model),
        branchTakesSlot_(branchTakesSlot),
        ii_(ii),
        heights_(Heights(graph, ii).of),
        times_(graph.size(), kUnplaced),
        previous_(graph.size(), -1) {}

  std::optional<std::vector<int>> run(Trace<ModuloEvent> trace) && {
    trace.record(AttemptBegun{ii_, heights_});
    for (int budget = kPlacingsForEach * graph_.size(); budget > 0; --budget) {
      trace.pollStop();
      trace.record(place(highestUnplaced()));
      if (highestUnplaced() < 0) return times_;
    }
    return std::nullopt;
  }

 private:
  int highestUnplaced() const {
    int best = -1;
    for (int i = 0; i < graph_.size(); ++i)
      if (times_[i] == kUnplaced && (best < 0 || heights_[i] > heights_[best])) best = i;
    return best;
  }

  /// The operations of that row, any one of which would make room by going. None if there is room.
  std::optional<std::vector<int>> inTheWay(int operation, int time) const {
    const int unit = model_[graph_.work[operation]].unit;
    std::vector<int> all;
    std::vector<int> onUnit;
    for (int i = 0; i < graph_.size(); ++i) {
      if (times_[i] == kUnplaced || times_[i] % ii_ != time % ii_) continue;
      all.push_back(i);
      if (unit >= 0 && model_[graph_.work[i]].unit == unit) onUnit.push_back(i);
    }
    const int branches = branchTakesSlot_ && time % ii_ == ii_ - 1 ? 1 : 0;
    if (unit >= 0 && std::ssize(onUnit) + (model_[Work::Branch].unit == unit ? branches : 0) >=
                         model_.units[unit].count)
      return onUnit;
    return std::ssize(all) + branches >= model_.width ? std::optional(all) : std::nullopt;
  }

  OperationPlaced place(int operation) {
    OperationPlaced placed{operation, 0, -1};
    for (int i = 0; const LoopEdge& edge : graph_.edges) {
      if (edge.to == operation && times_[edge.from] != kUnplaced &&
          times_[edge.from] + slackOf(edge, ii_) > placed.earliest)
        placed.earliest = times_[edge.from] + slackOf(edge, ii_), placed.by = i;
      ++i;
    }
    int& time = placed.time = placed.earliest;
    while (time < placed.earliest + ii_ && inTheWay(operation, time)) ++time;
    if (time == placed.earliest + ii_) {
      time = std::max(placed.earliest, previous_[operation] + 1);
      if (inTheWay(operation, time) == std::vector<int>()) ++time;  // Only the branch is there.
      for (const int other : inTheWay(operation, time).value_or(std::vector<int>()))
        if (placed.displaced < 0 || heights_[other] <= heights_[placed.displaced])
          placed.displaced = other;
      times_.at(placed.displaced) = kUnplaced;
    }
    for (const LoopEdge& edge : graph_.edges)
      if (edge.from == operation && times_[edge.to] != kUnplaced &&
          times_[edge.to] < time + slackOf(edge, ii_)) {
        times_[edge.to] = kUnplaced;
        placed.overtaken.push_back(edge.to);
      }
    times_[operation] = previous_[operation] = time;
    return placed;
  }

  const LoopGraph& graph_;
  const MachineModel& model_;
  bool branchTakesSlot_;
  int ii_;
  std::vector<int> heights_;
  std::vector<int> times_;
  std::vector<int> previous_;
};

}  // namespace

ModuloSchedule::ModuloSchedule(const LoopGraph& graph, const MachineModel& model,
                               bool branchTakesSlot, const Trace<ModuloEvent>& trace)
    : uses(model.units.size() + 1) {
  std::vector<Work> all = graph.work;
  if (branchTakesSlot) all.push_back(Work::Branch);
  int serial = 1;
  for (const Work work : all) {
    if (model[work].unit >= 0) ++uses[model[work].unit];
    ++uses.back();
    serial += model[work].latency + 1;
  }
  for (std::size_t i = 0; i < uses.size(); ++i) {
    const int units = i < model.units.size() ? model.units[i].count : model.width;
    resMii = std::max(resMii, (uses[i] + units - 1) / units);
  }
  for (int enough = serial; recMii < enough;) {
    const int middle = (recMii + enough) / 2;
    Heights(graph, middle).cycle.empty() ? enough = middle : recMii = middle + 1;
  }
  if (recMii > 1) recurrence = Heights(graph, recMii - 1).cycle;

  // With so long an interval nothing overlaps, and this is list scheduling.
  times = Attempt(graph, model, false, serial).run({}).value();
  for (int i = 0; i < graph.size(); ++i)
    length = std::max(length, times[i] + model[graph.work[i]].latency);
  length += branchTakesSlot ? 1 : 0;

  for (int tried = std::max(resMii, recMii); tried < length && !ii; ++tried)
    if (auto found = Attempt(graph, model, branchTakesSlot, tried).run(trace)) {
      ii = tried;
      times = std::move(*found);
    }
  // The branch has its row, so then only whole stages can be dropped.
  const int earliest = std::ranges::min(times);
  for (int& time : times) time -= branchTakesSlot && ii ? earliest / *ii * *ii : earliest;
}

}  // namespace spillway::schedule
