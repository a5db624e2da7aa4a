#include "app/gui/stage_view.h"

#include <QVBoxLayout>

namespace spillway::gui {

StageView::StageView(Stepper& stepper, QWidget* parent)
    : QWidget(parent), stepper_(stepper), tabs_(new QTabBar), pane_(nullptr), excuse_(new QLabel) {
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

  excuse_->setAlignment(Qt::AlignCenter);
  excuse_->setWordWrap(true);
  excuse_->setTextFormat(Qt::PlainText);
  excuse_->setMargin(40);
  (new QVBoxLayout(pane_))->addWidget(excuse_);

  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->setSpacing(0);
  layout->addWidget(tabs_);
  layout->addWidget(pane_, 1);
}

void StageView::showNextView() {
  if (tabs_->count() > 0) tabs_->setCurrentIndex((tabs_->currentIndex() + 1) % tabs_->count());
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
