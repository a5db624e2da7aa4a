#include "app/workbench/lesson/course.h"

#include <fmt/format.h>

#include "app/workbench/lesson/lesson_file.h"
#include "core/base/text.h"
#include "resources/embedded.h"

namespace spillway::workbench {

std::span<const CourseLesson> course() {
  static const std::vector<CourseLesson> kLessons = [] {
    std::vector<CourseLesson> lessons;
    int week = 0;
    for (const std::string_view line : splitWords(embedded("course/weeks.txt"), "\n")) {
      const std::size_t colon = line.find(':');
      ++week;
      for (const std::string_view name : splitWords(line.substr(colon + 1), " ")) {
        const std::string text(embedded(fmt::format("course/{}.spillway", name)));
        lessons.push_back(
            {week, std::string(line.substr(0, colon)), std::string(name), text, readLesson(text)});
      }
    }
    return lessons;
  }();
  return kLessons;
}

const scenes::Glossary& glossary() {
  static const scenes::Glossary kGlossary(embedded("docs/reference/glossary.md"));
  return kGlossary;
}

}  // namespace spillway::workbench
