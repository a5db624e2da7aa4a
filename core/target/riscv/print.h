// Prints allocated code as one file that the GNU assembler accepts.
#pragma once

#include <functional>
#include <span>
#include <string>

#include "core/machine/target.h"
#include "core/target/riscv/variant.h"

namespace spillway::target::riscv {

/// `libraryFor` gives what must follow the program's text to make it whole.
machine::Assembly print(const ir::Program& program, std::span<const machine::Function> allocated,
                        const Variant& variant, const std::string& heading,
                        const std::function<std::string(std::string_view text)>& libraryFor);

}  // namespace spillway::target::riscv
