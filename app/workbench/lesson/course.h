// The course and the glossary, which are built into both programs.
#pragma once

#include <span>
#include <string>

#include "app/workbench/lesson/lesson.h"
#include "views/scenes/common/glossary.h"

namespace spillway::workbench {

struct CourseLesson {
  int week;           // From 1.
  std::string theme;  // Of its week.
  std::string name;   // Such as "01-liveness".
  std::string text;
  Lesson lesson;
};

/// In the order in which they are taken.
std::span<const CourseLesson> course();

const scenes::Glossary& glossary();

}  // namespace spillway::workbench
