// Webs (Muchnick, chapter 16): the largest sets of one variable's definitions and uses that are
// linked by reaching. Each can have a name, and so a register, of its own.
#pragma once

#include "core/analysis/code.h"

namespace spillway::analysis {

struct Webs {
  using DefId = Id<struct DefTag>;
  struct Definition {
    VarId var;
    std::optional<Place> at;  // None: it is the input.
    int web = 0;
  };
  struct Use {
    VarId var;
    Place at;
    std::vector<DefId> reaching;  // For a run that records.
    int web = 0;
  };
  struct Web {
    VarId original;
    VarId var;  // In `renamed`.
    std::vector<DefId> definitions;
    std::vector<int> uses;
  };

  /// The function has no phis. A variable with one of the `fixed` names is left whole. The webs of
  /// an input and of a result keep their variable's name.
  Webs(const ir::Function& function, std::span<const std::string> fixed, bool records = false);

  IdVector<DefId, Definition> definitions;
  std::vector<Use> uses;  // A return uses what is live out.
  std::vector<Web> webs;  // In the order of their first definitions.
  ir::Function renamed;   // Its instructions are in the same places.
  /// For each variable that is no longer mentioned: its last web.
  std::map<std::string, std::string> heirs;
};

}  // namespace spillway::analysis
