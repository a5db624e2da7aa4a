// What the simulators of real instruction sets have in common: a stack in memory, the C library,
// and a watch on the calling convention.
//
// When the run-time library exits with status 3, its last message ("line 7: cause") is the fault.
#pragma once

#include <span>

#include "core/libc/libc.h"
#include "core/sim/assembler.h"

namespace spillway::sim {

class Processor : public Machine {
 public:
  Address stackPointer() const override = 0;
  Symbols symbols() const override { return image_->data; }
  std::vector<Activation> activations(int most) const override;
  std::int64_t depth() const override;
  void weigh(Scale& scale) const override;

 protected:
  /// Maps the command line, and the stack unless it is to be below `stackTop`. The subclass then
  /// sets the registers up as if `main(argc_, argv_)` had been called from the instruction before
  /// `image().exit`, and enters that call in `calls_`.
  Processor(Image image, Memory memory, std::span<const std::string> arguments,
            const RunContext& context, Address stackTop, bool listsAreRecords);

  const Image& image() const { return *image_; }
  /// Faults unless the address is an instruction's.
  int indexOf(Address address) const;
  /// Does the work of the instruction at `image().libcEntries[function]`. If `exited()` after
  /// it, the next instruction is `kHalted`.
  Libc::Result callLibc(int function, const NextArgument& next);
  bool exited() const { return libc_.exitStatus().has_value(); }
  /// Throws the `InternalError` "line 7: " + `what`, for a breach of the calling convention.
  [[noreturn]] void breach(int pc, std::string_view what) const;

  Diagnostic explain(const Fault& fault) const override;
  void finish() override;
  int ownPc() const override;

  CallStack calls_;
  Address stackTop_;  // A multiple of 16.
  std::uint64_t argc_ = 0;
  Address argv_ = 0;
  Libc libc_;

 private:
  std::optional<Diagnostic> libraryFault();

  std::shared_ptr<const Image> image_;
  Address stackBottom_ = 0;  // If the stack is a region of its own.
};

}  // namespace spillway::sim
