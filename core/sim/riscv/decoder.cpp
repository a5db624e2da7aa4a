// Reads each operand as the letter in the instruction's form says (see isa.h).
#include "core/sim/riscv/decoder.h"

#include <fmt/format.h>

namespace spillway::sim::riscv {
namespace {

constexpr std::int64_t kJumpReach = 1 << 20;

struct OperandReader {
  int line;
  Address address;
  const SymbolValues& valueOf;
  int bits;
  bool hasPairs;  // In place of floating-point registers.

  void read(char letter, std::string_view text, Instruction& into) const {
    const bool isDouble = letter >= 'A' && letter <= 'Z';
    const bool isFloat = isDouble && !hasPairs;
    if (isDouble && hasPairs) {
      const bool isSingle = into.op == Op::FcvtToSingle     ? letter == 'D'
                            : into.op == Op::FcvtFromSingle ? letter == 'S'
                                                            : into.single;
      (isSingle ? into.singles : into.pairs) |= 1 << std::string_view("DSTR").find(letter);
      if (!isSingle && reg(text, false) % 2 != 0) into.op = Op::OddPair;
    }
    switch (letter) {
      case 'd':
      case 'D': into.rd = reg(text, isFloat); break;
      case 's':
      case 'S': into.rs1 = reg(text, isFloat); break;
      case 't':
      case 'T': into.rs2 = reg(text, isFloat); break;
      case 'R': into.rs3 = reg(text, isFloat); break;
      case 'i': into.immediate = immediate(text, -2048, 2047); break;
      case 'u': into.immediate = immediate(text, 0, 0xFFFFF) << 12; break;
      case 'h': into.immediate = immediate(text, 0, 63); break;
      case 'w': into.immediate = immediate(text, 0, 31); break;
      case 'm': readMemory(text, into); break;
      case 'c': into.csr = csr(text); break;
      case 'r': into.rounding = rounding(text); break;
      default: into.immediate = target(text, /*anyDistance=*/letter == 'f');
    }
  }

  Register reg(std::string_view text, bool isFloat) const {
    const std::optional<Register> found = registerNamed(text);
    if (!found || (*found >= kFirstFloat) != isFloat) {
      reject(line, fmt::format("'{}' is not {} register", text,
                               isFloat ? "a floating-point" : "an integer"));
    }
    return *found;
  }

  std::int32_t immediate(std::string_view text, int least, int most) const {
    if (registerNamed(text))
      reject(line, fmt::format("expected a number, not the register {}", text));
    std::int64_t value = evaluate(text, line, valueOf);
    if (value >> 32 == 0) value = static_cast<std::int32_t>(value);  // 0xffffffff is -1.
    if (value < least || value > most)
      reject(line, fmt::format("the immediate {} is not between {} and {}", value, least, most));
    return static_cast<std::int32_t>(value);
  }

  void readMemory(std::string_view text, Instruction& into) const {
    const std::size_t open = text.rfind('(');
    if (open == std::string_view::npos || !text.ends_with(')'))
      reject(line, fmt::format("expected offset(register), not '{}'", text));
    into.rs1 = reg(text.substr(open + 1, text.size() - open - 2), false);
    if (open > 0) into.immediate = immediate(text.substr(0, open), -2048, 2047);
  }

  Rounding rounding(std::string_view text) const {
    if (text == "dyn") return Rounding::Dynamic;
    constexpr std::array<std::string_view, 5> kModes = {"rne", "rtz", "rdn", "rup", "rmm"};
    const auto mode = std::ranges::find(kModes, text);
    if (mode == kModes.end()) reject(line, fmt::format("'{}' is not a rounding mode", text));
    return static_cast<Rounding>(mode - kModes.begin());
  }

  /// The clock ticks once a cycle, so `time` is `cycle`.
  Csr csr(std::string_view text) const {
    struct Row {
      std::string_view name;
      int number;
      Csr csr;
    };
    constexpr auto kRows = std::to_array<Row>({{"fflags", 1, Csr::Fflags},
                                               {"frm", 2, Csr::Frm},
                                               {"fcsr", 3, Csr::Fcsr},
                                               {"cycle", 0xC00, Csr::Cycle},
                                               {"time", 0xC01, Csr::Cycle},
                                               {"instret", 0xC02, Csr::Instret},
                                               {"cycleh", 0xC80, Csr::CycleHigh},
                                               {"timeh", 0xC81, Csr::CycleHigh},
                                               {"instreth", 0xC82, Csr::InstretHigh}});
    const bool isNumber = !text.empty() && text[0] >= '0' && text[0] <= '9';
    for (const Row& row : kRows)
      if (isNumber ? evaluate(text, line, valueOf) == row.number : text == row.name) return row.csr;
    reject(line, fmt::format("the simulator has no control register '{}': it has those of "
                             "floating point and the counters, but no traps or interrupts",
                             text));
  }

  /// A plain number is a distance in bytes. A conditional branch reaches as far as a jump, because
  /// the assembler makes it one at need.
  std::int32_t target(std::string_view text, bool anyDistance) const {
    Address from = address;
    Address to = evaluate(text, line, [&](std::string_view name) {
      from = 0;
      return valueOf(name);
    });
    to += from;
    const auto distance = static_cast<std::int64_t>(to - address);
    if (to < kCodeBase || to > INT32_MAX || to % kInstructionBytes != 0)
      reject(line, fmt::format("'{}' is not an instruction", text));
    if (!anyDistance && (distance < -kJumpReach || distance >= kJumpReach))
      reject(line, fmt::format("'{}' is more than 1 MiB away", text));
    return static_cast<std::int32_t>((to - kCodeBase) / kInstructionBytes);
  }
};

}  // namespace

Instruction decode(const Statement& statement, Address address, const SymbolValues& valueOf,
                   int bits) {
  const std::string& mnemonic = statement.mnemonic;
  const Form* form = formOf(mnemonic, bits);
  if (!form && formOf(mnemonic, 64))
    reject(statement.line, fmt::format("RV32 has no instruction '{}'", mnemonic));
  if (!form && !isPseudo(mnemonic))
    reject(statement.line, fmt::format("unknown instruction '{}'", mnemonic));
  const std::size_t given = statement.operands.size();
  const std::size_t most = form ? form->operands.size() : 0;
  if (!form || (given != most && !(form->operands.ends_with('r') && given == most - 1)))
    reject(statement.line, fmt::format("wrong number of operands for '{}'", mnemonic));

  // By Zfinx and Zdinx, floating-point arithmetic names integer registers.
  const auto isFloat = [](const std::string& text) { return registerNamed(text) >= kFirstFloat; };
  const bool hasPairs = bits == 32 && form->op >= Op::Fadd && form->op <= Op::FcvtFromSingle &&
                        std::ranges::none_of(statement.operands, isFloat);
  Instruction instruction{.op = form->op, .single = form->single};
  const OperandReader reader{statement.line, address, valueOf, bits, hasPairs};
  for (std::size_t i = 0; i < given; ++i)
    reader.read(form->operands[i], statement.operands[i], instruction);
  if (instruction.rd == kZero) instruction.rd = kNowhere;
  return instruction;
}

}  // namespace spillway::sim::riscv
