// What the source says of the bytes of an object, so that a picture of memory can name its parts.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/base/execution.h"

namespace spillway::ir {

struct Shape {
  enum class Kind { Bytes, Signed, Unsigned, Character, Single, Double, Address, Array, Record };
  struct Field {
    std::string name;  // Empty for a struct or a union that has none.
    Word offset = 0;
    std::shared_ptr<const Shape> shape;
  };
  Kind kind = Kind::Bytes;
  Word size = 0;
  std::vector<Field> fields;  // In order, and none overlaps another. An array has one: its element.
};

/// Bytes in a function's frame, for an array, a struct or a variable whose address is taken.
struct Storage {
  std::string name;  // One word, unique in its function.
  Word size = 0;
  std::shared_ptr<const Shape> shape;
};

/// A part that has no parts.
struct Scalar {
  std::string path;  // As in "[2].next". Empty for the whole object, and for bytes with no name.
  Word offset = 0;
  int bytes = 0;
  Shape::Kind kind = Shape::Kind::Bytes;
};

/// Requires: the offset is within the shape.
Scalar scalarAt(const Shape& shape, Word offset);

}  // namespace spillway::ir
