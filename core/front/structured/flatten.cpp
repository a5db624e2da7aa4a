// A basic block starts at the ENTRY, at each JOIN and at each successor of a COND, and takes in the
// nodes that follow. Blocks are laid out in the order of the source.
#include "core/front/structured/flatten.h"

#include <map>
#include <set>

#include "core/base/mapped.h"
#include "core/front/structured/dispatch.h"
#include "core/front/structured/scalars.h"
#include "core/ir/cfg.h"

namespace spillway::structured {
namespace {

using ir::Op;
using ir::Operand;
using Kind = Node::Kind;

bool compares(const Assignment& assignment) {
  const Op* op = std::get_if<Op>(&assignment.rhs.op);
  return op != nullptr && ir::isComparison(*op);
}

struct PlacedProbe {
  Probe probe;
  BlockId block;
};

class Flattener {
 public:
  Flattener(const Body& body, std::vector<ir::Global>& globals)
      : body_(body),
        function_{.name = body.name,
                  .span = body.span,
                  .storage = body.storage,
                  .signature = body.signature},
        code_(body, function_, globals),
        blockOf_(body.nodes.size()) {}

  ir::Function run() && {
    if (body_.kind == Body::Kind::Method) function_.result = ir::Type::Int;
    if (body_.result && !body_.result->isTensor()) function_.result = body_.result->element;
    addBlocks();
    for (const NodeId id : body_.nodes.ids()) {
      const Node& node = body_.nodes[id];
      code_.block = blockOf_[id];
      code_.span = node.span;
      lower(id);
      if (node.kind != Kind::Switch && node.successors.size() == 1 &&
          body_.nodes[node.successors[0]].kind == Kind::Join)
        jump(blockOf_[node.successors[0]]);
    }
    return std::move(function_);
  }

 private:
  void lower(NodeId id) {
    const Node& node = body_.nodes[id];
    switch (node.kind) {
      case Kind::Entry: return enter();
      case Kind::Block: return lowerAssignments(node);
      case Kind::Cond: return branch(node);
      case Kind::Switch: return dispatch(id);
      case Kind::Join: return lowerPhis(id);
      case Kind::New:
        return code_.add({.op = Op::Call,
                          .args = code_.operandsOf(node.operands),
                          .callee = node.actor + std::string(kInitializerSuffix)});
      case Kind::Break:
      case Kind::Continue: return;
      case Kind::Return: return returnValue(node);
      case Kind::Die: return returnFate(Fate::Dead);
      case Kind::Stabilize: storeState(node.operands); return returnFate(Fate::Stable);
      case Kind::Exit: return exit(node);
    }
  }

  // Blocks.

  void addBlocks() {
    constexpr std::array kJoinLabels = {"if.end",   "loop", "loop.next",
                                        "loop.end", "",     "switch.end"};
    IdVector<NodeId, std::string> labelOf(body_.nodes.size());
    for (const Statement& statement : body_.statements) {
      if (!statement.node.valid()) continue;
      const Node& node = body_.nodes[statement.node];
      if (node.kind == Kind::Join)
        labelOf[statement.node] =
            node.label.empty() ? kJoinLabels[static_cast<int>(node.meeting)] : node.label;
      if (node.kind != Kind::Cond) continue;
      const bool isLoop = statement.kind == Statement::Kind::Loop;
      labelOf[node.successors[0]] = isLoop ? "loop.body" : "if.then";
      labelOf[node.successors[1]] = isLoop ? "loop.exit" : "if.else";
    }

    NamePool labels;
    blockOf_[NodeId(0)] = function_.blocks.add({});
    for (const NodeId id : body_.nodes.ids()) {
      if (!labelOf[id].empty())
        blockOf_[id] = function_.blocks.add({.label = labels.fresh(labelOf[id])});
      else if (id.index > 0)
        blockOf_[id] = blockOf_[body_.nodes[id].predecessors[0]];
      if (body_.nodes[id].kind == Kind::Switch) addProbes(id, labels);
    }
  }

