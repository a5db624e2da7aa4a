// One table says which operands each mnemonic takes, and what it reads and writes. Decoding checks
// an instruction against its row, and notes from the row what the clock must wait for.
#include "core/sim/x86/assembler.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/sim/x86/operands.h"

namespace spillway::sim::x86 {
namespace {

struct Row {
  Op op;
  // A word for each form, with a letter for each operand in Intel's order: r a register, x an xmm
  // register, m memory, i an immediate, c the register cl, and l a label. The form - has none.
  std::string_view forms;
  // What it reads and writes: d the first operand, s the second, f the flags, and the registers
  // a rax, x rdx and p rsp.
  std::string_view reads;
  std::string_view writes;
  Work work = Work::Alu;
  int sourceBytes = 0;  // If that is not the size of the first operand.
  int floatBytes = 0;   // Of a first operand that is a float, if its register does not say.
};

constexpr int kOwnSize = -1;  // The source says how large it is.
constexpr Row kCallThrough{Op::CallThrough, "r", "dp", "", Work::Branch};

constexpr Row kImulWide{Op::ImulWide, "r m", "da", "ax", Work::Mul};
constexpr Row kJumpThrough{Op::JumpThrough, "r", "d", "", Work::Branch};
constexpr std::string_view kInTable = "@GOTPCREL";
constexpr std::string_view kTwo = "rr rm mr ri mi";
constexpr std::string_view kShift = "ri mi rc mc";
constexpr std::string_view kSse = "xx xm";

/// By Intel's mnemonics, and by those of AT&T's that are more than a suffix away.
const std::map<std::string_view, Row> kRows = {
    {"mov", {Op::Mov, "rr rm mr ri mi xr rx", "s", "d"}},
    {"movabs", {Op::Mov, "ri", "s", "d"}},
    {"movzx", {Op::Mov, "rr rm", "s", "d", Work::Alu, kOwnSize}},
    {"movzw", {Op::Mov, "rr rm", "s", "d", Work::Alu, 2}},
    {"movzb", {Op::Mov, "rr rm", "s", "d", Work::Alu, 1}},
    {"movsx", {Op::Movsx, "rr rm", "s", "d", Work::Alu, kOwnSize}},
    {"movsw", {Op::Movsx, "rr rm", "s", "d", Work::Alu, 2}},
    {"movsb", {Op::Movsx, "rr rm", "s", "d", Work::Alu, 1}},
    {"movsxd", {Op::Movsx, "rr rm", "s", "d", Work::Alu, 4}},
    {"movsl", {Op::Movsx, "rr rm", "s", "d", Work::Alu, 4}},
    {"lea", {Op::Lea, "rm", "", "d"}},
    {"push", {Op::Push, "r i", "dp", "p", Work::Store}},
    {"pop", {Op::Pop, "r", "p", "dp", Work::Load}},
    {"add", {Op::Add, kTwo, "ds", "df"}},
    {"sub", {Op::Sub, kTwo, "ds", "df"}},
    {"and", {Op::And, kTwo, "ds", "df"}},
    {"or", {Op::Or, kTwo, "ds", "df"}},
    {"xor", {Op::Xor, kTwo, "ds", "df"}},
    {"cmp", {Op::Cmp, kTwo, "ds", "f"}},
    {"test", {Op::Test, kTwo, "ds", "f"}},
    {"neg", {Op::Neg, "r m", "d", "df"}},
    {"not", {Op::Not, "r m", "d", "d"}},
    {"sal", {Op::Shl, kShift, "ds", "df", Work::Alu, 1}},
    {"shl", {Op::Shl, kShift, "ds", "df", Work::Alu, 1}},
    {"shr", {Op::Shr, kShift, "ds", "df", Work::Alu, 1}},
    {"sar", {Op::Sar, kShift, "ds", "df", Work::Alu, 1}},
    {"btc", {Op::Btc, "ri mi", "d", "df", Work::Alu, 1}},
    {"btr", {Op::Btr, "ri mi", "d", "df", Work::Alu, 1}},
    {"imul", {Op::Imul, "rr rm rri rmi", "ds", "df", Work::Mul}},
    {"mul", {Op::MulWide, "r m", "da", "ax", Work::Mul}},
    {"cqo", {Op::Cqo, "-", "a", "x"}},
    {"cqto", {Op::Cqo, "-", "a", "x"}},
    {"idiv", {Op::Idiv, "r m", "dax", "ax", Work::Div}},
    {"div", {Op::Div, "r m", "dax", "ax", Work::Div}},
    {"set", {Op::Set, "r m", "f", "d"}},
    {"cmov", {Op::MoveIf, "rr rm", "dsf", "d"}},
    {"j", {Op::JumpIf, "l", "f", "", Work::Branch}},
    {"jmp", {Op::Jump, "l", "", "", Work::Branch}},
    {"call", {Op::Call, "l", "p", "", Work::Branch}},
    {"ret", {Op::Ret, "-", "p", "", Work::Branch}},
    {"nop", {Op::Nop, "-", "", ""}},
    {"ud2", {Op::Trap, "-", "", ""}},
    {"movsd", {Op::Mov, "xx xm mx", "s", "d"}},
    {"movapd", {Op::Mov, "xx", "s", "d"}},
    {"xorpd", {Op::Xorpd, "xx", "ds", "d"}},
    {"addsd", {Op::Fadd, kSse, "ds", "d", Work::FAdd}},
    {"subsd", {Op::Fsub, kSse, "ds", "d", Work::FAdd}},
    {"mulsd", {Op::Fmul, kSse, "ds", "d", Work::FMul}},
    {"divsd", {Op::Fdiv, kSse, "ds", "d", Work::FDiv}},
    {"sqrtsd", {Op::Fsqrt, kSse, "s", "d", Work::FDiv}},
    {"ucomisd", {Op::Ucomi, kSse, "ds", "f", Work::FAdd}},
    {"cvtsi2sd", {Op::FromInteger, "xr xm", "s", "d", Work::FAdd}},
    {"cvttsd2si", {Op::ToInteger, "rx rm", "s", "d", Work::FAdd}},
    {"movss", {Op::Mov, "xm mx", "s", "d", Work::Alu, 4, 4}},
    {"addss", {Op::Fadd, kSse, "ds", "d", Work::FAdd, 4, 4}},
    {"subss", {Op::Fsub, kSse, "ds", "d", Work::FAdd, 4, 4}},
    {"mulss", {Op::Fmul, kSse, "ds", "d", Work::FMul, 4, 4}},
    {"divss", {Op::Fdiv, kSse, "ds", "d", Work::FDiv, 4, 4}},
    {"sqrtss", {Op::Fsqrt, kSse, "s", "d", Work::FDiv, 4, 4}},
    {"ucomiss", {Op::Ucomi, kSse, "ds", "f", Work::FAdd, 4, 4}},
    {"cvtsi2ss", {Op::FromInteger, "xr xm", "s", "d", Work::FAdd, 8, 4}},
    {"cvttss2si", {Op::ToInteger, "rx rm", "s", "d", Work::FAdd, 4, 8}},
    {"cvtsd2ss", {Op::Convert, kSse, "s", "d", Work::FAdd, 8, 4}},
    {"cvtss2sd", {Op::Convert, kSse, "s", "d", Work::FAdd, 4, 8}},
};

const std::map<std::string_view, std::uint8_t> kConditions = {
    {"o", 0},  {"no", 1},  {"b", 2},  {"ae", 3},  {"e", 4},   {"z", 4},
    {"ne", 5}, {"nz", 5},  {"be", 6}, {"a", 7},   {"s", 8},   {"ns", 9},
    {"p", 10}, {"np", 11}, {"l", 12}, {"ge", 13}, {"le", 14}, {"g", 15}};

struct Mnemonic {
  const Row* row = nullptr;
  int bytes = 0;  // As its suffix says.
  std::uint8_t condition = 0;
};

Mnemonic readMnemonic(std::string_view name, int line) {
  if (name.starts_with("cmov") && name.ends_with('q')) name.remove_suffix(1);
  for (const std::string_view stem : {"set", "cmov", "j"})
    if (name.starts_with(stem) && kConditions.contains(name.substr(stem.size())))
      return {&kRows.at(stem), stem == "set" ? 1 : 0, kConditions.at(name.substr(stem.size()))};
  const int bytes = name.ends_with('b')   ? 1
                    : name.ends_with('w') ? 2
                    : name.ends_with('l') ? 4
                    : name.ends_with('q') ? 8
                                          : 0;
  const bool isWhole = kRows.contains(name);
  const auto row = kRows.find(isWhole || bytes == 0 ? name : name.substr(0, name.size() - 1));
  if (row == kRows.end() || isAmong(row->first, {"set", "cmov", "j"}))
    reject(line, fmt::format("unknown instruction '{}'", name));
  return {&row->second, isWhole ? 0 : bytes};
}

bool matches(char letter, const Operand& operand) {
  switch (letter) {
    case 'r': return operand.place < kXmm0;
    case 'c': return operand.place == kRcx;
    case 'x': return operand.place >= kXmm0 && operand.place < kFlags;
    case 'm': return operand.place == kMemory;
    default: return operand.place == kImmediate;
  }
}

bool takes(const Row& row, const std::vector<Operand>& operands) {
  return std::ranges::any_of(splitWords(row.forms), [&](std::string_view form) {
    return form == "-" ? operands.empty() : std::ranges::equal(form, operands, matches);
  });
}

/// A narrow operand takes a number with a sign or without. A whole one extends 32 bits by its sign.
bool fits(std::int64_t value, int bytes) {
  if (bytes == 8) return value >= INT32_MIN && value <= INT32_MAX;
  return value >= -(std::int64_t{1} << (8 * bytes - 1)) && value < std::int64_t{1} << (8 * bytes);
}

void noteEffects(Instruction& in, const Row& row) {
  const auto placeOf = [&](char letter) {
    const std::array places = {in.dest, in.source, kFlags, kRax, kRdx, kRsp};
    return places[std::string_view("dsfaxp").find(letter)];
  };
  const auto note = [&](std::string_view letters, auto& registers, bool& touchesMemory) {
    for (std::size_t i = 0; i < letters.size(); ++i) {
      registers[i] = std::min(placeOf(letters[i]), kNowhere);
      if (placeOf(letters[i]) == kMemory) touchesMemory = true;
    }
  };
  // A register that is cleared by xor with itself is not waited for.
  const bool clears = (in.op == Op::Xor || in.op == Op::Xorpd) && in.dest == in.source;
  note(clears ? "" : in.op == Op::ImulImmediate ? "s" : row.reads, in.reads, in.loads);
  note(row.writes, in.writes, in.stores);
  in.work = row.work;
  if ((in.op == Op::Mov || in.op == Op::Movsx) && (in.loads || in.stores))
    in.work = in.loads ? Work::Load : Work::Store;
  if (in.op != Op::Push && in.op != Op::Pop) return;
  in.base = kRsp;
  in.displacement = in.op == Op::Push ? -8 : 0;
  (in.op == Op::Push ? in.stores : in.loads) = true;
}

void addTotals(Site& site, const Instruction& in, bool isSpill) {
  const bool withinClass = in.source < kFlags && in.dest / kXmm0 == in.source / kXmm0;
  site.moves = in.op == Op::Mov && withinClass && in.sourceBytes == 8;
  site.loads = in.loads;
  site.stores = in.stores;
  site.spillLoads = in.loads && isSpill;
  site.spillStores = in.stores && isSpill;
  site.multiplies = in.work == Work::Mul || in.work == Work::FMul;
}

class X86Assembler final : public Assembler {
 public:
  X86Assembler()
      : Assembler({.arguments = kArgumentRegisters,
                   .results = kResultRegisters,
                   .bytesOfWord = 2,
                   .alignsByPower = false}) {}

