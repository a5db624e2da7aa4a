// Places in the input, and the ways in which work can end early.
#pragma once

#include <stdexcept>
#include <stop_token>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace spillway {

/// A stretch of one line of the input. Lines and columns count from 1, in code points.
struct SourceSpan {
  int line = 0;  // 0: made by the compiler, from no line in particular.
  int column = 0;
  int length = 0;
  int file = 0;  // 0 for the main one. C may have others: see `fileNamed`.

  bool operator==(const SourceSpan&) const = default;
};

/// The number by which spans know a file. It is the same for as long as the process lasts, so a
/// span can be described without its program.
int fileNamed(const std::string& name);
/// Requires: `fileNamed` gave the number.
std::string nameOfFile(int file);

struct Diagnostic {
  SourceSpan span;
  std::string message;  // Begins in lower case and has no full stop.
  std::string excerpt;  // Lines to print beneath it: the source's, and a caret.
};

/// Remarks about input that was accepted, such as a skipped title.
using Notes = std::vector<Diagnostic>;

/// "file:line:column: message", or "file: message" where there is no place. `file` is the main one.
std::string describe(std::string_view file, const Diagnostic& diagnostic);

/// The input is at fault.
class InputError : public std::runtime_error {
 public:
  InputError(SourceSpan span, const std::string& message, std::string excerpt = {})
      : std::runtime_error(message), span_(span), excerpt_(std::move(excerpt)) {}
  Diagnostic diagnostic() const { return {span_, what(), excerpt_}; }

 private:
  SourceSpan span_;
  std::string excerpt_;
};

/// An option or an argument is at fault.
class UsageError : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Spillway is at fault: one of its own invariants broke.
class InternalError : public std::logic_error {
  using std::logic_error::logic_error;
};

/// The caller asked for the work to stop.
class Cancelled : public std::exception {};

inline void throwIfStopped(const std::stop_token& stop) {
  if (stop.stop_requested()) throw Cancelled();
}

}  // namespace spillway
