// What the real targets' tables of tiles have in common.
#pragma once

#include <mutex>

#include "core/select/tiling.h"

namespace spillway::target {

// The kinds: a register, an address, a test, a base, a scaled index, and a sum that is to be
// scaled.
inline constexpr const char* kKinds = "ratbxs";
inline constexpr select::Kind kAddress = select::Tiling::kAddress;
inline constexpr select::Kind kTest = 2;
inline constexpr select::Kind kBase = 3;
inline constexpr select::Kind kIndex = 4;
inline constexpr select::Kind kSum = 5;

/// (object or base) + index * scale + displacement.
struct Address {
  const ir::Instruction* object = nullptr;  // A FrameAddress, or a GlobalAddress with no index.
  std::optional<ir::Operand> base;
  std::optional<ir::Operand> index;
  int scale = 1;
  Word displacement = 0;
};

struct Comparison {
  ir::Op op = ir::Op::Ne;
  ir::Operand a;
  ir::Operand b;
  bool negated = false;
};

class TileList {
 public:
  using Pattern = select::Pattern;
  using Sizes = Pattern::Sizes;

  void add(Pattern pattern, int cost, std::string_view instruction = {}, select::Guard guard = {}) {
    addKind(select::kRegister, std::move(pattern), std::move(guard));
    tiles_.back().cost = cost;
    tiles_.back().instruction = instruction.substr(0, instruction.find(' '));
  }
  /// A part of an instruction, which costs nothing.
  void addKind(select::Kind kind, Pattern pattern, select::Guard guard = {}) {
    tiles_.push_back({std::move(pattern), 0, {}, std::move(guard), kind});
  }
  /// `r op c`, and `c op r` if that is the same.
  void addWithLiteral(ir::Op op, Sizes sizes, int cost, std::string_view instruction,
                      const select::Guard& guard);
  /// Loads, stores and branches, with their tests of two registers.
  void addStatements(std::span<const ir::Op> tests, int costOfBranch);
  /// A tile of one node for each operation that lacks one.
  std::shared_ptr<const select::Table> finish() &&;

 private:
  std::vector<select::Tile> tiles_;
};

/// Makes each variant of a table once.
template <class Key>
std::shared_ptr<const select::Table> tableFor(Key key,
                                              std::shared_ptr<const select::Table> (*make)(Key)) {
  static std::mutex mutex;
  static std::map<Key, std::shared_ptr<const select::Table>> tables;
  const std::lock_guard lock(mutex);
  auto& table = tables[key];
  return table ? table : table = make(key);
}

}  // namespace spillway::target
