#include "views/graphviz/layout.h"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/connected_components.hpp>
#include <cstdlib>
#include <string>

#include "core/base/diagnostic.h"
#include "views/graphviz/library.h"

// Last, as it defines macros with common names.
#include <graphviz/gvc.h>

namespace spillway::graphviz {
namespace {

using figure::Point;
using figure::Sketch;

constexpr std::size_t kMostNodesForNeato = 250;
constexpr std::size_t kMostNodesForSfdp = 2'500;
constexpr std::size_t kMostEdges = 60'000;

std::vector<Point> onGrid(std::size_t count) {
  const auto columns = static_cast<std::size_t>(std::ceil(std::sqrt(count)));
  std::vector<Point> places;
  places.reserve(count);
  for (std::size_t row = 0; places.size() < count; ++row)
    for (std::size_t column = 0; column < columns && places.size() < count; ++column)
      places.push_back({static_cast<double>(column), static_cast<double>(row)});
  return places;
}

/// One node of each connected component.
std::vector<int> componentRoots(const Sketch& sketch) {
  boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS> graph(sketch.sizes.size());
  for (const Sketch::Edge& edge : sketch.edges) boost::add_edge(edge.a, edge.b, graph);
  std::vector<int> component(sketch.sizes.size());
  std::vector<int> roots(boost::connected_components(graph, component.data()));
  for (int node = 0; node < std::ssize(component); ++node) roots[component[node]] = node;
  return roots;
}

void setDefault(Agraph_t* graph, int kind, std::string name, std::string value) {
  agattr(graph, kind, name.data(), value.data());
}

}  // namespace

std::vector<Point> layOut(const Sketch& sketch) {
  const std::size_t count = sketch.sizes.size();
  if (count < 3 || count > kMostNodesForSfdp || sketch.edges.size() > kMostEdges)
    return onGrid(count);

  const LibraryLock lock;
  static GVC_t* const context = gvContext();
  const GraphHandle graph(agopen(std::string("g").data(), Agundirected, nullptr));
  setDefault(graph.get(), AGRAPH, "overlap", "true");
  setDefault(graph.get(), AGRAPH, "splines", "none");
  setDefault(graph.get(), AGNODE, "shape", "point");
  setDefault(graph.get(), AGNODE, "label", "");

  std::vector<Agnode_t*> nodes;
  nodes.reserve(count);
  for (std::size_t i = 0; i < count; ++i)
    nodes.push_back(agnode(graph.get(), std::to_string(i).data(), 1));
  for (const Sketch::Edge& edge : sketch.edges)
    agedge(graph.get(), nodes[edge.a], nodes[edge.b], nullptr, 1);
  // Components would drift far apart, so a node that is never drawn holds them together.
  if (const std::vector<int> roots = componentRoots(sketch); roots.size() > 1) {
    Agnode_t* hub = agnode(graph.get(), std::string("hub").data(), 1);
    for (const int root : roots) agedge(graph.get(), hub, nodes[root], nullptr, 1);
  }

  std::srand(1);  // sfdp draws on both of the C library's generators.
  srand48(1);
  if (gvLayout(context, graph.get(), count <= kMostNodesForNeato ? "neato" : "sfdp") != 0)
    throw InternalError("Graphviz could not lay the graph out: " + lock.messages());
  std::vector<Point> places;
  places.reserve(count);
  for (Agnode_t* node : nodes) places.push_back({ND_coord(node).x, -ND_coord(node).y});
  gvFreeLayout(context, graph.get());
  return places;
}

}  // namespace spillway::graphviz
