// The processor: fetches decoded instructions, times them, and carries them out.
#include "core/sim/riscv/simulator.h"

#include <fmt/core.h>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/sim/clock.h"
#include "core/sim/riscv/arithmetic.h"
#include "core/sim/riscv/assembler.h"
#include "core/sim/riscv/calls.h"
#include "core/sim/riscv/decoder.h"
#include "core/sim/riscv/floats.h"
#include "core/sim/riscv/libc.h"

namespace spillway::sim {
namespace riscv {
namespace {

constexpr std::uint64_t kStackBytes = limits::kRunMemoryBytes;
constexpr int kLibraryDepth = 16;
constexpr int kHalted = -1;

// How the run-time library exits.
constexpr int kUsageStatus = 2;
constexpr int kFaultStatus = 3;

/// Reads the library's "line 7: cause".
Diagnostic parseFault(std::string_view message) {
  constexpr std::string_view kPrefix = "line ";
  const std::size_t colon = message.find(": ");
  if (!message.starts_with(kPrefix) || colon == std::string_view::npos)
    return {{}, std::string(message)};
  const auto line = parseInteger(message.substr(kPrefix.size(), colon - kPrefix.size()));
  return {{.line = static_cast<int>(line.value_or(0))}, std::string(message.substr(colon + 2))};
}

class Processor {
 public:
  Processor(std::string_view assembly, const RunContext& context)
      : context_(context),
        image_(assemble(assembly, memory_)),
        executions_(image_.code.size()),
        libc_(x_, memory_, context),
        calls_(image_, x_) {
    for (Instruction& instruction : image_.code) instruction.work = workOf(instruction.op);
  }

  RunResult run(std::span<const std::string> arguments) {
    RunResult result;
    Clock clock(context_);
    std::array<RegisterTimes, kNowhere + 1> times{};
    const std::span<const Instruction> code = image_.code;
    const std::span<std::int64_t> executions = executions_;
    int pc = image_.main;
    try {
      callMain(arguments);
      for (std::uint64_t step = 0; pc != kHalted; ++step) {
        if (step % kStepsBetweenPolls == 0) throwIfStopped(context_.stop);
        const Instruction& in = code[pc];
        if (in.counted) {
          clock.issue(in.work, std::array{&times[in.rs1], &times[in.rs2], &times[in.rs3]},
                      in.rd == kNowhere ? nullptr : &times[in.rd], x_[in.rs1] + in.immediate);
          ++executions[pc];
        }
        pc = execute(in, pc);
      }
      result.fault = libraryFault();
      if (!result.fault) result.exitStatus = libc_.exitStatus();
    } catch (const Fault& fault) {
      const bool overflowed = x_[kSp] < stack_ && stack_ - x_[kSp] < kStackBytes;
      result.fault = {{.line = sourceLine(pc)}, overflowed ? "stack overflow" : fault.what()};
    }
    libc_.reportLastMessage();
    result.stats = tally();
    result.stats.instructions = clock.instructions();
    result.stats.cycles = clock.cycles();
    return result;
  }

