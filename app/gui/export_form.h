// The export dialog's controls. Those that the format has no use for are hidden.
#pragma once

#include <QWidget>

#include "app/gui/export_source.h"

class QCheckBox;
class QComboBox;
class QDoubleSpinBox;
class QFormLayout;
class QSpinBox;

namespace spillway::gui {

class ExportForm : public QWidget {
  Q_OBJECT

 public:
  explicit ExportForm(const ExportSource& source, QWidget* parent = nullptr);

  ExportChoice choice() const;
  void setFormat(workbench::ExportFormat::Id id);

 signals:
  void changed();

 private:
  const workbench::ExportFormat& format() const;
  void suitTheFormat();
  void arrange();

  const ExportSource& source_;
  QFormLayout* rows_;
  QComboBox* format_;
  QComboBox* steps_;
  QWidget* range_;
  QSpinBox* first_;
  QSpinBox* last_;
  QComboBox* view_;
  QCheckBox* code_;
  QCheckBox* state_;
  QComboBox* theme_;
  QDoubleSpinBox* scale_;
  QDoubleSpinBox* seconds_;
  QCheckBox* sentences_;
  QCheckBox* notes_;
  bool stepsChosen_ = false;  // Until they are, they follow the format.
};

}  // namespace spillway::gui
