// For each use, unite all the definitions that reach it. They are found by walking backwards, one
// variable at a time. A block that an earlier walk has passed stands for all that reach it.
#include "core/analysis/webs.h"

#include "core/base/partition.h"
#include "core/base/sets.h"
#include "core/ir/cfg.h"

namespace spillway::analysis {
namespace {

using DefId = Webs::DefId;

class Weaver {
 public:
  Weaver(const ir::Function& function, bool records, Webs& found)
      : function_(function),
        records_(records),
        found_(found),
        predecessors_(ir::predecessorsOf(function)),
        mentions_(function.variables.size()),
        blocks_(function.blocks.size()) {}

  /// Returns a definition that reaches each use, if any does.
  std::vector<DefId> unite(std::span<const std::string> fixed) {
    listMentions();
    classes_ = Partition<DefId>(found_.definitions.size());
    for (const VarId var : mentions_.ids()) {
      const Mentions& own = mentions_[var];
      const bool isWhole = own.definitions.size() < 2 ||
                           std::ranges::count(fixed, function_.variables[var].name) > 0;
      for (const DefId id : own.definitions) {
        if (isWhole) classes_.join(id, own.definitions[0]);
        if (const std::optional<Place>& at = found_.definitions[id].at)
          blocks_[at->block].last = id;
      }
      for (const int use : own.exposed)
        reached_[use] = isWhole && !records_ && !own.definitions.empty()
                            ? own.definitions[0]
                            : walkBack(found_.uses[use]);
      // What is live out has one name at every return.
      for (const int use : own.results)
        if (reached_[use].valid() && reached_[own.results[0]].valid())
          classes_.join(reached_[use], reached_[own.results[0]]);
    }
    return reached_;
  }

  DefId leaderOf(DefId id) { return classes_.leaderOf(id); }

 private:
  struct Mentions {
    std::vector<DefId> definitions;
    std::vector<int> exposed;  // The uses that no definition of their own block reaches.
    std::vector<int> results;
  };
  struct Block {
    DefId last;     // Of some variable.
    int walk = -1;  // The use whose walk last passed its top.
  };

  void define(VarId var, std::optional<Place> at) {
    mentions_[var].definitions.push_back(found_.definitions.add({var, at}));
  }

  void use(VarId var, Place at) {
    const std::vector<DefId>& own = mentions_[var].definitions;
    const std::optional<Place> above =
        own.empty() ? std::nullopt : found_.definitions[own.back()].at;
    const bool isLocal = above && above->block == at.block;
    if (!isLocal) mentions_[var].exposed.push_back(static_cast<int>(reached_.size()));
    reached_.push_back(isLocal ? own.back() : DefId());
    found_.uses.push_back(
        {var, at, isLocal && records_ ? std::vector{own.back()} : std::vector<DefId>()});
  }

  void listMentions() {
    std::vector<VarId> inputs = ir::readBeforeWritten(function_);
    inputs.insert(inputs.end(), function_.parameters.begin(), function_.parameters.end());
    makeSet(inputs);
    for (const VarId var : inputs) define(var, std::nullopt);
    for (const BlockId block : function_.blocks.ids())
      for (Place at{block}; const ir::Instruction& in : function_.blocks[block].code) {
        for (const ir::Operand& arg : in.args)
          if (arg.isVar()) use(arg.var, at);
        for (const VarId var : in.op == ir::Op::Return ? function_.liveOut : std::vector<VarId>()) {
          mentions_[var].results.push_back(static_cast<int>(reached_.size()));
          use(var, at);
        }
        for (const VarId var : in.dests) define(var, at);
        ++at.index;
      }
  }

