#include "core/analysis/report.h"

#include "core/opt/ssa/into_ssa.h"

namespace spillway::analysis {
namespace {

// clang-format off
constexpr auto kAnalyses = std::to_array<Info>({
    {"blocks", Family::Leaders},
    {"dominators", Family::Dominance},
    {"loops", Family::Cycles},
    {"reaching-definitions", Family::Definitions, R"(Reaching definitions
        facts: definitions; direction: forward; meet: union; boundary: pseudo-definitions
        gen: this-definition
        kill: definitions-of(written))"},
    {"live-variables", Family::OtherSets, R"(Live variables
        facts: variables; direction: backward; meet: union; boundary: live-out
        gen: read
        kill: written)"},
    {"available-expressions", Family::OtherSets, R"(Available expressions
        facts: expressions; direction: forward; meet: intersection; boundary: none
        gen: computed - expressions-using(written)
        kill: expressions-using(written); kill at store: loads; kill at call: loads)"},
    {"very-busy-expressions", Family::OtherSets, R"(Very busy expressions
        facts: expressions; direction: backward; meet: intersection; boundary: none
        gen: computed
        kill: expressions-using(written); kill at store: loads; kill at call: loads)"},
    {"dataflow", Family::OtherSets},
    {"constants", Family::Constants},
    {"signs", Family::Signs},
    {"intervals", Family::Intervals},
    {"points-to", Family::Pointers},
    {"lvn", Family::Numbers},
    {"sccp", Family::Sparse},
    {"lcm", Family::Motion},
    {"sethi-ullman", Family::Ordering},
    {"select", Family::Tiles},
    {"webs", Family::Webs},
    {"rename", Family::Renaming},
    {"modulo", Family::Modulo},
    {"local", Family::Local},
    {"chordal", Family::Chordal},
    {"frames", Family::Frames},
});
// clang-format on

template <class Event>
bool isShort(const Recording<Event>& recording) {
  return !recording.overflowed() && std::ssize(recording.events) <= kMostStepsShown;
}

}  // namespace

bool canBeShown(const Code& code) {
  return code.graph.size() <= kMostBlocksShown && code.instructionCount() <= kMostInstructionsShown;
}

std::span<const Info> analyses() {
  return {kAnalyses.begin(), std::ranges::find_if(kAnalyses, &Info::isStudy)};
}

const Info* analysisNamed(std::string_view name) {
  const auto found = std::ranges::find(kAnalyses, name, &Info::name);
  return found != kAnalyses.end() ? &*found : nullptr;
}

Report Analyser::analyse(ir::Function function) {
  const Family family = info_.family;
  if (family == Family::Sparse) return propagate(std::move(function));
  const bool isTextbook = program_.convention == ir::Convention::Textbook;
  const bool isDataflow = family >= Family::Definitions && family <= Family::Intervals;
  // A phi reads on an edge, and so is a copy there.
  if (isDataflow || family == Family::Motion) opt::lowerPhis(function);
  Report report{
      &info_, conventions_,
      family == Family::Motion
          ? nodesForMotion(std::move(function), conventions_, isTextbook)
          : Code(std::move(function), conventions_,
                 {isTextbook, family != Family::Numbers, isDataflow && conventions_.byStatement})};
  const Code& code = report.code;
  const Run run{report.isRecorded = run_.records && canBeShown(code), run_.stop};
  Report::Findings& found = report.findings;
  const auto keep = [&](const auto& recording) { report.isRecorded &= isShort(recording); };
  switch (family) {
    default: break;
    case Family::Dominance:
      keep(found.emplace<Dominance>(code.graph, conventions_, run).sets.recording);
      break;
    case Family::Cycles: found.emplace<NaturalLoops>(code.graph, conventions_); break;
    case Family::Definitions:
    case Family::OtherSets: {
      const std::string_view own =
          conventions_.problem.empty() ? kDefiniteAssignment : conventions_.problem;
      keep(found
               .emplace<GenKill>(code, readRules(info_.rules.empty() ? own : info_.rules),
                                 conventions_, run)
               .solved.recording);
      break;
    }
    case Family::Constants:
    case Family::Signs:
    case Family::Intervals:
      keep(found.emplace<ValueFlow>(code, family, conventions_, run).recording);
      break;
    case Family::Numbers:
      keep(found.emplace<ValueNumbering>(code, conventions_, run).recording);
      break;
    case Family::Motion: found.emplace<CodeMotion>(code, run); break;
    case Family::Pointers:
      found = pointers();
      report.isRecorded =
          run_.records && std::ssize(pointers()->constraints.all) <= kMostConstraintsShown;
      if (const std::optional<Andersen>& andersen = pointers()->andersen) keep(andersen->recording);
  }
  return report;
}

Report Analyser::propagate(ir::Function function) const {
  opt::Ssa ssa = opt::prepareForSsa(std::move(function), {});
  opt::buildSsa(ssa, Trace<opt::SsaEvent>(nullptr, {.stop = run_.stop}));
  Report report{&info_, conventions_,
                Code(ssa.function, {}, {program_.convention == ir::Convention::Textbook})};
  const Run run{run_.records && canBeShown(report.code), run_.stop};
  auto& [recording, pass, found] = report.findings.emplace<SparseConstants>();
  pass.name = "propagate constants";
  pass.before = std::make_shared<const opt::Ssa>(ssa);
  opt::Editor editor(ssa, run.trace(pass.recording));
  found
      .emplace(editor, opt::Sccp::Variations{conventions_.zeroAbsorbs, conventions_.testsInform},
               run.trace(recording))
      .apply(editor);
  editor.finish();
  pass.after = std::make_shared<const opt::Ssa>(std::move(ssa));
  report.isRecorded = run.records && isShort(recording);
  return report;
}

std::shared_ptr<const Pointers> Analyser::pointers() {
  if (pointers_) return pointers_;
  Constraints constraints(program_);
  const Steensgaard roughly(constraints, {}, {false, run_.stop});
  constraints = onlyPointers(std::move(constraints), roughly);
  const Run run{run_.records && std::ssize(constraints.all) <= kMostConstraintsShown, run_.stop};
  return pointers_ = std::make_shared<const Pointers>(
             Pointers{constraints, Steensgaard(constraints, conventions_, run),
                      wantsAndersen ? std::optional(Andersen(constraints, run)) : std::nullopt});
}

}  // namespace spillway::analysis
