#include "core/opt/optimise.h"

#include "core/opt/optimiser.h"
#include "core/opt/passes/passes.h"
#include "core/opt/reshape/passes.h"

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

constexpr Pass kLoads{"reuse loads", reuseLoads};
constexpr Pass kHoistLoads{"hoist invariants and loads", hoistInvariantsAndLoads};
constexpr Pass kDecide{"decide branches", decideBranches};
constexpr Pass kChecks{.name = "drop checks", .edit = dropChecks, .when = &Optimiser::mayLeaveBril};
constexpr Pass kRegroup{"regroup literals", regroupLiterals};
constexpr Pass kCheapen{
    .name = "cheapen arithmetic", .edit = cheapenArithmetic, .when = &Optimiser::mayLeaveBril};
constexpr Pass kUnwrap{
    .name = "drop wraps", .edit = dropWraps, .when = &Optimiser::hasNarrowArithmetic};

constexpr Pass kPlain{.name = "leave SSA", .step = &Optimiser::becomePlain};
constexpr Pass kTail{.name = "remove tail calls", .reshape = removeTailCalls};
constexpr Pass kAccumulate{.name = "remove tail calls", .reshape = removeTailCallsWithSums};
constexpr Pass kInline{.name = "inline calls", .reshape = inlineCalls};
constexpr Pass kConditions{.name = "split conditions", .reshape = splitConditions};
constexpr Pass kThread{.name = "thread jumps", .reshape = threadJumps};
constexpr Pass kRotate{.name = "rotate loops", .reshape = rotateLoops};
constexpr Pass kPromote{.name = "promote memory", .reshape = promoteMemory};
constexpr Pass kConvert{.name = "convert branches", .reshape = convertBranches};
constexpr Pass kUnroll{.name = "unroll loops", .reshape = unrollLoops};

constexpr std::array kLevel1 = {kEnter, kCopies, kFold,    kNumber,   kWiden, kPreheaders, kHoist,
                                kDead,  kReduce, kCleanUp, kLiterals, kMerge, kLower,      kTidy};

// The last three passes in SSA form leave facts that no other pass may lean on.
// clang-format off
constexpr std::array kLevel2 = {
    kAccumulate, kInline,
    kCopies, kSccp, kFold, kNumber, kWiden, kPreheaders, kHoist, kDead,
    kConditions, kThread, kRotate, kPromote, kUnroll,
    kCopies, kDead, kFold, kRegroup, kNumber, kLoads, kDecide, kFold, kWiden, kRegroup,
    kPreheaders, kHoistLoads, kDead,
    kReduce, kCleanUp, kCheapen, kChecks, kUnwrap, kLiterals, kConvert};
// clang-format on

/// With the ways into SSA form and out of it, wherever those are needed.
std::vector<Pass> joined(std::span<const Pass> passes) {
  std::vector<Pass> all;
  bool isInSsa = false;
  for (const Pass& pass : passes) {
    const bool needsSsa = pass.reshape == nullptr;
    if (needsSsa && !isInSsa) all.push_back(kEnter);
    if (!needsSsa && isInSsa) all.push_back(kMerge);
    if (!needsSsa && (isInSsa || all.empty())) all.push_back(kPlain);
    all.push_back(pass);
    isInSsa = needsSsa;
  }
  if (!isInSsa) all.push_back(kEnter);
  all.insert(all.end(), {kMerge, kLower, kTidy});
  return all;
}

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
      {"tail-calls", {kTail}},
      {"inline", {kInline}},
      {"split-conditions", {kConditions}},
      {"thread-jumps", {kThread}},
      {"rotate-loops", {kRotate}},
      {"promote-memory", {kPromote}},
      {"unroll-loops", {kUnroll}},
      {"reuse-loads", {kLoads}},
      {"hoist-loads", {kPreheaders, kHoistLoads}},
      {"decide-branches", {kDecide}},
      {"regroup-literals", {kRegroup}},
      {"cheapen-arithmetic", {kCheapen}},
  };
  return table;
}

}  // namespace

Optimised optimise(ir::Function function, const Settings& settings, History* history) {
  return Optimiser(std::move(function), settings, history).run(kLevel1);
}

Optimised optimiseFully(ir::Function function, const Settings& settings, History* history) {
  function.isTuned = true;
  return Optimiser(std::move(function), settings, history)
      .run(
          joined(std::span(kLevel2).first(kLevel2.size() - (settings.hasConditionalMove ? 0 : 1))));
}

Optimised withSsaNames(ir::Function function, const Settings& settings) {
  const bool wasOptimised = function.optimised;
  Optimised named =
      Optimiser(std::move(function), settings, nullptr).run(std::array{kEnter, kLower, kTidy});
  named.function.optimised = wasOptimised;
  return named;
}

void Optimised::goOnTo(Optimised later) {
  for (auto& [name, heir] : heirs)
    if (later.heirs.contains(heir)) heir = later.heirs[heir];
  heirs.merge(later.heirs);
  function = std::move(later.function);
}

std::vector<std::string> passNames() {
  return mapped(namedPasses(), [](const auto& row) { return row.first; });
}

Optimised optimise(ir::Function function, std::span<const std::string> names,
                   const Settings& settings, History* history) {
  std::vector<Pass> passes;
  for (const std::string& name : names)
    for (const auto& [own, parts] : namedPasses())
      if (own == name) passes.insert(passes.end(), parts.begin(), parts.end());
  return Optimiser(std::move(function), settings, history).run(joined(passes));
}

}  // namespace spillway::opt
