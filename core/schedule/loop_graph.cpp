// An address is worked out as a sum of the variables' values at the start of an iteration. Two that
// differ only by a constant meet at known distances. Any other two may meet at every distance.
#include "core/schedule/loop_graph.h"

#include "core/ir/counted_loop.h"
#include "core/ir/operations.h"

namespace spillway::schedule {
namespace {

using ir::Op;
using ir::VarId;

Work workOf(Op op) {
  switch (ir::wrapping(op)) {
    case Op::Mul: return Work::Mul;
    case Op::Div:
    case Op::Rem:
    case Op::DivUnsigned:
    case Op::RemUnsigned: return Work::Div;
    case Op::FMul: return Work::FMul;
    case Op::FDiv:
    case Op::FSqrt: return Work::FDiv;
    default: break;
  }
  if (infoOf(op).has(ir::OpInfo::Writes)) return Work::Store;
  if (infoOf(op).has(ir::OpInfo::Reads)) return Work::Load;
  return op >= Op::FAdd && op <= Op::FloatToInt ? Work::FAdd : Work::Alu;
}

/// Σ factor × variable, where no variable stands for the constant 1.
using Sum = std::map<VarId, Word>;
constexpr Word kLargestFactor = Word{1} << 24;

class Addresses {
 public:
  explicit Addresses(const LoopGraph& graph) : graph_(graph) {
    for (const ir::Instruction& in : graph.operations) {
      const bool isOfM = in.op == Op::ReadMemory || in.op == Op::WriteMemory;
      addresses_.push_back(in.args.empty() ? std::nullopt
                           : isOfM         ? sumOf(in.args[0], in.args[1], 1)
                                           : valueOf(in.args[0]));
      const std::optional<Sum> result = resultOf(in);
      for (const VarId dest : in.dests) values_[dest] = result;
    }
  }

  /// The least distance, from `least` on, at which `b` may touch what `a` has. None if it never
  /// does.
  std::optional<int> distance(int a, int b, int least) const {
    constexpr Word kFarthest = 1000;  // No schedule has as many stages.
    if (!addresses_[a] || !addresses_[b]) return least;
    Sum first = addresses_[a].value_or(Sum());
    Sum second = addresses_[b].value_or(Sum());
    const Word gap = std::exchange(second[{}], 0) - std::exchange(first[{}], 0);
    if (first != second) return least;
    Word stride = 0;
    for (const auto& [var, factor] : first) {
      const std::optional<Word> step = var.valid() ? ir::stepOf(graph_.operations, var) : 0;
      if (!step ||
          (*step != 0 && graph_.operations[graph_.definitionOf(var)].size != ir::Size::Word))
        return least;
      stride += factor * *step;
    }
    if (std::abs(stride) > kLargestFactor / 16) return least;
    for (int trips = least; trips <= kFarthest; ++trips)
      if (const Word apart = gap + stride * trips; apart < widthOf(a) && -apart < widthOf(b))
        return trips;
    return std::nullopt;
  }

 private:
  int widthOf(int access) const {
    const ir::Instruction& in = graph_.operations[access];
    return in.op == Op::LoadBytes || in.op == Op::StoreBytes ? bytesOf(in.size) : 1;
  }

  std::optional<Sum> valueOf(const ir::Operand& operand) const {
    if (!operand.isVar()) return Sum{{{}, operand.value}};
    const auto known = values_.find(operand.var);
    return known != values_.end() ? known->second : Sum{{operand.var, 1}};
  }

  std::optional<Sum> sumOf(const ir::Operand& a, const ir::Operand& b, Word factor) const {
    std::optional<Sum> sum = valueOf(a);
    const std::optional<Sum> more = valueOf(b);
    const auto isSmall = [](Word value) {
      return value > -kLargestFactor && value < kLargestFactor;
    };
    const auto hasSmallTerms = [&](const Sum& each) {
      return std::ranges::all_of(each, isSmall, &Sum::value_type::second);
    };
    if (!sum || !more || !isSmall(factor) || !hasSmallTerms(*sum) || !hasSmallTerms(*more))
      return std::nullopt;
    for (const auto& [var, each] : *more) (*sum)[var] += factor * each;
    return hasSmallTerms(*sum) ? sum : std::nullopt;
  }

  std::optional<Sum> resultOf(const ir::Instruction& in) const {
    const ir::Operand zero = ir::Operand::literal(0);
    if (in.size != ir::Size::Word || in.dests.size() != 1) return std::nullopt;
    if (in.op == Op::Copy) return valueOf(in.args[0]);
    if (in.op == Op::Add || in.op == Op::PtrAdd || in.op == Op::Sub)
      return sumOf(in.args[0], in.args[1], in.op == Op::Sub ? -1 : 1);
    if (in.op == Op::Mul && !in.args[1].isVar()) return sumOf(zero, in.args[0], in.args[1].value);
    return std::nullopt;
  }

  const LoopGraph& graph_;
  std::map<VarId, std::optional<Sum>> values_;
  std::vector<std::optional<Sum>> addresses_;
};

}  // namespace

LoopGraph::LoopGraph(std::vector<ir::Instruction> body, const MachineModel& model)
    : operations(std::move(body)) {
  for (const ir::Instruction& in : operations) work.push_back(workOf(in.op));
  const Addresses addresses(*this);
  for (int from = 0; from < size(); ++from)
    for (int to = 0; to < size(); ++to) {
      const int latency = model[work[from]].latency;
      const int least = to <= from ? 1 : 0;
      for (const VarId var : operations[from].dests)
        if (std::ranges::count(operations[to].args, var, &ir::Operand::var) > 0)
          edges.push_back({from, to, latency, least, var});

      const auto accesses = [&](int i) { return work[i] == Work::Load || work[i] == Work::Store; };
      if (from == to || !accesses(from) || !accesses(to) ||
          (work[from] == Work::Load && work[to] == Work::Load))
        continue;
      if (const std::optional<int> distance = addresses.distance(from, to, least))
        edges.push_back({from, to,
                         work[from] == Work::Load ? 0
                         : work[to] == Work::Load ? latency
                                                  : 1,
                         *distance});
    }
}

int LoopGraph::definitionOf(VarId var) const {
  for (int i = 0; i < size(); ++i)
    if (std::ranges::count(operations[i].dests, var) > 0) return i;
  return -1;
}

}  // namespace spillway::schedule
