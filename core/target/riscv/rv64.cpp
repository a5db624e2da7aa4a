// Joins the two halves of the target: selection before allocation, and printing after it.
#include "core/target/riscv/rv64.h"

#include "core/target/riscv/print.h"
#include "core/target/riscv/select.h"

namespace spillway::target {
namespace {

class Rv64 final : public machine::Target {
 public:
  machine::Function select(const ir::Program& program, const ir::Function& function,
                           std::optional<int> k) const override {
    return riscv::select(function, program.convention, k);
  }

  machine::Assembly print(const ir::Program& program,
                          std::span<const machine::Function> allocated) const override {
    return riscv::print(program, allocated);
  }
};

}  // namespace

const machine::Target& rv64() {
  static const Rv64 target;
  return target;
}

}  // namespace spillway::target
