#include "app/gui/export_dialog.h"

#include "app/gui/export_form.h"
#include "app/gui/export_preview.h"
#include "app/gui/kit.h"

namespace spillway::gui {
namespace {

using workbench::ExportFormat;

/// The last part of the format's ending: "tex" for slides.
QString suffixOf(const ExportFormat& format) { return qt(format.ending).section('.', -1); }

bool isCopiedAsImage(const ExportFormat& format) {
  return format.isPainted() || format.id == ExportFormat::Svg || format.id == ExportFormat::Html;
}

}  // namespace

ExportDialog::ExportDialog(ExportSource source, QWidget* parent)
    : QDialog(parent),
      source_(std::move(source)),
      form_(new ExportForm(source_)),
      preview_(new ExportPreview(source_)),
      status_(named<QLabel>("status")),
      progress_(new QProgressBar) {
  setWindowTitle(tr("Export"));
  status_->setTextFormat(Qt::PlainText);
  status_->setWordWrap(true);
  auto* buttons = new QDialogButtonBox;
  copy_ = buttons->addButton(tr("&Copy"), QDialogButtonBox::ActionRole);
  export_ = buttons->addButton(tr("&Export…"), QDialogButtonBox::AcceptRole);
  close_ = buttons->addButton(tr("Close"), QDialogButtonBox::RejectRole);
  copy_->setObjectName("copy");
  export_->setObjectName("exportToFile");
  export_->setDefault(true);
  connect(copy_, &QPushButton::clicked, this, &ExportDialog::copy);
  connect(buttons, &QDialogButtonBox::accepted, this, &ExportDialog::askForFile);
  connect(buttons, &QDialogButtonBox::rejected, this, &ExportDialog::reject);
  addAction(QString(), QKeySequence::Copy, copy_, &QPushButton::click);

  auto* bottom = new QHBoxLayout;
  bottom->addWidget(status_, 1);
  bottom->addWidget(progress_, 1);
  bottom->addWidget(buttons);
  auto* layout = new QGridLayout(this);
  layout->addWidget(form_, 0, 0, Qt::AlignTop);
  layout->addWidget(preview_, 0, 1);
  layout->addLayout(bottom, 1, 0, 1, 2);
  layout->setColumnMinimumWidth(0, 20 * fontMetrics().height());
  layout->setColumnStretch(1, 1);
  layout->setRowStretch(0, 1);
  layout->setHorizontalSpacing(16);
  resize(1040, 620);

  const auto preview = [this] {
    status_->clear();
    preview_->show(form_->choice());
  };
  connect(form_, &ExportForm::changed, this, preview);
  connect(preview_, &ExportPreview::settled, this, [this](bool possible) {
    possible_ = possible;
    enable();
  });
  connect(&worker_, &Worker::busyChanged, this, &ExportDialog::enable);
  preview();
  enable();
}

void ExportDialog::enable() {
  const bool working = isWorking();
  form_->setEnabled(!working);
  copy_->setEnabled(!working && possible_);
  export_->setEnabled(!working && possible_);
  close_->setText(working ? tr("Cancel") : tr("Close"));
  progress_->setVisible(working);
  status_->setVisible(!working);
}

void ExportDialog::reject() {
  if (isWorking())
    cancel_.request_stop();
  else
    QDialog::reject();
}

// Cancelling waits for the task's answer, as it may come too late to stop it.
void ExportDialog::start(Task task) {
  cancel_ = {};
  progress_->setValue(0);
  worker_.start([this, task = std::move(task), cancel = cancel_.get_token()](
                    const std::stop_token& stop) -> std::function<void()> {
    QString message;
    try {
      return task([&, shown = 0](double done) mutable {
        throwIfStopped(stop);
        throwIfStopped(cancel);
        if (const int percent = qRound(100 * done); std::exchange(shown, percent) != percent)
          QMetaObject::invokeMethod(progress_, [this, percent] { progress_->setValue(percent); });
      });
    } catch (const Cancelled&) {
      message = tr("Cancelled. No file was changed.");
    } catch (...) {
      message = inWords(diagnosticOf(std::current_exception()));
    }
    return [this, message] { status_->setText(message); };
  });
}

void ExportDialog::startOnSlides() {
  form_->setFormat(ExportFormat::Slides);
  QTimer::singleShot(0, this, &ExportDialog::askForFile);
}

void ExportDialog::askForFile() {
  static QString folder;  // Of the last export.
  const ExportChoice choice = form_->choice();
  const QString suffix = suffixOf(*choice.format);
  QFileDialog dialog(this, tr("Export"), folder,
                     QString("%1 (*.%2)").arg(qt(choice.format->title), suffix));
  dialog.setAcceptMode(QFileDialog::AcceptSave);
  dialog.setDefaultSuffix(suffix);
  const bool numbered = choice.steps == ExportChoice::ThisStep && source_.stepCount > 1;
  dialog.selectFile(source_.fileStem + (numbered ? QString("-%1.").arg(choice.first + 1) : ".") +
                    suffix);
  if (dialog.exec() != QDialog::Accepted) return;
  folder = dialog.directory().path();
  exportTo(dialog.selectedFiles().constFirst());
}

void ExportDialog::exportTo(const QString& path) {
  const ExportChoice choice = form_->choice();
  workbench::Export request = choice.to(path.toStdString());
  request.replace = true;  // The user is asked.
  // A name that is typed with another format's ending gets that format.
  if (!path.endsWith('.' + suffixOf(*choice.format), Qt::CaseInsensitive)) request.format.clear();

  const auto write = [this, request](const formats::Frames& frames) {
    start([this, request, frames](const formats::Progress& progress) {
      workbench::exportFrames(frames, request, progress);
      return [this] { accept(); };
    });
  };
  start([this, source = source_, choice, request, write](const formats::Progress&) {
    const formats::Frames frames = source.framesOf(choice);
    // The file dialog has asked about the name that was typed, but not about a numbered series.
    const auto old = std::ranges::count_if(
        workbench::pathsOf(frames, request),
        [&](const auto& each) { return each != request.path && QFileInfo::exists(qt(each)); });
    return [this, frames, old, write] {
      if (cancel_.stop_requested()) return status_->setText(tr("Cancelled. No file was changed."));
      if (old == 0 ||
          QMessageBox::question(
              this, tr("Export"),
              tr("This replaces %1 of the numbered files that are there. Go on?").arg(old)) ==
              QMessageBox::Yes)
        write(frames);
    };
  });
}

void ExportDialog::copy() {
  start([this, source = source_, choice = form_->choice(),
         index = preview_->index()](const formats::Progress& progress) {
    const ExportFormat& format = *choice.format;
    ExportChoice copied = choice;
    if (format.id == ExportFormat::Html && !choice.views.empty()) copied.views = source.here.views;
    formats::Frames frames = source.framesOf(copied);
    if (isCopiedAsImage(format) || !format.holdsManySteps())
      frames = oneOf(frames, std::min(index, frames.count - 1));
    const auto bytesOf = [&](ExportFormat::Id id) {
      QByteArray result;
      workbench::render(
          frames, workbench::exportFormats()[id], choice.style, progress,
          [&](std::string_view bytes) { result = QByteArrayView(bytes).toByteArray(); });
      return result;
    };
    const bool isImage = isCopiedAsImage(format);
    const QImage image = isImage ? QImage::fromData(bytesOf(ExportFormat::Png)) : QImage();
    const QByteArray text = !isImage || format.id == ExportFormat::Svg ? bytesOf(format.id) : "";
    return [this, isImage, image, text] {
      auto* data = new QMimeData;
      if (isImage) data->setImageData(image);
      if (!text.isEmpty()) data->setData(isImage ? "image/svg+xml" : "text/plain", text);
      QGuiApplication::clipboard()->setMimeData(data);
      status_->setText(isImage ? tr("The picture is on the clipboard.")
                               : tr("The text is on the clipboard."));
    };
  });
}

void exportPicture(QWidget* parent, const LiveSession& session, bool asSlides, figure::Theme theme,
                   const QString& documentTitle, FramesMaker bookmarks) {
  if (session.scene() == nullptr) return;
  // The run may be replaced while the dialog is open, so the export keeps hold of this one.
  const std::shared_ptr<const workbench::Showing>& showing = session.showing();
  const scenes::Stage stage = session.stage();
  const scenes::DrawOptions options = session.drawOptions();
  const FramesMaker allStages = [showing, options](const std::vector<std::string>& views) {
    return workbench::framesOfAllStages(showing, views, options);
  };
  const FramesMaker route = [own = session.run().showing, stops = session.route(),
                             options](const std::vector<std::string>& views) {
    return workbench::framesOf(own, stops, views, options);
  };
  ExportDialog dialog({.scene = [showing, stage] { return workbench::sharedScene(showing, stage); },
                       .views = session.scene()->views(),
                       .stepCount = session.stepCount(),
                       .here = {session.step(),
                                session.step(),
                                {session.view()},
                                options,
                                workbench::sectionOf(*showing, stage),
                                showing->unit.name,
                                stage},
                       .theme = theme,
                       .fileStem = QFileInfo(documentTitle).baseName() + '-' + qt(stage->name),
                       .allStages = stage == &scenes::kMachineStage ? FramesMaker() : allStages,
                       .bookmarks = std::move(bookmarks),
                       .route = session.route().empty() ? FramesMaker() : route},
                      parent);
  if (asSlides) dialog.startOnSlides();
  dialog.exec();
}

void exportScene(QWidget* parent, const SceneMaker& make, const std::string& view,
                 figure::Theme theme, const QString& fileStem) {
  const std::shared_ptr<scenes::Scene> scene = make();
  const std::string name = fileStem.toStdString();
  ExportDialog(
      {make, scene->views(), scene->stepCount(), {0, 0, {view}, {}, name, name}, theme, fileStem},
      parent)
      .exec();
}

}  // namespace spillway::gui
