// cgraph does the parsing. It is handed the text one token at a time, so when it complains, the
// token at fault is the last one that it was given.
#include "views/graphviz/dot_reader.h"

#include <map>
#include <set>
#include <tuple>
#include <unordered_map>

#include "core/base/text.h"
#include "core/front/cursor.h"
#include "core/front/refusals.h"
#include "views/graphviz/dot_tokens.h"
#include "views/graphviz/library.h"

namespace spillway::graphviz {
namespace {

using front::GraphFile;
using front::quote;

// cgraph forgets a name that begins with `%`, as Bril's names may, and makes one up. So a string
// that begins that way is given a first character that is dropped again afterwards.
constexpr char kShield = '\x01';

std::string shielded(const DotToken& token) {
  std::string text(token.text);
  if (token.contents().starts_with('%')) text.insert(1, 1, kShield);
  return text;
}

std::string unshielded(std::string text) {
  std::erase(text, kShield);
  return text;
}

std::string settingOf(void* object, const char* attribute) {
  return unshielded(attributeOf(object, attribute));
}

/// What cgraph reads from. It runs dry at the first complaint.
struct Feed {
  const LibraryLock& lock;
  std::span<const DotToken> tokens;
  std::size_t given = 0;
  std::string pending;  // The rest of the last token given.
  bool exhausted = false;

  static int read(void* channel, char* buffer, int size) {
    Feed& feed = *static_cast<Feed*>(channel);
    if (!feed.lock.messages().empty()) return 0;
    if (feed.pending.empty()) {
      feed.exhausted = feed.given == feed.tokens.size();
      if (feed.exhausted) return 0;
      // The space shows that the token has ended, so cgraph need not look at the next.
      feed.pending = shielded(feed.tokens[feed.given++]) + ' ';
      const bool isAttribute =
          feed.given < feed.tokens.size() && feed.tokens[feed.given].text == "=";
      if (isAttribute) feed.pending = lowerCase(feed.pending);
    }
    const std::size_t count = feed.pending.copy(buffer, size);
    feed.pending.erase(0, count);
    return static_cast<int>(count);
  }
};

struct ParsedGraph {
  GraphHandle graph;
  std::span<const DotToken> tokens;
};

[[noreturn]] void failToParse(const Feed& feed) {
  const DotToken& token = feed.tokens[feed.given - 1];
  if (feed.lock.messages().find("memory exhausted") != std::string::npos)
    throw InputError(token.span, "this statement is too long for Graphviz; split it into several");
  if (feed.exhausted) throw InputError(token.span, "the file ends before the graph does");
  throw InputError(token.span,
                   fmt::format("this is not valid DOT: unexpected {}", quote(token.text)));
}

/// Reads to the end of the input, since cgraph would keep what is left for its next caller.
std::vector<ParsedGraph> parse(const LibraryLock& lock, std::span<const DotToken> tokens) {
  static Agiodisc_t input = {Feed::read, AgIoDisc.putstr, AgIoDisc.flush};
  static Agdisc_t discipline = AgDefaultDisc;
  discipline.io = &input;
  Feed feed{lock, tokens};
  std::vector<ParsedGraph> graphs;
  std::size_t first = 0;
  while (Agraph_t* graph = agread(&feed, &discipline)) {
    graphs.push_back({GraphHandle(graph), tokens.subspan(first, feed.given - first)});
    first = feed.given;
  }
  if (!lock.messages().empty()) failToParse(feed);
  return graphs;
}

class GraphConverter {
 public:
  explicit GraphConverter(const ParsedGraph& parsed)
      : graph_(parsed.graph.get()), start_(parsed.tokens[0].span) {
    const std::span<const DotToken> tokens = parsed.tokens;
    for (std::size_t i = 1; i + 1 < tokens.size(); ++i) {
      if (tokens[i - 1].text == "=")
        settings_.try_emplace({lowerCase(tokens[i - 2].contents()), tokens[i].contents()},
                              tokens[i].span);
      else if (tokens[i].isId && tokens[i + 1].text != "=")
        mentions_.try_emplace(tokens[i].contents(), tokens[i].span);
    }
  }

