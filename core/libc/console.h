// Where a simulated program's text comes from, and where it goes: to whoever runs it, and into a
// short transcript.
#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "core/base/execution.h"

namespace spillway::sim {

class Console {
 public:
  static constexpr std::size_t kKeptBytes = 1 << 15;

  explicit Console(const RunContext& context) : context_(&context) {}

  /// Standard output.
  void print(std::string_view text) {
    keep(text);
    if (context_->output) context_->output(text);
  }
  /// Standard error.
  void report(std::string_view text) {
    keep(text);
    if (context_->report) context_->report(text);
  }

  /// What is left of the present line of standard input. Empty only where the input ends.
  std::string_view unread() {
    if (taken_ == line_.size()) {
      line_ = context_->input ? context_->input(nextLine_) : "";
      nextLine_ += line_.size();
      taken_ = 0;
    }
    return std::string_view(line_).substr(taken_);
  }
  /// Reads what is left of the line, but at most so many bytes.
  std::string read(std::size_t most = std::string::npos) {
    const std::string_view bytes = unread().substr(0, most);
    taken_ += bytes.size();
    return std::string(bytes);
  }
  void putBack(char byte) { line_.insert(taken_, 1, byte); }
  /// Whether a read has found nothing left.
  bool hasEnded() const { return line_.empty() && taken_ == 0; }
  /// Reads on to the next character that is not white space.
  void skipSpace() {
    for (std::size_t spaces = 1; spaces > 0; taken_ += spaces) {
      const std::string_view rest = unread();
      spaces = std::min(rest.find_first_not_of(" \t\n\v\f\r"), rest.size());
    }
  }

  /// The end of all that was written to either: at least the last `kKeptBytes`.
  const std::string& tail() const { return tail_; }
  std::int64_t bytesWritten() const { return written_; }

 private:
  void keep(std::string_view text) {
    written_ += std::ssize(text);
    tail_ += text;
    if (tail_.size() > 2 * kKeptBytes) tail_ = tail_.substr(tail_.size() - kKeptBytes);
  }

  const RunContext* context_;
  std::string tail_;
  std::int64_t written_ = 0;
  std::string line_ = "\n";  // Of the input. At first, one that has been read.
  std::size_t taken_ = 1;
  std::size_t nextLine_ = 0;  // Its offset.
};

}  // namespace spillway::sim
