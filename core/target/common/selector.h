// The part of instruction selection that is the same on every real machine: variables become
// registers, blocks become blocks, and some operations become calls of the run-time library.
//
// A target derives from it, and gives it a table of tiles. The cover decides which instructions are
// done by their readers, and which literals are immediates. Each tile's code stands where its root
// stood. What is in no tree, such as a call, is left to `selectShared`.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "core/select/selection.h"
#include "core/target/common/builder.h"
#include "core/target/common/convention.h"
#include "core/target/common/symbols.h"
#include "core/target/common/tiles.h"

namespace spillway::target {

class Selector {
 public:
  virtual ~Selector() = default;

  /// Requires: the function has no phis.
  machine::Function run(std::shared_ptr<const select::Table> table, bool folds,
                        const select::Request* request);

 protected:
  /// The target's rows for what `selectShared` needs. A check reads a value, and branches to the
  /// fault that its second use names.
  struct Rows {
    const machine::Opcode* jump;
    const machine::Opcode* checkPositive;
    const machine::Opcode* checkNotNull;
    const machine::Opcode* checkCharacter;
    const machine::Opcode* storeResult;  // Stores u0 at spillway.results + u1.
    const machine::Opcode* checkFits32;
    const machine::Opcode* callThrough;
  };

  /// `machine` is an empty function that has the machine's registers.
  Selector(const ir::Function& source, ir::Convention convention, machine::Function machine,
           const Abi& abi, const Rows& rows, Symbols symbols);

  virtual void select(const ir::Instruction& in) = 0;
  virtual void constant(machine::Operand dest, Word value) = 0;
  /// Requires: the size is not the word's.
  virtual void wrap(machine::Operand dest, machine::Operand value, ir::Size size) = 0;
  virtual void load(machine::Operand dest, machine::Operand base, Word offset, ir::Size size) = 0;
  virtual void store(machine::Operand value, machine::Operand base, Word offset, ir::Size size) = 0;
  virtual void locate(machine::Operand dest, int storage) = 0;
  /// Between an integer register and a floating-point one.
  virtual void moveBits(machine::Operand dest, machine::Operand value) = 0;
  /// For a function with `...`. Its named parameters have taken `named_`.
  virtual void saveUnnamedArguments() = 0;
  /// Just before a call of such a function, which reads `uses`.
  virtual void announceUnnamed(const Taken& /*taken*/, Operands& /*uses*/) {}
  /// A register for an instruction to read.
  virtual machine::Operand read(const ir::Operand& operand) { return copyable(operand); }

  /// Selects a constant, copy, call, print, jump or return, or an operation of the heap. Returns
  /// whether the instruction was one.
  bool selectShared(const ir::Instruction& in);

  // What the cover says of the instruction in hand.

  /// Whether its tile has a literal in it, which then needs no register.
  bool takesLiteral() const { return takesLiteral_; }
  /// Whether its tile makes a register of an address.
  bool computesAddress() const;
  /// That of a load or a store, or else the one that it computes.
  Address address();
  /// Of a branch.
  Comparison comparison();
  /// The value of a literal, or of a variable that is only ever given one constant.
  std::optional<Word> constantOf(const ir::Operand& operand) const;
  /// Whether the second operand is known to die there, while the first is not.
  bool secondDies() const;

  /// Follows an operation that was done on whole words, and fits its result to its size.
  void fitToSize(const ir::Instruction& in);
  void callRuntime(std::string_view routine, const Operands& arguments,
                   std::optional<machine::Operand> result = std::nullopt,
                   const ir::Signature& signature = ir::kPlainSignature);
  int addStorage(const std::string& name, Word size);
  void check(const machine::Opcode& opcode, machine::Operand value, std::string_view fault);
  void jump(BlockId to);

  machine::Operand variable(ir::VarId var) const { return machine::Operand::of(regs_[var]); }
  Operands variables(const std::vector<ir::VarId>& vars) const;
  std::optional<machine::Operand> resultOf(const ir::Instruction& in) const;
  /// A pseudo register, which a copy may be coalesced with.
  machine::Operand copyable(const ir::Operand& operand);
  Operands copyable(const std::vector<ir::Operand>& operands);
  bool isFloat(machine::Operand reg) const {
    return code_.function.classOf(reg) == machine::RegClass::Float;
  }

  ir::Type typeOf(machine::Operand reg) const;
  bool isSingle(machine::Operand reg) const { return typeOf(reg) == ir::Type::Single; }

  BlockId blockFor(BlockId block) const { return BlockId(block.index + firstBlock_); }
  bool isNext(BlockId block) const { return block.index == code_.block.index + 1; }
  /// The block as an operand, for which it needs a label.
  machine::Operand label(BlockId block);

  const ir::Function& source_;
  Builder code_;
  Symbols symbols_;
  Taken named_;

 private:
  /// A register, and where it goes to or comes from.
  struct Move {
    machine::Operand value;
    Piece piece;
  };
  using Moves = std::vector<Move>;

  // calls.cpp
  void receiveParameters();
  void returnFromFunction(std::optional<machine::Operand> value);
  void callFunction(const ir::Instruction& in);
  /// The callee is a symbol, or a register that holds its address.
  void call(const machine::Opcode& opcode, machine::Operand callee,
            std::span<const machine::Operand> arguments, std::optional<machine::Operand> result,
            const ir::Signature& signature);
  Moves movesOf(machine::Operand value, const Placement& place) const;
  Moves temporariesFor(const Placement& place);
  Moves loadPieces(const Placement& place, machine::Operand address);
  void storePieces(const Moves& moves, machine::Operand address);
  static Operands registersOf(const Moves& moves);
  /// Returns the registers that it has filled.
  Operands send(const Moves& moves);
  void take(const Moves& moves);
  void receive(machine::Operand value, ir::Size size);

  // covers.cpp
  void selectBlock(BlockId block);
  bool isNeeded(const ir::Instruction& in, select::NodeId node) const;
  void surveyVariables();
  void addTerms(Address& address, select::NodeId node, select::Kind kind, Word scale) const;
  void addTerms(Address& address, const select::Pattern& pattern, select::NodeId node,
                Word scale) const;

  // selector.cpp
  void addVariables();
  void addBlocks();
  void jumpByTable(const ir::Instruction& in);
  void print(const std::vector<ir::Operand>& values);
  void leave(const std::vector<ir::Operand>& values);
  void leaveResults(const std::vector<ir::Operand>& returned);

  ir::Convention convention_;
  const Abi& abi_;
  Rows rows_;
  int firstBlock_;  // 1 if the parameters need a block of their own, which no jump returns to.
  IdVector<ir::VarId, machine::Reg> regs_;
  IdVector<machine::Reg, ir::Type> types_;  // As far as the last variable's.
  NamePool labels_;

  struct Facts {
    int writes = 0;
    int reads = 0;  // Less those that an address has taken over.
    const ir::Instruction* definition = nullptr;
  };
  IdVector<ir::VarId, Facts> facts_;
  std::shared_ptr<select::Selection> selection_;
  bool records_ = false;
  select::NodeId node_;  // Of the instruction in hand, if it is in a tree.
  bool takesLiteral_ = true;

  // Of a function that returns a struct: how, and where that is, or is to go.
  Placement result_;
  int resultStorage_ = -1;
  machine::Operand resultAddress_;
};

}  // namespace spillway::target
