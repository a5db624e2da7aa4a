// Builds structured SSA in one pass over the source, with no dominance frontiers.
//
// The builder carries env, and the edge on which control now is. Structure says where control
// meets again: after an `if`, at the top of a loop, and where `break` and `continue` lead. Where
// the edges into such a JOIN disagree on a variable's name, it gets a phi. At the top of a loop the
// back edge is yet to come, so every variable that the loop assigns gets a phi, and those that
// prove redundant are removed at the end.
//
// The caller walks the source, and brackets each construct:
//
//   beginIf ... beginElse ... endIf
//   beginLoop ... testLoop ... endLoop, with one joinContinues before the step or the test
//   beginSwitch ... endSwitch, with a placeLabel for each case
//
// A body that is not structured may have labels anywhere, and jumps to them. Its source variables
// are kept out of env, so they get no phis.
//
// While control is unreachable the caller adds nothing, but still closes what it has opened.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/front/structured/env.h"
#include "core/front/structured/events.h"

namespace spillway::structured {

/// A variable that a loop assigns, and the first place where it does.
struct LoopVariable {
  SourceId source;
  SourceSpan assignedAt;
};

class Builder {
 public:
  /// `body` has its heading but no code. The record may be null.
  Builder(Body body, Record* record, const std::stop_token& stop);

  // Variables.
  SourceId declare(const std::string& name, Type type, ir::Size size = ir::Size::Word);
  /// Its scope has ended.
  void forget(SourceId source) { env_.set(source, {}); }
  VarId read(SourceId source) const {
    return homes_[source].valid() ? homes_[source] : env_[source];
  }
  /// The same value, by a name that no later assignment changes.
  VarId keep(VarId value, SourceSpan span);
  /// Returns the variable's new name.
  VarId assign(SourceId source, VarId value, SourceSpan span);
  /// A temporary is to have this name, or one like it. Any other variable keeps its own.
  VarId name(VarId value, std::string_view name);
  int addStorage(ir::Storage storage);

  // Before `enter`.
  VarId addParameter(SourceId source, SourceSpan span);
  void addStateIn(SourceId source, SourceSpan span);
  /// Makes the variable part of the state that goes out.
  void addStateOut(SourceId source) { state_.push_back(source); }
  void enter();

  // Straight-line code.
  VarId emit(Type type, Rhs rhs, SourceSpan span);
  void perform(Rhs rhs, SourceSpan span) { append({{}, std::move(rhs), span}); }
  /// Ends one step of the record.
  void endStatement(SourceSpan span);
  void spawn(const std::string& actor, std::vector<VarId> arguments, SourceSpan span);

  // Control.
  bool reachable() const { return edge_.from.valid(); }
  void beginIf(VarId condition, SourceSpan span, bool isInExpression = false);
  void beginElse();
  void endIf();

  /// `assigned` is in order of declaration.
  void beginLoop(const std::vector<LoopVariable>& assigned, SourceSpan span);
  void testLoop(VarId condition, SourceSpan span);
  void joinContinues();
  void endLoop();
  void breakLoop(SourceSpan span);
  void continueLoop(SourceSpan span);

  /// `cases` gives a label for each value. `end` is the label that follows the switch.
  void beginSwitch(VarId value, const std::map<Word, int>& cases, int otherwise, int end,
                   const std::vector<LoopVariable>& assigned, SourceSpan span);
  void breakSwitch(SourceSpan span);
  void endSwitch();
  /// Labels are numbered from 0.
  void placeLabel(int label, const std::string& name, SourceSpan span);
  void jumpTo(int label, SourceSpan span);

  void returnFrom(std::vector<VarId> value, SourceSpan span);
  void die(SourceSpan span);
  void stabilize(SourceSpan span);

  /// Adds the EXIT if it can be reached, names the variables, and removes redundant phis.
  Body finish(SourceSpan end) &&;

 private:
  /// An edge that does not lead anywhere yet.
  struct Edge {
    NodeId from;
    int index = 0;
  };
  /// Where the next statement will hang in the tree.
  struct Hook {
    StatementId statement;
    StatementId Statement::* link = &Statement::next;
  };
  /// A way into a JOIN that is still to be made, and the names on it that may differ from env's.
  struct Way {
    Edge edge;
    Env::Names names;
  };
  struct OpenIf {
    StatementId statement;
    Env::Mark atCond;
    std::vector<Way> arms;
  };
  struct OpenLoop {
    StatementId statement;
    NodeId header;
    std::vector<SourceId> variables;  // One for each phi of the header.
    Env::Mark atCond;
    std::vector<Way> breaks;
    std::vector<Way> continues;
  };

  struct Label {
    NodeId join;
    std::vector<Way> waiting;  // Those that come before it.
  };

  struct OpenSwitch {
    StatementId statement;
    int end;
    std::vector<SourceId> variables;  // Those that it assigns.
  };

  void endArm(OpenIf& open);
  Way leaveLoopBody(const OpenLoop& loop);
  Way leaveForLabel(SourceSpan span);
  Way wayWith(Edge edge, const std::vector<SourceId>& variables, SourceSpan span);
  NodeId join(const std::vector<Way>& ways, Meeting meeting, SourceSpan span,
              const std::string& label = {});
  void addPhi(NodeId join, SourceId source, std::vector<VarId> args, SourceSpan assignedAt = {});
  std::vector<VarId> currentState() const;

  VarId assignInPlace(VarId home, VarId value, SourceSpan span);
  void append(Assignment assignment);
  Edge leaveForJoin(SourceSpan span);
  void addAndRecord(Node node);
  NodeId addSimple(Node node);
  NodeId addNode(Node node);
  StatementId addStatement(Statement statement);
  void connect(Edge edge, NodeId to);
  VarId addVariable(Type type, SourceId source, SourceSpan span);
  void use(const std::vector<VarId>& operands);
  void countMerged(std::size_t names, SourceSpan span);

  void record(Event::Fact fact, SourceSpan span, std::size_t evidence = 0);

  Body body_;
  Record* record_;
  Trace<Event> trace_;

  Env env_;
  IdVector<SourceId, VarId> homes_;  // The one name of each that is not in env.
  std::map<int, Label> labels_;
  Edge edge_;  // From no node while control is unreachable.
  Hook hook_;
  std::vector<OpenIf> ifs_;
  std::vector<OpenLoop> loops_;
  std::vector<OpenSwitch> switches_;
  std::vector<SourceId> state_;

  int assignments_ = 0;
  int assignmentsRecorded_ = 0;
  std::int64_t mergedNames_ = 0;
};

}  // namespace spillway::structured
