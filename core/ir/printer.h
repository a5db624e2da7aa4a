// The IR as text, in the notation of textbook code.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/ir/ir.h"

namespace spillway::ir {

/// A heading, then a line for each label and instruction. A block with no label is shown by its
/// number, as `#2`, and an instruction that the source leaves unsaid stands in parentheses.
std::string print(const Function& function);

std::string print(const Function& function, const Instruction& instruction);

/// Without its destinations, and with `M[a]` for `M[a + 0]`.
std::string printOperation(const Function& function, const Instruction& instruction);
std::vector<std::string> argumentsOf(const Function& function, const Instruction& instruction);

/// An operation on arguments that are already spelled: `a + b`, or with a size `i32(a + b)`.
std::string spell(Op op, const std::vector<std::string>& args, Size size = Size::Word);

/// `f(a, b)`; or with no callee, `(*a)(b)`.
std::string spellCall(std::string_view callee, std::span<const std::string> args);
/// The index, and then the entries.
std::string spellTable(std::span<const std::string> args);

}  // namespace spillway::ir
