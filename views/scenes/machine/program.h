// A compiled program as the machine view reads it: each line of assembly, and what leads from it to
// the source, the IR and the allocation. It never changes, so threads can share it.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/pipeline/locations.h"
#include "core/sim/machine.h"

namespace spillway::scenes::running {

class Program {
 public:
  struct Line {
    enum class Kind { Label, Instruction, Prologue, Epilogue, Stub };
    Kind kind = Kind::Instruction;
    int number = 0;  // In the assembly.
    std::string text;
    int sourceLine = 0;
    int function = 0;
    machine::Position origin;  // None in assembly that the user wrote.
    bool begins = false;       // It is the first line of its origin,
    bool ends = false;         // or the last.
  };

  struct Function {
    const pipeline::Unit* unit = nullptr;
    std::optional<pipeline::Locations> locations;  // None in assembly that the user wrote.
    std::vector<std::string> registers;            // Those worth showing.
  };

  Program(std::shared_ptr<const pipeline::Compilation> compilation, const sim::Machine& start,
          const std::stop_token& stop = {});

  const pipeline::Compilation& compilation() const { return *compilation_; }
  const std::vector<Line>& lines() const { return lines_; }
  const std::vector<Function>& functions() const { return functions_; }
  const sim::Symbols& symbols() const { return symbols_; }
  int wordBytes() const { return wordBytes_; }
  bool isTextbook() const { return compilation_->target == pipeline::TargetName::Textbook; }

  /// None if the line is not shown.
  const Line* lineNumbered(int number) const;
  const machine::Instruction* instructionOf(const Line& line) const;
  /// Just before the line runs.
  std::vector<pipeline::Location> heldAt(const Line& line) const;

  /// The first line of assembly that each function has for a line of the source.
  sim::Breakpoints firstLinesOf(int sourceLine) const;
  /// All the lines of assembly that come from any other line of the source.
  sim::Breakpoints linesApartFrom(int sourceLine) const;

 private:
  void readListing(int function, const std::map<int, int>& sourceLines);
  void readText(const std::map<int, int>& sourceLines);
  void chooseRegisters(const sim::Machine& start);

  std::shared_ptr<const pipeline::Compilation> compilation_;
  std::vector<Line> lines_;
  std::vector<Function> functions_;
  sim::Symbols symbols_;
  int wordBytes_;
};

/// A register's place among the K of its class, or `figure::kNoRegister`.
int colourOf(const machine::Function& function, std::string_view reg);

/// Whether selecting `selected` selects this name: `sum` takes in `sum.2`.
bool isVersionOf(std::string_view name, std::string_view selected);
/// A variable that has the name of one of the machine's registers is `a0.var`.
std::string nameInView(const machine::Function& code, machine::Reg variable);

}  // namespace spillway::scenes::running
