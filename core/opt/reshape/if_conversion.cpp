// If-conversion. Where the arms of a branch only compute a little, both are computed, and a
// conditional move picks each result. A branch that the machine guesses wrongly costs far more.
#include "core/base/sets.h"
#include "core/ir/blocks.h"
#include "core/ir/cfg.h"
#include "core/opt/reshape/passes.h"

namespace spillway::opt {
namespace {

using namespace ir;

constexpr int kHeaviestArm = 2;
constexpr std::size_t kMostResults = 2;

class IfConverter {
 public:
  explicit IfConverter(Reshaper& reshaper)
      : reshaper_(reshaper),
        given_(reshaper.function),
        predecessors_(predecessorsOf(given_)),
        walk_(given_) {}

  void run() {
    for (const BlockId block : predecessors_.ids()) {
      const Instruction branch = given_.blocks[block].code.back();
      if (branch.op != Op::Branch) continue;
      const std::array arms = {armAt(branch.blocks[0]), armAt(branch.blocks[1])};
      if (arms[0].join != arms[1].join) continue;
      const std::vector<VarId> results = resultsOf(arms);
      if (results.empty() || results.size() > kMostResults) continue;
      reshaper_.endWith(block, straightened(branch, arms, results));
      reshaper_.note({Reshaped::Kind::Converted, given_.variables[results[0]].name,
                      branch.span.line, static_cast<int>(results.size())});
    }
  }

 private:
  struct Arm {
    std::span<const Instruction> code;
    BlockId join;
  };

  /// It is empty if the block cannot be one.
  Arm armAt(BlockId block) const {
    const std::vector<Instruction>& all = given_.blocks[block].code;
    const auto code = std::span(all).first(all.size() - 1);
    const auto isCheap = [&](const Instruction& in) {
      return isPure(in.op) && infoOf(in.op).signature.find('f') == std::string_view::npos &&
             std::ranges::none_of(in.dests,
                                  [&](VarId var) { return isFloat(given_.variables[var].type); });
    };
    const bool isArm = predecessors_[block].size() == 1 && all.back().op == Op::Jump &&
                       weightOf(code) <= kHeaviestArm && std::ranges::all_of(code, isCheap);
    return isArm ? Arm{code, all.back().blocks[0]} : Arm{{}, block};
  }

  std::vector<VarId> resultsOf(const std::array<Arm, 2>& arms) {
    std::vector<VarId> results;
    for (const Arm& arm : arms)
      for (const Instruction& in : arm.code)
        for (const VarId var : in.dests) {
          const auto [live, isNew] = liveInto_.try_emplace(var);
          if (isNew) makeSet(live->second = walk_.liveInto(var));
          if (std::ranges::binary_search(live->second, arm.join)) results.push_back(var);
        }
    makeSet(results);
    return results;
  }

  /// Each arm writes new variables, so that neither disturbs the other, or the test.
  std::vector<Instruction> straightened(const Instruction& branch, const std::array<Arm, 2>& arms,
                                        const std::vector<VarId>& results) {
    const auto twinOf = [&](VarId var) {
      const Variable variable = reshaper_.function.variables[var];
      return reshaper_.ssa.addTemporary(variable.name, variable.type, variable.span);
    };
    std::vector<Instruction> code;
    std::array<std::map<VarId, VarId>, 2> names;
    const auto valueOf = [&](VarId var, int side) {
      return Operand::of(names[side].contains(var) ? names[side][var] : var);
    };
    for (const int side : {0, 1})
      for (Instruction in : arms[side].code) {
        for (Operand& arg : in.args) arg = arg.isVar() ? valueOf(arg.var, side) : arg;
        for (VarId& dest : in.dests) dest = names[side][dest] = twinOf(dest);
        code.push_back(std::move(in));
      }
    const bool compares = branch.args.size() == 2;
    Instruction copy{.op = Op::Copy, .dests = results, .span = branch.span};
    for (const VarId var : results) {
      copy.args.push_back(Operand::of(twinOf(var)));
      code.push_back({.op = Op::Choose,
                      .dests = {copy.args.back().var},
                      .args = {branch.args[0], compares ? branch.args[1] : Operand::literal(0),
                               valueOf(var, 0), valueOf(var, 1)},
                      .test = compares ? branch.test : Op::Ne,
                      .span = branch.span});
    }
    code.insert(code.end(), {copy, jumpTo(arms[0].join, branch.span)});
    return code;
  }

  Reshaper& reshaper_;
  const Function given_;
  IdVector<BlockId, std::vector<BlockId>> predecessors_;
  LiveWalk walk_;
  std::map<VarId, std::vector<BlockId>> liveInto_;
};

}  // namespace

// A value that is undefined may only be copied.
void convertBranches(Reshaper& reshaper) {
  for (const Block& block : reshaper.function.blocks)
    if (std::ranges::count(block.code, Op::Undef, &Instruction::op) > 0) return;
  IfConverter(reshaper).run();
  reshaper.finish();
  mergeBlocks(reshaper.function);
  reshaper.renumbered();
}

}  // namespace spillway::opt
