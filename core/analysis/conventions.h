// The points on which textbooks differ. A lecturer chooses, and a sheet says what was chosen.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "core/flow/dataflow.h"

namespace spillway::analysis {

/// Each field's first value, or `false`, is the default.
struct Conventions {
  bool onlyTargetsLead = false;
  bool callsEndBlocks = false;
  bool byStatement = false;

  bool loopPerEdge = false;
  bool backMeansRetreating = false;
  bool entryControls = false;

  flow::Strategy::Order order{};
  bool worklist = false;
  bool readsLastSweep = false;
  bool joins = false;  // The optimistic end is drawn as the bottom.
  bool pseudoDefinitions = false;
  bool undefinedInputs = false;
  bool unbounded = false;
  bool flatSigns = false;
  bool ignoresTests = false;
  bool widensEverywhere = false;
  int widensAfter = 0;  // Visits.
  bool widensToLiterals = false;

  bool keepsOrder = false;
  bool leavesConstants = false;
  bool forgetsStores = false;
  bool usesIdentities = false;
  bool zeroAbsorbs = false;
  bool testsInform = false;
  bool movesByBlock = false;
  bool joinWaits = false;

  bool readsMemory = false;
  bool hasImmediates = false;
  bool munches = false;
  bool commutes = false;
  bool loadsVariables = false;
  bool hasUnitCosts = false;

  bool isOnX86 = false;
  bool hasFramePointer = false;
  bool passesOnStack = false;
  bool pushesArguments = false;
  bool lowEndOnTop = false;

  bool inputsInRegisters = false;
  bool keepsOperands = false;
  bool reservesThree = false;
  bool cleanFirst = false;
  bool spillsAfter = false;
  bool splitsByCopies = false;

  bool branchTakesSlot = false;
  bool countsLastCycle = false;
  bool unrollsByMultiple = false;
  int inlineSize = 0;

  std::string problem;  // The user's own, as rules.h reads it.
  std::string tiles;    // Likewise, for core/select/read_tiles.h.

  bool operator==(const Conventions&) const = default;
  flow::Strategy strategy() const { return {order, worklist, readsLastSweep}; }
};

/// The kinds of analysis, as far as conventions tell them apart.
enum class Family {
  Leaders,
  Dominance,
  Cycles,
  Definitions,
  OtherSets,
  Constants,
  Signs,
  Intervals,
  Numbers,
  Sparse,
  Motion,
  Pointers,
  // The studies of code generation. See core/pipeline/studies.h.
  Ordering,
  Tiles,
  Webs,
  Renaming,
  Modulo,
  Local,
  Chordal,
  Frames,
};

struct Convention {
  struct Choice {
    std::string_view name;
    std::string_view meaning;  // A sentence for a sheet or a menu.
  };
  std::string_view name;
  std::vector<Family> families;
  std::vector<Choice> choices;
  std::function<int(const Conventions&)> get;
  std::function<void(Conventions&, int)> set;

  bool concerns(Family family) const { return std::ranges::count(families, family) > 0; }
};
std::span<const Convention> conventionTable();

/// Changes those that "order=layout, solver=worklist" names. Throws `UsageError`.
void readConventions(std::string_view text, Conventions& conventions);
/// Those that are not the default, in that form.
std::string spell(const Conventions& conventions);

}  // namespace spillway::analysis
