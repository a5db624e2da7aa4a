// Local value numbering, in words, with each block's DAG.
#include <fmt/ranges.h>

#include "core/ir/printer.h"
#include "views/scenes/analysis/worksheet.h"
#include "views/scenes/common/words.h"

namespace spillway::scenes::worked {
namespace {

using analysis::ValueNumbering;
using How = ValueNumbering::Numbered::How;

std::string numbered(int value) { return fmt::format("#{}", value); }

/// `#1 + #2`.
std::string keyOf(const Code& code, Place at, const std::vector<int>& operands) {
  const ir::Instruction& in = code[at];
  Strings args = mapped(operands, numbered);
  if (analysis::isStore(in.op)) args.pop_back();
  if (analysis::isLoad(in.op) || analysis::isStore(in.op))
    return fmt::format("M[{}]", fmt::join(args, " + "));
  return analysis::isExpression(in) ? ir::spell(in.op, args, in.size)
                                    : figure::shortened(code.operationOf(in), 16);
}

std::string inWords(const Worksheet& sheet, const ValueNumbering::Numbered& step) {
  const Code& code = sheet.code;
  const ir::Instruction& in = code[step.at];
  const std::string it = sheet.quote(step.at);
  const std::string value = numbered(step.value);
  const std::string key =
      keyOf(code, step.at, step.operands) +
      (analysis::isLoad(in.op) && step.epoch > 0 ? " since memory last changed" : "");
  const std::string becomes =
      step.rewritten ? fmt::format("It becomes “{}”.", code.spell(*step.rewritten))
                     : "But no variable holds that any more, so it must be computed again.";
  switch (step.how) {
    case How::Copied:
      return fmt::format("{} makes no new value: {} now holds {} too.", it,
                         code.nameOf(in.dests[0]), value);
    case How::Folded:
      return fmt::format("{} has only constants to work on, so its result is one too, {}. {}", it,
                         value, becomes);
    case How::Identity: return fmt::format("By an identity, {} is just {}. {}", it, value, becomes);
    case How::Found:
      return fmt::format("{} is {}, and the table has that already, as {}. {}", it, key, value,
                         becomes);
    case How::New:
      return fmt::format("{} is {}, which the table lacks. So it is a new value, {}.", it, key,
                         value);
    case How::Stored:
      return fmt::format(
          "{} may change what any load finds, so the earlier loads are forgotten.{}", it,
          sheet.report.conventions.forgetsStores || in.size != ir::Size::Word || in.isVolatile
              ? ""
              : fmt::format(" But {} is now {}.", key, value));
    case How::Opaque:
      return fmt::format("{} may give something else every time, so its result is a new value, {}.",
                         it, value);
    case How::Used: break;
  }
  return fmt::format(
      "{} makes no value{}.", it,
      code.changesMemory(in) ? ", but may change memory, so the earlier loads are forgotten" : "");
}

void grow(Drawing& dag, const Code& code, const ValueNumbering::Numbered& step, int at) {
  for (int i = 0; const ValueNumbering::Node& node : step.nodes) {
    if (i == std::ssize(dag.nodes)) {
      const std::string what = node.constant
                                   ? ir::argumentsOf(code.function, {.args = {*node.constant}})[0]
                               : node.madeAt ? keyOf(code, *node.madeAt, node.operands)
                                             : "";
      dag.nodes.push_back({numbered(i + 1),
                           what.empty() ? numbered(i + 1) : fmt::format("#{}: {}", i + 1, what),
                           at,
                           {},
                           !node.madeAt});
      for (const int operand : node.operands) dag.arrows.push_back({i, operand - 1, at});
    }
    const Strings holders = mapped(node.holders, [&](ir::VarId var) { return code.nameOf(var); });
    dag.nodes[i++].notes[at] = figure::shortened(fmt::to_string(fmt::join(holders, ", ")), 18);
  }
}

}  // namespace

void tell(Worksheet& sheet, const ValueNumbering& found) {
  const Code& code = sheet.code;
  sheet.views = {{"dag", "DAG"},
                 {"table", "Table"},
                 {"rewrites", "Before and after"},
                 {"graph", "Flow graph"}};
  sheet.rowTitle = "";
  sheet.columns = {
      {.title = "operands", .none = ""}, {"number", Column::Spot::Beside}, {"becomes"}};
  sheet.outlines = {{"for each statement x := a op b:", "  look up (op, #a, #b)",
                     "  if it is new, give it a number", "  else copy x from a holder",
                     "  x now holds that number"}};
  sheet
      .add("start",
           "Give each value a number. Two operations with one operator, whose operands have the "
           "same numbers, give "
           "the same value, whatever the variables are called. Each block starts afresh.",
           "Start")
      .shows = "table";
  BlockId block;
  for (const ValueNumbering::Numbered& step : found.recording.events) {
    const ir::Instruction& in = code[step.at];
    if (step.how == How::Used && !code.changesMemory(in)) continue;
    if (std::exchange(block, step.at.block) != block)
      sheet.drawings.push_back({.view = "dag",
                                .caption = "The values of " + code.names[block],
                                .first = sheet.latest() + 1});
    const int row = static_cast<int>(sheet.rows.size());
    sheet.rows.push_back({std::to_string(code.numberOf(in)), {}, step.at});
    Beat& beat = sheet.add(step.rewritten ? "reuse" : "number", block, inWords(sheet, step),
                           code.names[block]);
    beat.at = step.at;
    beat.line = step.rewritten ? 3 : step.how == How::New ? 2 : 4;
    beat.step.nodes = {sheet.rows[row].name, numbered(step.value)};
    beat.entries = {{row, 0, mapped(step.operands, numbered)}};
    if (!in.dests.empty()) beat.entries.push_back({row, 1, {numbered(step.value)}});
    if (step.rewritten) {
      beat.entries.push_back({row, 2, {code.spell(*step.rewritten)}});
      sheet.rewrites.push_back({sheet.latest(), step.at, code.spell(*step.rewritten)});
    }
    if (row > 0 && analysis::isExpression(in)) {
      beat.ask = Ask{fmt::format("Which variable, or literal, can take the place of “{}” in {}? "
                                 "Say none if there is none.",
                                 code.operationOf(in), sheet.rows[row].name),
                     step.rewritten ? Strings{code.operationOf(*step.rewritten)} : Strings(),
                     "Look the operator up, with the numbers of its operands. If it is there, any "
                     "variable that holds that number now will do.",
                     fmt::format("It is {}.", keyOf(code, step.at, step.operands)), "becomes"};
      if (step.rewritten)
        beat.ask->instead = mapped(step.holders, [&](ir::VarId var) { return code.nameOf(var); });
    }
    grow(sheet.drawings.back(), code, step, sheet.latest());
  }
  sheet
      .add("done",
           sheet.rewrites.empty()
               ? "No block computes a value twice, so the code stays as it is."
               : fmt::format(
                     "{} now a copy or a constant. Other passes can then remove what is dead.",
                     sheet.rewrites.size() == 1
                         ? "One operation is"
                         : fmt::format("{} operations are", sheet.rewrites.size())),
           "Result")
      .shows = "rewrites";
}

}  // namespace spillway::scenes::worked
