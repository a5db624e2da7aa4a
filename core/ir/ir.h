// The intermediate representation: typed three-address code in basic blocks.
//
// Every reader produces it and every target selects from it. A variable may be assigned many
// times; phis may stand at the top of a block whether or not the function is in SSA form.
// Instructions keep the shapes that textbooks give them (literal operands, `M[a + 8]`,
// `if a < b goto L`), so that one line of an exercise is one instruction.
#pragma once

#include <algorithm>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/base/diagnostic.h"
#include "core/base/execution.h"
#include "core/base/ids.h"
#include "core/ir/shape.h"
#include "core/ir/signature.h"
#include "core/ir/size.h"

namespace spillway::structured {
struct Record;
}

namespace spillway::ir {

enum class Type {
  Int,
  Bool,
  Char,
  Float,  // A double.
  Pointer,
  Single,  // C's `float`. As a literal, and in the interpreter, it is the double of its value.
  Wide,    // An integer of 64 bits where the word has 32. Only its halves can be computed with.
};

inline bool isFloat(Type type) { return type == Type::Float || type == Type::Single; }

using VarId = Id<struct VarTag>;

struct Variable {
  std::string name;  // Unique in its function, and the user's own where there is one.
  Type type = Type::Int;
  SourceSpan span;              // Its first mention.
  bool temporary = false;       // Made by the compiler.
  std::optional<Word> initial;  // A parameter's value when none is given: an array's address.
  Size size = Size::Word;       // As C declares it, or as its values are proved to be.
  bool isInMemory = false;      // It has a slot of its own, and only copies mention it.
  std::string pointee;          // What a pointer of Bril's is declared to point to: `ptr<int>`.
};

/// A variable, or a literal. Only `Const` takes a literal that is not an integer.
struct Operand {
  VarId var;
  Word value = 0;
  std::string symbol;  // The name of a named literal, such as ILOC's `@a`.

  static Operand of(VarId var) { return {.var = var}; }
  static Operand literal(Word value) { return {.value = value}; }
  bool isVar() const { return var.valid(); }
};

// Below, d is the destination and a, b and c are the arguments. operations.h has the rest.
enum class Op {
  Nop,
  Const,  // d := a, a literal of d's type.
  Undef,  // d := a value that may only be copied.
  Copy,   // d1, ..., dn := a1, ..., an, all at once. Variables only; distinct destinations.
  Phi,    // d := the argument that is paired with the block, in `blocks`, that control came from.

  // Integers wrap at the function's word. Div and Rem round towards zero and fault on zero; MIN /
  // -1 is MIN, remainder 0. Shifts take b modulo the word's bits, and Shr keeps the sign. And, Or
  // and Xor work on every bit. An instruction with a size then wraps its result to that size,
  // which its arguments have already; all but the count of a shift, and the argument of Wrap.
  Add,
  Sub,
  Mul,
  Div,
  Rem,
  And,
  Or,
  Xor,
  Shl,
  Shr,
  Neg,
  Not,   // 1 if a is 0, else 0.
  Wrap,  // a, which has only to be wrapped to the size.

  // These fault where the result does not fit the size.
  AddTrap,
  SubTrap,
  MulTrap,

  // Div, Rem, Shr and Lt for words without a sign.
  DivUnsigned,
  RemUnsigned,
  ShrUnsigned,
  LtUnsigned,

  // Signed comparisons of integers or characters, giving 0 or 1.
  Eq,
  Ne,
  Lt,
  Le,
  Gt,
  Ge,

  Choose,  // The third argument if `a test b`, else the fourth. Only the last pass makes it.

  // IEEE doubles, or singles: then what gives one has the size f32. Comparing a NaN gives 0.
  FAdd,
  FSub,
  FMul,
  FDiv,
  FEq,
  FLt,
  FLe,
  FGt,
  FGe,
  FNeg,
  FSqrt,

  FRound,   // To the nearest single.
  FExtend,  // To a double.
  IntToFloat,
  FloatToInt,   // Towards zero. What is too small gives MIN; what is too large, or NaN, gives MAX.
  FloatToBits,  // As many of the low bits as the word holds.
  BitsToFloat,  // The sign of a fills the bits that the word lacks.
  Pair,         // The Wide whose low half is a, and whose high half is b.
  Low,
  High,
  CharToInt,
  IntToChar,  // Faults unless a is a Unicode scalar value.

