// The instruction set as the simulator knows it: RV32I and RV64I with M, F, D and the counters,
// Zdinx on RV32, and the pseudo-instructions.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/machine_model.h"

namespace spillway::sim::riscv {

/// 0 to 31 are the integer registers and 32 to 63 the floating-point ones.
using Register = std::uint8_t;
inline constexpr Register kZero = 0, kRa = 1, kSp = 2, kGp = 3, kA0 = 10, kA1 = 11, kA7 = 17;
inline constexpr Register kFirstFloat = 32, kFa0 = 42;
inline constexpr Register kNowhere = 64;  // Takes what is written to `zero`.

using Registers = std::array<std::uint64_t, kNowhere + 1>;

/// Bit n stands for register n.
using RegisterSet = std::uint64_t;
inline constexpr RegisterSet kArgumentRegisters = 0x0003'FC00'0003'FC00;  // a0-7, fa0-7
inline constexpr RegisterSet kResultRegisters = 0x0000'0C00'0000'0C00;    // a0-1, fa0-1
inline constexpr RegisterSet kTemporaries = 0xF000'00FF'F000'00E0;        // t0-6, ft0-11
inline constexpr RegisterSet kCalleeSaved = 0x0FFC'0300'0FFC'0304;        // sp, s0-11, fs0-11

std::optional<Register> registerNamed(std::string_view name);
std::string_view nameOf(Register reg);

// The order matters: `isLoad`, `workOf` and their like test ranges.
// clang-format off
enum class Op : std::uint8_t {
  Lui, Auipc, Jal, Jalr, Beq, Bne, Blt, Bge, Bltu, Bgeu,
  Lb, Lh, Lw, Flw, Ld, Lbu, Lhu, Lwu, Sb, Sh, Sw, Sd,
  Add, Sub, Sll, Slt, Sltu, Xor, Srl, Sra, Or, And, Addw, Subw, Sllw, Srlw, Sraw,
  Mul, Mulh, Mulhsu, Mulhu, Mulh32, Mulhsu32, Mulhu32, Mulw,
  Div, Divu, Rem, Remu, Divw, Divuw, Remw, Remuw,
  Fadd, Fsub, Fmul, Fdiv, Fsqrt, Fmin, Fmax, Fmadd, Fmsub, Fnmsub, Fnmadd,
  Fsgnj, Fsgnjn, Fsgnjx, Feq, Flt, Fle, Fclass,
  FcvtW, FcvtWu, FcvtL, FcvtLu, FcvtFromW, FcvtFromWu, FcvtFromL, FcvtFromLu,
  FcvtToSingle, FcvtFromSingle, FmvToSingle,
  Trap,          // unimp, and the end of a section.
  Ecall, Ebreak, Fence, Csrrw, Csrrs, Csrrc,
  Halt,          // Not real: the end of the code, where that is the end of the program.
  OddPair,       // Illegal: it names a pair of registers by an odd one.
  CallLibc,      // Not real: does the work of the C function numbered `immediate`.
  CallUndefined, // Not real: a call to the missing function numbered `immediate`.
};
// clang-format on

/// With the numbers that they have in the register `frm`, which `Dynamic` stands for.
enum class Rounding : std::uint8_t { NearestEven, TowardZero, Down, Up, NearestAway, Dynamic = 7 };

/// The control and status registers that a user's program has.
enum class Csr : std::uint8_t { Fflags, Frm, Fcsr, Cycle, Instret, CycleHigh, InstretHigh };

/// A decoded instruction. Its second operand is rs2 + immediate, of which one or the other is
/// zero; so `add` and `addi` are one operation.
struct Instruction {
  Op op = Op::Trap;
  Register rd = kNowhere;
  Register rs1 = kZero;
  Register rs2 = kZero;
  Register rs3 = kZero;
  Rounding rounding = Rounding::Dynamic;
  Csr csr = Csr::Fflags;
  std::uint8_t pairs = 0;      // By Zdinx: which of its registers are the even ones of pairs.
  std::uint8_t singles = 0;    // By Zfinx: which hold a single, in an integer register.
  std::int32_t immediate = 0;  // For a branch or `jal`, the index of the target.
  Work work = Work::Alu;
  bool single = false;  // Its floating-point operands are of single precision.
};

// The bits of `pairs` and of `singles`.
inline constexpr std::uint8_t kPairedRd = 1, kPairedRs1 = 2, kPairedRs2 = 4, kPairedRs3 = 8;

/// A real instruction's spelling, with a letter for each operand:
///
///   d s t     rd, rs1 and rs2            D S T R   rd, rs1, rs2 and rs3 as floating-point
///   i u       12 and 20 bits             h w       a shift of 6 and 5 bits
///   m         offset(rs1)                r         a rounding mode, which may be left out
///   j f       a label within 1 MiB, and at any distance
///   c         a control and status register
struct Form {
  Op op;
  std::string_view operands;
  bool single = false;
};

/// On RV32 a register holds its 32 bits with their sign extended, just as RV64 holds the result of
/// `addw`. So there `add` is the operation of `addw`, and so on.
const Form* formOf(std::string_view mnemonic, int bits);

/// The instructions, a line each, for which a pseudo-instruction stands. Empty for any other.
std::string expandPseudo(std::string_view mnemonic, const std::vector<std::string>& operands,
                         int bits);
bool isPseudo(std::string_view mnemonic);

/// The instructions that the GNU assembler makes of `li`.
std::string expandLoadImmediate(std::string_view reg, std::int64_t value, int bits);

bool isFloatingPoint(Op op);
bool isCsrAccess(Op op);
bool isBranch(Op op);
bool isLoad(Op op);
bool isStore(Op op);
bool isMultiply(Op op);
Work workOf(Op op);

}  // namespace spillway::sim::riscv
