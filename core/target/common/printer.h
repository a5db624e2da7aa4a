// The part of printing that is the same on every real machine: the outline of the file, labels,
// comments, and the stubs that failed checks branch to.
//
// Each instruction has a comment, which is for the simulator as much as for the reader:
//
//   ld a0, 8(sp)     # line 7, spill
//   call gcd         # line 7, takes a0 a1, gives a0
#pragma once

#include <functional>
#include <map>
#include <set>
#include <span>
#include <string>

#include "core/machine/target.h"
#include "core/target/common/data.h"
#include "core/target/common/early_exit.h"
#include "core/target/common/lines.h"

namespace spillway::target {

/// One function to print, and what it shares with the others of its file.
struct PrintJob {
  const machine::Function& function;
  const ir::Function& source;
  int index;
  const std::set<std::string>& defined;  // The names of the program's functions.
  const Symbols& symbols;
  Texts& texts;
  machine::Layout& layout;  // The target fills in its frame.
};

/// A target derives from it, and supplies text: instructions with a newline between them.
class FunctionPrinter {
 public:
  virtual ~FunctionPrinter() = default;

  Lines run();

 protected:
  FunctionPrinter(const PrintJob& job, bool (*isCalleeSaved)(machine::Reg));

  virtual std::string prologue() const = 0;
  virtual std::string epilogue() const = 0;
  virtual std::string textOf(const machine::Instruction& in) = 0;
  /// Passes a source line to the routine of a fault.
  virtual std::string stub(int line, const std::string& routine) const = 0;
  /// Passes the label of a cause as well.
  virtual std::string failure(int line, const std::string& cause) const = 0;
  /// Goes to the address that is entry number `index` of the table at the label.
  virtual std::string jumpByTable(machine::Reg index, const std::string& label) const = 0;

  /// An operand that is no register or slot. The symbol of a call is its callee, a string literal
  /// or a word `=5` becomes its label, and a fault becomes the label of its stub.
  std::string spellConstant(const machine::Instruction& in, machine::Operand operand);

  const machine::Function& function_;

 private:
  void printBlock(BlockId block, bool hasFrame, Lines& lines);
  void printInstruction(const machine::Instruction& in, Lines& lines);
  int lineOf(const machine::Instruction& in) const;
  std::string labelOf(BlockId block, bool hasFrame) const;
  std::string commentOn(const machine::Instruction& in) const;

  PrintJob job_;
  FramePlan plan_;
  bool hasFrame_ = true;  // In the block that is being printed.
  int tables_ = 0;
  std::map<std::tuple<int, std::string, int>, std::string>
      stubs_;  // Labels, by line, fault and file.
};

struct FileStyle {
  std::string heading;
  DataWord word;
  Symbols symbols;
  std::function<Lines(const PrintJob&)> printFunction;
  /// Any start-up code, and the routines that it and this text name.
  std::function<std::string(std::string_view text)> libraryFor;
};

/// The program's functions and data, and then the run-time library.
machine::Assembly printFile(const ir::Program& program,
                            std::span<const machine::Function> allocated, const FileStyle& style);

}  // namespace spillway::target
