#include "app/gui/teach/exercise_dialog.h"

#include "app/gui/conventions_menu.h"
#include "app/gui/dialogs.h"
#include "app/workbench/files.h"
#include "app/workbench/teach/roster.h"
#include "views/paint/images.h"

namespace spillway::gui {
namespace {

constexpr QSize kPreview(560, 480);

}  // namespace

ExerciseDialog::ExerciseDialog(QWidget* parent)
    : QDialog(parent),
      form_(new QWidget),
      topic_(named<QComboBox>("topic")),
      size_(named<QSpinBox>("size")),
      events_(new QFormLayout),
      seed_(named<QLineEdit>("seed")),
      roster_(named<QLineEdit>("roster")),
      count_(named<QSpinBox>("count")),
      format_(named<QComboBox>("format")),
      folder_(named<QLineEdit>("folder")),
      replace_(new QCheckBox(tr("Replace the class that is there"))),
      sheet_(named<QLabel>("sheet")),
      status_(named<QPlainTextEdit>("status")),
      progress_(new QProgressBar),
      write_(named<QPushButton>("write")) {
  setWindowTitle(tr("Set Homework"));
  for (const teach::Topic info : teach::kTopics) topic_->addItem(qt(info->name));
  topic_->setCurrentText(qt(teach::kAllocation.name));
  seed_->setValidator(new QRegularExpressionValidator(QRegularExpression(R"(\d{0,19})"), seed_));
  seed_->setPlaceholderText(tr("Drawn, and kept with the keys"));
  seed_->setToolTip(tr("Whoever knows or guesses the seed can make every key."));
  roster_->setPlaceholderText(tr("A list of names, or a CSV file"));
  count_->setRange(1, workbench::kMostStudents);
  count_->setValue(30);
  for (const std::string& format : workbench::kSheetFormats) format_->addItem(qt(format));
  folder_->setText(QDir::current().filePath("homework"));
  sheet_->setFixedSize(kPreview);
  sheet_->setAlignment(Qt::AlignCenter);
  sheet_->setTextFormat(Qt::PlainText);
  sheet_->setWordWrap(true);
  status_->setReadOnly(true);
  status_->setFrameShape(QFrame::NoFrame);
  status_->viewport()->setAutoFillBackground(false);
  status_->setFixedHeight(fontMetrics().lineSpacing() * 4 + 10);
  progress_->hide();
  write_->setText(tr("&Write"));

  auto* events = new QGroupBox(tr("Events in the key"));
  events->setLayout(events_);
  auto* rows = new QFormLayout(form_);
  rows->addRow(tr("&Topic"), topic_);
  rows->addRow(tr("&Size"), size_);
  rows->addRow(events);
  conventions_->setText(tr("Conventions"));
  conventions_->setMenu(new QMenu(conventions_));
  connect(conventions_->menu(), &QMenu::aboutToShow, this, [this] {
    listConventions(*conventions_->menu(), *analysis::analysisNamed(request().topic->stage),
                    chosen_, [this](analysis::Conventions chosen) {
                      chosen_ = std::move(chosen);
                      preview();
                    });
  });
  rows->addRow(conventions_);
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
  connect(size_, &QSpinBox::valueChanged, this, &ExerciseDialog::preview);
  connect(seed_, &QLineEdit::textChanged, this, &ExerciseDialog::preview);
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
  status_->setPlainText(tr("Cancelled."));
}

void ExerciseDialog::showTopic() {
  const teach::Topic info = teach::kTopics[topic_->currentIndex()];
  chosen_ = teach::usualConventionsOn(info);
  conventions_->setVisible(analysis::analysisNamed(info->stage) != nullptr);
  const QSignalBlocker quiet(size_);
  size_->setRange(info->sizes.least, info->sizes.most);
  size_->setValue(info->sizes.usual);
  size_->setSuffix(" " + qt(info->sizes.unit) + "s");
  while (events_->rowCount() > 0) events_->removeRow(0);
  for (const auto& [name, meaning] : info->events) {
    auto* count = new QSpinBox;
    count->setObjectName(qt(name));
    count->setRange(-1, info->sizes.most);
    count->setValue(-1);
    count->setSpecialValueText(tr("any number"));
    count->setToolTip(qt(meaning));
    events_->addRow(qt(name), count);
    connect(count, &QSpinBox::valueChanged, this, &ExerciseDialog::preview);
  }
  preview();
}

teach::Request ExerciseDialog::request() const {
  teach::Request request{teach::kTopics.at(topic_->currentIndex()),
                         size_->value(),
                         {},
                         seed_->text().toULongLong(),
                         {.conventions = chosen_}};
  for (const QSpinBox* count : events_->parentWidget()->findChildren<QSpinBox*>())
    if (count->value() >= 0)
      request.events.push_back({count->objectName().toStdString(), count->value()});
  return request;
}

void ExerciseDialog::preview() {
  previewer_.start(
      [this, request = request(), ratio = devicePixelRatioF()](const std::stop_token& stop) {
        const teach::Problem problem = teach::Generator(request, stop).next();
        const formats::Page page =
            formats::Pages(workbench::framesOf({scenes::handoutOf(problem, "an example").sheet}),
                           {}, [](double) {})
                .at(0);
        const double scale = ratio * std::min({1.0, kPreview.width() / page.size.width,
                                               kPreview.height() / page.size.height});
        QImage image = paint::toImage(page, figure::Theme::Light, scale, kPreview * ratio);
        image.setDevicePixelRatio(ratio);
        return [this, image] { sheet_->setPixmap(QPixmap::fromImage(image)); };
      },
      [this](const Diagnostic& failure) { sheet_->setText(inWords(failure)); });
}

void ExerciseDialog::write() {
  if (folder_->text().isEmpty()) return status_->setPlainText(tr("Name a folder."));
  status_->clear();
  progress_->setValue(0);
  workbench::Homework homework{request(), workbench::numberedStudents(count_->value()),
                               folder_->text().toStdString(), format_->currentText().toStdString(),
                               replace_->isChecked()};
  if (!seed_->text().isEmpty()) homework.seed = homework.request.seed;
  replace_->setChecked(false);  // Or a second click would destroy what the first has written.
  writer_.start([this, homework, roster = roster_->text().toStdString()](
                    const std::stop_token& stop) mutable -> std::function<void()> {
    QString outcome;
    try {
      workbench::InUse input;
      input.add(roster, "the roster");
      workbench::Roster listed;
      if (!roster.empty()) {
        listed = workbench::readRoster(workbench::readText(roster));
        homework.students = listed.students;
      }
      const workbench::Setting setting = workbench::writeHomework(
          homework,
          [this](double done) {
            QMetaObject::invokeMethod(
                progress_, [this, done] { progress_->setValue(static_cast<int>(100 * done)); });
          },
          stop);
      outcome = qt(inWords(homework, setting)) + '.';
      for (const Diagnostic& note : listed.notes)
        outcome += '\n' + tr("In the roster: ") + inWords(note) + '.';
    } catch (const InputError& error) {
      outcome = tr("The roster cannot be read. ") + inWords(error.diagnostic());
    } catch (const std::exception&) {
      outcome = inWords(diagnosticOf(std::current_exception()));
    }
    return [this, outcome, folder = QFileInfo(qt(homework.folder))] {
      status_->setPlainText(outcome);
      if (folder.isDir()) emit written(folder.absoluteFilePath());
    };
  });
}

}  // namespace spillway::gui
