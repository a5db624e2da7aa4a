// Lays out a frame once allocation has settled which registers and slots the function uses.
#include "core/target/riscv/frame.h"

#include <fmt/core.h>

#include <set>

#include "core/target/riscv/opcodes.h"
#include "core/target/riscv/registers.h"

namespace spillway::target::riscv {
namespace {

using machine::Reg;
using machine::RegClass;

std::vector<Reg> registersToSave(const machine::Function& function) {
  std::set<Reg> saved;
  for (const machine::Block& block : function.blocks) {
    for (const machine::Instruction& instruction : block.code) {
      if (instruction.isCall()) saved.insert(kReturnAddress);
      for (const machine::Operand def : instruction.defs)
        if (def.isReg() && isCalleeSaved(def.reg())) saved.insert(def.reg());
    }
  }
  return {saved.begin(), saved.end()};
}

std::string accessStack(std::string_view mnemonic, std::string_view reg, int offset) {
  if (fitsImmediate(offset)) return fmt::format("{} {}, {}(sp)\n", mnemonic, reg, offset);
  return fmt::format("li t6, {}\nadd t6, t6, sp\n{} {}, 0(t6)\n", offset, mnemonic, reg);
}

}  // namespace

Frame::Frame(const machine::Function& function, const std::vector<ir::Storage>& storage)
    : saved_(registersToSave(function)), firstSlot_(function.outgoingArgumentBytes) {
  int end = firstSlot_ + function.slotClasses.size() * kWordBytes;
  for (const ir::Storage& object : storage) {
    storageOffsets_.push_back(end);
    end += static_cast<int>((object.size + kWordBytes - 1) / kWordBytes * kWordBytes);
  }
  size_ = alignedForStack(end + static_cast<int>(saved_.size()) * kWordBytes);
}

std::string Frame::prologue() const {
  return moveStackPointer(-size_) + accessSavedRegisters(/*restore=*/false);
}

std::string Frame::epilogue() const {
  return accessSavedRegisters(/*restore=*/true) + moveStackPointer(size_);
}

int Frame::offsetOf(machine::Slot slot) const { return firstSlot_ + slot.index * kWordBytes; }

std::string Frame::locateStorage(std::string_view reg, int storage) const {
  const int offset = storageOffsets_[storage];
  if (fitsImmediate(offset)) return fmt::format("addi {}, sp, {}\n", reg, offset);
  return fmt::format("li t6, {}\nadd {}, sp, t6\n", offset, reg);
}

std::string Frame::accessSavedRegisters(bool restore) const {
  const auto access = restore ? loadFromStack : storeToStack;
  std::string text;
  int offset = size_;
  for (const Reg reg : saved_) {
    offset -= kWordBytes;
    text += access(classOf(reg), nameOf(reg), offset);
  }
  return text;
}

int alignedForStack(int bytes) { return (bytes + 15) / 16 * 16; }

std::string moveStackPointer(int bytes) {
  if (bytes == 0) return {};
  if (fitsImmediate(bytes)) return fmt::format("addi sp, sp, {}\n", bytes);
  return fmt::format("li t6, {}\nadd sp, sp, t6\n", bytes);
}

std::string loadFromStack(RegClass cls, std::string_view reg, int offset) {
  return accessStack(cls == RegClass::Float ? "fld" : "ld", reg, offset);
}

std::string storeToStack(RegClass cls, std::string_view reg, int offset) {
  return accessStack(cls == RegClass::Float ? "fsd" : "sd", reg, offset);
}

}  // namespace spillway::target::riscv
