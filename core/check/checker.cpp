#include "core/check/checker.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <set>

#include "core/check/contents.h"
#include "core/machine/spelling.h"

namespace spillway::check {
namespace {

using machine::Instruction;
using machine::Operand;
using machine::Reg;

// Sets only shrink on the way to the fixed point, so what is missing once stays missing, and the
// first fault found is a real one. Faults are thrown as `InputError`.
class Checker {
 public:
  Checker(const machine::Function& original, const machine::Function& allocated)
      : original_(original), allocated_(allocated), atEntry_(original.blocks.size()) {
    for (const machine::RegClass cls : machine::kRegClasses)
      allocatable_.insert(original.allocatable[cls].begin(), original.allocatable[cls].end());
  }

  void run() {
    if (original_.blocks.size() != allocated_.blocks.size() ||
        original_.inputs.size() != allocated_.inputs.size() ||
        original_.outputs.size() != allocated_.outputs.size())
      throw InputError(original_.span, "the allocated function has another shape");

    span_ = original_.span;
    for (const Reg reg : original_.regs.ids())
      if (original_.regs[reg].isMachine() && !allocatable_.contains(reg))
        contents_.add(Operand::of(reg), reg);  // Dedicated, like the stack pointer.
    for (std::size_t i = 0; i < original_.inputs.size(); ++i)
      define(original_.inputs[i].at, allocated_.inputs[i].at);
    flowInto(BlockId(0), contents_.facts());
    while (!work_.empty()) checkBlock(work_.extract(work_.begin()).value());
  }

 private:
  void checkBlock(BlockId id) {
    const machine::Block& before = original_.blocks[id];
    const machine::Block& after = allocated_.blocks[id];
    contents_ = {};
    for (const auto& [place, variable] : *atEntry_[id]) contents_.add(place, variable);

    // Moves act on places and copies act on names, so it does not matter which are taken first.
    auto next = after.code.begin();
    const auto runMoves = [&] {
      for (; next != after.code.end() && next->isCopy(); ++next) runMove(*next);
    };
    for (const Instruction& instruction : before.code) {
      if (instruction.isCopy()) {
        noteCopy(instruction);
        continue;
      }
      runMoves();
      span_ = instruction.span;
      if (next == after.code.end()) fail("this instruction is missing");
      checkInstruction(instruction, *next++);
    }
    runMoves();
    if (next != after.code.end() || before.successors != after.successors)
      fail("the allocated code does something that the original does not");

    if (before.successors.empty())
      for (std::size_t i = 0; i < original_.outputs.size(); ++i)
        expect(original_.outputs[i].at, allocated_.outputs[i].at, "the function's end");
    const Contents::Facts facts = contents_.facts();
    for (const BlockId successor : before.successors) flowInto(successor, facts);
  }

  void runMove(const Instruction& move) {
    span_ = move.span;
    if (move.defs.size() != 1 || move.uses.size() != 1) fail("a parallel copy is left");
    const Operand to = move.defs[0];
    const Operand from = move.uses[0];
    requirePlace(to);
    requirePlace(from);
    if (allocated_.classOf(to) != allocated_.classOf(from)) fail("a move crosses register classes");
    const std::vector<Reg> carried = contents_.variablesIn(from);
    contents_.clear(to);
    for (const Reg variable : carried) contents_.add(to, variable);
  }

  void noteCopy(const Instruction& copy) {
    std::vector<std::vector<Operand>> places;
    places.reserve(copy.uses.size());
    for (const Operand source : copy.uses) places.push_back(contents_.placesOf(source.reg()));
    for (std::size_t i = 0; i < copy.defs.size(); ++i) {
      contents_.forget(copy.defs[i].reg());
      for (const Operand place : places[i]) contents_.add(place, copy.defs[i].reg());
    }
  }

  void checkInstruction(const Instruction& before, const Instruction& after) {
    if (before.opcode != after.opcode || before.uses.size() != after.uses.size() ||
        before.defs.size() != after.defs.size())
      fail("the instruction has changed");
    for (const std::vector<Operand>* operands : {&after.uses, &after.defs})
      if (!after.opcode->takesSlots && std::ranges::any_of(*operands, &Operand::isSlot))
        fail("this instruction cannot work on a slot");

    for (std::size_t i = 0; i < before.uses.size(); ++i)
      expect(before.uses[i], after.uses[i], "this");
    if (before.isCall())
      for (const Reg reg : original_.callerSaved) define(Operand::of(reg), Operand::of(reg));
    for (std::size_t i = 0; i < before.defs.size(); ++i) define(before.defs[i], after.defs[i]);
  }

  void expect(Operand variable, Operand place, std::string_view reader) const {
    requireFit(variable, place);
    if (!variable.isReg() || contents_.holds(place, variable.reg())) return;
    std::vector<std::string> found;
    for (const Reg other : contents_.variablesIn(place))
      found.push_back(original_.regs[other].name);
    fail(fmt::format("{} reads {} expecting {}, but {}", reader, name(place), name(variable),
                     found.empty() ? "no current value is sure to be there"
                                   : fmt::format("it holds {}", fmt::join(found, " and "))));
  }

  void define(Operand variable, Operand place) {
    requireFit(variable, place);
    contents_.forget(variable.reg());
    contents_.clear(place);
    contents_.add(place, variable.reg());
  }

  /// Whether this place may stand for this operand of the original at all.
  void requireFit(Operand variable, Operand place) const {
    if (!variable.isReg() || original_.regs[variable.reg()].isMachine()) {
      if (variable != place) fail(fmt::format("{} has become {}", name(variable), name(place)));
      return;
    }
    requirePlace(place);
    if (place.isReg() && !allocatable_.contains(place.reg()))
      fail(fmt::format("{} is in {}, which is not one of the K", name(variable), name(place)));
    if (allocated_.classOf(place) != original_.classOf(variable))
      fail(fmt::format("{} is in {}, of another class", name(variable), name(place)));
  }

  void requirePlace(Operand place) const {
    if (!place.isSlot() && !(place.isReg() && allocated_.regs[place.reg()].isMachine()))
      fail(fmt::format("{} is neither a machine register nor a slot", name(place)));
  }

  void flowInto(BlockId block, const Contents::Facts& facts) {
    std::optional<Contents::Facts>& known = atEntry_[block];
    Contents::Facts common;
    if (known) std::ranges::set_intersection(*known, facts, std::back_inserter(common));
    if (known && common.size() == known->size()) return;
    known = known ? common : facts;
    work_.insert(block);
  }

  std::string name(Operand operand) const { return machine::spell(allocated_, operand); }
  [[noreturn]] void fail(const std::string& message) const { throw InputError(span_, message); }

  const machine::Function& original_;
  const machine::Function& allocated_;
  std::set<Reg> allocatable_;
  IdVector<BlockId, std::optional<Contents::Facts>> atEntry_;
  std::set<BlockId> work_;
  Contents contents_;
  SourceSpan span_;
};

}  // namespace

std::optional<Diagnostic> checkAllocation(const machine::Function& original,
                                          const machine::Function& allocated) {
  try {
    Checker(original, allocated).run();
    return std::nullopt;
  } catch (const InputError& fault) {
    return fault.diagnostic();
  }
}

}  // namespace spillway::check
