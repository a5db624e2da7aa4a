// Finds the blanks in an answer, as people write them:
//
//   in B1: a, b          in[B1] = {a, b}        B1: in = {a, b}, out = {c}
//
// or under a heading that names the part or the subject, or in a table either way round.
#include "core/base/lines.h"
#include "core/teach/analysis/form.h"
#include "core/teach/names.h"

namespace spillway::teach {
namespace {

using Part = Form::Part;

class FormReader {
 public:
  FormReader(const Form& form, Margin& margin) : form_(form), margin_(margin) {
    for (const Part& part : form.parts) {
      keywords_.add(std::string(part.name), std::string(part.name));
      for (const std::string_view word : part.synonyms)
        keywords_.add(std::string(word), std::string(part.name));
    }
    if (form.firstPartIsImplied) heading_.part = form.parts.data();
  }

  /// Whether the line held anything.
  bool read(Atoms line) {
    for (Atoms rest = line; !rest.empty(); rest = rest.subspan(1)) {
      if (readTableHead(rest) || readRow(rest)) return true;
      // A list's number may look like a subject.
      const bool isOrdinal =
          rest.size() > 2 && isDigit(rest[0].text[0]) && headAt(rest.subspan(2), true).isWhole();
      if (!isOrdinal && readBlanks(rest)) return true;
      if (rest[0].isWord && !isDigit(rest[0].text[0]) &&
          !rest[0].is({"o", "step", "block", "node", "line"}) &&
          !(rest.size() > 1 && rest[1].is({")"})))
        break;
    }
    return false;
  }

  Form::Answer answer;

 private:
  /// What stands before a blank's items.
  struct Head {
    const Part* part = nullptr;
    std::optional<std::string> subject;
    std::size_t size = 0;
    bool isClosed = false;  // By a colon or the like.
    std::optional<Word> misspelt;

    bool isWhole() const { return part != nullptr && (subject || !part->hasSubject); }
  };

  static void skip(Atoms& atoms, std::initializer_list<std::string_view> texts) {
    while (!atoms.empty() && atoms[0].is(texts)) atoms = atoms.subspan(1);
  }

  const Part* takePart(Atoms& atoms, Head* forgiven = nullptr) const {
    if (const auto name = keywords_.take(atoms)) return &form_.partNamed(*name);
    if (forgiven == nullptr || atoms.empty() || atoms[0].text.size() < 3) return nullptr;
    for (const Part& part : form_.parts) {
      if (part.name.size() < 3 || editDistance(lowerCase(atoms[0].text), part.name) != 1) continue;
      forgiven->misspelt =
          Word{.text = std::string(part.name), .span = atoms[0].span, .typed = atoms[0].text};
      atoms = atoms.subspan(1);
      return &part;
    }
    return nullptr;
  }

  /// A part and its subject in either order; or, where a line begins, a subject alone.
  Head headAt(Atoms atoms, bool beginsLine) const {
    Head head;
    Atoms rest = atoms;
    head.part = takePart(rest);
    if (head.part == nullptr) {
      Atoms after = rest;
      head.subject = form_.subjects.take(after);
      if (head.subject) {
        if (!beginsLine) return {};
        rest = after;
        skip(after, {":", ".", "-", ",", ")"});
        head.part = takePart(after);
        if (head.part != nullptr) rest = after;
      } else {
        head.part = takePart(rest, &head);
      }
    }
    if (head.part == nullptr && !head.subject) return {};
    // Words such as `line` may stand before the subject, or be it.
    for (Atoms after = rest; head.part != nullptr && head.part->hasSubject && !head.subject;) {
      Atoms end = after;
      const std::optional<std::string> subject = form_.subjects.take(end);
      const bool isFiller = !after.empty() && after[0].is({"[", "(", ",", ";", "of", "at", "for",
                                                           "set", "sets", "block", "node", "line"});
      if (subject && (!isFiller || end.empty() || !end[0].isWord))
        head.subject = subject, rest = end;
      if (!isFiller) break;
      after = after.subspan(1);
    }
    skip(rest, {"]", ")", "set", "sets"});
    head.isClosed = !rest.empty() && rest[0].is({":", "=", "→", "{", "∅"});
    skip(rest, {":", "=", "→"});
    head.size = atoms.size() - rest.size();
    return head.misspelt && !(head.isWhole() && head.isClosed) ? Head() : head;
  }

  /// The next blank of the line. Under a part's heading, a subject after a pause begins one.
  std::size_t endOfItems(Atoms atoms, const Head& own, bool isUnderHeading) const {
    for (std::size_t i = 0; i < atoms.size(); ++i) {
      const bool pauses = i > 0 && atoms[i - 1].is({",", ";", "."});
      const Head next = headAt(atoms.subspan(i), isUnderHeading && pauses);
      Atoms word = atoms.subspan(i);
      // A variable may be called `out`, and be given a value.
      const bool isItem =
          !next.subject && next.part != nullptr && next.part->hasSubject &&
          own.part->read(word.first(std::min(word.size(), next.size + 1))).size() == 1 &&
          !heading_.subject;
      if (next.isClosed && !isItem) return i;
    }
    return atoms.size();
  }

