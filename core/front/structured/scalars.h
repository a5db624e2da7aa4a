// Writes the IR for structured SSA's assignments, with one variable for each scalar of a tensor.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/base/text.h"
#include "core/front/structured/ssa.h"

namespace spillway::structured {

using Operands = std::vector<ir::Operand>;

class ScalarCode {
 public:
  ScalarCode(const Body& body, ir::Function& function, std::vector<ir::Global>& globals);

  BlockId block;    // Where instructions go,
  SourceSpan span;  // and the source that they come from.

  void add(ir::Instruction instruction);
  void lower(const Assignment& assignment);

  /// `v` becomes `v.x` and `v.y`; `m` becomes `m.xx`, `m.xy` and so on, row by row.
  const std::vector<ir::VarId>& scalarsOf(VarId var);
  /// The scalars of each in turn. This looks through the LIT of an integer temporary.
  Operands operandsOf(std::span<const VarId> vars);
  ir::VarId addVariable(const std::string& name, ir::Type type);
  ir::Operand compute(ir::Op op, ir::Type type, Operands args);

  /// The scalars lie eight bytes apart, from `firstWord` such places past the address.
  void load(VarId var, const ir::Operand& address, int firstWord = 0);
  void store(VarId var, const ir::Operand& address, int firstWord = 0);
  ir::Operand addressOfResult();

 private:
  void lowerOperation(ir::Op op, const Assignment& assignment);
  void lowerOnEachElement(ir::Op op, const Assignment& assignment);
  void lowerTensorOp(TensorOp op, const Assignment& assignment);
  void copy(VarId to, const std::vector<ir::VarId>& from);
  void sumOfProducts(ir::VarId result, const Operands& left, const Operands& right);
  std::string fresh(const std::string& name);
  ir::Size sizeInMemoryOf(VarId var) const {
    return body_.variables[var].type.element == ir::Type::Single ? ir::Size::F32 : ir::Size::Word;
  }
  ir::Operand wordAt(const ir::Operand& address, int word);

  const Body& body_;
  ir::Function& function_;
  std::vector<ir::Global>& globals_;
  std::optional<NamePool> names_;  // Most functions need no new name.
  int size_ = 0;
  int temporaries_ = 0;
  IdVector<VarId, std::vector<ir::VarId>> scalars_;
  IdVector<VarId, std::optional<Word>> literal_;
  IdVector<VarId, bool> isCopied_;  // By a phi or a VAR, which need a variable.
};

}  // namespace spillway::structured
