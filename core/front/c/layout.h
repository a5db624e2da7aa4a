// Where the members of a struct or a union lie. RISC-V and x86-64 agree on this.
#pragma once

#include <optional>

#include "core/front/c/types.h"

namespace spillway::front::c {

class Layout {
 public:
  Layout(Record& record, ir::WordSize word) : record_(record), word_(word) {}

  /// A bit-field has a width. One with no name only takes up room.
  void add(const std::string& name, const Type& type, std::optional<int> width);
  void finish();

  Word bytesSoFar() const { return end_ / 8; }

 private:
  void addLeaves(const Type& type, Word offset);
  void listScalars();

  Record& record_;
  ir::WordSize word_;
  Word end_ = 0;  // In bits.
  ir::Aggregate passing_;
};

/// The numbers of the members that lead to the one of this name, through any that have none. Empty
/// if there is no such member.
std::vector<int> pathTo(const Record& record, std::string_view name);

/// Whether the byte at this offset is part of no member. Requires: its size is a constant.
bool isPadding(const Type& type, Word offset, ir::WordSize word);

/// Requires: its size is a constant.
std::shared_ptr<const ir::Shape> shapeOf(const Type& type, ir::WordSize word);

}  // namespace spillway::front::c
