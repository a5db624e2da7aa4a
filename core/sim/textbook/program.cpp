// Parses textbook machine code. A line is cut into words, and its shape says which instruction it
// is; labels and functions are looked up once all of them have been seen.
#include "core/sim/textbook/program.h"

#include <fmt/format.h>

#include <charconv>
#include <map>

#include "core/base/c_text.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/libc/fault.h"
#include "core/libc/libc.h"
#include "core/libc/numbers.h"

namespace spillway::sim::book {
namespace {

using Words = std::span<const std::string_view>;

template <class Value>
using Table = std::map<std::string_view, Value>;

const Table<Op> kInfix = {
    {"+", Op::Add},     {"-", Op::Sub},      {"*", Op::Mul},      {"/", Op::Div},
    {"mod", Op::Mod},   {"&", Op::And},      {"|", Op::Or},       {"^", Op::Xor},
    {"<<", Op::Shl},    {">>", Op::Shr},     {"==", Op::Eq},      {"!=", Op::Ne},
    {"<", Op::Lt},      {"<=", Op::Le},      {">", Op::Gt},       {">=", Op::Ge},
    {"+.", Op::FAdd},   {"-.", Op::FSub},    {"*.", Op::FMul},    {"/.", Op::FDiv},
    {"==.", Op::FEq},   {"<.", Op::FLt},     {"<=.", Op::FLe},    {">.", Op::FGt},
    {">=.", Op::FGe},   {"+?", Op::AddTrap}, {"-?", Op::SubTrap}, {"*?", Op::MulTrap},
    {"divu", Op::Divu}, {"modu", Op::Modu},  {"shru", Op::Shru},  {"ltu", Op::Ltu}};

const Table<Op> kPrefix = {{"-", Op::Neg},
                           {"not", Op::Not},
                           {"float2bits", Op::Reinterpret},
                           {"bits2float", Op::Reinterpret},
                           {"char2int", Op::Reinterpret},
                           {"int2char", Op::IntToChar},
                           {"alloc", Op::Alloc},
                           {"load", Op::Load},
                           {"-.", Op::FNeg},
                           {"sqrt", Op::Sqrt},
                           {"int2float", Op::IntToFloat},
                           {"float2int", Op::FloatToInt},
                           {"int2single", Op::IntToSingle},
                           {"f64", Op::Reinterpret},
                           {"va-arg", Op::VaArg},
                           {"malloc", Op::Malloc}};

const Table<Narrow> kSizes = {
    {"i8", {1}},         {"u8", {1, false}},       {"i16", {2}}, {"u16", {2, false}}, {"i32", {4}},
    {"u32", {4, false}}, {"f32", {4, false, true}}};

const Table<PrintAs> kTypes = {{"int", PrintAs::Int},
                               {"pointer", PrintAs::Int},
                               {"bool", PrintAs::Bool},
                               {"char", PrintAs::Char},
                               {"float", PrintAs::Float}};

bool isSlot(std::string_view word) {
  return word.starts_with("M[slot") && word.ends_with(']') &&
         parseInteger(word.substr(6, word.size() - 7));
}

bool isMemory(Words words) { return words[0].starts_with("M[") && !isSlot(words[0]); }

/// A name as the user wrote it: in the text, `\` and two hexadecimal digits stand for a byte.
std::string unescaped(std::string_view word) {
  std::string name;
  for (std::size_t i = 0; i < word.size(); ++i) {
    auto byte = static_cast<unsigned char>(word[i]);
    if (byte == '\\' && i + 2 < word.size()) {
      std::from_chars(&word[i + 1], &word[i + 1] + 2, byte, 16);
      i += 2;
    }
    name += static_cast<char>(byte);
  }
  return name;
}

class Parser {
 public:
  Program run(std::string_view text) {
    for (line_ = 1; !text.empty(); ++line_) {
      const std::size_t length = std::min(text.find('\n'), text.size());
      readLine(text.substr(0, length));
      text.remove_prefix(std::min(length + 1, text.size()));
    }
    finishFunction();
    for (Function& function : program_.functions)
      for (Instruction& in : function.code)
        if (!in.callee.empty()) in.target = numberOf(in.callee);
    for (Pointer& pointer : program_.pointers)
      if (!pointer.function.empty()) pointer.to = numberOf(unescaped(pointer.function));
    for (int count = 0; Function & function : program_.functions) {
      function.first = count;
      count += static_cast<int>(function.code.size());
    }
    if (!functions_.contains("main")) throw InputError({}, "there is no function 'main'");
    program_.main = functions_.at("main");
    return std::move(program_);
  }

