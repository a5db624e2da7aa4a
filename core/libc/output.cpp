// The C library's output. Nothing is buffered.
#include <deque>
#include <utility>

#include "core/base/c_text.h"
#include "core/base/text.h"
#include "core/libc/call.h"

namespace spillway::sim::libc {
namespace {

struct Wanted {
  CType type = CType::Word;
  bool isSigned = true;
};

/// The arguments that a format asks for.
std::deque<Wanted> argumentsOf(std::string_view format) {
  std::deque<Wanted> wanted;
  for (std::size_t at = format.find('%'); at != std::string_view::npos; at = format.find('%')) {
    format.remove_prefix(at + 1);
    const Conversion conversion = takeConversion(format);
    if (conversion.width.ends_with('*')) wanted.emplace_back();
    if (conversion.precision.ends_with('*')) wanted.emplace_back();
    if (conversion.letter == '%') continue;
    wanted.push_back({conversion.takesDouble()    ? CType::VariadicDouble
                      : conversion.length == "ll" ? CType::LongLong
                                                  : CType::Word,
                      conversion.isAmong("di")});
  }
  return wanted;
}

/// By the format that is the call's argument of this index, and the arguments after it.
std::string formatted(Call& call, int index) {
  const std::string format = call.string(index);
  std::deque<Wanted> wanted = argumentsOf(format);
  const auto next = [&] {
    if (wanted.empty()) wanted.emplace_back();
    const Bits bits = call.fetch(wanted.front().type, wanted.front().isSigned);
    wanted.pop_front();
    return bits;
  };
  const std::optional<std::string> text = formatLikePrintf(
      format, {next, [&](Word address) { return static_cast<char>(call.byteAt(address)); }});
  if (!text) throw Fault("printf has an unknown conversion, or one that is too wide");
  return *text;
}

Bits put(Call& call, Address stream, const std::string& text) {
  if (stream == kStdout)
    call.console.print(text);
  else if (stream != kStderr)
    throw Fault("output to a stream that is neither stdout nor stderr");
  else if (const std::string before = std::exchange(call.state.lastMessage, text); !before.empty())
    call.console.report(before);
  return text.size();
}

Bits putBytes(Call& call, Address stream, Address from, Bits count) {
  std::string bytes;
  while (bytes.size() < count) bytes += static_cast<char>(call.byteAt(from + bytes.size()));
  return put(call, stream, bytes);
}

Bits putCharacter(Call& call, Address stream) {
  put(call, stream, {static_cast<char>(call.words[0])});
  return call.words[0] & 0xFF;
}

/// Stores as much of the text as there is room for, and a zero.
Bits store(Call& call, const std::string& text, Bits room = SIZE_MAX) {
  if (room > 0) call.memory.write(call.words[0], text.substr(0, room - 1) + '\0');
  return text.size();
}

/// The library sets no other numbers than these.
Bits explainError(Call& call) {
  const std::string subject = call.words[0] == 0 ? "" : call.string(0);
  const Bits number = call.memory.readInteger(call.errorNumber(), sizeof(std::int32_t));
  const char* cause = number == 0              ? "Success"
                      : number == kRangeError  ? "Numerical result out of range"
                      : number == kDomainError ? "Numerical argument out of domain"
                                               : "Unknown error";
  return put(call, kStderr, subject + (subject.empty() ? "" : ": ") + cause + '\n');
}

}  // namespace

// The names with `chk` are what a compiler calls if it is told to fortify the source.
std::vector<Function> outputFunctions() {
  const Function printf{"printf", 1, [](Call& c) { return put(c, kStdout, formatted(c, 0)); }};
  const Function fprintf{"fprintf", 2, [](Call& c) { return put(c, c.words[0], formatted(c, 1)); }};
  const Function sprintf{"sprintf", 2, [](Call& c) { return store(c, formatted(c, 1)); }};
  const Function snprintf{"snprintf", 3,
                          [](Call& c) { return store(c, formatted(c, 2), c.words[1]); }};
  return {
      printf,
      fprintf,
      sprintf,
      snprintf,
      withList("vprintf", printf),
      withList("vfprintf", fprintf),
      withList("vsprintf", sprintf),
      withList("vsnprintf", snprintf),
      {"perror", 1, explainError},
      {"__printf_chk", 2, [](Call& c) { return put(c, kStdout, formatted(c, 1)); }},
      {"__fprintf_chk", 3, [](Call& c) { return put(c, c.words[0], formatted(c, 2)); }},
      {"__sprintf_chk", 4, [](Call& c) { return store(c, formatted(c, 3)); }},
      {"__snprintf_chk", 5, [](Call& c) { return store(c, formatted(c, 4), c.words[1]); }},
      {"puts", 1, [](Call& c) { return put(c, kStdout, c.string(0) + '\n'); }},
      {"fputs", 2, [](Call& c) { return put(c, c.words[1], c.string(0)); }},
      {"putchar", 1, [](Call& c) { return putCharacter(c, kStdout); }},
      {"putc fputc", 2, [](Call& c) { return putCharacter(c, c.words[1]); }},
      {"write", 3, [](Call& c) { return putBytes(c, c.words[0], c.words[1], c.words[2]); }},
      {"fwrite", 4,
       [](Call& c) {
         return putBytes(c, c.words[3], c.words[0], c.words[1] * c.words[2]) > 0 ? c.words[2] : 0;
       }},
      {"fflush setbuf setvbuf", 1, [](Call&) { return Bits{0}; }},
  };
}

}  // namespace spillway::sim::libc
