#include "tests/rv32/engines.h"

#include <QProcess>
#include <QStandardPaths>
#include <QTemporaryDir>
#include <QVersionNumber>
#include <algorithm>
#include <fstream>

#include "core/sim/riscv/simulator.h"
#include "core/target/riscv/variant.h"
#include "tests/c/sources.h"

namespace spillway::test {
namespace {

constexpr int kPatienceMs = 300'000;

Outcome runIn(const QTemporaryDir& folder, QStringList command) {
  QProcess process;
  process.setWorkingDirectory(folder.path());
  const QString program = command.takeFirst();
  process.start(program, command);
  if (!process.waitForFinished(kPatienceMs) || process.exitStatus() != QProcess::NormalExit)
    return {.fault = program.toStdString() + " did not exit normally", .status = -1};
  return {process.readAllStandardOutput().toStdString(),
          process.readAllStandardError().toStdString(), "", process.exitCode()};
}

void build(const QTemporaryDir& folder, const QStringList& command) {
  const Outcome outcome = runIn(folder, command);
  if (outcome.status != 0 || !outcome.report.empty()) throw std::runtime_error(outcome.report);
}

}  // namespace

ir::Program c32(const std::string& text, bool extended) {
  Notes notes;
  return front::readC(text, notes, {.extended = extended, .word = ir::kWord32});
}

Outcome simulateRv32(const std::string& assembly, const Arguments& arguments,
                     const sim::riscv::Platform& platform) {
  return capture([&](const RunContext& context) {
    return sim::startRiscv(assembly, arguments, context, platform)->runToEnd();
  });
}

bool hasRv32Toolchain() {
  return hasRiscvToolchain() && !QStandardPaths::findExecutable("qemu-riscv32").isEmpty();
}

Outcome runUnderQemu32(const std::string& assembly, const Arguments& arguments,
                       const std::string& c) {
  const QTemporaryDir folder;
  std::ofstream(folder.filePath("FILE.s").toStdString())
      << assembly << (c.empty() ? "" : ".globl printf\n");
  const QStringList heading = QString::fromStdString(assembly.substr(0, 400)).split('\n');
  QStringList link = heading[1].mid(1).split(' ', Qt::SkipEmptyParts);
  QStringList run = heading[2].mid(1).split(' ', Qt::SkipEmptyParts);
  run.removeOne("ARGUMENTS");
  static const QString version =
      QString::fromStdString(runIn(folder, {run[0], "--version"}).output).section(' ', 2, 2);
  if (QVersionNumber::fromString(version) >= QVersionNumber(8, 1))
    run.replaceInStrings("zdinx=true", "zdinx=true,zfa=false");
  if (!c.empty()) {
    std::ofstream(folder.filePath("other.c").toStdString()) << c;
    build(folder, {link[0], "-march=rv32imfd", "-mabi=ilp32", "-w", "-fwrapv", "-fsigned-char",
                   "-fno-builtin", "-fno-pic", "-ffp-contract=off", "-c", "other.c"});
    link.replaceInStrings("_zdinx", "fd") << "other.o";
    run = {run[0], "./program"};
  }
  build(folder, link);

  for (const std::string& argument : arguments) run << QString::fromStdString(argument);
  Outcome outcome = runIn(folder, run);
  if (outcome.status == 3 && outcome.report.starts_with("line "))
    outcome.fault =
        QString::fromStdString(std::exchange(outcome.report, {})).trimmed().toStdString();
  return outcome;
}

std::vector<pipeline::Options> settingsFor(const ir::Program& program) {
  const bool hasDoubles = std::ranges::any_of(program.functions, [](const ir::Function& function) {
    return target::riscv::firstIn(function, {ir::Type::Float, ir::Type::Single, ir::Type::Wide})
        .has_value();
  });
  const int least = hasDoubles ? 4 : 2;
  return {onRv32(), onRv32(least, 0), onRv32({}, 0), onRv32(least + 1)};
}

QString essence(Outcome outcome) {
  outcome.fault = outcome.fault.substr(0, outcome.fault.find(':'));
  return outcome.text();
}

Outcome agreed(const ir::Program& program, const Arguments& arguments, bool onQemu) {
  std::optional<Outcome> expected;
  for (const pipeline::Options& options : settingsFor(program)) {
    const pipeline::Compilation compiled = pipeline::compile(program, options);
    if (!expected) expected = interpret(compiled, arguments);
    const Outcome simulated = simulate(compiled, arguments);
    [&] {
      QCOMPARE(essence(simulated), essence(*expected));
      if (onQemu && hasRv32Toolchain())
        QCOMPARE(runUnderQemu32(compiled.assembly, arguments).text(), simulated.text());
    }();
  }
  return *expected;
}

void addSampleFiles() {
  QTest::addColumn<QString>("path");
  for (const char* extension : {".tac", ".bril", ".c", ".sw"})
    for (const std::filesystem::path& file : programFiles(extension))
      if (file.filename() != "wide.c")
        QTest::addRow("%s", file.filename().c_str()) << QString::fromStdString(file.string());
}

ir::Program readFor32(const QString& path) {
  const std::string text = contentsOf(path.toStdString());
  if (path.endsWith(".bril")) return bril(text);
  return path.endsWith(".tac") ? textbook(text) : c32(text, path.endsWith(".sw"));
}

}  // namespace spillway::test
