// Reads C, and its extension with actors and tensors. docs/reference/language.md
// describes both.
//
//   c/preprocessor      text to tokens
//   c/parser            tokens to a tree, which c/type_checker reduces to the IR's operations
//   c/translate         the tree to structured SSA
//   structured/flatten  structured SSA to the IR
//   c/link              the IR of several files to one program
#pragma once

#include <functional>
#include <stop_token>
#include <string>
#include <string_view>

#include "core/ir/ir.h"

namespace spillway::front {

/// It decides what a `va_list` is, and which of gcc's macros are defined.
enum class Processor { None, Riscv, X86 };

/// What a program has besides its main file.
struct CFiles {
  std::vector<std::string> others;       // The paths of its other .c files.
  std::vector<std::string> folders;      // Where `#include` looks, as with -I.
  std::vector<std::string> definitions;  // NAME or NAME=VALUE, as with -D.

  bool operator==(const CFiles&) const = default;
};

struct COptions {
  bool extended = false;     // Actors, tensors and trapping arithmetic.
  bool record = false;       // Give each function its `construction`.
  bool byFrontiers = false;  // Leave the phis to the optimiser, as for a function with a label.
  std::string function;      // If it is not empty, only this one is recorded.
  std::stop_token stop;
  ir::WordSize word;  // Of `long` and pointers.
  std::string file;   // The path of the main one.
  Processor processor = Processor::None;
  CFiles files;
  /// A file's text, or nothing if there is no such file. The reader has no other way to a file.
  std::function<std::optional<std::string>(const std::string& path)> read;
};

/// The functions are in SSA form, but for those with labels, and helpers come last. Throws
/// InputError or Cancelled.
ir::Program readC(std::string_view text, Notes& notes, const COptions& options = {});

/// The other files that it reads, as far as it can be preprocessed.
std::vector<ir::SourceFile> filesOfC(std::string_view text, const COptions& options);

}  // namespace spillway::front
