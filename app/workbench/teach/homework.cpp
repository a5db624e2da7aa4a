#include "app/workbench/teach/homework.h"

#include <fmt/ranges.h>

#include <random>

#include "app/workbench/export.h"
#include "app/workbench/export_files.h"
#include "app/workbench/files.h"
#include "app/workbench/teach/directory.h"
#include "app/workbench/teach/problem_set.h"
#include "views/formats/characters.h"

namespace spillway::workbench {
namespace {

constexpr const char* kWaysOut = "choose another folder, or have it replaced with --replace";

/// All that a student who comes late must have in common with the others.
ProblemSet::Terms termsOf(const Homework& homework) {
  const teach::Request& request = homework.request;
  const teach::TopicInfo& info = *request.topic;
  std::set<std::string> events;
  for (const teach::Wanted& wanted : request.events)
    events.insert(wanted.count ? fmt::format("{}={}", wanted.event, *wanted.count) : wanted.event);
  return {{"topic", std::string(info.name)},
          {"size", std::to_string(request.size == 0 ? info.sizes.usual : request.size)},
          {"events", fmt::to_string(fmt::join(events, ","))},
          {"weights", teach::spellWeights(request.rubric)},
          {"lenient", teach::spellLeniency(request.rubric)},
          {"conventions", spell(request.rubric.conventions)},
          {"problem", teach::inOneLine(request.rubric.conventions.problem)}};
}

void requireSameHomework(const ProblemSet& set, const Homework& homework) {
  const auto refuse = [&](const std::string& difference) {
    return UsageError(
        fmt::format("{} holds other problems, which may have been handed out: they were set with "
                    "{}. Give that again, or {}",
                    homework.folder, difference, kWaysOut));
  };
  ProblemSet::Terms terms = set.terms;
  if (const auto topic = teach::topicOf(readText(set.problemOf(0))))
    terms.try_emplace("topic", (*topic)->name);
  for (const char* ofTheRubric : {"weights", "lenient"}) terms.try_emplace(ofTheRubric);
  for (const auto& [name, value] : termsOf(homework))
    if (const auto was = terms.find(name); was != terms.end() && was->second != value)
      throw refuse(was->second.empty() ? "no --" + name
                                       : fmt::format("--{} {}", name, was->second));
  if (homework.seed && set.seed().value_or(*homework.seed) != *homework.seed)
    throw refuse("the seed in " + set.pathOf(ProblemSet::kSeed));
}

/// Those of the roster who are not in the folder.
std::vector<Student> newcomersTo(const ProblemSet& set, const Homework& homework) {
  // Namesakes with nothing to tell them apart are taken in their order.
  std::multimap<Student, std::size_t> unclaimed;
  const auto bare = [](Student student) {
    student.stem.clear();
    return student;
  };
  for (std::size_t i = 0; i < set.students().size(); ++i)
    unclaimed.emplace(bare(set.students()[i]), i);
  std::vector<Student> others;
  for (const Student& student : homework.students)
    if (const auto same = unclaimed.lower_bound(bare(student));
        same != unclaimed.end() && same->first == bare(student))
      unclaimed.erase(same);
    else
      others.push_back(bare(student));

  std::vector<Student> rest;
  for (const auto& [student, place] : unclaimed) rest.push_back(student);
  const std::vector<Match> matches = Directory(rest).match(others);
  std::vector<Student> all = set.students();
  for (std::size_t i = 0; i < others.size(); ++i) {
    const Student& person = others[i];
    // A namesake with another id is somebody else, whatever kind of id that is.
    const auto isOther = [&](std::size_t each) {
      return !person.id.empty() && !rest[each].id.empty() && person.id != rest[each].id &&
             person.keys == Student().keys && rest[each].keys == person.keys;
    };
    if (std::ranges::all_of(matches[i].students, isOther))
      all.push_back(person);
    else if (!matches[i].student())
      throw UsageError(fmt::format("cannot tell whether {} has a problem in {} already: {}",
                                   person.label(), homework.folder, matches[i].doubt));
  }
  if (std::ssize(all) > kMostStudents)
    throw UsageError(fmt::format("a class may have at most {} students", kMostStudents));
  giveStems(all);
  return {all.begin() + std::ssize(set.students()), all.end()};
}

class Setter {
 public:
  Setter(const Homework& homework, const formats::Progress& progress, const std::stop_token& stop)
      : homework_(homework),
        progress_(progress),
        stop_(stop),
        set_(homework.folder),
        format_(exportFormatOf("", homework.format)) {}

