// Makes a function of a finished listing. This needs the whole file: a line's number begins a block
// only if something jumps to it, and a variable is an input only if some path fails to assign it.
#include <map>
#include <unordered_set>

#include "core/base/text.h"
#include "core/front/refusals.h"
#include "core/front/textbook/grammar.h"
#include "core/ir/cfg.h"

namespace spillway::front::textbook {
namespace {

using ir::Function;
using ir::Instruction;

void nameTemporaries(Function& function) {
  NamePool names;
  names.reserve("t");
  for (const ir::Variable& variable : function.variables) names.reserve(variable.name);
  for (ir::Variable& variable : function.variables)
    if (variable.temporary) variable.name = names.fresh("t");
}

/// A jump to a number past the last line's, or to an `end` or `exit` that is not there, ends the
/// code.
void labelTheEnd(Listing& listing, Notes& notes) {
  std::unordered_set<std::string> labels;  // In lower case: `End` for `end` is a slip.
  std::optional<std::int64_t> lastNumber;
  for (const Entry& entry : listing.entries) {
    if (!entry.label) continue;
    labels.insert(lowerCase(entry.label->text));
    lastNumber = std::max(lastNumber, parseInteger(entry.label->text));
  }
  std::map<std::string, SourceSpan> ends;
  for (const Entry& entry : listing.entries) {
    for (const Name& target : entry.targets) {
      const std::string name = lowerCase(target.text);
      const bool isPast = lastNumber && parseInteger(name) > lastNumber;
      if ((isPast || name == "end" || name == "exit") && !labels.contains(name) &&
          ends.try_emplace(target.text, target.span).second)
        notes.push_back({target.span, fmt::format("there is no {} {}, so this jump ends the code",
                                                  isPast ? "line" : "label", target.text)});
    }
  }
  for (const auto& [text, span] : ends) listing.addLabel({text, span});
}

void formBlocks(Function& function, std::vector<Entry>& entries) {
  std::unordered_set<std::string> targets;
  NamePool labels;
  for (const Entry& entry : entries) {
    for (const Name& target : entry.targets) targets.insert(target.text);
    if (entry.label) labels.reserve(entry.label->text);
  }

  BlockBuilder builder(function);
  SourceSpan last;
  for (Entry& entry : entries) {
    if (entry.instruction) {
      last = entry.instruction->span;
      if (function.span.line == 0) function.span = last;
      builder.add(std::move(*entry.instruction), std::move(entry.targets));
    } else if (entry.label) {
      std::string text = entry.label->text;
      const bool isMadeUp = std::erase(text, ' ') > 0;
      if (!isMadeUp && !isDigit(text[0]))
        builder.place(*entry.label, text);
      else if (targets.contains(entry.label->text))
        builder.place(*entry.label, labels.fresh(isMadeUp ? text : "L" + text));
    }
  }
  builder.finish(last);
}

/// For each block, the block whose label it is written under: the nearest labelled one above.
IdVector<BlockId, BlockId> headingsOf(const Function& function) {
  IdVector<BlockId, BlockId> headings;
  BlockId heading(0);
  for (const BlockId block : function.blocks.ids()) {
    if (!function.blocks[block].label.empty()) heading = block;
    headings.add(heading);
  }
  return headings;
}

/// Gives a phi that names labels one argument for each predecessor. A label stands for all the code
/// up to the next label, which a branch may have cut into several blocks.
void pairByLabel(Instruction& phi, const std::vector<BlockId>& predecessors,
                 const IdVector<BlockId, BlockId>& headings, const Function& function) {
  const auto fail = [&](std::string_view complaint, BlockId block) {
    const std::string& label = function.blocks[block].label;
    throw InputError(phi.span,
                     fmt::format(fmt::runtime(complaint), label.empty() ? "the entry" : label));
  };
  std::map<BlockId, ir::Operand> given;
  for (std::size_t i = 0; i < phi.args.size(); ++i)
    if (!given.try_emplace(phi.blocks[i], phi.args[i]).second)
      fail("the phi names {} twice", phi.blocks[i]);

  std::set<BlockId> arriving;
  for (const BlockId from : predecessors) arriving.insert(headings[from]);
  for (const BlockId named : phi.blocks)
    if (!arriving.contains(named)) fail("the phi names {}, which does not lead to it", named);

  phi.args.clear();
  for (const BlockId from : predecessors) {
    if (!given.contains(headings[from]))
      fail("the phi has no value for control that comes from {}", headings[from]);
    phi.args.push_back(given[headings[from]]);
  }
}

void pairPhis(Function& function) {
  if (!ir::phisOf(function.blocks[BlockId(0)]).empty()) addEntryBlock(function);
  const auto predecessors = ir::predecessorsOf(function);
  const auto headings = headingsOf(function);
  for (const BlockId block : function.blocks.ids()) {
    const std::vector<BlockId>& sources = predecessors[block];
    for (Instruction& phi : function.blocks[block].code) {
      if (phi.op != ir::Op::Phi) break;
      checkOperandCount(std::ssize(sources), phi.span);
      if (!phi.blocks.empty()) pairByLabel(phi, sources, headings, function);
      if (phi.args.size() != sources.size())
        throw InputError(phi.span, fmt::format("the phi has {}, but its block has {}",
                                               counted(std::ssize(phi.args), "argument"),
                                               counted(std::ssize(sources), "predecessor")));
      phi.blocks = sources;
    }
  }
}

void findInputs(Function& function, const Listing& listing) {
  std::vector<VarId> inputs = ir::readBeforeWritten(function);
  inputs.insert(inputs.end(), listing.declared.liveIn.begin(), listing.declared.liveIn.end());
  std::ranges::stable_sort(inputs, [&](VarId a, VarId b) {
    return naturalLess(function.variables[a].name, function.variables[b].name);
  });
  inputs.erase(std::unique(inputs.begin(), inputs.end()), inputs.end());
  function.parameters = std::move(inputs);
}

}  // namespace

Function assemble(Listing& listing, Notes& notes) {
  labelTheEnd(listing, notes);
  findAddressedArrays(listing);
  Function function{.name = "main", .variables = std::move(listing.variables)};
  std::set<VarId> listed;
  for (const VarId var : listing.declared.liveOut) {
    if (listed.insert(var).second) function.liveOut.push_back(var);
    refuseAbove(limits::kOperands, std::ssize(listed), "variables that are live out",
                function.variables[var].span);
  }
  nameTemporaries(function);
  formBlocks(function, listing.entries);
  pairPhis(function);
  findInputs(function, listing);
  assignAddresses(function, listing);
  return function;
}

}  // namespace spillway::front::textbook