  bool readBlanks(Atoms atoms) {
    Head head = headAt(atoms, true);
    if (head.size == 0) return false;
    const auto isBare = [&](const Atom& atom) { return !atom.isWord && !atom.is({"∅", "{"}); };
    if (!head.isWhole() && (std::ranges::all_of(atoms.subspan(head.size), isBare) ||
                            (head.part != nullptr && !head.isClosed && !heading_.subject))) {
      if (head.part != nullptr && heading_.subject)
        fill({head.part, heading_.subject}, {}, atoms[0].span, false);
      else
        heading_ = {head.part != nullptr || !form_.firstPartIsImplied ? head.part : heading_.part,
                    head.subject};
      return true;
    }
    for (bool isFirst = true; head.size > 0; head = headAt(atoms, true), isFirst = false) {
      const bool isUnderHeading = head.part == nullptr;
      if (head.isWhole())
        heading_.subject = atoms[0].text == head.subject ? head.subject : std::nullopt;
      if (isUnderHeading) head.part = head.isClosed ? heading_.part : nullptr;
      if (!head.subject && head.part != nullptr && head.part->hasSubject)
        head.subject = heading_.subject;
      if (head.part != nullptr && !head.isWhole() &&
          headAt(atoms.subspan(head.size), true).subject) {
        heading_.part = head.part;  // "Andersen: p -> a".
        atoms = atoms.subspan(head.size);
        continue;
      }
      if (!head.isWhole()) return !isFirst;
      if (head.misspelt) margin_.misspelt.push_back(*head.misspelt);
      const Atoms rest = atoms.subspan(head.size);
      const std::size_t end = endOfItems(rest, head, isUnderHeading);
      fill(head, rest.first(end), atoms[0].span, isUnderHeading && atoms[head.size - 1].is({"→"}));
      atoms = rest.subspan(end);
    }
    return true;
  }

  void fill(const Head& head, Atoms atoms, SourceSpan span, bool adds) {
    Form::Given& given = answer[{std::string(head.part->name),
                                 head.part->hasSubject ? head.subject.value_or("") : ""}];
    if (!adds && !head.part->marksEachItem && !head.part->addsUp) given.items.clear();
    std::ranges::move(head.part->read(atoms), std::back_inserter(given.items));
    given.span = span;
  }

  /// Two or more parts, or subjects, with at most a word or two for the corner.
  bool readTableHead(Atoms atoms) {
    std::map<int, Head> columns;
    for (int others = 0; !atoms.empty();) {
      if (atoms[0].is({":", "=", "{", "→", "∅"})) return false;
      const int cell = atoms[0].cell;
      Head head{takePart(atoms)};
      if (head.part == nullptr) head.subject = form_.subjects.take(atoms);
      if (head.part != nullptr || head.subject) {
        if (!columns.try_emplace(cell, head).second) return false;
        continue;
      }
      if (atoms[0].isWord && !atoms[0].is({"b", "set", "sets"}) && ++others > 2) return false;
      atoms = atoms.subspan(1);
    }
    const auto parts = std::ranges::count_if(
        columns, [](const auto& column) { return column.second.part != nullptr; });
    const bool isRow = !columns_.empty() && columns_.begin()->second.part != nullptr && parts == 0;
    if (columns.size() < 2 || isRow || (parts > 0 && parts < std::ssize(columns))) return false;
    columns_ = std::move(columns);
    return true;
  }

  bool readRow(Atoms atoms) {
    if (columns_.empty() || atoms.back().cell == atoms[0].cell) return false;
    const SourceSpan span = atoms[0].span;
    const int firstCell = atoms[0].cell;
    Head row;
    if (columns_.begin()->second.part != nullptr)
      row.subject = form_.subjects.take(atoms);
    else
      row.part = takePart(atoms);
    if ((row.part == nullptr && !row.subject) ||
        (!atoms.empty() && atoms[0].cell == firstCell && atoms[0].isWord))
      return false;
    for (const auto& [cell, column] : columns_) {
      const auto own = std::ranges::equal_range(atoms, cell, {}, &Atom::cell);
      fill({row.part != nullptr ? row.part : column.part,
            row.subject ? row.subject : column.subject},
           {own.begin(), own.end()}, span, false);
    }
    return true;
  }

  const Form& form_;
  Margin& margin_;
  Phrases keywords_;
  Head heading_;
  std::map<int, Head> columns_;
};

}  // namespace

Form::Answer readAnswer(const Form& form, std::string_view text, Margin& margin) {
  constexpr std::size_t kLongestLine = 20'000;
  FormReader reader(form, margin);
  for (int number = 1; !text.empty(); ++number) {
    const std::vector<Atom> atoms = atomsOf(takeLine(text), number);
    if (atoms.size() > kLongestLine)
      throw InputError({number, 1}, "this line is too long for an answer");
    if (std::ranges::any_of(atoms, &Atom::isWord) && !reader.read(atoms))
      margin.unread.push_back(number);
  }
  if (form.settle) form.settle(reader.answer);
  return std::move(reader.answer);
}

}  // namespace spillway::teach
