// A survey counts each variable's reads and writes. Then, block by block, a forward sweep links
// each read to its definition, and a backward one gives each definition to its reader's tree.
#include "core/select/forest.h"

#include <climits>

#include "core/ir/operations.h"

namespace spillway::select {
namespace {

using ir::Instruction;
using ir::Op;
using ir::OpInfo;
using ir::VarId;

constexpr int kTallestTree = 100;  // What lies deeper is a tree of its own.

bool isCall(Op op) {
  return infoOf(op).has(OpInfo::Writes) && op != Op::Store && op != Op::StoreBytes &&
         op != Op::WriteMemory;
}

Op plainly(Op op) {
  constexpr auto kSame = std::to_array<std::pair<Op, Op>>({{Op::FAdd, Op::Add},
                                                           {Op::PtrAdd, Op::Add},
                                                           {Op::FSub, Op::Sub},
                                                           {Op::FMul, Op::Mul},
                                                           {Op::FDiv, Op::Div},
                                                           {Op::DivUnsigned, Op::Div},
                                                           {Op::RemUnsigned, Op::Rem},
                                                           {Op::ShrUnsigned, Op::Shr},
                                                           {Op::FNeg, Op::Neg},
                                                           {Op::LtUnsigned, Op::Lt},
                                                           {Op::FEq, Op::Eq},
                                                           {Op::FLt, Op::Lt},
                                                           {Op::FLe, Op::Le},
                                                           {Op::FGt, Op::Gt},
                                                           {Op::FGe, Op::Ge},
                                                           {Op::LoadBytes, Op::Load},
                                                           {Op::ReadMemory, Op::Load},
                                                           {Op::StoreBytes, Op::Store},
                                                           {Op::WriteMemory, Op::Store}});
  const auto same = std::ranges::find(kSame, op, &std::pair<Op, Op>::first);
  return same != kSame.end() ? same->second : ir::wrapping(op);
}

class Grower {
 public:
  Grower(const ir::Function& function, const Forest::Rules& rules, Forest& forest)
      : function_(function),
        rules_(rules),
        forest_(forest),
        variables_(function.variables.size()) {}

  void run() {
    survey();
    for (const ir::Block& block : function_.blocks) {
      code_ = block.code;
      linkReads();
      findExpiries();
      adoptDefinitions();
      forest_.nodeAt.add(std::vector<NodeId>(code_.size()));
      for (int i = 0; i < std::ssize(code_); ++i)
        if (sites_[i].root == i && rules_.isNode(code_[i].op) && code_[i].op != Op::Const)
          addTree(i);
    }
    // An expression may be no more than a leaf.
    if (rules_.isPlain && function_.blocks.size() == 1 && code_.size() == 1 &&
        code_[0].args.size() == 1)
      forest_.trees.push_back({NodeId(0), addOperand(0, 0)});
    for (Node& node : forest_.nodes)
      if (node.isVariable() && !node.shared.valid())
        node.shared = variables_[node.value.var].address;
  }

 private:
  struct Variable {
    int writes = 0;
    const Instruction* definition = nullptr;
    bool crossesBlocks = false;
    bool isOnlyAddress = true;
    int site = -1;  // Of its nearest write, on the present sweep.
    NodeId address;
  };

  /// An instruction of the block in hand.
  struct Site {
    std::array<int, 3> sources = {-1, -1, -1};  // The sites that define its arguments.
    int reads = 0;
    int lastRead = -1;
    bool isOnlyAddress = true;
    bool escapes = false;
    int expiry = INT_MAX;      // It would compute the same up to this site,
    int deepExpiry = INT_MAX;  // and so would all that could become its subtrees.
    int nextFault = INT_MAX;
    int root = 0;
    int horizon = 0;  // Where its tree is evaluated at the latest.
    int depth = 0;
    bool isAddress = false;
    NodeId node;
  };

  static bool readsAddress(const Instruction& in, const ir::Operand& arg) {
    return &arg == in.args.data() && infoOf(in.op).has(OpInfo::Accesses);
  }

