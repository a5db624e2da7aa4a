// cgraph does the parsing. It is handed the text one token at a time, so when it complains, the
// token at fault is the last one that it was given.
#include "views/graphviz/dot_reader.h"

#include <map>
#include <span>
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
  static Agdisc_t discipline = {&AgMemDisc, &AgIdDisc, &input};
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
        settings_.try_emplace({tokens[i - 2].contents(), tokens[i].contents()}, tokens[i].span);
      else if (tokens[i].isId && tokens[i + 1].text != "=")
        mentions_.try_emplace(tokens[i].contents(), tokens[i].span);
    }
  }

  GraphFile run(Notes& notes) {
    const std::string name = agnameof(graph_);
    const bool isAnonymous = name.empty() || name[0] == '%';
    file_.name = isAnonymous ? "graph" : unshielded(name);
    readMachine();
    front::checkNodeCount(agnnodes(graph_), start_);

    std::vector<Agedge_t*> edges;
    for (Agnode_t* node = agfstnode(graph_); node; node = agnxtnode(graph_, node)) {
      addNode(node);
      for (Agedge_t* edge = agfstout(graph_, node); edge; edge = agnxtout(graph_, edge))
        edges.push_back(edge);
    }
    std::ranges::sort(edges, {}, [](Agedge_t* edge) -> std::uint64_t { return AGSEQ(edge); });
    for (Agedge_t* edge : edges) addEdge(edge);
    if (loops_ > 0)
      notes.push_back(
          {firstLoop_, fmt::format("ignoring {} from a node to itself", counted(loops_, "edge"))});
    return std::move(file_);
  }

 private:
  SourceSpan spanOf(std::string_view attribute, std::string_view value) const {
    const auto found = settings_.find({attribute, value});
    return found == settings_.end() ? start_ : found->second;
  }

  void readMachine() {
    for (const char* attribute : {"K", "k"})
      if (const std::string k = settingOf(graph_, attribute); !k.empty())
        file_.k = front::checkedK(parseInteger(k), spanOf(attribute, k));

    const std::string list = settingOf(graph_, "registers");
    const SourceSpan span = spanOf("registers", list);
    for (const std::string_view name : splitWords(list, " \t\r\n,")) {
      if (std::ranges::count(file_.registers, name) > 0)
        throw InputError(span, fmt::format("the register {} is listed twice", name));
      file_.registers.emplace_back(name);
      front::checkedK(std::ssize(file_.registers), span);
    }
  }

  std::int64_t costOf(void* object) const {
    const std::string cost = settingOf(object, "cost");
    return cost.empty() ? 1 : front::checkedCost(parseInteger(cost), spanOf("cost", cost));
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
    file_.nodes.push_back({.name = name,
                           .cost = costOf(node),
                           .precolour = settingOf(node, "register"),
                           .noSpill = flagOf(node, "nospill"),
                           .unused = flagOf(node, "unused"),
                           .brief = flagOf(node, "brief"),
                           .span = span});
  }

  void addEdge(Agedge_t* edge) {
    const int tail = places_.at(agtail(edge));
    const int head = places_.at(aghead(edge));
    const std::string style = settingOf(edge, "style");
    if (style.find("dashed") != std::string::npos || style.find("dotted") != std::string::npos)
      file_.moves.push_back({.dst = tail, .src = head, .cost = costOf(edge)});
    else if (tail != head)
      file_.edges.push_back({tail, head});
    else if (loops_++ == 0)
      firstLoop_ = file_.nodes[tail].span;
  }

  Agraph_t* graph_;
  SourceSpan start_;
  // Where each name, and each pair of an attribute and its value, is first written.
  std::unordered_map<std::string_view, SourceSpan> mentions_;
  std::map<std::pair<std::string_view, std::string_view>, SourceSpan> settings_;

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
