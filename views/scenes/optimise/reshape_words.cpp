// The sentences of the passes that change the flow graph.
#include <fmt/format.h>

#include "views/scenes/optimise/pass_words.h"

namespace spillway::scenes::ssa {
namespace {

std::string inWords(const opt::Reshaped& e) {
  using enum opt::Reshaped::Kind;
  const std::string call = fmt::format("call of {} on line {}", e.subject, e.line);
  switch (e.kind) {
    case TailCall:
      return fmt::format(
          "Only a return follows the {}. So its arguments go to the parameters, all at once, and "
          "it jumps back to the start.",
          call);
    case TailSum:
      return fmt::format(
          "The result of the {} is only {} and returned. An accumulator can do that beforehand, "
          "and then the call is a jump.",
          call, e.count == 1 ? "multiplied by something" : "added to something");
    case HasStorage:
      return fmt::format(
          "Only a return follows the {}, but the frame has an array or a variable with an address, "
          "which the callee may be using. It stays.",
          call);
    case Inlined:
      return fmt::format(
          "Inline the {}: it has {}, and {} are allowed here. The copy has new names, and each of "
          "its returns is a jump.",
          call, counted(e.count, "statement"), e.limit);
    case TooLarge:
      return fmt::format("The {} stays: it has {}, and only {} are allowed here.", call,
                         counted(e.count, "statement"), e.limit);
    case CallerFull:
      return fmt::format("The {} stays: this function has {} already, and may not pass {}.", call,
                         counted(e.count, "statement"), e.limit);
    case Recursive:
      return fmt::format(
          "The {} stays: it can come to call itself, so the copying would never end.", call);
    case Unfit:
      return fmt::format(
          "The {} stays: that function has a large frame, takes other arguments than these, or may "
          "end without its result.",
          call);
    case Split:
      return fmt::format(
          "The branch on {} becomes two, and the second is reached only if the first has not "
          "settled it.",
          e.subject);
    case Threaded:
      return fmt::format(
          "This way into {0} has just set what {0} tests, so it gets a copy of the test, which can "
          "then be folded.",
          e.subject);
    case Rotated:
      return fmt::format(
          "The loop at {0} gets a copy of its test at the bottom. {0} now runs once, as a guard.",
          e.subject);
    case Promoted:
      return fmt::format(
          "Nothing else in the loop can write the cell at {}. So it is loaded once, and a variable "
          "follows each store.",
          e.subject);
    case Converted:
      return fmt::format(
          "The arms of this branch only compute {}{}. So both are run, and the test picks the "
          "result, with no jump.",
          e.subject, e.count > 1 ? " and one more" : "");
    case Unrolled:
      return fmt::format(
          "The loop at {} gets a copy that does {} trips at a time. The loop itself stays, for "
          "those that are left over.",
          e.subject, e.count);
    case Flattened: break;
  }
  return fmt::format("The loop at {} makes just {}, so they are written out, with no test.",
                     e.subject, counted(e.count, "trip"));
}

}  // namespace

Step describe(const opt::Reshaped& change) {
  return {.text = inWords(change), .nodes = {change.subject}, .line = change.line};
}

}  // namespace spillway::scenes::ssa
