// A canvas that shows one step of a run, with the cues of what is being said about it.
#pragma once

#include "app/workbench/build.h"
#include "core/teach/play/run.h"
#include "views/scenes/teach/question.h"
#include "views/widgets/canvas.h"

namespace spillway::gui {

using SharedShowing = std::shared_ptr<const workbench::Showing>;

/// Lays a run out; slowly, so off the GUI thread. Where a round has the same graph as in `earlier`,
/// if that is given, its nodes keep their places.
SharedShowing showingOf(const play::Run& run, const SharedShowing& earlier,
                        const std::stop_token& stop);

class Board : public widgets::Canvas {
  Q_OBJECT

 public:
  struct Sight {
    SharedShowing showing;  // None: the board is blank.
    scenes::Stage stage = &scenes::kAllocateStage;
    int step = 0;                      // Past the last, the last.
    std::string view;                  // The main one, if the scene has no such view.
    std::optional<scenes::Cues> cues;  // None: the step as the main window shows it.
    scenes::Pins pins;
    bool explains = true;  // Whether hovering does.
    scenes::Selection selection;
  };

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
