// The machine view: the compiled program running on the simulator of one target, or of two side by
// side, with controls that move the run forwards and backwards.
#pragma once

#include "app/gui/input_field.h"
#include "app/gui/kit.h"
#include "app/gui/machine/machine_panes.h"
#include "app/workbench/build.h"
#include "views/widgets/timeline.h"

namespace spillway::gui {

class MachineView : public QWidget {
  Q_OBJECT

 public:
  explicit MachineView(QWidget* parent = nullptr);
  ~MachineView() override;

  /// Starts the program, and goes to a step of it. `compiled` is what the source and the options
  /// give, if that is at hand; it needs its history for the graph to be shown.
  void open(workbench::Source source, pipeline::Options options, Runner::Compilation compiled = {},
            std::int64_t step = 0);
  /// Stops all work, and forgets the run.
  void shut();
  /// For another file: forgets the arguments that the user typed, and the breakpoints.
  void forget();

  /// The first target's.
  Runner& runner() { return runners_[0]; }
  Runner& otherRunner() { return runners_[1]; }
  void setOtherTarget(std::optional<pipeline::TargetName> target);
  std::vector<std::string> arguments() const;
  const InputField& inputField() const { return *input_; }
  bool isBusy() const;

  const scenes::Selection& selection() const { return selection_; }
  void select(const scenes::Selection& selection);
  void setTheme(paint::Theme theme);
  void setZoom(double zoom);

 signals:
  /// By the user, in one of the panes. A value is given by its name.
  void selected(const spillway::scenes::Selection& selection);
  /// The first target is at another step, and this line of the source runs next.
  void stepped(std::int64_t step, spillway::SourceSpan place);

 protected:
  bool event(QEvent* event) override;

 private:
  QHBoxLayout* addControls();
  QAction* addControl(const char* name, const QString& text, const QString& sign,
                      const QList<QKeySequence>& keys, std::function<void()> effect);
  void arrangePanes();
  void start(int which, std::int64_t step = 0);
  void listOtherTargets();
  void drive(const std::function<void(Runner&)>& motion);
  void runOrStop();
  void setPlaying(bool playing);
  void toggleBreakpoint(Runner& runner, int assemblyLine);
  void toggleBreakOnLine();
  void showPosition();

  workbench::Source source_;
  pipeline::Options options_;
  Runner::Compilation compiled_;
  bool isOpen_ = false;
  std::optional<pipeline::TargetName> otherTarget_;
  std::array<Runner, 2> runners_;
  scenes::Selection selection_;
  paint::Theme theme_ = paint::Theme::Light;
  double zoom_ = 1;

  std::vector<MachinePanes*> panes_;
  QHBoxLayout* sides_;
  QLabel* position_;
  widgets::Timeline* timeline_;
  QLineEdit* arguments_;
  InputField* input_ = new InputField("machineInput");
  QComboBox* beside_;
  QAction* run_ = nullptr;
  QAction* play_ = nullptr;
  std::map<QKeySequence, QAction*> keys_;
  QTimer player_;
  QTimer ticker_;  // Shows how far a long run has come.
};

}  // namespace spillway::gui
