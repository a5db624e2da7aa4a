// The selector's parts, which the files select*.cpp share.
#pragma once

#include "core/target/common/selector.h"
#include "core/target/x86/forms.h"
#include "core/target/x86/tiles.h"

namespace spillway::target::x86 {

class X86Selector final : public Selector {
 public:
  X86Selector(const ir::Function& source, ir::Convention convention, machine::Function machine,
              Syntax syntax);

 private:
  using Operand = machine::Operand;
  using Opcode = machine::Opcode;

  void select(const ir::Instruction& in) override;
  void constant(Operand dest, Word value) override;
  void wrap(Operand dest, Operand value, ir::Size size) override;
  void load(Operand dest, Operand base, Word offset, ir::Size size) override;
  void store(Operand value, Operand base, Word offset, ir::Size size) override;
  void locate(Operand dest, int storage) override;
  void moveBits(Operand dest, Operand value) override;
  void saveUnnamedArguments() override;
  void announceUnnamed(const Taken& taken, Operands& uses) override;
  /// For the `{}` of an operation on floats.
  Filling precisionOf(Operand value) const { return {isSingle(value) ? "s" : "d"}; }

  void add(const Opcode& row, Operands defs, Operands uses, const Filling& filling = {});

  // select.cpp: arithmetic and comparisons.
  void selectOnWords(const ir::Instruction& in);
  void compute(const ir::Instruction& in);
  void binary(ir::Op op, Operand dest, const ir::Operand& a, const ir::Operand& b);
  void twoAddress(const Opcode& row, std::string_view mnemonic, Operand dest,
                  const ir::Operand& first, const Operands& rest);
  void put(const Opcode& copy, Operand dest, const ir::Operand& value);
  void shift(const ir::Instruction& in, std::string_view mnemonic);
  bool isImmediate(const ir::Operand& operand) const;
  ir::Op compare(Comparison comparison);
  void setIf(Operand dest, const Comparison& comparison);
  void moveIf(const ir::Instruction& in);
  void branch(const ir::Instruction& in);

  // select_division.cpp.
  void divide(const ir::Instruction& in);
  void divideByShifting(const ir::Instruction& in);
  void divideByMultiplying(const ir::Instruction& in);
  void update(const char* mnemonic, Operand reg, Operand by);

  // select_variadic.cpp.
  void printFormatted(const ir::Instruction& in);
  void startList(Operand list);
  void takeFromList(Operand dest, Operand list, const ir::Aggregate* record);

  // select_memory.cpp.
  bool selectMemory(const ir::Instruction& in);
  void addWithAddress(const Opcode& row, Operands defs, Operands uses, const Address& address);
  void selectStore(const ir::Instruction& in);
  const Opcode& rowToLoad(Operand dest, ir::Size size) const;
  const Opcode& rowToStore(Operand value, ir::Size size) const;
  void addToPointer(const ir::Instruction& in);
  Operands checkWordOfM(const ir::Instruction& in);

  Syntax syntax_;
  int savedArguments_ = -1;  // Their storage.
};

}  // namespace spillway::target::x86
