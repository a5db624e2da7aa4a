#include "core/pipeline/option_table.h"

#include <fmt/ranges.h>

#include "core/analysis/rules.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/pipeline/pass_list.h"
#include "core/pipeline/studies.h"
#include "core/select/read_tiles.h"

namespace spillway::pipeline {
namespace {

using Value = std::optional<std::string>;
using Menu = Option::Menu;

/// For an option whose values are in the order of its field's type.
template <class Field, class Used = std::nullptr_t>
Option stored(Option row, Field field, Used used = nullptr) {
  const auto spell = [values = row.values](auto value) {
    return value ? Value(values.at(static_cast<int>(*value))) : std::nullopt;
  };
  row.set = [field, values = row.values](Options& options, const std::string& value) {
    using Type = typename decltype(std::optional(field(options)))::value_type;
    field(options) = static_cast<Type>(std::ranges::find(values, value) - values.begin());
  };
  row.given = [=](const Options& options) { return spell(std::optional(field(options))); };
  if constexpr (!std::is_null_pointer_v<Used>)
    row.used = [=](const Passes& passes) { return spell(std::optional(passes.*used)); };
  return row;
}

Option targetOption() {
  Option row{
      "target", "", "The machine; by default textbook, but rv64 for Bril and C", {}, Menu::None};
  for (const TargetInfo& target : targets()) row.values.push_back(target.name);
  row.set = [](Options& options, const std::string& name) { options.target = targetNamed(name); };
  row.given = [](const Options& options) {
    return options.target ? Value(nameOf(*options.target)) : std::nullopt;
  };
  return row;
}

Option kOption() {
  Option row{"k", "", "Allocatable registers in each class", {}, Menu::None, "-k"};
  row.set = [](Options& options, const std::string& value) {
    const std::int64_t k = parseInteger(value).value_or(0);
    if (value != "default" && (k < 1 || k > limits::kRegisters))
      throw UsageError(fmt::format("K must be from 1 to {}", limits::kRegisters));
    options.k = k == 0 ? std::nullopt : std::optional(static_cast<int>(k));
  };
  row.given = [](const Options& options) {
    return options.k ? std::to_string(*options.k) : "default";
  };
  return row;
}

/// Its value is the name of a preset, or the text of a model.
Option machineOption() {
  Option row{"machine",
             "",
             "The machine model: a preset of `spillway machines`, or a file",
             {},
             Menu::None};
  row.set = [](Options& options, const std::string& value) {
    const auto preset = std::ranges::find(machinePresets(), value, &MachinePreset::name);
    options.machine = readMachineModel(preset != machinePresets().end() ? preset->text : value);
  };
  row.given = [](const Options& options) {
    return options.machine ? textOf(*options.machine) : Value();
  };
  row.used = [](const Passes& passes) { return textOf(passes.machine); };
  return row;
}

/// One that is free text, and is left out where it is empty.
Option textOption(std::string_view name, std::string_view help, decltype(Option::set) set,
                  std::string (*spell)(const Options&)) {
  const auto given = [spell](const Options& options) {
    return spell(options).empty() ? Value() : spell(options);
  };
  return {.name = name, .help = help, .menu = Menu::None, .set = std::move(set), .given = given};
}

Option allocatorOption(const regalloc::Setting& setting) {
  const std::string name(setting.name);
  Option row{setting.name, setting.title, setting.help, setting.values, Menu::Allocator};
  row.set = [name](Options& options, const std::string& value) {
    options.allocation[name] = value;
  };
  row.given = [name](const Options& options) {
    return options.allocation.contains(name) ? options.allocation.at(name) : Value();
  };
  row.used = [&setting](const Passes& passes) {
    if (!setting.appliesTo(passes.allocation.allocator)) return Value();
    return Value(setting.values.at(setting.get(passes.allocation)));
  };
  return row;
}

std::vector<Option> makeOptionTable() {
  // clang-format off
  std::vector<Option> table = {
      targetOption(),
      kOption(),
      stored({"level", "&Optimisation Level",
              "-O1 optimises in SSA form, and -O2 inlines too; by default -O0 on textbook, else -O1",
              {"0", "1", "2"}, Menu::Passes, "-O"},
             [](auto& options) -> auto& { return options.level; }, &Passes::level),
      stored({"reduce", "&Reduce the Strength of Operators",
              "Strength reduction at -O1; on by default", {"off", "on"}},
             [](auto& options) -> auto& { return options.reduce; }),
      stored({"ssa", "Put C into SSA by Dominance &Frontiers",
              "How C gets its phis; by default structured", {"structured", "frontiers"}},
             [](auto& options) -> auto& { return options.byFrontiers; }),
      stored({"schedule", "&Schedule, Relative to Allocation",
              "When to schedule; by default both at -O1, else none",
              {"none", "before", "after", "both"}},
             [](auto& options) -> auto& { return options.scheduling; }, &Passes::scheduling),
      stored({"rename", "Re&name Each Web",
              "Give each web a name before scheduling; by default only in ILOC", {"off", "on"}},
             [](auto& options) -> auto& { return options.rename; }),
      stored({"split", "Split Live Ranges Round &Loops",
              "Keep a value in memory through a loop that does not mention it", {"off", "on"}},
             [](auto& options) -> auto& { return options.split; }),
      stored({"modulo", "Pipeline Loops by &Modulo Scheduling",
              "Overlap the trips of loops that are one block", {"off", "on"}},
             [](auto& options) -> auto& { return options.modulo; }),
      stored({"pressure", "&Heed Register Pressure",
              "Whether scheduling minds the registers", {"ignore", "heed"}},
             [](auto& options) -> auto& { return options.heedPressure; }, &Passes::heedPressure),
      stored({"syntax", "x86-64 in &Intel Syntax",
              "Of x86-64 assembly; by default att", {"att", "intel"}},
             [](auto& options) -> auto& { return options.dialect.syntax; }),
      stored({"environment", "rv32 for RARS and Ri&pes",
              "What rv32 code runs under: linux, or rars for RARS and Ripes", {"linux", "rars"}},
             [](auto& options) -> auto& { return options.dialect.environment; }),
      machineOption(),
      textOption("passes", "Run only these, as in lvn,sccp,lcm,remove-dead-code",
                 [](Options& options, const std::string& list) { options.passes = readPassList(list); },
                 [](const Options& options) {
                   const auto& list = options.passes;
                   return !list ? "" : list->empty() ? "none" : fmt::to_string(fmt::join(*list, ","));
                 }),
      textOption("conventions", "Of the analyses, as in order=layout,solver=worklist",
                 [](Options& options, const std::string& list) {
                   options.conventions = {.problem = options.conventions.problem,
                                          .tiles = options.conventions.tiles};
                   readConventions(list, options.conventions);
                 },
                 [](const Options& options) { return spell(options.conventions); }),
      textOption("problem", "A file with a gen/kill problem, for the analysis `dataflow`",
                 [](Options& options, const std::string& text) {
                   analysis::readRules(text);
                   options.conventions.problem = text;
                 },
                 [](const Options& options) { return options.conventions.problem; }),
      textOption("tiles", "A file with a table of tiles, for `select`",
                 [](Options& options, const std::string& text) {
                   select::readTiles(text);
                   options.conventions.tiles = text;
                 },
                 [](const Options& options) { return options.conventions.tiles; }),
      textOption("tile", "Cover a node with a tile of your choice, as in 3=6,main:7=2",
                 [](Options& options, const std::string& list) {
                   readChosenTiles(list, "");
                   options.chosenTiles = list;
                 },
                 [](const Options& options) { return options.chosenTiles; }),
  };
  // clang-format on
  for (const regalloc::Setting& setting : regalloc::settingTable())
    table.push_back(allocatorOption(setting));
  return table;
}

}  // namespace

std::span<const Option> optionTable() {
  static const std::vector<Option> table = makeOptionTable();
  return table;
}

void setOption(Options& options, const std::string& name, const std::string& value) {
  const auto option = std::ranges::find(optionTable(), name, &Option::name);
  if (option == optionTable().end()) throw UsageError("there is no option called " + name);
  if (option->values.empty()) return option->set(options, value);
  if (std::ranges::count(option->values, lowerCase(value)) == 0)
    throw UsageError(
        fmt::format("{} is one of {}, not {}", name, fmt::join(option->values, ", "), value));
  option->set(options, lowerCase(value));
}

}  // namespace spillway::pipeline
