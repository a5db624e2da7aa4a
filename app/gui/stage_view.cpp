#include "app/gui/stage_view.h"

#include "app/gui/conventions_menu.h"

namespace spillway::gui {

StageView::StageView(LiveSession& session, QWidget* parent)
    : QWidget(parent),
      session_(session),
      tabs_(named<QTabBar>("views")),
      show_(new QToolButton),
      pane_(named<ScenePane>("picture", session)),
      excuse_(new QLabel) {
  connect(&session, &LiveSession::sceneChanged, this, &StageView::listViews);
  connect(&session, &LiveSession::viewChanged, this, &StageView::listViews);
  connect(&session, &LiveSession::stepped, this, [this] {
    excuse_->setVisible(session_.scene() == nullptr && !session_.still());
    excuse_->setText(
        session_.excuse().empty() ? "" : tr("Nothing to show: %1.").arg(qt(session_.excuse())));
  });
  pane_->setAccessibleName(tr("The stage's picture"));
  setFocusProxy(pane_);

  tabs_->setDocumentMode(true);
  tabs_->setExpanding(false);
  tabs_->setFocusPolicy(Qt::NoFocus);
  connect(tabs_, &QTabBar::currentChanged, this,
          [this](int index) { session_.setView(tabs_->tabData(index).toString().toStdString()); });

  show_->setText(tr("Sho&w "));
  show_->setPopupMode(QToolButton::InstantPopup);
  show_->setMenu(new QMenu(show_));
  show_->setFocusPolicy(Qt::NoFocus);
  connect(&session, &LiveSession::sceneChanged, this, &StageView::listSwitches);

  auto* conventions = named<QToolButton>("conventions");
  conventions->setText(tr("Conventions "));
  conventions->setPopupMode(QToolButton::InstantPopup);
  conventions->setMenu(new QMenu(conventions));
  conventions->setFocusPolicy(Qt::TabFocus);
  conventions->hide();
  connect(&session, &LiveSession::sceneChanged, this, [this, conventions] {
    conventions->setVisible(session_.scene() != nullptr && session_.showing()->unit.report &&
                            session_.stage()->group == scenes::StageInfo::Group::Analysing);
  });
  connect(conventions->menu(), &QMenu::aboutToShow, this, [this, conventions] {
    const analysis::Report& report = *session_.showing()->unit.report;
    listConventions(*conventions->menu(), *report.info, report.conventions,
                    [this](analysis::Conventions chosen) {
                      pipeline::Options options = session_.options();
                      options.conventions = std::move(chosen);
                      session_.setOptions(std::move(options));
                    });
  });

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
  top->addWidget(conventions);
  layout->addLayout(top);
  layout->addWidget(pane_, 1);
}

void StageView::listSwitches() {
  QMenu& menu = *show_->menu();
  menu.clear();
  const std::map<std::string, bool> set = session_.drawOptions().switches;
  for (const scenes::Switch& each :
       session_.scene() != nullptr ? session_.scene()->switches() : std::vector<scenes::Switch>()) {
    QAction* action = menu.addAction(qt(each.title), this,
                                     [this, id = each.id](bool on) { session_.setSwitch(id, on); });
    action->setObjectName(qt(each.id));
    action->setCheckable(true);
    action->setChecked(set.contains(each.id) ? set.at(each.id) : each.on);
  }
  show_->setVisible(!menu.isEmpty());
}

void StageView::listViews() {
  const QSignalBlocker quiet(tabs_);
  const std::vector<scenes::View> views = session_.mainViews();
  while (tabs_->count() > std::ssize(views)) tabs_->removeTab(tabs_->count() - 1);
  for (int index = 0; index < std::ssize(views); ++index) {
    if (index == tabs_->count()) tabs_->addTab({});
    tabs_->setTabText(index, qt(views[index].title));
    tabs_->setTabData(index, qt(views[index].id));
    if (views[index].id == session_.view()) tabs_->setCurrentIndex(index);
  }
}

}  // namespace spillway::gui