  Assembled run(std::string_view text) && {
    Memory memory;
    Image image = assemble(text, memory);
    code_.instructions.resize(image.sites.size());
    for (int function = 0; function < std::ssize(image.libcEntries); ++function)
      code_.instructions[image.libcEntries[function]] = {.op = Op::CallLibc, .immediate = function};
    return {std::move(image), std::move(memory), std::move(code_)};
  }

 private:
  std::optional<int> registerNumber(std::string_view name) const override {
    const std::optional<Register> reg = registerNamed(name);
    return reg ? std::optional<int>(reg->place) : std::nullopt;
  }

  bool readOwnDirective(const Statement& statement) override {
    if (statement.mnemonic != ".intel_syntax" && statement.mnemonic != ".att_syntax") return false;
    isIntelFrom_[statement.line] = statement.mnemonic == ".intel_syntax";
    return true;
  }

  /// `f@GOTPCREL` is where the linker has put f's address.
  std::vector<Statement> expand(Statement statement, Site&) override {
    for (std::string& operand : statement.operands) {
      const std::size_t end = operand.find(kInTable);
      if (end == std::string::npos) continue;
      const std::size_t start = operand.find_last_of("[+", end) + 1;
      operand.replace(start, end + kInTable.size() - start,
                      pointerTo(operand.substr(start, end - start), 8));
    }
    return {std::move(statement)};
  }

