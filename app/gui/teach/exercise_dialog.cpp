#include "app/gui/teach/exercise_dialog.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QGroupBox>
#include <QLabel>
#include <QLineEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QSpinBox>
#include <QToolButton>

#include "app/workbench/files.h"
#include "views/paint/images.h"

namespace spillway::gui {
namespace {

constexpr QSize kPreview(560, 480);

template <class Widget>
Widget* named(const char* name) {
  auto* widget = new Widget;
  widget->setObjectName(name);
  return widget;
}

QString textOf(std::string_view text) { return QString::fromUtf8(text); }

}  // namespace

ExerciseDialog::ExerciseDialog(QWidget* parent)
    : QDialog(parent),
      form_(new QWidget),
      topic_(named<QComboBox>("topic")),
      size_(named<QSpinBox>("size")),
      events_(new QFormLayout),
      seed_(named<QSpinBox>("seed")),
      roster_(named<QLineEdit>("roster")),
      count_(named<QSpinBox>("count")),
      format_(named<QComboBox>("format")),
      folder_(named<QLineEdit>("folder")),
      replace_(new QCheckBox(tr("Replace other problems there"))),
      sheet_(named<QLabel>("sheet")),
      status_(named<QLabel>("status")),
      progress_(new QProgressBar),
      write_(named<QPushButton>("write")) {
  setWindowTitle(tr("Set Homework"));
  for (const teach::TopicInfo& info : teach::topics()) topic_->addItem(textOf(info.name));
  topic_->setCurrentIndex(static_cast<int>(teach::Topic::Allocation));
  seed_->setRange(0, std::numeric_limits<int>::max());
  seed_->setValue(1);
  roster_->setPlaceholderText(tr("A list of names, or a CSV file"));
  count_->setRange(1, workbench::kMostStudents);
  count_->setValue(30);
  for (const std::string& format : workbench::kSheetFormats) format_->addItem(textOf(format));
  folder_->setText(QDir::current().filePath("homework"));
  sheet_->setFixedSize(kPreview);
  sheet_->setAlignment(Qt::AlignCenter);
  for (QLabel* label : {sheet_, status_}) {
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
  }
  progress_->hide();
  write_->setText(tr("&Write"));

  auto* events = new QGroupBox(tr("Events in the key"));
  events->setLayout(events_);
  auto* rows = new QFormLayout(form_);
  rows->addRow(tr("&Topic"), topic_);
  rows->addRow(tr("&Size"), size_);
  rows->addRow(events);
  rows->addRow(tr("S&eed"), seed_);
  rows->addRow(tr("Roster"), withBrowser(roster_, false));
  rows->addRow(tr("Or a c&ount"), count_);
  rows->addRow(tr("Sheets &as"), format_);
  rows->addRow(tr("Folder"), withBrowser(folder_, true));
  rows->addRow(replace_);
  form_->setMinimumWidth(360);
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
  buttons->addButton(write_, QDialogButtonBox::AcceptRole);
  auto* grid = new QGridLayout(this);
  grid->addWidget(form_, 0, 0);
  grid->addWidget(sheet_, 0, 1);
  grid->addWidget(status_, 1, 0, 1, 2);
  grid->addWidget(progress_, 2, 0);
  grid->addWidget(buttons, 2, 1);

  connect(buttons, &QDialogButtonBox::accepted, this, &ExerciseDialog::write);
  connect(buttons, &QDialogButtonBox::rejected, this, &ExerciseDialog::reject);
  connect(topic_, &QComboBox::currentIndexChanged, this, &ExerciseDialog::showTopic);
  for (QSpinBox* box : {size_, seed_})
    connect(box, &QSpinBox::valueChanged, this, &ExerciseDialog::preview);
  connect(roster_, &QLineEdit::textChanged, this,
          [this](const QString& path) { count_->setEnabled(path.isEmpty()); });
  connect(&writer_, &Worker::busyChanged, this, [this, buttons](bool busy) {
    form_->setEnabled(!busy);
    write_->setEnabled(!busy);
    progress_->setVisible(busy);
    buttons->button(QDialogButtonBox::Close)->setText(busy ? tr("Cancel") : tr("Close"));
  });
  showTopic();
}

void ExerciseDialog::reject() {
  if (!writer_.isBusy()) return QDialog::reject();
  writer_.cancel();
  status_->setText(tr("Cancelled."));
}

QLayout* ExerciseDialog::withBrowser(QLineEdit* path, bool folder) {
  auto* browse = new QToolButton;
  browse->setText("…");
  browse->setAccessibleName(folder ? tr("Choose the folder") : tr("Choose the roster"));
  connect(browse, &QToolButton::clicked, this, [this, path, folder] {
    const QString chosen =
        folder ? QFileDialog::getExistingDirectory(this) : QFileDialog::getOpenFileName(this);
    if (!chosen.isEmpty()) path->setText(chosen);
  });
  auto* row = new QHBoxLayout;
  row->addWidget(path);
  row->addWidget(browse);
  return row;
}

void ExerciseDialog::showTopic() {
  const teach::TopicInfo& info = teach::topics()[topic_->currentIndex()];
  const QSignalBlocker quiet(size_);
  size_->setRange(info.leastSize, info.mostSize);
  size_->setValue(info.usualSize);
  size_->setSuffix(" " + textOf(info.unit) + "s");
  while (events_->rowCount() > 0) events_->removeRow(0);
  for (const auto& [name, meaning] : info.events) {
    auto* count = new QSpinBox;
    count->setObjectName(textOf(name));
    count->setRange(-1, info.mostSize);
    count->setValue(-1);
    count->setSpecialValueText(tr("any number"));
    count->setToolTip(textOf(meaning));
    events_->addRow(textOf(name), count);
    connect(count, &QSpinBox::valueChanged, this, &ExerciseDialog::preview);
  }
  preview();
}

teach::Request ExerciseDialog::request() const {
  teach::Request request{static_cast<teach::Topic>(topic_->currentIndex()),
                         size_->value(),
                         {},
                         static_cast<std::uint64_t>(seed_->value())};
  for (const QSpinBox* count : events_->parentWidget()->findChildren<QSpinBox*>())
    if (count->value() >= 0)
      request.events.push_back({count->objectName().toStdString(), count->value()});
  return request;
}

void ExerciseDialog::preview() {
  previewer_.start([this, request = request(), ratio = devicePixelRatioF()](
                       const std::stop_token& stop) -> std::function<void()> {
    try {
      const teach::Problem problem = teach::Generator(request, stop).next();
      const formats::Page page =
          formats::Pages(
              workbench::framesOf({scenes::handoutOf(problem, "the first student").sheet}), {},
              [](double) {})
              .at(0);
      const double scale = ratio * std::min({1.0, kPreview.width() / page.size.width,
                                             kPreview.height() / page.size.height});
      QImage image = paint::toImage(page, figure::Theme::Light, scale, kPreview * ratio);
      image.setDevicePixelRatio(ratio);
      return [this, image] { sheet_->setPixmap(QPixmap::fromImage(image)); };
    } catch (const std::exception&) {
      return [this, failure = currentFailure()] { sheet_->setText(inWords(failure)); };
    }
  });
}

void ExerciseDialog::write() {
  if (folder_->text().isEmpty()) return status_->setText(tr("Name a folder."));
  status_->clear();
  progress_->setValue(0);
  workbench::Homework homework{request(), workbench::numberedStudents(count_->value()),
                               folder_->text().toStdString(), format_->currentText().toStdString(),
                               replace_->isChecked()};
  writer_.start([this, homework, roster = roster_->text().toStdString()](
                    const std::stop_token& stop) mutable -> std::function<void()> {
    QString outcome;
    try {
      if (!roster.empty()) homework.students = workbench::readRoster(workbench::readText(roster));
      workbench::writeHomework(
          homework,
          [this](double done) {
            QMetaObject::invokeMethod(
                progress_, [this, done] { progress_->setValue(static_cast<int>(100 * done)); });
          },
          stop);
      outcome = tr("Written to %1: problems, sheets, templates and keys for %2.")
                    .arg(textOf(homework.folder), QString::number(homework.students.size()));
    } catch (const InputError& error) {
      outcome = tr("The roster cannot be read. ") + inWords(error.diagnostic());
    } catch (const std::exception&) {
      outcome = inWords(currentFailure());
    }
    return [this, outcome] { status_->setText(outcome); };
  });
}

}  // namespace spillway::gui
