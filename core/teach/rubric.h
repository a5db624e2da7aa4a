// How an answer's work is turned into marks, and the form in which a problem's file keeps that.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>

#include "core/teach/topics.h"

namespace spillway::teach {

/// A rule that a lecturer may waive.
enum class Rule {
  Order,     // Freeze and spill are last resorts.
  Steps,     // Where steps are asked for, a bare assignment earns only the marks for selecting.
  Spills,    // In an assignment or in code, a needless spill earns nothing.
  Spelling,  // A misspelt word costs a mark.
  Guessing,  // Mistakes take marks away, and a guess earns at most a quarter. See tally.h.
};
/// Their names, in the order of `Rule`.
std::span<const std::string_view> ruleNames();

struct Rubric {
  std::map<std::string, int, std::less<>> weights;  // By the topic's parts. One left out is 1.
  std::set<Rule> waived;
  bool asksForSteps = false;  // Every sheet that Spillway sets on allocation does.
  analysis::Conventions conventions;

  bool operator==(const Rubric&) const = default;
  int weightOf(std::string_view part) const;
  bool holds(Rule rule) const { return !waived.contains(rule); }
};

/// From "coalesce=2, select=1" and "order, spelling" or "all". Throws `UsageError`.
Rubric readRubric(std::string_view weights, std::string_view lenient);
/// As `readRubric` takes them.
std::string spellWeights(const Rubric& rubric);
std::string spellLeniency(const Rubric& rubric);
/// Throws `UsageError` if a weight is for no part of the topic, or if every part has weight 0.
void requireFits(const Rubric& rubric, Topic topic);
/// The rubric, if there is one, with the other's weights and leniency on top.
Rubric amended(const std::optional<Rubric>& rubric, const Rubric& changes);

/// A gen/kill problem without its comments, and with `;` between its lines.
std::string inOneLine(std::string_view problem);

/// The comments that end a generated problem's text. They name its topic and hold its rubric.
std::string trailerOf(Topic topic, const Rubric& rubric);
/// What such a text names. None for any other text.
std::optional<Topic> topicOf(std::string_view text);
/// Likewise. Throws `InputError` if the rubric has been edited into something else.
std::optional<Rubric> rubricOf(std::string_view text);

}  // namespace spillway::teach
