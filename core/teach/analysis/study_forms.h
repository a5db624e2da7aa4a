// The forms on the studies of code generation.
#pragma once

#include "core/pipeline/studies.h"
#include "core/teach/analysis/forms.h"

namespace spillway::teach {

Form formOn(const pipeline::OrderStudy& study);
Form formOn(const pipeline::TileStudy& study);
Form formOn(const analysis::Code& code, const pipeline::WebStudy& study);
Form formOn(const analysis::Code& code, const pipeline::ModuloStudy& study);
Form formOn(const pipeline::LocalStudy& study);
Form formOn(const pipeline::ChordalStudy& study);
Form formOn(const pipeline::Frame& frame);

/// One whole number.
ItemReader numberIn();
/// What the learner has put there, if that is one whole number.
std::optional<int> numberOf(const Strings& items);
Strings givenIn(const Form::Answer& answer, const Form::Key& key);
inline Strings asItems(std::int64_t number) { return {std::to_string(number)}; }

// How the forms name things. The scenes do the same.
/// Its statement's number, or for an input its variable.
std::string nameOf(const analysis::Code& code, const analysis::Webs::Definition& definition);
/// `arg9`, `s1`, `ra`, or the variables that it holds.
std::string nameOf(const pipeline::Frame& frame, const pipeline::Frame::Part& part);
/// The nodes of the operators, in the order of their instructions.
std::vector<select::NodeId> operatorsIn(const std::vector<select::Evaluation::Line>& code);
int countOf(const pipeline::LocalStudy::Run& run, regalloc::LocalStep::Kind kind);

}  // namespace spillway::teach
