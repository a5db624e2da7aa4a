// Replaces a series of files, all of them or none.
#pragma once

#include <QByteArray>
#include <QTemporaryDir>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace spillway::workbench {

/// The new files wait in a hidden folder beside the old ones until `commit`. Without it nothing
/// changes, and nothing is left behind. Each member throws `FileError`.
class FileBatch {
 public:
  /// Fails at once if the file could not be replaced. A device, a pipe and `-` are written as they
  /// come, since they cannot be.
  void expect(const std::string& path);
  void add(const std::string& path, const QByteArray& bytes);
  void commit();

 private:
  struct File {
    std::string path;              // As the user gave it.
    std::filesystem::path target;  // Past any symbolic link.
    std::filesystem::path fresh;   // Empty for what cannot be replaced.
  };

  std::map<std::filesystem::path, QTemporaryDir> folders_;  // For each folder of a target.
  std::map<std::string, File> files_;
  std::vector<const File*> added_;
};

}  // namespace spillway::workbench
