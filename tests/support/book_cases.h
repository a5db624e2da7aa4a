// The two worked examples of chapter 11 of Appel's "Modern Compiler Implementation".
#pragma once

namespace spillway::test {

inline constexpr const char* kAppelGraph =
    "live-in: k j\n"
    "g ← mem[j+12]\n"
    "h ← k − 1\n"
    "f ← g × h\n"
    "e ← mem[j+8]\n"
    "m ← mem[j+16]\n"
    "b ← mem[f]\n"
    "c ← e + 8\n"
    "d ← c\n"
    "k ← m + 4\n"
    "j ← b\n"
    "live-out: d k j\n";

inline constexpr const char* kAppelLoop =
    "registers: r1 r2 r3\n"
    "enter: c ← r3\n"
    "       a ← r1\n"
    "       b ← r2\n"
    "       d ← 0\n"
    "       e ← a\n"
    "loop:  d ← d + b\n"
    "       e ← e − 1\n"
    "       if e > 0 goto loop\n"
    "       r1 ← d\n"
    "       r3 ← c\n"
    "       return (r1, r3 live out)\n";

}  // namespace spillway::test
