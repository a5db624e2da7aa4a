// A test compares an induction variable with a region constant. Following the links that `reduce`
// left leads to a variable that equals f(i) = m × i + c, and the limit goes through the same chain.
// Unlike reduction this is not exact when arithmetic wraps, so each test needs a proof (proof.h).
// Either all the tests of a variable are replaced or none is: one that stays keeps it alive.
#include "core/opt/reduce/test_replacement.h"

#include "core/ir/operations.h"
#include "core/opt/reduce/classify.h"
#include "core/opt/reduce/counter.h"
#include "core/opt/reduce/needs.h"

namespace spillway::opt {
namespace {

using namespace ir;
using Chain = std::vector<Derivation>;

/// Sets m and c, as far as the chain's constants are literals.
void describeChain(const Chain& chain, TestFacts& facts) {
  facts.m = 1;
  facts.c = 0;
  for (const Derivation& link : chain) {
    const auto combine = [&](std::optional<Word>& term) {
      const bool known = term && !link.constant.isVar();
      term = known ? evaluate(link.op, *term, link.constant.value, facts.word) : std::nullopt;
    };
    combine(facts.c);
    if (link.op == Op::Mul) combine(facts.m);
  }
}

class TestReplacer {
 public:
  TestReplacer(ValueGraph& graph, Rewriter& rewriter, Trace<ReduceEvent>& trace)
      : graph_(graph), rewriter_(rewriter), trace_(trace), needs_(graph) {}

  // An inner loop comes before the outer one whose counter it may start from, and so keep alive.
  void run() {
    const IdVector<FamilyId, std::vector<Test>> tests = testsOf(graph_);
    needs_.markAllBut(tests);
    for (int i = tests.size() - 1; i >= 0; --i)
      if (const FamilyId family(i); !tests[family].empty()) consider(family, tests[family]);
  }

 private:
  struct Plan {
    Chain chain;
    Proof proof;
    std::optional<TestKept::Reason> refusal;
  };

  void consider(FamilyId family, const std::vector<Test>& tests) {
    const std::optional<Counter> counter = counterOf(graph_, family, tests);
    const VarId trap = trappingStepOf(family);
    const bool mayTrap = trap.valid() && !(counter && counter->stepNeverOverflows);
    const Instruction* otherUse = needs_.firstUseOf(family);

    std::vector<Plan> plans;
    for (const Test& test : tests) {
      Plan& plan = plans.emplace_back(planFor(test, counter, tests.size() == 1));
      if (plan.chain.empty()) continue;
      if (mayTrap) plan.refusal = TestKept::Reason::StepMayTrap;
      if (otherUse != nullptr) plan.refusal = TestKept::Reason::UsedElsewhere;
    }
    if (std::ranges::none_of(plans, [](const Plan& plan) { return plan.refusal.has_value(); })) {
      if (trap.valid()) {
        graph_[trap].definition.op = wrapping(graph_[trap].definition.op);
        graph_[trap].definition.size = Size::Word;
      }
      for (std::size_t i = 0; i < tests.size(); ++i) replace(tests[i], plans[i], trap);
      return;
    }
    const Instruction obstacle = otherUse != nullptr ? *otherUse
                                 : mayTrap           ? graph_[trap].definition
                                                     : Instruction();
    for (std::size_t i = 0; i < tests.size(); ++i) {
      trace_.record(TestKept{tests[i].block, tests[i].value,
                             plans[i].refusal.value_or(TestKept::Reason::OtherTest), obstacle,
                             plans[i].chain, plans[i].proof});
      needs_.mark(branchOf(tests[i]));
    }
  }

