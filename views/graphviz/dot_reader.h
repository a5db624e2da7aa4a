// Reads interference graphs written in DOT.
#pragma once

#include <string_view>
#include <vector>

#include "core/front/graph_file.h"

namespace spillway::graphviz {

/// Every graph in the text, which must be valid UTF-8. Throws InputError.
std::vector<front::GraphFile> readDot(std::string_view text, Notes& notes);

}  // namespace spillway::graphviz
