// The textbook machine. Its call stack is a vector, so deep recursion costs the host no stack.
#include "core/sim/textbook/simulator.h"

#include <fmt/format.h>

#include <unordered_map>

#include "core/base/c_text.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/libc/libc.h"
#include "core/sim/textbook/arithmetic.h"
#include "core/sim/textbook/printing.h"
#include "core/sim/textbook/work.h"

namespace spillway::sim {
namespace book {
namespace {

constexpr Word kBytesPerWordOfM = 64;    // What an entry of a hash table costs, roughly.
constexpr Word kFirstFunction = 0x1000;  // A function's address is this plus its index.

class BookMachine final : public Machine {
 public:
  BookMachine(Program program, std::span<const Word> arguments, const RunContext& context)
      : Machine(context, Memory()), program_(std::make_shared<const Program>(std::move(program))) {
    const Function& main = program_->functions[program_->main];
    arguments_.assign(arguments.begin(), arguments.end());
    if (program_->takesCommandLine)
      arguments_ = {std::ssize(context.commandLine) + 1,
                    static_cast<Word>(Libc::mapCommandLine(context.commandLine, memory_))};
    if (arguments_.size() != main.inputs.size())
      throw UsageError(fmt::format("main takes {}", counted(std::ssize(main.inputs), "argument")));
    std::vector<Site> sites;
    for (const Function& function : program_->functions) {
      for (const Instruction& in : function.code) {
        Site& site = sites.emplace_back(siteFor(in));
        site.own = site.own && !function.isLibrary;
      }
    }
    load(std::move(sites), main.first);
    m_.insert(program_->memory.begin(), program_->memory.end());
  }

  std::unique_ptr<Machine> copy() const override { return std::make_unique<BookMachine>(*this); }

  std::vector<RegisterValue> registers() const override {
    std::vector<RegisterValue> words = wordsOf(frame_);
    std::erase_if(words, [](const RegisterValue& word) { return word.name.starts_with("M["); });
    return words;
  }

  Symbols symbols() const override {
    Symbols named;
    for (std::size_t i = 0; i < globals_.size(); ++i)
      named[globals_[i]] = {program_->globals[i].name,
                            static_cast<std::uint64_t>(program_->globals[i].size)};
    return named;
  }

  std::vector<Activation> activations(int most) const override {
    std::vector<Activation> found;
    for (std::size_t i = 0; line() != 0 && i <= callers_.size() && std::ssize(found) < most; ++i) {
      const Frame& frame = i == 0 ? frame_ : callers_[callers_.size() - i];
      if (frame.function->isLibrary) continue;
      found.push_back({i == 0 ? line() : siteOf(callIn(frame)).line, 0, wordsOf(frame)});
      for (std::size_t at = frame.firstLocal; const Local& local : frame.function->locals)
        if (at < locals_.size()) found.back().words.push_back({"&" + local.name, locals_[at++]});
    }
    return found;
  }

  std::int64_t depth() const override {
    return line() == 0 ? 0 : std::ssize(callers_) + 1 - libraryFrames_;
  }

  std::vector<std::pair<Word, Word>> wordsOfM(int most) const override {
    std::vector<std::pair<Word, Word>> words(std::min<std::size_t>(most, m_.size()));
    std::partial_sort_copy(m_.begin(), m_.end(), words.begin(), words.end(),
                           [](const auto& a, const auto& b) { return a.first < b.first; });
    return words;
  }

  void weigh(Scale& scale) const override {
    Machine::weigh(scale);
    scale.add(callers_);
    scale.add(places_);
    scale.add(locals_);
    scale.addBytes(m_.size() * kBytesPerWordOfM);
  }

 private:
  struct Place {
    Word value = kScrambled;
    RegisterTimes times;
  };

  struct Frame {
    const Function* function = nullptr;  // None until `main` is entered.
    int next = 0;                        // The instruction to run.
    std::size_t base = 0;                // Where its registers and slots start in `places_`.
    std::size_t firstLocal =
        0;  // After its own locals come its unnamed arguments, if it may have any.
  };

  static int callIn(const Frame& caller) { return caller.function->first + caller.next - 1; }

  int ownPc() const override {
    if (frame_.function == nullptr || !frame_.function->isLibrary) return pc();
    const auto isOwn = [](const Frame& frame) { return !frame.function->isLibrary; };
    return callIn(*std::find_if(callers_.rbegin(), callers_.rend(), isOwn));
  }

  std::vector<RegisterValue> wordsOf(const Frame& frame) const {
    std::vector<RegisterValue> words;
    if (frame.function == nullptr) return words;
    for (std::size_t at = frame.base; const std::string& name : frame.function->words)
      words.push_back({name, static_cast<std::uint64_t>(places_[at++].value)});
    return words;
  }

  void run(Leg leg) override {
    if (frame_.function == nullptr) {
      createGlobals();
      enter(program_->functions[program_->main], arguments_);
    }
    drive(
        leg, [&](int pc) { issue(frame_.function->code[frame_.next], siteOf(pc)); },
        [&](int) {
          execute(frame_.function->code[frame_.next++]);
          return exitStatus_ ? kHalted : frame_.function->first + frame_.next;
        });
  }

