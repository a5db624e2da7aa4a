// Structured SSA as text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/front/structured/ssa.h"

namespace spillway::structured {

/// In capitals, as Diderot has them: "JOIN", "SIMPLE".
std::string_view nameOf(Node::Kind kind);
std::string_view nameOf(Statement::Kind kind);
/// "int", "double", "vec3" or "mat2".
std::string nameOf(Type type);

/// The right-hand side, on operands that are already spelled.
std::string spell(const Body& body, const Assignment& assignment, std::vector<std::string> args);

/// The tree, indented, with what each node holds.
std::string print(const Body& body);

}  // namespace spillway::structured
