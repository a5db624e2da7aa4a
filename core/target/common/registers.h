// Which of a real machine's registers the allocator may use, for a given K.
#pragma once

#include <optional>
#include <vector>

#include "core/machine/code.h"

namespace spillway::target {

/// Makes the first `k` of each class's `candidates` allocatable, or all of them. A `k` that neither
/// class can give is a `UsageError`, which names the target.
void admitRegisters(machine::Function& function,
                    const machine::PerClass<std::vector<machine::Reg>>& candidates,
                    bool (*isCalleeSaved)(machine::Reg), std::optional<int> k,
                    std::string_view target);

}  // namespace spillway::target