  GraphFile run(Notes& notes) {
    const std::string name = agnameof(graph_);
    const bool isAnonymous = name.empty() || name[0] == '%';
    file_.name = isAnonymous ? "graph" : unshielded(name);
    readMachine();
    readPairs();

    std::vector<Agedge_t*> edges;
    for (Agnode_t* node = agfstnode(graph_); node; node = agnxtnode(graph_, node)) {
      addNode(node);
      for (Agedge_t* edge = agfstout(graph_, node); edge; edge = agnxtout(graph_, edge))
        edges.push_back(edge);
    }
    nameByLabels();
    std::ranges::stable_sort(edges, {},
                             [](Agedge_t* edge) -> std::uint64_t { return AGSEQ(edge); });
    for (Agedge_t* edge : edges) addEdge(edge);
    if (loops_ > 0)
      notes.push_back(
          {firstLoop_, fmt::format("ignoring {} from a node to itself", counted(loops_, "edge"))});
    return std::move(file_);
  }

 private:
  SourceSpan spanOf(std::string_view attribute, std::string_view value) const {
    const auto found = settings_.find({std::string(attribute), value});
    return found == settings_.end() ? start_ : found->second;
  }

  void readMachine() {
    if (const std::string k = settingOf(graph_, "k"); !k.empty())
      file_.k = front::checkedK(parseInteger(k), spanOf("k", k));

    const std::string list = settingOf(graph_, "registers");
    const SourceSpan span = spanOf("registers", list);
    for (const std::string_view name : splitWords(list, " \t\r\n,")) {
      if (std::ranges::count(file_.registers, name) > 0)
        throw InputError(span, fmt::format("the register {} is listed twice", name));
      file_.registers.emplace_back(name);
      front::checkedK(std::ssize(file_.registers), span);
    }
  }

  /// `pairs="a0:a1 t1:t2"`, or `pairs=none`.
  void readPairs() {
    const std::string list = settingOf(graph_, "pairs");
    if (list.empty()) return;
    file_.pairs.emplace();
    if (lowerCase(list) == "none") return;
    const SourceSpan span = spanOf("pairs", list);
    std::set<std::string_view> taken;
    for (const std::string_view entry : splitWords(list, " \t\r\n,")) {
      const std::vector<std::string_view> halves = splitWords(entry, ":");
      if (halves.size() != 2)
        throw InputError(span,
                         fmt::format("expected a pair such as r2:r3, but found {}", quote(entry)));
      for (const std::string_view half : halves) {
        if (std::ranges::count(file_.registers, half) == 0)
          throw InputError(span, fmt::format("{} is not in the graph's list of registers", half));
        if (!taken.insert(half).second)
          throw InputError(span, fmt::format("{} is in two pairs", half));
      }
      file_.pairs->push_back({std::string(halves[0]), std::string(halves[1])});
    }
  }

  std::optional<std::int64_t> costOf(void* object, const char* attribute) const {
    const std::string cost = settingOf(object, attribute);
    if (cost.empty()) return std::nullopt;
    return front::checkedCost(parseInteger(cost), spanOf(attribute, cost));
  }

  /// 0 if the attribute is not set, 1 if it is the first word, and 2 if it is the second.
  template <class Enum>
  Enum eitherOf(void* object, const char* attribute, const char* first, const char* second) const {
    const std::string value = settingOf(object, attribute);
    const std::string word = lowerCase(value);
    if (!word.empty() && word != first && word != second)
      throw InputError(spanOf(attribute, value),
                       fmt::format("{} must be {} or {}", attribute, first, second));
    return static_cast<Enum>(word.empty() ? 0 : word == first ? 1 : 2);
  }

  bool flagOf(Agnode_t* node, const char* attribute) const {
    const std::string value = settingOf(node, attribute);
    const std::string word = lowerCase(value);
    if (word == "true" || word == "yes" || word == "1") return true;
    if (word == "false" || word == "no" || word == "0" || word.empty()) return false;
    throw InputError(spanOf(attribute, value), fmt::format("{} must be true or false", attribute));
  }

  void addNode(Agnode_t* node) {
    const std::string name = unshielded(agnameof(node));
    const auto mention = mentions_.find(name);
    const SourceSpan span = mention == mentions_.end() ? start_ : mention->second;
    if (name.empty()) throw InputError(span, "a node needs a name");
    places_[node] = static_cast<int>(file_.nodes.size());
    file_.nodes.push_back(
        {.name = name,
         .cost = costOf(node, "cost").value_or(1),
         .precolour = settingOf(node, "register"),
         .noSpill = flagOf(node, "nospill"),
         .unused = flagOf(node, "unused"),
         .brief = flagOf(node, "brief"),
         .span = span,
         .copyTemp = flagOf(node, "copytemp"),
         .dead = flagOf(node, "dead"),
         .length = costOf(node, "span").value_or(0),
         .recompute = costOf(node, "recompute"),
         .pair = flagOf(node, "pair"),
         .memory = eitherOf<GraphFile::Node::Memory>(node, "memory", "register", "slot")});
    GraphFile::Node& added = file_.nodes.back();
    if (added.memory != GraphFile::Node::Memory::None && (added.pair || !added.precolour.empty()))
      throw InputError(span, fmt::format("{} is in memory, so it cannot be {}", name,
                                         added.pair ? "a pair" : "fixed to a register"));
    if (added.pair && !added.precolour.empty()) splitPrecolour(added);
  }