  // The heap: regions of cells, each of which holds one value of any type.
  Alloc,   // d := a new region of a cells. Faults unless a > 0.
  Free,    // free a
  PtrAdd,  // d := a, moved on by b cells.
  Load,    // d := the cell at a.
  Store,   // the cell at a := b.

  // The textbook's memory M, in which each address holds one word.
  ReadMemory,   // d := M[a + b]
  WriteMemory,  // M[a + b] := c

  // C's memory, in which each address holds a byte. An address is an Int like any other, so any
  // arithmetic may be done on it: only an access can be out of bounds.
  GlobalAddress,    // d := the address of the program's global number a, a named literal.
  FunctionAddress,  // Likewise, where that global stands for the function that the literal names.
  ExternalAddress,  // Likewise, where that global is another file's.
  FrameAddress,     // d := the address of this call's storage number a, a named literal.
  Malloc,           // d := the address of a new bytes, all 0; or 0 if there is no room.
  Release,          // Gives back what Malloc gave as a, unless a is 0.
  LoadBytes,        // d := the value of the size at a; or a Float's or a Wide's eight bytes.
  StoreBytes,       // the bytes of the size at a := the low bits of b; or those eight.

  // [d :=] callee(arguments). With no callee, the first argument is the address to call. The size
  // is that of the result, of which a calling convention may define only the low bits.
  Call,
  VaStart,  // Makes the `va_list` at a stand before the first argument that has no name.
  VaArg,    // d := the next argument of the `va_list` at a; or its address, if it is a struct.
  Print,    // The arguments, by their types, with spaces between and a newline after.
  Printf,   // [d :=] C's printf(text, arguments). A conversion of 64 bits has `l` or `ll`.

  // These end the run, but are no terminators: what follows them is simply never reached.
  Exit,  // With the status a.
  Fail,  // With a fault whose cause is `text`.

