#include "core/target/riscv/rv32.h"

#include <fmt/format.h>

#include "core/base/pattern.h"
#include "core/target/riscv/parts.h"
#include "core/target/riscv/rv32/rars.h"

namespace spillway::target {
namespace {

constexpr std::string_view kHeading =
    R"(# RV32IM with Zdinx, by Spillway. To link and run (qemu 8.1 and later need zfa=false too):
#   riscv64-linux-gnu-gcc -march=rv32im_zdinx -mabi=ilp32 -nostdlib -static FILE.s -o program
#   qemu-riscv32 -cpu rv32,f=false,d=false,zfinx=true,zdinx=true ./program ARGUMENTS
)";

/// The linker reaches data through gp, so setting gp must not be shortened that way.
constexpr std::string_view kStart = R"(
# Linux starts here, with argc at sp and the argument vector after it.
    .globl _start
_start:
    .option push
    .option norelax
    lla gp, __global_pointer$
    .option pop
    call spillway.choose_buffering
{}    lw a0, 0(sp)
    addi a1, sp, 4
    call main
    call exit
)";

/// With floating-point registers the same instruction writes one of those, and leaves a0 as it was.
constexpr std::string_view kCheckOfZdinx = R"(    li a0, 1
    fcvt.d.w a0, zero
    call spillway.require_zdinx
)";

/// Floats that are only moved about work on any processor.
bool computesWithDoubles(std::string_view code) {
  static const Pattern arithmetic(R"(\n +f[a-z]+\.[sdw])", Pattern::Of::Bytes);
  return arithmetic.isIn(code);
}

class Rv32 final : public machine::Target {
 public:
  Rv32(riscv::Variant variant, riscv::CompileLibrary compile)
      : variant_(variant), compile_(compile) {}

  machine::Function select(const ir::Program& program, const ir::Function& function,
                           std::optional<int> k, const select::Request* request) const override {
    return riscv::select(function, program.convention, variant_, k, request);
  }

  machine::Assembly print(const ir::Program& program,
                          std::span<const machine::Function> allocated) const override {
    const std::string heading =
        variant_.forRars ? riscv::headingForRars(program) : std::string(kHeading);
    machine::Assembly assembly =
        riscv::print(program, allocated, variant_, heading,
                     [&](std::string_view text) { return libraryFor(program, text); });
    if (variant_.forRars) riscv::translateForRars(assembly);
    return assembly;
  }

 private:
  std::string libraryFor(const ir::Program& program, std::string_view text) const {
    // A program of nothing but helpers is the library itself.
    if (std::ranges::all_of(program.functions, &ir::Function::helper)) return {};
    std::string start = riscv::startup(program, variant_);
    if (program.find("main") != nullptr && !variant_.forRars)
      start.insert(0, fmt::format(kStart, computesWithDoubles(text) ? kCheckOfZdinx : ""));
    return start + riscv::rv32Routines(std::string(text) + start, program, variant_, compile_);
  }

  riscv::Variant variant_;
  riscv::CompileLibrary compile_;
};

}  // namespace

std::unique_ptr<machine::Target> makeRv32(riscv::Variant variant, riscv::CompileLibrary compile) {
  return std::make_unique<Rv32>(variant, compile);
}

}  // namespace spillway::target
