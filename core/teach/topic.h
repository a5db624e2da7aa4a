// What a problem can be about. Each topic has a folder, which defines its row of the table.
#pragma once

#include <optional>
#include <span>

#include "core/pipeline/pipeline.h"

namespace spillway::teach {

struct Appraisal;
struct Attempt;
class Dice;
struct Problem;
struct Request;
struct Tally;
struct Word;
using Strings = std::vector<std::string>;

struct Wanted {
  std::string event;         // One of the topic's.
  std::optional<int> count;  // Exactly so many. None: at least one.
};

struct TopicInfo {
  struct Sizes {
    std::string_view unit;  // What they count: "node".
    int least;
    int usual;
    int most;
  };
  struct Event {
    std::string_view name;     // "george"
    std::string_view meaning;  // "a merge by George's test"
  };

  std::string_view name;   // "allocation"
  std::string_view stage;  // The one that shows it: "allocate".
  Sizes sizes;
  std::vector<std::string_view> parts;  // What a rubric can weight.
  std::vector<Event> events;
  std::vector<Wanted> usualEvents;  // What makes a problem worth setting, if nothing is asked for.
  int leeway = 0;                   // By how much their counts may differ between variants.
  bool isAboutRegisters = false;    // Else a lack of them must not stand in its way.
  void (*askFor)(pipeline::Options&) = nullptr;  // Switches its pass on.

  /// A problem that is not yet solved: it lacks its events, its work and its text's last line.
  Problem (*draft)(const Request&, Dice&);
  /// Reads off the real pass's record what the problem has turned out to be.
  void (*appraise)(Appraisal&);
  /// Why no problem could meet the request, where counting tells. Null if one could.
  const char* (*whyImpossible)(const Request&) = nullptr;
  /// The lines of an answer that gets full marks. The unit is compiled with `optionsFor` the topic.
  Strings (*key)(const pipeline::Unit&);
  /// Whether a line, from its first word that is no number, looks like part of an answer on it.
  bool (*suggests)(const std::vector<Word>& line, std::span<const Word> rest) = nullptr;
  Tally (*mark)(Attempt&);
  /// The text to practise on, where that cannot be the problem's own.
  std::string (*forPractice)(const pipeline::Unit&) = nullptr;

  /// Its answer is a form, and those look too much alike for their topic to be guessed.
  bool isAnalysis() const { return suggests == nullptr; }
};

using Topic = const TopicInfo*;

/// The options, with recording and the topic's pass switched on.
pipeline::Options optionsFor(Topic topic, pipeline::Options options = {});

}  // namespace spillway::teach
