// A function's frame and its calls, as data.
//
// On a real target it is read off the allocated code. The textbook's machine has no frames, so
// there, and under conventions that no target has, it is planned by rule: of the variables that
// outlive a call, the first three by name have callee-saved registers, and the others have slots.
#pragma once

#include "core/analysis/code.h"
#include "core/pipeline/pipeline.h"

namespace spillway::pipeline {

struct Frame {
  static constexpr int kSavedByRule = 3;

  struct Part {
    machine::FramePart::Kind kind;
    int offset = 0;  // From the stack pointer after the prologue.
    int bytes = 0;
    std::string name;     // Of a register, or of the variables that it holds.
    bool isLink = false;  // The saved frame pointer.
  };
  /// A register, or else an offset among the outgoing or the incoming arguments.
  struct Passed {
    std::string value;
    std::string reg;
    int offset = 0;
  };
  struct Call {
    std::string callee;
    int line = 0;
    std::vector<Passed> arguments;
    std::optional<Passed> result;
    std::vector<std::pair<std::string, std::string>> survivors;  // Each with its register, or "".
  };

  bool isByRule = false;
  bool callPushes = false;
  std::string abi;
  int wordBytes = 8;
  int bytes = 0;            // By how much the prologue lowers the stack pointer.
  std::vector<Part> parts;  // From the lowest.
  std::vector<Passed> parameters;
  std::string resultRegister;  // Empty if it has no result.
  std::vector<Call> calls;
};

Frame frameOf(const Compilation& compilation, const Unit& unit, const analysis::Code& code);

}  // namespace spillway::pipeline
