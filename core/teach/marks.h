// Marks an answer: steps, facts, a finished assignment, or rewritten code.
//
// Whatever the book allows is right, and what follows from a mistake is judged on the learner's own
// terms. tally.h tells how that becomes marks. The words are in
// views/scenes/teach/marking_feedback.h.
#pragma once

#include <any>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/teach/judge.h"
#include "core/teach/rubric.h"

namespace spillway::teach {

/// An instruction does not find the value that it is to read.
struct Misread {
  int line = 0;  // 0: the function's end. Lines are those of the code that has the registers.
  std::string place;
  std::string expected;
  int writer = 0;       // The last line to write the place. 0: none has.
  std::string found;    // What is there. Empty: nothing that the program computed.
  int rewritten = 0;    // If it is an old value of `expected`: the line that made the new one.
  int programLine = 0;  // `line` and `writer` in the program, if the code is the answer.
  int programWriter = 0;
};

struct Finding {
  enum class Kind {
    Blank,       // The answer has no step or fact.
    Misspelt,    // `names[0]` is taken for `names[1]`.
    Illegal,     // `step`, and `refusal`.
    Unfinished,  // `step` is the first of `count` that are left out.
    Unknown,     // Nothing is called `names[0]`.

    // What `names`, `line` and `fact` are, for these three, is the topic's business.
    False,      // The answer says what is not so.
    Missing,    // It leaves out what is.
    Unwritten,  // It has nothing in a place that must be filled.

    NoSteps,  // It is a bare assignment, where steps are asked for.
    Unplaced,
    PlacedTwice,
    NoSuchRegister,  // `names[0]` is not one of `count`.
    Fixed,           // `names[0]` is a machine register, and is given another place.
    Clash,           // Two names that interfere, and their register.
    Misread,
    TooManyRegisters,  // `names`, where K is `count`.
    NeedlessSpill,     // `names[0]` could have the register `names[1]`.
    SpillCode,         // So much of it is needless that `count` marks are lost.
    Undone,            // The code never does what the program's `line` does.

    // Rewritten code that cannot be verified.
    Differs,    // It parts from the program's `line`.
    Reordered,  // It seems to be the program's `line`, out of its order.

    // Only in notes.
    Unread,      // `names` are the lines of the answer that were taken for remarks.
    Renumbered,  // The answer counts instructions, and not the lines of the file.
    Penalty,     // `count` marks are taken away for mistakes after the first.
    Guessed,     // It shows no work, so it has a quarter.
    FreeSpills,  // `names` are spilled needlessly, which costs nothing here.
  };
  Kind kind;
  SourceSpan span;  // In the answer.
  std::vector<std::string> names;
  int line = 0;  // Of the program.
  int count = 0;
  bool follows = false;  // From an earlier mistake, so it costs nothing.

  Step step;
  Refusal refusal;
  std::any fact;
  Misread misread;
  Topic topic = &kAllocation;
  std::vector<Step> before;  // The answer's steps up to here, if this is its first mistake.
};

/// A right answer beside the best one.
struct Distance {
  enum class Measure {
    Spills,  // Their cost, and then that of the moves left.
    Added,   // Spill code and moves, by the weights of their blocks.
    Cycles,  // Beside the list scheduler's own, which need not be the best.
    Moves,
  };
  Measure measure = Measure::Spills;
  std::int64_t cost = 0;
  std::int64_t best = 0;
  std::int64_t moves = 0;
  std::int64_t bestMoves = 0;
  bool proven = true;
};

struct Marks {
  enum class Verdict { Right, Wrong, Incomplete, Unverified };
  enum class Form { Steps, Facts, Assignment, Code };
  Verdict verdict = Verdict::Right;
  Topic topic = &kAllocation;
  Form form = Form::Steps;
  int earned = 0;
  int possible = 0;
  std::vector<Finding> findings;  // The first is the first mistake.
  std::vector<Finding> notes;     // On how it was read and marked.
  std::optional<Distance> distance;
};

struct Marking {
  pipeline::Input input;
  pipeline::Options options;
  std::optional<Topic> topic;  // None: the answer's words tell.
  /// None: it is no homework, so any valid allocation is right, however much it spills.
  std::optional<Rubric> rubric;
  /// Reads an answer that is code. By default it is textbook code.
  std::function<ir::Program(std::string_view)> readCode;
};

/// Any text gets marks. Throws `InputError`, with a place in the answer, only if that is past a
/// limit, or is a program or an allocator's JSON that cannot be parsed; and `ProblemError` if the
/// problem is at fault.
Marks mark(const Marking& marking, std::string_view answer);

struct ProblemError : InputError {
  using InputError::InputError;
};

}  // namespace spillway::teach
