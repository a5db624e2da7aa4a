// Where the tests find the project's samples and the outside corpus.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace spillway::test {

std::filesystem::path sourcePath(std::string_view relative);
std::filesystem::path corpusPath(std::string_view relative);
bool hasCorpus();

/// The files with this extension at any depth under a folder, sorted. None if it is absent.
std::vector<std::filesystem::path> filesUnder(const std::filesystem::path& folder,
                                              std::string_view extension);
std::string contentsOf(const std::filesystem::path& file);

}  // namespace spillway::test

#define SKIP_WITHOUT_CORPUS() \
  if (!spillway::test::hasCorpus()) QSKIP("the outside corpus is absent")
