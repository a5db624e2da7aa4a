#include "app/gui/compare_dialog.h"

#include "app/gui/export_dialog.h"
#include "views/scenes/common/input_words.h"
#include "views/scenes/compare/plot.h"
#include "views/scenes/compare/standings.h"

namespace spillway::gui {
namespace {

using scenes::Parting;

constexpr int kPlotPage = 1;
constexpr QSize kSmallest(1240, 660);  // Unless the screen is smaller, or the user makes it so.

QLabel* prepare(QLabel* label, const char* name) {
  label->setObjectName(name);
  label->setTextFormat(Qt::PlainText);
  label->setWordWrap(true);
  label->setTextInteractionFlags(Qt::TextSelectableByMouse);
  return label;
}

/// Whether two compilations differ in no more than how they allocate.
bool arePassesAlike(const pipeline::Compilation& a, const pipeline::Compilation& b) {
  const auto keyOf = [](const pipeline::Compilation& one) {
    const pipeline::Passes& passes = one.passes;
    return std::tuple(one.target, passes.level, passes.scheduling, passes.heedPressure,
                      passes.dialect, textOf(passes.machine));
  };
  return keyOf(a) == keyOf(b);
}

}  // namespace

CompareDialog::CompareDialog(QWidget* parent) : QDialog(parent) {
  setObjectName("compare");
  setWindowTitle(tr("Compare — Spillway"));
  tabs_->addTab(makeTablePage(), tr("&Table"));
  tabs_->addTab(makePlotPage(), tr("Cost against &K"));
  auto* close = new QPushButton(tr("&Close"));

  auto* bottom = new QHBoxLayout;
  bottom->addWidget(prepare(status_, "compareStatus"), 1);
  for (QPushButton* button : {cancel_, export_, close}) bottom->addWidget(button);
  auto* layout = new QGridLayout(this);
  layout->addWidget(makeRunList(), 0, 0);
  layout->addWidget(tabs_, 0, 1);
  layout->addLayout(bottom, 1, 0, 1, 2);
  layout->setColumnStretch(1, 1);
  layout->setRowStretch(0, 1);
  for (QPushButton* button : findChildren<QPushButton*>()) button->setAutoDefault(false);
  const QSize room = screen()->availableSize();
  resize(kSmallest.expandedTo(room * 0.8).boundedTo(room));

  connect(close, &QPushButton::clicked, this, &QDialog::reject);
  connect(cancel_, &QPushButton::clicked, this, [this] {
    if (!isBusy()) return compare();
    cancel();
    status_->setText(tr("Stopped."));
  });
  connect(export_, &QPushButton::clicked, this, &CompareDialog::exportPicture);
  connect(tabs_, &QTabWidget::currentChanged, this, [this] {
    if (!sweep_ && !isBusy()) plot();
    showBusy();
  });
  connect(&comparer_, &Worker::busyChanged, this, &CompareDialog::showBusy);
  connect(&plotter_, &Worker::busyChanged, this, &CompareDialog::showBusy);
  showReport(nullptr);
}

QWidget* CompareDialog::makeRunList() {
  runs_->setWordWrap(true);
  runs_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  for (const pipeline::Configuration& configuration : pipeline::everyAllocator())
    addRun(configuration);
  newRun_->setPlaceholderText("appel, george=never, spill b");
  newRun_->setToolTip(
      tr("An allocator, switches, settings and choices, with commas between. Enter adds the run."));

  auto* page = new QWidget;
  page->setFixedWidth(fontMetrics().horizontalAdvance(newRun_->placeholderText()) + 24);
  auto* layout = new QVBoxLayout(page);
  layout->setContentsMargins({});
  const auto add = [&](const QString& title, QWidget* widget) {
    auto* label = new QLabel(title);
    label->setBuddy(widget);
    layout->addWidget(label);
    layout->addWidget(widget);
  };
  add(tr("&Runs"), runs_);
  add(tr("&Add a run"), newRun_);
  add(tr("The &program's arguments"), arguments_);

  connect(runs_, &QListWidget::itemChanged, this, &CompareDialog::compare);
  connect(newRun_, &QLineEdit::returnPressed, this, &CompareDialog::addTypedRun);
  connect(arguments_, &QLineEdit::editingFinished, this, &CompareDialog::takeArguments);
  return page;
}

QWidget* CompareDialog::makeTablePage() {
  auto* page = new QWidget;
  auto* layout = new QGridLayout(page);
  layout->addWidget(table_, 0, 0, 1, 3);
  layout->addWidget(prepare(headline_, "parting"), 1, 0, 1, 3);
  for (int i = 0; i < 2; ++i) {
    const Side& side = sides_[i] = {new QComboBox, new QLabel, new QPushButton(tr("Open"))};
    side.run->setObjectName(QString("run%1").arg(i));
    side.run->setMinimumContentsLength(14);
    side.run->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    side.open->setObjectName(QString("open%1").arg(i));
    side.open->setToolTip(tr("Show this run in the main window, at this step. Ctrl+K comes back."));
    prepare(side.sentence, i == 0 ? "sentence0" : "sentence1");
    layout->addWidget(side.run, 2 + i, 0);
    layout->addWidget(side.sentence, 2 + i, 1);
    layout->addWidget(side.open, 2 + i, 2);
    connect(side.run, &QComboBox::activated, this, [this] {
      pairChosen_ = true;
      showParting();
    });
    connect(side.open, &QPushButton::clicked, this, [this, i] { openRun(i); });
  }
  layout->setRowStretch(0, 1);
  layout->setColumnStretch(1, 1);
  return page;
}

QWidget* CompareDialog::makePlotPage() {
  for (const scenes::MeasureName& measure : scenes::kMeasures) cost_->addItem(qt(measure.title));
  connect(cost_, &QComboBox::activated, this, [this] {
    costChosen_ = true;
    plot();
  });
  for (QSpinBox* k : {firstK_, lastK_}) {
    k->setRange(1, limits::kRegisters);
    k->setKeyboardTracking(false);
    connect(k, &QSpinBox::valueChanged, this, [this] {
      rangeChosen_ = true;
      plot();
    });
  }
  auto* controls = new QHBoxLayout;
  for (QWidget* widget : std::initializer_list<QWidget*>{new QLabel(tr("Plot the")), cost_,
                                                         new QLabel(tr("for K from")), firstK_,
                                                         new QLabel(tr("to")), lastK_})
    controls->addWidget(widget);
  controls->addStretch();
  auto* page = new QWidget;
  auto* layout = new QVBoxLayout(page);
  layout->addLayout(controls);
  layout->addWidget(plot_, 1);
  return page;
}

void CompareDialog::setDocument(const workbench::Source& source,
                                std::shared_ptr<const pipeline::Compilation> compilation,
                                pipeline::Options options) {
  const bool onTextbook = !compilation || compilation->target == pipeline::TargetName::Textbook;
  const pipeline::Configuration shown = pipeline::Configuration::of(
      pipeline::departuresOf(std::exchange(options.allocation, {}), onTextbook),
      std::exchange(options.choices, {}));
  options.stop = {};
  options.function.clear();
  bool changed = !compilation || !compilation_ || source != source_ || options.k != options_.k ||
                 options.reduce != options_.reduce || !arePassesAlike(*compilation, *compilation_);
  if (source.name != source_.name) {
    rangeChosen_ = costChosen_ = pairChosen_ = false;
    arguments_->clear();
  }
  source_ = source;
  compilation_ = std::move(compilation);
  options_ = std::move(options);
  if (runs_->findItems(qt(shown.name), Qt::MatchCaseSensitive).empty()) {
    delete windowsRun_;
    windowsRun_ = addRun(shown);
    changed = true;
  }
  if (changed) compare();
}

void CompareDialog::setArguments(const QString& text) {
  arguments_->setText(text);
  if (text != comparedArguments_) compare();
}

void CompareDialog::takeArguments() {
  if (arguments_->text() == comparedArguments_) return;
  emit argumentsChosen(arguments_->text());
  compare();
}

void CompareDialog::setTheme(figure::Theme theme) {
  theme_ = theme;
  table_->setTheme(theme);
  plot_->setTheme(theme);
}

QListWidgetItem* CompareDialog::addRun(const pipeline::Configuration& configuration) {
  auto* item = new QListWidgetItem(qt(configuration.name));
  configurations_[item->text()] = configuration;
  item->setCheckState(Qt::Checked);
  runs_->addItem(item);
  return item;
}

void CompareDialog::addTypedRun() {
  try {
    const pipeline::Configuration configuration =
        pipeline::readConfiguration(newRun_->text().toStdString());
    newRun_->clear();
    const auto known = runs_->findItems(qt(configuration.name), Qt::MatchCaseSensitive);
    if (!known.empty()) return known[0]->setCheckState(Qt::Checked);
    addRun(configuration);
    compare();
  } catch (const UsageError& error) {
    status_->setText(error.what());
  }
}

/// All but its input, which is slow to copy.
pipeline::Contest CompareDialog::contest() const {
  pipeline::Contest contest{.options = options_};
  for (int i = 0; i < runs_->count(); ++i)
    if (runs_->item(i)->checkState() == Qt::Checked)
      contest.configurations.push_back(configurations_.at(runs_->item(i)->text()));
  if (!arguments_->text().trimmed().isEmpty()) contest.arguments = wordsIn(arguments_->text());
  return contest;
}

void CompareDialog::compare() {
  cancel();
  showReport(nullptr);
  comparedArguments_ = arguments_->text();
  if (!isVisible()) return;
  if (!compilation_) return status_->setText(tr("There is nothing to compare yet."));
  status_->setText(tr("Comparing…"));
  comparer_.start(
      [this, compilation = compilation_, contest = contest()](const std::stop_token& stop) mutable {
        contest.input = compilation->input;
        contest.options.stop = stop;
        auto report = std::make_shared<const scenes::CompareReport>(scenes::reportOn(contest));
        return [this, report] { showReport(report); };
      },
      [this](const Diagnostic& failure) { status_->setText(inWords(failure)); });
}

void CompareDialog::plot() {
  if (!report_ || tabs_->currentIndex() != kPlotPage) return;
  sweep_.reset();
  plot_->replace({});
  pipeline::SweepRequest request;
  if (rangeChosen_) request.range = {firstK_->value(), lastK_->value()};
  if (costChosen_) request.measure = scenes::kMeasures[cost_->currentIndex()].measure;
  status_->setText(tr("Compiling for each K…"));
  plotter_.start(
      [this, compilation = compilation_, report = report_, contest = contest(),
       request](const std::stop_token& stop) mutable {
        contest.input = compilation->input;
        contest.options.stop = stop;
        return [this, sweep = pipeline::sweep(contest, report->comparison, request)] {
          sweep_ = sweep;
          const QSignalBlocker first(firstK_);
          const QSignalBlocker last(lastK_);
          firstK_->setValue(sweep.range.first);
          lastK_->setValue(sweep.range.second);
          cost_->setCurrentIndex(static_cast<int>(sweep.measure));
          plot_->moveTo(scenes::drawPlot(sweep), 0);
          status_->clear();
          showBusy();
        };
      },
      [this](const Diagnostic& failure) { status_->setText(inWords(failure)); });
}

void CompareDialog::cancel() {
  comparer_.cancel();
  plotter_.cancel();
}

void CompareDialog::showReport(std::shared_ptr<const scenes::CompareReport> report) {
  report_ = std::move(report);
  sweep_.reset();
  status_->clear();
  plot_->replace({});
  table_->moveTo(report_ ? scenes::drawStandings(report_->comparison) : figure::Figure(), 0);
  for (int i = 0; report_ && i < 2; ++i) {
    QComboBox& box = *sides_[i].run;
    const QString before = box.currentText();
    box.clear();
    for (const pipeline::Standing& standing : report_->comparison.standings)
      box.addItem(qt(standing.configuration.name));
    const int kept = box.findText(before);
    // Unless the user has picked two, the second is one that does something different.
    const std::vector<Parting>& partings = report_->partings[0];
    const auto other = std::ranges::find(partings, Parting::Kind::Parted, &Parting::kind);
    const int usual =
        other == partings.end() ? box.count() - 1 : static_cast<int>(other - partings.begin());
    box.setCurrentIndex(kept >= 0 && pairChosen_ ? kept : i * usual);
  }
  if (report_) {
    const ir::Inputs& inputs = report_->comparison.inputs;
    if (arguments_->text().isEmpty()) arguments_->setPlaceholderText(qt(scenes::patternOf(inputs)));
    if (!inputs.unchosen.empty())
      status_->setText(tr("To count what is executed, type the program's arguments: %1")
                           .arg(qt(scenes::patternOf(inputs))));
  }
  showParting();
  showBusy();
  plot();
}

void CompareDialog::showParting() {
  const int a = sides_[0].run->currentIndex();
  const int b = sides_[1].run->currentIndex();
  const Parting parting = report_ ? report_->partings[a][b] : Parting();
  headline_->setText(
      !report_ ? QString()
      : a == b ? tr("Pick two runs, to see where they part.")
               : qt(scenes::headlineOf(parting, sides_[0].run->currentText().toStdString(),
                                       sides_[1].run->currentText().toStdString())));
  for (int i = 0; i < 2; ++i) {
    sides_[i].sentence->setText(qt(parting.steps[i].text));
    sides_[i].run->setEnabled(report_ != nullptr);
    sides_[i].open->setEnabled(report_ && !report_->comparison.standings[i == 0 ? a : b].failure);
  }
}

void CompareDialog::showBusy() {
  cancel_->setText(isBusy() ? tr("&Stop") : tr("Compare A&gain"));
  export_->setEnabled(tabs_->currentIndex() == kPlotPage ? sweep_ && !isBusy()
                                                         : report_ != nullptr);
}

void CompareDialog::openRun(int side) {
  const Parting parting =
      report_->partings[sides_[0].run->currentIndex()][sides_[1].run->currentIndex()];
  pipeline::Options options = pipeline::Contest{.options = options_}.optionsOf(
      report_->comparison.standings[sides_[side].run->currentIndex()].configuration);
  options.function = parting.function;
  hide();
  emit opened(options, parting.stage, parting.step);
}

void CompareDialog::exportPicture() {
  scenes::CompareReport report = *report_;
  report.sweep = sweep_;
  exportScene(
      this, [report] { return scenes::compareScene(report); },
      tabs_->currentIndex() == kPlotPage ? "plot" : "table", theme_,
      QFileInfo(qt(source_.name)).baseName() + "-compare");
}

void CompareDialog::showEvent(QShowEvent* event) {
  QDialog::showEvent(event);
  if (isBusy()) return;
  if (!report_)
    compare();
  else if (!sweep_)
    plot();
}

// Text grows with the dialog, as it does in the window.
void CompareDialog::resizeEvent(QResizeEvent* event) {
  QDialog::resizeEvent(event);
  const double zoom = std::clamp(
      std::min(1.0 * width() / kSmallest.width(), 1.0 * height() / kSmallest.height()), 1.0, 3.0);
  table_->setZoom(zoom);
  QFont large = font();
  large.setPixelSize(qRound(16 * zoom));
  for (const Side& side : sides_) {
    side.sentence->setFont(large);
    side.sentence->setFixedHeight(3 * QFontMetrics(large).lineSpacing() + 4);
  }
  large.setBold(true);
  headline_->setFont(large);
}

void CompareDialog::hideEvent(QHideEvent* event) {
  QDialog::hideEvent(event);
  cancel();
}

void CompareDialog::keyPressEvent(QKeyEvent* event) {
  if (event->key() != Qt::Key_Delete || !runs_->hasFocus() ||
      runs_->currentRow() < std::ssize(pipeline::everyAllocator()))
    return QDialog::keyPressEvent(event);
  if (runs_->currentItem() == windowsRun_) windowsRun_ = nullptr;
  delete runs_->currentItem();
  compare();
}

}  // namespace spillway::gui
