// The textbook machine. Its call stack is a vector, so deep recursion costs the host no stack.
#include "core/sim/textbook/simulator.h"

#include <fmt/core.h>

#include <cmath>
#include <unordered_map>

#include "core/base/c_text.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/sim/clock.h"
#include "core/sim/memory.h"
#include "core/sim/numbers.h"
#include "core/sim/textbook/arithmetic.h"
#include "core/sim/textbook/program.h"

namespace spillway::sim {
namespace book {
namespace {

constexpr Word kBytesPerWordOfM = 64;  // What an entry of a hash table costs, roughly.

std::string utf8(Word code) {
  if (code < 0x80) return {static_cast<char>(code)};
  const int following = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  std::string bytes = {static_cast<char>((0xFF80 >> following) | (code >> (6 * following)))};
  for (int i = following - 1; i >= 0; --i)
    bytes += static_cast<char>(0x80 | ((code >> (6 * i)) & 0x3F));
  return bytes;
}

std::string show(double value) {
  if (std::isnan(value)) return "NaN";
  if (std::isinf(value)) return value < 0 ? "-Infinity" : "Infinity";
  const bool extreme = value != 0 && (std::abs(value) >= 1e10 || std::abs(value) <= 1e-10);
  return formatDouble(value, extreme ? std::chars_format::scientific : std::chars_format::fixed,
                      17);
}

std::string show(Word value, PrintAs type) {
  switch (type) {
    case PrintAs::Bool: return value != 0 ? "true" : "false";
    case PrintAs::Char: return utf8(value);
    case PrintAs::Float: return show(asDouble(value));
    default: return std::to_string(value);
  }
}

bool isLoad(Op op) {
  return op == Op::Load || op == Op::LoadByte || op == Op::Load32 || op == Op::Read;
}
bool isStore(Op op) {
  return op == Op::Store || op == Op::StoreByte || op == Op::Store32 || op == Op::Write;
}

/// Of an instruction that neither loads nor stores.
Work workOf(Op op) {
  switch (op) {
    case Op::Mul:
    case Op::MulTrap: return Work::Mul;
    case Op::Div:
    case Op::Mod:
    case Op::Divu:
    case Op::Modu: return Work::Div;
    case Op::FAdd:
    case Op::FSub:
    case Op::FEq:
    case Op::FLt:
    case Op::FLe:
    case Op::FGt:
    case Op::FGe:
    case Op::IntToFloat:
    case Op::FloatToInt: return Work::FAdd;
    case Op::FMul: return Work::FMul;
    case Op::FDiv:
    case Op::Sqrt: return Work::FDiv;
    case Op::Goto:
    case Op::If:
    case Op::Call:
    case Op::Return: return Work::Branch;
    default: return Work::Alu;
  }
}

class Machine {
 public:
  Machine(const Program& program, const RunContext& context)
      : program_(program), context_(context), clock_(context) {}

  RunResult run(std::span<const Word> arguments) {
    RunResult result;
    const Function& main = program_.functions[program_.main];
    if (arguments.size() != main.inputs.size())
      throw UsageError(fmt::format("main takes {}", counted(std::ssize(main.inputs), "argument")));
    try {
      createGlobals();
      enter(main, arguments);
    } catch (const Fault& fault) {
      return {.fault = Diagnostic{{}, fault.what()}};
    }

    for (std::uint64_t step = 0; frame_.function && !result.fault; ++step) {
      if (step % kStepsBetweenPolls == 0) throwIfStopped(context_.stop);
      const Instruction& in = frame_.function->code[frame_.next++];
      try {
        if (in.op != Op::End) issue(in);
        execute(in);
      } catch (const Fault& fault) {
        result.fault = {{.line = in.line}, fault.what()};
      }
    }
    result.exitStatus = exitStatus_;
    result.stats = stats_;
    result.stats.instructions = clock_.instructions();
    result.stats.cycles = clock_.cycles();
    return result;
  }

 private:
  struct Place {
    Word value = kScrambled;
    RegisterTimes times;
  };

  struct Frame {
    const Function* function = nullptr;  // None once `main` has returned.
    int next = 0;                        // The instruction to run.
    std::size_t base = 0;                // Where its registers and slots start in `places_`.
  };

