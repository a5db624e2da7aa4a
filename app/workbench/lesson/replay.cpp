#include "app/workbench/lesson/replay.h"

#include <fmt/format.h>

#include "app/workbench/export_frames.h"

namespace spillway::workbench {
namespace {

/// Compiles each recipe once, and lays each function out once.
class Replayer {
 public:
  struct Arrival {
    std::shared_ptr<const Showing> showing;
    std::unique_ptr<scenes::Scene> scene;
  };

  Replayer(Source source, std::stop_token stop)
      : source_(std::move(source)), stop_(std::move(stop)) {}

  /// Brings the bookmark up to date but for its picture, and leaves the scene at its step. If it
  /// has diverged there is no scene. The trail goes as far as `trailEnd` if that is later.
  Arrival visit(Bookmark& bookmark, int trailEnd = 0) {
    try {
      Arrival at{showingAt(bookmark.place)};
      at.scene = at.showing->scene(bookmark.place.stage);
      follow(bookmark, *at.scene, trailEnd);
      bookmark.place.function = at.showing->unit.name;
      bookmark.divergence.clear();
      return at;
    } catch (const InputError& error) {
      const int line = error.diagnostic().span.line;
      bookmark.divergence = (line > 0 ? fmt::format("line {}: ", line) : "") + error.what();
    } catch (const UsageError& error) {
      bookmark.divergence = error.what();
    } catch (const InternalError& error) {
      bookmark.divergence = std::string("internal error: ") + error.what();
    }
    return {};
  }

 private:
  std::shared_ptr<const Showing> showingAt(const Place& place) {
    auto& compilation = compilations_[place.recipe];
    if (!compilation) {
      pipeline::Options options = place.recipe.optionsFor(source_);
      options.record = true;
      options.stop = stop_;
      compilation = build(source_, options);
    }
    const std::string name =
        place.function.empty() ? busiestUnit(*compilation).name : place.function;
    if (unitNamed(*compilation, name).name != name)
      throw InputError({}, "there is no function " + name);
    auto& showing = showings_[{place.recipe, name}];
    if (!showing) showing = prepared({compilation, name}, stop_);
    return isSwitchedOff(*showing, place.stage) ? asideFor(place.stage, source_, *showing, stop_)
                                                : showing;
  }

  /// Throws `InputError` at the first step that differs.
  static void follow(Bookmark& bookmark, scenes::Scene& scene, int trailEnd) {
    Place& place = bookmark.place;
    const std::string_view stage = place.stage->name;
    const auto differs = [&](int step, std::string_view was, std::string_view now) {
      return InputError(
          {}, fmt::format("step {} of {} was “{}”, and is now “{}”", step + 1, stage, was, now));
    };
    const std::optional<int> step = findStep(scene, place);
    std::vector<std::string> trail =
        trailOf(scene, std::max(step.value_or(kLongestTrail), trailEnd) + 1);
    const auto [was, now] = std::ranges::mismatch(bookmark.trail, trail);
    if (was != bookmark.trail.end() && now != trail.end())
      throw differs(static_cast<int>(now - trail.begin()), *was, *now);
    if (!step)
      throw InputError({}, fmt::format("{} has no step {}: it has {}", stage,
                                       place.stepName.empty() ? std::to_string(place.step + 1)
                                                              : "“" + place.stepName + "”",
                                       counted(scene.stepCount(), "step")));
    const std::string sentence = scene.seek(*step).text;
    if (*step >= kLongestTrail && !bookmark.sentence.empty() && sentence != bookmark.sentence)
      throw differs(*step, bookmark.sentence, sentence);
    place.step = *step;
    place.stepName.clear();
    bookmark.trail = std::move(trail);
    bookmark.sentence = sentence;
  }

