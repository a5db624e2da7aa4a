// Which allocator runs, and how. The command line's flags, the window's menu and a lesson's file
// are all made from one table of names.
#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace spillway::regalloc {

namespace rivals {
class SolverBudget;
}

/// As it stands, it gives the books' results.
struct Settings {
  enum class Allocator {
    Mlrisc,
    Appel,
    Briggs,
    Chaitin,
    LinearScan,
    Optimal,
    TopDown,
    BottomUp,
    Chordal
  };
  Allocator allocator = Allocator::Mlrisc;

  // Where courses differ.
  enum class George { Precoloured, Either, Never };
  enum class SpillCost { Loops, Uses, Uniform };
  George george = George::Precoloured;
  SpillCost spillCost = SpillCost::Loops;

  // MLRISC's modes.
  enum class Ranking { Chaitin, ChowHennessy };
  enum class Getreg { FirstFit, RoundRobin };
  Ranking ranking = Ranking::Chaitin;
  Getreg getreg = Getreg::FirstFit;
  bool biased = true;
  bool moveSavings = false;
  bool spans = false;
  bool deadCopies = false;
  bool rematerialise = false;
  bool reuseLoads = false;
  bool memoryRegisters = true;
  bool slotNodes = false;
  bool spillPropagation = false;
  bool spillCoalescing = false;
  bool spillColouring = false;

  // The local allocators'.
  struct Local {
    bool inputsInRegisters = false;  // Else they start in memory.
    bool keepsOperands = false;      // A result never takes the register of its operand.
    int reserved = 2;                // Top-down: for the variables that have no register.
    bool cleanFirst = false;         // Bottom-up: at any distance.
  };
  Local local;
  bool spillsAfter = false;  // The chordal allocator's.
  bool isLocal() const {
    return allocator == Allocator::TopDown || allocator == Allocator::BottomUp;
  }

  // The optimal allocator's.
  int solverTime = 10;                           // In seconds, for the whole input.
  std::shared_ptr<rivals::SolverBudget> budget;  // The time that is left, and what has been proved.
};

struct Setting {
  std::string_view name;   // `--name VALUE`, or for a switch `--name` and `--no-name`.
  std::string_view title;  // In the menu.
  std::string_view help;
  std::vector<std::string_view> values;  // A switch has "off" and "on".
  int (*get)(const Settings&);           // An index into `values`.
  void (*set)(Settings&, int);
  std::vector<Settings::Allocator> allocators;  // Those that heed it. Empty: all.

  bool isSwitch() const { return values.front() == "off"; }
  bool appliesTo(Settings::Allocator allocator) const;
};

std::span<const Setting> settingTable();

/// Values of settings, by name.
using SettingValues = std::map<std::string, std::string>;

/// Fills in the defaults, which on the textbook target are those that give the books' results.
/// Throws `UsageError` for an unknown name or value, or for values that contradict each other.
Settings resolve(const SettingValues& values, bool onTextbook);
/// Every setting that applies to the chosen allocator. `resolve` gives the same settings back.
SettingValues spell(const Settings& settings);

}  // namespace spillway::regalloc