  Setting run() {
    guardOutput(set_.pathOf(ProblemSet::kList), {}, noLoss);
    if (homework_.replace) {
      removeClass();
    } else if (exists(set_.pathOf(ProblemSet::kList))) {
      try {
        set_ = ProblemSet::read(homework_.folder);
      } catch (const FileError& error) {
        throw UsageError(fmt::format("{}. It would be lost: {}", error.what(), kWaysOut));
      }
      requireSameHomework(set_, homework_);
    }
    kept_ = set_.students().size();
    const std::vector<Student> newcomers = newcomersTo(set_, homework_);
    for (std::size_t i = 0; i < kept_; ++i) texts_.push_back(readText(set_.problemOf(i)));
    const std::uint64_t seed = newcomers.empty() ? 0 : generateFor(newcomers);

    makeFolders();
    writeHandouts();
    if (!newcomers.empty()) {
      if (set_.terms.empty()) set_.terms = termsOf(homework_);
      // The list is added to, and the other two are what they were.
      const Loss loss = kept_ > 0 ? noLoss : lossOfFile();
      batch_.add(set_.pathOf(ProblemSet::kSeed), fmt::format("{}\n", seed), loss);
      batch_.add(set_.pathOf(ProblemSet::kTerms), set_.termsFile(), loss);
      batch_.add(set_.pathOf(ProblemSet::kList), set_.listFile(), loss);
    }
    batch_.commit();
    const auto added = static_cast<int>(newcomers.size());
    const auto kept = static_cast<int>(kept_);
    return {added, kept, kept + added - static_cast<int>(homework_.students.size())};
  }

 private:
  static constexpr double kGenerating = 0.2;  // Of the time.

  static constexpr std::size_t kSheetsInAPile = 500;

  /// The one PDF that has this student's sheet among others.
  std::string pileOf(std::size_t student) const {
    const std::size_t number = student / kSheetsInAPile + 1;
    return set_.pathOf(number == 1 ? "sheets.pdf" : fmt::format("sheets-{}.pdf", number));
  }

  Loss lossOfFile() const {
    if (homework_.replace) return noLoss;
    return [](const std::string&, std::string_view) {
      return fmt::format("is in the way, and would be lost: {}", kWaysOut);
    };
  }

  void removeClass() {
    std::optional<ProblemSet> old;
    try {
      old = ProblemSet::read(homework_.folder);
    } catch (const FileError&) {
      return;  // There is no class.
    }
    for (std::size_t i = 0; i < old->students().size(); i += kSheetsInAPile)
      batch_.remove(pileOf(i));
    for (std::size_t i = 0; i < old->students().size(); ++i) {
      batch_.remove(old->problemOf(i));
      for (const char* part : {"templates", "keys"}) batch_.remove(old->pathOf(part, i, ".txt"));
      for (const char* part : {"sheets", "key-sheets"})
        for (const std::string& format : kSheetFormats)
          batch_.remove(old->pathOf(part, i, exportFormatOf("", format).ending));
    }
  }

  /// The generator makes no two alike, so it is run past the problems that were set. Returns the
  /// seed.
  std::uint64_t generateFor(const std::vector<Student>& newcomers) {
    teach::Request request = homework_.request;
    std::optional<std::uint64_t> seed = homework_.seed;
    if (!seed && kept_ > 0) seed = set_.seed();
    std::random_device device;
    request.seed = seed.value_or(std::uniform_int_distribution<std::int64_t>()(device));
    const auto withoutTrailer = [](const std::string& text) {
      return text.substr(0, text.find("//"));
    };
    std::set<std::string> given;
    for (const std::string& text : texts_) given.insert(withoutTrailer(text));

    teach::Generator generator(request, stop_);
    const std::size_t total = kept_ + newcomers.size();
    for (std::size_t made = 0; texts_.size() < total; ++made) {
      progress_(kGenerating *
                std::min(1.0, static_cast<double>(made) / static_cast<double>(total)));
      teach::Problem problem = generator.next();
      if (made < kept_ || given.contains(withoutTrailer(problem.text))) continue;
      set_.add(newcomers[texts_.size() - kept_], "." + problem.extension);
      texts_.push_back(problem.text);
      problems_.push_back(std::move(problem));
    }
    return request.seed;
  }

  void makeFolders() {
    for (const std::string_view part : {"problems", "sheets", "templates", "keys", "key-sheets"}) {
      if (exists(set_.pathOf(part))) continue;
      makeFolder(set_.pathOf(part));
      if (std::error_code ignored; part.starts_with("key"))
        std::filesystem::permissions(set_.pathOf(part), std::filesystem::perms::owner_all, ignored);
    }
  }

