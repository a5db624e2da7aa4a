// The code of each tile of tiles.cpp. Control falls into the next block rather than jump to it.
//
// No instruction reads more than two registers of a class, so K = 2 is enough for any program; but
// where doubles take pairs, those are two pairs.
#include "core/target/riscv/parts.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "core/base/c_text.h"
#include "core/ir/operations.h"
#include "core/machine/target.h"
#include "core/target/common/early_exit.h"
#include "core/target/common/runtime.h"
#include "core/target/common/selector.h"
#include "core/target/common/symbols.h"
#include "core/target/riscv/convention.h"
#include "core/target/riscv/opcodes.h"
#include "core/target/riscv/registers.h"
#include "core/target/riscv/rules.h"

namespace spillway::target::riscv {
namespace {

constexpr int kLeastKForPairs = 4;
constexpr int kCellShift = 3;  // A cell of Bril's heap has room for a double, whatever the word.

/// Whether `li` takes more than the two instructions of a load. It needs only those for a value of
/// 32 bits, and for an immediate that is shifted.
bool isLong(Word value) {
  return value != static_cast<std::int32_t>(value) &&
         !fitsImmediate(value >> std::countr_zero(static_cast<std::uint64_t>(value)));
}

const Opcode& storeResultOn(const Variant& variant) {
  if (variant.forRars) return kStoreResultForRars;
  return variant.word == ir::kWord32 ? kStoreResult32 : kStoreResult64;
}

void refuseDoubles(const ir::Function& function, const Variant& variant, std::optional<int> k) {
  using enum ir::Type;
  if (const auto span = firstIn(function, {Float, Single}); span && variant.forRars)
    throw InputError(
        *span, fmt::format("{} has a {} here, but code for RARS and Ripes can have "
                           "only integers; the environment linux has doubles",
                           function.name, firstIn(function, {Float}) == span ? "double" : "float"));
  if (const auto span = firstIn(function, {Float, Wide});
      span && k.value_or(kLeastKForPairs) < kLeastKForPairs)
    throw InputError(*span, fmt::format("K = {} is too small for {}: on rv32 a {} takes a pair "
                                        "of registers, and an operation reads two pairs, so K must "
                                        "be at least {}",
                                        *k, function.name,
                                        firstIn(function, {Float}) == span ? "double" : "long long",
                                        kLeastKForPairs));
}

class RiscvSelector final : public Selector {
 public:
  RiscvSelector(const ir::Function& source, ir::Convention convention, machine::Function machine,
                const Variant& variant)
      : Selector(source, convention, std::move(machine), abiOf(variant),
                 {&kJump, &kCheckPositive, &kCheckNotNull, &kCheckCharacter,
                  &storeResultOn(variant), &kCheckFits32, &kCallThrough},
                 symbolsFor(convention, variant)),
        variant_(variant),
        word_(variant.word) {}

 private:
  void select(const ir::Instruction& in) override {
    if (selectShared(in)) return;
    const Operands dests = variables(in.dests);
    switch (in.op) {
      case Op::Div:
        return in.size == ir::Size::I32 ? divide(in, kDivw, kCheckedDivw)
                                        : divide(in, kDiv, kCheckedDiv);
      case Op::Rem: return divide(in, kRem, kCheckedRem);
      case Op::DivUnsigned: return divide(in, kDivu, kCheckedDivu);
      case Op::RemUnsigned: return divide(in, kRemu, kCheckedRemu);
      case Op::AddTrap: return trap(in, kAddTrap);
      case Op::SubTrap: return trap(in, kSubTrap);
      case Op::MulTrap: return trap(in, kMulTrap);
      case Op::PtrAdd: return addToPointer(dests[0], in.args[0], in.args[1]);
      case Op::LoadBytes:
      case Op::Load: {
        const auto [base, offset] = baseAndOffset();
        return load(dests[0], base, offset, in.size);
      }
      case Op::StoreBytes:
      case Op::Store: {
        const auto [base, offset] = baseAndOffset();
        return store(read(in.args[1]), base, offset, in.size);
      }
      case Op::ReadMemory: return load(dests[0], locateWord(in.args[0], in.args[1]), 0, in.size);
      case Op::WriteMemory: {
        const Operand address = locateWord(in.args[0], in.args[1]);
        return store(read(in.args[2]), address, 0, in.size);
      }
      case Op::GlobalAddress:
      case Op::FunctionAddress:
        return code_.add(kGlobalAddress, dests, {code_.symbol(symbols_.of(in))});
      case Op::ExternalAddress:
        return code_.add(kExternalAddress, dests, {code_.symbol(symbols_.of(in))});
      case Op::FrameAddress: return locate(dests[0], static_cast<int>(in.args[0].value));
      case Op::VaStart: return startList(read(in.args[0]));
      case Op::VaArg: return takeFromList(dests[0], read(in.args[0]), in.signature->at(0));
      case Op::Printf: return printFormatted(in);
      case Op::Branch: return branch(in);
      default: return computeInSize(in);
    }
  }

