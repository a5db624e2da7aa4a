// This waits until after allocation, when it is known which blocks were only copies and are empty.
// Then a branch or jump to a jump goes straight to the end of the chain; a jump to a short test or
// return becomes a copy of it, so that a loop which tests at its top takes one branch on each trip;
// and a branch round a jump becomes the opposite branch. A loop that still ends with a jump is
// turned, so that it ends with its last way out.
#include "core/target/common/transfer.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <set>
#include <unordered_map>
#include <unordered_set>

namespace spillway::target {
namespace {

constexpr int kMostLinesCopied = 6;
constexpr int kLongestChain = 8;  // An endless loop is a chain with no end.

std::string nameOf(const Line& label) { return label.text.substr(0, label.text.size() - 1); }

/// A label that is a number belongs to the lines of one instruction.
bool isInnerLabel(const Line& line) { return std::isdigit(line.text[0]) != 0; }

/// The branch or jump that ends a block. One within a check or a guard does not.
std::optional<Transfer> exitIn(const Line& line, const TransferSyntax& syntax) {
  if (line.instruction == nullptr || !line.table.empty() ||
      line.instruction->opcode->kind != machine::Opcode::Kind::Control)
    return std::nullopt;
  return transferIn(line, syntax);
}

/// The lines, and where each label is among them.
class Code {
 public:
  Code(const Lines& lines, const TransferSyntax& syntax)
      : lines_(lines), syntax_(syntax), nextInstruction_(lines.size() + 1, size()) {
    for (int i = size() - 1; i >= 0; --i) {
      if (lines[i].isLabel()) labels_[nameOf(lines[i])] = i;
      nextInstruction_[i] = lines[i].isLabel() ? nextInstruction_[i + 1] : i;
    }
  }

  int size() const { return static_cast<int>(lines_.size()); }
  /// The first instruction from this line on, or `size()`.
  int from(int line) const { return nextInstruction_[line]; }
  int at(const std::string& label) const { return from(labels_.at(label)); }

  std::optional<Transfer> transferAt(int line) const {
    return line < size() ? exitIn(lines_[line], syntax_) : std::nullopt;
  }

  /// The end of the block that starts here, if it is short and has no call or guard.
  std::optional<int> shortEndOf(int first) const {
    for (int line = first, count = 0; line < size() && count < kMostLinesCopied; ++count) {
      if (lines_[line].text == "ret" || transferAt(line)) return line;
      if (lines_[line].text.starts_with("call ") || !lines_[line].table.empty() ||
          isInnerLabel(lines_.at(line + 1)))
        break;
      line = from(line + 1);
    }
    return std::nullopt;
  }

