// All that is shown of one target: its totals, its panes, and the sentence of its last step.
#pragma once

#include "app/gui/kit.h"
#include "app/gui/machine/runner.h"
#include "views/widgets/canvas.h"
#include "views/widgets/sentence.h"

class QSplitter;

namespace spillway::gui {

class MachinePanes : public QWidget {
  Q_OBJECT

 public:
  /// A `narrow` one shares the window with another, so more of its panes are behind tabs.
  MachinePanes(Runner& runner, bool narrow, QWidget* parent = nullptr);

  Runner& runner() const { return runner_; }
  /// Whether the controls move this target.
  bool isDriven() const { return title_->isChecked(); }

  void setSelection(const scenes::Selection& selection);
  void setTheme(paint::Theme theme);
  void setZoom(double zoom);

 signals:
  void picked(const spillway::scenes::Selection& selection);
  void marginClicked(int assemblyLine);

 private:
  enum class Pane { Assembly, Registers, Frames, Ir, Graph, Output, Memory, Totals, Pipeline };
  enum class Cause { Step, Selection, Marks };

  QSplitter* arrange();
  QWidget* tabs(std::initializer_list<Pane> panes);
  widgets::Canvas* addCanvas(Pane pane);
  void makeRoomForGraph(bool shown);
  void showMoment();
  void redraw(Pane pane, Cause cause);
  void redrawAll(Cause cause);
  figure::Figure draw(Pane pane) const;
  scenes::Explanation explain(Pane pane, figure::Subject subject) const;

  Runner& runner_;
  bool narrow_;
  scenes::Selection selection_;
  bool seeksSelection_ = false;  // The listings are at the selection, rather than at the step.
  std::map<Pane, widgets::Canvas*> canvases_;
  QCheckBox* title_;
  QLabel* excuse_;
  QSplitter* panes_ = nullptr;
  std::vector<std::pair<QSplitter*, QList<int>>> sizesWithoutGraph_;
  widgets::Sentence* sentence_;
};

}  // namespace spillway::gui
