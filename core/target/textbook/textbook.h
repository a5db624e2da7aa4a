// The machine of the books' exercises: its instructions are the three-address operations, so
// selection changes nothing. It has K registers (r1 to rK, and f1 to fK for floats), none reserved,
// and no prologue. Each call has registers and slots of its own.
//
// A printed program is a list of globals and functions. Words are separated by spaces, and `#`
// begins a comment; an instruction's comment is `# line N`, its line in the source.
//
//   .global NAME SIZE "BYTES"    memory for the whole run: these bytes, and then zeros
//   .pointer NAME OFFSET TO ADDEND    a word of a global starts as the address of another
//   .pointer NAME OFFSET FUNCTION     or of a function
//   .memory ADDRESS NUMBER       a word of M that does not start as 0
//   .32-bit                      integers wrap at 32 bits, and not at 64
//   .function NAME
//   .library                     it is not counted, and is never stopped in
//   .variadic                    it may be given more arguments than it has inputs
//   .command-line                the inputs of `main` are argc and argv
//   .local NAME SIZE             memory for each call
//   .caller-saved REGISTER...    what a call made by this function overwrites
//   .constant NAME NUMBER
//   .input NAME PLACE            where a parameter arrives, one line each, in order
//   .output NAME PLACE           a live-out value, reported as "NAME = value" at the end
//   .report-returned             report each value returned, as "returned = value", before those
//   LABEL:
//
// A PLACE is a register or a slot, `M[slot1]`. Below, d is a register; a, b and c are registers,
// numbers or constants; p and q may be slots as well.
//
//   p := q                       d := float 1.5 (as fmt prints a double)    d := undefined
//   d := a OP b                  + - * / mod & | ^ << >> == != < <= > >=
//                                and for floats  +. -. *. /. ==. <. <=. >. >=.
//                                +? -? *?  (these fault on overflow)    divu modu shru ltu
//   d := OP a                    - not float2bits bits2float char2int int2char alloc load
//                                -. sqrt int2float int2single float2int f64 malloc va-arg
//   d := SIZE a (wraps a)        d := load.SIZE a         store.SIZE a, b
//   fits a, SIZE (or faults)     A SIZE is i8, u8, i16, u16, i32, u32 or f32.
//   d := global NAME             d := local NAME          d := function NAME
//   [p :=] printf "FORMAT", q, ...                        release a    exit a    fail "CAUSE"
//   d := ptradd a, b             store a, b (puts b in the cell at a)       free a
//   d := M[a]  or  M[a + b]  or  M[a - b]            M[a] := c, and likewise
//   call NAME(p, ...)            p := call NAME(q, ...)   With * for NAME, the first is called.
//   print p, ...                 print p, ... as TYPE ...    (int bool char float pointer)
//   goto L                       if a goto L [else L]        if a OP b goto L [else L]
//   goto entry a of L, ...       va-start a
//   return [p, ...]              nop                         missing-return (a fault)
//
// A function that the program lacks may be the C library's. Control falls from one instruction to
// the next, and off the end of a function as `return`.
#pragma once

#include "core/machine/target.h"

namespace spillway::target {

inline constexpr int kTextbookRegisters = 4;

const machine::Target& textbook();

/// The names of the textbook machine's K registers: those that a file declares, and then as many of
/// `r1`, `r2`... as it takes. Numbered registers stand in the order of their numbers.
std::vector<std::string> textbookRegisters(const std::vector<std::string>& declared, int k);

}  // namespace spillway::target
