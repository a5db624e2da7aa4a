// A function as a textbook would set it out: numbered statements, in blocks that all have names.
#pragma once

#include <map>

#include "core/analysis/conventions.h"
#include "core/ir/blocks.h"
#include "core/opt/ssa/ssa.h"

namespace spillway::analysis {

using flow::Blocks;
using ir::VarId;
using opt::Place;

/// The dense analyses keep a fact about everything at every block, so they take only so much.
inline constexpr int kMostDenseInstructions = 20'000;
inline constexpr std::int64_t kMostSetEntries = 30'000'000;   // Blocks times facts.
inline constexpr std::int64_t kMostValueEntries = 2'000'000;  // Blocks times variables.

class Code {
 public:
  struct Form {
    bool countsStatements = false;  // Where they share a line. Else they go by their lines.
    // Textbook code loads and stores a variable whose address is taken. Those are left out.
    bool hidesHomes = false;
    bool byStatement = false;
    ir::Cuts cuts;              // Besides those of the conventions.
    bool hasEdgeNodes = false;  // An empty entry, and an empty node on each edge into a join.
  };

  /// Leaves out the blocks that cannot be reached.
  Code(ir::Function given, const Conventions& conventions, const Form& form);

  const ir::Instruction& operator[](Place at) const {
    return function.blocks[at.block].code[at.index];
  }
  /// A block's statements, without a jump or a return that the source leaves unsaid.
  std::vector<Place> placesIn(BlockId block) const;
  /// Its line; or its place among the statements, if some of those share a line.
  int numberOf(const ir::Instruction& in) const;
  int numberOf(BlockId block) const { return numberOf((*this)[{block, 0}]); }
  int instructionCount() const;
  /// It is no part of the source: an entry, an end, or a node on an edge.
  bool isAdded(BlockId block) const;

  const std::string& nameOf(VarId var) const { return function.variables[var].name; }
  /// `x := a + b`. A branch leaves out an `else` that goes to the block after `from`.
  std::string spell(const ir::Instruction& in, BlockId from = {}) const;
  /// `a + b`.
  std::string operationOf(const ir::Instruction& in) const;

  /// With those whose address is taken, where the statement may reach them through a pointer.
  std::vector<VarId> mayRead(const ir::Instruction& in) const;
  std::vector<VarId> mayWrite(const ir::Instruction& in) const;
  /// Those whose homes are hidden.
  const std::vector<VarId>& addressed() const { return addressed_; }
  /// Whether a load could find something else afterwards.
  bool changesMemory(const ir::Instruction& in) const;

  /// Throws `InputError` unless a dense analysis can keep so many facts at each block.
  void requireRoomFor(std::int64_t facts, std::int64_t most, std::string_view noun) const;

  ir::Function function;
  flow::Graph graph{IdVector<BlockId, Blocks>()};
  IdVector<BlockId, std::string> names;  // A label, `B2`, a statement's number, or `2→5`.
  // The user's variables, and the temporaries that outlive a block, in natural order.
  std::vector<VarId> variables;
  int unreachable = 0;  // How many blocks were left out.

 private:
  void numberStatements();
  void hideHomes();
  void nameBlocks(const Form& form);
  void listVariables();

  std::map<std::pair<int, int>, int> numbers_;  // By line and column.
  std::vector<VarId> addressed_;
};

/// Textbook code's `read x`, which touches no memory.
bool readsInput(const ir::Instruction& in);
inline bool isLoad(ir::Op op) {
  return op == ir::Op::Load || op == ir::Op::ReadMemory || op == ir::Op::LoadBytes;
}
inline bool isStore(ir::Op op) {
  return op == ir::Op::Store || op == ir::Op::WriteMemory || op == ir::Op::StoreBytes;
}

}  // namespace spillway::analysis
