#include "core/target/riscv/variant.h"

namespace spillway::target::riscv {

std::optional<SourceSpan> firstIn(const ir::Function& function,
                                  std::initializer_list<ir::Type> types) {
  const auto isWanted = [&](ir::VarId var) {
    return var.valid() && std::ranges::count(types, function.variables[var].type) > 0;
  };
  for (const ir::VarId parameter : function.parameters)
    if (isWanted(parameter)) return function.variables[parameter].span;
  for (const ir::Block& block : function.blocks)
    for (const ir::Instruction& in : block.code)
      if (std::ranges::any_of(in.dests, isWanted) ||
          std::ranges::any_of(in.args, isWanted, &ir::Operand::var))
        return in.span.line > 0 ? in.span : function.span;
  return std::nullopt;
}

}  // namespace spillway::target::riscv
