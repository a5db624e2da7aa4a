#include "core/pipeline/pipeline.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "core/base/script.h"
#include "core/base/text.h"
#include "core/check/checker.h"
#include "core/ir/printer.h"
#include "core/ir/verifier.h"
#include "core/opt/optimise.h"
#include "core/opt/out_of_ssa.h"
#include "core/pipeline/costs.h"
#include "core/pipeline/graphs.h"
#include "core/pipeline/savings.h"
#include "core/target/riscv/rv64.h"
#include "core/target/textbook/textbook.h"

namespace spillway::pipeline {
namespace {

using machine::Operand;

using Heirs = std::map<std::string, std::string>;

/// A variable whose value the optimiser gave to another is reported where that one is.
void listHomes(Unit& unit, const regalloc::Placement& homes, const Heirs& heirs) {
  const machine::Function& function = unit.selected;
  std::map<std::string_view, machine::Reg> named;
  if (!heirs.empty())
    for (const machine::Reg reg : function.regs.ids()) named[function.regs[reg].name] = reg;

  for (const machine::Reg reg : function.regs.ids()) {
    const machine::RegInfo& info = function.regs[reg];
    if (info.origin != machine::RegInfo::Origin::Variable) continue;
    Operand home = homes[reg];
    if (const auto heir = heirs.find(info.name); heir != heirs.end()) {
      if (heir->second.empty())
        unit.optimisedAway.push_back(info.name);
      else
        home = homes[named.at(heir->second)];
    }
    if (home.isSlot()) {
      unit.spilled.push_back(info.name);
      continue;
    }
    // If no instruction mentions it, any register will do.
    const machine::Reg given = home.isReg() ? home.reg() : function.allocatable[info.cls][0];
    unit.assignment.emplace_back(info.name, function.regs[given].name);
  }
  std::ranges::sort(unit.optimisedAway, naturalLess);
  std::ranges::sort(unit.spilled, naturalLess);
  std::ranges::sort(unit.assignment, naturalLess, &std::pair<std::string, std::string>::first);
}

void countMoves(Unit& unit, const regalloc::Placement& homes) {
  const machine::Function& function = unit.selected;
  const auto homeOf = [&](Operand reg) {
    return function.regs[reg.reg()].isMachine() ? reg : homes[reg.reg()];
  };
  for (const machine::Block& block : function.blocks) {
    for (const machine::Instruction& instruction : block.code) {
      for (std::size_t i = 0; instruction.isCopy() && i < instruction.defs.size(); ++i) {
        const Operand to = homeOf(instruction.defs[i]);
        const Operand from = homeOf(instruction.uses[i]);
        ++unit.moves;
        if (to.isReg() && from.isReg() && to != from) ++unit.movesRemaining;
      }
    }
  }
}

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

class Driver {
 public:
  Driver(const Options& options, Chooser* chooser, Compilation& result)
      : options_(options), chooser_(chooser), result_(result) {}

  void run(const Graphs& graphs) {
    for (const front::GraphFile& graph : graphs)
      pass("allocate", graph.name, [&] {
        result_.units.push_back(
            colourGraph(graph, optionsFor(graph.name), controlsFor(graph.name)));
      });
  }

  void run(ir::Program program) {
    const machine::Target& target =
        result_.target == TargetName::Rv64 ? target::rv64() : target::textbook();
    costOf_ = costsOn(target);
    std::vector<machine::Function> allocated;
    for (ir::Function& function : program.functions) {
      result_.units.push_back(compileFunction(program, function, target));
      allocated.push_back(result_.units.back().allocated);
    }
    pass("print", "the program", [&] {
      machine::Assembly assembly = target.print(program, allocated);
      result_.assembly = std::move(assembly.text);
      for (std::size_t i = 0; i < result_.units.size(); ++i)
        result_.units[i].listing = std::move(assembly.listings[i]);
    });
  }

 private:
  Unit compileFunction(const ir::Program& program, ir::Function& function,
                       const machine::Target& target) {
    const std::string name = function.name;
    Unit unit{.name = name};
    verify("read", function);
    const Heirs heirs = optimise(function, program.machine, unit);
    pass("lower phis", name, [&] { opt::lowerPhis(function); });
    verify("lower phis", function);
    pass("select", name, [&] {
      unit.selected = target.select(program, function, options_.k);
      regalloc::declareLiveIns(unit.selected);
    });
    pass("allocate", name, [&] {
      regalloc::Allocation allocation = regalloc::allocate(
          unit.selected, controlsFor(name), optionsFor(name).record ? &unit.history : nullptr);
      unit.allocated = std::move(allocation.code);
      unit.rounds = allocation.rounds;
      unit.k = static_cast<int>(unit.selected.allocatable[machine::RegClass::Int].size());
      listHomes(unit, allocation.homes, heirs);
      countMoves(unit, allocation.homes);
    });
    if (options_.check)
      pass("check", name, [&] {
        if (const auto fault = check::checkAllocation(unit.selected, unit.allocated))
          throw InternalError(
              fmt::format("allocate: {}\n{}", describe(name, *fault), ir::print(function)));
      });
    return unit;
  }

