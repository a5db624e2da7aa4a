#include "core/teach/attempt.h"

namespace spillway::teach {

// Appel's book allows George's test on any move, and it is safe on any.
pipeline::Options Attempt::asWritten() const {
  pipeline::Options options = marking.options;
  if (!options.level) options.level = 0;
  if (!options.rename) options.rename = false;
  if (!options.allocation.contains("allocator")) options.allocation.try_emplace("george", "either");
  return options;
}

std::vector<pipeline::Unit> Attempt::compileAll(pipeline::Options options) const {
  constexpr int kPlenty = 64;
  const auto* program = std::get_if<ir::Program>(&marking.input);
  if (!topic->isAboutRegisters && !options.k && program != nullptr &&
      pipeline::targetFor(marking.input, options) == pipeline::TargetName::Textbook)
    options.k = std::max(kPlenty, static_cast<int>(program->machine.registers.size()));
  return pipeline::compile(marking.input, optionsFor(topic, options)).units;
}

pipeline::Unit Attempt::compile(const pipeline::Options& options) const {
  std::vector<pipeline::Unit> units = compileAll(options);
  if (units.empty()) throw InputError({}, "there is no function in the file");
  const auto named = std::ranges::find(units, options.function.empty() ? "main" : options.function,
                                       &pipeline::Unit::name);
  return std::move(named != units.end() ? *named : units[0]);
}

pipeline::Unit Attempt::replay(const pipeline::Unit& unit,
                               const std::vector<std::string>& script) const {
  pipeline::Options options = asWritten();
  options.choices = script;
  options.function = unit.name;
  return compile(options);
}

Tally byEitherNumbering(const std::set<int>& lines,
                        const std::function<Tally(const Numbering&)>& marker) {
  Tally byLine = marker([](int number) { return number; });
  if (byLine.findings.empty() || lines.empty() || *lines.rbegin() == std::ssize(lines))
    return byLine;
  const std::vector<int> inOrder(lines.begin(), lines.end());
  bool fits = true;
  Tally byCount = marker([&](int number) {
    const bool counts = number >= 1 && number <= std::ssize(inOrder);
    fits = fits && counts;
    return counts ? inOrder[number - 1] : number;
  });
  if (!fits || byCount.faults() >= byLine.faults()) return byLine;
  byCount.notes.push_back({Finding::Kind::Renumbered});
  return byCount;
}

std::set<int> linesIn(const machine::Function& function) {
  std::set<int> lines;
  for (const machine::Block& block : function.blocks)
    for (const machine::Instruction& in : block.code)
      if (in.span.line > 0) lines.insert(in.span.line);
  return lines;
}

Names namesIn(const pipeline::Unit& unit) {
  Names names;
  for (const machine::RegInfo& reg : unit.selected.regs)
    if (reg.origin != machine::RegInfo::Origin::Temporary) names.insert(reg.name);
  return names;
}

Names without(Names names, const Names& others) {
  std::erase_if(names, [&](const std::string& name) { return others.contains(name); });
  return names;
}

Tally::Item itemOf(const Step& step, Tally::Result result) {
  using enum ChoiceKind;
  const std::string_view part = verbOf(step.kind == Test    ? Coalesce
                                       : step.kind == Break ? Move
                                                            : step.kind);
  return {part, (step.kind == Select ? "select " : "") + step.names[0], result};
}

Tally tallyOf(const Steps& steps, const Outcome& outcome) {
  using enum ChoiceKind;
  Tally tally{.blank = steps.empty()};
  std::array<int, 2> illegal{};  // The selects are counted apart.
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const auto& [refusal, counts] = outcome.rulings[i];
    if (counts)
      tally.items.push_back(
          itemOf(steps[i], refusal ? Tally::Result::Wrong : Tally::Result::Right));
    if (!refusal) continue;
    illegal.at(steps[i].kind == Select) += counts;
    tally.findings.push_back({.kind = Finding::Kind::Illegal,
                              .span = steps[i].span,
                              .follows = !counts,
                              .step = steps[i],
                              .refusal = *refusal});
    if (tally.findings.size() == 1)
      tally.findings[0].before.assign(steps.begin(),
                                      steps.begin() + static_cast<std::ptrdiff_t>(i));
  }
  // An illegal step may stand where a missing one should, and that is one mistake.
  for (const Step& step : outcome.missing) {
    tally.items.push_back(itemOf(step, Tally::Result::Omitted));
    if (illegal.at(step.kind == Select)-- > 0) tally.items.back().part = {};
  }
  if (!outcome.missing.empty())
    tally.findings.push_back({.kind = Finding::Kind::Unfinished,
                              .count = static_cast<int>(outcome.missing.size()),
                              .step = outcome.missing[0],
                              .before = steps});
  return tally;
}

void compareWithOrder(Tally& tally, Steps steps, const std::function<Tally(const Steps&)>& marker) {
  tally.compareWith([&] { return marker(steps); });
  std::ranges::reverse(steps);
  tally.compareWith([&] { return marker(steps); });
}

std::vector<std::string> keyOf(const Judge& judge) {
  return mapped(judge.play({}).missing, [&](const Step& step) { return spell(step); });
}

}  // namespace spillway::teach
