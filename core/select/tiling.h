// Covers trees with tiles, in two ways (Appel, chapter 9).
//
// Maximal munch goes down from the root, and takes the largest tile that fits. Dynamic programming
// (Aho, Ganapathi and Tjiang, 1989) goes up from the leaves, and finds for each node the least cost
// of making each kind of it. Only the second is sure to give the least cost in all.
#pragma once

#include <map>

#include "core/base/trace.h"
#include "core/select/tiles.h"

namespace spillway::select {

enum class Method { Optimum, Munch };

struct Strategy {
  Method method = Method::Optimum;
  std::map<int, int> chosen;    // By the numbers of nodes, the tiles that a user wants, from 1.
  bool loadsVariables = false;  // Else they are in registers already.
  bool hasUnitCosts = false;
};

/// A leaf of a pattern, and the node that it has matched.
struct Leaf {
  const Pattern* pattern;
  NodeId node;
};

struct Candidate {
  int tile;
  int cost;  // With the labels of its holes, where those are known.
};
struct Labelled {
  NodeId node;
  std::vector<Candidate> candidates;
};
struct Covered {
  NodeId node;
  Kind kind;
  std::vector<Candidate> candidates;
};
using TilingEvent = std::variant<Labelled, Covered>;

class Tiling {
 public:
  static constexpr int kImpossible = 1 << 29;
  struct Label {
    int tile = -1;  // None for a variable in its register.
    int cost = kImpossible;
    bool isUsed = false;
  };

  /// It refers to the forest and the table. Throws `InputError` if a tree cannot be covered.
  Tiling(const Forest& forest, const Table& table, Strategy strategy = {},
         Trace<TilingEvent> trace = {});

  const Label& at(NodeId node, Kind kind) const { return labels_[indexOf(node, kind)]; }
  /// The tile that makes this kind of the node, if the cover has one.
  const Tile* tileAt(NodeId node, Kind kind = kRegister) const;
  std::vector<Leaf> leavesOf(int tile, NodeId node) const;
  /// Whether it was chosen by the user.
  bool isChosen(NodeId node, int tile) const;
  int costOf(const Tree& tree) const { return at(tree.root, goalOf(tree)).cost; }
  static Kind goalOf(const Tree& tree) { return tree.isAddress ? kAddress : kRegister; }
  int priceOf(int tile) const;

  /// In a table for a forest that shares addresses.
  static constexpr Kind kAddress = 1;

 private:
  std::size_t indexOf(NodeId node, Kind kind) const {
    return node.index * table_.kinds().size() + kind;
  }
  Label& labelOf(NodeId node, Kind kind) { return labels_[indexOf(node, kind)]; }
  int costOfHoles(const Tile& tile, const Pattern& pattern, NodeId id) const;
  std::vector<Candidate> label(NodeId id);
  bool offer(NodeId id, Candidate candidate);
  void cover(NodeId id, Kind kind);

  const Forest& forest_;
  const Table& table_;
  Strategy strategy_;
  Trace<TilingEvent> trace_;
  std::vector<int> sizes_;
  std::vector<Label> labels_;
  std::map<NodeId, std::vector<Candidate>> candidates_;  // For the record.
};

}  // namespace spillway::select
