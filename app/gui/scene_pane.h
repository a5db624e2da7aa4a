// A canvas that shows one view of the stepper's scene, and passes clicks and drags back to it.
#pragma once

#include <string>

#include "app/gui/stepper.h"
#include "views/widgets/canvas.h"

namespace spillway::gui {

class ScenePane : public widgets::Canvas {
  Q_OBJECT

 public:
  ScenePane(Stepper& stepper, std::string view, QWidget* parent = nullptr);

  const std::string& view() const { return view_; }
  void setView(std::string view);

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  figure::Figure draw() const;
  scenes::Explanation explain(figure::Subject subject) const;

  Stepper& stepper_;
  std::string view_;
};

}  // namespace spillway::gui
