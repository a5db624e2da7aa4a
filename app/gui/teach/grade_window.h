// Marks a class: the site's download goes in, and each student's first mistake can be seen.
#pragma once

#include "app/gui/kit.h"
#include "app/gui/teach/board.h"
#include "app/gui/worker.h"
#include "app/workbench/teach/grading.h"
#include "views/widgets/sentence.h"

namespace spillway::gui {

class GradeWindow : public QDialog {
  Q_OBJECT

 public:
  /// `homework` is the folder that was last set, if any is known.
  GradeWindow(const QString& homework, QWidget* parent);

  /// A zip or a folder of answers, a gradebook, or a folder of homework. It grades once it can.
  void take(const QString& path);
  /// Only fills the answers in.
  void offer(const QString& answers);
  bool isBusy() const { return grader_.isBusy() || artist_.isBusy(); }

 signals:
  void graded(const QString& homework);

 protected:
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

 private:
  void grade();
  void listGrades(const QString& outcome);
  void showStudent();

  QLineEdit* homework_;
  QLineEdit* answers_;
  QLineEdit* gradebook_;
  QLineEdit* results_;
  QLabel* status_;
  QTreeWidget* table_;
  Board* board_;
  widgets::Sentence* sentence_;
  QPlainTextEdit* feedback_;
  std::vector<workbench::Grade> grades_;
  Worker grader_;
  Worker artist_;
};

}  // namespace spillway::gui
