#include "core/analysis/splitting.h"

#include <ranges>

#include "core/base/sets.h"
#include "core/flow/loops.h"
#include "core/ir/cfg.h"
#include "core/machine/target.h"
#include "core/opt/tidy.h"

namespace spillway::analysis {
namespace {

using Offer = Splitting::Offer;

class Splitter {
 public:
  Splitter(const ir::Function& function, const Splitting::Rules& rules)
      : function_(function),
        rules_(rules),
        dominators_(function),
        loops_(dominators_),
        liveIn_(function.blocks.size()),
        pressures_(function.blocks.size()),
        members_(function.blocks.size()),
        spillCosts_(function.variables.size()) {
    ir::LiveWalk walk(function);
    for (const VarId var : function.variables.ids())
      for (const BlockId block : walk.liveInto(var)) liveIn_[block].push_back(var);
    SparseSet<VarId> live(function.variables.size());
    for (const BlockId block : function.blocks.ids()) {
      measure(block, live);
      for (BlockId up = loops_.around(block); up.valid(); up = loops_.outer(up))
        members_[up].push_back(block);
    }
  }

  std::vector<Offer> run() && {
    for (const BlockId header : dominators_.preorder())
      if (loops_.isHeader(header) && !loops_.entries(header).empty()) consider(header);
    return std::move(offers_);
  }

 private:
  machine::RegClass classOf(VarId var) const {
    return machine::classOf(function_.variables[var].type);
  }
  static std::int64_t weightAt(int depth) {
    constexpr int kDeepest = 9;
    std::int64_t weight = 1;
    for (int i = 0; i < std::min(depth, kDeepest); ++i) weight *= 10;
    return weight;
  }
  std::int64_t weightOf(Splitting::Edge edge) const {
    BlockId both = loops_.around(edge.first);
    while (both.valid() && !loops_.contains(both, edge.second)) both = loops_.outer(both);
    return weightAt(both.valid() ? loops_.depth(both) : 0);
  }

  void measure(BlockId block, SparseSet<VarId>& live) {
    machine::PerClass<int> count;
    const auto add = [&](VarId var) {
      if (live.contains(var)) return;
      live.insert(var);
      int& most = pressures_[block][classOf(var)];
      most = std::max(most, ++count[classOf(var)]);
    };
    live.clear();
    for (const BlockId next : dominators_.graph().successors[block])
      std::ranges::for_each(liveIn_[next], add);
    for (const ir::Instruction& in : std::views::reverse(function_.blocks[block].code)) {
      std::ranges::for_each(in.dests, add);
      for (const VarId var : in.dests) live.erase(var), --count[classOf(var)];
      std::vector<VarId> reads;
      for (const ir::Operand& arg : in.args)
        if (arg.isVar()) reads.push_back(arg.var);
      makeSet(reads);
      std::ranges::for_each(reads, add);
      for (const std::vector<VarId>& vars : {in.dests, reads})
        for (const VarId var : vars) spillCosts_[var] += weightAt(loops_.depth(block));
    }
  }

  bool canBeSplit(VarId var) const {
    const ir::Variable& variable = function_.variables[var];
    const bool isPair = function_.word.bits < 64 &&
                        (variable.type == ir::Type::Float || variable.type == ir::Type::Wide);
    return !isPair && std::ranges::count(rules_.fixed, variable.name) == 0;
  }

  Offer offerFor(VarId var, BlockId header, const std::vector<Splitting::Edge>& exits) const {
    Offer offer{
        .var = var, .header = header, .k = rules_.k[classOf(var)], .spillCost = spillCosts_[var]};
    for (const BlockId from : loops_.entries(header)) offer.stores.emplace_back(from, header);
    for (const Splitting::Edge& exit : exits)
      if (std::ranges::binary_search(liveIn_[exit.second], var)) offer.loads.push_back(exit);
    for (const auto* edges : {&offer.stores, &offer.loads})
      for (const Splitting::Edge& edge : *edges) offer.cost += weightOf(edge);
    return offer;
  }

