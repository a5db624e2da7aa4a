// The table of topics.
#pragma once

#include <array>
#include <optional>

#include "core/teach/topic.h"

namespace spillway::teach {

constexpr auto addressesOf(const auto&... rows) { return std::array{&rows...}; }

// clang-format off
#define SPILLWAY_TOPICS \
    kLiveness, \
    kInterference, \
    kAllocation, \
    kDependence, \
    kScheduling, \
    kInduction, \
    kShuffle, \
    kBlocks, \
    kDominators, \
    kLoops, \
    kReachingDefinitions, \
    kLiveVariables, \
    kAvailableExpressions, \
    kVeryBusyExpressions, \
    kDataflow, \
    kConstants, \
    kSigns, \
    kIntervals, \
    kPointsTo, \
    kLvn, \
    kSsa, \
    kSccp, \
    kLcm, \
    kSethiUllman, \
    kSelect, \
    kWebs, \
    kModulo, \
    kLocal, \
    kChordal, \
    kFrames
// clang-format on

extern const TopicInfo SPILLWAY_TOPICS;
inline constexpr std::array kTopics = addressesOf(SPILLWAY_TOPICS);

/// Those of a problem for which none were chosen. Where integers wrap, few signs and bounds can be
/// known.
inline analysis::Conventions usualConventionsOn(Topic topic) {
  return {.unbounded = topic == &kSigns || topic == &kIntervals};
}

/// By its name or its stage's, in any case.
std::optional<Topic> topicNamed(std::string_view name);

}  // namespace spillway::teach
