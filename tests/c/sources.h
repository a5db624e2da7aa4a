// Reads and runs C, for the tests.
#pragma once

#include <QString>
#include <string>

#include "app/workbench/source.h"
#include "core/front/c.h"
#include "core/front/structured/events.h"
#include "tests/support/files.h"
#include "tests/target/compiled.h"

namespace spillway::test {

inline ir::Program readC(const std::string& text, bool extended = false, bool record = false) {
  Notes notes;
  return front::readC(text, notes, {.extended = extended, .record = record});
}

inline ir::Program readCFor(pipeline::TargetName target, const std::string& text) {
  Notes notes;
  return front::readC(text, notes, workbench::Source{}.optionsFor(target));
}

inline std::shared_ptr<const structured::Record> recordOf(const std::string& text,
                                                          const std::string& function = "f") {
  return readC(text, true, true).find(function)->construction;
}

/// The samples in C and with actors, and the programs that cover the language.
inline std::vector<std::filesystem::path> programFiles(std::string_view extension) {
  std::vector<std::filesystem::path> files = filesUnder(sourcePath("samples"), extension);
  for (const auto& file : filesUnder(sourcePath("tests/c/programs"), extension))
    files.push_back(file);
  return files;
}

/// What the interpreter makes of the program. The test fails unless the simulators agree with it,
/// at each level of optimisation and with few registers or many.
inline Outcome runEverywhere(const ir::Program& program) {
  using pipeline::TargetName;
  const Outcome expected = interpret(compile(program));
  for (const pipeline::Options& options : {pipeline::Options{.target = TargetName::Rv64},
                                           {.target = TargetName::Rv64, .k = 2, .level = 0},
                                           {.target = TargetName::X86, .k = 5},
                                           {.target = TargetName::Textbook, .k = 3, .level = 0},
                                           {.target = TargetName::Textbook, .k = 8, .level = 1}})
    [&] { QCOMPARE(simulate(pipeline::compile(program, options)).text(), expected.text()); }();
  return expected;
}

}  // namespace spillway::test
