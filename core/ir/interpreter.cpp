// Runs the IR as it stands, one instruction at a time.
//
// Calls live on a stack of the interpreter's own, so deep recursion cannot overflow the real one.
// Every value carries what a machine would forget: whether it was ever assigned, and which region
// a pointer came from. That is how each misuse becomes a fault at its own line.
#include "core/ir/interpreter.h"

#include <fmt/format.h>

#include <unordered_map>

#include "core/base/c_text.h"
#include "core/base/limits.h"
#include "core/base/mapped.h"
#include "core/base/text.h"
#include "core/ir/c_world.h"
#include "core/ir/operations.h"
#include "core/ir/values.h"
#include "core/libc/fault.h"

namespace spillway::ir {
namespace {

struct Value {
  static constexpr std::int64_t kUnassigned = -2;  // May not be read at all.
  static constexpr std::int64_t kUndefined = -1;   // May only be copied.
  static constexpr std::int64_t kPlain = 0;

  Word word = 0;                      // For a pointer, its offset in cells.
  std::int64_t origin = kUnassigned;  // One of the above, or the number of a pointer's region.

  static Value plain(Word word) { return {word, kPlain}; }
};

struct Region {
  std::vector<Value> cells;
  SourceSpan span;  // Of its `alloc`.
};

struct Frame {
  const Function* function;
  std::size_t base;  // Where its variables begin on the stack of values.
  BlockId block;
  const Instruction* next;
  std::size_t firstStorage;  // After its own come its unnamed arguments, if it may have any.
};

struct Fault {
  Diagnostic diagnostic;
};

/// `sum` for `sum.2`.
std::string_view withoutVersion(std::string_view name) {
  const std::size_t dot = name.find_last_not_of("0123456789");
  return dot != std::string_view::npos && name[dot] == '.' ? name.substr(0, dot) : name;
}

constexpr std::int64_t kValueBytes = sizeof(Value);
constexpr std::int64_t kEntryBytes = 64;  // A region's or an address's entry in its hash table.
constexpr std::int64_t kStepsBetweenPolls = 4096;

class Interpreter {
 public:
  Interpreter(const Program& program, const RunContext& context)
      : program_(program), context_(context), word_(program.word()), world_(program, context) {
    for (const Function& function : program.functions) functions_[function.name] = &function;
    memory_.insert(program.initialMemory.begin(), program.initialMemory.end());
  }

  RunResult run(std::span<const Word> arguments) {
    try {
      for (const Word word : arguments) inTransit_.push_back(Value::plain(word));
      world_.start();
      const Function& main = *functions_.at("main");
      if (program_.convention == Convention::C && !main.parameters.empty())
        for (const Word word : world_.commandLine()) inTransit_.push_back(Value::plain(word));
      enter(main);
      for (std::int64_t step = 0; !frames_.empty(); ++step) {
        if (step % kStepsBetweenPolls == 0) throwIfStopped(context_.stop);
        execute(*frames_.back().next++);
      }
      checkForLeaks();
    } catch (const Fault& fault) {
      return {.fault = fault.diagnostic, .stats = stats_};
    } catch (const sim::Fault& misuse) {
      return {.fault = Diagnostic{place(), misuse.what()}, .stats = stats_};
    }
    return {.stats = stats_, .exitStatus = exitStatus_};
  }