  void survey() {
    for (const VarId var : function_.parameters) ++variables_[var].writes;
    for (const VarId var : function_.liveOut)
      variables_[var] = {.writes = 2, .crossesBlocks = true, .isOnlyAddress = false};
    IdVector<VarId, const ir::Block*> writtenIn(variables_.size(), nullptr);
    for (const ir::Block& block : function_.blocks)
      for (const Instruction& in : block.code) {
        for (const ir::Operand& arg : in.args) {
          if (!arg.isVar()) continue;
          variables_[arg.var].crossesBlocks |= writtenIn[arg.var] != &block;
          variables_[arg.var].isOnlyAddress &= readsAddress(in, arg);
        }
        for (const VarId dest : in.dests) {
          ++variables_[dest].writes;
          variables_[dest].definition = &in;
          writtenIn[dest] = &block;
        }
      }
  }

  void forgetSites() {
    for (const Instruction& in : code_)
      for (const VarId dest : in.dests) variables_[dest].site = -1;
  }

  void linkReads() {
    sites_.assign(code_.size(), {});
    for (int i = 0; const Instruction& in : code_) {
      for (std::size_t j = 0; j < in.args.size(); ++j) {
        const int source = in.args[j].isVar() ? variables_[in.args[j].var].site : -1;
        if (source < 0) continue;
        if (j < sites_[i].sources.size()) sites_[i].sources[j] = source;
        ++sites_[source].reads;
        sites_[source].lastRead = i;
        sites_[source].isOnlyAddress &= readsAddress(in, in.args[j]);
      }
      for (const VarId dest : in.dests) variables_[dest].site = i;
      ++i;
    }
    forgetSites();
  }

  void findExpiries() {
    int call = INT_MAX;
    int effect = INT_MAX;
    int fault = INT_MAX;
    for (int i = static_cast<int>(code_.size()) - 1; i >= 0; --i) {
      const Instruction& in = code_[i];
      const OpInfo& info = infoOf(in.op);
      Site& site = sites_[i];
      site.expiry = in.isVolatile ? i : info.has(OpInfo::Faults | OpInfo::Reads) ? effect : call;
      if (info.has(OpInfo::Faults)) site.nextFault = std::exchange(fault, i);
      // Its own result takes an operand's place only where it is computed.
      for (const ir::Operand& arg : in.args)
        if (arg.isVar() && variables_[arg.var].site >= 0)
          site.expiry = std::min(site.expiry, variables_[arg.var].site);
      for (const VarId dest : in.dests) {
        site.escapes |= variables_[dest].site < 0 && variables_[dest].crossesBlocks;
        variables_[dest].site = i;
      }
      if (info.has(OpInfo::Writes)) effect = i;
      if (isCall(in.op)) call = i;
    }
    forgetSites();
    for (Site& site : sites_) {
      site.deepExpiry = site.expiry;
      for (const int source : site.sources)
        if (source >= 0 && sites_[source].reads == 1 && !sites_[source].escapes)
          site.deepExpiry = std::min(site.deepExpiry, sites_[source].deepExpiry);
    }
  }

  /// A load stays a root unless its address can go with it, so that they can share a tile.
  bool canWaitFor(int i, const Site& reader) const {
    const Site& site = sites_[i];
    const bool isLoad = infoOf(code_[i].op).has(OpInfo::Reads);
    return (isLoad && !rules_.isPlain ? site.deepExpiry : site.expiry) >= reader.horizon &&
           (site.nextFault >= reader.horizon || sites_[site.nextFault].root == reader.root);
  }

  /// Then they are the same wherever it is read, as the optimiser leaves every use dominated by
  /// its definition.
  bool isWrittenOnce(const Instruction& in) const {
    return function_.optimised && variables_[in.dests[0]].writes == 1 &&
           std::ranges::all_of(in.args, [&](const ir::Operand& arg) {
             return !arg.isVar() || variables_[arg.var].writes == 1;
           });
  }