  /// Counts and times an instruction. Each slot that it names is a spill load or a spill store.
  void issue(const Instruction& in) {
    sources_.clear();
    std::uint64_t place = addressOf(in);
    int slotsRead = 0;
    for (const Operand& operand : in.args) {
      if (operand.kind == Operand::Kind::Slot) ++slotsRead, place = placeOfSlot(operand);
      if (operand.kind == Operand::Kind::Register) sources_.push_back(&placeOf(operand).times);
    }
    const int slotsWritten = in.dest && in.dest->kind == Operand::Kind::Slot ? 1 : 0;
    const int loads = slotsRead + (isLoad(in.op) ? 1 : 0);
    const int stores = slotsWritten + (isStore(in.op) ? 1 : 0);
    const bool multiplies = in.op == Op::Mul || in.op == Op::MulTrap || in.op == Op::FMul;

    if (slotsWritten > 0) place = placeOfSlot(*in.dest);
    clock_.issue(stores > 0  ? Work::Store
                 : loads > 0 ? Work::Load
                             : workOf(in.op),
                 sources_, in.dest && slotsWritten == 0 ? &placeOf(*in.dest).times : nullptr,
                 place);

    stats_.loads += loads;
    stats_.stores += stores;
    stats_.spillLoads += slotsRead;
    stats_.spillStores += slotsWritten;
    if (multiplies) ++stats_.multiplies;
    if (in.op == Op::Move && in.args[0].kind == Operand::Kind::Register && stores == 0)
      ++stats_.moves;
  }

  /// Of a load or a store.
  std::uint64_t addressOf(const Instruction& in) {
    const Word base = in.args.empty() ? 0 : read(in.args[0]);
    return in.op == Op::Read || in.op == Op::Write
               ? compute(in.test, base, in.args.size() < 2 ? 0 : read(in.args[1]))
               : base;
  }

  /// Far from the addresses that programs use.
  std::uint64_t placeOfSlot(const Operand& slot) {
    return (std::uint64_t{1} << 63) + (&placeOf(slot) - places_.data());
  }

  void execute(const Instruction& in) {
    const Word a = in.args.empty() ? 0 : read(in.args[0]);
    const Word b = in.args.size() < 2 ? 0 : read(in.args[1]);
    switch (in.op) {
      case Op::Nop: break;
      case Op::Alloc: write(*in.dest, allocate(a)); break;
      case Op::Free: heap_.free(a); break;
      case Op::Load: write(*in.dest, heap_.load<Word>(a)); break;
      case Op::Store: heap_.store(a, b); break;
      case Op::Read: write(*in.dest, readM(compute(in.test, a, b))); break;
      case Op::Write: writeM(compute(in.test, a, b), read(in.args[2])); break;
      case Op::Global: write(*in.dest, globals_[in.target]); break;
      case Op::Local: write(*in.dest, local(in.target)); break;
      case Op::Malloc: write(*in.dest, heap_.allocate(a)); break;
      case Op::Release:
        if (a != 0) heap_.free(a);
        break;
      case Op::LoadByte: write(*in.dest, heap_.load<std::int8_t>(a)); break;
      case Op::StoreByte: heap_.store(a, static_cast<std::uint8_t>(b)); break;
      case Op::Load32: write(*in.dest, heap_.load<std::uint32_t>(a)); break;
      case Op::Store32: heap_.store(a, static_cast<std::uint32_t>(b)); break;
      case Op::Printf: printFormatted(in); break;
      case Op::Exit: exitWith(a); break;
      case Op::Fail: throw Fault(in.text);
      case Op::Print: print(in); break;
      case Op::Goto: frame_.next = in.target; break;
      case Op::If: frame_.next = compute(in.test, a, b) != 0 ? in.target : in.otherwise; break;
      case Op::Call: call(in); break;
      case Op::Return:
      case Op::End: leave(in); break;
      case Op::MissingReturn: throw Fault("the function ended without returning a value");
      default: write(*in.dest, compute(in.op, a, b));
    }
  }

  Place& placeOf(const Operand& operand) { return places_[frame_.base + operand.value]; }
  void write(const Operand& operand, Word value) { placeOf(operand).value = value; }
  Word read(const Operand& operand) {
    return operand.kind == Operand::Kind::Literal ? operand.value : placeOf(operand).value;
  }

  // Memory and output.

  void createGlobals() {
    for (const Global& global : program_.globals) {
      globals_.push_back(heap_.map(global.size));
      if (!global.bytes.empty())
        std::ranges::copy(global.bytes, heap_.at(globals_.back(), global.bytes.size()));
    }
    for (const auto& [global, offset, to, addend] : program_.pointers)
      heap_.store(globals_[global] + offset, globals_[to] + addend);
  }

  Address local(int index) const {
    return locals_[locals_.size() - frame_.function->localSizes.size() + index];
  }

  Word allocate(Word cells) {
    if (cells <= 0) throw Fault("the number of cells to allocate is not positive");
    const bool possible = cells <= limits::kRunMemoryBytes / kCellBytes;
    const Address address = possible ? heap_.allocate(cells * kCellBytes) : 0;
    if (address == 0) throw Fault("out of memory");
    return address;
  }

