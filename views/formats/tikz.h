// TikZ pictures and Beamer decks. They compile with a minimal TeX installation.
#pragma once

#include <string>

#include "views/formats/pages.h"

namespace spillway::formats {

/// A `tikzpicture` with its colours and styles, to `\input` where TikZ is loaded.
std::string toTikzPicture(const Pages& pages, int index);
/// A document whose one page is that picture.
std::string toTikzDocument(const Pages& pages, int index);

/// A slide for each step. Steps in a row with one section and title are overlays of one picture.
std::string toBeamer(const Pages& pages, const Progress& progress);

}  // namespace spillway::formats
