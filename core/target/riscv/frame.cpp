// Lays out a frame once allocation has settled which registers and slots the function uses.
#include "core/target/riscv/frame.h"

#include <fmt/format.h>

#include "core/target/riscv/opcodes.h"
#include "core/target/riscv/registers.h"

namespace spillway::target::riscv {
namespace {

FrameLayout layoutOf(const machine::Function& function, const std::vector<Reg>& saved,
                     const Variant& variant) {
  FrameNeeds needs = FrameNeeds::of(function, saved);
  needs.unnamedWords = static_cast<int>(function.unnamedArguments.size());
  return {needs, {variant.word.bytes()}};
}

std::string accessStack(std::string_view mnemonic, Reg reg, int offset) {
  if (fitsImmediate(offset)) return fmt::format("{} {}, {}(sp)\n", mnemonic, nameOf(reg), offset);
  return fmt::format("li t6, {}\nadd t6, t6, sp\n{} {}, 0(t6)\n", offset, mnemonic, nameOf(reg));
}

}  // namespace

Frame::Frame(const machine::Function& function, const Variant& variant)
    : variant_(variant),
      unnamed_(function.unnamedArguments),
      saved_(registersToSave(function, isCalleeSaved)),
      layout_(layoutOf(function, saved_, variant)) {
  if (makesCalls(function)) saved_.insert(saved_.begin(), kReturnAddress);
}

std::string Frame::prologue() const {
  std::string text = moveStackPointer(-layout_.bytes());
  for (int offset = layout_.bytes() - unnamedBytes(); const Reg reg : unnamed_)
    text += storeToStack(variant_, reg, std::exchange(offset, offset + variant_.word.bytes()));
  return text + accessSavedRegisters(/*restore=*/false);
}

std::string Frame::epilogue() const {
  return accessSavedRegisters(/*restore=*/true) + moveStackPointer(layout_.bytes());
}

std::string Frame::accessSavedRegisters(bool restore) const {
  const auto access = restore ? loadFromStack : storeToStack;
  std::string text;
  int offset = layout_.bytes() - unnamedBytes();
  for (const Reg reg : saved_) {
    offset -= variant_.word.bytes();
    text += access(variant_, reg, offset);
  }
  return text;
}

int alignedForStack(int bytes) { return (bytes + 15) / 16 * 16; }

std::string moveStackPointer(int bytes) {
  if (bytes == 0) return {};
  if (fitsImmediate(bytes)) return fmt::format("addi sp, sp, {}\n", bytes);
  return fmt::format("li t6, {}\nadd sp, sp, t6\n", bytes);
}

std::string locateOnStack(Reg reg, int offset) {
  if (fitsImmediate(offset)) return fmt::format("addi {}, sp, {}\n", nameOf(reg), offset);
  return fmt::format("li t6, {}\nadd {}, sp, t6\n", offset, nameOf(reg));
}

std::string loadFromStack(const Variant& variant, Reg reg, int offset) {
  return accessStack(classOf(reg) == RegClass::Float ? "fld" : variant.load(), reg, offset);
}

std::string storeToStack(const Variant& variant, Reg reg, int offset) {
  return accessStack(classOf(reg) == RegClass::Float ? "fsd" : variant.store(), reg, offset);
}

}  // namespace spillway::target::riscv
