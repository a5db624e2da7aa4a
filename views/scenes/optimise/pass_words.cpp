#include "views/scenes/optimise/pass_words.h"

#include <fmt/format.h>

#include "core/ir/cfg.h"
#include "views/scenes/common/words.h"
#include "views/scenes/optimise/pass_table.h"
#include "views/scenes/ssa/notation.h"

namespace spillway::scenes::ssa {
namespace {

using namespace opt;

std::string usesInWords(std::int64_t count) {
  return count == 1 ? "one use" : counted(count, "use");
}

class Narrator {
 public:
  explicit Narrator(const Editor& editor) : editor_(editor), names_(editor.ssa()) {}

  Step operator()(const Replaced& e) const {
    using enum Replaced::Reason;
    const std::string& by = names_(e.by);
    const std::string why =
        e.reason == Copy            ? fmt::format("{} is only a copy of {}", valueAt(e.at), by)
        : e.reason == PhiOfOneValue ? fmt::format("{} has only {} to choose from", quote(e.at), by)
        : e.reason == LoadedBefore
            ? fmt::format("{} finds what {} has found, as nothing between can change that",
                          quote(e.at), by)
        : e.reason == StoredBefore
            ? fmt::format("{} finds {}, which was stored there, as nothing between can change that",
                          quote(e.at), by)
        : e.reason == HighBitsIgnored
            ? fmt::format("{} changes only bits that no reader heeds", quote(e.at))
        : e.reason == Identity ? fmt::format("{} leaves {} as it is", quote(e.at), by)
                               : fmt::format("{} repeats {}, which dominates it", quote(e.at),
                                             quote(*editor_.definitionOf(e.by)));
    const auto uses = std::ssize(editor_.usesOf(editor_[e.at].dests[0]));
    Step step = about(e.at, uses == 0 ? why + ", and nothing reads it: it goes."
                                      : fmt::format("{}. It goes, and its {} will read {} instead.",
                                                    why, usesInWords(uses), by));
    step.nodes.push_back(by);
    return step;
  }

  Step operator()(const Rewritten& e) const {
    using enum Rewritten::Reason;
    const std::string old = quote(e.at);
    const std::string value = names_.operation(e.now);
    switch (e.reason) {
      case Evaluated:
        return about(e.at,
                     fmt::format("{} has only constants to work on, so it is {}.", old, value));
      case Identity:
        return about(e.at, fmt::format("{} is {}, whatever the variable holds.", old, value));
      case PhiOfOneValue:
        return about(
            e.at, fmt::format("{} gets {} on every edge that is left, so it is that constant.", old,
                              value));
      case Undefined:
        return about(e.at, fmt::format("{} stands for no value at all, so any will do: take 0.",
                                       valueAt(e.at)));
      case Remainder:
        return about(e.at, fmt::format("{} takes away all that a division accounts for, so what is "
                                       "left is the remainder: {}.",
                                       old, value));
      case Stored:
        return about(e.at, fmt::format("{} finds what has just been stored there, so it is {}.",
                                       old, value));
      case DivisorKnown:
        return about(
            e.at,
            fmt::format(
                "Here {} cannot be 0, by the tests and divisions on the way, so {} needs no check.",
                names_(e.now.args[1]), old));
      case NotNegative:
        return about(
            e.at, fmt::format("{} divides what is not negative by a power of 2, so it is {}.", old,
                              value));
      case Cheaper:
        return about(e.at, fmt::format("{} multiplies by a power of 2, so it is {}.", old, value));
      case Regrouped:
        return about(
            e.at, fmt::format("{} adds a literal to a sum that has one, so it is {}.", old, value));
      case Sibling:
        return about(
            e.at, fmt::format("{} differs from an earlier result only by a literal, so it is {}.",
                              old, value));
      case Divides:
        return about(
            e.at,
            fmt::format("{} only serves to ask whether the division is exact, and so does {}.", old,
                        value));
      case Unwrapped:
        return about(
            e.at,
            fmt::format("No reader of {} heeds more than its low bits, so it need not be wrapped.",
                        old));
      case BranchImplied:
        return about(
            e.at, fmt::format("The tests on the way here have settled {}, so it becomes {}.", old,
                              names_.quote(e.now)));
      case BranchKnown: break;
    }
    return about(e.at, fmt::format("{} always goes the same way, so it becomes {}.", old,
                                   names_.quote(e.now)));
  }

  Step operator()(const TestFused& e) const {
    return about(e.at, fmt::format("Only the branch reads {}, so it can make the test itself: {}.",
                                   quote(e.test), names_.quote(e.now)));
  }