 private:
  struct LabelUse {
    std::string_view label;
    int instruction;
    int Instruction::* field;  // Null for the next entry of a table.
    int line;
  };

  /// -1 if there is no such function.
  int numberOf(const std::string& name) const {
    if (const auto found = functions_.find(name); found != functions_.end()) return found->second;
    const std::optional<int> inLibc = Libc::functionNamed(name);
    return inLibc ? static_cast<int>(program_.functions.size()) + *inLibc : -1;
  }

  int globalNamed(std::string_view name) {
    if (const std::optional<Address> value = Libc::variableNamed(name);
        value && !globals_.contains(name)) {
      globals_[name] = static_cast<int>(program_.globals.size());
      program_.globals.push_back({std::string(name), sizeof(Word), {static_cast<char>(*value)}});
    }
    return lookUp(globals_, name);
  }

  void readLine(std::string_view text) {
    const std::vector<std::string_view> words = takeWords(text);
    if (words.empty()) return;
    if (words.size() == 1 && words[0].ends_with(':')) {
      const std::string_view label = words[0].substr(0, words[0].size() - 1);
      if (!labels_.emplace(label, function().code.size()).second) reject("a label is repeated");
    } else if (words[0].starts_with('.')) {
      readDirective(words[0], Words(words).subspan(1));
    } else {
      Instruction instruction = readInstruction(words);
      const std::vector<std::string_view> comment = splitWords(text, "# \t\r");
      const bool located = comment.size() == 2 && comment[0] == "line";
      instruction.line = located ? static_cast<int>(parseInteger(comment[1]).value_or(0)) : line_;
      instruction.lineInText = line_;
      function().code.push_back(std::move(instruction));
    }
  }

  /// Takes the words before the comment. A string literal is one word.
  std::vector<std::string_view> takeWords(std::string_view& text) const {
    std::vector<std::string_view> words;
    while (true) {
      text.remove_prefix(std::min(text.find_first_not_of(" \t\r,()"), text.size()));
      if (text.empty() || text[0] == '#') return words;
      std::size_t length = std::min(text.find_first_of(" \t\r,()#"), text.size());
      if (text[0] == '"') {
        for (length = 1; length < text.size() && text[length] != '"'; ++length)
          if (text[length] == '\\') ++length;
        if (length++ >= text.size()) reject("a string is not closed");
      }
      words.push_back(text.substr(0, length));
      text.remove_prefix(length);
    }
  }

