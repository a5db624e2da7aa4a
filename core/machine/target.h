// All that the passes know about a machine.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/ir/ir.h"
#include "core/machine/code.h"

namespace spillway::machine {

struct Assembly {
  std::string text;  // The whole file, which the simulator and the real assembler both read.
  // For each function, its own labels and instructions, a line each.
  std::vector<std::vector<std::string>> listings;
};

class Target {
 public:
  virtual ~Target() = default;

  /// Selects instructions for a function that has no phis. Every variable becomes one register of
  /// the same name. `k` picks the allocatable set of each class and never changes the calling
  /// convention; a `k` that the machine cannot give is a `UsageError`.
  virtual Function select(const ir::Program& program, const ir::Function& function,
                          std::optional<int> k) const = 0;

  /// Lays out the frames and prints the program. `allocated` follows `program.functions`; it holds
  /// only machine registers, and each of its copies is a single move, load or store.
  virtual Assembly print(const ir::Program& program, std::span<const Function> allocated) const = 0;
};

inline RegClass classOf(ir::Type type) {
  return type == ir::Type::Float ? RegClass::Float : RegClass::Int;
}

}  // namespace spillway::machine
