// Lays out a frame once allocation has settled which registers and slots the function uses.
#include "core/target/riscv/frame.h"

#include <fmt/format.h>

#include "core/target/riscv/opcodes.h"
#include "core/target/riscv/registers.h"

namespace spillway::target::riscv {
namespace {

std::vector<Reg> savedBy(const machine::Function& function) {
  std::vector<Reg> saved = registersToSave(function, isCalleeSaved);
  if (makesCalls(function)) saved.insert(saved.begin(), kReturnAddress);
  return saved;
}

std::string accessStack(std::string_view mnemonic, Reg reg, int offset) {
  if (fitsImmediate(offset)) return fmt::format("{} {}, {}(sp)\n", mnemonic, nameOf(reg), offset);
  return fmt::format("li t6, {}\nadd t6, t6, sp\n{} {}, 0(t6)\n", offset, mnemonic, nameOf(reg));
}

}  // namespace

Frame::Frame(const machine::Function& function, const Variant& variant)
    : variant_(variant),
      locals_(function, variant.word.bytes()),
      unnamed_(function.unnamedArguments),
      saved_(savedBy(function)),
      size_(alignedForStack(locals_.bytes() + unnamedBytes() +
                            static_cast<int>(saved_.size()) * variant.word.bytes())) {}

std::string Frame::prologue() const {
  std::string text = moveStackPointer(-size_);
  for (int offset = size_ - unnamedBytes(); const Reg reg : unnamed_)
    text += storeToStack(variant_, reg, std::exchange(offset, offset + variant_.word.bytes()));
  return text + accessSavedRegisters(/*restore=*/false);
}

std::string Frame::epilogue() const {
  return accessSavedRegisters(/*restore=*/true) + moveStackPointer(size_);
}

std::vector<machine::FramePart> Frame::parts() const {
  const int bytes = variant_.word.bytes();
  std::vector<machine::FramePart> parts = locals_.parts(size_, 0, bytes);
  int offset = -unnamedBytes();
  for (int at = offset; at < 0; at += bytes)
    parts.push_back({machine::FramePart::Kind::Incoming, at, bytes});
  for (const Reg reg : saved_) {
    offset -= bytes;
    parts.push_back({reg == kReturnAddress ? machine::FramePart::Kind::ReturnAddress
                                           : machine::FramePart::Kind::Saved,
                     offset, bytes, std::string(nameOf(reg))});
  }
  return parts;
}

std::string Frame::accessSavedRegisters(bool restore) const {
  const auto access = restore ? loadFromStack : storeToStack;
  std::string text;
  int offset = size_ - unnamedBytes();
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
