// A title above a file of any format, as when it is pasted from an exercise sheet.
#pragma once

#include <string_view>

namespace spillway::front {

/// The first line, if it could be a title, and else nothing. It may also be good input, such as
/// `Graph 1:`, so it is to be skipped only if the file cannot be read with it.
std::string_view possibleTitle(std::string_view text);

}  // namespace spillway::front
