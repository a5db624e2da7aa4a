// The form of each analysis, filled in from its report.
#pragma once

#include "core/analysis/report.h"
#include "core/teach/analysis/form.h"

namespace spillway::teach {

/// It refers to the report.
Form formOn(const analysis::Report& report);
/// Where phis go, and which assignment each use then reads.
Form formOnSsa(const opt::Record<opt::SsaEvent>& construction);

Form formOn(const analysis::Report& report, const analysis::Leaders&);
Form formOn(const analysis::Report& report, const analysis::Dominance& found);
Form formOn(const analysis::Report& report, const analysis::NaturalLoops& found);
Form formOn(const analysis::Report& report, const analysis::GenKill& found);
Form formOn(const analysis::Report& report, const analysis::ValueFlow& found);
Form formOn(const analysis::Report& report, const analysis::ValueNumbering& found);
Form formOn(const analysis::Report& report, const analysis::SparseConstants& found);
Form formOn(const analysis::Report& report, const analysis::CodeMotion& found);
Form formOn(const analysis::Report& report, const std::shared_ptr<const analysis::Pointers>& found);
Form formOn(const analysis::Report& report, const std::shared_ptr<const pipeline::Study>& study);

// How the forms name things. The scenes do the same.
Strings namesOf(const analysis::Code& code, const flow::Blocks& blocks);
Phrases blockNames(const analysis::Code& code);
/// `a→b`, which may also be typed with a dash or as a pair.
std::string edgeName(const std::string& from, const std::string& to);
void addEdge(Phrases& edges, const std::string& from, const std::string& to,
             const std::string& name);
Strings itemsOf(const analysis::GenKill& problem, const analysis::Bits& set);
/// `x = 3` for each of the user's variables of which something is known; or `unreached`.
Strings itemsOf(const analysis::Code& code, const analysis::ValueFlow& values,
                const analysis::State& state);
/// Whether the text stands for the end of the lattice at which nothing is known, or the other.
bool meansUnknown(const std::string& text, const analysis::Conventions& conventions);
bool meansUndefined(const std::string& text, const analysis::Conventions& conventions);
/// The expression that a sheet on code motion is about: the first that moves.
int expressionAsked(const analysis::CodeMotion& motion);
/// Those of the function and those that all share, if they point to anything.
analysis::Locations pointersOf(const analysis::Pointers& pointers, const std::string& function);

}  // namespace spillway::teach