  void readDirective(std::string_view name, Words rest) {
    if (name == ".function" && rest.size() <= 1) {
      finishFunction();
      program_.functions.push_back({.name = rest.empty() ? "" : unescaped(rest[0])});
      functions_.emplace(function().name, program_.functions.size() - 1);
    } else if (name == ".global" && rest.size() == 3) {
      globals_[rest[0]] = static_cast<int>(program_.globals.size());
      program_.globals.push_back({std::string(rest[0]), size(rest[1]), string(rest[2])});
    } else if (name == ".pointer" && rest.size() == 4 && parseInteger(rest[3])) {
      program_.pointers.push_back(
          {lookUp(globals_, rest[0]), size(rest[1]), globalNamed(rest[2]), *parseInteger(rest[3])});
    } else if (name == ".pointer" && rest.size() == 3) {
      program_.pointers.push_back(
          {lookUp(globals_, rest[0]), size(rest[1]), 0, 0, std::string(rest[2])});
    } else if (name == ".memory" && rest.size() == 2 && parseInteger(rest[0]) &&
               parseInteger(rest[1])) {
      program_.memory.emplace_back(*parseInteger(rest[0]), *parseInteger(rest[1]));
    } else if (name == ".32-bit") {
      program_.has32Bits = true;
    } else if (name == ".command-line") {
      program_.takesCommandLine = true;
    } else if (name == ".variadic") {
      function().isVariadic = true;
    } else if (name == ".library") {
      function().isLibrary = true;
    } else if (name == ".local" && rest.size() == 2) {
      locals_[rest[0]] = static_cast<int>(function().locals.size());
      function().locals.push_back({std::string(rest[0]), size(rest[1])});
    } else if (name == ".caller-saved") {
      for (const std::string_view word : rest) function().callerSaved.push_back(place(word));
    } else if (name == ".constant" && rest.size() == 2 && parseInteger(rest[1])) {
      names_[rest[0]] = {.value = *parseInteger(rest[1])};
    } else if (name == ".input" && !rest.empty()) {
      function().inputs.push_back(place(rest.back()));
    } else if (name == ".output" && rest.size() == 2) {
      function().outputs.push_back({unescaped(rest[0]), place(rest[1])});
    } else if (name == ".report-returned") {
      function().reportsReturned = true;
    } else {
      reject("this is not a directive");
    }
  }

  Instruction readInstruction(Words words) {
    if (const auto sign = std::ranges::find(words, ":="); sign != words.end())
      return readAssignment({words.begin(), sign}, {sign + 1, words.end()});

    const std::string_view verb = words[0];
    const Words rest = words.subspan(1);
    if (verb == "nop" && rest.empty()) return {.op = Op::Nop};
    if (verb == "missing-return" && rest.empty()) return {.op = Op::MissingReturn};
    if (verb == "free" && rest.size() == 1) return {.op = Op::Free, .args = values(rest)};
    if (verb == "store" && rest.size() == 2) return {.op = Op::Store, .args = values(rest)};
    if (verb.starts_with("store.") && rest.size() == 2)
      return {.op = Op::StoreNarrow, .args = values(rest), .size = lookUp(kSizes, verb.substr(6))};
    if (verb == "fits" && rest.size() == 2)
      return {.op = Op::Fits, .args = {value(rest[0])}, .size = lookUp(kSizes, rest[1])};
    if (verb == "release" && rest.size() == 1) return {.op = Op::Release, .args = values(rest)};
    if (verb == "va-start" && rest.size() == 1) return {.op = Op::VaStart, .args = values(rest)};
    if (verb == "exit" && rest.size() == 1) return {.op = Op::Exit, .args = values(rest)};
    if (verb == "fail" && rest.size() == 1) return {.op = Op::Fail, .text = string(rest[0])};
    if (verb == "printf" && !rest.empty()) return readPrintf(rest);
    if (verb == "return") return {.op = Op::Return, .args = operands(rest)};
    if (verb == "call" && !rest.empty()) return readCall(rest);
    if (verb == "print") return readPrint(rest);
    if (verb == "if") return readIf(rest);
    if (verb == "goto" && rest.size() > 3 && rest[0] == "entry" && rest[2] == "of") {
      for (const std::string_view label : rest.subspan(3)) useLabel(label, nullptr);
      return {.op = Op::Table, .args = {value(rest[1])}};
    }
    if (verb != "goto" || rest.size() != 1) reject("this is not an instruction");
    useLabel(rest[0], &Instruction::target);
    return {.op = Op::Goto};
  }

