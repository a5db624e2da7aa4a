#include "app/workbench/session/cursor.h"

#include "app/workbench/lesson/replay.h"
#include "app/workbench/unicode.h"

namespace spillway::workbench {

using scenes::Stage;

namespace {

auto orderOf(scenes::Stop stop) {
  return std::pair(std::ranges::find(scenes::kStages, stop.stage), stop.step);
}

}  // namespace

void Cursor::show(std::shared_ptr<const Showing> showing, int step, std::optional<Stage> stage) {
  stage_ = stage.value_or(stage_);
  step_ = step;
  selection_.line = 0;
  scene_.reset();
  showing_ = std::move(showing);
  if (showing_ && !hasSteps(stage_) && excuse().empty()) {
    stage_ = scenes::usualStage(*showing_->compilation);
    step_ = 0;
  }
  if (!showing_) interest_.reset();
  route_ = interest_ ? routeOf(*showing_, *interest_) : std::vector<scenes::Stop>();
  openScene();
}

void Cursor::setAside(std::shared_ptr<const Showing> aside) {
  scene_.reset();  // It may refer to the old one.
  aside_ = std::move(aside);
}

bool Cursor::canShowAside(Stage stage) const {
  return aside_ && isSwitchedOff(stage) && !scenes::whyIdle(aside_->unit, stage);
}

std::string Cursor::excuse() const {
  const bool wasTried = aside_ && aside_->compilation->options.analysis == stage_->name;
  return wasTried ? scenes::whyIdle(aside_->unit, stage_).value_or("") : "";
}

bool Cursor::hasSteps(Stage stage) const {
  return showing_ && (!scenes::whyIdle(showing_->unit, stage) || canShowAside(stage));
}

bool Cursor::isSwitchedOff(Stage stage) const {
  return showing_ && scenes::isSwitchedOff(*showing_, stage);
}

void Cursor::setStage(Stage stage) {
  if (stage == stage_) return;
  const auto first = std::ranges::find(route_, stage, &scenes::Stop::stage);
  goTo(first != route_.end() ? *first : scenes::Stop{stage});
}

void Cursor::goTo(scenes::Stop stop) {
  if (stop.stage == stage_) return goTo(stop.step);
  if (!hasSteps(stop.stage) && isSwitchedOff(stop.stage)) return wantAside(stop);
  stage_ = stop.stage;
  step_ = stop.step;
  openScene();
}

void Cursor::moveByStage(int direction) {
  using scenes::kStages;
  const auto present = std::ranges::find(kStages, stage_) - kStages.begin();
  for (auto i = present + direction; i >= 0 && i < std::ssize(kStages); i += direction)
    if (hasSteps(kStages[i])) return setStage(kStages[i]);
}

void Cursor::openScene() {
  hoveredLine_ = 0;
  question_.clear();
  still_.reset();
  selection_ = completed({.line = selection_.line, .name = selection_.name});
  scene_ = hasSteps(stage_) ? showing()->scene(stage_) : nullptr;
  if (scene_) step_ = std::min(step_, stepCount() - 1);
  description_ = scene_ ? scene_->seek(step_) : scenes::Step();
  changed(Change::Scene);
  changed(Change::Jump);
}

std::optional<scenes::Stop> Cursor::stopBeyond(int direction) const {
  if (!interest_) {
    const int step = step_ + direction;
    return step >= 0 && step < stepCount() ? std::optional<scenes::Stop>({stage_, step})
                                           : std::nullopt;
  }
  const auto [before, after] =
      std::ranges::equal_range(route_, orderOf({stage_, step_}), {}, orderOf);
  if (direction > 0) return after != route_.end() ? std::optional(*after) : std::nullopt;
  return before != route_.begin() ? std::optional(*std::prev(before)) : std::nullopt;
}

void Cursor::next() {
  goTo(question_.empty() ? stopBeyond(+1).value_or(scenes::Stop{stage_, step_})
                         : scenes::Stop{stage_, answer_});
}

void Cursor::back() {
  goTo((question_.empty() ? stopBeyond(-1) : std::nullopt).value_or(scenes::Stop{stage_, step_}));
}

void Cursor::follow(std::optional<scenes::Interest> interest) {
  interest_ = showing_ ? std::move(interest) : std::nullopt;
  route_ = interest_ ? routeOf(*showing_, *interest_) : std::vector<scenes::Stop>();
  changed(Change::Route);
  if (route_.empty() || std::ranges::count(route_, scenes::Stop{stage_, step_}) > 0) return;
  const auto here = std::ranges::find(route_, stage_, &scenes::Stop::stage);
  goTo(here != route_.end() ? *here : route_.front());
}

void Cursor::askWhy() {
  if (!showing_ || (selection_.line == 0 && selection_.name.empty())) return;
  const auto interest = scenes::Interest::in(selection_, contentsOf(*showing_));
  if (const auto spill = spillOf(*showing_, interest.value); spill && !stage_->compiles())
    goTo(*spill);
  follow(interest);
}

std::span<const scenes::Phase> Cursor::phases() const {
  const scenes::Chapter* chapter = showing() ? contentsOf(*showing()).of(stage_) : nullptr;
  return chapter != nullptr ? std::span(chapter->phases) : std::span<const scenes::Phase>();
}

void Cursor::goTo(int step) {
  if (!scene_ || (std::clamp(step, 0, stepCount() - 1) == step_ && question_.empty() && !still_))
    return;
  step_ = std::clamp(step, 0, stepCount() - 1);
  description_ = scene_->seek(step_);
  hoveredLine_ = 0;
  question_.clear();
  changed(std::exchange(still_, {}) ? Change::Jump : Change::Step);
}

void Cursor::ask(const std::string& question, int answer) {
  if (!scene_) return;
  answer_ = answer;
  step_ = std::clamp(answer - 1, 0, stepCount() - 1);
  description_ = scene_->seek(step_);
  question_ = question;
  still_.reset();
  changed(Change::Jump);
}

void Cursor::askTheRoom() {
  if (!question_.empty()) return back();
  if (step_ + 1 < stepCount()) ask("What happens next, and why?", step_ + 1);
}

void Cursor::showStill(figure::Figure picture, const std::string& sentence) {
  question_.clear();
  still_ = std::move(picture);
  description_ = {.text = sentence};
  changed(Change::Jump);
}

Place Cursor::place() const {
  return {.function = showing_ ? showing_->unit.name : "",
          .stage = stage_,
          .step = step_,
          .view = view(),
          .selectedValue = selection_.name,
          .selectedLine = selection_.line,
          .switches = switches_};
}

void Cursor::look(const Place& place) {
  const bool sameScene =
      std::exchange(switches_, place.switches) == place.switches && place.stage == stage_;
  setView(place.view);
  if (!hasSteps(place.stage)) return;
  const Showing& shown = canShowAside(place.stage) ? *aside_ : *showing_;
  const int step = place.stepName.empty()
                       ? place.step
                       : findStep(*shown.scene(place.stage), place).value_or(place.step);
  if (!sameScene) show(showing_, step, place.stage);
  select({.line = place.selectedLine, .name = place.selectedValue});
  goTo(step);
}

std::vector<scenes::View> Cursor::mainViews() const {
  std::vector<scenes::View> views = scene_ ? scene_->views() : std::vector<scenes::View>();
  std::erase_if(views, [](const scenes::View& view) {
    return view.id == scenes::kCodeView || view.id == scenes::kStateView;
  });
  return views;
}

std::string Cursor::view() const {
  const std::vector<scenes::View> views = mainViews();
  return views.empty() || std::ranges::count(views, view_, &scenes::View::id) > 0 ? view_
                                                                                  : views[0].id;
}

void Cursor::setView(const std::string& view) {
  if (std::exchange(view_, view) != view) changed(Change::View);
}

void Cursor::showNextView() {
  const std::vector<scenes::View> views = mainViews();
  if (views.empty()) return;
  const auto shown = std::ranges::find(views, view(), &scenes::View::id);
  setView(views[(shown - views.begin() + 1) % views.size()].id);
}

bool Cursor::find(const std::string& text) {
  if (!scene_) return false;
  const std::unique_ptr<scenes::Scene> reader = showing()->scene(stage_);
  for (int i = 1; i <= stepCount(); ++i) {
    const int step = (step_ + i) % stepCount();
    const scenes::Step described = reader->seek(step);
    if (caseFolded(described.kind + " " + described.text).find(caseFolded(text)) ==
        std::string::npos)
      continue;
    goTo(step);
    return true;
  }
  return false;
}

scenes::DrawOptions Cursor::drawOptions() const {
  scenes::DrawOptions options{.selection = selection_, .switches = switches_};
  if (hoveredLine_ > 0) options.selection.line = hoveredLine_;
  if (const auto pins = pins_.find(showing_ ? showing_->unit.name : ""); pins != pins_.end())
    options.pins = pins->second;
  return options;
}

void Cursor::toggle(scenes::Selection selection) {
  const scenes::Selection before = selection_;
  if (selection.part != 0)
    selection.earlierPart = selection.part == before.part ? before.earlierPart : before.part;
  select(std::move(selection));
  if (selection_ == before) select({});
}

void Cursor::select(scenes::Selection selection) {
  selection = completed(std::move(selection));
  if (std::exchange(selection_, selection) != selection) changed(Change::Marks);
}

void Cursor::selectInSource(int line, const std::string& name) {
  const bool isValue = completed({.name = name}).value.valid() ||
                       (showing_ && !isDigit(name[0]) && contentsOf(*showing()).mentions(name));
  select(isValue ? scenes::Selection{.name = name} : scenes::Selection{.line = line});
}

scenes::Selection Cursor::completed(scenes::Selection selection) const {
  return showing_ ? showing()->completed(std::move(selection)) : selection;
}

void Cursor::hoverLine(int line) {
  if (std::exchange(hoveredLine_, line) != line) changed(Change::Marks);
}

void Cursor::pin(const std::string& node, figure::Point place) {
  pins_[showing_->unit.name][node] = place;
  changed(Change::Pins);
  changed(Change::Marks);
}

void Cursor::setSwitch(const std::string& id, bool on) {
  switches_[id] = on;
  changed(Change::Marks);
}

void Cursor::setPins(std::map<std::string, scenes::Pins> pins) {
  if (pins == pins_) return;
  pins_ = std::move(pins);
  changed(Change::Pins);
  changed(Change::Marks);
}

}  // namespace spillway::workbench
