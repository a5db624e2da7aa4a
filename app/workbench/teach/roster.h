// Lists of students, as a text editor, a spreadsheet or a course's web site saves them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace spillway::workbench {

inline constexpr int kMostStudents = 10'000;

struct Student {
  std::string name;
  std::string id;
  std::string stem;  // Of the names of the student's files. No two of a list have the same.
};

/// Rows of cells, split at whichever of tab, semicolon and comma the first row with any has. Throws
/// `InputError`.
std::vector<std::vector<std::string>> readCsv(std::string_view text);

/// Throws `InputError`.
std::vector<Student> readRoster(std::string_view text);
/// "Student 001" and so on.
std::vector<Student> numberedStudents(int count);

/// Letters and digits in lower case, without the Latin alphabet's accents, and hyphens between.
std::string stemOf(const std::string& name);

}  // namespace spillway::workbench
