// The pictures that the page is showing, so that a click can be traced to what it hit.
#pragma once

#include <functional>
#include <nlohmann/json.hpp>

#include "views/scenes/common/scene.h"

namespace spillway::web {

using Json = nlohmann::json;

class Panes {
 public:
  /// Forgets the pictures. `rooms` has the size of each pane that is in sight, by its name.
  void clear(const Json& rooms);
  /// If the pane is in sight.
  void draw(const std::string& pane, const std::function<figure::Figure(figure::Size)>& picture);
  Json json() const;

  /// At the command's `x` and `y` in its `pane`.
  figure::Subject subjectOf(const Json& command) const;

 private:
  Json rooms_;
  std::map<std::string, figure::Figure> figures_;
};

}  // namespace spillway::web
