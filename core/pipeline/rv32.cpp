#include "core/pipeline/rv32.h"

#include "core/front/c.h"
#include "core/pipeline/pipeline.h"
#include "core/target/riscv/rv32.h"

namespace spillway::pipeline {
namespace {

target::riscv::CompiledLibrary compileLibrary(std::string_view source) {
  Notes notes;
  ir::Program program = front::readC(source, notes, {.word = ir::kWord32});
  program.convention = ir::Convention::Bril;  // So that its symbols have prefixes.
  for (ir::Function& function : program.functions) {
    function.helper = true;
    function.isLibrary = false;
  }
  target::riscv::CompiledLibrary library{.globals = program.globals};
  // Unscheduled code is easier to read, and the library's cycles are not counted.
  const Options options{.target = TargetName::Rv32, .scheduling = Scheduling::None, .check = false};
  Compilation compilation = compile(std::move(program), options);
  for (Unit& unit : compilation.units) library.listings.push_back(std::move(unit.listing));
  return library;
}

}  // namespace

const machine::Target& rv32(const Dialect& dialect) {
  static const auto forLinux = target::makeRv32(target::riscv::kRv32, compileLibrary);
  static const auto forRars = target::makeRv32(target::riscv::kRv32ForRars, compileLibrary);
  return dialect.environment == Dialect::Environment::Rars ? *forRars : *forLinux;
}

}  // namespace spillway::pipeline
