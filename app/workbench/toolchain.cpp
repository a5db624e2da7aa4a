#include "app/workbench/toolchain.h"

#include <fmt/format.h>
#include <sys/utsname.h>

#include "app/workbench/files.h"
#include "core/base/pattern.h"
#include "core/libc/fault.h"
#include "core/pipeline/run.h"

namespace spillway::workbench {
namespace {

using pipeline::TargetName;
using Words = std::vector<std::string>;

// Output to a pipe waits in a buffer, and would be lost in a crash or an endless loop.
constexpr const char* kLineByLine =
    "#include <stdio.h>\n"
    "__attribute__((constructor)) static void lineByLine(void) { setvbuf(stdout, 0, _IOLBF, 0); "
    "}\n";

/// The command, with the whole path of its program.
Words located(Words command, const std::string& packages) {
  if (command.empty()) return command;
  std::string path = findProgram(command[0]);
  if (path.empty())
    throw UsageError(fmt::format(
        "running on the machine needs {}: install {}, or use the simulator", command[0], packages));
  command[0] = std::move(path);
  return command;
}

RunResult resultOf(const Ending& ending, bool hasExitStatus, const RunContext& context) {
  if (!ending.failure.empty()) return {Diagnostic{{}, ending.failure}};
  // A C program may write anything and exit with any status. A fault ends with its own of each.
  static const Pattern lineAndCause("line (\\d+): (.*)$");
  const std::string message(trimmed(ending.errors));
  const Pattern::Match match = lineAndCause.match(message);
  if (hasExitStatus ? !match || ending.status != sim::kFaultStatus : ending.status == 0) {
    if (!ending.errors.empty()) context.report(ending.errors);
    return {.exitStatus = hasExitStatus ? std::optional(ending.status) : std::nullopt};
  }
  if (const std::string before = message.substr(0, message.size() - match[0].size());
      match && !before.empty())
    context.report(before);
  return {Diagnostic{{static_cast<int>(parseInteger(match[1]).value_or(0))},
                     match ? match[2] : message}};
}

/// The user's assembly may have floating-point registers on RV32, and need not begin as C does.
void adapt(Toolchain& toolchain, const assembly::RiscvFile& file, std::string& text) {
  const sim::riscv::Platform& platform = file.platform;
  if (platform.bits == 32 && !file.hasPairs) {
    std::ranges::replace(toolchain.link, "-march=rv32im_zdinx", "-march=rv32imfd");
    toolchain.emulator.resize(1);
  }
  if (toolchain.hasLibc && !platform.isClassroom() && platform.entry != "_start") return;
  toolchain.link.insert(toolchain.link.end(), {"-nostartfiles", "-Wl,--no-relax"});
  toolchain.hasLibc = false;
  text += assembly::startFor(platform);
}

/// From 8.1 on, qemu has Zfa unless told otherwise, and Zfa needs F. Before, it knows no such name.
bool qemuHasZfa() {
  const std::string qemu = findProgram("qemu-riscv32");
  std::string banner;
  const auto keep = [&](std::string_view text) { banner += text; };
  if (!qemu.empty()) runToEnd({qemu, "--version"}, "/", {keep}, kDefaultTimeLimit);
  const Pattern::Match version = Pattern(R"(version (\d+)\.(\d+))").match(banner);
  return std::pair(parseInteger(version[1]).value_or(0), parseInteger(version[2]).value_or(0)) >=
         std::pair<std::int64_t, std::int64_t>(8, 1);
}

}  // namespace

std::string hostProcessor() {
  utsname system{};
  uname(&system);
  return system.machine;
}

Toolchain toolchainFor(TargetName target, const std::string& host) {
  if (host == infoOf(target).processor) return {{"gcc"}, "gcc and libc6-dev"};
  Toolchain toolchain = infoOf(target).cross;
  if (std::string& last = toolchain.emulator.back(); last.ends_with("zdinx=true") && qemuHasZfa())
    last += ",zfa=false";
  return toolchain;
}

std::string whyNotOnMachine(const pipeline::Compilation& compilation) {
  if (const assembly::RiscvFile* file = compilation.file()) {
    if (file->needsSimulator)
      return "this code runs on the simulator: qemu does not have its environment calls";
    if (file->platform.bits == 32 && (file->callsOtherFiles || file->platform.entry.empty()))
      return "this code runs on the simulator: it needs a C library, and Debian has none for RV32";
    return {};
  }
  if (infoOf(compilation.target).cross.link.empty())
    return "there is no real textbook machine: choose another target, or the simulator";
  if (compilation.target == TargetName::Rv32 &&
      compilation.passes.dialect.environment == pipeline::Dialect::Environment::Rars)
    return "code for RARS runs on the simulator: qemu does not have its environment calls";
  return {};
}

RunResult runOnMachine(const pipeline::Compilation& compilation, const Words& arguments,
                       const RunContext& context, Seconds timeLimit) {
  if (const std::string reason = whyNotOnMachine(compilation); !reason.empty())
    throw UsageError(reason);
  if (!(timeLimit.count() > 0 && timeLimit <= kLongestTimeLimit))
    throw UsageError(fmt::format("the time limit must be above 0 and at most {} seconds",
                                 kLongestTimeLimit.count()));
  Toolchain toolchain = toolchainFor(compilation.target);
  std::string assembly = pipeline::runnableAssembly(compilation, arguments);
  if (const assembly::RiscvFile* file = compilation.file()) adapt(toolchain, *file, assembly);
  Words link = located(toolchain.link, toolchain.packages);
  Words run = located(toolchain.emulator, "qemu-user");

  std::optional<TemporaryFolder> held;
  try {
    held.emplace(std::filesystem::temp_directory_path() / "spillway-");
  } catch (const std::system_error& error) {
    throw FileError("cannot make a temporary folder: " + error.code().message());
  }
  const TemporaryFolder& folder = *held;
  const auto addFile = [&](const char* name, const std::string& text) {
    writeFile(folder.path() / name, text);
    link.emplace_back(name);
  };
  addFile("program.s", assembly);
  if (toolchain.hasLibc) addFile("lines.c", kLineByLine);
  if (toolchain.hasLibc) link.emplace_back("-lm");
  link.insert(link.end(), {"-o", "program"});
  if (const Ending linked = runToEnd(link, folder.path(), context, kLongestTimeLimit);
      linked.status != 0) {
    // Debian's gcc does not bring the C library's headers and start files with it.
    if (linked.errors.find("stdio.h") != std::string::npos)
      throw UsageError(fmt::format(
          "running on the machine needs the C library: install {}, or use the simulator",
          toolchain.packages));
    const std::string message = "the assembly did not link:\n" + linked.errors;
    if (compilation.isAssembly()) throw InputError({}, message);
    throw InternalError(message);
  }

  run.push_back(folder.path() / "program");
  run.insert(run.end(), arguments.begin(), arguments.end());
  return resultOf(
      runToEnd(run, folder.path(), context, timeLimit, context.input),
      compilation.isAssembly() || compilation.program()->convention == ir::Convention::C, context);
}

}  // namespace spillway::workbench