 private:
  void execute(const Instruction& instruction) {
    begin(instruction);
    const std::vector<Operand>& args = instruction.args;
    switch (instruction.op) {
      case Op::Nop: return;
      case Op::Const: return define(Value::plain(args[0].value));
      case Op::Undef: return define({.origin = Value::kUndefined});
      case Op::Copy: return copy(instruction);
      case Op::Phi: throw InternalError("a phi is not at the top of its block");
      case Op::Alloc: return define(allocate(word(args[0])));
      case Op::Free: return release(use(args[0]));
      case Op::PtrAdd: return define({sum(args[0], args[1]), use(args[0]).origin});
      case Op::Load: return define(load(use(args[0])));
      case Op::Store: return store(use(args[0]), use(args[1]));
      case Op::ReadMemory: return define(readMemory(sum(args[0], args[1])));
      case Op::WriteMemory: return writeMemory(sum(args[0], args[1]), word(args[2]));
      case Op::GlobalAddress:
      case Op::ExternalAddress:
      case Op::FunctionAddress: return define(Value::plain(world_.addressOf(args[0].value)));
      case Op::FrameAddress:
        return define(Value::plain(storage_[frames_.back().firstStorage + args[0].value]));
      case Op::Malloc:
        return define(
            Value::plain(create(ByteMemory::Kind::Heap, ByteMemory::kBlock, word(args[0]))));
      case Op::Release: return word(args[0]) != 0 ? bytes_.free(word(args[0])) : void();
      case Op::VaStart: return world_.startList(word(args[0]), storage_.back());
      case Op::VaArg:
        return loadBytes(
            world_.nextOfList(word(args[0]), sizeOf(Operand::of(instruction.dests[0])).bytes()));
      case Op::LoadBytes: return loadBytes(word(args[0]));
      case Op::StoreBytes: return storeBytes(instruction);
      case Op::Printf: return printFormatted(instruction);
      case Op::Exit: return exitWith(word(args[0]));
      case Op::Fail: fail(instruction.text);
      case Op::Call: return call(instruction);
      case Op::Print: return print(args);
      case Op::Jump: return jumpTo(instruction.blocks[0]);
      case Op::Branch: return jumpTo(instruction.blocks[isTaken(instruction) ? 0 : 1]);
      case Op::Table: return jumpTo(instruction.blocks[args.at(word(args[0]) + 1).value]);
      case Op::Return: return leave(args);
      default: return define(compute(instruction));
    }
  }

  void begin(const Instruction& instruction) {
    current_ = &instruction;
    if (instruction.implicit) return;
    if (context_.instructionLimit && stats_.instructions >= *context_.instructionLimit)
      fail(fmt::format("the program is still running after {}",
                       counted(stats_.instructions, "instruction")));
    ++counts().instructions;
  }

  RunStats& counts() { return function().isLibrary ? uncounted_ : stats_; }

  /// What the library does is blamed on its caller.
  SourceSpan place() const {
    for (auto frame = frames_.rbegin(); frame != frames_.rend(); ++frame)
      if (!frame->function->isLibrary)
        return frame == frames_.rbegin() ? (current_ ? current_->span : SourceSpan())
                                         : frame->next[-1].span;
    return {};
  }
  [[noreturn]] void fail(std::string message) const { throw Fault{{place(), std::move(message)}}; }

  [[noreturn]] void failForMemory() const {
    fail(
        fmt::format("the program needs more than {} MiB of memory", limits::kRunMemoryBytes >> 20));
  }

  void claim(std::int64_t bytes) {
    if (bytes > limits::kRunMemoryBytes - bytesInUse_) failForMemory();
    bytesInUse_ += bytes;
  }

  // Variables.

  const Function& function() const { return *frames_.back().function; }
  Value& slot(VarId var) { return values_[frames_.back().base + var.index]; }
  void define(Value value) { slot(current_->dests[0]) = value; }

  Type typeOf(const Operand& operand) const {
    return operand.isVar() ? function().variables[operand.var].type : Type::Int;
  }

  WordSize sizeOf(const Operand& operand) const {
    return typeOf(operand) == Type::Float || typeOf(operand) == Type::Wide ? kWord64 : word_;
  }

  Value peek(const Operand& operand) {
    return operand.isVar() ? slot(operand.var) : Value::plain(operand.value);
  }

  Value use(const Operand& operand) {
    const Value value = peek(operand);
    if (value.origin < Value::kPlain) failToRead(operand.var);
    return value;
  }

  [[noreturn]] void failToRead(VarId var) {
    std::string_view name = function().variables[var].name;
    if (program_.convention == Convention::C) name = withoutVersion(name);
    if (slot(var).origin == Value::kUnassigned || program_.convention == Convention::C)
      fail(fmt::format("{} is read before it has a value", name));
    fail(fmt::format("{} is undefined here, so it can only be copied", name));
  }

