// x86-64 instructions in the form in which the simulator runs them.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "core/base/machine_model.h"
#include "core/sim/calls.h"

namespace spillway::sim::x86 {

using Bits = std::uint64_t;

/// Where an operand is: a register, by its number in the hardware, or else `kNowhere`, `kMemory`
/// or `kImmediate`.
using Place = std::uint8_t;
inline constexpr Place kRax = 0;
inline constexpr Place kRcx = 1;
inline constexpr Place kRdx = 2;
inline constexpr Place kRsp = 4;
inline constexpr Place kRsi = 6;
inline constexpr Place kRdi = 7;
inline constexpr Place kXmm0 = 16;  // Only the low 64 bits of an xmm register are simulated.
inline constexpr Place kFlags = 32;
inline constexpr Place kNowhere = 33;  // Reads as 0.
inline constexpr Place kMemory = 34;
inline constexpr Place kImmediate = 35;

// The System V ABI. rax is an argument too: a variadic function finds a count in it.
inline constexpr std::array<Place, 6> kIntegerArguments = {kRdi, kRsi, kRdx, kRcx, 8, 9};
inline constexpr int kFloatArguments = 8;
inline constexpr RegisterSet kArgumentRegisters = 0x00FF'03C7;
inline constexpr RegisterSet kResultRegisters = 0x0003'0005;
inline constexpr RegisterSet kCalleeSaved = 0xF038;  // rbx, rsp, rbp and r12 to r15.

struct Register {
  Place place = kNowhere;
  int bytes = 8;
};

std::optional<Register> registerNamed(std::string_view name);
std::string_view nameOf(Place reg);

// clang-format off
enum class Op : std::uint8_t {
  Trap, CallLibc, CallUndefined, Nop,
  Mov, Movsx, Lea, Push, Pop,
  Add, Sub, Cmp, And, Test, Or, Xor, Neg, Not, Shl, Shr, Sar, Btc, Btr,
  Imul, ImulImmediate, ImulWide, MulWide, Cqo, Idiv, Div,
  Set, MoveIf, JumpIf, Jump, JumpThrough, Call, CallThrough, Ret,
  Xorpd, Fadd, Fsub, Fmul, Fdiv, Fsqrt, Ucomi, FromInteger, ToInteger, Convert,  // By their sizes.
};
// clang-format on

struct Instruction {
  Op op = Op::Trap;
  Place dest = kNowhere;  // The first operand in Intel's order, even if it is only read.
  Place source = kNowhere;
  std::uint8_t bytes = 8;
  std::uint8_t sourceBytes = 8;
  std::uint8_t condition = 0;  // As the hardware numbers them: an odd one negates the one before.
  std::int64_t immediate = 0;  // Or the index of a jump's target.

  // The address of its operand in memory.
  Place base = kNowhere;
  Place index = kNowhere;
  std::uint8_t scale = 1;
  std::int64_t displacement = 0;

  // For the clock.
  Work work = Work::Alu;
  std::array<Place, 3> reads{kNowhere, kNowhere, kNowhere};  // Besides those of its address.
  std::array<Place, 2> writes{kNowhere, kNowhere};
  bool loads = false;
  bool stores = false;
};

}  // namespace spillway::sim::x86
