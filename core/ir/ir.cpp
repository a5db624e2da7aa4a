#include "core/ir/ir.h"

#include <algorithm>

namespace spillway::ir {

const Function* Program::find(const std::string& name) const {
  const auto found = std::ranges::find(functions, name, &Function::name);
  return found == functions.end() ? nullptr : &*found;
}

}  // namespace spillway::ir
