#include "core/regalloc/settings.h"

#include <fmt/format.h>

#include <algorithm>
#include <type_traits>

#include "core/base/diagnostic.h"

namespace spillway::regalloc {
namespace {

template <auto Field>
Setting row(std::string_view name, std::string_view title, std::string_view help,
            std::vector<std::string_view> values = {"off", "on"}) {
  using Value = std::remove_reference_t<decltype(Settings().*Field)>;
  return {name,
          title,
          help,
          std::move(values),
          [](const Settings& settings) { return static_cast<int>(settings.*Field); },
          [](Settings& settings, int value) { settings.*Field = static_cast<Value>(value); }};
}

}  // namespace

std::span<const Setting> settingTable() {
  static const std::vector<Setting> kTable = {
      row<&Settings::allocator>("allocator", "Allocator", "The register allocator", {"mlrisc"}),
  };
  return kTable;
}

Settings resolve(const SettingValues& values, bool /*onTextbook*/) {
  Settings settings;
  for (const auto& [name, value] : values) {
    const auto setting = std::ranges::find(settingTable(), name, &Setting::name);
    if (setting == settingTable().end())
      throw UsageError(fmt::format("the allocators have no setting called {}", name));
    const auto known = std::ranges::find(setting->values, value);
    if (known == setting->values.end())
      throw UsageError(
          fmt::format("{} is one of {}, not {}", name, fmt::join(setting->values, ", "), value));
    setting->set(settings, static_cast<int>(known - setting->values.begin()));
  }
  return settings;
}

SettingValues spell(const Settings& settings) {
  SettingValues values;
  for (const Setting& setting : settingTable())
    values.emplace(setting.name, setting.values.at(setting.get(settings)));
  return values;
}

}  // namespace spillway::regalloc
