// Translates checked Bril into the IR. Only the two SSA forms need more than a change of names.
//
// In the newer form, `set x y` writes a hidden slot that `x = get` reads. Each slot becomes a
// temporary, `x.shadow`. Sets write only shadows and read none, and gets do the opposite, so a run
// of either can be one parallel copy for as long as its destinations differ.
//
// In the older form a phi need not list every predecessor. The IR's phis must, so an edge that is
// left out brings an undefined value.
#include <map>
#include <set>

#include "core/base/text.h"
#include "core/front/bril/checker.h"
#include "core/front/refusals.h"
#include "core/ir/cfg.h"
#include "core/ir/values.h"

namespace spillway::front::bril {
namespace {

using ir::Instruction;
using ir::Op;
using ir::Operand;
using ir::VarId;

ir::Type irTypeOf(Type type) { return type.pointers > 0 ? ir::Type::Pointer : type.base; }

std::string pointeeOf(Type type) {
  if (type.pointers == 0) return "";
  --type.pointers;
  return type.pointers > 0 ? "ptr<" + pointeeOf(type) + ">" : std::string(nameOf(type.base));
}

class Translator {
 public:
  Translator(const Function& source, Types types) : source_(source), types_(std::move(types)) {
    for (const auto& [name, type] : types_) names_.reserve(std::string(name));
  }

  ir::Function run() {
    function_.name = source_.name.text;
    function_.span = source_.name.span;
    if (source_.result) function_.result = irTypeOf(*source_.result);
    if (source_.result) function_.resultPointee = pointeeOf(*source_.result);
    for (const Parameter& parameter : source_.parameters)
      function_.parameters.push_back(variable(parameter.name));

    for (const Item& item : source_.items) {
      if (item.label)
        builder_.place(*item.label, item.label->text);
      else if (item.op.text == "set")
        addCopy(item, shadow(item.args[0], item.args[1]), variable(item.args[1]));
      else if (item.op.text == "get")
        addGet(item);
      else
        builder_.add(instructionFor(item), item.labels);
      previousOp_ = item.op.text;
    }
    builder_.finish(source_.end);

    const BlockId entry(0);
    if (!ir::predecessorsOf(function_)[entry].empty() ||
        !ir::phisOf(function_.blocks[entry]).empty())
      addEntryBlock(function_);
    completePhis();
    return std::move(function_);
  }

 private:
  VarId variable(const Name& name) {
    VarId& var = variables_[name.text];
    if (!var.valid())
      var = function_.variables.add({.name = name.text,
                                     .type = irTypeOf(types_.at(name.text)),
                                     .span = name.span,
                                     .pointee = pointeeOf(types_.at(name.text))});
    return var;
  }

  VarId temporary(const std::string& base, ir::Type type, SourceSpan span) {
    return function_.variables.add({names_.fresh(base), type, span, true});
  }

  VarId shadow(const Name& slot, const Name& ofSameType) {
    VarId& var = shadows_[slot.text];
    if (!var.valid())
      var = temporary(slot.text + ".shadow", irTypeOf(types_.at(ofSameType.text)), slot.span);
    return var;
  }

  Instruction instructionFor(const Item& item) {
    Instruction instruction{.op = operationOf(item), .span = item.span};
    if (item.dest) instruction.dests = {variable(*item.dest)};
    for (const Name& arg : item.args) {
      // Only a phi's `kNoValue` has no type. A literal holds its place for `completePhis`.
      instruction.args.push_back(types_.contains(arg.text) ? Operand::of(variable(arg))
                                                           : Operand::literal(0));
    }
    if (instruction.op == Op::Const)
      instruction.args = {Operand::literal(valueOf(*item.value, types_.at(item.dest->text)))};
    if (instruction.op == Op::Call) instruction.callee = item.funcs[0].text;
    return instruction;
  }

  void addGet(const Item& item) {
    const VarId dest = variable(*item.dest);
    addCopy(item, dest, shadow(*item.dest, *item.dest));
  }

  void addCopy(const Item& item, VarId dest, VarId source) {
    const bool continuesRun = item.op.text == previousOp_ && !runDests_.contains(dest) &&
                              std::ssize(runDests_) < limits::kOperands;
    if (!continuesRun) {
      builder_.add({.op = Op::Copy, .span = item.span});
      runDests_.clear();
    }
    builder_.latest()->dests.push_back(dest);
    builder_.latest()->args.push_back(Operand::of(source));
    runDests_.insert(dest);
  }

  void completePhis() {
    const auto predecessors = ir::predecessorsOf(function_);
    IdVector<BlockId, std::vector<Instruction>> undefs(function_.blocks.size());
    for (const BlockId block : function_.blocks.ids())
      for (Instruction& instruction : function_.blocks[block].code)
        if (instruction.op == Op::Phi) completePhi(instruction, predecessors[block], undefs);
    for (const BlockId block : function_.blocks.ids()) {
      std::vector<Instruction>& code = function_.blocks[block].code;
      code.insert(code.end() - 1, undefs[block].begin(), undefs[block].end());
    }
  }

  /// Leaves the phi with one argument for each predecessor, and none for any other block.
  void completePhi(Instruction& phi, const std::vector<BlockId>& predecessors,
                   IdVector<BlockId, std::vector<Instruction>>& undefs) {
    checkOperandCount(std::ssize(predecessors), phi.span);
    std::map<BlockId, Operand> given;
    for (std::size_t i = 0; i < phi.args.size(); ++i)
      if (!given.try_emplace(phi.blocks[i], phi.args[i]).second)
        throw InputError(phi.span, fmt::format("the phi names .{} twice",
                                               function_.blocks[phi.blocks[i]].label));
    phi.blocks = predecessors;
    phi.args.clear();
    for (const BlockId from : predecessors) {
      if (!given[from].isVar()) {
        checkInstructionCount(++undefCount_, phi.span);
        const ir::Variable dest = function_.variables[phi.dests[0]];
        const VarId nothing = temporary(dest.name + ".undef", dest.type, phi.span);
        undefs[from].push_back({.op = Op::Undef, .dests = {nothing}, .span = phi.span});
        given[from] = Operand::of(nothing);
      }
      phi.args.push_back(given[from]);
    }
  }

  const Function& source_;
  Types types_;
  ir::Function function_;
  BlockBuilder builder_{function_};
  NamePool names_;
  std::unordered_map<std::string_view, VarId> variables_;
  std::unordered_map<std::string_view, VarId> shadows_;
  std::string_view previousOp_;  // Empty after a label.
  std::set<VarId> runDests_;     // Of the latest run of sets or gets.
  int undefCount_ = 0;
};

}  // namespace

void Tally::add(const Item& item) {
  if (item.label)
    checkLabelCount(++labels_, item.label->span);
  else
    checkInstructionCount(++instructions_, item.span);
}

ir::Program translate(const std::vector<Function>& functions) {
  if (functions.empty()) throw InputError({1, 1, 1}, "the program has no functions");
  Functions byName;
  for (const Function& function : functions)
    if (!byName.try_emplace(function.name.text, &function).second)
      throw InputError(function.name.span,
                       fmt::format("the function @{} is defined twice", function.name.text));

  ir::Program program;
  for (const Function& function : functions)
    program.functions.push_back(Translator(function, check(function, byName)).run());
  return program;
}

}  // namespace spillway::front::bril
