#include "core/analysis/conventions.h"

#include <fmt/ranges.h>

#include "core/base/text.h"

namespace spillway::analysis {
namespace {

template <class Field>
Convention row(std::string_view name, Field Conventions::* field, std::vector<Family> families,
               std::vector<Convention::Choice> choices) {
  return {name, std::move(families), std::move(choices),
          [field](const Conventions& all) { return static_cast<int>(all.*field); },
          [field](Conventions& all, int choice) { all.*field = static_cast<Field>(choice); }};
}

}  // namespace

std::span<const Convention> conventionTable() {
  using C = Conventions;
  using enum Family;
  const auto with = [](std::vector<Family> some, std::initializer_list<Family> more) {
    some.insert(some.end(), more);
    return some;
  };
  static const std::vector finite = {Definitions, OtherSets, Constants, Signs};
  static const std::vector dataflow = with(finite, {Intervals});
  static const std::vector onBlocks = with(dataflow, {Leaders, Dominance, Cycles, Numbers});
  // clang-format off
  static const std::vector<Convention> table = {
      row("labels", &C::onlyTargetsLead, onBlocks,
          {{"all", "Every label begins a block"},
           {"targets", "Only a label that is jumped to begins a block"}}),
      row("calls", &C::callsEndBlocks, onBlocks,
          {{"inside", "A call does not end a block"}, {"end", "A call ends a block"}}),
      row("nodes", &C::byStatement, dataflow,
          {{"blocks", "The nodes are blocks"}, {"statements", "The nodes are single statements"}}),
      row("loops", &C::loopPerEdge, {Cycles},
          {{"merged", "Loops with one header are one loop"},
           {"separate", "Each back edge has a loop of its own"}}),
      row("back-edge", &C::backMeansRetreating, {Cycles},
          {{"dominating", "A back edge leads to a block that dominates its source"},
           {"retreating", "Every retreating edge is called a back edge"}}),
      row("entry-edge", &C::entryControls, {Dominance},
          {{"no", "A block that always runs depends on nothing"},
           {"yes", "A block that always runs depends on the entry"}}),
      row("order", &C::order, dataflow,
          {{"flow", "Visit in reverse postorder, or backwards in postorder"},
           {"rpo", "Visit in reverse postorder"},
           {"layout", "Visit from the first block to the last"},
           {"postorder", "Visit in postorder"}}),
      row("solver", &C::worklist, finite,
          {{"round-robin", "Sweep until nothing changes"}, {"worklist", "Keep a worklist"}}),
      row("updates", &C::readsLastSweep, dataflow,
          {{"at-once", "An update is seen at once"},
           {"next-sweep", "An update is seen in the next sweep"}}),
      row("lattice", &C::joins, with(dataflow, {Sparse}),
          {{"meet", "Values fall from ⊤, by meets"}, {"join", "Values rise from ⊥, by joins"}}),
      row("pseudo-definitions", &C::pseudoDefinitions, {Definitions},
          {{"no", "An input has no definition"},
           {"yes", "An input x has a definition, 0.x, at the entry"}}),
      row("inputs", &C::undefinedInputs, {Constants, Signs},
          {{"unknown", "At the entry every variable is unknown"},
           {"undefined", "At the entry every variable is undefined"}}),
      row("integers", &C::unbounded, {Signs, Intervals},
          {{"wrapping", "Integers wrap"}, {"unbounded", "Integers never overflow"}}),
      row("signs", &C::flatSigns, {Signs},
          {{"sets", "A value is any set of signs"}, {"flat", "A value is one sign, or unknown"}}),
      row("refinement", &C::ignoresTests, {Intervals},
          {{"on", "A branch refines each of its edges"}, {"off", "A branch tells nothing"}}),
      row("widen-at", &C::widensEverywhere, {Intervals},
          {{"heads", "Widen at the heads of loops"}, {"all", "Widen at every block"}}),
      row("widen-after", &C::widensAfter, {Intervals},
          {{"0", "Widen at once"}, {"1", "Let bounds move once before widening"},
           {"2", "Let bounds move twice before widening"},
           {"3", "Let bounds move three times before widening"}}),
      row("widen-to", &C::widensToLiterals, {Intervals},
          {{"infinity", "Widen to infinity"},
           {"literals", "Widen to the program's next literal"}}),
      row("commutativity", &C::keepsOrder, {Numbers},
          {{"on", "a + b is b + a"}, {"off", "a + b is not b + a"}}),
      row("folding", &C::leavesConstants, {Numbers},
          {{"on", "Constants are folded"}, {"off", "Constants are not folded"}}),
      row("forwarding", &C::forgetsStores, {Numbers},
          {{"on", "A load finds what was just stored"}, {"off", "A store tells a load nothing"}}),
      row("identities", &C::usesIdentities, {Numbers},
          {{"off", "x + 0 is a new value"}, {"on", "x + 0 is x"}}),
      row("zero", &C::zeroAbsorbs, {Sparse},
          {{"no", "0 × x varies if x does"}, {"yes", "0 × x is 0, whatever x is"}}),
      row("tests", &C::testsInform, {Sparse},
          {{"no", "x == 3 tells nothing of x"}, {"yes", "Where x == 3 holds, x is 3"}}),
      row("motion", &C::movesByBlock, {Motion},
          {{"statements", "The nodes are single statements"}, {"blocks", "The nodes are blocks"}}),
      row("join", &C::joinWaits, {Pointers},
          {{"always", "Steensgaard's analysis always joins"},
           {"conditional", "Steensgaard's analysis joins once the source points somewhere"}}),
      row("operands", &C::readsMemory, {Ordering},
          {{"registers", "Both operands are in registers"},
           {"memory", "A right operand may be in memory"}}),
      row("literals", &C::hasImmediates, {Ordering},
          {{"loaded", "A literal is loaded like a variable"},
           {"immediate", "A literal on the right needs no register"}}),
      row("selection", &C::munches, {Tiles},
          {{"optimum", "The compiler takes the optimum"}, {"munch", "The compiler munches"}}),
      row("commute", &C::commutes, {Tiles},
          {{"no", "A pattern matches only as it is written"},
           {"yes", "The operands of + and * may be exchanged"}}),
      row("variables", &C::loadsVariables, {Tiles},
          {{"free", "A variable is in a register already"},
           {"loaded", "A variable costs 1 to load"}}),
      row("costs", &C::hasUnitCosts, {Tiles},
          {{"listed", "A tile has its listed cost"}, {"unit", "Every instruction costs 1"}}),
      row("abi", &C::isOnX86, {Frames},
          {{"rv64", "As on rv64, 8 arguments go in a0 to a7, and the return address in ra"},
           {"x86-64", "As on x86-64, 6 arguments go in registers, and a call pushes its return address"}}),
      row("frame-pointer", &C::hasFramePointer, {Frames},
          {{"no", "There is no frame pointer"},
           {"yes", "The old frame pointer is saved just below the return address"}}),
      row("arguments", &C::passesOnStack, {Frames},
          {{"registers", "Only the arguments that find no register go on the stack"},
           {"stack", "But here all arguments go on the stack"}}),
      row("outgoing", &C::pushesArguments, {Frames},
          {{"area", "The frame has an area for outgoing arguments"},
           {"pushes", "Each call pushes its own arguments"}}),
      row("top", &C::lowEndOnTop, {Frames},
          {{"high", "High addresses are drawn on top"}, {"low", "Low addresses are drawn on top"}}),
      row("start", &C::inputsInRegisters, {Local},
          {{"memory", "The inputs start in memory"}, {"registers", "The inputs start in registers"}}),
      row("reuse", &C::keepsOperands, {Local},
          {{"yes", "A result may take its operand's register"},
           {"no", "A result never takes its operand's register"}}),
      row("reserved", &C::reservesThree, {Local},
          {{"2", "Top-down reserves two registers"}, {"3", "Top-down reserves three registers"}}),
      row("victim", &C::cleanFirst, {Local},
          {{"farthest", "Bottom-up evicts the value whose next use is farthest"},
           {"clean", "Bottom-up evicts a clean value if there is one, the farthest of those"}}),
      row("spilling", &C::spillsAfter, {Chordal},
          {{"before", "Spill until MAXLIVE is at most K, and then colour"},
           {"after", "Colour first, and spill what is beyond K"}}),
      row("split-by", &C::splitsByCopies, {Webs},
          {{"memory", "A split value waits in memory"},
           {"copies", "A split value waits in another variable"}}),
      row("branch", &C::branchTakesSlot, {Modulo},
          {{"free", "The test and branch take no slot"},
           {"slot", "The branch takes a slot in the last row"}}),
      row("lifetime", &C::countsLastCycle, {Modulo},
          {{"open", "A lifetime ends as its last use issues"},
           {"closed", "A lifetime includes the cycle of its last use"}}),
      row("unrolling", &C::unrollsByMultiple, {Modulo},
          {{"maximum", "Unroll by the most names that any value needs"},
           {"multiple", "Unroll by their least common multiple"}}),
      row("inline", &C::inlineSize, {},
          {{"20", "Inline up to 20 statements"}, {"5", "Inline up to 5 statements"},
           {"10", "Inline up to 10 statements"}, {"50", "Inline up to 50 statements"},
           {"200", "Inline up to 200 statements"}}),
  };
  // clang-format on
  return table;
}

void readConventions(std::string_view text, Conventions& conventions) {
  const std::string lower = lowerCase(text);
  const std::vector<std::string_view> words = splitWords(lower, " \t,;=:");
  for (std::size_t i = 0; i < words.size(); i += 2) {
    const auto found = std::ranges::find(conventionTable(), words[i], &Convention::name);
    if (found == conventionTable().end())
      throw UsageError(fmt::format("there is no convention \"{}\"; there are {}", words[i],
                                   fmt::join(mapped(conventionTable(), &Convention::name), ", ")));
    const auto names = mapped(found->choices, &Convention::Choice::name);
    const auto choice = std::ranges::find(names, i + 1 < words.size() ? words[i + 1] : "");
    if (choice == names.end())
      throw UsageError(fmt::format("write {}={}", found->name, fmt::join(names, " or ")));
    found->set(conventions, static_cast<int>(choice - names.begin()));
  }
}

std::string spell(const Conventions& conventions) {
  std::vector<std::string> words;
  for (const Convention& each : conventionTable())
    if (const int choice = each.get(conventions); choice != 0)
      words.push_back(fmt::format("{}={}", each.name, each.choices.at(choice).name));
  return fmt::to_string(fmt::join(words, ","));
}

}  // namespace spillway::analysis
