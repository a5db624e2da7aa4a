// The processor: fetches decoded instructions, times them, and carries them out.
#include "core/sim/x86/simulator.h"

#include <fmt/format.h>

#include "core/sim/processor.h"
#include "core/sim/x86/arithmetic.h"
#include "core/sim/x86/assembler.h"

namespace spillway::sim {
namespace x86 {
namespace {

__extension__ using Wide = __int128;
__extension__ using WideBits = unsigned __int128;

class Core final : public Processor {
 public:
  Core(Assembled assembled, std::span<const std::string> arguments, const RunContext& context)
      : Processor(std::move(assembled.image), std::move(assembled.memory), arguments, context, 0,
                  /*listsAreRecords=*/true),
        code_(std::make_shared<const Code>(std::move(assembled.code))),
        loadLatency_(context.machine[Work::Load].latency),
        storeLatency_(context.machine[Work::Store].latency) {
    RegisterSet mentioned = 0;
    for (const Instruction& in : code_->instructions)
      for (const Place reg : {in.dest, in.source, in.base, in.index, in.writes[0], in.writes[1]})
        if (reg < kNowhere) mentioned |= RegisterSet{1} << reg;
    calls_ = {mentioned & ~kCalleeSaved, mentioned & kCalleeSaved};

    // All different, so that restoring the wrong register is noticed.
    for (Place reg = 0; reg < kFlags; ++reg) x_[reg] = kScrambled + reg;
    x_[kFlags] = kScrambled;
    x_[kRsp] = stackTop_;
    x_[kRdi] = argc_;
    x_[kRsi] = argv_;
    push(addressOf(image().exit));
    calls_.enter({image().exit - 1, x_[kRsp], siteOf(image().entry).own}, x_, kArgumentRegisters);
  }

  std::unique_ptr<Machine> copy() const override { return std::make_unique<Core>(*this); }

  std::vector<RegisterValue> registers() const override {
    std::vector<RegisterValue> all;
    all.reserve(kNowhere);
    for (Place reg = 0; reg < kNowhere; ++reg)
      all.push_back({std::string(nameOf(reg)), x_[reg], reg >= kXmm0 && reg != kFlags});
    return all;
  }

 private:
  /// When the last store to an address is complete.
  struct Stored {
    Address address = 0;
    RegisterTimes times;
  };

  Address stackPointer() const override { return x_[kRsp]; }

  void run(Leg leg) override {
    const Instruction* const code = code_->instructions.data();
    drive(leg, [&](int pc) { issue(code[pc]); }, [&](int pc) { return execute(code[pc], pc); });
  }

  [[gnu::always_inline]] Address addressIn(const Instruction& in) const {
    return x_[in.base] + x_[in.index] * in.scale + in.displacement;
  }

  /// An operation on memory takes one slot, but its result waits for the load as well, and is in
  /// memory only after the store.
  [[gnu::always_inline]] void issue(const Instruction& in) {
    const Address address = addressIn(in);
    Stored& stored = stored_[address / 8 % stored_.size()];
    RegisterTimes unused;
    RegisterTimes& result = in.writes[0] == kNowhere ? unused : times_[in.writes[0]];
    clock_.issue(
        in.work,
        std::array{&times_[in.reads[0]], &times_[in.reads[1]], &times_[in.reads[2]],
                   &times_[in.base], &times_[in.index],
                   in.loads && stored.address == address ? &stored.times : &times_[kNowhere]},
        &result, address);
    if (in.loads && in.work != Work::Load) result.readable += loadLatency_;
    if (in.stores)
      stored = {address, {result.readable + (in.work == Work::Store ? 0 : storeLatency_)}};
    if (in.op == Op::Push) result.readable -= storeLatency_ - 1;  // rsp moves at once.
    if (in.writes[1] != kNowhere && in.op != Op::Pop)
      times_[in.writes[1]].readable = result.readable;
  }