  Word word(const Operand& operand) { return use(operand).word; }
  Word sum(const Operand& a, const Operand& b) {
    return *evaluate(Op::Add, word(a), word(b), word_);
  }

  Value compute(const Instruction& instruction) {
    // To store a bit-field is to mask its neighbours, which need have no values yet.
    const bool masks = instruction.op == Op::And && program_.convention == Convention::C &&
                       instruction.args[0].isVar() &&
                       function().variables[instruction.args[0].var].name.starts_with('_');
    const Word a = masks ? peek(instruction.args[0]).word : word(instruction.args[0]);
    const Word b = instruction.args.size() > 1 ? word(instruction.args[1]) : 0;
    const std::optional<Word> result = evaluate(instruction.op, a, b, word_, instruction.size);
    if (!result && instruction.op == Op::IntToChar)
      fail(fmt::format("no character has the code point {}", a));
    if (!result) fail(b == 0 ? "division by zero" : "integer overflow");
    if (instruction.op == Op::Mul || instruction.op == Op::MulTrap || instruction.op == Op::FMul)
      ++counts().multiplies;
    return Value::plain(*result);
  }

  void copy(const Instruction& instruction) {
    inTransit_.clear();
    for (const Operand& source : instruction.args) {
      inTransit_.push_back(peek(source));
      if (inTransit_.back().origin == Value::kUnassigned) failToRead(source.var);
    }
    for (std::size_t i = 0; i < inTransit_.size(); ++i) slot(instruction.dests[i]) = inTransit_[i];
    counts().moves += std::ssize(inTransit_);
  }

  void print(const std::vector<Operand>& args) {
    std::string line;
    for (const Operand& arg : args) {
      if (&arg != args.data()) line += ' ';
      line += formatValue(word(arg), typeOf(arg));
    }
    if (context_.output) context_.output(line + '\n');
  }

  void printFormatted(const Instruction& instruction) {
    std::size_t next = 0;
    const std::optional<std::string> text = formatLikePrintf(
        instruction.text,
        {[&] { return word(instruction.args.at(next++)); },
         [&](Word address) { return static_cast<char>(bytes_.readInteger(address, 1)); }});
    if (!text) fail("printf has an unknown conversion, or one that is too wide");
    if (context_.output) context_.output(*text);
    if (!instruction.dests.empty()) define(Value::plain(std::ssize(*text)));
  }

  // Control.

  void exitWith(Word status) {
    exitStatus_ = static_cast<int>(status & 0xFF);
    frames_.clear();
  }

  bool isTaken(const Instruction& branch) {
    if (branch.args.size() == 1) return word(branch.args[0]) != 0;
    return evaluate(branch.test, word(branch.args[0]), word(branch.args[1])) != 0;
  }

  /// Moves to a block and runs its phis, which all read before any of them writes.
  void jumpTo(BlockId target) {
    Frame& frame = frames_.back();
    const Instruction* phi = function().blocks[target].code.data();
    frame.next = phi;
    inTransit_.clear();
    for (; phi->op == Op::Phi; ++phi) {
      begin(*phi);
      const auto edge = std::ranges::find(phi->blocks, frame.block) - phi->blocks.begin();
      Value value = peek(phi->args[edge]);
      if (value.origin == Value::kUnassigned) value.origin = Value::kUndefined;
      inTransit_.push_back(value);
    }
    for (const Value value : inTransit_) slot((frame.next++)->dests[0]) = value;
    frame.block = target;
  }

