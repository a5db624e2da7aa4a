// The signs that people type in an answer, or that their editors put there.
#pragma once

#include "core/teach/answer.h"

namespace spillway::teach {

/// What a piece of text stands for: letters of a word, or else something between words.
struct Symbol {
  std::optional<std::string_view> letters;
  Sign sign = Sign::None;
  Pause pause = Pause::None;
  int bracket = 0;  // 1 opens, and -1 closes.
};

/// The longest symbol that the text begins with, and its length. Any other byte is a letter.
std::pair<Symbol, std::size_t> symbolAt(std::string_view text);

}  // namespace spillway::teach
