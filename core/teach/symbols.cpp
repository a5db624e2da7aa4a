#include "core/teach/symbols.h"

#include <map>

namespace spillway::teach {
namespace {

const std::map<std::string_view, Symbol>& symbols() {
  static const auto table = [] {
    std::map<std::string_view, Symbol> all;
    const auto add = [&](std::string_view spellings, const Symbol& symbol) {
      for (const std::string_view spelling : splitWords(spellings, " ")) all[spelling] = symbol;
    };
    // The private characters are what Word's symbol fonts leave in plain text.
    add("= := ≔ ＝ <- <-- <– <— ← ⟵ ⇐ 🡨 \uf0df \uf0ac", {.sign = Sign::Equals});
    add("> -> --> –> —> => ==> → ⟶ ⇒ ➔ ➜ ↦ 🡪 \uf0e0 \uf0e8 \uf0ae", {.sign = Sign::Arrow});
    add("- ‐ ‑ ‒ – — ― − ─ <-> <--> ↔ ⟷ ~", {.sign = Sign::Dash});
    add(": ：", {.sign = Sign::Colon});
    add(", ， 、", {.pause = Pause::Comma});
    add("; ； | \t", {.pause = Pause::Semicolon});
    add("( （ [ { ｛ ⟨", {.bracket = 1});
    add(") ） ] } ｝ ⟩", {.bracket = -1});
    add("\" “ ” „ « » ` * \\ ! ? … • ◦ ▪ ▫ ‣ ⁃ ∙ ● ○ ■ □ ◆ ➢ ✓ ✔ § \uf0b7 \uf0a7 \uf0d8 \uf0fc",
        {});
    add("\v \f \u00a0 \u2002 \u2003 \u2007 \u2009 \u200a \u2028 \u202f \u3000", {});
    all[" "] = {};
    add("_{ \u00ad \u200b \u200c \u200d \u200e \u200f \u2060 \ufeff", {.letters = ""});
    add("‘ ’ ‚ ′", {.letters = "'"});
    add("Ø ø ⌀ φ ϕ Φ \uf0c6", {.letters = "∅"});
    for (const std::string_view digits : {"₀ ₁ ₂ ₃ ₄ ₅ ₆ ₇ ₈ ₉", "⁰ ¹ ² ³ ⁴ ⁵ ⁶ ⁷ ⁸ ⁹"})
      for (std::size_t i = 0; const std::string_view digit : splitWords(digits, " "))
        all[digit] = {.letters = std::string_view("0123456789").substr(i++, 1)};
    return all;
  }();
  return table;
}

}  // namespace

std::pair<Symbol, std::size_t> symbolAt(std::string_view text) {
  constexpr std::size_t kLongest = 4;
  if (text[0] == ' ') return {{}, 1};
  if (!isDigit(text[0]) && (text[0] < 'a' || text[0] > 'z'))
    for (std::size_t size = std::min(kLongest, text.size()); size > 0; --size)
      if (const auto found = symbols().find(text.substr(0, size)); found != symbols().end())
        return {found->second, size};
  return {{.letters = text.substr(0, 1)}, 1};
}

}  // namespace spillway::teach
