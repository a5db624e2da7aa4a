// Verifies code that a student's scheduler has reordered, and perhaps renamed, and times it.
//
// Both versions of each block are run on symbols. A value is known by how it was made: by its
// operator and operands, and for a load by the stores before it that may have reached its cell.
// The answer must make the program's stores and output, and leave its values where they are wanted.
// This shares nothing with the scheduler's dependence graph.
#include <fmt/format.h>

#include <ranges>

#include "core/ir/cfg.h"
#include "core/ir/operations.h"
#include "core/teach/allocation/marking.h"
#include "core/teach/scheduling/scheduling.h"

namespace spillway::teach {
namespace {

using ir::Op;
using ValueId = int;

constexpr int kLongestBlock = 5000;
constexpr int kPlentyOfRegisters = 64;
constexpr spillway::Word kLargestObject = 4096;

/// The values that either version has made.
class Values {
 public:
  /// `base + offset`. A constant has no base.
  struct Sum {
    ValueId base = -1;
    spillway::Word offset = 0;
    auto operator<=>(const Sum&) const = default;
  };

  Sum of(std::string how, std::vector<Sum> operands = {}) {
    return {
        ids_.try_emplace({std::move(how), std::move(operands)}, static_cast<ValueId>(ids_.size()))
            .first->second};
  }
  int count() const { return static_cast<int>(ids_.size()); }

  std::set<ValueId> objects;

 private:
  std::map<std::pair<std::string, std::vector<Sum>>, ValueId> ids_;
};

class SymbolicRun {
 public:
  using Sum = Values::Sum;

  SymbolicRun(Values& values, const ir::Program& program, const ir::Function& function)
      : values_(values), program_(program), function_(function) {}

  Sum valueOf(const std::string& name) {
    return held_.contains(name) ? held_[name] : values_.of("the old " + name);
  }
  Sum valueOf(const ir::Operand& operand) {
    return operand.isVar()          ? valueOf(function_.variables[operand.var].name)
           : operand.symbol.empty() ? Sum{-1, operand.value}
                                    : values_.of(operand.symbol);
  }

  void run(const ir::Instruction& in) {
    std::vector<Sum> args = mapped(in.args, [&](const ir::Operand& arg) { return valueOf(arg); });
    if (in.op != Op::Copy) args = {resultOf(in, std::move(args))};
    for (std::size_t i = 0; i < in.dests.size(); ++i)
      held_[function_.variables[in.dests[i]].name] = args.at(i);
  }

  std::vector<Sum> effects;  // Its stores, output and calls, and its last instruction.

 private:
  struct Store {
    std::optional<Sum> address;  // None for a call.
    Sum value;
    Sum effect;
  };

  Sum computed(Op op, ir::Size size, std::vector<Sum> args) {
    const bool isConstant = std::ranges::count(args, -1, &Sum::base) == std::ssize(args);
    if (const auto known = isConstant && ir::isEvaluable(op)
                               ? ir::evaluate(op, args.front().offset, args.back().offset, {}, size)
                               : std::nullopt)
      return {-1, *known};
    if (ir::commutes(op)) std::ranges::stable_sort(args, std::greater());
    if ((op == Op::Add || op == Op::Sub) && size == ir::Size::Word && args[1].base < 0)
      return {args[0].base, ir::evaluate(op, args[0].offset, args[1].offset).value_or(0)};
    // What may fault must keep its place among the output.
    if (!ir::isPure(op)) args.push_back(shown_);
    return values_.of(fmt::format("{} {}", static_cast<int>(op), nameOf(size)), std::move(args));
  }

  bool mayMeet(const std::optional<Sum>& a, const std::optional<Sum>& b) const {
    if (!a || !b) return true;
    const auto isInObject = [&](const Sum& sum) {
      return values_.objects.contains(sum.base) && sum.offset >= 0 && sum.offset < kLargestObject;
    };
    return a->base == b->base ? a->offset == b->offset : !isInObject(*a) || !isInObject(*b);
  }

  /// Those that may have reached the cell, since the last that is sure to have.
  std::vector<Sum> storesTo(const std::optional<Sum>& address) const {
    std::vector<Sum> found;
    for (const Store& store : std::views::reverse(stores_)) {
      if (mayMeet(store.address, address)) found.push_back(store.effect);
      if (address && store.address == address) break;
    }
    std::ranges::sort(found);
    return found;
  }

  Sum load(Sum address) {
    std::vector<Sum> before = storesTo(address);
    const auto last =
        before.size() == 1 ? std::ranges::find(stores_, before[0], &Store::effect) : stores_.end();
    if (last != stores_.end() && last->address == address) return last->value;
    if (before.empty() && address.base < 0 && function_.blocks.size() == 1 &&
        program_.initialMemory.contains(address.offset))
      return {-1, program_.initialMemory.at(address.offset)};
    before.push_back(address);
    return values_.of("load", std::move(before));
  }

