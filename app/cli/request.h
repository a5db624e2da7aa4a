// What a command was asked, and what all commands do with it.
#pragma once

#include <cstdio>
#include <functional>
#include <iostream>
#include <optional>
#include <string>
#include <vector>

#include "app/workbench/session/session.h"
#include "core/base/execution.h"

namespace CLI {
class App;
class Option;
}  // namespace CLI

namespace spillway::cli {

enum ExitStatus { kDone, kBadInput, kBadUsage, kProgramFaulted, kNotVerified, kOwnFault = 70 };

struct Request : workbench::Flags {
  bool json = false;
  std::string output;
  std::string text;  // A parallel copy, or a term, or the name of something built in.

  // For `run`.
  std::string venue = "simulator";
  std::string stats;
  std::optional<std::int64_t> limit;
  std::optional<double> timeLimit;  // Seconds.
  std::optional<std::vector<std::string>> arguments;

  void declareCompiling(CLI::App& app);
  void declareStage(CLI::App& app);
  CLI::Option* declareAnalysis(CLI::App& app);
  void declareLogging(CLI::App& app);
};

/// Returns the exit status, or throws.
using Command = std::function<ExitStatus(const Request&)>;

/// Throws `FileError` if standard output is full or closed.
void print(std::string_view text);
void printError(std::string_view text);
void printNotes(const Request& request, const Notes& notes);

/// A session on the request's file, with its notes printed. Throws if it does not compile.
std::unique_ptr<workbench::Session> openSession(const Request& request,
                                                std::vector<scenes::Stage> stages = {},
                                                bool pictures = false);

// Spillway's own standard input, for the program that it runs.

/// A line is read only when the program asks for it, so that it can be typed after its prompt.
inline StandardInput standardInput() {
  static std::string text;  // All that has been read, for a run that goes back.
  return [](std::size_t offset) {
    std::fflush(stdout);
    if (std::string line; offset == text.size() && std::getline(std::cin, line))
      text += std::cin.eof() ? line : line + '\n';
    return text.substr(offset, std::min(text.find('\n', offset), text.size()) + 1 - offset);
  };
}

}  // namespace spillway::cli