  Step operator()(const Propagated& e) const {
    const VarId value = editor_[e.at].dests[0];
    const std::vector<Use> uses = editor_.usesOf(value);
    const auto taking = std::ranges::count_if(uses, [&](const Use& use) {
      return takesLiteral(editor_[use.at], editor_.ssa().typeOf(value));
    });
    const std::string constant = names_.operation(editor_[e.at]);
    return about(
        e.at, taking == std::ssize(uses)
                  ? fmt::format(
                        "{} is the constant {}. Write that into its {}, and the assignment can go.",
                        names_(value), constant, usesInWords(taking))
                  : fmt::format("{} is the constant {}. Write that into {} of its {} uses; the "
                                "rest need a variable.",
                                names_(value), constant, taking, uses.size()));
  }

  Step operator()(const Removed& e) const {
    return about(
        e.at, fmt::format("Nothing that can be observed depends on {}, so it goes.", quote(e.at)));
  }

  Step operator()(const BlockRemoved& e) const {
    return {.text = fmt::format("No path from the entry leads to {} any more, so the block goes.",
                                names_(e.block)),
            .nodes = {names_(e.block)}};
  }

  Step operator()(const Hoisted& e) const {
    if (!isHarmless(editor_[e.at]))
      return about(
          e.at,
          fmt::format("Nothing in the loop at {} can change what {} gives, and it could fault only "
                      "where it would have anyway. It moves out, to the end of {}.",
                      names_(e.header), quote(e.at), names_(e.preheader)));
    return about(e.at, fmt::format("Nothing that {} reads changes in the loop at {}, and it cannot "
                                   "fault. It moves out, to the end of {}.",
                                   quote(e.at), names_(e.header), names_(e.preheader)));
  }

  Step operator()(const LiteralHoisted& e) const {
    const std::string need = fmt::format("{} would load {} each time that it runs.", quote(e.at),
                                         names_(editor_[e.at].args[e.argument]));
    return about(
        e.at, e.holder.valid()
                  ? fmt::format("{} {} holds it already.", need, names_(e.holder))
                  : fmt::format("{} Load it once, before the loop at {}.", need, names_(e.header)));
  }

  Step operator()(const Merged& e) const {
    return {
        .text =
            e.values.size() == 1
                ? fmt::format("{} is merged with nothing, but it can have its plain name back: {}.",
                              names_(e.values[0]), names_(e.into))
                : fmt::format(
                      "No two of {} are ever live at once, so they can all be one variable, {}.",
                      listed(names_(e.values), 6), names_(e.into)),
        .nodes = names_(e.values)};
  }

  Step operator()(const Widened& e) const {
    const ir::Instruction& in = editor_[e.at];
    const auto spelled = [](Interval range) {
      return fmt::format("from {} to {}", withCommas(range.least), withCommas(range.largest));
    };
    std::vector<std::string> facts;
    for (std::size_t i = 0; i < in.args.size(); ++i)
      if (in.args[i].isVar() && (i == 0 || in.args[i].var != in.args[0].var))
        facts.push_back(fmt::format("{} is {}", names_(in.args[i]), spelled(e.operands[i])));
    if (in.op == ir::Op::Wrap)
      return about(e.at,
                   fmt::format("Here {}, which fits {} already. So {} changes nothing, and goes.",
                               facts.at(0), nameOf(in.size), quote(e.at)));
    return about(e.at,
                 fmt::format("Here {}, so the exact result of {} is {}. That fits {}: it never "
                             "wraps, and can be computed on whole words.",
                             listed(facts, 2), quote(e.at), spelled(e.result), nameOf(in.size)));
  }

  Step operator()(const Kept& e) const {
    using enum Kept::Reason;
    const std::string it = quote(e.at);
    if (e.reason == FaultsAlways)
      return about(
          e.at,
          it + " would fault, so it has no value to fold. It stays, for the program to meet.");
    if (e.reason == DeadButMayFault)
      return about(e.at, fmt::format("Nothing needs the result of {}, but it may fault, and a "
                                     "fault can be observed. It stays.",
                                     it));
    const char* obstacle = e.reason == ReadsMemory ? "memory may change, and the load may fault"
                           : e.reason == MayFault
                               ? "it may fault: too early, or in a run that never reached it"
                               : "some trips pass it by, so moving it could add work";
    return about(
        e.at, fmt::format("The operands of {} do not change in the loop at {}, but {}. It stays.",
                          it, names_(e.header), obstacle));
  }

  Step operator()(const Overlap& e) const {
    Step step = about(
        e.phi, fmt::format("{} and {} are live at once, so {} cannot share a variable "
                           "with its argument {}. That edge will need a copy.",
                           names_(e.first), names_(e.second), valueAt(e.phi), names_(e.argument)));
    step.nodes.push_back(names_(e.argument));
    return step;
  }

