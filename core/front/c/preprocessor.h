// C's preprocessor: it obeys the directives, and has macros.h expand what lies between them.
#pragma once

#include "core/front/c/lexer.h"
#include "core/front/c/tree.h"

namespace spillway::front::c {

/// The text's tokens with its headers read and its macros expanded, and then one End. A standard
/// header only defines its macros, since the library needs no declaring.
Tokens preprocess(Unit& unit, std::string_view text, int file, Dialect dialect, Notes& notes);

}  // namespace spillway::front::c
