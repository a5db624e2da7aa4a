#include "app/gui/teach/board.h"

#include "app/gui/kit.h"

namespace spillway::gui {
namespace {

constexpr int kAnimationMilliseconds = 420;

}  // namespace

Board::Board(const char* name, QWidget* parent) : Canvas(parent) {
  setObjectName(name);
  setFocusPolicy(Qt::NoFocus);
  connect(this, &Canvas::roomChanged, this, [this] { moveTo(draw(), 0); });
  connect(this, &Canvas::hovered, this, [this](figure::Subject subject, QPoint position) {
    const bool explains = scene_ && subject && sight_.explains;
    const QString text = explains ? qt(scene_->explain(subject).text) : "";
    QToolTip::showText(position, text.isEmpty() ? text : "<qt>" + text.toHtmlEscaped() + "</qt>",
                       this);
  });
}

void Board::display(Sight sight, bool animated) {
  if (sight.showing != sight_.showing || sight.stage != sight_.stage)
    scene_ = sight.showing ? sight.showing->scene(sight.stage) : nullptr;
  sight_ = std::move(sight);
  if (scene_) sight_.step = std::min(sight_.step, scene_->stepCount() - 1);
  description_ = scene_ ? scene_->seek(sight_.step) : scenes::Step();
  moveTo(draw(), animated ? kAnimationMilliseconds : 0);
}

figure::Figure Board::draw() const {
  return scene_ ? sight_.draw(*scene_, room()) : figure::Figure();
}

}  // namespace spillway::gui
