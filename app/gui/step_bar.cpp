#include "app/gui/step_bar.h"

#include "app/gui/dialogs.h"
#include "app/gui/look.h"

namespace spillway::gui {

StepBar::StepBar(LiveSession& session, QMenu& menu, QWidget* parent)
    : QWidget(parent),
      session_(session),
      sentence_(new widgets::Sentence),
      timeline_(new widgets::Timeline),
      position_(new QLabel),
      search_(named<QLineEdit>("search")) {
  auto* controls = new QHBoxLayout;
  controls->setSpacing(3);
  for (QAction* action : addActions(menu)) {
    QToolButton* button = flatButton(action, Qt::ToolButtonIconOnly);
    button->setIconSize({24, 24});
    button->setAutoRepeat(action->objectName() == "next" || action->objectName() == "back");
    controls->addWidget(button);
  }
  controls->addWidget(timeline_, 1);
  QMenu* phases = menu.addMenu(iconNamed("list"), tr("Go to a P&hase"));
  phases->setObjectName("phases");
  connect(phases, &QMenu::aboutToShow, this, [this, phases] { listPhases(*phases); });
  controls->addWidget(flatButton(phases->menuAction(), Qt::ToolButtonIconOnly));
  position_->setAlignment(Qt::AlignCenter);
  controls->addWidget(position_);
  controls->addWidget(search_);

  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(10, 2, 10, 6);
  layout->setSpacing(2);
  layout->addWidget(sentence_);
  layout->addLayout(controls);

  search_->setPlaceholderText(tr("Find a step, then Enter"));
  search_->setFixedWidth(220);
  search_->hide();
  search_->installEventFilter(this);
  connect(search_, &QLineEdit::returnPressed, this, [this] {
    if (!session_.find(search_->text().toStdString()))
      QToolTip::showText(search_->mapToGlobal(QPoint(0, -50)),
                         tr("No step of this stage says that."), search_);
  });
  connect(timeline_, &widgets::Timeline::picked, this, [this](int step) {
    session_.goTo(step);
    emit wantsKeys();
  });
  connect(sentence_, &widgets::Sentence::termClicked, this,
          [this](const QString& name) { showGlossary(window(), name); });
  connect(&session, &LiveSession::stepped, this, &StepBar::showStep);
  connect(&session, &LiveSession::sceneChanged, this, &StepBar::listSteps);
  connect(&session, &LiveSession::routeChanged, this, [this] {
    listSteps();
    showStep();
  });
  connect(&session, &LiveSession::failed, this, [this] { sentence_->setEnabled(false); });
  connect(&session, &LiveSession::runChanged, this, [this] { sentence_->setEnabled(true); });
}

void StepBar::listSteps() {
  const scenes::Stage stage = session_.stage();
  std::vector<widgets::Timeline::Cell> cells;
  for (const scenes::Stop& stop : session_.route())
    if (stop.stage == stage) cells.push_back({stop.step});
  if (cells.empty())
    for (int step = 0; step < session_.stepCount(); ++step) cells.push_back({step});

  std::span<const scenes::Phase> later = session_.phases();
  for (QString phase; widgets::Timeline::Cell & cell : cells) {
    for (; !later.empty() && later[0].first <= cell.step; later = later.subspan(1))
      phase = qt(later[0].name);
    cell.phase = phase;
    // To know the kinds of a run's steps is to run them all.
    if (stage->group != scenes::StageInfo::Group::Running)
      cell.mark = scenes::markOf(stage, session_.scene()->kindOf(cell.step));
  }
  timeline_->setCells(std::move(cells));
}

void StepBar::listPhases(QMenu& menu) {
  constexpr std::size_t kMost = 200;
  menu.clear();
  const std::span<const scenes::Phase> phases = session_.phases();
  for (const scenes::Phase& phase : phases.first(std::min(kMost, phases.size())))
    menu.addAction(qt(phase.name).replace('&', "&&") +
                       (phase.lines.first > 0 ? "\t" + qt(phase.lines.inWords()) : ""),
                   this, [this, step = phase.first] { session_.goTo(step); });
  if (menu.isEmpty()) menu.addAction(tr("This stage has no phases"))->setEnabled(false);
}

/// Returns those that also get a button.
QList<QAction*> StepBar::addActions(QMenu& menu) {
  const auto add = [&](const char* name, const QString& text, const QString& icon,
                       const QList<QKeySequence>& keys, auto effect) {
    QAction* action = menu.addAction(text);
    action->setObjectName(name);
    if (!icon.isEmpty()) action->setIcon(iconNamed(icon));
    action->setShortcuts(keys);
    action->setToolTip(QString("%1 (%2)").arg(QString(text).remove('&'), keys[0].toString()));
    connect(action, &QAction::triggered, this, [this, effect] {
      effect();
      emit wantsKeys();
    });
    return action;
  };
  LiveSession* const at = &session_;
  QAction* next = add("next", tr("&Next Step"), "chevron_right", {Qt::Key_Right, Qt::Key_PageDown},
                      [at] { at->next(); });
  QAction* back = add("back", tr("&Previous Step"), "chevron_left", {Qt::Key_Left, Qt::Key_PageUp},
                      [at] { at->back(); });
  QAction* first =
      add("first", tr("&First Step"), "first_page", {Qt::Key_Home}, [at] { at->goTo(0); });
  QAction* last = add("last", tr("&Last Step"), "last_page", {Qt::Key_End},
                      [at] { at->goTo(at->stepCount()); });
  menu.addSeparator();
  add("nextStage", tr("Next &Stage"), {}, {Qt::SHIFT | Qt::Key_Right},
      [at] { at->moveByStage(+1); });
  add("previousStage", tr("Previous S&tage"), {}, {Qt::SHIFT | Qt::Key_Left},
      [at] { at->moveByStage(-1); });
  QAction* go =
      add("goThere", tr("&Go to What Was Found"), {}, {Qt::Key_Return, Qt::Key_Enter}, [at] {
        if (const std::optional<scenes::Stop> stop = at->description().leadsTo) at->goTo(*stop);
      });
  go->setEnabled(false);
  connect(at, &LiveSession::stepped, go,
          [at, go] { go->setEnabled(at->description().leadsTo.has_value()); });
  menu.addSeparator();
  QAction* play = add("play", tr("Pla&y or Pause"), "play_arrow", {Qt::Key_Space},
                      [at] { at->setPlaying(!at->isPlaying()); });
  connect(at, &LiveSession::playingChanged, play,
          [play](bool playing) { play->setIcon(iconNamed(playing ? "pause" : "play_arrow")); });
  const auto speedBy = [this](double factor) {
    session_.setSpeed(session_.speed() * factor);
    showStep();
  };
  add("faster", tr("F&aster"), {}, {Qt::Key_Plus, Qt::Key_Equal}, [speedBy] { speedBy(2); });
  add("slower", tr("Sl&ower"), {}, {Qt::Key_Minus}, [speedBy] { speedBy(0.5); });
  menu.addSeparator();
  add("ask", tr("Hide the Next Step and As&k"), {}, {Qt::Key_A, Qt::Key_Question},
      [at] { at->askTheRoom(); });
  menu.addAction(tr("F&ind a Step…"), Qt::Key_Slash, this, [this] {
    search_->show();
    search_->setFocus();
    search_->selectAll();
  });
  return {first, back, play, next, last};
}

void StepBar::showStep() {
  sentence_->setText(qt(session_.sentence()), termsIn(qt(session_.sentence())),
                     !session_.question().empty());
  timeline_->setCurrent(session_.step(), !session_.question().empty());
  const QString speed = session_.speed() == 1 ? QString() : QString("  ×%1").arg(session_.speed());
  const auto count = std::ssize(timeline_->cells());
  const auto label = [&](qsizetype step) {
    return QString(" %1 / %2%3 ").arg(step).arg(count).arg(speed);
  };
  position_->setText(count == 0 ? QString() : label(timeline_->reached()));
  position_->setMinimumWidth(position_->fontMetrics().horizontalAdvance(label(count)) + 8);
}

void StepBar::setTheme(paint::Theme theme) { timeline_->setTheme(theme); }

void StepBar::setZoom(double zoom) {
  sentence_->setSize(19 * zoom);
  timeline_->setFixedHeight(qRound(36 * zoom));
}

bool StepBar::eventFilter(QObject* watched, QEvent* event) {
  if (event->type() == QEvent::FocusOut) search_->hide();
  if (event->type() == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape)
    emit wantsKeys();
  return QWidget::eventFilter(watched, event);
}

}  // namespace spillway::gui
