// The processor: fetches decoded instructions, times them, and carries them out.
#include "core/sim/riscv/simulator.h"

#include <fmt/format.h>

#include <type_traits>

#include "core/base/limits.h"
#include "core/sim/processor.h"
#include "core/sim/riscv/arithmetic.h"
#include "core/sim/riscv/assembler.h"
#include "core/sim/riscv/floats.h"
#include "core/sim/riscv/services.h"

namespace spillway::sim {
namespace riscv {
namespace {

using System = Platform::System;

/// 0 where the stack is a region of its own.
Address stackTopOf(System system) {
  return system == System::Linux ? 0 : system == System::Rars ? 0x7FFF'F000 : 0x7FFF'FFF0;
}

/// The width is a parameter of the code, so that RV64 pays nothing for RV32.
template <bool kIsRv32>
class Hart final : public Processor {
 public:
  Hart(Assembled assembled, std::span<const std::string> arguments, const RunContext& context,
       const Platform& platform)
      : Processor(std::move(assembled.image), std::move(assembled.memory), arguments, context,
                  stackTopOf(platform.system), /*listsAreRecords=*/false),
        code_(std::make_shared<const Code>(std::move(assembled.code))),
        system_(platform.system),
        checksCalls_(platform.checksCalls),
        services_(platform, image().endOfData) {
    RegisterSet mentioned = 0;
    for (const Instruction& in : code_->instructions) {
      for (const Register reg : {in.rd, in.rs1, in.rs2, in.rs3})
        if (reg != kNowhere) mentioned |= RegisterSet{in.pairs != 0 ? 3U : 1U} << reg;
      floats_.isRead = floats_.isRead || isCsrAccess(in.op);
    }
    hasFloatRegisters_ = !kIsRv32 || mentioned >> kFirstFloat != 0;
    if (checksCalls_)
      calls_ = {mentioned & (kArgumentRegisters | kTemporaries), mentioned & kCalleeSaved};
    setRegisters(platform);
    calls_.enter(
        {image().exit - 1, checksCalls_ ? stackTop_ : stackPointer(), siteOf(image().entry).own},
        x_, kArgumentRegisters);
  }

  std::unique_ptr<Machine> copy() const override { return std::make_unique<Hart>(*this); }

  std::vector<RegisterValue> registers() const override {
    std::vector<RegisterValue> all;
    for (Register reg = 1; reg < (hasFloatRegisters_ ? kNowhere : kFirstFloat); ++reg) {
      const bool isFloat = reg >= kFirstFloat;
      all.push_back({std::string(nameOf(reg)), isFloat ? x_[reg] : held(x_[reg]), isFloat});
    }
    return all;
  }

  Symbols symbols() const override {
    Symbols all = Processor::symbols();
    if (system_ != System::Linux && !checksCalls_)
      all[services_.heap()] = {"(heap)", limits::kRunMemoryBytes};
    if (memory_.extentAt(0)) all[0] = {"(low memory)", kCodeBase};
    return all;
  }

 private:
  void setRegisters(const Platform& platform) {
    const bool isCalled = platform.entry != "_start" || platform.isClassroom();
    // All different, so that restoring the wrong register is noticed.
    if (checksCalls_ || (isCalled && !platform.isClassroom()))
      for (Register reg = 1; reg < kNowhere; ++reg) x_[reg] = held(kScrambled + reg);
    x_[kSp] = stackTop_ - (system_ == System::Rars ? 4 : 0);  // RARS leaves it unaligned.
    if (platform.isClassroom()) x_[kGp] = system_ == System::Rars ? 0x1000'8000 : 0x1000'0000;
    const int bytes = memory_.pointerBytes();
    if (!isCalled) {
      // The count, the pointers, and zeros that end them and the environment.
      x_[kSp] -= (argc_ + 5) * bytes / 16 * 16 + 16;
      memory_.storePointer(x_[kSp], argc_);
      memory_.move(x_[kSp] + bytes, argv_, argc_ * bytes);
      return;
    }
    x_[kRa] = addressOf(image().exit);
    // RARS and Ripes do not count the program's name.
    const int skipped = system_ == System::Rars || system_ == System::Ripes ? 1 : 0;
    x_[kA0] = argc_ - skipped;
    x_[kA1] = x_[kA0] == 0 ? 0 : held(argv_ + std::uint64_t{1} * skipped * bytes);
  }

  static Bits held(Bits value) { return kIsRv32 ? word(value) : value; }
  static Address asAddress(Bits value) { return kIsRv32 ? value & kLowHalf : value; }

  Address stackPointer() const override { return asAddress(x_[kSp]); }

  void run(Leg leg) override {
    const Instruction* const code = code_->instructions.data();
    drive(leg, [&](int pc) { issue(code[pc]); }, [&](int pc) { return execute(code[pc], pc); });
  }

