#include "app/gui/stepper.h"

#include <algorithm>

#include "app/workbench/lesson/replay.h"

namespace spillway::gui {
namespace {

using scenes::Stage;

constexpr int kStepMilliseconds = 1600;
constexpr int kAnimationMilliseconds = 520;

}  // namespace

Stepper::Stepper(QObject* parent) : QObject(parent) {
  setSpeed(1);
  connect(&player_, &QTimer::timeout, this, [this] {
    seek(step_ + 1);
    if (step_ + 1 >= stepCount()) setPlaying(false);
  });
}

void Stepper::show(std::shared_ptr<const workbench::Showing> showing, int step,
                   std::optional<Stage> stage) {
  stage_ = stage.value_or(stage_);
  step_ = step;
  scene_.reset();
  showing_ = std::move(showing);
  selection_ = completed({.name = selection_.name});
  if (showing_ && !hasSteps(stage_)) {
    stage_ = showing_->compilation->isAssembly() ? Stage::Depend : Stage::Allocate;
    step_ = 0;
  }
  openScene();
}

bool Stepper::hasSteps(Stage stage) const {
  return showing_ && !scenes::whyIdle(showing_->unit, stage);
}

void Stepper::setStage(Stage stage) {
  if (stage == stage_) return;
  stage_ = stage;
  step_ = 0;
  openScene();
}

void Stepper::moveByStage(int direction) {
  for (int i = static_cast<int>(stage_) + direction; i >= 0 && i < std::ssize(scenes::kStages);
       i += direction)
    if (hasSteps(scenes::kStages[i])) return setStage(scenes::kStages[i]);
}

void Stepper::openScene() {
  setPlaying(false);
  hoveredLine_ = 0;
  question_.clear();
  still_.reset();
  scene_ = hasSteps(stage_) ? showing_->scene(stage_) : nullptr;
  if (scene_) step_ = std::min(step_, stepCount() - 1);
  description_ = scene_ ? scene_->seek(step_) : scenes::Step();
  emit sceneChanged();
  emit stepped(0);
}

void Stepper::goTo(int step) {
  setPlaying(false);
  seek(step);
}

void Stepper::next() { goTo(question_.isEmpty() ? step_ + 1 : answer_); }

void Stepper::back() { goTo(question_.isEmpty() ? step_ - 1 : step_); }

void Stepper::seek(int step) {
  if (!scene_ || (std::clamp(step, 0, stepCount() - 1) == step_ && question_.isEmpty() && !still_))
    return;
  step_ = std::clamp(step, 0, stepCount() - 1);
  description_ = scene_->seek(step_);
  hoveredLine_ = 0;
  question_.clear();
  const bool wasStill = std::exchange(still_, {}).has_value();
  emit stepped(animated_ && !wasStill ? static_cast<int>(kAnimationMilliseconds / speed_) : 0);
}

void Stepper::ask(const QString& question, int answer) {
  if (!scene_) return;
  setPlaying(false);
  answer_ = answer;
  step_ = std::clamp(answer - 1, 0, stepCount() - 1);
  description_ = scene_->seek(step_);
  question_ = question;
  still_.reset();
  emit stepped(0);
}

void Stepper::askTheRoom() {
  if (!question_.isEmpty()) return back();
  if (step_ + 1 < stepCount()) ask(tr("What happens next, and why?"), step_ + 1);
}

QString Stepper::sentence() const {
  return question_.isEmpty() ? QString::fromStdString(description_.text) : question_;
}

void Stepper::showStill(figure::Figure picture, const std::string& sentence) {
  setPlaying(false);
  question_.clear();
  still_ = std::move(picture);
  description_ = {.text = sentence};
  emit stepped(0);
}

workbench::Place Stepper::place() const {
  return {.function = showing_ ? showing_->unit.name : "",
          .stage = stage_,
          .step = step_,
          .view = view(),
          .selectedValue = selection_.name,
          .selectedLine = selection_.line,
          .switches = switches_};
}

void Stepper::goTo(const workbench::Place& place) {
  const bool sameScene =
      std::exchange(switches_, place.switches) == place.switches && place.stage == stage_;
  setView(place.view);
  if (!hasSteps(place.stage)) return;
  const int step = workbench::findStep(*showing_->scene(place.stage), place).value_or(place.step);
  if (!sameScene) show(showing_, step, place.stage);
  select({.line = place.selectedLine, .name = place.selectedValue});
  goTo(step);
}

std::vector<scenes::View> Stepper::mainViews() const {
  std::vector<scenes::View> views = scene_ ? scene_->views() : std::vector<scenes::View>();
  std::erase_if(views, [](const scenes::View& view) {
    return view.id == scenes::kCodeView || view.id == scenes::kStateView;
  });
  return views;
}

std::string Stepper::view() const {
  const std::vector<scenes::View> views = mainViews();
  return views.empty() || std::ranges::count(views, view_, &scenes::View::id) > 0 ? view_
                                                                                  : views[0].id;
}

void Stepper::setView(const std::string& view) {
  if (std::exchange(view_, view) != view) emit viewChanged();
}

void Stepper::showNextView() {
  const std::vector<scenes::View> views = mainViews();
  if (views.empty()) return;
  const auto shown = std::ranges::find(views, view(), &scenes::View::id);
  setView(views[(shown - views.begin() + 1) % views.size()].id);
}

bool Stepper::find(const QString& text) {
  if (!scene_) return false;
  const std::unique_ptr<scenes::Scene> reader = showing_->scene(stage_);
  for (int i = 1; i <= stepCount(); ++i) {
    const int step = (step_ + i) % stepCount();
    const scenes::Step described = reader->seek(step);
    if (!QString::fromStdString(described.kind + " " + described.text)
             .contains(text, Qt::CaseInsensitive))
      continue;
    goTo(step);
    return true;
  }
  return false;
}

void Stepper::setPlaying(bool playing) {
  if (playing == isPlaying() || (playing && stepCount() < 2)) return;
  if (playing) {
    seek(step_ + 1 == stepCount() ? 0 : step_ + 1);
    if (step_ + 1 == stepCount()) return;
    player_.start();
  } else {
    player_.stop();
  }
  emit playingChanged(playing);
}

void Stepper::setSpeed(double speed) {
  speed_ = std::clamp(speed, 0.25, 32.0);
  player_.setInterval(static_cast<int>(kStepMilliseconds / speed_));
}

scenes::DrawOptions Stepper::drawOptions() const {
  scenes::DrawOptions options{.selection = selection_, .switches = switches_};
  if (hoveredLine_ > 0) options.selection.line = hoveredLine_;
  if (const auto pins = pins_.find(showing_ ? showing_->unit.name : ""); pins != pins_.end())
    options.pins = pins->second;
  return options;
}

void Stepper::toggle(scenes::Selection selection) {
  const scenes::Selection before = selection_;
  if (selection.part != 0)
    selection.earlierPart = selection.part == before.part ? before.earlierPart : before.part;
  select(std::move(selection));
  if (selection_ == before) select({});
}

void Stepper::select(scenes::Selection selection) {
  selection = completed(std::move(selection));
  if (std::exchange(selection_, selection) != selection) emit marksChanged();
}

void Stepper::selectInSource(int line, const std::string& name) {
  select({.line = completed({.name = name}).value.valid() ? 0 : line, .name = name});
}

scenes::Selection Stepper::completed(scenes::Selection selection) const {
  return showing_ ? showing_->completed(std::move(selection)) : selection;
}

void Stepper::hoverLine(int line) {
  if (std::exchange(hoveredLine_, line) != line) emit marksChanged();
}

void Stepper::pin(const std::string& node, figure::Point place) {
  pins_[showing_->unit.name][node] = place;
  emit pinsChanged();
  emit marksChanged();
}

void Stepper::setSwitch(const std::string& id, bool on) {
  switches_[id] = on;
  emit marksChanged();
}

void Stepper::setPins(std::map<std::string, scenes::Pins> pins) {
  if (pins == pins_) return;
  pins_ = std::move(pins);
  emit pinsChanged();
  emit marksChanged();
}

}  // namespace spillway::gui
