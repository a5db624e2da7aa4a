// The command-line options that both programs take.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/workbench/build.h"

namespace CLI {
class App;
}

namespace spillway::workbench {

struct Flags {
  std::string file;
  std::string format;
  std::string target;
  std::optional<int> k;
  std::optional<int> level;
  bool noReduce = false;
  std::string scheduling;
  std::string pressure;
  std::string machine;
  std::string latencies;
  std::string syntax;
  std::string environment;
  regalloc::SettingValues allocation;
  std::vector<std::string> choices;
  std::string function;
  bool check = false;
  std::string stage;
  bool verbose = false;
  std::string log;

  void declareCompiling(CLI::App& app);
  void declareStage(CLI::App& app);
  void declareLogging(CLI::App& app);

  /// Reads the machine model. Throws `FileError`.
  pipeline::Options options() const;
  /// Reads the file. Throws `FileError` or `InputError`.
  Source source() const;
};

}  // namespace spillway::workbench