  Heirs optimise(ir::Function& function, const ir::MachineDeclaration& machine, Unit& unit) {
    const bool onTextbook = result_.target == TargetName::Textbook;
    if (options_.level.value_or(onTextbook ? 0 : 1) == 0) {
      unit.whyNotOptimised = "it needs -O1";
      return {};
    }
    auto start = std::chrono::steady_clock::now();
    const auto timePass = [&](std::string_view name, const ir::Function&) {
      const auto now = std::chrono::steady_clock::now();
      if (options_.onPass) options_.onPass(name, unit.name, now - std::exchange(start, now));
    };
    opt::Settings settings{options_.reduce, options_.check, {}, costOf_, options_.stop, timePass};
    if (onTextbook) settings.machineRegisters = machine.registers;
    if (passesValuesInRegisters(function, settings.machineRegisters))
      return leaveAsItIs(unit, "its calls may pass values in the machine registers that it names");

    try {
      opt::History* history = optionsFor(unit.name).record ? &unit.optimisation.emplace() : nullptr;
      opt::Optimised optimised = opt::optimise(function, settings, history);
      function = std::move(optimised.function);
      return optimised.heirs;
    } catch (const InputError& tooLarge) {
      return leaveAsItIs(unit, tooLarge.what());
    }
  }

  Heirs leaveAsItIs(Unit& unit, const std::string& reason) {
    unit.optimisation.reset();
    unit.whyNotOptimised = reason;
    result_.notes.push_back({{}, fmt::format("{} is not optimised: {}", unit.name, reason)});
    return {};
  }

  template <class Body>
  void pass(std::string_view name, std::string_view unit, Body body) const {
    throwIfStopped(options_.stop);
    const auto start = std::chrono::steady_clock::now();
    body();
    if (options_.onPass) options_.onPass(name, unit, std::chrono::steady_clock::now() - start);
  }

  void verify(std::string_view after, const ir::Function& function) const {
    try {
      if (options_.check) ir::verify(function);
    } catch (const InternalError& error) {
      throw InternalError(fmt::format("{}: {}", after, error.what()));
    }
  }

  bool isChosen(const std::string& name) const {
    return options_.function.empty() || options_.function == name;
  }
  Controls controlsFor(const std::string& name) const {
    return {isChosen(name) ? chooser_ : nullptr, options_.stop};
  }
  Options optionsFor(const std::string& name) const {
    return {.k = options_.k, .record = options_.record && isChosen(name), .check = options_.check};
  }

  const Options& options_;
  Chooser* chooser_;
  Compilation& result_;
  opt::CostOf costOf_;
};

TargetName targetFor(const Input& input, const Options& options) {
  const auto* program = std::get_if<ir::Program>(&input);
  if (program == nullptr && options.target.value_or(TargetName::Textbook) != TargetName::Textbook)
    throw UsageError("a bare graph has no code, so its only target is textbook");
  const bool isTextbook = program == nullptr || program->convention == ir::Convention::Textbook;
  return options.target.value_or(isTextbook ? TargetName::Textbook : TargetName::Rv64);
}

void requireFunction(const Input& input, const std::string& wanted) {
  std::vector<std::string> names;
  if (const auto* program = std::get_if<ir::Program>(&input))
    for (const ir::Function& function : program->functions) names.push_back(function.name);
  else
    for (const front::GraphFile& graph : std::get<Graphs>(input)) names.push_back(graph.name);
  if (!wanted.empty() && std::ranges::count(names, wanted) == 0)
    throw UsageError(
        fmt::format("there is no function {}; the file has {}", wanted, fmt::join(names, ", ")));
}

void noteRegistersOutsideK(Compilation& compilation) {
  const ir::Program* program = compilation.program();
  if (program == nullptr || compilation.target != TargetName::Textbook) return;
  const std::vector<std::string>& declared = program->machine.registers;
  if (declared.empty() || std::ssize(declared) <= compilation.units[0].k) return;
  compilation.notes.push_back(
      {{},
       fmt::format("the file names {} but K is {}: the others are never given to a variable",
                   counted(std::ssize(declared), "register"), compilation.units[0].k)});
}

void addSavings(Compilation& compilation, const Options& options) {
  std::optional<Savings> savings;
  for (Unit& unit : compilation.units) {
    if (!unit.optimisation || !unit.optimisation->reduction) continue;
    if (!savings) savings = measureSavings(compilation, options);
    unit.savings = savings;
  }
}

}  // namespace

std::optional<TargetName> targetNamed(std::string_view name) {
  for (const TargetName target : {TargetName::Textbook, TargetName::Rv64})
    if (nameOf(target) == name) return target;
  return std::nullopt;
}

std::string_view nameOf(TargetName target) {
  return target == TargetName::Rv64 ? "rv64" : "textbook";
}

Compilation compile(Input input, const Options& options) {
  if (options.k && (*options.k < 1 || *options.k > limits::kRegisters))
    throw UsageError(fmt::format("K must be from 1 to {}", limits::kRegisters));
  requireFunction(input, options.function);
  Compilation result{.target = targetFor(input, options)};
  result.input = std::move(input);

  std::optional<std::string> complaint;
  for (const auto timing :
       {Script::Timing::InPlaceOfTheAllocators, Script::Timing::AsSoonAsLegal}) {
    Script script(options.choices, timing);
    result.units.clear();
    result.notes.clear();
    Driver driver(options, options.choices.empty() ? nullptr : &script, result);
    std::visit([&](const auto& read) { driver.run(read); }, result.input);
    complaint = script.complaint();
    if (!complaint) break;
  }
  if (complaint) throw InputError({}, *complaint);
  noteRegistersOutsideK(result);
  addSavings(result, options);
  return result;
}

}  // namespace spillway::pipeline