  // Terminators: each block ends with exactly one.
  Jump,    // To blocks[0].
  Branch,  // To blocks[0] if `a test b`, or with one argument if a is not 0; else to blocks[1].
  Table,   // To blocks[n], where n is the literal args[1 + a]. Requires: there is such a literal.
  Return,  // With any number of values in textbook code, else with at most one.
};

/// Of integers with a sign, which is what a branch can test.
inline bool isComparison(Op op) { return op >= Op::Eq && op <= Op::Ge; }
/// Its argument is a literal that names what it gives the address of.
inline bool isAddress(Op op) {
  return op == Op::GlobalAddress || op == Op::FunctionAddress || op == Op::ExternalAddress ||
         op == Op::FrameAddress;
}

/// Marks the call that textbook code writes as `read x`.
inline constexpr const char* kReadsInput = "read";

struct Instruction {
  Op op = Op::Nop;
  std::vector<VarId> dests;
  std::vector<Operand> args;
  std::vector<BlockId> blocks;
  Op test = Op::Ne;  // The comparison of a Branch or a Choose: Eq to Ge.
  std::string callee;
  SourceSpan span;
  bool implicit = false;  // A Jump or Return that the source leaves unsaid.
  std::string text;       // Of a Printf or a Fail; or `kReadsInput`.
  Size size = Size::Word;
  bool isVolatile = false;  // A load or a store that keeps its order with all others that are.
  enum class Divisor : std::uint8_t { Any, NotZero, Positive };
  Divisor divisor = Divisor::Any;  // What is proved of a division's, where it stands.
  // Of a call, or null. A VaArg's has one argument. The address to call is not counted.
  std::shared_ptr<const Signature> signature;
};

struct Block {
  std::string label;  // Unique in its function. Empty if it is reached only by falling into it.
  std::vector<Instruction> code;
};

/// What textbook code says about its machine. Only the `textbook` target heeds it.
struct MachineDeclaration {
  std::vector<std::string> registers;  // A variable with one of these names is that register.
  std::vector<std::string> callerSaved;
  std::optional<int> k;
  std::vector<std::string> pairs;            // The variables p.even and p.odd are the halves of p.
  std::vector<std::string> memoryRegisters;  // A variable with one of these names is that cell.
  bool kIsInferred = false;  // From the names of registers or from prose, and not declared.
};

/// How a `switch` finds its case.
struct Dispatch {
  int line = 0;
  int cases = 0;
  Word least = 0;
  Word largest = 0;
  int tables = 0;
  int mostTests = 0;  // On the way to any case.
};

struct Function {
  std::string name;
  SourceSpan span;
  IdVector<VarId, Variable> variables;
  std::vector<VarId> parameters;    // In textbook code: the inputs, in natural order of name.
  std::optional<Type> result;       // Absent in textbook code.
  std::vector<VarId> liveOut;       // Textbook code's results, wherever it ends.
  IdVector<BlockId, Block> blocks;  // Block 0 may be a jump's target, but then has no phi.
  std::vector<Storage> storage;
  bool helper = false;     // Written by the compiler: the actors' scheduler, or else
  bool isLibrary = false;  // a part of the library, which is neither listed nor counted.
  // How the C reader built the function, if it was asked to record that.
  std::shared_ptr<const structured::Record> construction;
  WordSize word;                     // The same in all the functions of a program.
  bool optimised = false;            // So a target may take some trouble over it too.
  std::vector<Size> parameterSizes;  // In C. Like a call's result, each is wrapped as it arrives.
  std::shared_ptr<const Signature> signature;  // May be null.
  bool isLocal = false;                        // No other file can call it.
  std::string whyUnstructured;  // Of a C function that is not read into SSA form: "a goto".
  std::vector<Dispatch> switches;
  std::string resultPointee;
  bool isTuned = false;  // By -O2, so speed counts for more than code that is plain to read.
};

/// Bytes that last for the whole run: a global or static variable of C, or a string literal.
struct Global {
  /// A word that starts as the address of a global, plus `addend`.
  struct Pointer {
    Word offset = 0;
    int global = 0;
    Word addend = 0;
  };
  std::string name;  // One word, unique in the program.
  Word size = 0;
  std::string bytes;              // How it starts, low bytes first. The rest is 0.
  std::vector<Pointer> pointers;  // In order of offset, each within `bytes`.
  bool readOnly = false;
  std::string function;  // If there is one, the global is only a name for that function's address.
  std::shared_ptr<const Shape> shape;
  std::optional<SourceSpan> importedAt;  // It is another file's, and is first used here.
  std::optional<SourceSpan> exportedAt;  // Other files can name it, and it is declared here.

  const std::string& externalName() const { return function.empty() ? name : function; }
  bool hasBytes() const { return function.empty() && !importedAt; }
};

/// How a program meets its user.
enum class Convention {
  // Arguments are positional, and their number must match.
  Bril,
  // There is one function. Arguments are `name=value`; an input left out is its `initial` or 0.
  // At its end it reports a line "returned = 3" for each value returned, and then a line
  // "name = 3" for each of `liveOut`.
  Textbook,
  // `main` may take `argc` and `argv`, and the low byte of what it returns is the exit status.
  C,
};

/// One that is not the main file.
struct SourceFile {
  std::string name;
  std::string text;

  bool operator==(const SourceFile&) const = default;
};

struct Program {
  Convention convention = Convention::Bril;
  std::vector<Function> functions;  // A run starts in `main`.
  std::vector<Global> globals;
  MachineDeclaration machine;
  std::vector<std::string> suggestedArguments;  // From a comment `# ARGS: ...`.
  std::map<Word, Word> initialMemory;           // The words of M that do not start as 0.
  std::vector<SourceFile> files;                // All the others that were read.
  bool isIloc = false;                          // Its registers are virtual.
  bool listsAreRecords = false;                 // A `va_list` is x86-64's, and not a pointer.

  const Function* find(const std::string& name) const {
    const auto found = std::ranges::find(functions, name, &Function::name);
    return found == functions.end() ? nullptr : &*found;
  }
  WordSize word() const { return functions.empty() ? WordSize() : functions[0].word; }
};

}  // namespace spillway::ir
