// Textbook machine code with its names resolved, ready to run.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/execution.h"
#include "core/libc/numbers.h"

namespace spillway::sim::book {

/// A literal, or one of the words (registers and slots alike) that each call has to itself.
struct Operand {
  enum class Kind { Literal, Register, Slot };
  Kind kind = Kind::Literal;
  Word value = 0;  // The literal, or the index of the word.
};

// clang-format off
enum class Op {
  Nop, Move,
  Add, Sub, Mul, Div, Mod, And, Or, Xor, Shl, Shr, Neg, Not, Eq, Ne, Lt, Le, Gt, Ge,
  AddTrap, SubTrap, MulTrap, Divu, Modu, Shru, Ltu,
  FAdd, FSub, FMul, FDiv, FEq, FLt, FLe, FGt, FGe, FNeg, Sqrt, IntToFloat, FloatToInt,
  IntToSingle, VaStart, VaArg,
  Global, Local, Function,  // The address of the one whose index is `target`.
  Malloc, Release, Wrap, Fits, LoadNarrow, StoreNarrow, Printf, Exit, Fail,
  Reinterpret, IntToChar, Alloc, Free, PtrAdd, Load, Store,
  Read,   // M[a `test` b], where the test is Add or Sub.
  Write,  // Likewise, and the value is the third argument.
  Print, Call, Goto, If, Table, Return, MissingReturn,
  End,    // Not an instruction: the return that falling off the end of a function implies.
};
// clang-format on

enum class PrintAs { Int, Bool, Char, Float };

/// A size of integer, or else f32. A register holds a single as the double of its value.
struct Narrow {
  int bytes = 8;
  bool hasSign = true;
  bool isFloat = false;

  Word wrap(std::uint64_t bits) const {
    if (isFloat) return static_cast<Word>(bitsOf(static_cast<float>(asDouble(bits))));
    const int spare = 64 - 8 * bytes;
    return hasSign ? static_cast<Word>(bits << spare) >> spare
                   : static_cast<Word>(bits << spare >> spare);
  }
};

struct Instruction {
  Op op = Op::Nop;
  Op test = Op::Ne;
  std::optional<Operand> dest;
  std::vector<Operand> args;
  int target = -1;     // An instruction to go to, or the function to call (-1 if it is undefined).
  int otherwise = -1;  // Where an `if` goes when its test fails.
  std::vector<int> table;  // The instructions that a table of jumps leads to.
  std::string callee;
  std::string text;  // Of a `printf` or a `fail`.
  std::vector<PrintAs> types;
  int line = 0;  // In the source; in the text itself, if no comment names one.
  int lineInText = 0;
  Narrow size;
};

struct Output {
  std::string name;
  Operand at;
};

struct Local {
  std::string name;
  Word size = 0;
};

struct Function {
  std::string name;
  std::vector<std::string> words;  // The names of its registers and slots.
  std::vector<Operand> inputs;
  std::vector<Output> outputs;
  std::vector<Operand> callerSaved;
  std::vector<Local> locals;
  bool reportsReturned = false;
  bool isVariadic = false;
  bool isLibrary = false;
  std::vector<Instruction> code;
  int first = 0;  // The number of its first instruction, counting through the whole program.
};

struct Global {
  std::string name;
  Word size = 0;
  std::string bytes;
};

/// The word at `offset` in one global starts as the address of the global `to`, plus `addend`.
struct Pointer {
  int global = 0;
  Word offset = 0;
  int to = 0;
  Word addend = 0;
  std::string function;  // If there is one, `to` is the index of that function.
};

struct Program {
  std::vector<Global> globals;
  std::vector<Pointer> pointers;
  std::vector<Function> functions;  // Those of the C library are numbered on from these.
  int main = 0;
  std::vector<std::pair<Word, Word>> memory;  // Addresses in M, and what they hold at first.
  bool has32Bits = false;
  bool takesCommandLine = false;
};

/// Throws `InputError`.
Program parse(std::string_view text);

}  // namespace spillway::sim::book
