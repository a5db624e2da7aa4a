// Counts instructions and cycles, for every simulator.
//
// An instruction waits for just what the scheduler's edges wait for: the registers that it reads,
// the one that it overwrites, a store to the place that it loads, and a free slot and unit. A run
// lasts until its last result is complete.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <vector>

#include "core/base/execution.h"
#include "core/libc/fault.h"

namespace spillway::sim {

/// The first cycles in which a register can be read, and overwritten.
struct RegisterTimes {
  Cycle readable = 0;
  Cycle writable = 0;
};

class Clock {
 public:
  explicit Clock(const RunContext& context)
      : model_(context.machine),
        slots_(model_),
        limit_(context.instructionLimit.value_or(std::numeric_limits<std::int64_t>::max())),
        isSimple_(model_.width == 1 && model_[Work::Store].latency == 1 && !model_.waitsForReaders),
        timings_(model_.timings) {}

  /// Times one instruction; `dest` is null if it writes no register. For a load or a store, `place`
  /// identifies the memory that it touches. Throws `Fault` past the limit of instructions.
  template <class Sources>
  [[gnu::always_inline]] void issue(Work work, const Sources& sources, RegisterTimes* dest,
                                    std::uint64_t place) {
    if (instructions_ >= limit_) throw Fault("the program ran past its limit of instructions");
    ++instructions_;
    lastPlace_ = place;
    Cycle earliest = std::numeric_limits<Cycle>::min();
#pragma GCC unroll 4
    for (const RegisterTimes* source : sources) earliest = std::max(earliest, source->readable);
    const Cycle latency = timings_[static_cast<int>(work)].latency;

    Cycle cycle = std::max(earliest, cycle_ + 1);
    if (!isSimple_) [[unlikely]] {
      cycle = findSlot(work, std::max(earliest, dest != nullptr ? dest->writable : 0), place);
      if (model_.waitsForReaders) {
#pragma GCC unroll 4
        for (RegisterTimes* source : sources)
          source->writable = std::max(source->writable, cycle + latency);
      }
      if (dest != nullptr) dest->writable = cycle + 1;
    }
    stalls_ += std::max<Cycle>(0, cycle - cycle_ - 1);
    cycle_ = cycle;
    latency_ = latency;
    allDone_ = std::max(allDone_, cycle + latency);
    if (dest != nullptr) dest->readable = cycle + latency;
  }

  bool isSimple() const { return isSimple_; }
  std::int64_t instructions() const { return instructions_; }
  Cycle cycles() const { return allDone_ - 1; }
  /// In which nothing issued.
  Cycle stalls() const { return stalls_; }
  Cycle lastIssue() const { return cycle_; }
  Cycle lastLatency() const { return latency_; }
  /// The `place` of the last instruction to issue.
  std::uint64_t lastPlace() const { return lastPlace_; }

 private:
  struct Store {
    std::uint64_t place;
    Cycle done;
  };

  [[gnu::noinline]] Cycle findSlot(Work work, Cycle earliest, std::uint64_t place) {
    if (work == Work::Load)
      for (const Store& store : stores_)
        if (store.place == place) earliest = std::max(earliest, store.done);
    const Cycle cycle = slots_.issue(work, earliest);
    if (work == Work::Store) {
      std::erase_if(stores_, [&](const Store& store) { return store.done <= cycle; });
      stores_.push_back({place, cycle + model_[work].latency});
    }
    return cycle;
  }

  const MachineModel& model_;
  IssueSlots slots_;
  std::vector<Store> stores_;  // Those that may not be complete.
  std::int64_t limit_;
  // One instruction issues in a cycle and no load need wait for a store, so only registers matter.
  bool isSimple_;
  decltype(MachineModel::timings) timings_;
  std::int64_t instructions_ = 0;
  Cycle cycle_ = 0;  // In which the last instruction issued.
  Cycle latency_ = 0;
  Cycle stalls_ = 0;
  Cycle allDone_ = 1;
  std::uint64_t lastPlace_ = 0;
};

}  // namespace spillway::sim
