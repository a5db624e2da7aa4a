#include "core/front/structured/outline.h"

namespace spillway::structured {

std::vector<OutlineRow> outlineOf(const Body& body) {
  std::vector<OutlineRow> rows;
  std::vector<OutlineRow> pending = {{StatementId(0)}};  // The next is at the back.
  while (!pending.empty()) {
    OutlineRow row = pending.back();
    pending.pop_back();
    const Statement& statement = body.statements[row.statement];
    if (row.isLoopTest || statement.kind != Statement::Kind::Loop) row.node = statement.node;
    const int index = static_cast<int>(rows.size());
    rows.push_back(row);
    if (row.isLoopTest) continue;

    const auto open = [&](StatementId first, std::string_view list) {
      if (first.valid())
        pending.push_back({.statement = first,
                           .depth = row.depth + 1,
                           .parent = index,
                           .list = list,
                           .isLoopTest = first == row.statement});
    };
    if (statement.next.valid())
      pending.push_back({.statement = statement.next,
                         .depth = row.depth,
                         .parent = row.parent,
                         .previous = index});
    open(statement.elseArm, "else");
    open(statement.thenArm, "then");
    open(statement.body, "body");
    if (statement.kind == Statement::Kind::Loop && statement.body.valid())
      open(row.statement, "cond");
    open(statement.header, "header");
  }
  return rows;
}

}  // namespace spillway::structured
