// RISC-V's part in assembling: pseudo-instructions in the first pass, and decoding in the second.
#include "core/sim/riscv/assembler.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/libc/libc.h"
#include "core/sim/riscv/decoder.h"
#include "core/sim/riscv/syntax.h"

namespace spillway::sim::riscv {
namespace {

using System = Platform::System;

class RiscvAssembler final : public Assembler {
 public:
  RiscvAssembler(Code& code, const Platform& platform)
      : Assembler({.arguments = kArgumentRegisters,
                   .results = kResultRegisters,
                   .alignsData = platform.system == System::Rars,
                   .dataBase = platform.system == System::Rars ? 0x1001'0000U : 0x1000'0000U,
                   .startOfMemory = platform.hasLowMemory ? 0 : kLowestData,
                   .endOfMemory = platform.isClassroom() ? 0x8000'0000 : 0,
                   .entry = platform.entry}),
        code_(code),
        platform_(platform) {}

  /// RV32's run-time library has a heap of its own, which notices nothing. The simulator's is used
  /// in its place.
  void replaceHeap(const Image& image) {
    for (int function = 0; const std::string_view name : Libc::functionNames()) {
      const int entry = image.libcEntries[function++];
      if (name != "calloc" && name != "realloc" && name != "free") continue;
      for (const std::string_view prefix : {"", "spillway."})
        if (const std::optional<Location> label = find(fmt::format("{}{}", prefix, name));
            label && label->section && label->section->isLibrary && indexOf(*label) != entry)
          code_.instructions[indexOf(*label)] = {.op = Op::Jal, .immediate = entry};
    }
  }

 private:
  std::optional<int> registerNumber(std::string_view name) const override {
    return registerNamed(name);
  }

  std::vector<Statement> expand(Statement statement, Site& site) override {
    makeHighPartAbsolute(statement);
    const std::string& mnemonic = statement.mnemonic;
    site.moves = mnemonic == "mv" || mnemonic == "fmv.d" || mnemonic == "fmv.s" ? 1 : 0;
    // RARS has no sections to set the library apart, but only the program's code names its lines.
    if (platform_.isClassroom()) site.own = statement.comment.find("line ") != std::string::npos;
    // The linker defines this for the start-up. No instruction here is made to depend on it.
    std::ranges::replace(statement.operands, "__global_pointer$", "0");
    const std::vector<std::string>& operands = statement.operands;
    const bool loadsNumber =
        operands.size() == 2 && (mnemonic == "li" || (mnemonic == "la" && valueOf(operands[1])));
    const std::string expansion =
        loadsNumber ? expandNumber(statement) : expandPseudo(mnemonic, operands, platform_.bits);
    std::vector<Statement> reals;
    for (const std::string_view real : splitWords(expansion, "\n"))
      reals.push_back(parseStatement(real, statement.line));
    if (reals.empty()) reals.push_back(std::move(statement));
    return reals;
  }

  std::string expandNumber(const Statement& statement) const {
    const std::string& number = statement.operands[1];
    if (registerNamed(number))
      reject(statement.line, fmt::format("expected a number, not the register {}", number));
    const std::int64_t value = constant(number);
    if (platform_.bits == 32 && (value < INT32_MIN || value > UINT32_MAX))
      reject(statement.line, fmt::format("{} does not fit in 32 bits", number));
    return expandLoadImmediate(statement.operands[0], value, platform_.bits);
  }

  // Addresses are small here, so `lui` and %lo do what `auipc` and %pcrel_lo do on a real machine.
  void makeHighPartAbsolute(Statement& statement) {
    if (statement.mnemonic != "auipc" || statement.operands.empty()) return;
    std::string& operand = statement.operands.back();
    const bool isIndirect = operand.starts_with("%got_pcrel_hi(");
    if (!(isIndirect || operand.starts_with("%pcrel_hi(")) || !operand.ends_with(')')) return;
    const std::size_t start = operand.find('(') + 1;
    std::string address = operand.substr(start, operand.size() - start - 1);
    if (isIndirect) address = pointerTo(address, platform_.bits / 8);
    statement.mnemonic = "lui";
    operand = "%hi(" + address + ")";
    highParts_[{here().section, here().offset}] = std::move(address);
  }

