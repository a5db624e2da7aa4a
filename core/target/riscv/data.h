// The program's data, as directives for the assembler.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/ir/ir.h"

namespace spillway::target::riscv {

/// The string literals that instructions name, such as printf's formats. Each is printed once.
class Texts {
 public:
  std::string labelFor(const std::string& literal);
  std::string print() const;

 private:
  std::map<std::string, std::string> labels_;
};

std::string printGlobals(const std::vector<ir::Global>& globals);

}  // namespace spillway::target::riscv
