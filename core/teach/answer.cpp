#include "core/teach/answer.h"

#include <fmt/format.h>

#include "core/base/lines.h"
#include "core/teach/symbols.h"

namespace spillway::teach {
namespace {

constexpr std::size_t kMostBytes = std::size_t{4} << 20;

class Splitter {
 public:
  explicit Splitter(const WholeNames& names) : names_(names) {}

  Line run(std::string_view text, int number) && {
    next_.span = {number, 1};
    while (!text.empty() && line_.size() <= kMostWords) {
      const bool numbers = text.size() > 1 && text[0] == '#' && isDigit(text[1]) &&
                           !line_.empty() && line_.back().is({"issue", "line", "step", "cycle"});
      if ((text[0] == '#' && !numbers) || text.starts_with("//")) break;
      auto [symbol, size] = symbolAt(text);
      if (numbers) symbol = {};
      if (const std::string_view name = inWord_ ? "" : nameAt(text); !name.empty()) {
        symbol = {.letters = name};
        size = name.size();
      }
      if (text[0] == '.' && isFullStop(text)) symbol = {.pause = Pause::Stop};
      const std::string_view piece = text.substr(0, size);
      if (symbol.letters)
        addLetters(*symbol.letters, codePointCount(piece));
      else
        addGap(symbol, piece);
      next_.span.column += codePointCount(piece);
      text.remove_prefix(size);
    }
    // A list may be lettered, as in "a) simplify b".
    if (line_.size() > 2 && line_[0].ordinal && !line_[0].number()) line_.erase(line_.begin());
    if (line_.empty()) return {};
    // Commas part the cells of a row only where nothing stronger does.
    if (next_.cell == 0)
      for (std::size_t i = 0; i < line_.size(); ++i)
        line_[i].cell = commasBefore_[commasBefore_.size() - line_.size() + i];
    line_[0].sign = Sign::None;
    line_.back().ordinal = false;
    return std::move(line_);
  }

 private:
  /// The longest. A version's number, or a prime, may follow it.
  std::string_view nameAt(std::string_view text) const {
    constexpr std::size_t kLongest = 24;
    for (std::size_t size = names_.empty() ? 0 : std::min(kLongest, text.size()); size > 1; --size)
      if (names_.contains(text.substr(0, size))) return text.substr(0, size);
    return {};
  }

  /// A dot is part of a name, as in `t.1`, unless it ends a number or a word.
  bool isFullStop(std::string_view text) const {
    return !inWord_ || line_.back().number() || text.size() == 1 || text[1] == '.' ||
           !symbolAt(text.substr(1)).first.letters;
  }

  void addLetters(std::string_view letters, int width) {
    if (!inWord_ && letters.empty()) return;
    if (!inWord_) {
      next_.inParentheses = depth_ > 0;
      line_.push_back(next_);
      commasBefore_.push_back(commas_);
      next_ = {.span = next_.span, .cell = next_.cell};
    }
    inWord_ = true;
    line_.back().text += letters;
    line_.back().span.length += width;
  }

  void addGap(const Symbol& symbol, std::string_view piece) {
    const bool closes = piece == ")" || piece == "）";
    if (inWord_ && (closes || piece == ".")) {
      Word& word = line_.back();
      const bool alone = depth_ == 0 || word.opens;
      word.ordinal = word.number() ? alone && (word.sign == Sign::None || line_.size() == 1)
                                   : line_.size() == 1 && word.text.size() == 1;
    }
    inWord_ = false;
    if (symbol.sign != Sign::None && next_.sign != Sign::Equals) next_.sign = symbol.sign;
    next_.isAssigned = next_.isAssigned || piece == ":=" || piece == "←" || piece == "<-";
    next_.pause = std::max(next_.pause, symbol.pause);
    next_.cell += symbol.pause == Pause::Semicolon;
    inQuotes_ = inQuotes_ != (piece == "\"");
    commas_ += symbol.pause == Pause::Comma && !inQuotes_;
    if (symbol.bracket < 0 && next_.opens) {  // "{}" is a word.
      addLetters("∅", 0);
      inWord_ = false;
    }
    next_.opens = next_.opens || symbol.bracket > 0;
    depth_ = std::max(0, depth_ + (piece == "(" || piece == "（") - closes);
  }

  const WholeNames& names_;
  Line line_;
  Word next_;
  bool inWord_ = false;
  int depth_ = 0;
  bool inQuotes_ = false;
  int commas_ = 0;
  std::vector<int> commasBefore_;  // Each word.
};

}  // namespace

std::optional<int> Word::number() const {
  constexpr std::size_t kMostDigits = 9;
  if (text.empty() || text.size() > kMostDigits || !isDigit(text[0])) return std::nullopt;
  return parseInteger(text);
}

bool Word::is(std::initializer_list<std::string_view> keywords) const {
  return std::ranges::count(keywords, lowerCase(text)) > 0;
}

std::vector<Line> linesOf(std::string_view text, const WholeNames& names) {
  if (text.size() > kMostBytes)
    throw InputError({}, fmt::format("an answer may have at most {} MiB", kMostBytes >> 20));
  std::vector<Line> lines;
  std::size_t words = 0;
  for (int number = 1; !text.empty(); ++number) {
    Line line = Splitter(names).run(takeLine(text), number);
    words += line.size();
    if (words > kMostWords)
      throw InputError({number, 1}, fmt::format("an answer may have at most {} words", kMostWords));
    if (!line.empty()) lines.push_back(std::move(line));
  }
  return lines;
}

SourceSpan spanOf(const Word& first, const Word& last) {
  const auto [left, right] = std::ranges::minmax(first.span, last.span, {}, &SourceSpan::column);
  return {left.line, left.column, right.column + right.length - left.column};
}

bool hasAny(const Line& line, std::initializer_list<std::string_view> keywords) {
  return std::ranges::any_of(line, [&](const Word& word) { return word.is(keywords); });
}

std::ptrdiff_t numbersIn(const Line& line) {
  return std::ranges::count_if(line, [](const Word& word) { return word.number().has_value(); });
}

Topic guessTopic(const std::vector<Line>& lines) {
  // A heading may look like anything, so the later line settles a tie.
  std::map<Topic, int> votes;
  Topic best = &kAllocation;
  for (const Line& line : lines) {
    const std::span rest(std::ranges::find_if(line, [](const Word& w) { return !w.number(); }),
                         line.end());
    const auto topic = std::ranges::find_if(
        kTopics, [&](Topic t) { return !t->isAnalysis() && t->suggests(line, rest); });
    if (topic != kTopics.end() && ++votes[*topic] >= votes[best]) best = *topic;
  }
  return best;
}

}  // namespace spillway::teach
