// The passes of -O1 and -O2, from the IR as it was read to the IR that instructions are selected
// from.
#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>

#include "core/opt/algebra.h"
#include "core/opt/history.h"

namespace spillway::opt {

class Callees;

struct Settings {
  bool reduce = true;
  bool check = true;  // Verify the function after each pass, and its SSA form while it has one.
  std::span<const std::string> machineRegisters;  // Variables with these names are precoloured.
  CostOf costOf;
  std::stop_token stop;
  std::function<void(std::string_view pass, const ir::Function&)> afterPass;
  bool keepsToBril = false;  // Which has no way to write a shift, or what test replacement makes.
  std::function<const Callees&()> callees;  // For inlining.
  bool hasConditionalMove = false;
};

struct Optimised {
  /// It has no phis. It still lists all the variables that it was given, in the same order.
  ir::Function function;
  /// For each of those that no instruction mentions any more: the variable that now holds its
  /// value, or an empty name if none does.
  std::map<std::string, std::string> heirs;

  /// Takes the result of more passes.
  void goOnTo(Optimised later);
};

/// Throws InputError if the function is too large for SSA form, and InternalError if a check fails.
Optimised optimise(ir::Function function, const Settings& settings, History* history = nullptr);
/// Every pass that pays.
Optimised optimiseFully(ir::Function function, const Settings& settings,
                        History* history = nullptr);
/// Into SSA form and out again, with a copy for each argument of each phi.
Optimised withSsaNames(ir::Function function, const Settings& settings);

/// Those that a user can list: `fold-constants`, `sccp`.
std::vector<std::string> passNames();
/// Only these, with the way into SSA form and out of it.
Optimised optimise(ir::Function function, std::span<const std::string> names,
                   const Settings& settings, History* history = nullptr);

}  // namespace spillway::opt
