// The register file as tables: names by number, and the order in which a growing K admits them.
#include "core/target/x86/registers.h"

#include "core/base/text.h"
#include "core/machine/target.h"
#include "core/target/common/registers.h"

namespace spillway::target::x86 {
namespace {

using machine::Reg;
using machine::RegClass;

constexpr int kFirstFloat = 16;

constexpr std::array<std::string_view, 33> kNames = {
    "rax",  "rcx",  "rdx",  "rbx",  "rsp",   "rbp",   "rsi",   "rdi",   "r8",    "r9",    "r10",
    "r11",  "r12",  "r13",  "r14",  "r15",   "xmm0",  "xmm1",  "xmm2",  "xmm3",  "xmm4",  "xmm5",
    "xmm6", "xmm7", "xmm8", "xmm9", "xmm10", "xmm11", "xmm12", "xmm13", "xmm14", "xmm15", "flags"};
constexpr std::array<std::string_view, kFirstFloat> kLowHalves = {
    "eax", "ecx", "edx",  "ebx",  "esp",  "ebp",  "esi",  "edi",
    "r8d", "r9d", "r10d", "r11d", "r12d", "r13d", "r14d", "r15d"};
constexpr std::array<std::string_view, kFirstFloat> kLowQuarters = {
    "ax",  "cx",  "dx",   "bx",   "sp",   "bp",   "si",   "di",
    "r8w", "r9w", "r10w", "r11w", "r12w", "r13w", "r14w", "r15w"};
constexpr std::array<std::string_view, kFirstFloat> kLowBytes = {
    "al",  "cl",  "dl",   "bl",   "spl",  "bpl",  "sil",  "dil",
    "r8b", "r9b", "r10b", "r11b", "r12b", "r13b", "r14b", "r15b"};

int numberOf(std::string_view name) {
  return static_cast<int>(std::ranges::find(kNames, name) - kNames.begin());
}

machine::PerClass<std::vector<Reg>> named(std::string_view names) {
  machine::PerClass<std::vector<Reg>> regs;
  for (const std::string_view name : splitWords(names)) {
    const Reg reg(numberOf(name));
    regs[classOf(reg)].push_back(reg);
  }
  return regs;
}

const auto kArguments = named("rdi rsi rdx rcx r8 r9 xmm0 xmm1 xmm2 xmm3 xmm4 xmm5 xmm6 xmm7");
const auto kResults = named("rax rdx xmm0 xmm1");

/// Empty if it finds no room.
std::vector<Piece> placeIn(const machine::PerClass<std::vector<Reg>>& registers,
                           const Argument& argument, Taken& taken) {
  std::vector<Piece> pieces;
  Taken after = taken;
  for (const RegClass cls : classesOf(argument)) {
    if (after.registers[cls] == std::ssize(registers[cls])) return {};
    pieces.push_back({.reg = registers[cls][after.registers[cls]++],
                      .from = static_cast<int>(pieces.size()) * kWordBytes});
  }
  taken = after;
  return pieces;
}

Placement placeArgument(const Argument& argument, Taken& taken) {
  if (std::vector<Piece> pieces = placeIn(kArguments, argument, taken); !pieces.empty())
    return {.pieces = std::move(pieces)};
  const Piece first{.offset = taken.stackBytes};
  taken.stackBytes += roundedUp(argument.record != nullptr ? argument.record->size : 1, kWordBytes);
  return {argument.record != nullptr ? Placement::Way::OnStack : Placement::Way::InPieces, {first}};
}

Placement placeResult(const Argument& result) {
  Taken none;
  std::vector<Piece> pieces = placeIn(kResults, result, none);
  return {pieces.empty() ? Placement::Way::ByAddress : Placement::Way::InPieces, std::move(pieces)};
}

}  // namespace

std::string_view nameOf(Reg reg) { return kNames.at(reg.index); }

RegClass classOf(Reg reg) {
  return reg.index < kFirstFloat || reg == kFlags ? RegClass::Int : RegClass::Float;
}

bool isCalleeSaved(Reg reg) {
  return reg.index == 3 || reg.index == 5 || (reg.index >= 12 && reg.index < kFirstFloat);
}

std::string_view lowPartOf(std::string_view name, int bytes) {
  if (bytes == kWordBytes || numberOf(name) >= kFirstFloat) return name;
  return (bytes == 1 ? kLowBytes : bytes == 2 ? kLowQuarters : kLowHalves)[numberOf(name)];
}

std::vector<RegClass> classesOf(const Argument& argument) {
  const ir::Aggregate* record = argument.record;
  if (record == nullptr) return {machine::classOf(argument.type)};
  if (record->size > ir::Aggregate::kMostInRegisters) return {};
  std::vector classes(roundedUp(record->size, kWordBytes) / kWordBytes, RegClass::Float);
  for (const auto& [offset, bytes, isFloat] : record->leaves)
    if (!isFloat)
      classes[offset / kWordBytes] = classes[(offset + bytes - 1) / kWordBytes] = RegClass::Int;
  // Bit-fields of no width may leave a last word with nothing in it, which is not passed.
  if (std::ranges::all_of(record->leaves,
                          [](const auto& leaf) { return leaf.offset + leaf.bytes <= kWordBytes; }))
    classes.resize(1);
  return classes;
}

const std::vector<Reg>& argumentRegisters(RegClass cls) { return kArguments[cls]; }

const Abi& systemV() {
  static constexpr Abi abi{placeArgument, placeResult, kWordBytes, kR10, kRax};
  return abi;
}

machine::Function emptyFunction(std::optional<int> k) {
  // K takes the first K of each class. Even K = 2 has a callee-saved integer register, and from
  // K = 4 on it has all three that some instruction insists on.
  static const auto candidates = named(
      "rax rbx rcx rdx r12 rsi r13 rdi r14 r8 r15 r9 rbp r10 "
      "xmm0 xmm1 xmm2 xmm3 xmm4 xmm5 xmm6 xmm7 xmm8 xmm9 xmm10 xmm11 xmm12 xmm13 xmm14");
  machine::Function function;
  for (const Reg reg : IdRange<Reg>{kNames.size()})
    function.regs.add({std::string(nameOf(reg)), classOf(reg), machine::RegInfo::Origin::Machine});
  function.flags = kFlags;
  admitRegisters(function, candidates, isCalleeSaved, k, "x86-64");
  return function;
}

}  // namespace spillway::target::x86
