// The runs of a comparison, and how users write them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/regalloc/settings.h"

namespace spillway::pipeline {

/// One way to allocate: an allocator, some of its settings, and choices.
struct Entrant {
  std::string name;  // As `readEntrant` reads it.
  regalloc::SettingValues allocation;
  std::vector<std::string> choices;

  /// Names an entrant by what sets it apart from the defaults.
  static Entrant of(regalloc::SettingValues allocation, std::vector<std::string> choices = {});
};

/// Reads "appel, george=never, spill b": an allocator, switches (`name` or `no-name`), other
/// settings and choices, in any order. Throws `UsageError`.
Entrant readEntrant(std::string_view text, std::string_view defaultAllocator = "mlrisc");
std::vector<Entrant> everyAllocator();

/// The allocator, and those of its settings that are not its defaults.
regalloc::SettingValues departuresOf(const regalloc::SettingValues& values, bool onTextbook);

/// Adds the shared settings that the entrant's allocator has and that it does not give itself.
regalloc::SettingValues settingsOf(const Entrant& entrant, const regalloc::SettingValues& shared);

}  // namespace spillway::pipeline
