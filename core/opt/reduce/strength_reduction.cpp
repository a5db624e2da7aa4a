// An induction variable is a cycle in the SSA graph, so Tarjan's algorithm for strongly connected
// components finds them all. It also pops a component only after the components of its operands.
// Each can therefore be judged, and rewritten, at the moment that it pops: whatever it reads has
// been judged already. Values that the rewriting makes count as finished, and are not searched.
#include "core/opt/reduce/strength_reduction.h"

#include "core/opt/reduce/classify.h"
#include "core/opt/reduce/rewriter.h"
#include "core/opt/reduce/test_replacement.h"

namespace spillway::opt {
namespace {

using namespace ir;

class StrengthReducer {
 public:
  StrengthReducer(Ssa& ssa, const CostOf& costOf, Trace<ReduceEvent>& trace)
      : graph_(ssa),
        rewriter_(graph_, costOf, trace),
        trace_(trace),
        marks_(ssa.function.variables.size()) {}

  bool run(bool replacesTests) {
    for (const VarId value : graph_.order())
      if (marks_[value].number == 0) search(value);
    if (replacesTests) replaceTests(graph_, rewriter_, trace_);
    graph_.writeBack();
    return replacedAny_;
  }

 private:
  struct Mark {
    int number = 0;  // In the order of visiting, from 1.
    int low = 0;     // The least number on the stack that it is known to reach.
    bool onStack = false;
  };
  struct Frame {
    VarId value;
    std::size_t nextOperand = 0;
  };

  /// Depth first, with a path of its own in place of recursion.
  void search(VarId root) {
    std::vector<Frame> path;
    visit(root, path);
    while (!path.empty()) {
      const VarId value = path.back().value;
      const std::vector<Operand>& operands = graph_[value].definition.args;
      if (path.back().nextOperand < operands.size()) {
        const Operand& operand = operands[path.back().nextOperand++];
        if (!graph_.isValue(operand)) continue;
        if (marks_[operand.var].number == 0)
          visit(operand.var, path);
        else if (marks_[operand.var].onStack)
          lower(value, operand.var, marks_[operand.var].number);
      } else {
        path.pop_back();
        if (marks_[value].low == marks_[value].number)
          process(popComponent(value));
        else
          lower(path.back().value, value, marks_[value].low);
      }
    }
  }

  void visit(VarId value, std::vector<Frame>& path) {
    trace_.pollStop();
    ++visited_;
    marks_[value] = {visited_, visited_, true};
    stack_.push_back(value);
    trace_.record(Visited{value, visited_, path.empty() ? VarId() : path.back().value});
    path.push_back({value});
  }

  void lower(VarId value, VarId operand, int low) {
    if (low >= marks_[value].low) return;
    marks_[value].low = low;
    trace_.record(LowLinked{value, operand, low});
  }

  /// In program order.
  std::vector<VarId> popComponent(VarId root) {
    std::vector<VarId> members;
    while (marks_[root].onStack) {
      members.push_back(stack_.back());
      marks_[stack_.back()].onStack = false;
      stack_.pop_back();
    }
    std::ranges::stable_sort(members, {}, [&](VarId member) { return graph_[member].position; });
    return members;
  }

  void process(const std::vector<VarId>& members) {
    const std::vector<Operand>& operands = graph_[members[0]].definition.args;
    const bool cyclic =
        members.size() > 1 || std::ranges::count(operands, members[0], &Operand::var) > 0;
    const Verdict verdict =
        cyclic ? classifyCycle(graph_, members) : classifyValue(graph_, members[0]);
    trace_.record(Popped{members, cyclic, verdict}, members.size());
    if (verdict.kind == Verdict::Kind::Induction) return addFamily(members, verdict.header);

    for (const VarId member : members) {
      const Verdict own = classifyValue(graph_, member);
      if (own.kind == Verdict::Kind::Candidate && rewriter_.replace(member, own.candidate))
        replacedAny_ = true;
    }
  }

  void addFamily(const std::vector<VarId>& members, BlockId header) {
    const FamilyId family = graph_.families.add({header, members});
    for (const VarId member : members) graph_[member].family = family;
    if (!trace_.recording()) return;
    std::vector<Operand> constants;
    for (const VarId member : members)
      for (const Operand& operand : graph_[member].definition.args)
        if (graph_.isRegionConstant(operand, header)) constants.push_back(operand);
    trace_.record(InductionFound{family, members, header, constants}, members.size());
  }

  ValueGraph graph_;
  Rewriter rewriter_;
  Trace<ReduceEvent>& trace_;
  IdVector<VarId, Mark> marks_;
  std::vector<VarId> stack_;
  int visited_ = 0;
  bool replacedAny_ = false;
};

}  // namespace

bool reduceStrength(Ssa& ssa, const CostOf& costOf, Trace<ReduceEvent> trace, bool replacesTests) {
  return StrengthReducer(ssa, costOf, trace).run(replacesTests);
}

}  // namespace spillway::opt
