#include "core/pipeline/passes.h"

#include <fmt/format.h>

#include "core/check/checker.h"
#include "core/ir/printer.h"
#include "core/ir/verifier.h"
#include "core/machine/spelling.h"
#include "core/opt/reshape/callees.h"
#include "core/pipeline/costs.h"
#include "core/pipeline/graphs.h"
#include "core/pipeline/pass_list.h"
#include "core/pipeline/studies.h"
#include "core/pipeline/summary.h"
#include "core/regalloc/rivals/solver_budget.h"

namespace spillway::pipeline {
namespace {

/// What the passes over all units share.
struct Driver {
  Compilation& result;
  const Options& options;
  Chooser* chooser;
  regalloc::Settings allocation = result.passes.allocation;

  std::optional<analysis::Analyser> analyser;
  std::optional<opt::Callees> callees;

  bool studies() const {
    return !options.analysis.empty() && analysis::analysisNamed(options.analysis)->isStudy();
  }
  bool renames() const {
    return options.split ||
           options.rename.value_or(result.program()->isIloc && schedules(Scheduling::Before) &&
                                   !result.passes.optimises());
  }

  bool isChosen(const std::string& unit) const {
    return options.function.empty() || options.function == unit;
  }
  bool records(const std::string& unit) const { return options.record && isChosen(unit); }
  Controls controls(const std::string& unit) const {
    return {isChosen(unit) ? chooser : nullptr, options.stop};
  }
  bool onTextbook() const { return result.target == TargetName::Textbook; }
  bool schedules(Scheduling when) const {
    return result.passes.scheduling == when || result.passes.scheduling == Scheduling::Both;
  }

  void openBudget(std::size_t units) {
    using regalloc::rivals::SolverBudget;
    allocation.budget = std::make_shared<SolverBudget>(SolverBudget::Seconds(allocation.solverTime),
                                                       static_cast<int>(units));
  }

  /// Tells whoever listens that a pass has ended, and how long it took.
  void ended(std::string_view pass, std::string_view unit) {
    const auto now = std::chrono::steady_clock::now();
    if (options.onPass) options.onPass(pass, unit, now - std::exchange(began, now));
    throwIfStopped(options.stop);
  }
  std::chrono::steady_clock::time_point began = std::chrono::steady_clock::now();
};

/// One function on its way from IR to machine code.
struct Job {
  Driver& driver;
  const ir::Program& program;
  const machine::Target& target;
  const opt::CostOf& costOf;
  ir::Function& function;
  Unit unit;
  opt::Optimised gone;  // Its heirs.
  std::optional<Unit> unscheduled;
  std::set<std::string> kernels;

