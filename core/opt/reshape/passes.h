// The passes that change the flow graph. Each leaves copies and dead code for the simple passes.
#pragma once

#include "core/opt/reshape/reshaper.h"

namespace spillway::opt {

/// A function's call of itself, after which it only returns, becomes a jump.
void removeTailCalls(Reshaper& reshaper);
/// So does one whose result is added to something or multiplied by it: an accumulator does that.
void removeTailCallsWithSums(Reshaper& reshaper);

/// Puts a copy of the callee in place of each call that the limits allow.
void inlineCalls(Reshaper& reshaper);

/// A branch on `a and b` or `a or b` becomes two.
void splitConditions(Reshaper& reshaper);

/// A block that has just settled the next block's test gets a copy of that block.
void threadJumps(Reshaper& reshaper);

/// A loop that tests at its top gets a copy of the test at its bottom, and the first becomes a
/// guard.
void rotateLoops(Reshaper& reshaper);

/// A loop that loads what it has stored at one address keeps that in a variable too.
void promoteMemory(Reshaper& reshaper);

/// Repeats the body of a short loop that counts, so that fewer tests are made.
void unrollLoops(Reshaper& reshaper);

/// A branch whose arms only compute a value or two becomes conditional moves.
void convertBranches(Reshaper& reshaper);

/// The instructions with which a call's locals begin: those that may be read before they are
/// written are undefined.
std::vector<ir::Instruction> freshLocalsOf(const ir::Function& function);

}  // namespace spillway::opt