  void decode(int index, const Statement& statement, Image& image) override {
    Mnemonic mnemonic = readMnemonic(statement.mnemonic, statement.line);
    if ((mnemonic.row->op == Op::Call || mnemonic.row->op == Op::Jump) &&
        statement.operands.size() == 1 &&
        (isIntelAt(statement.line) ? registerNamed(statement.operands[0]).has_value()
                                   : statement.operands[0].starts_with('*')))
      mnemonic.row = mnemonic.row->op == Op::Call ? &kCallThrough : &kJumpThrough;
    if (mnemonic.row->op == Op::Imul && statement.operands.size() == 1) mnemonic.row = &kImulWide;
    const Row& row = *mnemonic.row;
    Instruction in{.op = row.op, .condition = mnemonic.condition};
    if (row.forms == "l")
      readTarget(in, statement);
    else
      readOperands(in, mnemonic, statement, addressOf(index));
    noteEffects(in, row);
    addTotals(image.sites[index], in, image.remarks[index].isSpill);
    code_.instructions.resize(image.sites.size());
    code_.instructions[index] = in;
  }

  bool isIntelAt(int line) const { return std::prev(isIntelFrom_.upper_bound(line))->second; }

  void readTarget(Instruction& in, const Statement& statement) {
    if (statement.operands.size() != 1)
      reject(statement.line, fmt::format("{} takes one label", statement.mnemonic));
    std::string name = statement.operands[0];
    if (name.starts_with('(') && name.ends_with(')')) name = name.substr(1, name.size() - 2);
    if (in.op != Op::JumpIf && !find(name) && !name.starts_with(".L")) {
      in = {.op = Op::CallUndefined, .immediate = std::ssize(code_.undefinedFunctions)};
      return code_.undefinedFunctions.push_back(name);
    }
    const Location target = lookUp(name, {});
    if (!target.section || !target.section->isCode)
      reject(statement.line, fmt::format("'{}' is not an instruction", name));
    in.immediate = indexOf(target);
  }

