// C's library. A little is compiled with the program, and the rest is the system's.
#pragma once

#include <string_view>

#include "core/front/c/tree.h"

namespace spillway::front::c {

/// Adds the function to the unit if this is its first use, at `span`, which then stands for all of
/// its code. Null if the library has no such function.
const Function* libraryFunction(Unit& unit, std::string_view name, SourceSpan span);

/// Empty unless the function is the system's.
std::string_view systemPrototype(std::string_view name);

/// Whether a call of it becomes code of the program, and so never reaches the linker.
bool isCompiledIn(std::string_view name);
/// Whether the library has it, in any way.
bool isLibraryName(std::string_view name);

/// Declarations of the library's types, which any program may hide with its own.
std::string libraryDeclarations(const Unit& unit);

}  // namespace spillway::front::c
