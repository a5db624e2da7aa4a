// The studies of code generation. Each runs a pass again on one function as the pipeline had it,
// and keeps all its steps. Like an analysis, one is made only when it is asked for.
#pragma once

#include "core/analysis/report.h"
#include "core/analysis/splitting.h"
#include "core/analysis/webs.h"
#include "core/pipeline/frames.h"
#include "core/regalloc/local.h"
#include "core/schedule/software_pipeline.h"
#include "core/select/selection.h"
#include "core/select/sethi_ullman.h"

namespace spillway::pipeline {

struct OrderStudy {
  select::Forest forest;
  select::Evaluation::Machine machine;
  select::Evaluation evaluation;
};

struct TileStudy {
  bool isTargets =
      false;  // The table is the target's own, so one of these is the compiler's cover.
  std::shared_ptr<const select::Selection> munch;
  std::shared_ptr<const select::Selection> optimum;
  select::Strategy strategy;
};

struct WebStudy {
  analysis::Webs webs;
  analysis::Splitting splitting;
  // For renaming: the cycles as written, as scheduled, and as scheduled with the new names.
  std::array<int, 3> cycles{};
};

struct ModuloStudy {
  MachineModel model;
  bool branchTakesSlot = false;
  schedule::SoftwarePipelining pipelining;
};

struct LocalStudy {
  struct Run {
    machine::Function code;  // In pieces.
    Recording<regalloc::LocalEvent> recording;
  };
  /// Bottom-up, with the victims that `evict` gives.
  Run runWith(regalloc::Settings::Allocator method,
              const decltype(regalloc::LocalJob::evict)& evict = {}) const;

  machine::Function given;
  regalloc::Settings settings;
  Run topDown;
  Run bottomUp;
};

struct ChordalStudy {
  regalloc::Round round;  // The last of the integers.
};

struct Study {
  ir::Function function;  // What the trees refer to.
  std::variant<std::monostate, OrderStudy, TileStudy, WebStudy, ModuloStudy, LocalStudy,
               ChordalStudy, Frame>
      found;
};

/// `plain` is the unit's function before renaming, splitting and pipelining. Throws `InputError`.
analysis::Report study(const Compilation& compilation, const Unit& unit, const ir::Function& plain,
                       const std::stop_token& stop);

/// Sets `analysis`, and whatever else that one needs.
void askForAnalysis(std::string_view name, Options& options);

// What the passes and their studies share.

/// Those of this function. Throws `UsageError`.
std::map<int, int> readChosenTiles(std::string_view text, std::string_view function);
select::Strategy strategyFor(const Options& options, std::string_view function);
/// The names that textbook code has given a meaning, so that no pass may change them.
std::vector<std::string> fixedNamesIn(const Compilation& compilation);
analysis::Splitting::Rules splittingRules(const Compilation& compilation,
                                          std::span<const std::string> fixed);
/// Turns the loops that test at their tops first.
schedule::SoftwarePipelining pipelineLoops(ir::Function function, const Compilation& compilation,
                                           bool records, const std::stop_token& stop);

}  // namespace spillway::pipeline
