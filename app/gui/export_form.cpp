#include "app/gui/export_form.h"

#include "app/gui/kit.h"

namespace spillway::gui {
namespace {

using formats::Need;
using workbench::ExportFormat;

int lastFormat = 0;  // The dialog opens with the format that it had before.

}  // namespace

ExportForm::ExportForm(const ExportSource& source, QWidget* parent)
    : QWidget(parent),
      source_(source),
      rows_(new QFormLayout(this)),
      format_(named<QComboBox>("format")),
      steps_(named<QComboBox>("steps")),
      range_(new QWidget),
      first_(named<QSpinBox>("first")),
      last_(named<QSpinBox>("last")),
      view_(named<QComboBox>("view")),
      code_(named<QCheckBox>("withCode", tr("The co&de at its left"))),
      state_(named<QCheckBox>("withState", tr("The st&ate at its right"))),
      theme_(named<QComboBox>("colours")),
      scale_(named<QDoubleSpinBox>("scale")),
      seconds_(named<QDoubleSpinBox>("seconds")),
      sentences_(named<QCheckBox>("sentences", tr("The step's se&ntence"))),
      notes_(named<QCheckBox>("notes", tr("The bookmarks' notes"))) {
  for (const ExportFormat& each : workbench::exportFormats())
    format_->addItem(qt(each.title), qt(each.name));
  format_->setMaxVisibleItems(format_->count());

  steps_->addItem(tr("This step"), ExportChoice::ThisStep);
  if (source.stepCount > 1) {
    steps_->addItem(tr("A range"), ExportChoice::Range);
    steps_->addItem(tr("All %1 of this stage").arg(source.stepCount), ExportChoice::AllSteps);
  }
  if (source.allStages)
    steps_->addItem(tr("All, of every stage of compiling"), ExportChoice::AllStages);
  if (source.bookmarks) steps_->addItem(tr("The bookmarks"), ExportChoice::Bookmarks);
  if (source.route) steps_->addItem(tr("Those that are followed"), ExportChoice::Route);
  auto* range = new QHBoxLayout(range_);
  range->setContentsMargins({});
  range->addWidget(first_, 1);
  range->addWidget(new QLabel(tr("to")));
  range->addWidget(last_, 1);
  for (QSpinBox* end : {first_, last_}) {
    end->setRange(1, source.stepCount);
    end->setKeyboardTracking(false);
  }
  first_->setValue(source.here.first + 1);
  last_->setValue(source.stepCount);
  first_->setAccessibleName(tr("The first step"));
  last_->setAccessibleName(tr("The last step"));
  connect(first_, &QSpinBox::valueChanged, this,
          [this](int first) { last_->setValue(std::max(first, last_->value())); });
  connect(last_, &QSpinBox::valueChanged, this,
          [this](int last) { first_->setValue(std::min(first_->value(), last)); });

  for (const scenes::View& view : source.views) {
    view_->addItem(qt(view.title), qt(view.id));
    if (std::ranges::count(source.here.views, view.id) > 0)
      view_->setCurrentIndex(view_->count() - 1);
  }
  theme_->addItems({tr("Light"), tr("Dark"), tr("Grey, for print")});
  theme_->setCurrentIndex(static_cast<int>(source.theme));
  scale_->setRange(0, 1000);
  scale_->setSingleStep(0.5);
  scale_->setSuffix(QStringLiteral(" ×"));
  scale_->setSpecialValueText(tr("Automatic"));
  seconds_->setRange(0.05, 300);
  seconds_->setSingleStep(0.5);
  seconds_->setSuffix(tr(" s"));
  seconds_->setValue(formats::Style().seconds);
  sentences_->setChecked(true);
  notes_->setChecked(true);

  rows_->setContentsMargins({});
  rows_->addRow(tr("&Format"), format_);
  rows_->addRow(tr("&Steps"), steps_);
  rows_->addRow(tr("From"), range_);
  rows_->addRow(tr("&View"), view_);
  rows_->addRow(QString(), code_);
  rows_->addRow(QString(), state_);
  rows_->addRow(tr("Colou&rs"), theme_);
  rows_->addRow(tr("Sca&le"), scale_);
  rows_->addRow(tr("Eac&h step"), seconds_);
  rows_->addRow(QString(), sentences_);
  rows_->addRow(QString(), notes_);

  connect(format_, &QComboBox::currentIndexChanged, this, &ExportForm::suitTheFormat);
  connect(steps_, &QComboBox::currentIndexChanged, this, [this] { stepsChosen_ = true; });
  for (QComboBox* box : {format_, steps_, view_, theme_})
    connect(box, &QComboBox::currentIndexChanged, this, &ExportForm::arrange);
  for (QSpinBox* box : {first_, last_})
    connect(box, &QSpinBox::valueChanged, this, &ExportForm::changed);
  for (QDoubleSpinBox* box : {scale_, seconds_})
    connect(box, &QDoubleSpinBox::valueChanged, this, &ExportForm::changed);
  for (QCheckBox* box : {code_, state_, sentences_, notes_})
    connect(box, &QCheckBox::toggled, this, &ExportForm::changed);
  format_->setCurrentIndex(lastFormat);
  arrange();
}

void ExportForm::setFormat(ExportFormat::Id id) { format_->setCurrentIndex(id); }

const ExportFormat& ExportForm::format() const {
  return workbench::exportFormats()[format_->currentIndex()];
}

void ExportForm::suitTheFormat() {
  if (!stepsChosen_) {
    const int many = std::max({steps_->findData(ExportChoice::AllSteps),
                               steps_->findData(ExportChoice::Bookmarks),
                               steps_->findData(ExportChoice::Route)});
    steps_->setCurrentIndex(format().isAnimation() ? std::max(0, many) : 0);
    stepsChosen_ = false;
  }
  lastFormat = format_->currentIndex();
  scale_->setValue(0);
  if (format().need != Need::Tables) return;
  // The view in the window is seldom a table.
  if (view_->findData(QString()) < 0) view_->insertItem(0, tr("The first table"), QString());
  if (view_->currentIndex() == 1) view_->setCurrentIndex(0);
}

void ExportForm::arrange() {
  const ExportFormat& chosen = format();
  if (chosen.need != Need::Tables && view_->itemData(0).toString().isEmpty()) view_->removeItem(0);
  const int steps = steps_->currentData().toInt();
  const bool pictures = chosen.need == Need::Pictures || chosen.need == Need::Slides;
  // A replay has every view, and a bookmark has its own.
  const bool viewed = chosen.need != Need::Diagram && chosen.id != ExportFormat::Html &&
                      steps != ExportChoice::Bookmarks;
  const auto offers = [&](std::string_view id) {
    return viewed && pictures && view_->findData(qt(id)) >= 0 && view_->currentData() != qt(id);
  };
  rows_->setRowVisible(range_, steps == ExportChoice::Range);
  rows_->setRowVisible(view_, viewed);
  rows_->setRowVisible(code_, offers(scenes::kCodeView));
  rows_->setRowVisible(state_, offers(scenes::kStateView));
  rows_->setRowVisible(theme_, pictures);
  rows_->setRowVisible(scale_, chosen.id == ExportFormat::Png || chosen.id == ExportFormat::Gif);
  rows_->setRowVisible(seconds_, chosen.id == ExportFormat::Gif);
  rows_->setRowVisible(sentences_, chosen.id != ExportFormat::Csv);
  rows_->setRowVisible(notes_, steps == ExportChoice::Bookmarks && chosen.id != ExportFormat::Csv &&
                                   chosen.id != ExportFormat::Dot);
  emit changed();
}

ExportChoice ExportForm::choice() const {
  ExportChoice choice{&format(),
                      static_cast<ExportChoice::Steps>(steps_->currentData().toInt()),
                      source_.here.first,
                      source_.here.first,
                      {},
                      {.theme = static_cast<figure::Theme>(theme_->currentIndex()),
                       .sentences = sentences_->isChecked(),
                       .notes = notes_->isChecked(),
                       .seconds = seconds_->value()}};
  if (choice.steps != ExportChoice::ThisStep) {
    const bool range = choice.steps == ExportChoice::Range;
    choice.first = range ? first_->value() - 1 : 0;
    choice.last = (range ? last_->value() : source_.stepCount) - 1;
  }
  if (scale_->value() > 0) choice.style.scale = scale_->value();

  if (format().id == ExportFormat::Html && choice.steps != ExportChoice::Bookmarks)
    choice.views.emplace_back(workbench::kAllViews);
  if (!code_->isHidden() && code_->isChecked()) choice.views.emplace_back(scenes::kCodeView);
  if (const QString id = view_->currentData().toString(); !view_->isHidden() && !id.isEmpty())
    choice.views.push_back(id.toStdString());
  if (!state_->isHidden() && state_->isChecked()) choice.views.emplace_back(scenes::kStateView);
  return choice;
}

}  // namespace spillway::gui
