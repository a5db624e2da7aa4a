// Joins the two halves of the target: selection before allocation, and printing after it.
#include "core/target/riscv/rv64.h"

#include "core/target/riscv/parts.h"

namespace spillway::target {
namespace {

class Rv64 final : public machine::Target {
 public:
  machine::Function select(const ir::Program& program, const ir::Function& function,
                           std::optional<int> k, const select::Request* request) const override {
    return riscv::select(function, program.convention, riscv::kRv64, k, request);
  }

  machine::Assembly print(const ir::Program& program,
                          std::span<const machine::Function> allocated) const override {
    const auto libraryFor = [&](std::string_view text) {
      const std::string main = riscv::startup(program, riscv::kRv64);
      return main + runtime::routinesFor(std::string(text) + main, riscv::library());
    };
    return riscv::print(program, allocated, riscv::kRv64,
                        "# RV64, by Spillway. Link with: riscv64-linux-gnu-gcc -static FILE.s\n",
                        libraryFor);
  }
};

}  // namespace

const machine::Target& rv64() {
  static const Rv64 target;
  return target;
}

}  // namespace spillway::target
