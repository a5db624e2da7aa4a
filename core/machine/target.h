// All that the passes know about a machine.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/ir/ir.h"
#include "core/machine/code.h"

namespace spillway::select {
struct Request;
}

namespace spillway::machine {

/// An instruction of an allocated function: `blocks[block].code[index]`.
struct Position {
  BlockId block;
  int index = -1;

  bool valid() const { return block.valid(); }
  friend auto operator<=>(const Position&, const Position&) = default;
};

/// Some bytes of a function's frame.
struct FramePart {
  enum class Kind { Incoming, ReturnAddress, Saved, Storage, Spill, Outgoing };
  Kind kind = Kind::Spill;
  int offset = 0;  // From the stack pointer as it is at the function's first instruction.
  int bytes = 8;
  std::string name;                        // Of a saved register, or of storage.
  Slot slot;                               // Of a spill.
  std::shared_ptr<const ir::Shape> shape;  // Of storage.
};

/// How one function was printed, for those who watch it run.
struct Layout {
  int firstLine = 0;  // In the text, from 1. The lines of the listing follow it without a gap.
  // For each line of the listing, the instruction that it is part of. An epilogue is part of its
  // return; labels, the prologue and stubs for faults have none.
  std::vector<Position> origins;
  std::vector<FramePart> frame;  // In any order.
  int frameBytes = 0;            // By how much the prologue lowers the stack pointer.
};

struct Assembly {
  std::string text;  // The whole file, which the simulator and the real assembler both read.
  // For each function, its own labels and instructions, a line each.
  std::vector<std::vector<std::string>> listings;
  std::vector<Layout> layouts;  // For each function.
};

/// Numbers the lines of a text that only grows.
class LineCounter {
 public:
  /// The number of the line that would be added next.
  int next(const std::string& text) {
    for (; counted_ < text.size(); ++counted_) line_ += text[counted_] == '\n' ? 1 : 0;
    return line_;
  }

 private:
  std::size_t counted_ = 0;
  int line_ = 1;
};

class Target {
 public:
  virtual ~Target() = default;

  /// Selects instructions for a function that has no phis. Every variable becomes one register of
  /// the same name. `k` picks the allocatable set of each class and never changes the calling
  /// convention; a `k` that the machine cannot give is a `UsageError`. The request may be null.
  virtual Function select(const ir::Program& program, const ir::Function& function,
                          std::optional<int> k, const select::Request* request) const = 0;

  /// Lays out the frames and prints the program. `allocated` follows `program.functions`; it holds
  /// only machine registers, and each of its copies is a single move, load or store.
  virtual Assembly print(const ir::Program& program, std::span<const Function> allocated) const = 0;
};

inline RegClass classOf(ir::Type type) {
  return ir::isFloat(type) ? RegClass::Float : RegClass::Int;
}

}  // namespace spillway::machine
