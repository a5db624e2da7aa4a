// Marking on upload, by Gradescope.
#pragma once

#include <string>

namespace spillway::workbench {

/// Writes the zip for a folder of homework, and returns its path. It has the problems, and this
/// program with every library that it has loaded, so it needs nothing of the image that runs it.
/// It has no key. Throws `FileError` or `UsageError`.
std::string writeAutograder(const std::string& folder);

/// Marks the submission in a folder that is laid out as the site's /autograder is. Throws
/// `FileError`.
void autograde(const std::string& root);

}  // namespace spillway::workbench
