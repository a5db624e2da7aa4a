// Graphs as people type them: an edge on each line, or a node and its neighbours. The tokens are
// those of textbook code, so its names, comments and typographic dashes serve here too.
#include <fmt/ranges.h>

#include <unordered_map>

#include "core/base/text.h"
#include "core/front/readers.h"
#include "core/front/refusals.h"
#include "core/front/textbook/grammar.h"

namespace spillway::front {
namespace {

using namespace textbook;

constexpr std::string_view kBrackets = "( ) [ ] { }";
constexpr std::string_view kHeadings = "edges interferences moves nodes vertices";

bool isNode(const Token& token) { return token.isName() || token.isNumber(); }

bool statesK(Phrase line) {
  return line.size() == 3 && line[2].isNumber() &&
         (line[0].is("k") ? line[1].is("=") : line[0].is("registers") && line[1].is(":"));
}

/// `a b` or `a,b`.
bool isBarePair(Phrase line) {
  return (line.size() == 2 || (line.size() == 3 && line[1].is(","))) && isNode(line[0]) &&
         isNode(line.back());
}

/// `a b c d`. With numbers it could be an edge and its weight, or a row of a matrix.
bool isBareList(Phrase line) {
  return line.size() > 2 && std::ranges::all_of(line, [](const Token& token) {
           return token.isName() && !isWord(token);
         });
}

/// Whether it has the shape of some edges, or of a node and its neighbours.
bool looksLikeEdges(Phrase line) {
  if (isBarePair(line)) return !isCapitalised(line[0]) && !line[0].isAny("push pop inc dec");
  const bool isJoined = tokenAt(line, 1).isAny("- => : <-") &&
                        (!isCapitalised(line[0]) || (!line[1].is(":") && wordsInARow(line) == 0));
  const bool isListed =
      line[0].isAny("( [ {") && letterMarkLength(line) == 0 && mentions(line, ",");
  return isBareList(line) || ((isJoined || isListed) && std::ranges::count_if(line, isNode) > 1 &&
                              (mentions(line.first(2), ":") || !looksLikeSentence(line)));
}

bool isProse(Phrase line) {
  return !looksLikeEdges(line) && !line[0].isAny(kHeadings) && looksLikeSentence(line);
}

/// The next line, with no bullet or quotes, `->` for `-->`, and `a: {b, c}` for `a = {b, c}`.
Line readPlainLine(Cursor& cursor) {
  Line line = readLine(cursor);
  if (std::ranges::none_of(line, isNode)) return line;
  std::erase_if(line, [](const Token& token) { return token.is("\""); });
  if (line[0].isAny("- •")) line.erase(line.begin());
  if (tokenAt(line, 1).is("-") && tokenAt(line, 2).is("=>")) line.erase(line.begin() + 1);
  if (tokenAt(line, 1).is("=") && tokenAt(line, 2).isAny("{ ∅")) line[1].text = ":";
  if (line[0].text == "E" && tokenAt(line, 1).is(":") && tokenAt(line, 3).isAny("( {"))
    line[0].text = "edges";
  return line;
}

class Reader {
 public:
  Reader(std::string_view text, Notes& notes) : notes_(notes) {
    checkFileSize(text);
    Cursor cursor(text);
    std::int64_t tokens = 0;
    for (Line line = readPlainLine(cursor); !line.empty(); line = readPlainLine(cursor)) {
      checkTokenCount(tokens += std::ssize(line), line[0].span);
      if (!lines_.empty() && lines_.back()[0].text == "V" && line[0].is("edges"))
        lines_.back()[0].text = "nodes";
      lines_.push_back(std::move(line));
    }
  }

  GraphFile run() && {
    std::span<const Line> lines = withoutProse();
    if (!lines.empty() && isTitle(lines)) lines = skipFirst(lines, "a title");
    if (!lines.empty() && isHeader(lines)) lines = skipFirst(lines, "a header");
    for (const Line& line : lines) read(line);
    if (graph_.nodes.empty()) throw InputError({1, 1, 1}, "the file has no graph");
    if (loops_ > 0)
      notes_.push_back(
          {firstLoop_, fmt::format("ignoring {} from a node to itself", counted(loops_, "edge"))});
    if (const auto stated = kStatedIn(prose_); stated && !graph_.k) {
      graph_.k = stated->first;
      notes_.push_back({stated->second, fmt::format("taking {} as the default K", *graph_.k)});
    }
    fixRegisters();
    return std::move(graph_);
  }

 private:
  enum class Section { Edges, Moves, Nodes };

