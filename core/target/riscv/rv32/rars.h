// Assembly that the simulators RARS and Ripes both accept.
//
// They share less than the GNU assembler has: the directives .text, .data, .globl, .word, .byte and
// .string, but none that reserves or aligns space; labels of letters, digits and `_`; no arithmetic
// on symbols; and no command line. Both start at the first instruction.
#pragma once

#include <span>
#include <string>

#include "core/machine/target.h"

namespace spillway::target::riscv {

/// Neither has a call to get memory that the other has, but in both what follows the data is there
/// and is 0. In RARS that ends 4 MiB less 64 KiB from the data's start. This much of it is the
/// heap, or the textbook's memory.
inline constexpr int kRarsSpareBytes = 3 << 20;
inline constexpr int kRarsDataBytes = 768 << 10;

/// The top of the file, with the code that calls the program. Throws `InputError` if the program's
/// globals take more than `kRarsDataBytes`.
std::string headingForRars(const ir::Program& program);

/// Rewrites a file that is for the GNU assembler. The program's functions stay on their lines.
void translateForRars(machine::Assembly& assembly);

/// The file with other values for `main`'s parameters, which are written into it.
std::string withArguments(std::string_view assembly, std::span<const Word> arguments);

}  // namespace spillway::target::riscv