  void call(const Instruction& instruction) {
    const bool isIndirect = instruction.callee.empty();
    const std::string* name =
        isIndirect ? world_.functionAt(word(instruction.args[0])) : &instruction.callee;
    if (name == nullptr) fail("the pointer that is called points to no function");
    const auto args = std::span(instruction.args).subspan(isIndirect ? 1 : 0);
    const auto found = functions_.find(*name);
    if (found == functions_.end()) return callLibrary(*name, args);

    const Function& callee = *found->second;
    const bool isVariadic = callee.signature && callee.signature->named;
    const std::size_t named = callee.parameters.size();
    if (isVariadic ? args.size() < named : args.size() != named)
      fail(fmt::format("the pointer that is called points to {}, which has other parameters",
                       callee.name));
    inTransit_.clear();
    for (const Operand& arg : args.first(named)) inTransit_.push_back(use(arg));
    const auto unnamed = mapped(args.subspan(named), [&](const Operand& arg) {
      return std::pair(word(arg), sizeOf(arg).bytes());
    });
    enter(callee);
    if (isVariadic) storage_.push_back(world_.pack(unnamed));
  }

  void callLibrary(const std::string& name, std::span<const Operand> args) {
    const Word result =
        world_.callLibrary(name, mapped(args, [&](const Operand& arg) { return word(arg); }));
    if (world_.exitStatus()) return exitWith(*world_.exitStatus());
    if (!current_->dests.empty())
      define(Value::plain(
          wrap(result, current_->size,
               typeOf(Operand::of(current_->dests[0])) == Type::Int ? word_ : kWord64)));
  }

  /// Starts a function on the arguments in transit.
  void enter(const Function& callee) {
    if (callee.parameters.size() != inTransit_.size())
      throw InternalError(fmt::format("the interpreter cannot call {}", callee.name));
    if (std::ssize(frames_) >= limits::kCallDepth)
      fail(fmt::format("calls are nested more than {} deep", limits::kCallDepth));
    claim(callee.variables.size() * kValueBytes);
    const std::size_t firstStorage = storage_.size();
    for (const Storage& storage : callee.storage)
      if (storage_.emplace_back(create(ByteMemory::Kind::Frame, storage.name, storage.size)) == 0)
        failForMemory();
    const BlockId entry(0);
    frames_.push_back(
        {&callee, values_.size(), entry, callee.blocks[entry].code.data(), firstStorage});
    values_.resize(values_.size() + callee.variables.size());
    for (std::size_t i = 0; i < callee.parameterSizes.size(); ++i)
      inTransit_[i].word = wrap(inTransit_[i].word, callee.parameterSizes[i]);
    for (std::size_t i = 0; i < inTransit_.size(); ++i) slot(callee.parameters[i]) = inTransit_[i];
  }

  void leave(const std::vector<Operand>& results) {
    if (function().result && results.empty())
      fail(fmt::format("{} ends without returning a value", function().name));
    const Value result = results.empty() ? Value() : use(results[0]);
    if (program_.convention == Convention::Textbook) report(results);
    if (program_.convention == Convention::C && frames_.size() == 1) return exitWith(result.word);

    for (; storage_.size() > frames_.back().firstStorage; storage_.pop_back())
      bytes_.destroy(ByteMemory::Kind::Frame, storage_.back());
    bytesInUse_ -= function().variables.size() * kValueBytes;
    values_.resize(frames_.back().base);
    frames_.pop_back();
    if (frames_.empty()) return;
    current_ = frames_.back().next - 1;
    if (current_->dests.empty()) return;
    if (results.empty() && current_->callee.empty()) fail("the function that is called is void");
    define({wrap(result.word, current_->size), result.origin});
  }

  void report(const std::vector<Operand>& results) {
    if (!context_.report) return;
    for (const Operand& result : results)
      context_.report(fmt::format("returned = {}\n", word(result)));
    for (const VarId var : function().liveOut)
      context_.report(
          fmt::format("{} = {}\n", function().variables[var].name, word(Operand::of(var))));
  }

  // The heap. A region's number is never used again, so a stale pointer finds nothing.

  Value allocate(Word count) {
    if (count <= 0) fail(fmt::format("cannot allocate {}", counted(count, "cell")));
    claim(std::min(count, limits::kRunMemoryBytes) * kValueBytes + kEntryBytes);
    regions_[++regionsMade_] = {std::vector<Value>(count), current_->span};
    return {.origin = regionsMade_};
  }

