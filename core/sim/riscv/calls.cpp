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
  const std::size_t needed = sites_.size() * calleeSaved_.size();
  if (savedValues_.size() < needed) savedValues_.resize(needed);
  auto saved = innermostValues();
  for (const Register reg : calleeSaved_) *saved++ = registers_[reg];
  scramble(image_.remarks[site].takes);
}

void CallStack::leave(int at) {
  const auto broken = [&](Register reg) {
    return InternalError(fmt::format("line {}: the function returns without restoring {}",
                                     image_.remarks[at].line, nameOf(reg)));
  };
  if (sites_.empty() || registers_[kRa] != addressOf(sites_.back() + 1)) throw broken(kRa);
  auto saved = innermostValues();
  for (const Register reg : calleeSaved_)
    if (registers_[reg] != *saved++) throw broken(reg);

  scramble(image_.remarks[sites_.back()].gives);
  sites_.pop_back();
}

std::vector<std::uint64_t>::iterator CallStack::innermostValues() {
  return savedValues_.begin() + (std::ssize(sites_) - 1) * std::ssize(calleeSaved_);
}

void CallStack::scramble(RegisterSet keep) {
  for (RegisterSet rest = callerSaved_ & ~keep; rest != 0; rest &= rest - 1)
    registers_[std::countr_zero(rest)] = kScrambled;
}

}  // namespace spillway::sim::riscv
