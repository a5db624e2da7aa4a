// Walks the statements and tells the builder what it meets. The builder places the phis.
#include "core/front/c/translate.h"

#include <fmt/format.h>

#include "core/front/c/values.h"
#include "core/front/cursor.h"

namespace spillway::front::c {
namespace {

using structured::Body;
using structured::SourceId;
using structured::VarId;

/// Even `void main` gives an exit status. A struct is not returned, but stored.
Type resultOf(const Function& function) {
  if (function.result().is(Type::Kind::Record)) return kVoid;
  return function.name == "main" && function.result().is(Type::Kind::Void) ? kInt
                                                                           : function.result();
}

Body headingOf(const Function& function, ir::WordSize word) {
  Body body{.kind = function.kind,
            .name = function.name,
            .span = function.span,
            .actor = function.actor,
            .isStructured = function.whyUnstructured.empty(),
            .signature = function.passing};
  if (const Type result = resultOf(function); !result.is(Type::Kind::Void))
    body.result = valueTypeOf(result, word);
  return body;
}

class Translator {
 public:
  Translator(const Unit& unit, const Function& function, structured::Record* record, Notes& notes,
             const std::stop_token& stop)
      : unit_(unit),
        function_(function),
        notes_(notes),
        builder_(headingOf(function, unit.word), record, stop),
        values_(
            unit, builder_,
            [this](const Expr* block, bool isUsed) { return valueOf(block, isUsed); },
            !unit.actors.empty() && !function.mayChangeGlobals) {}

  Body run() && {
    enter();
    translate(function_.body);
    if (function_.kind == Body::Kind::Initializer)
      for (const Symbol* variable : unit_.actors[function_.actor].state)
        builder_.addStateOut(values_.sourceOf(*variable));
    // C lets a function end without its result, so long as the caller does not use that.
    if (builder_.reachable() && !resultOf(function_).is(Type::Kind::Void))
      returnFrom(nullptr, function_.end);
    releaseArrays(0, function_.end);
    return std::move(builder_).finish(function_.end);
  }

 private:
  void enter() {
    std::vector<std::pair<const Symbol*, VarId>> inMemory;
    for (const Symbol* parameter : function_.parameters) {
      values_.declare(*parameter);
      if (const SourceId source = values_.sourceOf(*parameter); source.valid()) {
        builder_.addParameter(source, parameter->span);
      } else {
        const SourceId arriving =
            builder_.declare(parameter->name, valueTypeOf(parameter->type, unit_.word),
                             irSizeOf(parameter->type, unit_.word));
        inMemory.emplace_back(parameter, builder_.addParameter(arriving, parameter->span));
        builder_.forget(arriving);
      }
    }
    if (function_.kind == Body::Kind::Method) {
      for (const Symbol* variable : unit_.actors[function_.actor].state) {
        values_.declare(*variable);
        const SourceId source = values_.sourceOf(*variable);
        builder_.addStateIn(source, variable->span);
        builder_.addStateOut(source);
      }
    }
    builder_.enter();
    for (const auto& [parameter, value] : inMemory) {
      values_.set(*parameter, value, parameter->span);
      builder_.endStatement(parameter->span);
    }
  }

  void translate(const Stmt& stmt) {
    switch (stmt.kind) {
      case Stmt::Kind::Expression: return perform(stmt.exprs, stmt.span);
      case Stmt::Kind::Declare: return declare(stmt);
      case Stmt::Kind::Block: block(stmt); return;
      case Stmt::Kind::Sequence: return sequence(stmt.children);
      case Stmt::Kind::If: return ifChain(stmt);
      case Stmt::Kind::While:
      case Stmt::Kind::DoWhile: return loop(stmt);
      case Stmt::Kind::Switch: return choose(stmt);
      case Stmt::Kind::BreakSwitch: return builder_.breakSwitch(stmt.span);
      case Stmt::Kind::Label: return place(stmt.label, stmt.span);
      case Stmt::Kind::Goto: return builder_.jumpTo(stmt.label, stmt.span);
      case Stmt::Kind::Break:
        releaseArrays(arraysOutsideLoop_, stmt.span);
        return builder_.breakLoop(stmt.span);
      case Stmt::Kind::Continue:
        releaseArrays(arraysOutsideLoop_, stmt.span);
        return builder_.continueLoop(stmt.span);
      case Stmt::Kind::Return: return returnFrom(stmt.value, stmt.span);
      case Stmt::Kind::New:
        return builder_.spawn(stmt.symbol->name, values_.evaluateAll(stmt.exprs), stmt.span);
      case Stmt::Kind::Die: releaseArrays(0, stmt.span); return builder_.die(stmt.span);
      case Stmt::Kind::Stabilize: releaseArrays(0, stmt.span); return builder_.stabilize(stmt.span);
    }
  }

