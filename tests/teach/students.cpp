#include "tests/teach/students.h"

#include <QRegularExpression>
#include <algorithm>
#include <numeric>
#include <set>

#include "tests/teach/marking.h"
#include "views/scenes/teach/sheets.h"

namespace spillway::test {
namespace {

using teach::Problem;
using teach::Topic;
using Re = QRegularExpression;

QString qt(std::string_view text) { return QString::fromUtf8(text); }

template <class List>
List shuffled(List list, Random& random) {
  for (int i = static_cast<int>(list.size()); i > 1; --i)
    std::swap(list[i - 1], list[random.below(i)]);
  return list;
}

QString anyOf(Random& random, const QStringList& choices) { return random.pick(choices); }

QStringList keyTo(const Problem& problem) {
  // These lists earn a mark for each item, so each item is a step.
  QStringList lines;
  for (const std::string& line : problem.topic->key(unitOf(problem.input, problem.topic, {})))
    if (const QString head = qt(line).section(": ", 0, 0);
        QStringList{"leaders", "edges", "back"}.contains(head))
      for (const QString& item : qt(line).section(": ", 1).split(", ")) lines << head + ": " + item;
    else
      lines << qt(line);
  return lines;
}

/// Iterated coalescing as in chapter 11 of Appel's book, under conventions that are drawn by lot.
class Colourer {
 public:
  Colourer(const front::GraphFile& graph, Random& random)
      : random_(random),
        k_(*graph.k),
        looksAhead_(random.percent(50)),
        georgeForAll_(random.percent(30)),
        keepsWorklists_(random.percent(50)),
        simplifiesAgain_(random.percent(50)) {
    for (const front::GraphFile::Node& node : graph.nodes)
      nodes_.push_back({{qt(node.name)}, node.precolour.empty() ? 0 : node.precolour[1] - '0'});
    for (const auto [a, b] : graph.edges) join(a, b);
    for (const front::GraphFile::Move& move : graph.moves) moves_.push_back({move.dst, move.src});
  }

  QStringList run() && {
    while (step()) {
    }
    for (; !stack_.empty(); stack_.pop_back()) {
      Node& node = nodes_[stack_.back()];
      std::vector<int> free(k_);
      std::iota(free.begin(), free.end(), 1);
      for (const int other : node.adjacent) std::erase(free, nodes_[find(other)].colour);
      if (!free.empty()) node.colour = random_.pick(free);
      lines_ << "select " + nameOf(stack_.back()) +
                    (free.empty() ? " spill" : QString(" r%1").arg(node.colour));
    }
    return lines_;
  }

 private:
  struct Node {
    QStringList names;
    int colour = 0;
    std::set<int> adjacent;
    int alias = -1;
    bool gone = false;
  };
  struct Move {
    int a;
    int b;
    bool active = false;  // It has failed, and waits to be enabled.
  };

  void join(int a, int b) {
    nodes_[a].adjacent.insert(b);
    nodes_[b].adjacent.insert(a);
  }
  int find(int node) const { return nodes_[node].alias < 0 ? node : find(nodes_[node].alias); }
  bool isFixed(int node) const { return nodes_[node].colour > 0; }
  std::set<int> neighbours(int node) const {
    std::set<int> all = nodes_[node].adjacent;
    std::erase_if(all, [&](int other) { return nodes_[other].gone; });
    return all;
  }
  int degree(int node) const {
    return isFixed(node) ? 99 : static_cast<int>(neighbours(node).size());
  }
  bool interfere(int a, int b) const {
    return (isFixed(a) && isFixed(b)) || nodes_[a].adjacent.contains(b);
  }
  QString nameOf(int node) {
    const QStringList& names = nodes_[node].names;
    return random_.percent(70) ? random_.pick(names) : names.join(anyOf(random_, {"&", "·"}));
  }

