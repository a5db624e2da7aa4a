#include "app/gui/stage_view.h"

#include <QMenu>
#include <QVBoxLayout>

namespace spillway::gui {

StageView::StageView(Stepper& stepper, QWidget* parent)
    : QWidget(parent),
      stepper_(stepper),
      tabs_(new QTabBar),
      show_(new QToolButton),
      pane_(nullptr),
      excuse_(new QLabel) {
  // Before the pane's own connections, so that it knows its view when it is told to draw.
  connect(&stepper, &Stepper::sceneChanged, this, &StageView::listViews);
  pane_ = new ScenePane(stepper, "graph");
  pane_->setObjectName("picture");
  pane_->setAccessibleName(tr("The stage's picture"));
  setFocusProxy(pane_);

  tabs_->setObjectName("views");
  tabs_->setDocumentMode(true);
  tabs_->setExpanding(false);
  tabs_->setFocusPolicy(Qt::NoFocus);
  connect(tabs_, &QTabBar::currentChanged, this, [this](int index) {
    preferred_ = tabs_->tabData(index).toString();
    pane_->setView(preferred_.toStdString());
  });

  show_->setText(tr("Sho&w "));
  show_->setPopupMode(QToolButton::InstantPopup);
  show_->setMenu(new QMenu(show_));
  show_->setFocusPolicy(Qt::NoFocus);
  connect(&stepper, &Stepper::sceneChanged, this, &StageView::listSwitches);

  excuse_->setAlignment(Qt::AlignCenter);
  excuse_->setWordWrap(true);
  excuse_->setTextFormat(Qt::PlainText);
  excuse_->setMargin(40);
  (new QVBoxLayout(pane_))->addWidget(excuse_);

  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->setSpacing(0);
  auto* top = new QHBoxLayout;
  top->addWidget(tabs_, 1);
  top->addWidget(show_);
  layout->addLayout(top);
  layout->addWidget(pane_, 1);
}

void StageView::showNextView() {
  if (tabs_->count() > 0) tabs_->setCurrentIndex((tabs_->currentIndex() + 1) % tabs_->count());
}

void StageView::listSwitches() {
  QMenu& menu = *show_->menu();
  menu.clear();
  const std::map<std::string, bool> set = stepper_.drawOptions().switches;
  for (const scenes::Switch& each :
       stepper_.scene() != nullptr ? stepper_.scene()->switches() : std::vector<scenes::Switch>()) {
    QAction* action = menu.addAction(QString::fromStdString(each.title), this,
                                     [this, id = each.id](bool on) { stepper_.setSwitch(id, on); });
    action->setObjectName(QString::fromStdString(each.id));
    action->setCheckable(true);
    action->setChecked(set.contains(each.id) ? set.at(each.id) : each.on);
  }
  show_->setVisible(!menu.isEmpty());
}

void StageView::listViews() {
  const QSignalBlocker quiet(tabs_);
  while (tabs_->count() > 0) tabs_->removeTab(0);
  excuse_->setVisible(stepper_.scene() == nullptr);
  if (stepper_.scene() == nullptr) return;
  for (const scenes::View& view : stepper_.scene()->views()) {
    if (view.id == scenes::kCodeView || view.id == scenes::kStateView) continue;
    const int index = tabs_->addTab(QString::fromStdString(view.title));
    tabs_->setTabData(index, QString::fromStdString(view.id));
    if (tabs_->tabData(index) == preferred_) tabs_->setCurrentIndex(index);
  }
  pane_->setView(tabs_->tabData(tabs_->currentIndex()).toString().toStdString());
}

}  // namespace spillway::gui
