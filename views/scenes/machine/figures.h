// The pictures of a moment of a run.
#pragma once

#include "views/scenes/machine/debugger.h"
#include "views/scenes/machine/program.h"

namespace spillway::scenes::running {

/// What a part of one of these pictures stands for. It is the `b` of a `Subject` of the kind
/// `Instruction`, whose `a` says which.
enum class Part {
  Line = 1,    // Of the assembly.
  Margin,      // Beside such a line, where its breakpoint is.
  SourceLine,  // Behind a line of the IR.
  Register,    // By its place in the state's list.
  Variable,    // Of the function that is running; each next value is for the next frame out.
};

inline Subject subjectOf(Part part, int which, int frame = 0) {
  return {Subject::Kind::Instruction, which, static_cast<int>(part) + frame};
}

/// The listing is cut down to `mostLines` around the step, or around the selection if
/// `toSelection`.
struct ListingOptions {
  sim::Breakpoints breakpoints;
  int mostLines = 1500;
  bool toSelection = false;
};

Figure drawAssembly(const Moment& moment, const DrawOptions& options,
                    const ListingOptions& listing = {});
Figure drawIr(const Moment& moment, const DrawOptions& options, const ListingOptions& listing = {});
Figure drawRegisters(const Moment& moment, const DrawOptions& options);
Figure drawFrames(const Moment& moment, const DrawOptions& options);
Figure drawMemory(const Moment& moment, const DrawOptions& options);
Figure drawOutput(const Moment& moment, const DrawOptions& options, int mostLines = 400);
Figure drawPipeline(const Moment& moment, const DrawOptions& options);
Figure drawTotals(const Moment& moment, const DrawOptions& options);

Explanation explain(const Moment& moment, Subject subject);

// From a line of assembly back to the instruction of the IR that it serves.

/// In the function's `lowered`. None for a line that the IR did not ask for, such as a prologue's.
const ir::Instruction* originInIr(const Program& program, const Program::Line& line);

}  // namespace spillway::scenes::running
