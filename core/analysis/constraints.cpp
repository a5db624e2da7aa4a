// Boils a program down to the four kinds of statement that move pointers.
//
// Arithmetic copies from both its operands, and a call copies its arguments and its result. Code
// that cannot be seen is one location, which points to itself and to the globals that it can name,
// and does all that it could: u := *u; *u := u. It receives arguments, and supplies results and
// inputs.
#include <fmt/format.h>

#include <map>
#include <set>

#include "core/analysis/code.h"
#include "core/analysis/points_to.h"
#include "core/ir/operations.h"

namespace spillway::analysis {
namespace {

using ir::Instruction;
using ir::Op;
using Kind = Constraint::Kind;

/// What a location holds, or its address.
struct Term {
  Location location;
  bool isAddress = false;
};
using Terms = std::vector<Term>;

class Collector {
 public:
  Collector(const ir::Program& program, Constraints& result) : program_(program), result_(result) {
    for (const ir::Function& function : program.functions) functions_[function.name] = &function;
  }

  void run() {
    for (const ir::Function& function : program_.functions) collect(function);
    std::set<std::string> taken;
    for (const ir::Global& global : program_.globals) taken.insert(global.function);
    for (const ir::Function& function : program_.functions) {
      span_ = function.span;
      const bool isTaken = taken.contains(function.name);
      const bool isOpen = !function.isLocal && !functions_.contains("main");
      if (isTaken || isOpen || !called_.contains(&function)) openToAnyCaller(function);
    }
    span_ = {};
    for (const ir::Global& global : program_.globals)
      for (const ir::Global::Pointer& pointer : global.pointers)
        add(Kind::Address, shared(global.name),
            shared(program_.globals[pointer.global].externalName()));
    for (const ir::Global& global : program_.globals)
      if (global.importedAt && global.function.empty()) unknown();
    if (!unknown_.valid()) return;
    for (const Kind kind : {Kind::Address, Kind::Load, Kind::Store}) add(kind, unknown_, unknown_);
    for (const ir::Global& global : program_.globals)
      if (global.function.empty() && (global.exportedAt || global.importedAt))
        add(Kind::Address, unknown_, shared(global.name));
  }

 private:
  Location locationOf(const std::string& function, const std::string& name, bool isTemporary) {
    const auto [entry, isNew] = known_.try_emplace({function, name});
    if (isNew) entry->second = result_.locations.add({name, function, isTemporary});
    return entry->second;
  }
  Location shared(const std::string& name) { return locationOf("", name, false); }
  Location unknown() { return unknown_ = shared("unknown"); }
  Location variable(const ir::Function& function, VarId var) {
    return locationOf(function.name, function.variables[var].name,
                      function.variables[var].temporary);
  }
  Location resultOf(const ir::Function& function) {
    return locationOf(function.name, "return", true);
  }

  bool mayPoint(const ir::Variable& variable) const {
    return program_.convention == ir::Convention::Bril
               ? variable.type == ir::Type::Pointer
               : !ir::isFloat(variable.type) &&
                     ir::bytesOf(variable.size, program_.word()) == program_.word().bytes();
  }

  Terms termsOf(std::span<const ir::Operand> operands) {
    Terms terms;
    for (const ir::Operand& operand : operands) {
      if (operand.symbol.starts_with('&') || operand.symbol.starts_with('@'))
        terms.push_back({locationOf(function_->name,
                                    operand.symbol.substr(operand.symbol[0] == '&' ? 1 : 0), false),
                         true});
      else if (operand.isVar() && aliases_.contains(operand.var))
        std::ranges::copy(aliases_[operand.var], std::back_inserter(terms));
      else if (operand.isVar() && mayPoint(function_->variables[operand.var]))
        terms.push_back({variable(*function_, operand.var),
                         function_->variables[operand.var].initial.has_value()});
    }
    return terms;
  }

  void add(Kind kind, Location p, Location q) {
    if ((kind != Kind::Copy || p != q) && seen_.emplace(kind, p, q).second)
      result_.all.push_back({kind, p, q, span_});
  }
  void copy(Location to, const Terms& from) {
    for (const Term& term : from)
      add(term.isAddress ? Kind::Address : Kind::Copy, to, term.location);
  }

  /// A temporary that is set once, to one thing, is only another name for it.
  void assign(VarId var, const Terms& from) {
    const ir::Variable& dest = function_->variables[var];
    if (!mayPoint(dest)) return;
    if (dest.temporary && writes_[var] == 1 && from.size() <= 1 &&
        !known_.contains({function_->name, dest.name}))
      aliases_[var] = from;
    else
      copy(variable(*function_, var), from);
  }

  void load(VarId var, const Terms& addresses) {
    if (!mayPoint(function_->variables[var])) return;
    if (addresses.size() == 1 && addresses[0].isAddress)
      return assign(var, {{addresses[0].location}});
    for (const Term& at : addresses)
      add(at.isAddress ? Kind::Copy : Kind::Load, variable(*function_, var), at.location);
  }

  void store(const Terms& addresses, const Terms& values) {
    for (const Term& at : addresses)
      for (const Term& value : values) {
        if (at.isAddress) {
          copy(at.location, {value});
          continue;
        }
        Location held = value.location;
        if (const Constraints::Info info = result_.locations[held]; value.isAddress)
          copy(held = locationOf(info.function, "&(" + info.name + ")", true), {value});
        add(Kind::Store, at.location, held);
      }
  }

