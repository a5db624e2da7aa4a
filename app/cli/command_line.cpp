#include "app/cli/command_line.h"

#include <fmt/format.h>
#include <unistd.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <filesystem>

#include "app/cli/commands.h"
#include "app/cli/exercise_command.h"
#include "app/cli/shuffle_command.h"
#include "app/workbench/files.h"
#include "app/workbench/log.h"
#include "app/workbench/teach/autograder.h"

namespace spillway::cli {
namespace {

void declareCommands(CLI::App& app, Request& request, Command& command) {
  const auto add = [&](const char* name, const char* summary, const Command& action) {
    return app.add_subcommand(name, summary)->callback([&command, action] { command = action; });
  };
  const auto addOnFile = [&](const char* name, const char* summary, const Command& action) {
    CLI::App* sub = add(name, summary, action);
    sub->add_option("FILE", request.file,
                    "Textbook code, Bril, C, assembly, a graph or a lesson; - is standard input")
        ->required();
    if (sub->get_name() != "check")
      sub->add_option("OTHERS", request.files.others, "The other files of a C program");
    request.declareCompiling(*sub);
    return sub;
  };

  CLI::App* sub =
      addOnFile("alloc", "Print the allocation: registers, spills, moves and code", alloc);
  sub->add_flag("--json", request.json, "As JSON");

  sub = addOnFile("steps", "Print every step with its reason", steps);
  sub->add_flag("--json", request.json, "As JSON, one object a line");
  request.declareStage(*sub);

  sub = add("shuffle", "Print the moves for one parallel copy", shuffle);
  sub->add_option("COPY", request.text, "Such as \"a, b := b, a\"")->required();
  sub->add_option("--choose", request.choices, "\"move a\" or \"break a\"; repeatable")
      ->allow_extra_args(false);
  sub->add_flag("--json", request.json, "As JSON");
  request.declareLogging(*sub);

  sub = addOnFile("schedule", "Print the dependence graph and the schedule", schedule);
  sub->add_flag("--json", request.json, "As JSON");

  sub = addOnFile("optimise", "Print the code after the passes, in its own language", optimise);
  sub->alias("optimize");
  sub->add_option("-o,--output", request.output, "The file to write; by default standard output");

  sub = addOnFile("compile", "Write the assembly", compile);
  sub->add_option("-o,--output", request.output, "The file to write; by default standard output");

  sub = addOnFile("run", "Run the program, with the arguments that follow --", run);
  sub->add_option("--on", request.venue, "Where to run it; by default on the simulator")
      ->check(CLI::IsMember({"interpreter", "simulator", "machine"}));
  sub->add_option("--stats", request.stats, "Write what was executed to this file, as JSON");

  sub->add_option("--limit", request.limit, "Stop after this many instructions")
      ->check(CLI::Range(std::int64_t{1}, INT64_MAX));
  sub->add_option("--time-limit", request.timeLimit,
                  "On the machine, stop after this many seconds; by default 10")
      ->type_name("SECONDS");

  // A command with many options of its own declares them itself.
  const auto addDeclared = [&](const char* name, const char* summary,
                               Command (*declare)(CLI::App&, Request&)) {
    CLI::App* own = addOnFile(name, summary, {});
    own->callback([&command, action = declare(*own, request)] { command = action; });
  };
  addDeclared("analyse", "Print what an analysis finds in the code as it was read", declareAnalyse);
  sub = add("select", "Print the instructions for an expression, or for a file's trees", {});
  sub->callback([&command, action = declareSelect(*sub, request)] { command = action; });
  addDeclared("compare", "Put allocators, switches or choices side by side", declareCompare);
  addDeclared("export", "Write a diagram", declareExport);
  addDeclared("save", "Write a lesson, which every command accepts as FILE", declareSave);

  addDeclared("check", "Mark an answer, or an allocator's output", declareCheck);
  sub = add("exercise", "Write a problem, a sheet and a key for each student", {});
  sub->callback([&command, action = declareExercise(*sub, request)] { command = action; });
  sub = add("grade", "Mark a folder or a zip of answers", {});
  sub->callback([&command, action = declareGrade(*sub, request)] { command = action; });

  sub = add("autograde", "Mark one upload to Gradescope; autograder.zip runs this",
            [](const Request& given) {
              workbench::autograde(given.text);
              return kDone;
            });
  sub->add_option("FOLDER", request.text, "The site's /autograder")->required();

  sub = add("course", "List the lessons of the built-in course, or print one", course);
  sub->add_option("NAME", request.text, "The lesson to print");

  sub = add("glossary", "Explain the terms that the steps use", glossary);
  sub->add_option("TEXT", request.text, "A term or a sentence; by default all terms");

  sub = add("samples", "List the built-in samples, or print one", samples);
  sub->add_option("NAME", request.text, "The sample to print");

  sub = add("machines", "List the built-in machine models, or print one", machines);
  sub->add_option("NAME", request.text, "The model to print");
}

int startWindow() {
  const std::string window =
      std::filesystem::read_symlink("/proc/self/exe").replace_filename("spillway-gui");
  execl(window.c_str(), window.c_str(), nullptr);
  throw UsageError(fmt::format("cannot start {}; `spillway --help` lists the commands", window));
}

int dispatch(int argc, char** argv, Request& request) {
  if (argc == 1) return startWindow();
  // What follows `--` is the program's, even if it looks like an option.
  char** const dashes = std::find(argv, argv + argc, std::string_view("--"));
  if (dashes != argv + argc) request.arguments.emplace(dashes + 1, argv + argc);

  CLI::App app(
      "Spillway: a compiler back end that explains itself. With no command it opens its window.",
      "spillway");
  app.set_version_flag("--version", "Spillway " SPILLWAY_VERSION);
  app.require_subcommand(0, 1);
  request.declareLogging(app);
  Command command;
  declareCommands(app, request, command);
  try {
    app.parse(static_cast<int>(dashes - argv), argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? kDone : kBadUsage;
  }
  if (!command) throw UsageError("a command is missing; `spillway --help` lists them");
  if (request.arguments && !app.got_subcommand("run") && !app.got_subcommand("compare") &&
      request.stage != "machine" && request.stage != "reduce")
    throw UsageError(
        "only `run`, `compare`, --stage machine and --stage reduce take arguments after --");
  if (request.arguments && app.got_subcommand("save"))
    throw UsageError(
        "a lesson stores no arguments, so write them in the source, on a line # ARGS:");

  if (app.get_subcommands().at(0)->get_option_no_throw("FILE") != nullptr) request.read();
  workbench::InUse inputs;
  // A lesson may be saved over itself, since all of it is carried over.
  if (!request.isLesson || !app.got_subcommand("save")) inputs.add(request.file, "the input file");
  for (const std::string& other : request.files.others) inputs.add(other, "an input file");
  if (request.given.contains("machine")) inputs.add(request.given["machine"], "the machine model");
  if (request.given.contains("problem")) inputs.add(request.given["problem"], "the problem");
  if (request.given.contains("tiles")) inputs.add(request.given["tiles"], "the table of tiles");
  workbench::startLog(request.verbose, request.log);
  const ExitStatus status = command(request);
  if (std::fflush(stdout) != 0) throw workbench::FileError("cannot write to standard output");
  return status;
}

int fail(ExitStatus status, const std::string& message) {
  std::fflush(stdout);
  std::fputs((message + "\n").c_str(), stderr);
  return status;
}

}  // namespace

int runCommandLine(int argc, char** argv) {
  Request request;
  try {
    return dispatch(argc, argv, request);
  } catch (const InputError& error) {
    fail(kBadInput,
         describe(request.file.empty() ? "<copy>" : request.sourceName(), error.diagnostic()));
    std::fputs(error.diagnostic().excerpt.c_str(), stderr);
    return kBadInput;
  } catch (const workbench::FileError& error) {
    return fail(kBadInput, error.what());
  } catch (const UsageError& error) {
    return fail(kBadUsage, std::string("spillway: ") + error.what());
  } catch (const std::bad_alloc&) {
    return fail(kBadInput, "spillway: there is not enough memory for this input");
  } catch (const std::exception& error) {
    return fail(kOwnFault, std::string("spillway: internal error: ") + error.what());
  }
}

std::optional<int> WindowRequest::parse(int argc, char** argv) {
  CLI::App parser("Spillway's window.", "spillway-gui");
  parser.set_version_flag("--version", "Spillway " SPILLWAY_VERSION);
  parser.add_option("FILE", file,
                    "Textbook code, Bril, C, assembly, a graph or a lesson; by default a sample");
  parser.add_option("OTHERS", files.others, "The other files of a C program");
  declareCompiling(parser);
  declareStage(parser);
  parser.add_option("--step", step, "The step to begin at")->check(CLI::Range(1, INT32_MAX));
  parser.add_option("--theme", theme, "The colours")->check(CLI::IsMember({"light", "dark"}));
  parser.add_flag("--present", present, "Begin in presentation mode");
  try {
    parser.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return parser.exit(error) == 0 ? kDone : kBadUsage;
  }
  return std::nullopt;
}

}  // namespace spillway::cli
