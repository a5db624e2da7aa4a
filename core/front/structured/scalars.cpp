#include "core/front/structured/scalars.h"

#include <fmt/format.h>

#include "core/front/refusals.h"
#include "core/ir/operations.h"

namespace spillway::structured {
namespace {

using ir::Op;
using ir::Operand;

constexpr Word kScalarBytes = ir::kDoubleBytes;
constexpr std::string_view kResultName = "result.of.call";
constexpr Word kLargestTensor = 9;

std::string suffixOf(Type type, int element) {
  constexpr std::string_view kAxes = "xyz";
  if (type.columns == 1) return {'.', kAxes[element]};
  return {'.', kAxes[element / type.columns], kAxes[element % type.columns]};
}

/// `count` of the operands, from `first` on and `stride` apart: a row or a column.
Operands slice(const Operands& all, int first, int stride, int count) {
  Operands some;
  for (int i = 0; i < count; ++i) some.push_back(all[first + i * stride]);
  return some;
}

}  // namespace

ScalarCode::ScalarCode(const Body& body, ir::Function& function, std::vector<ir::Global>& globals)
    : body_(body),
      function_(function),
      globals_(globals),
      scalars_(body.variables.size()),
      literal_(body.variables.size()),
      isCopied_(body.variables.size()) {
  for (const Variable& variable : body.variables)
    temporaries_ += !variable.source.valid() && variable.name[0] == '_' ? 1 : 0;
  for (const Node& node : body.nodes) {
    for (const Phi& phi : node.phis)
      for (const VarId arg : phi.args) isCopied_[arg] = true;
    for (const Assignment& assignment : node.assignments)
      if (assignment.rhs.form == Rhs::Form::Var) isCopied_[assignment.rhs.args[0]] = true;
  }
}

void ScalarCode::lower(const Assignment& assignment) {
  const auto& [result, rhs, where] = assignment;
  span = where;
  if (rhs.form == Rhs::Form::Lit) {
    const Variable& variable = body_.variables[result];
    if (!variable.source.valid() && variable.type.element == ir::Type::Int)
      literal_[result] = rhs.number;
    if (!literal_[result] || isCopied_[result])
      add({Op::Const, scalarsOf(result), {Operand::literal(rhs.number)}});
  } else if (rhs.form != Rhs::Form::Op) {
    std::vector<ir::VarId> elements;
    for (const VarId arg : rhs.args)
      std::ranges::copy(scalarsOf(arg), std::back_inserter(elements));
    copy(result, elements);
  } else if (const auto* op = std::get_if<TensorOp>(&rhs.op)) {
    lowerTensorOp(*op, assignment);
  } else {
    lowerOperation(std::get<Op>(rhs.op), assignment);
  }
}

void ScalarCode::lowerOperation(Op op, const Assignment& assignment) {
  const VarId result = assignment.result;
  const Rhs& rhs = assignment.rhs;
  if (ir::isEvaluable(op)) return lowerOnEachElement(op, assignment);
  const Operands args = operandsOf(rhs.args);
  const VarId value = op == Op::StoreBytes ? rhs.args[1] : result;
  if (infoOf(op).has(ir::OpInfo::Accesses) && body_.variables[value].type.isTensor())
    return op == Op::LoadBytes ? load(value, args[0]) : store(value, args[0]);

  ir::Instruction instruction{.op = op,
                              .args = args,
                              .size = rhs.size,
                              .isVolatile = rhs.isVolatile,
                              .signature = rhs.signature};
  if (isAddress(op))
    instruction.args = {{.value = rhs.number, .symbol = rhs.text}};
  else
    (op == Op::Call ? instruction.callee : instruction.text) = rhs.text;
  const bool givesTensor = result.valid() && body_.variables[result].type.isTensor();
  if (result.valid() && !givesTensor) instruction.dests = scalarsOf(result);
  add(std::move(instruction));
  if (givesTensor) load(result, addressOfResult());
}

/// A scalar operand serves every element.
void ScalarCode::lowerOnEachElement(Op op, const Assignment& assignment) {
  const std::vector<ir::VarId>& results = scalarsOf(assignment.result);
  for (std::size_t i = 0; i < results.size(); ++i) {
    Operands args;
    for (const VarId& arg : assignment.rhs.args) {
      const Operands elements = operandsOf({&arg, 1});
      args.push_back(elements[elements.size() == 1 ? 0 : i]);
    }
    add({.op = op, .dests = {results[i]}, .args = std::move(args), .size = assignment.rhs.size});
  }
}

void ScalarCode::lowerTensorOp(TensorOp op, const Assignment& assignment) {
  const std::vector<VarId>& args = assignment.rhs.args;
  const std::vector<ir::VarId>& results = scalarsOf(assignment.result);
  const int count = static_cast<int>(results.size());
  const int n = body_.variables[args[0]].type.rows;
  const Operands a = operandsOf({&args.front(), 1});
  const Operands b = operandsOf({&args.back(), 1});

  std::vector<ir::VarId> picked;
  for (int i = 0; i < count; ++i) {
    switch (op) {
      case TensorOp::Element: picked.push_back(a[assignment.rhs.number * count + i].var); break;
      case TensorOp::Transpose: picked.push_back(a[i % n * n + i / n].var); break;
      case TensorOp::Dot: sumOfProducts(results[i], a, b); break;
      case TensorOp::Product: {
        const int columns = count / n;
        sumOfProducts(results[i], slice(a, i / columns * n, 1, n),
                      slice(b, i % columns, columns, n));
        break;
      }
      case TensorOp::Cross: {
        const int j = (i + 1) % 3;
        const int k = (i + 2) % 3;
        add({Op::FSub,
             {results[i]},
             {compute(Op::FMul, ir::Type::Float, {a[j], b[k]}),
              compute(Op::FMul, ir::Type::Float, {a[k], b[j]})}});
      }
    }
  }
  if (!picked.empty()) copy(assignment.result, picked);
}

void ScalarCode::sumOfProducts(ir::VarId result, const Operands& left, const Operands& right) {
  Operand sum = compute(Op::FMul, ir::Type::Float, {left[0], right[0]});
  for (std::size_t i = 1; i < left.size(); ++i) {
    const Operand product = compute(Op::FMul, ir::Type::Float, {left[i], right[i]});
    if (i + 1 < left.size())
      sum = compute(Op::FAdd, ir::Type::Float, {sum, product});
    else
      add({Op::FAdd, {result}, {sum, product}});
  }
}

void ScalarCode::copy(VarId to, const std::vector<ir::VarId>& from) {
  for (std::size_t i = 0; i < from.size(); ++i)
    add({Op::Copy, {scalarsOf(to)[i]}, {Operand::of(from[i])}});
}

// Memory.

void ScalarCode::load(VarId var, const Operand& address, int firstWord) {
  for (const ir::VarId scalar : scalarsOf(var))
    add({.op = Op::LoadBytes,
         .dests = {scalar},
         .args = {wordAt(address, firstWord++)},
         .size = sizeInMemoryOf(var)});
}

void ScalarCode::store(VarId var, const Operand& address, int firstWord) {
  for (const Operand& scalar : operandsOf({&var, 1}))
    add({.op = Op::StoreBytes,
         .args = {wordAt(address, firstWord++), scalar},
         .size = sizeInMemoryOf(var)});
}

Operand ScalarCode::wordAt(const Operand& address, int word) {
  if (word == 0) return address;
  return compute(Op::Add, ir::Type::Int, {address, Operand::literal(word * kScalarBytes)});
}

Operand ScalarCode::addressOfResult() {
  if (globals_.empty() || globals_.back().name != kResultName)
    globals_.push_back({std::string(kResultName), kLargestTensor * kScalarBytes});
  return compute(Op::GlobalAddress, ir::Type::Int,
                 {{.value = std::ssize(globals_) - 1, .symbol = globals_.back().name}});
}

// Variables and instructions.

const std::vector<ir::VarId>& ScalarCode::scalarsOf(VarId var) {
  const Variable& variable = body_.variables[var];
  for (int i = static_cast<int>(scalars_[var].size()); i < variable.type.size(); ++i)
    scalars_[var].push_back(function_.variables.add(
        {.name = variable.type.isTensor() ? fresh(variable.name + suffixOf(variable.type, i))
                                          : variable.name,
         .type = variable.type.element,
         .span = variable.span,
         .temporary = !variable.source.valid(),
         .size = variable.source.valid() ? body_.sourceVariables[variable.source].size
                                         : ir::Size::Word}));
  return scalars_[var];
}

Operands ScalarCode::operandsOf(std::span<const VarId> vars) {
  Operands operands;
  for (const VarId var : vars) {
    if (literal_[var])
      operands.push_back(Operand::literal(*literal_[var]));
    else
      std::ranges::transform(scalarsOf(var), std::back_inserter(operands), Operand::of);
  }
  return operands;
}

std::string ScalarCode::fresh(const std::string& name) {
  if (!names_) {
    names_.emplace();
    for (const Variable& variable : body_.variables) names_->reserve(variable.name);
  }
  return names_->fresh(name);
}

ir::VarId ScalarCode::addVariable(const std::string& name, ir::Type type) {
  return function_.variables.add(
      {.name = fresh(name), .type = type, .span = span, .temporary = true});
}

Operand ScalarCode::compute(Op op, ir::Type type, Operands args) {
  const ir::VarId result = addVariable(fmt::format("_{}", ++temporaries_), type);
  add({op, {result}, std::move(args)});
  return Operand::of(result);
}

void ScalarCode::add(ir::Instruction instruction) {
  front::checkInstructionCount(++size_, span);
  if (instruction.op != Op::Phi) front::checkOperandCount(std::ssize(instruction.args), span);
  instruction.span = span;
  function_.blocks[block].code.push_back(std::move(instruction));
}

}  // namespace spillway::structured
