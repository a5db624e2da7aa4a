// cgraph cannot be interrupted, and some short texts make it do a great deal: `{a b} -- {c d}`
// joins every pair, a node is entered in each subgraph around it, and each new attribute is added
// to every node. So these are counted here.
#include "views/graphviz/dot_tokens.h"

#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "core/base/text.h"
#include "core/front/cursor.h"
#include "core/front/refusals.h"

namespace spillway::graphviz {
namespace {

using namespace front;

constexpr std::string_view kNoBreakSpace = "\u00A0";
constexpr std::int64_t kLongestId = 65'536;  // cgraph takes quadratic time over one name.
constexpr std::int64_t kMostAttributes = 200;
constexpr std::int64_t kMostEntries = limits::kNodes;
constexpr std::int64_t kMostValues = 20 * kMostEntries;

bool isWordByte(char c) { return isLetter(c) || isDigit(c) || c == '_' || c == '.' || (c & 0x80); }

void skipSpaceAndComments(Cursor& cursor) {
  for (cursor.skipWhile(isSpace); !cursor.atEnd(); cursor.skipWhile(isSpace)) {
    const SourceSpan start = cursor.here();
    if (cursor.skip("#") || cursor.skip("//")) {
      cursor.skipRestOfLine();
    } else if (cursor.skip("/*")) {
      for (; !cursor.skip("*/"); cursor.advance())
        if (cursor.atEnd()) throw InputError(start, "this comment is never closed");
    } else if (!cursor.skip(kNoBreakSpace)) {
      return;
    }
  }
}

/// `"..."`, or `<...>` with its angle brackets balanced.
void skipString(Cursor& cursor) {
  const SourceSpan start = cursor.here();
  const bool isQuoted = cursor.peek() == '"';
  cursor.advance();
  for (int open = 1; open > 0; cursor.advance()) {
    if (isQuoted && cursor.skip("\\") && cursor.peek() != '\0') continue;
    if (cursor.peek() == '\0') throw InputError(start, "this string is never closed");
    if (cursor.peek() == (isQuoted ? '"' : '>')) --open;
    if (cursor.peek() == '<' && !isQuoted) ++open;
  }
}

/// DOT would silently take `t.1` or `2a` for two names.
void checkWord(const DotToken& word) {
  std::string_view text = word.text;
  const bool isNumber = isDigit(text[0]) || text[0] == '-' || text[0] == '.';
  if (text[0] == '-') text.remove_prefix(1);
  const auto dots = std::ranges::count(text, '.');
  const auto digits = std::ranges::count_if(text, isDigit);
  if (isNumber ? digits > 0 && dots <= 1 && digits + dots == std::ssize(text) : dots == 0) return;
  throw InputError(word.span, fmt::format("in DOT, the name {} needs double quotes around it",
                                          quote(word.text)));
}

DotToken readToken(Cursor& cursor) {
  const Cursor start = cursor;
  const auto token = [&](bool isId) {
    return DotToken{cursor.textFrom(start), cursor.spanFrom(start), isId};
  };
  const char first = cursor.peek();
  if (cursor.skip("--") || cursor.skip("->")) return token(false);
  if (first == '"' || first == '<') {
    skipString(cursor);
    return token(true);
  }
  cursor.advance();
  if (isWordByte(first) || (first == '-' && (isDigit(cursor.peek()) || cursor.peek() == '.'))) {
    cursor.skipWhile(
        [&](char c) { return isWordByte(c) && !cursor.rest().starts_with(kNoBreakSpace); });
    checkWord(token(true));
    return token(true);
  }
  if (std::string_view("{}[]=;,:+").find(first) == std::string_view::npos)
    throw InputError(start.here(),
                     fmt::format("this is not valid DOT: unexpected {}", quote(token(false).text)));
  return token(false);
}

/// Returns how many different attributes there are.
std::int64_t checkNamesAndAttributes(const std::vector<DotToken>& tokens) {
  std::unordered_set<std::string_view> attributes;
  std::int64_t length = 0;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const bool isJoined = tokens[i].text == "+" || (i > 0 && tokens[i - 1].text == "+");
    length = (isJoined ? length : 0) + std::ssize(tokens[i].text);
    refuseAbove(kLongestId, length, "bytes in one name or string", tokens[i].span);
    if (i > 0 && tokens[i].text == "=") attributes.insert(tokens[i - 1].text);
    refuseAbove(kMostAttributes, std::ssize(attributes), "different attributes", tokens[i].span);
  }
  return std::ssize(attributes);
}

/// Finds an upper bound on the nodes and edges that the text makes.
class PartCounter {
 public:
  explicit PartCounter(std::int64_t attributes) : attributes_(attributes) {}