  Instruction readAssignment(Words left, Words right) {
    if (left.empty() || right.empty()) reject("an assignment lacks one side");
    if (isMemory(left) && right.size() == 1) {
      Instruction write = readAccess(Op::Write, left);
      write.args.push_back(value(right[0]));
      return write;
    }
    if (left.size() != 1) reject("an assignment has one destination");
    Instruction instruction = readExpression(right);
    instruction.dest = place(left[0]);
    if (isSlot(left[0]) && instruction.op != Op::Move && instruction.op != Op::Call &&
        instruction.op != Op::Printf)
      reject("only a move or a call can write a slot");
    return instruction;
  }

  Instruction readExpression(Words words) {
    const Words rest = words.subspan(1);
    if (isMemory(words)) return readAccess(Op::Read, words);
    if (words[0] == "undefined" && rest.empty())
      return {.op = Op::Move, .args = {{.value = kScrambled}}};
    if (rest.empty()) return {.op = Op::Move, .args = operands(words)};
    if (words[0] == "call") return readCall(rest);
    if (words[0] == "printf") return readPrintf(rest);
    if (rest.size() == 1 && words[0] == "global")
      return {.op = Op::Global, .target = globalNamed(rest[0])};
    if (rest.size() == 1 && words[0] == "local")
      return {.op = Op::Local, .target = lookUp(locals_, rest[0])};
    if (rest.size() == 1 && words[0] == "function")
      return {.op = Op::Function, .callee = unescaped(rest[0])};
    if (rest.size() == 1 && words[0].starts_with("load."))
      return {
          .op = Op::LoadNarrow, .args = values(rest), .size = lookUp(kSizes, words[0].substr(5))};
    if (rest.size() == 1 && kSizes.contains(words[0]))
      return {.op = Op::Wrap, .args = values(rest), .size = kSizes.at(words[0])};
    if (rest.size() == 1 && words[0] == "float") return {.op = Op::Move, .args = {real(rest[0])}};
    if (rest.size() == 1) return {.op = lookUp(kPrefix, words[0]), .args = values(rest)};
    if (rest.size() != 2) reject("this is not an expression");
    if (words[0] == "ptradd") return {.op = Op::PtrAdd, .args = values(rest)};
    return {.op = lookUp(kInfix, words[1]), .args = {value(words[0]), value(words[2])}};
  }

  /// Reads `M[a]`, or the three words `M[a`, `+` and `b]`.
  Instruction readAccess(Op op, Words words) {
    const bool hasOffset = words.size() == 3 && (words[1] == "+" || words[1] == "-");
    if (!words.back().ends_with(']') || !(hasOffset || words.size() == 1))
      reject("this is not an address");
    std::vector<std::string_view> inside(words.begin(), words.end());
    inside.front().remove_prefix(2);
    inside.back().remove_suffix(1);
    if (!hasOffset) return {.op = op, .test = Op::Add, .args = {value(inside[0]), Operand{}}};
    return {.op = op, .test = kInfix.at(inside[1]), .args = {value(inside[0]), value(inside[2])}};
  }

  Instruction readCall(Words words) {
    return {.op = Op::Call, .args = operands(words.subspan(1)), .callee = unescaped(words[0])};
  }

  Instruction readPrintf(Words words) {
    return {.op = Op::Printf, .args = operands(words.subspan(1)), .text = string(words[0])};
  }

  Instruction readPrint(Words words) {
    // With types, there are as many after the word `as` as there are values before it.
    const bool typed =
        words.size() >= 3 && words.size() % 2 == 1 && words[words.size() / 2] == "as";
    const std::size_t count = typed ? words.size() / 2 : words.size();
    Instruction print{.op = Op::Print, .args = operands(words.first(count))};
    for (std::size_t i = 0; i < count; ++i)
      print.types.push_back(typed ? lookUp(kTypes, words[count + 1 + i]) : PrintAs::Int);
    return print;
  }