  // Arithmetic.

  void constant(Operand dest, Word value) override {
    if (isFloat(dest) && isSingle(dest))
      return value == 0 ? code_.add(kBitsToSingle, {dest}, {Operand::of(kZero)})
                        : code_.add(kLiSingle, {dest}, {Operand::number(value)});
    if (isFloat(dest) && value == 0) return code_.add(kFloatZero, {dest}, {});
    if (source_.optimised && !variant_.hasPairs() && (isFloat(dest) || isLong(value)))
      return code_.add(isFloat(dest) ? kLoadFloatLiteral : kLoadLiteral, {dest},
                       {code_.symbol(fmt::format("={}", value))});
    if (!code_.isPair(dest))
      return code_.add(isFloat(dest) ? kLiFloat : kLi, {dest}, {Operand::number(value)});
    const Operands halves = code_.words({dest});
    code_.add(kLi, {halves[0]}, {Operand::number(word_.wrap(value))});
    code_.add(kLi, {halves[1]}, {Operand::number(value >> word_.bits)});
  }

  void wrap(Operand dest, Operand value, ir::Size size) override {
    if (size == ir::Size::I32) return code_.add(kSextw, {dest}, {value});
    if (size == ir::Size::U8) return code_.add(kAndi, {dest}, {value, Operand::number(UINT8_MAX)});
    code_.add(hasSign(size) ? kExtendSign : kExtendZero, {dest},
              {value, Operand::number(word_.bits - 8 * bytesOf(size))});
  }

  void computeInSize(const ir::Instruction& in) {
    const Operand dest = variable(in.dests[0]);
    if (isSingle(dest) || (in.args[0].isVar() && isSingle(variable(in.args[0].var))))
      return computeOnSingles(in);
    const bool is32Bits = in.size == ir::Size::I32;
    if (in.op == Op::Mul && takesLiteral()) {
      const int literal =
          in.args[1].isVar() || !select::isPowerOfTwo().holds(in.args[1].value) ? 0 : 1;
      const Word count = std::countr_zero(static_cast<std::uint64_t>(in.args[literal].value));
      return computeInSize({.op = Op::Shl,
                            .dests = in.dests,
                            .args = {in.args[1 - literal], ir::Operand::literal(count)},
                            .size = in.size});
    }
    if (is32Bits && in.op != Op::Shl) return compute(in.op, dest, in.args, kRulesOf32Bits);
    if (is32Bits && takesLiteral() && !in.args[1].isVar() && in.args[1].value >= 0 &&
        in.args[1].value < 32)
      return code_.add(kSlliw, {dest}, {read(in.args[0]), Operand::number(in.args[1].value)});
    compute(in.op, dest, in.args);
    fitToSize(in);
  }

  void computeOnSingles(const ir::Instruction& in) {
    const Opcode* row = ruleFor(in.op, kSingleRules).onRegisters;
    if (variant_.hasPairs())
      row = row == &kLongToSingle ? &kWordToSingle : row == &kSingleToLong ? &kSingleToWord : row;
    code_.add(*row, code_.words(variables(in.dests)), code_.words(copyable(in.args)));
  }

  void moveBits(Operand dest, Operand value) override {
    code_.add(!isFloat(dest)   ? kFloatToBits
              : isSingle(dest) ? kBitsToSingle
                               : kBitsToFloat,
              {dest}, {value});
  }

  void computeOnPairs(Op op, Operand dest, const std::vector<ir::Operand>& args) {
    const Operands defs = code_.words({dest});
    const Operands uses = code_.words(copyable(args));
    const bool differs = std::ranges::count(kPairRules, op, &Rule::op) > 0;
    code_.add(*(differs ? ruleFor(op, kPairRules) : ruleFor(op, kRules)).onRegisters, defs, uses);
  }

