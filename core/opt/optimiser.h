// Takes a function through a list of passes. It checks the function after each, and keeps the
// history.
#pragma once

#include <set>

#include "core/opt/optimise.h"
#include "core/opt/passes/editor.h"

namespace spillway::opt {

class Optimiser;
class Reshaper;

struct Pass {
  std::string_view name;
  void (*edit)(Editor&) = nullptr;      // Most work through an editor;
  void (Optimiser::*step)() = nullptr;  // the others have records of their own.
  bool (Optimiser::*when)() const = nullptr;
  bool leavesSsa = false;
  void (*reshape)(Reshaper&) = nullptr;  // One that works outside SSA form.
};

class Optimiser {
 public:
  Optimiser(ir::Function function, const Settings& settings, History* history);

  Optimised run(std::span<const Pass> passes) &&;

  bool reduces() const { return settings_.reduce; }
  bool hasNarrowArithmetic() const;
  bool hasReduced() const { return reduced_; }

  bool mayLeaveBril() const { return !settings_.keepsToBril; }

  void becomePlain();
  void enterSsa();
  void makeRoomBeforeLoops();
  void reduce();
  void cleanUpAfterReducing();
  void leaveSsa();
  void tidy();

 private:
  void edit(const Pass& pass);
  void reshape(const Pass& pass);
  template <class Event, class Body>
  void recorded(Record<Event>* record, Body body);
  void noteHeirs();
  Snapshot snapshot();
  void finished(std::string_view name) const;

  Ssa ssa_;
  const Settings& settings_;
  History* history_;
  std::set<std::string> usersLabels_;
  Snapshot latest_;  // Of the function as it is, unless it has changed since.
  std::vector<std::string> preheaders_;
  Optimised result_;
  bool reduced_ = false;
  bool inSsaForm_ = false;
};

}  // namespace spillway::opt
