#include "app/workbench/export_frames.h"

#include <fmt/ranges.h>

#include "app/workbench/lesson/replay.h"
#include "views/formats/slides.h"

namespace spillway::workbench {
namespace {

using formats::Frame;
using formats::Frames;
using formats::Need;
using scenes::View;

/// A graph that is always drawn whole has no view of that name.
std::optional<View> viewNamed(const std::vector<View>& views, const std::string& id) {
  const auto view = std::ranges::find(views, id, &View::id);
  if (view != views.end()) return *view;
  return id == "whole" && views[0].id == "graph" ? std::optional(views[0]) : std::nullopt;
}

void requireViews(const std::vector<View>& views, const std::vector<std::string>& wanted,
                  std::string_view holder) {
  std::vector<std::string> ids;
  for (const View& view : views)
    if (std::ranges::count(ids, view.id) == 0) ids.push_back(view.id);
  for (const std::string& id : wanted)
    if (id != kAllViews && !viewNamed(views, id))
      throw UsageError(
          fmt::format("this {} has no view {}; it has {}", holder, id, fmt::join(ids, ", ")));
}

}  // namespace

Frame frameOf(scenes::Scene& scene, int step, const std::vector<std::string>& views,
              scenes::DrawOptions options, Need need) {
  scenes::Step described = scene.seek(step);
  Frame frame{.sentence = std::move(described.text), .kind = std::move(described.kind)};
  if (need == Need::Diagram) {
    frame.diagram = scene.diagram(options);
    return frame;
  }
  options.room.reset();
  options.unabridged = need == Need::Tables;
  const auto isSide = [](const std::string& id) {
    return id == scenes::kCodeView || id == scenes::kStateView;
  };
  const std::vector<View> all = scene.views();
  const auto sides = std::ranges::count_if(
      views, [&](const std::string& id) { return isSide(id) && viewNamed(all, id); });
  const auto add = [&](const View& view) {
    if (need == Need::Slides)
      options.room = formats::roomOnSlide(isSide(view.id), static_cast<int>(sides));
    if (std::ranges::count(frame.panes, view.id, &formats::Pane::id) == 0)
      frame.panes.push_back({view.id, view.title, scene.draw(view.id, options)});
  };
  for (const std::string& id : views) {
    if (id == kAllViews)
      std::ranges::for_each(all, add);
    else if (const std::optional<View> view = viewNamed(all, id))
      add(*view);
    else if (views.size() > 1 && !isSide(id))
      add(all[0]);
  }
  if (!frame.panes.empty()) return frame;
  for (const View& view : all) {
    frame.panes.clear();
    add(view);
    if (need != Need::Tables || !frame.panes[0].figure.tables.empty()) break;
  }
  return frame;
}

std::vector<std::string> viewsFor(scenes::Stage stage, std::vector<std::string> views, Need need) {
  if (need != Need::Slides || stage == nullptr || stage->outline.beside.empty() || views.size() > 1)
    return views;
  views.resize(1);
  views.emplace(stage->outline.beside == scenes::kCodeView ? views.begin() : views.end(),
                stage->outline.beside);
  return views;
}

Frames framesOf(std::shared_ptr<scenes::Scene> scene, StepRange range) {
  requireViews(scene->views(), range.views, "stage");
  Frames frames{.title = range.section,
                .count = range.last - range.first + 1,
                .firstNumber = range.first + 1,
                .largestNumber = scene->stepCount()};
  frames.at = [scene = std::move(scene), range = std::move(range)](int index, Need need) {
    Frame frame = frameOf(*scene, range.first + index, viewsFor(range.stage, range.views, need),
                          range.options, need);
    frame.section = range.section;
    if (frame.diagram) frame.diagram->name = range.name;
    return frame;
  };
  return frames;
}

std::string sectionOf(const Showing& showing, scenes::Stage stage) {
  return fmt::format("{}: {}", showing.unit.name, stage->name);
}

std::shared_ptr<scenes::Scene> sharedScene(std::shared_ptr<const Showing> showing,
                                           scenes::Stage stage) {
  struct Owner {
    std::shared_ptr<const Showing> showing;
    std::unique_ptr<scenes::Scene> scene;
  };
  const auto owner = std::make_shared<Owner>(Owner{std::move(showing)});
  owner->scene = owner->showing->scene(stage);
  return {owner, owner->scene.get()};
}

Frames framesOf(const std::shared_ptr<const Showing>& showing, std::vector<scenes::Stop> stops,
                const std::vector<std::string>& views, const scenes::DrawOptions& options) {
  std::map<scenes::Stage, std::shared_ptr<scenes::Scene>> made;
  std::vector<View> allViews;
  for (const auto [stage, step] : stops)
    if (!made.contains(stage))
      std::ranges::copy((made[stage] = sharedScene(showing, stage))->views(),
                        std::back_inserter(allViews));
  if (stops.empty()) throw InputError({}, "no stage has a step to show");
  requireViews(allViews, views, "run");
  const int count = static_cast<int>(stops.size());
  return {showing->unit.name, count, [=, stops = std::move(stops)](int index, Need need) {
            const auto [stage, step] = stops[index];
            Frame frame =
                frameOf(*made.at(stage), step, viewsFor(stage, views, need), options, need);
            frame.section = sectionOf(*showing, stage);
            return frame;
          }};
}

Frames framesOfAllStages(const std::shared_ptr<const Showing>& showing,
                         const std::vector<std::string>& views,
                         const scenes::DrawOptions& options) {
  std::vector<scenes::Stop> stops;
  for (const scenes::Stage stage : scenes::kStages)
    if (stage->compiles() && !scenes::whyIdle(showing->unit, stage))
      for (int step = 0, count = showing->scene(stage)->stepCount(); step < count; ++step)
        stops.push_back({stage, step});
  return framesOf(showing, std::move(stops), views, options);
}

void askQuestionsFirst(Lesson& lesson) {
  replay(lesson);  // It numbers the steps that are given by name.
  std::vector<Bookmark> bookmarks;
  for (Bookmark& bookmark : lesson.bookmarks) {
    if (!bookmark.question.empty() && bookmark.divergence.empty() && bookmark.place.step > 0) {
      bookmarks.push_back(
          {.place = bookmark.place, .title = "Question", .note = bookmark.question});
      --bookmarks.back().place.step;
    }
    bookmarks.push_back(std::move(bookmark));
  }
  lesson.bookmarks = std::move(bookmarks);
}

}  // namespace spillway::workbench
