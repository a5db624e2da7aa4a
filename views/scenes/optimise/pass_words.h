// The sentences for the simple passes, and for leaving SSA form.
#pragma once

#include <string_view>

#include "core/opt/history.h"
#include "core/opt/passes/editor.h"
#include "core/opt/reshape/reshaper.h"
#include "views/scenes/common/scene.h"

namespace spillway::scenes::ssa {

Step describe(const opt::Reshaped& change);

std::string_view kindOf(const opt::Change& change);

/// How many of a pass's events changed something.
int changesIn(const opt::PassRecord& record);
/// Those that run: jumps that fall through are none.
int instructionsIn(const ir::Function& function);

Step describeStart(const opt::PassRecord& record);
/// The editor is as it was just before the change.
Step describe(const opt::Change& change, const opt::Editor& editor);
Step describeReduction(const opt::History& history);
Step describeLowering(const opt::Record<opt::EdgeLowered>& record);
Step describe(const opt::EdgeLowered& edge, const opt::Ssa& ssa);
Step describeResult(const opt::History& history);

}  // namespace spillway::scenes::ssa
