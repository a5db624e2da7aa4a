// Instruction selection for the textbook machine, whose instructions textbook.h lists.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/ir/ir.h"
#include "core/machine/code.h"

namespace spillway::target::book {

/// One machine instruction for each instruction that the source spells out.
machine::Function select(const ir::Program& program, const ir::Function& function,
                         std::optional<int> k);

/// A name as one word of the printed program. Different names stay different.
std::string asWord(std::string_view name);

}  // namespace spillway::target::book
