// Something that a learner is asked, and how the picture points at what is being said.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "views/figure/figure.h"

namespace spillway::scenes {

/// Parts of a scene's pictures, by their subjects.
struct Cues {
  std::vector<figure::Subject> about;
  std::vector<figure::Subject> against;  // What stands in the way.
};

/// The picture with these cues in place of its own step's, and without the marks that would tell
/// the next step. The places of a parallel copy get subjects, so that they can be clicked.
figure::Figure withCues(figure::Figure figure, const Cues& cues);
figure::Subject subjectOfPlace(int place);

struct Remark {
  enum class Tone { Plain, Right, Wrong };
  std::string text;
  Cues cues;
  Tone tone = Tone::Plain;
};

struct Prompt {
  /// Words that are waiting for so many names. With none, they are a whole answer.
  struct Verb {
    std::string label;
    std::string words;
    int operands = 0;
  };
  std::string question;
  std::string example;
  Cues cues;
  std::vector<Verb> verbs;
  std::vector<std::string> names;  // Worth a button each.
  bool wantsSet = false;           // The answer is a list, which the learner says is complete.
};

struct Reply {
  enum class Verdict { Legal, Illegal, NotUnderstood };
  Verdict verdict = Verdict::NotUnderstood;
  Remark why;              // Unless it is legal.
  std::size_t option = 0;  // Of a decision.

  static Reply illegal(std::string why, Cues cues = {}) {
    return {Verdict::Illegal, {std::move(why), std::move(cues), Remark::Tone::Wrong}};
  }
  static Reply unclear(std::string why) { return {Verdict::NotUnderstood, {std::move(why)}}; }
};

/// It never changes, so threads can share it.
class Question {
 public:
  virtual ~Question() = default;

  /// The last step of the scene that does not give the answer away.
  virtual int stepBefore() const = 0;
  virtual Prompt prompt() const = 0;
  virtual Reply consider(std::string_view answer) const = 0;
  /// The rule, and then where to look.
  virtual std::vector<Remark> hints() const = 0;
  /// A right answer, as it would be typed.
  virtual std::string solution() const = 0;
  /// What a click on this part says: a name, a whole answer, or nothing.
  virtual std::string wordsFor(figure::Subject subject) const = 0;
};

}  // namespace spillway::scenes