  DefId walkBack(Webs::Use& use) {
    const int walk = static_cast<int>(&use - found_.uses.data());
    std::vector<DefId> reaching;
    for (Blocks work = {use.at.block}; !work.empty();) {
      const BlockId block = work.back();
      work.pop_back();
      const int earlier = blocks_[block].walk;
      if (earlier == walk) continue;
      if (!records_ && earlier >= 0 && found_.uses[earlier].var == use.var) {
        if (reached_[earlier].valid()) reaching.push_back(reached_[earlier]);
        continue;
      }
      blocks_[block].walk = walk;
      if (const std::vector<DefId>& own = mentions_[use.var].definitions;
          block.index == 0 && !own.empty() && !found_.definitions[own[0]].at)
        reaching.push_back(own[0]);
      for (const BlockId from : predecessors_[block]) {
        const DefId last = blocks_[from].last;
        last.valid() && found_.definitions[last].var == use.var ? reaching.push_back(last)
                                                                : work.push_back(from);
      }
    }
    makeSet(reaching);
    for (const DefId id : reaching) classes_.join(id, reaching[0]);
    if (records_) use.reaching = reaching;
    return reaching.empty() ? DefId() : reaching[0];
  }

  const ir::Function& function_;
  bool records_;
  Webs& found_;
  IdVector<BlockId, Blocks> predecessors_;
  IdVector<VarId, Mentions> mentions_;
  IdVector<BlockId, Block> blocks_;
  std::vector<DefId> reached_;
  Partition<DefId> classes_{0};
};

void nameWebs(Webs& found) {
  ir::Function& function = found.renamed;
  NamePool names;
  IdVector<VarId, int> counts(function.variables.size());
  for (const ir::Variable& variable : function.variables) names.reserve(variable.name);
  for (const Webs::Web& web : found.webs) ++counts[web.original];
  // The outside world knows an input or a result by its name.
  const auto isPublic = [&](const Webs::Web& web) {
    const auto isResult = [&](int use) {
      const Place at = found.uses[use].at;
      return function.blocks[at.block].code[at.index].op == ir::Op::Return;
    };
    return !found.definitions[web.definitions[0]].at ||
           (std::ranges::count(function.liveOut, web.original) > 0 &&
            std::ranges::any_of(web.uses, isResult));
  };
  for (Webs::Web& web : found.webs)
    if (counts[web.original] == 1 || isPublic(web))
      web.var = web.original, counts[web.original] = -1;
  for (Webs::Web& web : found.webs) {
    if (web.var.valid()) continue;
    ir::Variable variable = function.variables[web.original];
    const std::string name = std::exchange(variable.name, names.fresh(variable.name));
    if (counts[web.original] > 0) found.heirs[name] = variable.name;
    variable.initial.reset();
    web.var = function.variables.add(std::move(variable));
  }
}

}  // namespace

Webs::Webs(const ir::Function& function, std::span<const std::string> fixed, bool records)
    : renamed(function) {
  Weaver weaver(function, records, *this);
  const std::vector<DefId> reached = weaver.unite(fixed);
  IdVector<DefId, int> webOf(definitions.size(), -1);
  for (const DefId id : definitions.ids()) {
    int& web = webOf[weaver.leaderOf(id)];
    if (web < 0) web = static_cast<int>(webs.size()), webs.push_back({definitions[id].var});
    webs[definitions[id].web = web].definitions.push_back(id);
  }
  for (int i = 0; i < std::ssize(uses); ++i) {
    uses[i].web = reached[i].valid() ? definitions[reached[i]].web : -1;
    if (uses[i].web >= 0) webs[uses[i].web].uses.push_back(i);
  }
  nameWebs(*this);

  const auto at = [&](Place place) -> ir::Instruction& {
    return renamed.blocks[place.block].code[place.index];
  };
  for (const Web& web : webs) {
    for (const DefId id : web.definitions)
      if (const std::optional<Place>& place = definitions[id].at)
        std::ranges::replace(at(*place).dests, web.original, web.var);
    for (const int use : web.uses)
      for (ir::Operand& arg : at(uses[use].at).args)
        if (arg.var == web.original) arg.var = web.var;
  }
}

}  // namespace spillway::analysis