  Statement withLowPartAbsolute(Statement statement) {
    constexpr std::string_view kOpening = "%pcrel_lo(";
    std::string& operand = statement.operands.back();
    const std::size_t close = std::min(operand.find(')'), operand.size());
    const std::string name = operand.substr(kOpening.size(), close - kOpening.size());
    const Location label = lookUp(name, {});
    const auto high = highParts_.find({label.section, label.offset});
    if (high == highParts_.end())
      reject(statement.line, fmt::format("'{}' does not label an auipc of %pcrel_hi", name));
    operand = "%lo(" + high->second + operand.substr(close);
    return statement;
  }

  /// A function that is missing is a fault only if it is called.
  Instruction callToUndefined(const Statement& statement, int index) {
    const std::string& name = statement.operands[1];
    if (statement.mnemonic != "jal.far") noteUndefined(name);
    Instruction call = riscv::decode({statement.line, {}, "jal", {statement.operands[0], "0"}},
                                     addressOf(index), {}, platform_.bits);
    call.op = Op::CallUndefined;
    call.immediate = static_cast<int>(code_.undefinedFunctions.size());
    code_.undefinedFunctions.push_back(name);
    return call;
  }

  bool isUndefined(std::string_view operand) const {
    if (operand.ends_with("@plt")) operand.remove_suffix(4);
    return !operand.empty() && operand != "." && !(operand[0] >= '0' && operand[0] <= '9') &&
           std::ranges::all_of(operand, isNameCharacter) && !find(operand);
  }

  Instruction decodeAt(int index, const Statement& statement, const Image& image) {
    const std::vector<std::string>& operands = statement.operands;
    if (!operands.empty() && operands.back().starts_with("%pcrel_lo("))
      return decodeAt(index, withLowPartAbsolute(statement), image);
    if ((statement.mnemonic == "jal" || statement.mnemonic == "jal.far") && operands.size() == 2 &&
        isUndefined(operands[1]))
      return callToUndefined(statement, index);
    const std::size_t known = image.undefined.size();
    try {
      return riscv::decode(statement, addressOf(index), addressesAt(addressOf(index)),
                           platform_.bits);
    } catch (const InputError&) {
      if (image.undefined.size() == known) throw;
      // No linker could put an address here.
      const Form* form = formOf(statement.mnemonic, platform_.bits);
      reject(statement.line,
             fmt::format("there is no {} '{}'", isBranch(form->op) ? "label" : "symbol",
                         image.undefined.back().name));
    }
  }

  void decode(int index, const Statement& statement, Image& image) override {
    code_.instructions.resize(image.sites.size());
    Instruction& in = code_.instructions[index] = decodeAt(index, statement, image);
    if ((in.op == Op::Jal || isBranch(in.op)) && in.immediate >= std::ssize(image.sites))
      reject(statement.line, fmt::format("'{}' is not an instruction", statement.operands.back()));
    in.work = workOf(in.op);

    Site& site = image.sites[index];
    site.loads = isLoad(in.op) ? 1 : 0;
    site.stores = isStore(in.op) ? 1 : 0;
    site.spillLoads = image.remarks[index].isSpill ? site.loads : 0;
    site.spillStores = image.remarks[index].isSpill ? site.stores : 0;
    site.multiplies = isMultiply(in.op) ? 1 : 0;
  }

  Code& code_;
  const Platform& platform_;
  std::map<std::pair<const Section*, std::uint64_t>, std::string> highParts_;  // Of each auipc.
};

}  // namespace

Assembled assemble(std::string_view text, const Platform& platform) {
  Assembled result{.memory = Memory(platform.bits / 8)};
  RiscvAssembler assembler(result.code, platform);
  result.image = assembler.assemble(text, result.memory);
  if (platform.isClassroom())
    result.code.instructions[result.image.endOfText] = {.op = Op::Halt};
  else if (platform.bits == 32 && !platform.entry.empty())
    assembler.replaceHeap(result.image);
  for (int function = 0; const int entry : result.image.libcEntries)
    result.code.instructions[entry] = {.op = Op::CallLibc, .immediate = function++};
  return result;
}

}  // namespace spillway::sim::riscv
