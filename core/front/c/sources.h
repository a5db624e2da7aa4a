// The files of a program, and what a message can say of a place in them.
#pragma once

#include <deque>
#include <map>
#include <tuple>

#include "core/front/c.h"

namespace spillway::front::c {

class Sources {
 public:
  struct File {
    int number = 0;  // As in a span.
    std::string path;
    std::string_view text;
    SourceSpan includedAt;  // Most lately.
  };

  Sources(std::string_view text, const COptions& options);

  const CFiles& files() const { return options_.files; }
  const File& main() const { return files_.at(0); }
  const File& fileOf(SourceSpan span) const { return files_.at(span.file); }
  /// Null if there is no such file. `at` is the `#include`, if any.
  const File* open(const std::string& path, SourceSpan at = {});
  /// Looks beside the file that includes it if its name is in quotes, and then in the folders.
  const File* findHeader(const std::string& name, bool isQuoted, SourceSpan at);
  /// All but the main one.
  std::vector<ir::SourceFile> others() const { return {texts_.begin(), texts_.end()}; }

  void noteMacro(SourceSpan use, std::string_view name, SourceSpan definition);
  /// The same error, with its line and a caret, and the macro and the headers that it came through.
  InputError explained(const InputError& error) const;

 private:
  const COptions& options_;
  std::deque<ir::SourceFile> texts_;
  std::map<int, File> files_;
  std::map<std::string, File*> byPath_;  // Null for one that was not found.
  std::map<std::tuple<int, int, int>, std::pair<std::string, SourceSpan>>
      macros_;  // By their uses.
};

/// "line 3", or "line 3 of list.h" if `from` is in another file.
std::string lineOf(SourceSpan span, SourceSpan from);

}  // namespace spillway::front::c
