// Joins the two halves of the target: selection before allocation, and printing after it.
#include "core/target/x86/x86.h"

#include "core/target/x86/parts.h"

namespace spillway::target {
namespace {

class X64 final : public machine::Target {
 public:
  explicit X64(x86::Syntax syntax) : syntax_(syntax) {}

  machine::Function select(const ir::Program& program, const ir::Function& function,
                           std::optional<int> k, const select::Request* request) const override {
    return x86::select(function, program.convention, k, syntax_, request);
  }

  machine::Assembly print(const ir::Program& program,
                          std::span<const machine::Function> allocated) const override {
    return x86::print(program, allocated, syntax_);
  }

 private:
  x86::Syntax syntax_;
};

}  // namespace

const machine::Target& x64(x86::Syntax syntax) {
  static const X64 att(x86::Syntax::Att);
  static const X64 intel(x86::Syntax::Intel);
  return syntax == x86::Syntax::Att ? att : intel;
}

}  // namespace spillway::target
