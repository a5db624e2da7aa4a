// No header is needed to use the library, but a program can ask with `#if` what one has defined,
// and must get C's answer.
//
// A macro with no value here stands for the library's name of that spelling. If the library has
// none, using it is an error, which is better than quietly taking a program's fallback of another
// value.
#include "core/front/c/headers.h"

#include <algorithm>
#include <map>
#include <string>

#include <fmt/format.h>

#include "core/base/text.h"

namespace spillway::front::c {
namespace {

// Each word is NAME or NAME=VALUE.
const std::string kIntegerLimits =
    "INT8_MIN=(-128) INT8_MAX=127 UINT8_MAX=255 INT16_MIN=(-32768) INT16_MAX=32767 "
    "UINT16_MAX=65535 INT32_MIN=(-2147483647-1) INT32_MAX=2147483647 UINT32_MAX=4294967295U "
    "INT64_MIN=(-INT64_MAX-1) INT64_MAX=9223372036854775807 UINT64_MAX=18446744073709551615U "
    "INTPTR_MIN=(-__LONG_MAX__-1) INTPTR_MAX=__LONG_MAX__ UINTPTR_MAX=SIZE_MAX "
    "PTRDIFF_MIN=INTPTR_MIN PTRDIFF_MAX=__LONG_MAX__ SIZE_MAX=(__LONG_MAX__*2UL+1) "
    "INTMAX_MIN=INT64_MIN INTMAX_MAX=INT64_MAX UINTMAX_MAX=UINT64_MAX INT8_C(n)=n UINT8_C(n)=n "
    "INT16_C(n)=n UINT16_C(n)=n INT32_C(n)=n UINT32_C(n)=n##U INT64_C(n)=n##LL UINT64_C(n)=n##ULL";

/// PRId8, SCNx64 and so on. `ll` serves for 64 bits on every target.
std::string conversions() {
  std::string macros;
  for (const auto& [size, length] :
       {std::pair{"8", "hh"}, {"16", "h"}, {"32", ""}, {"64", "ll"}, {"MAX", "ll"}, {"PTR", "l"}})
    for (const char letter : std::string_view("diouxX"))
      macros += fmt::format(R"( PRI{0}{1}="{2}{0}" SCN{0}{1}="{3}{0}")", letter, size,
                            length[0] == 'h' ? "" : length, length);
  return macros;
}

const std::map<std::string_view, std::string> kMacros = {
    {"assert.h", "assert static_assert=_Static_assert"},
    {"ctype.h", "isalnum isalpha isdigit islower isspace isupper"},
    {"errno.h", "errno=(*__errno_location()) EDOM=33 EILSEQ=84 ERANGE=34"},
    {"float.h",
     "DBL_MAX=0x1.fffffffffffffp1023 DBL_MIN=0x1p-1022 DBL_EPSILON=0x1p-52 DBL_TRUE_MIN=0x1p-1074 "
     "DBL_DIG=15 DBL_DECIMAL_DIG=17 DBL_MANT_DIG=53 DBL_MAX_EXP=1024 DBL_MIN_EXP=(-1021) "
     "DBL_MAX_10_EXP=308 DBL_MIN_10_EXP=(-307) FLT_RADIX=2 FLT_DIG=6 FLT_MANT_DIG=24 "
     "FLT_MAX=0x1.fffffep127f FLT_MIN=0x1p-126f FLT_EPSILON=0x1p-23f FLT_TRUE_MIN=0x1p-149f "
     "FLT_DECIMAL_DIG=9 FLT_MAX_EXP=128 FLT_MIN_EXP=(-125) FLT_MAX_10_EXP=38 FLT_MIN_10_EXP=(-37) "
     "FLT_EVAL_METHOD=0 LDBL_MAX LDBL_MIN LDBL_EPSILON"},
    {"inttypes.h", kIntegerLimits + conversions()},
    {"iso646.h",
     "and=&& and_eq=&= bitand=& bitor=| compl=~ not=! not_eq=!= or=|| or_eq=|= xor=^ xor_eq=^="},
    {"limits.h",
     "CHAR_BIT=8 CHAR_MIN=(-128) CHAR_MAX=127 SCHAR_MIN=(-128) SCHAR_MAX=127 UCHAR_MAX=255 "
     "SHRT_MIN=(-32768) SHRT_MAX=32767 USHRT_MAX=65535 INT_MIN=(-2147483647-1) INT_MAX=2147483647 "
     "UINT_MAX=4294967295U LONG_MIN=(-__LONG_MAX__-1) LONG_MAX=__LONG_MAX__ "
     "ULONG_MAX=(__LONG_MAX__*2UL+1) LLONG_MIN=(-LLONG_MAX-1) LLONG_MAX=9223372036854775807LL "
     "ULLONG_MAX=18446744073709551615ULL MB_LEN_MAX=16 PATH_MAX=4096 SSIZE_MAX=__LONG_MAX__"},
    {"math.h",
     "M_PI=3.14159265358979323846 M_E=2.7182818284590452354 INFINITY=(1.0f/0) HUGE_VAL=(1.0/0) "
     "HUGE_VALF=INFINITY "
     "NAN=(INFINITY-INFINITY) M_LOG2E=1.4426950408889634074 "
     "M_LOG10E=0.43429448190325182765 M_LN2=0.69314718055994530942 M_LN10=2.30258509299404568402 "
     "M_PI_2=1.57079632679489661923 M_PI_4=0.78539816339744830962 M_1_PI=0.31830988618379067154 "
     "M_2_PI=0.63661977236758134308 M_2_SQRTPI=1.12837916709551257390 "
     "M_SQRT2=1.41421356237309504880 M_SQRT1_2=0.70710678118654752440 isnan isinf isfinite"},
    {"stdalign.h", "alignas=_Alignas alignof=_Alignof"},
    {"stdarg.h", "va_start va_arg va_end va_copy"},
    {"stdbool.h", "bool=_Bool true=1 false=0 __bool_true_false_are_defined=1"},
    {"stddef.h", "NULL=((void*)0) offsetof(type,member)=((size_t)&((type*)0)->member)"},
    {"stdint.h", kIntegerLimits},
    {"stdio.h",
     "NULL=((void*)0) EOF=(-1) BUFSIZ=8192 FILENAME_MAX=4096 FOPEN_MAX=16 SEEK_SET=0 SEEK_CUR=1 "
     "SEEK_END=2 stdin stdout stderr"},
    {"stdlib.h", "NULL=((void*)0) EXIT_SUCCESS=0 EXIT_FAILURE=1 RAND_MAX=2147483647"},
    {"stdnoreturn.h", "noreturn=_Noreturn"},
    {"string.h", "NULL=((void*)0)"},
    {"time.h", "NULL=((void*)0) CLOCKS_PER_SEC=1000000L"},
};

std::pair<std::string_view, std::string_view> nameAndValue(std::string_view word) {
  const std::string_view name = word.substr(0, word.find('='));
  return {name, name == word ? name : word.substr(name.size() + 1)};
}

std::string asDirectives(std::string_view macros) {
  std::string text;
  for (const std::string_view word : splitWords(macros)) {
    const auto [name, value] = nameAndValue(word);
    text.append("#define ").append(name).append(" ").append(value).append("\n");
  }
  return text;
}

}  // namespace

std::string_view predefinedFor(ir::WordSize word, Processor processor) {
  static const std::string common =
      "__STDC__=1 __STDC_HOSTED__=1 __STDC_VERSION__=201710L __CHAR_BIT__=8 __INT_MAX__=2147483647 "
      "__SIZEOF_SHORT__=2 __SIZEOF_INT__=4 __SIZEOF_LONG_LONG__=8 __SIZEOF_FLOAT__=4 "
      "__SIZEOF_DOUBLE__=8 "
      "__SIZEOF_POINTER__=__SIZEOF_LONG__ __SIZEOF_SIZE_T__=__SIZEOF_LONG__ "
      "__ORDER_LITTLE_ENDIAN__=1234 "
      "__ORDER_BIG_ENDIAN__=4321 __BYTE_ORDER__=1234 __LINE__ __FILE__ __COUNTER__ __DATE__ "
      "__TIME__ "
      "__extension__= __builtin_expect(value,likely)=((long)(value)) ";
  static const std::string wide =
      common + "__SIZEOF_LONG__=8 __LONG_MAX__=9223372036854775807L __LP64__=1 _LP64=1 ";
  static const std::array texts = {
      asDirectives(wide), asDirectives(wide + "__riscv=1 __riscv_xlen=64"),
      asDirectives(wide + "__x86_64__=1 __amd64__=1"),
      asDirectives(common +
                   "__SIZEOF_LONG__=4 __LONG_MAX__=2147483647L __riscv=1 __riscv_xlen=32")};
  return word == ir::kWord64 ? texts[static_cast<int>(processor)] : texts.back();
}

bool isStandardHeader(std::string_view header) {
  return kMacros.contains(header) || header == "strings.h" || header == "malloc.h" ||
         header == "sys/types.h";
}

bool isCompilersOwn(std::string_view macro) {
  constexpr std::string_view kBeginnings =
      "__riscv_ __ILP32 _ILP32 __WORDSIZE __SIZEOF_ __INT_ __LONG_ __DBL_ __ORDER_ "
      "__has_";
  return macro.starts_with('_') && macro != "__riscv_xlen" &&
         std::ranges::any_of(splitWords(kBeginnings),
                             [&](std::string_view word) { return macro.starts_with(word); });
}

std::string_view definitionsOf(std::string_view header) {
  static const std::map<std::string_view, std::string> texts = [] {
    std::map<std::string_view, std::string> all;
    for (const auto& [file, macros] : kMacros) all[file] = asDirectives(macros);
    return all;
  }();
  const auto found = texts.find(header);
  return found == texts.end() ? std::string_view() : found->second;
}

std::string_view libraryConstant(std::string_view name) {
  static const std::map<std::string_view, std::string_view> values = [] {
    std::map<std::string_view, std::string_view> all;
    for (const auto& [file, macros] : kMacros)
      for (const std::string_view word : splitWords(macros))
        if (const auto [macro, value] = nameAndValue(word);
            macro != value &&
            (macro[0] < 'a' || macro == "errno" || macro == "true" || macro == "false"))
          all[macro] = value;
    return all;
  }();
  const auto found = values.find(name);
  return found == values.end() ? std::string_view() : found->second;
}

}  // namespace spillway::front::c
