#include "app/workbench/source.h"

#include <filesystem>

#include "app/workbench/files.h"

namespace spillway::workbench {
namespace {

using Path = std::filesystem::path;

template <class Change>
void changePaths(front::CFiles& files, Change change) {
  for (std::vector<std::string>* paths : {&files.others, &files.folders})
    for (std::string& path : *paths) path = change(path);
}

}  // namespace

bool Source::isC() const {
  return formatToRead() == front::Format::C || formatToRead() == front::Format::ExtendedC;
}

front::COptions Source::optionsFor(pipeline::TargetName target) const {
  using enum pipeline::TargetName;
  using front::Processor;
  const auto read = [this](const std::string& path) -> std::optional<std::string> {
    if (carried.contains(path)) return carried.at(path);
    try {
      return readsDisk && path != "-" && isFile(path) ? std::optional(readText(path))
                                                      : std::nullopt;
    } catch (const InputError& error) {
      throw FileError(describe(path, error.diagnostic()));
    }
  };
  return {.word = {pipeline::infoOf(target).wordBits},
          .file = name,
          .processor = target == Textbook ? Processor::None
                       : target == X86    ? Processor::X86
                                          : Processor::Riscv,
          .files = files,
          .read = read};
}

Source Source::portable() const {
  Source copy = *this;
  copy.name = Path(name).filename();
  if (!std::exchange(copy.readsDisk, false) || !isC()) return copy;

  const Path folder = std::filesystem::absolute(name).parent_path().lexically_normal();
  const auto fromHere = [&](const std::string& path) -> std::string {
    return std::filesystem::absolute(path.empty() ? "." : path)
        .lexically_normal()
        .lexically_proximate(folder);
  };
  changePaths(copy.files, fromHere);
  for (const pipeline::TargetInfo& target : pipeline::targets()) {
    for (const auto& [path, contents] : front::filesOfC(text, optionsFor(target.id))) {
      // A header that is named by its whole path keeps that.
      const bool isWhole = Path(path).is_absolute() && text.find(path) != std::string::npos;
      copy.carried[isWhole ? path : fromHere(path)] = contents;
    }
  }
  return copy;
}

Source Source::savedAs(const std::string& path) const {
  Source saved{path, text, format, files, true};
  if (!readsDisk)
    changePaths(saved.files,
                [&](const std::string& own) { return Path(path).parent_path() / own; });
  return saved;
}

}  // namespace spillway::workbench
