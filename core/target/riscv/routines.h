// The text of the run-time library, in pieces that are printed only when needed.
#pragma once

#include <span>
#include <string_view>

namespace spillway::target::riscv::runtime {

struct Routine {
  std::string_view symbol;
  std::string_view text;
};

/// A routine names only routines that come after it.
std::span<const Routine> allRoutines();

}  // namespace spillway::target::riscv::runtime