  /// A node is called what Graphviz would draw in it. If several would be called `x`, the one with
  /// that id comes first, and the others are `x.1`, `x.2`.
  void nameByLabels() {
    NamePool names;
    std::vector<std::pair<GraphFile::Node*, std::string>> renamed;
    for (Agnode_t* node = agfstnode(graph_); node; node = agnxtnode(graph_, node)) {
      GraphFile::Node& added = file_.nodes[places_.at(node)];
      std::string attribute = "label";
      char* const text = agget(node, attribute.data());
      std::string label =
          text ? firstLineOfLabel(unshielded(text), aghtmlstr(text) != 0, added.name) : "";
      if (label.empty() || label == added.name || label == added.precolour)
        names.reserve(added.name);
      else
        renamed.emplace_back(&added, std::move(label));
    }
    for (const auto& [node, label] : renamed) node->name = names.fresh(label);
  }

  /// `register="r2:r3"`, or just `register=r2`.
  void splitPrecolour(GraphFile::Node& node) const {
    node.span = spanOf("register", node.precolour);
    const std::size_t colon = node.precolour.find(':');
    node.oddPrecolour = colon == std::string::npos ? nextRegister(node.precolour)
                                                   : node.precolour.substr(colon + 1);
    node.precolour = node.precolour.substr(0, colon);
    if (node.precolour.empty() || node.oddPrecolour.empty())
      throw InputError(
          node.span,
          fmt::format("{} is a pair, so it needs two registers, as in \"r2:r3\"", node.name));
  }

  void addMove(Agedge_t* edge, int dst, int src) {
    using Half = GraphFile::Half;
    const GraphFile::Move move{dst, src, costOf(edge, "cost").value_or(1),
                               eitherOf<Half>(edge, "into", "even", "odd"),
                               eitherOf<Half>(edge, "from", "even", "odd")};
    const GraphFile::Node& to = file_.nodes[dst];
    const GraphFile::Node& from = file_.nodes[src];
    for (const auto& [end, half, attribute] :
         {std::tuple(&to, move.dstHalf, "into"), std::tuple(&from, move.srcHalf, "from")})
      if (half != Half::None && !end->pair)
        throw InputError(spanOf(attribute, settingOf(edge, attribute)),
                         fmt::format("{} is not a pair, so it has no halves", end->name));
    const bool intoWhole = to.pair && move.dstHalf == Half::None;
    if (intoWhole != (from.pair && move.srcHalf == Half::None))
      throw InputError(
          to.span,
          fmt::format("the move {0} := {1} needs {2}=even or {2}=odd, as {3} is a pair", to.name,
                      from.name, intoWhole ? "into" : "from", intoWhole ? to.name : from.name));
    file_.moves.push_back(move);
  }

  void addEdge(Agedge_t* edge) {
    const int tail = places_.at(agtail(edge));
    const int head = places_.at(aghead(edge));
    const std::string style = lowerCase(settingOf(edge, "style"));
    if (style.find("dashed") != std::string::npos || style.find("dotted") != std::string::npos)
      addMove(edge, tail, head);
    else if (tail != head)
      file_.edges.push_back({tail, head});
    else if (loops_++ == 0)
      firstLoop_ = file_.nodes[tail].span;
  }

  Agraph_t* graph_;
  SourceSpan start_;
  // Where each name, and each pair of an attribute and its value, is first written.
  std::unordered_map<std::string_view, SourceSpan> mentions_;
  std::map<std::pair<std::string, std::string_view>, SourceSpan> settings_;

  GraphFile file_;
  std::unordered_map<Agnode_t*, int> places_;
  std::int64_t loops_ = 0;
  SourceSpan firstLoop_;
};

}  // namespace

std::vector<GraphFile> readDot(std::string_view text, Notes& notes) {
  const std::vector<DotToken> tokens = scanDot(text);
  if (tokens.empty()) throw InputError({1, 1, 1}, "the file has no graph");

  const LibraryLock lock;
  std::vector<GraphFile> files;
  NamePool names;
  for (const ParsedGraph& parsed : parse(lock, tokens)) {
    files.push_back(GraphConverter(parsed).run(notes));
    files.back().name = names.fresh(files.back().name);
  }
  return files;
}

}  // namespace spillway::graphviz
