// Collects a run's output, and drives the real toolchains.
#include "tests/target/outcome.h"

#include <fmt/format.h>

#include <QProcess>
#include <QStandardPaths>
#include <QSysInfo>
#include <fstream>

#include "core/sim/riscv/simulator.h"
#include "core/sim/x86/simulator.h"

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

using Isa = Batch::Isa;

std::string runGcc(const QStringList& arguments, Isa isa = Isa::Rv64) {
  const Outcome gcc = execute(isa == Isa::X86 ? "gcc" : kGcc, arguments);
  if (gcc.status != 0 || !gcc.report.empty()) throw std::runtime_error(gcc.report);
  return gcc.output;
}

QString writeFile(const QTemporaryDir& folder, const QString& name, const std::string& text) {
  std::ofstream(folder.filePath(name).toStdString()) << text;
  return folder.filePath(name);
}

void link(Isa isa, const QTemporaryDir& folder, const QStringList& files) {
  QStringList options = {"-O2", "-Wno-psabi", "-o", folder.filePath("program")};
  if (isa == Isa::Rv64) options << "-static";
  runGcc(options + files << "-lm", isa);
}

Outcome runLinked(Isa isa, const QTemporaryDir& folder, const Arguments& arguments) {
  QStringList command = {folder.filePath("program")};
  if (isa == Isa::Rv64) command.prepend(kQemu);
  for (const std::string& argument : arguments) command << QString::fromStdString(argument);
  Outcome outcome = execute(command[0], command.mid(1));
  if (outcome.status == 3 && outcome.report.ends_with('\n')) {
    outcome.report.pop_back();
    std::swap(outcome.fault, outcome.report);
  }
  return outcome;
}

Outcome linkAndRun(Isa isa, const std::string& assembly, const Arguments& arguments,
                   const std::string& c) {
  const QTemporaryDir folder;
  QStringList files = {writeFile(folder, "program.s", assembly)};
  if (!c.empty()) files << writeFile(folder, "other.c", c);
  link(isa, folder, files);
  return runLinked(isa, folder, arguments);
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
  return capture(
      [&](const RunContext& c) { return sim::startRiscv(assembly, arguments, c)->runToEnd(); },
      context);
}

bool hasRiscvToolchain() {
  return !QStandardPaths::findExecutable(kGcc).isEmpty() &&
         !QStandardPaths::findExecutable(kQemu).isEmpty();
}

Outcome runUnderQemu(const std::string& assembly, const Arguments& arguments,
                     const std::string& c) {
  return linkAndRun(Isa::Rv64, assembly, arguments, c);
}

Outcome simulateX86(const std::string& assembly, const Arguments& arguments,
                    const RunContext& context) {
  return capture(
      [&](const RunContext& c) { return sim::startX86(assembly, arguments, c)->runToEnd(); },
      context);
}

bool hasX86Toolchain() { return hasHostGcc() && QSysInfo::currentCpuArchitecture() == "x86_64"; }

Outcome runNatively(const std::string& assembly, const Arguments& arguments, const std::string& c) {
  return linkAndRun(Isa::X86, assembly, arguments, c);
}

// Each keeps its symbols to itself, and they share the textbook's large memory.
int Batch::add(const std::string& assembly) {
  const int number = static_cast<int>(files_.size());
  const QString text = QString::fromStdString(assembly)
                           .replace("    .globl ", "    .local ")
                           .replace("spillway.memory: .zero ", ".comm spillway.memory, ");
  files_ << writeFile(
      folder_, QString("%1.s").arg(number),
      fmt::format("{0}\n.globl main{1}\n.set main{1}, main\n", text.toStdString(), number));
  return number;
}

Outcome Batch::run(int program, const Arguments& arguments) {
  if (!std::exchange(linked_, true)) {
    std::string declarations;
    std::string table;
    for (int i = 0; i < files_.size(); ++i) {
      declarations += fmt::format("int main{}(int, char**);\n", i);
      table += fmt::format("main{}, ", i);
    }
    files_ << writeFile(
        folder_, "main.c",
        fmt::format("int atoi(const char*);\n{}int (*mains[])(int, char**) = {{{}}};\n"
                    "int main(int c, char** v) {{ return mains[atoi(v[1])](c - 1, v + 1); }}",
                    declarations, table));
    link(isa_, folder_, files_);
  }
  Arguments all = {std::to_string(program)};
  all.insert(all.end(), arguments.begin(), arguments.end());
  return runLinked(isa_, folder_, all);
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