  void issue(const Instruction& in, const Site& site) {
    sources_.clear();
    std::uint64_t place = addressOf(in);
    for (const Operand& operand : in.args) {
      if (operand.kind == Operand::Kind::Slot) place = placeOfSlot(operand);
      if (operand.kind == Operand::Kind::Register) sources_.push_back(&placeOf(operand).times);
    }
    if (site.spillStores > 0) place = placeOfSlot(*in.dest);
    const Work work = site.stores > 0 ? Work::Store : site.loads > 0 ? Work::Load : workOf(in.op);
    clock_.issue(work, sources_,
                 in.dest && site.spillStores == 0 ? &placeOf(*in.dest).times : nullptr, place);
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
      case Op::Free: memory_.free(a); break;
      case Op::Load: write(*in.dest, memory_.load<Word>(a)); break;
      case Op::Store: memory_.store(a, b); break;
      case Op::Read: write(*in.dest, readM(compute(in.test, a, b))); break;
      case Op::Write: writeM(compute(in.test, a, b), read(in.args[2])); break;
      case Op::Global: write(*in.dest, globals_[in.target]); break;
      case Op::Local: write(*in.dest, local(in.target)); break;
      case Op::Malloc: write(*in.dest, memory_.allocate(a)); break;
      case Op::Release:
        if (a != 0) memory_.free(a);
        break;
      case Op::Function: write(*in.dest, kFirstFunction + in.target); break;
      case Op::Wrap: write(*in.dest, in.size.wrap(a)); break;
      case Op::Fits:
        if (in.size.wrap(a) != a) throw Fault("integer overflow");
        break;
      case Op::LoadNarrow: write(*in.dest, loadNarrow(a, in.size)); break;
      case Op::StoreNarrow: storeNarrow(a, in.size, b); break;
      case Op::VaStart: memory_.store(a, locals_.back()); break;
      case Op::VaArg: write(*in.dest, nextOfList(a)); break;
      case Op::Printf: printFormatted(in); break;
      case Op::Exit: exitWith(a); break;
      case Op::Fail: throw Fault(in.text);
      case Op::Print: print(in); break;
      case Op::Goto: frame_.next = in.target; break;
      case Op::If: frame_.next = compute(in.test, a, b) != 0 ? in.target : in.otherwise; break;
      case Op::Table:
        if (a < 0 || a >= std::ssize(in.table)) throw Fault("the table has no such entry");
        frame_.next = in.table[a];
        break;
      case Op::Call: call(in); break;
      case Op::Return:
      case Op::End: leave(in); break;
      case Op::MissingReturn: throw Fault("the function ended without returning a value");
      default: write(*in.dest, compute(in.op, a, b));
    }
  }

  Word compute(Op op, Word a, Word b) const {
    if (!program_->has32Bits) return book::compute(op, a, b);
    const bool shifts = op == Op::Shl || op == Op::Shr;
    return static_cast<std::int32_t>(book::compute(op, a, shifts ? b & 31 : b));
  }

  Place& placeOf(const Operand& operand) { return places_[frame_.base + operand.value]; }
  void write(const Operand& operand, Word value) { placeOf(operand).value = value; }
  Word read(const Operand& operand) {
    return operand.kind == Operand::Kind::Literal ? operand.value : placeOf(operand).value;
  }

  // Memory and output.

  void createGlobals() {
    for (const Global& global : program_->globals) {
      globals_.push_back(memory_.map(global.size));
      memory_.write(globals_.back(), global.bytes);
    }
    for (const auto& [global, offset, to, addend, function] : program_->pointers)
      memory_.store<Word>(globals_[global] + offset,
                          function.empty() ? globals_[to] + addend : kFirstFunction + to);
  }

  Word loadNarrow(Address at, Narrow size) {
    if (size.isFloat) return static_cast<Word>(bitsOf(memory_.load<float>(at)));
    return size.wrap(memory_.readInteger(at, size.bytes));
  }

  void storeNarrow(Address at, Narrow size, Word value) {
    if (size.isFloat) return memory_.store(at, static_cast<float>(asDouble(value)));
    memory_.writeInteger(at, size.bytes, value);
  }

  Word nextOfList(Address list) {
    const Address next = memory_.load<Address>(list);
    memory_.store(list, next + kCellBytes);
    return memory_.load<Word>(next);
  }

  Address local(int index) const { return locals_[frame_.firstLocal + index]; }

  Word allocate(Word cells) {
    if (cells <= 0) throw Fault("the number of cells to allocate is not positive");
    const bool possible = cells <= limits::kRunMemoryBytes / kCellBytes;
    const Address address = possible ? memory_.allocate(cells * kCellBytes) : 0;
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
    console_.print(text + '\n');
  }

  void printFormatted(const Instruction& in) {
    std::size_t next = 0;
    const auto argument = [&] {
      if (next == in.args.size()) throw Fault("printf has too few arguments");
      return read(in.args[next++]);
    };
    const std::optional<std::string> text =
        formatLikePrintf(in.text, {argument, [&](Word at) { return memory_.load<char>(at); }});
    if (!text) throw Fault("printf has an unknown conversion, or one that is too wide");
    console_.print(*text);
    if (in.dest) write(*in.dest, std::ssize(*text));
  }

