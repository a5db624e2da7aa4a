// Sets homework, and marks what comes back.
#pragma once

#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "app/workbench/build.h"
#include "app/workbench/teach/roster.h"
#include "core/teach/generator.h"
#include "core/teach/marks.h"
#include "views/formats/frames.h"
#include "views/scenes/teach/sheets.h"

namespace spillway::workbench {

struct Homework {
  teach::Request request;
  std::vector<Student> students;
  std::string folder;
  std::string format = "pdf";  // Of the sheets: one of `kSheetFormats`.
  bool replace = false;        // Even if the folder holds other problems.
};
inline const std::vector<std::string> kSheetFormats = {"pdf", "svg", "png", "tikz"};

formats::Frames framesOf(std::vector<scenes::Sheet> sheets);

/// Writes every file or none. Throws `UsageError`, `FileError` or `Cancelled`.
void writeHomework(
    const Homework& homework, const formats::Progress& progress = [](double) {},
    const std::stop_token& stop = {});

/// Reads the problem. Throws `InputError`.
teach::Marking markingOf(const Source& problem, pipeline::Options options,
                         std::optional<teach::Topic> topic = {});

struct Grading {
  std::string set;                        // A folder that `writeHomework` wrote,
  std::optional<teach::Marking> problem;  // or else the one problem that everybody had,
  std::vector<Student> students;          // and who they are. If nobody, each file is a student.
  pipeline::Options options;
  std::string answers;  // A folder.
  std::string folder;   // For grades.csv, and the feedback.
};

struct Grade {
  Student student;
  std::string answer;  // The name of its file.
  std::string status;  // A verdict, or "missing", "malformed", "unmatched" or "no problem".
  std::string remark;  // The first mistake, or what kept it from being marked.
  std::optional<teach::Marks> marks;
};

/// No answer stops the others. Throws `FileError` if a folder cannot be read or written.
std::vector<Grade> grade(const Grading& grading);

}  // namespace spillway::workbench
