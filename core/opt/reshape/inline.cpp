// To inline x := f(args):
//
//   cut the block at the call
//   clone f, with new names for all its variables, labels and frame objects
//   copy the arguments to the cloned parameters
//   each "return v" becomes "x := v; goto after"
#include "core/flow/loops.h"
#include "core/opt/reshape/callees.h"
#include "core/opt/reshape/passes.h"

namespace spillway::opt {
namespace {

using namespace ir;

class Inliner {
 public:
  explicit Inliner(Reshaper& reshaper)
      : reshaper_(reshaper),
        function_(reshaper.function),
        callees_(reshaper.settings.callees()),
        size_(callees_.sizeOf(function_)) {
    for (const Storage& object : function_.storage) storageNames_.reserve(object.name);
  }

  void run() {
    const IdVector<BlockId, std::int64_t> weights = flow::blockWeights(flow::Graph(function_));
    for (const BlockId first : weights.ids())
      for (Place at{first}; at.index < std::ssize(reshaper_.codeOf(at.block)); ++at.index) {
        const Instruction& in = reshaper_.codeOf(at.block)[at.index];
        const Callees::Callee* callee = in.op == Op::Call ? callees_.find(in.callee) : nullptr;
        if (callee == nullptr) continue;
        const Reshaped verdict = judge(in, *callee, weights[first] > 1);
        if (verdict.kind == Reshaped::Kind::Inlined) {
          at = {clone(at, callee->function), -1};
          size_ += callee->size;
        }
        reshaper_.note(verdict);
      }
  }

 private:
  Reshaped judge(const Instruction& call, const Callees::Callee& callee, bool isInLoop) const {
    constexpr Word kMostStorage = 1024;  // Every call of the caller would take that much stack.
    const InlineLimits& limits = callees_.limits;
    const Function& body = callee.function;
    const bool isItself = body.name == function_.name;
    const int factor = !limits.seeksSpeed || isItself ? 1
                       : callee.calls == 1            ? 8
                       : isInLoop                     ? 3
                                                      : 1;
    Word storage = 0;
    for (const Storage& object : body.storage) storage += object.size;
    const bool matches =
        (call.dests.empty() || body.result == reshaper_.ssa.typeOf(call.dests[0])) &&
        std::ranges::equal(
            call.args, body.parameters, {},
            [&](const Operand& arg) { return reshaper_.ssa.typeOf(arg); },
            [&](VarId var) { return body.variables[var].type; });
    Reshaped verdict{Reshaped::Kind::Inlined, body.name, call.span.line, callee.size,
                     limits.callee * factor};
    if (callee.isRecursive && !(limits.seeksSpeed && isItself))
      verdict.kind = Reshaped::Kind::Recursive;
    else if (!callee.isFit || !matches || storage > kMostStorage)
      verdict.kind = Reshaped::Kind::Unfit;
    else if (callee.size > verdict.limit)
      verdict.kind = Reshaped::Kind::TooLarge;
    else if (size_ + callee.size > limits.caller)
      verdict = {Reshaped::Kind::CallerFull, body.name, call.span.line, size_, limits.caller};
    return verdict;
  }

  /// A narrow value is wrapped as it crosses a call.
  static Instruction crossing(VarId to, const Operand& from, Size size, SourceSpan span) {
    if (size == Size::Word || size == Size::F32) return assignment(to, from, span);
    return {.op = Op::Wrap, .dests = {to}, .args = {from}, .span = span, .size = size};
  }

  /// Returns the block that has what followed the call.
  BlockId clone(Place at, const Function& callee) {
    std::vector<Instruction> above = std::exchange(reshaper_.codeOf(at.block), {});
    const Instruction call = above[at.index];
    const BlockId after = reshaper_.addBlockAfter(at.block, "after_" + callee.name);
    reshaper_.codeOf(after).assign(above.begin() + at.index + 1, above.end());
    above.resize(at.index);

    IdVector<BlockId, BlockId> blocks;
    for (BlockId last = at.block; const Block& block : callee.blocks)
      blocks.add(last = reshaper_.addBlockAfter(last, callee.name + "." + block.label));
    IdVector<VarId, VarId> vars;
    for (const Variable& variable : callee.variables) {
      const VarId var = reshaper_.ssa.addTemporary(
          variable.temporary ? variable.name : callee.name + "." + variable.name, variable.type,
          variable.span);
      function_.variables[var].size = variable.size;
      function_.variables[var].pointee = variable.pointee;
      vars.add(var);
    }
    const auto firstStorage = std::ssize(function_.storage);
    for (const Storage& object : callee.storage)
      function_.storage.push_back(
          {storageNames_.fresh(callee.name + "." + object.name), object.size, object.shape});
    const auto cloned = [&](Instruction in) {
      for (VarId& dest : in.dests) dest = vars[dest];
      for (Operand& arg : in.args) arg.var = arg.isVar() ? vars[arg.var] : arg.var;
      for (BlockId& block : in.blocks) block = blocks[block];
      if (in.op == Op::FrameAddress)
        in.args[0].symbol = function_.storage[in.args[0].value += firstStorage].name;
      return in;
    };

    for (std::size_t i = 0; i < call.args.size(); ++i) {
      const VarId parameter = vars[callee.parameters[i]];
      const Size size = i < callee.parameterSizes.size() ? callee.parameterSizes[i] : Size::Word;
      above.push_back(crossing(parameter, call.args[i], size, call.span));
    }
    for (const Instruction& in : freshLocalsOf(callee)) above.push_back(cloned(in));
    above.push_back(jumpTo(blocks[BlockId(0)], call.span));
    reshaper_.codeOf(at.block) = std::move(above);

    for (const BlockId block : blocks.ids()) {
      std::vector<Instruction> code = mapped(callee.blocks[block].code, cloned);
      if (const Instruction last = code.back(); last.op == Op::Return) {
        code.pop_back();
        if (!call.dests.empty())
          code.push_back(crossing(call.dests[0], last.args[0], call.size, last.span));
        code.push_back(jumpTo(after, last.span));
      }
      reshaper_.codeOf(blocks[block]) = std::move(code);
    }
    return after;
  }

  Reshaper& reshaper_;
  Function& function_;
  const Callees& callees_;
  int size_;
  NamePool storageNames_;
};

}  // namespace

void inlineCalls(Reshaper& reshaper) {
  if (reshaper.settings.callees) Inliner(reshaper).run();
}

}  // namespace spillway::opt
