#include "app/gui/export_dialog.h"

#include <QFileDialog>
#include <QFileInfo>

#include "app/gui/dialogs.h"
#include "app/gui/worker.h"
#include "app/workbench/export.h"

namespace spillway::gui {

void exportPicture(QWidget* parent, const Stepper& stepper, const std::string& view,
                   paint::Theme theme, const QString& documentTitle) {
  if (stepper.scene() == nullptr) return;
  // The run may be replaced while the dialog is open, so the export keeps hold of this one.
  // NOLINTNEXTLINE(performance-unnecessary-copy-initialization)
  const std::shared_ptr<const workbench::Showing> showing = stepper.showing();
  const std::unique_ptr<scenes::Scene> scene = showing->scene(stepper.stage());
  workbench::Export request{.view = view,
                            .title = showing->unit.name,
                            .firstStep = stepper.step(),
                            .lastStep = stepper.step(),
                            .theme = theme,
                            .options = stepper.drawOptions()};

  QFileDialog dialog(parent, QObject::tr("Export This Picture"));
  dialog.setAcceptMode(QFileDialog::AcceptSave);
  dialog.setNameFilters({"SVG (*.svg)", "PNG (*.png)", "Graphviz DOT (*.dot)"});
  dialog.setDefaultSuffix("svg");
  QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog, [&](const QString& filter) {
    dialog.setDefaultSuffix(filter.chopped(1).right(3));
  });
  dialog.selectFile(QFileInfo(documentTitle).baseName() + '-' +
                    QString::fromUtf8(scenes::nameOf(stepper.stage())) + '-' +
                    QString::number(stepper.step() + 1) + ".svg");
  if (dialog.exec() != QDialog::Accepted) return;
  request.path = dialog.selectedFiles().constFirst().toStdString();
  try {
    workbench::exportSteps(*scene, request);
  } catch (...) {
    complain(parent, inWords(currentFailure()));
  }
}

}  // namespace spillway::gui
