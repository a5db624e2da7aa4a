// Translates expressions into structured SSA.
#pragma once

#include <functional>
#include <unordered_map>
#include <vector>

#include "core/front/c/tree.h"
#include "core/front/structured/builder.h"

namespace spillway::front::c {

/// A scalar or a tensor that is not volatile, and whose address is never taken, is a variable of
/// SSA. So is each scalar of such a struct, if it is small. All else is in memory: globals, arrays,
/// and the other locals. An array of variable length is on the heap, and its SSA variable is its
/// address.
class Values {
 public:
  using VarId = structured::VarId;

  /// Translates the statements of a Block, and then gives the value of its last expression.
  using OnBlock = std::function<VarId(const Expr* block, bool isUsed)>;

  Values(const Unit& unit, structured::Builder& builder, OnBlock onBlock, bool guardsGlobals)
      : unit_(unit),
        builder_(builder),
        onBlock_(std::move(onBlock)),
        guardsGlobals_(guardsGlobals) {}

  /// Invalid for an expression of type void.
  VarId evaluate(const Expr* expr, bool isUsed = true);
  void perform(const Expr* expr) { evaluate(expr, false); }
  std::vector<VarId> evaluateAll(const std::vector<const Expr*>& exprs);
  VarId zero(const Type& type, SourceSpan span);

  /// Gives a local its place, with no value yet.
  void declare(const Symbol& symbol);
  /// By their offsets. None if the symbol is in memory, or is not declared yet.
  const std::map<Word, structured::SourceId>& sourcesOf(const Symbol& symbol) const;
  /// Invalid if there is none.
  structured::SourceId sourceOf(const Symbol& symbol, Word offset = 0) const;
  /// Gives a scalar, or each of a small struct's, a value that may only be copied.
  void leaveUnset(const Symbol& symbol, SourceSpan span);
  void set(const Symbol& symbol, VarId value, SourceSpan span);

 private:
  /// What can be read and assigned: a variable of SSA, memory at an address, or an element or
  /// a bit-field of what is in one of those.
  struct Place {
    const Expr* lvalue;
    VarId address;
    VarId before;  // What it held, once an assignment has read it.
  };

  VarId evaluateAlone(const Expr* expr, bool isUsed);
  VarId evaluateRest(const Expr* expr, VarId first, bool isUsed);
  VarId operate(const Expr* expr, std::vector<VarId> args, bool isUsed);
  VarId choose(const Expr* conditional, VarId test, bool isUsed);
  VarId assign(const Expr* assignment);

  Place locate(const Expr* lvalue);
  VarId read(const Expr* lvalue, VarId address);
  VarId write(const Expr* lvalue, VarId address, VarId value, SourceSpan span);
  VarId elementOf(VarId tensor, const Type& type, Word number, SourceSpan span);
  VarId fieldOf(VarId whole, const Expr* field);
  VarId writeField(const Expr* field, VarId address, VarId value, SourceSpan span);
  VarId compute(Op op, VarId a, Word b, SourceSpan span);
  VarId nameOf(const Symbol& symbol, SourceSpan span, Word offset = 0);
  void guard(VarId address, SourceSpan span);
  VarId addressOf(const Symbol& symbol, SourceSpan span);
  VarId load(const Expr* lvalue, VarId address);
  VarId named(VarId value, std::string_view prefix, const Expr* lvalue);
  structured::Type typeOf(const Type& type) const { return valueTypeOf(type, unit_.word); }
  void store(const Type& type, VarId address, VarId value, SourceSpan span);
  VarId literal(const Type& type, Word value, SourceSpan span);

  const Unit& unit_;
  structured::Builder& builder_;
  OnBlock onBlock_;
  bool guardsGlobals_;          // An actor may be running it.
  int depth_ = 0;               // Of the calls of `evaluate`.
  bool assignsWithin_ = false;  // A variable may change while its value waits to be used.
  std::unordered_map<const Symbol*, std::map<Word, structured::SourceId>> sources_;
  std::unordered_map<const Symbol*, std::pair<int, std::string>> storage_;  // Its number and name.
  NamePool storageNames_;
  Word frameBytes_ = 0;
  std::vector<Place> targets_;  // Of the assignments under way.
  // The expressions whose first operand is being evaluated, and whether each is used.
  std::vector<std::pair<const Expr*, bool>> waiting_;
};

}  // namespace spillway::front::c
