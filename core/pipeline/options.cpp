#include "core/pipeline/options.h"

namespace spillway::pipeline {

Passes passesFor(TargetName target, bool isAssembly, const Options& options) {
  const bool onTextbook = target == TargetName::Textbook;
  Passes passes{options.level.value_or((onTextbook && !options.passes) || isAssembly ? 0 : 1)};
  // With few registers, any new order before allocation is as likely to add spills as to save
  // cycles.
  const Scheduling whenOptimising = options.k ? Scheduling::After : Scheduling::Both;
  passes.scheduling = options.scheduling.value_or(passes.optimises()      ? whenOptimising
                                                  : options.wantsSchedule ? Scheduling::Before
                                                                          : Scheduling::None);
  passes.heedPressure = options.heedPressure.value_or(passes.optimises() || !onTextbook);
  const auto preset =
      std::ranges::find(machinePresets(), infoOf(target).machineModel, &MachinePreset::name);
  passes.machine = options.machine ? *options.machine : readMachineModel(preset->text);
  setLatencies(passes.machine, options.latencies);
  passes.allocation = regalloc::resolve(options.allocation, onTextbook);
  const analysis::Conventions& conventions = options.conventions;
  passes.allocation.local = {conventions.inputsInRegisters, conventions.keepsOperands,
                             conventions.reservesThree ? 3 : 2, conventions.cleanFirst};
  passes.allocation.spillsAfter = conventions.spillsAfter;
  passes.dialect = options.dialect;
  return passes;
}

}  // namespace spillway::pipeline
