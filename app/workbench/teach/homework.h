// Sets homework. A folder only ever grows: whoever has a problem there keeps it, with every file
// that goes with it, since they may have been handed out.
#pragma once

#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "app/workbench/build.h"
#include "app/workbench/marking.h"
#include "app/workbench/teach/student.h"
#include "core/teach/generator.h"
#include "core/teach/marks.h"
#include "views/formats/frames.h"
#include "views/scenes/teach/sheets.h"

namespace spillway::workbench {

struct Homework {
  teach::Request request;  // But for its seed.
  std::vector<Student> students;
  std::string folder;
  std::string format = "pdf";         // Of the sheets: one of `kSheetFormats`.
  bool replace = false;               // The class that the folder holds.
  std::optional<std::uint64_t> seed;  // None: the folder's, or else one is drawn.
};

struct Setting {
  int added = 0;     // Students who got a problem.
  int kept = 0;      // Those who had one.
  int unlisted = 0;  // Of these, the ones whom the roster no longer has.
};
/// "week3: 30 problems on liveness, each with its sheet, template and key"
std::string inWords(const Homework& homework, const Setting& setting);

inline const std::vector<std::string> kSheetFormats = {"pdf", "svg", "png", "tikz"};

formats::Frames framesOf(std::vector<scenes::Sheet> sheets);

/// Writes every file or none. Throws `UsageError`, `FileError` or `Cancelled`.
Setting writeHomework(
    const Homework& homework, const formats::Progress& progress = [](double) {},
    const std::stop_token& stop = {});

}  // namespace spillway::workbench
