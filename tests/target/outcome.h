// What a run leaves behind, in one form for the interpreter, the simulators and qemu.
#pragma once

#include <QTest>
#include <functional>
#include <string>
#include <vector>

#include "core/base/execution.h"

namespace spillway::test {

using Arguments = std::vector<std::string>;

struct Outcome {
  std::string output;
  std::string report;
  std::string fault;  // "line 3: cause", or empty.
  int status = 0;     // As a linked program exits.
  RunStats stats;

  /// All but the counts, for comparing two runs.
  QString text() const;
};

Outcome capture(const std::function<RunResult(const RunContext&)>& run, RunContext context = {});

Outcome simulateRiscv(const std::string& assembly, const Arguments& arguments = {},
                      const RunContext& context = {});

bool hasRiscvToolchain();

/// Links the assembly with the C source, if any, and runs it. Throws if it does not link cleanly.
Outcome runUnderQemu(const std::string& assembly, const Arguments& arguments = {},
                     const std::string& c = {});

bool hasHostGcc();

/// What gcc's build of a C program does on this machine.
Outcome runWithHostGcc(const std::string& c);

/// gcc's assembly for a C file.
std::string compileWithGcc(const std::string& c, const QStringList& options);

}  // namespace spillway::test

#define SKIP_WITHOUT_TOOLCHAIN() \
  if (!spillway::test::hasRiscvToolchain()) QSKIP("the RISC-V compiler or qemu is absent")
