// Collects a run's output, and drives the real RISC-V toolchain.
#include "tests/target/outcome.h"

#include <fmt/core.h>

#include <QProcess>
#include <QStandardPaths>
#include <QTemporaryDir>
#include <fstream>

#include "core/sim/riscv/simulator.h"

namespace spillway::test {
namespace {

constexpr const char* kGcc = "riscv64-linux-gnu-gcc";
constexpr const char* kQemu = "qemu-riscv64";
constexpr int kPatienceMs = 300'000;

Outcome execute(const QString& program, const QStringList& arguments) {
  QProcess process;
  process.start(program, arguments);
  if (!process.waitForFinished(kPatienceMs) || process.exitStatus() != QProcess::NormalExit)
    throw std::runtime_error(program.toStdString() + " did not exit normally");
  return {.output = process.readAllStandardOutput().toStdString(),
          .report = process.readAllStandardError().toStdString(),
          .status = process.exitCode()};
}

std::string runGcc(const QStringList& arguments) {
  const Outcome gcc = execute(kGcc, arguments);
  if (gcc.status != 0 || !gcc.report.empty()) throw std::runtime_error(gcc.report);
  return gcc.output;
}

QString writeFile(const QTemporaryDir& folder, const QString& name, const std::string& text) {
  std::ofstream(folder.filePath(name).toStdString()) << text;
  return folder.filePath(name);
}

}  // namespace

QString Outcome::text() const {
  return QString::fromStdString(
      fmt::format("{}[report] {}[fault] {} [status] {}", output, report, fault, status));
}

Outcome capture(const std::function<RunResult(const RunContext&)>& run, RunContext context) {
  Outcome outcome;
  context.output = [&](std::string_view text) { outcome.output += text; };
  context.report = [&](std::string_view text) { outcome.report += text; };
  const RunResult result = run(context);
  outcome.stats = result.stats;
  outcome.status = result.exitStatus.value_or(0);
  if (result.fault) {
    outcome.fault = fmt::format("line {}: {}", result.fault->span.line, result.fault->message);
    outcome.status = 3;
  }
  return outcome;
}

Outcome simulateRiscv(const std::string& assembly, const Arguments& arguments,
                      const RunContext& context) {
  return capture([&](const RunContext& c) { return sim::runRiscv(assembly, arguments, c); },
                 context);
}

bool hasRiscvToolchain() {
  return !QStandardPaths::findExecutable(kGcc).isEmpty() &&
         !QStandardPaths::findExecutable(kQemu).isEmpty();
}

Outcome runUnderQemu(const std::string& assembly, const Arguments& arguments,
                     const std::string& c) {
  const QTemporaryDir folder;
  const QString program = folder.filePath("program");
  QStringList link = {"-static", "-O2", "-o", program, writeFile(folder, "program.s", assembly)};
  if (!c.empty()) link << writeFile(folder, "other.c", c);
  runGcc(link);

  QStringList command = {program};
  for (const std::string& argument : arguments) command << QString::fromStdString(argument);
  Outcome outcome = execute(kQemu, command);
  if (outcome.status == 3 && outcome.report.ends_with('\n')) {
    outcome.report.pop_back();
    std::swap(outcome.fault, outcome.report);
  }
  return outcome;
}

bool hasHostGcc() { return !QStandardPaths::findExecutable("gcc").isEmpty(); }

Outcome runWithHostGcc(const std::string& c) {
  const QTemporaryDir folder;
  const QString program = folder.filePath("program");
  const Outcome gcc = execute("gcc", {"-w", "-fwrapv", "-fsigned-char", "-ffp-contract=off", "-o",
                                      program, writeFile(folder, "program.c", c), "-lm"});
  if (gcc.status != 0) throw std::runtime_error(gcc.report);
  return execute(program, {});
}

std::string compileWithGcc(const std::string& c, const QStringList& options) {
  const QTemporaryDir folder;
  return runGcc(options + QStringList{"-S", "-o", "-", writeFile(folder, "program.c", c)});
}

}  // namespace spillway::test
