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

/// Likewise, and also a load that the loop cannot disturb.
void hoistInvariantsAndLoads(Editor& editor);

/// Reuses what an earlier load has found, or a store has left, where nothing can have changed it.
void reuseLoads(Editor& editor);

/// Decides the branches that the tests on the way there have settled.
void decideBranches(Editor& editor);

/// Finds the divisions whose divisors cannot be 0, and those that a shift or a mask can do.
void dropChecks(Editor& editor);

/// `(a + 1) + 2` is `a + 3`.
void regroupLiterals(Editor& editor);

/// A multiplication by a power of 2 is a shift.
void cheapenArithmetic(Editor& editor);

/// Leaves a narrow result unwrapped where its readers heed only its low bits.
void dropWraps(Editor& editor);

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
