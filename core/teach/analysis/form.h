// The answer on any analysis is a form: blanks such as `in B1`, each of which takes some items.
// A topic says what its blanks are, and one reader and one marker serve them all.
#pragma once

#include <functional>
#include <map>

#include "core/teach/attempt.h"

namespace spillway::teach {

/// A word, a number or a sign, as plain as it can be made.
struct Atom {
  std::string text;
  SourceSpan span;
  bool isWord = false;
  int cell = 0;  // Of a table's row.

  bool is(std::initializer_list<std::string_view> texts) const {
    return isAmong(lowerCase(text), texts);
  }
};
using Atoms = std::span<const Atom>;
/// Of one line, without its comment.
std::vector<Atom> atomsOf(std::string_view line, int number = 1);

/// Names that may be several atoms long, such as `a + b` and `2→5`, each with its other spellings.
class Phrases {
 public:
  Phrases() = default;
  explicit Phrases(const Strings& names);
  void add(const std::string& spelling, const std::string& name);
  /// Takes the longest from the front: as it is written, or else in any letter case.
  std::optional<std::string> take(Atoms& atoms) const;

 private:
  std::map<std::string, std::string> exact_;
  std::map<std::string, std::optional<std::string>> loose_;
  std::size_t longest_ = 0;
};

/// The items that some atoms give, as a key would write them. A remark may follow them.
using ItemReader = std::function<Strings(Atoms)>;
ItemReader listOf(Phrases names);
/// One value, which `meaning` spells from text that has no spaces. It gives none for what is as
/// good as left out.
using Meaning =
    std::function<std::optional<std::string>(const std::string& name, const std::string& text)>;
ItemReader valueBy(Meaning meaning);
/// `x = 3, y = [0, 9]`.
ItemReader pairsOf(Phrases names, Meaning meaning);

struct Form {
  struct Part {
    std::string_view name;
    std::vector<std::string_view> synonyms;
    ItemReader read;
    bool hasSubject = true;
    bool marksEachItem = false;
    bool addsUp = false;  // Else a blank that is given again is a later sweep's.
  };
  using Key = std::pair<std::string, std::string>;  // A part, and its subject.
  /// What the learner has put in a blank; or its truth, if they have left it out.
  using Own = std::function<Strings(const Key&)>;
  struct Blank {
    Key key;
    Strings truth;
    int line = 0;
    Strings optional;  // These may be given or not.
    /// What it should be, if the learner's other blanks are taken as right.
    std::function<Strings(const Own&)> implied;
  };
  struct Given {
    Strings items;
    SourceSpan span;
  };
  using Answer = std::map<Key, Given>;

  const Part& partNamed(std::string_view name) const {
    return *std::ranges::find(parts, name, &Part::name);
  }
  static std::string titleOf(const Key& key) {
    return key.second.empty() ? key.first : key.first + " " + key.second;
  }

  std::vector<Part> parts;
  Phrases subjects;
  std::vector<Blank> blanks;
  bool firstPartIsImplied = false;  // `x: 3` needs no heading.
  /// Rewrites what is right in another way as the key has it.
  std::function<void(Answer&)> settle;
  /// Where the algorithm leaves choices free: the blanks that follow from the answer's own.
  std::function<std::vector<Blank>(const Answer&)> blanksFor;
};

Form::Answer readAnswer(const Form& form, std::string_view text, Margin& margin);
Tally markForm(Form form, Attempt& attempt);
Strings keyTo(const Form& form);

/// The `fact` of a finding about a blank. Its `names` are the items.
struct BlankFact {
  Form::Key key;
  std::shared_ptr<const analysis::Report> report;
};

}  // namespace spillway::teach
