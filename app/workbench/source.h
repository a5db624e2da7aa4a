// What is compiled: a text, and for C the files that go with it.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "core/front/c.h"
#include "core/front/format.h"
#include "core/pipeline/targets.h"

namespace spillway::workbench {

struct Source {
  std::string name;  // For messages. Its extension tells the format.
  std::string text;
  std::optional<front::Format> format;  // Overrides the extension.

  front::CFiles files;
  // Only a file that the user opened may name others on the disk. A lesson, which may be a
  // stranger's, has none but those that it carries.
  bool readsDisk = false;
  std::map<std::string, std::string> carried;  // Texts, by their paths.

  bool operator==(const Source&) const = default;
  front::Format formatToRead() const { return format ? *format : front::formatOf(name, text); }
  bool isC() const;
  /// They refer to this source.
  front::COptions optionsFor(pipeline::TargetName target) const;

  /// The same, with no folder in its name, and carrying all that it reads for any target.
  Source portable() const;
  /// The same, as a file at this path. What it carried is looked for beside that.
  Source savedAs(const std::string& path) const;
};

}  // namespace spillway::workbench
