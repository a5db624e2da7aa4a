// The pictures of a moment of a run.
#pragma once

#include "views/scenes/machine/session.h"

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

inline figure::Subject subjectOf(Part part, int which, int frame = 0) {
  return {figure::Subject::Kind::Instruction, which, static_cast<int>(part) + frame};
}

/// The listing is cut down to `mostLines` around the step, or around the selection if
/// `toSelection`.
struct ListingOptions {
  sim::Breakpoints breakpoints;
  int mostLines = 1500;
  bool toSelection = false;
};

figure::Figure drawAssembly(const Moment& moment, const DrawOptions& options,
                            const ListingOptions& listing = {});
figure::Figure drawIr(const Moment& moment, const DrawOptions& options,
                      const ListingOptions& listing = {});
figure::Figure drawRegisters(const Moment& moment, const DrawOptions& options);
figure::Figure drawFrames(const Moment& moment, const DrawOptions& options);
figure::Figure drawMemory(const Moment& moment, const DrawOptions& options);
figure::Figure drawOutput(const Moment& moment, const DrawOptions& options, int mostLines = 400);
figure::Figure drawTotals(const Moment& moment, const DrawOptions& options);

Explanation explain(const Moment& moment, figure::Subject subject);

}  // namespace spillway::scenes::running
