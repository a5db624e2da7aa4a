// A survey counts each variable's reads and writes. Then, block by block, each read is linked to
// its definition, and trees are matched from their roots: the loads, stores and branches.
#include "core/target/x86/trees.h"

#include <bit>
#include <climits>

#include "core/ir/operations.h"

namespace spillway::target::x86 {
namespace {

using ir::Op;
using ir::VarId;

constexpr int kDeepest = 3;  // As in (a + (i << 3)) + 8.

bool accessesMemory(Op op) { return infoOf(op).has(ir::OpInfo::Accesses); }

bool calls(Op op) {
  return op == Op::Call || op == Op::VaArg || op == Op::Print || op == Op::Printf ||
         op == Op::Alloc || op == Op::Free || op == Op::Malloc || op == Op::Release;
}

class Finder {
 public:
  Finder(const ir::Function& function, bool twoRegisters)
      : function_(function), twoRegisters_(twoRegisters), variables_(function.variables.size()) {}

  Trees run() && {
    survey();
    for (const ir::Block& block : function_.blocks) {
      link(block);
      for (int i = 0; i < std::ssize(block.code); ++i) {
        const ir::Instruction& in = block.code[i];
        if (accessesMemory(in.op)) findAddress(i);
        if (in.op == Op::Branch) findComparison(i);
        if (in.args.size() == 2 && dies(i, 1) && !dies(i, 0)) trees_.secondDies.insert(&in);
      }
    }
    for (const Variable& variable : variables_)
      if (variable.object() && variable.reads == 0) trees_.absorbed.insert(variable.def);
    return std::move(trees_);
  }

 private:
  struct Variable {
    int reads = 0;  // Less those that an address has taken over.
    int writes = 0;
    const ir::Instruction* def = nullptr;
    bool crossesBlocks = false;

    /// The object whose address it always holds.
    const ir::Instruction* object() const {
      const bool isAddress = def && (def->op == Op::FrameAddress || def->op == Op::GlobalAddress);
      return isAddress && writes == 1 ? def : nullptr;
    }
  };

  struct Argument {
    int def = -1;               // The instruction of this block that gave it its value,
    int overwritten = INT_MAX;  // and the first, from its reader on, that gives it another.
  };

  /// One instruction of the block in hand.
  struct Node {
    const ir::Instruction* in = nullptr;
    std::vector<Argument> args;
    int callsBefore = 0;
    int reads = 0;  // Of its result, in this block.
    int readsAsAddress = 0;
    int lastRead = -1;
    bool escapes = false;  // Its result may be read in another block.
    std::optional<Address> address;
  };

  /// An address in the making, and what it would make needless.
  struct Attempt {
    int until = 0;  // The last instruction to use it.
    bool takesGlobals = true;
    Address address;
    std::vector<int> absorbed;
    VarId objectHolder;
  };

  void survey() {
    for (const VarId var : function_.parameters) ++variables_[var].writes;
    // What is live out is read elsewhere, and is never taken to hold just one object's address.
    for (const VarId var : function_.liveOut)
      variables_[var] = {.reads = 1, .writes = 2, .crossesBlocks = true};
    IdVector<VarId, const ir::Block*> writtenIn(variables_.size(), nullptr);
    for (const ir::Block& block : function_.blocks) {
      for (const ir::Instruction& in : block.code) {
        for (const ir::Operand& arg : in.args) {
          if (!arg.isVar()) continue;
          ++variables_[arg.var].reads;
          if (writtenIn[arg.var] != &block) variables_[arg.var].crossesBlocks = true;
        }
        for (const VarId dest : in.dests) {
          ++variables_[dest].writes;
          variables_[dest].def = &in;
          writtenIn[dest] = &block;
        }
      }
    }
  }

  /// Joins each read to the writes before and after it.
  void link(const ir::Block& block) {
    nodes_.assign(block.code.size(), {});
    std::unordered_map<int, int> written;
    int callCount = 0;
    for (int i = 0; i < std::ssize(nodes_); ++i) {
      const ir::Instruction& in = block.code[i];
      nodes_[i] = {&in, std::vector<Argument>(in.args.size()), callCount};
      callCount += calls(in.op) ? 1 : 0;
      for (std::size_t j = 0; j < in.args.size(); ++j) {
        const auto def = written.find(in.args[j].var.index);
        if (def == written.end()) continue;
        nodes_[i].args[j].def = def->second;
        Node& source = nodes_[def->second];
        ++source.reads;
        source.readsAsAddress += j == 0 && accessesMemory(in.op) ? 1 : 0;
        source.lastRead = i;
      }
      for (const VarId dest : in.dests) written[dest.index] = i;
    }
    written.clear();
    for (int i = static_cast<int>(nodes_.size()) - 1; i >= 0; --i) {
      const ir::Instruction& in = block.code[i];
      for (const VarId dest : in.dests) {
        if (!written.contains(dest.index) && variables_[dest].crossesBlocks)
          nodes_[i].escapes = true;
        written[dest.index] = i;
      }
      for (std::size_t j = 0; j < in.args.size(); ++j)
        if (const auto next = written.find(in.args[j].var.index); next != written.end())
          nodes_[i].args[j].overwritten = next->second;
    }
  }

  bool dies(int reader, int arg) const {
    const int def = nodes_[reader].args[arg].def;
    return def >= 0 && !nodes_[def].escapes && nodes_[def].lastRead == reader;
  }