 private:
  std::string quote(Place at) const { return names_.quote(editor_[at]); }
  const std::string& valueAt(Place at) const { return names_(editor_[at].dests[0]); }
  Step about(Place at, std::string text) const {
    return {
        .text = std::move(text), .nodes = names_(editor_[at].dests), .line = editor_[at].span.line};
  }

  const Editor& editor_;
  Notation names_;
};

}  // namespace

std::string_view kindOf(const Change& change) {
  if (const auto* replaced = std::get_if<Replaced>(&change))
    return std::array{
        "propagate", "propagate", "fold", "reuse", "reuse", "reuse", "fold"}[static_cast<int>(
        replaced->reason)];
  constexpr std::array kKinds = {"",      "fold",    "fuse",  "constant", "dead", "unreachable",
                                 "hoist", "literal", "merge", "widen",    "keep", "overlap"};
  static_assert(kKinds.size() == std::variant_size_v<Change>);
  return kKinds[change.index()];
}

int changesIn(const PassRecord& record) {
  if (record.reshaping)
    return static_cast<int>(
        std::ranges::count_if(record.reshaping->recording.events, &Reshaped::changes));
  return static_cast<int>(std::ranges::count_if(record.recording.events, [](const Change& change) {
    return !std::holds_alternative<Kept>(change) && !std::holds_alternative<Overlap>(change);
  }));
}

int instructionsIn(const ir::Function& function) {
  int count = 0;
  for (const ir::Block& block : function.blocks)
    count += static_cast<int>(std::ranges::count(block.code, false, &ir::Instruction::implicit));
  return count;
}

Step describeStart(const PassRecord& record) {
  std::string text = wordsOn(record.name).introduction;
  if (!record.preheaders.empty())
    text += fmt::format(" To have a place for it, add {}.", listed(record.preheaders, 3));
  if (record.reshaping ? record.reshaping->recording.events.empty()
                       : record.recording.events.empty())
    text += " Here there is nothing to do.";
  return {.text = text, .state = std::string(record.name)};
}

Step describe(const Change& change, const Editor& editor) {
  return std::visit(Narrator(editor), change);
}

Step describeReduction(const History& history) {
  const auto replaced = std::ranges::count_if(
      history.reduction->recording.events,
      [](const auto& event) { return std::holds_alternative<ReplaceEnded>(event); });
  return {.text = fmt::format("Strength reduction comes here, and replaces {}. The stage “reduce” "
                              "takes it step by step.",
                              replaced == 0 ? "nothing" : counted(replaced, "operation"))};
}

Step describeLowering(const Record<EdgeLowered>& record) {
  const auto hasPhi = [](const ir::Block& block) { return !ir::phisOf(block).empty(); };
  const auto edges = std::ssize(record.recording.events);
  if (std::ranges::none_of(record.before->function.blocks, hasPhi))
    return {.text = "There is no phi to remove."};
  if (edges == 0)
    return {.text =
                "Every argument of a phi is now that phi's own variable, so the phis just go, with "
                "no copy."};
  return {.text = fmt::format("No machine has phis. Each becomes an assignment on the way into its "
                              "block, wherever the argument is not its own variable: here, on {}.",
                              counted(edges, "edge"))};
}

Step describe(const EdgeLowered& edge, const Ssa& ssa) {
  using enum EdgeLowered::Where;
  const Notation names(ssa);
  std::vector<std::string> code;
  std::vector<std::string> written;
  for (const ir::Instruction& instruction : edge.code) {
    code.push_back(names.quote(instruction));
    std::ranges::copy(names(instruction.dests), std::back_inserter(written));
  }
  const ir::Instruction& copy = edge.code[0];
  const bool tangled = std::ranges::any_of(copy.args, [&](const ir::Operand& source) {
    return std::ranges::count(copy.dests, source.var) > 0;
  });
  const std::string& from = names(edge.from);
  std::string text =
      fmt::format("From {} to {}: {}{}. ", from, names(edge.to), listed(code, 3),
                  tangled ? ", all at once, or one move would overwrite what another reads" : "");
  if (edge.where == EndOfSource)
    text += fmt::format("{0} leads nowhere else, so it goes at the end of {0}.", from);
  if (edge.where == TopOfTarget)
    text += fmt::format("Nothing else leads to {}, so it goes at the top there.", names(edge.to));
  if (edge.where == NewBlock)
    text += fmt::format(
        "Before the branch it would also run on the other way out, so the edge gets a block of its "
        "own, {}.",
        edge.label);
  return {.text = text, .nodes = written, .line = copy.span.line};
}

Step describeResult(const History& history) {
  return {.text = fmt::format("With its empty blocks gone, this is the code that instructions are "
                              "selected from: {}, where there were {}.",
                              counted(instructionsIn(history.result->function), "instruction"),
                              instructionsIn(history.construction.before->function))};
}

}  // namespace spillway::scenes::ssa
