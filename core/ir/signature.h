// What a calling convention needs to know of a C function, beyond the types of its values.
//
// The IR passes a struct as the address of a copy in the caller's frame. A function that returns
// one stores it where its first parameter points. Selection turns both into the platform's way.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/base/execution.h"

namespace spillway::ir {

/// A struct or a union.
struct Aggregate {
  /// No convention puts more than this in registers.
  static constexpr Word kMostInRegisters = 16;

  struct Leaf {
    int offset = 0;
    int bytes = 0;
    bool isFloat = false;

    auto operator<=>(const Leaf&) const = default;
  };

  Word size = 0;
  int alignment = 1;
  std::vector<Leaf> leaves;    // Its scalars, in order, unless it is too large for registers.
  bool hasOnlyNumbers = true;  // And no pointer, union or array without a length.
};

struct Signature {
  std::vector<const Aggregate*> arguments;  // Null for a scalar.
  const Aggregate* result = nullptr;
  std::optional<std::size_t> named;  // How many arguments come before `...`, if it has that.
  std::vector<std::shared_ptr<const Aggregate>> kept;  // What the pointers above point to.

  const Aggregate* keep(const std::shared_ptr<const Aggregate>& aggregate) {
    return kept.emplace_back(aggregate).get();
  }
  const Aggregate* at(std::size_t index) const {
    return index < arguments.size() ? arguments[index] : nullptr;
  }
  bool isNamed(std::size_t index) const { return !named || index < *named; }
};

/// Stands for a null pointer to one.
inline const Signature kPlainSignature;

}  // namespace spillway::ir
