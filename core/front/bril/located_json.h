// JSON in which every value remembers its place, and every number its digits.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/diagnostic.h"
#include "core/base/limits.h"

namespace spillway::front::bril {

struct Json {
  enum class Kind { Null, Bool, Number, String, Array, Object };

  Kind kind = Kind::Null;
  SourceSpan span;             // Only the opening bracket, if it goes on over several lines.
  std::string text;            // A string's contents, or any other scalar as it is written.
  std::vector<Json> children;  // An array's elements, or an object's keys and values in turn.

  /// An object's value for the key, unless that is absent or null.
  const Json* find(std::string_view key) const;
};

/// Keys count as values. Throws InputError.
Json parseJson(std::string_view text, int mostValues = limits::kTokens);

}  // namespace spillway::front::bril
