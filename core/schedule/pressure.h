// Counts the values that are live as a block's instructions are placed, in any legal order.
//
// No legal order changes which def a use reads. So a register is live just when the first of the
// unplaced instructions that mention it reads it or, if there is none, when it is live out.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "core/schedule/ddg.h"

namespace spillway::schedule {

class Pressure {
 public:
  using Counts = machine::PerClass<int>;

  /// `code` is in its original order. Only pseudo registers and the K are counted.
  Pressure(const machine::Function& function, const Ddg& ddg, std::span<const NodeId> code,
           const flow::Regs& liveOut);

  const Counts& now() const { return now_; }
  const Counts& peak() const { return peak_; }
  /// What it would be with this node placed next. What a node from another block defines stays
  /// live.
  Counts after(NodeId node) const;
  void place(NodeId node);

 private:
  struct Mentions {
    std::vector<NodeId> unplaced;  // The last first.
    bool liveOut = false;
  };

  bool counts(machine::Reg reg) const;
  bool isLive(machine::Reg reg, const Mentions& mentions, NodeId without = {}) const;
  flow::Regs regsOf(NodeId node) const;

  const machine::Function& function_;
  const Ddg& ddg_;
  int block_;
  std::map<machine::Reg, Mentions> mentions_;
  Counts now_;
  Counts peak_;
};

}  // namespace spillway::schedule
