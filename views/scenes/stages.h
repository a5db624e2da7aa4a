// The table of stages, in the order in which a program goes through them.
#pragma once

#include <algorithm>
#include <array>
#include <optional>

#include "core/teach/topics.h"
#include "views/scenes/common/stage.h"

namespace spillway::scenes {

// clang-format off
#define SPILLWAY_STAGES \
    kOverviewStage, \
    kBlocksStage, \
    kDominatorsStage, \
    kLoopsStage, \
    kReachingStage, \
    kLiveVariablesStage, \
    kAvailableStage, \
    kVeryBusyStage, \
    kDataflowStage, \
    kConstantsStage, \
    kSignsStage, \
    kIntervalsStage, \
    kPointsToStage, \
    kLvnStage, \
    kSccpStage, \
    kLcmStage, \
    kSethiUllmanStage, \
    kSelectStage, \
    kRenameStage, \
    kModuloStage, \
    kWebsStage, \
    kLocalStage, \
    kChordalStage, \
    kFramesStage, \
    kSsaStage, \
    kOptimiseStage, \
    kReduceStage, \
    kDependStage, \
    kScheduleStage, \
    kLivenessStage, \
    kInterferenceStage, \
    kAllocateStage, \
    kShuffleStage, \
    kMachineStage
// clang-format on

extern const StageInfo SPILLWAY_STAGES;
inline constexpr std::array kStages = teach::addressesOf(SPILLWAY_STAGES);

inline std::optional<Stage> stageNamed(std::string_view name) {
  const auto stage = std::ranges::find(kStages, name, &StageInfo::name);
  return stage != kStages.end() ? std::optional(*stage) : std::nullopt;
}

inline Stage stageOf(teach::Topic topic) { return stageNamed(topic->stage).value(); }

/// The one to open on, where none is asked for.
inline Stage usualStage(const pipeline::Compilation& compilation) {
  return compilation.isAssembly() ? &kDependStage : &kAllocateStage;
}

}  // namespace spillway::scenes
