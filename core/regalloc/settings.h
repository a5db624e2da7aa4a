// Which allocator runs, and how. The command line's flags, the window's menu and a lesson's file
// are all made from one table of names.
#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace spillway::regalloc {

struct Settings {
  enum class Allocator { Mlrisc };
  Allocator allocator = Allocator::Mlrisc;
};

struct Setting {
  std::string_view name;   // `--name VALUE`, or for a switch `--name` and `--no-name`.
  std::string_view title;  // In the menu.
  std::string_view help;
  std::vector<std::string_view> values;  // A switch has "off" and "on".
  int (*get)(const Settings&);           // An index into `values`.
  void (*set)(Settings&, int);

  bool isSwitch() const { return values.front() == "off"; }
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
