// The menu that picks the allocator and sets its switches.
#pragma once

#include <QMenu>

#include "core/pipeline/pipeline.h"

namespace spillway::gui {

class AllocatorMenu : public QMenu {
  Q_OBJECT

 public:
  /// It edits `options`, which must outlive it.
  AllocatorMenu(pipeline::Options& options, QWidget* parent);

  /// What the user had set that cannot go with the new value is dropped.
  void set(const std::string& name, const std::string& value);
  /// Ticks what this run did, and dims what its allocator does not have.
  void showRun(const pipeline::Compilation& compilation);

 signals:
  void changed();

 private:
  pipeline::Options& options_;
  std::map<std::string, QAction*> entries_;  // A switch, or a menu of values.
  bool onTextbook_ = true;
};

}  // namespace spillway::gui
