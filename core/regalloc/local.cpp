#include "core/regalloc/local.h"

#include <map>

#include "core/regalloc/rewrite.h"

namespace spillway::regalloc {
namespace {

constexpr int kNever = Resident::kNever;

class LocalAllocator {
 public:
  LocalAllocator(machine::Function& function, RegClass cls, const LocalJob& job, NamePool& names,
                 Trace<LocalEvent>& trace)
      : function_(function),
        cls_(cls),
        job_(job),
        rules_(job.settings.local),
        names_(names),
        trace_(trace),
        allocatable_(function.allocatable[cls]),
        registers_(allocatable_.size()),
        variables_(function.regs.size()) {
    for (int i = 0; const Reg reg : allocatable_) variables_[reg].index = i++;
  }

  void run() {
    for (const BlockId block : function_.blocks.ids()) allocate(block);
    for (machine::Binding& output : function_.outputs)
      if (isVariable(output.at)) output.at = homeOf(output.at.reg());
    // A variable that never needed a home is its own first piece.
    Placement renames(function_.regs.size());
    for (const Reg reg : variables_.ids())
      if (const Variable& variable = variables_[reg]; variable.first.valid() && !variable.home) {
        renames[variable.first] = Operand::of(reg);
        function_.regs[reg].planned = function_.regs[variable.first].planned;
      }
    renameRegisters(function_, renames);
  }

 private:
  using Kind = LocalStep::Kind;
  using Cause = LocalStep::Cause;

  struct Register : Resident {
    Reg piece;
    bool isPinned = false;  // The instruction in hand needs it.
    bool isFixed = false;   // It is live as itself, as an argument is.
  };
  struct Variable {
    int index = -1;  // Of the register that holds it, or that it is.
    int own = -1;    // Top-down: the one that it has in this block.
    int nextUse = kNever;
    Reg first;
    std::optional<Operand> home;
  };
  /// For each operand of an instruction: when its value is next read.
  struct Future {
    std::vector<int> uses;
    std::vector<int> defs;
  };

  bool isTracked(Operand operand) const {
    return operand.isReg() && operand.reg().index < variables_.size();
  }
  bool isVariable(Operand operand) const {
    if (!isTracked(operand)) return false;
    const RegInfo& info = function_.regs[operand.reg()];
    return info.cls == cls_ && !info.isMachine() && !info.isInMemory() && info.half == Half::None;
  }
  bool isFixed(Operand operand) const {
    return isTracked(operand) && function_.regs[operand.reg()].isMachine() &&
           variables_[operand.reg()].index >= 0;
  }
  bool isTopDown() const { return job_.settings.allocator == Settings::Allocator::TopDown; }
  int count() const { return static_cast<int>(registers_.size()); }

  Operand homeOf(Reg variable) {
    std::optional<Operand>& home = variables_[variable].home;
    if (!home) home = job_.house(variable);
    return *home;
  }

  // The steps.

  void note(LocalStep step) {
    trace_.watch([&] {
      step.at = at_;
      step.registers.assign(registers_.begin(), registers_.end());
      trace_.record(std::move(step), registers_.size());
    });
  }

  void move(Kind kind, int index, Cause cause) {
    Register& reg = registers_[index];
    const Operand home = homeOf(reg.variable);
    const Operand piece = Operand::of(reg.piece);
    code_.push_back({&machine::kCopy,
                     {kind == Kind::Load ? piece : home},
                     {kind == Kind::Load ? home : piece},
                     span_,
                     id_});
    reg.isDirty = false;
    note({kind, {}, cause, reg.variable, allocatable_[index], code_.back()});
  }

  void release(int index) {
    Register& reg = registers_[index];
    if (reg.variable.valid()) variables_[reg.variable].index = -1;
    reg = {.isPinned = reg.isPinned, .isFixed = reg.isFixed};
  }

  void evict(int index, LocalStep step) {
    step.variable = registers_[index].variable;
    step.reg = allocatable_[index];
    note(step);
    if (registers_[index].isDirty) move(Kind::Store, index, step.cause);
    release(index);
  }

