// How to compile.
#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "core/analysis/conventions.h"
#include "core/pipeline/targets.h"
#include "core/regalloc/settings.h"

namespace spillway::pipeline {

enum class Scheduling { None, Before, After, Both };  // Before or after allocation.

struct Options {
  std::optional<TargetName> target;  // By default `textbook`, but `rv64` for Bril and C.
  std::optional<int> k;
  std::optional<int> level;  // 1 and 2 optimise. By default 0 on `textbook`, else 1.
  bool reduce = true;        // At level 1: reduce the strength of operators.
  std::optional<std::vector<std::string>> passes;  // In place of those of level 1.
  bool keepsToBril = false;                        // So that the result can be written as Bril.
  bool isToBeWritten = false;  // As source again, so with no operation that only a machine has.
  std::string analysis;        // One to record besides, on the code as it was read.
  analysis::Conventions conventions;
  std::string chosenTiles;     // "3=6, main:7=2": for a node, a tile.
  std::optional<bool> rename;  // Give each web a name. By default, ILOC that is to be scheduled.
  bool split = false;
  bool modulo = false;
  bool byFrontiers = false;  // C is put into SSA form as other code is, and not by its nesting.
  std::optional<Scheduling> scheduling;  // By default `None` at level 0;
  bool wantsSchedule = false;            // but then this makes it `Before`.
  std::optional<bool> heedPressure;      // By default all but `textbook` at level 0 do.
  std::optional<MachineModel> machine;   // By default the target's.
  std::string latencies;                 // Changes to it: "load=2,mul=4".
  Dialect dialect;
  regalloc::SettingValues allocation;  // The allocator and its switches.
  std::vector<std::string> choices;    // As `Script` reads them.
  std::string function;                // The only one to steer and record. Empty: all.
  bool record = false;                 // Keep each unit's history.
  bool check = true;                   // Verify the IR, and run the allocation checker.
  std::stop_token stop;
  std::function<void(std::string_view pass, std::string_view unit, std::chrono::nanoseconds)>
      onPass;
};

/// The options that decide what the passes do, with their defaults filled in.
struct Passes {
  int level = 0;
  Scheduling scheduling = Scheduling::None;
  bool heedPressure = false;
  MachineModel machine;
  regalloc::Settings allocation;
  Dialect dialect;

  bool optimises() const { return level > 0; }
};

Passes passesFor(TargetName target, bool isAssembly, const Options& options);

}  // namespace spillway::pipeline
