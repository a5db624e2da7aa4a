#include "app/gui/teach/board.h"

#include "app/gui/kit.h"
#include "views/scenes/interference/graph_layout.h"

namespace spillway::gui {
namespace {

constexpr int kAnimationMilliseconds = 420;
constexpr double kLargestCode = 1.4;

bool isSameGraph(const regalloc::Problem& a, const regalloc::Problem& b) {
  using Node = regalloc::Problem::Node;
  return a.edges.size() == b.edges.size() &&
         std::ranges::equal(a.nodes, b.nodes, {}, &Node::name, &Node::name);
}

}  // namespace

SharedShowing showingOf(const play::Run& run, const SharedShowing& earlier,
                        const std::stop_token& stop) {
  if (earlier && earlier->compilation == run.compilation) return earlier;
  const auto showing = workbench::prepared({run.compilation, run.function}, stop);
  if (!earlier) return showing;
  const std::vector<regalloc::Round>& rounds = showing->unit.history.rounds;
  const auto& knownLayouts = earlier->layouts.get<scenes::RoundLayouts>();
  auto layouts = showing->layouts.get<scenes::RoundLayouts>();
  for (std::size_t i = 0; i < std::min(layouts.size(), knownLayouts.size()); ++i) {
    const scenes::RoundLayout& known = knownLayouts[i];
    scenes::RoundLayout& layout = layouts[i];
    if (!isSameGraph(rounds[i].problem, earlier->unit.history.rounds[i].problem) ||
        layout.drawnAs != known.drawnAs)
      continue;
    layout.places = known.places;
    layout.bounds = known.bounds;
  }
  showing->layouts.set(std::move(layouts));
  return showing;
}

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
  if (!scene_) return {};
  const std::vector<scenes::View> views = scene_->views();
  const auto has = [&](const std::string& id) {
    return std::ranges::count(views, id, &scenes::View::id) > 0;
  };
  // A learner who is asked to pick a node must see them all.
  const bool picks = sight_.cues && sight_.stage->takesGraphs && has("whole");
  figure::Figure picture =
      scene_->draw(has(sight_.view) ? sight_.view
                   : picks          ? "whole"
                                    : views[0].id,
                   {.selection = sight_.selection, .pins = sight_.pins, .room = room()});
  if (sight_.view == scenes::kCodeView) picture.maxScale = kLargestCode;
  return sight_.cues ? scenes::withCues(std::move(picture), *sight_.cues) : picture;
}

}  // namespace spillway::gui
