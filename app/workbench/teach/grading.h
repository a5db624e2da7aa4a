// Marks what a class has handed in.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/workbench/teach/gradebook.h"
#include "core/teach/marks.h"

namespace spillway::workbench {

struct Grading {
  std::string set;                        // A folder that `writeHomework` wrote, or else the file
  std::optional<teach::Marking> problem;  // of the one problem that everybody had,
  std::vector<Student> students;          // and who they are. If nobody, whoever handed in.
  std::string roster;                     // Where they were read from.
  pipeline::Options options;
  teach::Rubric rubric;          // Changes to that of a folder's problems.
  std::string answers;           // A folder or a zip.
  std::string folder;            // For the grades, the feedback and the summary.
  Gradebook::Request gradebook;  // With no path, there is none.
  bool replace = false;          // Even marks that were edited.
};

struct Grade {
  Student student;     // Nameless for a file that is nobody's.
  std::string answer;  // Its path among the answers.
  /// A verdict, or "missing", "malformed", "ambiguous", "unmatched" or "no problem".
  std::string status;
  std::string remark;  // The first mistake, or what kept it from being marked.
  std::optional<teach::Marks> marks;
  std::string feedback;
  std::vector<std::string> notes;  // For the lecturer alone.
  std::string problem;             // Its file.

  /// Of full marks, from 0 to 1. None if it was not marked either way.
  std::optional<double> share() const;
};

struct Graded {
  std::vector<Grade> grades;       // The students in their order, and then the unmatched files.
  std::string gradebook;           // What was entered there, in words.
  std::vector<std::string> notes;  // On the gradebook's rows.
};

/// Writes every file or none. No answer stops the others. Throws `FileError` or `UsageError`.
Graded grade(const Grading& grading);

}  // namespace spillway::workbench