 private:
  const Lines& lines_;
  const TransferSyntax& syntax_;
  std::vector<int> nextInstruction_;
  std::unordered_map<std::string, int> labels_;
};

void followChains(Lines& lines, const TransferSyntax& syntax) {
  const Code code(lines, syntax);
  for (int i = 0; i < code.size(); ++i) {
    std::optional<Transfer> transfer = code.transferAt(i);
    for (int step = 0; transfer && step < kLongestChain; ++step) {
      const std::optional<Transfer> next = code.transferAt(code.at(transfer->label));
      if (!next || !next->isJump()) break;
      transfer->label = next->label;
      lines[i].text = transfer->text();
    }
  }
}

/// A test is copied only to a back edge. Its branch goes the way that stays in the loop.
void copyTestsAndReturns(Lines& lines, int function, const TransferSyntax& syntax) {
  const Code code(lines, syntax);
  std::map<int, Lines> replacements;
  std::map<int, std::string> labelsBefore;
  const auto labelAt = [&](int line) {
    if (lines[line].isLabel()) return nameOf(lines[line]);
    return labelsBefore[line] = fmt::format(".Lagain{}.{}", function, line);
  };
  for (int i = 0; i < code.size(); ++i) {
    const std::optional<Transfer> jump = code.transferAt(i);
    if (!jump || !jump->isJump() || code.at(jump->label) == code.from(i + 1)) continue;
    const int first = code.at(jump->label);
    const std::optional<int> last = code.shortEndOf(first);
    const std::optional<Transfer> test = last ? code.transferAt(*last) : std::nullopt;
    if (!last || (test && (test->isJump() || *last > i))) continue;

    Lines& copy = replacements[i];
    for (int line = first; line <= *last; line = code.from(line + 1)) copy.push_back(lines[line]);
    if (!test) continue;
    const bool leaves = code.at(test->label) > i || code.at(test->label) < first;
    const std::string fallen = labelAt(*last + 1);
    if (leaves) copy.back().text = test->opposite(fallen).text();
    copy.push_back(lines[i]);
    copy.back().text = syntax.jumpTo(leaves ? test->label : fallen);
  }

  Lines result;
  result.reserve(lines.size());
  for (int i = 0; i < code.size(); ++i) {
    if (labelsBefore.contains(i)) append(result, labelsBefore[i] + ':');
    const auto copy = replacements.find(i);
    if (copy == replacements.end())
      result.push_back(std::move(lines[i]));
    else
      result.insert(result.end(), copy->second.begin(), copy->second.end());
  }
  lines = std::move(result);
}

std::unordered_set<std::string> labelsInUse(const Lines& lines, const TransferSyntax& syntax) {
  std::unordered_set<std::string> used;
  for (const Line& line : lines) {
    used.insert(line.table.begin(), line.table.end());
    if (const std::optional<Transfer> transfer = transferIn(line, syntax))
      used.insert(transfer->label);
  }
  return used;
}

void dropWhatIsNotReached(Lines& lines, const TransferSyntax& syntax) {
  const std::unordered_set<std::string> used = labelsInUse(lines, syntax);
  Lines kept;
  kept.reserve(lines.size());
  bool reached = true;
  for (Line& line : lines) {
    reached = reached || (line.isLabel() && used.contains(nameOf(line)));
    if (!reached) continue;
    const std::optional<Transfer> exit = exitIn(line, syntax);
    reached = line.text != "ret" && line.table.empty() && !(exit && exit->isJump());
    kept.push_back(std::move(line));
  }
  lines = std::move(kept);
}

void fallThrough(Lines& lines, const TransferSyntax& syntax) {
  const Code code(lines, syntax);
  const std::unordered_set<std::string> used = labelsInUse(lines, syntax);
  std::set<int> dropped;
  for (int i = 0; i < code.size(); ++i) {
    const std::optional<Transfer> transfer = code.transferAt(i);
    if (!transfer || dropped.contains(i)) continue;
    const int next = code.from(i + 1);
    if (code.at(transfer->label) == next) dropped.insert(i);

    const std::optional<Transfer> jump = code.transferAt(next);
    if (transfer->isJump() || !jump || !jump->isJump() ||
        code.at(transfer->label) != code.from(next + 1))
      continue;
    const auto isTarget = [&](const Line& label) { return used.contains(nameOf(label)); };
    if (std::any_of(lines.begin() + i + 1, lines.begin() + next, isTarget)) continue;
    lines[i].text = transfer->opposite(jump->label).text();
    for (int line = i + 1; line <= next; ++line) dropped.insert(line);
  }
  Lines kept;
  kept.reserve(lines.size());
  for (int i = 0; i < std::ssize(lines); ++i)
    if (!dropped.contains(i)) kept.push_back(std::move(lines[i]));
  lines = std::move(kept);
}

/// `top: A; if c goto out; B; goto top; out:` becomes `goto top; turn: B; top: A; if not c goto
/// turn; out:`. Of loops that overlap, only the first to end is turned, which is the innermost.
void turnLoops(Lines& lines, int function, const TransferSyntax& syntax) {
  const Code code(lines, syntax);
  std::unordered_map<int, int> lastBranchTo;
  Lines result;
  int done = 0;
  const auto take = [&](int first, int end) {
    result.insert(result.end(), lines.begin() + first, lines.begin() + end);
  };
  for (int i = 0; i < code.size(); ++i) {
    const std::optional<Transfer> transfer = code.transferAt(i);
    if (!transfer) continue;
    if (!transfer->isJump()) lastBranchTo[code.at(transfer->label)] = i;
    // The jump of a two-way branch cannot be the way in: its instruction reads the test's operands.
    if (!transfer->isJump() || lines[i].instruction->uses.size() > 1) continue;
    const auto wayOut = lastBranchTo.find(code.from(i + 1));
    int top = code.at(transfer->label);
    if (wayOut == lastBranchTo.end() || wayOut->second < top || top < done) continue;
    // Line 0 is the function's own label.
    while (top > 1 && lines[top - 1].isLabel() && !isInnerLabel(lines[top - 1])) --top;

    const int test = wayOut->second;
    const std::string turn = fmt::format(".Lturn{}.{}", function, i);
    take(done, top);
    take(i, i + 1);
    append(result, turn + ':');
    take(test + 1, i);
    take(top, test + 1);
    result.back().text = code.transferAt(test)->opposite(turn).text();
    done = i + 1;
  }
  if (done == 0) return;
  take(done, code.size());
  lines = std::move(result);
  dropWhatIsNotReached(lines, syntax);
}

}  // namespace

void removeJumps(Lines& lines, int function, const TransferSyntax& syntax) {
  followChains(lines, syntax);
  dropWhatIsNotReached(lines, syntax);
  fallThrough(lines, syntax);
  copyTestsAndReturns(lines, function, syntax);
  followChains(lines, syntax);
  dropWhatIsNotReached(lines, syntax);
  fallThrough(lines, syntax);
  turnLoops(lines, function, syntax);
}

}  // namespace spillway::target
