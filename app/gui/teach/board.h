// A canvas that shows one step of a run, with the cues of what is being said about it.
#pragma once

#include "app/workbench/sight.h"
#include "views/widgets/canvas.h"

namespace spillway::gui {

using workbench::SharedShowing;
using workbench::showingOf;

class Board : public widgets::Canvas {
  Q_OBJECT

 public:
  using Sight = workbench::Sight;

  explicit Board(const char* name, QWidget* parent = nullptr);

  void display(Sight sight, bool animated);
  const scenes::Scene* scene() const { return scene_.get(); }
  int step() const { return sight_.step; }
  const scenes::Step& description() const { return description_; }

 private:
  figure::Figure draw() const;

  Sight sight_;
  std::unique_ptr<scenes::Scene> scene_;
  scenes::Step description_;
};

}  // namespace spillway::gui
