#include "app/workbench/teach/grading.h"

#include <fmt/ranges.h>

#include <filesystem>

#include "app/workbench/export.h"
#include "app/workbench/files.h"
#include "app/workbench/teach/class_summary.h"
#include "app/workbench/teach/directory.h"
#include "app/workbench/teach/homework.h"
#include "app/workbench/teach/pile.h"
#include "app/workbench/teach/problem_set.h"
#include "app/workbench/teach/results_folder.h"
#include "views/formats/characters.h"
#include "views/formats/tables.h"
#include "views/scenes/teach/marking_feedback.h"

namespace spillway::workbench {
namespace {

std::vector<std::string> rowOf(const Grade& grade) {
  std::vector<std::string> row = {grade.student.name, grade.student.id, grade.answer, grade.status};
  if (grade.share()) {
    const teach::Marks& marks = *grade.marks;
    row.insert(row.end(), {std::to_string(marks.earned), std::to_string(marks.possible),
                           std::to_string(100 * marks.earned / marks.possible),
                           std::string(scenes::nameOf(marks.form))});
    if (marks.distance)
      row.insert(row.end(),
                 {std::to_string(marks.distance->cost), std::to_string(marks.distance->best)});
  }
  constexpr std::size_t kBeforeRemark = 10;
  row.resize(kBeforeRemark);
  row.insert(row.end(), {grade.remark, fmt::to_string(fmt::join(grade.notes, "; "))});
  return row;
}

/// Without the byte-order mark, Excel misreads accents.
std::string tableOf(const std::vector<Grade>& grades) {
  figure::Grid table{{"name", "id", "answer", "status", "marks", "out of", "percent", "form",
                      "cost", "best cost", "remark", "notes"}};
  for (const Grade& grade : grades) table.rows.push_back(rowOf(grade));
  return "\ufeff" + formats::toCsv(table);
}

/// What the homework may be called in a gradebook.
std::vector<std::string> titlesOf(const Grading& grading, const std::vector<HandIn>& handIns) {
  std::vector<std::string> titles;
  for (const std::string& path : {grading.set, grading.answers})
    titles.push_back(
        (std::filesystem::absolute(path) / "").lexically_normal().parent_path().stem());
  if (const auto titled = std::ranges::find(handIns, Site::Blackboard, &HandIn::site);
      titled != handIns.end())
    titles.push_back(titled->sitePart.substr(
        0, titled->sitePart.rfind("_" + titled->senders[0].keys[Student::Login] + "_attempt_")));
  return titles;
}

class Grader {
 public:
  explicit Grader(const Grading& grading)
      : grading_(grading),
        download_(grading.answers,
                  {grading.folder, grading.set, grading.set + "/" + std::string(ProblemSet::kSeed),
                   grading.roster, grading.gradebook.path}),
        students_(grading.students) {
    if (!grading.problem) students_ = set_.emplace(ProblemSet::read(grading.set)).students();
    inputs_.add(grading.set, "the problem");
    inputs_.add(grading.roster, "the roster");
    inputs_.add(grading.answers, "the zip of answers");
    inputs_.add(grading.gradebook.path, "the gradebook that is being read");
    for (const Download::File& file : download_.files())
      if (file.refusal.empty())
        inputs_.add(grading.answers + "/" + file.path, "one of the answers");
  }

  Graded run() && {
    std::vector<HandIn> handIns = handInsOf(download_);
    if (!grading_.gradebook.path.empty()) {
      joinGradebook(titlesOf(grading_, handIns));
      const std::map<std::string, std::vector<Student>> teams = gradebook_->teams();
      for (HandIn& handIn : handIns)
        if (handIn.site == Site::Moodle)
          if (const auto team = teams.find(stemOf(handIn.senders[0].name)); team != teams.end())
            handIn.senders = team->second;
    }
    const Owners owners = students_.empty()
                              ? ownersWithoutRoster(handIns, students_)
                              : ownersOf(handIns, students_, strangers_, gradebook_.has_value());
    for (std::size_t i = 0; i < students_.size(); ++i) markStudent(i, owners.piles[i]);
    for (const auto& [handIn, why] : owners.strays)
      graded_.grades.push_back({{},
                                handIn->file->path,
                                "unmatched",
                                handIn->file->refusal.empty() ? why : handIn->file->refusal});
    if (gradebook_) fillGradebook();
    write();
    return std::move(graded_);
  }

 private:
  /// Its rows lend the students the site's own keys, by which their files are then found.
  void joinGradebook(const std::vector<std::string>& titles) {
    const std::string& path = grading_.gradebook.path;
    const Roster& roster = gradebook_.emplace(grading_.gradebook, titles).roster();
    for (const Diagnostic& note : roster.notes)
      graded_.notes.push_back(describe(path, {note.span, "note: " + note.message}));
    if (students_.empty()) {
      students_ = roster.students;
      for (std::size_t i = 0; i < students_.size(); ++i) rows_[i] = i;
      return;
    }
    const std::vector<Match> matches = Directory(students_).match(roster.students);
    for (std::size_t row = 0; row < matches.size(); ++row) {
      const Student& person = roster.students[row];
      if (const std::optional<std::size_t> student = matches[row].student()) {
        rows_[*student] = row;
        for (std::size_t kind = 0; kind < person.keys.size(); ++kind)
          if (!person.keys[kind].empty()) students_[*student].keys[kind] = person.keys[kind];
        continue;
      }
      const int line = roster.sheet.rows[roster.rows[row]].line;
      strangers_.push_back({{person.name, person.id, "", person.keys},
                            fmt::format("its sender is on line {} of the gradebook, but {}", line,
                                        matches[row].doubt)});
      graded_.notes.push_back(
          describe(path, {{line, 1}, "note: this row is left as it is: " + matches[row].doubt}));
    }
  }

