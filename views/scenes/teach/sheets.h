// What a student is handed, and what the lecturer keeps.
#pragma once

#include <string>
#include <vector>

#include "core/teach/generator.h"
#include "views/figure/figure.h"

namespace spillway::scenes {

struct Sheet {
  std::string title;
  std::vector<figure::Figure> figures;  // Side by side.
  std::string text;
  std::string note;
};

struct Handout {
  Sheet sheet;
  Sheet key;
  std::string blank;   // The answer's template.
  std::string worked;  // An answer that gets full marks, with its reasons as comments.
};

/// No layout engine is asked, so it looks the same on every machine.
Handout handoutOf(const teach::Problem& problem, const std::string& student);

}  // namespace spillway::scenes
