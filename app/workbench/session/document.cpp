#include "app/workbench/session/document.h"

#include "app/workbench/files.h"
#include "app/workbench/lesson/lesson_file.h"
#include "core/base/pattern.h"

namespace spillway::workbench {
namespace {

constexpr const char* kOpenFile = "the file that is open";

/// Empty if it cannot be read.
std::string bytesOnDisk(const std::string& path) {
  try {
    return isFile(path) ? readBytes(path, limits::kFileBytes) : "";
  } catch (const FileError&) {
    return {};
  }
}

}  // namespace

void Document::begin(const Lesson& lesson, const std::string& path) {
  path_ = path;
  onDisk_ = bytesOnDisk(path);
  file_.clear();
  file_.add(path, kOpenFile);
  lessonTitle_ = lesson.title;
  source_ = lesson.source;
  crlf_ = source_.text.find("\r\n") != std::string::npos;
  if (crlf_) source_.text = Pattern("\r\n", Pattern::Of::Bytes).replace(source_.text, "\n");
  source_.format = source_.formatToRead();
  // Where the text tells its own format, any other notation can be pasted over it.
  keepsFormat_ = source_.format != front::formatOf(isLesson() ? "" : path_, source_.text);
}

std::string Document::title() const {
  if (path_.empty() && !lessonTitle_.empty()) return lessonTitle_;
  return std::filesystem::path(path_.empty() ? source_.name : path_).filename();
}

bool Document::isLesson() const { return hasLessonExtension(path_); }

void Document::setText(std::string text) {
  source_.text = std::move(text);
  if (!keepsFormat_) source_.format = front::formatOf(isLesson() ? "" : path_, source_.text);
}

std::string Document::bytes() const {
  return crlf_ ? Pattern("\n", Pattern::Of::Bytes).replace(source_.text, "\r\n") : source_.text;
}

bool Document::isChangedOnDisk() const {
  const std::string now = bytesOnDisk(path_);
  return !now.empty() && now != onDisk_;
}

bool Document::saveTo(const std::string& path, Lesson whole) {
  const bool asLesson = hasLessonExtension(path);
  // Only the whole of the document may take its file's place.
  if (asLesson == isLesson()) file_.clear();
  try {
    asLesson ? saveLesson(path, whole, noLoss) : writeFile(path, bytes(), noLoss);
  } catch (...) {
    file_.add(path_, kOpenFile);
    throw;
  }
  file_.add(path_, kOpenFile);
  if (!asLesson && (isLesson() || !whole.bookmarks.empty())) return false;

  // A new extension may mean another format.
  if (!asLesson) whole.source = source_.savedAs(path);
  if (!asLesson && !keepsFormat_) whole.source.format.reset();
  const bool crlf = crlf_;
  begin(whole, path);
  crlf_ = crlf;
  return true;
}

}  // namespace spillway::workbench
