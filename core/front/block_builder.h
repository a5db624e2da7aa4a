// Cuts a straight list of labels and instructions into basic blocks.
#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "core/ir/ir.h"

namespace spillway::front {

/// A name as the source writes it.
struct Name {
  std::string text;
  SourceSpan span;
};

/// A block begins at a label or after a terminator. Falling into a label is an implicit jump, and
/// falling off the end is an implicit return.
class BlockBuilder {
 public:
  explicit BlockBuilder(ir::Function& function) : function_(function) { function.blocks.add({}); }

  /// Begins the block that jumps call `name` and that listings call `label`.
  void place(const Name& name, const std::string& label);

  /// `targets` become the instruction's blocks. A target with no text is the next block.
  void add(ir::Instruction instruction, std::vector<Name> targets = {});

  /// The latest instruction, if nothing else has been added or placed since.
  ir::Instruction* latest();
  /// Whether the current block has neither been ended nor been given an instruction.
  bool atTopOfBlock() const { return function_.blocks[current()].code.empty(); }

  /// Ends the last block and looks up every target. Phis keep the blocks that the source gave.
  void finish(SourceSpan end);

 private:
  struct Reference {
    BlockId block;
    std::size_t instruction;
    std::vector<Name> targets;
  };

  BlockId current() const { return BlockId(function_.blocks.size() - 1); }
  bool isEnded() const;
  void fallIntoNewBlock(SourceSpan span);
  BlockId resolve(const Name& target, BlockId from) const;

  ir::Function& function_;
  std::unordered_map<std::string, BlockId> blocks_;
  std::vector<Reference> references_;
  int size_ = 0;
};

}  // namespace spillway::front
