// Machine code: a target's instructions over pseudo registers, and later over real ones.
//
// Passes know an instruction only by its kind and by what it defines and uses. How it is spelled
// is the business of the target that made it.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/diagnostic.h"
#include "core/base/ids.h"
#include "core/base/machine_model.h"
#include "core/ir/shape.h"

namespace spillway::machine {

/// Each class of registers is allocated on its own.
enum class RegClass { Int, Float };
inline constexpr std::array kRegClasses = {RegClass::Int, RegClass::Float};

template <class Value>
struct PerClass {
  std::array<Value, kRegClasses.size()> values{};
  Value& operator[](RegClass cls) { return values[static_cast<int>(cls)]; }
  const Value& operator[](RegClass cls) const { return values[static_cast<int>(cls)]; }
};

/// A machine register or a pseudo register. Its id stays the same through every pass.
using Reg = Id<struct RegTag>;
/// A word of the frame that holds a spilled value.
using Slot = Id<struct SlotTag>;

/// Two registers that are given out together, the first of them with an even number.
struct RegPair {
  Reg even;
  Reg odd;
};
enum class Half { None, Even, Odd };

struct RegInfo {
  enum class Origin {
    Machine,
    Variable,   // One of the user's.
    Temporary,  // Made by a reader or by instruction selection.
    SpillTemp,  // Carries `parent` between its slot and one instruction.
    CopyTemp,   // Breaks the cycles of one parallel copy.
    Memory,     // A memory register: it is `slot`, and stands only where a slot may.
    Spill,      // Likewise, but it stands for the values that an earlier round spilled there.
  };
  std::string name;
  RegClass cls = RegClass::Int;
  Origin origin = Origin::Temporary;
  SourceSpan span;
  Reg parent;
  bool namesObject =
      false;  // It always holds the address of an object of its own, as `w` does in `load w`.
  Half half = Half::None;  // Of a pair of pseudo registers. The odd half has the next id.
  Slot slot;
  Reg planned;  // The machine register that a local allocator means it to have.

  bool isMachine() const { return origin == Origin::Machine; }
  bool isInMemory() const { return slot.valid(); }
  /// Its name, or for a half that of its pair.
  std::string wholeName() const;
};

struct Operand {
  enum class Kind { None, Register, Slot, Number, Symbol, Block };
  Kind kind = Kind::None;
  std::int64_t value = 0;  // The number, or an index: a symbol's is into `Function::symbols`.

  static Operand of(Reg reg) { return {Kind::Register, reg.index}; }
  static Operand of(Slot slot) { return {Kind::Slot, slot.index}; }
  static Operand of(BlockId block) { return {Kind::Block, block.index}; }
  static Operand number(std::int64_t value) { return {Kind::Number, value}; }

  bool isReg() const { return kind == Kind::Register; }
  bool isSlot() const { return kind == Kind::Slot; }
  Reg reg() const { return Reg(static_cast<int>(value)); }
  Slot slot() const { return Slot(static_cast<int>(value)); }
  BlockId block() const { return BlockId(static_cast<int>(value)); }

  friend auto operator<=>(const Operand&, const Operand&) = default;
};

/// What an instruction does besides defining and using its operands, for the scheduler.
struct Effects {
  enum class Memory {
    None,
    Load,
    Store,
    Anything,  // A call, or input or output: a load and a store of everything.
  };
  Work work = Work::Alu;
  Memory memory = Memory::None;
  bool mayTrap = false;

  // The address of a load or store is the sum, or the difference, of these two uses.
  int base = -1;
  int offset = -1;
  bool subtracts = false;
  int width = 8;
  std::string_view area;  // If it has one, only instructions that name it can reach it.

  int expansion = 0;    // The instructions that the assembler makes of it, beyond its own lines.
  bool pinned = false;  // Nothing may pass it, up or down.
  bool clobbersFlags = false;  // It overwrites the flags with a value that nothing reads.
};

/// One row of a target's table of instructions.
struct Opcode {
  enum class Kind {
    Plain,
    Copy,
    Call,     // Overwrites the caller-saved registers, and then writes its results.
    Control,  // A jump, branch or return: last in its block, and defines nothing.
  };

  constexpr Opcode(std::string_view pattern, Effects effects = {}, bool takesSlots = false)
      : pattern(pattern), takesSlots(takesSlots), effects(effects) {}
  constexpr Opcode(std::string_view pattern, Kind kind, bool takesSlots = false)
      : pattern(pattern), kind(kind), takesSlots(takesSlots) {
    if (kind == Kind::Call || kind == Kind::Control) effects.work = Work::Branch;
    if (kind == Kind::Call) effects.memory = Effects::Memory::Anything;
  }