  /// Returns the index of the next instruction.
  [[gnu::always_inline]] int execute(const Instruction& in, int pc) {
    const int bytes = in.bytes;
    const auto first = [&] { return read(in, in.dest, bytes); };
    const auto second = [&] { return read(in, in.source, in.sourceBytes); };

    switch (in.op) {
      case Op::Nop: break;
      case Op::Mov: write(in, second()); break;
      case Op::Movsx: write(in, extended(second(), in.sourceBytes)); break;
      case Op::Lea: write(in, addressIn(in)); break;
      case Op::Push: push(first()); break;
      case Op::Pop: write(in, pop()); break;

      case Op::Add: write(in, sum(first(), second(), bytes)); break;
      case Op::Sub: write(in, difference(first(), second(), bytes)); break;
      case Op::Neg: write(in, difference(0, first(), bytes)); break;
      case Op::And: write(in, outcomeOf(first() & second(), bytes)); break;
      case Op::Or: write(in, outcomeOf(first() | second(), bytes)); break;
      case Op::Xor: write(in, outcomeOf(first() ^ second(), bytes)); break;
      case Op::Not: write(in, ~first()); break;
      case Op::Cmp: x_[kFlags] = difference(first(), second(), bytes).flags; break;
      case Op::Test: x_[kFlags] = outcomeOf(first() & second(), bytes).flags; break;
      case Op::Shl:
      case Op::Shr:
      case Op::Sar: shift(in, first(), static_cast<int>(second() & (bytes == 8 ? 63 : 31))); break;
      case Op::Btc:
      case Op::Btr: changeBit(in, first(), Bits{1} << (second() & (8 * bytes - 1))); break;

      case Op::Imul: write(in, product(first(), second(), bytes)); break;
      case Op::ImulImmediate: write(in, product(second(), in.immediate, bytes)); break;
      case Op::ImulWide: multiplyWidely(Wide{extended(first(), 8)} * extended(x_[kRax], 8)); break;
      case Op::MulWide: multiplyWidely(WideBits{first()} * x_[kRax]); break;
      case Op::Cqo: x_[kRdx] = extended(x_[kRax], 8) >> 63; break;
      case Op::Idiv: divide<Wide, std::int64_t>(first()); break;
      case Op::Div: divide<WideBits, Bits>(first()); break;

      case Op::Set: write(in, Bits{test(in, pc)}); break;
      case Op::MoveIf: write(in, test(in, pc) ? second() : first()); break;
      case Op::JumpIf: return test(in, pc) ? static_cast<int>(in.immediate) : pc + 1;
      case Op::Jump: return static_cast<int>(in.immediate);
      case Op::JumpThrough: return indexOf(first());
      case Op::Call: return call(pc, static_cast<int>(in.immediate));
      case Op::CallThrough: return call(pc, indexOf(first()));
      case Op::Ret: return leave(pc);

      case Op::Xorpd: write(in, first() ^ second()); break;
      case Op::Ucomi:
        x_[kFlags] = compareDoubles(floatIn(first(), bytes), floatIn(second(), bytes));
        break;
      case Op::FromInteger: write(in, bitsOfFloat(extended(second(), 8), bytes)); break;
      case Op::ToInteger: write(in, toInteger(floatIn(second(), in.sourceBytes))); break;
      case Op::Convert: write(in, bitsOfFloat(floatIn(second(), in.sourceBytes), bytes)); break;
      case Op::Fadd:
      case Op::Fsub:
      case Op::Fmul:
      case Op::Fdiv: write(in, computeFloat(in.op, first(), second(), bytes)); break;
      case Op::Fsqrt: write(in, computeFloat(in.op, 0, second(), bytes)); break;
      case Op::CallLibc: callC(static_cast<int>(in.immediate)); return exited() ? kHalted : pc + 1;
      case Op::CallUndefined:
        throw Fault(fmt::format("call to the undefined function '{}'",
                                code_->undefinedFunctions[in.immediate]));
      case Op::Trap: throw Fault("control reached a trap or the end of the code");
    }
    return pc + 1;
  }

  // Operands.

  [[gnu::always_inline]] Bits read(const Instruction& in, Place place, int bytes) {
    if (place != kMemory) return truncated(place == kImmediate ? in.immediate : x_[place], bytes);
    if (bytes == 8) return memory_.load<Bits>(addressIn(in));
    if (bytes == 4) return memory_.load<std::uint32_t>(addressIn(in));
    if (bytes == 2) return memory_.load<std::uint16_t>(addressIn(in));
    return memory_.load<std::uint8_t>(addressIn(in));
  }

  /// Writing four bytes of a register clears the other four, but writing fewer leaves the rest.
  [[gnu::always_inline]] void write(const Instruction& in, Bits value) {
    if (in.dest != kMemory)
      x_[in.dest] =
          truncated(value, in.bytes) | (in.bytes < 4 ? x_[in.dest] & ~Bits{0} << 8 * in.bytes : 0);
    else if (in.bytes == 8)
      memory_.store<Bits>(addressIn(in), value);
    else if (in.bytes == 4)
      memory_.store<std::uint32_t>(addressIn(in), value);
    else if (in.bytes == 2)
      memory_.store<std::uint16_t>(addressIn(in), value);
    else
      memory_.store<std::uint8_t>(addressIn(in), value);
  }

  [[gnu::always_inline]] void write(const Instruction& in, Outcome outcome) {
    write(in, outcome.value);
    x_[kFlags] = outcome.flags;
  }

  void push(Bits value) { memory_.store<Bits>(x_[kRsp] -= 8, value); }

  Bits pop() {
    const Bits value = memory_.load<Bits>(x_[kRsp]);
    x_[kRsp] += 8;
    return value;
  }

  // Arithmetic.

  /// A shift by nothing leaves the flags alone.
  void shift(const Instruction& in, Bits value, int count) {
    count == 0 ? write(in, value) : write(in, shifted(in.op, value, count, in.bytes));
  }