  void take(opt::Optimised result) {
    gone.goOnTo(std::move(result));
    function = std::move(gone.function);
  }
};

void verify(Job& job) { ir::verify(job.function); }

/// Textbook code does not say which of the registers that it names a call reads or writes.
bool passesValuesInRegisters(const ir::Function& function, std::span<const std::string> registers) {
  const auto isRegister = [&](const ir::Variable& variable) {
    return std::ranges::count(registers, variable.name) > 0;
  };
  const auto calls = [](const ir::Block& block) {
    return std::ranges::count(block.code, ir::Op::Call, &ir::Instruction::op) > 0;
  };
  return std::ranges::any_of(function.variables, isRegister) &&
         std::ranges::any_of(function.blocks, calls);
}

opt::Settings settingsFor(Job& job) {
  Driver& driver = job.driver;
  opt::Settings settings{
      driver.options.reduce,
      driver.options.check,
      {},
      job.costOf,
      driver.options.stop,
      [&](std::string_view pass, const ir::Function&) { driver.ended(pass, job.unit.name); },
      driver.options.keepsToBril,
      [&]() -> const opt::Callees& {
        constexpr std::array kSizes = {20, 5, 10, 50, 200};
        const bool seeksSpeed = driver.result.passes.level == 2 && !driver.options.passes;
        const int size = kSizes.at(driver.options.conventions.inlineSize);
        const opt::InlineLimits limits{seeksSpeed ? 2 * size : size, seeksSpeed ? 2000 : 1000,
                                       seeksSpeed};
        return driver.callees
                   ? *driver.callees
                   : driver.callees.emplace(*driver.result.program(), limits, driver.options.stop);
      }};
  settings.hasConditionalMove =
      driver.result.target == TargetName::X86 && !driver.options.isToBeWritten;
  if (driver.onTextbook()) settings.machineRegisters = job.program.machine.registers;
  return settings;
}

/// Empty if nothing stands in the way of new names.
std::string whyNamesStay(const Job& job, const opt::Settings& settings) {
  const ir::MachineDeclaration& machine = job.program.machine;
  if (passesValuesInRegisters(job.function, settings.machineRegisters))
    return "its calls may pass values in the machine registers that it names";
  if (job.driver.onTextbook() && (!machine.pairs.empty() || !machine.memoryRegisters.empty()))
    return "new names would undo its pairs and memory registers";
  return "";
}

/// A pass that is in the list is shown on the code that it gets there.
void analyse(Job& job) try {
  Driver& driver = job.driver;
  const Options& options = driver.options;
  if (!driver.records(job.unit.name) || job.function.isLibrary) return;
  if (!driver.analyser)
    driver.analyser.emplace(*driver.result.program(), *analysis::analysisNamed(options.analysis),
                            options.conventions, analysis::Run{true, options.stop});
  std::vector<std::string> earlier = options.passes.value_or(std::vector<std::string>());
  const auto own = std::ranges::find(earlier, options.analysis);
  earlier.erase(own == earlier.end() ? earlier.begin() : own, earlier.end());
  job.unit.report = std::make_shared<const analysis::Report>(
      driver.analyser->analyse(runPassList(job.function, earlier, settingsFor(job)).function));
} catch (const InputError& tooLarge) {
  job.unit.whyNotAnalysed = tooLarge.what();
}

void optimise(Job& job) {
  Driver& driver = job.driver;
  Unit& unit = job.unit;
  const auto leaveAsItIs = [&](const std::string& reason) {
    unit.optimisation.reset();
    unit.whyNotOptimised = reason;
    driver.result.notes.push_back({{}, fmt::format("{} is not optimised: {}", unit.name, reason)});
  };
  const opt::Settings settings = settingsFor(job);
  if (const std::string reason = whyNamesStay(job, settings); !reason.empty())
    return leaveAsItIs(reason);

  try {
    auto* history = driver.records(unit.name) ? &unit.optimisation : nullptr;
    const auto& listed = driver.options.passes;
    const bool isFull = driver.result.passes.level == 2 && !job.function.isLibrary;
    job.take(listed   ? runPassList(job.function, *listed, settings, history)
             : isFull ? opt::optimiseFully(job.function, settings,
                                           history != nullptr ? &history->emplace() : nullptr)
                      : opt::optimise(job.function, settings,
                                      history != nullptr ? &history->emplace() : nullptr));
    unit.whyNotOptimised =
        history != nullptr && !*history ? "none of the passes works in SSA form" : "";
  } catch (const InputError& tooLarge) {
    leaveAsItIs(tooLarge.what());
  }
}

void lowerPhis(Job& job) { opt::lowerPhis(job.function); }

void keepForStudy(Job& job) {
  if (job.driver.records(job.unit.name)) job.unit.plain = job.function;
}

void renameWebs(Job& job) {
  analysis::Webs webs(job.function, fixedNamesIn(job.driver.result));
  for (const analysis::Webs::Web& web : webs.webs)
    if (web.var != web.original) job.unit.renamed.push_back(webs.renamed.variables[web.var].name);
  job.take({std::move(webs.renamed), std::move(webs.heirs)});
}

void splitRanges(Job& job) {
  const std::vector<std::string> fixed = fixedNamesIn(job.driver.result);
  job.function = analysis::Splitting(job.function, splittingRules(job.driver.result, fixed)).split;
}

void overlapTrips(Job& job) {
  if (job.function.isLibrary || !whyNamesStay(job, settingsFor(job)).empty()) return;
  schedule::SoftwarePipelining done =
      pipelineLoops(job.function, job.driver.result, false, job.driver.options.stop);
  if (!done.kernels.empty()) job.function = std::move(done.function);
  job.kernels = std::move(done.kernels);
}

void giveSsaNames(Job& job) {
  const opt::Settings settings = settingsFor(job);
  if (whyNamesStay(job, settings).empty()) job.take(opt::withSsaNames(job.function, settings));
}

void selectInstructions(Job& job) {
  const Options& options = job.driver.options;
  // A choice of tile is about a lecturer's table, where there is one.
  const select::Request request{
      options.conventions.tiles.empty() ? strategyFor(options, job.unit.name) : select::Strategy()};
  job.unit.selected = job.target.select(job.program, job.function, options.k, &request);
}

void scheduleCode(const Driver& driver, Unit& unit, machine::Function& code, bool allocated,
                  const std::set<std::string>& kernels = {}) {
  const Passes& passes = driver.result.passes;
  const schedule::Settings settings{passes.machine, allocated, !allocated && !driver.onTextbook(),
                                    !allocated && passes.heedPressure, kernels};
  schedule::scheduleFunction(code, settings, driver.controls(unit.name),
                             driver.records(unit.name) ? &unit.schedules.emplace_back() : nullptr);
}

void scheduleBefore(Job& job) {
  if (job.driver.onTextbook()) job.unscheduled = job.unit;
  scheduleCode(job.driver, job.unit, job.unit.selected, false, job.kernels);
  machine::numberInstructions(job.unit.selected);
}

void allocate(Job& job) try {
  Driver& driver = job.driver;
  Unit& unit = job.unit;
  regalloc::declareLiveIns(unit.selected);
  regalloc::Allocation allocation =
      regalloc::allocate(unit.selected, driver.controls(unit.name),
                         driver.records(unit.name) ? &unit.history : nullptr, driver.allocation);
  unit.proven = driver.allocation.budget->closeUnit();
  unit.allocated = std::move(allocation.code);
  unit.rounds = allocation.rounds;
  summarize(unit, allocation.homes, job.gone.heirs);
  unit.homes = std::move(allocation.homes);
} catch (const InputError&) {
  // Textbook code that names machine registers can be put in an order for which K is too small.
  if (!job.unscheduled) throw;
  job.unit = *std::exchange(job.unscheduled, {});
  allocate(job);
  job.driver.result.notes.push_back(
      {{},
       fmt::format("{} is not scheduled before allocation: K would be too small", job.unit.name)});
}

void checkAllocation(Job& job) {
  if (const auto fault = check::checkAllocation(job.unit.selected, job.unit.allocated))
    throw InternalError(
        fmt::format("{}\n{}", describe(job.unit.name, *fault), ir::print(job.function)));
}

void scheduleAfter(Job& job) {
  job.unit.unscheduled = job.unit.allocated;
  scheduleCode(job.driver, job.unit, job.unit.allocated, true, job.kernels);
}

struct Pass {
  std::string_view name;
  void (*run)(Job&);
  bool (*when)(const Driver&) = nullptr;
};

bool checks(const Driver& driver) { return driver.options.check; }

constexpr auto kPasses = std::to_array<Pass>({
    {"verify", verify, checks},
    {"analyse", analyse,
     [](const Driver& driver) { return !driver.options.analysis.empty() && !driver.studies(); }},
    {"optimise", optimise, [](const Driver& driver) { return driver.result.passes.optimises(); }},
    {"lower phis", lowerPhis},
    {"keep", keepForStudy, [](const Driver& driver) { return driver.studies(); }},
    {"rename", renameWebs, [](const Driver& driver) { return driver.renames(); }},
    {"split", splitRanges, [](const Driver& driver) { return driver.options.split; }},
    {"pipeline loops", overlapTrips, [](const Driver& driver) { return driver.options.modulo; }},
    {"name for SSA", giveSsaNames,
     [](const Driver& driver) {
       return driver.allocation.allocator == regalloc::Settings::Allocator::Chordal;
     }},
    {"verify", verify, checks},
    {"select", selectInstructions},
    {"schedule", scheduleBefore,
     [](const Driver& driver) { return driver.schedules(Scheduling::Before); }},
    {"allocate", allocate},
    {"check", checkAllocation, checks},
    {"schedule", scheduleAfter,
     [](const Driver& driver) { return driver.schedules(Scheduling::After); }},
});

void compileUnits(Driver& driver, ir::Program program) {
  Compilation& result = driver.result;
  const machine::Target& target = infoOf(result.target).target(driver.options.dialect);
  const opt::CostOf costOf = costsOn(target);
  driver.openBudget(program.functions.size());
  std::vector<machine::Function> allocated;
  for (ir::Function& function : program.functions) {
    Job job{driver, program, target, costOf, function};
    job.unit = {.name = function.name,
                .helper = function.helper,
                .construction = function.construction,
                .whyNotOptimised = "it needs -O1"};
    for (const Pass& pass : kPasses) {
      if (pass.when != nullptr && !pass.when(driver)) continue;
      try {
        pass.run(job);
      } catch (const InternalError& error) {
        throw InternalError(fmt::format("{}: {}", pass.name, error.what()));
      }
      driver.ended(pass.name, function.name);
    }
    allocated.push_back(std::move(job.unit.allocated));
    result.units.push_back(std::move(job.unit));
  }

  machine::Assembly assembly = target.print(program, allocated);
  driver.ended("print", "the program");
  result.assembly = std::move(assembly.text);
  assembly.layouts.resize(result.units.size());
  for (std::size_t i = 0; i < result.units.size(); ++i) {
    result.units[i].listing = std::move(assembly.listings[i]);
    result.units[i].layout = std::move(assembly.layouts[i]);
    result.units[i].lowered = std::move(program.functions[i]);
    result.units[i].allocated = std::move(allocated[i]);
  }
  std::erase_if(result.units, [](const Unit& unit) { return unit.lowered.isLibrary; });
  for (Unit& unit : result.units) try {
      if (unit.plain)
        unit.report = std::make_shared<const analysis::Report>(
            study(result, unit, *unit.plain, driver.options.stop));
    } catch (const InputError& refusal) {
      unit.whyNotAnalysed = refusal.what();
      unit.whereNotAnalysed = refusal.diagnostic().span;
    }
}

/// A bare graph is only coloured.
void compileUnits(Driver& driver, const Graphs& graphs) {
  driver.openBudget(graphs.size());
  for (const front::GraphFile& graph : graphs) {
    const Options own{
        .k = driver.options.k, .record = driver.records(graph.name), .check = driver.options.check};
    Unit unit = colourGraph(graph, own, driver.controls(graph.name), driver.allocation);
    unit.proven = driver.allocation.budget->closeUnit();
    driver.result.units.push_back(std::move(unit));
    driver.ended("allocate", graph.name);
  }
}

/// Assembly is only scheduled.
void compileUnits(Driver& driver, const AssemblyFile& file) {
  Compilation& result = driver.result;
  std::vector<machine::Function> functions = file->functions;
  for (machine::Function& function : functions) {
    Unit& unit = result.units.emplace_back(Unit{.name = function.name});
    if (result.passes.scheduling != Scheduling::None) {
      scheduleCode(driver, unit, function, true);
      driver.ended("schedule", unit.name);
    }
    for (const machine::Block& block : function.blocks) {
      if (!block.label.empty()) unit.listing.push_back(block.label + ":");
      for (const machine::Instruction& instruction : block.code)
        unit.listing.push_back("    " + machine::spell(function, instruction));
    }
  }
  result.assembly = assembly::printRiscv(*file, functions);
  if (file->platform.entry.empty())
    result.entry = driver.options.function.empty() ? functions[0].name : driver.options.function;
}

}  // namespace

void runPasses(Compilation& compilation, const Options& options, Chooser* chooser) {
  Driver driver{compilation, options, chooser};
  std::visit([&](const auto& input) { compileUnits(driver, input); }, compilation.input);
}

}  // namespace spillway::pipeline