  /// The first is the end of the SWITCH's own block.
  void addProbes(NodeId id, NamePool& labels) {
    std::vector<PlacedProbe>& probes = probes_[id];
    for (Probe& probe : planDispatch(body_.nodes[id])) {
      const char* label = probe.kind == Probe::Kind::Table ? "switch.table" : "switch.test";
      const BlockId block =
          probes.empty() ? blockOf_[id] : function_.blocks.add({.label = labels.fresh(label)});
      for (const auto [isProbe, index] : probe.targets)
        if (!isProbe) ways_[{id, body_.nodes[id].successors[index]}].insert(block);
      probes.push_back({std::move(probe), block});
    }
  }

  void dispatch(NodeId id) {
    const Node& node = body_.nodes[id];
    function_.switches.push_back(summaryOf(node));
    const Operand value = code_.operandsOf(node.operands)[0];
    Operand index;
    for (const auto& [probe, block] : probes_[id]) {
      code_.block = block;
      const std::vector<BlockId> targets = mapped(probe.targets, [&](Probe::Target target) {
        return target.isProbe ? probes_[id][target.index].block
                              : blockOf_[node.successors[target.index]];
      });
      const Operand literal = Operand::literal(probe.value);
      switch (probe.kind) {
        case Probe::Kind::Jump: jump(targets[0]); break;
        case Probe::Kind::Equal:
          code_.add({Op::Branch, {}, {value, literal}, targets, Op::Eq});
          break;
        case Probe::Kind::Less:
          code_.add({Op::Branch, {}, {value, literal}, targets, Op::Lt});
          break;
        case Probe::Kind::InRange:
          // Without a sign, what is below the range is far above it.
          index =
              probe.value == 0 ? value : code_.compute(Op::Sub, ir::Type::Int, {value, literal});
          code_.add({Op::Branch,
                     {},
                     {code_.compute(Op::LtUnsigned, ir::Type::Int,
                                    {index, Operand::literal(probe.count)})},
                     targets});
          break;
        case Probe::Kind::Table: jumpByTable(index, targets);
      }
    }
  }

  void jumpByTable(const Operand& index, const std::vector<BlockId>& entries) {
    ir::Instruction table{.op = Op::Table, .args = {index}, .blocks = entries};
    table.blocks = ir::distinctTargetsOf(table);
    for (const BlockId entry : entries)
      table.args.push_back(
          Operand::literal(std::ranges::lower_bound(table.blocks, entry) - table.blocks.begin()));
    code_.add(std::move(table));
  }

  /// One edge from a SWITCH may have become several.
  void lowerPhis(NodeId id) {
    const Node& join = body_.nodes[id];
    for (const Phi& phi : join.phis) {
      for (int i = 0; i < body_.variables[phi.result].type.size(); ++i) {
        ir::Instruction scalar{Op::Phi, {code_.scalarsOf(phi.result)[i]}};
        for (std::size_t k = 0; k < phi.args.size(); ++k) {
          const auto several = ways_.find({join.predecessors[k], id});
          if (several == ways_.end())
            scalar.blocks.push_back(blockOf_[join.predecessors[k]]);
          else
            scalar.blocks.insert(scalar.blocks.end(), several->second.begin(),
                                 several->second.end());
          scalar.args.resize(scalar.blocks.size(), Operand::of(code_.scalarsOf(phi.args[k])[i]));
        }
        code_.add(std::move(scalar));
      }
    }
  }

  void lowerAssignments(const Node& block) {
    for (const Assignment& assignment : block.assignments)
      if (&assignment != comparisonFor(body_.nodes[block.successors[0]])) code_.lower(assignment);
  }

  /// The comparison just before a COND, if only the COND uses it. It becomes part of the branch.
  const Assignment* comparisonFor(const Node& cond) const {
    if (cond.kind != Kind::Cond) return nullptr;
    const std::vector<Assignment>& before = body_.nodes[cond.predecessors[0]].assignments;
    if (before.empty() || before.back().result != cond.operands[0]) return nullptr;
    const Variable& condition = body_.variables[cond.operands[0]];
    const bool servesOnlyCond = condition.uses == 1 && !condition.source.valid();
    return compares(before.back()) && servesOnlyCond ? &before.back() : nullptr;
  }

  void branch(const Node& cond) {
    const Assignment* comparison = comparisonFor(cond);
    code_.add({.op = Op::Branch,
               .args = code_.operandsOf(comparison ? comparison->rhs.args : cond.operands),
               .blocks = {blockOf_[cond.successors[0]], blockOf_[cond.successors[1]]},
               .test = comparison ? std::get<Op>(comparison->rhs.op) : Op::Ne});
  }

