// The floating-point operations. a, b and c are the contents of rs1, rs2 and rs3.
#pragma once

#include "core/sim/riscv/arithmetic.h"
#include "core/sim/riscv/isa.h"

namespace spillway::sim::riscv {

/// In double precision, and for the conversions between the two precisions.
Bits computeFloat(const Instruction& in, Bits a, Bits b, Bits c);
/// For an instruction that is `single`.
Bits computeSingle(const Instruction& in, Bits a, Bits b, Bits c);

}  // namespace spillway::sim::riscv
