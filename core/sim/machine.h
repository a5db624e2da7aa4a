// A simulated machine, of any instruction set: it can be run, paused, inspected and copied.
//
// A step is one line of the program's own assembly, with whatever it calls in the run-time library.
// Between runs a machine rests just before a step, or has ended. There is one loop, `drive`, so a
// run of one step and a run to the end do the same things and count them alike.
//
// A copy is a checkpoint: it shares all the memory that neither machine has written since.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/base/execution.h"
#include "core/libc/console.h"
#include "core/sim/clock.h"
#include "core/sim/memory.h"

namespace spillway::sim {

/// What the text says of one decoded instruction, and what each execution of it adds to the totals.
struct Site {
  int line = 0;        // In the assembly, from 1.
  int sourceLine = 0;  // To blame for a fault.
  bool own = false;    // It is the program's, not the library's, so it is timed and counted.
  int moves = 0;
  int loads = 0;
  int stores = 0;
  int spillLoads = 0;
  int spillStores = 0;
  int multiplies = 0;
};

struct RegisterValue {
  std::string name;  // As the target's `RegInfo` spells it.
  std::uint64_t bits = 0;
  bool isFloat = false;

  bool operator==(const RegisterValue&) const = default;
};

/// A call of one of the program's own functions that has not returned.
struct Activation {
  int line = 0;      // The line of assembly that it is at, or from which it called.
  Address base = 0;  // The stack pointer at its first instruction.
  // On the textbook machine, which has no stack: its own registers, slots and the addresses of its
  // storage.
  std::vector<RegisterValue> words;
};

struct Symbol {
  std::string name;
  std::uint64_t size = 0;
};
/// The named data, by address.
using Symbols = std::map<Address, Symbol>;

/// Lines of the assembly.
using Breakpoints = std::set<int>;

/// How many steps a simulator takes between two looks at its stop token.
inline constexpr std::uint64_t kStepsBetweenPolls = 1 << 16;

class Machine {
 public:
  virtual ~Machine() = default;
  Machine& operator=(const Machine&) = delete;

  virtual std::unique_ptr<Machine> copy() const = 0;

  /// Runs until `steps()` is `step`, or the program ends, or a step brings it to a breakpoint.
  /// Throws `UsageError` if the library rejects the program's arguments, or `Cancelled`; after
  /// these it must not run again. A breach of the calling convention ends it with an
  /// `InternalError`.
  void runTo(std::int64_t step, const Breakpoints& breakpoints = {});
  RunResult runToEnd();

  std::int64_t steps() const { return steps_; }
  bool ended() const { return ended_; }
  /// The line of assembly that runs next, or that faulted. 0 once the program has exited.
  int line() const;
  /// The totals so far, and how the program ended if it has.
  RunResult result() const;
  /// How often each line of the assembly has run, by its number, up to the last that is a step.
  std::vector<std::int64_t> executions() const;
  /// For each line of the assembly that is a step, its line in the source.
  std::map<int, int> sourceLines() const;
  const Console& console() const { return console_; }
  const Clock& clock() const { return clock_; }
  const Memory& memory() const { return memory_; }
  /// If the last step loaded or stored: where.
  Address lastAccess() const { return clock_.lastPlace(); }

  virtual std::vector<RegisterValue> registers() const = 0;
  /// 0 on a machine that has no stack.
  virtual Address stackPointer() const { return 0; }
  virtual Symbols symbols() const = 0;
  /// Innermost first.
  virtual std::vector<Activation> activations(int most) const = 0;
  /// How many activations there are.
  virtual std::int64_t depth() const = 0;
  /// The words of the textbook's M that have been written, lowest first, by their addresses.
  virtual std::vector<std::pair<Word, Word>> wordsOfM(int /*most*/) const { return {}; }

  virtual void weigh(Scale& scale) const;

 protected:
  static constexpr int kHalted = -1;

  Machine(const RunContext& context, Memory memory);
  Machine(const Machine&) = default;

  /// There is a site for each instruction, and `pc` is the first to run. `runTo(0)` then takes the
  /// machine to its first step.
  void load(std::vector<Site> sites, int pc);

  /// A stretch of a run, between two looks at the stop token.
  struct Leg {
    std::int64_t lastStep;
    const std::uint8_t* marks;  // A `Mark` for each instruction.
  };
  /// Calls `drive`. Throws `Fault`.
  virtual void run(Leg leg) = 0;

  /// `issue(pc)` gives one of the program's own instructions to the clock. `execute(pc)` carries
  /// out any instruction, and returns the next or `kHalted`.
  template <class Issue, class Execute>
  [[gnu::always_inline]] void drive(Leg leg, Issue issue, Execute execute) {
    std::int64_t* const executions = executions_.data();
    const std::int64_t firstStep = steps_;
    for (int pc = pc_; pc != kHalted; pc_ = pc = execute(pc)) {
      const std::uint8_t mark = leg.marks[pc];
      if (mark >= kStep) [[likely]] {
        if (steps_ == leg.lastStep || (mark == kBreakpoint && steps_ != firstStep)) [[unlikely]]
          return;
        ++steps_;
      } else if (mark == kLibrary) {
        if (++libraryInstructions_ % kStepsBetweenPolls == 0) throwIfStopped(context_->stop);
        continue;
      }
      issue(pc);
      ++executions[pc];
    }
  }

  /// The instruction at `pc()` has thrown this. By default its own source line is to blame.
  virtual Diagnostic explain(const Fault& fault) const;
  /// The program has ended, with a fault or without. May yet set `fault_` or `exitStatus_`.
  virtual void finish() {}
  /// The program's own instruction that is running, or that called the library; or `kHalted`.
  virtual int ownPc() const { return pc_; }

  int pc() const { return pc_; }
  const Site& siteOf(int pc) const { return chart_->sites[pc]; }

  std::optional<Diagnostic> fault_;
  std::optional<int> exitStatus_;
  std::shared_ptr<const RunContext> context_;
  Memory memory_;
  Clock clock_;
  Console console_;

 private:
  enum Mark : std::uint8_t { kLibrary, kRestOfStep, kStep, kBreakpoint };

  /// What is known of each instruction. It never changes, so copies share it.
  struct Chart {
    std::vector<Site> sites;
    std::vector<std::uint8_t> marks;
  };

  std::shared_ptr<const Chart> chart_;
  std::vector<std::int64_t> executions_;  // Of each instruction.
  std::int64_t steps_ = 0;
  std::uint64_t libraryInstructions_ = 0;
  int pc_ = kHalted;
  bool ended_ = false;
};

}  // namespace spillway::sim
