#include "app/gui/stage_view.h"

#include <QMenu>
#include <QVBoxLayout>

namespace spillway::gui {

StageView::StageView(Stepper& stepper, QWidget* parent)
    : QWidget(parent),
      stepper_(stepper),
      tabs_(new QTabBar),
      show_(new QToolButton),
      pane_(new ScenePane(stepper)),
      excuse_(new QLabel) {
  connect(&stepper, &Stepper::sceneChanged, this, &StageView::listViews);
  connect(&stepper, &Stepper::viewChanged, this, &StageView::listViews);
  connect(&stepper, &Stepper::stepped, this,
          [this] { excuse_->setVisible(stepper_.scene() == nullptr && !stepper_.still()); });
  pane_->setObjectName("picture");
  pane_->setAccessibleName(tr("The stage's picture"));
  setFocusProxy(pane_);

  tabs_->setObjectName("views");
  tabs_->setDocumentMode(true);
  tabs_->setExpanding(false);
  tabs_->setFocusPolicy(Qt::NoFocus);
  connect(tabs_, &QTabBar::currentChanged, this,
          [this](int index) { stepper_.setView(tabs_->tabData(index).toString().toStdString()); });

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
  const std::vector<scenes::View> views = stepper_.mainViews();
  while (tabs_->count() > std::ssize(views)) tabs_->removeTab(tabs_->count() - 1);
  for (int index = 0; index < std::ssize(views); ++index) {
    if (index == tabs_->count()) tabs_->addTab({});
    tabs_->setTabText(index, QString::fromStdString(views[index].title));
    tabs_->setTabData(index, QString::fromStdString(views[index].id));
    if (views[index].id == stepper_.view()) tabs_->setCurrentIndex(index);
  }
}

}  // namespace spillway::gui
