#include "app/gui/scene_pane.h"

#include <QToolTip>
#include <algorithm>

namespace spillway::gui {

using figure::Subject;

ScenePane::ScenePane(Stepper& stepper, std::string view, QWidget* parent)
    : Canvas(parent), stepper_(stepper), view_(std::move(view)) {
  connect(&stepper, &Stepper::sceneChanged, this, &Canvas::resetMagnification);
  connect(&stepper, &Stepper::stepped, this,
          [this](int milliseconds) { moveTo(draw(), milliseconds); });
  connect(&stepper, &Stepper::marksChanged, this, [this] { replace(draw()); });
  if (view_.empty())
    connect(&stepper, &Stepper::viewChanged, this, [this] {
      resetMagnification();
      moveTo(draw(), 0);
    });
  connect(this, &Canvas::roomChanged, this, [this] { moveTo(draw(), 0); });

  connect(this, &Canvas::clicked, this,
          [this](Subject subject) { stepper_.toggle(explain(subject).selection); });
  connect(this, &Canvas::hovered, this, [this](Subject subject, QPoint position) {
    const scenes::Explanation explanation = explain(subject);
    const QString text = QString::fromStdString(explanation.text).toHtmlEscaped();
    QToolTip::showText(position, text.isEmpty() ? text : "<qt>" + text + "</qt>", this);
    stepper_.hoverLine(subject.kind == Subject::Kind::Instruction ? 0 : explanation.selection.line);
  });
  connect(this, &Canvas::dragged, this, [this](Subject subject, figure::Point to) {
    if (const std::string name = explain(subject).name; !name.empty()) stepper_.pin(name, to);
  });
}

void ScenePane::showEvent(QShowEvent* event) {
  Canvas::showEvent(event);
  moveTo(draw(), 0);
}

figure::Figure ScenePane::draw() const {
  if (stepper_.still()) return view_.empty() ? *stepper_.still() : figure::Figure();
  const scenes::Scene* scene = stepper_.scene();
  if (scene == nullptr || !isVisible() ||
      std::ranges::count(scene->views(), view(), &scenes::View::id) == 0)
    return {};
  scenes::DrawOptions options = stepper_.drawOptions();
  options.room = room();
  return scene->draw(view(), options);
}

scenes::Explanation ScenePane::explain(Subject subject) const {
  return stepper_.scene() != nullptr && subject ? stepper_.scene()->explain(subject)
                                                : scenes::Explanation();
}

}  // namespace spillway::gui