  Operand hold(int index, Reg variable, int nextUse) {
    const RegInfo info = function_.regs[variable];
    const Reg piece = function_.regs.add({.name = names_.fresh(info.name),
                                          .cls = cls_,
                                          .span = info.span,
                                          .parent = variable,
                                          .planned = allocatable_[index]});
    registers_[index] = {{variable, nextUse}, piece, true};
    variables_[variable].index = index;
    if (!variables_[variable].first.valid()) variables_[variable].first = piece;
    return Operand::of(piece);
  }

  /// A register for the variable, which is made free if need be. None if all are spoken for.
  std::optional<int> take(Reg variable) {
    const auto isOpen = [&](int i) { return !registers_[i].isPinned && !registers_[i].isFixed; };
    const int first = variables_[variable].own >= 0 ? variables_[variable].own : firstReserved_;
    for (int step = 0; step < count(); ++step)
      if (const int i = (first + step) % count(); isOpen(i) && !registers_[i].variable.valid())
        return i;

    const auto rankOf = [&](const Resident& each) {
      return std::tuple(rules_.cleanFirst && each.isDirty, -each.nextUse, each.isDirty);
    };
    LocalStep step{Kind::Evict};
    for (int i = 0; i < count(); ++i)
      if (isOpen(i)) step.rivals.push_back(registers_[i]);
    if (step.rivals.empty()) return std::nullopt;
    const Resident victim = std::ranges::min(step.rivals, {}, rankOf);
    for (const Resident& rival : step.rivals)
      if (rival.nextUse == victim.nextUse &&
          std::get<0>(rankOf(rival)) == std::get<0>(rankOf(victim)))
        step.best.push_back(rival.variable);
    step.at = at_;
    const Reg chosen = job_.evict ? job_.evict(step) : Reg();
    const int index = variables_[chosen.valid() ? chosen : victim.variable].index;
    evict(index, std::move(step));
    return index;
  }

  // One block.

  std::vector<Future> lookAhead(BlockId block, const std::vector<Instruction>& code) {
    for (const Reg reg : job_.liveness.out[block])
      if (isTracked(Operand::of(reg))) variables_[reg].nextUse = static_cast<int>(code.size());
    std::vector<Future> futures(code.size());
    for (int i = static_cast<int>(code.size()) - 1; i >= 0; --i) {
      for (const Operand def : code[i].defs)
        futures[i].defs.push_back(
            isTracked(def) ? std::exchange(variables_[def.reg()].nextUse, kNever) : kNever);
      for (const Operand use : code[i].uses)
        futures[i].uses.push_back(isTracked(use) ? variables_[use.reg()].nextUse : kNever);
      for (const Operand use : code[i].uses)
        if (isTracked(use)) variables_[use.reg()].nextUse = i;
    }
    return futures;
  }

  /// Returns those that get registers.
  std::vector<Reg> rank(BlockId block, const std::vector<Instruction>& code) {
    Ranked ranked{block};
    std::map<Reg, std::size_t> places;
    for (const Instruction& in : code)
      for (const auto* operands : {&in.uses, &in.defs})
        for (const Operand operand : *operands) {
          if (!isVariable(operand)) continue;
          const auto [place, isNew] = places.try_emplace(operand.reg(), places.size());
          if (isNew) ranked.mentions.emplace_back(operand.reg(), 0);
          ++ranked.mentions[place->second].second;
        }
    std::ranges::stable_sort(ranked.mentions, std::greater(), &std::pair<Reg, int>::second);
    const int variables = static_cast<int>(places.size());
    firstReserved_ = ranked.kept =
        variables <= count() ? variables : std::max(0, count() - rules_.reserved);
    std::vector<Reg> kept;
    for (int i = 0; i < ranked.kept; ++i)
      variables_[kept.emplace_back(ranked.mentions[i].first)].own = i;
    if (variables > 0) trace_.record(std::move(ranked), places.size());
    return kept;
  }