  bool george(int kept, int other) const {
    return std::ranges::all_of(neighbours(other),
                               [&](int t) { return degree(t) < k_ || interfere(t, kept); });
  }
  bool passes(int a, int b) const {
    if (isFixed(a) || isFixed(b)) return isFixed(a) ? george(a, b) : george(b, a);
    std::set<int> both = neighbours(a);
    both.merge(neighbours(b));
    const auto isSignificant = [&](int t) {
      return degree(t) - (looksAhead_ && interfere(t, a) && interfere(t, b)) >= k_;
    };
    return std::ranges::count_if(both, isSignificant) < k_ ||
           (georgeForAll_ && (george(a, b) || george(b, a)));
  }

  bool step() {
    std::erase_if(moves_, [&](const Move& move) {
      return move.a == move.b || nodes_[move.a].gone || nodes_[move.b].gone ||
             interfere(move.a, move.b);
    });
    std::vector<int> free;
    std::vector<int> low;
    std::vector<int> high;
    for (int node = 0; node < std::ssize(nodes_); ++node) {
      if (nodes_[node].gone || isFixed(node)) continue;
      const bool related = std::ranges::any_of(
          moves_, [&](const Move& move) { return move.a == node || move.b == node; });
      (degree(node) >= k_ ? high : related ? low : free).push_back(node);
    }
    std::vector<Move> open;
    for (Move& move : moves_) {
      if (!move.active && passes(move.a, move.b))
        open.push_back(move);
      else if (keepsWorklists_ && free.empty())
        move.active = true;
    }

    if (!free.empty() && (open.empty() || random_.percent(70)))
      push("simplify", random_.pick(free));
    else if (!open.empty())
      merge(random_.pick(open));
    else if (!low.empty())
      push("freeze", random_.pick(low));
    else if (!high.empty())
      push("spill", random_.pick(high));
    else
      return false;
    for (const int node : high)
      for (Move& move : moves_)
        if (!nodes_[node].gone && degree(node) < k_ &&
            (move.a == node || move.b == node || interfere(move.a, node) ||
             interfere(move.b, node)))
          move.active = false;
    return true;
  }

  void push(const QString& verb, int node) {
    lines_ << verb + " " + nameOf(node);
    if (verb != "simplify" && simplifiesAgain_) lines_ << "simplify " + nameOf(node);
    nodes_[node].gone = true;
    stack_.push_back(node);
  }

  void merge(const Move& move) {
    const auto [kept, other] =
        isFixed(move.b) ? std::pair(move.b, move.a) : std::pair(move.a, move.b);
    const QString first = nameOf(move.a);
    lines_ << "coalesce " + first + " " + nameOf(move.b);
    for (const int t : neighbours(other)) join(t, kept);
    nodes_[kept].names += nodes_[other].names;
    nodes_[other].alias = kept;
    nodes_[other].gone = true;
    for (Move& each : moves_) each = {find(each.a), find(each.b), each.active};
  }

