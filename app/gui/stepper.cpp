#include "app/gui/stepper.h"

#include <algorithm>

namespace spillway::gui {
namespace {

using scenes::Stage;

constexpr int kStepMilliseconds = 1600;
constexpr int kAnimationMilliseconds = 520;

/// Of every register that any round has.
IdVector<machine::Reg, std::string> namesIn(const pipeline::Unit& unit) {
  IdVector<machine::Reg, std::string> names;
  for (const machine::RegInfo& reg : unit.allocated.regs) names.add(reg.name);
  if (!unit.history.original && !unit.history.rounds.empty())
    for (const regalloc::Problem::Node& node : unit.history.rounds[0].problem.nodes)
      names.add(node.name);
  return names;
}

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
  names_ = showing_ ? namesIn(showing_->unit) : decltype(names_)();
  selection_ = {valueNamed(selection_.name), 0, selection_.name};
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

void Stepper::seek(int step) {
  if (!scene_ || std::clamp(step, 0, stepCount() - 1) == step_) return;
  step_ = std::clamp(step, 0, stepCount() - 1);
  description_ = scene_->seek(step_);
  hoveredLine_ = 0;
  emit stepped(animated_ ? static_cast<int>(kAnimationMilliseconds / speed_) : 0);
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
  if (selection.value.valid())
    selection.name = names_[selection.value];
  else
    selection.value = valueNamed(selection.name);
  if (std::exchange(selection_, selection) != selection) emit marksChanged();
}

void Stepper::selectInSource(int line, const std::string& name) {
  select({.line = valueNamed(name).valid() ? 0 : line, .name = name});
}

// The last of that name, so that a variable is preferred to a machine register.
machine::Reg Stepper::valueNamed(const std::string& name) const {
  machine::Reg found;
  for (const machine::Reg reg : names_.ids())
    if (names_[reg] == name) found = reg;
  return found;
}

void Stepper::hoverLine(int line) {
  if (std::exchange(hoveredLine_, line) != line) emit marksChanged();
}

void Stepper::pin(const std::string& node, figure::Point place) {
  pins_[showing_->unit.name][node] = place;
  emit marksChanged();
}

void Stepper::setSwitch(const std::string& id, bool on) {
  switches_[id] = on;
  emit marksChanged();
}

void Stepper::clearPins() {
  pins_.clear();
  emit marksChanged();
}

}  // namespace spillway::gui
