// What if? Lists the legal steps at one choice, forks the run with any of them, and shows the fork
// beside the original. The document does not change unless the fork is adopted.
#pragma once

#include "app/gui/kit.h"
#include "app/gui/teach/answer_bar.h"
#include "app/gui/teach/board.h"
#include "app/gui/teach/teach_window.h"
#include "views/scenes/teach/choice_point.h"

namespace spillway::gui {

class WhatIfWindow : public TeachWindow {
  Q_OBJECT

 public:
  struct Start {
    Board::Sight sight;         // It opens at the first choice from this step on.
    pipeline::Options options;  // Those that made it.
    bool animated = true;
    QString arguments;  // Those that the user has chosen already, if any.
  };

  WhatIfWindow(Start start, QWidget* parent);

 signals:
  void adopted(const std::vector<std::string>& choices, spillway::scenes::Stage stage, int step);
  void argumentsChosen(const QString& arguments);

 protected:
  void resizeEvent(QResizeEvent* event) override;

 private:
  struct Fork {
    play::SharedRun run;
    SharedShowing showing;
    QString words;
  };

  void addWidgets();
  QWidget* makeInputs();
  void addCommands();
  void begin(play::SharedRun run);
  void goToChoice(int index);
  void showChoice(const scenes::Remark& remark);
  void consider(const QString& text);
  void take(std::size_t option);
  void showFork(int step);
  /// By steps if there is a fork, and else by choices.
  void move(int distance);

  Start start_;
  play::SharedRun original_;
  std::optional<play::Bill> originalBill_;
  QString billedArguments_;
  std::unique_ptr<workbench::Choices> choices_;
  int choice_ = 0;
  std::shared_ptr<const scenes::ChoicePoint> here_;
  std::optional<std::size_t> forking_;  // The option of the fork that is shown, or on its way.
  std::optional<Fork> fork_;
  int step_ = 0;  // Of both runs, while there is a fork.

  QLabel* heading_;
  QListWidget* offers_;
  QLineEdit* arguments_;
  struct Side {
    QWidget* pane;
    QLabel* title;
    Board* board;
    widgets::Sentence* sentence;
  } left_{}, right_{};
  widgets::Canvas* bills_;
  AnswerBar* bar_;
  QAction* adopt_ = nullptr;
};

}  // namespace spillway::gui
