#include "tests/support/files.h"

#include <algorithm>
#include <fstream>
#include <iterator>
#include <stdexcept>

namespace spillway::test {

namespace fs = std::filesystem;

fs::path sourcePath(std::string_view relative) { return fs::path(SPILLWAY_SOURCE) / relative; }
fs::path corpusPath(std::string_view relative) { return fs::path(SPILLWAY_CORPUS) / relative; }
bool hasCorpus() { return fs::is_directory(SPILLWAY_CORPUS); }

std::vector<fs::path> filesUnder(const fs::path& folder, std::string_view extension) {
  std::vector<fs::path> files;
  if (!fs::is_directory(folder)) return files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder))
    if (entry.path().extension() == extension) files.push_back(entry.path());
  std::ranges::sort(files);
  return files;
}

std::string contentsOf(const fs::path& file) {
  std::ifstream stream(file, std::ios::binary);
  if (!stream) throw std::runtime_error("cannot read " + file.string());
  return {std::istreambuf_iterator<char>(stream), {}};
}

}  // namespace spillway::test
