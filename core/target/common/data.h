// The program's data, as directives for the assembler.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/target/common/symbols.h"

namespace spillway::target {

/// A target's integers and pointers in memory.
struct DataWord {
  std::string_view directive = ".dword";
  int bytes = 8;
  int arrayAlignment = 8;  // Of an object that is at least so large.
};

/// The literals that instructions name: strings, such as printf's formats, and words of 64 bits,
/// which are spelled `=5`. Each is printed once.
class Texts {
 public:
  std::string labelFor(const std::string& literal);
  std::string print() const;

 private:
  std::map<std::string, std::string> labels_;
};

std::string printGlobals(const std::vector<ir::Global>& globals, const DataWord& word,
                         const Symbols& symbols);

}  // namespace spillway::target
