// A blank that should be empty has no mark to give, since leaving it alone would earn that. To put
// something there is still a mistake.
#include <fmt/ranges.h>

#include "core/teach/analysis/form.h"

namespace spillway::teach {
namespace {

using Kind = Finding::Kind;
using Result = Tally::Result;

Strings lacking(const Strings& items, const Strings& others, const Strings& optional) {
  Strings rest;
  for (const std::string& item : items)
    if (std::ranges::count(others, item) + std::ranges::count(optional, item) +
            std::ranges::count(rest, item) ==
        0)
      rest.push_back(item);
  return rest;
}

void markBlank(const Form& form, const Form::Blank& blank, const Form::Given& given,
               const Form::Own& own, Tally& tally) {
  const Form::Part& part = form.partNamed(blank.key.first);
  const std::string title = Form::titleOf(blank.key);
  const Strings missing = lacking(blank.truth, given.items, blank.optional);
  const Strings extra = lacking(given.items, blank.truth, blank.optional);
  const bool isRight = missing.empty() && extra.empty();
  const bool hasMark = !lacking(blank.truth, {}, blank.optional).empty();
  Finding finding{.kind = Kind::Unwritten, .line = blank.line, .fact = BlankFact{blank.key}};
  if (!isRight && blank.implied && given.span.line > 0) {
    const Strings implied = blank.implied(own);
    finding.follows = lacking(implied, given.items, {}).empty() &&
                      lacking(given.items, implied, {}).empty() && !given.items.empty();
  }

  if (part.marksEachItem) {
    // A false item may stand where a missing one should, and that is one mistake.
    auto excused = std::ssize(extra);
    for (const std::string& item : lacking(blank.truth, {}, blank.optional)) {
      const bool isMissing = std::ranges::count(missing, item) > 0;
      tally.items.push_back({isMissing && excused-- > 0 ? "" : part.name,
                             fmt::format("{} {}", title, item),
                             isMissing ? Result::Omitted : Result::Right});
    }
    for (const std::string& item : extra)
      tally.items.push_back({part.name, fmt::format("{} {}", title, item), Result::Wrong});
  } else if (hasMark || !isRight) {
    tally.items.push_back({hasMark || !finding.follows ? part.name : "", title,
                           isRight               ? Result::Right
                           : given.items.empty() ? Result::Omitted
                           : finding.follows     ? Result::Follows
                                                 : Result::Wrong});
  }
  if (given.items.empty() && !isRight) return tally.findings.push_back(finding);
  finding.span = given.span;
  for (const auto& [kind, items] :
       {std::pair(Kind::False, extra), std::pair(Kind::Missing, missing)}) {
    finding.kind = kind;
    finding.names = items;
    if (!items.empty()) tally.findings.push_back(finding);
  }
}

Tally tallyOf(const Form& form, const Form::Answer& answer, const Rubric& rubric) {
  std::map<Form::Key, const Form::Blank*> blanks;
  for (const Form::Blank& blank : form.blanks) blanks[blank.key] = &blank;
  const Form::Own own = [&](const Form::Key& key) {
    const auto given = answer.find(key);
    return given != answer.end()  ? given->second.items
           : blanks.contains(key) ? blanks[key]->truth
                                  : Strings();
  };
  Tally tally{.form = Marks::Form::Facts};
  for (const Form::Blank& blank : form.blanks)
    if (rubric.weightOf(blank.key.first) > 0)
      markBlank(form, blank, answer.contains(blank.key) ? answer.at(blank.key) : Form::Given(), own,
                tally);

  // Wrong sets can satisfy the equations all round a loop. That is one mistake.
  if (!tally.findings.empty() && std::ranges::all_of(tally.findings, &Finding::follows)) {
    tally.findings[0].follows = false;
    Tally::Item& first = *std::ranges::find(tally.items, Result::Follows, &Tally::Item::result);
    first = {form.partNamed(std::any_cast<BlankFact>(tally.findings[0].fact).key.first).name,
             first.subject, Result::Wrong};
  }
  std::ranges::stable_sort(tally.findings, {}, &Finding::follows);
  return tally;
}

}  // namespace

Tally markForm(Form form, Attempt& attempt) {
  const Form::Answer answer = readAnswer(form, attempt.text, attempt.margin);
  if (form.blanksFor) form.blanks = form.blanksFor(answer);
  Tally tally = tallyOf(form, answer, attempt.rubric);
  tally.blank = !tally.findings.empty() && std::ranges::all_of(answer, [](const auto& given) {
    return given.second.items.empty();
  });

  // The same in every blank of a part satisfies many equations, and is no work.
  std::map<std::string, std::set<Names>> givenIn;
  std::map<std::string, std::set<Names>> trueIn;
  for (const Form::Blank& blank : form.blanks) {
    trueIn[blank.key.first].emplace(blank.truth.begin(), blank.truth.end());
    if (const auto given = answer.find(blank.key);
        given != answer.end() && !given->second.items.empty())
      givenIn[blank.key.first].emplace(given->second.items.begin(), given->second.items.end());
  }
  const auto varies = [](const auto& part) { return part.second.size() > 1; };
  const auto isFlat = [&](const auto& part) {
    return trueIn[part.first].size() > 1 && !varies(part);
  };
  tally.guessed = !tally.findings.empty() && std::ranges::none_of(givenIn, varies) &&
                  std::ranges::any_of(givenIn, isFlat);
  return tally;
}

Strings keyTo(const Form& form) {
  return mapped(form.blanks, [](const Form::Blank& blank) {
    return fmt::format("{}: {}", Form::titleOf(blank.key),
                       blank.truth.empty() ? "none" : fmt::to_string(fmt::join(blank.truth, ", ")));
  });
}

}  // namespace spillway::teach