  /// All of the textbook's memory that is reached by plain numbers is one location.
  Terms addressesIn(const Instruction& in) {
    const bool hasOffset = in.op == Op::ReadMemory || in.op == Op::WriteMemory;
    const Terms terms = termsOf(std::span(in.args).first(hasOffset ? 2 : 1));
    return terms.empty() && hasOffset ? Terms{{shared("M"), true}} : terms;
  }

  void call(const Instruction& in) {
    const auto found = functions_.find(in.callee);
    const ir::Function* callee = found != functions_.end() ? found->second : nullptr;
    called_.insert(callee);
    for (std::size_t i = 0; i < in.args.size(); ++i) {
      const Terms terms = termsOf({&in.args[i], 1});
      const bool isNamed = callee != nullptr && i < callee->parameters.size();
      if (!terms.empty() && (!isNamed || mayPoint(callee->variables[callee->parameters[i]])))
        copy(isNamed ? variable(*callee, callee->parameters[i]) : unknown(), terms);
    }
    for (const VarId var : in.dests)
      if (mayPoint(function_->variables[var]) && !isNarrow(in))
        assign(var, {{callee != nullptr ? resultOf(*callee) : unknown()}});
  }

  bool isNarrow(const Instruction& in) const {
    return in.size == ir::Size::F32 ||
           ir::bytesOf(in.size, program_.word()) < program_.word().bytes();
  }

  void collect(const Instruction& in) {
    span_ = in.span;
    if (in.op == Op::Call) return call(in);
    if (isNarrow(in) || infoOf(in.op).has(ir::OpInfo::Compares)) return;
    if (isLoad(in.op)) return load(in.dests[0], addressesIn(in));
    if (isStore(in.op)) return store(addressesIn(in), termsOf({&in.args.back(), 1}));
    if (in.op == Op::Copy)
      for (std::size_t i = 0; i < in.args.size(); ++i)
        assign(in.dests[i], termsOf({&in.args[i], 1}));
    else if (in.op == Op::Alloc || in.op == Op::Malloc)
      assign(
          in.dests[0],
          {{locationOf(function_->name, sites_.fresh(fmt::format("heap{}", in.span.line)), false),
            true}});
    else if (in.op == Op::FrameAddress)
      assign(
          in.dests[0],
          {{locationOf(function_->name, function_->storage[in.args[0].value].name, false), true}});
    else if (ir::isAddress(in.op))
      assign(in.dests[0], {{shared(program_.globals[in.args[0].value].externalName()), true}});
    else if (in.op == Op::VaArg)
      assign(in.dests[0], {{unknown()}});
    else if (in.op == Op::Return && function_->name != "main" && !termsOf(in.args).empty())
      copy(resultOf(*function_), termsOf(in.args));
    else if (!in.dests.empty() && in.op != Op::Printf)
      assign(in.dests[0], termsOf(in.args));
  }

  void collect(const ir::Function& function) {
    function_ = &function;
    aliases_.clear();
    sites_ = {};
    writes_ = IdVector<VarId, int>(function.variables.size());
    for (const ir::Variable& each : function.variables) sites_.reserve(each.name);
    for (const VarId var : function.parameters) writes_[var] = 2;
    for (const ir::Block& block : function.blocks)
      for (const Instruction& in : block.code)
        for (const VarId var : in.dests) ++writes_[var];
    for (const ir::Block& block : function.blocks)
      for (const Instruction& in : block.code) collect(in);
  }

  void openToAnyCaller(const ir::Function& function) {
    for (const VarId var : function.parameters)
      if (mayPoint(function.variables[var]) && !function.variables[var].initial)
        add(Kind::Copy, variable(function, var), unknown());
    if (function.name != "main" && known_.contains({function.name, "return"}))
      add(Kind::Copy, unknown(), resultOf(function));
  }

  const ir::Program& program_;
  Constraints& result_;
  std::map<std::string, const ir::Function*> functions_;
  std::set<const ir::Function*> called_;
  std::map<std::pair<std::string, std::string>, Location> known_;
  std::set<std::tuple<Kind, Location, Location>> seen_;
  Location unknown_;
  // Of the function at hand.
  const ir::Function* function_ = nullptr;
  IdVector<VarId, int> writes_;
  std::map<VarId, Terms> aliases_;
  NamePool sites_;
  SourceSpan span_;
};

}  // namespace

// Ties go by name, so the locations are numbered in that order.
Constraints::Constraints(const ir::Program& program) {
  Collector(program, *this).run();
  Locations order;
  for (const Location location : locations.ids()) order.push_back(location);
  std::ranges::stable_sort(order, naturalLess,
                           [&](Location each) -> auto& { return locations[each].name; });
  IdVector<Location, Location> renumbered(locations.size());
  IdVector<Location, Info> sorted;
  for (const Location location : order) renumbered[location] = sorted.add(locations[location]);
  locations = std::move(sorted);
  for (Constraint& constraint : all) {
    constraint.p = renumbered[constraint.p];
    constraint.q = renumbered[constraint.q];
  }
}

std::string Constraints::nameOf(Location location, const std::string& from) const {
  const Info& info = locations[location];
  return info.function.empty() || info.function == from ? info.name
                                                        : info.function + ":" + info.name;
}

}  // namespace spillway::analysis
