// The parts of C that Spillway leaves out, as far as their tokens give them away.
#pragma once

#include "core/front/c/lexer.h"

namespace spillway::front::c {

/// Throws InputError at the first token of such a part. Drops gcc's attributes, of which only those
/// that cannot change what a program does are let through.
void refuseWhatIsLeftOut(Tokens& tokens);

}  // namespace spillway::front::c