  void jump(BlockId to) {
    code_.add({.op = Op::Jump, .blocks = {to}, .implicit = to.index == code_.block.index + 1});
  }

  // The ways in and out.

  void enter() {
    for (const VarId parameter : body_.parameters)
      for (const ir::VarId scalar : code_.scalarsOf(parameter))
        function_.parameters.push_back(scalar);
    for (const ir::VarId parameter : function_.parameters)
      function_.parameterSizes.push_back(function_.variables[parameter].size);
    if (body_.kind != Body::Kind::Method) return;
    self_ = function_.parameters.emplace_back(code_.addVariable("self", ir::Type::Int));
    const IdVector<VarId, int> idle = idleUses();
    int word = 0;
    for (const VarId state : body_.stateIn) {
      if (body_.variables[state].uses > idle[state]) code_.load(state, Operand::of(self_), word);
      word += body_.variables[state].type.size();
    }
  }

  /// Going out unchanged is a use, but one that needs neither a load nor a store.
  IdVector<VarId, int> idleUses() const {
    IdVector<VarId, int> idle(body_.variables.size());
    for (const Node& node : body_.nodes) {
      if (node.kind != Kind::Exit && node.kind != Kind::Stabilize) continue;
      for (std::size_t i = 0; i < node.operands.size(); ++i)
        if (node.operands[i] == body_.stateIn[i]) ++idle[node.operands[i]];
    }
    return idle;
  }

  void storeState(const std::vector<VarId>& state) {
    int word = 0;
    for (std::size_t i = 0; i < state.size(); ++i) {
      if (body_.stateIn.empty() || state[i] != body_.stateIn[i])
        code_.store(state[i], Operand::of(self_), word);
      word += body_.variables[state[i]].type.size();
    }
  }

  void exit(const Node& node) {
    if (body_.kind == Body::Kind::Initializer) {
      Word bytes = 0;
      for (const VarId state : node.operands)
        bytes += body_.variables[state].type.size() * Word{ir::kDoubleBytes};
      self_ = code_.addVariable("self", ir::Type::Int);
      code_.add({.op = Op::Call,
                 .dests = {self_},
                 .args = {Operand::literal(body_.actor), Operand::literal(bytes)},
                 .callee = std::string(kCreateActor)});
    }
    storeState(node.operands);
    if (body_.kind == Body::Kind::Method) return returnFate(Fate::Active);
    code_.add({.op = Op::Return, .implicit = true});
  }

  void returnFate(Fate fate) {
    code_.add({.op = Op::Return, .args = {Operand::literal(static_cast<Word>(fate))}});
  }

  void returnValue(const Node& node) {
    if (body_.result && body_.result->isTensor())
      code_.store(node.operands[0], code_.addressOfResult());
    code_.add({.op = Op::Return,
               .args = function_.result ? code_.operandsOf(node.operands) : Operands()});
  }

  const Body& body_;
  ir::Function function_;
  ScalarCode code_;
  IdVector<NodeId, BlockId> blockOf_;
  std::map<NodeId, std::vector<PlacedProbe>> probes_;
  std::map<std::pair<NodeId, NodeId>, std::set<BlockId>> ways_;  // From a SWITCH to a JOIN.
  ir::VarId self_;  // The address of the actor's state.
};

}  // namespace

// A COND begins two blocks and a JOIN one, each with a terminator. A LIT may become an operand, and
// a comparison part of a branch.
std::int64_t leastInstructionsOf(const Body& body) {
  std::int64_t count = 0;
  for (const Node& node : body.nodes) {
    count += std::ssize(node.phis) + (node.kind == Kind::Cond   ? 2
                                      : node.kind == Kind::Join ? 1
                                                                : 0);
    for (const Assignment& assignment : node.assignments)
      if (assignment.rhs.form != Rhs::Form::Lit && !compares(assignment)) ++count;
  }
  return count;
}

ir::Function flatten(const Body& body, std::vector<ir::Global>& globals) {
  return Flattener(body, globals).run();
}

}  // namespace spillway::structured
