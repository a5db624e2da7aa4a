// Placing phis and renaming, as an exercise.
#include <fmt/format.h>

#include "views/scenes/analysis/analysis.h"
#include "views/scenes/common/words.h"
#include "views/scenes/ssa/notation.h"
#include "views/scenes/ssa/ssa.h"
#include "views/scenes/stages.h"

namespace spillway::scenes {
namespace {

/// A step of the stage is one more than its event.
Quiz quizOnSsa(const Showing& showing) {
  if (showing.unit.construction) return {};
  const opt::Record<opt::SsaEvent>& record = showing.unit.optimisation->construction;
  const std::vector<opt::SsaEvent>& events = record.recording.events;
  const opt::Ssa& ssa = *record.after;
  const ssa::Notation names(ssa);
  const std::unique_ptr<Scene> scene = showing.scene(&kSsaStage);
  const auto blocks = std::make_shared<SetQuestion::Vocabulary>();
  const auto versions = std::make_shared<SetQuestion::Vocabulary>();
  for (const BlockId block : ssa.function.blocks.ids())
    (*blocks)[names(block)] = ssa::subjectOf(block);
  for (const ir::VarId var : ssa.lineage.ids()) (*versions)[names(var)] = ssa::subjectOf(var);

  Quiz quiz;
  for (int i = 0; i < std::ssize(events) && quiz.size() < kLongestQuiz; ++i) {
    SetQuestion question;
    question.before = i;
    if (const auto* taken = std::get_if<opt::VariableTaken>(&events[i])) {
      const std::string& name = names(taken->var);
      for (const opt::SsaEvent& event : events)
        if (const auto* reached = std::get_if<opt::FrontierReached>(&event);
            reached && reached->var == taken->var)
          (reached->placed ? question.required : question.allowed).insert(names(reached->block));
      question.vocabulary = blocks;
      question.asked = {.question = fmt::format("In which blocks does {} need a φ?", name),
                        .example = names(BlockId(0)),
                        .wantsSet = true};
      question.whyNot = [name](const std::string&, const std::string& block) {
        return fmt::format(
            "{} is in the frontier of no assignment to {}, so no two of them first meet there.",
            block, name);
      };
      question.advice = {
          {"A φ goes in the frontier of each assignment. It is an assignment too."},
          {fmt::format("{} is assigned in {}.", name, listed(names(taken->writes)))}};
      question.explanation = question.required.empty()
                                 ? fmt::format("{} is dead wherever two of its values meet.", name)
                                 : fmt::format("There two values of {} first meet.", name);
    } else if (const auto* renamed = std::get_if<opt::Renamed>(&events[i]);
               renamed && renamed->now.op != ir::Op::Phi) {
      ir::Instruction before = renamed->now;
      for (ir::VarId& var : before.dests) var = ssa.lineage[var].original;
      for (ir::Operand& arg : before.args) {
        if (!arg.isVar()) continue;
        (ssa.lineage[arg.var].original != arg.var ? question.required : question.allowed)
            .insert(names(arg.var));
        arg.var = ssa.lineage[arg.var].original;
      }
      if (question.required.empty()) continue;
      question.vocabulary = versions;
      question.asked = {.question = fmt::format("{} in {} is renamed. Which versions does it read?",
                                                names.quote(before), names(renamed->at.block)),
                        .example = "x.1",
                        .wantsSet = true};
      question.whyNot = [](const std::string&, const std::string& name) {
        return fmt::format("{} is not on top of the stack of any variable that it reads.", name);
      };
      question.advice = {{"A use reads the version that the nearest dominating assignment made."},
                         {"That is the top of the variable's stack."}};
      question.explanation = scene->seek(i + 1).text;
    } else {
      continue;
    }
    quiz.push_back(std::make_shared<const SetQuestion>(std::move(question)));
  }
  return quiz;
}

}  // namespace

const Exercise kSsaExercise = [] {
  Exercise exercise = worked::exerciseOf(
      "ssa", "SSA form",
      "Put this code into SSA form. Give the variables that need a φ in each block; one where its "
      "variable is dead may be "
      "left out. Then, for each line, say where each variable that it reads gets its value.",
      "Write \"phi B9: p, q\". Then write \"reads 99: p = 98, q = B9\", with the line of an "
      "assignment, the block of a φ, or input.");
  exercise.working = [](const Showing& showing) { return stepsOf(showing, &kSsaStage); };
  exercise.quiz = quizOnSsa;
  exercise.views = {"", kStateView};
  return exercise;
}();

}  // namespace spillway::scenes
