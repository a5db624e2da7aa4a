#include "app/web/engine.h"

#include "app/web/drills.h"
#include "app/web/results.h"
#include "app/web/screen.h"
#include "app/workbench/files.h"
#include "app/workbench/lesson/course.h"
#include "app/workbench/lesson/lesson_file.h"
#include "app/workbench/reports.h"
#include "app/workbench/session/address.h"

namespace spillway::web {
namespace {

using workbench::Change;
using workbench::Opening;

template <class List, class Name>
const auto& entryOf(const List& list, const std::string& name, Name nameOf) {
  const auto found = std::ranges::find(list, name, nameOf);
  if (found == std::ranges::end(list)) throw UsageError("there is no " + name);
  return *found;
}

Opening openingOf(const Json& command) {
  if (command.contains("address"))
    return workbench::openingAt(command["address"].get<std::string>());
  if (command.contains("sample"))
    return Opening::of(entryOf(workbench::samples(), command["sample"], &workbench::Sample::file));
  if (command.contains("course"))
    return Opening::of(
        entryOf(workbench::course(), command["course"], &workbench::CourseLesson::name).lesson);
  const workbench::Source file{command.at("name"),
                               workbench::textIn(command.at("text").get<std::string>())};
  return workbench::isLesson(file) ? Opening::of(workbench::readLesson(file.text))
                                   : Opening::of(file, {}, workbench::usualStageOf(file));
}

}  // namespace

class Engine::Desk : public workbench::Session {
 public:
  Json answer(const Json& command) {
    Json reply = Json::object();
    told_.clear();
    try {
      reply["result"] = obey(command.at("do"), command);
      if (told_.contains(Change::ReviewIsDue) && guide().hasAnythingToReview() && isUpToDate())
        start(guide().review());
      if (command.contains("rooms")) show(command["rooms"], reply);
    } catch (...) {
      reply["refusal"] = workbench::inWords(workbench::diagnosticOf(std::current_exception()));
    }
    return reply;
  }

 protected:
  void changed(Change change) override {
    Session::changed(change);
    told_.insert(change);
  }

 private:
  void show(const Json& rooms, Json& reply) {
    panes_.clear(rooms);
    if (drill_)
      reply["drill"] = drill_->show(panes_);
    else
      reply["screen"] = screenOf(*this, panes_);
    reply["panes"] = panes_.json();
    reply["moves"] = drill_ != nullptr || told_.contains(Change::Step);
    reply["endsLesson"] = told_.contains(Change::LessonFinished);
  }

  Json obey(const std::string& name, const Json& command) {
    if (name == "catalogue") return catalogue();
    if (name == "terms") return termsIn(command.at("text").get<std::string>());
    if (name == "run") return runProgram(*this, command);
    if (name == "check") return checkAnswer(*this, command);
    if (name == "save") return save(*this, command);
    if (name == "address") return workbench::addressOf(*this);
    if (name == "keep") return workbench::textOf(lesson());
    if (name == "explain") return drill_ ? "" : explain(command).text;
    if (name == "click")
      return drill_ ? drill_->wordsFor(panes_.subjectOf(command)) : click(command);
    if (name == "find") return find(command.at("text"));
    if (name == "open") {
      const Opening opening = openingOf(command);
      drill_.reset();
      open(opening);
      return {{"name", document().source().name}, {"text", document().source().text}};
    }
    if (name == "practise")
      drill_ = practice(*this, command);
    else if (name == "whatIf")
      drill_ = whatIf(*this);
    else if (name == "leave" || (drill_ && !drill_->obey(name, command)))
      drill_.reset();
    else if (!drill_)
      steer(name, command);
    return {};
  }

  void steer(const std::string& name, const Json& command) {
    const auto text = [&](const char* key) { return command.at(key).get<std::string>(); };
    // clang-format off
    const std::map<std::string_view, std::function<void()>> commands = {
        {"show", [] {}},
        {"edit", [&] { edit(text("text"), command.value("compiles", true)); }},
        {"option", [&] { set(text("name"), text("value")); }},
        {"choices", [&] { setChoices(command.at("choices")); }},
        {"function", [&] { setFunction(text("name")); }},
        {"stage", [&] { setStage(entryOf(scenes::kStages, text("name"), &scenes::StageInfo::name)); }},
        {"stageBy", [&] { moveByStage(command.at("by")); }},
        {"step", [&] { goTo(command.at("step").get<int>()); }},
        {"next", [&] { next(); }},
        {"back", [&] { back(); }},
        {"view", [&] { setView(text("id")); }},
        {"nextView", [&] { showNextView(); }},
        {"select", [&] { selectInSource(command.at("line"), text("name")); }},
        {"why", [&] { askWhy(); }},
        {"everyStep", [&] { follow({}); }},
        {"ask", [&] { askTheRoom(); }},
        {"addBookmark", [&] { guide().add(); }},
        {"bookmark", [&] { guide().goTo(command.at("index")); }},
        {"nextBookmark", [&] { guide().next(); }},
        {"bookmarkBefore", [&] { guide().back(); }}};
    // clang-format on
    if (!commands.contains(name)) throw UsageError("there is no command " + name);
    commands.at(name)();
  }

  void edit(const std::string& text, bool compiles) {
    try {
      document().setText(workbench::textIn(text));
    } catch (const InputError&) {
      return fail(std::current_exception());
    }
    compiles ? compile() : fail(std::make_exception_ptr(UsageError("Cancelled")));
    changed(Change::ReviewIsDue);
  }

  void set(const std::string& name, const std::string& value) {
    const std::vector<std::string_view> words = splitWords(name);
    if (words.size() < 2) return setOption(name, value);
    pipeline::Options next = options();
    readConventions(std::string(words[1]) + "=" + value, next.conventions);
    setOptions(std::move(next));
  }

  scenes::Explanation explain(const Json& command) const {
    const figure::Subject subject = panes_.subjectOf(command);
    return scene() != nullptr && subject ? scene()->explain(subject) : scenes::Explanation();
  }

  /// Returns what it has hit, in words.
  std::string click(const Json& command) {
    const scenes::Explanation explanation = explain(command);
    if (command.value("asksWhy", false)) {
      select(explanation.selection);
      askWhy();
    } else {
      take(explanation);
    }
    return explanation.text;
  }

  Panes panes_;
  std::unique_ptr<Drill> drill_;
  std::set<Change> told_;  // Since the command came.
};

Engine::Engine() : desk_(std::make_unique<Desk>()) {}
Engine::~Engine() = default;

std::string Engine::answer(std::string_view command) {
  return desk_->answer(Json::parse(command, nullptr, false))
      .dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace spillway::web
