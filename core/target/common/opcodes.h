// Instructions that every real target has, and that get their spelling only when they are printed.
#pragma once

#include "core/ir/ir.h"
#include "core/machine/code.h"

namespace spillway::target {

using ir::Op;
using machine::Effects;
using machine::Instruction;
using machine::Opcode;
using machine::Operand;
using machine::Reg;
using machine::RegClass;

/// A store of use 0, at the offset in use 1, to memory that no pointer of the program can reach.
constexpr Effects storesIn(std::string_view area) {
  return {.work = Work::Store, .memory = Effects::Memory::Store, .offset = 1, .area = area};
}

// Arguments on the stack, of either class.
inline constexpr Opcode kLoadParameter{
    "%d0 := M[incoming + %u0]",
    {.work = Work::Load, .memory = Effects::Memory::Load, .offset = 0, .area = "incoming"}};
inline constexpr Opcode kStoreArgument{"M[outgoing + %u1] := %u0", storesIn("outgoing")};
// For a struct that is wholly there. It has u2 bytes, a whole number of words.
inline constexpr Opcode kLocateParameter{"%d0 := incoming + %u0"};
inline constexpr Opcode kCopyArgument{
    "M[outgoing + %u1] := %u2 bytes at %u0",
    {.work = Work::Store, .memory = Effects::Memory::Anything, .clobbersFlags = true}};

// Calls. The uses after the first are the argument registers, and the def is the result's.
// The printer finds the symbol for the callee of `kCall`; that of `kCallRuntime` is one already.
inline constexpr Opcode kCall{"call %u0", Opcode::Kind::Call};
inline constexpr Opcode kCallRuntime{"call %u0", Opcode::Kind::Call};
inline constexpr Opcode kReturn{"ret", Opcode::Kind::Control};

/// To the block that is use 1 + u0. It is printed with its table.
inline constexpr Opcode kJumpByTable{"goto entry %u0 of %u1*", Opcode::Kind::Control};

/// Keeps the scheduler from lifting work to where there is no frame yet. It prints as nothing.
inline constexpr Opcode kFrameMark{"(the frame can wait until here)", {.pinned = true}};

/// Ends the run with a fault whose cause is the string literal u0.
inline constexpr Opcode kFail{"fail %u0", {.memory = Effects::Memory::Anything, .pinned = true}};

}  // namespace spillway::target