  void receiveInputs() {
    const bool isLoop = !flow::Graph(function_).predecessors[BlockId(0)].empty();
    for (machine::Binding& input : function_.inputs)
      if (isFixed(input.at)) registers_[variables_[input.at.reg()].index].isPinned = true;
    for (machine::Binding& input : function_.inputs) {
      if (!isVariable(input.at)) continue;
      const Reg variable = input.at.reg();
      const bool arrives = rules_.inputsInRegisters && !isLoop &&
                           variables_[variable].nextUse != kNever &&
                           (!isTopDown() || variables_[variable].own >= 0);
      const std::optional<int> index = arrives ? take(variable) : std::nullopt;
      input.at = index ? hold(*index, variable, variables_[variable].nextUse) : homeOf(variable);
      if (index) registers_[*index].isDirty = true;
    }
  }

  void storeResults() {
    for (int i = 0; i < count(); ++i)
      if (registers_[i].isDirty &&
          std::ranges::binary_search(job_.liveness.out[at_.block], registers_[i].variable))
        move(Kind::Store, i, Cause::BlockEnds);
  }

  void allocate(BlockId block) {
    const std::vector<Instruction> code = std::exchange(function_.blocks[block].code, {});
    const std::vector<Future> futures = lookAhead(block, code);
    const std::vector<Reg> kept = isTopDown() ? rank(block, code) : std::vector<Reg>();
    at_ = {block};
    if (!code.empty()) span_ = code[0].span, id_ = code[0].id;
    for (int i = 0; i < count(); ++i)
      registers_[i] = {.isFixed = variables_[allocatable_[i]].nextUse != kNever};
    if (block.index == 0) receiveInputs();
    for (const Reg variable : kept)
      if (const Variable& own = variables_[variable]; own.nextUse != kNever && own.index < 0 &&
                                                      !registers_[own.own].isFixed &&
                                                      !registers_[own.own].variable.valid()) {
        hold(own.own, variable, own.nextUse);
        move(Kind::Load, own.own, Cause::BlockStarts);
      }
    for (const Reg reg : job_.liveness.in[block])
      if (isTracked(Operand::of(reg))) variables_[reg].nextUse = kNever;

    for (; at_.index < std::ssize(code); ++at_.index) allocate(code[at_.index], futures[at_.index]);
    if (code.empty() || code.back().opcode->kind != machine::Opcode::Kind::Control) storeResults();
    for (int i = 0; i < count(); ++i) release(i);
    for (const Reg variable : kept) variables_[variable].own = -1;
    function_.blocks[block].code = std::exchange(code_, {});
  }

  // One instruction.

  void unpin() {
    for (Register& reg : registers_) reg.isPinned = false;
  }

  /// Where no register is to be had, the rounds must find one, or refuse.
  Operand loadOperand(const Instruction& in, Reg variable) {
    if (variables_[variable].index >= 0)
      return Operand::of(registers_[variables_[variable].index].piece);
    const bool isTheLoad = in.isCopy() && (in.defs.size() > 1 || !isVariable(in.defs[0]));
    const std::optional<int> index = isTheLoad ? std::nullopt : take(variable);
    if (!index && in.opcode->takesSlots) return homeOf(variable);
    if (!index) {
      const Operand piece = unplanned(variable);
      code_.push_back({&machine::kCopy, {piece}, {homeOf(variable)}, span_, id_});
      return piece;
    }
    const Operand piece = hold(*index, variable, at_.index);
    move(Kind::Load, *index, Cause::Needed);
    return piece;
  }

  Operand unplanned(Reg variable) {
    const RegInfo info = function_.regs[variable];
    return Operand::of(function_.regs.add(
        {names_.fresh(info.name), cls_, RegInfo::Origin::SpillTemp, span_, variable}));
  }

  bool passesThrough(Reg variable) const { return isTopDown() && variables_[variable].own < 0; }

  void overwrite(Operand fixed) {
    const int index = variables_[fixed.reg()].index;
    if (registers_[index].variable.valid()) evict(index, {Kind::Evict, {}, Cause::Overwritten});
  }

