// The switch has no default, so that the compiler asks about each new operation.
#include "core/ir/effects.h"

namespace spillway::ir {

Effects effectsOf(Op op) {
  switch (op) {
    case Op::Div:
    case Op::Rem:
    case Op::DivUnsigned:
    case Op::RemUnsigned:
    case Op::AddTrap:
    case Op::SubTrap:
    case Op::MulTrap:
    case Op::IntToChar: return {.mayFault = true};

    case Op::Load:
    case Op::LoadByte:
    case Op::Load32:
    case Op::LoadWord:
    case Op::ReadMemory: return {.mayFault = true, .reads = true};

    case Op::Alloc:
    case Op::Free:
    case Op::Store:
    case Op::WriteMemory:
    case Op::Malloc:
    case Op::Release:
    case Op::StoreByte:
    case Op::Store32:
    case Op::StoreWord:
    case Op::Exit:
    case Op::Fail: return {.mayFault = true, .writes = true};

    case Op::Call:
    case Op::Printf: return {.mayFault = true, .reads = true, .writes = true};

    case Op::Print: return {.writes = true};

    case Op::Nop:
    case Op::Const:
    case Op::Undef:
    case Op::Copy:
    case Op::Phi:
    case Op::Add:
    case Op::Sub:
    case Op::Mul:
    case Op::And:
    case Op::Or:
    case Op::Xor:
    case Op::Shl:
    case Op::Shr:
    case Op::Neg:
    case Op::Not:
    case Op::ShrUnsigned:
    case Op::LtUnsigned:
    case Op::Eq:
    case Op::Ne:
    case Op::Lt:
    case Op::Le:
    case Op::Gt:
    case Op::Ge:
    case Op::FAdd:
    case Op::FSub:
    case Op::FMul:
    case Op::FDiv:
    case Op::FEq:
    case Op::FLt:
    case Op::FLe:
    case Op::FGt:
    case Op::FGe:
    case Op::FNeg:
    case Op::FSqrt:
    case Op::IntToFloat:
    case Op::FloatToInt:
    case Op::FloatToBits:
    case Op::BitsToFloat:
    case Op::CharToInt:
    case Op::PtrAdd:
    case Op::GlobalAddress:
    case Op::FrameAddress:
    case Op::Jump:
    case Op::Branch:
    case Op::Return: return {};
  }
  throw InternalError("an operation has no entry in the table of effects");
}

bool isPure(Op op) {
  const Effects effects = effectsOf(op);
  return !effects.mayFault && !effects.reads && !effects.writes;
}

}  // namespace spillway::ir
