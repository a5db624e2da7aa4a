#include "app/workbench/teach/download.h"

#include <fmt/format.h>
#include <sys/stat.h>
#include <zip.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "app/workbench/files.h"
#include "app/workbench/teach/results_folder.h"
#include "core/base/diagnostic.h"
#include "core/base/pattern.h"
#include "core/base/text.h"

namespace spillway::workbench {
namespace {

namespace fs = std::filesystem;

constexpr int kMostFiles = 100'000;
constexpr std::size_t kLongestPath = 1000;
constexpr std::int64_t kMostMebibytesInAll = 1024;
constexpr const char* kLink = "it is a link, and links are not followed";

/// What systems, editors and tools leave about. But whoever has no first name may be ". Ada".
bool isClutter(const std::string& path) {
  static const Pattern clutter(
      R"((^|/)(\.(?!\.?(/|$)| )|~\$|(__MACOSX|Thumbs\.db|desktop\.ini)(/|$)))");
  return clutter.isIn(path);
}

}  // namespace

Download::Download(std::string path, const std::vector<std::string>& skipped)
    : path_(std::move(path)) {
  if (std::error_code absent; fs::is_directory(path_, absent))
    listFolder(skipped);
  else
    listZip();
  std::ranges::stable_sort(files_, {}, &File::path);
}

void Download::add(File file) {
  if (std::ssize(files_) == kMostFiles)
    throw FileError(fmt::format("{}: it has more than the limit of {} files", path_, kMostFiles));
  if (file.path.size() > kLongestPath) {
    file.path = std::string(firstCodePoints(file.path, kLongestPath / 4)) + "…";
    file.refusal = fmt::format("its path is longer than the limit of {} bytes", kLongestPath);
  }
  files_.push_back(std::move(file));
}

void Download::listFolder(const std::vector<std::string>& skipped) {
  try {
    for (auto each = fs::recursive_directory_iterator(path_); each != fs::end(each); ++each) {
      const std::string path = each->path().lexically_relative(path_);
      const auto isThis = [&](const std::string& other) {
        std::error_code absent;
        return fs::equivalent(other, each->path(), absent);
      };
      if (isClutter(path) || ResultsFolder::isOne(each->path()) ||
          std::ranges::any_of(skipped, isThis))
        each.disable_recursion_pending();
      else if (each->is_symlink())
        add({.path = path, .refusal = kLink});
      else if (each->is_regular_file())
        add({path, each->last_write_time().time_since_epoch() / std::chrono::milliseconds(1)});
    }
  } catch (const fs::filesystem_error& error) {
    throw FileError(fmt::format("{}: cannot read all of this folder: {}", path_,
                                lowerCase(error.code().message())));
  }
}

void Download::listZip() {
  static const Pattern leadsOut(R"(^/|^\w:/|(^|/)\.\.(/|$))");
  static const Pattern here(R"((?<![^/])\./)");
  int code = 0;
  zip_t* const opened = zip_open(path_.c_str(), ZIP_RDONLY, &code);
  if (opened == nullptr)
    throw FileError(fmt::format("{}: {}", path_,
                                code == ZIP_ER_NOENT
                                    ? "there is no such folder or zip"
                                    : "this is neither a folder nor a whole zip that can be read"));
  zip_.reset(opened, zip_discard);
  const auto count = static_cast<zip_uint64_t>(zip_get_num_entries(opened, 0));
  for (zip_uint64_t index = 0; index < count; ++index) {
    zip_stat_t entry;
    zip_uint8_t system = 0;
    zip_uint32_t attributes = 0;
    if (zip_stat_index(opened, index, 0, &entry) != 0 ||
        zip_file_get_external_attributes(opened, index, 0, &system, &attributes) != 0)
      throw FileError(
          fmt::format("{}: cannot read it: {}", path_, lowerCase(zip_strerror(opened))));
    std::string path = entry.name;
    std::ranges::replace(path, '\\', '/');
    path = here.replace(path);
    if (path.empty() || path.ends_with('/') || isClutter(path)) continue;
    add({path, std::int64_t{entry.mtime} * 1000,
         leadsOut.isIn(path)                                     ? "its path leads out of the zip"
         : system == ZIP_OPSYS_UNIX && S_ISLNK(attributes >> 16) ? kLink
                                                                 : "",
         index});
  }
}

std::string Download::unzip(const File& file, std::int64_t most) const {
  const auto failure = [](const char* cause) {
    return InputError({}, fmt::format("it cannot be unzipped: {}", lowerCase(cause)));
  };
  const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> stream(
      zip_fopen_index(zip_.get(), file.index, 0), zip_fclose);
  if (!stream) throw failure(zip_strerror(zip_.get()));
  std::string bytes;
  for (std::array<char, 1 << 14> buffer; std::ssize(bytes) < most;) {
    const zip_int64_t count = zip_fread(stream.get(), buffer.data(), buffer.size());
    if (count < 0) throw failure(zip_file_strerror(stream.get()));
    if (count == 0) break;
    bytes.append(buffer.data(), count);
  }
  return bytes;
}

std::string Download::read(const File& file, int mostMebibytes) {
  if (!file.refusal.empty()) throw InputError({}, file.refusal);
  const std::int64_t most = std::int64_t{mostMebibytes} << 20;
  std::string bytes;
  try {
    bytes = zip_ ? unzip(file, most + 1) : readBytes(path_ + "/" + file.path, most + 1);
  } catch (const FileError& error) {
    throw InputError({}, error.what());
  }
  bytesRead_ += std::ssize(bytes);
  if (bytesRead_ > kMostMebibytesInAll << 20)
    throw FileError(fmt::format("{}: its texts are larger than the limit of {} MiB in all", path_,
                                kMostMebibytesInAll));
  if (std::ssize(bytes) > most)
    throw InputError({}, fmt::format("it is larger than the limit of {} MiB", mostMebibytes));
  return bytes;
}

std::string zipOf(const std::map<std::string, std::string>& texts) {
  constexpr std::time_t kNoon2000 = 946'728'000;
  const auto require = [](bool done) {
    if (!done) throw InternalError("a zip could not be made");
  };
  const std::unique_ptr<zip_source_t, void (*)(zip_source_t*)> memory(
      zip_source_buffer_create(nullptr, 0, 0, nullptr), zip_source_free);
  std::unique_ptr<zip_t, void (*)(zip_t*)> archive(
      zip_open_from_source(memory.get(), ZIP_TRUNCATE, nullptr), zip_discard);
  require(archive != nullptr);
  zip_source_keep(memory.get());
  for (const auto& [path, text] : texts) {
    const zip_int64_t index = zip_file_add(
        archive.get(), path.c_str(), zip_source_buffer(archive.get(), text.data(), text.size(), 0),
        ZIP_FL_ENC_UTF_8);
    const bool isProgram = text.starts_with("#!") || text.starts_with("\177ELF");
    require(index >= 0 && zip_file_set_mtime(archive.get(), index, kNoon2000, 0) == 0 &&
            zip_set_file_compression(archive.get(), index, ZIP_CM_DEFLATE, 1) == 0 &&
            zip_file_set_external_attributes(archive.get(), index, 0, ZIP_OPSYS_UNIX,
                                             (S_IFREG | (isProgram ? 0755U : 0644U)) << 16) == 0);
  }
  zip_stat_t made;
  require(zip_close(archive.release()) == 0 && zip_source_stat(memory.get(), &made) == 0 &&
          zip_source_open(memory.get()) == 0);
  std::string bytes(made.size, '\0');
  require(zip_source_read(memory.get(), bytes.data(), made.size) == std::ssize(bytes));
  return bytes;
}

}  // namespace spillway::workbench
