// How the user's names appear in assembly.
//
// C's names are plain, so that another compiler's code can be linked with ours. A name from Bril or
// textbook code may be one that the C library has too, so it gets a prefix. Each byte other than a
// letter, a digit, `_` or `.` becomes `$` and two hexadecimal digits.
#pragma once

#include <string>
#include <string_view>

#include "core/ir/ir.h"

namespace spillway::target {

struct Symbols {
  bool arePlain = false;
  /// Whether the assembler would take a symbol for something else. It then gets an alias.
  bool (*isAmbiguous)(std::string_view symbol) = nullptr;

  /// `gcd` or `user.gcd`, for a function that the program defines.
  std::string function(std::string_view name) const { return defined("user.", name); }
  /// `table` or `global.table`.
  std::string data(std::string_view name) const { return defined("global.", name); }
  /// For what the program leaves to the linker.
  std::string external(std::string_view name) const;
  /// Of a global, or of the function that it stands for.
  std::string of(const ir::Global& global) const;
  /// Of what an address names, unless that is in the frame.
  std::string of(const ir::Instruction& address) const;

  /// The directive that lets other files name a symbol, if they may.
  static std::string exported(const std::string& symbol);
  /// Directives that join each alias to its name, for a syntax in which that is no key word.
  std::string aliasesIn(const ir::Program& program) const;

 private:
  std::string defined(std::string_view prefix, std::string_view name) const;
};

/// `.L0.loop`, for a block of the program's first function.
std::string labelSymbol(int function, std::string_view label);

}  // namespace spillway::target
