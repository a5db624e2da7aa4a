// The top of the window: the target, K, the function, the strip of stages, and the user's choices.
#pragma once

#include <QActionGroup>
#include <QComboBox>
#include <QLineEdit>
#include <QMenuBar>
#include <QSpinBox>
#include <QToolBar>

#include "app/gui/allocator_menu.h"
#include "app/gui/pass_menu.h"
#include "app/gui/stepper.h"

namespace spillway::gui {

class OptionBar : public QToolBar {
  Q_OBJECT

 public:
  /// The allocator and the choices go in the corner of `menus`, to leave room for the stages.
  OptionBar(Stepper& stepper, QMenuBar& menus, QWidget* parent = nullptr);

  /// What the user has set. The controls show the run's values for the rest.
  const pipeline::Options& options() const { return options_; }
  void setOptions(pipeline::Options options);
  PassMenu& passes() const { return *passes_; }
  AllocatorMenu& allocators() const { return *allocators_; }
  /// Shows that work is going on, with a way to cancel it.
  void setBusy(bool busy);

 signals:
  void optionsChanged();
  void functionChanged();
  /// The user has picked a stage whose pass was off, and the options have it now.
  void stageSwitchedOn(spillway::scenes::Stage stage);
  void cancelled();
  void wantsKeys();

 private:
  void addStages();
  void addCorner(QMenuBar& menus);
  void showChoices();
  bool isSwitchedOff(scenes::Stage stage) const;
  void switchOn(scenes::Stage stage);
  void showRun();

  Stepper& stepper_;
  pipeline::Options options_;
  QComboBox* target_;
  QSpinBox* k_;
  QComboBox* function_;
  QAction* functionAction_ = nullptr;
  QLineEdit* choices_;
  QActionGroup* stages_;
  PassMenu* passes_;
  AllocatorMenu* allocators_;
  QComboBox* allocator_;
  QAction* progress_ = nullptr;
  QTimer patience_;
};

}  // namespace spillway::gui
