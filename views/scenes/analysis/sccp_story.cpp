// Sparse conditional constant propagation, in words.
#include <fmt/format.h>

#include "views/scenes/analysis/worksheet.h"
#include "views/scenes/common/words.h"
#include "views/scenes/optimise/pass_state.h"
#include "views/scenes/optimise/pass_words.h"

namespace spillway::scenes::worked {
namespace {

using Event = opt::Sccp::Event;
using opt::Constant;

std::string edgeOf(const Code& code, Edge edge) {
  return teach::edgeName(edge.first.valid() ? code.names[edge.first] : "", code.names[edge.second]);
}

/// "i is 0 and n varies".
std::string operandsInWords(const Code& code, const Event& event, const std::set<Edge>& marked) {
  const ir::Instruction& in = code[event.at];
  Strings parts;
  for (std::size_t i = 0; i < event.operands.size(); ++i) {
    const ir::VarId var = in.args[i].var;
    const std::string value =
        spell(event.operands[i], var.valid() ? code.function.variables[var].type : ir::Type::Int);
    const bool varies = event.operands[i] == Constant::varies();
    if (in.op == ir::Op::Phi)
      parts.push_back(!marked.contains({in.blocks[i], event.at.block})
                          ? fmt::format("the edge from {} is not marked", code.names[in.blocks[i]])
                          : fmt::format("{} brings {}", code.names[in.blocks[i]],
                                        varies ? "what varies" : value));
    else if (var.valid() && (i == 0 || var != in.args[0].var))
      parts.push_back(fmt::format("{} {}{}", code.nameOf(var), varies ? "" : "is ", value));
  }
  return parts.empty() ? "" : listed(parts, 3);
}

void tellValue(Worksheet& sheet, const Event& event, const std::string& given, int row) {
  const Code& code = sheet.code;
  const ir::Instruction& in = code[event.at];
  const ir::Variable& variable = code.function.variables[in.dests[0]];
  const std::string value = spell(event.after, variable.type);
  const bool isComputed = ir::isEvaluable(in.op) || in.op == ir::Op::Phi || in.op == ir::Op::Copy ||
                          in.op == ir::Op::Const;
  const std::string outcome =
      event.after == event.before ? fmt::format("{} is as it was", variable.name)
      : event.after.isLiteral()   ? fmt::format("{} is {}{}", variable.name, value,
                                              in.op == ir::Op::Const ? "" : ", as far as is known")
                                  : variable.name + " varies";
  Beat& beat = sheet.add(
      event.after == event.before ? "same"
      : event.after.isLiteral()   ? "constant"
                                  : "varies",
      event.at.block,
      !isComputed ? fmt::format("{} could give anything, so {}.", sheet.quote(event.at), outcome)
      : given.empty() ? fmt::format("By {}, {}.", sheet.quote(event.at), outcome)
                      : fmt::format("In {}, {}. So {}.", sheet.quote(event.at), given, outcome));
  beat.step.nodes = {variable.name};
  beat.line = 4;
  beat.entries = {{row, 0, {value}}};
  if (isComputed && !given.empty() && event.after != event.before)
    beat.ask =
        Ask{fmt::format("{} is evaluated. What is {} now: a literal, or varies?",
                        sheet.quote(event.at), variable.name),
            {value},
            in.op == ir::Op::Phi ? "A φ meets its arguments, but only those on marked edges."
                                 : "Literals are folded. If an operand varies, so does the result.",
            fmt::format("Here {}.", given),
            "value"};
}

void tellChanges(Worksheet& sheet, const opt::PassRecord& pass) {
  const Code& code = sheet.code;
  ssa::PassState state(pass);
  std::map<Place, std::string> texts;
  for (const opt::Change& change : pass.recording.events) {
    const Step described = ssa::describe(change, state.editor());
    state.applyNext();
    Beat& beat = sheet.add("rewrite", described.text, "Rewrite");
    beat.step.nodes = described.nodes;
    beat.line = 6;
    beat.shows = "rewrites";
    for (const BlockId block : code.names.ids())
      for (const Place at : code.placesIn(block)) {
        ir::Instruction now = state.editor()[at];
        for (std::size_t i = now.op == ir::Op::Phi ? now.args.size() : 0; i-- > 0;)
          if (!state.editor().hasEdge(now.blocks[i], block))
            now.args.erase(now.args.begin() + static_cast<std::ptrdiff_t>(i));
        const std::string text = now.op == ir::Op::Nop ? "" : code.spell(now, block);
        if (std::exchange(texts.try_emplace(at, code.spell(code[at], block)).first->second, text) !=
            text)
          sheet.rewrites.push_back({sheet.latest(), at, text});
      }
  }
}

}  // namespace

void tell(Worksheet& sheet, const analysis::SparseConstants& sparse) {
  const Code& code = sheet.code;
  sheet.views = {{"graph", "Flow graph"}, {"table", "Values"}, {"rewrites", "Before and after"}};
  sheet.rowTitle = "name";
  sheet.columns = {{"value", Column::Spot::Beside}};
  sheet.outlines = {{"take an edge, and mark it:", "  evaluate the φs, and once the rest",
                     "or else take a name:", "  evaluate its uses in visited blocks",
                     "a value that falls joins the names", "a branch queues the edges it may take",
                     "then substitute, and delete"}};
  std::map<ir::VarId, int> rows;
  for (const BlockId block : code.names.ids()) {
    sheet.styles.push_back({0, {block, {}}, Ink::Faint, true});
    for (const BlockId to : code.graph.successors[block])
      sheet.styles.push_back({0, {block, to}, Ink::Faint, true});
    for (const Place at : code.placesIn(block))
      if (sparse.pass.before->definesValue(code[at])) {
        rows[code[at].dests[0]] = static_cast<int>(sheet.rows.size());
        sheet.rows.push_back({code.nameOf(code[at].dests[0]), {}, at});
      }
  }
  sheet.add("start",
            fmt::format("Assume the best: no edge is ever taken, and every name is undefined ({}), "
                        "until the code shows otherwise. "
                        "Only the inputs vary from the start.",
                        sheet.report.conventions.joins ? "⊥" : "⊤"),
            "Propagate");
  std::set<Edge> marked;
  for (const Event& event : sparse.recording.events) {
    if (event.kind == Event::Kind::Edge) {
      const BlockId block = event.edge.second;
      marked.insert(event.edge);
      Beat& beat = sheet.add(
          "edge", block,
          fmt::format("Mark the edge {}. {}",
                      event.edge.first.valid() ? edgeOf(code, event.edge) : "into the entry",
                      event.isFirst
                          ? fmt::format("It is the first into {}, so evaluate all of that block.",
                                        code.names[block])
                          : fmt::format("{} has been visited, so only its φs can change.",
                                        code.names[block])));
      beat.line = 0;
      beat.edges = {event.edge};
      sheet.styles.insert(sheet.styles.end(),
                          {{sheet.latest(), event.edge, Ink::Text}, {sheet.latest(), {block, {}}}});
    } else if (event.kind == Event::Kind::Name) {
      Beat& beat =
          sheet.add("name", fmt::format("No edge is waiting. {} has changed, so look again at its "
                                        "uses in the blocks that have been visited.",
                                        code.nameOf(event.name)));
      beat.step.nodes = {code.nameOf(event.name)};
      beat.line = 2;
    } else if (const std::string given = operandsInWords(code, event, marked);
               event.kind == Event::Kind::Value) {
      tellValue(sheet, event, given, rows.at(code[event.at].dests[0]));
    } else if (const ir::Instruction& in = code[event.at]; in.op != ir::Op::Jump) {
      const Blocks taken = event.after.isLiteral()     ? Blocks{in.blocks[event.after.literal]}
                           : event.after.isUndefined() ? Blocks()
                                                       : in.blocks;
      Beat& beat = sheet.add(
          "branch", event.at.block,
          fmt::format(
              "In {}, {}. So {}.", sheet.quote(event.at), given.empty() ? "all is known" : given,
              taken.empty()       ? "no edge is taken yet"
              : taken.size() == 1 ? "only the edge to " + code.names[taken[0]] + " can be taken"
                                  : "any of its edges can be taken"));
      beat.line = 5;
      for (const BlockId to : taken) beat.edges.emplace_back(event.at.block, to);
      beat.ask =
          Ask{fmt::format("{} is evaluated. To which blocks can it go?", sheet.quote(event.at)),
              namesOf(code, taken),
              "A test on literals picks one edge. One that varies may take either.",
              fmt::format("Here {}.", given.empty() ? "all is known" : given), "dead"};
    }
    Beat& beat = sheet.beats.back();
    if (beat.step.kind != "edge" && beat.step.kind != "name" && !beat.at) beat.at = event.at;
    beat.lists = {{"edges", mapped(event.edges, [&](Edge edge) { return edgeOf(code, edge); })},
                  {"names", mapped(event.names, [&](ir::VarId var) { return code.nameOf(var); })}};
  }
  const opt::Sccp& found = sparse.found.value();
  Blocks dead;
  for (const BlockId block : code.names.ids())
    if (!found.isVisited[block]) dead.push_back(block);
  sheet.add("done",
            fmt::format("Both queues are empty. {} constant, and {}.",
                        std::ranges::count_if(found.values, &Constant::isLiteral) == 1
                            ? "One name is"
                            : fmt::format("{} names are", std::ranges::count_if(
                                                              found.values, &Constant::isLiteral)),
                        dead.empty() ? "every block can run"
                                     : listed(namesOf(code, dead)) + " can never run"));
  tellChanges(sheet, sparse.pass);
}

}  // namespace spillway::scenes::worked
