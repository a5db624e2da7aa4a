// How long instructions take, and how many can start at once. The scheduler plans by this model
// and the simulators count cycles by it.
//
// The machine issues in order, and stalls by itself when an operand is late. Its units are fully
// pipelined: each can start an instruction in every cycle. Cycles count from 1.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace spillway {

using Cycle = std::int64_t;

/// The kinds of instruction that a model tells apart.
enum class Work : std::uint8_t { Alu, Mul, Div, Load, Store, Branch, FAdd, FMul, FDiv };
inline constexpr std::array<std::string_view, 9> kWorkNames = {
    "alu", "mul", "div", "load", "store", "branch", "fadd", "fmul", "fdiv"};

struct MachineModel {
  // The most kinds of unit, the most units of one kind, and the widest issue.
  static constexpr int kMostUnits = 8;
  static constexpr int kLongestLatency = 200;

  struct Unit {
    std::string name;
    int count = 1;
  };
  struct Timing {
    int latency = 1;  // Cycles from its issue until its result can be read.
    int unit = -1;    // In `units`. -1: all it needs is an issue slot.
  };

  int width = 1;
  std::vector<Unit> units;
  std::array<Timing, kWorkNames.size()> timings;
  // Whether a register may be overwritten only once its readers have finished, rather than issued.
  bool waitsForReaders = false;

  const Timing& operator[](Work work) const { return timings[static_cast<int>(work)]; }
};

/// Throws `InputError`.
MachineModel readMachineModel(std::string_view text);

/// As `readMachineModel` reads it, with every figure spelled out.
std::string textOf(const MachineModel& model);

/// Applies "load=2,mul=4". Throws `UsageError`.
void setLatencies(MachineModel& model, std::string_view text);

struct MachinePreset {
  std::string_view name;
  std::string_view text;
};
/// The first is the textbook's.
std::span<const MachinePreset> machinePresets();
const MachineModel& textbookMachine();

/// What has been used of the cycle in which the machine is issuing.
class IssueSlots {
 public:
  explicit IssueSlots(const MachineModel& model) : model_(model) {}

  Cycle cycle() const { return cycle_; }
  bool isEmpty() const { return issued_ == 0; }
  bool hasRoomFor(Work work) const {
    const int unit = model_[work].unit;
    return issued_ < model_.width && (unit < 0 || busy_[unit] < model_.units[unit].count);
  }

  void advanceTo(Cycle cycle) {
    cycle_ = cycle;
    issued_ = 0;
    busy_ = {};
  }

  /// Issues in the first cycle, from `earliest` on, that has room, and returns that cycle.
  Cycle issue(Work work, Cycle earliest) {
    if (earliest > cycle_)
      advanceTo(earliest);
    else if (!hasRoomFor(work))
      advanceTo(cycle_ + 1);
    ++issued_;
    if (const int unit = model_[work].unit; unit >= 0) ++busy_[unit];
    return cycle_;
  }

 private:
  const MachineModel& model_;
  Cycle cycle_ = 1;
  int issued_ = 0;
  std::array<std::uint8_t, MachineModel::kMostUnits> busy_{};
};

}  // namespace spillway
