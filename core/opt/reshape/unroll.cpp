// Unrolls the loops that are one block, and count.
//
// One with a few trips that are all known is written out. Any other gets a copy in front of it that
// does several trips at a time, for as long as so many are sure to be left. Its counters then step
// once for all of them, when their literals have been regrouped.
#include <ranges>

#include "core/ir/cfg.h"
#include "core/ir/counted_loop.h"
#include "core/opt/reshape/passes.h"

namespace spillway::opt {
namespace {

using namespace ir;

constexpr int kFactor = 4;
constexpr int kHeaviestBody = 12;
constexpr int kMostWrittenOut = 64;  // Operations.

class Unroller {
 public:
  explicit Unroller(Reshaper& reshaper)
      : reshaper_(reshaper), predecessors_(predecessorsOf(reshaper.function)) {}

  void run() {
    for (const BlockId block : predecessors_.ids()) {
      std::vector<Instruction> body = reshaper_.codeOf(block);
      const Instruction branch = body.back();
      body.pop_back();
      if (branch.op != Op::Branch || std::ranges::count(branch.blocks, block) != 1 ||
          predecessors_[block].size() != 2)
        continue;
      const std::optional<Countdown> countdown = Countdown::of(body, branch, block);
      if (!countdown) continue;
      const BlockId entry = predecessors_[block][predecessors_[block][0] == block ? 1 : 0];
      const std::optional<Word> trips = tripsOf(*countdown, branch, entry);
      const auto calls = [](const Instruction& in) {
        return infoOf(in.op).has(OpInfo::Writes) && !infoOf(in.op).has(OpInfo::Accesses) &&
               in.op != Op::WriteMemory;
      };
      if (trips && *trips * weightOf(body) <= kMostWrittenOut)
        writeOut(block, body, branch, static_cast<int>(*trips));
      else if (weightOf(body) <= kHeaviestBody && std::ranges::none_of(body, calls) &&
               trips.value_or(Word{2} * kFactor) >= Word{2} * kFactor)
        unroll(block, entry, body, branch, *countdown);
    }
  }

 private:
  /// Its value at the end of the block, if the straight path there gives it a literal.
  std::optional<Word> valueAt(const Operand& operand, BlockId block) const {
    if (!operand.isVar()) return operand.value;
    for (int steps = 0; steps < 4 && block.index < predecessors_.size();
         ++steps, block = predecessors_[block][0]) {
      for (const Instruction& in : std::views::reverse(reshaper_.codeOf(block)))
        if (std::ranges::count(in.dests, operand.var) > 0)
          return in.op == Op::Const ? std::optional(in.args[0].value) : std::nullopt;
      if (predecessors_[block].size() != 1) break;
    }
    return std::nullopt;
  }

  /// Only where the counter is so small that no size makes it wrap.
  std::optional<Word> tripsOf(const Countdown& countdown, const Instruction& branch,
                              BlockId entry) const {
    const Word low = valueAt(countdown.low, entry).value_or(INT8_MIN - 1);
    const Word high = valueAt(countdown.high, entry).value_or(INT8_MIN);
    const bool isOrdered =
        branch.args.size() == 2 && branch.test != Op::Eq && branch.test != Op::Ne;
    const Word least =
        countdown.rises ? INT8_MIN : countdown.step - (countdown.isInclusive ? 0 : 1);
    if (low < least || low >= high || high > INT8_MAX - countdown.step ||
        (!isOrdered && countdown.step > 1))
      return std::nullopt;
    return (high - low - (countdown.isInclusive ? 0 : 1)) / countdown.step + 1;
  }

  static std::vector<Instruction> repeated(const std::vector<Instruction>& body, int times) {
    std::vector<Instruction> code;
    for (int trip = 0; trip < times; ++trip) code.insert(code.end(), body.begin(), body.end());
    return code;
  }

  void writeOut(BlockId block, const std::vector<Instruction>& body, const Instruction& branch,
                int trips) {
    reshaper_.codeOf(block) = repeated(body, trips);
    reshaper_.codeOf(block).push_back(
        jumpTo(branch.blocks[branch.blocks[0] == block ? 1 : 0], branch.span));
    reshaper_.note({Reshaped::Kind::Flattened, reshaper_.labelOf(block), branch.span.line, trips});
  }

  void unroll(BlockId block, BlockId entry, const std::vector<Instruction>& body,
              const Instruction& branch, const Countdown& countdown) {
    const std::string label = reshaper_.labelOf(block);
    const BlockId before(block.index - 1);
    const BlockId rest = reshaper_.addBlockAfter(before, label + "_rest");
    const BlockId many = reshaper_.addBlockAfter(before, label + "_many");
    const BlockId check = reshaper_.addBlockAfter(before, label + "_check");
    const BlockId way = reshaper_.addBlockAfter(before, label + "_enter");
    std::ranges::replace(reshaper_.codeOf(entry).back().blocks, block, way);

    // The bound comes nearer by the trips that follow the first, unless it would wrap on the way.
    const bool rises = countdown.rises;
    const Operand& counter = rises ? countdown.low : countdown.high;
    const Operand& bound = rises ? countdown.high : countdown.low;
    const Operand nearer = Operand::of(reshaper_.ssa.addTemporary("bound", Type::Int, branch.span));
    const Op test = countdown.isInclusive ? Op::Le : Op::Lt;
    const auto branchOn = [&](const Operand& a, Op op, const Operand& b, BlockId yes, BlockId no) {
      return Instruction{Op::Branch, {},         {a, b}, {yes, no}, rises ? op : mirrored(op),
                         {},         branch.span};
    };
    const Operand distance = Operand::literal((kFactor - 1) * countdown.step);
    reshaper_.codeOf(way) = {{.op = rises ? Op::Sub : Op::Add,
                              .dests = {nearer.var},
                              .args = {bound, distance},
                              .span = branch.span},
                             branchOn(counter, test, nearer, check, block)};
    reshaper_.codeOf(check) = {branchOn(nearer, Op::Lt, bound, many, block)};
    reshaper_.codeOf(many) = repeated(body, kFactor);
    reshaper_.codeOf(many).push_back(branchOn(counter, test, nearer, many, rest));
    reshaper_.codeOf(rest) = {branch};
    reshaper_.note({Reshaped::Kind::Unrolled, label, branch.span.line, kFactor});
  }

  Reshaper& reshaper_;
  IdVector<BlockId, std::vector<BlockId>> predecessors_;
};

}  // namespace

void unrollLoops(Reshaper& reshaper) { Unroller(reshaper).run(); }

}  // namespace spillway::opt
