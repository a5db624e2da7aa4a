#include "app/workbench/execute.h"

#include <fmt/core.h>

#include <QProcess>
#include <QRegularExpression>
#include <QStandardPaths>
#include <QTemporaryDir>

#include "app/workbench/files.h"
#include "app/workbench/log.h"
#include "core/pipeline/run.h"

namespace spillway::workbench {
namespace {

QString toolNamed(const char* program, const char* packages) {
  QString path = QStandardPaths::findExecutable(program);
  if (path.isEmpty())
    throw UsageError(fmt::format(
        "running on the machine needs {}: install {}, or use the simulator", program, packages));
  return path;
}

/// Passes the child's output on as it comes, and returns what it wrote to standard error.
std::string runToEnd(QProcess& process, const RunContext& context) {
  process.start();
  if (!process.waitForStarted())
    throw FileError(fmt::format("{}: {}", process.program().toStdString(),
                                process.errorString().toStdString()));
  for (bool running = true; running;) {
    running = !process.waitForFinished(20) && process.state() != QProcess::NotRunning;
    context.output(process.readAllStandardOutput().toStdString());
    if (!running || !context.stop.stop_requested()) continue;
    process.kill();
    process.waitForFinished();
    throw Cancelled();
  }
  return process.readAllStandardError().toStdString();
}

RunResult runOnMachine(const pipeline::Compilation& compilation,
                       const std::vector<std::string>& arguments, const RunContext& context) {
  if (compilation.target != pipeline::TargetName::Rv64)
    throw UsageError("there is no real textbook machine: choose the target rv64, or the simulator");
  const QString compiler =
      toolNamed("riscv64-linux-gnu-gcc", "gcc-riscv64-linux-gnu and libc6-dev-riscv64-cross");
  const QString emulator = toolNamed("qemu-riscv64", "qemu-user");
  const QTemporaryDir folder;
  if (!folder.isValid())
    throw FileError("cannot make a temporary folder: " + folder.errorString().toStdString());
  writeFile(folder.filePath("program.s").toStdString(),
            QByteArray::fromStdString(pipeline::runnableAssembly(compilation, arguments)));

  QProcess process;
  process.setWorkingDirectory(folder.path());
  process.setProgram(compiler);
  process.setArguments({"-static", "program.s", "-o", "program"});
  const std::string complaints = runToEnd(process, context);
  if (process.exitStatus() != QProcess::NormalExit || process.exitCode() != 0) {
    const std::string message = "the assembly did not link:\n" + complaints;
    if (compilation.isAssembly()) throw InputError({}, message);
    throw InternalError(message);
  }

  QStringList words = {"./program"};
  for (const std::string& argument : arguments) words.push_back(QString::fromStdString(argument));
  process.setProgram(emulator);
  process.setArguments(words);
  const std::string report = runToEnd(process, context);
  if (process.exitStatus() != QProcess::NormalExit) return {Diagnostic{{}, "the program crashed"}};
  // A C program may exit with any status, but only a fault writes to its standard error.
  if (report.empty() &&
      (compilation.isAssembly() || compilation.program()->convention == ir::Convention::C))
    return {.exitStatus = process.exitCode()};
  if (process.exitCode() == 0) {
    context.report(report);
    return {};
  }
  static const QRegularExpression located("^line (\\d+): (.*)");
  const QString message = QString::fromStdString(report).trimmed();
  const QRegularExpressionMatch match = located.match(message);
  return {Diagnostic{{match.captured(1).toInt()},
                     (match.hasMatch() ? match.captured(2) : message).toStdString()}};
}

}  // namespace

RunResult execute(const pipeline::Compilation& compilation, Venue venue,
                  const std::optional<std::vector<std::string>>& arguments,
                  const RunContext& context, Notes& notes) {
  const ir::Program* program = compilation.program();
  const std::vector<std::string> given = arguments.value_or(
      program != nullptr ? program->suggestedArguments : std::vector<std::string>());
  const auto start = std::chrono::steady_clock::now();
  RunResult result;
  if (venue == Venue::Machine) {
    pipeline::checkRunnable(compilation, given, notes);
    result = runOnMachine(compilation, given, context);
  } else {
    const auto engine =
        venue == Venue::Simulator ? pipeline::Engine::Simulator : pipeline::Engine::Interpreter;
    result = pipeline::run(compilation, engine, given, context, notes);
  }
  logPass("run", "the program", std::chrono::steady_clock::now() - start);
  return result;
}

}  // namespace spillway::workbench