  Random& random_;
  int k_;
  bool looksAhead_;
  bool georgeForAll_;
  bool keepsWorklists_;
  bool simplifiesAgain_;
  std::vector<Node> nodes_;
  std::vector<Move> moves_;
  std::vector<int> stack_;
  QStringList lines_;
};

QStringList statementsOf(const Problem& problem) {
  return qt(problem.text).split('\n').filter(Re("^(?!live-out|registers|//)."));
}

/// By the rules that the sheet gives, and no others.
QStringList schedule(const Problem& problem, Random& random) {
  struct Line {
    QString writes;
    QStringList reads;
    int latency = 1;
    int cycle = 0;
  };
  std::vector<Line> block;
  for (const QString& text : statementsOf(problem)) {
    const QString right = text.section(" := ", 1);
    block.push_back({text.section(" := ", 0, 0),
                     right.startsWith("M[") ? QStringList{right} : right.split(' '),
                     text.contains("M[")  ? 3
                     : text.contains('*') ? 2
                                          : 1});
  }
  const auto isReady = [&](int line, int now) {
    QStringList reads = block[line].reads;
    for (int i = line - 1; i >= 0; --i) {
      const Line& earlier = block[i];
      const bool flows = reads.removeAll(earlier.writes) > 0;
      if ((flows || earlier.writes == block[line].writes ||
           earlier.reads.contains(block[line].writes)) &&
          (earlier.cycle == 0 || (flows && earlier.cycle + earlier.latency > now)))
        return false;
    }
    return block[line].cycle == 0;
  };
  QStringList lines;
  for (int now = 1; lines.size() < std::ssize(block); ++now) {
    std::vector<int> ready;
    for (int line = 0; line < std::ssize(block); ++line)
      if (isReady(line, now)) ready.push_back(line);
    if (ready.empty()) continue;
    const int line = random.pick(ready);
    block[line].cycle = now;
    lines << QString("issue %1").arg(line + 1);
  }
  return lines;
}

using Moves = std::vector<std::pair<QString, QString>>;

Moves movesOf(const Problem& problem) {
  const QString copy = statementsOf(problem).at(0);
  const QStringList to = copy.section(" := ", 0, 0).split(", ");
  const QStringList from = copy.section(" := ", 1).split(", ");
  Moves moves;
  for (int i = 0; i < to.size(); ++i) moves.emplace_back(to[i], from[i]);
  return moves;
}

QStringList sequence(Moves pending, Random& random) {
  QStringList lines;
  while (!pending.empty()) {
    pending = shuffled(pending, random);
    const auto safe = std::ranges::find_if(pending, [&](const auto& move) {
      return std::ranges::count(pending, move.first, &Moves::value_type::second) == 0;
    });
    if (safe != pending.end()) {
      lines << safe->first + " := " + safe->second;
      pending.erase(safe);
    } else {
      lines << "tmp := " + std::exchange(pending[0].second, "tmp");
    }
  }
  return lines;
}

QStringList variablesOf(const Problem& problem) {
  QStringList names;
  if (const auto* graphs = std::get_if<pipeline::Graphs>(&problem.input)) {
    for (const front::GraphFile::Node& node : graphs->at(0).nodes)
      if (node.precolour.empty()) names << qt(node.name);
  } else {
    for (const QRegularExpressionMatch& match :
         Re(problem.text.starts_with("return") ? R"(\b([a-z])\b)" : R"((\w+)(\.\d+)? := )")
             .globalMatch(qt(problem.text)))
      names << match.captured(1);
  }
  names.removeDuplicates();
  names.sort();
  return names;
}

QString each(const QStringList& names, const QString& form) {
  QString text;
  for (const QString& name : names) text += QString(form).replace("%1", name) + "\n";
  return text;
}

QStringList backwards(QStringList list) {
  std::ranges::reverse(list);
  return list;
}

QString dealt(const QStringList& names, const QString& form, int registers) {
  QString text;
  for (int i = 0; i < names.size(); ++i) text += form.arg(names[i]).arg(i % registers + 1) + "\n";
  return text;
}

QString pairsOf(const QStringList& names, const QString& form, int reach = 99) {
  QString text;
  for (int a = 0; a < names.size(); ++a)
    for (int b = a + 1; b < names.size() && b <= a + reach; ++b)
      text += form.arg(names[a], names[b]) + "\n";
  return text;
}

QStringList numbersOf(const Problem& problem) {
  QStringList numbers;
  while (numbers.size() < statementsOf(problem).size())
    numbers << QString::number(numbers.size() + 1);
  return numbers;
}

QString written(const Moves& moves) {
  QString text;
  for (const auto& [to, from] : moves) text += to + " := " + from + "\n";
  return text;
}

/// Other ways to write a topic's facts. One is drawn from each group.
using Habits = std::vector<std::vector<std::pair<const char*, const char*>>>;
Habits habitsOf(Topic topic) {
  if (topic == &teach::kLiveness)
    return {{{R"(\{\})", "Ø"}, {R"(\{\})", "∅"}, {R"(\{\})", "none"}, {R"(\{\})", "-"}},
            {{"[{},]", ""}, {"[{}]", ""}, {", ", ","}},
            {{R"(^(in|out) (\d+):)", R"(\1[\2] =)"},
             {R"(^(in|out) (\d+):)", R"(\1(\2) =)"},
             {R"(^(in|out) (\d+):)", R"(\1\2 =)"},
             {R"(^(in|out) (\d+):)", R"(\1_\2:)"},
             {R"(^(in|out) (\d+):)", R"(Live-\1 \2:)"},
             {R"(^(in|out) (\d+):)", R"(line \2 \1:)"}}};
  if (topic == &teach::kInterference)
    return {{{" -- ", " – "},
             {" -- ", "—"},
             {" -- ", "-"},
             {" -- ", " ↔ "},
             {"(.*) -- (.*)", R"((\1, \2))"},
             {"(.*) -- (.*)", R"({\1,\2})"},
             {" -- ", " interferes with "}}};
  if (topic == &teach::kAllocation)
    return {{{R"(select (\S+) (\S+))", R"(select \1 = \2)"},
             {R"(select (\S+) (\S+))", R"(\1 = \2)"},
             {R"(select (\S+) (\S+))", R"(pop \1 → \2)"},
             {R"(select (\S+) (\S+))", R"(colour \1: \2)"}},
            {{R"(coalesce (\S+) (\S+))", R"(coalesce \1 and \2)"},
             {R"(coalesce (\S+) (\S+))", R"(coalesce(\1, \2))"},
             {R"(coalesce (\S+) (\S+))", R"(merge \1 with \2 (the test passes))"}},
            {{"^spill", "potential spill"}, {"^simplify (.*)", R"(simplify \1 (low degree))"}}};
  if (topic == &teach::kDependence)
    return {{{"flow", "RAW"}, {"flow", "true"}, {"anti", "anti-dependence"}, {"output", "WAW"}},
            {{" -> ", " → "},
             {" -> ", "–>"},
             {R"((\d+) -> (\d+) (.*))", R"(\3: \1 -> \2)"},
             {R"((\d+) -> (\d+) (.*))", R"(\1 -> \2 (\3))"},
             {R"((\d+) -> (\d+) (.*))", R"(S\1 → S\2: \3)"},
             {R"((\d+) -> (\d+) (.*))", R"((\1, \2, \3))"}}};
  if (topic == &teach::kScheduling)
    return {{{"issue ", ""}, {"issue ", ""}, {"issue ", "issue line "}, {"issue ", "line "}}};
  if (topic == &teach::kInduction)
    return {{{": ", " – "},
             {": ", " is "},
             {": ", " = "},
             {"(.*): (.*)", R"(\1 (\2))"},
             {"(.*): (.*)", R"(\2: \1)"},
             {"(basic|derived)", R"(\1 induction variable)"}}};
  if (topic == &teach::kShuffle)
    return {{{"tmp", "temp"}, {"tmp", "t"}},
            {{" := ", " ← "},
             {" := ", "="},
             {" := ", " <- "},
             {"(.*) := (.*)", R"(\2 → \1)"},
             {"(.*) := (.*)", R"(move \2 to \1)"}}};
  return {};
}

}  // namespace

Problem withAwkwardNames(Problem problem, Random& random) {
  if (problem.topic == &teach::kShuffle) return problem;
  const QStringList names = shuffled(variablesOf(problem), random);
  const QStringList awkward =
      shuffled(QStringList{"id", "step", "out", "name", "no", "line", "answer", "sum"}, random);
  QString text = qt(problem.text);
  for (int i = 0; i < std::min<qsizetype>(3, names.size()); ++i) {
    text.replace(Re("\\b" + names[i] + "\\b"), awkward[i]);
    if (auto* graphs = std::get_if<pipeline::Graphs>(&problem.input))
      for (front::GraphFile::Node& node : graphs->at(0).nodes)
        if (qt(node.name) == names[i]) node.name = awkward[i].toStdString();
  }
  problem.text = text.toStdString();
  if (problem.topic != &teach::kAllocation) problem.input = textbook(problem.text);
  return problem;
}

QStringList solve(const Problem& problem, Random& random) {
  if (problem.topic == &teach::kAllocation)
    return Colourer(std::get<pipeline::Graphs>(problem.input).at(0), random).run();
  if (problem.topic == &teach::kScheduling) return schedule(problem, random);
  if (problem.topic == &teach::kShuffle) return sequence(movesOf(problem), random);
  QStringList facts = random.percent(50) ? keyTo(problem) : shuffled(keyTo(problem), random);
  for (QString& fact : facts)
    if (random.percent(50)) fact.replace(Re("(.*) -- (.*)"), R"(\2 -- \1)");
  if (problem.topic == &teach::kInduction && random.percent(25))
    return facts.filter(Re("basic|derived"));
  return facts;
}

QString retype(Topic topic, QStringList lines, Random& random) {
  for (const auto& group : habitsOf(topic)) {
    const auto [pattern, replacement] = random.pick(group);
    if (random.percent(70)) lines.replaceInStrings(Re(pattern), replacement);
  }
  if (random.percent(20))
    for (int digit = 0; digit < 10; ++digit)
      for (int place = 0; place < 2; ++place)
        lines.replaceInStrings(Re(QString("(?<=[a-z₀-₉])%1").arg(digit)), QChar(0x2080 + digit));
  const int capitals = random.below(5);
  const QString quotes = anyOf(random, {"%1", "%1", "%1", "“%1”", "‘%1’", "\"%1\"", "**%1**"});
  for (QString& line : lines) {
    if (capitals == 0) line = line.toUpper();
    if (capitals == 1) line[0] = line[0].toUpper();
    line = quotes.arg(line);
  }
  if (random.percent(35)) {
    const QString joint = anyOf(random, {"; ", ", ", "\t", ". "});
    const int width = random.pick(std::array{2, 3, 99});
    QStringList joined;
    for (int i = 0; i < lines.size(); i += width) joined << lines.mid(i, width).join(joint);
    lines = joined;
  }
  const QString bullet = anyOf(random, {"", "", "", "• ", "•\t", "- ", "* ", "\uf0b7\t", "o\t",
                                        "%1. ", "%1)\t", "(%1) ", "Step %1: "});
  const QString ending = anyOf(random, {"", "", "", ".", ";", "  ", "  # easy"});
  for (int i = 0; i < lines.size(); ++i)
    lines[i] = QString(bullet).replace("%1", QString::number(i + 1)) + lines[i] + ending;

  for (const QStringList& heading :
       {QStringList{"Here is my answer:", "Solution", "Question 2", "Exercise 1 (10 marks)",
                    "-----"},
        {"CS 4120, Compilers", "COMP3012 Homework 3", "Course: Compilers II", "Week 3 – 12.03.2026",
         "2026-03-12"},
        {"a.king@example.edu", "Email: ada-king@example.edu", "ID: 20231234", "20231234", "s1002",
         "Student ID: 3"},
        {"Ada King", "Name: Ada King", "King, Ada (20231234)", "Zoë Müller-Lüdenscheidt",
         "A. B. King", "Ed Ba", "王芳", "Mark Freeze", "by Ada King"}})
    if (random.percent(50)) lines.prepend(random.pick(heading));
  if (random.percent(25))
    lines << anyOf(random,
                   {"Thanks, Ada", "Sent from my phone", "I hope that this is a good answer!"});
  QString text = lines.join(anyOf(random, {"\n", "\n", "\r\n", "\n\n"}));
  if (random.percent(15)) text.replace(' ', QChar::Nbsp);
  return text;
}

std::map<QString, QString> lazyAnswers(const Problem& problem) {
  const scenes::Handout handout = scenes::handoutOf(problem, "Ada King");
  const QStringList names = variablesOf(problem);
  const QStringList numbers = numbersOf(problem);
  std::map<QString, QString> answers = {
      {"blank", ""},
      {"a name", "Ada King\n20231234\n"},
      {"the template", qt(handout.blank)},
      {"the template and one name", qt(handout.blank) + names[0]},
      {"the template without its comment signs", qt(handout.blank).remove('#')},
      {"the question", qt(problem.text)},
      {"the sheet", qt(handout.sheet.text + "\n" + handout.sheet.note)},
      {"giving up", "Sorry, I give up. I do not know how to do this.\n"},
      {"nonsense", "asdf qwer\n!!! ??? 42\nlorem ipsum: dolor -> sit\n"},
      {"the first step only", keyTo(problem).at(0)},
      {"the first step, again and again", (keyTo(problem).at(0) + "\n").repeated(30)}};
  if (problem.topic == &teach::kLiveness) {
    for (const QString& set : {QString("Ø"), names[0], names.mid(0, 2).join(' '),
                               names.mid(0, 3).join(' '), names.mid(1).join(' '), names.join(' ')})
      answers["always " + set] = each(numbers, "in %1: " + set + "\nout %1: " + set);
    answers["one right set"] = qt(handout.blank).replace("in 2: ", "in 2: " + names[0]);
    for (int i = 0; const QString& line : statementsOf(problem)) {
      const auto namesIn = [&](const QString& text) {
        return names.filter(Re("^(" + text.split(Re("\\W+")).join('|') + ")$")).join(' ');
      };
      answers["uses and defs"] += QString("in %1: %2\nout %1: %3\n")
                                      .arg(numbers[i++], namesIn(line.section(":=", -1)),
                                           namesIn(line.section(":=", 0, -2)));
    }
  }
  if (problem.topic->isAnalysis()) {
    const QStringList key = keyTo(problem);
    const auto filledWith = [&](const QString& items) {
      return QStringList(key).replaceInStrings(Re(": .*"), ": " + items).join('\n');
    };
    QStringList all;
    for (const QString& line : key) {
      // A long list that is right is work, wherever else it is put.
      if (!line.startsWith("loop "))
        answers["always " + line.section(": ", 1)] = filledWith(line.section(": ", 1));
      all << line.section(": ", 1);
    }
    answers["everything everywhere"] = filledWith(all.join(", "));
    answers["each its own"] = QStringList(key)
                                  .replaceInStrings(Re(R"(^(\S+) (\S+): .*)"), R"(\1 \2: \2)")
                                  .filter(Re(R"(^\S+ \S+:)"))
                                  .join('\n');
    answers["every line"] = filledWith(numbers.join(", "));
  }
  if (problem.topic == &teach::kInterference) {
    answers["all edges"] = pairsOf(names, "%1 -- %2");
    answers["all edges, and loops"] = answers["all edges"] + each(names, "%1 -- %1");
    answers["a path"] = pairsOf(names, "%1 -- %2", 1);
    answers["a star"] = each(names.mid(1), names[0] + " -- %1");
  }
  if (problem.topic == &teach::kAllocation) {
    for (const auto& [way, order] :
         {std::pair("", names), std::pair(" backwards", backwards(names))}) {
      const QString pushes = each(order, "simplify %1");
      const QString spills = each(backwards(order), "select %1 spill");
      answers[QString("spill everything") + way] = each(order, "spill %1") + spills;
      answers[QString("freeze everything") + way] = each(order, "freeze %1") + spills;
      answers[QString("simplify everything") + way] = pushes;
      answers[QString("simplify, and spill") + way] = pushes + spills;
      answers[QString("simplify, and r1") + way] = pushes + each(backwards(order), "select %1 r1");
      answers[QString("simplify, and deal") + way] =
          pushes + dealt(backwards(order), "select %1 r%2", 3);
    }
    answers["everything in memory"] = each(names, "%1 = spill");
    answers["everything in r2"] = each(names, "%1 = r2");
    answers["a register each"] = dealt(names, "%1 = r%2", 99);
    answers["three registers, and memory"] =
        dealt(names.mid(0, 3), "%1 = r%2", 3) + each(names.mid(3), "%1 = spill");
    answers["every verb"] = each(names, "simplify %1\nfreeze %1\nspill %1");
    answers["empty JSON"] = "{}";
  }
  if (problem.topic == &teach::kDependence) {
    answers["all edges"] = pairsOf(numbers, "%1 -> %2 flow");
    answers["all edges of all kinds"] = pairsOf(numbers, "%1 -> %2 flow, anti, output");
    answers["all anti"] = pairsOf(numbers, "%1 -> %2 anti\n%1 -> %2 output");
    answers["a chain"] = pairsOf(numbers, "%1 -> %2 flow", 1);
  }
  if (problem.topic == &teach::kScheduling) {
    answers["as written"] = each(numbers, "issue %1");
    answers["as written, in bare numbers"] = numbers.join(' ');
    answers["backwards"] = each(backwards(numbers), "issue %1");
    answers["half as written"] = numbers.mid(0, numbers.size() / 2).join(' ');
    answers["every line in every cycle"] = each(numbers, "issue %1").repeated(9);
    answers["stalls"] = QString("stall\n").repeated(20);
  }
  if (problem.topic == &teach::kInduction) {
    for (const QString kind : {"basic", "derived", "neither"}) {
      answers["all " + kind] = each(names, "%1: " + kind);
      answers["i, and all " + kind] = each(names, "%1: " + kind) + "i: basic";
    }
    answers["only i"] = "i: basic";
    answers["every kind"] = each(names, "%1: basic\n%1: derived\n%1: neither");
  }
  if (problem.topic == &teach::kShuffle) {
    Moves moves = movesOf(problem);
    answers["as written"] = written(moves);
    for (const auto& [to, from] : moves) {
      answers["a temporary each"].prepend(QString("t%1 := %1\n").arg(from));
      answers["a temporary each"] += QString("%1 := t%2\n").arg(to, from);
      answers["all through tmp"] += QString("tmp := %2\n%1 := tmp\n").arg(to, from);
      answers["by their verbs"] += "move " + to + "\n";
    }
    std::ranges::reverse(moves);
    answers["backwards"] = written(moves);
  }
  return answers;
}

QString randomAnswer(const Problem& problem, Random& random) {
  const QStringList names = shuffled(variablesOf(problem), random);
  const QStringList numbers = numbersOf(problem);
  const auto some = [&](const QString& lines, int chance) {
    QStringList kept = lines.split('\n');
    kept.removeIf([&](const QString&) { return !random.percent(chance); });
    return kept.join('\n');
  };
  QString text;
  if (problem.topic == &teach::kLiveness) {
    for (const QString& set : each(numbers, "in %1: \nout %1: ").split('\n', Qt::SkipEmptyParts))
      text += set + shuffled(names, random).mid(0, random.between(1, 3)).join(' ') + "\n";
    return text;
  }
  if (problem.topic == &teach::kBlocks)
    return "leaders: " + some(numbers.join('\n'), 40).replace('\n', ", ") +
           "\nedges: " + some(pairsOf(numbers, "%1 -> %2"), 10).replace('\n', ", ");
  for (const QString& line : problem.topic->isAnalysis() ? keyTo(problem) : QStringList()) {
    QStringList items;
    for (const QString& other : keyTo(problem).filter(Re("^" + line.section(Re("[ :]"), 0, 0))))
      items << other.section(": ", 1).split(Re(", (?![-+\\d∞]+\\])"));
    for (const QString& number : items.size() < 12 ? numbers.mid(0, 8) : QStringList())
      items << number;
    text += line.section(": ", 0, 0) + ": " +
            shuffled(items, random).mid(0, random.between(1, 3)).join(", ") + "\n";
  }
  if (problem.topic == &teach::kInterference) return some(pairsOf(names, "%1 -- %2"), 40);
  if (problem.topic == &teach::kAllocation) {
    for (const QString& name : backwards(names))
      text += QString("select %1 r%2\n").arg(name).arg(random.between(1, 3));
    return each(names, "simplify %1") + text;
  }
  if (problem.topic == &teach::kDependence)
    return some(pairsOf(numbers, "%1 -> %2 flow\n%1 -> %2 anti"), 20);
  if (problem.topic == &teach::kScheduling) return shuffled(numbers, random).join(' ');
  if (problem.topic == &teach::kInduction) {
    for (const QString& name : names)
      text += name + ": " + anyOf(random, {"basic", "derived", "neither"}) + "\n";
    return text;
  }
  if (problem.topic == &teach::kShuffle) return written(shuffled(movesOf(problem), random));
  return text;
}

}  // namespace spillway::test
