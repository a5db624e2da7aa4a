// The commands of `spillway`. Each returns the exit status, or throws.
#pragma once

#include "app/cli/request.h"
#include "app/workbench/export.h"
#include "views/scenes/common/scene.h"

#include <memory>

namespace spillway::cli {

ExitStatus alloc(const Request& request);
ExitStatus steps(const Request& request);
ExitStatus schedule(const Request& request);
ExitStatus optimise(const Request& request);
ExitStatus compile(const Request& request);
ExitStatus run(const Request& request);
ExitStatus course(const Request& request);
ExitStatus glossary(const Request& request);
ExitStatus samples(const Request& request);
ExitStatus machines(const Request& request);

// These add their own options, and return the command.
Command declareSelect(CLI::App& app, Request& request);
Command declareAnalyse(CLI::App& app, Request& request);
Command declareCheck(CLI::App& app, Request& request);
Command declareCompare(CLI::App& app, Request& request);
Command declareExport(CLI::App& app, Request& request);
Command declareGrade(CLI::App& app, Request& request);
Command declareSave(CLI::App& app, Request& request);

/// For other commands: a scene's first step, to the request's output, in the format of its ending.
void exportOneStep(const Request& request, std::shared_ptr<scenes::Scene> scene,
                   const std::string& view, const std::string& title);

/// With its progress on a terminal. A signal to stop ends the program, as it would anyway, but
/// first the export is taken back.
void runExport(const formats::Frames& frames, const workbench::Export& output);

}  // namespace spillway::cli
