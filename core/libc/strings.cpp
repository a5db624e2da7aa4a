// The C library's string.h and ctype.h, in the C locale.
#include <algorithm>
#include <locale>

#include "core/libc/call.h"

namespace spillway::sim::libc {
namespace {

/// The bytes before the first zero, but no more than `most`.
std::string prefixAt(Call& call, int index, Bits most) {
  std::string text;
  for (char byte = 0; text.size() < most; text += byte)
    if (byte = static_cast<char>(call.byteAt(call.words[index] + text.size())); byte == 0) break;
  return text;
}

/// The difference of the first two bytes that differ, as glibc gives it.
Bits compare(Call& call, Bits most, bool stopsAtZero) {
  for (Bits i = 0; i < most; ++i) {
    const int left = call.byteAt(call.words[0] + i);
    const int right = call.byteAt(call.words[1] + i);
    if (left != right || (stopsAtZero && left == 0)) return left - right;
  }
  return 0;
}

/// Stores a string so far into the first argument, which it returns.
Bits storeAt(Call& call, Bits offset, const std::string& text) {
  call.memory.write(call.words[0] + offset, text + '\0');
  return call.words[0];
}

Bits pointerTo(Call& call, std::size_t offset) {
  return offset == std::string::npos ? 0 : call.words[0] + offset;
}

Bits lengthTo(const std::string& text, std::size_t offset) { return std::min(offset, text.size()); }

Bits findByte(Call& call) {
  for (Bits i = 0; i < call.words[2]; ++i)
    if (call.byteAt(call.words[0] + i) == (call.words[1] & UINT8_MAX)) return call.words[0] + i;
  return 0;
}

Bits nextToken(Call& call) {
  const std::string separators = call.string(1);
  Address& next = call.state.nextToken;
  if (call.words[0] != 0) next = call.words[0];
  const auto separates = [&] {
    return separators.find(static_cast<char>(call.byteAt(next))) != std::string::npos;
  };
  while (separates()) ++next;
  const Address token = next;
  while (call.byteAt(next) != 0 && !separates()) ++next;
  if (next == token) return 0;
  if (call.byteAt(next) != 0) call.memory.writeInteger(next++, 1, 0);
  return token;
}

/// The bits of glibc's table, which a compiler tests in line.
enum Class : std::uint16_t {
  kBlank = 0x1,
  kControl = 0x2,
  kPunctuation = 0x4,
  kAlphanumeric = 0x8,
  kUpper = 0x100,
  kLower = 0x200,
  kAlphabetic = 0x400,
  kDigit = 0x800,
  kHexadecimal = 0x1000,
  kSpaceClass = 0x2000,
  kPrinting = 0x4000,
  kGraphic = 0x8000,
};

int classesOf(int code) {
  using Mask = std::ctype_base;
  int classes = 0;
  for (const auto& [mask, bit] : {std::pair{Mask::blank, kBlank},
                                  {Mask::cntrl, kControl},
                                  {Mask::punct, kPunctuation},
                                  {Mask::alnum, kAlphanumeric},
                                  {Mask::upper, kUpper},
                                  {Mask::lower, kLower},
                                  {Mask::alpha, kAlphabetic},
                                  {Mask::digit, kDigit},
                                  {Mask::xdigit, kHexadecimal},
                                  {Mask::space, kSpaceClass},
                                  {Mask::print, kPrinting},
                                  {Mask::graph, kGraphic}})
    if (code >= 0 && code < 128 && (std::ctype<char>::classic_table()[code] & mask) != 0)
      classes |= bit;
  return classes;
}

int toUpper(int code) { return code >= 'a' && code <= 'z' ? code - 'a' + 'A' : code; }
int toLower(int code) { return code >= 'A' && code <= 'Z' ? code - 'A' + 'a' : code; }

Function classTest(std::string_view name, Class wanted) {
  return {name, 1,
          [wanted](Call& c) -> Bits { return classesOf(static_cast<int>(c.words[0])) & wanted; }};
}

/// It gives the address of a pointer to a table, which is indexed from -128 to 255.
template <class Entry>
Function tableFinder(std::string_view name, int which, int (*entryFor)(int)) {
  return {name, 0, [=](Call& c) {
            Address& pointer = c.state.characterTables[which];
            if (pointer != 0) return pointer;
            pointer = c.memory.map(8 + 384 * sizeof(Entry));
            const Address table = pointer + 8 + 128 * sizeof(Entry);
            c.memory.storePointer(pointer, table);
            for (int code = -128; code < 256; ++code)
              c.memory.writeInteger(table + code * sizeof(Entry), sizeof(Entry), entryFor(code));
            return pointer;
          }};
}

}  // namespace

std::vector<Function> stringFunctions() {
  return {
      {"memset __memset_chk", 3,
       [](Call& c) {
         c.memory.fill(c.words[0], static_cast<char>(c.words[1]), c.words[2]);
         return c.words[0];
       }},
      {"memcpy memmove __memcpy_chk __memmove_chk", 3,
       [](Call& c) {
         c.memory.move(c.words[0], c.words[1], c.words[2]);
         return c.words[0];
       }},
      {"memcmp bcmp", 3, [](Call& c) { return compare(c, c.words[2], false); }},
      {"memchr", 3, findByte},
      {"strlen", 1, [](Call& c) { return c.string(0).size(); }},
      {"strcmp", 2, [](Call& c) { return compare(c, SIZE_MAX, true); }},
      {"strncmp", 3, [](Call& c) { return compare(c, c.words[2], true); }},
      {"strcpy __strcpy_chk", 2, [](Call& c) { return storeAt(c, 0, c.string(1)); }},
      {"stpcpy", 2,
       [](Call& c) {
         const std::string text = c.string(1);
         return storeAt(c, 0, text) + text.size();
       }},
      {"strncpy __strncpy_chk", 3,
       [](Call& c) {
         const std::string text = prefixAt(c, 1, c.words[2]);
         c.memory.fill(c.words[0], 0, c.words[2]);
         c.memory.write(c.words[0], text);
         return c.words[0];
       }},
      {"strcat __strcat_chk", 2,
       [](Call& c) { return storeAt(c, c.string(0).size(), c.string(1)); }},
      {"strncat", 3,
       [](Call& c) { return storeAt(c, c.string(0).size(), prefixAt(c, 1, c.words[2])); }},
      {"strdup", 1,
       [](Call& c) {
         const std::string text = c.string(0);
         c.words[0] = c.memory.allocate(text.size() + 1);
         return c.words[0] == 0 ? 0 : storeAt(c, 0, text);
       }},
      {"strchr", 2,
       [](Call& c) {
         return pointerTo(c, (c.string(0) + '\0').find(static_cast<char>(c.words[1])));
       }},
      {"strrchr", 2,
       [](Call& c) {
         return pointerTo(c, (c.string(0) + '\0').rfind(static_cast<char>(c.words[1])));
       }},
      {"strstr", 2, [](Call& c) { return pointerTo(c, c.string(0).find(c.string(1))); }},
      {"strspn", 2,
       [](Call& c) { return lengthTo(c.string(0), c.string(0).find_first_not_of(c.string(1))); }},
      {"strcspn", 2,
       [](Call& c) { return lengthTo(c.string(0), c.string(0).find_first_of(c.string(1))); }},
      {"strpbrk", 2, [](Call& c) { return pointerTo(c, c.string(0).find_first_of(c.string(1))); }},
      {"strtok", 2, nextToken},
      {"toupper", 1, [](Call& c) -> Bits { return toUpper(static_cast<int>(c.words[0])); }},
      {"tolower", 1, [](Call& c) -> Bits { return toLower(static_cast<int>(c.words[0])); }},
      classTest("isalnum", kAlphanumeric),
      classTest("isalpha", kAlphabetic),
      classTest("isblank", kBlank),
      classTest("iscntrl", kControl),
      classTest("isgraph", kGraphic),
      classTest("isdigit", kDigit),
      classTest("islower", kLower),
      classTest("isprint", kPrinting),
      classTest("ispunct", kPunctuation),
      classTest("isspace", kSpaceClass),
      classTest("isupper", kUpper),
      classTest("isxdigit", kHexadecimal),
      tableFinder<std::uint16_t>("__ctype_b_loc", 0, classesOf),
      tableFinder<std::int32_t>("__ctype_toupper_loc", 1, toUpper),
      tableFinder<std::int32_t>("__ctype_tolower_loc", 2, toLower),
  };
}

}  // namespace spillway::sim::libc