  /// The usual case, which is kept short. Nothing reads the times of `kNowhere`.
  [[gnu::always_inline]] void issue(const Instruction& in) {
    if (!clock_.isSimple() || in.rs3 != kZero || (kIsRv32 && in.pairs != 0)) [[unlikely]]
      return issueInFull(in);
    clock_.issue(in.work, std::array{&times_[in.rs1], &times_[in.rs2]}, &times_[in.rd],
                 asAddress(x_[in.rs1] + in.immediate));
  }

  [[gnu::noinline]] void issueInFull(const Instruction& in) {
    if (kIsRv32 && in.pairs != 0) return issueOnPairs(in);
    clock_.issue(in.work, std::array{&times_[in.rs1], &times_[in.rs2], &times_[in.rs3]},
                 in.rd == kNowhere ? nullptr : &times_[in.rd],
                 asAddress(x_[in.rs1] + in.immediate));
  }

  void issueOnPairs(const Instruction& in) {
    const auto odd = [&](Register reg, int which) {
      return &times_[reg + (isPair(in, reg, which) ? 1 : 0)];
    };
    clock_.issue(in.work,
                 std::array{&times_[in.rs1], odd(in.rs1, kPairedRs1), &times_[in.rs2],
                            odd(in.rs2, kPairedRs2), &times_[in.rs3], odd(in.rs3, kPairedRs3)},
                 in.rd == kNowhere ? nullptr : &times_[in.rd], 0);
    *odd(in.rd, kPairedRd) = times_[in.rd];
  }

  /// Both halves of the pair `zero` are 0, and stay so.
  static bool isPair(const Instruction& in, Register reg, int which) {
    return (in.pairs & which) != 0 && reg != kZero && reg != kNowhere;
  }

  void computeOnPairs(const Instruction& in) {
    const auto read = [&](Register reg, int which) {
      if (isPair(in, reg, which)) return (x_[reg] & kLowHalf) | x_[reg + 1] << 32;
      return (in.singles & which) != 0 ? x_[reg] | ~kLowHalf : x_[reg];
    };
    const Bits result = computeFloat(in, read(in.rs1, kPairedRs1), read(in.rs2, kPairedRs2),
                                     read(in.rs3, kPairedRs3), floats_);
    x_[in.rd] = word(result);
    if (isPair(in, in.rd, kPairedRd)) x_[in.rd + 1] = word(result >> 32);
  }

  /// Returns the index of the next instruction.
  [[gnu::always_inline]] int execute(const Instruction& in, int pc) {
    const Bits a = x_[in.rs1];
    const Bits t = x_[in.rs2];
    const Bits b = t + in.immediate;
    const Address address = asAddress(a + in.immediate);
    Bits& d = x_[in.rd];
    const auto branchIf = [&](bool taken) { return taken ? in.immediate : pc + 1; };

    switch (in.op) {
      case Op::Lui: d = b; break;
      case Op::Auipc: d = held(addressOf(pc) + b); break;
      case Op::Jal: return jump(in, pc, in.immediate);
      case Op::Jalr:
        if (in.rd == kNowhere && in.rs1 == kRa) leave(pc, address);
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
      case Op::Mulh32: d = word(word(a) * word(b) >> 32); break;
      case Op::Mulhsu32: d = word(word(a) * (b & kLowHalf) >> 32); break;
      case Op::Mulhu32: d = word((a & kLowHalf) * (b & kLowHalf) >> 32); break;
      case Op::Div: d = divide<std::int64_t>(a, b); break;
      case Op::Divu: d = divide<std::uint64_t>(a, b); break;
      case Op::Divw: d = word(divide<std::int32_t>(a, b)); break;
      case Op::Divuw: d = word(divide<std::uint32_t>(a, b)); break;
      case Op::Rem: d = modulo<std::int64_t>(a, b); break;
      case Op::Remu: d = modulo<std::uint64_t>(a, b); break;
      case Op::Remw: d = word(modulo<std::int32_t>(a, b)); break;
      case Op::Remuw: d = word(modulo<std::uint32_t>(a, b)); break;

      case Op::CallLibc: callC(in.immediate); return exited() ? kHalted : pc + 1;
      case Op::Ecall:
        services_.serve({x_, memory_, console_, libc_, clock_.cycles()});
        return exited() ? kHalted : pc + 1;
      case Op::Halt: libc_.exit(0); return kHalted;
      case Op::Ebreak:
        if (system_ == System::Linux) throw Fault("control reached a trap: ebreak");
        break;  // In the classroom it is a breakpoint, from which the program goes on.
      case Op::Fence: break;
      case Op::Csrrw:
      case Op::Csrrs:
      case Op::Csrrc: d = accessCsr(in, a + in.immediate); break;
      case Op::OddPair: throw Fault("illegal instruction: a pair starts at an odd register");
      case Op::CallUndefined: failToCall(in);
      case Op::Trap: throw Fault("control reached a trap or the end of the code");
      default:
        if (kIsRv32 && (in.pairs | in.singles) != 0)
          computeOnPairs(in);
        else
          d = computeFloat(in, a, t, x_[in.rs3], floats_);
    }
    return pc + 1;
  }

