// A row of opcodes.h, completed. There is one object for each form, and it lasts for ever.
#pragma once

#include <string>

#include "core/machine/code.h"
#include "core/target/x86/syntax.h"

namespace spillway::target::x86 {

/// What stands for a row's `{}`. For an address, it also says which uses play which part.
struct Filling {
  std::string text;
  int base = -1;  // As in `Effects`.
  int offset = -1;
  bool subtracts = false;
  int storage = -1;  // A symbol, which the next two uses place: storage number n, plus some bytes.
};

/// Its `pattern` is for listings, and so is in the user's syntax.
struct Form : machine::Opcode {
  std::string printed;  // In AT&T's syntax, with its guard if it has one.
  int storage = -1;     // As in `Filling`.
};

const Form& formOf(const machine::Opcode& row, Syntax syntax, const Filling& filling = {});

}  // namespace spillway::target::x86
