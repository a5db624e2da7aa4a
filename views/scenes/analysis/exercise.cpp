// Sheets, feedback and practice for the analyses, from their forms and their worksheets.
#include <fmt/ranges.h>

#include "views/scenes/analysis/analysis.h"
#include "views/scenes/common/words.h"
#include "views/scenes/teach/marking_feedback.h"

namespace spillway::scenes::worked {
namespace {

using teach::Finding;

Quiz quizOn(const Showing& showing) {
  const std::shared_ptr<const LaidOut> laidOut = laidOutIn(showing);
  const Worksheet& sheet = laidOut->sheet;
  if (std::ranges::none_of(sheet.beats, [](const Beat& beat) { return beat.ask.has_value(); }))
    return {};
  const teach::Form form = teach::formOn(sheet.report);
  const auto blocks = std::make_shared<SetQuestion::Vocabulary>();
  const auto facts = std::make_shared<SetQuestion::Vocabulary>();
  for (const BlockId block : sheet.code.names.ids())
    (*blocks)[sheet.code.names[block]] = subjectOf(block);
  for (const std::string& fact : std::holds_alternative<analysis::GenKill>(sheet.report.findings)
                                     ? sheet.universe
                                     : Strings())
    (*facts)[fact];
  for (const Row& row : sheet.rowTitle == "location" ? sheet.rows : std::vector<Row>())
    (*facts)[row.name];

  Quiz quiz;
  for (int step = 1; step <= sheet.latest() && quiz.size() < kLongestQuiz; ++step) {
    const Beat& beat = sheet.beats[step];
    if (!beat.ask) continue;
    const Ask& ask = *beat.ask;
    const teach::ItemReader read =
        ask.part.empty() ? teach::listOf(ask.offers.empty() ? teach::blockNames(sheet.code)
                                                            : teach::Phrases(ask.offers))
                         : form.partNamed(ask.part).read;
    const bool isOnBlocks = !sheet.why && facts->empty() &&
                            !isAmong(ask.part, {"leaders", "reducible", "becomes", "value"});
    SetQuestion question;
    question.before = step - 1;
    question.vocabulary = isOnBlocks ? blocks : facts;
    if (!ask.offers.empty()) {
      const auto own = std::make_shared<SetQuestion::Vocabulary>();
      for (const std::string& offer : ask.offers) (*own)[offer];
      question.vocabulary = own;
    }
    question.asked = {.question = ask.question,
                      .example = question.vocabulary->empty() ? sheet.why ? "x = 3, y = 4" : "none"
                                                              : question.vocabulary->begin()->first,
                      .wantsSet = ask.part != "reducible"};
    if (ask.part == "reducible") question.asked.verbs = {{"Yes", "yes"}, {"No", "no"}};
    question.read = [laidOut, read, ask](std::string_view text) {
      const Strings items = read(teach::atomsOf(text));
      return items.size() == 1 && std::ranges::count(ask.instead, items[0]) > 0 ? ask.required
                                                                                : items;
    };
    question.required = {ask.required.begin(), ask.required.end()};
    question.allowed = {ask.allowed.begin(), ask.allowed.end()};
    question.whyNot = [rule = ask.rule](const std::string&, const std::string& item) {
      return fmt::format("Not {}. {}", item, rule);
    };
    question.advice = {{ask.rule}, {ask.where}};
    question.explanation = beat.step.text;
    quiz.push_back(std::make_shared<const SetQuestion>(std::move(question)));
  }
  return quiz;
}

/// What belongs in a blank, for those whose reasons no search can give.
std::string_view ruleOf(const std::string& part) {
  static const std::map<std::string, std::string_view> rules = {
      {"leaders",
       "A leader is the first statement, a target, or the one after a jump, a branch or a return."},
      {"edges",
       "A block leads to its targets, and to the next block unless it ends with a goto or a "
       "return."},
      {"dom", "Those are the blocks that lie on every path from the entry."},
      {"idom", "That is the nearest of the other blocks that lie on every path from the entry."},
      {"frontier",
       "The block dominates a predecessor of each of those, but does not strictly dominate it."},
      {"ipdom", "That is the nearest of the other blocks that lie on every path to the exit."},
      {"depends",
       "Taking such an edge makes sure that the block runs, and the other way out does not."},
      {"back", "The target of a back edge dominates its source."},
      {"loop", "A loop is its header, and all that reach a back edge without passing the header."},
      {"reducible",
       "A graph is reducible if the target of every retreating edge dominates its source."},
      {"sweeps", "Count them up to the first that changes nothing."},
      {"visits",
       "Every block waits at first, and again whenever a block that feeds it has changed."},
      {"number",
       "Two results share a number just if they have one operator, and operands with the same "
       "numbers."},
      {"becomes", "A value can be copied only from a variable that still holds it."},
      {"value", "A φ looks only at the edges that can be taken."},
      {"dead", "A block is visited only if an edge into it can be taken."},
      {"andersen", "Each assignment gives its left side all that its right side may point to."},
      {"steensgaard", "Each assignment makes both its sides point to one class."},
      {"phi",
       "A φ goes in the frontier of each assignment, and of each φ, where the variable is live."},
      {"reads", "A use reads the nearest assignment or φ that dominates it."},
      {"need", "A node needs the greater of its children's needs, or one more if they are equal."},
      {"order",
       "Each step must take one that the rule allows: the neediest child, or the heaviest node."},
      {"munch", "Munch takes the largest tile that fits, and goes on only at its holes."},
      {"total", "That is the sum of the costs of munch's tiles."},
      {"cost",
       "That is the least, over the tiles that fit, of a tile's cost plus those of its holes."},
      {"optimum",
       "From the root down, take the tile that gave the least cost, and go on at its holes."},
      {"reach",
       "A definition reaches a use along a path on which its variable is not defined again."},
      {"web", "Two definitions share a web just if a chain of common uses links them."},
      {"spill", "That is the sum of the weights of the web's definitions and uses."},
      {"split",
       "That is the sum of the weights of the edges into the loop, and of those out of it on which "
       "it is live."},
      {"resmii",
       "That is the most that any kind of unit is used, over how many there are, rounded up."},
      {"recmii",
       "That is the most that any cycle's delays come to, over its distances, rounded up."},
      {"ii", "Try the greater of the two bounds first."},
      {"stages", "That is the last time over II, rounded down, plus 1."},
      {"keep", "The variables that are mentioned most have the registers that are not reserved."},
      {"load", "An operand is loaded if no register holds it."},
      {"evict",
       "With no register free, the value whose next use is farthest away gives up its own."},
      {"maxlive", "That is the most values that are live at one point."},
      {"weight", "A node's weight is the number of its neighbours that were picked before it."},
      {"colour", "In the order picked, each takes the lowest register that no neighbour has."},
      {"outlive", "Those are the variables that are read after a call, and were set before it."},
      {"offset",
       "Upwards from sp: outgoing arguments, slots, storage, padding, saved registers and the "
       "return address."},
      {"size", "The prologue must leave sp a multiple of 16."},
  };
  return rules.contains(part) ? rules.at(part) : "";
}

std::string explain(const Finding& finding) {
  const auto& [key, report] = std::any_cast<const teach::BlankFact&>(finding.fact);
  const std::string title = teach::Form::titleOf(key);
  if (finding.kind == Finding::Kind::Unwritten) return title + " is missing, or blank";
  if (key.first == "time" && finding.kind == Finding::Kind::Missing)
    return title + ": it needs another time.";
  const bool one = finding.names.size() == 1;
  std::string why = report && !finding.follows && !report->info->isStudy()
                        ? whyAt(*report, key, finding.names[0])
                        : "";
  if (why.empty()) why = ruleOf(key.first);
  const std::string items = listed(finding.names, kMostNamesInAFinding);
  // The key's own numbers mean nothing to a learner who has chosen others.
  if (key.first == "time" && finding.kind == Finding::Kind::False)
    return title +
           ": with the times above it, this breaks an edge, or overfills its row of the table.";
  const bool isSingle =
      isAmong(key.first, {"need", "cost", "total", "loads", "stores", "weight", "maxlive", "colour",
                          "offset", "size", "ii", "resmii", "recmii", "stages", "spill", "split",
                          "order", "sweeps", "visits"});
  const std::string fault =
      isAmong(key.first, {"number", "web"})
          ? (finding.kind == Finding::Kind::False ? "this puts it with the wrong statements"
                                                  : "it belongs with others")
      : isSingle
          ? fmt::format("it is {}{}", finding.kind == Finding::Kind::False ? "not " : "", items)
      : finding.kind == Finding::Kind::False
          ? fmt::format("{} {} not belong", items, one ? "does" : "do")
          : fmt::format("{} {} missing", items, one ? "is" : "are");
  return fmt::format("{}: {}.{}{}", title, fault, why.empty() ? "" : " ", why);
}

/// Those that a solution depends on.
std::string conventionsInWords(std::string_view topic, const analysis::Conventions& conventions) {
  const analysis::Info* info = analysis::analysisNamed(topic);
  if (info == nullptr) return "";
  std::string text;
  for (const analysis::Convention& each : analysis::conventionTable())
    if (each.concerns(info->family) &&
        (each.get(conventions) != 0 || !isAmong(each.name, {"calls", "selection", "top", "split-by",
                                                            "spilling", "lifetime", "unrolling"})))
      text += fmt::format(" {}.", each.choices.at(each.get(conventions)).meaning);
  if (!text.empty()) text.insert(0, "\n\nConventions:");
  if (topic == "dataflow")
    text += fmt::format("\n\nThe problem: {}",
                        teach::inOneLine(conventions.problem.empty() ? analysis::kDefiniteAssignment
                                                                     : conventions.problem));
  return text;
}

}  // namespace

Exercise exerciseOf(std::string_view topic, std::string_view title, std::string_view task,
                    std::string_view form, bool hasBlanks) {
  return {.name = title,
          .title = title,
          .task = task,
          .form = form,
          .item = "fact",
          .hasBlanks = hasBlanks,
          .rules =
              [](const teach::Rubric&) {
                return " What follows from a mistake is judged on your own terms. A blank that "
                       "should stay empty earns nothing.";
              },
          .conventions =
              [topic](const analysis::Conventions& chosen) {
                return conventionsInWords(topic, chosen);
              },
          .working =
              [](const Showing& showing) {
                return mapped(worksheetOf(*showing.unit.report).beats,
                              [](const Beat& beat) { return beat.step.text; });
              },
          .printsWorking = false,
          .explain = explain,
          .mistake =
              [](Finding::Kind kind) {
                return kind == Finding::Kind::False     ? "gave a fact that does not hold"
                       : kind == Finding::Kind::Missing ? "left out a fact"
                                                        : "left a blank unfilled";
              },
          .quiz = quizOn,
          .views = {"", kStateView}};
}

}  // namespace spillway::scenes::worked