  /// Leaves out the last sentence above the edges with all before it, and likewise below them.
  std::span<const Line> withoutProse() {
    const auto isData = [](const Line& line) {
      return looksLikeEdges(line) || line[0].isAny(kHeadings);
    };
    auto first = std::ranges::find_if(lines_, isData);
    if (first == lines_.end()) return lines_;
    auto end = std::find_if(lines_.rbegin(), lines_.rend(), isData).base();
    while (first != lines_.begin() && !isProse(first[-1])) --first;
    while (end != lines_.end() && !isProse(*end)) ++end;
    noteLeftOut({lines_.begin(), first}, true, notes_);
    noteLeftOut({end, lines_.end()}, false, notes_);
    prose_.assign(lines_.begin(), first);
    prose_.insert(prose_.end(), end, lines_.end());
    return {first, end};
  }

  std::span<const Line> skipFirst(std::span<const Line> lines, std::string_view what) {
    notes_.push_back(
        {spanOf(lines[0]), fmt::format("this line is not an edge, so it was skipped as {}", what)});
    return lines.subspan(1);
  }

  static bool isMentionedLater(const Token& name, std::span<const Line> lines) {
    return std::ranges::any_of(lines.subspan(1), [&](const Line& line) {
      return std::ranges::count(line, name.text, &Token::text) > 0;
    });
  }

  static bool isTitle(std::span<const Line> lines) {
    const Phrase line = lines[0];
    return lines.size() > 1 && !sectionOf(line) && !statesK(line) && isWord(line[0]) &&
           (isCapitalised(line[0]) || (line.size() > 2 && isWord(line[1]))) &&
           !tokenAt(line, 1).isAny("- => , :") && !isMentionedLater(line[0], lines);
  }

  /// The names of a spreadsheet's columns, or the numbers of nodes and of edges.
  bool isHeader(std::span<const Line> lines) {
    const Phrase line = lines[0];
    if (!isBarePair(line)) return false;
    if (line[0].isAny("source src from node1") && line.back().isAny("target dst to node2"))
      return true;
    const std::optional<std::int64_t> nodes = parseInteger(line[0].text);
    const auto isWithin = [&](const Line& edge) {
      const auto fits = [&](const Token& end) {
        return end.isNumber() && parseInteger(end.text) <= nodes;
      };
      return isBarePair(edge) && fits(edge[0]) && fits(edge.back());
    };
    return nodes && lines.size() > 1 && parseInteger(line.back().text) == std::ssize(lines) - 1 &&
           std::ranges::all_of(lines.subspan(1), isWithin);
  }

  static std::optional<Section> sectionOf(Phrase line) {
    if (line.size() > 1 && !line[1].isAny(": =")) return std::nullopt;
    if (line[0].isAny("edges interferences")) return Section::Edges;
    if (line[0].is("moves")) return Section::Moves;
    if (line[0].isAny("nodes vertices")) return Section::Nodes;
    return std::nullopt;
  }

  void read(Phrase line) {
    if (statesK(line)) {
      if (graph_.k) throw InputError(line[0].span, "K is given twice");
      graph_.k = checkedK(parseInteger(line[2].text), line[2].span);
      return;
    }
    const std::optional<Section> heading = sectionOf(line);
    if (heading) {
      section_ = *heading;
      line = line.subspan(std::min<std::size_t>(2, line.size()));
    }
    if (line.empty()) return;
    if (!heading && section_ == Section::Nodes && mentions(line, "- => : ("))
      section_ = Section::Edges;

    Tokens tokens(line);
    if (section_ == Section::Nodes)
      readList(tokens);
    else if (isBarePair(line))
      join(line[0], line.back());
    else if (isBareList(line) || tokens.peek(1).is(":") ||
             (tokens.peek(1).is("=>") && !mentions(line.subspan(2), "=>")))
      readNeighbours(tokens);
    else if (line.size() == 1)
      node(readNode(tokens));
    else
      readEdges(tokens);
  }

  static Token readNode(Tokens& tokens) {
    if (!isNode(tokens.peek())) tokens.failExpecting("the name of a node");
    return tokens.take();
  }

  std::vector<Token> readList(Tokens& tokens) {
    std::vector<Token> names;
    if (tokens.rest().size() == 1) tokens.accept("- none");
    while (!tokens.atEnd()) {
      if (tokens.accept(kBrackets) || tokens.accept(", ; ∅")) continue;
      names.push_back(readNode(tokens));
      node(names.back());
    }
    return names;
  }

  /// `a: b c d`, `a -> {b, c, d}` or `a b c d`.
  void readNeighbours(Tokens& tokens) {
    const Token first = readNode(tokens);
    node(first);
    tokens.accept(": =>");
    for (const Token& other : readList(tokens)) join(first, other);
  }

