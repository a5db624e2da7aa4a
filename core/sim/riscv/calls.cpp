// Keeps, beside the program's own stack, what each call must find again when it returns.
#include "core/sim/riscv/calls.h"

#include <fmt/core.h>

#include <bit>

#include "core/base/diagnostic.h"
#include "core/sim/fault.h"
#include "core/sim/riscv/decoder.h"

namespace spillway::sim::riscv {

CallStack::CallStack(const Image& image, Registers& registers)
    : image_(image), registers_(registers) {
  RegisterSet mentioned = 0;
  for (const Instruction& instruction : image.code)
    for (const Register reg : {instruction.rd, instruction.rs1, instruction.rs2, instruction.rs3})
      if (reg != kNowhere) mentioned |= RegisterSet{1} << reg;
  callerSaved_ = mentioned & (kArgumentRegisters | kTemporaries);
  for (Register reg = 0; reg < kNowhere; ++reg)
    if (((mentioned & kCalleeSaved) >> reg) & 1) calleeSaved_.push_back(reg);
}

void CallStack::enter(int site) {
  if (registers_[kSp] % 16 != 0) {
    throw InternalError(
        fmt::format("line {}: sp is not a multiple of 16 at a call", image_.remarks[site].line));
  }
  sites_.push_back(site);
  for (const Register reg : calleeSaved_) savedValues_.push_back(registers_[reg]);
  scramble(image_.remarks[site].takes);
}

void CallStack::leave(int at) {
  const auto broken = [&](Register reg) {
    return InternalError(fmt::format("line {}: the function returns without restoring {}",
                                     image_.remarks[at].line, nameOf(reg)));
  };
  if (sites_.empty() || registers_[kRa] != addressOf(sites_.back() + 1)) throw broken(kRa);
  const std::size_t first = savedValues_.size() - calleeSaved_.size();
  for (std::size_t i = 0; i < calleeSaved_.size(); ++i)
    if (registers_[calleeSaved_[i]] != savedValues_[first + i]) throw broken(calleeSaved_[i]);

  scramble(image_.remarks[sites_.back()].gives);
  savedValues_.resize(first);
  sites_.pop_back();
}

void CallStack::scramble(RegisterSet keep) {
  for (RegisterSet rest = callerSaved_ & ~keep; rest != 0; rest &= rest - 1)
    registers_[std::countr_zero(rest)] = kScrambled;
}

}  // namespace spillway::sim::riscv
