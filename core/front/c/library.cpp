// The part of the library that is compiled with the program, a function at a time as it calls for
// it: what calls the program back, and what the compiler itself needs.
#include "core/front/c/library.h"

#include <fmt/format.h>

#include "core/front/c/parser.h"

namespace spillway::front::c {
namespace {

constexpr auto kIntrinsics = std::to_array<std::string_view>(
    {"printf", "puts", "putchar", "malloc", "free", "exit", "abort", "sqrt", "sqrtf", "assert",
     "isnan", "isinf", "isfinite", "va_start", "va_arg", "va_end", "va_copy"});

const std::map<std::string_view, std::string_view> kSources = {
    // A merge sort, which keeps equal items in their order, as gcc's library does.
    {"qsort", R"(
      void qsort(void *items, size_t count, size_t size, int (*order)(const void *, const void *)) {
        if (count < 2) return;
        char *first = items, *middle = first + count / 2 * size, *end = first + count * size;
        qsort(first, count / 2, size, order);
        qsort(middle, count - count / 2, size, order);
        char merged[count * size], *to = merged, *left = first, *right = middle;
        while (left != middle) {
          char **from = right != end && order(left, right) > 0 ? &right : &left;
          for (size_t i = 0; i != size; i++) *to++ = *(*from)++;
        }
        for (char *next = merged; next != to; next++) *first++ = *next;
      })"},
    {"bsearch", R"(
      void *bsearch(const void *key, const void *items, size_t count, size_t size,
                    int (*order)(const void *, const void *)) {
        for (size_t low = 0; low < count;) {
          size_t middle = (low + count) / 2;
          int side = order(key, (char *)items + middle * size);
          if (side == 0) return (char *)items + middle * size;
          if (side < 0) count = middle; else low = middle + 1;
        }
        return 0;
      })"},

    // With these here, most programs link without -lm.
    {"fabs", "double fabs(double x) { return x <= 0 ? 0 - x : x; }"},
    {"fmin", "double fmin(double x, double y) { return x < y || y != y ? x : y; }"},
    {"fmax", "double fmax(double x, double y) { return x > y || y != y ? x : y; }"},
    // From 2^52 on a double has no bits for a fraction, so adding that much rounds to a whole
    // number.
    {"floor", R"(
      double floor(double x) {
        if (!(x > -0x1p52 && x < 0x1p52) || x == 0) return x;
        double whole = x > 0 ? x + 0x1p52 - 0x1p52 : x - 0x1p52 + 0x1p52;
        return whole > x ? whole - 1 : whole;
      })"},
    {"ceil", "double ceil(double x) { return -floor(-x); }"},

    // What the compiler itself calls.
    {"clear.bytes", "void clear.bytes(char *next, char *end) { while (next != end) *next++ = 0; }"},
    {"clear.words", "void clear.words(long *next, long *end) { while (next != end) *next++ = 0; }"},
    {"copy.bytes",
     "void copy.bytes(char *to, char *from, char *end) { while (to != end) *to++ = *from++; }"},
    {"copy.words",
     "void copy.words(long *to, long *from, long *end) { while (to != end) *to++ = *from++; }"},
    {"unsigned.to.double", R"(
      enum { HALF = sizeof(long) * 4 };
      double unsigned.to.double(unsigned long n) {
        return (long)(n >> HALF) * (double)(1L << HALF) + (long)(n & (1L << HALF) - 1);
      })"},
    {"double.to.unsigned", R"(
      unsigned long double.to.unsigned(double x) {
        return x < -(double)LONG_MIN ? (long)x : (long)(x + LONG_MIN) + LONG_MIN;
      })"},
    // A bit that is shifted out must still count when the number is rounded.
    {"unsigned.to.float", R"(
      float unsigned.to.float(unsigned long n) {
        return (long)n >= 0 ? (float)(long)n : 2 * (float)(long)(n >> 1 | n & 1);
      })"},

    // For a `long long` of two words.
    {"wide.multiply", R"(
      long long wide.multiply(long long a, long long b) {
        unsigned x = a, y = b, low = (x & 65535) * (y & 65535);
        unsigned middle = (x >> 16) * (y & 65535) + (low >> 16);
        unsigned other = (x & 65535) * (y >> 16) + (middle & 65535);
        unsigned carry = (x >> 16) * (y >> 16) + (middle >> 16) + (other >> 16);
        return wide.pair(x * y, carry + x * wide.high(b) + y * wide.high(a));
      })"},
    {"wide.divide", R"(
      long long wide.divide(long long a, long long b, int has_sign, int wants_rest) {
        int a_flips = has_sign && a < 0, b_flips = has_sign && b < 0;
        unsigned long long n = a_flips ? -a : a, divisor = b_flips ? -b : b, rest = 0;
        for (int bit = 0; bit < 64; bit++) {
          int carries = (long long)rest < 0;
          rest += rest + ((long long)n < 0);
          n += n;
          if (carries || rest >= divisor) rest -= divisor, n++;
        }
        return wants_rest ? a_flips ? -rest : rest : a_flips != b_flips ? -n : n;
      })"},
    {"wide.shift_left", R"(
      long long wide.shift_left(long long a, int n) {
        unsigned low = a;
        if (n & 32) return wide.pair(0, low << n);
        return wide.pair(low << n, wide.high(a) << n | low >> 1 >> ~n);
      })"},
    {"wide.shift_right", R"(
      long long wide.shift_right(long long a, int n, int has_sign) {
        unsigned high = wide.high(a), fill = has_sign ? (int)high >> 31 : 0;
        unsigned upper = high >> n | fill << 1 << ~n;
        return n & 32 ? wide.pair(upper, fill) : wide.pair((unsigned)a >> n | high << 1 << ~n, upper);
      })"},
    {"wide.to.double", R"(
      double wide.to.double(long long a, int has_sign, int is_for_float) {
        unsigned high = wide.high(a), low = a;
        if (is_for_float && (has_sign ? high + (1 << 20) : high) >> 21) low = low & ~4095 | ((low & 4095) != 0) << 11;
        return (has_sign ? (double)(int)high : (double)high) * 0x1p32 + low;
      })"},
    {"double.to.wide", R"(
      long long double.to.wide(double x) {
        double size = x < 0 ? -x : x;
        unsigned high = size * 0x1p-32;
        long long whole = wide.pair(size - high * 0x1p32, high);
        return x < 0 ? -whole : whole;
      })"},
};

}  // namespace

std::string libraryDeclarations(const Unit& unit) {
  return fmt::format(R"(
    typedef _Bool bool;
    typedef void FILE;
    typedef signed char int8_t, int_least8_t, int_fast8_t;
    typedef short int16_t, int_least16_t;
    typedef int int32_t, int_least32_t;
    typedef long intptr_t, ptrdiff_t, ssize_t, time_t, clock_t, int_fast16_t, int_fast32_t;
    typedef {0} int64_t, intmax_t, int_least64_t, int_fast64_t;
    typedef unsigned char uint8_t, uint_least8_t, uint_fast8_t;
    typedef unsigned short uint16_t, uint_least16_t;
    typedef unsigned uint32_t, uint_least32_t;
    typedef unsigned long uintptr_t, size_t, uint_fast16_t, uint_fast32_t;
    typedef unsigned {0} uint64_t, uintmax_t, uint_least64_t, uint_fast64_t;
    typedef {1};)",
                     unit.word == ir::kWord64 ? "long" : "long long",
                     unit.processor == Processor::X86
                         ? "struct { unsigned gp_offset, fp_offset; void *overflow_arg_area, "
                           "*reg_save_area; } va_list[1]"
                         : "void *va_list");
}

const Function* libraryFunction(Unit& unit, std::string_view name, SourceSpan span) {
  if (const auto known = unit.helpers.find(name); known != unit.helpers.end()) return known->second;
  const auto source = kSources.find(name);
  const std::string_view text = source != kSources.end() ? source->second : systemPrototype(name);
  if (text.empty()) return nullptr;
  const std::size_t first = unit.functions.size();
  parseHelpers(unit, text, span);
  unit.functions[first].isLibrary = true;
  return unit.helpers[std::string(name)] = &unit.functions[first];
}

bool isCompiledIn(std::string_view name) {
  return kSources.contains(name) || std::ranges::count(kIntrinsics, name) > 0;
}

bool isLibraryName(std::string_view name) {
  return isCompiledIn(name) || !systemPrototype(name).empty();
}

}  // namespace spillway::front::c
