// Splits a line into atoms, and reads a blank's items from those.
#include "core/teach/analysis/form.h"
#include "core/teach/symbols.h"

namespace spillway::teach {
namespace {

constexpr std::string_view kOperators = "+*/%&^<>!?.@";

bool isOperator(const Atom& atom) {
  return !atom.isWord && (atom.is({"-", "→"}) ||
                          (atom.text != "." && kOperators.find(atom.text) != std::string::npos));
}
bool isProse(const Atom& atom) {
  return atom.text.size() > 3 && std::ranges::none_of(atom.text, isDigit);
}
bool isBinder(const Atom& atom) { return atom.is({"=", ":", "→", "∈"}); }

std::string joined(Atoms atoms) {
  std::string text;
  for (std::size_t i = 0; i < atoms.size(); ++i)
    text += (i > 0 && atoms[i].isWord && atoms[i - 1].isWord ? " " : "") + atoms[i].text;
  return text;
}

/// What a piece of text is as an atom, if it is no part of a word. Empty: it is only a gap.
std::optional<std::string> signOf(std::string_view piece, const Symbol& symbol) {
  if (piece.size() == 1 && kOperators.find(piece) != std::string::npos) return std::string(piece);
  if (symbol.letters) return symbol.letters == "∅" ? std::optional<std::string>("∅") : std::nullopt;
  if (symbol.bracket != 0)
    return std::string(piece.size() == 1 ? piece : symbol.bracket > 0 ? "{" : "}");
  if (symbol.pause != Pause::None) return symbol.pause == Pause::Comma ? "," : ";";
  return std::array{"", "=", "→", "-", ":"}.at(static_cast<int>(symbol.sign));
}

std::string valueIn(Atoms atoms) {
  if (atoms.size() > 1 && atoms[0].is({"phi", "φ", "line"}) && atoms[1].isWord)
    atoms = atoms.subspan(1);
  std::string text;
  for (std::size_t i = 0; i < atoms.size(); ++i) {
    const bool isRemark =
        atoms[i].isWord && i > 0 && (atoms[i - 1].isWord || atoms[i - 1].is({"]"}));
    if (isRemark || (i > 0 && i + 1 < atoms.size() && atoms[i].is({"(", ","}) &&
                     isProse(atoms[i + 1]) && !atoms[i + 1].is({"infinity"})))
      break;
    text += atoms[i].is({"inf", "infinity", "oo"}) ? "∞" : atoms[i].text;
  }
  text.erase(text.find_last_not_of(",;.{}()") + 1);
  return text.erase(0, text.find_first_not_of("{:="));
}

}  // namespace

std::vector<Atom> atomsOf(std::string_view line, int number) {
  constexpr auto kOwnSigns =
      std::to_array<std::pair<std::string_view, std::string_view>>({{"×", "*"},
                                                                    {"·", "*"},
                                                                    {"∗", "*"},
                                                                    {"∞", "∞"},
                                                                    {"∈", "∈"},
                                                                    {"⊤", "⊤"},
                                                                    {"⊥", "⊥"},
                                                                    {"∅", "∅"},
                                                                    {"**", ""},
                                                                    {"<-", "<-"}});
  std::vector<Atom> atoms;
  std::vector<int> commas;
  Atom next{.span = {number, 1}};
  bool isQuoted = false;  // Between single quotes, whose end is then no prime.
  for (int depth = 0, commaCount = 0, inQuotes = 0;
       !line.empty() && line[0] != '#' && !line.starts_with("//");) {
    auto [symbol, size] = symbolAt(line);
    std::optional<std::string> sign = signOf(line.substr(0, size), symbol);
    for (const auto& [spelling, plain] : kOwnSigns)
      if (line.starts_with(spelling)) sign = plain, size = spelling.size();
    if (sign == "<-") sign = "=";
    if (symbol.letters == "'" && (!next.isWord || isQuoted)) isQuoted = !isQuoted, sign = "";
    const int width = codePointCount(line.substr(0, size));
    if (!sign && next.isWord) {
      atoms.back().text += *symbol.letters;
      atoms.back().span.length += width;
    } else if (const std::string text = sign ? *sign : std::string(*symbol.letters);
               !text.empty()) {
      atoms.push_back({text, {number, next.span.column, width}, !sign, next.cell});
      commas.push_back(commaCount);
      next.isWord = !sign;
    }
    next.isWord = next.isWord && !sign;
    depth = std::max(0, depth + symbol.bracket);
    inQuotes ^= line[0] == '"' ? 1 : 0;
    next.cell += sign == ";" && depth == 0 ? 1 : 0;
    commaCount += sign == "," && depth == 0 && inQuotes == 0 ? 1 : 0;
    next.span.column += width;
    line.remove_prefix(size);
  }
  // Commas part the cells of a row only where nothing stronger does.
  for (std::size_t i = 0; next.cell == 0 && i < atoms.size(); ++i) atoms[i].cell = commas[i];
  return atoms;
}

Phrases::Phrases(const Strings& names) {
  for (const std::string& name : names) add(name, name);
}

void Phrases::add(const std::string& spelling, const std::string& name) {
  const std::vector<Atom> atoms = atomsOf(spelling);
  longest_ = std::max(longest_, atoms.size());
  if (!exact_.try_emplace(joined(atoms), name).second) return;
  const auto [entry, isNew] = loose_.try_emplace(lowerCase(joined(atoms)), name);
  if (entry->second != name) entry->second.reset();
}

std::optional<std::string> Phrases::take(Atoms& atoms) const {
  for (std::size_t size = std::min(longest_, atoms.size()); size > 0; --size) {
    const std::string text = joined(atoms.first(size));
    const auto loose = loose_.find(lowerCase(text));
    if (loose == loose_.end() || (!loose->second && !exact_.contains(text))) continue;
    atoms = atoms.subspan(size);
    return exact_.contains(text) ? exact_.at(text) : loose->second;
  }
  return std::nullopt;
}

ItemReader listOf(Phrases names) {
  return [names = std::move(names)](Atoms atoms) {
    Strings items;
    while (!atoms.empty()) {
      if (std::optional<std::string> name = names.take(atoms)) {
        items.push_back(std::move(*name));
        continue;
      }
      std::size_t size = 1;
      if (atoms[0].isWord && !atoms[0].is({"none", "empty", "nothing", "and"})) {
        if (isProse(atoms[0])) break;
        while (size + 1 < atoms.size() && isOperator(atoms[size]) && atoms[size + 1].isWord)
          size += 2;
        items.push_back(joined(atoms.first(size)));
      }
      atoms = atoms.subspan(size);
    }
    return items;
  };
}

ItemReader valueBy(Meaning meaning) {
  return [meaning = std::move(meaning)](Atoms atoms) {
    const std::string text = valueIn(atoms);
    const std::optional<std::string> value = text.empty() ? std::nullopt : meaning("", text);
    return value ? Strings{*value} : Strings();
  };
}

ItemReader pairsOf(Phrases names, Meaning meaning) {
  return [names = std::move(names), meaning = std::move(meaning)](Atoms atoms) {
    Strings items;
    std::optional<std::string> name;
    std::size_t value = 0;  // Where that of `name` begins.
    for (std::size_t i = 0; i <= atoms.size(); ++i) {
      Atoms rest = atoms.subspan(i);
      std::optional<std::string> next = names.take(rest);
      if (!next && rest.size() > 1 && rest[0].isWord && !isDigit(rest[0].text[0]) &&
          rest[1].is({"="}))
        next = std::exchange(rest, rest.subspan(1))[0].text;
      const bool begins =
          next && !rest.empty() &&
          (isBinder(rest[0]) || (i > 0 && atoms[i - 1].is({"("}) && rest[0].is({","})));
      if (!name && i < atoms.size() && atoms[i].is({"unreached", "unreachable"}))
        return Strings{"unreached"};
      if (!begins && i < atoms.size()) continue;
      if (const auto spelled =
              name ? meaning(*name, valueIn(atoms.subspan(value, i - value))) : std::nullopt)
        items.push_back(*name + " = " + *spelled);
      if (!begins) break;
      name = next;
      value = atoms.size() - rest.size() + 1;
      i = value - 1;
    }
    return items;
  };
}

}  // namespace spillway::teach