  teach::Problem problemOf(std::size_t student) const {
    if (student >= kept_) return problems_[student - kept_];
    const Source source{set_.problemOf(student), texts_[student]};
    const teach::Topic topic = homework_.request.topic;
    try {
      return {.topic = topic, .text = source.text, .input = markingOf(source, {}, topic).input};
    } catch (const InputError& error) {
      throw FileError(describe(source.name, error.diagnostic()));
    }
  }

  void print(const std::string& path, std::vector<scenes::Sheet> sheets, const Loss& loss) {
    render(
        framesOf(std::move(sheets)), format_, {.forPrinter = true},
        [&](double) { throwIfStopped(stop_); },
        [&](std::string_view bytes) { batch_.add(path, bytes, loss); });
  }

  /// All of a newcomer's files, and those that the others lack.
  void writeHandouts() {
    const std::size_t count = texts_.size();
    const Loss loss = lossOfFile();
    std::vector<scenes::Sheet> pile;
    for (std::size_t i = 0; i < count; ++i) {
      progress_(std::lerp(kGenerating, 1, static_cast<double>(i) / static_cast<double>(count)));
      const Student& student = set_.students()[i];
      const scenes::Handout handout = scenes::handoutOf(
          problemOf(i),
          formats::onOneLine(student.name + (student.id.empty() ? "" : ", " + student.id)));
      const auto write = [&](const std::string& path, const std::string& text) {
        if (i >= kept_ || !exists(path)) batch_.add(path, text, loss);
      };
      const auto printOne = [&](const std::string& path, const scenes::Sheet& sheet) {
        if (i >= kept_ || !exists(path)) print(path, {sheet}, loss);
      };
      write(set_.problemOf(i), texts_[i]);
      write(set_.pathOf("templates", i, ".txt"), handout.blank);
      write(set_.pathOf("keys", i, ".txt"), handout.worked);
      printOne(set_.pathOf("sheets", i, format_.ending), handout.sheet);
      printOne(set_.pathOf("key-sheets", i, format_.ending), handout.key);

      if (format_.id != ExportFormat::Pdf) continue;
      pile.push_back(handout.sheet);
      if (pile.size() < kSheetsInAPile && i + 1 < count) continue;
      const std::string path = pileOf(i);
      if (i >= kept_ || !exists(path)) print(path, pile, kept_ > 0 ? lossUnlessBuilt : loss);
      pile.clear();
    }
  }

  const Homework& homework_;
  const formats::Progress& progress_;
  const std::stop_token& stop_;
  ProblemSet set_;
  ExportFormat format_;
  FileBatch batch_;
  std::size_t kept_ = 0;                  // Students who were there already. They come first.
  std::vector<std::string> texts_;        // Of everybody's problem.
  std::vector<teach::Problem> problems_;  // Of the newcomers.
};

}  // namespace

formats::Frames framesOf(std::vector<scenes::Sheet> sheets) {
  formats::Frames frames{sheets.size() == 1 ? sheets[0].title : "Sheets",
                         static_cast<int>(sheets.size())};
  frames.at = [all = std::make_shared<const std::vector<scenes::Sheet>>(std::move(sheets))](
                  int index, formats::Need) {
    const scenes::Sheet& sheet = (*all)[index];
    formats::Frame frame{.sentence = sheet.text, .title = sheet.title, .note = sheet.note};
    for (const figure::Figure& figure : sheet.figures)
      frame.panes.push_back({std::to_string(frame.panes.size()), "", figure});
    return frame;
  };
  return frames;
}

Setting writeHomework(const Homework& homework, const formats::Progress& progress,
                      const std::stop_token& stop) {
  return Setter(homework, progress, stop).run();
}

std::string inWords(const Homework& homework, const Setting& setting) {
  const std::string_view topic = homework.request.topic->name;
  std::string text = setting.added == 0
                         ? fmt::format("{}: nobody is new", homework.folder)
                         : fmt::format("{}: {} on {}, each with its sheet, template and key",
                                       homework.folder, counted(setting.added, "problem"), topic);
  if (setting.kept > 0)
    text += fmt::format("; {} kept as before", counted(setting.kept, "problem"));
  if (setting.unlisted > 0)
    text += fmt::format(", {} of them for somebody who is not on this roster", setting.unlisted);
  return text;
}

}  // namespace spillway::workbench
