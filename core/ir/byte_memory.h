// C's memory, as the interpreter keeps it.
//
// Every object has 4 GiB of addresses to itself and lies in their middle. So a plain integer says
// which object a pointer came from, even after it has strayed past either end.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <memory>
#include <stdexcept>
#include <string_view>
#include <unordered_map>

#include "core/ir/ir.h"

namespace spillway::ir {

class ByteMemory {
 public:
  /// The program has misused memory.
  class Misuse : public std::runtime_error {
    using std::runtime_error::runtime_error;
  };

  enum class Kind { Literal, Global, Frame, Heap };

  /// The address of new bytes, all 0. The name must outlive them.
  Word create(Kind kind, std::string_view name, Word size);
  /// Ends the life of an object of this kind, and returns its size.
  Word destroy(Kind kind, Word address);

  /// Gives a new global its first contents, even if it is read-only.
  void initialize(Word address, std::string_view bytes);

  /// Integers of 1, 4 or 8 bytes. Those of 4 have no sign.
  Word load(Word address, int width);
  void store(Word address, int width, Word value);

 private:
  struct Object {
    std::unique_ptr<char, decltype(&std::free)> bytes;
    Word size;
    std::string_view name;
  };

  Object& objectAt(Word address);
  char* bytesAt(Word address, Word count);

  std::unordered_map<Word, Object> objects_;  // By number, whose low bits are the object's kind.
  Word objectsMade_ = 0;
};

}  // namespace spillway::ir