  void adoptDefinitions() {
    for (int i = static_cast<int>(code_.size()) - 1; i >= 0; --i) {
      const Instruction& in = code_[i];
      Site& site = sites_[i];
      site.root = site.horizon = i;
      if (!rules_.folds || in.dests.size() != 1 || !rules_.isNode(in.op)) continue;
      if (in.op == Op::Const && ir::isFloat(function_.variables[in.dests[0]].type)) continue;
      if (site.reads == 1 && !site.escapes && rules_.isNode(code_[site.lastRead].op)) {
        const Site& reader = sites_[site.lastRead];
        if (reader.depth == kTallestTree || !canWaitFor(i, reader)) continue;
        site.root = reader.root;
        site.horizon = reader.horizon;
        site.depth = reader.depth + 1;
      } else if (rules_.sharesAddresses && ir::isPure(in.op)) {
        site.isAddress = site.escapes
                             ? variables_[in.dests[0]].isOnlyAddress && isWrittenOnce(in) &&
                                   !in.args.back().isVar()
                             : site.isOnlyAddress && site.reads > 1 && site.expiry >= site.lastRead;
        if (site.isAddress) site.horizon = site.escapes ? INT_MAX : site.lastRead;
        if (site.isAddress && site.escapes) site.depth = kTallestTree;
      }
    }
  }

  void addTree(int root) {
    const NodeId first(forest_.nodes.size());
    forest_.trees.push_back({first, addOperator(root), sites_[root].isAddress});
    if (sites_[root].isAddress && sites_[root].escapes)
      variables_[code_[root].dests[0]].address = sites_[root].node;
  }

  NodeId add(Node node, int site) {
    node.number = node.isVariable() ? 0 : ++numbers_;
    node.line = code_[site].span.line;
    return forest_.nodes.add(std::move(node));
  }

  NodeId addOperand(int reader, int index) {
    const ir::Operand& arg = code_[reader].args[index];
    const int source = sites_[reader].sources[index];
    if (source >= 0 && sites_[source].root != source) return addOperator(source);
    Node leaf{.op = arg.isVar() ? Op::Nop : Op::Const, .value = arg};
    leaf.dies = source >= 0 && !sites_[source].escapes && sites_[source].lastRead == reader;
    if (source >= 0 && sites_[source].isAddress) leaf.shared = sites_[source].node;
    if (const Variable* variable = arg.isVar() ? &variables_[arg.var] : nullptr;
        variable != nullptr && variable->writes == 1 && variable->definition != nullptr &&
        ir::isAddress(variable->definition->op))
      leaf.instruction = variable->definition;
    return add(std::move(leaf), reader);
  }

  NodeId addPair(Op op, int site) {
    const NodeId left = addOperand(site, 0);
    return add({.op = op, .operands = {left, addOperand(site, 1)}, .isInner = !rules_.isPlain},
               site);
  }

  NodeId addOperator(int site) {
    const Instruction& in = code_[site];
    if (in.op == Op::Const) return sites_[site].node = addOperand(site, 0);
    Node node{rules_.isPlain ? plainly(in.op) : in.op, rules_.isPlain ? ir::Size::Word : in.size};
    if (in.op == Op::ReadMemory || in.op == Op::WriteMemory) {
      const bool hasOffset = in.args[1].isVar() || in.args[1].value != 0;
      node.operands[0] = hasOffset ? addPair(Op::Add, site) : addOperand(site, 0);
      if (in.op == Op::WriteMemory) node.operands[1] = addOperand(site, 2);
    } else if (in.op == Op::Branch && in.args.size() == 2) {
      node.operands[0] = addPair(in.test, site);
    } else {
      for (int i = 0; i < std::ssize(in.args); ++i) node.operands.at(i) = addOperand(site, i);
    }
    node.instruction = &in;
    if (!in.dests.empty()) node.value = ir::Operand::of(in.dests[0]);
    return sites_[site].node = forest_.nodeAt[BlockId(forest_.nodeAt.size() - 1)][site] =
               add(std::move(node), site);
  }

  const ir::Function& function_;
  const Forest::Rules& rules_;
  Forest& forest_;
  IdVector<VarId, Variable> variables_;
  std::span<const Instruction> code_;
  std::vector<Site> sites_;
  int numbers_ = 0;
};

}  // namespace

Forest::Forest(const ir::Function& function, const Rules& rules) {
  Grower(function, rules, *this).run();
}

Forest::Rules plainRules() {
  return {.isNode =
              [](Op given) {
                const Op op = plainly(given);
                return (op >= Op::Add && op <= Op::Not) || ir::isComparison(op) || op == Op::Load ||
                       op == Op::Store || op == Op::Branch || op == Op::Const;
              },
          .isPlain = true};
}

}  // namespace spillway::select
