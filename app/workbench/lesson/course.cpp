#include "app/workbench/lesson/course.h"

#include <QDir>
#include <vector>

#include "app/workbench/files.h"
#include "app/workbench/lesson/lesson_file.h"

namespace spillway::workbench {

std::span<const CourseLesson> course() {
  static const std::vector<CourseLesson> kLessons = [] {
    std::vector<CourseLesson> lessons;
    for (const QFileInfo& file : QDir(":/course").entryInfoList(QDir::Files, QDir::Name)) {
      const std::string text = readText(file.filePath().toStdString());
      lessons.push_back({file.baseName().toStdString(), text, readLesson(text)});
    }
    return lessons;
  }();
  return kLessons;
}

const scenes::Glossary& glossary() {
  static const scenes::Glossary kGlossary(readText(":/docs/glossary.md"));
  return kGlossary;
}

}  // namespace spillway::workbench
