// What each instruction adds to the totals, and what kind of work it is to the clock.
#pragma once

#include <algorithm>

#include "core/sim/machine.h"
#include "core/sim/textbook/program.h"

namespace spillway::sim::book {

inline bool isLoad(Op op) { return op == Op::Load || op == Op::LoadNarrow || op == Op::Read; }
inline bool isStore(Op op) { return op == Op::Store || op == Op::StoreNarrow || op == Op::Write; }

/// Of an instruction that neither loads nor stores.
inline Work workOf(Op op) {
  switch (op) {
    case Op::Mul:
    case Op::MulTrap: return Work::Mul;
    case Op::Div:
    case Op::Mod:
    case Op::Divu:
    case Op::Modu: return Work::Div;
    case Op::FAdd:
    case Op::FSub:
    case Op::FEq:
    case Op::FLt:
    case Op::FLe:
    case Op::FGt:
    case Op::FGe:
    case Op::IntToFloat:
    case Op::IntToSingle:
    case Op::FloatToInt: return Work::FAdd;
    case Op::FMul: return Work::FMul;
    case Op::FDiv:
    case Op::Sqrt: return Work::FDiv;
    case Op::Goto:
    case Op::If:
    case Op::Table:
    case Op::Call:
    case Op::Return: return Work::Branch;
    default: return Work::Alu;
  }
}

/// Each slot that an instruction names is a spill load or a spill store.
inline Site siteFor(const Instruction& in) {
  Site site{in.lineInText, in.line, in.op != Op::End};
  site.spillLoads = std::ranges::count(in.args, Operand::Kind::Slot, &Operand::kind);
  site.spillStores = in.dest && in.dest->kind == Operand::Kind::Slot ? 1 : 0;
  site.loads = site.spillLoads + (isLoad(in.op) ? 1 : 0);
  site.stores = site.spillStores + (isStore(in.op) ? 1 : 0);
  site.multiplies = in.op == Op::Mul || in.op == Op::MulTrap || in.op == Op::FMul ? 1 : 0;
  if (in.op == Op::Move && in.args[0].kind == Operand::Kind::Register && site.stores == 0)
    site.moves = 1;
  return site;
}

}  // namespace spillway::sim::book