  Region& regionOf(Value pointer) {
    if (pointer.origin == Value::kPlain) fail("the pointer is null");
    const auto found = regions_.find(pointer.origin);
    if (found == regions_.end()) fail("the pointer's region has already been freed");
    return found->second;
  }

  Value& cellAt(Value pointer) {
    std::vector<Value>& cells = regionOf(pointer).cells;
    if (pointer.word < 0 || pointer.word >= std::ssize(cells))
      fail(fmt::format("offset {} is outside a region of {}", pointer.word,
                       counted(std::ssize(cells), "cell")));
    return cells[pointer.word];
  }

  Value load(Value pointer) {
    const Value value = cellAt(pointer);
    if (value.origin == Value::kUnassigned) fail("the cell is loaded before anything is stored");
    ++counts().loads;
    return value;
  }

  void store(Value pointer, Value value) {
    cellAt(pointer) = value;
    ++counts().stores;
  }

  void release(Value pointer) {
    const Region& region = regionOf(pointer);
    if (pointer.word != 0)
      fail(fmt::format("the freed pointer is at offset {} of its region, not 0", pointer.word));
    bytesInUse_ -= std::ssize(region.cells) * kValueBytes + kEntryBytes;
    regions_.erase(pointer.origin);
  }

  void checkForLeaks() const {
    if (regions_.empty()) return;
    const auto oldest = std::ranges::min_element(regions_, {}, [](auto& r) { return r.first; });
    throw Fault{{oldest->second.span, "the region allocated here is never freed"}};
  }

  // The textbook's memory.

  Value readMemory(Word address) {
    ++counts().loads;
    const auto found = memory_.find(address);
    return Value::plain(found == memory_.end() ? 0 : found->second);
  }

  void writeMemory(Word address, Word value) {
    ++counts().stores;
    if (memory_.insert_or_assign(address, value).second) claim(kEntryBytes);
  }

  // C's memory.

  Word create(ByteMemory::Kind kind, std::string_view name, Word size) {
    return static_cast<Word>(bytes_.create(kind, name, size));
  }

  /// What has no value may be loaded and stored, as when a struct is copied.
  void loadBytes(Word address) {
    const Size size = current_->size;
    const WordSize whole = sizeOf(Operand::of(current_->dests[0]));
    const std::optional<Word> bits = bytes_.load(address, bytesOf(size, whole));
    define(!bits ? Value{.origin = Value::kUndefined}
                 : Value::plain(size == Size::F32 ? singleOf(*bits) : wrap(*bits, size, whole)));
    ++counts().loads;
  }

  void storeBytes(const Instruction& store) {
    const Value value = peek(store.args[1]);
    bytes_.store(word(store.args[0]), bytesOf(store.size, sizeOf(store.args[1])),
                 value.origin < Value::kPlain
                     ? std::nullopt
                     : std::optional(machineBitsOf(value.word, typeOf(store.args[1]))));
    ++counts().stores;
  }

  const Program& program_;
  const RunContext& context_;
  WordSize word_;
  std::unordered_map<std::string_view, const Function*> functions_;

  std::vector<Frame> frames_;
  std::vector<Value> values_;
  std::vector<Value> inTransit_;  // Read, and about to be written: by a copy, phis or a call.
  const Instruction* current_ = nullptr;

  std::unordered_map<std::int64_t, Region> regions_;
  std::int64_t regionsMade_ = 0;
  std::unordered_map<Word, Word> memory_;
  CWorld world_;
  ByteMemory& bytes_ = world_.memory();
  std::vector<Word> storage_;  // The addresses of each frame's storage in turn.

  std::int64_t bytesInUse_ = 0;
  std::optional<int> exitStatus_;
  RunStats stats_;
  RunStats uncounted_;  // The library's.
};

}  // namespace

RunResult interpret(const Program& program, std::span<const Word> arguments,
                    const RunContext& context) {
  return Interpreter(program, context).run(arguments);
}

}  // namespace spillway::ir
