// Where a simulated program's text goes: to whoever runs it, and into a short transcript.
#pragma once

#include <string>
#include <string_view>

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
};

}  // namespace spillway::sim