  /// `a -- b -- c, d - e` or `{(a, b), (b, c)}`.
  void readEdges(Tokens& tokens) {
    while (!tokens.atEnd()) {
      if (tokens.peek().isAny("( [ {") && tokens.peek(2).is(",") && tokens.peek(4).isAny(") ] }")) {
        tokens.take();
        const Token first = readNode(tokens);
        tokens.take();
        join(first, readNode(tokens));
      } else if (!tokens.accept(kBrackets) && !tokens.accept(", ;")) {
        readPath(tokens);
      }
    }
  }

  void readPath(Tokens& tokens) {
    Token last = readNode(tokens);
    if (tokens.peek().is("<-"))
      throw InputError(tokens.peek().span,
                       "this arrow could be an edge or a move; write 'a -- b', and put moves "
                       "after a line 'moves:'");
    if (!tokens.peek().isAny("- =>"))
      tokens.failExpecting("an edge, as in 'a -- b', or a node's neighbours, as in 'a: b c'");
    while (tokens.peek().isAny("- =>")) {
      while (tokens.accept("- =>")) {
      }
      const Token next = readNode(tokens);
      join(last, next);
      last = next;
    }
  }

  int node(const Token& name) {
    const auto [place, isNew] = places_.try_emplace(name.text, graph_.nodes.size());
    if (isNew) graph_.nodes.push_back({.name = std::string(name.text), .span = name.span});
    checkNodeCount(std::ssize(graph_.nodes), name.span);
    return place->second;
  }

  void join(const Token& first, const Token& second) {
    const int a = node(first);
    const int b = node(second);
    if (section_ == Section::Moves)
      graph_.moves.push_back({a, b});
    else if (a != b)
      graph_.edges.push_back({a, b});
    else if (loops_++ == 0)
      firstLoop_ = first.span;
  }

  /// As in code, r1 and r2 among other names are machine registers.
  void fixRegisters() {
    std::vector<std::string> names;
    for (const GraphFile::Node& node : graph_.nodes)
      if (isRegisterName(node.name)) names.push_back(node.name);
    if (names.empty() || names.size() == graph_.nodes.size()) return;
    std::ranges::stable_sort(names, naturalLess);
    for (const std::string& name : names) graph_.nodes[places_.at(name)].precolour = name;
    const bool setsK = !graph_.k && (graph_.k = kNamedBy(names));
    notes_.push_back(
        {graph_.nodes[places_.at(names[0])].span,
         fmt::format("taking {} as precoloured{}", fmt::join(names, ", "),
                     setsK ? fmt::format(", and {} as the default K", *graph_.k) : "")});
  }

  Notes& notes_;
  std::vector<Line> lines_;
  std::vector<Line> prose_;
  GraphFile graph_{.name = "graph"};
  std::unordered_map<std::string_view, int> places_;
  Section section_ = Section::Edges;
  std::int64_t loops_ = 0;
  SourceSpan firstLoop_;
};

}  // namespace

GraphFile readEdgeList(std::string_view text, Notes& notes) { return Reader(text, notes).run(); }

bool beginsEdgeList(std::string_view text) try {
  constexpr int kGlance = 100;  // Lines.
  Cursor cursor(text);
  int edges = 0;
  int others = 0;
  for (int i = 0; i < kGlance; ++i) {
    const Line line = readPlainLine(cursor);
    if (line.empty()) break;
    if (statesK(line)) continue;
    if (line[0].isAny(kHeadings) && tokenAt(line, 1).isAny(": =")) {
      edges +=
          mentions(line, ": { ( [") && mentions(line, "- ,") && !line.back().isNumber() ? 2 : 0;
      continue;
    }
    if (isProse(line)) continue;
    const Token first = tokenAt(afterLabels(line), 0);
    const bool isBothWays = tokenAt(line, 1).is("<-") && tokenAt(line, 2).is(">");
    const bool isCode = (beginsAsInstruction(line) && !first.isAny("{ }") && !isBothWays) ||
                        (isKeyword(first) && i > 0) ||
                        (!line[0].is(";") && tryReading(upTo(line, ";")) == Reading::Instruction);
    if (isCode) return false;
    // Two words alone are more likely a title or a slip than a graph of one edge.
    if (looksLikeEdges(line))
      edges += isBarePair(line) || isBareList(line) ? 1 : 2;
    else if (std::ranges::count_if(line, isNode) > 1 && i > 0)
      others += 2;
  }
  return edges >= 2 && edges >= others;
} catch (const InputError&) {  // The reader of code will report it.
  return false;
}

}  // namespace spillway::front