  void changeBit(const Instruction& in, Bits value, Bits bit) {
    write(in, {in.op == Op::Btc ? value ^ bit : value & ~bit,
               (x_[kFlags] & kZero) | ((value & bit) != 0 ? kCarry : 0)});
  }

  void multiplyWidely(WideBits product) {
    x_[kRax] = static_cast<Bits>(product);
    x_[kRdx] = static_cast<Bits>(product >> 64);
  }

  template <class Dividend, class Narrow>
  void divide(Bits divisor) {
    if (divisor == 0) throw Fault("division by zero");
    const WideBits bits = WideBits{x_[kRdx]} << 64 | x_[kRax];
    const Dividend by = static_cast<Narrow>(divisor);
    // Even 128 bits cannot hold the least of them over -1.
    const auto whole =
        by + 1 == 0 ? static_cast<Dividend>(-bits) : static_cast<Dividend>(bits) / by;
    if (whole != static_cast<Narrow>(whole)) throw Fault("the quotient does not fit a register");
    x_[kRdx] = x_[kRax] - static_cast<Bits>(whole) * divisor;
    x_[kRax] = static_cast<Bits>(whole);
    x_[kFlags] = kScrambled;
  }

  /// For these operations, to round first to a double and then to a single is to round once.
  static Bits computeFloat(Op op, Bits first, Bits second, int bytes) {
    const double a = floatIn(first, bytes);
    const double b = floatIn(second, bytes);
    const double value = op == Op::Fadd   ? a + b
                         : op == Op::Fsub ? a - b
                         : op == Op::Fmul ? a * b
                         : op == Op::Fdiv ? a / b
                                          : std::sqrt(b);
    return bitsOfFloat(asDouble(resultOf(value, bitsOf(a), bitsOf(b))), bytes);
  }

  [[gnu::always_inline]] bool test(const Instruction& in, int pc) const {
    if (x_[kFlags] == kScrambled) breach(pc, "the flags are read after a call or a division");
    return holds(in.condition, x_[kFlags]);
  }

  // Calls.

  int call(int pc, int target) {
    push(addressOf(pc + 1));
    if (siteOf(target).own) requireAlignment(pc);
    calls_.enter({pc, x_[kRsp], siteOf(target).own}, x_, image().remarks[pc].takes);
    return target;
  }

  /// Requires: the return address has been pushed. The run-time library's own routines for faults
  /// need no alignment, so the others are checked when they reach the C library.
  void requireAlignment(int call) const {
    if (x_[kRsp] % 16 != 8) breach(call, "rsp is not a multiple of 16 at a call");
  }

  int leave(int pc) {
    const std::span<const CallStack::Call> calls = calls_.calls();
    if (const std::optional<int> changed = calls.empty() ? kRsp : calls_.unrestored(x_))
      breach(pc, fmt::format("the function returns without restoring {}", nameOf(*changed)));
    const int site = calls.back().site;
    if (pop() != addressOf(site + 1)) throw Fault("the return address has been overwritten");
    const Bits result = x_[kRax];
    calls_.leave(x_, image().remarks[site].gives);
    if (calls_.calls().empty()) x_[kRdi] = result;  // From `main` to `exit`.
    return site + 1;
  }

  void callC(int function) {
    const int caller = calls_.calls().empty() ? kHalted : calls_.calls().back().site;
    if (caller != kHalted) requireAlignment(caller);
    std::size_t integers = 0;
    int doubles = 0;
    Address onStack = x_[kRsp];
    const Libc::Result result = callLibc(function, [&](CType type) {
      const bool isDouble = type >= CType::Float;
      if (!isDouble && integers < kIntegerArguments.size())
        return x_[kIntegerArguments[integers++]];
      if (!isDouble || doubles == kFloatArguments) return memory_.load<Bits>(onStack += 8);
      if (type == CType::VariadicDouble && truncated(x_[kRax], 1) <= static_cast<Bits>(doubles))
        breach(caller, "al does not count the doubles that are passed");
      return x_[kXmm0 + doubles++];
    });
    x_[kRax] = kScrambled;
    x_[result.type >= CType::Float ? kXmm0 : kRax] = result.bits;
  }

  std::shared_ptr<const Code> code_;
  std::array<Bits, kNowhere + 1> x_{};
  std::array<RegisterTimes, kNowhere + 1> times_{};
  std::array<Stored, 32> stored_{};
  Cycle loadLatency_;
  Cycle storeLatency_;
};

}  // namespace
}  // namespace x86

std::unique_ptr<Machine> startX86(std::string_view assembly, std::span<const std::string> arguments,
                                  const RunContext& context) {
  auto machine = std::make_unique<x86::Core>(x86::assemble(assembly), arguments, context);
  machine->runTo(0);
  return machine;
}

}  // namespace spillway::sim
