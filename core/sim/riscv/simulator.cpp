// The processor: fetches decoded instructions, times them, and carries them out.
#include "core/sim/riscv/simulator.h"

#include <fmt/core.h>

#include "core/sim/processor.h"
#include "core/sim/riscv/arithmetic.h"
#include "core/sim/riscv/assembler.h"
#include "core/sim/riscv/floats.h"

namespace spillway::sim {
namespace riscv {
namespace {

class Hart final : public Processor {
 public:
  Hart(Assembled assembled, std::span<const std::string> arguments, const RunContext& context)
      : Processor(std::move(assembled.image), std::move(assembled.memory), arguments, context),
        code_(std::make_shared<const Code>(std::move(assembled.code))) {
    RegisterSet mentioned = 0;
    for (const Instruction& in : code_->instructions)
      for (const Register reg : {in.rd, in.rs1, in.rs2, in.rs3})
        if (reg != kNowhere) mentioned |= RegisterSet{1} << reg;
    calls_ = {mentioned & (kArgumentRegisters | kTemporaries), mentioned & kCalleeSaved};

    // All different, so that restoring the wrong register is noticed.
    for (Register reg = 1; reg < kNowhere; ++reg) x_[reg] = kScrambled + reg;
    x_[kSp] = stackTop_;
    x_[kRa] = addressOf(image().exit);
    x_[kA0] = argc_;
    x_[kA1] = argv_;
    calls_.enter({image().exit - 1, stackTop_, siteOf(image().main).own}, x_, kArgumentRegisters);
  }

  std::unique_ptr<Machine> copy() const override { return std::make_unique<Hart>(*this); }

  std::vector<RegisterValue> registers() const override {
    std::vector<RegisterValue> all;
    for (Register reg = 1; reg < kNowhere; ++reg)
      all.push_back({std::string(nameOf(reg)), x_[reg], reg >= kFirstFloat});
    return all;
  }

 private:
  Address stackPointer() const override { return x_[kSp]; }

  void run(Leg leg) override {
    const Instruction* const code = code_->instructions.data();
    drive(
        leg, [&](int pc) { issue(code[pc]); }, [&](int pc) { return execute(code[pc], pc); });
  }

  [[gnu::always_inline]] void issue(const Instruction& in) {
    clock_.issue(in.work, std::array{&times_[in.rs1], &times_[in.rs2], &times_[in.rs3]},
                 in.rd == kNowhere ? nullptr : &times_[in.rd], x_[in.rs1] + in.immediate);
  }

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
        if (in.rd == kNowhere && in.rs1 == kRa) leave(pc);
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

      case Op::CallLibc: callC(in.immediate); return exited() ? kHalted : pc + 1;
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
      if (x_[kSp] % 16 != 0) breach(pc, "sp is not a multiple of 16 at a call");
      calls_.enter({pc, x_[kSp], siteOf(target).own}, x_, image().remarks[pc].takes);
    }
    return target;
  }

  /// The instruction `pc` is returning to the address in ra.
  void leave(int pc) {
    const std::span<const CallStack::Call> calls = calls_.calls();
    const std::optional<int> changed =
        calls.empty() || x_[kRa] != addressOf(calls.back().site + 1) ? kRa : calls_.unrestored(x_);
    if (changed)
      breach(pc, fmt::format("the function returns without restoring {}", nameOf(*changed)));
    calls_.leave(x_, image().remarks[calls.back().site].gives);
  }

  // Variadic arguments come in integer registers, even doubles.
  void callC(int function) {
    int taken = 0;
    const Libc::Result result = callLibc(function, [&](CType) {
      const int reg = kA0 + taken++;
      return reg <= kA7 ? x_[reg] : memory_.load<Bits>(x_[kSp] + (reg - kA7 - 1) * sizeof(Bits));
    });
    x_[kA0] = kScrambled;
    x_[result.type == CType::Double ? kFa0 : kA0] = result.bits;
  }

  [[noreturn]] void failToCall(const Instruction& in) const {
    throw Fault(fmt::format("call to the undefined function '{}'",
                            code_->undefinedFunctions[in.immediate]));
  }

  std::shared_ptr<const Code> code_;
  Registers x_{};
  std::array<RegisterTimes, kNowhere + 1> times_{};
};

}  // namespace
}  // namespace riscv

std::unique_ptr<Machine> startRiscv(std::string_view assembly,
                                    std::span<const std::string> arguments,
                                    const RunContext& context) {
  auto machine = std::make_unique<riscv::Hart>(riscv::assemble(assembly), arguments, context);
  machine->runTo(0);
  return machine;
}

RunResult runRiscv(std::string_view assembly, std::span<const std::string> arguments,
                   const RunContext& context) {
  return startRiscv(assembly, arguments, context)->runToEnd();
}

}  // namespace spillway::sim
