// What the assemblers of RARS and Ripes both accept, going by their tables of directives,
// pseudo-instructions and environment calls.
#pragma once

#include <QString>
#include <string>

namespace spillway::test {

/// The first thing in the text that one of them would refuse or get wrong. Empty if there is none.
QString complaintAbout(const std::string& assembly);

}  // namespace spillway::test