  void consider(BlockId header) {
    std::vector<VarId> unfit;
    std::vector<Splitting::Edge> exits;
    machine::PerClass<int> pressure;
    for (const BlockId block : members_[header]) {
      for (const machine::RegClass cls : machine::kRegClasses)
        pressure[cls] = std::max(pressure[cls], pressures_[block][cls]);
      for (const BlockId next : dominators_.graph().successors[block])
        if (!loops_.contains(header, next)) exits.emplace_back(block, next);
      for (const ir::Instruction& in : function_.blocks[block].code) {
        unfit.insert(unfit.end(), in.dests.begin(), in.dests.end());
        for (const ir::Operand& arg : in.args) unfit.push_back(arg.var);
      }
    }
    for (BlockId up = loops_.outer(header); up.valid(); up = loops_.outer(up))
      for (const VarId var : away_[up]) unfit.push_back(var), --pressure[classOf(var)];
    makeSet(unfit);

    std::vector<Offer> offers;
    for (const VarId var : liveIn_[header])
      if (!std::ranges::binary_search(unfit, var) && canBeSplit(var) &&
          (rules_.records || pressure[classOf(var)] > rules_.k[classOf(var)]))
        offers.push_back(offerFor(var, header, exits));
    std::ranges::stable_sort(offers, {},
                             [](const Offer& offer) { return offer.cost - offer.spillCost; });
    for (Offer& offer : offers) {
      using enum Offer::Verdict;
      offer.pressure = pressure[classOf(offer.var)];
      offer.verdict = offer.cost >= offer.spillCost ? Dearer
                      : offer.pressure <= offer.k   ? Needless
                                                    : Taken;
      if (offer.verdict == Taken)
        away_[header].push_back(offer.var), --pressure[classOf(offer.var)];
      if (offer.verdict == Taken || rules_.records) offers_.push_back(std::move(offer));
    }
  }

  const ir::Function& function_;
  const Splitting::Rules& rules_;
  flow::Dominators dominators_;
  flow::Loops loops_;
  IdVector<BlockId, std::vector<VarId>> liveIn_;
  IdVector<BlockId, machine::PerClass<int>> pressures_;
  IdVector<BlockId, Blocks> members_;
  IdVector<VarId, std::int64_t> spillCosts_;
  std::map<BlockId, std::vector<VarId>> away_;
  std::vector<Offer> offers_;
};

}  // namespace

Splitting::Splitting(const ir::Function& function, const Rules& rules) : split(function) {
  opt::removeUnreachableBlocks(split);
  offers = Splitter(split, rules).run();
  NamePool names;
  for (const ir::Variable& variable : split.variables) names.reserve(variable.name);
  std::map<VarId, VarId> homes;
  std::map<Edge, std::vector<ir::Instruction>> code;
  // An edge may leave one loop and enter the next, so its loads come first.
  for (const bool loads : {true, false})
    for (Offer& offer : offers) {
      if (offer.verdict != Offer::Verdict::Taken) continue;
      const ir::Variable own = split.variables[offer.var];
      if (!homes.contains(offer.var))
        homes[offer.var] = split.variables.add({.name = names.fresh(own.name + ".saved"),
                                                .type = own.type,
                                                .span = own.span,
                                                .temporary = true,
                                                .isInMemory = !rules.byCopies});
      offer.home = homes[offer.var];
      for (const Edge& edge : loads ? offer.loads : offer.stores)
        code[edge].push_back({.op = ir::Op::Copy,
                              .dests = {loads ? offer.var : offer.home},
                              .args = {ir::Operand::of(loads ? offer.home : offer.var)},
                              .span = split.blocks[edge.first].code.back().span});
    }
  ir::insertOnEdges(split, code);
}

}  // namespace spillway::analysis