  Instruction readIf(Words words) {
    Instruction branch{.op = Op::If, .otherwise = static_cast<int>(function().code.size()) + 1};
    if (words.size() > 4 && words[words.size() - 2] == "else") {
      useLabel(words.back(), &Instruction::otherwise);
      words = words.first(words.size() - 2);
    }
    if (words.size() == 3 && words[1] == "goto") {
      branch.args = {value(words[0]), Operand{}};
    } else if (words.size() == 5 && words[3] == "goto") {
      branch.test = lookUp(kInfix, words[1]);
      branch.args = {value(words[0]), value(words[2])};
    } else {
      reject("this is not a branch");
    }
    useLabel(words.back(), &Instruction::target);
    return branch;
  }

  // Operands.

  Operand operand(std::string_view word) {
    if (const std::optional<Word> number = parseInteger(word)) return {.value = *number};
    const Operand fresh{isSlot(word) ? Operand::Kind::Slot : Operand::Kind::Register,
                        std::ssize(function().words)};
    const auto [entry, isNew] = names_.try_emplace(word, fresh);
    if (isNew) function().words.emplace_back(word);
    return entry->second;
  }

  /// A register or a slot.
  Operand place(std::string_view word) {
    const Operand found = operand(word);
    if (found.kind == Operand::Kind::Literal) reject("expected a register or a slot");
    return found;
  }

  /// A register or a literal.
  Operand value(std::string_view word) {
    if (isSlot(word)) reject("this instruction cannot read a slot");
    return operand(word);
  }

  Operand real(std::string_view word) const {
    double number = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
    if (error != std::errc() || end != word.data() + word.size()) reject("expected a float");
    return {.value = static_cast<Word>(bitsOf(number))};
  }

  Word size(std::string_view word) const {
    const Word bytes = parseInteger(word).value_or(-1);
    if (bytes < 0 || bytes > limits::kDataBytes) reject("expected a size in bytes");
    return bytes;
  }

  std::string string(std::string_view word) const {
    if (!word.starts_with('"')) reject("expected a string");
    return bytesOfLiteral(word);
  }

  std::vector<Operand> operands(Words words) {
    std::vector<Operand> list;
    for (const std::string_view word : words) list.push_back(operand(word));
    return list;
  }

  std::vector<Operand> values(Words words) {
    std::vector<Operand> list;
    for (const std::string_view word : words) list.push_back(value(word));
    return list;
  }

  // Functions and labels.

  Function& function() {
    if (program_.functions.empty()) reject("expected .function");
    return program_.functions.back();
  }

  void useLabel(std::string_view label, int Instruction::* field) {
    labelUses_.push_back({label, static_cast<int>(function().code.size()), field, line_});
  }

  void finishFunction() {
    if (program_.functions.empty()) return;
    std::vector<Instruction>& code = function().code;
    Instruction end{.op = Op::End};
    if (!code.empty()) end.line = code.back().line, end.lineInText = code.back().lineInText;
    code.push_back(end);
    for (const LabelUse& use : labelUses_) {
      if (!labels_.contains(use.label))
        throw InputError({use.line, 1}, fmt::format("there is no label '{}'", use.label));
      Instruction& in = code[use.instruction];
      (use.field != nullptr ? in.*use.field : in.table.emplace_back()) = labels_.at(use.label);
    }
    names_.clear();
    locals_.clear();
    labels_.clear();
    labelUses_.clear();
  }

  template <class Value>
  Value lookUp(const Table<Value>& table, std::string_view word) const {
    if (!table.contains(word)) reject(fmt::format("'{}' is not expected here", word));
    return table.at(word);
  }

  [[noreturn]] void reject(const std::string& message) const {
    throw InputError({line_, 1}, message);
  }

  Program program_;
  std::map<std::string, int> functions_;
  Table<int> globals_;
  int line_ = 0;
  // Of the function being read:
  Table<Operand> names_;
  Table<int> locals_;
  Table<int> labels_;
  std::vector<LabelUse> labelUses_;
};

}  // namespace

Program parse(std::string_view text) { return Parser().run(text); }

}  // namespace spillway::sim::book
