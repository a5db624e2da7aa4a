#include "core/analysis/code.h"

#include <fmt/ranges.h>

#include "core/base/sets.h"
#include "core/ir/cfg.h"
#include "core/ir/operations.h"
#include "core/ir/printer.h"
#include "core/opt/tidy.h"

namespace spillway::analysis {

using ir::Instruction;
using ir::Op;
using ir::OpInfo;

Code::Code(ir::Function given, const Conventions& conventions, const Form& form)
    : function(std::move(given)) {
  if (form.hidesHomes) hideHomes();
  if (form.countsStatements) numberStatements();
  const int blocks = function.blocks.size();
  opt::removeUnreachableBlocks(function);
  unreachable = blocks - function.blocks.size();
  if (conventions.onlyTargetsLead) joinBlocks(function, [](const ir::Block&) { return true; });
  cutBlocks(function, [&](const std::vector<Instruction>& above, const Instruction& next) {
    const Instruction& last = above.back();
    return (form.byStatement && numberOf(last) != numberOf(next)) ||
           (conventions.callsEndBlocks && last.op == Op::Call && !readsInput(last)) ||
           (form.cuts && form.cuts(above, next));
  });
  if (form.hasEdgeNodes) {
    if (!isAdded(BlockId(0)) || !ir::predecessorsOf(function)[BlockId(0)].empty())
      ir::addEntryBlock(function);
    splitEdgesIntoJoins(function);
  }
  graph = flow::Graph(function);
  nameBlocks(form);
  listVariables();
}

void Code::numberStatements() {
  for (const ir::Block& block : function.blocks)
    for (const Instruction& in : block.code)
      if (!in.implicit) numbers_[{in.span.line, in.span.column}];
  const auto shared =
      std::ranges::adjacent_find(numbers_, {}, [](auto& at) { return at.first.first; });
  if (shared == numbers_.end()) numbers_.clear();
  for (int count = 0; auto& [place, number] : numbers_) number = ++count;
}

void Code::hideHomes() {
  for (ir::Block& block : function.blocks)
    std::erase_if(block.code, [&](const Instruction& in) {
      const VarId var = in.op == Op::ReadMemory    ? in.dests[0]
                        : in.op == Op::WriteMemory ? in.args[2].var
                                                   : VarId();
      const bool isHome = var.valid() && in.args[0].symbol == "&" + nameOf(var) &&
                          !in.args[1].isVar() && in.args[1].value == 0;
      if (isHome) addressed_.push_back(var);
      return isHome;
    });
  makeSet(addressed_);
}

void Code::nameBlocks(const Form& form) {
  NamePool pool;
  pool.reserve("exit");
  for (const ir::Block& block : function.blocks)
    if (!form.byStatement) pool.reserve(block.label);
  int count = 0;
  for (const BlockId block : function.blocks.ids()) {
    const std::string& label = function.blocks[block].label;
    if (isAdded(block))
      names.add(block.index == 0                  ? pool.fresh("entry")
                : graph.successors[block].empty() ? pool.fresh("end")
                                                  : "");
    else if (form.byStatement && !placesIn(block).empty())
      names.add(pool.fresh(std::to_string(numberOf(block))));
    else
      names.add(label.empty() ? pool.fresh(fmt::format("B{}", count)) : label);
    count += isAdded(block) ? 0 : 1;
  }
  for (const BlockId block : function.blocks.ids())
    if (names[block].empty())
      names[block] = pool.fresh(fmt::format("{}→{}", names[graph.predecessors[block][0]],
                                            names[graph.successors[block][0]]));
}

void Code::listVariables() {
  IdVector<VarId, BlockId> writtenIn(function.variables.size());
  IdVector<VarId, bool> isKept(function.variables.size());
  for (const VarId var : function.liveOut) isKept[var] = true;
  for (const VarId var : function.parameters) isKept[var] = true;
  for (const BlockId block : function.blocks.ids())
    for (const Instruction& in : function.blocks[block].code) {
      for (const ir::Operand& arg : in.args)
        if (arg.isVar() && writtenIn[arg.var] != block) isKept[arg.var] = true;
      for (const VarId var : in.dests) {
        writtenIn[var] = block;
        if (!function.variables[var].temporary) isKept[var] = true;
      }
    }
  for (const VarId var : isKept.ids())
    if (isKept[var]) variables.push_back(var);
  std::ranges::stable_sort(variables, naturalLess, [&](VarId var) -> auto& { return nameOf(var); });
}

std::vector<Place> Code::placesIn(BlockId block) const {
  std::vector<Place> places;
  for (Place at{block, 0}; at.index < std::ssize(function.blocks[block].code); ++at.index)
    if (!(*this)[at].implicit) places.push_back(at);
  return places;
}

int Code::numberOf(const Instruction& in) const {
  const auto found = numbers_.find({in.span.line, in.span.column});
  return found != numbers_.end() ? found->second : in.span.line;
}

int Code::instructionCount() const {
  int count = 0;
  for (const ir::Block& block : function.blocks) count += static_cast<int>(block.code.size());
  return count;
}

bool Code::isAdded(BlockId block) const {
  return function.blocks[block].label.empty() && function.blocks[block].code[0].implicit;
}

std::string Code::operationOf(const Instruction& in) const {
  const auto target = [&](std::size_t i) { return names[in.blocks[i]]; };
  std::vector<std::string> args = ir::argumentsOf(function, in);
  if (in.op == Op::Jump) return "goto " + target(0);
  if (in.op == Op::Branch) return args.size() == 1 ? args[0] : ir::spell(in.test, args);
  if (in.op == Op::Phi) return fmt::format("φ({})", fmt::join(args, ", "));
  if (in.op == Op::Table) {
    for (std::size_t i = 1; i < args.size(); ++i) args[i] = target(in.args[i].value);
    return ir::spellTable(args);
  }
  if (in.op == Op::Copy && args.size() == 1 && function.variables[in.args[0].var].initial)
    return "&" + args[0];
  return ir::printOperation(function, in);
}

std::string Code::spell(const Instruction& in, BlockId from) const {
  const std::string operation = operationOf(in);
  if (readsInput(in)) return "read " + nameOf(in.dests[0]);
  if (in.op == Op::Branch)
    return fmt::format("if {} goto {}{}", operation, names[in.blocks[0]],
                       !from.valid() || in.blocks[1].index == from.index + 1
                           ? ""
                           : " else " + names[in.blocks[1]]);
  const auto dests = mapped(in.dests, [&](VarId var) { return nameOf(var); });
  return dests.empty() ? operation : fmt::format("{} := {}", fmt::join(dests, ", "), operation);
}

std::vector<VarId> Code::mayRead(const Instruction& in) const {
  const bool loads = infoOf(in.op).has(OpInfo::Reads) && !readsInput(in);
  std::vector<VarId> read = loads ? addressed_ : std::vector<VarId>();
  for (const ir::Operand& arg : in.args)
    if (arg.isVar()) read.push_back(arg.var);
  makeSet(read);
  return read;
}

std::vector<VarId> Code::mayWrite(const Instruction& in) const {
  std::vector<VarId> written = in.dests;
  makeSet(written);
  if (isStore(in.op) || (in.op == Op::Call && !readsInput(in))) unite(written, addressed_);
  return written;
}

bool Code::changesMemory(const Instruction& in) const {
  const auto isAddressed = [&](VarId var) { return std::ranges::binary_search(addressed_, var); };
  return (infoOf(in.op).has(OpInfo::Writes) && in.op != Op::Print && !readsInput(in)) ||
         std::ranges::any_of(in.dests, isAddressed);
}

void Code::requireRoomFor(std::int64_t facts, std::int64_t most, std::string_view noun) const {
  if (instructionCount() > kMostDenseInstructions)
    throw graph.refusal(fmt::format("has more than {} instructions, too many for this analysis",
                                    kMostDenseInstructions));
  if (facts * graph.size() > most)
    throw graph.refusal(fmt::format("is too large for this analysis: {} times {} is more than {}",
                                    counted(graph.size(), "block"), counted(facts, noun), most));
}

bool readsInput(const Instruction& in) { return in.op == Op::Call && in.text == ir::kReadsInput; }

}  // namespace spillway::analysis
