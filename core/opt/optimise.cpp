#include "core/opt/optimise.h"

#include "core/opt/optimiser.h"
#include "core/opt/passes/passes.h"

namespace spillway::opt {

namespace {

constexpr Pass kEnter{.name = "build SSA", .step = &Optimiser::enterSsa};
constexpr Pass kPreheaders{.name = "add preheaders", .step = &Optimiser::makeRoomBeforeLoops};
constexpr Pass kCopies{"propagate copies", propagateCopies};
constexpr Pass kFold{"fold constants", foldConstants};
constexpr Pass kSccp{"propagate constants", propagateConstants};
constexpr Pass kNumber{"number values", numberValues};
constexpr Pass kWiden{
    .name = "widen arithmetic", .edit = widenArithmetic, .when = &Optimiser::hasNarrowArithmetic};
constexpr Pass kHoist{"hoist invariants", hoistInvariants};
constexpr Pass kDead{"remove dead code", removeDeadCode};
constexpr Pass kReduce{
    .name = "reduce strength", .step = &Optimiser::reduce, .when = &Optimiser::reduces};
constexpr Pass kCleanUp{
    .name = "clean up", .step = &Optimiser::cleanUpAfterReducing, .when = &Optimiser::hasReduced};
constexpr Pass kLiterals{"hoist literals", hoistLiterals};
constexpr Pass kMerge{.name = "merge versions", .edit = mergeVersions, .leavesSsa = true};
constexpr Pass kLower{.name = "lower phis", .step = &Optimiser::leaveSsa};
constexpr Pass kTidy{.name = "tidy", .step = &Optimiser::tidy};

constexpr std::array kLevel1 = {kEnter, kCopies, kFold,    kNumber,   kWiden, kPreheaders, kHoist,
                                kDead,  kReduce, kCleanUp, kLiterals, kMerge, kLower,      kTidy};

/// Each with what it cannot do without.
const std::vector<std::pair<std::string, std::vector<Pass>>>& namedPasses() {
  static const std::vector<std::pair<std::string, std::vector<Pass>>> table = {
      {"propagate-copies", {kCopies}},
      {"fold-constants", {kFold}},
      {"number-values", {kNumber}},
      {"widen-arithmetic", {kWiden}},
      {"hoist-invariants", {kPreheaders, kHoist}},
      {"remove-dead-code", {kDead}},
      {"reduce-strength", {kPreheaders, kReduce, kCleanUp}},
      {"hoist-literals", {kPreheaders, kLiterals}},
      {"sccp", {kSccp}},
  };
  return table;
}

}  // namespace

Optimised optimise(ir::Function function, const Settings& settings, History* history) {
  return Optimiser(std::move(function), settings, history).run(kLevel1);
}

std::vector<std::string> passNames() {
  return mapped(namedPasses(), [](const auto& row) { return row.first; });
}

Optimised optimise(ir::Function function, std::span<const std::string> names,
                   const Settings& settings, History* history) {
  std::vector<Pass> passes = {kEnter};
  for (const std::string& name : names)
    for (const auto& [own, parts] : namedPasses())
      if (own == name) passes.insert(passes.end(), parts.begin(), parts.end());
  passes.insert(passes.end(), {kMerge, kLower, kTidy});
  return Optimiser(std::move(function), settings, history).run(passes);
}

}  // namespace spillway::opt
