// Sets homework: what `spillway exercise` does, with a view of one such sheet.
#pragma once

#include <QDialog>

#include "app/gui/worker.h"
#include "app/workbench/teach/homework.h"

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QPlainTextEdit;
class QProgressBar;
class QPushButton;
class QSpinBox;

namespace spillway::gui {

class ExerciseDialog : public QDialog {
  Q_OBJECT

 public:
  explicit ExerciseDialog(QWidget* parent = nullptr);

  bool isBusy() const { return previewer_.isBusy() || writer_.isBusy(); }
  /// While the files are being written, it only stops that.
  void reject() override;

 signals:
  void written(const QString& folder);

 private:
  void showTopic();
  teach::Request request() const;
  void preview();
  void write();

  QWidget* form_;
  QComboBox* topic_;
  QSpinBox* size_;
  QFormLayout* events_;
  QLineEdit* seed_;
  QLineEdit* roster_;
  QSpinBox* count_;
  QComboBox* format_;
  QLineEdit* folder_;
  QCheckBox* replace_;
  QLabel* sheet_;
  QPlainTextEdit* status_;
  QProgressBar* progress_;
  QPushButton* write_;
  QPushButton* conventions_ = named<QPushButton>("conventions");
  analysis::Conventions chosen_;
  Worker previewer_;
  Worker writer_;
};

}  // namespace spillway::gui
