#include "app/workbench/files.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "app/workbench/export_files.h"
#include "core/base/diagnostic.h"
#include "core/base/limits.h"
#include "core/base/pattern.h"
#include "core/base/text.h"

namespace spillway::workbench {
namespace {

FileError failure(const std::string& path, std::string_view action) {
  return FileError(fmt::format("{}: cannot {} it: {}", path, action,
                               lowerCase(std::generic_category().message(errno))));
}

using OpenFile = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

/// For `-` it is the standard stream, which is left open.
OpenFile openFile(const std::string& path, const char* mode, std::FILE* standard) {
  if (path == "-") return {standard, [](std::FILE*) { return 0; }};
  return {std::fopen(path.c_str(), mode), std::fclose};
}

}  // namespace

std::string readBytes(const std::string& path, std::int64_t most) {
  const OpenFile file = openFile(path, "rb", stdin);
  if (!file) throw failure(path, "read");
  std::string bytes;
  for (std::array<char, 1 << 14> buffer; std::ssize(bytes) < most && std::feof(file.get()) == 0;) {
    const auto wanted = std::min<std::size_t>(buffer.size(), most - bytes.size());
    bytes.append(buffer.data(), std::fread(buffer.data(), 1, wanted, file.get()));
    if (std::ferror(file.get()) != 0) throw failure(path, "read");
  }
  return bytes;
}

std::string checkedText(std::string text) {
  // With -g, clang's comment on a `.byte` may be the byte itself.
  static const Pattern kRawByte(R"((\t\.byte\t\d+) +# \0(?=\r?\n))");
  if (text.find('\0') != std::string::npos) text = kRawByte.replace(text, "$1");
  const std::size_t bad = text.find('\0');
  if (bad == std::string::npos) return text;
  const std::string_view before = std::string_view(text).substr(0, bad);
  throw InputError(
      {static_cast<int>(std::ranges::count(before, '\n')) + 1,
       codePointCount(before.substr(before.rfind('\n') + 1)) + 1, 1},
      "this is not UTF-8 text, nor UTF-16 with a byte-order mark: save the file as UTF-8 "
      "(in Excel, \"CSV UTF-8\")");
}

std::string textIn(std::string_view bytes) {
  if (std::ssize(bytes) > limits::kFileBytes)
    throw InputError(
        {}, fmt::format("the file is larger than the limit of {} MiB", limits::kFileBytes >> 20));
  return decode(bytes);
}

std::string readText(const std::string& path) {
  return textIn(readBytes(path, limits::kFileBytes + 1));
}

bool putBytes(const std::string& path, std::string_view bytes, const char* mode) {
  const OpenFile file = openFile(path, mode, stdout);
  return file && std::fwrite(bytes.data(), 1, bytes.size(), file.get()) == bytes.size() &&
         std::fflush(file.get()) == 0 && (isStream(path) || fdatasync(fileno(file.get())) == 0);
}

void writeFile(const std::string& path, std::string_view bytes, const Loss& loss) {
  if (!isStream(path)) {
    FileBatch batch;
    batch.add(path, bytes, loss);
    return batch.commit();
  }
  std::fflush(stdout);
  // /dev/stdout may lead to a file that has something in it already.
  if (!putBytes(path, bytes, "ab")) throw failure(path, "write");
}

void makeFolder(const std::string& path) {
  std::error_code error;
  std::filesystem::create_directories(path, error);
  if (error) throw FileError(fmt::format("{}: cannot make this folder", path));
}

TemporaryFolder::TemporaryFolder(const std::filesystem::path& prefix) {
  std::string name = prefix.string() + "XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw std::system_error(errno, std::generic_category());
  path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace spillway::workbench