  Sum resultOf(const ir::Instruction& in, std::vector<Sum> args) {
    const ir::OpInfo& info = infoOf(in.op);
    const bool isOfM = in.op == Op::ReadMemory || in.op == Op::WriteMemory;
    const std::optional<Sum> address = isOfM ? computed(Op::Add, {}, {args[0], args[1]})
                                       : in.op == Op::Load || in.op == Op::Store
                                           ? std::optional(args[0])
                                           : std::nullopt;
    if (in.op == Op::Const || in.op == Op::Nop) return args.empty() ? Sum() : args[0];
    if (address && info.has(ir::OpInfo::Reads)) return load(*address);
    if (!info.has(ir::OpInfo::Reads | ir::OpInfo::Writes) && !ir::isTerminator(in.op))
      return computed(in.op == Op::PtrAdd ? Op::Add : in.op, in.size, std::move(args));

    const Sum value = args.empty() ? Sum() : args.back();
    const bool touchesMemory = in.op != Op::Print && !ir::isTerminator(in.op);
    if (address) args = {*address, value};
    if (touchesMemory) std::ranges::copy(storesTo(address), std::back_inserter(args));
    if (!address) args.push_back(shown_);
    for (const BlockId target : in.blocks) args.push_back({-1, target.index});
    const Sum effect =
        effects.emplace_back(values_.of(fmt::format("{} {} {} {}", static_cast<int>(in.op),
                                                    static_cast<int>(in.test), in.callee, in.text),
                                        std::move(args)));
    if (!address) shown_ = effect;
    if (touchesMemory) stores_.push_back({address, value, effect});
    return effect;
  }

  Values& values_;
  const ir::Program& program_;
  const ir::Function& function_;
  std::map<std::string, Sum> held_;
  std::vector<Store> stores_;
  Sum shown_;
};

std::vector<Op> operationsIn(const ir::Block& block) {
  std::vector<Op> ops = mapped(block.code, &ir::Instruction::op);
  std::erase_if(ops, [](Op op) { return op == Op::Nop || op == Op::Copy; });
  std::ranges::sort(ops);
  return ops;
}

/// The first that shows that the two do not do the same.
std::optional<Finding> differenceIn(const ir::Program& program, const ir::Function& given,
                                    const ir::Function& answer) {
  using Kind = Finding::Kind;
  if (given.blocks.size() != answer.blocks.size())
    return Finding{.kind = Kind::Differs, .line = given.span.line};
  IdVector<BlockId, Strings> liveIn(given.blocks.size());
  ir::LiveWalk walk(given);
  for (const ir::VarId var : given.variables.ids())
    for (const BlockId block : walk.liveInto(var))
      liveIn[block].push_back(given.variables[var].name);
  std::set<ir::VarId> written;
  for (const ir::Block& block : given.blocks)
    for (const ir::Instruction& in : block.code) written.insert(in.dests.begin(), in.dests.end());

  for (const BlockId block : given.blocks.ids()) {
    const std::vector<ir::Instruction>& code = given.blocks[block].code;
    if (std::ssize(answer.blocks[block].code) > kLongestBlock)
      throw InputError(
          answer.span,
          fmt::format("a block may have at most {} instructions to be checked", kLongestBlock));
    if (operationsIn(given.blocks[block]) != operationsIn(answer.blocks[block]))
      return Finding{.kind = Kind::Differs,
                     .span = answer.blocks[block].code[0].span,
                     .line = code[0].span.line};
    Values values;
    SymbolicRun theirs(values, program, answer);
    SymbolicRun ours(values, program, given);
    for (const ir::VarId var : given.parameters)
      if (given.variables[var].initial && !written.contains(var))
        values.objects.insert(ours.valueOf(given.variables[var].name).base);
    for (const ir::Instruction& in : code) ours.run(in);
    // The first new value is the first that has read something too early, or too late.
    SourceSpan stray;
    for (const ir::Instruction& in : answer.blocks[block].code) {
      const int known = values.count();
      theirs.run(in);
      if (values.count() > known && stray.line == 0) stray = in.span;
    }
    if (!std::ranges::is_permutation(ours.effects, theirs.effects))
      return Finding{.kind = Kind::False, .span = stray};
    Strings wanted =
        code.back().op == Op::Return
            ? mapped(given.liveOut, [&](ir::VarId var) { return given.variables[var].name; })
            : Strings();
    for (const BlockId next : code.back().blocks)
      wanted.insert(wanted.end(), liveIn[next].begin(), liveIn[next].end());
    for (const std::string& name : wanted)
      if (ours.valueOf(name) != theirs.valueOf(name))
        return Finding{
            .kind = given.blocks.size() > 1 && stray.line == 0 ? Kind::Differs : Kind::False,
            .span = stray,
            .names = {name},
            .line = code.back().span.line};
  }
  return std::nullopt;
}

}  // namespace

Tally markReordered(Attempt& attempt, const ir::Program& rewritten) {
  const auto& program = std::get<ir::Program>(attempt.marking.input);
  Tally tally{.form = Marks::Form::Code};
  for (const ir::Function& function : program.functions) {
    const ir::Function* answer = rewritten.find(function.name);
    const std::optional<Finding> difference =
        answer != nullptr ? differenceIn(program, function, *answer)
                          : Finding{.kind = Finding::Kind::Differs, .line = function.span.line};
    if (difference) return tally.findings = {*difference}, tally;
  }

  pipeline::Options options = attempt.asWritten();
  options.target = pipeline::TargetName::Textbook;
  options.scheduling = pipeline::Scheduling::Before;
  options.k = std::max(kPlentyOfRegisters, static_cast<int>(program.machine.registers.size()));
  options.record = true;
  const auto cyclesOf = [&](const ir::Program& code, auto timetables) {
    std::int64_t cycles = 0;
    for (const pipeline::Unit& unit : pipeline::compile(code, options).units)
      for (const schedule::RegionRecord& region : unit.schedules.at(0).regions)
        cycles += totalLength(region.*timetables);
    return cycles;
  };
  const std::int64_t own = cyclesOf(rewritten, &schedule::RegionRecord::written);
  options.rename = true;
  tally.distance = {Distance::Measure::Cycles, own,
                    cyclesOf(program, &schedule::RegionRecord::scheduled)};
  return tally;
}

}  // namespace spillway::teach
