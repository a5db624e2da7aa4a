// From text to a compilation, and from a compilation to something that can be drawn.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "app/workbench/source.h"
#include "core/pipeline/pipeline.h"
#include "views/scenes/stages.h"

namespace spillway::workbench {

/// Throws `InputError`.
pipeline::Input read(const Source& source, const pipeline::Options& options, Notes& notes);

/// A homework problem brings its own conventions, unless others are chosen.
pipeline::Options withConventionsOf(const Source& source, pipeline::Options options);

/// Reads and compiles, logging each pass. The reader's notes come first in the result's.
std::shared_ptr<const pipeline::Compilation> build(const Source& source, pipeline::Options options);

using scenes::unitNamed;
/// The user's function that seems to do the most work, by its loops, and so has the most to show.
const pipeline::Unit& busiestUnit(const pipeline::Compilation& compilation);

using scenes::Showing;

/// Prepares it for these stages: for their pictures, with Graphviz's layouts, or for words alone.
std::shared_ptr<Showing> prepared(Showing showing, const std::stop_token& stop = {},
                                  std::span<const scenes::Stage> stages = scenes::kStages,
                                  bool pictures = true);

/// The same function in a run of its own, with the stage's pass switched on. The choices were made
/// for the other run, so it has none.
std::shared_ptr<Showing> asideFor(scenes::Stage stage, const Source& source, const Showing& showing,
                                  const std::stop_token& stop = {});

}  // namespace spillway::workbench
