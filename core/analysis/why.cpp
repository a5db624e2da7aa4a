#include "core/analysis/why.h"

namespace spillway::analysis {
namespace {

struct Search {
  bool isForward = true;
  std::function<bool(Place)> decides;
  std::function<bool(BlockId)> agrees;      // In what leaves the block.
  std::function<bool(BlockId)> atBoundary;  // The fact may enter the block from outside.
};

/// Breadth first, against the flow, so the path is a shortest one.
Reason searchFrom(Point point, const Code& code, const Search& search) {
  struct Visit {
    BlockId block;
    int parent = -1;
  };
  Reason reason;
  std::vector<Visit> visits = {{point.block}};
  IdVector<BlockId, bool> seen(code.graph.size());
  const bool isLeaving = seen[point.block] = point.isOut == search.isForward;
  for (int next = 0; next < std::ssize(visits); ++next) {
    const BlockId block = visits[next].block;
    std::vector<Place> places = next > 0 || isLeaving ? code.placesIn(block) : std::vector<Place>();
    if (search.isForward) std::ranges::reverse(places);
    const auto decider = std::ranges::find_if(places, search.decides);
    const bool isOrigin = decider != places.end() || search.atBoundary(block);
    for (int at = isOrigin && reason.path.empty() ? next : -1; at >= 0; at = visits[at].parent)
      reason.path.push_back(visits[at].block);
    if (decider != places.end()) {
      reason.deciders.push_back(*decider);
      continue;
    }
    reason.hasBoundary = reason.hasBoundary || isOrigin;
    for (const BlockId source :
         (search.isForward ? code.graph.predecessors : code.graph.successors)[block])
      if (!seen[source] && search.agrees(source)) {
        seen[source] = true;
        visits.push_back({source, next});
      }
  }
  if (!search.isForward) std::ranges::reverse(reason.path);
  return reason;
}

}  // namespace

Reason whySo(const Code& code, const GenKill& problem, int fact, Point point) {
  const SetFlow& sets = problem.solved;
  const bool holds = (point.isOut ? sets.facts.out : sets.facts.in)[point.block][fact];
  const bool isForward = sets.problem.isForward();
  return searchFrom(
      point, code,
      {isForward,
       [&](Place at) {
         return problem.effects.at(at).gen[fact] || problem.effects.at(at).kill[fact];
       },
       [&](BlockId block) { return sets.leaving(block)[fact] == holds; },
       [&](BlockId block) {
         const bool isEnd = isForward ? block == BlockId(0) : code.graph.successors[block].empty();
         return isEnd ? sets.problem.atBoundary[fact] == holds : sets.problem.isCutOff(block);
       }});
}

Reason whySo(const Code& code, const ValueFlow& values, VarId var, Point point) {
  return searchFrom(
      point, code,
      {true, [&](Place at) { return std::ranges::count(code.mayWrite(code[at]), var) > 0; },
       [&](BlockId block) { return values.facts.out[block].has_value(); },
       [](BlockId block) { return block == BlockId(0); }});
}

}  // namespace spillway::analysis
