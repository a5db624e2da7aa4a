// `spillway export`.
#pragma once

#include <memory>

#include "app/cli/request.h"
#include "views/scenes/scene.h"

namespace spillway::cli {

/// Adds the command's own options to those of every command on a file.
Command declareExport(CLI::App& app, Request& request);

/// For other commands: a scene's first step, to the request's output, in the format of its ending.
void exportOneStep(const Request& request, std::shared_ptr<scenes::Scene> scene,
                   const std::string& view, const std::string& title);

}  // namespace spillway::cli
