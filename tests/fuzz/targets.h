// What libFuzzer and the replaying test feed to the parsers.
#pragma once

#include <span>
#include <string_view>

namespace spillway::fuzz {

struct Target {
  std::string_view name;
  /// Takes any bytes, and returns whether one of its parsers accepted them. A clear refusal is no
  /// finding. Any exception is one.
  bool (*read)(std::string_view bytes);
};

std::span<const Target> targets();

}  // namespace spillway::fuzz
