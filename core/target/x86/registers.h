// x86-64's registers, which of them the allocator may use, and the System V calling convention.
//
// A machine register's id is its number in the hardware: 0 to 15 for the integer registers, and 16
// more than its number for an xmm register. After them come the flags. The allocator never gets
// those, nor rsp, nor the scratch registers r11 and xmm15, which hold nothing between instructions.
#pragma once

#include <optional>

#include "core/target/common/convention.h"

namespace spillway::target::x86 {

inline constexpr int kWordBytes = 8;

inline constexpr machine::Reg kRax{0};
inline constexpr machine::Reg kRcx{1};
inline constexpr machine::Reg kRdx{2};
inline constexpr machine::Reg kR10{10};
inline constexpr machine::Reg kFlags{32};

std::string_view nameOf(machine::Reg reg);
machine::RegClass classOf(machine::Reg reg);
bool isCalleeSaved(machine::Reg reg);

/// The name of a register's low byte or low four bytes. Any other name comes back as it is.
std::string_view lowPartOf(std::string_view name, int bytes);

/// Integers go in rdi, rsi, rdx, rcx, r8 and r9, and floats in xmm0 to xmm7. What does not find a
/// register for each of its words goes wholly on the stack. A result is in rax and rdx, or xmm0 and
/// xmm1, or else where a hidden first argument points.
const Abi& systemV();
const std::vector<machine::Reg>& argumentRegisters(machine::RegClass cls);
/// The class of each word: Float if it holds nothing else. None for a struct of more than two.
std::vector<machine::RegClass> classesOf(const Argument& argument);

/// A function with `...` saves its argument registers in one array, each xmm in 16 bytes.
inline constexpr int kSavedArgumentBytes = 176;
constexpr int savedAt(machine::RegClass cls, int number) {
  return cls == machine::RegClass::Int ? 8 * number : 48 + 16 * number;
}

/// An empty function that has the machine's registers, of which `k` of each class are allocatable.
machine::Function emptyFunction(std::optional<int> k);

}  // namespace spillway::target::x86
