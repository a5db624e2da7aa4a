// Counts the values that are live as a block's instructions are placed, in any legal order.
//
// No legal order changes which def a use reads. So a register is live just when the first of the
// unplaced instructions that mention it reads it or, if there is none, when it is live out.
#pragma once

#include <span>
#include <utility>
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
  /// One instruction's reading or writing of one register. Those that are not yet placed form a
  /// list for each register, in their original order.
  struct Mention {
    machine::Reg reg;
    bool reads = false;
    bool liveOut = false;
    int previous = -1;
    int next = -1;
  };

  void linkMentions(const flow::Regs& liveOut);

  const machine::Function& function_;
  const Ddg& ddg_;
  int block_;
  std::vector<Mention> mentions_;
  IdVector<NodeId, std::pair<int, int>> mentionsOf_;  // The first, and the one after the last.
  Counts now_;
  Counts peak_;
};

}  // namespace spillway::schedule
