// A student may upload again and again, and a finding says what the right value is. So until the
// grades are published they see only their marks, and the line of the first mistake.
#include "app/workbench/teach/autograder.h"

#include <fmt/format.h>
#include <link.h>

#include <nlohmann/json.hpp>

#include "app/workbench/files.h"
#include "app/workbench/marking.h"
#include "app/workbench/teach/directory.h"
#include "app/workbench/teach/pile.h"
#include "app/workbench/teach/problem_set.h"
#include "views/scenes/teach/marking_feedback.h"

namespace spillway::workbench {
namespace {

using Results = nlohmann::ordered_json;

// The site copies this script out of source/ before it runs it.
constexpr const char* kRunAutograder = R"sh(#!/bin/sh
root=$(cd "$(dirname "$0")" && pwd)
[ -d "$root/source" ] || root=$(dirname "$root")
lib=$root/source/lib
chmod +x "$lib/{0}" 2>/dev/null
exec "$lib/{0}" --library-path "$lib" "$lib/spillway" autograde "$root"
)sh";

std::vector<std::filesystem::path> loadedLibraries() {
  std::vector<std::filesystem::path> paths;
  dl_iterate_phdr(
      [](dl_phdr_info* library, std::size_t, void* list) {
        if (isFile(library->dlpi_name))
          static_cast<decltype(paths)*>(list)->emplace_back(library->dlpi_name);
        return 0;
      },
      &paths);
  return paths;
}

std::string textAt(const Results& object, const char* key) {
  const Results value = object.is_object() ? object.value(key, Results()) : Results();
  return value.is_string() ? value.get<std::string>() : value.is_number() ? value.dump() : "";
}

Grade gradeOf(const std::string& root, const Results& users) {
  Grade grade;
  if (!users.is_array() || users.size() != 1)
    return leaveUnmarked(grade, "unmatched",
                         "each student has a problem of their own, so upload alone"),
           grade;
  Student sender{textAt(users[0], "name"), textAt(users[0], "sid")};
  sender.keys[Student::Number] = sender.id;
  sender.keys[Student::Email] = textAt(users[0], "email");
  const ProblemSet set = ProblemSet::read(root + "/source");
  // The doubt would name other students.
  const std::optional<std::size_t> student = Directory(set.students()).match({sender})[0].student();
  if (!student)
    return leaveUnmarked(grade, "unmatched",
                         fmt::format("no problem is certainly that of {}: ask your lecturer",
                                     sender.label())),
           grade;

  const Source problem{set.problemOf(*student), readText(set.problemOf(*student))};
  std::vector<std::string> handouts = {problem.text};
  if (const std::string blank = set.pathOf("templates", *student, ".txt"); isFile(blank))
    handouts.push_back(readText(blank));
  Download download(root + "/submission", {});
  const std::vector<HandIn> handIns = mapped(download.files(), [](const Download::File& file) {
    return HandIn{.file = &file, .ownPart = file.path};
  });
  markPile(grade, {mapped(handIns, [](const HandIn& each) { return &each; })}, download,
           markingOf(problem, {}, {}, teach::Rubric()), handouts);
  return grade;
}

Results resultsOf(const Grade& grade, std::optional<double> points) {
  Results results = {{"score", 0},
                     {"output", grade.feedback},
                     {"output_format", "text"},
                     {"stdout_visibility", "hidden"}};
  if (!grade.marks) return results;
  const teach::Marks& marks = *grade.marks;
  const double most = points.value_or(marks.possible);
  const double score = std::round(100 * most * grade.share().value_or(0)) / 100;
  const int line = marks.findings.empty() ? 0 : marks.findings[0].span.line;
  results["score"] = score;
  results["output"] = fmt::format("{}: {}{}", grade.answer, scenes::headlineOf(marks),
                                  line > 0 ? fmt::format(" Look first at line {}.", line) : "");
  results["tests"] = {{{"name", marks.topic->name},
                       {"score", score},
                       {"max_score", most},
                       {"output", grade.feedback},
                       {"output_format", "text"},
                       {"visibility", "after_published"}}};
  return results;
}

}  // namespace

std::string writeAutograder(const std::string& folder) {
  const ProblemSet set = ProblemSet::read(folder);
  std::map<std::string, std::string> files = {
      {"setup.sh", "#!/bin/sh\n# All that it needs is in lib/.\n"}};
  const auto add = [&](const std::filesystem::path& path, const std::string& name) {
    if (isFile(path)) files[name] = readBytes(path, INT32_MAX);
  };
  std::vector<std::string> paths = {set.pathOf(ProblemSet::kList), set.pathOf(ProblemSet::kTerms)};
  for (std::size_t i = 0; i < set.students().size(); ++i)
    paths.insert(paths.end(), {set.problemOf(i), set.pathOf("templates", i, ".txt")});
  for (const std::string& path : paths)
    add(path, std::filesystem::path(path).lexically_relative(folder));
  add("/proc/self/exe", "lib/spillway");
  for (const std::filesystem::path& library : loadedLibraries()) {
    const std::string name = library.filename();
    add(library, "lib/" + name);
    if (name.starts_with("ld-")) files["run_autograder"] = fmt::format(kRunAutograder, name);
  }

  const std::string path = set.pathOf("autograder.zip");
  writeFile(path, zipOf(files), [&](const std::string& old, std::string_view) {
    return readBytes(old, 100).find(files.begin()->first) != std::string::npos
               ? ""
               : "is in the way, and would be lost: move it first";
  });
  return path;
}

void autograde(const std::string& root) {
  const std::string path = root + "/submission_metadata.json";
  const Results metadata = Results::parse(readText(path), nullptr, false);
  if (!metadata.is_object()) throw FileError(path + ": this is not a JSON object");
  const double points =
      std::strtod(textAt(metadata.value("assignment", Results()), "total_points").c_str(), nullptr);
  const Results results = resultsOf(gradeOf(root, metadata.value("users", Results())),
                                    points > 0 ? std::optional(points) : std::nullopt);
  makeFolder(root + "/results");
  writeFile(root + "/results/results.json",
            results.dump(2, ' ', false, Results::error_handler_t::replace) + "\n", noLoss);
}

}  // namespace spillway::workbench
