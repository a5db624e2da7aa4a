// Reads one operand, in AT&T's syntax or in Intel's.
#pragma once

#include <string>
#include <string_view>

#include "core/sim/x86/isa.h"

namespace spillway::sim::x86 {

struct Operand {
  Place place = kNowhere;
  int bytes = 0;           // 0 if the operand does not say.
  std::string expression;  // An immediate or a displacement, not yet evaluated.
  Place base = kNowhere;
  Place index = kNowhere;
  int scale = 1;
};

// Both throw `InputError`. An address must have a base, which may be rip, since the stock toolchain
// makes programs that can be loaded anywhere.
Operand readAtt(std::string_view text, int line);
Operand readIntel(std::string_view text, int line);

}  // namespace spillway::sim::x86
