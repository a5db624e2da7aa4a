#include "core/regalloc/settings.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <type_traits>

#include "core/base/diagnostic.h"

namespace spillway::regalloc {
namespace {

template <auto Field>
Setting row(std::string_view name, std::string_view title, std::string_view help,
            std::vector<std::string_view> values = {"off", "on"},
            std::vector<Settings::Allocator> allocators = {Settings::Allocator::Mlrisc}) {
  using Value = std::remove_reference_t<decltype(Settings().*Field)>;
  return {name,
          title,
          help,
          std::move(values),
          [](const Settings& settings) { return static_cast<int>(settings.*Field); },
          [](Settings& settings, int value) { settings.*Field = static_cast<Value>(value); },
          std::move(allocators)};
}

Setting solverTimeRow() {
  static constexpr std::array kSeconds = {0, 1, 2, 5, 10, 30, 60, 600};
  return {"solver-time",
          "Solver's Time, in Seconds",
          "The seconds that the optimal allocator may take over the whole input",
          {"0", "1", "2", "5", "10", "30", "60", "600"},
          [](const Settings& settings) {
            return static_cast<int>(std::ranges::find(kSeconds, settings.solverTime) -
                                    kSeconds.begin());
          },
          [](Settings& settings, int value) { settings.solverTime = kSeconds.at(value); },
          {Settings::Allocator::Optimal}};
}

const Setting& settingNamed(std::string_view name) {
  const auto setting = std::ranges::find(settingTable(), name, &Setting::name);
  if (setting == settingTable().end())
    throw UsageError(fmt::format("the allocators have no setting called {}", name));
  return *setting;
}

std::string_view valueOf(const Settings& settings, const Setting& setting) {
  return setting.values.at(setting.get(settings));
}

void assign(Settings& settings, const Setting& setting, std::string_view value) {
  const auto known = std::ranges::find(setting.values, value);
  if (known == setting.values.end())
    throw UsageError(fmt::format("{} is one of {}, not {}", setting.name,
                                 fmt::join(setting.values, ", "), value));
  setting.set(settings, static_cast<int>(known - setting.values.begin()));
}

Settings defaultsOf(Settings::Allocator allocator, bool onTextbook) {
  Settings settings{allocator};
  if (allocator != Settings::Allocator::Mlrisc) {
    settings.biased = allocator == Settings::Allocator::Briggs ||
                      (allocator == Settings::Allocator::Chordal && !onTextbook);
    settings.memoryRegisters = false;
  } else if (!onTextbook) {  // The mix that executes fewest loads, stores and moves.
    settings.moveSavings = settings.deadCopies = settings.rematerialise = true;
    settings.reuseLoads = settings.slotNodes = true;
    settings.spillCoalescing = settings.spillColouring = true;
  }
  return settings;
}

/// Two values that cannot hold together. Where only one was asked for, the other gives way.
struct Contradiction {
  struct Side {
    std::string_view name;
    std::string_view value;
    std::string_view otherwise;

