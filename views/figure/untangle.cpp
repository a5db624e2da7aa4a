// A seeded local search, after Davidson and Harel (1996): move one node at a time, in ever smaller
// jumps, and keep the moves that make the drawing less ugly.
#include "core/base/random.h"
#include "views/figure/sketch.h"

namespace spillway::figure {
namespace {

constexpr double kNodeGap = 52;
constexpr double kEdgeGap = 20;
constexpr double kLabelledLength = 125;  // Between the rims of its ends.
constexpr std::size_t kMostEdgesToUncross = 90;
// Roughly, in distances measured. Every edit waits for it, and a graph that needs more is too dense
// to be made clear.
constexpr double kEffort = 3e6;

double squared(double x) { return x * x; }
double shortfall(double value, double wanted) { return squared(std::max(0.0, wanted - value)); }

bool cross(Point a, Point b, Point c, Point d) {
  const auto side = [](Point p, Point q, Point r) {
    return (q.x - p.x) * (r.y - p.y) - (q.y - p.y) * (r.x - p.x);
  };
  return side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0;
}

class Tangle {
 public:
  Tangle(const Sketch& sketch, std::vector<Point>& places) : sketch_(sketch), places_(places) {}

  /// The part of the drawing's ugliness that depends on where this node is.
  double ugliness(int node) const {
    double sum = 0;
    for (int other = 0; other < std::ssize(places_); ++other)
      if (other != node) sum += 6 * shortfall(gapBetween(node, other), kNodeGap);
    for (const Sketch::Edge& edge : sketch_.edges)
      sum += edge.a == node || edge.b == node ? ugliness(edge) : obstruction(edge, node);
    return sum;
  }

 private:
  double ugliness(const Sketch::Edge& edge) const {
    const Point a = places_[edge.a];
    const Point b = places_[edge.b];
    double sum = dot(a - b, a - b) / 500;
    if (edge.labelled) sum += shortfall(gapBetween(edge.a, edge.b), kLabelledLength) / 2;
    for (int node = 0; node < std::ssize(places_); ++node)
      if (node != edge.a && node != edge.b) sum += obstruction(edge, node);
    if (sketch_.edges.size() <= kMostEdgesToUncross)
      for (const Sketch::Edge& other : sketch_.edges)
        if (cross(a, b, places_[other.a], places_[other.b])) sum += 110;
    return sum;
  }

  double obstruction(const Sketch::Edge& edge, int node) const {
    const Size size = sketch_.sizes[node];
    const Point a = places_[edge.a];
    const Point b = places_[edge.b];
    const Box box = Box::around(places_[node], size);
    const Box reach = box.grown(kEdgeGap);
    if (std::max(a.x, b.x) < reach.left || std::min(a.x, b.x) > reach.right ||
        std::max(a.y, b.y) < reach.top || std::min(a.y, b.y) > reach.bottom)
      return 0;
    const Point near = nearestOnSegment(places_[node], a, b);
    if (!reach.contains(near)) return 0;
    return 1.5 *
           shortfall(distanceOutside(near, box, std::min(size.width, size.height) / 2), kEdgeGap);
  }

  double gapBetween(int a, int b) const {
    const Size both{sketch_.sizes[a].width + sketch_.sizes[b].width,
                    sketch_.sizes[a].height + sketch_.sizes[b].height};
    return distanceOutside(places_[a], Box::around(places_[b], both),
                           std::min(both.width, both.height) / 2);
  }

  const Sketch& sketch_;
  std::vector<Point>& places_;
};

}  // namespace

void untangle(const Sketch& sketch, std::vector<Point>& places, int firstFree) {
  const int count = static_cast<int>(places.size());
  if (count < 2 || count > kSmallGraph || firstFree >= count) return;
  const Tangle drawing(sketch, places);
  const Box frame = boundsOf(sketch, places);
  const std::vector<Point> start = places;
  // A node that joins a finished drawing stays near the place that it was given.
  const double pull = firstFree > 0 ? 0.03 : 0;
  const auto cost = [&](int node) {
    return drawing.ugliness(node) + pull * squared((places[node] - start[node]).length());
  };

  const auto edges = static_cast<double>(sketch.edges.size());
  const double perTrial = count + 3 * edges + 2 * edges / count * std::min(edges, 90.0);
  const int trials = static_cast<int>(std::min(kEffort / perTrial, 900.0 * (count - firstFree)));
  Random random(1);
  const auto jump = [&](double reach) { return reach * random.between(-1000, 1000) / 1000; };
  for (int trial = 0; trial < trials; ++trial) {
    const int node = random.between(firstFree, count - 1);
    const double heat = squared(1 - static_cast<double>(trial) / trials);
    const Point old = places[node];
    const double before = cost(node);
    const Size size = sketch.sizes[node];
    const double reach = 8 + heat * frame.width() / 2;
    places[node] = {std::max(frame.left + size.width / 2,
                             std::min(old.x + jump(reach), frame.right - size.width / 2)),
                    std::max(frame.top + size.height / 2,
                             std::min(old.y + jump(reach), frame.bottom - size.height / 2))};
    if (cost(node) > before + 120 * heat * heat) places[node] = old;
  }
}

}  // namespace spillway::figure
