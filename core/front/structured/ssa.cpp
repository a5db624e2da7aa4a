#include "core/front/structured/ssa.h"

namespace spillway::structured {

NodeId Body::entryOf(StatementId statement) const {
  const Statement& found = statements[statement];
  return found.kind == Statement::Kind::Loop ? statements[found.header].node : found.node;
}

bool isStore(const Rhs& rhs) { return rhs.op == Operator(ir::Op::StoreBytes); }

int successorCount(const Node& node) {
  using enum Node::Kind;
  const Node::Kind kind = node.kind;
  if (kind == Switch) return static_cast<int>(node.successors.size());
  if (kind == Return || kind == Die || kind == Stabilize || kind == Exit) return 0;
  return kind == Cond ? 2 : 1;
}

std::vector<NodeId> nodeOrder(const Body& body) {
  struct Visit {
    NodeId node;
    std::size_t successorsDone = 0;
  };
  std::vector<NodeId> order;
  std::vector<Visit> path = {{NodeId(0)}};
  IdVector<NodeId, bool> seen(body.nodes.size());
  while (!path.empty()) {
    const std::vector<NodeId>& successors = body.nodes[path.back().node].successors;
    if (path.back().successorsDone == successors.size()) {
      order.push_back(path.back().node);
      path.pop_back();
    } else if (const NodeId next = successors[path.back().successorsDone++]; !seen[next]) {
      seen[next] = true;
      path.push_back({next});
    }
  }
  std::ranges::reverse(order);
  return order;
}

}  // namespace spillway::structured
