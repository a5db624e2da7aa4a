// The stages in their groups, with a switch on each group that has one; and "Why?".
#pragma once

#include "app/gui/kit.h"
#include "app/gui/live_session.h"

namespace spillway::gui {

class PipelineBar : public QToolBar {
  Q_OBJECT

 public:
  /// Adds the actions of following, with their keys, to `menu`.
  PipelineBar(LiveSession& session, QMenu& menu, QWidget* parent = nullptr);

 signals:
  void wantsKeys();

 protected:
  void resizeEvent(QResizeEvent* event) override;

 private:
  using Group = scenes::StageInfo::Group;

  QLayout* addGroup(Group group);
  void addAnalysis(QLayout& group, scenes::Stage stage);
  void addWhy(QMenu& menu);
  void listInterests();
  void showRun();
  void showInterest();
  /// Without room for all, a group that is not in use shows only the stage that was last used.
  void fold();

  LiveSession& session_;
  QHBoxLayout* row_;
  QMenu* analyses_ = nullptr;
  std::map<scenes::Stage, QAction*> actions_;
  std::map<scenes::Stage, QToolButton*> stages_;
  std::map<Group, QCheckBox*> switches_;
  std::map<Group, scenes::Stage> lastUsed_;
  std::array<QToolButton*, 2> askers_{};
  QMenu* interests_ = nullptr;
  QAction* why_ = nullptr;
  QAction* stop_ = nullptr;
  QToolButton* following_ = nullptr;
};

}  // namespace spillway::gui
