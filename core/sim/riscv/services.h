// What `ecall` does: a few of Linux's system calls, and the services of RARS, Ripes and Venus.
#pragma once

#include <map>

#include "core/libc/libc.h"
#include "core/sim/riscv/isa.h"
#include "core/sim/riscv/platform.h"

namespace spillway::sim::riscv {

/// Whether the system has a service of this number, even one that is not simulated.
bool hasService(Platform::System system, std::int64_t number);

class Services {
 public:
  /// The machine, as one call sees it.
  struct Caller {
    Registers& x;
    Memory& memory;
    Console& console;
    Libc& libc;
    std::int64_t cycles;
  };

  Services(const Platform& platform, Address endOfData);

  /// Where the heap of a classroom's simulator begins.
  Address heap() const { return heap_; }

  /// Throws `Fault`.
  void serve(const Caller& caller);

 private:
  class Call;

  Platform::System system_;
  int bits_;
  Address heap_ = 0;
  Address break_ = 0;  // The end of the heap.
  std::int64_t slept_ = 0;
  std::map<std::int32_t, std::uint64_t> generators_;  // Of random numbers: the state of each.
};

}  // namespace spillway::sim::riscv