  void report(std::string_view name, const Operand& at) {
    console_.report(fmt::format("{} = {}\n", name, read(at)));
  }

  // Calls.

  void call(const Instruction& in) {
    const bool isIndirect = in.callee == "*" && !in.args.empty();
    if (!isIndirect && in.target < 0)
      throw Fault(fmt::format("call to the undefined function '{}'", in.callee));
    const std::uint64_t index = isIndirect ? read(in.args[0]) - Address{kFirstFunction} : in.target;
    if (index >= program_->functions.size() + Libc::functionNames().size())
      throw Fault("the pointer that is called points to no function");
    arguments_.clear();
    for (const Operand& operand : std::span(in.args).subspan(isIndirect ? 1 : 0))
      arguments_.push_back(read(operand));
    if (index >= program_->functions.size())
      return callLibc(static_cast<int>(index - program_->functions.size()), in);
    const Function& callee = program_->functions[index];
    if (callee.isVariadic ? arguments_.size() < callee.inputs.size()
                          : arguments_.size() != callee.inputs.size()) {
      throw Fault(fmt::format("'{}' takes {}", callee.name,
                              counted(std::ssize(callee.inputs), "argument")));
    }
    if (std::ssize(callers_) + 1 >= limits::kCallDepth ||
        (places_.size() + callee.words.size()) * sizeof(Place) > limits::kRunMemoryBytes)
      throw Fault("stack overflow");

    callers_.push_back(frame_);
    enter(callee, arguments_);
  }

  void callLibc(int function, const Instruction& in) {
    const Word result = libc_.call(function, arguments_, memory_, console_);
    if (in.dest) write(*in.dest, result);
    exitStatus_ = libc_.exitStatus();
  }

  void enter(const Function& function, std::span<const Word> arguments) {
    frame_ = {.function = &function, .base = places_.size(), .firstLocal = locals_.size()};
    places_.resize(places_.size() + function.words.size());
    for (const Local& local : function.locals)
      if (locals_.emplace_back(memory_.allocate(local.size)) == 0) throw Fault("stack overflow");
    for (std::size_t i = 0; i < function.inputs.size(); ++i)
      write(function.inputs[i], arguments[i]);
    libraryFrames_ += function.isLibrary ? 1 : 0;
    if (!function.isVariadic) return;
    const std::span<const Word> unnamed = arguments.subspan(function.inputs.size());
    if (locals_.emplace_back(memory_.allocate(unnamed.size_bytes())) == 0)
      throw Fault("stack overflow");
    memory_.write(locals_.back(),
                  {reinterpret_cast<const char*>(unnamed.data()), unnamed.size_bytes()});
  }

  void leave(const Instruction& in) {
    if (callers_.empty()) return leaveMain(in);
    const Frame& caller = callers_.back();
    const Instruction& call = caller.function->code[caller.next - 1];
    if (call.dest && in.args.empty()) throw Fault("the function ended without returning a value");
    const Word result = in.args.empty() ? kScrambled : read(in.args[0]);
    for (; locals_.size() > frame_.firstLocal; locals_.pop_back()) memory_.free(locals_.back());
    libraryFrames_ -= frame_.function->isLibrary ? 1 : 0;
    places_.resize(frame_.base);
    frame_ = callers_.back();
    callers_.pop_back();

    for (const Operand& reg : frame_.function->callerSaved) write(reg, kScrambled);
    if (call.dest) write(*call.dest, result);
  }

  void leaveMain(const Instruction& in) {
    if (frame_.function->reportsReturned)
      for (const Operand& operand : in.args) report("returned", operand);
    for (const Output& output : frame_.function->outputs) report(output.name, output.at);
    exitWith(in.args.empty() ? 0 : read(in.args[0]));
  }

  void exitWith(Word status) { exitStatus_ = static_cast<int>(status & 0xFF); }

  std::shared_ptr<const Program> program_;
  std::vector<RegisterTimes*> sources_;

  Frame frame_;
  std::vector<Frame> callers_;
  std::vector<Place> places_;
  std::vector<Word> arguments_;  // On their way from a caller's places to the callee's.
  std::vector<Address> globals_;
  std::vector<Address> locals_;  // Those of each call in turn.
  std::unordered_map<Word, Word> m_;
  Libc libc_;
  std::int64_t libraryFrames_ = 0;
};

}  // namespace
}  // namespace book

std::unique_ptr<Machine> startTextbook(std::string_view assembly, std::span<const Word> arguments,
                                       const RunContext& context) {
  auto machine = std::make_unique<book::BookMachine>(book::parse(assembly), arguments, context);
  machine->runTo(0);
  return machine;
}

RunResult runTextbook(std::string_view assembly, std::span<const Word> arguments,
                      const RunContext& context) {
  return startTextbook(assembly, arguments, context)->runToEnd();
}

}  // namespace spillway::sim