  void compute(Op op, Operand dest, std::vector<ir::Operand> args,
               std::span<const Rule> rules = kRules) {
    if (code_.isPair(dest) || (args[0].isVar() && code_.isPair(variable(args[0].var))))
      return computeOnPairs(op, dest, args);
    if (args.size() == 1)
      return code_.add(*ruleFor(op, rules).onRegisters, {dest}, {read(args[0])});
    if (ir::commutes(op) && !args[0].isVar()) std::swap(args[0], args[1]);
    const bool isLiteral = !args[1].isVar() && takesLiteral();
    if (isLiteral) favourImmediate(op, args[1].value, word_);
    if (source_.optimised && (op == Op::Eq || op == Op::Ne) && isLiteral && args[1].value == 0)
      return code_.add(op == Op::Eq ? kSeqz : kSnez, {dest}, {read(args[0])});

    const Rule& rule = ruleFor(op, rules);
    if (rule.withImmediate && isLiteral && fitsImmediate(args[1].value))
      code_.add(*rule.withImmediate, {dest}, {read(args[0]), Operand::number(args[1].value)});
    else
      code_.add(*rule.onRegisters, {dest}, {read(args[0]), read(args[1])});
  }

  void divide(const ir::Instruction& in, const Opcode& plain, const Opcode& checked) {
    const bool mayBeZero =
        in.divisor == ir::Instruction::Divisor::Any && constantOf(in.args[1]).value_or(0) == 0;
    Operands uses = {read(in.args[0]), read(in.args[1])};
    if (mayBeZero) uses.push_back(code_.symbol(runtime::kDivisionByZero));
    code_.add(mayBeZero ? checked : plain, variables(in.dests), uses);
  }

  void trap(const ir::Instruction& in, const Opcode& opcode) {
    if (in.size != ir::Size::Word) {
      compute(ir::wrapping(in.op), variable(in.dests[0]), in.args);
      return fitToSize(in);
    }
    Operands uses = {read(in.args[0]), read(in.args[1]), code_.symbol(runtime::kOverflow)};
    if (in.op == Op::MulTrap) uses.push_back(Operand::number(word_.bits - 1));
    code_.add(opcode, variables(in.dests), uses);
  }

  // Memory and printing.

  void addToPointer(Operand dest, const ir::Operand& pointer, const ir::Operand& cells) {
    if (takesLiteral())
      return compute(Op::Add, dest,
                     {pointer, ir::Operand::literal(
                                   word_.wrap(word_.withoutSign(cells.value) << kCellShift))});
    const Operand offset = code_.temporary("offset");
    code_.add(kSlli, {offset}, {read(cells), Operand::number(kCellShift)});
    code_.add(kAdd, {dest}, {read(pointer), offset});
  }

  std::pair<Operand, Word> baseAndOffset() {
    const Address found = address();
    return {read(found.base.value()), found.displacement};
  }

  /// The machine's address of the textbook's M[base + offset].
  Operand locateWord(const ir::Operand& base, const ir::Operand& offset) {
    const bool hasOffset = offset.isVar() || offset.value != 0;
    const Operand index = hasOffset ? code_.temporary("index") : read(base);
    if (hasOffset) compute(Op::Add, index, {base, offset});
    const Operand address = code_.temporary("address");
    code_.add(
        variant_.forRars ? kLocateWordForRars : kLocateWord, {address},
        {index, code_.symbol(runtime::kBadAddress), Operand::number(word_ == ir::kWord32 ? 2 : 3)});
    return address;
  }

  /// A pair is loaded and stored a word at a time.
  void load(Operand dest, Operand base, Word offset, ir::Size size) override {
    const Opcode& ofWord = isFloat(dest) ? kFld : word_ == ir::kWord32 ? kLw : kLd;
    const Opcode& opcode = *ir::BySize<const Opcode*>{
        {&ofWord, &kLb, &kLbu, &kLh, &kLhu, &kLw, &kLwu, isFloat(dest) ? &kFlw : &kLw}}[size];
    for (const Operand half : code_.words({dest}))
      code_.add(opcode, {half},
                {base, Operand::number(std::exchange(offset, offset + word_.bytes()))});
  }

  void store(Operand value, Operand base, Word offset, ir::Size size) override {
    const Opcode& ofWord = isFloat(value) ? kFsd : word_ == ir::kWord32 ? kSw : kSd;
    const Opcode& opcode = *ir::BySize<const Opcode*>{
        {&ofWord, &kSb, &kSb, &kSh, &kSh, &kSw, &kSw, isFloat(value) ? &kFsw : &kSw}}[size];
    for (const Operand half : code_.words({value}))
      code_.add(opcode, {},
                {half, base, Operand::number(std::exchange(offset, offset + word_.bytes()))});
  }

