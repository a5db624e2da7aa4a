// The run-time library in assembly: printing, memory, the command line, and ways to fail.
//
// A routine is entered with rsp 8 above a multiple of 16, and must make it a multiple before a
// call. Those that never return may be entered in any way, and round it down.
#include "core/target/x86/parts.h"

#include <array>

#include "core/base/limits.h"

namespace spillway::target::x86 {
namespace {

static_assert(limits::kRunMemoryBytes / 8 == 0x8000000, "spillway.alloc spells out this limit");

constexpr std::string_view kFaultRoutine = R"(
{0}:
    leaq .L{0}(%rip), %rsi
    jmp spillway.fault
    .pushsection .rodata
.L{0}: .string "{1}"
    .popsection
)";

constexpr auto kRoutines = std::to_array<runtime::Routine>({
    {"spillway.print_int", R"~(
# Prints the integer rdi.
spillway.print_int:
    movq %rdi, %rsi
    leaq .Ldecimal(%rip), %rdi
    xorl %eax, %eax
    jmp printf
    .pushsection .rodata
.Ldecimal: .string "%ld"
    .popsection
)~"},

    {"spillway.print_bool", R"~(
# Prints the truth value rdi.
spillway.print_bool:
    xorl %eax, %eax
    testq %rdi, %rdi
    leaq .Ltrue(%rip), %rdi
    jne 1f
    leaq .Lfalse(%rip), %rdi
1:  jmp printf
    .pushsection .rodata
.Ltrue: .string "true"
.Lfalse: .string "false"
    .popsection
)~"},

    {"spillway.print_float", R"~(
# Prints the double xmm0, with an exponent if it is huge or tiny.
spillway.print_float:
    movq.x %xmm0, %rcx
    movq %rcx, %rdx
    btrq $63, %rdx                      # without their signs, doubles are in the order of their bits
    leaq .Lnan(%rip), %rdi
    cmpq .Linfinite(%rip), %rdx
    ja 1f
    jb 2f
    leaq .Lminus_infinity(%rip), %rdi
    testq %rcx, %rcx
    js 1f
    addq $1, %rdi                       # past the minus
    jmp 1f
2:  leaq .Lfixed(%rip), %rdi
    testq %rdx, %rdx
    je 1f
    cmpq .Ltiny(%rip), %rdx
    jbe 3f
    cmpq .Lhuge(%rip), %rdx
    jb 1f
3:  leaq .Lexponent(%rip), %rdi
1:  movl $1, %eax
    jmp printf
    .pushsection .rodata
    .balign 8
.Linfinite: .quad 0x7ff0000000000000
.Ltiny: .double 1e-10
.Lhuge: .double 1e10
.Lnan: .string "NaN"
.Lminus_infinity: .string "-Infinity"
.Lfixed: .string "%.17f"
.Lexponent: .string "%.17e"
    .popsection
)~"},

    {"spillway.print_char", R"~(
# Prints the code point rdi as UTF-8.
spillway.print_char:
    cmpq $0x80, %rdi
    jae 1f
    jmp putchar
1:  pushq $0                            # room for the bytes, and the 0 that ends them
    leaq 4(%rsp), %rsi                  # they are made from the last to the first
    movl $0x40, %edx                    # what is left must be below this to fit the first byte
2:  movl %edi, %eax
    andl $0x3f, %eax
    orl $0x80, %eax
    subq $1, %rsi
    movb %al, (%rsi)
    shrq $6, %rdi
    shrq $1, %rdx
    cmpq %rdx, %rdi
    jae 2b
    subq %rdx, %rdi                     # the first byte starts with a 1 bit for each byte
    subq %rdx, %rdi
    subq $1, %rsi
    movb %dil, (%rsi)
    leaq .Lstring(%rip), %rdi
    xorl %eax, %eax
    call printf
    addq $8, %rsp
    ret
    .pushsection .rodata
.Lstring: .string "%s"
    .popsection
)~"},

    {"spillway.print_space", R"~(
spillway.print_space:
    movl $32, %edi
    jmp putchar
)~"},

    {"spillway.print_newline", R"~(
spillway.print_newline:
    movl $10, %edi
    jmp putchar
)~"},

    {"spillway.alloc", R"~(
# Gives room for rdi words, or 0 if there is none or they would take over 1 GiB.
spillway.alloc:
    cmpq $0x8000000, %rdi
    jg 1f
    salq $3, %rdi
    jmp malloc
1:  xorl %eax, %eax
    ret
)~"},

    {"spillway.va_arg", R"~(
# Gives the address of the next argument of the va_list at rdi. It has rdx bytes, and needs rcx
# integer registers and r8 xmm registers. The bits of r9 say which words take the latter. If there
# were enough for it, it is copied from where they were saved to rsi.
spillway.va_arg:
    movl (%rdi), %eax
    leaq (%rax,%rcx,8), %rax
    cmpq $48, %rax
    ja 2f
    movl 4(%rdi), %eax
    leaq (%rax,%r8,8), %rax
    leaq (%rax,%r8,8), %rax
    cmpq $176, %rax
    ja 2f
    movq %rsi, %rax
    leaq (%rcx,%r8), %rdx
1:  movq %r9, %rcx
    andq $1, %rcx
    movl (%rdi,%rcx,4), %r8d
    leaq 8(%r8,%rcx,8), %r10
    movl %r10d, (%rdi,%rcx,4)
    addq 16(%rdi), %r8
    movq (%r8), %r8
    movq %r8, (%rsi)
    addq $8, %rsi
    shrq $1, %r9
    subq $1, %rdx
    jne 1b
    ret
2:  movq 8(%rdi), %rax
    addq %rdx, 8(%rdi)
    ret
)~"},

    {"spillway.malloc", R"~(
# Gives rdi bytes that are all 0, or 0 if there is no room.
spillway.malloc:
    movl $1, %esi
    jmp calloc
)~"},

    {"spillway.memory", R"~(
# The textbook's memory: 2^25 words, from M[-2^20] upwards.
    .pushsection .bss
    .balign 8
spillway.memory: .zero 0x10000000
    .popsection
)~"},

    {"spillway.report", R"~(
# Reports the results, among which rsi live-out values come before rdi returned ones.
spillway.report:
    pushq %rbx
    pushq %rbp
    subq $8, %rsp
    movq %rdi, %rbp                     # how many are left
    leaq spillway.results(%rip), %rbx
    leaq (%rbx,%rsi,8), %rbx            # the next value
1:  subq $1, %rbp
    js 2f
    leaq .Lreturned(%rip), %rdx
    movq (%rbx), %rcx
    call .Lreport_one
    addq $8, %rbx
    jmp 1b
2:  leaq spillway.results(%rip), %rbx
    leaq spillway.output_names(%rip), %rbp  # the next name
3:  cmpb $0, (%rbp)
    je 4f
    movq %rbp, %rdx
    movq (%rbx), %rcx
    call .Lreport_one
    movq %rbp, %rdi
    call strlen
    leaq 1(%rbp,%rax), %rbp
    addq $8, %rbx
    jmp 3b
4:  addq $8, %rsp
    popq %rbp
    popq %rbx
    ret
.Lreport_one:
    movq stderr(%rip), %rdi
    leaq .Lresult(%rip), %rsi
    xorl %eax, %eax
    jmp fprintf
    .pushsection .rodata
.Lresult: .string "%s = %ld\n"
.Lreturned: .string "returned"
    .popsection
)~"},

    {"spillway.parse_inputs", R"~(
# Stores each name=value of the argument vector rdi in that input's word.
spillway.parse_inputs:
    pushq %rbx
    pushq %rbp
    subq $8, %rsp
    movq %rdi, %rbx
.Lnext_argument:
    addq $8, %rbx
    movq (%rbx), %rdi
    testq %rdi, %rdi
    je .Lno_more_arguments
    leaq spillway.input_names(%rip), %rsi
    leaq spillway.arguments(%rip), %rbp
.Lnext_name:
    cmpb $0, (%rsi)
    je spillway.bad_argument
    movq %rdi, %rdx
1:  movzbl (%rsi), %eax                 # pass what the name and the argument have in common
    movzbl (%rdx), %ecx
    addq $1, %rsi
    addq $1, %rdx
    testl %eax, %eax
    je 3f
    cmpl %eax, %ecx
    je 1b
2:  addq $1, %rsi                       # they differ, so pass the rest of the name
    cmpb $0, -1(%rsi)
    jne 2b
    jmp 4f
3:  cmpl $61, %ecx                      # the whole name matches, if an equals sign comes next
    je .Lname_found
4:  addq $8, %rbp
    jmp .Lnext_name
.Lname_found:
    leaq spillway.given(%rip), %rax
    addq %rbp, %rax
    leaq spillway.arguments(%rip), %rcx
    subq %rcx, %rax
    cmpq $0, (%rax)
    jne spillway.bad_argument           # given twice
    movq $1, (%rax)
    movq %rdx, %rdi
    call spillway.parse_int
    movq %rax, (%rbp)
    jmp .Lnext_argument
.Lno_more_arguments:
    addq $8, %rsp
    popq %rbp
    popq %rbx
    ret
)~"},

    {"spillway.check_count", R"~(
# Exits unless argc, in edi, counts the program's name and rsi arguments.
spillway.check_count:
    leal -1(%rdi), %ecx
    cmpq %rsi, %rcx
    jne 1f
    ret
1:  movq %rsi, %rdx
    leaq .Lwrong_count(%rip), %rsi
    jmp spillway.wrong_usage
    .pushsection .rodata
.Lwrong_count: .string "the number of arguments must be %ld, not %ld\n"
    .popsection
)~"},

    {"spillway.parse_int", R"~(
# Gives the decimal integer in the string rdi.
spillway.parse_int:
    cmpb $32, (%rdi)
    jbe spillway.bad_argument           # strtol would pass over white space
    subq $24, %rsp
    movq %rdi, 16(%rsp)
    call __errno_location
    movq %rax, 8(%rsp)
    movl $0, (%rax)
    movq 16(%rsp), %rdi
    movq %rsp, %rsi                     # for where the number ends
    movl $10, %edx
    call strtol
    movq 16(%rsp), %rdi
    movq (%rsp), %rsi
    cmpq %rdi, %rsi
    je spillway.bad_argument            # no digits
    cmpb $0, (%rsi)
    jne spillway.bad_argument           # something after them
    movq 8(%rsp), %rsi
    cmpl $0, (%rsi)
    jne spillway.bad_argument           # too many
    addq $24, %rsp
    ret
)~"},

    {"spillway.parse_float", R"~(
# Gives the bits of the double in the string rdi.
spillway.parse_float:
    movq %rdi, %rsi                     # strtod would take white space, and hexadecimal
1:  movzbl (%rsi), %eax
    cmpl $32, %eax
    jbe spillway.bad_argument
    orl $32, %eax
    cmpl $120, %eax
    je spillway.bad_argument            # x or X
    addq $1, %rsi
    cmpb $0, (%rsi)
    jne 1b
    subq $24, %rsp
    movq %rdi, 16(%rsp)
    call __errno_location
    movq %rax, 8(%rsp)
    movl $0, (%rax)
    movq 16(%rsp), %rdi
    movq %rsp, %rsi                     # for where the number ends
    call strtod
    movq 16(%rsp), %rdi
    movq (%rsp), %rsi
    cmpq %rdi, %rsi
    je spillway.bad_argument            # no digits
    cmpb $0, (%rsi)
    jne spillway.bad_argument           # something after them
    ucomisd %xmm0, %xmm0
    jp spillway.bad_argument            # NaN
    movq.x %xmm0, %rax
    movq 8(%rsp), %rsi
    cmpl $0, (%rsi)
    je 2f
    movq %rax, %rdx
    salq $1, %rdx
    testq %rdx, %rdx
    je spillway.bad_argument            # out of range, so it became 0
    shrq $53, %rdx
    cmpq $0x7ff, %rdx
    je spillway.bad_argument            # or infinite
2:  addq $24, %rsp
    ret
)~"},

    {"spillway.parse_bool", R"~(
# Gives 1 or 0 for the string rdi, which must be "true" or "false".
spillway.parse_bool:
    pushq %rdi
    leaq .Ltrue_argument(%rip), %rsi
    call strcmp
    testl %eax, %eax
    movl $1, %eax
    je 1f
    movq (%rsp), %rdi
    leaq .Lfalse_argument(%rip), %rsi
    call strcmp
    movq (%rsp), %rdi
    andl %eax, %eax                     # which clears the upper half of rax too
    jne spillway.bad_argument
1:  addq $8, %rsp
    ret
    .pushsection .rodata
.Ltrue_argument: .string "true"
.Lfalse_argument: .string "false"
    .popsection
)~"},

    {"spillway.parse_char", R"~(
# Gives the one code point in the UTF-8 string rdi.
spillway.parse_char:
    movzbl (%rdi), %eax                 # the code point so far
    testl %eax, %eax
    je spillway.bad_argument
    leaq 1(%rdi), %rsi                  # the next byte
    cmpq $0x80, %rax
    jb 2f
    andl $0x7f, %eax
    movl $0x40, %edx                    # the bit that is 1 if another byte follows
    cmpq %rdx, %rax
    jb spillway.bad_argument
1:  subq %rdx, %rax
    movzbl (%rsi), %ecx
    addq $1, %rsi
    subq $0x80, %rcx
    cmpq $0x40, %rcx
    jae spillway.bad_argument
    salq $6, %rax
    orq %rcx, %rax
    salq $5, %rdx
    cmpq %rdx, %rax
    jae 1b
    shrq $5, %rdx
    cmpq %rdx, %rax
    jb spillway.bad_argument            # fewer bytes would have held it
    cmpq $0x80, %rax
    jb spillway.bad_argument
    movq %rax, %rdx
    shrq $11, %rdx
    cmpq $27, %rdx
    je spillway.bad_argument            # a surrogate
2:  cmpb $0, (%rsi)
    jne spillway.bad_argument
    cmpq $0x10ffff, %rax
    ja spillway.bad_argument
    ret
)~"},

    {"spillway.bad_argument", R"~(
# Exits, because the string rdi is not what the program takes.
spillway.bad_argument:
    movq %rdi, %rdx
    leaq .Lbad_argument(%rip), %rsi
    jmp spillway.wrong_usage
    .pushsection .rodata
.Lbad_argument: .string "bad argument '%s'\n"
    .popsection
)~"},

    {"spillway.wrong_usage", R"~(
# Prints rdx and rcx by the format rsi, and exits with status 2.
spillway.wrong_usage:
    andq $-16, %rsp
    movq stderr(%rip), %rdi
    xorl %eax, %eax
    call fprintf
    movl $2, %edi
    call exit
)~"},

    {"spillway.fault", R"~(
# Prints the source line rdi and the cause rsi, and exits with status 3.
spillway.fault:
    andq $-16, %rsp
    movq %rdi, %rbx
    movq %rsi, %rbp
    xorl %edi, %edi
    call fflush                         # so that earlier output comes first
    movq stderr(%rip), %rdi
    leaq .Lline_and_cause(%rip), %rsi
    movq %rbx, %rdx
    movq %rbp, %rcx
    xorl %eax, %eax
    call fprintf
    movl $3, %edi
    call exit
    .pushsection .rodata
.Lline_and_cause: .string "line %ld: %s\n"
    .popsection
)~"},
});

}  // namespace

runtime::Library library() { return {kFaultRoutine, kRoutines}; }

}  // namespace spillway::target::x86