  Source source_;
  std::stop_token stop_;
  std::map<Recipe, std::shared_ptr<const pipeline::Compilation>> compilations_;
  std::map<std::pair<Recipe, std::string>, std::shared_ptr<const Showing>> showings_;
};

}  // namespace

std::string nameOf(const scenes::Step& step) {
  constexpr std::size_t kMostNodes = 4;
  std::string name = step.kind;
  for (std::size_t i = 0; i < std::min(step.nodes.size(), kMostNodes); ++i)
    name += " " + step.nodes[i];
  return step.reg.empty() ? name : name + " " + step.reg;
}

std::vector<std::string> trailOf(scenes::Scene& scene, int steps) {
  std::vector<std::string> trail(std::min({steps, kLongestTrail, scene.stepCount()}));
  for (int i = 0; i < std::ssize(trail); ++i) trail[i] = nameOf(scene.seek(i));
  return trail;
}

std::optional<int> findStep(scenes::Scene& scene, const Place& place) {
  if (place.stepName.empty())
    return place.step < scene.stepCount() ? std::optional(place.step) : std::nullopt;
  if (place.stepName == "last") return scene.stepCount() - 1;
  for (int step = 0; step < scene.stepCount(); ++step)
    if (place.stepName.starts_with(scene.kindOf(step)) &&
        (nameOf(scene.seek(step)) + " ").starts_with(place.stepName + " "))
      return step;
  return std::nullopt;
}

std::string viewOf(const scenes::Scene& scene, const Place& place) {
  const std::vector<scenes::View> views = scene.views();
  return std::ranges::count(views, place.view, &scenes::View::id) > 0 ? place.view : views[0].id;
}

scenes::DrawOptions drawOptionsOf(const Lesson& lesson, const Place& place,
                                  const Showing& showing) {
  scenes::DrawOptions options{
      .selection = showing.completed({.line = place.selectedLine, .name = place.selectedValue}),
      .switches = place.switches};
  if (const auto pins = lesson.pins.find(showing.unit.name); pins != lesson.pins.end())
    options.pins = pins->second;
  return options;
}

void replay(Lesson& lesson, const std::stop_token& stop) {
  Replayer replayer(lesson.source, stop);
  replayer.visit(lesson.here, kLongestTrail);
  lesson.here.sentence.clear();
  for (Bookmark& bookmark : lesson.bookmarks) {
    throwIfStopped(stop);
    if (const auto [showing, scene] = replayer.visit(bookmark); scene)
      bookmark.picture = scene->draw(viewOf(*scene, bookmark.place),
                                     drawOptionsOf(lesson, bookmark.place, *showing));
  }
}

formats::Frames bookmarkFrames(Lesson lesson, std::vector<std::string> views,
                               std::function<void(const std::string&)> onStoredPicture) {
  const auto own = std::make_shared<Lesson>(std::move(lesson));
  const auto replayer = std::make_shared<Replayer>(own->source, std::stop_token());
  for (Bookmark& bookmark : own->bookmarks) bookmark.divergence.clear();

  const auto frameAt = [own, replayer, views = std::move(views), tell = std::move(onStoredPicture)](
                           int index, formats::Need need) {
    Bookmark& bookmark = own->bookmarks.at(index);
    const Place& place = bookmark.place;
    const bool told = !bookmark.divergence.empty();
    const auto [showing, scene] = replayer->visit(bookmark);
    formats::Frame frame;
    if (scene) {
      // The bookmarks are of many stages, so each shows those of the views that it has.
      const auto has = [known = scene->views()](const std::string& view) {
        return view == kAllViews || std::ranges::count(known, view, &scenes::View::id) > 0;
      };
      frame =
          frameOf(*scene, place.step,
                  viewsFor(place.stage,
                           std::ranges::any_of(views, has) ? views : std::vector{place.view}, need),
                  drawOptionsOf(*own, place, *showing), need);
    } else {
      const std::string why =
          fmt::format("bookmark {} cannot be replayed: {}", index + 1, bookmark.divergence);
      if (!bookmark.picture || need == formats::Need::Diagram) throw InputError({}, why);
      if (!told && tell) tell(why + "; its stored picture is used");
      frame = {.panes = {{place.view, {}, *bookmark.picture}}, .sentence = bookmark.sentence};
    }
    frame.title = bookmark.title;
    frame.note = bookmark.note;
    frame.section = showing ? sectionOf(*showing, place.stage) : "stored";
    return frame;
  };
  return {own->title, static_cast<int>(own->bookmarks.size()), frameAt};
}

}  // namespace spillway::workbench
