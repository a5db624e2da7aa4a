// The two ways of writing x86 assembly.
//
//   AT&T     movq $5, 8(%rbx,%rcx,8)               the destination is last
//   Intel    mov QWORD PTR [rbx+8*rcx+8], 5        the destination is first
//
// The target writes AT&T's with two liberties, which `render` takes away. A register may have its
// 64-bit name where the mnemonic calls for a part of it, as the allocator knows no other. And the
// `movq` to or from an xmm register, which keeps its q in Intel's syntax, is `movq.x`.
#pragma once

#include <string>
#include <string_view>

namespace spillway::target::x86 {

enum class Syntax { Att, Intel };

/// Labels, directives, comments and a pattern's `%d0` and `%u0` stay as they are.
std::string render(std::string_view text, Syntax syntax);

/// Whether the assembler would take this symbol for something else: `rax` or `mod` in Intel's
/// syntax, and `$x` in AT&T's.
bool isAmbiguous(std::string_view symbol, Syntax syntax);

}  // namespace spillway::target::x86
