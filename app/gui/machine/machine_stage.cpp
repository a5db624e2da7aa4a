#include "app/gui/machine/machine_stage.h"

#include <QScopedValueRollback>

#include "app/gui/export_dialog.h"
#include "views/scenes/machine/machine_scene.h"

namespace spillway::gui {

MachineStage::MachineStage(LiveSession& session, QWidget* picture, QWidget* parent)
    : QStackedWidget(parent),
      session_(session),
      picture_(picture),
      pictureFocus_(picture->focusProxy()),
      view_(new MachineView) {
  addWidget(picture_);
  addWidget(view_);
  view_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
  connect(&session, &LiveSession::stepped, this, &MachineStage::followSession);
  connect(view_, &MachineView::stepped, this, &MachineStage::followView);
  connect(&session, &LiveSession::marksChanged, this,
          [this] { view_->select(session_.selection()); });
  connect(view_, &MachineView::selected, this,
          [this](const scenes::Selection& selection) { session_.select(selection); });
}

void MachineStage::followSession() {
  if (following_) return;
  const bool running = session_.showing() && session_.stage() == &scenes::kMachineStage;
  const Runner::Compilation compiled = running ? session_.showing()->compilation : nullptr;
  const Runner::Compilation before = std::exchange(opened_, compiled);
  if (before == compiled) {
    if (running) view_->runner().goTo(session_.step());
  } else if (running) {
    // After an edit the session keeps its step as far as its scene reaches, and the view further.
    const bool cutShort = before && session_.step() == session_.stepCount() - 1;
    place_ = {};
    view_->open(session_.run().source, session_.run().options, compiled,
                cutShort ? view_->runner().step() : session_.step());
    view_->select(session_.selection());
  } else {
    view_->shut();
  }

  // A lesson's question, or its stored picture, is the session's to show.
  const bool shown = running && !session_.still() && session_.question().empty();
  if (shown == showsMachine()) return;
  const bool hadKeys = isAncestorOf(focusWidget()) && focusWidget()->hasFocus();
  picture_->setFocusProxy(shown ? view_ : pictureFocus_);
  setCurrentWidget(shown ? view_ : picture_);
  if (hadKeys) picture_->setFocus();
  emit showsMachineChanged(shown);
}

void MachineStage::followView(std::int64_t step, SourceSpan place) {
  place_ = place;
  emit lineChanged();
  if (!showsMachine()) return;
  const QScopedValueRollback quiet(following_, true);
  const int reached = static_cast<int>(std::min<std::int64_t>(step, scenes::kMachineSteps - 1));
  const InputField& field = view_->inputField();
  const QString shownInput = session_.showing()->input ? input_ : QString();
  if (const std::vector<std::string> given = view_->arguments();
      given != session_.showing()->arguments.value_or(scenes::usualArguments(*opened_)) ||
      field.text() != shownInput) {
    const auto showing = std::make_shared<workbench::Showing>(*session_.showing());
    showing->arguments = given;
    showing->input = field.input();
    input_ = field.text();
    session_.show(showing, reached);
  } else if (reached != session_.step()) {
    session_.goTo(reached);
  }
}

bool MachineStage::isBeyondTheScene() const {
  return showsMachine() && view_->runner().moment() && view_->runner().step() != session_.step();
}

QString MachineStage::whyNoBookmark() const {
  if (isBeyondTheScene())
    return tr("a bookmark reaches only the first %1 steps of a run").arg(scenes::kMachineSteps);
  if (showsMachine() && view_->arguments() != scenes::usualArguments(*opened_))
    return tr("a lesson stores no arguments, so write them in the source, on a line # ARGS:");
  return {};
}

void MachineStage::exportFromHere(paint::Theme theme, const QString& fileStem) {
  workbench::Showing showing = *session_.showing();
  showing.arguments = view_->arguments();
  showing.input = view_->inputField().input();
  exportScene(
      this,
      [showing, step = view_->runner().step()] {
        return std::shared_ptr(scenes::machineScene(showing, step));
      },
      "machine", theme, fileStem);
}

}  // namespace spillway::gui