  // How it is spelled. `%d0` is the first def and `%u1` the second use; `%u1*` is that use and all
  // after it, with commas between. A pattern of several lines is one instruction to the allocator:
  // it reads all its uses before it writes a def.
  std::string_view pattern;
  Kind kind = Kind::Plain;
  bool takesSlots = false;  // A spilled operand needs no register.
  Effects effects;

  // The operands that may be a slot, one at a time: bit i for use i, and `kFoldsDef` for the first
  // def. A register that is both read and written folds only if both its places may.
  static constexpr unsigned kFoldsDef = 1U << 8;
  unsigned folds = 0;
  // Why it has fixed registers, or overwrites an operand: "idiv takes its dividend in rdx and rax".
  std::string_view why;
  bool tied = false;  // Two-address: the first def and the first use must be one place.

  constexpr Opcode folding(unsigned operands) const {
    Opcode changed = *this;
    changed.folds = operands;
    return changed;
  }
  constexpr Opcode because(std::string_view reason) const {
    Opcode changed = *this;
    changed.why = reason;
    return changed;
  }
};

/// The parallel copy, which all targets share: defs[i] := uses[i], all at once. The two ends of a
/// pair are registers or slots of one class, so this is also the spill load and the spill store.
inline constexpr Opcode kCopy{"%d0* := %u0*", Opcode::Kind::Copy, true};

/// An instruction's number in its function, given once. Spill code shares the number of the
/// instruction that it serves, and so do the moves that a parallel copy turns into.
using InstrId = Id<struct InstrTag>;

struct Instruction {
  const Opcode* opcode = nullptr;
  std::vector<Operand> defs;
  std::vector<Operand> uses;  // Fixed registers too, even those that the pattern does not spell.
  SourceSpan span;
  InstrId id;
  PerClass<Reg> temps;          // For a parallel copy's cycles. Without one they go through a slot.
  bool rematerialised = false;  // The allocator put it here, to make a constant again.
  bool isVolatile = false;      // Its access keeps its order with all others that are.

  bool isCopy() const { return opcode->kind == Opcode::Kind::Copy; }
  bool isCall() const { return opcode->kind == Opcode::Kind::Call; }
  /// Whether it only puts a value in place, so that the allocator may have added it.
  bool isMove() const { return isCopy() || rematerialised; }
};

struct Block {
  std::string label;  // May be empty if no instruction names the block.
  std::vector<Instruction> code;
  std::vector<BlockId> successors;  // The next block too, if control can fall into it.
  bool isEntry = false;  // Like the first, it can be reached in ways that no successor shows.
};

/// Where a named value is when the function starts or ends.
struct Binding {
  std::string name;
  Operand at;
};

struct Function {
  std::string name;
  SourceSpan span;
  IdVector<Reg, RegInfo> regs;  // Machine registers first.
  IdVector<Slot, RegClass> slotClasses;
  std::vector<std::string> symbols;
  std::map<std::int64_t, std::int64_t> constants;  // The value of each symbol that names a number.
  IdVector<BlockId, Block> blocks;

  // The K registers of each class, in order of preference. Any other machine register is
  // dedicated: it gets no node, edge or move.
  PerClass<std::vector<Reg>> allocatable;
  std::vector<Reg> callerSaved;
  Reg zero;   // The register that is hard-wired to 0, if there is one.
  Reg flags;  // The condition codes, if there are any: a dedicated register.
  // The machine's even/odd pairs. An instruction that works on a whole pair lists both halves, so
  // every operand is one word.
  std::vector<RegPair> registerPairs;

  // The values that the entry defines: the parameters as the target passes them, to which the
  // allocator adds whatever else is live there. They all interfere.
  std::vector<Binding> inputs;
  // The values that are live wherever the function ends.
  std::vector<Binding> outputs;

  int outgoingArgumentBytes = 0;
  std::vector<ir::Storage> storage;  // The source's, and then what the calling convention needs.
  // Of a function with `...`: the argument registers that have no name, which its prologue saves.
  std::vector<Reg> unnamedArguments;

  Operand addSymbol(std::string text);
  /// The class of a register or slot.
  RegClass classOf(Operand place) const;
  /// Adds the pseudo registers `name.even` and `name.odd`.
  RegPair addPair(const RegInfo& whole);
  /// Makes a pseudo register a memory register.
  void giveSlot(Reg reg) {
    regs[reg].origin = RegInfo::Origin::Memory;
    regs[reg].slot = slotClasses.add(regs[reg].cls);
  }
  /// The other half of a pair of pseudo registers. None for any other register.
  Reg mateOf(Reg half) const;
  /// Whether it is a slot, or a register that stands for one.
  bool isMemory(Operand operand) const;
  /// Whether all that the instruction does is give one register a value that is always the same.
  bool makesConstant(const Instruction& instruction) const;
};

/// Gives each instruction its id, counting from 0 in the order of layout.
void numberInstructions(Function& function);

}  // namespace spillway::machine
