// What the workbench gets from ICU and spdlog on the desktop. A browser decodes its own files, and
// a page keeps no log.
#include "app/workbench/files.h"
#include "app/workbench/log.h"
#include "core/base/text.h"

namespace spillway::workbench {

std::string decode(std::string_view bytes) { return checkedText(std::string(bytes)); }

/// Only ASCII is folded, which serves to find a step by its words.
std::string caseFolded(std::string_view text) { return lowerCase(text); }

void logWarning(std::string_view) {}
void logPass(std::string_view, std::string_view, std::chrono::nanoseconds) {}

}  // namespace spillway::workbench