  void perform(const std::vector<const Expr*>& exprs, SourceSpan span) {
    for (const Expr* expr : exprs) values_.perform(expr);
    builder_.endStatement(span);
  }

  /// Even a variable without an initializer is assigned, so that env always has a name for it.
  void declare(const Stmt& stmt) {
    const Symbol& symbol = *stmt.symbol;
    values_.declare(symbol);
    for (const auto& [offset, source] : values_.sourcesOf(symbol)) inScope_.push_back(source);
    const SourceId source = values_.sourceOf(symbol);
    if (!symbol.type.isAggregate() && !stmt.exprs.empty())
      notes_.push_back({*symbol.firstUse,
                        fmt::format("{} is used in its own initializer, where it has no value yet",
                                    quote(symbol.name))});
    if (!symbol.type.isAggregate() && stmt.value != nullptr) {
      values_.set(symbol, values_.evaluate(stmt.value), stmt.span);
    } else if (symbol.type.isTensor() || symbol.kind == Symbol::Kind::State) {
      values_.set(symbol, values_.zero(symbol.type, stmt.span), stmt.span);
    } else if (stmt.value == nullptr) {
      if (!symbol.isInitialized) values_.leaveUnset(symbol, stmt.span);
    } else {
      const VarId size = values_.evaluate(stmt.value);
      arrays_.push_back(builder_.assign(
          source, builder_.emit({}, {.op = ir::Op::Malloc, .args = {size}}, stmt.span), stmt.span));
    }
    perform(stmt.exprs, stmt.span);
  }

  /// `last` is evaluated before the scope ends.
  VarId block(const Stmt& stmt, const Expr* last = nullptr, bool isUsed = false) {
    const std::size_t outerVariables = inScope_.size();
    const std::size_t outerArrays = arrays_.size();
    sequence(stmt.children);
    const VarId value = last != nullptr ? values_.evaluate(last, isUsed) : VarId();
    releaseArrays(outerArrays, stmt.span);
    arrays_.resize(outerArrays);
    for (; inScope_.size() > outerVariables; inScope_.pop_back()) builder_.forget(inScope_.back());
    return value;
  }

  VarId valueOf(const Expr* expr, bool isUsed) {
    return block(*expr->block, expr->operands.empty() ? nullptr : expr->operands[0], isUsed);
  }

  void sequence(const std::vector<Stmt>& stmts) {
    bool isNoted = false;
    for (const Stmt& stmt : stmts) {
      if (builder_.reachable() || stmt.hasLabel || stmt.kind == Stmt::Kind::Block) {
        reach(stmt);
      } else if (stmt.kind == Stmt::Kind::Sequence && !function_.whyUnstructured.empty()) {
        // A jump may pass a declaration by, and the variable is still there.
        for (const Stmt& child : stmt.children)
          if (child.kind == Stmt::Kind::Declare) values_.declare(*child.symbol);
      } else if (stmt.kind != Stmt::Kind::Goto && stmt.kind != Stmt::Kind::BreakSwitch &&
                 (stmt.kind != Stmt::Kind::Sequence || !stmt.children.empty()) &&
                 !std::exchange(isNoted, true)) {
        notes_.push_back({stmt.span, "this code can never be reached, so it is left out"});
      }
    }
  }

