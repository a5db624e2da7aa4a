#include "app/gui/pipeline_bar.h"

#include "app/gui/look.h"

namespace spillway::gui {

PipelineBar::PipelineBar(LiveSession& session, QMenu& menu, QWidget* parent)
    : QToolBar(tr("Stages"), parent), session_(session), row_(new QHBoxLayout) {
  setObjectName("pipeline");
  setMovable(false);
  toggleViewAction()->setVisible(false);
  auto* whole = new QWidget;
  whole->setLayout(row_);
  whole->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  row_->setContentsMargins(0, 0, 0, 4);
  row_->setSpacing(3);
  addWidget(whole);

  auto* exclusive = new QActionGroup(this);
  QLayout* group = nullptr;
  for (scenes::Stage before = nullptr; const scenes::Stage stage : scenes::kStages) {
    if (before == nullptr || before->group != stage->group) group = addGroup(stage->group);
    before = stage;
    QAction* action = exclusive->addAction(qt(stage->title));
    action->setObjectName(qt(stage->name));
    action->setCheckable(true);
    connect(action, &QAction::triggered, this, [this, stage] {
      session_.setStage(stage);
      emit wantsKeys();
    });
    actions_[stage] = action;
    if (stage->group == Group::Analysing)
      addAnalysis(*group, stage);
    else
      group->addWidget(stages_[stage] = flatButton(action, Qt::ToolButtonTextOnly));
  }
  row_->addStretch();
  addWhy(menu);
  connect(&session, &LiveSession::sceneChanged, this, &PipelineBar::showRun);
  for (const auto signal :
       {&LiveSession::sceneChanged, &LiveSession::routeChanged, &LiveSession::marksChanged})
    connect(&session, signal, this, &PipelineBar::showInterest);
}

QLayout* PipelineBar::addGroup(Group group) {
  if (!row_->isEmpty()) row_->addWidget(new QLabel("›"));
  auto* frame = named<QFrame>("group");
  row_->addWidget(frame);
  auto* layout = new QHBoxLayout(frame);
  layout->setContentsMargins(1, 1, 1, 1);
  layout->setSpacing(0);
  if (group != Group::Optimising && group != Group::Scheduling) return layout;

  const bool optimises = group == Group::Optimising;
  auto* box = switches_[group] = named<QCheckBox>(optimises ? "optimising" : "scheduling");
  box->setAccessibleName(optimises ? tr("Optimise the code") : tr("Schedule the code"));
  box->setToolTip(box->accessibleName());
  box->setFocusPolicy(Qt::TabFocus);
  connect(box, &QCheckBox::clicked, this,
          [this, group](bool on) { session_.setPasses(group, on); });
  layout->addSpacing(6);
  layout->addWidget(box);
  return layout;
}

// They are many, and are shown only on request, so they share one button.
void PipelineBar::addAnalysis(QLayout& group, scenes::Stage stage) {
  if (analyses_ == nullptr) {
    auto* menu = new QMenu(tr("Topics"), this);
    menu->setToolTipsVisible(true);
    menu->menuAction()->setObjectName("analyses");
    menu->menuAction()->setCheckable(true);
    menu->menuAction()->setToolTip(
        tr("The analyses, and more of code generation, each on a run of its own"));
    group.addWidget(flatButton(menu->menuAction(), Qt::ToolButtonTextOnly));
    analyses_ = menu;
  }
  if (isAmong(stage->name, {"reaching-definitions", "constants", "points-to", "lvn", "sethi-ullman",
                            "rename", "webs", "frames"}))
    analyses_->addSeparator();
  analyses_->addAction(actions_[stage]);
}

void PipelineBar::addWhy(QMenu& menu) {
  const auto add = [&](const char* name, const QString& text, const QKeySequence& key,
                       auto effect) {
    QAction* action = menu.addAction(text, key, this, [this, effect] {
      effect();
      emit wantsKeys();
    });
    action->setObjectName(name);
    return action;
  };
  why_ = add("why", tr("&Why? Follow the Selection"), Qt::Key_Y, [this] { session_.askWhy(); });
  why_->setIcon(iconNamed("help_outline"));
  why_->setIconText(tr("Why?"));
  interests_ = menu.addMenu(iconNamed("filter_list"), tr("&Follow"));
  interests_->menuAction()->setToolTip(tr("Keep to one loop, or to the key steps"));
  connect(interests_, &QMenu::aboutToShow, this, &PipelineBar::listInterests);
  stop_ = add("stopFollowing", tr("Show &Every Step"), Qt::SHIFT | Qt::Key_Y,
              [this] { session_.follow({}); });
  stop_->setIcon(iconNamed("close"));
  stop_->setCheckable(true);
  row_->addWidget(following_ = flatButton(stop_));
  askers_ = {flatButton(why_), flatButton(interests_->menuAction())};
  for (QToolButton* button : askers_) row_->addWidget(button);
}

void PipelineBar::listInterests() {
  constexpr int kMostLoops = 30;
  interests_->clear();
  const auto add = [&](const QString& text, const scenes::Interest& interest) {
    interests_->addAction(text, this, [this, interest] { session_.follow(interest); });
  };
  add(tr("The key steps only"), {});
  if (!session_.run().showing) return;
  for (const scenes::Lines& loop : contentsOf(*session_.run().showing).loops)
    if (interests_->actions().size() <= kMostLoops)
      add(tr("The loop on %1").arg(qt(loop.inWords())), {{}, loop, true});
}

void PipelineBar::showInterest() {
  const scenes::Selection& selection = session_.selection();
  why_->setEnabled(selection.line > 0 || !selection.name.empty());
  why_->setToolTip(why_->isEnabled()
                       ? tr("Step through all that concerns the selection, in every stage (Y)")
                       : tr("First select a variable, a line, a loop or an instruction"));
  const std::optional<scenes::Interest>& interest = session_.interest();
  stop_->setEnabled(interest.has_value());
  stop_->setChecked(interest.has_value());
  following_->setVisible(interest.has_value());
  if (interest) {
    const std::string brief = interest->isLoop
                                  ? "loop, line " + std::to_string(interest->lines.first)
                                  : interest->inWords();
    stop_->setIconText(qt(figure::shortened(brief, 16)).replace('&', "&&"));
    stop_->setToolTip(
        tr("Following %1, in %2. Click to show every step again (Shift+Y).")
            .arg(qt(interest->inWords()), qt(counted(std::ssize(session_.route()), "step")))
            .toHtmlEscaped());
  }
  fold();
}

void PipelineBar::showRun() {
  const workbench::Showing* showing = session_.run().showing.get();
  const bool analyses = session_.stage()->group == Group::Analysing;
  analyses_->menuAction()->setIconText((analyses ? qt(session_.stage()->title) : tr("Topics")) +
                                       " ▾");
  analyses_->menuAction()->setChecked(analyses);
  analyses_->menuAction()->setEnabled(showing != nullptr &&
                                      showing->compilation->program() != nullptr);
  for (const auto& [stage, action] : actions_) {
    if (stage->group == Group::Analysing) {
      action->setChecked(stage == session_.stage());
      action->setToolTip(qt(stage->outline.purpose));
      continue;
    }
    const auto reason = showing != nullptr ? scenes::whyIdle(showing->unit, stage) : std::nullopt;
    const bool off = session_.isSwitchedOff(stage);
    action->setEnabled(session_.hasSteps(stage) || off);
    QFont font;
    font.setItalic(off);
    action->setFont(font);
    action->setChecked(stage == session_.stage());
    action->setToolTip(off      ? tr("This pass is off. See what it would do, on a run of its own.")
                       : reason ? tr("Nothing to show: %1").arg(qt(*reason))
                                : qt(stage->outline.purpose));
  }
  if (showing == nullptr) return;
  const pipeline::Compilation& compilation = *showing->compilation;
  switches_[Group::Optimising]->setChecked(compilation.passes.optimises());
  switches_[Group::Optimising]->setEnabled(compilation.program() != nullptr);
  switches_[Group::Scheduling]->setChecked(compilation.passes.scheduling !=
                                           pipeline::Scheduling::None);
  switches_[Group::Scheduling]->setEnabled(compilation.program() != nullptr);
}

void PipelineBar::fold() {
  const bool isFollowing = !following_->isHidden();
  for (QToolButton* button : askers_)
    button->setToolButtonStyle(isFollowing ? Qt::ToolButtonIconOnly : Qt::ToolButtonTextBesideIcon);
  lastUsed_[session_.stage()->group] = session_.stage();
  for (const scenes::Stage stage : scenes::kStages) lastUsed_.try_emplace(stage->group, stage);
  for (const auto& [stage, button] : stages_) button->show();
  QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
  if (row_->sizeHint().width() + 16 <= width()) return;
  for (const auto& [stage, button] : stages_)
    button->setVisible(stage->group == session_.stage()->group || stage == lastUsed_[stage->group]);
}

void PipelineBar::resizeEvent(QResizeEvent* event) {
  QToolBar::resizeEvent(event);
  fold();
}

}  // namespace spillway::gui
