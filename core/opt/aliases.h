// Whether two accesses of one function may touch the same memory.
//
// They cannot if their addresses come from two different objects: globals, locals or allocations.
// Nor can they if they are one base and two literals that keep them apart.
#pragma once

#include "core/ir/ir.h"

namespace spillway::opt {

class Aliases {
 public:
  enum class Answer { Apart, Maybe, Same };

  /// A variable that is written once is dominated by that write wherever it is read. `Same`, and
  /// `Apart` by literals, hold while the base keeps its value.
  explicit Aliases(const ir::Function& function);

  Answer of(const ir::Instruction& a, const ir::Instruction& b) const;
  /// Whether the instruction may change what the load finds.
  bool disturbs(const ir::Instruction& in, const ir::Instruction& load) const;
  /// Whether it is of the start of a global or a local, so that it cannot fault.
  bool isSafe(const ir::Instruction& load) const;

  static bool loads(const ir::Instruction& in);
  static bool stores(const ir::Instruction& in);

 private:
  static constexpr int kNotYet = -1;
  static constexpr int kUnknown = -2;

  struct Facts {
    int object = kNotYet;
    int writes = 0;
    ir::VarId base;  // It is this plus `offset`.
    Word offset = 0;
    bool isStart = false;
  };
  struct Location {
    ir::VarId base;
    ir::VarId index;
    Word offset = 0;
    int width = 1;  // 0 if its offset is too large to reckon with.
  };

  int objectOf(const ir::Operand& operand) const {
    return operand.isVar() ? facts_[operand.var].object : kUnknown;
  }
  int objectFrom(const ir::Instruction& in, std::size_t dest, int site) const;
  Location locationOf(const ir::Instruction& access) const;

  IdVector<ir::VarId, Facts> facts_;
};

}  // namespace spillway::opt