  void readOperands(Instruction& in, const Mnemonic& mnemonic, const Statement& statement,
                    Address dot) {
    const int line = statement.line;
    const bool isIntel = isIntelAt(line);
    std::vector<Operand> operands;
    operands.reserve(statement.operands.size());
    for (const std::string& text : statement.operands)
      operands.push_back(isIntel ? readIntel(text, line) : readAtt(text, line));
    if (!isIntel) std::ranges::reverse(operands);
    if (!takes(*mnemonic.row, operands))
      reject(line, fmt::format("{} does not take these operands", statement.mnemonic));
    if (operands.empty()) return;

    if (operands.size() == 3) in.op = Op::ImulImmediate;
    in.dest = operands[0].place;
    if (operands.size() > 1) in.source = operands[1].place;
    setSizes(in, mnemonic, operands, line);
    for (const Operand& operand : operands) {
      if (operand.place < kMemory) continue;
      const std::int64_t value = evaluateExpression(operand.expression, line, addressesAt(dot));
      const bool isWide = in.op == Op::Mov && in.dest < kXmm0 && in.bytes == 8;
      if (operand.place == kMemory ? !fits(value, 8) : !isWide && !fits(value, in.sourceBytes))
        reject(line, fmt::format("{} is too large for this instruction", value));
      (operand.place == kMemory ? in.displacement : in.immediate) = value;
      if (operand.place != kMemory) continue;
      in.base = operand.base;
      in.index = operand.index;
      in.scale = operand.scale;
    }
  }

  /// The suffix and the operands must agree on a size, and one of them must give it.
  static void setSizes(Instruction& in, const Mnemonic& mnemonic,
                       const std::vector<Operand>& operands, int line) {
    if (mnemonic.row->floatBytes != 0) {
      in.bytes = mnemonic.row->floatBytes;
      in.sourceBytes = mnemonic.row->sourceBytes;
      return;
    }
    int bytes = in.op == Op::Push || (in.op >= Op::ImulWide && in.op <= Op::Div) ? 8 : 0;
    int sourceBytes = mnemonic.row->sourceBytes;
    if (sourceBytes == kOwnSize) sourceBytes = std::max(operands[1].bytes, 1);
    const auto agree = [&](int& known, int said) {
      if (known != 0 && said != 0 && known != said) reject(line, "the operands differ in size");
      known = std::max(known, said);
    };
    agree(bytes, mnemonic.bytes);
    agree(bytes, operands[0].bytes);
    if (operands.size() > 1) agree(sourceBytes != 0 ? sourceBytes : bytes, operands[1].bytes);
    if (bytes == 0) reject(line, "nothing says how large the operands are");
    in.bytes = bytes;
    in.sourceBytes = sourceBytes != 0 ? sourceBytes : bytes;
  }

  std::map<int, bool> isIntelFrom_ = {{0, false}};  // By line.
  Code code_;
};

}  // namespace

Assembled assemble(std::string_view text) { return X86Assembler().run(text); }

}  // namespace spillway::sim::x86
