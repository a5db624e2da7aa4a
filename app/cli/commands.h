// The commands of `spillway`. Each returns the exit status, or throws.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/workbench/flags.h"

namespace spillway::cli {

enum ExitStatus { kDone = 0, kBadInput = 1, kBadUsage = 2, kProgramFaulted = 3, kOwnFault = 70 };

struct Request : workbench::Flags {
  bool json = false;
  std::string output;
  std::string text;  // A parallel copy, or the name of a sample or a machine.

  // For `run`.
  std::string venue = "simulator";
  std::string stats;

  std::optional<std::int64_t> limit;
  std::optional<std::vector<std::string>> arguments;

  // For `export`.
  std::string steps = "1";
  std::string view;
  std::string theme = "light";
  double scale = 2;
  bool noCaption = false;
  std::vector<std::string> shown;
  std::vector<std::string> hidden;
};

ExitStatus alloc(const Request& request);
ExitStatus steps(const Request& request);
ExitStatus shuffle(const Request& request);
ExitStatus schedule(const Request& request);
ExitStatus compile(const Request& request);
ExitStatus run(const Request& request);
ExitStatus exportPictures(const Request& request);
ExitStatus samples(const Request& request);
ExitStatus machines(const Request& request);

}  // namespace spillway::cli
