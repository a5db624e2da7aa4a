// Register promotion, after Lu and Cooper (1997). If nothing else in a loop can write a cell that
// the loop both loads and stores, a variable can follow the cell: it is loaded once on the way in,
// and given each value that is stored. The stores stay, so other loads may go on reading the cell.
#include "core/flow/loops.h"
#include "core/opt/aliases.h"
#include "core/opt/reshape/passes.h"

namespace spillway::opt {
namespace {

using namespace ir;

class Promoter {
 public:
  explicit Promoter(Reshaper& reshaper) : reshaper_(reshaper), aliases_(reshaper.function) {}

  /// The loop has no loop inside it.
  void promote(BlockId header, const flow::Blocks& blocks, const flow::Blocks& entries) {
    constexpr std::size_t kLargestLoop = 300;
    std::vector<Instruction> body;
    for (const BlockId block : blocks)
      body.insert(body.end(), reshaper_.codeOf(block).begin(), reshaper_.codeOf(block).end());
    const std::size_t certain = reshaper_.codeOf(header).size();
    std::vector<VarId> done;
    bool hasPrinted = false;
    for (std::size_t i = 0; i < body.size() && body.size() <= kLargestLoop; ++i) {
      const Instruction& load = body[i];
      hasPrinted |= load.op == Op::Print;
      // It must not fault where it would not have.
      const bool mayGoFirst = Aliases::loads(load) && load.op != Op::ReadMemory &&
                              ((i < certain && !hasPrinted) || aliases_.isSafe(load));
      if (!mayGoFirst || std::ranges::count(done, load.args[0].var) > 0 || !canFollow(load, body))
        continue;
      done.push_back(load.args[0].var);
      const VarId cell =
          reshaper_.ssa.addTemporary("cell", reshaper_.ssa.typeOf(load.dests[0]), load.span);
      for (const BlockId block : blocks) follow(load, cell, reshaper_.codeOf(block));
      Instruction first = load;
      first.dests = {cell};
      if (done.size() == 1)
        ways_ = mapped(entries, [&](BlockId from) { return reshaper_.blockOnEdge(from, header); });
      for (const BlockId way : ways_)
        reshaper_.codeOf(way).insert(reshaper_.codeOf(way).end() - 1, first);
      reshaper_.note({Reshaped::Kind::Promoted, reshaper_.function.variables[load.args[0].var].name,
                      load.span.line});
    }
  }

 private:
  bool isOfCell(const Instruction& in, const Instruction& load) const {
    const Ssa& ssa = reshaper_.ssa;
    const Type type = ssa.typeOf(load.dests[0]);
    return !in.isVolatile && (Aliases::loads(in) || Aliases::stores(in)) &&
           in.args[0].var == load.args[0].var && in.size == load.size &&
           type == (Aliases::loads(in) ? ssa.typeOf(in.dests[0]) : ssa.typeOf(in.args[1]));
  }

  bool canFollow(const Instruction& load, const std::vector<Instruction>& body) const {
    bool isStored = false;
    for (const Instruction& in : body) {
      isStored |= Aliases::stores(in) && isOfCell(in, load);
      if (std::ranges::count(in.dests, load.args[0].var) > 0 ||
          (!isOfCell(in, load) && aliases_.disturbs(in, load)))
        return false;
    }
    return isStored && load.args[0].isVar() && !load.isVolatile;
  }

  void follow(const Instruction& load, VarId cell, std::vector<Instruction>& code) const {
    for (Instruction& in : std::exchange(code, {})) {
      if (!isOfCell(in, load)) {
        code.push_back(std::move(in));
      } else if (Aliases::loads(in)) {
        code.push_back(assignment(in.dests[0], Operand::of(cell), in.span));
      } else {
        code.push_back(in);
        code.push_back(assignment(cell, in.args[1], in.span));
        if (in.size != Size::Word && in.size != Size::F32)
          code.back().op = Op::Wrap, code.back().size = in.size;
      }
    }
  }

  Reshaper& reshaper_;
  Aliases aliases_;
  flow::Blocks ways_;
};

}  // namespace

void promoteMemory(Reshaper& reshaper) {
  const Dominators dominators(reshaper.function);
  const flow::Loops loops(dominators);
  Promoter promoter(reshaper);
  for (const auto& [header, blocks] : flow::innermostLoops(dominators, loops))
    promoter.promote(header, blocks, loops.entries(header));
}

}  // namespace spillway::opt
