// The statement tree as a list of rows, in the order of the source.
#pragma once

#include <string_view>
#include <vector>

#include "core/front/structured/ssa.h"

namespace spillway::structured {

/// Each statement has a row, and a LOOP has a second for its COND, between its header and its body.
struct OutlineRow {
  StatementId statement;
  NodeId node;  // Invalid in a LOOP's first row.
  int depth = 0;
  int parent = -1;        // The row of the IF or LOOP that it is in.
  int previous = -1;      // The row of the statement whose `next` it is.
  std::string_view list;  // If it is the first of one: "then", "else", "header", "cond" or "body".
  bool isLoopTest = false;
};

/// Uses no recursion, since a chain of `else if` nests as deep as it is long.
std::vector<OutlineRow> outlineOf(const Body& body);

inline SourceSpan spanOf(const Body& body, const OutlineRow& row) {
  return row.node.valid() ? body.nodes[row.node].span : body.statements[row.statement].span;
}

}  // namespace spillway::structured