  /// Whether the instruction would compute the same just before `until`, with no call between.
  bool canWait(int def, int until) const {
    const auto lasts = [&](const Argument& arg) { return arg.overwritten >= until; };
    return !nodes_[def].escapes && nodes_[def].callsBefore == nodes_[until].callsBefore &&
           std::ranges::all_of(nodes_[def].args, lasts);
  }

  /// The instruction that computes this argument for no one else, if it can wait; or -1.
  int childOf(int reader, int arg, int until) const {
    const int def = nodes_[reader].args[arg].def;
    return def >= 0 && nodes_[def].reads == 1 && canWait(def, until) ? def : -1;
  }

  void findComparison(int branch) {
    const ir::Instruction& in = *nodes_[branch].in;
    Comparison found{Op::Ne, in.args[0], ir::Operand::literal(0)};
    if (in.args.size() == 2) found = {in.test, in.args[0], in.args[1]};
    const auto testsATruth = [&] {
      return (found.op == Op::Ne || found.op == Op::Eq) && !found.b.isVar() && found.b.value == 0;
    };
    for (int reader = branch; testsATruth();) {
      reader = childOf(reader, 0, branch);
      if (reader < 0) break;
      const ir::Instruction& child = *nodes_[reader].in;
      const bool negated = found.negated != (found.op == Op::Eq);
      if (child.op == Op::Not)
        found = {Op::Eq, child.args[0], ir::Operand::literal(0), negated};
      else if (infoOf(child.op).has(ir::OpInfo::Compares))
        found = {child.op, child.args[0], child.args[1], negated};
      else
        break;
      trees_.absorbed.insert(&child);
    }
    trees_.comparisons[&in] = found;
  }

  void findAddress(int access) {
    const ir::Instruction& in = *nodes_[access].in;
    const VarId pointer = in.args[0].var;
    if (pointer.valid() && variables_[pointer].object()) {
      trees_.addresses[&in] = {.object = variables_[pointer].object()};
      --variables_[pointer].reads;
      return;
    }
    const int root = nodes_[access].args[0].def;
    if (root < 0) return;
    Node& node = nodes_[root];
    if (!node.address && node.reads == node.readsAsAddress && canWait(root, node.lastRead))
      node.address = munch(root);
    if (node.address) trees_.addresses[&in] = *node.address;
  }

  /// The largest tree first.
  std::optional<Address> munch(int root) {
    for (int depth = kDeepest; depth > 0; --depth) {
      for (const bool takesGlobals : {true, false}) {
        Attempt attempt{nodes_[root].lastRead, takesGlobals};
        if (!absorb(attempt, root, 1, depth) || !isEncodable(attempt.address)) continue;
        for (const int node : attempt.absorbed) trees_.absorbed.insert(nodes_[node].in);
        if (attempt.objectHolder.valid()) --variables_[attempt.objectHolder].reads;
        return attempt.address;
      }
    }
    return std::nullopt;
  }

  bool isEncodable(const Address& address) const {
    if (address.object) return address.object->op == Op::FrameAddress || !address.index.valid();
    return address.base.valid() && (twoRegisters_ || !address.index.valid());
  }

  /// Adds `scale` times the instruction's result to the address.
  bool absorb(Attempt& attempt, int node, int scale, int depth) const {
    const ir::Instruction& in = *nodes_[node].in;
    const auto add = [&](int arg, int factor) {
      return addTerm(attempt, node, arg, scale * factor, depth - 1);
    };
    const Word literal = in.args.size() == 2 && !in.args[1].isVar() ? in.args[1].value : -1;
    if (in.size != ir::Size::Word) return false;
    attempt.absorbed.push_back(node);
    switch (in.op) {
      case Op::Add: return add(0, 1) && add(1, 1);
      case Op::Sub: return add(0, 1) && add(1, -1);
      case Op::PtrAdd: return add(0, 1) && add(1, 8);
      case Op::Shl: return literal >= 0 && literal <= 3 && add(0, 1 << literal);
      case Op::Mul: return literal >= 1 && literal <= 8 && add(0, static_cast<int>(literal));
      default: return false;
    }
  }

  bool addTerm(Attempt& attempt, int reader, int arg, int scale, int depth) const {
    const ir::Operand& term = nodes_[reader].in->args[arg];
    Address& address = attempt.address;
    if (!term.isVar()) {
      if (!isDisplacement(term.value)) return false;
      address.displacement += term.value * scale;
      return isDisplacement(address.displacement);
    }
    if (const int child = depth > 0 ? childOf(reader, arg, attempt.until) : -1; child >= 0) {
      if (Attempt deeper = attempt; absorb(deeper, child, scale, depth)) {
        attempt = std::move(deeper);
        return true;
      }
    }
    const ir::Instruction* object = variables_[term.var].object();
    if (scale == 1 && !address.object && !address.base.valid()) {
      if (object && (attempt.takesGlobals || object->op == Op::FrameAddress)) {
        address.object = object;
        attempt.objectHolder = term.var;
      } else {
        address.base = term.var;
      }
      return true;
    }
    if (address.index.valid() || scale > 8 || !std::has_single_bit(static_cast<unsigned>(scale)))
      return false;
    address.index = term.var;
    address.scale = scale;
    return true;
  }

  const ir::Function& function_;
  bool twoRegisters_;
  IdVector<VarId, Variable> variables_;
  std::vector<Node> nodes_;
  Trees trees_;
};

}  // namespace

Trees findTrees(const ir::Function& function, bool twoRegisters) {
  return Finder(function, twoRegisters).run();
}

}  // namespace spillway::target::x86