  void count(const std::vector<DotToken>& tokens) {
    bool inAttributes = false;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      const DotToken& token = tokens[i];
      const std::string_view previous = i > 0 ? tokens[i - 1].text : "";
      if (token.text == "[" || token.text == "]") inAttributes = token.text == "[";
      if (inAttributes || previous == ":") continue;

      const bool isHeading = isSubgraph(token.text) || isSubgraph(previous);
      if (token.text == "{")
        open(i >= 2 && isSubgraph(tokens[i - 2].text) ? tokens[i - 1].contents() : "", token.span);
      else if (token.text == "}" && scopes_.size() > 1)
        close(token.span);
      else if (token.text == "--" || token.text == "->")
        scopes_.back().pendingTails = scopes_.back().side;
      else if (token.isId && !isHeading && previous != "+")
        addNode(token, previous == ",");
    }
  }

 private:
  struct Scope {
    std::string_view name;
    std::int64_t nodes = 0;         // Mentioned in it, repeats included.
    std::int64_t side = 0;          // In the latest node list or subgraph,
    std::int64_t tails = 0;         // and in the one that an edge operator joins it to.
    std::int64_t pendingTails = 0;  // Likewise for the next.
  };

  static bool isSubgraph(std::string_view word) { return lowerCase(word) == "subgraph"; }

  void open(std::string_view name, SourceSpan span) {
    checkNesting(std::ssize(scopes_), span);
    refuseAbove(limits::kFunctions, ++graphs_, "graphs and subgraphs in the file", span);
    if (scopes_.size() == 1) known_ = decltype(known_)();
    scopes_.push_back({.name = name, .nodes = name.empty() ? 0 : named_[name]});
  }

  void close(SourceSpan span) {
    const Scope closed = scopes_.back();
    scopes_.pop_back();
    named_[closed.name] = closed.nodes;
    addSide(closed.nodes, false, span);
  }

  void addNode(const DotToken& name, bool continuesList) {
    const bool isInSubgraph = scopes_.size() > 2;
    if (isInSubgraph || known_.insert(name.contents()).second) addParts(1, name.span);
    addSide(1, continuesList, name.span);
  }

  void addParts(std::int64_t count, SourceSpan span) {
    refuseAbove(kMostEntries, entries_ += count * (std::ssize(scopes_) - 1),
                "nodes and edges, counting each in every subgraph that holds it", span);
    refuseAbove(kMostValues, values_ += count * attributes_,
                "values, counting every attribute for every node and edge", span);
  }

  void addSide(std::int64_t nodes, bool continuesList, SourceSpan span) {
    Scope& scope = scopes_.back();
    if (!continuesList) {
      scope.tails = std::exchange(scope.pendingTails, 0);
      scope.side = 0;
    }
    scope.side = std::min<std::int64_t>(scope.side + nodes, limits::kNodes);
    scope.nodes = std::min<std::int64_t>(scope.nodes + nodes, limits::kNodes);
    addParts(scope.tails * nodes, span);
  }

  std::vector<Scope> scopes_{1};
  std::unordered_map<std::string_view, std::int64_t> named_;  // A subgraph can be reopened.
  std::unordered_set<std::string_view> known_;                // The nodes of this graph.
  std::int64_t attributes_;
  std::int64_t graphs_ = 0;
  std::int64_t entries_ = 0;
  std::int64_t values_ = 0;
};

}  // namespace

std::string_view DotToken::contents() const {
  return text[0] == '"' || text[0] == '<' ? text.substr(1, text.size() - 2) : text;
}

std::vector<DotToken> scanDot(std::string_view text) {
  checkFileSize(text);
  std::vector<DotToken> tokens;
  Cursor cursor(text);
  for (skipSpaceAndComments(cursor); !cursor.atEnd(); skipSpaceAndComments(cursor)) {
    tokens.push_back(readToken(cursor));
    checkTokenCount(std::ssize(tokens), tokens.back().span);
  }
  PartCounter(checkNamesAndAttributes(tokens)).count(tokens);
  return tokens;
}

}  // namespace spillway::graphviz