  void allocate(const Instruction& given, const Future& future) {
    trace_.pollStop();
    Instruction in = given;
    span_ = in.span;
    id_ = in.id;
    unpin();
    for (const Operand use : given.uses)
      if (isVariable(use) && variables_[use.reg()].index >= 0)
        registers_[variables_[use.reg()].index].isPinned = true;
    for (Operand& use : in.uses)
      if (isVariable(use)) use = loadOperand(given, use.reg());
    if (in.opcode->kind == machine::Opcode::Kind::Control) storeResults();

    LocalStep step{Kind::Emit};
    for (std::size_t i = 0; i < given.uses.size(); ++i) {
      const Operand use = given.uses[i];
      const int index = isVariable(use) || isFixed(use) ? variables_[use.reg()].index : -1;
      if (index < 0) continue;
      registers_[index].nextUse = future.uses[i];
      if (isFixed(use)) registers_[index].isFixed = future.uses[i] != kNever;
      if (isFixed(use) || (future.uses[i] != kNever && !passesThrough(use.reg()))) continue;
      if (future.uses[i] == kNever) step.freed.push_back(use.reg());
      release(index);
    }
    if (!rules_.keepsOperands || count() <= std::ssize(given.uses)) unpin();
    for (const Reg reg : in.isCall() ? function_.callerSaved : std::vector<Reg>())
      if (isFixed(Operand::of(reg))) overwrite(Operand::of(reg));
    for (const Operand def : given.defs) {
      if (isFixed(def)) overwrite(def), registers_[variables_[def.reg()].index].isPinned = true;
      if (isVariable(def) && variables_[def.reg()].index >= 0) release(variables_[def.reg()].index);
    }

    std::vector<Instruction> stores;
    for (std::size_t i = 0; i < given.defs.size(); ++i) {
      if (isFixed(given.defs[i]))
        registers_[variables_[given.defs[i].reg()].index].isFixed = future.defs[i] != kNever;
      if (isVariable(given.defs[i]))
        in.defs[i] = placeResult(in, given.defs[i].reg(), future.defs[i], stores);
    }
    if (in.isCopy()) dropIdlePairs(function_, in);
    if (!in.isCopy() || !in.defs.empty()) code_.push_back(in);
    code_.insert(code_.end(), stores.begin(), stores.end());
    step.code = std::move(in);
    note(std::move(step));
    for (std::size_t i = 0; i < given.defs.size(); ++i) {
      const int index = isVariable(given.defs[i]) ? variables_[given.defs[i].reg()].index : -1;
      if (index >= 0 && passesThrough(given.defs[i].reg())) move(Kind::Store, index, Cause::Needed);
      if (index >= 0 && (future.defs[i] == kNever || passesThrough(given.defs[i].reg())))
        release(index);
    }
  }

  Operand placeResult(const Instruction& in, Reg variable, int nextUse,
                      std::vector<Instruction>& stores) {
    std::optional<int> index;
    if (!in.opcode->tied) {
      index = take(variable);
    } else if (const Reg planned = function_.regs[in.uses[0].reg()].planned; planned.valid()) {
      index = variables_[planned].index;
      registers_[*index] = {{variable, nextUse, true}, in.uses[0].reg(), true};
      variables_[variable].index = *index;
      return in.uses[0];
    }
    if (!index && in.opcode->takesSlots) return homeOf(variable);
    const Operand piece = index             ? hold(*index, variable, nextUse)
                          : in.opcode->tied ? in.uses[0]
                                            : unplanned(variable);
    if (index)
      registers_[*index].isDirty = true;
    else
      stores.push_back({&machine::kCopy, {homeOf(variable)}, {piece}, span_, id_});
    return piece;
  }

  machine::Function& function_;
  RegClass cls_;
  const LocalJob& job_;
  const Settings::Local& rules_;
  NamePool& names_;
  Trace<LocalEvent>& trace_;
  std::vector<Reg> allocatable_;
  std::vector<Register> registers_;
  IdVector<Reg, Variable> variables_;
  int firstReserved_ = 0;
  std::vector<Instruction> code_;
  ProgramPoint at_;
  SourceSpan span_;
  machine::InstrId id_;
};

}  // namespace

void allocateLocally(machine::Function& function, const LocalJob& job, NamePool& names,
                     Trace<LocalEvent> trace) {
  for (const RegClass cls : machine::kRegClasses)
    if (std::ranges::any_of(function.regs,
                            [&](const RegInfo& reg) { return reg.cls == cls && !reg.isMachine(); }))
      LocalAllocator(function, cls, job, names, trace).run();
}

}  // namespace spillway::regalloc
