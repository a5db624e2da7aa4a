#include "core/base/diagnostic.h"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>

namespace spillway {
namespace {

std::mutex fileMutex;
std::vector<std::string> fileNames;

}  // namespace

int fileNamed(const std::string& name) {
  const std::scoped_lock lock(fileMutex);
  const auto known = std::ranges::find(fileNames, name) - fileNames.begin();
  if (known == std::ssize(fileNames)) fileNames.push_back(name);
  return static_cast<int>(known) + 1;
}

std::string nameOfFile(int file) {
  const std::scoped_lock lock(fileMutex);
  return fileNames.at(file - 1);
}

std::string describe(std::string_view file, const Diagnostic& diagnostic) {
  const SourceSpan& span = diagnostic.span;
  if (span.line == 0) return fmt::format("{}: {}", file, diagnostic.message);
  return fmt::format("{}:{}:{}: {}", span.file == 0 ? std::string(file) : nameOfFile(span.file),
                     span.line, std::max(span.column, 1), diagnostic.message);
}

}  // namespace spillway
