// One user's work: the document, the options, the run that they give, and the place in it. The
// window shows a session, and each command opens one.
//
// A compilation that fails leaves the last good run in place.
#pragma once

#include <exception>

#include "app/workbench/session/cursor.h"
#include "app/workbench/session/document.h"
#include "app/workbench/session/guide.h"
#include "app/workbench/session/opening.h"

namespace spillway::workbench {

/// What is wanted of a run. The window wants all of it.
struct Needs {
  /// Those that will be looked at. With none, nothing is recorded.
  std::vector<scenes::Stage> stages{scenes::kStages.begin(), scenes::kStages.end()};
  bool pictures = true;        // Else only the steps' words.
  bool everyFunction = true;   // Else only the one that the opening's options name, if they do.
  bool opensOnBusiest = true;  // If no function is named. Else on `main`.
  bool asides = true;          // A stage that is switched off is shown on a run of its own.
  std::optional<std::vector<std::string>> arguments;  // Of any run. By default the source's.
  StandardInput input;
};

class Session : public Cursor {
 public:
  /// What the run that is shown was made from.
  struct Run {
    Source source;
    pipeline::Options options;
    Recipe recipe;
    std::shared_ptr<const pipeline::Compilation> compilation;  // None until one has succeeded.
    std::shared_ptr<const Showing> showing;
    std::shared_ptr<const Showing> aside;  // For a stage that is switched off, once it is wanted.
  };

  explicit Session(Needs needs = {}) : needs_(std::move(needs)) {}

  /// Compiles it, and goes to its place.
  void open(const Opening& opening);
  Document& document() { return document_; }
  const Document& document() const { return document_; }
  Guide& guide() { return guide_; }
  /// All of it as it stands, with its bookmarks.
  Lesson lesson() const;
  /// With the trail by which a later run is known to go the same way.
  Lesson lessonToSave() const;

  /// What the user has set, and the function that they have picked.
  const pipeline::Options& options() const { return options_; }
  /// Those of the run that is shown, which may be an aside.
  pipeline::Options shownOptions() const {
    return isAside() ? showing()->compilation->options : options_;
  }
  /// These compile, and go to that step of the stage, or of the present one.
  void setOptions(pipeline::Options options, std::optional<scenes::Stage> stage = {}, int step = 0);
  /// What the user had set that cannot go with the new value is dropped.
  void setOption(const std::string& name, const std::string& value);
  /// They are about the function in view, unless they say otherwise.
  void setChoices(std::vector<std::string> choices);
  void setFunction(const std::string& name);
  /// Switches the passes of a group of stages on or off.
  void setPasses(scenes::StageInfo::Group group, bool on);
  /// Does what a click on a part of the picture does.
  void take(const scenes::Explanation& explanation);
  /// Takes its options too.
  void visit(const Place& place);

  void compile() { startRun(false); }
  const Run& run() const { return run_; }
  bool isUpToDate() const {
    return showing() && !failure_ && !isCompiling_ && run_.source == document_.source();
  }
  /// Of the last compilation, if it failed.
  const std::exception_ptr& failure() const { return failure_; }
  /// Whether a place was wanted, and has not been reached.
  bool isOnItsWay() const { return wantedPlace_.has_value(); }

 protected:
  /// Does it at once. The window has a thread for it, and drops any job that is still running.
  virtual void start(const Job& job) { job({})(); }
  void changed(Change change) override;
  void wantAside(scenes::Stop stop) override;
  void fail(std::exception_ptr failure);

 private:
  friend Guide;
  /// `again`: only the function has changed, so the compilation is kept.
  void startRun(bool again);
  void takeRun(Run run);

  Needs needs_;
  Document document_;
  pipeline::Options options_;
  std::string onlyFunction_;
  Guide guide_{*this};
  Run run_;
  std::exception_ptr failure_;
  bool isCompiling_ = false;
  // For the next good run.
  std::optional<int> wantedStep_;
  std::optional<scenes::Stage> wantedStage_;
  std::optional<Place> wantedPlace_;
};

}  // namespace spillway::workbench
