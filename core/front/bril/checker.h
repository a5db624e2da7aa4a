// Checks the names, the operand counts and the types of a Bril function.
#pragma once

#include <string_view>
#include <unordered_map>

#include "core/front/bril/syntax.h"

namespace spillway::front::bril {

using Functions = std::unordered_map<std::string_view, const Function*>;
using Types = std::unordered_map<std::string_view, Type>;

/// What a phi of the older SSA form names on an edge where it has no value.
inline constexpr std::string_view kNoValue = "__undefined";

/// The type of each variable. Labels are left to the BlockBuilder.
Types check(const Function& function, const Functions& functions);

/// The IR's operation for one of Bril's.
ir::Op operationOf(const Item& instruction);

/// The literal as a value of this type.
Word valueOf(const Literal& literal, Type type);

}  // namespace spillway::front::bril
