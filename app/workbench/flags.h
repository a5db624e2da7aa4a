// The command-line options that both programs take.
#pragma once

#include <string>
#include <vector>

#include "app/workbench/lesson/lesson.h"

namespace spillway::workbench {

struct Flags {
  std::string file;
  front::CFiles files;
  std::string format;
  Spelling given;  // The compiler's options, but for those below.
  std::string latencies;
  std::vector<std::string> choices;
  std::string function;
  bool check = false;
  std::string stage;
  bool verbose = false;
  std::string log;

  // What `read` found. A file that is no lesson is the source of an empty one.
  Lesson lesson;
  bool isLesson = false;

  /// Reads the file. Throws `FileError` or `InputError`.
  void read();
  const Source& source() const { return lesson.source; }
  /// What the source is called in messages: "week1.spillway(loop.tac)" if it is inside a lesson.
  std::string sourceName() const;

  /// The lesson's, with the flags laid over them. Reads the machine model. Throws `FileError`.
  pipeline::Options options() const;
  /// Whether the flags would have a lesson compiled otherwise than it says.
  bool changesLesson() const;
};

/// The text of a file that is the value of this option. Throws `FileError` for a mistake in it.
std::string optionIn(const std::string& name, const std::string& path);

}  // namespace spillway::workbench
