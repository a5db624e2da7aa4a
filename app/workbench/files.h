// Reading and writing users' files.
#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>

#include "app/workbench/outputs.h"
#include "app/workbench/unicode.h"

namespace spillway::workbench {

/// A file could not be read or written. The message names it.
class FileError : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The file's first bytes. `-` is standard input. Throws `FileError`.
std::string readBytes(const std::string& path, std::int64_t most);
/// Throws `InputError` at a null, which stands for what could not be decoded.
std::string checkedText(std::string text);
/// That of a file's bytes. Throws `InputError`.
std::string textIn(std::string_view bytes);
/// `-` is standard input. Throws `FileError` or `InputError`.
std::string readText(const std::string& path);

/// The file is replaced whole or not at all. `-` is standard output. Throws `FileError`, or
/// `UsageError` if `guardOutput` refuses.
void writeFile(const std::string& path, std::string_view bytes, const Loss& loss = lossUnlessBuilt);

inline bool exists(const std::string& path) {
  std::error_code absent;
  return std::filesystem::exists(path, absent);
}
inline bool isFile(const std::string& path) {
  std::error_code absent;
  return std::filesystem::is_regular_file(path, absent);
}

/// It goes, with all that is in it, when this does.
class TemporaryFolder {
 public:
  /// Its name begins with `prefix`. Throws `std::system_error`.
  explicit TemporaryFolder(const std::filesystem::path& prefix);
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

/// Returns whether all of it was written. If not, `errno` says why.
bool putBytes(const std::string& path, std::string_view bytes, const char* mode);

/// With those above it. Throws `FileError`.
void makeFolder(const std::string& path);

}  // namespace spillway::workbench
