#include "app/workbench/export.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "app/workbench/files.h"
#include "core/base/text.h"
#include "views/paint/images.h"

namespace spillway::workbench {
namespace {

std::string extensionOf(const std::string& path) {
  return lowerCase(std::filesystem::path(path).extension().string());
}

std::string viewOf(const scenes::Scene& scene, const Export& request) {
  std::vector<std::string> ids;
  for (const scenes::View& view : scene.views()) ids.push_back(view.id);
  if (request.view.empty()) return ids[0];
  if (request.view == "whole" && ids[0] == "graph" && std::ranges::count(ids, "whole") == 0)
    return ids[0];
  if (std::ranges::count(ids, request.view) == 0)
    throw UsageError(
        fmt::format("this stage has no view {}; it has {}", request.view, fmt::join(ids, ", ")));
  return request.view;
}

std::string pathOf(const Export& request, int step, int stepCount) {
  if (!request.numbered) return request.path;
  const std::size_t dot = request.path.rfind('.');
  return fmt::format("{}-{:0{}}{}", request.path.substr(0, dot), step + 1,
                     std::to_string(stepCount).size(), request.path.substr(dot));
}

}  // namespace

bool isImage(const std::string& path) {
  const std::string extension = extensionOf(path);
  if (extension == ".dot" || extension == ".gv") return false;
  if (extension == ".svg" || extension == ".png") return true;
  throw UsageError(
      fmt::format("cannot tell the format of {}: its name must end in .svg, .png or .dot", path));
}

std::vector<std::string> exportSteps(scenes::Scene& scene, const Export& request) {
  const bool image = isImage(request.path);
  const std::string view = viewOf(scene, request);
  const auto captionAt = [&](int step) {
    const std::string text = scene.seek(step).text;
    return request.caption ? text : "";
  };

  paint::Page page{.theme = request.theme};
  for (int step = request.firstStep; image && step <= request.lastStep; ++step) {
    const std::string caption = captionAt(step);
    page.include(scene.draw(view, request.options), caption);
  }

  std::vector<std::string> written;
  for (int step = request.firstStep; step <= request.lastStep; ++step) {
    const std::string caption = captionAt(step);
    QByteArray bytes;
    if (!image) {
      figure::Diagram diagram = scene.diagram(request.options);
      diagram.name = request.title;
      if (!caption.empty()) diagram.attributes.emplace_back("comment", caption);
      bytes = QByteArray::fromStdString(figure::toDot(diagram));
    } else if (extensionOf(request.path) == ".svg") {
      bytes = paint::toSvg(scene.draw(view, request.options), caption, page);
    } else {
      bytes = paint::toPng(scene.draw(view, request.options), caption, page, request.scale);
    }
    writeFile(written.emplace_back(pathOf(request, step, scene.stepCount())), bytes);
  }
  return written;
}

}  // namespace spillway::workbench
