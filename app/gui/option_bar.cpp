#include "app/gui/option_bar.h"

#include <fmt/ranges.h>

#include "app/gui/look.h"

namespace spillway::gui {

namespace {

QWidget* labelled(const QString& label, QWidget* control) {
  auto* group = new QWidget;
  auto* caption = new QLabel(label);
  caption->setBuddy(control);
  auto* layout = new QHBoxLayout(group);
  layout->setContentsMargins(4, 1, 4, 1);
  layout->addWidget(caption);
  layout->addWidget(control);
  return group;
}

}  // namespace

OptionBar::OptionBar(LiveSession& session, const QList<QAction*>& left,
                     const QList<QAction*>& right, QWidget* parent)
    : QToolBar(tr("Options"), parent),
      session_(session),
      target_(named<QComboBox>("target")),
      k_(named<QSpinBox>("k")),
      function_(named<QComboBox>("function")),
      choices_(named<QLineEdit>("choices")),
      allocator_(named<QComboBox>("allocators")) {
  setObjectName("options");
  setMovable(false);
  toggleViewAction()->setVisible(false);

  for (QAction* action : left) addWidget(flatButton(action));
  addSeparator();
  for (const pipeline::TargetInfo& target : pipeline::targets()) target_->addItem(qt(target.name));
  target_->setAccessibleName(tr("Target"));
  target_->setToolTip(tr("The machine to compile for"));
  addWidget(target_);
  connect(target_, &QComboBox::textActivated, this, [this](const QString& name) {
    session_.setOption("target", name.toStdString());
    emit wantsKeys();
  });

  k_->setRange(1, limits::kRegisters);
  k_->setKeyboardTracking(false);
  k_->setToolTip(tr("The number of registers that may be handed out"));
  addWidget(labelled(tr("&K"), k_));
  connect(k_, &QSpinBox::valueChanged, this,
          [this](int k) { session_.setOption("k", std::to_string(k)); });
  connect(k_->findChild<QLineEdit*>(), &QLineEdit::returnPressed, this, &OptionBar::wantsKeys,
          Qt::QueuedConnection);

  function_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
  function_->setMaximumWidth(190);
  function_->setAccessibleName(tr("Function"));
  function_->setToolTip(tr("The function that is shown"));
  addAllocator();
  functionAction_ = addWidget(function_);
  connect(function_, &QComboBox::activated, this, [this](int index) {
    session_.setFunction(function_->itemData(index).toString().toStdString());
    emit wantsKeys();
  });

  addChoices();
  addProgress();
  auto* gap = new QWidget;
  gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
  addWidget(gap);
  for (QAction* action : right) addWidget(flatButton(action));
  connect(&session, &LiveSession::sceneChanged, this, &OptionBar::showRun);
  for (const auto signal :
       {&LiveSession::optionsChanged, &LiveSession::runChanged, &LiveSession::failed})
    connect(&session, signal, this, &OptionBar::showOptions);
}

void OptionBar::addProgress() {
  auto* busy = new QWidget;
  auto* bar = new QProgressBar;
  bar->setRange(0, 0);
  bar->setFixedWidth(50);
  auto* cancel = new QToolButton;
  cancel->setText(tr("&Cancel"));
  connect(cancel, &QToolButton::clicked, &session_, &LiveSession::cancel);
  auto* layout = new QHBoxLayout(busy);
  layout->setContentsMargins(4, 0, 0, 0);
  layout->addWidget(bar);
  layout->addWidget(cancel);
  QAction* progress = addWidget(busy);
  progress->setVisible(false);
  // Most runs are over before anyone could see the bar, which would only flicker.
  patience_.setSingleShot(true);
  connect(&patience_, &QTimer::timeout, this, [progress] { progress->setVisible(true); });
  connect(&session_, &LiveSession::compilingChanged, this, [this, progress](bool compiling) {
    compiling ? patience_.start(400) : patience_.stop();
    progress->setVisible(false);
  });
}

void OptionBar::addAllocator() {
  allocator_->setToolTip(tr("The register allocator. Its switches are in Compile > Allocator."));
  allocator_->setAccessibleName(tr("Allocator"));
  for (const std::string_view name : regalloc::settingTable()[0].values)
    allocator_->addItem(qt(name));
  connect(allocator_, &QComboBox::textActivated, this, [this](const QString& name) {
    session_.setOption("allocator", name.toStdString());
    emit wantsKeys();
  });
  addWidget(allocator_);
}

void OptionBar::editChoices() {
  choicesAction_->setVisible(true);
  layout()->activate();  // Or it is still hidden, and cannot take the keys.
  choices_->setFocus();
}

void OptionBar::addChoices() {
  choices_->setAccessibleName(tr("Choices"));
  choices_->setPlaceholderText(tr("spill b; select a r1"));
  choices_->setToolTip(tr(
      "Steps to take in place of the allocator's own, with ; between them. Enter applies them."));
  choices_->setMinimumWidth(150);
  connect(choices_, &QLineEdit::returnPressed, this, [this] {
    std::vector<std::string> choices;
    for (const QString& choice : choices_->text().split(';'))
      if (!choice.trimmed().isEmpty()) choices.push_back(choice.trimmed().toStdString());
    choices_->setModified(false);
    session_.setChoices(std::move(choices));
    emit wantsKeys();
  });
  choicesAction_ = addWidget(choices_);
  choicesAction_->setVisible(false);
}

void OptionBar::showOptions() {
  const pipeline::Options& options = session_.options();
  // What is being typed stays.
  if (!choices_->isModified() || !choices_->hasFocus())
    choices_->setText(qt(fmt::to_string(fmt::join(options.choices, "; "))));
  choicesAction_->setVisible(!options.choices.empty() || choices_->hasFocus());
  const QSignalBlocker quiet(k_);
  if (options.k && k_->value() != *options.k) k_->setValue(*options.k);
  if (options.target) target_->setCurrentText(qt(pipeline::nameOf(*options.target)));
}

void OptionBar::showRun() {
  const workbench::Showing* showing = session_.run().showing.get();
  functionAction_->setVisible(showing != nullptr && showing->compilation->units.size() > 1);
  if (showing == nullptr) return;

  const pipeline::Compilation& compilation = *showing->compilation;
  allocator_->setCurrentIndex(regalloc::settingTable()[0].get(compilation.passes.allocation));
  allocator_->setEnabled(!compilation.isAssembly());
  k_->setEnabled(!compilation.isAssembly());
  target_->setCurrentText(qt(pipeline::nameOf(compilation.target)));
  target_->setEnabled(compilation.program() != nullptr || compilation.isAssembly());
  const QSignalBlocker quiet(k_);
  if (!session_.options().k) k_->setValue(showing->unit.k);
  function_->clear();
  for (const pipeline::Unit& unit : compilation.units) {
    const QString name = qt(unit.name);
    function_->addItem(
        unit.spills == 0 ? name : tr("%1 (%2 spilled)").arg(name, QString::number(unit.spills)),
        name);
    if (&unit == &showing->unit) function_->setCurrentIndex(function_->count() - 1);
  }
}

}  // namespace spillway::gui
