// The table of analyses, and what one of them finds in a function.
#pragma once

#include "core/analysis/control.h"
#include "core/analysis/lazy_code_motion.h"
#include "core/analysis/points_to.h"
#include "core/analysis/value_flow.h"
#include "core/analysis/value_numbering.h"
#include "core/opt/history.h"
#include "core/opt/passes/sccp.h"

namespace spillway::pipeline {
struct Study;
}

namespace spillway::analysis {

struct Info {
  std::string_view name;  // Of its stage and its topic too.
  Family family;
  std::string_view rules;  // Of a gen/kill problem. None: the user's own.

  /// It is about the code as it is compiled, and the pipeline makes its report.
  bool isStudy() const { return family >= Family::Ordering; }
};
/// Without the studies.
std::span<const Info> analyses();
/// Null if there is none.
const Info* analysisNamed(std::string_view name);

/// Its blocks are all that there is to it.
struct Leaders {};

struct SparseConstants {
  Recording<opt::Sccp::Event> recording;
  opt::PassRecord pass;  // Its `before` is the code, in SSA form.
  std::optional<opt::Sccp> found;
};

/// Of the whole program.
struct Pointers {
  Constraints constraints;
  Steensgaard steensgaard;
  std::optional<Andersen> andersen;
};

struct Report {
  using Findings =
      std::variant<Leaders, Dominance, NaturalLoops, GenKill, ValueFlow, ValueNumbering,
                   SparseConstants, CodeMotion, std::shared_ptr<const Pointers>,
                   std::shared_ptr<const pipeline::Study>>;
  const Info* info;
  Conventions conventions;
  Code code;
  Findings findings;
  bool isRecorded = false;
};

/// A run records only what is small enough to be shown.
inline constexpr int kMostBlocksShown = 250;
inline constexpr int kMostInstructionsShown = 2'000;
inline constexpr int kMostConstraintsShown = 300;
inline constexpr int kMostStepsShown = 5'000;

bool canBeShown(const Code& code);

class Analyser {
 public:
  Analyser(const ir::Program& program, const Info& info, Conventions conventions, Run run)
      : program_(program),
        info_(info),
        conventions_(std::move(conventions)),
        run_(std::move(run)) {}

  /// The function is one of the program's, or has been made from one. Throws `InputError` if it is
  /// too large.
  Report analyse(ir::Function function);

  bool wantsAndersen = true;

 private:
  Report propagate(ir::Function function) const;
  std::shared_ptr<const Pointers> pointers();

  const ir::Program& program_;
  const Info& info_;
  Conventions conventions_;
  Run run_;
  std::shared_ptr<const Pointers> pointers_;
};

}  // namespace spillway::analysis
