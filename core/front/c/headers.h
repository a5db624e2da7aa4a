// The macros of C's standard headers, and those that stand before every file.
#pragma once

#include <string_view>

#include "core/front/c.h"

namespace spillway::front::c {

/// The `#define` lines that stand for a header such as "limits.h". Empty if there are none.
std::string_view definitionsOf(std::string_view header);

/// The value that some header gives a name such as EOF. Empty if there is none.
std::string_view libraryConstant(std::string_view name);

/// Whether it is one by which gcc describes itself or its target, and which Spillway lacks.
bool isCompilersOwn(std::string_view macro);

bool isStandardHeader(std::string_view header);

std::string_view predefinedFor(ir::WordSize word, Processor processor);

}  // namespace spillway::front::c
