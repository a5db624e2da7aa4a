// What a C program finds around it in the interpreter: its globals, its command line, the library,
// and lists of unnamed arguments. A misuse throws `sim::Fault`.
#pragma once

#include <span>
#include <unordered_map>

#include "core/ir/byte_memory.h"
#include "core/libc/libc.h"

namespace spillway::ir {

class CWorld {
 public:
  CWorld(const Program& program, const RunContext& context);

  ByteMemory& memory() { return memory_; }
  /// Gives the globals their addresses and their first values.
  void start();
  Word addressOf(Word global) const { return globals_[global]; }
  /// Null if the address is no function's.
  const std::string* functionAt(Word address) const;
  /// `argc` and `argv`.
  std::array<Word, 2> commandLine();

  Word callLibrary(const std::string& name, std::span<const Word> arguments);
  std::optional<int> exitStatus() const { return libc_.exitStatus(); }

  /// An object of the frame that holds a call's unnamed arguments, each aligned to its size.
  Word pack(std::span<const std::pair<Word, int>> valuesAndSizes);
  void startList(Word list, Word packed);
  /// The address of the next argument, which has so many bytes.
  Word nextOfList(Word list, int bytes);

 private:
  const Program& program_;
  const RunContext& context_;
  ByteMemory memory_;
  sim::Libc libc_;
  sim::Console console_;
  std::vector<Word> globals_;
  std::unordered_map<Word, const std::string*> functions_;
  std::unordered_map<std::string_view, int> libraryNumbers_;
};

}  // namespace spillway::ir
