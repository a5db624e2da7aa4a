// Tables for spreadsheets and for documents. In each, whatever a cell holds stays text.
#pragma once

#include <string>

#include "views/figure/figure.h"

namespace spillway::formats {

/// A cell that a spreadsheet would take for a formula starts with an apostrophe. There is no note.
std::string toCsv(const figure::Grid& grid);

/// A table of GitHub's Markdown. Columns of numbers are set to the right.
std::string toMarkdown(const figure::Grid& grid);
std::string escapeMarkdown(std::string_view text);

/// A `tabular` to `\input`, with the macros that it uses. It needs no package.
std::string toLatex(const figure::Grid& grid);
/// The same without the macros of `texTextMacros`, which must come before it.
std::string toTabular(const figure::Grid& grid);

}  // namespace spillway::formats
