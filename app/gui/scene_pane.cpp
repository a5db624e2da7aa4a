#include "app/gui/scene_pane.h"

#include "app/gui/kit.h"

namespace spillway::gui {

using figure::Subject;

ScenePane::ScenePane(LiveSession& session, std::string view, QWidget* parent)
    : Canvas(parent), session_(session), view_(std::move(view)) {
  connect(&session, &LiveSession::sceneChanged, this, &Canvas::resetMagnification);
  connect(&session, &LiveSession::stepped, this,
          [this](int milliseconds) { moveTo(draw(), milliseconds); });
  connect(&session, &LiveSession::marksChanged, this, [this] { replace(draw()); });
  if (view_.empty())
    connect(&session, &LiveSession::viewChanged, this, [this] {
      resetMagnification();
      moveTo(draw(), 0);
    });
  connect(this, &Canvas::roomChanged, this, [this] { moveTo(draw(), 0); });

  connect(&session, &LiveSession::failed, this, [this] { setStale(true); });
  connect(&session, &LiveSession::runChanged, this, [this] { setStale(false); });
  connect(this, &Canvas::clicked, this,
          [this](Subject subject) { session_.take(explain(subject)); });
  connect(this, &Canvas::activated, this, [this](Subject subject) {
    session_.select(explain(subject).selection);
    session_.askWhy();
  });
  connect(this, &Canvas::hovered, this, [this](Subject subject, QPoint position) {
    const scenes::Explanation explanation = explain(subject);
    const QString text = qt(explanation.text).toHtmlEscaped();
    QToolTip::showText(position, text.isEmpty() ? text : "<qt>" + text + "</qt>", this);
    session_.hoverLine(subject.kind == Subject::Kind::Instruction ? 0 : explanation.selection.line);
  });
  connect(this, &Canvas::dragged, this, [this](Subject subject, figure::Point to) {
    if (const std::string name = explain(subject).name; !name.empty()) session_.pin(name, to);
  });
}

void ScenePane::showEvent(QShowEvent* event) {
  Canvas::showEvent(event);
  moveTo(draw(), 0);
}

figure::Figure ScenePane::draw() const {
  if (session_.still()) return view_.empty() ? *session_.still() : figure::Figure();
  const scenes::Scene* scene = session_.scene();
  if (scene == nullptr || !isVisible() ||
      std::ranges::count(scene->views(), view(), &scenes::View::id) == 0)
    return {};
  scenes::DrawOptions options = session_.drawOptions();
  options.room = room();
  return scene->draw(view(), options);
}

scenes::Explanation ScenePane::explain(Subject subject) const {
  return session_.scene() != nullptr && subject ? session_.scene()->explain(subject)
                                                : scenes::Explanation();
}

}  // namespace spillway::gui