  /// Translates a statement that control may enter only at a label inside it.
  void reach(const Stmt& stmt) {
    using enum Stmt::Kind;
    if (!builder_.reachable() && stmt.kind != Label && stmt.kind != Block && stmt.kind != Sequence)
      builder_.placeLabel(--lastDeadLabel_, "unreached", stmt.span);
    translate(stmt);
  }

  void place(int label, SourceSpan span) {
    builder_.placeLabel(label, function_.labels[label], span);
  }

  void choose(const Stmt& stmt) {
    builder_.beginSwitch(values_.evaluate(stmt.value), stmt.cases,
                         stmt.otherwise >= 0 ? stmt.otherwise : stmt.label, stmt.label,
                         loopVariables(stmt), stmt.span);
    reach(stmt.children[0]);
    builder_.endSwitch();
  }

  /// Each `else if` is an IF inside the else arm of the one before.
  void ifChain(const Stmt& stmt) {
    for (std::size_t i = 0; i < stmt.exprs.size(); ++i) {
      builder_.beginIf(values_.evaluate(stmt.exprs[i]), stmt.exprs[i]->span);
      translate(stmt.children[i]);
      builder_.beginElse();
    }
    if (stmt.children.size() > stmt.exprs.size()) translate(stmt.children.back());
    for (std::size_t i = 0; i < stmt.exprs.size(); ++i) builder_.endIf();
  }

  /// The body of a `do` is part of the LOOP's header, since it runs before the test.
  void loop(const Stmt& stmt) {
    const std::size_t outerArrays = std::exchange(arraysOutsideLoop_, arrays_.size());
    const auto test = [&] { builder_.testLoop(values_.evaluate(stmt.value), stmt.value->span); };
    builder_.beginLoop(loopVariables(stmt), stmt.span);
    if (stmt.kind == Stmt::Kind::While) test();
    translate(stmt.children[0]);
    builder_.joinContinues();
    if (builder_.reachable() && !stmt.exprs.empty()) perform(stmt.exprs, stmt.exprs[0]->span);
    if (builder_.reachable() && stmt.kind == Stmt::Kind::DoWhile) test();
    builder_.endLoop();
    arraysOutsideLoop_ = outerArrays;
  }

  /// Those that are in env: neither in memory nor declared inside the loop.
  std::vector<structured::LoopVariable> loopVariables(const Stmt& loop) const {
    std::vector<structured::LoopVariable> variables;
    for (const auto& [symbol, span] : loop.assigned)
      for (const auto& [offset, source] : values_.sourcesOf(*symbol))
        if (!symbol->type.is(Type::Kind::Array)) variables.push_back({source, span});
    std::ranges::stable_sort(variables, {}, &structured::LoopVariable::source);
    return variables;
  }

  void returnFrom(const Expr* value, SourceSpan span) {
    const Type type = resultOf(function_);
    VarId result = value != nullptr ? values_.evaluate(value, !type.is(Type::Kind::Void)) : VarId();
    if (type.is(Type::Kind::Void))
      result = {};
    else if (value == nullptr || value->type.is(Type::Kind::Void))
      result = values_.zero(type, span);
    releaseArrays(0, span);
    builder_.returnFrom(result.valid() ? std::vector{result} : std::vector<VarId>(), span);
  }

  /// Control is leaving the scope of all but the first `kept` arrays of variable length.
  void releaseArrays(std::size_t kept, SourceSpan span) {
    if (!builder_.reachable() || arrays_.size() == kept) return;
    for (std::size_t i = kept; i < arrays_.size(); ++i)
      builder_.perform({.op = ir::Op::Release, .args = {arrays_[i]}}, span);
    builder_.endStatement(span);
  }

  const Unit& unit_;
  const Function& function_;
  Notes& notes_;
  structured::Builder builder_;
  Values values_;
  std::vector<SourceId> inScope_;
  std::vector<VarId> arrays_;  // The addresses of those of variable length that are in scope.
  std::size_t arraysOutsideLoop_ = 0;
  int lastDeadLabel_ = 0;
};

}  // namespace

Body translate(const Unit& unit, const Function& function, structured::Record* record, Notes& notes,
               const std::stop_token& stop) {
  return Translator(unit, function, record, notes, stop).run();
}

}  // namespace spillway::front::c
