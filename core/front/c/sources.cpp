#include "core/front/c/sources.h"

#include <fmt/format.h>

#include <filesystem>

#include "core/base/lines.h"
#include "core/front/cursor.h"
#include "core/front/refusals.h"

namespace spillway::front::c {
namespace {

using Path = std::filesystem::path;

/// The line, or as much of it as is near the span, and beneath that a caret.
std::string excerptOf(std::string_view text, SourceSpan span) {
  constexpr int kMostBefore = 60;
  constexpr int kMostShown = 110;
  for (int line = 1; line < span.line && !text.empty(); ++line) takeLine(text);
  const int first = std::max(1, span.column - kMostBefore);
  std::string shown;
  std::string marks;
  for (Cursor cursor(takeLine(text)); !cursor.atEnd(); cursor.advance()) {
    const int column = cursor.here().column;
    if (column >= first + kMostShown) break;
    if (column < first) continue;
    const char32_t code = cursor.codePoint();
    const bool isControl = code != '\t' && (code < ' ' || (code >= 0x7F && code < 0xA0));
    shown += isControl ? " " : cursor.character();
    if (column < span.column) marks += code == '\t' ? '\t' : ' ';
    if (column > span.column && column < span.column + span.length) marks += '~';
    if (column == span.column) marks += '^';
  }
  if (shown.empty()) return {};
  if (marks.find('^') == std::string::npos) marks += '^';
  return fmt::format("{:>5} | {}\n{:>5} | {}\n", span.line, shown, "", marks);
}

}  // namespace

Sources::Sources(std::string_view text, const COptions& options) : options_(options) {
  byPath_[Path(options.file).lexically_normal()] = &(files_[0] = {0, options.file, text});
}

const Sources::File* Sources::open(const std::string& path, SourceSpan at) {
  const auto [entry, isNew] = byPath_.try_emplace(Path(path).lexically_normal());
  const std::string& name = entry->first;
  if (std::optional<std::string> text =
          isNew && options_.read ? options_.read(name) : std::nullopt) {
    refuseAbove(limits::kFiles, std::ssize(files_) + 1, "files in one program", at);
    const int number = fileNamed(name);
    entry->second =
        &(files_[number] = {number, name, texts_.emplace_back(name, std::move(*text)).text});
  }
  if (entry->second != nullptr) entry->second->includedAt = at;
  return entry->second;
}

const Sources::File* Sources::findHeader(const std::string& name, bool isQuoted, SourceSpan at) {
  const File* found = isQuoted ? open(Path(fileOf(at).path).parent_path() / name, at) : nullptr;
  for (const std::string& folder : files().folders)
    if (found == nullptr) found = open(Path(folder) / name, at);
  return found;
}

void Sources::noteMacro(SourceSpan use, std::string_view name, SourceSpan definition) {
  if (definition.line > 0) macros_.try_emplace({use.file, use.line, use.column}, name, definition);
}

InputError Sources::explained(const InputError& error) const {
  auto [span, message, excerpt] = error.diagnostic();
  if (span.line == 0 || !files_.contains(span.file)) return error;
  excerpt = excerptOf(fileOf(span).text, span);
  if (const auto macro = macros_.find({span.file, span.line, span.column});
      macro != macros_.end()) {
    const auto& [name, definition] = macro->second;
    if (message.find("macro") == std::string::npos)
      message += fmt::format("; {} is a macro, from {}", quote(name), lineOf(definition, span));
    excerpt += excerptOf(fileOf(definition).text, definition);
  }
  // Headers may include each other, so the chain is cut short.
  SourceSpan at = fileOf(span).includedAt;
  for (int left = 3; at.line > 0 && left > 0; --left, at = fileOf(at).includedAt)
    excerpt += fmt::format("      included from {}:{}\n", fileOf(at).path, at.line);
  return {span, message, excerpt};
}

std::string lineOf(SourceSpan span, SourceSpan from) {
  if (span.file == from.file) return fmt::format("line {}", span.line);
  return fmt::format("line {} of {}", span.line,
                     span.file == 0 ? "the main file" : nameOfFile(span.file));
}

}  // namespace spillway::front::c