  /// Of one student. Throws `InputError` or `FileError`.
  teach::Marking markingFor(std::size_t student, std::vector<std::string>& handouts) const {
    const std::string path = set_ ? set_->problemOf(student) : grading_.set;
    for (const std::string& handout :
         {path, set_ ? set_->pathOf("templates", student, ".txt") : ""})
      if (isFile(handout)) handouts.push_back(readText(handout));
    if (!set_) return *grading_.problem;
    return markingOf({path, readText(path)}, grading_.options, {}, grading_.rubric);
  }

  void markStudent(std::size_t student, const Owners::Pile& pile) {
    Grade& grade = graded_.grades.emplace_back(Grade{students_[student]});
    const std::string problem = set_ ? set_->problemOf(student) : grading_.set;
    teach::Marking marking;
    std::vector<std::string> handouts;
    try {
      if (!pile.files.empty()) marking = markingFor(student, handouts);
    } catch (const InputError& error) {
      return leaveUnmarked(grade, "no problem", describe(problem, error.diagnostic()));
    } catch (const FileError& error) {
      return leaveUnmarked(grade, "no problem", error.what());
    }
    if (const HandIn* handIn = markPile(grade, pile, download_, marking, handouts))
      if (auto file = feedbackFileFor(*handIn, grade.feedback))
        siteFeedback_.insert(std::move(*file));
    grade.problem = problem;
  }

  void fillGradebook() {
    int entered = 0;
    int kept = 0;
    for (std::size_t i = 0; i < students_.size(); ++i) {
      Grade& grade = graded_.grades[i];
      if (!grade.share()) continue;
      const auto row = rows_.find(i);
      std::string note = "the mark is not in the gradebook, where no row is certainly theirs";
      if (row != rows_.end()) {
        const auto old =
            gradebook_->enter(row->second, *grade.share(), grade.feedback, grading_.replace);
        entered += !old;
        if (!old) continue;
        ++kept;
        note = fmt::format("the gradebook has {} already, and keeps it", *old);
      }
      graded_.notes.push_back(fmt::format("{}: {}", grade.student.label(), note));
      grade.notes.push_back(note);
    }
    if (gradebook_->isColumnGuessed() && kept > std::max(2, entered))
      throw UsageError(
          fmt::format("in {}, \"{}\" has other marks already, so it may be another homework's: if "
                      "it is this one's, name it with --column",
                      grading_.gradebook.path, gradebook_->heading()));
    graded_.gradebook =
        fmt::format("{} out of {} entered under \"{}\"", counted(entered, "mark"),
                    formats::decimal(gradebook_->pointsOf(0)), gradebook_->heading());
  }

  void write() const {
    const std::vector<Grade>& grades = graded_.grades;
    ResultsFolder folder(grading_.folder, grading_.replace);
    folder.add("grades.csv", tableOf(grades));
    if (gradebook_) folder.add("gradebook.csv", gradebook_->bytes());
    for (std::size_t i = 0; i < students_.size(); ++i)
      folder.add(fmt::format("feedback/{}.txt", students_[i].stem),
                 students_[i].name + "\n" + grades[i].feedback);
    if (!siteFeedback_.empty()) folder.add("feedback.zip", zipOf(siteFeedback_));
    folder.add("summary.txt", summaryOf(grades));
    render(
        framesOf({plotOf(grades)}), exportFormatOf("", "svg"), {}, [](double) {},
        [&](std::string_view bytes) { folder.add("summary.svg", bytes); });
    folder.commit();
  }

  const Grading& grading_;
  Download download_;
  InUse inputs_;
  std::optional<ProblemSet> set_;
  std::vector<Student> students_;
  std::optional<Gradebook> gradebook_;
  std::map<std::size_t, std::size_t> rows_;  // Of the gradebook, by student.
  std::vector<Stranger> strangers_;
  std::map<std::string, std::string> siteFeedback_;
  Graded graded_;
};

}  // namespace

std::optional<double> Grade::share() const {
  if (!marks || marks->verdict == teach::Marks::Verdict::Unverified || marks->possible == 0)
    return std::nullopt;
  return static_cast<double>(marks->earned) / marks->possible;
}

Graded grade(const Grading& grading) {
  if (std::error_code absent; std::filesystem::equivalent(grading.folder, grading.answers, absent))
    throw UsageError("the grades need another folder than the answers");
  return Grader(grading).run();
}

}  // namespace spillway::workbench
