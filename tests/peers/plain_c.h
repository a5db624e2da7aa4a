// A Bril program as C, for gcc to compile: a local for each variable, a statement for each
// operation, and `goto` for each jump.
//
// Nothing in it holds gcc back. Integers are signed, so gcc may assume that they never overflow,
// and no division, allocation or character is checked. Functions have the symbols that Spillway
// gives them and print through its run-time library, so the two can stand in for each other.
#pragma once

#include <string>

#include "core/ir/ir.h"

namespace spillway::test {

std::string plainC(ir::Program program);

std::string_view cTypeOf(ir::Type type);
/// An exact C expression for the value.
std::string cLiteralOf(Word value, ir::Type type);

}  // namespace spillway::test
