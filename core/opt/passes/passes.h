// The simple passes over SSA form. Each is one sweep, and works only through its editor.
#pragma once

#include <optional>

#include "core/opt/passes/editor.h"

namespace spillway::opt {

/// Whatever reads a copy reads its source instead. A phi of one value is a copy too.
void propagateCopies(Editor& editor);

/// Computes what has constant operands, decides branches, and drops the blocks that are cut off.
void foldConstants(Editor& editor);

/// Finds constants and the edges that can be taken together. See sccp.h.
void propagateConstants(Editor& editor);

/// Part of folding. If the instruction ends `a - a / b * b`, it becomes `a % b`.
void foldRemainder(Editor& editor, Place at);

/// Reuses a value where a dominating instruction has computed the same.
void numberValues(Editor& editor);

/// Does on whole words the narrow arithmetic that can be proved never to wrap.
void widenArithmetic(Editor& editor);

/// Moves what is the same on every trip into the loop's preheader.
void hoistInvariants(Editor& editor);

/// Removes what nothing observable depends on.
void removeDeadCode(Editor& editor);

/// Keeps in a variable each literal that a loop would have to load into a register on every trip.
void hoistLiterals(Editor& editor);

/// Gives one variable to each phi and its arguments, as far as their live ranges allow, and gives
/// the user's variables their plain names back. The function is then no longer in SSA form.
void mergeVersions(Editor& editor);

/// The only value, apart from itself, that a phi can take.
std::optional<ir::Operand> onlyArgumentOf(const Editor& editor, Place phi);

}  // namespace spillway::opt
