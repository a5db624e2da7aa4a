#include "core/opt/optimiser.h"

#include <fmt/format.h>

#include <type_traits>

#include "core/ir/blocks.h"
#include "core/ir/verifier.h"
#include "core/opt/passes/passes.h"
#include "core/opt/reduce/strength_reduction.h"
#include "core/opt/reshape/reshaper.h"
#include "core/opt/ssa/into_ssa.h"
#include "core/opt/ssa/loops.h"
#include "core/opt/tidy.h"

namespace spillway::opt {

Optimiser::Optimiser(ir::Function function, const Settings& settings, History* history)
    : settings_(settings), history_(history) {
  for (const ir::Block& block : function.blocks) usersLabels_.insert(block.label);
  ssa_ = prepareForSsa(std::move(function), settings.machineRegisters);
}

Optimised Optimiser::run(std::span<const Pass> passes) && {
  for (const Pass& pass : passes) {
    if (pass.when != nullptr && !(this->*pass.when)()) continue;
    throwIfStopped(settings_.stop);
    pass.edit != nullptr      ? edit(pass)
    : pass.reshape != nullptr ? reshape(pass)
                              : (this->*pass.step)();
    inSsaForm_ = inSsaForm_ && !pass.leavesSsa;
    finished(pass.name);
  }
  result_.function = std::move(ssa_.function);
  result_.function.optimised = true;
  return std::move(result_);
}

bool Optimiser::hasNarrowArithmetic() const {
  return std::ranges::any_of(ssa_.function.blocks, [](const ir::Block& block) {
    return std::ranges::any_of(block.code, mayWrapEarly);
  });
}

// Only the input's variables stay in the table, so the name of any other may be given out again.
void Optimiser::noteHeirs() {
  result_.goOnTo({{}, heirsOf(ssa_)});
  for (VarId var(ssa_.inputVariables); var.index < ssa_.function.variables.size(); ++var.index)
    result_.heirs.erase(ssa_.function.variables[var].name);
}

void Optimiser::becomePlain() {
  lowerPhis(ssa_.function);
  noteHeirs();
  removeEmptyBlocks(ssa_.function);
  ir::mergeBlocks(ssa_.function);
  const int inputs = ssa_.inputVariables;
  removeUnusedVariables(ssa_.function, inputs);
  ssa_ = prepareForSsa(std::move(ssa_.function), settings_.machineRegisters);
  ssa_.inputVariables = inputs;
  latest_.reset();
}

// The record is of the first time, which is nearest to the source.
void Optimiser::enterSsa() {
  inSsaForm_ = true;
  const bool isFirst = history_ != nullptr && !history_->construction.before;
  if (!isFirst) latest_.reset();
  recorded(isFirst ? &history_->construction : nullptr,
           [&](const Trace<SsaEvent>& trace) { buildSsa(ssa_, trace); });
}

void Optimiser::makeRoomBeforeLoops() {
  preheaders_ = addPreheaders(ssa_);
  if (!preheaders_.empty()) latest_.reset();
}

void Optimiser::reduce() {
  if (history_ != nullptr) history_->passesBeforeReduction = history_->passes.size();
  recorded(history_ != nullptr ? &history_->reduction.emplace() : nullptr,
           [&](const Trace<ReduceEvent>& trace) {
             reduced_ = reduceStrength(ssa_, settings_.costOf, trace, !settings_.keepsToBril);
           });
  if (history_ != nullptr) history_->reducedAndCleaned = snapshot();
}

void Optimiser::cleanUpAfterReducing() {
  for (const auto cleanUp : {propagateCopies, foldConstants, removeDeadCode}) {
    Editor editor(ssa_, Trace<Change>(nullptr, {.stop = settings_.stop}));
    cleanUp(editor);
    editor.finish();
    latest_.reset();
  }
  if (history_ != nullptr) history_->reducedAndCleaned = snapshot();
}

void Optimiser::leaveSsa() {
  inSsaForm_ = false;
  recorded(history_ != nullptr ? &history_->lowering : nullptr,
           [&](const Trace<EdgeLowered>& trace) { lowerPhis(ssa_.function, trace); });
}

void Optimiser::tidy() {
  noteHeirs();
  removeEmptyBlocks(ssa_.function);
  latest_.reset();
  if (history_ != nullptr) history_->result = snapshot();
  removeIdleLabels(ssa_.function, usersLabels_);
  removeUnusedVariables(ssa_.function, ssa_.inputVariables);
}

void Optimiser::edit(const Pass& pass) {
  const PassRecord record{{}, pass.name, std::exchange(preheaders_, {})};
  Record<Change>* kept = history_ != nullptr ? &history_->passes.emplace_back(record) : nullptr;
  recorded(kept, [&](const Trace<Change>& trace) {
    Editor editor(ssa_, trace, settings_.costOf);
    pass.edit(editor);
    editor.finish();
  });
}

void Optimiser::reshape(const Pass& pass) {
  const auto record = history_ != nullptr ? std::make_shared<Reshaping>() : nullptr;
  if (record) history_->passes.push_back({{snapshot()}, pass.name, {}, record});
  Reshaper reshaper(ssa_, settings_, record.get());
  pass.reshape(reshaper);
  reshaper.finish();
  latest_.reset();
  if (record) history_->passes.back().after = snapshot();
}

template <class Event, class Body>
void Optimiser::recorded(Record<Event>* record, Body body) {
  if (record != nullptr) record->before = snapshot();
  body(Trace<Event>(record != nullptr ? &record->recording : nullptr, {.stop = settings_.stop}));
  if (record != nullptr) {
    // An editor changes nothing without recording it, so one snapshot can serve again.
    if (!std::is_same_v<Event, Change> || record->recording.facts > 0) latest_.reset();
    record->after = snapshot();
  }
}

Snapshot Optimiser::snapshot() {
  if (!latest_) latest_ = std::make_shared<const Ssa>(ssa_);
  return latest_;
}

void Optimiser::finished(std::string_view name) const {
  try {
    if (settings_.check) ir::verify(ssa_.function);
    if (settings_.check && inSsaForm_) verifySsa(ssa_);
  } catch (const InternalError& error) {
    throw InternalError(fmt::format("{}: {}", name, error.what()));
  }
  if (settings_.afterPass) settings_.afterPass(name, ssa_.function);
}

}  // namespace spillway::opt