  Word readM(Word address) const {
    const auto word = m_.find(address);
    return word == m_.end() ? 0 : word->second;
  }

  void writeM(Word address, Word value) {
    m_[address] = value;
    if (std::ssize(m_) * kBytesPerWordOfM > limits::kRunMemoryBytes) throw Fault("out of memory");
  }

  void print(const Instruction& in) {
    std::string text;
    for (std::size_t i = 0; i < in.args.size(); ++i)
      text += (i == 0 ? "" : " ") + show(read(in.args[i]), in.types[i]);
    if (context_.output) context_.output(text + '\n');
  }

  void printFormatted(const Instruction& in) {
    std::size_t next = 0;
    const auto argument = [&] {
      if (next == in.args.size()) throw Fault("printf has too few arguments");
      return read(in.args[next++]);
    };
    const std::optional<std::string> text =
        formatLikePrintf(in.text, {argument, [&](Word at) { return heap_.load<char>(at); }});
    if (!text) throw Fault("printf has an unknown conversion, or one that is too wide");
    if (context_.output) context_.output(*text);
    if (in.dest) write(*in.dest, std::ssize(*text));
  }

  void report(std::string_view name, const Operand& at) {
    if (context_.report) context_.report(fmt::format("{} = {}\n", name, read(at)));
  }

  // Calls.

  void call(const Instruction& in) {
    if (in.target < 0) throw Fault(fmt::format("call to the undefined function '{}'", in.callee));
    const Function& callee = program_.functions[in.target];
    if (in.args.size() != callee.inputs.size()) {
      throw Fault(fmt::format("'{}' takes {}", callee.name,
                              counted(std::ssize(callee.inputs), "argument")));
    }
    if (std::ssize(callers_) + 1 >= limits::kCallDepth ||
        (places_.size() + callee.words) * sizeof(Place) > limits::kRunMemoryBytes)
      throw Fault("stack overflow");

    arguments_.clear();
    for (const Operand& operand : in.args) arguments_.push_back(read(operand));
    callers_.push_back(frame_);
    enter(callee, arguments_);
  }

  void enter(const Function& function, std::span<const Word> arguments) {
    frame_ = {.function = &function, .base = places_.size()};
    places_.resize(places_.size() + function.words);
    for (const Word size : function.localSizes)
      if (locals_.emplace_back(heap_.allocate(size)) == 0) throw Fault("stack overflow");
    for (std::size_t i = 0; i < arguments.size(); ++i) write(function.inputs[i], arguments[i]);
  }

  void leave(const Instruction& in) {
    if (callers_.empty()) return finish(in);
    const Word result = in.args.empty() ? kScrambled : read(in.args[0]);
    for (std::size_t i = 0; i < frame_.function->localSizes.size(); ++i) {
      heap_.free(locals_.back());
      locals_.pop_back();
    }
    places_.resize(frame_.base);
    frame_ = callers_.back();
    callers_.pop_back();

    for (const Operand& reg : frame_.function->callerSaved) write(reg, kScrambled);
    const Instruction& call = frame_.function->code[frame_.next - 1];
    if (call.dest && in.args.empty()) throw Fault("the function ended without returning a value");
    if (call.dest) write(*call.dest, result);
  }

  void finish(const Instruction& in) {
    if (frame_.function->reportsReturned)
      for (const Operand& operand : in.args) report("returned", operand);
    for (const Output& output : frame_.function->outputs) report(output.name, output.at);
    exitWith(in.args.empty() ? 0 : read(in.args[0]));
  }

  void exitWith(Word status) {
    exitStatus_ = static_cast<int>(status & 0xFF);
    frame_.function = nullptr;
  }

  const Program& program_;
  const RunContext& context_;
  Clock clock_;
  std::vector<RegisterTimes*> sources_;
  RunStats stats_;

  Frame frame_;
  std::vector<Frame> callers_;
  std::vector<Place> places_;
  std::vector<Word> arguments_;  // On their way from a caller's places to the callee's.
  Memory heap_;
  std::vector<Address> globals_;
  std::vector<Address> locals_;  // Those of each call in turn.
  std::optional<int> exitStatus_;
  std::unordered_map<Word, Word> m_;
};

}  // namespace
}  // namespace book

RunResult runTextbook(std::string_view assembly, std::span<const Word> arguments,
                      const RunContext& context) {
  const book::Program program = book::parse(assembly);
  return book::Machine(program, context).run(arguments);
}

}  // namespace spillway::sim
