#include "core/schedule/regions.h"

#include <ranges>

namespace spillway::schedule {
namespace {

class RegionFormer {
 public:
  explicit RegionFormer(const machine::Function& function)
      : function_(function),
        graph_(function),
        liveness_(flow::analyzeLiveness(function, {}, flow::Tracking::All)),
        live_(function, flow::Tracking::All),
        weights_(flow::blockWeights(graph_)),
        places_(function.blocks.size()) {}

  std::vector<Region> run() && {
    const flow::DepthFirstWalk walk(graph_);
    for (const BlockId block : std::views::reverse(walk.postorder())) {
      if (sizeOf(block) > kMostInstructions)
        addWindows(block);
      else
        addBlock(block);
    }
    for (const BlockId block : function_.blocks.ids())
      if (places_[block].region >= 0) findLeaving(block);
    std::ranges::stable_sort(regions_, {}, [](const Region& region) {
      return std::pair(region.blocks[0].id, region.blocks[0].first);
    });
    return std::move(regions_);
  }

 private:
  struct Place {
    int region = -1;  // None until it is placed, and for a block that is cut into windows.
    int index = 0;
  };

  int sizeOf(BlockId block) const { return static_cast<int>(function_.blocks[block].code.size()); }

  /// The region that the block can join, or none.
  int regionFor(BlockId block) const {
    const flow::Blocks& before = graph_.predecessors[block];
    const bool isEntry = block.index == 0 || function_.blocks[block].isEntry || before.empty();
    const int region = isEntry ? -1 : places_[before[0]].region;
    const auto isLike = [&](BlockId other) {
      return places_[other].region == region && weights_[other] == weights_[block];
    };
    if (region < 0 || !std::ranges::all_of(before, isLike)) return -1;
    int size = sizeOf(block);
    for (const Region::Block& member : regions_[region].blocks) size += member.end;
    return size <= kMostInstructions && regions_[region].blocks.size() < kMostBlocks ? region : -1;
  }

  void addBlock(BlockId id) {
    Region::Block block{
        .id = id, .end = sizeOf(id), .liveIn = liveness_.in[id], .liveOut = liveness_.out[id]};
    int region = regionFor(id);
    if (region < 0) {
      region = static_cast<int>(regions_.size());
      regions_.emplace_back();
    }
    std::vector<Region::Block>& blocks = regions_[region].blocks;
    places_[id] = {region, static_cast<int>(blocks.size())};
    if (!blocks.empty()) {
      for (const BlockId before : graph_.predecessors[id]) {
        block.predecessors.push_back(places_[before].index);
        blocks[places_[before].index].successors.push_back(places_[id].index);
      }
      if (graph_.predecessors[id].size() == 1)
        block.share = shareOf(graph_.predecessors[id][0], id);
    }
    blocks.push_back(std::move(block));
  }

  /// A branch is guessed to stay in its loop nine times in ten, and otherwise to go either way.
  int shareOf(BlockId from, BlockId to) const {
    int share = 100;
    for (const BlockId other : function_.blocks[from].successors)
      if (other != to) share = share * (weights_[other] < weights_[to] ? 90 : 50) / 100;
    return share;
  }

  void addWindows(BlockId id) {
    const int count = (sizeOf(id) + kMostInstructions - 1) / kMostInstructions;
    const auto cut = [&](int window) {
      return static_cast<int>(std::int64_t{sizeOf(id)} * window / count);
    };
    live_.assign(liveness_.out[id]);
    for (int window = count - 1; window >= 0; --window) {
      Region::Block block{.id = id, .first = cut(window), .end = cut(window + 1)};
      block.liveOut = block.leaving = live_.sorted();
      for (int i = block.end - 1; i >= block.first; --i) live_.stepUp(function_.blocks[id].code[i]);
      block.liveIn = live_.sorted();
      regions_.push_back({{std::move(block)}});
    }
  }

  void findLeaving(BlockId id) {
    const Place place = places_[id];
    Region::Block& block = regions_[place.region].blocks[place.index];
    const std::vector<BlockId>& successors = function_.blocks[id].successors;
    if (successors.empty()) block.leaving = block.liveOut;
    for (const BlockId next : successors)
      if (places_[next].region != place.region || places_[next].index == 0)
        unite(block.leaving, liveness_.in[next]);
  }

  const machine::Function& function_;
  flow::Graph graph_;
  flow::Liveness liveness_;
  flow::LiveSet live_;
  IdVector<BlockId, std::int64_t> weights_;
  IdVector<BlockId, Place> places_;
  std::vector<Region> regions_;
};

}  // namespace

std::vector<Region> formRegions(const machine::Function& function) {
  return RegionFormer(function).run();
}

}  // namespace spillway::schedule
