// The menu that switches passes on and off, and picks the machine model.
#pragma once

#include <QActionGroup>
#include <QMenu>

#include "core/pipeline/pipeline.h"

namespace spillway::gui {

class PassMenu : public QMenu {
  Q_OBJECT

 public:
  /// It edits `options`, which must outlive it.
  PassMenu(pipeline::Options& options, QWidget* parent);

  /// Ticks what this run did, whether by choice or by default.
  void showRun(const pipeline::Compilation& compilation);

 signals:
  void changed();

 private:
  template <class Set>
  QAction* addOption(QMenu& menu, const QString& text, Set set);
  void editMachine();

  pipeline::Options& options_;
  QAction* optimise_;
  QAction* reduce_;
  QAction* pressure_ = nullptr;
  QAction* intel_ = nullptr;
  QAction* rars_ = nullptr;
  QActionGroup* scheduling_;
  QActionGroup* machines_;
  std::string machineText_;
};

}  // namespace spillway::gui