  /// The first chain that has a proof, or else the first that leads to a live variable at all.
  Plan planFor(const Test& test, const std::optional<Counter>& counter, bool isOnly) const {
    TestFacts facts{.test = test.relation, .word = graph_.ssa.function.word};
    if (!test.limit.isVar()) facts.limit = test.limit.value;
    facts.isNarrowCounter = isOnly && narrowCounterOf(graph_, test);
    if (counter) {
      facts.sweep = test.value == counter->phi ? counter->ofPhi : counter->ofStep;
      facts.endsSweep = test.block == counter->exit;
    }

    std::vector<Chain> chains;
    Chain start;
    findLiveChains(test.value, start, chains);
    std::optional<Plan> refused;
    for (const Chain& chain : chains) {
      Plan plan{chain};
      if (graph_.ssa.typeOf(chain.back().reduced) == Type::Pointer) {
        plan.refusal = TestKept::Reason::Pointer;
      } else {
        describeChain(chain, facts);
        plan.proof = prove(facts);
        if (plan.proof.holds()) return plan;
        plan.refusal = TestKept::Reason::Unproved;
      }
      if (!refused) refused = plan;
    }
    return refused.value_or(Plan{.refusal = TestKept::Reason::NothingDerived});
  }

  void findLiveChains(VarId from, Chain& sofar, std::vector<Chain>& found) const {
    for (const Derivation& link : graph_[from].derived) {
      sofar.push_back(link);
      if (needs_.isNeeded(link.reduced)) found.push_back(sofar);
      findLiveChains(link.reduced, sofar, found);
      sofar.pop_back();
    }
  }

  void replace(const Test& test, const Plan& plan, VarId harmlessStep) {
    trace_.record(TestFollowed{test.block, test.value, plan.chain, plan.proof});
    const TestFacts& facts = plan.proof.facts;
    const BlockId header = graph_.headerOf(Operand::of(test.value));
    Instruction& branch = branchOf(test);
    Operand limit = test.limit;
    branch.test = *facts.m < 0 ? mirrored(test.relation) : test.relation;
    if (const Proof::Kind kind = plan.proof.kind;
        kind == Proof::Kind::ExactEnd || kind == Proof::Kind::NarrowEnd) {
      limit = facts.sweep ? Operand::literal(facts.sweep->last)
                          : lastValueOf(test, {"trips", header, branch.span});
      branch.test = graph_.loops.contains(header, branch.blocks[0]) ? Op::Ne : Op::Eq;
    }
    for (const Derivation& link : plan.chain)
      limit = rewriter_.apply({link.op, limit, link.constant}, {"limit", header, branch.span}, 1);
    branch.args = {Operand::of(plan.chain.back().reduced), limit};
    needs_.mark(branch);
    trace_.record(TestReplaced{test.block, branch, harmlessStep});
  }

  /// It goes as far as its limit, or nowhere if it starts beyond that.
  Operand lastValueOf(const Test& test, const Rewriter::Purpose& purpose) {
    const auto [start, stride, reachesLimit] = *narrowCounterOf(graph_, test);
    const auto apply = [&](Op op, const Operand& a, const Operand& b) {
      return rewriter_.apply({op, a, b}, purpose, 1);
    };
    Operand distance =
        stride > 0 ? apply(Op::Sub, test.limit, start) : apply(Op::Sub, start, test.limit);
    if (reachesLimit) distance = apply(Op::Add, distance, Operand::literal(1));
    const Operand mask =
        apply(Op::Sub, Operand::literal(0), apply(Op::Gt, distance, Operand::literal(0)));
    return apply(stride > 0 ? Op::Add : Op::Sub, start, apply(Op::And, distance, mask));
  }

  VarId trappingStepOf(FamilyId family) const {
    for (const VarId member : graph_.families[family].members)
      if (!isHarmless(graph_[member].definition)) return member;
    return {};
  }

  Instruction& branchOf(const Test& test) {
    return graph_.ssa.function.blocks[test.block].code.back();
  }

  ValueGraph& graph_;
  Rewriter& rewriter_;
  Trace<ReduceEvent>& trace_;
  Needs needs_;
};

}  // namespace

void replaceTests(ValueGraph& graph, Rewriter& rewriter, Trace<ReduceEvent>& trace) {
  TestReplacer(graph, rewriter, trace).run();
}

}  // namespace spillway::opt
