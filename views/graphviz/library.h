// The one way into Graphviz, whose state is global. Only this folder's sources include it.
#pragma once

#include <graphviz/cgraph.h>

#include <memory>
#include <mutex>
#include <string>

namespace spillway::graphviz {

/// Hold one of these across every use of Graphviz, closing a graph included. It keeps other threads
/// out, and collects the errors and warnings that Graphviz would print.
class LibraryLock {
 public:
  LibraryLock();

  /// What Graphviz has reported since the lock was taken, each beginning "Error: " or "Warning: ".
  const std::string& messages() const;

 private:
  std::lock_guard<std::mutex> guard_;
};

struct GraphCloser {
  void operator()(Agraph_t* graph) const { agclose(graph); }
};
using GraphHandle = std::unique_ptr<Agraph_t, GraphCloser>;

/// An attribute of a graph, a node or an edge; empty if it is not set.
std::string attributeOf(void* object, std::string name);

}  // namespace spillway::graphviz
