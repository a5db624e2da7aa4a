// C's memory, as the interpreter keeps it.
//
// Every object has a margin of unused addresses on each side. So a plain integer says which object
// a pointer came from, even after it has strayed past either end. With 64-bit addresses the margins
// are 2 GiB; with 32 there is room for little more than the object's own size.
//
// Each kind of object has a part of the address space, and takes its addresses in turn. An address
// is used again only when the part's end has been reached, so a stale pointer finds nothing.
#pragma once

#include <array>
#include <cstdlib>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string_view>

#include "core/ir/ir.h"
#include "core/libc/address_space.h"

namespace spillway::ir {

/// A misuse throws `sim::Fault`.
class ByteMemory final : public sim::AddressSpace {
 public:
  using Address = sim::Address;
  enum class Kind { Literal, Global, Frame, Heap };

  explicit ByteMemory(WordSize word);

  /// The address of new bytes, all 0, or 0 if there is no room. The name must outlive them. In a
  /// frame or on the heap they have no value yet.
  Address create(Kind kind, std::string_view name, Word size);
  /// Ends the life of an object of this kind.
  void destroy(Kind kind, Address address);
  /// Gives a new global its first contents, even if it is read-only.
  void initialize(Address address, std::string_view bytes);

  /// An integer of up to 8 bytes, without a sign. Nothing if none of its bytes has a value.
  std::optional<Word> load(Address address, int width);
  void store(Address address, int width, std::optional<Word> value);

  int pointerBytes() const override { return word_.bytes(); }
  Address map(std::uint64_t size) override;
  Address allocate(std::uint64_t size) override;
  void free(Address address) override { destroy(Kind::Heap, address); }
  std::uint64_t sizeOfBlock(Address address) override;
  void read(Address address, void* into, std::uint64_t size) override;
  void write(Address address, std::string_view bytes) override;
  void fill(Address address, char byte, std::uint64_t size) override;
  void move(Address to, Address from, std::uint64_t size) override;

  static constexpr std::string_view kBlock = "a block from malloc";

 private:
  struct Object {
    // Its bytes, and then one for each that says whether it has a value.
    std::unique_ptr<char, decltype(&std::free)> bytes;
    Kind kind;
    Word address;
    Word size;
    std::string_view name;
  };

  struct Stretch {
    char* bytes;
    char* areSet;
    bool isAlwaysSet;
  };

  struct Part {
    Word begin = 0;
    Word end = 0;
    Word next = 0;
    Word used = 0;  // No object has had an address from here on.
  };

  Word marginFor(Word size) const;
  Word beginOf(const Object& object) const { return object.address - marginFor(object.size); }
  Part& partFor(Kind kind);
  std::optional<Word> findRoom(const Part& part, Word from, Word extent) const;
  std::map<Word, Object>::iterator objectAt(Word address);
  Stretch stretchAt(Address address, std::uint64_t count, bool isWritten);

  WordSize word_;
  Word liveBytes_ = 0;
  std::array<Part, 3> parts_;       // For literals and globals, for frames, and for the heap.
  std::map<Word, Object> objects_;  // By where their upper margins end.
};

}  // namespace spillway::ir