  /// Returns the old value.
  Bits accessCsr(const Instruction& in, Bits operand) {
    if (in.csr >= Csr::Cycle) {
      if (in.op == Op::Csrrw || in.rs1 != kZero || in.immediate != 0)
        throw Fault("illegal instruction: a counter cannot be written");
      const bool countsCycles = in.csr == Csr::Cycle || in.csr == Csr::CycleHigh;
      const Bits count = countsCycles ? clock_.cycles() : clock_.instructions() - 1;
      return held(in.csr >= Csr::CycleHigh ? count >> 32 : count);
    }
    // Each of the three is a field of `fcsr`.
    const int shift = in.csr == Csr::Frm ? 5 : 0;
    const Bits mask = in.csr == Csr::Fflags ? 0x1F : in.csr == Csr::Frm ? 0xE0 : 0xFF;
    const Bits old = floats_.flags | static_cast<Bits>(floats_.rounding) << 5;
    const Bits given = operand << shift & mask;
    const Bits fresh = in.op == Op::Csrrw   ? (old & ~mask) | given
                       : in.op == Op::Csrrs ? old | given
                                            : old & ~given;
    floats_.flags = fresh & 0x1F;
    floats_.rounding = static_cast<Rounding>(fresh >> 5);
    return (old & mask) >> shift;
  }

  /// A jump that leaves its return address in ra is a call.
  int jump(const Instruction& in, int pc, int target) {
    x_[in.rd] = addressOf(pc + 1);
    if (in.rd != kRa) return target;
    const CallStack::Call call{pc, stackPointer(), siteOf(target).own};
    if (checksCalls_ && call.base % 16 != 0) breach(pc, "sp is not a multiple of 16 at a call");
    if (checksCalls_)
      calls_.enter(call, x_, image().remarks[pc].takes);
    else
      calls_.noteCall(call);
    return target;
  }

  /// The instruction `pc` is returning to the address in ra.
  void leave(int pc, Address to) {
    if (!checksCalls_) return calls_.noteReturn(indexOf(to & ~Address{1}) - 1, stackPointer());
    const std::span<const CallStack::Call> calls = calls_.calls();
    const std::optional<int> changed =
        calls.empty() || x_[kRa] != addressOf(calls.back().site + 1) ? kRa : calls_.unrestored(x_);
    if (changed)
      breach(pc, fmt::format("the function returns without restoring {}", nameOf(*changed)));
    calls_.leave(x_, image().remarks[calls.back().site].gives);
  }

  Bits argumentWord(int number) {
    const int onStack = kA0 + number - (kA7 + 1);
    using Stored = std::conditional_t<kIsRv32, std::uint32_t, Bits>;
    return onStack < 0 ? x_[kA0 + number]
                       : memory_.load<Stored>(stackPointer() + onStack * sizeof(Stored));
  }

  // Floating-point arguments come in their own registers, if there are any, unless they are
  // variadic. On RV32 a value of 64 bits takes two integer registers, from an even one.
  void callC(int function) {
    const auto isInFloatRegister = [&](CType type) {
      return hasFloatRegisters_ && (type == CType::Float || type == CType::Double);
    };
    int taken = 0;
    int floats = 0;
    const Libc::Result result = callLibc(function, [&](CType type) {
      if (isInFloatRegister(type)) return x_[kFa0 + floats++];
      if (!kIsRv32 || type == CType::Word || type == CType::Float) return argumentWord(taken++);
      taken += taken % 2 + 2;
      return (argumentWord(taken - 2) & kLowHalf) | argumentWord(taken - 1) << 32;
    });
    if (isInFloatRegister(result.type)) {
      x_[kA0] = held(kScrambled);
      x_[kFa0] = result.bits | (result.type == CType::Float ? ~kLowHalf : 0);
      return;
    }
    x_[kA0] = held(result.bits);
    if (kIsRv32) x_[kA1] = word(result.bits >> 32);
  }

  [[noreturn]] void failToCall(const Instruction& in) const {
    throw Fault(fmt::format("call to the undefined function '{}'",
                            code_->undefinedFunctions[in.immediate]));
  }

  std::shared_ptr<const Code> code_;
  System system_;
  bool checksCalls_;
  bool hasFloatRegisters_ = true;
  Services services_;
  FloatStatus floats_;
  Registers x_{};
  std::array<RegisterTimes, kNowhere + 1> times_{};
};

}  // namespace
}  // namespace riscv

std::unique_ptr<Machine> startRiscv(std::string_view assembly,
                                    std::span<const std::string> arguments,
                                    const RunContext& context, const riscv::Platform& platform) {
  riscv::Assembled assembled = riscv::assemble(assembly, platform);
  std::unique_ptr<Machine> machine;
  if (platform.bits == 64)
    machine =
        std::make_unique<riscv::Hart<false>>(std::move(assembled), arguments, context, platform);
  else
    machine =
        std::make_unique<riscv::Hart<true>>(std::move(assembled), arguments, context, platform);
  machine->runTo(0);
  return machine;
}

}  // namespace spillway::sim