    std::string flag() const {
      return settingNamed(name).isSwitch() ? fmt::format("--{}{}", value == "on" ? "" : "no-", name)
                                           : fmt::format("--{} {}", name, value);
    }
  };
  Side first;
  Side second;
  std::string_view why;
};

constexpr Contradiction kContradictions[] = {
    {{"ranking", "chow-hennessy", "chaitin"},
     {"spans", "off", "on"},
     "that ranking divides by the span"},
    {{"ranking", "chow-hennessy", "chaitin"},
     {"move-savings", "on", "off"},
     "move savings are a term of Chaitin's ranking"},
    {{"spill-propagation", "on", "off"},
     {"spill-coalescing", "off", "on"},
     "a propagated spill pays only when its moves are coalesced in memory"},
    {{"reuse-loads", "on", "off"},
     {"spill-coalescing", "off", "on"},
     "a kept temporary that is spilled must get its slot back"},
    {{"reuse-loads", "on", "off"},
     {"slot-nodes", "off", "on"},
     "a kept temporary that is spilled must get its slot back"},
};

void reconcile(Settings& settings, const SettingValues& asked) {
  for (const auto& [first, second, why] : kContradictions) {
    const auto holds = [&](const Contradiction::Side& side) {
      return valueOf(settings, settingNamed(side.name)) == side.value;
    };
    if (!holds(first) || !holds(second)) continue;
    const bool secondIsAsked = asked.contains(std::string(second.name));
    if (secondIsAsked && asked.contains(std::string(first.name)))
      throw UsageError(fmt::format("{} contradicts {}: {}", first.flag(), second.flag(), why));
    const Contradiction::Side& yields = secondIsAsked ? first : second;
    assign(settings, settingNamed(yields.name), yields.otherwise);
  }
}

}  // namespace

bool Setting::appliesTo(Settings::Allocator allocator) const {
  return allocators.empty() || std::ranges::count(allocators, allocator) > 0;
}

std::span<const Setting> settingTable() {
  using enum Settings::Allocator;
  static const std::vector<Setting> kTable = {
      row<&Settings::allocator>("allocator", "Allocator", "The register allocator",
                                {"mlrisc", "appel", "briggs", "chaitin", "linear-scan", "optimal",
                                 "top-down", "bottom-up", "chordal"},
                                {}),
      row<&Settings::george>("george", "George's Test", "Which moves George's test is tried on",
                             {"precoloured", "either", "never"}, {Mlrisc, Appel, Briggs}),
      row<&Settings::spillCost>("spill-cost", "Spill Cost", "How a value's spill cost is counted",
                                {"loops", "uses", "uniform"},
                                {Mlrisc, Appel, Briggs, Chaitin, Optimal, Chordal}),
      row<&Settings::ranking>("ranking", "Spill Ranking", "How potential spills are ranked",
                              {"chaitin", "chow-hennessy"}),
      row<&Settings::getreg>("getreg", "Getreg", "Where the search for a free register starts",
                             {"first-fit", "round-robin"}),
      row<&Settings::biased>("biased", "Biased Selection",
                             "Prefer the register at the other end of a lost move", {"off", "on"},
                             {Mlrisc, Chordal}),
      row<&Settings::moveSavings>("move-savings", "Move Savings",
                                  "Be slower to spill a value with moves to a machine register"),
      row<&Settings::spans>("spans", "Spans", "Measure the length of each live range"),
      row<&Settings::deadCopies>("dead-copies", "Dead-Copy Elimination",
                                 "Delete a copy whose destination is never read"),
      row<&Settings::rematerialise>("rematerialise", "Rematerialised Constants",
                                    "Make a spilled constant again instead of loading it"),
      row<&Settings::reuseLoads>(
          "reuse-loads", "Reused Loads",
          "Keep a spilled value in its temporary up to the next call or join"),
      row<&Settings::memoryRegisters>("memory-registers", "Memory Registers",
                                      "Give each declared memory register a node and memory moves"),
      row<&Settings::slotNodes>("slot-nodes", "Nodes for Earlier Slots",
                                "Give each slot of an earlier round a node and memory moves"),
      row<&Settings::spillPropagation>("spill-propagation", "Spill Propagation",
                                       "Spill further values where that costs nothing"),
      row<&Settings::spillCoalescing>("spill-coalescing", "Spill Coalescing",
                                      "Give both ends of a spilled move one slot"),
      row<&Settings::spillColouring>("spill-colouring", "Spill Colouring",
                                     "Let spilled values that do not interfere share a slot"),
      solverTimeRow(),
  };
  return kTable;
}

Settings resolve(const SettingValues& values, bool onTextbook) {
  const Setting& allocator = settingNamed("allocator");
  Settings settings;
  if (values.contains("allocator")) assign(settings, allocator, values.at("allocator"));
  settings = defaultsOf(settings.allocator, onTextbook);
  for (const auto& [name, value] : values) {
    const Setting& setting = settingNamed(name);
    assign(settings, setting, value);
    if (setting.appliesTo(settings.allocator)) continue;
    std::vector<std::string_view> owners;
    owners.reserve(setting.allocators.size());
    for (const Settings::Allocator owner : setting.allocators)
      owners.push_back(allocator.values[static_cast<int>(owner)]);
    throw UsageError(fmt::format("--{} is a {} of {}, not of {}", name,
                                 setting.isSwitch() ? "switch" : "setting", fmt::join(owners, ", "),
                                 valueOf(settings, allocator)));
  }
  reconcile(settings, values);
  return settings;
}

SettingValues spell(const Settings& settings) {
  SettingValues values;
  for (const Setting& setting : settingTable())
    if (setting.appliesTo(settings.allocator))
      values.emplace(setting.name, valueOf(settings, setting));
  return values;
}

}  // namespace spillway::regalloc