 private:
  /// Returns the index of the next instruction.
  [[gnu::always_inline]] int execute(const Instruction& in, int pc) {
    const Bits a = x_[in.rs1];
    const Bits t = x_[in.rs2];
    const Bits b = t + in.immediate;
    const Address address = a + in.immediate;
    Bits& d = x_[in.rd];
    const auto branchIf = [&](bool taken) { return taken ? in.immediate : pc + 1; };

    switch (in.op) {
      case Op::Lui: d = b; break;
      case Op::Auipc: d = addressOf(pc) + b; break;
      case Op::Jal: return jump(in, pc, in.immediate);
      case Op::Jalr:
        if (in.rd == kNowhere && in.rs1 == kRa) calls_.leave(pc);
        return jump(in, pc, indexOf(address & ~Address{1}));
      case Op::Beq: return branchIf(a == t);
      case Op::Bne: return branchIf(a != t);
      case Op::Blt: return branchIf(asSigned(a) < asSigned(t));
      case Op::Bge: return branchIf(asSigned(a) >= asSigned(t));
      case Op::Bltu: return branchIf(a < t);
      case Op::Bgeu: return branchIf(a >= t);

      case Op::Lb: d = std::int64_t{memory_.load<std::int8_t>(address)}; break;
      case Op::Lh: d = memory_.load<std::int16_t>(address); break;
      case Op::Lw: d = memory_.load<std::int32_t>(address); break;
      case Op::Flw: d = ~kLowHalf | memory_.load<std::uint32_t>(address); break;
      case Op::Ld: d = memory_.load<Bits>(address); break;
      case Op::Lbu: d = memory_.load<std::uint8_t>(address); break;
      case Op::Lhu: d = memory_.load<std::uint16_t>(address); break;
      case Op::Lwu: d = memory_.load<std::uint32_t>(address); break;
      case Op::Sb: memory_.store<std::uint8_t>(address, t); break;
      case Op::Sh: memory_.store<std::uint16_t>(address, t); break;
      case Op::Sw: memory_.store<std::uint32_t>(address, t); break;
      case Op::Sd: memory_.store<Bits>(address, t); break;

      case Op::Add: d = a + b; break;
      case Op::Sub: d = a - b; break;
      case Op::And: d = a & b; break;
      case Op::Or: d = a | b; break;
      case Op::Xor: d = a ^ b; break;
      case Op::Slt: d = asSigned(a) < asSigned(b); break;
      case Op::Sltu: d = a < b; break;
      case Op::Sll: d = a << (b & 63); break;
      case Op::Srl: d = a >> (b & 63); break;
      case Op::Sra: d = asSigned(a) >> (b & 63); break;
      case Op::Addw: d = word(a + b); break;
      case Op::Subw: d = word(a - b); break;
      case Op::Sllw: d = word(a << (b & 31)); break;
      case Op::Srlw: d = word((a & kLowHalf) >> (b & 31)); break;
      case Op::Sraw: d = asSigned(word(a)) >> (b & 31); break;

      case Op::Mul: d = a * b; break;
      case Op::Mulw: d = word(a * b); break;
      case Op::Mulh: d = multiplyHigh(a, true, b, true); break;
      case Op::Mulhsu: d = multiplyHigh(a, true, b, false); break;
      case Op::Mulhu: d = multiplyHigh(a, false, b, false); break;
      case Op::Div: d = divide<std::int64_t>(a, b); break;
      case Op::Divu: d = divide<std::uint64_t>(a, b); break;
      case Op::Divw: d = word(divide<std::int32_t>(a, b)); break;
      case Op::Divuw: d = word(divide<std::uint32_t>(a, b)); break;
      case Op::Rem: d = modulo<std::int64_t>(a, b); break;
      case Op::Remu: d = modulo<std::uint64_t>(a, b); break;
      case Op::Remw: d = word(modulo<std::int32_t>(a, b)); break;
      case Op::Remuw: d = word(modulo<std::uint32_t>(a, b)); break;

      case Op::CallLibc: libc_.call(in.immediate); return libc_.exitStatus() ? kHalted : pc + 1;
      case Op::CallUndefined: failToCall(in);
      case Op::Trap: throw Fault("control reached a trap or the end of the code");
      default:
        d = in.single ? computeSingle(in, a, t, x_[in.rs3]) : computeFloat(in, a, t, x_[in.rs3]);
    }
    return pc + 1;
  }

  /// A jump that leaves its return address in ra is a call.
  int jump(const Instruction& in, int pc, int target) {
    x_[in.rd] = addressOf(pc + 1);
    if (in.rd == kRa) {
      // The deepest of the program's own functions may still call the library.
      const int allowed = limits::kCallDepth + (image_.code[target].counted ? 0 : kLibraryDepth);
      if (std::ssize(calls_.sites()) > allowed) throw Fault("stack overflow");
      calls_.enter(pc);
    }
    return target;
  }

