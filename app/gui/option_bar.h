// The top of the window: the main buttons, the target, K, the function and the user's choices.
#pragma once

#include "app/gui/kit.h"
#include "app/gui/live_session.h"

namespace spillway::gui {

class OptionBar : public QToolBar {
  Q_OBJECT

 public:
  /// The actions get buttons, on either side of the options.
  OptionBar(LiveSession& session, const QList<QAction*>& left, const QList<QAction*>& right,
            QWidget* parent = nullptr);

  /// Their field is hidden while there are none.
  void editChoices();

 signals:
  void wantsKeys();

 private:
  void addAllocator();
  void addChoices();
  void addProgress();
  void showOptions();
  void showRun();

  LiveSession& session_;
  QComboBox* target_;
  QSpinBox* k_;
  QComboBox* function_;
  QAction* functionAction_ = nullptr;
  QLineEdit* choices_;
  QAction* choicesAction_ = nullptr;
  QComboBox* allocator_;
  QTimer patience_;
};

}  // namespace spillway::gui
