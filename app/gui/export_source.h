// What the export dialog has to choose from, and what has been chosen.
#pragma once

#include <QString>
#include <functional>
#include <memory>

#include "app/workbench/export.h"

namespace spillway::gui {

/// Is called off the GUI thread, so it owns what it uses. So does a `FramesMaker`.
using SceneMaker = std::function<std::shared_ptr<scenes::Scene>()>;
using FramesMaker = std::function<formats::Frames(const std::vector<std::string>& views)>;

struct ExportChoice {
  enum Steps { ThisStep, Range, AllSteps, AllStages, Bookmarks, Route };
  const workbench::ExportFormat* format;
  Steps steps;
  int first;  // Of a range, counting from 0.
  int last;
  std::vector<std::string> views;
  formats::Style style;

  workbench::Export to(std::string path) const {
    return {std::move(path), std::string(format->name), steps != ThisStep, style};
  }
};

struct ExportSource {
  SceneMaker scene;
  std::vector<scenes::View> views;
  int stepCount = 1;
  workbench::StepRange here;  // The step and the view that the window shows.
  figure::Theme theme = figure::Theme::Light;
  QString fileStem;
  FramesMaker allStages;  // These three may be absent.
  FramesMaker bookmarks;
  FramesMaker route;

  formats::Frames framesOf(const ExportChoice& choice) const {
    if (choice.steps == ExportChoice::AllStages) return allStages(choice.views);
    if (choice.steps == ExportChoice::Bookmarks) return bookmarks(choice.views);
    if (choice.steps == ExportChoice::Route) return route(choice.views);
    workbench::StepRange range = here;
    range.first = choice.first;
    range.last = choice.last;
    range.views = choice.views;
    return workbench::framesOf(scene(), range);
  }
};

}  // namespace spillway::gui