  int indexOf(Address address) const {
    const std::uint64_t index = (address - kCodeBase) / kInstructionBytes;
    if (index >= image_.code.size() || address % kInstructionBytes != 0)
      throw Fault("jump to an address that holds no instruction");
    return static_cast<int>(index);
  }

  [[noreturn]] void failToCall(const Instruction& in) const {
    throw Fault(fmt::format("call to the undefined function '{}'",
                            image_.undefinedFunctions[in.immediate]));
  }

  /// Sets things up as if `main(argc, argv)` had been called from just before `exit`.
  void callMain(std::span<const std::string> arguments) {
    std::vector<std::string> words = {"program"};
    words.insert(words.end(), arguments.begin(), arguments.end());
    const Address argv = memory_.map((words.size() + 1) * sizeof(Address));
    for (std::size_t i = 0; i < words.size(); ++i) {
      const Address string = memory_.map(words[i].size() + 1);
      std::ranges::copy(words[i], memory_.at(string, words[i].size()));
      memory_.store(argv + i * sizeof(Address), string);
    }
    stack_ = memory_.map(kStackBytes);

    // All different, so that restoring the wrong register is noticed.
    for (Register reg = 1; reg < kNowhere; ++reg) x_[reg] = kScrambled + reg;
    x_[kSp] = stack_ + kStackBytes;
    x_[kRa] = addressOf(image_.exit);
    x_[kA0] = words.size();
    x_[kA1] = argv;
    calls_.enter(image_.exit - 1);
  }

  /// The line of the program's own instruction that is running, or that called the library.
  int sourceLine(int pc) const {
    const std::span<const int> sites = calls_.sites();
    for (auto site = sites.rbegin(); !image_.code[pc].counted && site != sites.rend(); ++site)
      pc = *site;
    return image_.code[pc].counted ? image_.remarks[pc].line : 0;
  }

  /// What it means if the run-time library, rather than the program, called `exit`.
  std::optional<Diagnostic> libraryFault() {
    const int status = *libc_.exitStatus();
    if (calls_.sites().size() < 2 || image_.code[calls_.sites().back()].counted ||
        (status != kUsageStatus && status != kFaultStatus))
      return std::nullopt;
    std::string message = libc_.takeLastMessage();
    if (message.ends_with('\n')) message.pop_back();
    if (status == kUsageStatus) throw UsageError(message);
    return parseFault(message);
  }

  RunStats tally() const {
    RunStats stats;
    for (std::size_t i = 0; i < executions_.size(); ++i) {
      const Op op = image_.code[i].op;
      const Remarks& remarks = image_.remarks[i];
      if (remarks.isMove) stats.moves += executions_[i];
      if (isMultiply(op)) stats.multiplies += executions_[i];
      if (isLoad(op)) stats.loads += executions_[i];
      if (isStore(op)) stats.stores += executions_[i];
      if (isLoad(op) && remarks.isSpill) stats.spillLoads += executions_[i];
      if (isStore(op) && remarks.isSpill) stats.spillStores += executions_[i];
    }
    return stats;
  }

  const RunContext& context_;
  Registers x_{};
  Memory memory_;
  Address stack_ = 0;  // Its lowest address.
  Image image_;
  std::vector<std::int64_t> executions_;  // Of each instruction.
  Libc libc_;
  CallStack calls_;
};

}  // namespace
}  // namespace riscv

RunResult runRiscv(std::string_view assembly, std::span<const std::string> arguments,
                   const RunContext& context) {
  try {
    return riscv::Processor(assembly, context).run(arguments);
  } catch (const Fault& fault) {  // There was no room for the program's data.
    return {.fault = Diagnostic{{}, fault.what()}};
  }
}

}  // namespace spillway::sim