  void locate(Operand dest, int storage) override {
    code_.add(kFrameAddress, {dest},
              {code_.symbol(code_.function.storage[storage].name), Operand::number(storage)});
  }

  void printFormatted(const ir::Instruction& in) {
    Operands arguments = copyable(in.args);
    for (Operand& argument : arguments) {
      if (!isFloat(argument)) continue;
      const Operand bits = code_.temporary("bits");
      code_.add(kFloatToPrint, {bits}, {std::exchange(argument, bits)});
    }
    arguments.insert(arguments.begin(), code_.temporary("format"));
    code_.add(kTextAddress, {arguments[0]}, {code_.symbol(stringLiteral(in.text))});
    callRuntime(runtime::kPrintf, arguments, resultOf(in), {.named = 1});
  }

  // Unnamed arguments. The prologue makes them one array, and a `va_list` points into that.

  void saveUnnamedArguments() override {
    for (int i = named_.registers[RegClass::Int]; i < kArgumentRegisters; ++i)
      code_.function.unnamedArguments.push_back(argumentRegister(RegClass::Int, i));
  }

  void startList(Operand list) {
    const Word saved = std::ssize(code_.function.unnamedArguments) * word_.bytes();
    const Operand first = code_.temporary("first");
    code_.add(kLocateParameter, {first}, {Operand::number(named_.stackBytes - saved)});
    store(first, list, 0, ir::Size::Word);
  }

  /// The convention, asked about a second argument, says how it is aligned and how large it is.
  void takeFromList(Operand dest, Operand list, const ir::Aggregate* record) {
    Taken taken{{{1, 0}}};
    const Placement place = abiOf(variant_).placeArgument({typeOf(dest), record, false}, taken);
    const Operand at = code_.temporary("argument");
    const Operand next = code_.temporary("next");
    load(at, list, 0, ir::Size::Word);
    if (place.pieces[0].reg != argumentRegister(RegClass::Int, 1)) {
      code_.add(kAddi, {at}, {at, Operand::number(2 * word_.bytes() - 1)});
      code_.add(kAndi, {at}, {at, Operand::number(Word{-2} * word_.bytes())});
    }
    code_.add(kAddi, {next}, {at, Operand::number(std::ssize(place.pieces) * word_.bytes())});
    store(next, list, 0, ir::Size::Word);
    if (record != nullptr && place.way == Placement::Way::InPieces) return code_.copy({dest}, {at});
    load(dest, at, 0, ir::Size::Word);
  }

  // Control.

  void branch(const ir::Instruction& in) {
    BlockId yes = blockFor(in.blocks[0]);
    BlockId no = blockFor(in.blocks[1]);
    if (yes == no) return jump(yes);
    code_.function.blocks[code_.block].successors = {yes, no};

    auto [test, left, right, negated] = comparison();
    if (takesLiteral()) favourZero(test, right.value);
    if (negated) std::swap(yes, no);

    const BranchRule& rule = ruleFor(test, kBranchRules);
    const Operand a = read(left);
    const Operand b = read(right);
    if (isNext(no))
      code_.add(rule.whenTrue->orFall, {}, {a, b, label(yes)});
    else if (isNext(yes))
      code_.add(rule.whenFalse->orFall, {}, {a, b, label(no)});
    else
      code_.add(rule.whenTrue->orJump, {}, {a, b, label(yes), label(no)});
  }

  Operand read(const ir::Operand& operand) override {
    return !operand.isVar() && operand.value == 0 ? Operand::of(kZero) : copyable(operand);
  }

  Variant variant_;
  ir::WordSize word_;
};

}  // namespace

machine::Function select(const ir::Function& function, ir::Convention convention,
                         const Variant& variant, std::optional<int> k,
                         const select::Request* request) {
  machine::Function machine;
  addMachineRegisters(machine, variant, k);
  if (variant.hasPairs()) refuseDoubles(function, variant, k);
  machine = RiscvSelector(function, convention, std::move(machine), variant)
                .run(tilesFor(variant.word, function.optimised), function.optimised, request);
  if (function.optimised) prepareEarlyExits(machine, {{&kMove, &kFloatMove}});
  return machine;
}

}  // namespace spillway::target::riscv
