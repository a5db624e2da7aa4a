#include "app/gui/machine/machine_view.h"

#include "app/gui/look.h"
#include "core/pipeline/run.h"
#include "views/scenes/machine/machine_scene.h"

namespace spillway::gui {
namespace {

using pipeline::TargetName;

constexpr int kPlayMilliseconds = 800;
constexpr int kTickMilliseconds = 150;
constexpr int kMostCells = 400;  // Of the timeline. In a longer run each stands for many steps.

/// Steps count from 1 wherever a user sees them, and the first is the start.
QString inFull(std::int64_t step) { return qt(scenes::running::grouped(step + 1)); }

}  // namespace

MachineView::MachineView(QWidget* parent)
    : QWidget(parent),
      sides_(new QHBoxLayout),
      position_(named<QLabel>("machinePosition")),
      timeline_(named<widgets::Timeline>("machineTimeline")),
      arguments_(named<QLineEdit>("machineArguments")),
      beside_(named<QComboBox>("machineBeside")) {
  setFocusPolicy(Qt::StrongFocus);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(0, 0, 0, 4);
  layout->setSpacing(0);
  sides_->setSpacing(10);
  layout->addLayout(sides_, 1);
  layout->addLayout(addControls());
  arrangePanes();

  player_.setInterval(kPlayMilliseconds);
  connect(&player_, &QTimer::timeout, this, [this] {
    const bool more = std::ranges::any_of(panes_, [](const MachinePanes* side) {
      const auto& moment = side->runner().moment();
      return side->isDriven() && moment && !moment->machine->ended();
    });
    setPlaying(more);
    drive([](Runner& runner) { runner.goTo(runner.step() + 1); });
  });
  ticker_.setInterval(kTickMilliseconds);
  connect(&ticker_, &QTimer::timeout, this, &MachineView::showPosition);
  for (Runner& each : runners_) {
    connect(&each, &Runner::moved, this, &MachineView::showPosition);
    connect(&each, &Runner::busyChanged, this, [this] {
      if (!isBusy()) return ticker_.stop();
      if (!ticker_.isActive()) ticker_.start();
    });
  }
  connect(&runner(), &Runner::moved, this, [this] {
    if (runner().compilation() && !arguments_->isModified()) {
      QStringList words;
      for (const std::string& word : arguments()) words.push_back(qt(word));
      arguments_->setText(words.join(' '));
      arguments_->home(false);
    }
    if (const auto& moment = runner().moment())
      emit stepped(
          moment->step(),
          {.line = moment->state.next != nullptr ? moment->state.next->sourceLine : 0,
           .file = moment->program->functions()[moment->state.function].unit->lowered.span.file});
  });
}

// The panes refer to the runners, so they must go first.
MachineView::~MachineView() { qDeleteAll(panes_); }

QHBoxLayout* MachineView::addControls() {
  auto* row = new QHBoxLayout;
  row->setContentsMargins(6, 0, 6, 0);
  row->setSpacing(3);
  const auto add = [&](const char* name, const QString& text, const QString& sign,
                       const QList<QKeySequence>& keys, std::function<void()> effect) {
    QAction* action = addControl(name, text, sign, keys, std::move(effect));
    if (sign.isEmpty()) return action;
    QToolButton* button = flatButton(action, Qt::ToolButtonIconOnly);
    button->setIconSize({24, 24});
    button->setAutoRepeat(sign.contains("chevron") || sign.contains("expand"));
    row->addWidget(button);
    return action;
  };
  const auto each = [this](std::function<void(Runner&)> motion) {
    return [this, motion = std::move(motion)] {
      setPlaying(false);
      drive(motion);
    };
  };
  const auto by = [&](int steps) {
    return each([steps](Runner& runner) {
      // In the middle of a run there is no step to count from.
      if (runner.isRunning()) return runner.stop();
      runner.goTo(runner.step() + steps);
    });
  };
  const auto speedBy = [this](double factor) {
    return [this, factor] {
      player_.setInterval(std::clamp(qRound(player_.interval() / factor), 25, 3200));
    };
  };
  add("machineFirst", tr("Start"), "first_page", {Qt::Key_Home},
      each([](Runner& r) { r.goTo(0); }));
  add("machineRunBack", tr("Run back to a breakpoint"), "fast_rewind", {Qt::SHIFT | Qt::Key_F6},
      each([](Runner& r) { r.run(-1); }));
  add("machineLineBack", tr("Previous line of the source"), "expand_less", {Qt::Key_Up},
      each([](Runner& r) { r.moveByLine(-1); }));
  add("machineBack", tr("Previous instruction"), "chevron_left", {Qt::Key_Left, Qt::Key_PageUp},
      by(-1));
  play_ = add("machinePlay", tr("Play or pause"), "play_arrow", {Qt::Key_Space},
              [this] { setPlaying(!player_.isActive()); });
  add("machineNext", tr("Next instruction"), "chevron_right", {Qt::Key_Right, Qt::Key_PageDown},
      by(+1));
  add("machineLine", tr("Next line of the source"), "expand_more", {Qt::Key_Down},
      each([](Runner& r) { r.moveByLine(+1); }));
  run_ = add("machineRun", tr("Run to a breakpoint, or stop"), "fast_forward", {Qt::Key_F6},
             [this] { runOrStop(); });
  add("machineLast", tr("End, past any breakpoint"), "last_page", {Qt::Key_End},
      each([](Runner& r) { r.runToEnd(); }));
  add("machineStop", tr("Stop"), {}, {Qt::Key_Escape}, each([](Runner& r) { r.stop(); }));
  add("machineBreak", tr("Breakpoint"), {}, {Qt::Key_F9}, [this] { toggleBreakOnLine(); });
  add("machineFaster", tr("Faster"), {}, {Qt::Key_Plus, Qt::Key_Equal}, speedBy(2));
  add("machineSlower", tr("Slower"), {}, {Qt::Key_Minus}, speedBy(0.5));

  position_->setAlignment(Qt::AlignCenter);
  position_->setMargin(4);
  connect(timeline_, &widgets::Timeline::picked, this, [this](int cell) {
    const double part = cell / std::max(1.0, static_cast<double>(timeline_->cells().size()) - 1);
    setPlaying(false);
    drive([part](Runner& runner) {
      if (runner.moment())
        runner.goTo(qRound64(part * static_cast<double>(runner.moment()->furthest)));
    });
  });

  arguments_->setPlaceholderText(tr("Arguments"));
  arguments_->setToolTip(tr("The program's arguments. Enter starts it again."));
  connect(arguments_, &QLineEdit::returnPressed, this, [this] {
    arguments_->setModified(true);
    for (int which = 0; which < std::ssize(panes_); ++which) start(which);
    setFocus();
  });
  connect(input_, &QLineEdit::returnPressed, this, [this] {
    start(0);
    setFocus();
  });
  beside_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
  beside_->setToolTip(tr("Run the same program on a second target"));
  connect(beside_, &QComboBox::activated, this, [this] {
    setOtherTarget(pipeline::targetNamed(beside_->currentData().toString().toStdString()));
    if (otherTarget_) runner().goTo(0);  // So that the two keep pace.
    setFocus();
  });
  row->addWidget(timeline_, 3);
  row->addWidget(position_);
  row->addWidget(arguments_, 1);
  row->addWidget(input_, 1);
  row->addWidget(beside_);
  return row;
}

QAction* MachineView::addControl(const char* name, const QString& text, const QString& sign,
                                 const QList<QKeySequence>& keys, std::function<void()> effect) {
  auto* action = new QAction(text, this);
  action->setObjectName(name);
  action->setIcon(iconNamed(sign));
  action->setToolTip(QString("%1 (%2)").arg(text, keys[0].toString()));
  for (const QKeySequence& key : keys) keys_[key] = action;
  connect(action, &QAction::triggered, this, [this, effect = std::move(effect)] {
    effect();
    setFocus();
  });
  return action;
}

// The window has shortcuts on some of the same keys, for the other stages. Here they are ours.
bool MachineView::event(QEvent* event) {
  if (event->type() != QEvent::ShortcutOverride && event->type() != QEvent::KeyPress)
    return QWidget::event(event);
  const auto* press = static_cast<QKeyEvent*>(event);
  Qt::KeyboardModifiers modifiers = press->modifiers() & ~Qt::KeypadModifier;
  if (press->key() == Qt::Key_Plus) modifiers &= ~Qt::ShiftModifier;
  const auto key = keys_.find(QKeyCombination(modifiers, static_cast<Qt::Key>(press->key())));
  if (key == keys_.end()) return QWidget::event(event);
  if (event->type() == QEvent::KeyPress) key->second->trigger();
  event->accept();
  return true;
}

void MachineView::arrangePanes() {
  const std::size_t wanted = otherTarget_ ? 2 : 1;
  if (panes_.size() == wanted) return;
  qDeleteAll(std::exchange(panes_, {}));
  for (std::size_t which = 0; which < wanted; ++which) {
    Runner& each = runners_[which];
    auto* side = panes_.emplace_back(new MachinePanes(each, wanted > 1));
    side->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    side->setTheme(theme_);
    side->setZoom(zoom_);
    side->setSelection(selection_);
    sides_->addWidget(side, 1);
    connect(side, &MachinePanes::marginClicked, this,
            [this, &each](int line) { toggleBreakpoint(each, line); });
    connect(side, &MachinePanes::picked, this, [this](const scenes::Selection& picked) {
      const bool again = picked.line == selection_.line && picked.name == selection_.name;
      select(again ? scenes::Selection() : picked);
      emit selected(selection_);
    });
  }
}

void MachineView::open(workbench::Source source, pipeline::Options options,
                       Runner::Compilation compiled, std::int64_t step) {
  source_ = std::move(source);
  options_ = std::move(options);
  compiled_ = std::move(compiled);
  isOpen_ = true;
  input_->setVisible(compiled_ && (compiled_->isAssembly() || pipeline::readsInput(*compiled_)));
  setPlaying(false);
  start(0, step);
  setOtherTarget(otherTarget_);
}

void MachineView::shut() {
  isOpen_ = false;
  compiled_.reset();
  setPlaying(false);
  for (Runner& each : runners_) each.close();
}

void MachineView::forget() {
  shut();
  arguments_->setText({});
  input_->clear();
  for (Runner& each : runners_) each.forgetBreakpoints();
  setOtherTarget({});
}

void MachineView::setOtherTarget(std::optional<TargetName> target) {
  if (compiled_ && compiled_->program() == nullptr) target.reset();
  otherTarget_ = target;
  listOtherTargets();
  arrangePanes();
  otherRunner().close();
  if (!target) return;
  otherRunner().forgetBreakpoints();
  for (const int line : runner().brokenLines()) otherRunner().setBreakOn(line, true);
  start(1);
}

void MachineView::listOtherTargets() {
  beside_->clear();
  beside_->addItem(tr("One target"));
  for (const pipeline::TargetInfo& target : pipeline::targets()) {
    const QString name = qt(target.name);
    beside_->addItem(tr("Beside %1").arg(name), name);
    if (target.id == otherTarget_) beside_->setCurrentIndex(beside_->count() - 1);
  }
  beside_->setEnabled(!compiled_ || compiled_->program() != nullptr);
}

void MachineView::start(int which, std::int64_t step) {
  if (!isOpen_) return;
  pipeline::Options options = options_;
  options.record = true;
  options.function.clear();
  if (which == 1) {
    // Choices name one target's nodes and registers.
    options.target = otherTarget_;
    options.choices.clear();
  }
  const auto compile = [source = source_, options, known = which == 0 ? compiled_ : nullptr](
                           const std::stop_token& stop) mutable {
    options.stop = stop;
    return known ? known : workbench::build(source, options);
  };
  runners_[which].open(compile,
                       arguments_->isModified() ? std::optional(arguments()) : std::nullopt, step,
                       input_->input());
}

std::vector<std::string> MachineView::arguments() const {
  if (!arguments_->isModified() && runners_[0].compilation())
    return scenes::usualArguments(*runners_[0].compilation());
  return wordsIn(arguments_->text());
}

bool MachineView::isBusy() const { return std::ranges::any_of(runners_, &Runner::isBusy); }

void MachineView::drive(const std::function<void(Runner&)>& motion) {
  for (const MachinePanes* side : panes_)
    if (side->isDriven()) motion(side->runner());
}

void MachineView::runOrStop() {
  setPlaying(false);
  if (std::ranges::any_of(runners_, &Runner::isRunning))
    for (Runner& each : runners_) each.stop();
  else
    drive([](Runner& runner) { runner.run(+1); });
}

void MachineView::setPlaying(bool playing) {
  if (playing == player_.isActive()) return;
  play_->setIconText(playing ? tr("Pause") : tr("Play"));
  play_->setIcon(iconNamed(playing ? "pause" : "play_arrow"));
  if (!playing) return player_.stop();
  player_.start();
  const auto hasEnded = [](const Runner& each) {
    return each.moment() && each.moment()->machine->ended();
  };
  const bool again = std::ranges::all_of(panes_, [&](const MachinePanes* side) {
    return !side->isDriven() || hasEnded(side->runner());
  });
  drive([again](Runner& runner) { runner.goTo(again ? 0 : runner.step() + 1); });
}

// The other target stops on the same line of the source, so that the two stay together.
void MachineView::toggleBreakpoint(Runner& runner, int assemblyLine) {
  runner.toggleBreakpoint(assemblyLine);
  const int line = runner.moment()->program->lineNumbered(assemblyLine)->sourceLine;
  for (Runner& each : runners_) each.setBreakOn(line, runner.breaksOn(line));
}

void MachineView::toggleBreakOnLine() {
  const auto& moment = runner().moment();
  if (moment && selection_.line == 0 && moment->state.next != nullptr)
    return toggleBreakpoint(runner(), moment->state.next->number);
  const bool on = !runner().breaksOn(selection_.line);
  for (Runner& each : runners_)
    if (selection_.line > 0) each.setBreakOn(selection_.line, on);
}

void MachineView::showPosition() {
  QStringList parts;
  for (const MachinePanes* side : panes_) {
    const Runner& each = side->runner();
    const auto& moment = each.moment();
    if (each.isBusy())
      parts.push_back(inFull(each.progress()) + "…");
    else if (moment && moment->seenEnd && panes_.size() == 1)
      parts.push_back(QString("%1 / %2").arg(inFull(moment->step()), inFull(moment->furthest)));
    else if (moment)
      parts.push_back(inFull(moment->step()));
  }
  position_->setText(parts.join("  |  "));
  position_->setMinimumWidth(position_->fontMetrics().horizontalAdvance("000 / 000") + 8);
  const bool isRunning = std::ranges::any_of(runners_, &Runner::isRunning);
  run_->setIconText(isRunning ? tr("Stop") : tr("Run"));
  run_->setIcon(iconNamed(isRunning ? "stop" : "fast_forward"));

  const auto& moment = runner().moment();
  const std::int64_t furthest = moment ? moment->furthest : 0;
  const std::int64_t last = std::min<std::int64_t>(furthest, kMostCells - 1);
  const QString phase = moment && moment->seenEnd ? tr("The whole run") : tr("The run so far");
  std::vector<widgets::Timeline::Cell> cells(last + 1, {.phase = phase});
  for (int i = 0; i <= last; ++i) cells[i].step = i;
  timeline_->setCells(std::move(cells));
  timeline_->setCurrent(furthest > 0 ? static_cast<int>(moment->step() * last / furthest) : 0);
}

void MachineView::select(const scenes::Selection& selection) {
  const scenes::Selection portable{.line = selection.line, .name = selection.name};
  if (std::exchange(selection_, portable) == portable) return;
  for (MachinePanes* side : panes_) side->setSelection(selection_);
}

void MachineView::setTheme(paint::Theme theme) {
  theme_ = theme;
  timeline_->setTheme(theme);
  for (MachinePanes* side : panes_) side->setTheme(theme);
}

void MachineView::setZoom(double zoom) {
  zoom_ = zoom;
  for (MachinePanes* side : panes_) side->setZoom(zoom);
}

}  // namespace spillway::gui
